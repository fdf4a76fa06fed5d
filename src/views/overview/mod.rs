//! The Overview tab: two charts and the findings, then the tables and the other charts.

pub mod charts;

use super::{Analysis, Block, Span, tables};
use crate::base::units::print::counted;
use crate::plan::advice::{Finding, Severity, findings_around};
use crate::plan::napkin::napkin;
use crate::plan::scenario::{Change, Tab, ViewKey};

/// A chart of the open table, the cluster's disk, and every finding.
pub fn first_screen(analysis: &Analysis) -> Vec<Block> {
    let open = analysis.open();
    let of_the_table = charts::buckets(open).unwrap_or_else(|| charts::strategies(open));
    let [mut shown, folded] = findings_around(analysis.case(), open.id);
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
    let napkin = napkin(&analysis.inputs.scenario).nodes.per_dc;
    let of_the_napkin = Block::Spans(vec![
        Span::plain("The napkin figure is the quick estimate that interview guides teach: "),
        Span::figure(counted(napkin, "node"), "napkin-nodes", napkin),
        Span::plain(" per DC here."),
    ]);
    tables::section(analysis).into_iter().chain([Block::Columns(charts), of_the_napkin]).collect()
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
