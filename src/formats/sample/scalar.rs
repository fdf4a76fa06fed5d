//! Native values as cqlsh, JSON and spreadsheets spell them, encoded as Cassandra stores them.

use std::borrow::Cow;
use std::net::IpAddr;

use num_bigint::BigInt;
use uuid::Uuid;

use super::literal::Habits;
use super::moment;
use crate::base::units::take_number;
use crate::formats::cql::types::Native;

/// Reading a big number takes quadratic time, and no real one is this long.
const LONGEST_NUMBER: usize = 1_000;

/// Why a value was not read: it does not fit its type, or its day and month could be swapped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Invalid,
    DayOrMonth,
}

/// Appends the stored form of `text` to `out`. Spaces round it are kept only in a string.
pub fn encode(native: Native, text: &str, habits: Habits, out: &mut Vec<u8>) -> Result<(), Fault> {
    let bare = text.trim();
    match native {
        Native::Text | Native::Ascii => out.extend(text.as_bytes()),
        Native::Timestamp => out.extend(moment::milliseconds(bare, habits.dates)?.to_be_bytes()),
        Native::Date => {
            out.extend((moment::days(bare, habits.dates)? as u32 ^ 1 << 31).to_be_bytes())
        }
        _ => encode_plain(native, bare, habits, out).ok_or(Fault::Invalid)?,
    }
    Ok(())
}

fn encode_plain(native: Native, text: &str, habits: Habits, out: &mut Vec<u8>) -> Option<()> {
    let float = || text.parse::<f64>().ok().or_else(|| plain_number(text, habits)?.parse().ok());
    let whole = || {
        // A spreadsheet shows a long whole number as 1.23457E+15.
        let rounded = || {
            plain_number(text, Habits { has_decimal_commas: false, ..habits })?.parse::<f64>().ok()
        };
        let regrouped = || {
            text.replace('.', "")
                .parse()
                .ok()
                .filter(|_| text.split('.').skip(1).all(|group| group.len() == 3))
        };
        text.parse::<i64>().ok().or_else(regrouped).or_else(|| {
            rounded().filter(|number| number.fract() == 0.0).map(|number| number as i64)
        })
    };
    match native {
        Native::Boolean => out.push(boolean(text)?.into()),
        Native::Tinyint => out.extend(i8::try_from(whole()?).ok()?.to_be_bytes()),
        Native::Smallint => out.extend(i16::try_from(whole()?).ok()?.to_be_bytes()),
        Native::Int => out.extend(i32::try_from(whole()?).ok()?.to_be_bytes()),
        Native::Bigint | Native::Counter => out.extend(whole()?.to_be_bytes()),
        Native::Float => out.extend((float()? as f32).to_be_bytes()),
        Native::Double => out.extend(float()?.to_be_bytes()),
        Native::Varint => {
            out.extend(big(text).or_else(|| whole().map(BigInt::from))?.to_signed_bytes_be())
        }
        Native::Decimal => decimal(&plain_number(text, habits)?, out)?,
        Native::Uuid | Native::Timeuuid => out.extend(Uuid::try_parse(text).ok()?.as_bytes()),
        Native::Time => out.extend(moment::nanoseconds_of_day(text)?.to_be_bytes()),
        Native::Duration => moment::duration(text)?
            .into_iter()
            .for_each(|part| crate::formats::sstable::signed_vint(part, out)),
        Native::Inet => match text.parse().ok()? {
            IpAddr::V4(address) => out.extend(address.octets()),
            IpAddr::V6(address) => out.extend(address.octets()),
        },
        _ => {
            let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text);
            let start = out.len();
            out.resize(start + digits.len() / 2, 0);
            hex::decode_to_slice(digits, &mut out[start..]).ok()?;
        }
    }
    Some(())
}

fn boolean(text: &str) -> Option<bool> {
    let is_among = |words: [&str; 5]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
    let is_true = is_among(["true", "t", "yes", "y", "1"]);
    (is_true || is_among(["false", "f", "no", "n", "0"])).then_some(is_true)
}

fn big(digits: &str) -> Option<BigInt> {
    if let Ok(small) = digits.parse::<i64>() {
        return Some(BigInt::from(small));
    }
    if digits.len() <= LONGEST_NUMBER { digits.parse().ok() } else { None }
}

/// A scale, then the digits as a whole number.
fn decimal(number: &str, out: &mut Vec<u8>) -> Option<()> {
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    out.extend((fraction.len() as i32).checked_sub(exponent.parse().ok()?)?.to_be_bytes());
    out.extend(big(&[whole, fraction].concat())?.to_signed_bytes_be());
    Some(())
}

/// `-1234.50` from `(1,234.50)`, `−1.234,50 €` and their like.
fn plain_number(text: &str, habits: Habits) -> Option<Cow<'_, str>> {
    if text.parse::<f64>().is_ok() {
        return Some(text.into());
    }
    let is_negative = text.contains(['−', '('])
        || text.trim_start_matches(['$', '€', '£', ' ']).starts_with('-')
        || text.ends_with('-');
    let digits =
        text.trim_matches(|letter: char| "$€£¥%+-−()".contains(letter) || letter.is_whitespace());
    let digits: String =
        digits.chars().take(LONGEST_NUMBER).map(crate::base::units::plain).collect();
    let (number, rest) = take_number(&digits)
        .filter(|_| digits.starts_with(|first: char| first.is_ascii_digit()))?;
    let is_decimal_comma = habits.has_decimal_commas && number.doubt.is_some();
    let plain = if is_decimal_comma { digits.replace(',', ".") } else { number.plain };
    rest.is_empty().then(|| if is_negative { format!("-{plain}").into() } else { plain.into() })
}
