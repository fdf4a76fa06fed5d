//! The box for rows, with how they were read and which were left out.

use super::sizing::Sizing;
use super::whole::tables_in_the_plan;
use crate::base::units::print::{count, counted};
use crate::formats::sample::{Sample, SampleError};
use crate::formats::sstable::DataFile;
use crate::plan::scenario::names::PICK;
use crate::plan::scenario::{Change, Paste};
use crate::views::pastes::Pastes;
use crate::views::{Analysis, Block};

const MOST_NAMED_COLUMNS: usize = 6;

/// For the open table.
pub fn section(analysis: &Analysis, pastes: &mut Pastes, sizing: Option<&Sizing>) -> Block {
    let id = analysis.open().id;
    let outcome = match (sizing, sizing.and_then(|sizing| sizing.sample.as_ref())) {
        (Some(sizing), Some(Ok((sample, footprint)))) => {
            understood(sizing, sample, &footprint.own.file)
        }
        (_, Some(Err(error @ SampleError::KnownTable { other, .. }))) => {
            vec![
                Block::fault(error),
                Block::Buttons(vec![measure_instead(analysis, pastes, other)]),
            ]
        }
        (_, Some(Err(error))) => vec![Block::fault(error)],
        (None, _) if Paste::Sample.is_in(&analysis.inputs.draft, id) => vec![Block::fault(
            "Paste the table’s CREATE TABLE too: rows cannot be sized without their types.",
        )],
        _ => vec![Block::Note(
            "Rows stay in this page. They are never uploaded, stored or put in a link.".to_owned(),
        )],
    };
    let is_faulty = outcome.iter().any(|block| matches!(block, Block::Fault { .. }));
    let blocks =
        vec![Block::Paste { paste: Paste::Sample, is_faulty }, Block::awaiting(analysis, outcome)];
    let of = sizing.map(|sizing| format!(" of {}", sizing.table.name)).unwrap_or_default();
    Block::section("sample-rows", format!("Sample rows{of}"), blocks)
}

/// Takes the rows to the table that they are of: where the plan has it, or else in this place.
fn measure_instead(analysis: &Analysis, pastes: &mut Pastes, other: &str) -> Change {
    let (change, open) = (Change::new(format!("Measure {other} with them")), analysis.open().id);
    let mark = Paste::Sample.mark(open);
    match tables_in_the_plan(analysis, pastes).into_iter().find(|(_, name)| name == other) {
        Some((id, _)) => change
            .edit(&Paste::Sample.mark(id), analysis.inputs.draft.text(&mark))
            .edit(&mark, "")
            .open(id),
        None => change.edit(&open.qualify(PICK), other),
    }
}

fn understood(sizing: &Sizing, sample: &Sample, file: &DataFile) -> Vec<Block> {
    let header =
        if sample.has_header { "" } else { " with no header, in the column order of COPY TO" };
    let times = match file.time_column {
        Some(column) => format!("Write times are taken from {}", sizing.table.columns[column].name),
        None => "No column tells write times, so they are spread over the window".to_owned(),
    };
    let windows = if file.windows > 1 {
        format!(", and span {} windows", file.windows)
    } else {
        String::new()
    };
    let (rows, partitions) =
        (counted(file.rows as f64, "row"), counted(file.partitions as f64, "partition"));
    let mut blocks = vec![Block::Text(format!(
        "Read {rows} in {partitions}, as {}{header}. {times}{windows}.",
        sample.layout
    ))];
    for (what, names) in [
        ("Ignored, since the table has no such column", &sample.strangers),
        ("Unset in every row", &sample.never_set),
    ] {
        let more = if names.len() > MOST_NAMED_COLUMNS { ", and others" } else { "" };
        let named = names[..names.len().min(MOST_NAMED_COLUMNS)].join(", ");
        blocks.extend((!names.is_empty()).then(|| Block::Note(format!("{what}: {named}{more}."))));
    }
    if file.overwritten > 0 {
        blocks.push(Block::Note(format!(
            "Overwritten by a later row with the same primary key: {}.",
            count(file.overwritten as f64)
        )));
    }
    if sample.has_broken_letters {
        blocks.push(Block::fault(
            "Some letters are not UTF-8, so they are sized wrongly. Save the file as “CSV UTF-8”.",
        ));
    }
    if sample.skipped > 0 {
        blocks.push(Block::fault(format!(
            "Left out {}. {}",
            counted(sample.skipped as f64, "row"),
            sample.skips.join(" ")
        )));
    }
    blocks
}
