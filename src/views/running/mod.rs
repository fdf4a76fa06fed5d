//! The Running cluster view: when its disks fill, what would mend that, and what else is wrong.

mod chart;
pub(super) mod dates;
mod fixes;
pub mod model;
mod outlook;
pub mod reading;
mod tables;
pub mod verdict;

use model::ring::Ring;
pub use outlook::Outlook;

use super::{Analysis, Block};
use crate::base::units::print::listed;
use crate::plan::advice::Finding;
use crate::plan::scenario::{Change, FieldId, ObservedKey, presets};

/// Twelve nodes that are filling up.
const EXAMPLE: &str = "cluster_nodes=12&cluster_disk=2TB&cluster_load=1.2TB&cluster_fullest=1.\
                       32TB&cluster_snapshots=100GB&cluster_growth=4GB/day&cluster_ttl=365d&\
                       cluster_window=14d&cluster_age=300d";

/// The whole view: the verdict, the box for pastes, and then the rest of the [`answers`].
pub fn running(analysis: &Analysis, pasted: Block) -> Vec<Block> {
    let mut blocks = answers(analysis);
    blocks.insert(1, pasted);
    blocks
}

/// The verdict, the forecast, the fixes and the health check, as far as the figures allow.
pub fn answers(analysis: &Analysis) -> Vec<Block> {
    let found = model::health::findings(&analysis.inputs);
    let mut blocks = match Ring::new(&analysis.inputs) {
        Ok(ring) => {
            let outlook = Outlook::new(analysis, ring);
            vec![
                outlook.section(&found),
                tables::section(analysis, &outlook),
                fixes::section(analysis, &outlook),
            ]
        }
        Err(missing) => vec![asking(analysis, &missing, &found)],
    };
    if has_figures(analysis) {
        blocks.push(Block::section("health", "Health check", health_check(analysis, found)));
    }
    blocks
}

/// Whether any field about the running cluster has been filled in.
pub fn has_figures(analysis: &Analysis) -> bool {
    let is_a_figure = |key: FieldId| key.is_observed() && key != ObservedKey::Date.into();
    FieldId::all(0).any(|key| is_a_figure(key) && analysis.inputs.is_typed(key))
}

/// Dates figures that were typed, so that a link which is opened later counts from their day.
pub fn dating(analysis: &Analysis) -> Change {
    let is_undated = analysis.inputs.draft.typed(ObservedKey::Date.field().name).is_none();
    match is_undated && has_figures(analysis) {
        true => {
            Change::default().assume(ObservedKey::Date.into(), &dates::today(analysis).to_string())
        }
        false => Change::default(),
    }
}

fn asking(analysis: &Analysis, missing: &[ObservedKey], found: &[Finding]) -> Block {
    let names: Vec<String> = missing.iter().map(|key| key.field().term()).collect();
    let question = format!("To say how full the disks are, this needs the {}.", listed(&names));
    let block = if has_figures(analysis) {
        verdict::without_a_forecast(question, found).into()
    } else {
        let example = presets::pairs(EXAMPLE)
            .fold(Change::new("Show an example"), |change, (name, text)| change.edit(name, text));
        let text = "Paste from a node below, or type its figures, to see when the disks fill and \
                    what would help.";
        Block::Offer(text.to_owned(), vec![example])
    };
    Block::section("outlook", "When the disks fill", vec![block])
}

fn health_check(analysis: &Analysis, found: Vec<Finding>) -> Vec<Block> {
    let mut blocks = vec![if found.is_empty() {
        Block::Text("No finding, apart from any about disk space above.".to_owned())
    } else {
        Block::Findings(found)
    }];
    let unchecked = model::health::unchecked(&analysis.inputs.observed);
    if !unchecked.is_empty() {
        blocks.push(Block::Note(format!(
            "Not checked, for want of figures: {}.",
            listed(&unchecked)
        )));
    }
    blocks
}
