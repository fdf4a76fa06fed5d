//! The Cost tab: the monthly bill, what would cut it, and what else could carry the workload.

mod alternatives;
mod bill;
mod levers;
mod shapes;

pub use bill::lines;

use super::{Analysis, Block};
use crate::plan::cost::Market;

pub fn cost(analysis: &Analysis) -> Vec<Block> {
    let market = Market::of(&analysis.inputs.draft);
    vec![
        bill::section(analysis, &market),
        levers::section(analysis, &market),
        shapes::section(analysis, &market),
        alternatives::section(analysis, &market),
    ]
}
