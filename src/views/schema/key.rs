//! Which columns of a user's partition key are its time bucket, and which is its shard.

use super::guess::{has_a_word, is_a_whole_number, words};
use crate::base::units::{Amount, DAY, HOUR, MINUTE, Unit, WEEK};
use crate::formats::cql::table::{Column, Table};
use crate::formats::cql::types::Native;
use crate::plan::scenario::{Draft, TableId, TableKey};

/// What `bucket_column` and `shard_column` hold to say that the table has none.
pub const NO_COLUMN: &str = "-";

const BUCKETS: &[&str] = &["bucket", "timebucket", "timeslot"];
const SHARDS: &[&str] = &["shard", "salt", "stripe"];
/// Text so named could be a bucket, as could any whole number.
const HINTS: &[&str] =
    &["slot", "period", "window", "partition", "chunk", "epoch", "time", "ts", "interval"];

/// The span of time that a column is named for, the widest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Period {
    Year,
    Quarter,
    Month,
    Week,
    Day,
    Hour,
    Minute,
}

const PERIODS: [(Period, &[&str]); 7] = [
    (Period::Year, &["year", "yyyy", "yearly"]),
    (Period::Quarter, &["quarter"]),
    (Period::Month, &["month", "yyyymm", "yymm", "ym", "yearmonth", "monthly"]),
    (Period::Week, &["week", "weekly"]),
    (Period::Day, &["day", "date", "yyyymmdd", "yymmdd", "ymd", "dt", "daily"]),
    (Period::Hour, &["hour", "yyyymmddhh", "hourly"]),
    (Period::Minute, &["minute"]),
];

/// The parts of a partition key that keep its partitions small.
#[derive(Clone, Debug, Default)]
pub struct Key {
    /// Several, where a date is split into its year, month and day.
    pub bucket: Vec<Column>,
    pub shard: Option<Column>,
    /// A column that may or may not be the bucket, which only the user can tell.
    pub unsure: Option<Column>,
}

impl Key {
    /// By the columns that the user named, or else by types and whole names.
    pub fn of(table: &Table, draft: &Draft, id: TableId) -> Self {
        let [bucket_text, shard_text] =
            [TableKey::BucketColumn, TableKey::ShardColumn].map(|key| draft.get(key.of(id)));
        let named = |text: &str| table.partition_key().find(|column| column.name == text);
        let free: Vec<&Column> = table.partition_key().filter(|it| it.name != shard_text).collect();
        let guessed = guessed_bucket(&free);
        let bucket = match named(bucket_text) {
            Some(column) if !guessed.contains(&column) => vec![column],
            None if bucket_text == NO_COLUMN => Vec::new(),
            _ => guessed,
        };
        let mut others = table.partition_key().filter(|column| !bucket.contains(column));
        let is_a_shard = |column: &&Column| {
            can_be_a_bucket(column) && (has_a_word(column, SHARDS) || has_a_word(column, BUCKETS))
        };
        let shard = match shard_text {
            NO_COLUMN => None,
            _ => others
                .find(|column| named(shard_text).map_or(is_a_shard(column), |it| it == *column)),
        };
        let is_in_doubt = bucket.is_empty() && bucket_text != NO_COLUMN;
        let mut later = table.partition_key().skip(1).filter(|column| Some(*column) != shard);
        let unsure = later.find(|column| is_in_doubt && might_be_a_bucket(column));
        Self {
            bucket: bucket.into_iter().cloned().collect(),
            shard: shard.cloned(),
            unsure: unsure.cloned(),
        }
    }

    /// The time that one of its buckets spans, where the names tell.
    pub fn width(&self) -> Option<Amount> {
        let periods: Option<Vec<Period>> = self.bucket.iter().map(period).collect();
        Some(periods?.into_iter().max()?.width())
    }

    /// The least time that one of its buckets can span.
    pub fn narrowest(&self) -> f64 {
        let is_a_date = |column: &Column| column.kind.native() == Some(Native::Date);
        let least = if self.bucket.iter().all(is_a_date) { DAY } else { 0.0 };
        self.width().map_or(least, |width| width.value)
    }
}

impl Period {
    /// Calendar periods are taken at their longest.
    pub fn width(self) -> Amount {
        match self {
            Self::Year => Unit::Calendar.of(366.0 * DAY),
            Self::Quarter => Unit::Calendar.of(92.0 * DAY),
            Self::Month => Unit::Calendar.of(31.0 * DAY),
            Self::Week => Unit::Seconds.of(WEEK),
            Self::Day => Unit::Seconds.of(DAY),
            Self::Hour => Unit::Seconds.of(HOUR),
            Self::Minute => Unit::Seconds.of(MINUTE),
        }
    }
}

/// Whether a table's partition key has a column that is plainly a time.
pub fn names_a_time_bucket(table: &Table) -> bool {
    table.partition_key().any(is_a_time)
}

/// The period that a column is named for: `event_day`, `month_bucket`, but not `day_of_week`.
pub fn period(column: &Column) -> Option<Period> {
    let mut words = words(&column.name);
    let has_a_count = words.iter().any(|word| word == "of" || word.starts_with(char::is_numeric));
    words.retain(|word| !["bucket", "partition", "key", "utc", "start"].contains(&word.as_str()));
    let of_word = |word: &String| {
        PERIODS.into_iter().find(|(_, names)| names.contains(&word.as_str())).map(|it| it.0)
    };
    // In `week_date` the type is the date, and the period is the week.
    let before_date =
        words.iter().rev().nth(1).filter(|_| words.last().is_some_and(|it| it == "date"));
    let named = before_date.and_then(of_word).or_else(|| of_word(words.last()?));
    let is_a_plain_date =
        column.kind.native() == Some(Native::Date) && !has_a_word(column, BUCKETS);
    named
        .or(is_a_plain_date.then_some(Period::Day))
        .filter(|_| !has_a_count && can_be_a_bucket(column))
}

fn guessed_bucket<'t>(key: &[&'t Column]) -> Vec<&'t Column> {
    let times: Vec<&Column> = key.iter().copied().filter(|column| is_a_time(column)).collect();
    let named = key.iter().find(|column| {
        can_be_a_bucket(column)
            && has_a_word(column, BUCKETS)
            && !has_a_word(column, &["id", "name", "hash"])
    });
    if times.is_empty() { named.copied().into_iter().collect() } else { times }
}

fn is_a_time(column: &Column) -> bool {
    matches!(column.kind.native(), Some(Native::Date | Native::Timestamp))
        || period(column).is_some()
}

fn can_be_a_bucket(column: &Column) -> bool {
    use Native::{Ascii, Date, Text, Timestamp};
    is_a_whole_number(column)
        || matches!(column.kind.native(), Some(Text | Ascii | Date | Timestamp))
}

fn might_be_a_bucket(column: &Column) -> bool {
    let is_an_id = column.name.to_ascii_lowercase().ends_with("id");
    can_be_a_bucket(column)
        && (has_a_word(column, HINTS) || (is_a_whole_number(column) && !is_an_id))
}
