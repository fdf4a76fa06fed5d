//! A write and a read for a table, which run as they stand.

use chrono::DateTime;

use super::design::Design;
use super::guess::time_column;
use super::literal::{EXAMPLE_TIME, example};
use super::recipe;
use crate::formats::cql::name::{comment, string};
use crate::formats::cql::table::{Column, Role, names};
use crate::formats::cql::types::Native;
use crate::plan::scenario::{TableKey, TableKind, Write};

/// An INSERT, or for counters an UPDATE, under the recipes for its bucket and shard.
pub fn write(design: &Design) -> String {
    let statement = if design.table.has_counters() { increment(design) } else { insert(design) };
    recipe::comments(design) + &statement + &overwrite(design).unwrap_or_default()
}

/// A SELECT of a time range where the plan has one, and otherwise of the latest page.
pub fn read(design: &Design) -> String {
    let table = &design.table;
    let time = time_column(table).or(table.clustering().next()).filter(|_| design.is_a_series);
    // Rows are in order of time only within the clustering columns before it.
    let before_time = table.clustering().take_while(|column| time.is_some_and(|it| it != *column));
    let key = matches(design, table.partition_key().chain(before_time));
    let range = time.and_then(|time| time_range(design, time));
    let walk = if range.is_some() {
        "Run this for each bucket that the range touches."
    } else {
        "Go back a bucket at a time until the page is full or the TTL is reached."
    };
    let has_buckets = design.added("bucket").is_some() || !design.key.bucket.is_empty();
    let has_shards = design.added("shard").is_some() || design.key.shard.is_some();
    let hints = [(has_shards, "Read every shard in parallel and merge."), (has_buckets, walk)];
    let hints: Vec<&str> =
        hints.into_iter().filter(|it| it.0 && design.is_a_series).map(|it| it.1).collect();
    let how = if hints.is_empty() { String::new() } else { comment(&hints.join(" ")) };
    let ending = range.unwrap_or_else(|| {
        let oldest_first = time.filter(|it| it.role == Role::Clustering { is_descending: false });
        let order = oldest_first.map(|time| format!("ORDER BY {} DESC\n", names([time])));
        format!("{}LIMIT {:.0}", order.unwrap_or_default(), design.case.table.page())
    });
    format!("{how}SELECT * FROM {}\nWHERE {key}\n{ending};\n", table.qualified_name())
}

/// The plan's range, up to the example row.
fn time_range(design: &Design, column: &Column) -> Option<String> {
    let span = design.case.whole.scenario.number(design.case.field(TableKey::Span))?;
    let bound = |seconds: i64, function: &str| {
        let time = DateTime::from_timestamp(seconds, 0)?.naive_utc();
        Some(match column.kind.native()? {
            Native::Timestamp => string(&format!("{time}+0000")),
            Native::Timeuuid => format!("{function}('{time}+0000')"),
            Native::Date => string(&time.date().to_string()),
            _ => return None,
        })
    };
    let end = EXAMPLE_TIME + 1;
    let (from, to) = (bound(end - span as i64, "minTimeuuid")?, bound(end, "maxTimeuuid")?);
    Some(format!("  AND {0} >= {from}\n  AND {0} <= {to}", names([column])))
}

fn insert(design: &Design) -> String {
    let table = &design.table;
    let values: Vec<String> = table.columns.iter().map(|column| value(design, column)).collect();
    let condition = if design.case.table.write() == Write::Lwt { " IF NOT EXISTS" } else { "" };
    let (name, columns) = (table.qualified_name(), names(&table.columns));
    format!("INSERT INTO {name} ({columns})\nVALUES (\n  {}\n){condition};\n", values.join(",\n  "))
}

/// `INSERT … IF NOT EXISTS` never overwrites, so state under transactions needs an UPDATE too.
fn overwrite(design: &Design) -> Option<String> {
    let (table, given) = (&design.table, design.case.table);
    if given.kind() != TableKind::State || given.write() != Write::Lwt || table.has_counters() {
        return None;
    }
    let column = table.columns.iter().find(|column| column.role == Role::Regular)?;
    let (name, set) = (table.qualified_name(), matches(design, [column].into_iter()));
    let key = matches(design, table.columns.iter().filter(|column| column.role.is_key()));
    Some(format!("UPDATE {name} SET {set}\nWHERE {key}\nIF EXISTS;\n"))
}

fn increment(design: &Design) -> String {
    let (name, columns) = (design.table.qualified_name(), &design.table.columns);
    let counters = columns.iter().filter(|column| column.kind.native() == Some(Native::Counter));
    let increments: Vec<String> =
        counters.map(|counter| format!("{0} = {0} + 1", names([counter]))).collect();
    let is_all_static = !columns.iter().any(|column| column.role == Role::Regular);
    let is_in_the_key = |column: &&Column| {
        column.role == Role::Partition || (column.role.is_key() && !is_all_static)
    };
    let key = matches(design, columns.iter().filter(is_in_the_key));
    format!("UPDATE {name} SET {}\nWHERE {key};\n", increments.join(", "))
}

fn value(design: &Design, column: &Column) -> String {
    recipe::example_value(design, column).unwrap_or_else(|| example(&column.kind))
}

fn matches<'c>(design: &Design, columns: impl Iterator<Item = &'c Column>) -> String {
    let condition = |column| format!("{} = {}", names([column]), value(design, column));
    columns.map(condition).collect::<Vec<_>>().join("\n  AND ")
}
