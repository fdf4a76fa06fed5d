//! The Working tab: every recorded step, with the alternatives that were passed over.

use super::{Analysis, Block, Cell, Step, Table, cells, constraint_name};
use crate::base::units::print::{capitalised, listed, share};
use crate::base::units::{Amount, Quantity};
use crate::base::working::{Candidate, Explained, Sheet, StepId, Topic};
use crate::plan::TableCase;
use crate::plan::napkin::napkin_and_working;
use crate::plan::nodes::{Constraint, Nodes};
use crate::plan::scenario::{FieldId, TableId, TableKind};
use crate::plan::table::TablePlan;

const MOST_NAMED_ASSUMPTIONS: usize = 12;
/// The steps of the simpler plan that make up the napkin figure.
const OF_THE_NAPKIN: [StepId; 12] = [
    StepId::DailyData,
    StepId::Stored,
    StepId::Disk,
    StepId::StoredOfAll,
    StepId::DiskOfAll,
    StepId::WritesOfAll,
    StepId::DataInADc,
    StepId::DiskOfANode,
    StepId::ForDisk,
    StepId::ForWrites,
    StepId::LargestNeed,
    StepId::Nodes,
];

/// The open table's working, then the cluster's.
pub fn working(analysis: &Analysis) -> Vec<Block> {
    [of_a_table(analysis, analysis.open()), of_the_cluster(analysis)].concat()
}

/// The steps that are taken for one table.
pub fn of_a_table(analysis: &Analysis, case: TableCase) -> Vec<Block> {
    let (sheet, table) = (&analysis.sheet, Some(case.id));
    let mut sections = Vec::new();
    let mut add = |id, title: &str, intro: &str, steps: Vec<Step>, answer: Option<StepId>| {
        let mut blocks = vec![Block::Note(intro.to_owned()), Block::Steps(steps)];
        blocks.extend(answer.and_then(|answer| assumptions(analysis, answer, table)));
        sections.push(Block::section(id, case.whole.scenario.about(case.id, title), blocks));
    };
    let rates =
        [steps(sheet, Topic::Workload, None), steps(sheet, Topic::Workload, table)].concat();
    if !rates.is_empty() {
        add("why-rates", "Rates", "Every answer uses the rates at the horizon.", rates, None);
    }
    if case.plan.partition.is_some() {
        let intro = "Every read pays for shards, so take the fewest that work.";
        add(
            "why-shards",
            "Hot shards",
            intro,
            steps(sheet, Topic::Shards, table),
            Some(StepId::Shards),
        );
        let intro = "The busiest key decides this, never the total rate. A rung is one of the \
                     usual widths, from 10 seconds to a year. Sizes are uncompressed.";
        add(
            "why-bucket",
            "Bucket width",
            intro,
            steps(sheet, Topic::Bucket, table),
            Some(StepId::Bucket),
        );
    }
    let (title, intro) = compaction_in_words(case);
    add("why-window", title, intro, steps(sheet, Topic::Window, table), Some(StepId::Window));
    if !is_one_series(analysis) {
        let intro = "What this table asks of the cluster. One copy is before RF, and with all \
                     that waits for compaction.";
        add(
            "why-load",
            "Data and requests",
            intro,
            steps(sheet, Topic::Load, table),
            Some(StepId::Stored),
        );
    }
    sections
}

/// The steps from the tables' loads to the nodes.
pub fn of_the_cluster(analysis: &Analysis) -> Vec<Block> {
    let sheet = &analysis.sheet;
    let mut listed = steps(sheet, Topic::Nodes, None);
    let mut intro = "Every DC stores and applies all writes.".to_owned();
    if is_one_series(analysis) {
        listed.splice(..0, steps(sheet, Topic::Load, Some(TableId::FIRST)));
    } else if analysis.inputs.scenario.has_several_tables() {
        intro += " The tables’ loads are added up, as if their peaks came together, and the nodes \
                  are rounded once.";
    }
    let mut blocks = vec![
        Block::Note(intro),
        Block::Steps(listed),
        Block::Table(constraints(&analysis.plan.nodes)),
    ];
    blocks.extend(assumptions(analysis, analysis.step_of_the_need(), None));
    if analysis.has_no_reads() {
        let note = "It assumes no reads at all. Queries share each node with writes, so enter \
                    their rate: they can set the count.";
        blocks.push(Block::Note(note.to_owned()));
    }
    let mut sections = vec![Block::section("why-nodes", "Nodes per DC", blocks)];
    if !analysis.plan.nodes.others.is_empty() {
        let intro = Block::Note(
            "The same steps, for each DC that has another RF or takes no queries.".to_owned(),
        );
        let blocks = vec![intro, Block::Steps(steps(sheet, Topic::OtherDcs, None))];
        sections.push(Block::section("why-other-dcs", "DCs that differ", blocks));
    }
    sections.push(napkin(analysis));
    sections
}

/// A lone series has no card for its load, so those steps lead straight into the nodes'.
fn is_one_series(analysis: &Analysis) -> bool {
    matches!(analysis.plan.tables[..], [TablePlan { partition: Some(_), .. }])
}

fn compaction_in_words(case: TableCase) -> (&'static str, &'static str) {
    if case.plan.compaction.windows().is_some() {
        let intro = "A file is dropped once its newest row is past TTL and grace, and its \
                     overlapping neighbour is too. This assumes appends only, with one TTL for \
                     every row.";
        return ("TWCS window and grace", intro);
    }
    let intro = match case.table.ttl() {
        _ if case.table.kind() == TableKind::State => {
            "An overwritten row’s old versions stay until compaction merges them away. Leveled \
             compaction leaves the fewest, so it is the default."
        }
        None => "With no TTL, TWCS has nothing to drop.",
        Some(_) if case.table.strategy().is_some() => {
            "Only TWCS drops expired rows promptly. This strategy’s delay is the longest that it \
             took on a real node."
        }
        Some(_) => {
            "Counters take no TTL, so the application deletes them. They are allowed the time on \
             disk that TWCS windows would give."
        }
    };
    ("Compaction and grace", intro)
}

fn napkin(analysis: &Analysis) -> Block {
    let (_, sheet) = napkin_and_working(&analysis.inputs.scenario);
    let lone = (!analysis.inputs.scenario.has_several_tables()).then_some(0);
    let headings =
        [(Topic::Napkin, lone), (Topic::Load, lone), (Topic::Napkin, None), (Topic::Nodes, None)];
    let mut listed: Vec<Explained> = Vec::new();
    for step in headings.into_iter().flat_map(|(topic, table)| sheet.steps(topic, table)) {
        if OF_THE_NAPKIN.contains(&step.id) && !listed.contains(&step) {
            listed.push(step);
        }
    }
    let intro = "What interview guides teach: each row once, on disk for its TTL alone, and nodes \
                 at full load.";
    let blocks =
        vec![Block::Note(intro.to_owned()), Block::Steps(listed.into_iter().map(step).collect())];
    Block::section("why-napkin", "The napkin figure", blocks)
}

/// The working of another tab, folded away: the open table's part of it, then the cluster's.
pub fn folded(analysis: &Analysis, sheet: &Sheet, topic: Topic) -> Block {
    let open = analysis.open();
    let mut listed =
        [steps(sheet, Topic::Wire, Some(open.id)), steps(sheet, topic, Some(open.id))].concat();
    for step in &mut listed {
        step.name = analysis.inputs.scenario.about(open.id, &step.name);
    }
    listed.extend(steps(sheet, topic, None));
    Block::details("Working", vec![Block::Steps(listed)])
}

/// The steps on a topic, of the cluster or of one table.
fn steps(sheet: &Sheet, topic: Topic, table: Option<TableId>) -> Vec<Step> {
    sheet.steps(topic, table.map(|table| table.0)).into_iter().map(step).collect()
}

fn step(step: Explained) -> Step {
    let (name, result) = (step.id.label(), step.result.in_full());
    Step {
        name: capitalised(name),
        values: if step.values == result { String::new() } else { step.values },
        formula: if step.formula == name { "pinned".to_owned() } else { step.formula },
        result,
        alternatives: (!step.candidates.is_empty()).then(|| alternatives(name, &step.candidates)),
    }
}

/// The chosen option and its nearest rivals.
fn alternatives(name: &str, candidates: &[Candidate]) -> Table {
    let mut table = Table::new(&format!("Options for the {name}"), &["Option", "Gives", "Verdict"]);
    let chosen = candidates.iter().position(|candidate| candidate.rejection.is_none()).unwrap_or(0);
    for candidate in candidates.iter().take(chosen + 3).skip(chosen.saturating_sub(2)) {
        let (outcome, noun) = candidate.outcome;
        let verdict = capitalised(candidate.rejection.unwrap_or("chosen"));
        let cells =
            cells![candidate.option.to_string(), Cell::figure(format!("{outcome}{noun}")), verdict];
        table.row(cells).is_chosen = candidate.rejection.is_none();
    }
    table
}

fn constraints(Nodes { demand, per_dc, .. }: &Nodes) -> Table {
    let columns = ["Constraint", "Nodes that it needs", "Share of the plan", "Verdict"];
    let mut table = Table::new("What each constraint needs", &columns);
    for constraint in Constraint::ALL {
        let (need, is_binding) = (demand.need(constraint), constraint == demand.binding());
        let fit = if need > *per_dc { "Not met" } else { "Has room" };
        let verdict = if is_binding { "Sets the count".to_owned() } else { fit.to_owned() };
        let name = capitalised(constraint_name(constraint, demand));
        let cells = cells![
            name,
            Cell::figure(need.amount().in_full()),
            Cell::figure(share(need / per_dc)),
            verdict
        ];
        table.row(cells).is_chosen = is_binding;
    }
    table
}

fn assumptions(analysis: &Analysis, answer: StepId, table: Option<TableId>) -> Option<Block> {
    let assumed = analysis.assumed_behind(answer, table);
    let describe = |(field, amount): &(FieldId, Amount)| analysis.assumption(*field, *amount);
    let mut named: Vec<String> =
        assumed.iter().take(MOST_NAMED_ASSUMPTIONS).map(describe).collect();
    if assumed.len() > named.len() {
        named.push(format!("{} more", assumed.len() - named.len()));
    }
    (!named.is_empty())
        .then(|| Block::Note(format!("This rests on assumed values: {}.", listed(&named))))
}
