//! Pasted texts, as JavaScript strings. The draft marks which one is in each box, so Undo and Back
//! can return to any of them.

use std::cell::RefCell;

use js_sys::JsString;

/// In characters. Past this the oldest of the large texts goes, unless it is in a box.
const MOST_KEPT: u32 = 250_000_000;
const LARGE: u32 = 1_000_000;

/// A text's mark is its place here.
type Store = Vec<Option<JsString>>;

thread_local!(static STORE: RefCell<Store> = RefCell::default());

/// The text that a mark stands for.
pub fn text(mark: &str) -> Option<JsString> {
    STORE.with_borrow(|store| store.get(mark.parse::<usize>().ok()?)?.clone())
}

/// Drops a text that no step of Undo leads back to.
pub fn forget(mark: &str) -> Option<JsString> {
    STORE.with_borrow_mut(|store| store.get_mut(mark.parse::<usize>().ok()?)?.take())
}

/// Keeps a text, and returns its mark.
pub fn keep(text: JsString, is_in_a_box: &dyn Fn(&str) -> bool) -> String {
    STORE.with_borrow_mut(|store| {
        let mut kept =
            store.iter().flatten().fold(text.length(), |sum, it| sum.saturating_add(it.length()));
        for (mark, slot) in store.iter_mut().enumerate() {
            let is_spare =
                |old: &mut JsString| old.length() > LARGE && !is_in_a_box(&mark.to_string());
            if kept > MOST_KEPT
                && let Some(old) = slot.take_if(is_spare)
            {
                kept -= old.length();
            }
        }
        store.push(Some(text));
        (store.len() - 1).to_string()
    })
}
