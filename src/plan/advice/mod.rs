//! Findings: what is wrong with a plan, by how much, and what mends it.

mod compaction;
mod expiry;
mod finding;
mod fit;
mod hardware;
mod partition;
mod replication;
mod vetting;

pub use finding::{Finding, Severity, ranked};
pub use fit::{misfit, tiering};
pub use hardware::running_out;
pub use replication::three_replicas;
pub use vetting::{is_no_worse, unpinned, vetted};

use super::failure::grave;
use super::scenario::{Change, Derived, TableId};
use super::{Case, TableCase};

/// Beyond these, only the open table's findings are unfolded.
const MOST_UNFOLDED: usize = 8;

/// Within a severity, findings keep this order, and come before those of the tables.
const OF_THE_CLUSTER: &[fn(Case) -> Option<Finding>] = &[
    fit::another_database,
    hardware::too_few_nodes,
    replication::too_few_replicas,
    grave::deleted_rows_can_return,
    hardware::too_little_memory,
    replication::racks_against_rf,
    replication::uneven_racks,
    hardware::too_dense,
    hardware::compression_unknown,
];

const OF_A_TABLE: &[fn(TableCase) -> Option<Finding>] = &[
    grave::level_cannot_be_met,
    grave::tombstones_fail_reads,
    fit::a_queue,
    expiry::ttl_past_a_limit,
    hardware::row_near_mutation_limit,
    partition::too_large,
    partition::too_many_rows,
    partition::too_many_writes,
    partition::bucket_needs_shards,
    partition::no_single_bucket,
    partition::costly_queries,
    partition::unknown_key,
    expiry::more_rows_than_stay_alive,
    expiry::counters_never_expire,
    compaction::window_count,
    compaction::wasteful_strategy,
    expiry::grace_dominates,
    expiry::grace_below_hint_window,
    fit::history_in_object_storage,
    expiry::nothing_expires,
];

/// A view's workload is its source's, and has been checked there. An index has no settings at all.
const OF_A_VIEW: &[fn(TableCase) -> Option<Finding>] = &[
    partition::costly_queries,
    compaction::window_count,
    compaction::wasteful_strategy,
    expiry::grace_dominates,
    expiry::grace_below_hint_window,
];

/// One thing to look for, in the cluster or in a table.
#[derive(Clone, Copy)]
enum Check {
    Cluster(fn(Case) -> Option<Finding>),
    Table(fn(TableCase) -> Option<Finding>, TableId),
}

impl Check {
    fn run(self, case: Case) -> Option<Finding> {
        match self {
            Self::Cluster(check) => check(case),
            Self::Table(check, id) => Some(check(case.table(id))?.of(case.table(id))),
        }
    }

    /// Its finding, with the fix only if that works.
    fn vet(self, case: Case, finding: Finding) -> Finding {
        let id = finding.id.clone();
        vetted(case, finding, &|after| self.run(after).is_some_and(|left| left.id == id))
    }

    fn table(self) -> Option<TableId> {
        if let Self::Table(_, id) = self { Some(id) } else { None }
    }
}

/// The findings of the cluster and of every table, the worst first. Each fix has been tried.
pub fn findings(case: Case) -> Vec<Finding> {
    untried(case).into_iter().map(|(check, finding)| check.vet(case, finding)).collect()
}

/// The same as two lists: those to show, and those of other tables that are folded away. Trying
/// every fix of a large plan would be slow, so the folded ones only lead to their table.
pub fn findings_around(case: Case, open: TableId) -> [Vec<Finding>; 2] {
    let (mut shown, mut folded) = (Vec::new(), Vec::new());
    for (check, finding) in untried(case) {
        match check.table().filter(|id| *id != open && shown.len() >= MOST_UNFOLDED) {
            Some(id) => folded.push(finding.fixed_by(Change::new("Open the table").open(id))),
            None => shown.push(check.vet(case, finding)),
        }
    }
    [shown, folded]
}

fn untried(case: Case) -> Vec<(Check, Finding)> {
    let of_table = |id| {
        let checks = match case.scenario.table(id).derived() {
            None => OF_A_TABLE,
            Some(Derived::View) => OF_A_VIEW,
            Some(Derived::Index) => &[],
        };
        checks.iter().map(move |check| Check::Table(*check, id))
    };
    let of_the_cluster = OF_THE_CLUSTER.iter().copied().map(Check::Cluster);
    let checks = of_the_cluster.chain(case.scenario.table_ids().flat_map(of_table));
    let found = checks.filter_map(|check| Some((check, check.run(case)?))).collect();
    finding::ranked_by(found, |(_, finding)| finding.severity)
}
