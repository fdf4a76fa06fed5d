//! Prints quantities in human units. Whatever is printed here reads back to the precision shown.

use std::fmt;

use chrono::{Datelike, NaiveDate};

use super::{Amount, DAY, HOUR, LONGEST_MONTHS, MINUTE, Seconds, Unit, YEAR, exceeds, is_whole};

const SHOWN_DIGITS: i32 = 3;
/// In dollars, and well below any price that is listed.
const SMALLEST_PRICE: f64 = 1e-5;

const BYTE_UNITS: [(f64, &str); 7] = [
    (1e18, " EB"),
    (1e15, " PB"),
    (1e12, " TB"),
    (1e9, " GB"),
    (1e6, " MB"),
    (1e3, " KB"),
    (1.0, " B"),
];
const SCALES: [(f64, &str); 5] =
    [(1e12, " trillion"), (1e9, " billion"), (1e6, "M"), (1e3, "k"), (1.0, "")];
const TIME_UNITS: [(f64, &str, &str); 5] = [
    (YEAR, "year", "y"),
    (DAY, "day", "d"),
    (HOUR, "hour", "h"),
    (MINUTE, "minute", "min"),
    (1.0, "second", "s"),
];

impl fmt::Display for Amount {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let value = self.value;
        formatter.write_str(&match self.unit {
            Unit::Count => count(value),
            Unit::Bytes => bytes(value),
            Unit::Seconds => duration(value),
            Unit::Calendar => match calendar_months(value) {
                3 => "1 quarter".to_owned(),
                12 => "1 year".to_owned(),
                months => counted(months as f64, "month"),
            },
            Unit::Rate => rate(value),
            Unit::Bandwidth => bytes(value) + "/s",
            Unit::DailyBytes => bytes(value * DAY) + "/day",
            Unit::Share => share(value),
            Unit::Factor => ungrouped(value) + "x",
            Unit::Dollars => dollars(value),
        })
    }
}

impl Amount {
    /// The shortest form, for axes, links and text that is typed on the user's behalf.
    pub fn compact(self) -> String {
        match self.unit {
            Unit::Count => {
                scaled(self.value, &SCALES).replace(" billion", "B").replace(" trillion", "T")
            }
            Unit::Seconds => {
                let (seconds, _, symbol) = time_unit(self.value);
                ungrouped(self.value / seconds) + symbol
            }
            Unit::Calendar => match calendar_months(self.value) {
                12 => "1y".to_owned(),
                months => format!("{months}mo"),
            },
            Unit::Dollars => format!("${}", Unit::Count.of(self.value).compact()),
            _ => self.to_string().replace([' ', ','], ""),
        }
    }

    /// For the working, where 12.02 must not look like the 12 that it is more than.
    pub fn in_full(self) -> String {
        let looks_whole = |text: &String| !text.contains('.');
        if self.unit != Unit::Count || is_whole(self.value) || self.value.abs() >= 1e5 {
            return self.to_string();
        }
        let mut texts = (SHOWN_DIGITS..12).map(|significant| digits(self.value, significant));
        texts.find(|text| !looks_whole(text)).unwrap_or_else(|| self.to_string())
    }

    /// As `compact`, unless that would lose something: then in base units, in full.
    pub fn exact(self) -> String {
        let compact = self.compact();
        let is_same = |read: f64| !exceeds(read, self.value) && !exceeds(self.value, read);
        if self.unit == Unit::Calendar
            || super::read(&compact, self.unit).is_ok_and(|read| is_same(read.value))
        {
            return compact;
        }
        let (value, symbol) = match self.unit {
            Unit::Share => (self.value * 100.0, "%"),
            Unit::Factor => (self.value, "x"),
            Unit::Seconds if is_whole(self.value / DAY) => (self.value / DAY, "d"),
            Unit::Seconds => (self.value, "s"),
            Unit::Bytes => {
                let (size, symbol) = BYTE_UNITS
                    .into_iter()
                    .find(|(size, _)| *size > 1e3 && self.value >= *size)
                    .unwrap_or((1.0, "B"));
                (self.value / size, symbol.trim_start())
            }
            Unit::DailyBytes => return Unit::Bytes.of(self.value * DAY).exact() + "/day",
            Unit::Rate | Unit::Bandwidth => (self.value, "/s"),
            _ => (self.value, ""),
        };
        let number = digits(value, 12).replace(',', "");
        // Three decimals could be taken for a digit group.
        let is_scaled = self.unit == Unit::Bytes && symbol != "B";
        let padding = if !is_scaled
            && number.rsplit_once('.').is_some_and(|(_, decimals)| decimals.len() == 3)
        {
            "0"
        } else {
            ""
        };
        format!("{number}{padding}{symbol}")
    }
}

/// The fewest calendar months whose longest run holds this span, from 1 to at most 12.
pub fn calendar_months(seconds: f64) -> usize {
    LONGEST_MONTHS.iter().position(|days| days * DAY >= seconds).map_or(12, |index| index + 1)
}

/// `value` to so many significant digits, but never rounded above the units place, with digit
/// groups.
pub fn digits(value: f64, significant: i32) -> String {
    if value.is_nan() || value.is_infinite() {
        return "–".to_owned();
    }
    let size = value.abs();
    let magnitude = if size > 0.0 { size.log10().floor() as i32 } else { 0 };
    if magnitude < -7 && significant <= SHOWN_DIGITS {
        return "≈0".to_owned();
    }
    if !(-7..15).contains(&magnitude) {
        return format!("{}e{magnitude}", digits(value / 10f64.powi(magnitude), significant));
    }
    // Whole numbers format several times faster than floats, and an edit prints hundreds.
    let decimals = (significant - 1 - magnitude).clamp(0, 18) as u32;
    let scale = 10u64.pow(decimals);
    let fixed = (size * scale as f64).round() as u64;
    let mut text = (fixed / scale).to_string();
    for position in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(position, ',');
    }
    if !fixed.is_multiple_of(scale) {
        text.push('.');
        text.push_str((scale + fixed % scale).to_string()[1..].trim_end_matches('0'));
    }
    if value < 0.0 && fixed > 0 { format!("-{text}") } else { text }
}

/// For ratios, where `1,500` could as well be one and a half.
fn ungrouped(value: f64) -> String {
    digits(value, SHOWN_DIGITS).replace(',', "")
}

fn scaled(value: f64, units: &[(f64, &str)]) -> String {
    // 999.7 rounds to 1,000, and so belongs to the next unit.
    let (size, name) = units
        .iter()
        .find(|(size, _)| value.abs() >= size * 0.9995)
        .unwrap_or(&units[units.len() - 1]);
    let number = value / size;
    if number.abs() >= 999.5 && *size > 1.0 {
        let magnitude = number.abs().log10().floor();
        return format!(
            "{}e{}{name}",
            digits(number / 10f64.powf(magnitude), SHOWN_DIGITS),
            magnitude as i32
        );
    }
    digits(number, SHOWN_DIGITS) + name
}

/// `83,335`, `116.6`, `2.5 million`.
pub fn count(value: f64) -> String {
    match value.abs() {
        size if size >= 999_999.5 => scaled(value, &SCALES).replace('M', " million"),
        // 116.6 must not look like the 117 that it is about to be rounded to.
        size if (100.0..1e3).contains(&size) => digits(value, 4),
        _ => digits(value, SHOWN_DIGITS),
    }
}

/// `1 node`, `3 nodes`.
pub fn counted(value: f64, noun: &str) -> String {
    let number = count(value);
    let plural = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

/// In powers of 1,000, to three significant digits: `400 B`, `1.25 TB`.
pub fn bytes(value: f64) -> String {
    scaled(value, &BYTE_UNITS)
}

/// A fraction as a percentage: 0.4 is `40%`.
pub fn share(value: f64) -> String {
    ungrouped(value * 100.0) + "%"
}

/// `$850`, `$1.50`, `$24.5 million`.
pub fn dollars(value: f64) -> String {
    let sign = if value < 0.0 { "-" } else { "" };
    let size = value.abs();
    if size > 0.0 && size < SMALLEST_PRICE {
        return format!("≈{sign}$0");
    }
    let mut number = if size >= 1e6 { count(size) } else { digits(size, SHOWN_DIGITS) };
    if number.rsplit_once('.').is_some_and(|(_, cents)| cents.len() == 1) {
        number.push('0');
    }
    format!("{sign}${number}")
}

/// The widest unit that holds a whole number of it, or at least two.
fn time_unit(seconds: f64) -> (f64, &'static str, &'static str) {
    let suits = |(size, ..): &(f64, &str, &str)| {
        let number = seconds / size;
        number >= 2.0 || (number > 0.5 && is_whole(number))
    };
    TIME_UNITS.into_iter().find(suits).unwrap_or(TIME_UNITS[4])
}

/// In the widest unit that suits: `36 hours`, `90 days`, `1 year`.
pub fn duration(seconds: f64) -> String {
    let (size, name, _) = time_unit(seconds);
    let number = digits(seconds / size, SHOWN_DIGITS);
    let plural = if number == "1" { "" } else { "s" };
    format!("{number} {name}{plural}")
}

/// `15k/s`, or by the day or the year where it is below 0.1 a second but not zero.
pub fn rate(per_second: f64) -> String {
    match per_second {
        0.0 | 0.1.. => scaled(per_second, &SCALES) + "/s",
        _ if per_second * DAY >= 0.1 => scaled(per_second * DAY, &SCALES) + "/day",
        _ => scaled(per_second * YEAR, &SCALES) + "/year",
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed<S: AsRef<str>>(items: &[S]) -> String {
    let mut text = String::new();
    for (index, item) in items.iter().enumerate() {
        text += match index {
            0 => "",
            _ if index + 1 == items.len() => " and ",
            _ => ", ",
        };
        text += item.as_ref();
    }
    text
}

/// The text with its first letter in upper case, if that letter is ASCII.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// A sentence's start as it stands inside another. An abbreviation such as TTL keeps its capitals.
pub fn lowered(text: &str) -> String {
    match text.as_bytes() {
        [first, second, ..] if first.is_ascii() && !second.is_ascii_uppercase() => {
            format!("{}{}", char::from(first.to_ascii_lowercase()), &text[1..])
        }
        _ => text.to_owned(),
    }
}

/// A label inside a sentence or a formula, without any other name in brackets.
pub fn term(label: &str) -> String {
    lowered(label.split_once(" (").map_or(label, |(name, _)| name))
}

/// Enough of a user's text to name it in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The date at a time after the start of a day, so that the hour of looking does not move it.
/// A time that misses midnight by under a minute is taken to be at midnight.
pub fn date_after(day: Seconds, time: Seconds) -> String {
    date(Seconds((day.0 / DAY).floor() * DAY + MINUTE) + time)
}

/// `29 Mar 2027`, in UTC, from seconds since 1970.
pub fn date(time: Seconds) -> String {
    const MONTHS: [&str; 12] =
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    let day = NaiveDate::from_epoch_days((time.0 / DAY).floor() as i32).unwrap_or(NaiveDate::MAX);
    format!("{} {} {}", day.day(), MONTHS[day.month0() as usize], day.year())
}
