//! Pasted texts, and what was read from them. Each is read once, however often the plan changes.

use std::rc::Rc;

use crate::cql::schema::{self, Schema};
use crate::cql::table::{Options, Table};
use crate::sample::{self, Sample, SampleError};
use crate::scenario::{Draft, Key, Paste};
use crate::sstable::{CHUNK_CHOICES, DataFile, Writing};

/// The control that picks a table.
pub const PICK: &str = "pick";

#[derive(Default)]
pub struct Pastes {
    texts: [Rc<str>; Paste::ALL.len()],
    schema: Memo<Rc<str>, Rc<Schema>>,
    sample: Memo<Rc<Table>, Result<Rc<Sample>, SampleError>>,
    measurement: Memo<(Rc<Table>, Writing), Rc<Measurement>>,
}

pub type Measured = Result<(Rc<Sample>, Rc<Measurement>), SampleError>;

/// A sample as a Data.db.
pub struct Measurement {
    pub file: DataFile,
    /// Under the table's own options.
    pub compression: f64,
    /// At each of the usual chunk lengths.
    pub by_chunk: [(u32, f64); CHUNK_CHOICES.len()],
}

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
        if paste == Paste::Sample {
            (self.sample, self.measurement) = Default::default();
        }
    }

    /// A paste counts only while the draft says that it was made, which lets undo and links take it back.
    pub fn text(&self, paste: Paste, draft: &Draft) -> Option<Rc<str>> {
        paste.is_in(draft).then(|| Rc::clone(&self.texts[paste as usize]))
    }

    /// What was pasted, or else the table that came in the link.
    pub fn schema(&mut self, draft: &Draft) -> Rc<Schema> {
        let text = self.text(Paste::Schema, draft).unwrap_or_else(|| draft.get(Key::Cql).into());
        self.schema.get(Rc::clone(&text), || Rc::new(schema::read(&text)))
    }

    /// The one that was picked, or else the first that is ordered by something.
    pub fn table(&mut self, draft: &Draft) -> Option<Rc<Table>> {
        let schema = self.schema(draft);
        let picked =
            draft.typed(PICK).and_then(|pick| schema.tables.iter().find(|table| table.qualified_name() == pick));
        let ordered = || schema.tables.iter().find(|table| table.clustering().next().is_some());
        picked.or_else(ordered).or(schema.tables.first()).cloned().map(Rc::new)
    }

    pub fn measure(&mut self, draft: &Draft, table: &Rc<Table>, writing: Writing) -> Option<Measured> {
        let text = self.text(Paste::Sample, draft).filter(|text| !text.trim().is_empty())?;
        let sample = self.sample.get(Rc::clone(table), || sample::read(&text, table).map(Rc::new));
        let mut measure = |sample: &Sample| {
            self.measurement.get((Rc::clone(table), writing), || Rc::new(Measurement::new(table, sample, writing)))
        };
        Some(sample.map(|sample| (Rc::clone(&sample), measure(&sample))))
    }
}

impl Measurement {
    pub fn new(table: &Table, sample: &Sample, writing: Writing) -> Self {
        let file = DataFile::write(table, &sample.rows, writing);
        let ratio = |chunk_kib| file.bytes.len() as f64 / file.compressed_length(chunk_kib) as f64;
        let by_chunk = CHUNK_CHOICES.map(|chunk_kib| (chunk_kib, ratio(chunk_kib)));
        let own = table.options.chunk_kib.unwrap_or(Options::DEFAULT_CHUNK_KIB);
        let compression = match by_chunk.iter().find(|(chunk_kib, _)| *chunk_kib == own) {
            _ if table.options.is_uncompressed => 1.0,
            Some((_, known)) => *known,
            None => ratio(own),
        };
        Self { file, compression, by_chunk }
    }
}
