//! The Running cluster view: when its disks fill, what would mend that, and what else is wrong.

mod chart;
pub(super) mod dates;
pub mod fixes;
pub mod forecast;
pub mod health;
mod outlook;
mod paste;
pub mod picked;
mod to_plan;

pub use to_plan::to_plan;

use super::{Analysis, Block};
use crate::base::units::print::listed;
use crate::plan::scenario::{Change, FieldId, ObservedKey, presets};
use crate::views::pastes::Pastes;
use crate::views::running::forecast::Forecast;

/// Twelve nodes that are filling up.
const EXAMPLE: &str = "cluster_nodes=12&cluster_disk=2TB&cluster_load=1.2TB&cluster_fullest=1.\
                       32TB&cluster_snapshots=100GB&cluster_growth=4GB/day&cluster_ttl=365d&\
                       cluster_window=14d&cluster_age=300d";

/// The whole view: the box for nodetool output, then the [`answers`].
pub fn running(analysis: &Analysis, pastes: &mut Pastes) -> Vec<Block> {
    [vec![paste::section(analysis, pastes)], answers(analysis)].concat()
}

/// The forecast, the fixes and the health check, as far as the figures allow.
pub fn answers(analysis: &Analysis) -> Vec<Block> {
    let mut blocks = match Forecast::new(&analysis.inputs.observed) {
        Ok(forecast) => outlook::sections(analysis, &forecast),
        Err(missing) => vec![asking(analysis, &missing)],
    };
    if has_figures(analysis) {
        blocks.push(Block::section("health", "Health check", health_check(analysis)));
    }
    blocks
}

/// Whether any field about the running cluster has been filled in.
pub fn has_figures(analysis: &Analysis) -> bool {
    FieldId::all(0).any(|key| key.is_observed() && analysis.inputs.is_typed(key))
}

/// Two sentences that a manager can act on.
pub fn verdict(analysis: &Analysis) -> Option<String> {
    Forecast::new(&analysis.inputs.observed)
        .ok()
        .map(|forecast| outlook::verdict(analysis, &forecast))
}

fn asking(analysis: &Analysis, missing: &[ObservedKey]) -> Block {
    let names: Vec<String> = missing.iter().map(|key| key.field().term()).collect();
    let question = format!(
        "To say when the disks fill, this needs {}. Type them in the fields. A status paste gives \
         the nodes and their load, and two pastes the growth.",
        listed(&names)
    );
    let example = presets::pairs(EXAMPLE)
        .fold(Change::new("Show an example"), |change, (name, text)| change.edit(name, text));
    let block = if has_figures(analysis) {
        Block::Text(question)
    } else {
        Block::Offer(question, vec![example])
    };
    Block::section("outlook", "When the disks fill", vec![block])
}

fn health_check(analysis: &Analysis) -> Vec<Block> {
    let unchecked = [
        (ObservedKey::Fullest, "balance"),
        (ObservedKey::SmallestRack, "racks"),
        (ObservedKey::Down, "nodes down"),
        (ObservedKey::Partition, "partitions"),
        (ObservedKey::Tombstones, "tombstones"),
        (ObservedKey::Sstables, "SSTables"),
    ];
    let unchecked: Vec<&str> = unchecked
        .into_iter()
        .filter(|(key, _)| !analysis.inputs.is_typed(*key))
        .map(|(_, name)| name)
        .collect();
    let note = (!unchecked.is_empty())
        .then(|| Block::Note(format!("Not checked, for want of figures: {}.", listed(&unchecked))));
    let found = health::findings(&analysis.inputs);
    [if found.is_empty() {
        Block::Text("Apart from disk space, above, these figures show nothing wrong.".to_owned())
    } else {
        Block::Findings(found)
    }]
    .into_iter()
    .chain(note)
    .collect()
}
