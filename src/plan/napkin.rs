//! The figure that interview guides arrive at, and the way from it to the plan. Both are the plan's
//! own formulas, run on a simpler scenario.

use super::scenario::{ClusterKey, Scenario, TableKey, Value};
use super::{Case, Plan, plan, plan_and_working};
use crate::base::working::Sheet;

/// What the plan allows for and the napkin does not, in the order that the bridge adds them.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Allowance {
    None,
    Grace,
    /// Expired rows that wait for their file to be dropped.
    Windows,
    /// Old versions of overwritten rows.
    Copies,
    Growth,
    Indexes,
    /// Counters, transactions and deletes.
    CostlyWrites,
    PeakLoad,
    Bandwidth,
    Imbalance,
    Racks,
    Reads,
}

impl Allowance {
    /// In the bridge's order.
    pub const ALL: [Self; 12] = [
        Self::None,
        Self::Grace,
        Self::Windows,
        Self::Copies,
        Self::Growth,
        Self::Indexes,
        Self::CostlyWrites,
        Self::PeakLoad,
        Self::Bandwidth,
        Self::Imbalance,
        Self::Racks,
        Self::Reads,
    ];
}

/// The values that take each allowance out of a cluster. `None` empties the field.
const OF_THE_CLUSTER: [(Allowance, ClusterKey, Option<f64>); 5] = [
    (Allowance::Growth, ClusterKey::Growth, None),
    (Allowance::PeakLoad, ClusterKey::Load, Some(1.0)),
    (Allowance::Bandwidth, ClusterKey::NodeBandwidth, Some(f64::INFINITY)),
    (Allowance::Imbalance, ClusterKey::Imbalance, None),
    (Allowance::Racks, ClusterKey::Racks, Some(1.0)),
];

/// The same for each table.
const OF_A_TABLE: [(Allowance, TableKey, Option<f64>); 9] = [
    (Allowance::Grace, TableKey::Grace, Some(0.0)),
    (Allowance::Windows, TableKey::Window, Some(0.0)),
    (Allowance::Windows, TableKey::Compaction, None),
    (Allowance::Copies, TableKey::Copies, Some(1.0)),
    (Allowance::Indexes, TableKey::Overhead, None),
    (Allowance::CostlyWrites, TableKey::Write, None),
    (Allowance::CostlyWrites, TableKey::WriteLevel, None),
    (Allowance::CostlyWrites, TableKey::Deletes, None),
    (Allowance::Reads, TableKey::Reads, None),
];

/// The scenario with `allowance` and those before it, and none of those after.
pub fn simplified(scenario: &Scenario, allowance: Allowance) -> Scenario {
    let mut simpler = scenario.without(ClusterKey::Nodes);
    for (_, key, number) in OF_THE_CLUSTER.into_iter().filter(|(later, ..)| *later > allowance) {
        simpler.set(key, number.map(Value::Number));
    }
    for (_, key, number) in OF_A_TABLE.into_iter().filter(|(later, ..)| *later > allowance) {
        for id in scenario.table_ids() {
            simpler.set(key.of(id), number.map(Value::Number));
        }
    }
    simpler
}

/// The plan that counts each row once, for its TTL alone, on nodes at full load.
pub fn napkin(scenario: &Scenario) -> Plan {
    plan(&simplified(scenario, Allowance::None))
}

/// The same, with its steps.
pub fn napkin_and_working(scenario: &Scenario) -> (Plan, Sheet) {
    plan_and_working(&simplified(scenario, Allowance::None))
}

/// The nodes that each DC needs as the napkin figure takes on one allowance after another.
pub fn bridge(case: Case) -> [(Allowance, f64); Allowance::ALL.len()] {
    Allowance::ALL.map(|allowance| {
        (allowance, case.replan(&simplified(case.scenario, allowance)).nodes.demand.count)
    })
}
