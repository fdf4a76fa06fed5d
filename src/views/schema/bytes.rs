//! What a row takes, where its bytes go, and the offer to plan with that.

use crate::base::chart::Hue;
use crate::base::units::print::{count, counted, share};
use crate::base::units::{Bytes, KIB, Unit};
use crate::formats::cql::table::Options;
use crate::formats::sstable::{DataFile, Part};
use crate::plan::scenario::{Change, TableKey};
use crate::plan::{Plan, TableCase};
use crate::views::schema::findings::findings;
use crate::views::schema::sizing::{Measurement, Sizing};
use crate::views::{Analysis, Block, Cell, Slice, Span, Table, Tile, cells};

/// The row's size, measured or else estimated, and the node count that it would lead to.
pub fn section(analysis: &Analysis, sizing: &Sizing) -> Block {
    let Some(file) = sizing.file() else {
        let problem = sizing.estimate.as_ref().err().map(ToString::to_string).unwrap_or_default();
        return Block::section("row-size", "Row size", vec![Block::Problem(problem)]);
    };
    let measurement = sizing.measurement();
    let (row, (beside, off_heap)) = (Bytes(file.row_bytes()), sizing.beside_each_row(file));
    let change = offer(analysis.open(), sizing, row, beside);
    let applied = analysis.inputs.scenario.after(&change);
    let Plan { nodes, tables, load, .. } = analysis.case().replan(&applied);
    let id = analysis.inputs.open_table();
    let on_a_node = nodes.data_per_node * (tables[id.0].load.stored / load.stored);
    let rows_on_a_node = on_a_node / (row / applied.table(id).compression() + beside);

    let basis = if measurement.is_some() {
        "Measured, uncompressed"
    } else {
        "Estimated from the means below"
    };
    let compression = match measurement {
        Some(Measurement { compression, .. }) => {
            let value = Span::figure(
                Unit::Factor.of(*compression).to_string(),
                "compression",
                *compression,
            );
            Tile::new("Compression", value, compressor(&sizing.table.options))
        }
        None => Tile::new("Compression", Span::plain("Unknown"), "Only sample rows can tell"),
    };
    let mut blocks = vec![
        Block::Tiles(vec![
            Tile::new("Row size", Span::figure(row.to_string(), "row-bytes", row.0), basis),
            compression,
            Tile::new(
                "Index and filter",
                Span::figure(beside.to_string(), "index-bytes", beside.0),
                "For each row, never compressed",
            ),
            Tile::new(
                "Off-heap memory",
                Span::plain((off_heap * rows_on_a_node).to_string()),
                "On each node: filters, summaries, offsets",
            ),
        ]),
        Block::Slices(slices(file, beside)),
    ];
    let is_applied = change.is_applied(&analysis.inputs.draft);
    let (needed, now) =
        (counted(nodes.demand.count, "node"), count(analysis.plan.nodes.demand.count));
    let has_bad_means =
        measurement.is_none() && sizing.answers.iter().any(|answer| answer.typed.is_err());
    blocks.push(if has_bad_means {
        Block::Problem("A mean below cannot be read, so its default stands in.".to_owned())
    } else if is_applied {
        Block::Note("The plan uses these figures.".to_owned())
    } else {
        Block::Offer(
            format!("With these figures the plan needs {needed} per DC. It now has {now}."),
            vec![change],
        )
    });
    let found = findings(analysis.open(), &analysis.inputs.draft, sizing, file);
    blocks.extend((!found.is_empty()).then_some(Block::Findings(found)));
    blocks.extend(measurement.map(|measurement| Block::Table(chunks(sizing, measurement))));
    Block::section("row-size", "Row size", blocks)
}

/// Figures are rounded towards more disk.
pub(super) fn offer(case: TableCase, sizing: &Sizing, row: Bytes, beside: Bytes) -> Change {
    let to_a_tenth = |bytes: Bytes| (bytes.0 * 10.0).ceil() / 10.0;
    let change = Change::new("Use these figures")
        .set(case.field(TableKey::Row), to_a_tenth(row))
        .set(case.field(TableKey::Overhead), to_a_tenth(beside));
    let Some(Measurement { compression, .. }) = sizing.measurement() else { return change };
    let compression = ((compression * 100.0).floor() / 100.0).clamp(0.9, 1e3);
    change.set(case.field(TableKey::Compression), compression)
}

fn compressor(options: &Options) -> String {
    let chunks = format!(
        "LZ4, in chunks of {} KiB",
        options.chunk_kib.unwrap_or(Options::DEFAULT_CHUNK_KIB)
    );
    match &options.compressor {
        _ if options.is_uncompressed => "The table has it turned off".to_owned(),
        Some(_) => format!("{chunks}; the table’s own compressor is not measured"),
        None => chunks,
    }
}

fn slices(file: &DataFile, beside: Bytes) -> Vec<Slice> {
    let parts = Part::ALL.map(|part| {
        let (hue, name) = match part {
            Part::Values => (Hue::Disk, "Values"),
            Part::Clustering => (Hue::Expired, "Clustering key"),
            Part::PartitionKey => (Hue::Plan, "Partition header"),
            Part::Time => (Hue::Writes, "Write time and TTL"),
            Part::Framing => (Hue::Other, "Flags and lengths"),
        };
        (hue, name, Bytes(file.parts[part as usize] as f64 / file.rows as f64))
    });
    let whole = Bytes(file.row_bytes()) + beside;
    let parts = parts
        .into_iter()
        .chain([(Hue::Bandwidth, "Index and filter", beside)])
        .filter(|(.., bytes)| bytes.0 > 0.0);
    let slice = |(hue, name, bytes): (Hue, &str, Bytes)| Slice {
        hue,
        share: (bytes / whole) as f32,
        label: format!("{name}: {bytes}"),
    };
    parts.map(slice).collect()
}

fn chunks(sizing: &Sizing, measurement: &Measurement) -> Table {
    let own = sizing.table.options.chunk_kib.unwrap_or(Options::DEFAULT_CHUNK_KIB);
    let mut table = Table::new(
        "Chunk lengths",
        &["Chunk", "Compression", "A row on disk", "Of its size", "Rows read to get one"],
    );
    let row = measurement.file.row_bytes();
    for (chunk_kib, ratio) in measurement.by_chunk {
        let rows_in_a_chunk = (f64::from(chunk_kib) * KIB / row).ceil();
        let cells = cells![
            format!("{chunk_kib} KiB"),
            Cell::figure(Unit::Factor.of(ratio)),
            Cell::figure(Bytes(row / ratio)),
            Cell::figure(share(1.0 / ratio)),
            Cell::figure(count(rows_in_a_chunk))
        ];
        table.row(cells).is_chosen = chunk_kib == own;
    }
    table
}
