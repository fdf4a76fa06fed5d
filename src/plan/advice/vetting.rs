//! A fix is offered only once it has been tried: its finding must go, and nothing may become
//! critical.

use super::{Check, Finding, Severity, compaction, expiry, hardware, partition, replication};
use crate::base::units::print::counted;
use crate::plan::failure::findings::{deleted_rows_can_return, tombstones_fail_reads};
use crate::plan::scenario::{Change, ClusterKey, TableId};
use crate::plan::{Case, TableCase};

const GRAVE_IN_THE_CLUSTER: [fn(Case) -> Option<Finding>; 2] =
    [hardware::too_few_nodes, replication::too_few_replicas];

const GRAVE_IN_A_TABLE: [fn(TableCase) -> Option<Finding>; 5] = [
    expiry::ttl_past_a_limit,
    hardware::row_near_mutation_limit,
    partition::too_large,
    partition::too_many_writes,
    compaction::window_count,
];

/// The finding with its fix if that works. Where only a pinned node count stands in the way, the
/// fix changes that too, and says so.
pub(super) fn vetted(case: Case, check: Check, finding: Finding) -> Finding {
    let works = |fix: &Change| {
        let scenario = case.scenario.after(fix);
        let after = Case { scenario: &scenario, plan: &case.replan(&scenario), ..case };
        let critical_after = critical(after, check.table());
        let is_no_worse = !critical_after.contains(&true) || {
            let critical_before = critical(case, check.table());
            critical_after.into_iter().zip(critical_before).all(|(is, was)| was || !is)
        };
        is_no_worse && check.run(after).is_none_or(|left| left.id != finding.id)
    };
    let Some(fix) = finding.fix.as_ref().filter(|fix| fix.alters_scenario() && !works(fix)) else {
        return finding;
    };
    let sets_the_count = fix.texts().any(|(name, _)| name == ClusterKey::Nodes.field().name);
    let unpinned = (case.cluster().is_typed(ClusterKey::Nodes) && !sets_the_count).then(|| {
        let fix = fix.clone().clear(ClusterKey::Nodes);
        let label = format!("{}, on {} per DC", fix.label, counted(case.nodes_after(&fix), "node"));
        Change { label, ..fix }
    });
    let fix = unpinned.filter(works);
    finding.fixed_by(fix)
}

/// For each thing that can be critical, on this tab or on the Failure tab, whether it is.
fn critical(case: Case, table: Option<TableId>) -> Vec<bool> {
    let is_critical =
        |found: Option<Finding>| found.is_some_and(|found| found.severity == Severity::Critical);
    let mut all = vec![deleted_rows_can_return(case)];
    all.extend(GRAVE_IN_THE_CLUSTER.map(|check| is_critical(check(case))));
    if let Some(table) = table.map(|id| case.table(id)) {
        all.push(tombstones_fail_reads(table));
        all.extend(GRAVE_IN_A_TABLE.map(|check| is_critical(check(table))));
    }
    all
}
