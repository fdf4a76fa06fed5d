//! One grid that asks, for every pasted table of the plan, what its schema cannot tell.

use super::pages::page_of;
use super::{questions, sizing};
use crate::base::units::print::{capitalised, counted};
use crate::formats::cql::options::Stated;
use crate::formats::cql::table::Table as Definition;
use crate::formats::cql::types::Native;
use crate::formats::sstable::estimate::Ask;
use crate::plan::TableCase;
use crate::plan::scenario::{Change, Mark, TableKey, TableKind, link};
use crate::views::pastes::Pastes;
use crate::views::{Analysis, Block, Cell, Control, Table, cards, cells, controls};

const TABLES_ON_A_PAGE: usize = 10;
/// The rest of a table's means are asked for once it is opened.
const MOST_MEANS: usize = 6;

/// Where the plan has several tables with a definition.
pub fn section(analysis: &Analysis, pastes: &mut Pastes) -> Option<Block> {
    let draft = &analysis.inputs.draft;
    let defined =
        |case: TableCase<'_>| pastes.definition(draft, case.id).map(|table| (case.id, table));
    let tables: Vec<_> = analysis.case().tables().filter_map(defined).collect();
    if tables.len() < 2 {
        return None;
    }
    let (shown, turning) = page_of(&tables, TABLES_ON_A_PAGE, draft, "page of the grid");
    let mut grid =
        Table::new("What a schema cannot tell", &["Table", "Workload", "Mean lengths", "Row size"]);
    for (id, table) in shown {
        let case = analysis.case().table(*id);
        let row = grid.row(cells![
            Cell::Button(Change::new(case.name()).open(case.id)),
            Cell::Controls(workload(analysis, case, table)),
            means(analysis, case, table),
            Cell::figure(case.table.row()),
        ]);
        row.is_chosen = case.id == analysis.open().id;
    }
    let is_a_guess = |id| {
        [TableKey::Rate, TableKey::Holds].iter().any(|key| draft.mark(key.of(id)) == Mark::Assumed)
    };
    // The grid is too far down for the cards to be in view.
    let verdict = capitalised(&cards::verdict(analysis));
    let opening = match tables.iter().filter(|(id, _)| is_a_guess(*id)).count() {
        0 => Block::Note(format!("{verdict} Every table has your own rate.")),
        guessed => Block::Bar(vec![Block::Text(format!(
            "{verdict} That rests on made-up figures for {}. Type over all that is marked \
             “assumed”, and check each kind.",
            counted(guessed as f64, "table")
        ))]),
    };
    let mut blocks = vec![opening, Block::Table(grid)];
    blocks.extend(turning);
    if link::write(draft).len() > link::LONGEST_LINK {
        let problem = "These schemas are too long for a link, and a reload would lose them. \
                       Export the plan as JSON, which holds them all.";
        blocks.push(Block::Problem(problem.to_owned()));
    }
    Some(Block::section("grid", "What the schema cannot tell", blocks))
}

fn workload(analysis: &Analysis, case: TableCase, table: &Definition) -> Vec<Control> {
    let is_state = case.table.kind() == TableKind::State;
    let has_its_ttl = matches!(table.options.ttl(), Stated::Is(_)) || table.has_counters();
    let asked = [
        Some((TableKey::Kind, "Kind")),
        Some((TableKey::Rate, "Write rate")),
        is_state.then_some((TableKey::Holds, "Rows held")),
        (!is_state && !has_its_ttl).then_some((TableKey::Ttl, "Retention")),
    ];
    let control = |(key, label): (TableKey, &str)| Control {
        label: label.to_owned(),
        help: String::new(),
        is_repeated: case.id == analysis.open().id,
        ..controls::control(case.field(key), analysis, None)
    };
    asked.into_iter().flatten().map(control).collect()
}

/// Those that matter most: the lengths of text and blobs, and the elements of collections.
fn means(analysis: &Analysis, case: TableCase, table: &Definition) -> Cell {
    match analysis.inputs.draft.mark(case.field(TableKey::Row)) {
        Mark::Estimated => {}
        Mark::Measured => return "Measured from a sample".into(),
        Mark::Given | Mark::Schema => return "The row size is your own".into(),
        Mark::Assumed => return "Open the table to size its rows".into(),
    }
    let mut answers = sizing::answers(&analysis.inputs.draft, case.id, table);
    answers.retain(|sizing::Answer { question, .. }| {
        let is_short = matches!(
            Native::named(&question.kind),
            Some(Native::Decimal | Native::Duration | Native::Varint | Native::Inet)
        );
        matches!(question.ask, Ask::Length | Ask::Count) && !is_short
    });
    if answers.is_empty() {
        return "Its types tell them all".into();
    }
    let mut controls: Vec<Control> = answers
        .iter()
        .take(MOST_MEANS)
        .map(|answer| {
            let (path, is_a_count) = (&answer.question.path, answer.question.ask == Ask::Count);
            Control {
                label: if is_a_count { format!("{path}: count") } else { path.clone() },
                is_repeated: case.id == analysis.open().id,
                ..questions::control(answer)
            }
        })
        .collect();
    if let Some(last) =
        controls.last_mut().filter(|last| answers.len() > MOST_MEANS && !last.is_invalid)
    {
        last.echo = format!("Open it for {} more", answers.len() - MOST_MEANS);
    }
    Cell::Controls(controls)
}
