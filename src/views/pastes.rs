//! Pasted texts, and what was read from them. Each is read once, however often the plan changes.
//! The schema and the sample are the open table’s.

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
use crate::plan::scenario::names::PICK;
use crate::plan::scenario::{Inputs, Paste, TableKey};
use crate::views::schema::sizing::Measurement;

/// The text of each paste box, with the latest reading of it cached.
#[derive(Default)]
pub struct Pastes {
    texts: [Rc<str>; Paste::ALL.len()],
    schema: Memo<Rc<str>, Rc<Schema>>,
    sample: Memo<Rc<Table>, Result<Rc<Sample>, SampleError>>,
    nodetool: [Memo<(), Read>; Paste::ALL.len()],
    measurement: Memo<(Rc<Table>, Writing), Rc<Measurement>>,
}

/// Parsed nodetool output, or why the paste could not be read.
pub type Read = Result<Rc<Output>, OutputError>;
/// Sample rows with their size as a Data.db, or why they could not be read.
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
    /// Replaces a box's text, so that it is read afresh when next asked for.
    pub fn keep(&mut self, paste: Paste, text: &str) {
        self.texts[paste as usize] = text.into();
        self.nodetool[paste as usize] = Memo::default();
        if paste == Paste::Sample {
            (self.sample, self.measurement) = Default::default();
        }
    }

    /// A paste counts only while the draft says that it was made, which lets undo and links take it
    /// back.
    pub fn text(&self, paste: Paste, inputs: &Inputs) -> Option<Rc<str>> {
        paste
            .is_in(&inputs.draft, inputs.open_table())
            .then(|| Rc::clone(&self.texts[paste as usize]))
    }

    /// What was pasted, or else the table that came in the link.
    pub fn schema(&mut self, inputs: &Inputs) -> Rc<Schema> {
        let text = self
            .text(Paste::Schema, inputs)
            .unwrap_or_else(|| inputs.draft.get(TableKey::Cql.of(inputs.open_table())).into());
        self.schema.get(Rc::clone(&text), || Rc::new(schema::read(&text)))
    }

    /// The table that was picked from the open table's schema, or else its main one.
    pub fn table(&mut self, inputs: &Inputs) -> Option<Rc<Table>> {
        let schema = self.schema(inputs);
        let pick = inputs.draft.typed(&inputs.open_table().qualify(PICK));
        let picked =
            pick.and_then(|pick| schema.tables.iter().find(|table| table.qualified_name() == pick));
        picked.or_else(|| main_table(&schema)).cloned().map(Rc::new)
    }

    /// A box's text read as nodetool output, or `None` if the box is blank.
    pub fn nodetool(&mut self, paste: Paste, inputs: &Inputs) -> Option<Read> {
        let text = self.text(paste, inputs).filter(|text| !text.trim().is_empty())?;
        Some(self.nodetool[paste as usize].get((), || nodetool::read(&text).map(Rc::new)))
    }

    /// The pasted sample sized as rows of this table, or `None` if the box is blank.
    pub fn measure(
        &mut self,
        inputs: &Inputs,
        table: &Rc<Table>,
        writing: Writing,
    ) -> Option<Measured> {
        let text = self.text(Paste::Sample, inputs).filter(|text| !text.trim().is_empty())?;
        let sample = self.sample.get(Rc::clone(table), || sample::read(&text, table).map(Rc::new));
        let mut measure = |sample: &Sample| {
            self.measurement.get((Rc::clone(table), writing), || {
                Rc::new(Measurement::new(table, sample, writing))
            })
        };
        Some(sample.map(|sample| (Rc::clone(&sample), measure(&sample))))
    }
}

/// The first table that is ordered by something, or else the first.
pub fn main_table(schema: &Schema) -> Option<&Table> {
    let ordered = schema.tables.iter().find(|table| table.clustering().next().is_some());
    ordered.or(schema.tables.first())
}
