//! The Failure tab.

mod outage;
mod upkeep;

use super::{Analysis, Block};
use crate::plan::failure::findings::findings;
use crate::plan::{Given, plan_and_working};

/// What an outage does, what is fragile, and how long recovery takes.
pub fn failure(analysis: &Analysis) -> Vec<Block> {
    let (plan, sheet) = plan_and_working(&analysis.inputs.scenario);
    let given = Given::new(analysis.cluster(), sheet.recorder());
    let figures = crate::plan::failure::upkeep::upkeep(given, &plan);
    vec![
        outage::section(analysis),
        Block::Findings(findings(analysis.case())),
        upkeep::section(analysis, &figures, &sheet),
    ]
}
