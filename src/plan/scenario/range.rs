//! `10k to 30k/s`: a quantity that the user is 90% sure of.

use super::{Field, FieldError, Kind, Value};
use crate::base::units;
use crate::base::units::{MINUTE, Unit};

/// The distance from a normal distribution's median to its 95th percentile, in standard deviations.
const Z_95: f64 = 1.644_853_626_951_472;
const SEPARATORS: [&str; 4] = [" to ", "..", "–", "—"];

/// The 5th and the 95th percentile. Both ends are of one form: two rates, say, or two multiples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: f64,
    pub high: f64,
    form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Plain,
    Relative,
    InBytes,
}

impl Range {
    /// `None` if the text is not written as a range.
    pub fn read(field: &Field, text: &str) -> Option<Result<Self, FieldError>> {
        if matches!(field.kind, Kind::Choice(_) | Kind::Wholes | Kind::Identifier | Kind::Text) {
            return None;
        }
        if let Some((low, high)) = split_in_words(text) {
            return Some(Self::between(field, low, high));
        }
        // A hyphen is a minus sign, unless that would make no sense.
        let (low, high) = split_at(text, "-")?;
        if field.read_one(text).is_ok() {
            return None;
        }
        Self::between(field, low, high).ok().map(Ok)
    }

    fn between(field: &Field, low: &str, high: &str) -> Result<Self, FieldError> {
        let (low, high) = (without_opening_word(low), high.trim());
        let (top, form) = read_end(field, high)?;
        for ending in endings_to_borrow(field, low, high) {
            if let Ok((bottom, bottom_form)) = read_end(field, &format!("{low} {ending}"))
                && bottom <= top
                && bottom_form == form
            {
                return Ok(Self { low: bottom, high: top, form });
            }
        }
        match field.read_one(low) {
            Err(error) if !is_bare(low) => Err(error),
            _ => Err(FieldError::NotARange),
        }
    }

    /// The value so many standard deviations from the median. Quantities are uncertain by factors,
    /// so the distribution is log-normal, unless the range starts at zero.
    pub fn at(self, field: &Field, deviations: f64) -> Value {
        let share = (1.0 + deviations / Z_95) / 2.0;
        let number = if self.low > 0.0 {
            self.low * (self.high / self.low).powf(share)
        } else {
            self.high * share.max(0.0)
        };
        let bounded = number.clamp(field.bounds.0, field.bounds.1);
        match (self.form, field.kind) {
            (Form::Relative, _) => Value::Relative(number),
            (Form::InBytes, _) => Value::InBytes(number),
            (_, Kind::Whole | Kind::Retention | Kind::Bucket) => Value::Number(bounded.round()),
            (_, Kind::Window) => Value::Number((bounded / MINUTE).round() * MINUTE),
            _ => Value::Number(bounded),
        }
    }

    /// The low value and the high one.
    pub fn ends(self, field: &Field) -> [Value; 2] {
        [-Z_95, Z_95].map(|deviations| self.at(field, deviations))
    }
}

/// The two ends of `A to B` and its like. `Up to B` is one value.
fn split_in_words(text: &str) -> Option<(&str, &str)> {
    let is_between = text.get(..8).is_some_and(|start| start.eq_ignore_ascii_case("between "));
    let mut separators = is_between.then_some(" and ").into_iter().chain(SEPARATORS);
    let (low, high) = separators.find_map(|separator| split_at(text, separator))?;
    (!low.trim().eq_ignore_ascii_case("up")).then_some((low, high))
}

/// Splits at a separator, in any letter case, that has something before it.
fn split_at<'t>(text: &'t str, separator: &str) -> Option<(&'t str, &'t str)> {
    let is_separator = |bytes: &[u8]| bytes.eq_ignore_ascii_case(separator.as_bytes());
    let at = text.as_bytes().windows(separator.len()).position(is_separator)?;
    (at > 0).then(|| (&text[..at], &text[at + separator.len()..]))
}

fn without_opening_word(low: &str) -> &str {
    let opens =
        |word: &str| word.eq_ignore_ascii_case("from") || word.eq_ignore_ascii_case("between");
    match low.trim().split_once(' ') {
        Some((first, rest)) if opens(first) => rest,
        _ => low.trim(),
    }
}

fn read_end(field: &Field, text: &str) -> Result<(f64, Form), FieldError> {
    match field.read_one(text)? {
        Value::Number(number) | Value::Calendar(number) => Ok((number, Form::Plain)),
        Value::Relative(number) => Ok((number, Form::Relative)),
        Value::InBytes(number) => Ok((number, Form::InBytes)),
        _ => Err(FieldError::NotARange),
    }
}

fn is_bare(end: &str) -> bool {
    end.ends_with(|last: char| last.is_ascii_digit())
}

/// What the low end may have left out, the likeliest first. `10 to 30k/day` starts at 10k a day,
/// `500 to 2k/day` at 500 a day, and `1/min to 2/s` borrows nothing.
fn endings_to_borrow<'h>(field: &Field, low: &str, high: &'h str) -> Vec<&'h str> {
    let unit =
        high.trim_start_matches(|letter: char| !letter.is_alphabetic() && !"/%".contains(letter));
    let mut endings = Vec::new();
    if is_bare(low) {
        endings.push(unit);
    }
    if field.unit() != Unit::Seconds {
        endings.push(without_scale(field, unit));
    }
    if !is_bare(low) {
        endings.push("");
    }
    endings
}

/// A scale is a word that multiplies its number, as `k` and `GB` do and `a` in `a day` does not.
fn without_scale<'u>(field: &Field, unit: &'u str) -> &'u str {
    let after_word = unit.trim_start_matches(char::is_alphabetic);
    let one = format!("1 {}", &unit[..unit.len() - after_word.len()]);
    let multiplies = |unit| units::read(&one, unit).is_ok_and(|reading| reading.value > 1.0);
    if multiplies(field.unit()) || multiplies(Unit::Bytes) { after_word } else { unit }
}
