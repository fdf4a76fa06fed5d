//! The box for CQL, with what was understood, what was not, and the offer to use its settings.

use super::design::Design;
use super::settings;
use super::whole::tables_in_the_plan;
use crate::base::units::print::counted;
use crate::formats::cql::options::Stated;
use crate::formats::cql::schema::{Problem, Schema};
use crate::formats::cql::table::Table;
use crate::plan::scenario::names::PICK;
use crate::plan::scenario::{Mark, Paste, TableId};
use crate::views::pastes::Pastes;
use crate::views::{Analysis, Block, Control, Line, Span};

/// Later problems are often caused by these, so they get no line to mend.
const MOST_LINES: usize = 5;

/// With a choice among its tables, where it has several.
pub fn section(analysis: &Analysis, pastes: &mut Pastes, design: Option<&Design>) -> Block {
    let (text, schema) = (pastes.schema_text(&analysis.inputs), pastes.schema(&analysis.inputs));
    let faults = faults(&schema, &text);
    let mut blocks = vec![Block::Paste { paste: Paste::Schema, is_faulty: !faults.is_empty() }];
    let mut outcome = faults;
    let pasted = pastes.definition(&analysis.inputs.draft, analysis.open().id);
    if let Some((table, design)) = pasted.as_ref().zip(design) {
        blocks.push(account(&schema, table));
        blocks.extend(picker(analysis, pastes, table).map(|picker| Block::Controls(vec![picker])));
        let replication = table.keyspace.as_ref().and_then(|name| schema.keyspaces.get(name));
        outcome.extend(about_its_ttl(analysis, &design.table).map(Block::Note));
        outcome.extend(settings::offers(
            analysis,
            &Table { options: design.table.options.clone(), ..(**table).clone() },
            replication,
        ));
        outcome.extend((schema.ignored > 0).then(|| {
            let ignored = counted(schema.ignored as f64, "statement");
            Block::Note(format!("Passed over {ignored} with no bearing on size."))
        }));
    }
    blocks.push(Block::awaiting(analysis, outcome));
    let title = if analysis.inputs.scenario.has_several_tables() {
        format!("Your schema for {}", analysis.open().name())
    } else {
        "Your schema".to_owned()
    };
    Block::section("your-table", title, blocks)
}

/// Chooses which of the pasted tables the open one is. Once the file is a plan, its tables are
/// opened from the list and added by their ticks.
fn picker(analysis: &Analysis, pastes: &mut Pastes, table: &Table) -> Option<Control> {
    let (planned, schema) = (tables_in_the_plan(analysis, pastes), pastes.schema(&analysis.inputs));
    let names: Vec<String> = schema.tables.iter().map(Table::qualified_name).collect();
    let is_settled =
        |id: TableId| id.fields().any(|field| analysis.inputs.draft.mark(field) == Mark::Schema);
    if planned.iter().filter(|(id, name)| names.contains(name) && is_settled(*id)).count() > 1
        && is_settled(analysis.open().id)
    {
        return None;
    }
    let (pick, draft) = (analysis.open().id.qualify(PICK), &analysis.inputs.draft);
    Control::picker(&pick, "Table", names, &table.qualified_name(), draft)
}

fn account(schema: &Schema, table: &Table) -> Block {
    let (name, columns) = (table.qualified_name(), table.columns.len() as f64);
    let is_there = schema.tables.iter().any(|read| read.qualified_name() == name);
    let which = if is_there { name } else { format!("{name} stays as it last was, and") };
    Block::Spans(vec![
        Span::plain(format!("Read {}. {which} has ", counted(schema.tables.len() as f64, "table"))),
        Span::figure(counted(columns, "column"), "columns", columns),
        Span::plain("."),
    ])
}

fn faults(schema: &Schema, text: &str) -> Vec<Block> {
    let fault = |(place, problem): (usize, &Problem)| {
        let line = (place < MOST_LINES).then(|| Line::around(text, problem.offset, problem.line));
        Block::Fault {
            text: problem.to_string(),
            line: line.filter(|line| !line.text.trim().is_empty()),
        }
    };
    let mut faults: Vec<Block> = schema.problems.iter().enumerate().map(fault).collect();
    let unlisted = (schema.problem_count - schema.problems.len()) as f64;
    if unlisted > 0.0 {
        faults.push(Block::fault(format!(
            "{} could not be read either.",
            counted(unlisted, "more statement")
        )));
    }
    if faults.is_empty() && schema.tables.is_empty() && !text.trim().is_empty() {
        faults.push(Block::fault("There is no CREATE TABLE in this."));
    }
    faults
}

/// Where the plan's TTL is not the table's own.
fn about_its_ttl(analysis: &Analysis, table: &Table) -> Option<String> {
    let planned = analysis.open().table.ttl();
    Some(match table.options.ttl() {
        Stated::Is(_) => return None,
        _ if table.has_counters() => {
            format!("Counters never expire, and the plan keeps rows for only {}.", planned?)
        }
        Stated::Placeholder => {
            let kept = planned.map_or("for ever".to_owned(), |ttl| format!("for {ttl}"));
            format!(
                "Its TTL is a placeholder, so rows are taken to be kept {kept}, as in the plan."
            )
        }
        Stated::Absent => format!(
            "It has no default TTL. The plan’s {} holds only if each write sets it.",
            planned?
        ),
    })
}
