//! `10k to 30k/s`: a quantity that the user is 90% sure of.

use super::{Field, FieldError, Kind, Value};
use crate::base::units::{
    MINUTE, Unit, {self},
};

/// The distance from a normal distribution's median to its 95th percentile, in standard deviations.
const Z_95: f64 = 1.644_853_626_951_472;

/// The 5th and the 95th percentile. Both ends are of one kind: two rates, say, or two multiples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: f64,
    pub high: f64,
    is_relative: bool,
}

impl Range {
    /// `None` if the text is not written as a range.
    pub fn read(field: &Field, text: &str) -> Option<Result<Self, FieldError>> {
        if !matches!(
            field.kind,
            Kind::Plain(_)
                | Kind::Whole
                | Kind::Peak
                | Kind::KeyRate
                | Kind::Retention
                | Kind::Bucket
                | Kind::Window
        ) {
            return None;
        }
        let lower = text.to_ascii_lowercase();
        let split = |separator: &str| {
            lower
                .find(separator)
                .filter(|at| *at > 0)
                .map(|at| (&text[..at], &text[at + separator.len()..]))
        };
        let between = lower.starts_with("between ").then_some(" and ");
        match between
            .into_iter()
            .chain([" to ", "..", "–", "—"])
            .find_map(split)
            .filter(|(low, _)| !low.trim().eq_ignore_ascii_case("up"))
        {
            Some((low, high)) => Some(Self::between(field, low, high)),
            // A hyphen is a minus sign, unless that would make no sense.
            None => split("-")
                .filter(|_| field.read_one(text).is_err())
                .and_then(|(low, high)| Self::between(field, low, high).ok())
                .map(Ok),
        }
    }

    /// The low end borrows what it leaves out: `10 to 30k/day` starts at 10k a day.
    fn between(field: &Field, low: &str, high: &str) -> Result<Self, FieldError> {
        let (low, high) = (
            low.trim()
                .split_once(' ')
                .filter(|(first, _)| {
                    ["from", "between"].iter().any(|word| first.eq_ignore_ascii_case(word))
                })
                .map_or(low.trim(), |(_, rest)| rest),
            high.trim(),
        );
        let number = |value| match value {
            Value::Number(number) | Value::Calendar(number) => Ok((number, false)),
            Value::Relative(number) => Ok((number, true)),
            _ => Err(FieldError::NotARange),
        };
        let (top, is_relative) = number(field.read_one(high)?)?;
        let unit = high
            .trim_start_matches(|letter: char| !letter.is_alphabetic() && !"/%".contains(letter));
        // A scale is a word that leaves the number a plain one, as `k` does and `a` in `a day` does
        // not.
        let after_word = unit.trim_start_matches(char::is_alphabetic);
        let word = &unit[..unit.len() - after_word.len()];
        let is_scale = units::read(&format!("1 {word}"), field.unit())
            .is_ok_and(|reading| reading.value > 1.0);
        let unscaled = if is_scale { after_word } else { unit };
        let is_bare = low.ends_with(|last: char| last.is_ascii_digit());
        let endings = [
            is_bare.then_some(unit),
            (field.unit() != Unit::Seconds).then_some(unscaled),
            (!is_bare).then_some(""),
        ];
        let mut bottoms = endings
            .into_iter()
            .flatten()
            .filter_map(|ending| field.read_one(&format!("{low} {ending}")).and_then(number).ok());
        match bottoms.find(|(bottom, relative)| *bottom <= top && *relative == is_relative) {
            Some((low, _)) => Ok(Self { low, high: top, is_relative }),
            None => {
                Err(field.read_one(low).err().filter(|_| !is_bare).unwrap_or(FieldError::NotARange))
            }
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
        if self.is_relative {
            return Value::Relative(number);
        }
        let number = number.clamp(field.bounds.0, field.bounds.1);
        Value::Number(match field.kind {
            Kind::Whole | Kind::Retention | Kind::Bucket => number.round(),
            Kind::Window => (number / MINUTE).round() * MINUTE,
            _ => number,
        })
    }

    pub fn ends(self, field: &Field) -> [Value; 2] {
        [-Z_95, Z_95].map(|deviations| self.at(field, deviations))
    }
}
