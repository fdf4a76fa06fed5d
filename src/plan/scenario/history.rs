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
    /// table gets those that it last had with the same schema.
    pub(super) fn resume(&self, visit: u64, opened: &mut Draft) {
        let Some((_, left)) = self.left.iter().find(|(known, _)| *known == visit) else { return };
        for (name, text) in left.named_texts() {
            if names::split(&name).0.is_none() && !names::is_shared(&name) {
                opened.set(&name, &text);
            }
        }
        let (names_then, names_now) = (tables::names(left), tables::names(opened));
        let is_alone = names_then.len() == 1 && names_now.len() == 1;
        for is in opened.table_ids() {
            let schema = opened.get(TableKey::Cql.of(is));
            let namesake = names_then.iter().position(|name| *name == names_now[is.0] || is_alone);
            let earlier = self.undo.iter().rev().chain(&self.redo).filter(|_| !schema.is_empty());
            let mut candidates = namesake
                .map(|was| (left, TableId(was)))
                .into_iter()
                .chain(earlier.map(|draft| (draft, is)));
            let found = candidates.find(|(draft, was)| {
                schema.is_empty() || draft.get(TableKey::Cql.of(*was)) == schema
            });
            for (bare, text, _) in found.into_iter().flat_map(|(draft, was)| draft.texts_of(was)) {
                if !names::is_shared(bare) {
                    opened.set(&is.qualify(bare), text);
                }
            }
        }
    }
}
