//! The order: one printed page that an engineer can hand to finance.

use super::cost::machine;
use super::cost::schedule::Priced;
use super::{Analysis, Block, Cell, Command, Control, Table, cards, cells, controls, tables};
use crate::base::units::Dollars;
use crate::base::units::print::{count, counted, date, listed, lowered, share};
use crate::plan::TableCase;
use crate::plan::advice::{Severity, findings};
use crate::plan::cost::Market;
use crate::plan::explore::uncertainty::Uncertainty;
use crate::plan::scenario::names::PRICE_PREFIX;
use crate::plan::scenario::{
    Change, ClusterKey, FieldId, Screen, TableKey, TableKind, ViewKey, link,
};
use crate::plan::timeline::Timeline;

/// What fits on the page. The Cost tab and the CSV have them all.
const MOST_ORDERS: usize = 10;
const MOST_YEARS: usize = 10;
const MOST_ASSUMPTIONS: usize = 10;
const MOST_FAULTS: usize = 3;
const LONGEST_TITLE: usize = 80;

/// The page, under the controls that are not printed.
pub fn order(analysis: &Analysis) -> Vec<Block> {
    let field = Control {
        fallback: USUAL_TITLE.to_owned(),
        ..controls::control(ClusterKey::Title.into(), analysis, None)
    };
    let back = Change::new("Back to the plan").choose(ViewKey::Screen, Screen::Plan);
    let tools = vec![
        Block::Controls(vec![field]),
        Block::Command(Command::Print),
        Block::Command(Command::SaveSchedule),
        Block::Buttons(vec![back]),
    ];
    let mut page = vec![Block::Note(dated(analysis))];
    page.extend(content(analysis, [MOST_ORDERS, MOST_YEARS]));
    page.push(Block::Link(short_link(analysis)));
    vec![Block::Bar(tools), Block::section("order", title(analysis), page)]
}

const USUAL_TITLE: &str = "Cassandra capacity plan";

/// The user's own, on one line.
pub fn title(analysis: &Analysis) -> String {
    let words: Vec<&str> =
        analysis.inputs.draft.get(ClusterKey::Title).split_whitespace().collect();
    if words.is_empty() {
        USUAL_TITLE.to_owned()
    } else {
        words.join(" ").chars().take(LONGEST_TITLE).collect()
    }
}

/// The day that the schedule counts from.
pub fn dated(analysis: &Analysis) -> String {
    format!("{}. Prices are in US dollars, before tax.", date(analysis.today))
}

/// All but the title and the link, with at most so many orders and years.
pub fn content(analysis: &Analysis, [most_orders, most_years]: [usize; 2]) -> Vec<Block> {
    let market = Market::of(&analysis.inputs.draft);
    let priced = Priced::new(analysis, &market);
    let outgrown = outgrown(analysis);
    let timing: String = match outgrown {
        Some(_) => format!("It grows to that from {} per DC.", count(analysis.plan.nodes.per_dc)),
        None => cards::timing(analysis).into_iter().map(|span| span.text).collect(),
    };
    let analysis = outgrown.as_ref().unwrap_or(analysis);
    let mut blocks =
        vec![Block::Text(format!("{} {timing}", cards::verdict(analysis)).trim_end().to_owned())];
    blocks.extend(faults(analysis));
    blocks.push(Block::Tiles(priced.tiles()));

    let (name, cluster) = (machine::name(analysis, &market), analysis.cluster());
    let rent = market.rent(cluster);
    let machines = match cluster.purchase().map(Dollars) {
        Some(price) => format!(
            "{name}. Each is bought for {price}, lasts {}, and costs {rent} a month to run.",
            cluster.life()
        ),
        None => format!(
            "{name}, at {rent} a month each. {}.",
            super::cost::price_basis(analysis, &market)
        ),
    };
    let machines = match cluster.owned() {
        0.0 => machines,
        owned => format!(
            "{machines} The orders leave out {} already in service.",
            counted(owned, "node")
        ),
    };
    blocks.push(Block::section(
        "order-machines",
        "The machines",
        vec![Block::Text(machines), Block::Table(machine::specification(analysis, &market))],
    ));

    let mut orders = priced.orders();
    let later = orders.split_off(orders.len().min(most_orders));
    let mut schedule = vec![Block::Table(priced.table(&orders))];
    schedule.extend(later.last().map(|last| {
        Block::Note(format!(
            "It goes on to {} per DC in {}, which the CSV lists.",
            count(last.step.nodes.per_dc),
            counted(later.len() as f64, "more order")
        ))
    }));
    schedule.extend(priced.caveat().map(Block::Note));
    blocks.push(Block::Columns(vec![
        Block::section("order-schedule", "The schedule", schedule),
        Block::section(
            "order-spend",
            "Spend by year",
            vec![Block::Table(priced.spend(most_years))],
        ),
    ]));
    blocks.push(Block::section(
        "order-tables",
        "The tables",
        vec![Block::Table(table_lines(analysis))],
    ));
    blocks.push(Block::Columns(vec![
        Block::section("order-assumed", "What is assumed", vec![Block::Text(assumed(analysis))]),
        Block::section(
            "order-left-out",
            "What is left out",
            vec![Block::Text(left_out_of(analysis, &market))],
        ),
    ]));
    blocks
}

/// Where the schedule grows past a pinned count, the plan that it ends at.
fn outgrown(analysis: &Analysis) -> Option<Analysis> {
    if analysis.plan.nodes.per_dc >= analysis.plan.nodes.demand.count {
        return None;
    }
    analysis.after(&Change::default().clear(ClusterKey::Nodes))
}

/// Nobody should sign for a plan that does not work without knowing it.
fn faults(analysis: &Analysis) -> Option<Block> {
    let critical =
        findings(analysis.case()).into_iter().filter(|it| it.severity == Severity::Critical);
    let mut titles: Vec<String> = critical.map(|finding| lowered(&finding.title)).collect();
    titles.dedup();
    let more = titles.split_off(titles.len().min(MOST_FAULTS));
    titles.extend((!more.is_empty()).then(|| format!("{} more", more.len())));
    (!titles.is_empty())
        .then(|| Block::Problem(format!("To mend before ordering: {}.", listed(&titles))))
}

fn table_lines(analysis: &Analysis) -> Table {
    let mut table = Table::new(
        "The tables",
        &["Table", "Writes", "Row", "Holds", "One replica", "Of the disk"],
    );
    let holds = |case: TableCase| match (case.table.kind(), case.table.ttl()) {
        (TableKind::State, _) => counted(case.plan.rows_today.round(), "row"),
        (_, Some(ttl)) => ttl.to_string(),
        (_, None) => "all, for ever".to_owned(),
    };
    for case in analysis.case().tables() {
        table.row(cells![
            case.name(),
            Cell::figure(case.plan.rates.average / case.plan.rates.growth),
            Cell::figure(case.table.row()),
            Cell::figure(holds(case)),
            Cell::figure(case.plan.load.stored),
            Cell::figure(tables::whole_percent(Some(case.share_of_disk()))),
        ]);
    }
    table
}

fn assumed(analysis: &Analysis) -> String {
    let cluster = analysis.cluster();
    let (mut words, guesses) = cards::assumptions(analysis);
    let named = guesses.iter().take(MOST_ASSUMPTIONS);
    words.extend(named.map(|(field, amount)| analysis.assumption(*field, *amount)));
    words.extend(
        (guesses.len() > MOST_ASSUMPTIONS)
            .then(|| format!("{} more", guesses.len() - MOST_ASSUMPTIONS)),
    );
    let guessed = if words.is_empty() {
        String::new()
    } else {
        format!(" It also assumes {}.", listed(&words))
    };
    let horizon = cluster.horizon();
    let growth = match cluster.growth() {
        0.0 if analysis.plan.nodes.added_yearly.is_none() => String::new(),
        0.0 => format!(", sized for {horizon}"),
        growth if Timeline::new(analysis.case()).settles_at() > horizon => format!(
            ", growing {} a year for {horizon}. Data then piles up until it expires, so orders go \
             on after that",
            share(growth)
        ),
        growth => format!(", growing {} a year for {horizon}", share(growth)),
    };
    let uncertainty = Uncertainty::new(&analysis.inputs, &analysis.plan);
    let ranges = if uncertainty.ranges.is_empty() {
        String::new()
    } else {
        let covered = uncertainty.outcomes().nodes.share_covered_by(analysis.plan.nodes.per_dc);
        format!(" Some figures are ranges, and the count covers {} of their cases.", share(covered))
    };
    format!(
        "{}, with {} in {}{growth}.{guessed}{ranges} The spend includes {} of an engineer’s time, \
         backup and transfer.",
        cluster.engine().label(),
        counted(cluster.rf(), "replica"),
        counted(cluster.dc_count(), "data centre"),
        share(analysis.inputs.scenario.number(ClusterKey::Engineers).unwrap_or_default()),
    )
}

fn left_out_of(analysis: &Analysis, market: &Market) -> String {
    let mut sentences = vec![
        "Test clusters, spare machines, support, delivery times, and the transfer for reads and \
         repair."
            .to_owned(),
        machine::NOT_MODELLED.to_owned(),
    ];
    sentences.extend(machine::licence_left_out(analysis, market));
    sentences.extend(analysis.plan.nodes.added_yearly.map(|added| {
        format!("Some rows never expire, so each year after that adds {} per DC.", count(added))
    }));
    sentences.join(" ")
}

/// The plan's figures and prices, without the schemas and marks that would fill the page.
fn short_link(analysis: &Analysis) -> String {
    let is_wanted = |name: &str| match FieldId::named(name) {
        Some(FieldId::Table(_, TableKey::Name) | FieldId::Cluster(ClusterKey::Title)) => true,
        Some(field) => field.is_planned(),
        None => name.starts_with(PRICE_PREFIX),
    };
    let mut pairs = analysis.inputs.draft.shared();
    pairs.retain(|(name, _)| is_wanted(name));
    link::write_pairs(&pairs)
}
