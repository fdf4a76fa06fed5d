//! A fix or a lever is offered only once it has been tried: a fix's finding must go, and nothing
//! may become critical.

use super::{Finding, Severity, compaction, expiry, hardware, partition, replication};
use crate::base::units::print::counted;
use crate::plan::failure::grave;
use crate::plan::scenario::{Change, ClusterKey, TableId};
use crate::plan::{Case, TableCase};

const GRAVE_IN_THE_CLUSTER: [fn(Case) -> Option<Finding>; 4] = [
    hardware::too_few_nodes,
    hardware::too_little_memory,
    replication::too_few_replicas,
    grave::deleted_rows_can_return,
];

const GRAVE_IN_A_TABLE: [fn(TableCase) -> Option<Finding>; 7] = [
    expiry::ttl_past_a_limit,
    hardware::row_near_mutation_limit,
    partition::too_large,
    partition::too_many_writes,
    compaction::window_count,
    grave::tombstones_fail_reads,
    grave::level_cannot_be_met,
];

/// The finding with its fix if that works. Where only a pinned node count stands in the way, the
/// fix changes that too, and says so. `remains` looks for the finding again.
pub fn vetted(case: Case, finding: Finding, remains: &dyn Fn(Case) -> bool) -> Finding {
    let works = |fix: &Change| {
        let scenario = case.scenario.after(fix);
        let after = Case { scenario: &scenario, plan: &case.replan(&scenario), ..case };
        is_no_worse(case, after) && !remains(after)
    };
    let Some(fix) = finding.fix.as_ref().filter(|fix| fix.alters_scenario() && !works(fix)) else {
        return finding;
    };
    let sets_the_count = fix.texts().any(|(name, _)| name == ClusterKey::Nodes.field().name);
    let is_in_the_way = case.cluster().is_typed(ClusterKey::Nodes) && !sets_the_count;
    let fix = is_in_the_way.then(|| unpinned(case, fix.clone())).filter(works);
    finding.fixed_by(fix)
}

/// A change that also leaves the node count to the planner. Where one was pinned, it says so.
pub fn unpinned(case: Case, change: Change) -> Change {
    if !case.cluster().is_typed(ClusterKey::Nodes) {
        return change;
    }
    let change = change.clear(ClusterKey::Nodes);
    let nodes = counted(case.nodes_after(&change), "node");
    Change { label: format!("{}, on {nodes} per DC", change.label), ..change }
}

/// Whether all that is critical after a change was so before it.
pub fn is_no_worse(before: Case, after: Case) -> bool {
    let has_new_replicas = !before.cluster().rfs().eq(after.cluster().rfs());
    let is_reached = |id: &TableId| {
        has_new_replicas
            || !after.scenario.shares_table(before.scenario, *id)
            || after.plan.table(*id) != before.plan.table(*id)
    };
    let reached: Vec<TableId> = after.scenario.table_ids().filter(is_reached).collect();
    let found = critical(after, &reached);
    found.is_empty() || {
        let known = critical(before, &reached);
        found.iter().all(|id| known.contains(id))
    }
}

/// The ids of all that is critical in the cluster and in these tables.
fn critical(case: Case, tables: &[TableId]) -> Vec<(Option<TableId>, String)> {
    let mut all = Vec::new();
    let mut note = |table, found: Option<Finding>| {
        let found = found.filter(|found| found.severity == Severity::Critical);
        all.extend(found.map(|found| (table, found.id)));
    };
    GRAVE_IN_THE_CLUSTER.iter().for_each(|check| note(None, check(case)));
    for id in tables {
        GRAVE_IN_A_TABLE.iter().for_each(|check| note(Some(*id), check(case.table(*id))));
    }
    all
}
