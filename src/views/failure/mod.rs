//! The Failure tab.

mod outage;
mod upkeep;

use super::{Analysis, Block};
use crate::base::working::Sheet;
use crate::plan::Given;
use crate::plan::failure::findings::findings;

pub fn failure(analysis: &Analysis) -> Vec<Block> {
    let sheet = Sheet::default();
    let figures = crate::plan::failure::upkeep::upkeep(
        Given::new(&analysis.inputs.scenario, sheet.recorder()),
        &analysis.plan,
    );
    vec![
        outage::section(analysis),
        Block::Findings(findings(analysis.case(), &figures)),
        upkeep::section(analysis, &figures, &sheet),
    ]
}
