//! Cassandra's storage format. Sample rows and rows made up from mean lengths are both written out
//! by the one writer, byte for byte, and then measured.

mod clock;
pub mod codecs;
mod components;
mod compression;
pub mod derived;
mod encoding;
pub mod estimate;
mod order;
pub mod rows;
mod sai;
mod writer;

pub use components::Components;
pub use compression::{Codecs, Compression};
pub use encoding::{Part, Value, signed_vint};
use rows::Rows;
pub use sai::SaiFiles;

use crate::base::units::Seconds;
use crate::formats::cql::table::Table;

/// The chunk lengths that are compared, in KiB.
pub const CHUNK_CHOICES: [u32; 3] = [4, 16, 64];

/// How the rows were written, which a schema does not tell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Writing {
    pub statement: Statement,
    pub ttl: Option<Seconds>,
    /// The time that one file spans. Without TWCS there is no such limit.
    pub window: Option<Seconds>,
    pub format: Format,
    /// The replicas of a counter in all DCs, each of which keeps a shard of it.
    pub counter_shards: usize,
}

/// The kind of CQL statement that wrote the rows, which decides their timestamps and tombstones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Statement {
    Insert,
    /// No row timestamp, so each cell pays for its own.
    Update,
    /// An update that adds to collections rather than replacing them, and so writes no tombstone.
    Append,
}

/// An SSTable format, by the two letters that begin its files' names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// 3.0 to 4.1, and 5.0 as shipped.
    Nb,
    Oa,
    /// Trie indexes.
    Da,
}

/// What the rows come to in a Data.db.
#[derive(Clone, Debug, Default)]
pub struct DataFile {
    pub bytes: Vec<u8>,
    /// The bytes of each [`Part`].
    pub parts: [usize; Part::ALL.len()],
    pub rows: usize,
    /// Counted once for each window that they have rows in.
    pub partitions: usize,
    pub cells: usize,
    /// Rows that a later one with the same primary key replaced.
    pub overwritten: usize,
    pub windows: usize,
    /// The column that write times were taken from.
    pub time_column: Option<usize>,
    key_bytes: usize,
    index_bytes: usize,
}

impl DataFile {
    /// Sorts the rows, gives them write times and lays them out, uncompressed, in memory.
    pub fn write(table: &Table, rows: &Rows, writing: Writing) -> Self {
        writer::write(table, rows, writing)
    }

    /// Uncompressed.
    pub fn row_bytes(&self) -> f64 {
        self.bytes.len() as f64 / self.rows.max(1) as f64
    }
}
