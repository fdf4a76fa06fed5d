//! How to work out a row's bucket and shard, and what they come to for the example row.

use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, Timelike, Utc};

use super::design::Design;
use super::guess::is_a_whole_number;
use super::key::{Period, period};
use super::literal::EXAMPLE_TIME;
use crate::base::units::print::{calendar_months, count};
use crate::base::units::{Amount, DAY, Unit, is_whole, round_down};
use crate::formats::cql::name::{comment, string};
use crate::formats::cql::table::{Column, names};
use crate::formats::cql::types::Native;

/// Comments on the bucket and the shard. A column of the user's own is theirs to fill.
pub fn comments(design: &Design) -> String {
    let Some(partition) = design.case.plan.partition.filter(|_| design.is_a_series) else {
        return String::new();
    };
    let mut text = String::new();
    let own = &design.key.bucket;
    if !own.is_empty() {
        let (is, it) = if own.len() > 1 { ("are", "them") } else { ("is", "it") };
        let span = design.key.width().unwrap_or(partition.bucket);
        text += &comment(&format!(
            "{} {is} your own bucket, taken to span {span}. Fill {it} as you do now.",
            names(own)
        ));
    }
    for column in own {
        let formula = own_width(design, column).and_then(|width| formula(column, width));
        text.extend(formula.map(|formula| comment(&format!("Here {formula}."))));
    }
    if let Some(added) = design.added("bucket") {
        let line = |width| comment(&format!("{}.", formula(added, width).unwrap_or_default()));
        text += &line(partition.bucket);
        if let Some(ordinary) = design.case.plan.reads.ordinary {
            let daily = count(round_down(ordinary.holds_up_to.0 * DAY));
            text += &comment(&format!(
                "That is for hot keys. For a key of up to {daily} rows a day, use one shard and"
            ));
            text += &line(ordinary.bucket);
            text += &comment("Record when each key changes scheme, so that readers can follow it.");
        }
    }
    text + &of_the_shard(design, partition.shards).map(|it| comment(&it)).unwrap_or_default()
}

fn of_the_shard(design: &Design, shards: f64) -> Option<String> {
    if let Some(shard) = design.added("shard") {
        return Some(format!(
            "{} = hash({}) % {shards:.0}, never negative. Hash the row, not the key, or a hot key \
             stays on one shard.",
            names([shard]),
            names(design.table.clustering()),
        ));
    }
    let Some(own) = &design.key.shard else {
        let is_enough = shards == 1.0 && design.added("bucket").is_some();
        return is_enough.then(|| {
            "One partition per bucket is enough, so there is no shard column.".to_owned()
        });
    };
    let width = own.kind.native().and_then(Native::width).filter(|_| is_a_whole_number(own));
    let most = width.map_or(f64::INFINITY, |bytes| 256_f64.powi(bytes as i32));
    let limit = if shards > most {
        format!(", and its type holds only {}", count(most))
    } else {
        String::new()
    };
    Some(format!(
        "{} is your own shard. The plan needs {} values of it{limit}.",
        names([own]),
        count(shards)
    ))
}

/// The time that one value of a user's own column spans: by its name, or else as planned.
fn own_width(design: &Design, column: &Column) -> Option<Amount> {
    let planned = design.case.plan.partition.filter(|it| it.has_a_bucket).map(|it| it.bucket);
    let width = period(column).map(Period::width).or(planned)?;
    let is_too_fine = column.kind.native() == Some(Native::Date) && !is_whole(width.value / DAY);
    Some(if is_too_fine { Unit::Seconds.of(DAY) } else { width })
}

/// Only a timestamp and a date have one encoding: in milliseconds, and in days.
fn formula(column: &Column, width: Amount) -> Option<String> {
    let native =
        column.kind.native().filter(|it| matches!(it, Native::Timestamp | Native::Date))?;
    let rule = match (width.unit, calendar_months(width.value), native) {
        (Unit::Calendar, 1 | 3 | 12, _) => {
            format!("the start of the row's {}, in UTC", width.to_string().trim_start_matches("1 "))
        }
        (Unit::Calendar, months, _) => {
            format!("the start of month m - m % {months}, where m = 12 * year + month - 1, in UTC")
        }
        (.., Native::Date) if width.value == DAY => {
            "d, the row's date in UTC, in days since 1970".to_owned()
        }
        (.., Native::Date) => {
            format!(
                "d - d % {:.0}, where d is the row's date in UTC, in days since 1970",
                width.value / DAY
            )
        }
        _ => format!(
            "t - t % {:.0}, where t is the row's time in milliseconds since 1970 ({width})",
            width.value * 1e3
        ),
    };
    Some(format!("{} = {rule}", names([column])))
}

/// The example row's value for a bucket or a shard, where a recipe gives one.
pub fn example_value(design: &Design, column: &Column) -> Option<String> {
    let is = |other: &Column| other.name == column.name;
    if design.added("shard").is_some_and(is) {
        return Some("0".to_owned());
    }
    let width = match design.added("bucket").filter(|added| is(added)) {
        Some(_) => design.case.plan.partition?.bucket,
        None => own_width(design, design.key.bucket.iter().find(|own| is(own))?)?,
    };
    let start = start_of_the_bucket(width);
    match column.kind.native()? {
        Native::Date => Some(string(&start.date_naive().to_string())),
        Native::Timestamp => Some(string(&format!("{}+0000", start.naive_utc()))),
        _ if design.key.bucket.len() > 1 => part_of_a_date(column),
        _ => None,
    }
}

/// Where a date is split over several columns, each holds its own part.
fn part_of_a_date(column: &Column) -> Option<String> {
    let time = DateTime::from_timestamp(EXAMPLE_TIME, 0)?;
    let part = match period(column)? {
        Period::Year if column.kind.native() == Some(Native::Tinyint) => time.year() as u32 % 100,
        Period::Year => time.year() as u32,
        Period::Quarter => time.quarter(),
        Period::Month => time.month(),
        Period::Week => time.iso_week().week(),
        Period::Day => time.day(),
        Period::Hour => time.hour(),
        Period::Minute => time.minute(),
    };
    Some(if is_a_whole_number(column) { part.to_string() } else { format!("'{part}'") })
}

/// Of the one that the example row falls in.
fn start_of_the_bucket(width: Amount) -> DateTime<Utc> {
    let at = |seconds| DateTime::from_timestamp(seconds, 0).unwrap_or_default();
    if width.unit != Unit::Calendar {
        let milliseconds = (width.value * 1e3).round() as i64;
        let start = EXAMPLE_TIME * 1_000 / milliseconds * milliseconds;
        return DateTime::from_timestamp_millis(start).unwrap_or_default();
    }
    let (time, months) = (at(EXAMPLE_TIME), calendar_months(width.value) as i32);
    let month = (12 * time.year() + time.month0() as i32) / months * months;
    let first = NaiveDate::from_ymd_opt(month / 12, (month % 12) as u32 + 1, 1).unwrap_or_default();
    first.and_time(NaiveTime::MIN).and_utc()
}
