//! A write and a read for a table, which run as they stand, and how to compute its bucket and
//! shard.

use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, Utc};

use super::design::Design;
use super::literal::{EXAMPLE_TIME, example};
use crate::base::units::print::{calendar_months, count};
use crate::base::units::{Amount, DAY, Unit, round_down};
use crate::formats::cql::name::{comment, string};
use crate::formats::cql::table::{Column, Role, names};
use crate::formats::cql::types::Native;
use crate::plan::TableCase;
use crate::plan::scenario::{TableKey, TableKind, Write};

/// A table's definition, with its plan.
pub(super) struct Examples<'e> {
    pub design: &'e Design,
    pub case: TableCase<'e>,
}

impl Examples<'_> {
    /// An INSERT, or for counters an UPDATE.
    pub fn write(&self) -> String {
        let statement =
            if self.design.table.has_counters() { self.increment() } else { self.insert() };
        self.key_recipe().unwrap_or_default() + &statement + &self.overwrite().unwrap_or_default()
    }

    /// A SELECT of a time range where the plan has one, and otherwise of one page.
    pub fn read(&self) -> String {
        let is_sharded = self.case.plan.partition.is_some_and(|partition| partition.shards > 1.0);
        let shards = if is_sharded { "Read every shard in parallel and merge. " } else { "" };
        let (buckets, ending) = match self.time_range() {
            Some(range) => ("Run this for each bucket that the range touches.", range),
            None => (
                "Go back a bucket at a time until the page is full or the TTL is reached.",
                format!("LIMIT {:.0}", self.case.table.page()),
            ),
        };
        let how = self.design.bucket.as_ref().map(|_| comment(&format!("{shards}{buckets}")));
        let (how, table) = (how.unwrap_or_default(), self.design.table.qualified_name());
        let key = self.matches(self.design.table.partition_key());
        format!("{how}SELECT * FROM {table}\nWHERE {key}\n{ending};\n")
    }

    /// The plan's range, up to the example row, where rows are ordered by time first.
    fn time_range(&self) -> Option<String> {
        let span = self.case.whole.scenario.number(self.case.field(TableKey::Span));
        let span = span.filter(|_| self.case.table.has(TableKey::Span))?;
        let column = self.design.table.clustering().next()?;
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

    fn insert(&self) -> String {
        let table = &self.design.table;
        let values: Vec<String> = table.columns.iter().map(|column| self.value(column)).collect();
        let condition = if self.case.table.write() == Write::Lwt { " IF NOT EXISTS" } else { "" };
        let (name, columns) = (table.qualified_name(), names(&table.columns));
        format!(
            "INSERT INTO {name} ({columns})\nVALUES (\n  {}\n){condition};\n",
            values.join(",\n  ")
        )
    }

    /// `INSERT … IF NOT EXISTS` never overwrites, so state under transactions needs an UPDATE too.
    fn overwrite(&self) -> Option<String> {
        let (table, given) = (&self.design.table, self.case.table);
        if given.kind() != TableKind::State || given.write() != Write::Lwt || table.has_counters() {
            return None;
        }
        let column = table.columns.iter().find(|column| column.role == Role::Regular)?;
        let (name, set) = (table.qualified_name(), self.matches([column].into_iter()));
        let key = self.matches(table.columns.iter().filter(|column| column.role.is_key()));
        Some(format!("UPDATE {name} SET {set}\nWHERE {key}\nIF EXISTS;\n"))
    }

    fn increment(&self) -> String {
        let (name, columns) = (self.design.table.qualified_name(), &self.design.table.columns);
        let counters =
            columns.iter().filter(|column| column.kind.native() == Some(Native::Counter));
        let increments: Vec<String> =
            counters.map(|counter| format!("{0} = {0} + 1", names([counter]))).collect();
        let is_all_static = !columns.iter().any(|column| column.role == Role::Regular);
        let is_in_the_key = |column: &&Column| {
            column.role == Role::Partition || (column.role.is_key() && !is_all_static)
        };
        let key = self.matches(columns.iter().filter(is_in_the_key));
        format!("UPDATE {name} SET {}\nWHERE {key};\n", increments.join(", "))
    }

    fn column(&self, name: Option<&String>) -> Option<&Column> {
        self.design.table.columns.iter().find(|column| Some(&column.name) == name)
    }

    fn key_recipe(&self) -> Option<String> {
        let (bucket, partition) =
            (self.column(self.design.bucket.as_ref())?, self.case.plan.partition?);
        let line =
            |width| comment(&format!("{} = {}.", names([bucket]), bucket_recipe(bucket, width)));
        let mut text = line(partition.bucket);
        if let Some(ordinary) = self.case.plan.reads.ordinary {
            let daily = count(round_down(ordinary.holds_up_to.0 * DAY));
            text += &comment(&format!(
                "That is for hot keys. For a key of up to {daily} rows a day, use one shard and"
            ));
            text += &line(ordinary.bucket);
            text += &comment("Record when each key changes scheme, so that readers can follow it.");
        }
        let of_the_shard = match self.column(self.design.shard.as_ref()) {
            Some(shard) => format!(
                "{} = hash({}) % {:.0}, never negative. Hash the row, not the key, or a hot key \
                 stays on one shard.",
                names([shard]),
                names(self.design.table.clustering()),
                partition.shards
            ),
            None => "One partition per bucket is enough, so there is no shard column.".to_owned(),
        };
        Some(text + &comment(&of_the_shard))
    }

    fn value(&self, column: &Column) -> String {
        let native = column.kind.native();
        if self.design.shard.as_ref() == Some(&column.name) {
            let is_text = matches!(native, Some(Native::Text | Native::Ascii));
            return if is_text { "'0'" } else { "0" }.to_owned();
        }
        let is_the_bucket = self.design.bucket.as_ref() == Some(&column.name);
        let Some(partition) = self.case.plan.partition.filter(|_| is_the_bucket) else {
            return example(&column.kind);
        };
        let (number, start) = example_bucket(partition.bucket);
        match native {
            Some(Native::Date) => string(&start.date_naive().to_string()),
            _ if is_a_number(column) => number.to_string(),
            _ => string(&format!("{}+0000", start.naive_utc())),
        }
    }

    fn matches<'c>(&self, columns: impl Iterator<Item = &'c Column>) -> String {
        let condition = |column| format!("{} = {}", names([column]), self.value(column));
        columns.map(condition).collect::<Vec<_>>().join("\n  AND ")
    }
}

fn is_a_number(column: &Column) -> bool {
    matches!(column.kind.native(), Some(Native::Int | Native::Bigint | Native::Varint))
}

fn bucket_recipe(column: &Column, width: Amount) -> String {
    let (seconds, time) = (width.value, "where t is the row's time in seconds since 1970");
    match (width.unit, calendar_months(seconds), is_a_number(column)) {
        (Unit::Calendar, 1 | 3 | 12, false) => {
            format!("the start of the row's {}, in UTC", width.to_string().trim_start_matches("1 "))
        }
        (Unit::Calendar, months, false) => {
            format!("the start of month m - m % {months}, where m = 12 * year + month - 1, in UTC")
        }
        (Unit::Calendar, months, true) => {
            format!("floor((12 * year + month - 1) / {months}), in UTC")
        }
        (.., false) => format!("t - t % {seconds:.0}, {time} ({width})"),
        (.., true) => format!("floor(t / {seconds:.0}), {time} ({width})"),
    }
}

/// The number and the start of the bucket that the example row falls in.
fn example_bucket(width: Amount) -> (i64, DateTime<Utc>) {
    let at = |seconds| DateTime::from_timestamp(seconds, 0).unwrap_or_default();
    if width.unit != Unit::Calendar {
        let seconds = width.value.round() as i64;
        return (EXAMPLE_TIME / seconds, at(EXAMPLE_TIME - EXAMPLE_TIME % seconds));
    }
    let (time, months) = (at(EXAMPLE_TIME), calendar_months(width.value) as i32);
    let number = (12 * time.year() + time.month0() as i32) / months;
    let (year, month) = (number * months / 12, (number * months % 12) as u32 + 1);
    let first = NaiveDate::from_ymd_opt(year, month, 1).unwrap_or_default();
    (number.into(), first.and_time(NaiveTime::MIN).and_utc())
}
