//! The plan's tables side by side: which takes what.

use super::{Analysis, Block, Cell, Table, cells};
use crate::base::chart::Hue;
use crate::base::units::exceeds;
use crate::base::units::print::{count, counted};
use crate::plan::scenario::{Change, ClusterKey, Derived, Strategy, TableId, TableKey, Value};
use crate::plan::table::{TablePlan, compaction};
use crate::plan::{Plan, TableCase};

/// One table in the list beside the answers.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    pub id: TableId,
    pub name: String,
    pub hue: Hue,
    /// Its share of the disk, as a whole percentage.
    pub bar: u8,
    pub disk: String,
    pub requests: String,
    pub is_open: bool,
}

/// Each table's colour, on every chart. Where they outnumber the colours, the largest have them.
pub fn hues(plan: &Plan) -> Vec<Hue> {
    let mut coloured: Vec<usize> = Vec::new();
    let size = |table: &usize| plan.tables[*table].load.stored.0;
    for _ in Hue::OF_TABLES {
        let rest = (0..plan.tables.len()).rev().filter(|table| !coloured.contains(table));
        coloured.extend(rest.max_by(|left, right| size(left).total_cmp(&size(right))));
    }
    let mut free = Hue::OF_TABLES.into_iter();
    let hue =
        |table| coloured.contains(&table).then(|| free.next()).flatten().unwrap_or(Hue::Other);
    (0..plan.tables.len()).map(hue).collect()
}

/// Every table, in the plan's order.
pub fn list(analysis: &Analysis) -> Vec<Listed> {
    let listed = |(table, hue): (TableCase, Hue)| Listed {
        id: table.id,
        name: table.name().to_owned(),
        hue,
        bar: (table.share_of_disk() * 100.0).round() as u8,
        disk: whole_percent(Some(table.share_of_disk())),
        requests: whole_percent(table.share_of_requests()),
        is_open: table.id == analysis.inputs.open_table(),
    };
    analysis.case().tables().zip(hues(&analysis.plan)).map(listed).collect()
}

/// The tables with their sizes, shares and designs, where there are several.
pub fn section(analysis: &Analysis) -> Option<Block> {
    if !analysis.inputs.scenario.has_several_tables() {
        return None;
    }
    let columns = ["Table", "Kind", "One copy", "Of the disk", "Of the requests", "Design"];
    let mut table = Table::new("What each table takes", &columns);
    for case in analysis.case().tables() {
        let row = table.row(cells![
            Cell::Button(Change::new(case.name()).open(case.id)),
            case.table.derived().map_or(case.table.kind().label(), Derived::label),
            Cell::figure(case.plan.load.stored),
            Cell::figure(whole_percent(Some(case.share_of_disk()))),
            Cell::figure(whole_percent(case.share_of_requests())),
            design(case),
        ]);
        row.is_chosen = case.id == analysis.inputs.open_table();
    }
    let note = "Shares of the disk include each table’s headroom. Shares of the requests are of \
                the work that nodes do, in which a read or a transaction counts for more than a \
                plain write.";
    let blocks = vec![Block::Note(note.to_owned()), Block::Table(table)];
    Some(Block::section("tables", "What each table takes", blocks))
}

/// A table's answers in a line.
fn design(case: TableCase) -> String {
    let TablePlan { partition, compaction, copies, .. } = *case.plan;
    let strategy = compaction::name(compaction.strategy, case.whole.cluster().engine());
    let mut parts = vec![strategy.to_owned()];
    parts.extend(compaction.window.map(|window| format!("windows of {window}")));
    parts.extend(partition.map(|partition| partition.buckets()));
    let shards = partition.map(|partition| partition.shards).filter(|shards| *shards > 1.0);
    parts.extend(shards.map(|shards| counted(shards, "shard")));
    parts.extend(copies.map(|copies| format!("{} on disk", copies_in_words(copies.planned))));
    parts.join(", ")
}

/// `1 copy`, `2.1 copies`.
pub fn copies_in_words(copies: f64) -> String {
    if count(copies) == "1" { "1 copy".to_owned() } else { format!("{} copies", count(copies)) }
}

/// A share that is not nothing never reads as nothing, nor one short of the whole as the whole.
pub fn whole_percent(share: Option<f64>) -> String {
    match share.map(|share| share * 100.0) {
        None => "–".to_owned(),
        Some(percent) if percent > 0.0 && percent < 0.5 => "<1%".to_owned(),
        Some(percent) if percent >= 99.5 && exceeds(100.0, percent) => ">99%".to_owned(),
        Some(percent) => format!("{}%", percent.round() as u8),
    }
}

/// A table under one compaction strategy.
pub struct Alternative {
    pub strategy: Strategy,
    pub name: &'static str,
    pub is_chosen: bool,
    pub plan: Plan,
}

/// The whole plan under each strategy that a table can have, with no count or copies pinned.
pub fn alternatives(case: TableCase) -> Vec<Alternative> {
    let (engine, chosen) = (case.whole.cluster().engine(), case.plan.compaction.strategy);
    let offered: Vec<Strategy> = compaction::options(case.table, engine).collect();
    let unpinned = case.whole.scenario.without(ClusterKey::Nodes);
    let alternative = |strategy| {
        let mut scenario = unpinned.clone();
        if strategy != chosen {
            scenario.set(case.field(TableKey::Compaction), Some(Value::from(strategy)));
            scenario.set(case.field(TableKey::Copies), None);
        }
        let (name, plan) = (compaction::name(strategy, engine), case.whole.replan(&scenario));
        Alternative { strategy, name, is_chosen: strategy == chosen, plan }
    };
    let strategies = Strategy::ALL.into_iter();
    strategies
        .filter(|strategy| *strategy == chosen || offered.contains(strategy))
        .map(alternative)
        .collect()
}
