//! The Schema tab: a pasted table, what its rows take on disk, and the CQL for the plan.

mod bytes;
mod design;
mod findings;
mod generate;
mod literal;
mod paste;
mod questions;
pub(super) mod sizing;

use std::rc::Rc;

use super::{Analysis, Block, controls};
use crate::plan::scenario::{ClusterKey, FieldId, TableKey};
use crate::views::pastes::Pastes;
use crate::views::schema::design::{Design, starter_table};
use crate::views::schema::sizing::Sizing;

pub fn schema(analysis: &Analysis, pastes: &mut Pastes) -> Vec<Block> {
    let schema = pastes.schema(&analysis.inputs.draft);
    let sizing =
        pastes.table(&analysis.inputs.draft).map(|table| Sizing::new(analysis, table, pastes));
    let mut blocks = vec![Block::Columns(vec![
        paste::schema(analysis, &schema, sizing.as_ref()),
        paste::sample(analysis, sizing.as_ref()),
    ])];
    if let Some(sizing) = &sizing {
        blocks.push(bytes::section(analysis, sizing));
        blocks.push(questions::section(analysis, sizing));
    }
    let mut names = [
        FieldId::Cluster(ClusterKey::Keyspace),
        TableKey::Name.first(),
        FieldId::Cluster(ClusterKey::DcNames),
    ]
    .map(|key| controls::control(key, analysis, None));
    if let Some(Sizing { table, .. }) = &sizing {
        names[0].fallback = table.keyspace.clone().unwrap_or(names[0].fallback.clone());
        names[1].fallback.clone_from(&table.name);
    }
    let names = Block::Controls(names.into());
    blocks.push(Block::section(
        "generated",
        "CQL for this plan",
        vec![names, generated_cql(analysis, pastes)],
    ));
    blocks
}

pub fn generated_cql(analysis: &Analysis, pastes: &mut Pastes) -> Block {
    Block::Code { language: "cql".to_owned(), text: script(analysis, pastes) }
}

pub fn script(analysis: &Analysis, pastes: &mut Pastes) -> String {
    let own = pastes
        .table(&analysis.inputs.draft)
        .map(|table| Design::of(Rc::unwrap_or_clone(table), &analysis.inputs.draft));
    generate::script(
        &analysis.inputs.draft,
        &analysis.inputs.scenario,
        &analysis.plan,
        own.unwrap_or_else(starter_table),
    )
}
