//! The last few pasted texts, as JavaScript strings. The draft marks which one is in each box, so
//! undo can go back.

use std::cell::RefCell;

use js_sys::JsString;

use crate::plan::scenario::{Draft, Paste};

/// Beyond those that are in a box.
const MOST_KEPT: usize = 10;

/// A mark is `slot.revision`. Typing revises a slot, and a paste opens a new one.
#[derive(Default)]
struct Store {
    slots: Vec<(String, JsString)>,
    revision: u32,
}

thread_local!(static STORE: RefCell<Store> = RefCell::default());

fn slot(mark: &str) -> &str {
    mark.split('.').next().unwrap_or_default()
}

/// The text that a mark stands for.
pub fn text(mark: &str) -> Option<JsString> {
    let wanted = slot(mark);
    STORE.with_borrow(|store| {
        store.slots.iter().find(|(known, _)| known == wanted).map(|(_, text)| text.clone())
    })
}

/// Keeps a text, in place of the one under `revised` if that is given, and returns its mark.
pub fn keep(text: JsString, revised: Option<&str>, draft: &Draft) -> String {
    let marks = draft.table_ids().flat_map(|table| Paste::ALL.map(|paste| paste.mark(table)));
    let in_a_box: Vec<&str> = marks.map(|name| slot(draft.text(&name))).collect();
    STORE.with_borrow_mut(|store| {
        store.revision += 1;
        let name = revised
            .map(slot)
            .filter(|slot| !slot.is_empty())
            .map_or_else(|| store.revision.to_string(), str::to_owned);
        store.slots.retain(|(known, _)| *known != name);
        let is_spare = |(known, _): &(String, JsString)| !in_a_box.contains(&known.as_str());
        if store.slots.iter().filter(|slot| is_spare(slot)).count() >= MOST_KEPT
            && let Some(oldest) = store.slots.iter().position(is_spare)
        {
            store.slots.remove(oldest);
        }
        store.slots.push((name.clone(), text));
        format!("{name}.{}", store.revision)
    })
}
