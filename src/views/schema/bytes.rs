//! What a row takes, where its bytes go, and the offer to plan with that.

use super::findings::findings;
use super::footprint::{Footprint, Stored};
use super::sizing::Sizing;
use super::{compressors, figures, indexes};
use crate::base::chart::Hue;
use crate::base::units::print::{count, counted};
use crate::base::units::{Bytes, Unit};
use crate::formats::sstable::Part;
use crate::plan::scenario::{Change, MOST_TABLES, Mark, TableKey};
use crate::views::{Analysis, Block, Slice, Span, Tile};

const SAMPLE_IS_GONE: &str = "Measured from a sample, which is not in the link";

/// The row's size, measured or else estimated, and the node count that it would lead to.
pub fn section(analysis: &Analysis, sizing: &Sizing) -> Block {
    let blocks = match &sizing.footprint {
        Ok(footprint) => content(analysis, sizing, footprint),
        Err(error) => vec![Block::Problem(error.to_string())],
    };
    let title = format!("Row size of {}", sizing.table.name);
    Block::section("row-size", title, vec![Block::awaiting(analysis, blocks)])
}

fn content(analysis: &Analysis, sizing: &Sizing, footprint: &Footprint) -> Vec<Block> {
    let Some(change) = figures::change(analysis, sizing) else {
        let problem =
            format!("With its views and indexes, the plan would pass {MOST_TABLES} tables.");
        return vec![Block::Problem(problem)];
    };
    let after = analysis.after(&change);
    let after = after.as_ref().unwrap_or(analysis);
    let was_measured = analysis.inputs.draft.mark(TableKey::Row.of(sizing.id)) == Mark::Measured;
    if was_measured && !sizing.is_measured() {
        return measured_earlier(analysis, after, footprint, change);
    }
    let mut blocks =
        vec![Block::Tiles(tiles(after, sizing, footprint)), Block::Slices(slices(footprint))];
    blocks.extend(indexes::blocks(sizing, footprint));
    blocks.push(if sizing.has_bad_means() {
        Block::Problem("A mean below cannot be read, so its default stands in.".to_owned())
    } else if analysis.inputs.draft.with(&change).shared() == analysis.inputs.draft.shared() {
        Block::Note("The plan uses these figures.".to_owned())
    } else {
        Block::Offer(promise(analysis, after, sizing), vec![change])
    });
    let found = findings(analysis, sizing, &footprint.own.file);
    blocks.extend((!found.is_empty()).then_some(Block::Findings(found)));
    blocks.extend(compressors::blocks(analysis, sizing, &footprint.own));
    blocks
}

fn promise(analysis: &Analysis, after: &Analysis, sizing: &Sizing) -> String {
    let dropped = figures::drops_the_compression(analysis, sizing).then(|| {
        let ratio = Unit::Factor.of(analysis.open().table.compression());
        format!(", and without the {ratio} compression that was not measured on this table,")
    });
    format!(
        "With these figures{} the plan needs {} per DC. It now has {}.",
        dropped.unwrap_or_default(),
        counted(after.plan.nodes.demand.count, "node"),
        count(analysis.plan.nodes.demand.count)
    )
}

/// A measurement is better than any estimate, so it stands, and the estimate is folded away.
fn measured_earlier(
    analysis: &Analysis,
    after: &Analysis,
    estimate: &Footprint,
    change: Change,
) -> Vec<Block> {
    let table = analysis.open().table;
    let (row, ratio) = (table.row(), table.compression());
    let overhead = Bytes(table.value(TableKey::Overhead).and_then(|it| it.number()).unwrap_or(0.0));
    let tiles = vec![
        Tile::new("Row size", Span::figure(row.to_string(), "row-bytes", row.0), SAMPLE_IS_GONE),
        Tile::new(
            "Compression",
            Span::figure(Unit::Factor.of(ratio).to_string(), "compression", ratio),
            "As the plan has it",
        ),
        Tile::new(
            "Indexes and filter",
            Span::plain(overhead.to_string()),
            "For each row, never compressed",
        ),
    ];
    let text = format!(
        "The means below give rows of {} and no compression, for which the plan needs {} per DC.",
        estimate.own.row(),
        counted(after.plan.nodes.demand.count, "node")
    );
    let guess = Change { label: "Drop the measurement, and use the estimate".to_owned(), ..change };
    vec![
        Block::Tiles(tiles),
        Block::Note("The plan uses these figures. Paste rows to measure again.".to_owned()),
        Block::details("If the table has changed since", vec![Block::Offer(text, vec![guess])]),
    ]
}

/// `after` is the plan with these figures.
fn tiles(after: &Analysis, sizing: &Sizing, Footprint { own, sai, .. }: &Footprint) -> Vec<Tile> {
    let (plan, case) = (&after.plan, after.case().table(sizing.id));
    let off_heap = case.plan.load.off_heap * (plan.nodes.data_per_node / plan.load.stored);
    let basis = if sizing.is_measured() {
        "Measured, uncompressed"
    } else {
        "Estimated from the means below"
    };
    let bytes = |id, bytes: Bytes| Span::figure(bytes.to_string(), id, bytes.0);
    let mut tiles = vec![
        Tile::new("Row size", bytes("row-bytes", own.row()), basis),
        compressors::tile(own),
        Tile::new(
            "Index and filter",
            bytes("index-bytes", own.beside),
            "For each row, never compressed",
        ),
        Tile::new(
            "Off-heap memory",
            Span::plain(off_heap.to_string()),
            "On each node: filters, summaries, offsets",
        ),
    ];
    if !sai.of_each.is_empty() {
        let tile = Tile::new(
            "SAI files",
            bytes("sai-bytes", Bytes(sai.total())),
            "For each row, never compressed",
        );
        tiles.insert(3, tile);
    }
    tiles
}

fn slices(Footprint { own, sai, .. }: &Footprint) -> Vec<Slice> {
    let Stored { file, beside, .. } = own;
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
    let indexes = *beside + Bytes(sai.total());
    let name = if sai.of_each.is_empty() { "Index and filter" } else { "Index, filter and SAI" };
    let parts = parts.into_iter().chain([(Hue::Bandwidth, name, indexes)]);
    let slice = |(hue, name, bytes): (Hue, &str, Bytes)| Slice {
        hue,
        share: (bytes / (own.row() + indexes)) as f32,
        label: format!("{name}: {bytes}"),
    };
    parts.filter(|(.., bytes)| bytes.0 > 0.0).map(slice).collect()
}
