//! The Working tab: every recorded step, with the alternatives that were passed over.

use super::{Analysis, Block, Cell, Step, Table, binds, cells, constraint_name};
use crate::base::units::print::{capitalised, count, listed, share};
use crate::base::working::{Candidate, Explained, Sheet, StepId, Topic};
use crate::plan::nodes::Constraint;
use crate::plan::scenario::FieldId;

pub fn working(analysis: &Analysis) -> Vec<Block> {
    let section = |id, title, topic, intro: &str, answer: Option<StepId>| {
        let mut blocks = vec![Block::Note(intro.to_owned()), steps(&analysis.sheet, topic)];
        if topic == Topic::Nodes {
            blocks.push(Block::Table(constraints(analysis)));
        }
        blocks.extend(answer.and_then(|answer| assumptions(analysis, answer)));
        Block::section(id, title, blocks)
    };
    let window = match analysis.plan.compaction.expiry {
        Some(_) => {
            "A file is dropped once its newest row is past TTL and grace, and its overlapping \
             neighbour is too. This assumes appends only, with one TTL for every row."
        }
        None => "With no TTL, TWCS has nothing to drop, so there is no window.",
    };
    let mut sections = vec![
        section(
            "why-shards",
            "Hot shards",
            Topic::Shards,
            "Every read pays for shards, so take the fewest that work.",
            Some(StepId::Shards),
        ),
        section(
            "why-bucket",
            "Bucket width",
            Topic::Bucket,
            "The busiest key decides this, never total ingest. A rung is one of the usual widths, \
             from 10 seconds to a year. Sizes are uncompressed.",
            Some(StepId::Bucket),
        ),
        section("why-window", "TWCS window and grace", Topic::Window, window, Some(StepId::Window)),
        section(
            "why-nodes",
            "Nodes per DC",
            Topic::Nodes,
            "Every DC stores and applies all writes.",
            Some(StepId::Nodes),
        ),
        section(
            "why-napkin",
            "The napkin figure",
            Topic::Napkin,
            "What interview guides teach: the TTL alone, and nodes at full load.",
            None,
        ),
    ];
    if !analysis.plan.nodes.others.is_empty() {
        sections.insert(
            4,
            section(
                "why-other-dcs",
                "DCs with another RF",
                Topic::OtherDcs,
                "The same steps, for each RF.",
                None,
            ),
        );
    }
    if !analysis.sheet.steps(Topic::Workload).is_empty() {
        sections.insert(
            0,
            section(
                "why-rates",
                "Rates",
                Topic::Workload,
                "Every answer uses the rates at the horizon.",
                None,
            ),
        );
    }
    sections
}

pub fn steps(sheet: &Sheet, topic: Topic) -> Block {
    Block::Steps(sheet.steps(topic).into_iter().map(step).collect())
}

fn step(step: Explained) -> Step {
    let result = step.result.to_string();
    Step {
        name: capitalised(step.id.label()),
        values: if step.values == result { String::new() } else { step.values },
        formula: if step.formula == step.id.label() { "pinned".to_owned() } else { step.formula },
        result,
        alternatives: (!step.candidates.is_empty())
            .then(|| alternatives(step.id.label(), &step.candidates)),
    }
}

/// The chosen option and its nearest rivals.
fn alternatives(name: &str, candidates: &[Candidate]) -> Table {
    let mut table = Table::new(&format!("Options for the {name}"), &["Option", "Gives", "Verdict"]);
    let chosen = candidates.iter().position(|candidate| candidate.rejection.is_none()).unwrap_or(0);
    for candidate in candidates.iter().take(chosen + 3).skip(chosen.saturating_sub(2)) {
        let ((outcome, noun), verdict) =
            (candidate.outcome, candidate.rejection.unwrap_or("chosen"));
        table
            .row(cells![
                candidate.option.to_string(),
                Cell::figure(format!("{outcome}{noun}")),
                capitalised(verdict)
            ])
            .is_chosen = candidate.rejection.is_none();
    }
    table
}

fn constraints(analysis: &Analysis) -> Table {
    let nodes = &analysis.plan.nodes;
    let mut table = Table::new(
        "What each constraint needs",
        &["Constraint", "Needs", "Share of the plan", "Verdict"],
    );
    for constraint in Constraint::ALL {
        let (need, is_binding) =
            (nodes.demand.need(constraint), constraint == nodes.demand.binding());
        let verdict = match () {
            () if is_binding => capitalised(&binds(&nodes.demand)),
            () if need > nodes.per_dc => "Not met".to_owned(),
            () => "Has room".to_owned(),
        };
        table
            .row(cells![
                capitalised(constraint_name(constraint, &nodes.demand)),
                Cell::figure(count(need)),
                Cell::figure(share(need / nodes.per_dc)),
                verdict
            ])
            .is_chosen = is_binding;
    }
    table
}

fn assumptions(analysis: &Analysis, answer: StepId) -> Option<Block> {
    let describe = |key: &FieldId| {
        Some(format!(
            "{} {}",
            key.field().term(),
            key.field().print(analysis.inputs.scenario.value(*key)?)
        ))
    };
    let assumed: Vec<String> =
        analysis.assumed_behind(answer).iter().filter_map(describe).collect();
    (!assumed.is_empty())
        .then(|| Block::Note(format!("This rests on assumed values: {}.", listed(&assumed))))
}
