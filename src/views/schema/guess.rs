//! What a table's key, columns and options suggest that it is for.

use crate::formats::cql::options::{Merging, Stated};
use crate::formats::cql::table::{Column, Table};
use crate::formats::cql::types::Native;
use crate::plan::scenario::TableKind;

const TIMES: &[&str] = &[
    "time",
    "timestamp",
    "ts",
    "at",
    "epoch",
    "millis",
    "micros",
    "nanos",
    "date",
    "day",
    "hour",
    "minute",
];
const POSITIONS: &[&str] =
    &["seq", "sequence", "no", "nr", "num", "number", "line", "offset", "position", "pos", "chunk"];
const REVISIONS: &[&str] = &["updated", "modified", "last", "changed"];

/// A kind, and the sign that it was told by.
pub struct Guess {
    pub kind: TableKind,
    pub reason: String,
}

/// The first sign that applies decides.
pub fn kind(table: &Table) -> Guess {
    let merging = table.options.merging();
    let is_leveled = matches!(merging, Stated::Is(Merging::Leveled | Merging::Unified(..0)));
    let revision = table.columns.iter().find(|it| !it.role.is_key() && has_a_word(it, REVISIONS));
    let is_a_position =
        |column: &&Column| is_a_whole_number(column) && has_a_word(column, POSITIONS);
    let is_a_timeuuid = |column: &&Column| column.kind.native() == Some(Native::Timeuuid);
    let (kind, reason) = if table.has_counters() {
        (TableKind::State, "counters are overwritten".to_owned())
    } else if let Some(time) = time_column(table) {
        (TableKind::Series, format!("its rows are in order of time, by “{}”", time.name))
    } else if table.clustering().next().is_some() && super::key::names_a_time_bucket(table) {
        (TableKind::Series, "its key has a time bucket".to_owned())
    } else if matches!(merging, Stated::Is(Merging::ByTime(_))) {
        (TableKind::Lookup, "it has TWCS, and no order by time".to_owned())
    } else if is_leveled {
        (TableKind::State, "it has leveled compaction".to_owned())
    } else if let Some(position) = table.clustering().find(is_a_position) {
        (TableKind::Lookup, format!("its rows are numbered by “{}”", position.name))
    } else if let Some(revision) = revision {
        (TableKind::State, format!("“{}” suggests that rows change", revision.name))
    } else if table.options.ttl() != Stated::Absent {
        (TableKind::Lookup, "its rows expire, and have no order by time".to_owned())
    } else if let Some(id) = table.partition_key().find(is_a_timeuuid) {
        (TableKind::Lookup, format!("each row has a new “{}”", id.name))
    } else {
        (TableKind::State, "nothing in it goes by time".to_owned())
    };
    Guess { kind, reason }
}

/// The table that a paste is most likely about: the first series under TWCS, or else the first
/// series, or else the first that is ordered by anything.
pub fn main_table(tables: &[Table]) -> Option<&Table> {
    let rank = |table: &&Table| {
        let is_a_series = time_column(table).is_some() && !table.has_counters();
        let is_windowed = matches!(table.options.merging(), Stated::Is(Merging::ByTime(_)));
        (!is_cassandras_own(table), is_a_series, is_windowed, table.clustering().next().is_some())
    };
    tables.iter().rev().max_by_key(rank)
}

/// Whether it is in a keyspace that the database keeps for itself.
pub fn is_cassandras_own(table: &Table) -> bool {
    let keyspace = table.keyspace.as_deref().unwrap_or_default();
    keyspace == "system" || keyspace.starts_with("system_") || keyspace.starts_with("dse_")
}

/// The first clustering column that holds a time.
pub fn time_column(table: &Table) -> Option<&Column> {
    table.clustering().find(|column| match column.kind.native() {
        Some(Native::Timestamp | Native::Timeuuid | Native::Date | Native::Time) => true,
        _ => is_a_whole_number(column) && has_a_word(column, TIMES),
    })
}

/// Whether a column is of any integer type.
pub fn is_a_whole_number(column: &Column) -> bool {
    use Native::{Bigint, Int, Smallint, Tinyint, Varint};
    matches!(column.kind.native(), Some(Tinyint | Smallint | Int | Bigint | Varint))
}

/// Whether a whole word of a column's name is among these.
pub fn has_a_word(column: &Column, wanted: &[&str]) -> bool {
    words(&column.name).iter().any(|word| wanted.contains(&word.as_str()))
}

/// The words of `event_day` or `eventDay`, in lower case.
pub fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for letter in name.chars() {
        if letter.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter.to_ascii_lowercase() } else { ' ' });
        previous = letter;
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}
