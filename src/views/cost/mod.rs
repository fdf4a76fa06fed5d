//! The Cost tab: the monthly bill, what would cut it, and what else could carry the workload.

mod alternatives;
mod baseline;
mod bill;
mod levers;
mod shapes;
mod strategies;

pub use baseline::section as against_the_baseline;
pub use bill::lines;

use super::{Analysis, Block};
use crate::plan::cost::Market;

/// The whole tab.
pub fn cost(analysis: &Analysis) -> Vec<Block> {
    let market = Market::of(&analysis.inputs.draft);
    let mut blocks = vec![bill::section(analysis, &market), levers::section(analysis, &market)];
    blocks.extend(strategies::section(analysis, &market));
    blocks.extend([shapes::section(analysis, &market), alternatives::section(analysis, &market)]);
    blocks
}
