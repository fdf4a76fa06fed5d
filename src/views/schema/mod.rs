//! The Schema tab: the open table's paste, what its rows take on disk, and the CQL for the plan.

mod bytes;
mod design;
mod examples;
mod findings;
mod generate;
mod literal;
mod paste;
mod questions;
pub(super) mod sizing;

use std::rc::Rc;

use sizing::Sizing;

use super::pastes::{Pastes, main_table};
use super::{Analysis, Block, Control, controls};
use crate::base::units::Bytes;
use crate::plan::scenario::{Change, ClusterKey, FieldId, TableKey};

/// The whole tab.
pub fn schema(analysis: &Analysis, pastes: &mut Pastes) -> Vec<Block> {
    let schema = pastes.schema(&analysis.inputs);
    let sizing = pastes.table(&analysis.inputs).map(|table| Sizing::new(analysis, table, pastes));
    let mut blocks = vec![Block::Columns(vec![
        paste::schema(analysis, &schema, sizing.as_ref()),
        paste::sample(analysis, sizing.as_ref()),
    ])];
    if let Some(sizing) = &sizing {
        blocks.push(bytes::section(analysis, sizing));
        blocks.push(questions::section(analysis, sizing));
    }
    let control = |field: FieldId| controls::control(field, analysis, None);
    let mut keyspace = control(ClusterKey::Keyspace.into());
    let mut name =
        Control { label: "Table".to_owned(), ..control(analysis.open().field(TableKey::Name)) };
    if let Some(Sizing { table, .. }) = &sizing {
        keyspace.fallback = table.keyspace.clone().unwrap_or(keyspace.fallback);
        name.fallback.clone_from(&table.name);
    }
    // Where there are several tables, each has its name among its fields.
    let name = (!analysis.inputs.scenario.has_several_tables()).then_some(name);
    let names = [Some(keyspace), name, Some(control(ClusterKey::DcNames.into()))];
    let names = Block::Controls(names.into_iter().flatten().collect());
    blocks.push(Block::section(
        "generated",
        "CQL for this plan",
        vec![names, generated_cql(analysis, pastes)],
    ));
    blocks
}

/// Gives the open table the row size that its definition comes to, if it has one.
pub fn sized_row(analysis: &Analysis) -> Option<Change> {
    let mut pastes = Pastes::default();
    let sizing = Sizing::new(analysis, pastes.table(&analysis.inputs)?, &mut pastes);
    let file = sizing.file()?;
    let (row, (beside, _)) = (Bytes(file.row_bytes()), sizing.beside_each_row(file));
    Some(bytes::offer(analysis.open(), &sizing, row, beside))
}

/// The script as a block.
pub fn generated_cql(analysis: &Analysis, pastes: &mut Pastes) -> Block {
    Block::Code { language: "cql".to_owned(), text: script(analysis, pastes) }
}

/// The CQL for every table. The open one's definition is from its paste, and the others' from the
/// link.
pub fn script(analysis: &Analysis, pastes: &mut Pastes) -> String {
    let inputs = &analysis.inputs;
    generate::script(analysis, &mut |id| {
        if id == inputs.open_table() {
            return pastes.table(inputs).map(Rc::unwrap_or_clone);
        }
        let schema = crate::formats::cql::schema::read(inputs.draft.get(TableKey::Cql.of(id)));
        main_table(&schema).cloned()
    })
}
