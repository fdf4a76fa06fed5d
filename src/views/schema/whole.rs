//! Makes a plan of a pasted schema.

use std::rc::Rc;

use super::adopt::plain_name;
use super::sizing::Sizing;
use super::{figures, guess, settings, ticks};
use crate::base::units::print::counted;
use crate::formats::cql::index::IndexKind;
use crate::formats::cql::options::Stated;
use crate::formats::cql::schema::{Replication, Schema};
use crate::formats::cql::table::Table;
use crate::plan::scenario::names::PICK;
use crate::plan::scenario::{
    Change, Draft, MOST_TABLES, Mark, Paste, TableId, TableKey, TableKind, tables,
};
use crate::views::Analysis;
use crate::views::pastes::Pastes;

/// What stands in, marked as assumed, until the user has filled the grid.
const RATE: &str = "100/s";
const HOLDS: &str = "1M";
const TTL_FOR_A_PLACEHOLDER: &str = "forever";
/// For the moment between making the tables and sizing their rows.
const ROW: &str = "100B";

/// A table of the plan, with the name that its definition gives it, or else its own.
pub type Planned = (TableId, String);

/// The ticked tables, each by its own settings and with its row sized. One that the plan has
/// already keeps what was typed for it. The plan's other tables go, unless `keeps_others`.
pub fn plan_the_schema(
    analysis: &Analysis,
    pastes: &mut Pastes,
    keeps_others: bool,
) -> Result<Change, String> {
    let (inputs, schema) = (&analysis.inputs, pastes.schema(&analysis.inputs));
    let (ticked, planned) =
        (ticks::ticked(&schema, &inputs.draft), tables_in_the_plan(analysis, pastes));
    let label = format!("Plan {}", counted(ticked.len() as f64, "table"));
    let (mut change, earlier, mut free) = if keeps_others {
        (Change::new(label), inputs.draft.clone(), inputs.scenario.table_ids().len()..)
    } else {
        let cluster = settings::of_the_cluster(&inputs.draft, widest(&schema, &ticked));
        let plain_rates = inputs
            .scenario
            .table_ids()
            .fold(Change::default(), |it, id| tables::stand_alone(it, inputs, id));
        (tables::start_afresh(inputs, &label).then(cluster), inputs.draft.with(&plain_rates), 0..)
    };

    let (file, mut places) =
        (inputs.draft.text(&Paste::Schema.mark(inputs.open_table())), Vec::new());
    let mut open = None;
    for table in &ticked {
        let was = namesake(&planned, table);
        let id = was
            .filter(|_| keeps_others)
            .or_else(|| free.next().map(TableId))
            .unwrap_or(TableId::FIRST);
        change = change.then(of_a_table(analysis, &earlier, was, id, table));
        change = change
            .edit(&Paste::Schema.mark(id), file)
            .edit(&id.qualify(PICK), &table.qualified_name());
        open = open.or((was == Some(inputs.open_table())).then_some(id));
        places.push(id);
    }
    let too_many =
        || format!("A plan holds at most {MOST_TABLES} tables, views and legacy indexes.");
    let first = *places.first().ok_or("Tick the tables to plan.")?;
    if free.start > MOST_TABLES {
        return Err(too_many());
    }
    let shown = open.unwrap_or(first);
    let made = analysis.after(&change.clone().open(shown)).ok_or("These tables make no plan.")?;

    // From the last to the first, so that a table's views do not move those still to be sized.
    let mut placed: Vec<(TableId, &Table)> = places.into_iter().zip(ticked).collect();
    placed.sort_by_key(|(id, _)| std::cmp::Reverse(id.0));
    let (mut total, mut place_shown) = (made.plan.tables.len(), shown.0);
    for (id, table) in placed {
        let sizing = (open == Some(id))
            .then(|| Sizing::of_the_open_table(&made, pastes))
            .flatten()
            .unwrap_or_else(|| Sizing::estimated(&made, id, Rc::new(table.clone())));
        change = change.then(sized(&made, &sizing).ok_or_else(too_many)?);
        let [was, is] = [made.inputs.scenario.followers(id).len(), follower_count(table)];
        total = total + is - was;
        if id.0 < shown.0 {
            place_shown = place_shown + is - was;
        }
    }
    if total > MOST_TABLES { Err(too_many()) } else { Ok(change.open(TableId(place_shown))) }
}

/// A row size that the user typed, or measured earlier, is better than an estimate.
fn sized(made: &Analysis, sizing: &Sizing) -> Option<Change> {
    let mark = made.inputs.draft.mark(TableKey::Row.of(sizing.id));
    if mark.is_a_guess() || sizing.is_measured() {
        figures::change(made, sizing)
    } else {
        figures::of_followers(made, sizing, sizing.storing.codec)
    }
}

/// `was` is its place in the `earlier` draft, if it had one.
fn of_a_table(
    analysis: &Analysis,
    earlier: &Draft,
    was: Option<TableId>,
    id: TableId,
    table: &Table,
) -> Change {
    let is_an_examples = |bare: &str, was| {
        TableKey::named(bare).is_some_and(|key| earlier.is_the_examples(key.of(was)))
    };
    let mut change = Change::default();
    for (bare, text, mark) in was.into_iter().flat_map(|was| earlier.texts_of(was)) {
        let text = if was.is_some_and(|was| is_an_examples(bare, was)) { "" } else { text };
        change = change.write(&id.qualify(bare), text, mark);
    }
    let own = Draft::default().with(&change);
    let is_given = |key: TableKey| {
        !own.get(key.of(id)).trim().is_empty() && own.mark(key.of(id)) == Mark::Given
    };
    let chosen = was
        .filter(|_| is_given(TableKey::Kind))
        .map(|was| analysis.inputs.scenario.table(was).kind());
    let kind = chosen.unwrap_or_else(|| guess::kind(table).kind);
    if chosen.is_none() {
        change = change.write(&TableKey::Kind.of(id).name(), kind.name(), Mark::Schema);
    }
    let starters =
        [(TableKey::Rate, RATE), (TableKey::Row, ROW), (TableKey::Ttl, TTL_FOR_A_PLACEHOLDER)];
    let holds = (kind == TableKind::State).then_some((TableKey::Holds, HOLDS));
    for (key, text) in starters.into_iter().chain(holds) {
        if own.get(key.of(id)).trim().is_empty() {
            change = change.assume(key.of(id), text);
        }
    }
    // With no default TTL, one that the user typed is the one that each write sets.
    if table.options.ttl() != Stated::Absent || table.has_counters() || !is_given(TableKey::Ttl) {
        change = change.then(settings::ttl(id, &table.options));
    }
    change
        .text(TableKey::Name.of(id), &plain_name(&table.name))
        .text(TableKey::Cql.of(id), &table.definition())
        .then(settings::of_a_table(&own, id, kind, table))
}

/// A plan has one replication, so it takes that of the keyspace with the most replicas.
fn widest<'s>(schema: &'s Schema, ticked: &[&Table]) -> Option<&'s Replication> {
    let of_tables =
        ticked.iter().filter_map(|table| schema.keyspaces.get(table.keyspace.as_ref()?));
    of_tables.max_by_key(|dcs| dcs.iter().map(|(_, rf)| u64::from(*rf)).sum::<u64>())
}

/// All but its views and indexes.
pub fn tables_in_the_plan(analysis: &Analysis, pastes: &mut Pastes) -> Vec<Planned> {
    let own = analysis.case().tables().filter(|case| case.table.derived().is_none());
    own.map(|case| {
        let definition = pastes.definition(&analysis.inputs.draft, case.id);
        (case.id, definition.map_or_else(|| case.name().to_owned(), |it| it.qualified_name()))
    })
    .collect()
}

/// The table of the plan that is this pasted one, if any.
pub fn namesake(planned: &[Planned], table: &Table) -> Option<TableId> {
    let qualified = table.qualified_name();
    planned.iter().find(|(_, name)| *name == qualified || *name == table.name).map(|(id, _)| *id)
}

/// The tables of the plan that a table's views and legacy indexes take.
pub fn follower_count(table: &Table) -> usize {
    table.views.len() + table.indexes.iter().filter(|index| index.kind == IndexKind::Legacy).count()
}
