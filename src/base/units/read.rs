//! Reads a quantity as people type it.
//!
//! ```text
//! sum     = product { ("+" | "-") product }
//! product = [ measure ] { ("x" | "of" | "/" | ":" | "per") [ measure ] | "qps" | "daily" }
//! measure = part { part }                        1h 30m
//! part    = [ number | "(" sum ")" ] { scale } [ unit | "%" ]
//! ```

use super::lexer::{Token, tokens};
use super::vocabulary::Word;
use super::{DAY, Unit, YEAR, print, take_number};

/// Why a typed quantity was refused, in words for the user.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ReadError {
    #[error("“{0}” is not a unit or a word that fits here.")]
    UnknownWord(String),
    #[error(
        "“per {0}” does not fit this field. Check its spelling, or multiply it out, as in 2M x 20 \
         a day."
    )]
    ForEach(String),
    #[error("The digit groups are uneven. Write it as 1,234,567 or 1234567.")]
    DigitGroups,
    #[error("This could be {0} or {1}.")]
    TwoReadings(String, String),
    #[error("This is not complete. Try {0}.")]
    Incomplete(&'static str),
    #[error("The units do not fit this field. Try {0}.")]
    WrongUnit(&'static str),
    #[error("This does not work out to a finite number.")]
    NotFinite,
}

/// What the text said, before a field gives it meaning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// In base units.
    pub value: f64,
    /// `3x`, `10:1` or `20%`: a multiple of something else.
    pub is_relative: bool,
    /// No unit was written, so the base unit was assumed.
    pub is_bare: bool,
    /// It was written as so much for a length of time, as `5 MB/s` is and `5 MB` is not.
    pub has_period: bool,
    /// It was written with a unit of bytes.
    pub has_size: bool,
    /// It was written with `%`.
    pub is_a_percentage: bool,
    /// It says what it counts, as `800 million rows` does.
    pub counts_things: bool,
}

/// Reads `text` for a field that is measured in `unit`.
pub fn read(text: &str, unit: Unit) -> Result<Reading, ReadError> {
    read_among(text, unit, &[])
}

/// The same, passing over the words in `own`, which only say again what the field is. Each item is
/// a list of words between spaces.
pub fn read_among(text: &str, unit: Unit, own: &[&str]) -> Result<Reading, ReadError> {
    let tokens = tokens(text, unit, own)?;
    let example = example(unit);
    let mut parser = Parser { rest: &tokens.list };
    let measure = parser.sum().filter(|_| parser.rest.is_empty());
    if let Some(word) = tokens.suspect.filter(|_| measure.is_none_or(Measure::is_bare)) {
        return Err(ReadError::UnknownWord(word));
    }
    let mut measure = measure.ok_or(ReadError::Incomplete(example))?;
    if let (Unit::Seconds, Some(number)) = (unit, text.trim().strip_suffix('M'))
        && let Some((number, "")) = take_number(number.trim())
    {
        let number = print::count(number.value);
        return Err(ReadError::TwoReadings(
            format!("{number} minutes"),
            format!("{number} months"),
        ));
    }
    match (unit, measure.bytes, measure.seconds) {
        (Unit::DailyBytes, 0 | 1, 0) => measure.value /= DAY,
        (_, 0, 0) | (Unit::Rate, 0, -1) | (Unit::Seconds, 0, 1) | (Unit::Bytes, 1, 0) => {}
        (Unit::Bandwidth, 1, 0) | (Unit::Bandwidth | Unit::DailyBytes, 0 | 1, -1) => {}
        // `20% a year` and `daily` say their period twice over.
        (Unit::Share, 0, -1) if tokens.list.iter().any(is_yearly) => {
            // `2x a year` and `twice a year` are multiples.
            let is_relative = measure.is_relative || tokens.list.iter().any(is_multiplying);
            measure = Measure { value: measure.value * YEAR, seconds: 0, is_relative, ..measure };
        }
        (Unit::Seconds, 0, -1)
            if !tokens.list.iter().any(|token| matches!(token, Token::Word(Word::Numeral(_)))) =>
        {
            measure.value = 1.0 / measure.value;
        }
        _ => return Err(ReadError::WrongUnit(example)),
    }
    if !measure.value.is_finite() {
        return Err(ReadError::NotFinite);
    }
    Ok(Reading {
        value: measure.value,
        is_relative: measure.is_relative,
        is_bare: measure.is_bare(),
        has_period: measure.seconds < 0,
        has_size: measure.bytes > 0,
        is_a_percentage: tokens.list.contains(&Token::Word(Word::Percent)),
        counts_things: tokens.counts_things,
    })
}

fn is_multiplying(token: &Token) -> bool {
    matches!(token, Token::Word(Word::Times | Word::Numeral(1.0..)))
}

fn is_yearly(token: &Token) -> bool {
    matches!(token, Token::Word(Word::Time(YEAR) | Word::PerTime(YEAR)))
}

fn example(unit: Unit) -> &'static str {
    match unit {
        Unit::Count => "3 or 100k",
        Unit::Bytes => "400 B or 2 TB",
        Unit::Seconds | Unit::Calendar => "90 days or 1h 30m",
        Unit::Rate => "15k/s or 2 million a day",
        Unit::Bandwidth => "30 MB/s",
        Unit::DailyBytes => "4 GB a day",
        Unit::Share => "40%",
        Unit::Factor => "2.5x",
        Unit::Dollars => "$850",
    }
}

/// A value with the powers of bytes and seconds in its unit.
#[derive(Clone, Copy)]
struct Measure {
    value: f64,
    bytes: i32,
    seconds: i32,
    is_relative: bool,
}

impl Measure {
    fn new(value: f64, bytes: i32, seconds: i32) -> Self {
        Self { value, bytes, seconds, is_relative: false }
    }

    fn is_bare(self) -> bool {
        (self.bytes, self.seconds, self.is_relative) == (0, 0, false)
    }

    fn times(self, other: Self) -> Self {
        let product = Self::new(
            self.value * other.value,
            self.bytes + other.bytes,
            self.seconds + other.seconds,
        );
        Self { is_relative: self.is_relative && other.is_relative, ..product }
    }

    fn per(self, other: Self) -> Self {
        let quotient = Self::new(
            self.value / other.value,
            self.bytes - other.bytes,
            self.seconds - other.seconds,
        );
        Self { is_relative: self.is_relative && !other.is_relative, ..quotient }
    }

    fn plus(self, other: Self, sign: f64) -> Option<Self> {
        let unit = |measure: Self| (measure.bytes, measure.seconds, measure.is_relative);
        (unit(self) == unit(other))
            .then_some(Self { value: self.value + sign * other.value, ..self })
    }
}

struct Parser<'t> {
    rest: &'t [Token],
}

impl Parser<'_> {
    fn take<T>(&mut self, accept: impl FnOnce(Token) -> Option<T>) -> Option<T> {
        let (first, rest) = self.rest.split_first()?;
        let taken = accept(*first)?;
        self.rest = rest;
        Some(taken)
    }

    fn skip(&mut self, wanted: Token) -> bool {
        let is_next = self.rest.first() == Some(&wanted);
        if is_next {
            self.rest = &self.rest[1..];
        }
        is_next
    }

    fn skip_word(&mut self, wanted: Word) -> bool {
        self.skip(Token::Word(wanted))
    }

    fn sum(&mut self) -> Option<Measure> {
        let sign = if self.skip(Token::Minus) { -1.0 } else { 1.0 };
        self.skip_word(Word::Plus);
        let mut total = self.product()?;
        total.value *= sign;
        loop {
            let sign = if self.skip_word(Word::Plus) {
                1.0
            } else if self.skip(Token::Minus) {
                -1.0
            } else {
                return Some(total);
            };
            total = total.plus(self.product()?, sign)?;
        }
    }

    fn product(&mut self) -> Option<Measure> {
        if self.skip_word(Word::Times) {
            return Some(Measure { is_relative: true, ..self.measure()? });
        }
        let starts_with_division =
            matches!(self.rest.first()?, Token::Word(Word::Per | Word::PerTime(_)));
        let mut total =
            if starts_with_division { Measure::new(1.0, 0, 0) } else { self.measure()? };
        loop {
            if self.skip_word(Word::Times) || self.skip_word(Word::Of) {
                match self.rest.first() {
                    None | Some(Token::Close) => total.is_relative = true,
                    Some(Token::Word(Word::Per | Word::PerTime(_))) => {}
                    Some(_) => total = total.times(self.measure()?),
                }
            } else if self.skip(Token::Ratio) {
                total = Measure { is_relative: true, ..total.per(self.measure()?) };
            } else if self.skip_word(Word::Per) {
                total = total.per(self.measure()?);
            } else if let Some(&Token::Word(Word::PerTime(seconds))) = self.rest.first() {
                self.rest = &self.rest[1..];
                total = total.per(Measure::new(seconds, 0, 1));
            } else {
                return Some(total);
            }
        }
    }

    fn measure(&mut self) -> Option<Measure> {
        let mut total = self.part()?;
        while total.seconds == 1 && matches!(self.rest.first(), Some(Token::Word(Word::Numeral(_))))
        {
            total = total.plus(self.part()?, 1.0)?;
        }
        Some(total)
    }

    fn part(&mut self) -> Option<Measure> {
        let before = self.rest.len();
        let mut part = Measure::new(1.0, 0, 0);
        if self.skip(Token::Open) {
            part = self.sum().filter(|_| self.skip(Token::Close))?;
        } else if let Some(&Token::Word(Word::Numeral(number))) = self.rest.first() {
            self.rest = &self.rest[1..];
            part.value = number;
        }
        let has_number = self.rest.len() < before;
        while let Some(&Token::Word(Word::Scale(scale))) = self.rest.first().filter(|_| has_number)
        {
            self.rest = &self.rest[1..];
            part.value *= scale;
        }
        let unit = self.take(|token| match token {
            Token::Word(Word::Time(seconds)) => Some(Measure::new(seconds, 0, 1)),
            Token::Word(Word::Size(bytes)) if has_number => Some(Measure::new(bytes, 1, 0)),
            Token::Word(Word::Speed(speed)) if has_number => Some(Measure::new(speed, 1, -1)),
            _ => None,
        });
        if let Some(unit) = unit {
            return Some(part.times(unit));
        }
        if !has_number {
            return None;
        }
        if self.skip_word(Word::Percent) {
            return Some(Measure { value: part.value / 100.0, is_relative: true, ..part });
        }
        Some(part)
    }
}
