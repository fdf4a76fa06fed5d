//! A plan held for comparison. Its values sit in the same draft, and the same link, under a prefix.

use super::{Change, Draft, FieldId, PRICE_PREFIX};

pub const PREFIX: &str = "base.";

pub fn is_held(draft: &Draft) -> bool {
    draft.entries().any(|(name, text)| name.starts_with(PREFIX) && !text.is_empty())
}

pub fn draft(draft: &Draft) -> Option<Draft> {
    is_held(draft).then(|| {
        let mut held = Draft::default();
        draft
            .entries()
            .filter_map(|(name, text)| Some((name.strip_prefix(PREFIX)?, text)))
            .for_each(|(name, text)| held.set(name, text));
        held
    })
}

pub fn release(draft: &Draft) -> Change {
    let held = draft.entries().filter(|(name, _)| name.starts_with(PREFIX));
    held.fold(Change::new("Drop the baseline"), |change, (name, _)| change.edit(name, ""))
}

pub fn hold(draft: &Draft, label: &str) -> Change {
    let values = draft.shared().filter(|(name, _)| {
        FieldId::named(name).is_some_and(FieldId::is_planned) || name.starts_with(PRICE_PREFIX)
    });
    let start = Change { label: label.to_owned(), ..release(draft) };
    values.fold(start, |change, (name, text)| change.edit(&format!("{PREFIX}{name}"), text))
}
