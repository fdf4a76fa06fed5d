//! How a field's text becomes a value.

use super::{Fallback, Field, Kind, MOST_LISTED, Range, TableKey, Value, words};
use crate::base::units::print::counted;
use crate::base::units::{
    self, Amount, DAY, LONGEST_MONTHS, MINUTE, MONTH, ReadError, Reading, Unit, YEAR, exceeds,
    is_whole,
};

/// Far more than any quantity needs.
const LONGEST_TEXT: usize = 200;
/// The portable limit on a keyspace or table name.
pub const LONGEST_NAME: usize = 48;
const LARGEST_MULTIPLE: f64 = 1e6;
/// Cassandra counts time in seconds, but a bare number this small is as likely to be days.
const DAYS_OR_SECONDS: std::ops::Range<f64> = 1.0..1e3;
/// A number this large with no period is a count of rows, and not so many a second.
const LARGEST_BARE_RATE: f64 = 1e7;
/// A bare number below this is a size whose unit was left out.
const FEWEST_BYTES_ON_A_NODE: f64 = 1e4;
/// The most that a table takes in a second, and the most that it holds, where they are in bytes.
const MOST_BYTES: (f64, f64) = (1e13, 1e18);

/// Why a field's text was refused, worded for the user.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FieldError {
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error("This needs a value.")]
    Missing,
    #[error("This must be between {0} and {1}.")]
    OutOfBounds(Amount, Amount),
    #[error("This must be a whole number{0}.")]
    NotWhole(&'static str),
    #[error("This is longer than {0} characters.")]
    TooLong(usize),
    #[error(
        "This is uncompressed ÷ compressed, the inverse of nodetool’s ratio. Did you mean {0}?"
    )]
    Inverse(Amount),
    #[error("This needs a value of its own, not a share or a multiple.")]
    NotRelative,
    #[error("This must be one of {0}.")]
    NotAnOption(String),
    #[error("Cassandra allows only letters, digits and _ here.")]
    NotAnIdentifier,
    #[error("A range runs from a low value to a high one of the same kind, such as 10k to 30k/s.")]
    NotARange,
    #[error("This takes one value, and no range.")]
    NoRangeHere,
    #[error("A bare number is bytes. Add a unit, such as MB, GB or TB.")]
    NeedsUnit,
    #[error("This is a list of up to {MOST_LISTED} whole numbers from {0} to {1}, such as 3, 2.")]
    NotAList(f64, f64),
    #[error(
        "This is a total, not a rate. Add a period, such as “a day”, or plan it as a fixed data \
         set."
    )]
    NoPeriod,
    #[error(
        "Appended rows need a rate above zero. For data that never changes, choose the kind \
         “State or fixed”."
    )]
    NoWrites,
    #[error("A bare number is so many a second, which is below the write rate. Did you mean {0}?")]
    MeantAMultiple(Amount),
    #[error("This could be a share of all requests, or of the writes. Give a rate, or 10:1.")]
    ShareOfWhat,
    #[error("Enter “{0}” first, since this is worked out from it.")]
    Needs(&'static str),
    #[error("Add a unit of time, such as “every 15 minutes” or “15 a day”.")]
    NoTimeUnit,
    #[error("A state table holds at least one row.")]
    NoRows,
    #[error("TWCS never merges old windows, so it would keep every version of an overwritten row.")]
    TwcsForState,
    #[error("A view or an index stands after the table that it follows.")]
    NothingToFollow,
}

impl Field {
    /// `None` means that the field is empty, and falls back.
    pub fn read(&self, text: &str) -> Result<Option<Value>, FieldError> {
        let text = text.trim();
        let word =
            if text.len() <= LONGEST_TEXT { text.to_ascii_lowercase() } else { String::new() };
        match (self.fallback, self.kind) {
            (Fallback::Required, _) if text.is_empty() => Err(FieldError::Missing),
            _ if text.is_empty() => Ok(None),
            (Fallback::Absent(absent), _)
                if !word.is_empty() && word.eq_ignore_ascii_case(absent) =>
            {
                Ok(None)
            }
            (_, Kind::Text) => Ok(Some(Value::Text)),
            _ if text.chars().nth(LONGEST_TEXT).is_some() => Err(FieldError::TooLong(LONGEST_TEXT)),
            (_, Kind::Identifier) => read_identifier(text).map(Some),
            (_, Kind::Choice(options)) => read_choice(options, &word).map(Some),
            (_, Kind::Wholes) => self.read_wholes(text).map(Some),
            // A single plan takes the middle of a range.
            _ => Range::read(self, text)
                .map_or_else(|| self.read_one(text), |range| Ok(range?.at(self, 0.0)))
                .map(Some),
        }
    }

    pub(super) fn read_one(&self, text: &str) -> Result<Value, FieldError> {
        let word = text.trim().to_ascii_lowercase();
        match self.kind {
            Kind::Retention if is_forever(&word) => Ok(Value::Forever),
            Kind::Bucket if ["none", "no bucket"].contains(&&*word) => Ok(Value::Forever),
            Kind::Plain(Unit::Factor) if word == "none" => Ok(Value::Number(1.0)),
            Kind::Ingest => self.read_ingest(text, &word),
            Kind::Holding => self.read_holding(text, &word),
            // `3 times the average` is a peak, and `15k/s on average` is not.
            Kind::Peak
                if let Ok(multiple) = self.measure_with(text, words::AVERAGE)
                    && multiple.is_relative =>
            {
                self.interpret(multiple, &word)
            }
            Kind::Queries => self.read_queries(text, &word),
            Kind::PerNode(_) => self.read_per_node(text, &word),
            _ => self.interpret(self.measure(text, self.unit())?, &word),
        }
    }

    fn measure(&self, text: &str, unit: Unit) -> Result<Reading, ReadError> {
        units::read_among(text, unit, self.words)
    }

    /// With one more list of words passed over.
    fn measure_with(&self, text: &str, more: &str) -> Result<Reading, ReadError> {
        units::read_among(text, self.unit(), &[self.words, &[more]].concat())
    }

    /// `10:1`, `10x` and `10 reads per write` are all ten for each write.
    fn read_queries(&self, text: &str, word: &str) -> Result<Value, FieldError> {
        let is_per_write =
            ["per write", "each write", "/write"].iter().any(|end| word.ends_with(end));
        let reading = if is_per_write {
            Reading { is_relative: true, ..self.measure_with(text, "write")? }
        } else {
            self.measure(text, Unit::Rate)?
        };
        if reading.is_relative && reading.is_a_percentage {
            return Err(FieldError::ShareOfWhat);
        }
        self.interpret(reading, word)
    }

    /// `40 GB a day for the whole cluster`, and `5% a month` of what a node holds.
    fn read_per_node(&self, text: &str, word: &str) -> Result<Value, FieldError> {
        let reading = match self.measure(text, self.unit()) {
            Ok(reading) => reading,
            Err(refusal) => {
                let total = self.measure_with(text, words::TOTAL).map_err(|_| refusal)?;
                let is_of_one = word.contains("per node") || word.contains("each node");
                if !total.is_relative && !is_of_one {
                    self.interpret(total, word)?;
                    return Ok(Value::OfAllNodes(total.value));
                }
                total
            }
        };
        if reading.is_a_percentage && reading.is_relative && reading.has_period {
            return within(reading.value, (0.0, 1.0), Unit::Share).map(Value::Relative);
        }
        self.interpret(reading, word)
    }

    /// Rows come first, so that `2B/day` is two billion of them.
    fn read_ingest(&self, text: &str, word: &str) -> Result<Value, FieldError> {
        let rows = match self.measure(text, Unit::Rate) {
            Err(ReadError::WrongUnit(_)) if let Ok(bytes) = self.measure(text, Unit::Bandwidth) => {
                if !bytes.has_period {
                    return Err(FieldError::NoPeriod);
                }
                return within(bytes.value, (0.0, MOST_BYTES.0), Unit::DailyBytes)
                    .map(Value::InBytes);
            }
            rows => rows?,
        };
        rows_or_bytes(word)?;
        let is_a_total = rows.value > 0.0 && rows.counts_things || rows.value >= LARGEST_BARE_RATE;
        if rows.is_bare && is_a_total && !word.contains('/') {
            return Err(FieldError::NoPeriod);
        }
        self.interpret(rows, word)
    }

    /// Rows come first, so that `80M` is 80 million of them.
    fn read_holding(&self, text: &str, word: &str) -> Result<Value, FieldError> {
        let rows = match self.measure(text, Unit::Count) {
            Err(ReadError::WrongUnit(_)) => {
                let bytes = self.measure(text, Unit::Bytes)?.value;
                return within(bytes, (0.0, MOST_BYTES.1), Unit::Bytes).map(Value::InBytes);
            }
            rows => rows?,
        };
        rows_or_bytes(word)?;
        self.interpret(rows, word)
    }

    fn read_wholes(&self, text: &str) -> Result<Value, FieldError> {
        let refusal = FieldError::NotAList(self.bounds.0, self.bounds.1);
        let mut list = [0; MOST_LISTED];
        let words = text.split([',', ';', ' ', '+', '/']).filter(|word| !word.is_empty());
        for (place, word) in words.enumerate() {
            match (list.get_mut(place), word.parse::<u8>()) {
                (Some(slot), Ok(number)) if self.allows(number.into()) => *slot = number,
                _ => return Err(refusal),
            }
        }
        Ok(Value::Wholes(list))
    }

    fn interpret(&self, reading: Reading, word: &str) -> Result<Value, FieldError> {
        let number = reading.value;
        match self.kind {
            // `5% a month` does not say of what.
            _ if reading.is_relative && (reading.has_period || reading.has_size) => {
                Err(FieldError::NotRelative)
            }
            Kind::Ingest | Kind::Peak | Kind::Queries if reading.is_relative => {
                within(number, (0.0, LARGEST_MULTIPLE), Unit::Factor).map(Value::Relative)
            }
            Kind::KeyRate if reading.is_relative => {
                within(number, (self.bounds.0.min(1e-12), 10.0), Unit::Share).map(Value::Relative)
            }
            Kind::Plain(Unit::Share) => self.bounded(share_of(reading)?),
            Kind::Plain(Unit::Factor)
                if number > 0.0
                    && number < self.bounds.0
                    && self.name.ends_with(TableKey::Compression.field().name) =>
            {
                Err(FieldError::Inverse(Unit::Factor.of(1.0 / number)))
            }
            Kind::Plain(Unit::Factor | Unit::Count) => self.bounded(number),
            Kind::Ingest if number == 0.0 => Ok(Value::Number(0.0)),
            Kind::Whole if !is_whole(number) => Err(FieldError::NotWhole("")),
            Kind::Whole => self.bounded(number.round()),
            _ if reading.is_relative => Err(FieldError::NotRelative),
            _ if !reading.has_size && number > 0.0 && self.is_too_few_bytes(number) => {
                Err(FieldError::NeedsUnit)
            }
            _ if self.unit() == Unit::Seconds
                && reading.is_bare
                && DAYS_OR_SECONDS.contains(&number) =>
            {
                let [seconds, days] = ["second", "day"].map(|unit| counted(number, unit));
                Err(ReadError::TwoReadings(seconds, days).into())
            }
            // As in Cassandra, where a TTL of 0 is none.
            Kind::Retention if number == 0.0 => Ok(Value::Forever),
            Kind::Bucket if let Some(days) = calendar_days(number, word) => {
                Ok(Value::Calendar(days * DAY))
            }
            Kind::Bucket | Kind::Retention if number >= 1.0 && !is_whole(number) => {
                Err(FieldError::NotWhole(" of seconds"))
            }
            Kind::Window if !is_whole(number / MINUTE) => {
                Err(FieldError::NotWhole(" of minutes, hours or days"))
            }
            _ => self.bounded(number),
        }
    }

    /// Whether a number can hardly have been meant as bytes.
    fn is_too_few_bytes(&self, number: f64) -> bool {
        match self.kind {
            Kind::Plain(Unit::Bytes) => number < self.bounds.0 && self.bounds.0 > 1.0,
            Kind::PerNode(Unit::DailyBytes) => number * DAY < FEWEST_BYTES_ON_A_NODE,
            Kind::PerNode(_) => number < FEWEST_BYTES_ON_A_NODE,
            _ => false,
        }
    }

    fn bounded(&self, number: f64) -> Result<Value, FieldError> {
        within(number, self.bounds, self.unit()).map(Value::Number)
    }
}

/// `250G` and `10T` are how df and du print bytes, and how some write billions and trillions.
fn rows_or_bytes(word: &str) -> Result<(), ReadError> {
    let mut letters = word.split(|letter: char| !letter.is_alphabetic());
    match letters.find(|letters| matches!(*letters, "g" | "t")) {
        Some(letter) => Err(ReadError::TwoReadings(
            format!("rows (write {})", if letter == "g" { "billion" } else { "trillion" }),
            format!("bytes (write {}B)", letter.to_ascii_uppercase()),
        )),
        None => Ok(()),
    }
}

fn within(number: f64, (least, most): (f64, f64), unit: Unit) -> Result<f64, FieldError> {
    if exceeds(least, number) || exceeds(number, most) {
        return Err(FieldError::OutOfBounds(unit.of(least), unit.of(most)));
    }
    Ok(number)
}

fn is_forever(word: &str) -> bool {
    ["forever", "for ever", "never", "none", "no ttl", "infinite", "indefinitely", "unlimited", "∞"]
        .contains(&word)
}

/// `40` and `0.4` are both 40%.
fn share_of(reading: Reading) -> Result<f64, ReadError> {
    let Reading { value, is_bare, .. } = reading;
    let is_multiple = reading.is_relative && !reading.is_a_percentage;
    if is_multiple || (is_bare && (1.0..2.0).contains(&value)) {
        let other = if is_multiple { value - 1.0 } else { value / 100.0 };
        return Err(ReadError::TwoReadings(units::print::share(other), units::print::share(value)));
    }
    Ok(if is_bare && value >= 1.0 { value / 100.0 } else { value })
}

/// The most days in a bucket of up to twelve months, if it was written in months, quarters or a
/// year.
fn calendar_days(seconds: f64, word: &str) -> Option<f64> {
    let names = |stems: &[&str]| {
        word.split(|letter: char| !letter.is_alphabetic())
            .any(|part| stems.iter().any(|stem| part.starts_with(stem)))
    };
    let months = if names(&["mo", "mth", "quarter"]) {
        seconds / MONTH
    } else if names(&["y", "annu"]) {
        12.0 * seconds / YEAR
    } else {
        return None;
    };
    LONGEST_MONTHS
        .get((months.round() as usize).checked_sub(1)?)
        .copied()
        .filter(|_| is_whole(months))
}

fn read_identifier(text: &str) -> Result<Value, FieldError> {
    if !text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        return Err(FieldError::NotAnIdentifier);
    }
    if text.len() > LONGEST_NAME { Err(FieldError::TooLong(LONGEST_NAME)) } else { Ok(Value::Text) }
}

fn read_choice(options: &[(&str, &str)], word: &str) -> Result<Value, FieldError> {
    let matches = |(name, label): &(&str, &str)| {
        name.eq_ignore_ascii_case(word) || label.eq_ignore_ascii_case(word)
    };
    let names = || options.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
    options
        .iter()
        .position(matches)
        .map(Value::Choice)
        .ok_or_else(|| FieldError::NotAnOption(names()))
}
