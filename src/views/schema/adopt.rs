//! What follows from a paste or a pick without a click: which table is meant, its definition in the
//! link, and its own means and sample. None of it is an input of the model, but for a row size that
//! follows means as they are typed.

use std::rc::Rc;

use super::figures;
use super::guess::main_table;
use super::sizing::Sizing;
use crate::formats::cql::schema::Schema;
use crate::formats::cql::table::Table;
use crate::plan::scenario::names::{ASIDE_PREFIX, COLUMN_PREFIX, PICK, RESIZE};
use crate::plan::scenario::{Change, ClusterKey, Inputs, Mark, Paste, TableId, TableKey, tables};
use crate::views::Analysis;
use crate::views::pastes::Pastes;

/// The answers that are about one definition, and mean nothing for another.
const OF_A_DEFINITION: [TableKey; 6] = [
    TableKey::Statement,
    TableKey::BucketColumn,
    TableKey::ShardColumn,
    TableKey::PartitionLength,
    TableKey::Accepted,
    TableKey::Compressor,
];

/// It has no edits where the draft is up to date.
pub fn adoption(analysis: &Analysis, pastes: &mut Pastes) -> Change {
    let of_the_open = of_the_paste(&analysis.inputs, pastes).unwrap_or_default();
    let mut change = of_other_tables(&analysis.inputs, pastes, of_the_open);
    for case in analysis.case().tables() {
        let flag = case.id.qualify(RESIZE);
        if !analysis.inputs.draft.text(&flag).is_empty() {
            let table = pastes.definition(&analysis.inputs.draft, case.id);
            let sizing = table.map(|table| Sizing::estimated(analysis, case.id, table));
            let resized = sizing.filter(|sizing| !sizing.has_bad_means());
            let resized = resized.and_then(|sizing| figures::in_place(analysis, &sizing));
            change = change.then(resized.unwrap_or_default()).edit(&flag, "");
        }
    }
    change
}

fn of_the_paste(inputs: &Inputs, pastes: &mut Pastes) -> Option<Change> {
    let (id, draft) = (inputs.open_table(), &inputs.draft);
    if pastes.text(Paste::Schema, inputs).is_none() && draft.text(&id.qualify(PICK)).is_empty() {
        return None;
    }
    let (text, schema, old) =
        (pastes.schema_text(inputs), pastes.schema(inputs), pastes.definition(draft, id));
    let new = if text.trim().is_empty() {
        None
    } else {
        // A paste that has no table yet, perhaps half typed, leaves the last good one in the link.
        Some(chosen(inputs, &schema, &text, old.as_deref())?)
    };
    let definition = new.map(Table::definition).unwrap_or_default();
    if definition == draft.get(TableKey::Cql.of(id)) {
        return None;
    }
    let mut change = Change::default().text(TableKey::Cql.of(id), &definition);
    if let Some(old) =
        old.as_ref().filter(|old| new.is_none_or(|new| is_another(old, new, &schema)))
    {
        change = change.then(set_aside(inputs, pastes, old));
    }
    let is_as_it_was =
        |new: &&Table| old.as_ref().is_some_and(|old| old.qualified_name() == new.qualified_name());
    if let Some(new) = new.filter(|new| !is_as_it_was(new)) {
        change = change.then(taken_up(inputs, new));
        if !has_a_name_of_its_own(inputs, id, old.as_deref()) {
            change = change.text(TableKey::Name.of(id), &plain_name(&new.name));
        }
    }
    Some(change)
}

/// A newer paste that defines other tables of the plan is theirs too, so that a file can be edited
/// from any of them. Row sizes that were estimated then follow, as they do a mean.
fn of_other_tables(inputs: &Inputs, pastes: &mut Pastes, mut change: Change) -> Change {
    let (draft, open) = (&inputs.draft, inputs.open_table());
    let mark = |id| draft.text(&Paste::Schema.mark(id));
    let age = |id| mark(id).parse::<u64>().ok();
    if pastes.text(Paste::Schema, inputs).is_none() {
        return change;
    }
    let (schema, own) = (pastes.schema(inputs), pastes.definition(draft, open));
    let mut shares_its_file = false;
    for id in draft.table_ids().filter(|id| age(*id) < age(open)) {
        let Some(old) = pastes.definition(draft, id) else { continue };
        let is_the_same =
            |table: &&Table| (&table.keyspace, &table.name) == (&old.keyspace, &old.name);
        // A copy is there to be made different.
        let is_a_copy = own.as_deref().filter(is_the_same).is_some()
            || has_a_name_of_its_own(inputs, id, Some(&old));
        if let Some(new) = schema.tables.iter().find(is_the_same).filter(|_| !is_a_copy) {
            shares_its_file = true;
            change = change.edit(&Paste::Schema.mark(id), mark(open));
            if new.definition() != draft.get(TableKey::Cql.of(id)) {
                change = resized(change.text(TableKey::Cql.of(id), &new.definition()), inputs, id);
            }
        }
    }
    let is_edited = change.texts().any(|(name, _)| name == TableKey::Cql.of(open).name());
    if shares_its_file && is_edited { resized(change, inputs, open) } else { change }
}

fn resized(change: Change, inputs: &Inputs, id: TableId) -> Change {
    let is_estimated = inputs.draft.with(&change).mark(TableKey::Row.of(id)) == Mark::Estimated;
    if is_estimated { change.edit(&id.qualify(RESIZE), "1") } else { change }
}

/// The one that was picked, or that was meant before, or that the plan names, or else the main one.
fn chosen<'s>(
    inputs: &Inputs,
    schema: &'s Schema,
    text: &str,
    old: Option<&Table>,
) -> Option<&'s Table> {
    let id = inputs.open_table();
    let named = |name: &str| schema.tables.iter().find(|table| table.qualified_name() == name);
    let meant =
        named(inputs.draft.text(&id.qualify(PICK))).or_else(|| named(&old?.qualified_name()));
    let may_be_mistyped = |old: &Table| {
        schema.problem_count > 0 && text.to_lowercase().contains(&old.name.to_lowercase())
    };
    if meant.is_some() || old.is_some_and(may_be_mistyped) {
        return meant;
    }
    let typed_name = inputs.draft.get(TableKey::Name.of(id));
    schema.tables.iter().find(|table| table.name == typed_name).or(main_table(&schema.tables))
}

/// A table that was only renamed, or that gained a column, is still the same.
fn is_another(old: &Table, new: &Table, schema: &Schema) -> bool {
    let shared = old.columns.iter().filter(|column| new.column(&column.name).is_some()).count();
    if old.qualified_name() == new.qualified_name() {
        return shared == 0;
    }
    shared < old.columns.len().max(new.columns.len())
        || schema.tables.iter().any(|table| table.qualified_name() == old.qualified_name())
}

/// Keeps a table's means and sample for its return. Figures that it gave the plan become guesses.
fn set_aside(inputs: &Inputs, pastes: &mut Pastes, old: &Rc<Table>) -> Change {
    let id = inputs.open_table();
    // Rows that do not fit it were meant for the table that comes next.
    let has_its_sample = pastes.sample(inputs, old).is_some_and(|sample| sample.is_ok());
    let mut change = Change::default();
    for (bare, text, mark) in inputs.draft.texts_of(id).filter(|(_, text, _)| !text.is_empty()) {
        let is_its_own = bare.starts_with(COLUMN_PREFIX)
            || TableKey::named(bare).is_some_and(|key| OF_A_DEFINITION.contains(&key))
            || (has_its_sample && bare == Paste::Sample.mark(TableId::FIRST));
        if is_its_own {
            change =
                change.edit(&id.qualify(&(shelf(old) + bare)), text).edit(&id.qualify(bare), "");
        } else if matches!(mark, Mark::Estimated | Mark::Measured | Mark::Schema) {
            change = change.write(&id.qualify(bare), text, Mark::Assumed);
        }
    }
    if inputs.draft.mark(ClusterKey::DcNames) == Mark::Schema
        && inputs.scenario.followers(TableId::FIRST).end == inputs.draft.table_ids().len()
    {
        change = change.assume(ClusterKey::DcNames.into(), inputs.draft.get(ClusterKey::DcNames));
    }
    change
}

/// Brings back what was set aside for a table.
fn taken_up(inputs: &Inputs, new: &Table) -> Change {
    let (id, shelf) = (inputs.open_table(), shelf(new));
    let mut change = Change::default();
    for (name, text, _) in inputs.draft.texts_of(id).filter(|(_, text, _)| !text.is_empty()) {
        if let Some(bare) = name.strip_prefix(&shelf) {
            change = change.edit(&id.qualify(bare), text).edit(&id.qualify(name), "");
        }
    }
    change
}

/// What the names start with, under which a table's things are set aside.
fn shelf(table: &Table) -> String {
    format!("{ASIDE_PREFIX}{}/", table.qualified_name())
}

/// Whether the user gave a table of the plan a name other than its definition's.
pub(super) fn has_a_name_of_its_own(
    inputs: &Inputs,
    id: TableId,
    definition: Option<&Table>,
) -> bool {
    let field = TableKey::Name.of(id);
    let name = inputs.draft.get(field).trim();
    let is_numbered = name.strip_prefix("table_").is_some_and(|rest| rest.parse::<u8>().is_ok());
    !(name.is_empty()
        || is_numbered
        || inputs.draft.is_the_examples(field)
        || definition.is_some_and(|table| plain_name(&table.name) == name))
}

/// A CQL name as a table of the plan may have it.
pub(super) fn plain_name(name: &str) -> String {
    let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '_' };
    name.chars().map(plain).take(tables::LONGEST_NAME).collect()
}
