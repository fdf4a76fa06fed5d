//! Managed services, and a hot tier with the rest in object storage.

use super::Market;
use crate::base::units::print::counted;
use crate::plan::advice::tiering;
use crate::plan::cost::managed::{self, Service};
use crate::plan::cost::shapes;
use crate::plan::scenario::{ClusterKey, TableKey};
use crate::views::{Analysis, Block, Cell, Table, cells};

/// For all tables, and with the open one tiered if it is a series.
pub fn section(analysis: &Analysis, market: &Market) -> Block {
    let (case, open) = (analysis.case(), analysis.open());
    let mut table = Table::new("Other ways to carry it", &["Way", "A month", "Remarks"]);
    let nodes = &case.plan.nodes;
    let pinned = if nodes.per_dc < nodes.demand.count { ", which are too few" } else { "" };
    let remark = format!("{}{pinned}, with people and backup", counted(nodes.total, "node"));
    let cost = market.quote(case.cluster(), case.plan);
    table.row(cells!["This plan", Cell::figure(cost.total), remark]).is_chosen = true;

    if let Some(best) = shapes::best(case, market).filter(|best| market.shape != Some(best.shape)) {
        let remark = format!("{}, with people and backup", counted(best.nodes.total, "node"));
        table.row(cells![
            format!("The cheapest shape, {}", best.shape.name),
            Cell::figure(best.cost.total),
            remark
        ]);
    }
    if let Some(change) = tiering(open) {
        let plan = case.after(&change.clear(ClusterKey::Nodes));
        let cost = market.quote(case.cluster(), &plan);
        let remark =
            format!("{}, and {} for the history", counted(plan.nodes.total, "node"), cost.history);
        let kept = case.scenario.about(open.id, format!("{} here", open.table.hot_tier()));
        table.row(cells![
            format!("{kept}, the rest in object storage"),
            Cell::figure(cost.total),
            remark
        ]);
    }
    for (service, name) in [(Service::Keyspaces, "Keyspaces"), (Service::DynamoDb, "DynamoDB")] {
        let bill = managed::bill(service, case, &market.prices);
        if let Some(largest) = bill.refuses_above {
            table.row(cells![name, Cell::figure("–"), format!("It refuses rows above {largest}")]);
            continue;
        }
        let mut remark = format!("Storage is {}, and expiry {}", bill.storage, bill.expiry);
        if let Some((id, shards)) = bill.needs_shards {
            remark += &format!(
                ". {} needs {}",
                case.scenario.about(id, "The busiest key"),
                counted(shards, "shard")
            );
        }
        table.row(cells![format!("{name}, on demand"), Cell::figure(bill.on_demand), remark]);
        table.row(cells![
            format!("{name}, provisioned"),
            Cell::figure(bill.provisioned),
            "Scaled to run at 70% on average"
        ]);
    }
    let note = "Managed prices cover every table, uncompressed and with 100 B more for each row, \
                with a region for each DC, and no people. DynamoDB’s figures are from ScyllaDB’s \
                calculator, not from AWS.";
    let hot_tier = Block::fields(analysis, &[open.field(TableKey::HotTier)]);
    Block::section(
        "alternatives",
        "Other ways to carry it",
        vec![Block::Note(note.to_owned()), Block::Table(table), hot_tier],
    )
}
