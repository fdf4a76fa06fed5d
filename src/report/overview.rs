//! The Overview tab: two charts, the findings, then the other charts.

use super::{Analysis, Block, charts};
use crate::advice::findings;
use crate::scenario::Key;

pub fn overview(analysis: &Analysis) -> Vec<Block> {
    vec![
        Block::Columns(vec![Block::chart(charts::buckets(analysis)), Block::chart(charts::disk(analysis))]),
        Block::Findings(findings(analysis.case())),
        Block::Columns(vec![
            Block::Chart(Box::new(charts::sweep(analysis)), Some(Key::Sweep.name().to_owned())),
            Block::chart(charts::bridge(analysis)),
            Block::chart(charts::hot_key(analysis)),
        ]),
    ]
}
