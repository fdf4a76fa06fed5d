//! The rules that turn a scenario into a plan.

pub mod advice;
pub mod consistency;
pub mod cost;
pub mod explore;
pub mod failure;
mod given;
pub mod limits;
pub mod nodes;
pub mod scenario;
pub mod table;

pub use given::Given;
use nodes::Allowance;
use scenario::{ClusterKey, TableKey};
use table::{compaction, companions, partition, reads, storage, workload};

use crate::base::units::Bytes;
use crate::base::working::{Recorder, Sheet};
use crate::plan::scenario::{Scenario, Value};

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
    pub napkin_data: nodes::NapkinData,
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
    let (basis, partition, reads, compaction) = before_nodes(given);
    let nodes = nodes::size(&basis);
    let (napkin, napkin_data) = nodes::napkin(&basis);
    Plan { rates: basis.workload.rates(), partition, reads, compaction, nodes, napkin, napkin_data }
}

fn before_nodes(
    given: Given<'_>,
) -> (nodes::Basis<'_>, partition::Partition, reads::ReadCost, compaction::Compaction) {
    let workload = workload::Workload::new(given);
    let (partition, layout) = partition::choose(given, &workload);
    let (reads, partition_reads) = reads::cost(given, &workload, &layout);
    let (compaction, retention) = compaction::choose(given, workload.ttl);
    let layers = storage::Layers {
        main: compaction.expiry.zip(retention),
        companions: companions::companions(given),
    };
    (nodes::Basis { given, workload, layers, partition_reads }, partition, reads, compaction)
}

/// The nodes that each DC needs as the napkin figure takes on one allowance after another.
pub fn bridge(scenario: &Scenario) -> [(Allowance, f64); Allowance::ALL.len()] {
    let (basis, ..) = before_nodes(Given::new(scenario, Recorder::OFF));
    Allowance::ALL.map(|allowance| {
        (allowance, nodes::demand(&basis, basis.given.input(ClusterKey::Rf), allowance).0.count)
    })
}

impl Plan {
    /// One uncompressed copy of the main table's unexpired rows, at the horizon.
    pub fn live_data(&self, scenario: &Scenario) -> Bytes {
        let given = Given::new(scenario, Recorder::OFF);
        let time = match self.compaction.expiry {
            Some(expiry) => expiry.ttl,
            None => {
                workload::time_at_todays_rate(given, given.input(ClusterKey::Horizon)).value
                    / self.rates.growth
            }
        };
        self.rates.average * given.input::<Bytes>(TableKey::Row).value * time
    }
}

/// The scenario with one key taking the whole peak, and the shards left to the planner.
pub fn with_the_worst_key(scenario: &Scenario) -> Scenario {
    let mut worst = scenario.without(TableKey::Shards);
    worst.set(TableKey::Hot, Some(Value::Relative(1.0)));
    worst
}
