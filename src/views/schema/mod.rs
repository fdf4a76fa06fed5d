//! The Schema tab: a paste, the plan that it makes, what its rows take on disk, and the CQL.

mod adopt;
mod bytes;
mod changes;
mod compressors;
mod design;
mod examples;
mod figures;
mod findings;
pub(super) mod footprint;
mod generate;
mod grid;
pub(super) mod guess;
mod indexes;
mod key;
mod literal;
mod pages;
mod paste;
mod proposals;
mod questions;
mod recipe;
mod sample;
mod settings;
mod sizing;
mod ticks;
mod whole;

pub use adopt::adoption;
pub use proposals::{EVERY_PROPOSAL, strategy_entries};
pub use settings::strategy;
use sizing::Sizing;
pub use whole::plan_the_schema;

use super::aloud::KeyNames;
use super::pastes::Pastes;
use super::{Analysis, Block};
use crate::formats::cql::options::Codec;
use crate::formats::cql::table::Column;
use crate::plan::TableCase;
use crate::plan::scenario::Change;

/// The whole tab.
pub fn schema(analysis: &Analysis, pastes: &mut Pastes) -> Vec<Block> {
    let (open, designs) = (analysis.open(), design::of_every_table(analysis, pastes));
    let source = analysis.case().table(analysis.inputs.scenario.source(open.id));
    if source.id != open.id {
        let text = format!("{} is defined and sized with {}.", open.name(), source.name());
        let offer = Block::Offer(
            text,
            vec![Change::new(format!("Open {}", source.name())).open(source.id)],
        );
        let own = Block::section("your-table", open.name(), vec![offer]);
        return [
            Some(own),
            grid::section(analysis, pastes),
            Some(changes::section(analysis, &designs)),
        ]
        .into_iter()
        .flatten()
        .collect();
    }
    let sizing = Sizing::of_the_open_table(analysis, pastes);
    let mut blocks = vec![Block::Columns(vec![
        paste::section(analysis, pastes, designs.iter().find(|design| design.case.id == open.id)),
        sample::section(analysis, pastes, sizing.as_ref()),
    ])];
    blocks.extend(ticks::section(analysis, pastes));
    blocks.extend(grid::section(analysis, pastes));
    if let Some(sizing) = &sizing {
        blocks.push(bytes::section(analysis, sizing));
        blocks.push(questions::section(analysis, sizing));
    }
    blocks.push(changes::section(analysis, &designs));
    blocks
}

/// Gives the open table the row size that its definition comes to, if it has one.
pub fn sized_row(analysis: &Analysis) -> Option<Change> {
    let sizing = Sizing::of_the_open_table(analysis, &mut Pastes::default())?;
    figures::change(analysis, &sizing)
}

/// The changes that are made or proposed, and the script, for the design note.
pub fn in_the_note(analysis: &Analysis, pastes: &mut Pastes) -> Vec<Block> {
    let designs = design::of_every_table(analysis, pastes);
    let mut blocks = changes::in_words(&designs);
    blocks.push(Block::Code {
        language: "cql".to_owned(),
        text: generate::script(analysis, &designs),
    });
    blocks
}

/// The CQL for every table.
pub fn script(analysis: &Analysis, pastes: &mut Pastes) -> String {
    generate::script(analysis, &design::of_every_table(analysis, pastes))
}

/// The options that the plan gives a table but for its compressor, joined by AND, and whether it is
/// under Zstd. None of the user's own text is in them.
pub fn planned_options(
    analysis: &Analysis,
    case: TableCase,
    pastes: &mut Pastes,
) -> (String, bool) {
    let draft = &analysis.inputs.draft;
    let stand_in = design::Design::new(case, None, draft).table;
    let pasted = pastes.definition(draft, case.id);
    let is_under_zstd =
        matches!(sizing::codec(case, pasted.as_deref().unwrap_or(&stand_in)), Codec::Zstd(_));
    let others = stand_in.options.0.iter().filter(|property| property.name != "compression");
    let options: Vec<String> = others.map(ToString::to_string).collect();
    (options.join(" AND "), is_under_zstd)
}

/// Of the open table, if it has a definition.
pub fn key_names(analysis: &Analysis, pastes: &mut Pastes) -> Option<KeyNames> {
    let (draft, open) = (&analysis.inputs.draft, analysis.open());
    let table = pastes.definition(draft, open.id)?;
    let key = key::Key::of(&table, draft, open.id);
    let splits = |column: &&Column| {
        open.plan.partition.is_some() && key.bucket.iter().chain(&key.shard).any(|it| it == *column)
    };
    let own = table.partition_key().filter(|column| !splits(column)).map(|it| it.name.clone());
    Some(KeyNames {
        partition: own.collect(),
        order: table.clustering().next().map(|it| it.name.clone()),
    })
}
