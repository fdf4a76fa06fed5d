//! The Schema tab.

use super::{Analysis, Block};
use crate::cql::generate;
use crate::scenario::Key;

pub fn schema(analysis: &Analysis) -> Vec<Block> {
    let names = Block::fields(&[Key::Keyspace, Key::Table, Key::DcNames]);
    vec![Block::section("cql", "CQL for this plan", vec![names, generated_cql(analysis)])]
}

pub fn generated_cql(analysis: &Analysis) -> Block {
    Block::Code { language: "cql".to_owned(), text: script(analysis) }
}

pub fn script(analysis: &Analysis) -> String {
    generate::script(&analysis.draft, &analysis.scenario, &analysis.plan, generate::starter_table())
}
