//! Dates, times and durations, in the spellings of cqlsh, JSON and spreadsheets.

use chrono::{Datelike, NaiveDate};

use super::scalar::Fault;

const MILLISECONDS_A_DAY: i64 = 86_400_000;
/// 1970-01-01 in the day numbers of spreadsheets, and of chrono.
const SPREADSHEET_1970: f64 = 25_569.0;
const CHRONO_1970: i64 = 719_163;
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Whether 01/02/2027 is the first of February or the second of January.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl DateOrder {
    /// The order that the first telling date in a text shows, such as 31/01/2027. Where all are of
    /// one day, either order gives the same sizes.
    pub fn evident_in(text: &str) -> Option<Self> {
        let bytes = text.as_bytes();
        let number = |digits: &mut dyn Iterator<Item = &u8>| {
            digits.take(5).take_while(|byte| byte.is_ascii_digit()).count()
        };
        let (mut only_day, mut has_one_day) = (None, true);
        let evident = bytes
            .iter()
            .enumerate()
            .filter(|(_, byte)| matches!(byte, b'/' | b'-'))
            .find_map(|(at, separator)| {
                let (before, after) =
                    (number(&mut bytes[..at].iter().rev()), number(&mut bytes[at + 1..].iter()));
                let stands_alone = bytes[..at - before]
                    .last()
                    .is_none_or(|byte| !byte.is_ascii_alphanumeric() && !b"/-".contains(byte));
                let has_a_year = bytes.get(at + 1 + after) == Some(separator)
                    && matches!(number(&mut bytes[at + 2 + after..].iter()), 2 | 4);
                let is_a_date =
                    matches!((before, after), (1 | 2, 1 | 2)) && stands_alone && has_a_year;
                if !is_a_date {
                    return None;
                }
                match (text[at - before..at].parse().ok()?, text[at + 1..=at + after].parse().ok()?)
                {
                    (13..=31u8, 1..=12u8) => Some(Self::DayFirst),
                    (1..=12, 13..=31) => Some(Self::MonthFirst),
                    day => {
                        has_one_day &= *only_day.get_or_insert(day) == day;
                        None
                    }
                }
            });
        evident.or(has_one_day.then_some(Self::DayFirst))
    }
}

/// Since 1970.
pub fn milliseconds(text: &str, order: Option<DateOrder>) -> Result<i64, Fault> {
    let is_compact_date = text.len() == 8 && text.bytes().all(|byte| byte.is_ascii_digit());
    if let Ok(number) = text.replace(',', ".").parse::<f64>()
        && !is_compact_date
    {
        return Ok(match number {
            10_000.0..100_000.0 => {
                ((number - SPREADSHEET_1970) * MILLISECONDS_A_DAY as f64).round()
            }
            1e9..1e10 => number * 1e3,
            _ => number,
        } as i64);
    }
    let hour = text
        .find(':')
        .map(|colon| text[..colon].trim_end_matches(|letter: char| letter.is_ascii_digit()).len());
    let (date, clock) = text.split_at(hour.unwrap_or(text.len()));
    let day =
        i64::from(calendar_date(date.trim_end_matches(['T', ' ']), order)?.num_days_from_ce())
            - CHRONO_1970;
    let nanoseconds =
        if clock.is_empty() { 0 } else { nanoseconds_of_day(clock).ok_or(Fault::Invalid)? };
    Ok(day * MILLISECONDS_A_DAY + nanoseconds.div_euclid(1_000_000))
}

/// Whole days since 1970, in UTC. Any time of day is dropped.
pub fn days(text: &str, order: Option<DateOrder>) -> Result<i64, Fault> {
    milliseconds(text, order).map(|milliseconds| milliseconds.div_euclid(MILLISECONDS_A_DAY))
}

fn calendar_date(text: &str, order: Option<DateOrder>) -> Result<NaiveDate, Fault> {
    let (mut numbers, mut count, mut named_month) = ([(0u32, 0); 3], 0, None);
    for word in
        text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
    {
        let digits = word.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
        if digits.is_empty() {
            let is_month =
                |month: &&str| word.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(month));
            named_month =
                named_month.or(MONTHS.iter().position(is_month).map(|index| index as u32 + 1));
        } else {
            *numbers.get_mut(count).ok_or(Fault::Invalid)? =
                (digits.parse().map_err(|_| Fault::Invalid)?, digits.len());
            count += 1;
        }
    }
    let (year, month, day) = match (&numbers[..count], named_month) {
        (&[(compact, 8)], None) => (compact / 10_000, compact / 100 % 100, compact % 100),
        (&[(year, 4), (month, _), (day, _)], None) => (year, month, day),
        (&[(year, 4), (day, _)] | &[(day, _), (year, _)], Some(month)) => (year, month, day),
        (&[(first, _), (second, _), (year, _)], None) => match order {
            _ if text.contains('.') || first > 12 || first == second => (year, second, first),
            _ if second > 12 => (year, first, second),
            Some(DateOrder::DayFirst) => (year, second, first),
            Some(DateOrder::MonthFirst) => (year, first, second),
            None => return Err(Fault::DayOrMonth),
        },
        _ => return Err(Fault::Invalid),
    };
    let century = match year {
        0..69 => 2_000,
        69..100 => 1_900,
        _ => 0,
    };
    i32::try_from(year + century)
        .ok()
        .and_then(|year| NaiveDate::from_ymd_opt(year, month, day))
        .ok_or(Fault::Invalid)
}

/// `09:41`, `9:41:07.250 PM` or `09:41:07+02:00`, in UTC.
pub fn nanoseconds_of_day(text: &str) -> Option<i64> {
    let (clock, suffix) = text.split_at(
        text.find(|letter: char| !letter.is_ascii_digit() && !":.,".contains(letter))
            .unwrap_or(text.len()),
    );
    let (clock, fraction) = clock.split_once(['.', ',']).unwrap_or((clock, ""));
    let mut parts = clock
        .split(':')
        .map(|part| part.parse::<u8>().ok().filter(|part| *part <= 60).map(i64::from));
    let (mut hour, minute, second) =
        (parts.next()??, parts.next()??, parts.next().unwrap_or(Some(0))?);
    let digit = |place| {
        fraction.as_bytes().get(place).map_or(Some(0), |digit| char::from(*digit).to_digit(10))
    };
    let nanoseconds = (0..9).try_fold(0, |sum, place| Some(sum * 10 + i64::from(digit(place)?)))?;

    match suffix.trim_start().as_bytes() {
        [b'a' | b'A', b'm' | b'M' | b'.', ..] => hour %= 12,
        [b'p' | b'P', b'm' | b'M' | b'.', ..] => hour = hour % 12 + 12,
        _ => {}
    }
    let mut offset = 0;
    if let Some(sign) = suffix.find(['+', '-']) {
        let digits = suffix[sign + 1..].trim().replace(':', "");
        let number = i64::from(digits.parse::<u16>().ok()?);
        let minutes =
            if digits.len() <= 2 { number * 60 } else { number / 100 * 60 + number % 100 };
        offset = if suffix[sign..].starts_with('-') { -minutes } else { minutes };
    }
    (hour <= 24)
        .then_some(((hour * 60 + minute - offset) * 60 + second) * 1_000_000_000 + nanoseconds)
}

/// `1y2mo3d4h5m` or `P1Y2M3DT4H5M`, as months, days and nanoseconds.
pub fn duration(text: &str) -> Option<[i64; 3]> {
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let text = text.trim_start_matches('-').to_lowercase();
    let (mut rest, mut is_in_date) =
        text.strip_prefix('p').map_or((text.as_str(), false), |iso| (iso, true));
    let mut parts = [0.0; 3];
    while !rest.is_empty() {
        if let Some(time) = rest.strip_prefix('t') {
            (rest, is_in_date) = (time, false);
        }
        let (number, after) = rest.split_at(rest.find(char::is_alphabetic)?);
        let (unit, after) = after.split_at(
            after
                .find(|letter: char| !letter.is_alphabetic() || letter == 't')
                .unwrap_or(after.len()),
        );
        let (part, size) = match unit {
            "y" => (0, 12.0),
            "mo" => (0, 1.0),
            "m" if is_in_date => (0, 1.0),
            "w" => (1, 7.0),
            "d" => (1, 1.0),
            "h" => (2, 3.6e12),
            "m" => (2, 6e10),
            "s" => (2, 1e9),
            "ms" => (2, 1e6),
            "us" | "µs" => (2, 1e3),
            "ns" => (2, 1.0),
            _ => return None,
        };
        parts[part] += sign * size * number.trim().parse::<f64>().ok()?;
        rest = after;
    }
    Some(parts.map(|part| part.round() as i64))
}
