//! Pasted texts, and what was read from them. Each is read once, however often the plan changes.

use std::rc::Rc;

use crate::formats::cql::schema::{
    Schema, {self},
};
use crate::formats::cql::table::Table;
use crate::formats::nodetool::{
    Output, OutputError, {self},
};
use crate::formats::sample::{
    Sample, SampleError, {self},
};
use crate::formats::sstable::Writing;
use crate::plan::scenario::{Draft, Paste, TableKey};
use crate::views::schema::sizing::Measurement;

/// The control that picks a table.
pub const PICK: &str = "pick";

#[derive(Default)]
pub struct Pastes {
    texts: [Rc<str>; Paste::ALL.len()],
    schema: Memo<Rc<str>, Rc<Schema>>,
    sample: Memo<Rc<Table>, Result<Rc<Sample>, SampleError>>,
    nodetool: [Memo<(), Read>; Paste::ALL.len()],
    measurement: Memo<(Rc<Table>, Writing), Rc<Measurement>>,
}

pub type Read = Result<Rc<Output>, OutputError>;
pub type Measured = Result<(Rc<Sample>, Rc<Measurement>), SampleError>;

struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V: Clone> Memo<K, V> {
    fn get(&mut self, key: K, make: impl FnOnce() -> V) -> V {
        self.0.take_if(|(known, _)| *known != key);
        self.0.get_or_insert_with(|| (key, make())).1.clone()
    }
}

impl Pastes {
    pub fn keep(&mut self, paste: Paste, text: &str) {
        self.texts[paste as usize] = text.into();
        self.nodetool[paste as usize] = Memo::default();
        if paste == Paste::Sample {
            (self.sample, self.measurement) = Default::default();
        }
    }

    /// A paste counts only while the draft says that it was made, which lets undo and links take it
    /// back.
    pub fn text(&self, paste: Paste, draft: &Draft) -> Option<Rc<str>> {
        paste.is_in(draft).then(|| Rc::clone(&self.texts[paste as usize]))
    }

    /// What was pasted, or else the table that came in the link.
    pub fn schema(&mut self, draft: &Draft) -> Rc<Schema> {
        let text =
            self.text(Paste::Schema, draft).unwrap_or_else(|| draft.get(TableKey::Cql).into());
        self.schema.get(Rc::clone(&text), || Rc::new(schema::read(&text)))
    }

    /// The one that was picked, or else the first that is ordered by something.
    pub fn table(&mut self, draft: &Draft) -> Option<Rc<Table>> {
        let schema = self.schema(draft);
        let picked = draft
            .typed(PICK)
            .and_then(|pick| schema.tables.iter().find(|table| table.qualified_name() == pick));
        let ordered = || schema.tables.iter().find(|table| table.clustering().next().is_some());
        picked.or_else(ordered).or(schema.tables.first()).cloned().map(Rc::new)
    }

    pub fn nodetool(&mut self, paste: Paste, draft: &Draft) -> Option<Read> {
        let text = self.text(paste, draft).filter(|text| !text.trim().is_empty())?;
        Some(self.nodetool[paste as usize].get((), || nodetool::read(&text).map(Rc::new)))
    }

    pub fn measure(
        &mut self,
        draft: &Draft,
        table: &Rc<Table>,
        writing: Writing,
    ) -> Option<Measured> {
        let text = self.text(Paste::Sample, draft).filter(|text| !text.trim().is_empty())?;
        let sample = self.sample.get(Rc::clone(table), || sample::read(&text, table).map(Rc::new));
        let mut measure = |sample: &Sample| {
            self.measurement.get((Rc::clone(table), writing), || {
                Rc::new(Measurement::new(table, sample, writing))
            })
        };
        Some(sample.map(|sample| (Rc::clone(&sample), measure(&sample))))
    }
}
