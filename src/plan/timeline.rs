//! One node's disk through time, from today, by the formulas that sized it.

use super::scenario::TableId;
use super::table::storage::Storage;
use super::{Case, Given, Moment, TableCase};
use crate::base::units::{Bytes, Seconds, YEAR, exceeds, round_down};
use crate::base::working::Recorder;
use crate::plan::table::compaction::Compaction;

const FURTHEST: Seconds = Seconds(1_000.0 * YEAR);
/// Enough to find a time within a minute.
const HALVINGS: u32 = 30;

/// What each table holds on the fullest node, at any time.
pub struct Timeline<'c> {
    case: Case<'c>,
    given: Given<'c>,
    tables: Vec<Storage<'c>>,
    /// The share of one copy of the data that the node holds.
    share: f64,
}

impl<'c> Timeline<'c> {
    /// For the plan's node count, pinned or not.
    pub fn new(case: Case<'c>) -> Self {
        let given = Given::new(case.cluster(), Recorder::OFF);
        let largest = Moment::largest(given);
        let storage = |id| Storage::alone(given.table(case.scenario, id), &largest, case.plan.lead);
        let tables = case.scenario.table_ids().map(storage).collect();
        Self { case, given, tables, share: case.plan.nodes.data_per_node / case.plan.load.stored }
    }

    /// Each table's bytes, just before any expired file is dropped.
    pub fn by_table(&self, time: Seconds) -> impl Iterator<Item = Bytes> {
        let moment = Moment::after(self.given, time);
        self.tables.iter().map(move |table| table.stored(&moment).value * self.share)
    }

    /// All tables' bytes, just before any expired file is dropped.
    pub fn stored(&self, time: Seconds) -> Bytes {
        Bytes(self.by_table(time).map(|bytes| bytes.0).sum())
    }

    /// One version of each row that has not expired.
    pub fn live(&self, time: Seconds) -> Bytes {
        let moment = Moment::after(self.given, time);
        Bytes(self.tables.iter().map(|table| table.live(&moment).value.0).sum()) * self.share
    }

    /// As `stored`, but falling by a window each time that TWCS drops a file.
    pub fn on_disk(&self, time: Seconds) -> Bytes {
        let moment = Moment::after(self.given, time);
        let dropped = |(table, storage): (TableCase, &Storage)| {
            let Compaction { window, expiry, .. } = table.plan.compaction;
            let (window, life) = (window?, expiry?.time_on_disk);
            let oldest = window * (round_down((time - life) / window) + 1.0);
            let within = |span| storage.written_within(&moment, self.given.sheet.constant(span));
            Some((within(life) - within(time - oldest)).value.0)
        };
        let dropped: f64 = self.case.tables().zip(&self.tables).filter_map(dropped).sum();
        self.stored(time) - Bytes(dropped) * self.share
    }

    /// When the last table stops changing or, where one never does, the horizon.
    pub fn settles_at(&self) -> Seconds {
        Seconds(self.tables.iter().map(|table| table.settles_at().0).fold(0.0, f64::max))
    }

    /// When the nodes come to need more disk than they have, up to a thousand years on.
    pub fn lasts(&self) -> Seconds {
        let scenario = self.case.scenario;
        let is_over = |time: Seconds| {
            let with_headroom =
                |(id, bytes): (TableId, Bytes)| bytes.0 / (1.0 - scenario.headroom(id));
            let needed = scenario.table_ids().zip(self.by_table(time)).map(with_headroom).sum();
            exceeds(needed, self.case.plan.nodes.disk.0)
        };
        let (mut early, mut late) = (Seconds(0.0), FURTHEST);
        if is_over(early) {
            return early;
        }
        for _ in 0..HALVINGS {
            let middle = (early + late) / 2.0;
            if is_over(middle) { late = middle } else { early = middle }
        }
        late
    }
}
