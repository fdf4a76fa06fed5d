//! What would cut the cost, and the comparison with a held plan.

use crate::base::units::print::{count, share};
use crate::base::units::{Amount, Dollars, Quantity};
use crate::plan::Plan;
use crate::plan::cost::Market;
use crate::plan::cost::levers::levers;
use crate::plan::scenario::{ClusterKey, Draft, FieldId, Scenario, baseline};
use crate::views::cards::change;
use crate::views::{Analysis, Block, Cell, Table, cells};

pub fn section(analysis: &Analysis, market: &Market) -> Block {
    let (_, cost) = market.quote(&analysis.inputs.scenario);
    let (_, needed) = market.quote(&analysis.inputs.scenario.without(ClusterKey::Nodes));
    let mut table =
        Table::new("Levers", &["Lever", "Saves a month", "Of the cost", "Nodes", "In return"]);
    for lever in levers(&analysis.inputs.draft, &analysis.inputs.scenario) {
        let nodes = format!(
            "{}{}",
            if lever.nodes_saved < 0.0 { "+" } else { "−" },
            count(lever.nodes_saved.abs())
        );
        let nodes = if lever.nodes_saved == 0.0 { "–".to_owned() } else { nodes };
        let row = table.row(cells![
            Cell::figure(lever.saving),
            Cell::figure(share(lever.saving / needed.total)),
            Cell::figure(nodes),
            lever.catch
        ]);
        row.cells.insert(0, Cell::Button(lever.change));
    }
    let mut blocks = vec![match table.rows.is_empty() {
        true => Block::Text("Nothing here would make it cheaper.".to_owned()),
        false => Block::Table(table),
    }];
    if needed.total != cost.total {
        blocks.push(Block::Note(format!(
            "Savings are against the nodes that the plan needs, at {} a month, not the pinned \
             count.",
            needed.total
        )));
    }
    match baseline::draft(&analysis.inputs.draft) {
        None => {
            let offer = "Hold this plan, and every answer shows its change from it. Both travel \
                         in one link.";
            blocks.push(Block::Offer(
                offer.to_owned(),
                vec![baseline::hold(&analysis.inputs.draft, "Hold as baseline")],
            ));
        }
        Some(held) => {
            blocks.push(comparison(analysis, &held, cost.total));
            let changes = vec![
                baseline::hold(&analysis.inputs.draft, "Hold this instead"),
                baseline::release(&analysis.inputs.draft),
            ];
            blocks
                .push(Block::Offer("Answers are compared with the baseline.".to_owned(), changes));
        }
    }
    Block::section("levers", "Levers", blocks)
}

fn comparison(analysis: &Analysis, held: &Draft, cost: Dollars) -> Block {
    let scenario = match Scenario::read(held) {
        Ok(scenario) => scenario,
        Err(error) => {
            return Block::Problem(format!(
                "The baseline cannot be read. {}{error}",
                baseline::PREFIX
            ));
        }
    };
    let (before, cost_before) = Market::of(held).quote(&scenario);
    let mut table =
        Table::new("Against the baseline", &["Against the baseline", "Baseline", "Now", "Change"]);
    let printed = |scenario: &Scenario, key: FieldId| {
        scenario.value(key).map_or("–".to_owned(), |value| key.field().print(value))
    };
    for key in FieldId::all().filter(|key| {
        key.is_planned()
            && *key != ClusterKey::Data.into()
            && held.get(*key) != analysis.inputs.draft.get(*key)
    }) {
        let (was, is) = match key {
            FieldId::Cluster(ClusterKey::Shape) => {
                (held.get(key).to_owned(), analysis.inputs.draft.get(key).to_owned())
            }
            _ => (printed(&scenario, key), printed(&analysis.inputs.scenario, key)),
        };
        table.row(cells![
            key.field().label,
            Cell::figure(was),
            Cell::figure(is),
            Cell::figure(String::new())
        ]);
    }
    for ((name, was), (_, is)) in
        answers(&before, cost_before.total).into_iter().zip(answers(&analysis.plan, cost))
    {
        let text =
            |amount: Option<Amount>| amount.map_or("–".to_owned(), |amount| amount.to_string());
        table
            .row(cells![
                name,
                Cell::figure(text(was)),
                Cell::figure(text(is)),
                Cell::figure(was.zip(is).map(|(was, is)| change(was, is)).unwrap_or_default())
            ])
            .is_chosen = was != is;
    }
    Block::Table(table)
}

fn answers(plan: &Plan, cost: Dollars) -> [(&'static str, Option<Amount>); 8] {
    [
        ("Bucket width", Some(plan.partition.bucket)),
        ("Fullest partition", plan.partition.fullest.map(|fullest| fullest.bytes.amount())),
        ("Hot shards", Some(plan.partition.shards.amount())),
        ("TWCS window", plan.compaction.expiry.map(|expiry| expiry.window.amount())),
        ("Nodes per DC", Some(plan.nodes.per_dc.amount())),
        ("Nodes in all", Some(plan.nodes.total.amount())),
        ("Data on each node", Some(plan.nodes.data_per_node.amount())),
        ("Monthly cost", Some(cost.amount())),
    ]
}
