//! The Overview tab: two charts and the findings, then the tables and the other charts.

pub mod charts;

use super::{Analysis, Block, tables};
use crate::base::units::print::counted;
use crate::plan::advice::{Finding, Severity, findings};
use crate::plan::scenario::{Change, Tab, ViewKey};

/// Beyond these, only the open table's findings are unfolded.
const FINDINGS_SHOWN: usize = 8;

/// A chart of the open table, the cluster's disk, and every finding.
pub fn first_screen(analysis: &Analysis) -> Vec<Block> {
    let open = analysis.open();
    let of_the_table = charts::buckets(open).unwrap_or_else(|| charts::strategies(open));
    let (mut shown, mut folded) = (Vec::new(), Vec::new());
    for finding in findings(analysis.case()) {
        let is_of_another = finding.table.as_deref().is_some_and(|name| name != open.name());
        if is_of_another && shown.len() >= FINDINGS_SHOWN {
            folded.push(finding)
        } else {
            shown.push(finding)
        }
    }
    shown.extend(ranges(analysis));
    let mut blocks = vec![
        Block::Columns(vec![Block::chart(of_the_table), Block::chart(charts::disk(analysis))]),
        Block::Findings(shown),
    ];
    if !folded.is_empty() {
        let summary = format!("{} of other tables", counted(folded.len() as f64, "more finding"));
        blocks.push(Block::details(summary, vec![Block::Findings(folded)]));
    }
    blocks
}

/// What is below the first screen.
pub fn further_charts(analysis: &Analysis) -> Vec<Block> {
    let mut charts = vec![
        Block::Chart(charts::sweep(analysis).into(), Some(ViewKey::Sweep.field().name.to_owned())),
        Block::chart(charts::bridge(analysis)),
    ];
    charts.extend(charts::hot_key(analysis.open()).map(Block::chart));
    tables::section(analysis).into_iter().chain([Block::Columns(charts)]).collect()
}

fn ranges(analysis: &Analysis) -> Option<Finding> {
    if analysis.inputs.ranges().is_empty() {
        return None;
    }
    let detail =
        "The answers are for the middle of each range, so about half of all cases need more nodes.";
    let fix = Change::new("See the spread").choose(ViewKey::Tab, Tab::Range);
    Some(
        Severity::Note.finding("ranges", "Some inputs are ranges", detail.to_owned()).fixed_by(fix),
    )
}
