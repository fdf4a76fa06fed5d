//! The last few pasted texts, as JavaScript strings. The draft marks which one is in each box, so
//! undo can go back.

use std::cell::RefCell;

use js_sys::JsString;

use crate::plan::scenario::{Draft, Paste};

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

pub fn text(paste: Paste, draft: &Draft) -> Option<JsString> {
    let wanted = slot(draft.text(&paste.mark()));
    STORE.with_borrow(|store| {
        store.slots.iter().find(|(known, _)| known == wanted).map(|(_, text)| text.clone())
    })
}

/// Keeps a text, in place of the one under `revised` if that is given, and returns its mark.
pub fn keep(text: JsString, revised: Option<&str>) -> String {
    STORE.with_borrow_mut(|store| {
        store.revision += 1;
        let name = revised
            .map(slot)
            .filter(|slot| !slot.is_empty())
            .map_or_else(|| store.revision.to_string(), str::to_owned);
        store.slots.retain(|(known, _)| *known != name);
        if store.slots.len() == MOST_KEPT {
            store.slots.remove(0);
        }
        store.slots.push((name.clone(), text));
        format!("{name}.{}", store.revision)
    })
}
