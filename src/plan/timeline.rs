//! The load, the need and one node's disk through time, by the formulas that sized them.

use super::nodes::{self, Constraint, Nodes};
use super::scenario::{Cluster, ClusterKey, Value};
use super::table::storage::Storage;
use super::{Case, Given, Load, Moment, TableCase};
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
    /// With the plan's disk, and no count.
    unpinned: Cluster,
}

impl<'c> Timeline<'c> {
    /// For the plan's node count, pinned or not.
    pub fn new(case: Case<'c>) -> Self {
        let given = Given::new(case.cluster(), Recorder::OFF);
        let largest = Moment::largest(given);
        let storage = |id| Storage::alone(given.table(case.scenario, id), &largest, case.plan.lead);
        let tables = case.scenario.table_ids().map(storage).collect();
        let mut unpinned = case.cluster().clone();
        unpinned.set(ClusterKey::Nodes, None);
        unpinned.set(ClusterKey::Disk, Some(case.plan.nodes.disk.into()));
        let share = case.plan.nodes.data_per_node / case.plan.load.stored;
        Self { case, given, tables, share, unpinned }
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

    /// What the tables ask of the cluster at a time.
    pub fn load(&self, time: Seconds) -> Load {
        let (moment, scenario) = (Moment::after(self.given, time), self.case.scenario);
        let grown = moment.growth.map_or(1.0, |growth| growth.value);
        let share = grown / self.case.plan.tables[0].rates.growth;
        let mut load = self.case.plan.load.with_rates_times(share);
        (load.stored, load.disk, load.archived) = Default::default();
        for (table, storage) in self.case.tables().zip(&self.tables) {
            let stored = storage.stored(&moment).value;
            load.stored = load.stored + stored;
            load.disk = load.disk + stored / (1.0 - scenario.headroom(table.id));
            if let Some(ttl) = table.table.ttl().filter(|_| table.plan.load.archived.0 > 0.0) {
                let kept = table.table.history().unwrap_or(self.case.cluster().horizon());
                let filled = ((time - ttl) / (kept - ttl)).clamp(0.0, 1.0);
                load.archived = load.archived + table.plan.load.archived * (filled * share);
            }
        }
        load
    }

    /// The most that is asked between two times, up to what the plan is sized for. Rates only rise.
    pub fn largest_load(&self, from: Seconds, until: Seconds) -> Load {
        let mut largest = self.load(until);
        for earlier in self.turning_points(from, until).into_iter().map(|time| self.load(time)) {
            if earlier.disk > largest.disk {
                (largest.stored, largest.disk) = (earlier.stored, earlier.disk);
            }
        }
        let planned = &self.case.plan.load;
        if largest.disk > planned.disk {
            (largest.stored, largest.disk) = (planned.stored, planned.disk);
        }
        largest
    }

    /// The cluster for a load: as large as it needs, and no smaller than a pinned count or than the
    /// nodes that are in service.
    pub fn nodes_to_have(&self, load: &Load) -> Nodes {
        let size = |cluster| nodes::size(Given::new(cluster, Recorder::OFF), load);
        let needed = size(&self.unpinned);
        let given = self.case.cluster();
        let pinned = given.typed(ClusterKey::Nodes).and_then(Value::number);
        let in_service = (given.owned() / given.dc_count()).floor();
        if pinned.is_none() && in_service <= needed.per_dc {
            return needed;
        }
        let mut cluster = self.unpinned.clone();
        let least = pinned.unwrap_or(0.0).max(in_service);
        cluster.set(ClusterKey::Nodes, Some(least.max(needed.per_dc).into()));
        size(&cluster)
    }

    /// The nodes that the first DC needs at a time, before rounding, and what for.
    pub fn need(&self, time: Seconds) -> (f64, Constraint) {
        let demand =
            nodes::size(Given::new(&self.unpinned, Recorder::OFF), &self.load(time)).demand;
        (demand.need(demand.binding()), demand.binding())
    }

    /// When the need first passes the plan's count, up to a thousand years on, and what runs out.
    pub fn runs_out(&self) -> Option<(Seconds, Constraint)> {
        let is_over = |time: &Seconds| exceeds(self.need(*time).0, self.case.plan.nodes.per_dc);
        let mut points =
            [vec![Seconds(0.0), FURTHEST], self.turning_points(Seconds(0.0), FURTHEST)].concat();
        points.retain(is_over);
        // The need turns down only at a turning point, so it crosses once before the first of
        // these.
        let (mut early, mut late) =
            (Seconds(0.0), Seconds(points.iter().map(|it| it.0).reduce(f64::min)?));
        for _ in 0..HALVINGS {
            let middle = (early + late) / 2.0;
            if is_over(&middle) { late = middle } else { early = middle }
        }
        Some((late, self.need(late).1))
    }

    /// The times at which a table's curve bends, in no set order. Some may be past or infinite.
    pub fn bends(&self) -> impl Iterator<Item = Seconds> {
        self.tables.iter().flat_map(Storage::bends)
    }

    /// Where the load may stop rising between two times. There are none unless a table shrinks.
    fn turning_points(&self, from: Seconds, until: Seconds) -> Vec<Seconds> {
        if self.tables.iter().all(|table| table.draining().is_none()) {
            return Vec::new();
        }
        let settling = self.tables.iter().map(Storage::settles_at);
        let points = self.bends().chain(settling).chain([from, self.case.cluster().horizon()]);
        points.filter(|point| from <= *point && *point < until).collect()
    }
}
