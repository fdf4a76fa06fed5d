//! The two boxes to paste into, each with what was understood and what was ignored.

use crate::base::units::print::{count, counted, listed};
use crate::base::units::{Seconds, exceeds};
use crate::formats::cql::schema::Schema;
use crate::formats::sample::Sample;
use crate::plan::scenario::names::PICK;
use crate::plan::scenario::{Change, ClusterKey, FieldId, Paste, TableKey, link};
use crate::views::schema::sizing::{Measurement, Sizing};
use crate::views::{Analysis, Block, Control, Span};

const MOST_NAMED_COLUMNS: usize = 6;

/// The box for CQL, with a choice among its tables and an offer to use its settings.
pub fn schema(analysis: &Analysis, schema: &Schema, sizing: Option<&Sizing>) -> Block {
    let mut blocks = vec![Block::Paste(Paste::Schema)];
    if let Some(Sizing { table, .. }) = sizing {
        let columns = table.columns.len() as f64;
        blocks.push(Block::Spans(vec![
            Span::plain(format!(
                "Read {}. {} has ",
                counted(schema.tables.len() as f64, "table"),
                table.qualified_name()
            )),
            Span::figure(counted(columns, "column"), "columns", columns),
            Span::plain("."),
        ]));
        let names = schema.tables.iter().map(|table| table.qualified_name()).collect();
        let picker = Control::picker(
            &analysis.inputs.open_table().qualify(PICK),
            "Table",
            names,
            &table.qualified_name(),
            &analysis.inputs.draft,
        );
        blocks.extend(picker.map(|picker| Block::Controls(vec![picker])));
        blocks.extend(settings(analysis, schema, table));
        if table.definition(&[]).len() > link::LONGEST_SCHEMA {
            blocks.push(Block::Problem(
                "This table is too long to travel in a link. Its figures still do.".to_owned(),
            ));
        }
    } else if schema.problems.is_empty()
        && schema.ignored + schema.indexes + schema.keyspaces.len() > 0
    {
        blocks.push(Block::Problem("There is no CREATE TABLE in this.".to_owned()));
    }
    blocks.extend(schema.problems.iter().map(|problem| Block::Problem(problem.to_string())));
    let passed_over = [
        (schema.problem_count - schema.problems.len(), "more statements that could not be read"),
        (schema.indexes, "indexes or views, which take disk of their own"),
        (schema.ignored, "statements that do not bear on size"),
    ];
    let ignored: Vec<_> = passed_over
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|(number, what)| format!("{what} ({number})"))
        .collect();
    if !ignored.is_empty() && sizing.is_some() {
        blocks.push(Block::Note(format!("Ignored: {}.", ignored.join("; "))));
    }
    let title = if analysis.inputs.scenario.has_several_tables() {
        format!("Your schema for {}", analysis.open().name())
    } else {
        "Your table".to_owned()
    };
    Block::section("your-table", title, blocks)
}

/// The offer to take the TTL, grace, window and replication from the schema.
fn settings(
    analysis: &Analysis,
    schema: &Schema,
    table: &crate::formats::cql::table::Table,
) -> Vec<Block> {
    let options = &table.options;
    let replication = table
        .keyspace
        .as_ref()
        .and_then(|keyspace| schema.keyspaces.get(keyspace))
        .cloned()
        .unwrap_or_default();
    let dc_names: Vec<String> = replication.iter().filter_map(|(name, _)| name.clone()).collect();
    let seconds = |time: Option<Seconds>| time.map(|time| time.0);
    let stated = [
        (analysis.open().field(TableKey::Ttl), seconds(options.ttl).filter(|ttl| *ttl > 0.0)),
        (analysis.open().field(TableKey::Grace), seconds(options.grace)),
        (analysis.open().field(TableKey::Window), seconds(options.window)),
        (FieldId::Cluster(ClusterKey::Rf), replication.first().map(|(_, rf)| f64::from(*rf))),
        (
            FieldId::Cluster(ClusterKey::Dcs),
            (!dc_names.is_empty()).then_some(dc_names.len() as f64),
        ),
    ];
    let (mut change, mut words) = (Change::new("Use the schema’s settings"), Vec::new());
    for (key, number) in stated.into_iter().filter_map(|(key, number)| Some((key, number?))) {
        let differs = analysis
            .inputs
            .scenario
            .number(key)
            .is_none_or(|now| exceeds(now, number) || exceeds(number, now));
        if differs
            && analysis.inputs.scenario.applies(key)
            && !exceeds(number, key.field().bounds.1)
        {
            words.push(format!("{} {}", key.field().term(), key.field().unit().of(number)));
            change = change.set(key, number);
        }
    }
    let other_rfs: Vec<String> = replication.iter().skip(1).map(|(_, rf)| rf.to_string()).collect();
    let listed_rfs = if replication.iter().any(|(_, rf)| *rf != replication[0].1) {
        other_rfs.join(",")
    } else {
        String::new()
    };
    if !replication.is_empty() && analysis.inputs.draft.get(ClusterKey::OtherRf) != listed_rfs {
        words.push(if listed_rfs.is_empty() {
            "one RF for all DCs".to_owned()
        } else {
            format!("RF {} in the other DCs", listed(&other_rfs))
        });
        change = change.text(ClusterKey::OtherRf, &listed_rfs);
    }
    if !dc_names.is_empty() {
        change = change.text(ClusterKey::DcNames, &dc_names.join(", "));
    }
    let mut blocks = Vec::new();
    if !words.is_empty() {
        blocks.push(Block::Offer(format!("It sets {}.", listed(&words)), vec![change]));
    }
    if let Some(expiry) = analysis
        .open()
        .plan
        .compaction
        .expiry
        .filter(|_| options.ttl.is_none_or(|ttl| ttl.0 == 0.0))
    {
        let question = format!(
            "It has no default TTL. Does each write set one? The plan’s {} is assumed.",
            expiry.ttl
        );
        blocks.push(Block::Offer(
            question,
            vec![
                Change::new("Rows never expire")
                    .text(analysis.open().field(TableKey::Ttl), "forever"),
            ],
        ));
    }
    blocks
}

/// The box for rows, with how they were read and which were left out.
pub fn sample(analysis: &Analysis, sizing: Option<&Sizing>) -> Block {
    let mut blocks = vec![Block::Paste(Paste::Sample)];
    match (sizing, sizing.and_then(|sizing| sizing.sample.as_ref())) {
        (Some(sizing), Some(Ok((sample, measurement)))) => {
            blocks.extend(understood(sizing, sample, measurement))
        }
        (_, Some(Err(error))) => blocks.push(Block::Problem(error.to_string())),
        (None, _) if Paste::Sample.is_in(&analysis.inputs.draft, analysis.inputs.open_table()) => {
            blocks.push(Block::Problem(
                "Paste the table’s CREATE TABLE too: rows cannot be sized without their types."
                    .to_owned(),
            ));
        }
        _ => blocks.push(Block::Note(
            "Rows stay in this page. They are never uploaded, stored or put in a link.".to_owned(),
        )),
    }
    Block::section("sample-rows", "Sample rows", blocks)
}

fn understood(
    sizing: &Sizing,
    sample: &Sample,
    Measurement { file, .. }: &Measurement,
) -> Vec<Block> {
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
        blocks.push(Block::Problem(
            "Some letters are not UTF-8, so they are sized wrongly. Save the file as “CSV UTF-8”."
                .to_owned(),
        ));
    }
    if sample.skipped > 0 {
        blocks.push(Block::Problem(format!(
            "Left out {}. {}",
            counted(sample.skipped as f64, "row"),
            sample.skips.join(" ")
        )));
    }
    blocks
}
