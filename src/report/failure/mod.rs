//! The Failure tab.

mod outage;
mod upkeep;

use super::{Analysis, Block};
use crate::failure::findings::findings;
use crate::model::Given;
use crate::working::Sheet;

pub fn failure(analysis: &Analysis) -> Vec<Block> {
    let sheet = Sheet::default();
    let figures = crate::failure::upkeep::upkeep(Given::new(&analysis.scenario, sheet.recorder()), &analysis.plan);
    vec![
        outage::section(analysis),
        Block::Findings(findings(analysis.case(), &figures)),
        upkeep::section(analysis, &figures, &sheet),
    ]
}
