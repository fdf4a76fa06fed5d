//! A sample under LZ4 and under Zstd, in nodes, and at each chunk length.

use super::figures;
use super::footprint::{Stored, compared};
use super::sizing::Sizing;
use crate::base::units::print::{count, share};
use crate::base::units::{KIB, Unit};
use crate::formats::cql::options::Codec;
use crate::formats::sstable::{CHUNK_CHOICES, Compression};
use crate::plan::scenario::{Change, Compressor, TableKey};
use crate::views::{Analysis, Block, Cell, Span, Table, Tile, cells};

/// The ratio by the table's own compressor.
pub fn tile(stored: &Stored) -> Tile {
    let Some(ratio) = stored.ratio() else {
        return Tile::new("Compression", Span::plain("Unknown"), "Only sample rows can tell");
    };
    let Compression { codec, chunk_kib } = stored.compression;
    let detail = match (codec, stored.ratio_under(stored.compression)) {
        (Codec::Off, _) => "The table has it turned off".to_owned(),
        (_, Some(_)) => format!("{codec}, in chunks of {chunk_kib} KiB"),
        (Codec::Unknown, None) => {
            "By LZ4, since the table’s own compressor is not known".to_owned()
        }
        (_, None) => format!("By LZ4, since {codec} could not be loaded"),
    };
    Tile::new(
        "Compression",
        Span::figure(Unit::Factor.of(ratio).to_string(), "compression", ratio),
        detail,
    )
}

/// Nothing, unless a sample was measured.
pub fn blocks(analysis: &Analysis, sizing: &Sizing, stored: &Stored) -> Vec<Block> {
    if !sizing.is_measured() {
        return Vec::new();
    }
    let table = by_compressor(analysis, sizing, stored);
    let note = if table.rows.len() > 1 {
        "Zstd takes more processor time than LZ4, which the plan does not count."
    } else {
        "Zstd could not be loaded. Check the connection, and paste the rows again."
    };
    let chunks = Block::details("By chunk length", vec![Block::Table(by_chunk(stored))]);
    vec![Block::Table(table), Block::Note(note.to_owned()), chunks]
}

fn by_compressor(analysis: &Analysis, sizing: &Sizing, stored: &Stored) -> Table {
    let columns = ["Compressor", "Compression", "A row on disk", "Nodes per DC", "Choice"];
    let mut table = Table::new("Compressors", &columns);
    let field = TableKey::Compressor.of(sizing.id);
    for codec in compared(&sizing.table) {
        let ratio = stored.ratio_under(Compression { codec, ..stored.compression });
        let (Some(ratio), Some(figures)) = (ratio, figures::under(analysis, sizing, codec)) else {
            continue;
        };
        let label = if codec == Codec::Off {
            "Use no compression".to_owned()
        } else {
            format!("Use {codec}")
        };
        let change = match codec {
            _ if codec == sizing.table.options.codec() => Change::new(label).clear(field),
            Codec::Lz4 => Change::new(label).choose(field, Compressor::Lz4),
            _ => Change::new(label).choose(field, Compressor::Zstd),
        };
        let change = change.then(figures);
        let nodes = analysis.after(&change).map(|after| count(after.plan.nodes.demand.count));
        let is_chosen = codec == stored.compression.codec;
        let row = table.row(cells![
            codec.to_string(),
            Cell::figure(Unit::Factor.of(ratio)),
            Cell::figure(stored.row() / ratio),
            Cell::figure(nodes.unwrap_or_default()),
            if is_chosen {
                Cell::from(if codec == sizing.table.options.codec() {
                    "The table’s own"
                } else {
                    "Your choice"
                })
            } else {
                Cell::Button(change)
            },
        ]);
        row.is_chosen = is_chosen;
    }
    table
}

fn by_chunk(stored: &Stored) -> Table {
    let columns = ["Chunk", "Compression", "A row on disk", "Of its size", "Rows read to get one"];
    let mut table = Table::new("Chunk lengths", &columns);
    for chunk_kib in CHUNK_CHOICES {
        let Some(ratio) = stored.ratio_under(Compression { chunk_kib, ..stored.compression })
        else {
            continue;
        };
        let row = table.row(cells![
            format!("{chunk_kib} KiB"),
            Cell::figure(Unit::Factor.of(ratio)),
            Cell::figure(stored.row() / ratio),
            Cell::figure(share(1.0 / ratio)),
            Cell::figure(count((f64::from(chunk_kib) * KIB / stored.row().0).ceil()))
        ]);
        row.is_chosen = chunk_kib == stored.compression.chunk_kib;
    }
    table
}
