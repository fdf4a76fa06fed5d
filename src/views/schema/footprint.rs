//! What some rows take on disk: in their own table, in its SAI files, and in its views and indexes.

use crate::base::units::Bytes;
use crate::formats::cql::index::IndexKind;
use crate::formats::cql::options::{Codec, Options};
use crate::formats::cql::table::Table;
use crate::formats::sstable::rows::Rows;
use crate::formats::sstable::{
    CHUNK_CHOICES, Codecs, Components, Compression, DataFile, SaiFiles, Statement, Writing, derived,
};
use crate::plan::scenario::Derived;

/// How a table's rows are written and compressed.
#[derive(Clone, Copy, PartialEq)]
pub struct Storing {
    pub writing: Writing,
    /// The compressor that the user chose, or else the table's own.
    pub codec: Codec,
    /// For a table that states no chunk length.
    pub usual_chunk_kib: u32,
}

/// A table's rows on disk, with all that they bring with them.
pub struct Footprint {
    pub own: Stored,
    pub sai: SaiFiles,
    pub followers: Vec<Follower>,
}

/// The files of one table.
pub struct Stored {
    pub file: DataFile,
    pub compression: Compression,
    /// The index, the filter and the rest, for each row.
    pub beside: Bytes,
    /// The part of those that is held in memory.
    pub off_heap: Bytes,
    /// Only real rows tell how they compress.
    ratios: Vec<(Compression, f64)>,
}

/// A view, or the hidden table of a legacy index.
pub struct Follower {
    pub kind: Derived,
    pub name: String,
    pub options: Options,
    /// Its rows for each row of its source.
    pub entries: f64,
    pub stored: Stored,
}

impl Storing {
    /// For the table itself.
    pub fn compression(self, table: &Table) -> Compression {
        let chunk_kib = table.options.chunk_kib().unwrap_or(self.usual_chunk_kib);
        Compression { codec: self.codec, chunk_kib }
    }
}

impl Footprint {
    /// Of rows that were made up, whose compression means nothing.
    pub fn estimated(table: &Table, rows: &Rows, storing: Storing) -> Self {
        let own = Stored::new(table, rows, storing);
        let follower = |kind, table: &Table, rows: Rows, storing| {
            let stored = Stored::new(table, &rows, storing);
            let entries = stored.file.rows as f64 / own.file.rows as f64;
            Follower {
                kind,
                name: table.name.clone(),
                options: table.options.clone(),
                entries,
                stored,
            }
        };
        // Cassandra writes them as whole rows, however their source was written.
        let writing = Writing { statement: Statement::Insert, ..storing.writing };
        let (legacy, attached): (Vec<_>, Vec<_>) =
            table.indexes.iter().partition(|index| index.kind == IndexKind::Legacy);
        let of_indexes = legacy.into_iter().map(|index| {
            let (hidden, rows) =
                (derived::index_table(table, index), derived::index_rows(table, rows, index));
            follower(Derived::Index, &hidden, rows, Storing { writing, ..storing })
        });
        let of_views = table.views.iter().map(|view| &view.table).map(|view| {
            let writing = Writing { window: view.options.window(), ..writing };
            let storing = Storing { writing, codec: view.options.codec(), ..storing };
            follower(Derived::View, view, derived::view_rows(table, rows, view), storing)
        });
        let followers = of_indexes.chain(of_views).collect();
        Self { own, sai: SaiFiles::of(table, rows, &attached), followers }
    }

    /// Of real rows, compressed by each compressor that is compared.
    pub fn measured(table: &Table, rows: &Rows, storing: Storing, codecs: Option<Codecs>) -> Self {
        let mut footprint = Self::estimated(table, rows, storing);
        let own = footprint.own.compression;
        let by_codec = compared(table).into_iter().map(|codec| Compression { codec, ..own });
        let by_chunk = CHUNK_CHOICES.map(|chunk_kib| Compression { chunk_kib, ..own });
        footprint.own.compress(by_codec.clone().chain(by_chunk), codecs);
        for Follower { kind, stored, .. } in &mut footprint.followers {
            let own = stored.compression;
            match kind {
                Derived::Index => stored.compress(by_codec.clone(), codecs),
                Derived::View => {
                    stored.compress([own, Compression { codec: Codec::Lz4, ..own }], codecs)
                }
            }
        }
        footprint
    }
}

/// LZ4, Zstd, and the table's own compressor if it is neither.
pub fn compared(table: &Table) -> Vec<Codec> {
    match table.options.codec() {
        Codec::Lz4 | Codec::Unknown => vec![Codec::Lz4, Codec::ZSTD],
        zstd @ Codec::Zstd(_) => vec![Codec::Lz4, zstd],
        own => vec![own, Codec::Lz4, Codec::ZSTD],
    }
}

impl Stored {
    fn new(table: &Table, rows: &Rows, storing: Storing) -> Self {
        let (file, compression) =
            (DataFile::write(table, rows, storing.writing), storing.compression(table));
        let chance = table.options.false_positives();
        let files = Components::beside(&file, chance, compression, storing.writing.format);
        let [beside, off_heap] =
            [files.on_disk(), files.off_heap()].map(|bytes| Bytes(bytes / file.rows.max(1) as f64));
        Self { file, compression, beside, off_heap, ratios: Vec::new() }
    }

    fn compress(&mut self, ways: impl IntoIterator<Item = Compression>, codecs: Option<Codecs>) {
        for way in ways {
            if self.ratio_under(way).is_none() {
                self.ratios.extend(self.file.ratio(way, codecs).map(|ratio| (way, ratio)));
            }
        }
    }

    /// A row, uncompressed.
    pub fn row(&self) -> Bytes {
        Bytes(self.file.row_bytes())
    }

    /// Its ratio under one way of compressing, if that was measured.
    pub fn ratio_under(&self, way: Compression) -> Option<f64> {
        self.ratios.iter().find(|(known, _)| *known == way).map(|(_, ratio)| *ratio)
    }

    /// Its ratio under a compressor or, where that one could not be had, under LZ4.
    pub fn ratio_by(&self, codec: Codec) -> Option<f64> {
        let under = |codec| self.ratio_under(Compression { codec, ..self.compression });
        under(codec).or_else(|| under(Codec::Lz4))
    }

    /// The same by its own compressor.
    pub fn ratio(&self) -> Option<f64> {
        self.ratio_by(self.compression.codec)
    }

    /// A row in all of its files.
    pub fn on_disk(&self) -> Bytes {
        self.row() / self.ratio().unwrap_or(1.0) + self.beside
    }
}
