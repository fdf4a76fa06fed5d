//! Writes what a table's rows take into the plan, with a table for each view and legacy index.

use super::adopt::plain_name;
use super::footprint::{Follower, Footprint, Stored};
use super::settings;
use super::sizing::Sizing;
use crate::base::units::Bytes;
use crate::formats::cql::options::Codec;
use crate::plan::scenario::{Change, Derived, Edit, MOST_TABLES, Mark, TableId, TableKey};
use crate::views::Analysis;

/// “Use these figures”. `None` where rows are too large, or the plan has no room for its followers.
pub fn change(analysis: &Analysis, sizing: &Sizing) -> Option<Change> {
    under(analysis, sizing, sizing.storing.codec)
}

/// The same under any compressor.
pub fn under(analysis: &Analysis, sizing: &Sizing, codec: Codec) -> Option<Change> {
    Some(of_the_table(analysis, sizing, codec)?.then(of_followers(analysis, sizing, codec)?))
}

/// The same, but it leaves views and indexes alone if it would have to add or remove any.
pub fn in_place(analysis: &Analysis, sizing: &Sizing) -> Option<Change> {
    let codec = sizing.storing.codec;
    let followers = of_followers(analysis, sizing, codec).filter(|it| !it.renumbers_tables());
    Some(of_the_table(analysis, sizing, codec)?.then(followers.unwrap_or_default()))
}

fn of_the_table(analysis: &Analysis, sizing: &Sizing, codec: Codec) -> Option<Change> {
    let Footprint { own, sai, .. } = &**sizing.footprint.as_ref().ok()?;
    let attached = Bytes(sai.total() + sai.more_in_large_files);
    let change = of_rows(Change::new("Use these figures"), sizing.id, own, attached, codec);
    let compression = TableKey::Compression.of(sizing.id);
    Some(if drops_the_compression(analysis, sizing) { change.clear(compression) } else { change })
}

/// Whether the plan's compression is neither the user's own nor measured on the rows at hand.
pub fn drops_the_compression(analysis: &Analysis, sizing: &Sizing) -> bool {
    let (draft, field) = (&analysis.inputs.draft, TableKey::Compression.of(sizing.id));
    !sizing.is_measured()
        && analysis.inputs.is_typed(field)
        && (draft.mark(field) != Mark::Given || draft.is_the_examples(field))
}

/// Updates the followers that the plan has or, where those are not this table's, replaces them.
pub fn of_followers(analysis: &Analysis, sizing: &Sizing, codec: Codec) -> Option<Change> {
    let (scenario, footprint) = (&analysis.inputs.scenario, sizing.footprint.as_ref().ok()?);
    let (places, wanted) = (scenario.followers(sizing.id), &footprint.followers);
    let is_there = |(id, follower): (TableId, &Follower)| {
        scenario.table(id).derived() == Some(follower.kind)
            && analysis.inputs.draft.get(TableKey::Name.of(id)) == plain_name(&follower.name)
    };
    let are_there =
        places.len() == wanted.len() && places.clone().map(TableId).zip(wanted).all(is_there);
    if scenario.table_ids().len() - places.len() + wanted.len() > MOST_TABLES {
        return None;
    }
    let mut change = Change::default();
    if !are_there {
        change.edits.extend(places.clone().rev().map(|place| Edit::RemoveTable(TableId(place))));
    }
    for (id, follower) in (places.start..).map(TableId).zip(wanted) {
        if !are_there {
            change = change.then(new_follower(analysis, sizing, id, follower));
        }
        let Follower { kind, stored, entries, .. } = follower;
        let codec = if *kind == Derived::Index { codec } else { stored.compression.codec };
        let entries = TableKey::Entries.field().rounded(*entries).exact();
        change = change.clear(TableKey::Compression.of(id));
        change = of_rows(change, id, stored, Bytes(0.0), codec);
        change = change.write(&TableKey::Entries.of(id).name(), &entries, mark(stored));
    }
    Some(change)
}

fn new_follower(analysis: &Analysis, sizing: &Sizing, id: TableId, follower: &Follower) -> Change {
    let change = Change::default()
        .and(Edit::InsertTable(id))
        .text(TableKey::Name.of(id), &plain_name(&follower.name))
        .choose(TableKey::Derived.of(id), follower.kind);
    let kind = analysis.inputs.scenario.table(sizing.id).kind();
    match follower.kind {
        Derived::Index => change,
        Derived::View => change
            .then(settings::grace(id, &follower.options))
            .then(settings::compaction(id, kind, &follower.options)),
    }
}

/// Figures are rounded towards more disk.
fn of_rows(change: Change, id: TableId, stored: &Stored, more: Bytes, codec: Codec) -> Change {
    let to_a_tenth = |bytes: Bytes| (bytes.0 * 10.0).ceil() / 10.0;
    let ratio = stored.ratio_by(codec).map(|ratio| (ratio * 100.0).floor() / 100.0);
    let figures = [
        (TableKey::Row, Some(to_a_tenth(stored.row()))),
        (TableKey::Overhead, Some(to_a_tenth(stored.beside + more))),
        (TableKey::OffHeap, Some((stored.off_heap.0 * 1e3).ceil() / 1e3)),
        (TableKey::Compression, ratio),
    ];
    figures.into_iter().fold(change, |change, (key, figure)| {
        let Some(figure) = figure else { return change };
        let (least, most) = key.field().bounds;
        let text = key.field().unit().of(figure.clamp(least, most)).exact();
        change.write(&key.of(id).name(), &text, mark(stored))
    })
}

fn mark(stored: &Stored) -> Mark {
    if stored.ratio().is_some() { Mark::Measured } else { Mark::Estimated }
}
