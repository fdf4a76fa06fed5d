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
        let is_reached = |id: &TableId| after.plan.table(*id) != case.plan.table(*id);
        let reached: Vec<TableId> = scenario.table_ids().filter(is_reached).collect();
        let critical_after = critical(after, &reached);
        let is_no_worse = critical_after.is_empty() || {
            let critical_before = critical(case, &reached);
            critical_after.iter().all(|id| critical_before.contains(id))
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

/// All that is critical in the cluster and in these tables, on this tab or on the Failure tab.
fn critical(case: Case, tables: &[TableId]) -> Vec<(Option<TableId>, String)> {
    let mut all = Vec::new();
    let mut note = |table, id: Option<String>| all.extend(id.map(|id| (table, id)));
    let id_if_critical = |found: Option<Finding>| {
        found.filter(|found| found.severity == Severity::Critical).map(|found| found.id)
    };
    note(None, deleted_rows_can_return(case).then(|| "deleted rows return".to_owned()));
    GRAVE_IN_THE_CLUSTER.iter().for_each(|check| note(None, id_if_critical(check(case))));
    for table in tables.iter().map(|id| case.table(*id)) {
        note(Some(table.id), tombstones_fail_reads(table).then(|| "tombstones".to_owned()));
        GRAVE_IN_A_TABLE
            .iter()
            .for_each(|check| note(Some(table.id), id_if_critical(check(table))));
    }
    all
}
