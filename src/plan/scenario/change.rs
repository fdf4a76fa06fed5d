//! What a button does, as data.

use serde::{Deserialize, Serialize};

use super::{Draft, FieldId, Mark, TableId, Value, ViewKey, names};
use crate::base::units::{Amount, Quantity};

/// Edits that one click applies.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub label: String,
    pub edits: Vec<Edit>,
}

/// One thing done to a draft.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    /// Writes text into the control of this name.
    Write {
        name: String,
        text: String,
        mark: Mark,
    },
    /// Marks the text in the field of this name as an example's.
    CreditToExample(String),
    /// Takes a place such as `1.2` out on the Failure tab, or brings it back along with whatever
    /// holds it. It reads the outage at the click, so that quick clicks add up.
    ToggleDown(String),
    /// Puts an empty table in this place.
    InsertTable(TableId),
    /// The tables after it move up.
    RemoveTable(TableId),
    /// Empties every input of the model, and leaves one table.
    ClearPlan,
    HoldBaseline,
    ReleaseBaseline,
    /// Changes nothing, and has the page scroll to the section with this id.
    Reveal(String),
}

impl Change {
    /// With the words on its button, and no edits yet.
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), edits: Vec::new() }
    }

    /// Adds any edit.
    pub fn and(mut self, edit: Edit) -> Self {
        self.edits.push(edit);
        self
    }

    /// Writes into any control.
    pub fn edit(self, name: &str, text: &str) -> Self {
        self.write(name, text, Mark::Given)
    }

    /// The same, with a mark that says where the text came from.
    pub fn write(self, name: &str, text: &str, mark: Mark) -> Self {
        self.and(Edit::Write { name: name.to_owned(), text: text.to_owned(), mark })
    }

    /// The same, with this mark on all that it writes.
    pub fn marked(mut self, new: Mark) -> Self {
        for edit in &mut self.edits {
            if let Edit::Write { mark, .. } = edit {
                *mark = new;
            }
        }
        self
    }

    /// Adds all the edits of another.
    pub fn then(mut self, other: Self) -> Self {
        self.edits.extend(other.edits);
        self
    }

    /// Writes into a declared field.
    pub fn text(self, field: impl Into<FieldId>, text: &str) -> Self {
        self.edit(&field.into().name(), text)
    }

    /// Writes a guess into a declared field.
    pub fn assume(self, field: FieldId, text: &str) -> Self {
        self.write(&field.name(), text, Mark::Assumed)
    }

    /// Writes what a draft has in one field into another, with its marks.
    pub fn copy(self, draft: &Draft, from: FieldId, to: FieldId) -> Self {
        let change = self.write(&to.name(), draft.get(from), draft.mark(from));
        if draft.is_the_examples(from) {
            change.and(Edit::CreditToExample(to.name()))
        } else {
            change
        }
    }

    /// Writes a number, which is in base units.
    pub fn set(self, field: impl Into<FieldId>, number: impl Quantity) -> Self {
        let field = field.into();
        self.amount(field, field.field().unit().of(number.get()))
    }

    /// Writes a measured figure, to four digits.
    pub fn rounded(self, field: impl Into<FieldId>, number: f64) -> Self {
        let field = field.into();
        self.amount(field, field.field().rounded(number))
    }

    /// Writes a number in a unit of its own.
    pub fn amount(self, field: impl Into<FieldId>, amount: Amount) -> Self {
        self.text(field, &amount.exact())
    }

    /// Picks an option of a choice.
    pub fn choose(self, field: impl Into<FieldId>, option: impl Into<Value>) -> Self {
        let field = field.into();
        self.text(field, field.field().spelling(option.into()))
    }

    /// Empties a field, so that its default stands.
    pub fn clear(self, field: impl Into<FieldId>) -> Self {
        self.text(field, "")
    }

    /// Shows a table's fields and answers.
    pub fn open(self, table: TableId) -> Self {
        match table {
            TableId::FIRST => self.clear(ViewKey::Open),
            _ => self.set(ViewKey::Open, table.number() as f64),
        }
    }

    /// Brings a section of the page into view afterwards.
    pub fn revealing(self, section: &str) -> Self {
        self.and(Edit::Reveal(section.to_owned()))
    }

    /// The names and texts that it writes.
    pub fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.edits.iter().filter_map(|edit| match edit {
            Edit::Write { name, text, .. } => Some((&**name, &**text)),
            _ => None,
        })
    }

    /// Whether the draft already holds every text that it writes.
    pub fn is_applied(&self, draft: &Draft) -> bool {
        self.texts().all(|(name, text)| draft.text(name) == text)
    }

    /// Whether a table's number may mean another table afterwards.
    pub fn renumbers_tables(&self) -> bool {
        self.edits.iter().any(|edit| {
            matches!(edit, Edit::InsertTable(_) | Edit::RemoveTable(_) | Edit::ClearPlan)
        })
    }

    /// Whether it alters what a link would plan, and so is worth a step of undo.
    pub fn alters_scenario(&self) -> bool {
        self.edits.iter().any(|edit| match edit {
            Edit::Write { name, .. } => {
                let is_of_view = FieldId::named(name).is_some_and(FieldId::is_of_view);
                (names::is_shared(name) && !is_of_view)
                    || [names::PICK, names::RESETS].contains(&names::split(name).1)
            }
            Edit::ToggleDown(_) | Edit::Reveal(_) => false,
            _ => true,
        })
    }
}
