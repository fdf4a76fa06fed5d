//! The texts of one part of a draft.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Mark;

/// Names with their texts, sorted by name. Clones share them until one is changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Entries(Rc<Vec<Entry>>);

/// The text in one control.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Entry {
    pub name: String,
    pub text: String,
    pub mark: Mark,
    /// It came with an example, and the user has not typed over it.
    pub is_the_examples: bool,
}

impl Entries {
    /// The entry with this name.
    pub fn get(&self, name: &str) -> Option<&Entry> {
        self.position(name).ok().map(|position| &self.0[position])
    }

    /// Adds an entry, or replaces the one with its name.
    pub fn put(&mut self, name: &str, text: &str, mark: Mark) {
        let entry =
            Entry { name: name.to_owned(), text: text.to_owned(), mark, is_the_examples: false };
        match self.position(name) {
            Ok(position) => Rc::make_mut(&mut self.0)[position] = entry,
            Err(position) => Rc::make_mut(&mut self.0).insert(position, entry),
        }
    }

    /// The entry with this name, to change its marks.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut Entry> {
        let position = self.position(name).ok()?;
        Some(&mut Rc::make_mut(&mut self.0)[position])
    }

    /// Keeps the entries whose names pass.
    pub fn retain(&mut self, keep: &dyn Fn(&str) -> bool) {
        if !self.iter().all(|entry| keep(&entry.name)) {
            Rc::make_mut(&mut self.0).retain(|entry| keep(&entry.name));
        }
    }

    /// In the order of their names.
    pub fn iter(&self) -> std::slice::Iter<'_, Entry> {
        self.0.iter()
    }

    fn position(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|entry| entry.name.as_str().cmp(name))
    }
}
