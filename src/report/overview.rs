//! The Overview tab: two charts and the findings, then the other charts.

use super::{Analysis, Block, charts};
use crate::advice::findings;
use crate::scenario::Key;

pub fn first_screen(analysis: &Analysis) -> Vec<Block> {
    vec![
        Block::Columns(vec![Block::chart(charts::buckets(analysis)), Block::chart(charts::disk(analysis))]),
        Block::Findings(findings(analysis.case())),
    ]
}

pub fn further_charts(analysis: &Analysis) -> Vec<Block> {
    vec![Block::Columns(vec![
        Block::Chart(charts::sweep(analysis).into(), Some(Key::Sweep.name().to_owned())),
        Block::chart(charts::bridge(analysis)),
        Block::chart(charts::hot_key(analysis)),
    ])]
}
