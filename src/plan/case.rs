//! A scenario with its plan, and what that plan would be if something were different.

use super::scenario::{
    Change, Cluster, ClusterKey, FieldId, Scenario, Table, TableId, TableKey, Value,
};
use super::{Given, GivenTable, Moment, Plan, TablePlan, plan_with};
use crate::base::units::Seconds;
use crate::base::working::Recorder;
use crate::plan::table::partition::Partition;

/// The only fields of the cluster that a table's plan depends on.
const BEHIND_TABLES: [ClusterKey; 4] =
    [ClusterKey::Growth, ClusterKey::Horizon, ClusterKey::Headroom, ClusterKey::Engine];

/// A scenario and its plan, on a day.
#[derive(Clone, Copy)]
pub struct Case<'c> {
    pub scenario: &'c Scenario,
    pub plan: &'c Plan,
    /// Since 1970.
    pub today: Seconds,
}

/// One table of a case.
#[derive(Clone, Copy)]
pub struct TableCase<'c> {
    pub whole: Case<'c>,
    pub id: TableId,
    pub table: &'c Table,
    pub plan: &'c TablePlan,
}

impl<'c> Case<'c> {
    /// The cluster's fields.
    pub fn cluster(self) -> &'c Cluster {
        &self.scenario.cluster
    }

    /// One of its tables.
    pub fn table(self, id: TableId) -> TableCase<'c> {
        TableCase { whole: self, id, table: self.scenario.table(id), plan: self.plan.table(id) }
    }

    /// All of its tables, in order.
    pub fn tables(self) -> impl Iterator<Item = TableCase<'c>> + Clone {
        self.scenario.table_ids().map(move |id| self.table(id))
    }

    /// The plan for a changed copy of the scenario. Only the tables that the change reaches are
    /// planned again, so that asking about one table of many stays quick.
    pub fn replan(self, changed: &Scenario) -> Plan {
        let is_same = |key: &ClusterKey| changed.cluster.typed(*key) == self.cluster().typed(*key);
        let has_same_outlook = BEHIND_TABLES.iter().all(is_same);
        plan_with(changed, Recorder::OFF, &|id, lead| {
            let is_known = has_same_outlook
                && changed.shares_table(self.scenario, id)
                && (lead == self.plan.lead || !changed.table(id).follows_the_first());
            is_known.then(|| *self.plan.table(id))
        })
    }

    /// The plan after a click.
    pub fn after(self, change: &Change) -> Plan {
        self.replan(&self.scenario.after(change))
    }

    /// The nodes per DC that are needed after a click.
    pub fn nodes_after(self, change: &Change) -> f64 {
        self.after(change).nodes.demand.count
    }
}

impl TableCase<'_> {
    /// The table's name.
    pub fn name(&self) -> &str {
        self.whole.scenario.name(self.id)
    }

    /// One of this table's fields or, where it takes that from its source, the source's.
    pub fn field(self, key: TableKey) -> FieldId {
        key.of(if self.table.inherits(key) { self.whole.scenario.source(self.id) } else { self.id })
    }

    /// This table's plan alone, with some of its fields changed or emptied.
    pub fn with(self, changes: &[(TableKey, Option<Value>)]) -> TablePlan {
        let mut table = self.table.clone();
        for (key, value) in changes {
            table.set(*key, *value);
        }
        let cluster = Given::new(self.whole.cluster(), Recorder::OFF);
        let given = GivenTable { cluster, id: self.id, table: &table };
        super::table::plan(given, &Moment::largest(cluster), self.whole.plan.lead)
    }

    /// Its partitions if one key took the whole peak, with the shards left to the planner.
    pub fn with_the_worst_key(self) -> Option<Partition> {
        let bucket = self.table.typed(TableKey::Bucket).filter(|width| *width != Value::Forever);
        let hot = Some(Value::Relative(1.0));
        self.with(&[(TableKey::Shards, None), (TableKey::Bucket, bucket), (TableKey::Hot, hot)])
            .partition
    }

    /// Its share of the disk that all tables need, headroom included.
    pub fn share_of_disk(self) -> f64 {
        self.plan.load.disk / self.whole.plan.load.disk
    }

    /// Its share of what the first DC's nodes spend on writes and reads, if they spend anything.
    pub fn share_of_requests(self) -> Option<f64> {
        self.whole.plan.nodes.demand.share_of_requests(&self.plan.load)
    }
}
