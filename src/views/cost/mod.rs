//! The Cost tab: what to buy and when, the monthly bill, what would cut it, and what else could
//! carry the workload.

mod alternatives;
mod baseline;
mod bill;
mod levers;
pub(super) mod machine;
pub(super) mod schedule;
mod shapes;
mod strategies;

pub use baseline::section as against_the_baseline;
pub use bill::{lines, price_basis};

use super::{Analysis, Block, Control, controls};
use crate::plan::cost::Market;
use crate::plan::scenario::ClusterKey;

/// The whole tab.
pub fn cost(analysis: &Analysis) -> Vec<Block> {
    let market = Market::of(&analysis.inputs.draft);
    let mut blocks = vec![
        bill::section(analysis, &market),
        schedule::section(analysis, &market),
        machine::section(analysis, &market),
        levers::section(analysis, &market),
    ];
    blocks.extend(strategies::section(analysis, &market));
    blocks.extend([shapes::section(analysis, &market), alternatives::section(analysis, &market)]);
    blocks
}

/// The schedule, as a file for a spreadsheet.
pub fn schedule_csv(analysis: &Analysis) -> String {
    schedule::Priced::new(analysis, &Market::of(&analysis.inputs.draft)).csv()
}

/// A field whose help is given here, so that it need not load with the first screen.
fn described(analysis: &Analysis, key: ClusterKey, help: &str) -> Control {
    Control { help: help.to_owned(), ..controls::control(key.into(), analysis, None) }
}
