//! The rules that turn a scenario into a plan. Each table gives one load, the loads are summed, and
//! the nodes are rounded once.

pub mod advice;
mod case;
pub mod consistency;
pub mod cost;
pub mod explore;
pub mod failure;
mod given;
pub mod growth;
pub mod joining;
pub mod limits;
mod load;
pub mod memory;
pub mod napkin;
pub mod nodes;
pub mod scenario;
pub mod schedule;
pub mod table;
pub mod timeline;

pub use case::{Case, TableCase};
pub use given::{Given, GivenTable, field_of};
use growth::Moment;
pub use load::Load;
use nodes::Nodes;
use scenario::{Scenario, TableId};
use table::TablePlan;
use table::workload::Lead;

use crate::base::working::{Recorder, Sheet};

/// Every answer, as plain numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// In the scenario's order.
    pub tables: Vec<TablePlan>,
    /// Of all tables together. Their peaks are taken to coincide.
    pub load: Load,
    pub nodes: Nodes,
    lead: Lead,
}

/// Sizes a cluster for its tables.
pub fn plan(scenario: &Scenario) -> Plan {
    plan_with(scenario, Recorder::OFF, &|_, _| None)
}

/// The same plan, with the steps that led to it.
pub fn plan_and_working(scenario: &Scenario) -> (Plan, Sheet) {
    let sheet = Sheet::default();
    (plan_with(scenario, sheet.recorder(), &|_, _| None), sheet)
}

/// `known` gives a table's plan where it need not be worked out again.
fn plan_with(
    scenario: &Scenario,
    sheet: Recorder,
    known: &dyn Fn(TableId, Lead) -> Option<TablePlan>,
) -> Plan {
    let given = Given::new(&scenario.cluster, sheet);
    let (largest, lead) = (Moment::largest(given), table::workload::lead(scenario));
    let plan_table = |id| {
        known(id, lead).unwrap_or_else(|| table::plan(given.table(scenario, id), &largest, lead))
    };
    let tables: Vec<TablePlan> = scenario.table_ids().map(plan_table).collect();
    let mut load = Load::default();
    for table in &tables {
        load += &table.load;
    }
    let nodes = nodes::size(given, &load);
    Plan { tables, load, nodes, lead }
}

impl Plan {
    /// One table's answers.
    pub fn table(&self, id: TableId) -> &TablePlan {
        &self.tables[id.0]
    }
}
