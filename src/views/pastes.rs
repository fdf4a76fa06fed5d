//! Pasted texts, and what was read from them. Each is read once, however often the plan changes.
//! The schema and the sample are the open table’s.

use std::collections::HashMap;
use std::rc::Rc;

use super::schema::footprint::{Footprint, Storing};
use super::schema::guess::main_table;
use crate::base::units::print::excerpt;
use crate::formats::benchmark::{self, ReportError, Run};
use crate::formats::cql::schema::{self, Schema};
use crate::formats::cql::table::Table;
use crate::formats::nodetool::{self, Output, OutputError};
use crate::formats::sample::{self, Sample, SampleError};
use crate::formats::sstable::Codecs;
use crate::plan::scenario::{Draft, Inputs, MOST_TABLES, Paste, TableId, TableKey};

/// The text of each paste box, with the latest reading of it cached.
#[derive(Default)]
pub struct Pastes {
    /// The compressors besides LZ4, where they are to be had.
    pub codecs: Option<Codecs>,
    texts: [Option<Rc<str>>; Paste::ALL.len()],
    schema: Memo<Rc<str>, Rc<Schema>>,
    definitions: HashMap<String, Option<Rc<Table>>>,
    sample: Memo<Rc<Table>, Result<Rc<Sample>, SampleError>>,
    nodetool: [Memo<(), Read>; Paste::ALL.len()],
    benchmark: Memo<(), Result<Rc<Run>, ReportError>>,
    measurement: Memo<(Rc<Table>, Storing), Rc<Footprint>>,
}

/// Parsed nodetool output, or why the paste could not be read.
pub type Read = Result<Rc<Output>, OutputError>;
/// Sample rows with what they take on disk, or why they could not be read.
pub type Measured = Result<(Rc<Sample>, Rc<Footprint>), SampleError>;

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
    pub fn keep(&mut self, paste: Paste, text: Option<&str>) {
        self.texts[paste as usize] = text.map(Rc::from);
        self.nodetool[paste as usize] = Memo::default();
        match paste {
            Paste::Sample => (self.sample, self.measurement) = Default::default(),
            Paste::Benchmark => self.benchmark = Memo::default(),
            _ => {}
        }
    }

    /// A paste counts only while the draft says that it was made, which lets undo and links take it
    /// back.
    pub fn text(&self, paste: Paste, inputs: &Inputs) -> Option<Rc<str>> {
        self.texts[paste as usize]
            .clone()
            .filter(|_| paste.is_in(&inputs.draft, inputs.open_table()))
    }

    /// What the schema box shows: the paste, or else the table that came in the link.
    pub fn schema_text(&self, inputs: &Inputs) -> Rc<str> {
        self.text(Paste::Schema, inputs)
            .unwrap_or_else(|| inputs.draft.get(TableKey::Cql.of(inputs.open_table())).into())
    }

    /// The same, read.
    pub fn schema(&mut self, inputs: &Inputs) -> Rc<Schema> {
        let text = self.schema_text(inputs);
        self.schema.get(Rc::clone(&text), || Rc::new(schema::read(&text)))
    }

    /// The definition that a table of the plan has in the link, if any.
    pub fn definition(&mut self, draft: &Draft, id: TableId) -> Option<Rc<Table>> {
        let cql = draft.get(TableKey::Cql.of(id));
        if let Some(known) = self.definitions.get(cql) {
            return known.clone();
        }
        if self.definitions.len() > 2 * MOST_TABLES {
            self.definitions.clear();
        }
        let table = main_table(&schema::read(cql).tables).cloned().map(Rc::new);
        self.definitions.insert(cql.to_owned(), table.clone());
        table
    }

    /// A box's text read as nodetool output, or `None` if the box is blank.
    pub fn nodetool(&mut self, paste: Paste, inputs: &Inputs) -> Option<Read> {
        let text = self.text(paste, inputs).filter(|text| !text.trim().is_empty())?;
        Some(self.nodetool[paste as usize].get((), || nodetool::read(&text).map(Rc::new)))
    }

    /// The pasted result of a load test, or `None` if the box is blank.
    pub fn benchmark(&mut self, inputs: &Inputs) -> Option<Result<Rc<Run>, ReportError>> {
        let text = self.text(Paste::Benchmark, inputs).filter(|text| !text.trim().is_empty())?;
        Some(self.benchmark.get((), || benchmark::read(&text).map(Rc::new)))
    }

    /// The pasted sample as rows of this table, or `None` if the box is blank.
    pub fn sample(
        &mut self,
        inputs: &Inputs,
        table: &Rc<Table>,
    ) -> Option<Result<Rc<Sample>, SampleError>> {
        let text = self.text(Paste::Sample, inputs).filter(|text| !text.trim().is_empty())?;
        if let Some(other) = sample::likelier_table(&text, table, &self.schema(inputs).tables) {
            let (other, own) = (other.qualified_name(), excerpt(&table.name));
            return Some(Err(SampleError::KnownTable { other, own }));
        }
        Some(self.sample.get(Rc::clone(table), || sample::read(&text, table).map(Rc::new)))
    }

    /// The same, with what it takes on disk.
    pub fn measure(
        &mut self,
        inputs: &Inputs,
        table: &Rc<Table>,
        storing: Storing,
    ) -> Option<Measured> {
        Some(self.sample(inputs, table)?.map(|sample| {
            let footprint = self.measurement.get((Rc::clone(table), storing), || {
                Rc::new(Footprint::measured(table, &sample.rows, storing, self.codecs))
            });
            (sample, footprint)
        }))
    }
}
