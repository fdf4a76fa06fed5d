//! Managed services, and a hot tier with the rest in object storage.

use crate::base::units::print::counted;
use crate::plan::advice::tiering;
use crate::plan::cost::Market;
use crate::plan::cost::managed::{
    Service, {self},
};
use crate::plan::scenario::{ClusterKey, Inputs, Scenario, TableKey};
use crate::views::{Analysis, Block, Cell, Table, cells};

pub fn section(analysis: &Analysis, market: &Market) -> Block {
    let Analysis { plan, inputs: Inputs { scenario, draft, .. }, .. } = analysis;
    let mut table = Table::new("Other ways to carry it", &["Way", "A month", "Remarks"]);
    let (_, cost) = market.quote(scenario);
    table
        .row(cells![
            "This plan",
            Cell::figure(cost.total),
            format!("{}, with people and backup", counted(plan.nodes.total, "node"))
        ])
        .is_chosen = true;

    if let Some(tiered) = tiering(scenario)
        .and_then(|change| Scenario::read(&draft.with(&change.clear(ClusterKey::Nodes))).ok())
    {
        let (plan, cost) = market.quote(&tiered);
        let remark =
            format!("{}, and {} for the history", counted(plan.nodes.total, "node"), cost.history);
        let name = format!(
            "{} here, the rest in object storage",
            TableKey::HotTier.field().unit().of(analysis.inputs.scenario.table.hot_tier().0)
        );
        table.row(cells![name, Cell::figure(cost.total), remark]);
    }
    for (service, name) in [(Service::Keyspaces, "Keyspaces"), (Service::DynamoDb, "DynamoDB")] {
        let bill = managed::bill(service, scenario, plan, &market.prices);
        if let Some(largest) = bill.refuses_above {
            table.row(cells![name, Cell::figure("–"), format!("It refuses rows above {largest}")]);
            continue;
        }
        let shards = bill
            .needs_shards
            .map(|shards| format!(". The busiest key needs {}", counted(shards, "shard")))
            .unwrap_or_default();
        table.row(cells![
            format!("{name}, on demand"),
            Cell::figure(bill.on_demand),
            format!("Storage is {}, and expiry {}{shards}", bill.storage, bill.expiry)
        ]);
        table.row(cells![
            format!("{name}, provisioned"),
            Cell::figure(bill.provisioned),
            "Scaled to run at 70% on average"
        ]);
    }
    let note = "Managed prices cover the main table, uncompressed, with a region for each DC, and \
                no people. DynamoDB’s figures are from ScyllaDB’s calculator, not from AWS.";
    Block::section(
        "alternatives",
        "Other ways to carry it",
        vec![
            Block::Note(note.to_owned()),
            Block::Table(table),
            Block::fields(&[TableKey::HotTier.into()]),
        ],
    )
}
