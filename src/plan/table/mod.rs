//! The rules for one table. [`plan`] is their table of contents.

pub mod compaction;
pub mod memory;
pub mod partition;
pub mod placement;
pub mod reads;
pub mod storage;
mod traffic;
pub mod workload;

use compaction::Compaction;
use partition::Partition;
use reads::{PageReads, Query};
use storage::{Copies, Storage};
use workload::{Lead, Rates, Workload};

use super::scenario::TableKind;
use super::{GivenTable, Load, Moment};
use crate::base::units::Bytes;
use crate::base::working::{StepId, Topic};

/// One table's answers, as plain numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TablePlan {
    pub rates: Rates,
    /// Only a series has a bucket and shards.
    pub partition: Option<Partition>,
    pub reads: PageReads,
    /// Where queries are planned for.
    pub query: Option<Query>,
    pub compaction: Compaction,
    /// Only a state table has more than one version of a row.
    pub copies: Option<Copies>,
    /// The rows that it holds today.
    pub rows_today: f64,
    /// The rows that have not expired, at its largest.
    pub live_rows: f64,
    /// What is written in a day at today's rate, as one copy on disk.
    pub daily: Bytes,
    pub load: Load,
}

/// Plans a table, and gives the load that it puts on the cluster.
pub fn plan<'s>(given: GivenTable<'s>, largest: &Moment<'s>, lead: Lead) -> TablePlan {
    let workload = Workload::new(given, largest, lead);
    let is_a_series = given.table.kind() == TableKind::Series;
    let (partition, layout) = is_a_series.then(|| partition::choose(given, &workload)).unzip();
    let (reads, path) = layout.map(|layout| reads::of_a_page(given, &workload, &layout)).unzip();
    let (compaction, retention) = compaction::choose(given, workload.ttl);

    given.turn_to(Topic::Load);
    let storage = Storage::new(given, &workload, retention);
    let live_rows = storage.live_rows(largest);
    let mut load = Load { live: workload.row.value * live_rows, ..Load::default() };
    storage.add_to(&mut load, largest);
    let for_a_row = memory::for_a_row(given.table, &workload.rates, partition, &compaction);
    load.off_heap = for_a_row * storage.rows_in(load.stored);
    let query = reads::add_to(&mut load, given, &workload, path);
    traffic::add_to(&mut load, given, &workload, &retention);

    given.turn_to(Topic::Napkin);
    TablePlan {
        rates: workload.rates,
        partition,
        reads: reads.unwrap_or_default(),
        query,
        compaction,
        copies: storage.copies_at_its_largest(largest),
        rows_today: workload.rows.map_or(0.0, |rows| rows.value),
        live_rows,
        daily: storage.written_in_a_day().named(StepId::DailyData).value,
        load,
    }
}
