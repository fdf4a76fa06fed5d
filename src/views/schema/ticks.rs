//! The pasted tables, each with a tick, and the button that makes a plan of them.

use super::guess::{self, is_cassandras_own};
use super::pages::page_of;
use super::whole::{namesake, tables_in_the_plan};
use crate::base::units::print::{capitalised, count, counted, listed};
use crate::formats::cql::schema::Schema;
use crate::formats::cql::table::Table as Definition;
use crate::plan::scenario::{Change, Draft, MOST_TABLES, Mark, Origin, TableKey};
use crate::views::pastes::Pastes;
use crate::views::{Analysis, Block, Cell, Command, Table, Tick, cells};

const TICK_PREFIX: &str = "tick ";
/// A `+` for each time that all were ticked, and a `-` for none. It is part of every tick's
/// name, so one edit starts them all afresh.
const ALL_TICKS: &str = "ticks";
const TABLES_ON_A_PAGE: usize = 25;

/// All are ticked at first, but for the database's own.
pub fn ticked<'s>(schema: &'s Schema, draft: &Draft) -> Vec<&'s Definition> {
    schema.tables.iter().filter(|table| tick(table, draft).is_on(draft)).collect()
}

fn tick(table: &Definition, draft: &Draft) -> Tick {
    let (label, all) = (table.qualified_name(), draft.text(ALL_TICKS));
    let is_on_at_first =
        if all.is_empty() { !is_cassandras_own(table) } else { all.ends_with('+') };
    Tick { name: [TICK_PREFIX, all, &label].concat(), label, is_on_at_first }
}

/// For a paste of several tables. It folds away once they are in the plan.
pub fn section(analysis: &Analysis, pastes: &mut Pastes) -> Option<Block> {
    let (draft, schema) = (&analysis.inputs.draft, pastes.schema(&analysis.inputs));
    if schema.tables.len() < 2 {
        return None;
    }
    let (ticked, planned) = (ticked(&schema, draft), tables_in_the_plan(analysis, pastes));
    let known = ticked.iter().filter_map(|table| namesake(&planned, table)).count();
    let others = planned.len().saturating_sub(known);
    let has_others = others > 0 && analysis.inputs.scenario.has_several_tables();
    let mut blocks = vec![offer(&schema, &ticked, if has_others { others } else { 0 })];
    let is_the_open = |table: &&Definition| namesake(&planned, table) == Some(analysis.open().id);
    blocks.extend(ticked.iter().any(is_the_open).then(|| workload_kept(analysis)).flatten());

    let (shown, turning) = page_of(&schema.tables, TABLES_ON_A_PAGE, draft, "page of ticks");
    let mut table = Table::new("Pasted tables", &["Table", "Looks like", "Why"]);
    for definition in shown {
        let guess = guess::kind(definition);
        table.row(cells![
            Cell::Tick(tick(definition, draft)),
            guess.kind.label(),
            capitalised(&guess.reason)
        ]);
    }
    let all =
        |label, sign| Change::new(label).edit(ALL_TICKS, &[draft.text(ALL_TICKS), sign].concat());
    blocks.extend([
        Block::Table(table),
        Block::Buttons(vec![all("Tick all", "+"), all("Tick none", "-")]),
    ]);
    blocks.extend(turning);

    let blocks = vec![Block::awaiting(analysis, blocks)];
    let has_been_planned =
        schema.tables.iter().filter_map(|table| namesake(&planned, table)).count() > 1;
    Some(if has_been_planned {
        Block::details("Choose other tables of this schema", blocks)
    } else {
        Block::section("whole-schema", "Plan the whole schema", blocks)
    })
}

/// A paste takes the place of the open table, which may have been typed for another of its tables.
fn workload_kept(analysis: &Analysis) -> Option<Block> {
    let open = analysis.open();
    let is_given =
        |key: &TableKey| analysis.inputs.origin(open.field(*key)) == Origin::Marked(Mark::Given);
    use TableKey::{Holds, Hot, Peak, Rate, Reads, Row};
    let keys = [Rate, Peak, Row, Hot, Reads, Holds];
    let kept: Vec<String> =
        keys.into_iter().filter(is_given).map(|key| key.field().term()).collect();
    (!kept.is_empty()).then(|| {
        Block::Text(format!(
            "{} keeps what you gave as the {}. If that was for another of these, first \
             choose that one as the Table under Your schema.",
            open.name(),
            listed(&kept)
        ))
    })
}

/// `others` counts the tables of the plan that are not among those ticked.
fn offer(schema: &Schema, ticked: &[&Definition], others: usize) -> Block {
    let followers = ticked.iter().map(|table| super::whole::follower_count(table)).sum::<usize>();
    if ticked.is_empty() {
        return Block::Note("Tick the tables to plan.".to_owned());
    }
    if ticked.len() + followers > MOST_TABLES {
        return Block::Problem(format!(
            "A plan holds at most {MOST_TABLES} tables, views and legacy indexes. The ticks come \
             to {}.",
            count((ticked.len() + followers) as f64)
        ));
    }
    let mut text = format!(
        "Make a plan of {}, with the schema’s own settings. You are then asked for what a schema \
         cannot tell.",
        counted(ticked.len() as f64, "table")
    );
    if schema.problem_count > 0 {
        text += " What could not be read is left out, so mend that first.";
    }
    let mut blocks = vec![Block::Command(Command::PlanSchema { keeps_others: false })];
    if others > 0 {
        text += &format!(
            " They replace the plan’s {}, unless you add them.",
            counted(others as f64, "other table")
        );
        blocks.push(Block::Command(Command::PlanSchema { keeps_others: true }));
    }
    blocks.insert(0, Block::Text(text));
    Block::Bar(blocks)
}
