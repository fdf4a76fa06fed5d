//! The drafts that a session can go back to.

use std::rc::Rc;

use super::{Draft, TableId, TableKey, names, tables};

const UNDO_DEPTH: usize = 200;

/// Undo and redo, and how each earlier visit was left.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct History {
    undo: Vec<Rc<Draft>>,
    redo: Vec<Rc<Draft>>,
    left: Vec<(u64, Rc<Draft>)>,
}

impl History {
    pub(super) fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Adds a step of undo, for a draft that is about to change.
    pub(super) fn remember(&mut self, draft: &Draft) {
        if self.undo.len() == UNDO_DEPTH {
            self.undo.remove(0);
        }
        self.undo.push(Rc::new(draft.clone()));
        self.redo.clear();
    }

    /// The draft before or after the present one, if there is one.
    pub(super) fn step(&mut self, present: &Draft, is_back: bool) -> Option<Draft> {
        let Self { undo, redo, .. } = self;
        let (from, to) = if is_back { (undo, redo) } else { (redo, undo) };
        let draft = from.pop()?;
        to.push(Rc::new(present.clone()));
        Some(Rc::unwrap_or_clone(draft))
    }

    /// Notes how a visit stood when the address changed.
    pub(super) fn leave(&mut self, visit: u64, draft: &Draft) {
        self.left.retain(|(known, _)| *known != visit);
        self.left.push((visit, Rc::new(draft.clone())));
    }

    /// Gives back to a link the pastes and drill answers of its own visit, which no link holds. A
    /// table's stay with the table of that name, unless the link gives it another schema.
    pub(super) fn resume(&self, visit: u64, opened: &mut Draft) {
        let Some((_, left)) = self.left.iter().find(|(known, _)| *known == visit) else { return };
        let (names_then, names_now) = (tables::names(left), tables::names(opened));
        let is_alone = names_then.len() == 1 && names_now.len() == 1;
        for (name, text) in left.named_texts().filter(|(name, _)| !names::is_shared(name)) {
            let (Some(was), bare) = names::split(&name) else {
                opened.set(&name, &text);
                continue;
            };
            let same = names_now.iter().position(|name| *name == names_then[was.0] || is_alone);
            let Some(is) = same.map(TableId) else { continue };
            if [left.get(TableKey::Cql.of(was)), ""].contains(&opened.get(TableKey::Cql.of(is))) {
                opened.set(&is.qualify(bare), &text);
            }
        }
    }
}
