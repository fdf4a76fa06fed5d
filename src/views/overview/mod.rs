//! The Overview tab: two charts and the findings, then the other charts.

pub mod charts;

use super::{Analysis, Block};
use crate::plan::advice::{Finding, Severity, findings};
use crate::plan::scenario::{Change, FieldId, Range, Tab, ViewKey};

pub fn first_screen(analysis: &Analysis) -> Vec<Block> {
    vec![
        Block::Columns(vec![
            Block::chart(charts::buckets(analysis)),
            Block::chart(charts::disk(analysis)),
        ]),
        Block::Findings(findings(analysis.case()).into_iter().chain(ranges(analysis)).collect()),
    ]
}

pub fn further_charts(analysis: &Analysis) -> Vec<Block> {
    vec![Block::Columns(vec![
        Block::Chart(charts::sweep(analysis).into(), Some(ViewKey::Sweep.field().name.to_owned())),
        Block::chart(charts::bridge(analysis)),
        Block::chart(charts::hot_key(analysis)),
    ])]
}

fn ranges(analysis: &Analysis) -> Option<Finding> {
    let is_a_range = |key: FieldId| {
        key.is_planned() && Range::read(key.field(), analysis.inputs.draft.get(key)).is_some()
    };
    FieldId::all().any(is_a_range).then(|| {
        let detail = "The answers are for the middle of each range, so about half of all cases \
                      need more nodes."
            .to_owned();
        Severity::Note
            .finding("ranges", "Some inputs are ranges", detail)
            .fixed_by(Change::new("See the spread").choose(ViewKey::Tab, Tab::Range))
    })
}
