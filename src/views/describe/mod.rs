//! “Describe your workload”: a few questions in everyday terms, and the table that follows.

mod derive;
mod questions;

use derive::Description;

use super::{Analysis, Block};
use crate::base::units::print::{capitalised, counted};
use crate::plan::scenario::{Change, Inputs, Origin, Screen, Tab, TableId, ViewKey, tables};

const INTRO: &str = "Answer in your own words, such as “400,000” or “every 15 minutes”. Ringsize \
                     works out the figures that a plan needs, and shows how.";

/// The whole page.
pub fn describe(analysis: &Analysis) -> Vec<Block> {
    let draft = &analysis.inputs.draft;
    let mut asked = vec![Block::Note(INTRO.to_owned())];
    asked.extend(questions::controls(draft).map(Block::Controls));
    let outcome = match Description::read(draft) {
        Ok(description) => outcome(analysis, &description),
        Err(wanted) => vec![Block::Note(wanted), Block::Buttons(vec![back()])],
    };
    vec![
        Block::section("describe", "Describe your workload", asked),
        Block::section("described", "What that comes to", outcome),
    ]
}

fn back() -> Change {
    Change::new("Back to the plan").choose(ViewKey::Screen, Screen::Plan)
}

fn outcome(analysis: &Analysis, description: &Description) -> Vec<Block> {
    let inputs = &analysis.inputs;
    let to_the_plan = |change: Change| {
        change.choose(ViewKey::Screen, Screen::Plan).choose(ViewKey::Tab, Tab::Overview)
    };
    let afresh = tables::start_afresh(inputs, "Start this plan");
    let table = match description.table(analysis, afresh, TableId::FIRST) {
        Ok(table) => table,
        Err(problem) => return vec![Block::Problem(problem), Block::Buttons(vec![back()])],
    };
    let (cluster, nodes) = (table.planned.cluster(), &table.planned.plan.nodes);
    let summary = format!(
        "{} That is with {} of each row, and a {} disk on each node. You can change those next.",
        capitalised(&super::cards::verdict(&table.planned)),
        counted(cluster.rf(), "replica"),
        nodes.disk
    );
    let mut changes = vec![to_the_plan(table.change)];
    if has_a_plan_of_their_own(inputs) && tables::refusal(inputs).is_none() {
        let next = TableId(inputs.scenario.table_ids().len());
        let added = description.table(analysis, Change::new("Add it to my plan").open(next), next);
        changes.extend(added.map(|table| to_the_plan(table.change)));
    }
    vec![Block::Steps(table.steps), Block::Offer(summary, changes), Block::Buttons(vec![back()])]
}

fn has_a_plan_of_their_own(inputs: &Inputs) -> bool {
    let mut of_tables = inputs.draft.filled_fields().filter(|field| field.table().is_some());
    of_tables.any(|field| {
        field.is_planned()
            && matches!(inputs.origin(field), Origin::Marked(mark) if !mark.is_a_guess())
    })
}
