//! The Help page, for someone who was sent a link and has seen nothing else.

mod glossary;

use super::{Block, Cell, Table, cells};
use crate::plan::scenario::{Change, MOST_TABLES, Screen, ViewKey};

const INTRO: &str = "Ringsize works out how many servers an Apache Cassandra cluster needs for a \
                     workload, and how to lay out its tables. It runs in your browser and sends \
                     nothing anywhere. A link holds the whole plan, and “Why” on any answer shows \
                     its arithmetic.";

/// What was checked, what the node gave, and what Ringsize says. The tests hold these to the
/// recorded runs.
pub const EVIDENCE: [[&str; 3]; 6] = [
    ["Bytes in a row, on 32 tables", "30 B to 10.1 KB", "Within 0.5%, given their mean lengths"],
    ["Compression, on the same tables", "1.0x to 3.6x", "Within 2%, from sample rows"],
    ["Time that an expired row stays, under TWCS", "Up to 367 s", "360 s; the TTL was 180 s"],
    ["Versions of an overwritten row, under STCS", "Up to 5.81", "5.9"],
    ["The same under UCS T4", "Up to 4.34", "4.9"],
    ["The same under UCS L10 and LCS", "Up to 1.99", "2.1"],
];

/// The whole page.
pub fn help() -> Vec<Block> {
    let back = Change::new("Back to the plan").choose(ViewKey::Screen, Screen::Plan);
    let describe = Change::new("Describe your workload").choose(ViewKey::Screen, Screen::Describe);
    let about = vec![Block::Text(INTRO.to_owned()), Block::Buttons(vec![back, describe])];
    vec![
        Block::section("about", "What this is", about),
        Block::section("limits", "Limits", limits().map(Block::Text).into()),
        Block::section("evidence", "Evidence from a real Cassandra", evidence()),
        Block::section("glossary", "Glossary", vec![Block::Table(glossary::table())]),
    ]
}

fn limits() -> [String; 4] {
    [
        "How many writes and reads a node keeps up is a rule of thumb. If that is what limits \
         your plan, measure it on the Benchmark tab."
            .to_owned(),
        "No queries, compression or growth are assumed until you enter them. Queries and growth \
         add nodes, and compression can save some."
            .to_owned(),
        format!(
            "A plan holds up to {MOST_TABLES} tables, each with one retention. They share one \
             number of replicas, and their peaks are taken to come together."
        ),
        "The figures for failures, prices and ScyllaDB are computed from published sources, and \
         were not measured."
            .to_owned(),
    ]
}

fn evidence() -> Vec<Block> {
    let method = "Tests load one Apache Cassandra 5.0.9 node, and compare its files with what \
                  Ringsize predicts. They also run the generated CQL and load tests on it, and \
                  read growth from a ring of four.";
    let mut table = Table::new("Measurements", &["What was measured", "The node", "Ringsize"]);
    for [what, measured, predicted] in EVIDENCE {
        table.row(cells![what, Cell::figure(measured), predicted]);
    }
    vec![Block::Note(method.to_owned()), Block::Table(table)]
}
