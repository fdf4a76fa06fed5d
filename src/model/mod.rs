//! The rules that turn a scenario into a plan. Nothing here formats text.

pub mod compaction;
pub mod disk;
mod given;
pub mod limits;
pub mod nodes;
pub mod partition;
pub mod placement;
pub mod reads;
pub mod workload;

use crate::scenario::{Key, Scenario, Value};
use crate::working::{Recorder, Sheet};
pub use given::Given;
use nodes::Allowance;

/// Every answer, as plain numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub rates: workload::Rates,
    pub partition: partition::Partition,
    pub reads: reads::ReadCost,
    pub compaction: compaction::Compaction,
    pub nodes: nodes::Nodes,
    /// The node count that interview guides arrive at.
    pub napkin: nodes::Demand,
}

pub fn plan(scenario: &Scenario) -> Plan {
    plan_with(Given::new(scenario, Recorder::OFF))
}

/// The same plan, with the steps that led to it.
pub fn plan_and_working(scenario: &Scenario) -> (Plan, Sheet) {
    let sheet = Sheet::default();
    (plan_with(Given::new(scenario, sheet.recorder())), sheet)
}

fn plan_with(given: Given) -> Plan {
    let workload = workload::Workload::new(given);
    let (partition, layout) = partition::choose(given, &workload);
    let reads = reads::cost(given, &workload, &layout);
    let (compaction, retention) = compaction::choose(given, workload.ttl);
    let nodes = nodes::size(given, &workload, retention);
    let napkin = nodes::napkin(given, &workload, retention);
    Plan { rates: workload.rates(), partition, reads, compaction, nodes, napkin }
}

/// The nodes that each DC needs as the napkin figure takes on one allowance after another.
pub fn bridge(scenario: &Scenario) -> [(Allowance, f64); Allowance::ALL.len()] {
    let given = Given::new(scenario, Recorder::OFF);
    let workload = workload::Workload::new(given);
    let (_, retention) = compaction::choose(given, workload.ttl);
    Allowance::ALL.map(|allowance| (allowance, nodes::demand(given, &workload, retention, allowance).0.count))
}

/// The scenario with one key taking the whole peak, and the shards left to the planner.
pub fn with_the_worst_key(scenario: &Scenario) -> Scenario {
    let mut worst = scenario.without(Key::Shards);
    worst.set(Key::Hot, Some(Value::Relative(1.0)));
    worst
}
