//! The comparison with a held plan.

use super::Market;
use crate::base::units::{Amount, Dollars, Quantity};
use crate::plan::Plan;
use crate::plan::cost::catalogue::LIST_PRICES;
use crate::plan::scenario::names::BASELINE_PREFIX;
use crate::plan::scenario::{Change, ClusterKey, Draft, Edit, FieldId, Scenario, Value};
use crate::plan::table::TablePlan;
use crate::views::cards::{Held, change};
use crate::views::{Analysis, Block, Cell, Table, cells};

/// What has changed since the baseline, if one is held and can be read.
pub fn section(analysis: &Analysis, cost: Dollars) -> Option<Block> {
    let (draft, held) = (analysis.inputs.draft.baseline()?, Held::of(&analysis.inputs)?);
    let table = comparison(analysis, draft, &held, cost);
    Some(Block::section("", "Against the baseline", vec![Block::Table(table)]))
}

/// The offer to hold this plan or, with one held, what has changed since.
pub fn blocks(analysis: &Analysis, cost: Dollars) -> Vec<Block> {
    let hold = |label| Change::new(label).and(Edit::HoldBaseline);
    let comparison = match (
        &analysis.inputs.baseline,
        analysis.inputs.draft.baseline(),
        Held::of(&analysis.inputs),
    ) {
        (Some(Err(error)), ..) => {
            Block::Problem(format!("The baseline cannot be read. {BASELINE_PREFIX}{error}"))
        }
        (_, Some(draft), Some(held)) => Block::Table(comparison(analysis, draft, &held, cost)),
        _ => {
            let offer = "Hold this plan, and every answer shows its change from it. Both travel \
                         in one link.";
            return vec![Block::Offer(offer.to_owned(), vec![hold("Hold as baseline")])];
        }
    };
    let changes = vec![
        hold("Hold this instead"),
        Change::new("Drop the baseline").and(Edit::ReleaseBaseline),
    ];
    vec![comparison, Block::Offer("Answers are compared with the baseline.".to_owned(), changes)]
}

fn comparison(analysis: &Analysis, draft: &Draft, held: &Held, cost: Dollars) -> Table {
    let scenario = &analysis.inputs.scenario;
    let mut table =
        Table::new("Against the baseline", &["Against the baseline", "Baseline", "Now", "Change"]);
    let mut add = |name: String, was: String, is: String| {
        table.row(cells![name, Cell::figure(was), Cell::figure(is), Cell::figure("")]);
    };
    let pairs: Vec<_> =
        scenario.table_ids().map(|id| (held.counterpart(scenario, id), id)).collect();
    for id in held.scenario.table_ids().filter(|id| pairs.iter().all(|(was, _)| *was != Some(*id)))
    {
        add(
            format!("{}, removed", held.scenario.name(id)),
            held.plan.table(id).load.stored.to_string(),
            "–".to_owned(),
        );
    }
    let mut fields: Vec<(FieldId, FieldId)> = Vec::new();
    for (was, is) in pairs.iter().copied() {
        match was {
            Some(was) => fields.extend(was.fields().zip(is.fields())),
            None => add(
                format!("{}, added", scenario.name(is)),
                "–".to_owned(),
                analysis.plan.table(is).load.stored.to_string(),
            ),
        }
    }
    fields.extend(ClusterKey::ALL.map(|key| (key.into(), key.into())));
    for (was, is) in fields.into_iter().filter(|(_, is)| is.is_planned()) {
        let (before, now) =
            (printed(draft, held.scenario, was), printed(&analysis.inputs.draft, scenario, is));
        if draft.get(was) != analysis.inputs.draft.get(is) && before != now {
            add(analysis.label(is), before, now);
        }
    }

    let markets = [draft, &analysis.inputs.draft].map(Market::of);
    let rents =
        [markets[0].node_price(&held.scenario.cluster), markets[1].node_price(&scenario.cluster)];
    let others = LIST_PRICES.iter().skip(1).map(|listed| {
        let price = |draft| Dollars(listed.typed(draft).ok().flatten().unwrap_or(listed.dollars));
        (listed, [draft, &analysis.inputs.draft].map(price))
    });
    for (listed, [was, is]) in [(&LIST_PRICES[0], rents)].into_iter().chain(others) {
        if was != is {
            add(listed.label.clone(), was.to_string(), is.to_string());
        }
    }

    let open = analysis.open();
    let before = held.counterpart(scenario, open.id).map(|id| held.plan.table(id));
    let cost_before = Market::of(draft).quote(&held.scenario.cluster, &held.plan).total;
    let of_the_table = OF_A_TABLE.map(|(name, figure)| {
        (scenario.about(open.id, name), before.and_then(figure), figure(open.plan))
    });
    let of_the_plan = OF_A_PLAN.map(|(name, figure)| {
        (name.to_owned(), Some(figure(&held.plan)), Some(figure(&analysis.plan)))
    });
    let monthly = ("Monthly cost".to_owned(), Some(cost_before.amount()), Some(cost.amount()));
    for (name, was, is) in of_the_table.into_iter().chain(of_the_plan).chain([monthly]) {
        if was != is {
            let cell = |amount: Option<Amount>| {
                Cell::figure(amount.map_or("–".to_owned(), |amount| amount.to_string()))
            };
            let difference = was.zip(is).map(|(was, is)| change(was, is)).unwrap_or_default();
            table.row(cells![name, cell(was), cell(is), Cell::figure(difference)]).is_chosen = true;
        }
    }
    if table.rows.is_empty() {
        table.row(cells![
            "Nothing has changed",
            Cell::figure(""),
            Cell::figure(""),
            Cell::figure("")
        ]);
    }
    table
}

fn printed(draft: &Draft, scenario: &Scenario, field: FieldId) -> String {
    match scenario.value(field) {
        None => "–".to_owned(),
        Some(Value::Text) => draft.get(field).to_owned(),
        Some(value) => field.field().print(value),
    }
}

type Figure<Of, As> = (&'static str, fn(&Of) -> As);

const OF_A_TABLE: [Figure<TablePlan, Option<Amount>>; 5] = [
    ("Bucket width", |plan| Some(plan.partition?.bucket)),
    ("Fullest partition", |plan| Some(plan.partition?.fullest?.bytes.amount())),
    ("Hot shards", |plan| Some(plan.partition?.shards.amount())),
    ("TWCS window", |plan| Some(plan.compaction.window?.amount())),
    ("Copies on disk", |plan| Some(plan.copies?.planned.amount())),
];

const OF_A_PLAN: [Figure<Plan, Amount>; 4] = [
    ("One copy of the data", |plan| plan.load.stored.amount()),
    ("Nodes per DC", |plan| plan.nodes.per_dc.amount()),
    ("Nodes in all", |plan| plan.nodes.total.amount()),
    ("Data on the fullest node", |plan| plan.nodes.data_per_node.amount()),
];
