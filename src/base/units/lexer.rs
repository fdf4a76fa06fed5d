//! Splits a typed quantity into tokens, and drops the nouns.

use super::number::{Doubt, take_number};
use super::vocabulary::{Word, is_among, meaning};
use super::{DAY, ReadError, Unit, print};

/// One piece of a quantity. Numbers and most operators are words; `Open` and `Close` are brackets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Word(Word),
    Minus,
    Open,
    Close,
}

/// A quantity as the parser takes it: its tokens in order, with the nouns dropped.
pub struct Tokens {
    pub list: Vec<Token>,
    /// A dropped word that stood where a unit could, and so may be a mistyped one.
    pub suspect: Option<String>,
}

/// What a quantity is commonly said to be "per" without that changing it.
const DIVIDING_NOUNS: &str = "node dc datacenter key user row partition device sensor channel \
                              vehicle car host server machine instance replica event message \
                              record query page rack shard";
const HEDGES: &str = "about approx approximately around roughly circa up to max avg average some";

/// Splits `text` for a field measured in `field`, which settles what letters such as `m` mean.
pub fn tokens(text: &str, field: Unit) -> Result<Tokens, ReadError> {
    let text: String = text.chars().map(plain).collect();
    let mut tokens = Tokens { list: Vec::new(), suspect: None };
    let mut doubt = None;
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let starts_fraction =
            matches!(first, '.' | ',') && rest[1..].starts_with(|next: char| next.is_ascii_digit());
        let follows_word = !matches!(
            tokens.list.last(),
            None | Some(Token::Open | Token::Word(Word::Times | Word::Per))
        );
        let earlier_doubt = doubt.take();
        let mut token = None;
        if first.is_ascii_digit() || (starts_fraction && !follows_word) {
            let (number, after) = take_number(rest).ok_or(ReadError::DigitGroups)?;
            (token, doubt, rest) =
                (Some(Token::Word(Word::Numeral(number.value))), number.doubt, after);
        } else if first.is_alphabetic() {
            let (word, after) =
                rest.split_at(rest.find(|next: char| !next.is_alphabetic()).unwrap_or(rest.len()));
            (token, rest) = (tokens.word(word, field)?, after);
        } else {
            rest = &rest[first.len_utf8()..];
            match first {
                '~' | '≈' | '$' | '=' | '<' | '≤' => {}
                '.' | ',' if rest.is_empty() || rest.starts_with(' ') => {}
                _ => token = Some(symbol(first)?),
            }
        }
        if let Some(doubt) = earlier_doubt {
            settle(doubt, token, field)?;
        }
        tokens.list.extend(token);
        rest = rest.trim_start();
    }
    doubt.map_or(Ok(()), |doubt| settle(doubt, None, field))?;
    Ok(tokens)
}

impl Tokens {
    fn word(&mut self, written: &str, field: Unit) -> Result<Option<Token>, ReadError> {
        let lower = written.to_ascii_lowercase();
        let last = self.list.last().copied();
        let is_an_article = lower == "a" || lower == "an";
        if (last.is_none() && is_among(HEDGES, &lower))
            || (is_an_article
                && last == Some(Token::Word(Word::Numeral(0.5)))
                && field == Unit::Seconds)
        {
            return Ok(None);
        }
        let mut earlier =
            self.list.iter().rev().filter(|token| !matches!(token, Token::Word(Word::Numeral(_))));
        // In `2B / 5M users` the capital keeps M a million.
        let is_millions =
            written == "M" && matches!(self.list.last(), Some(Token::Word(Word::Numeral(_))));
        let divides = earlier.next() == Some(&Token::Word(Word::Per)) && !is_millions;
        let word = meaning(written, field, divides)?;
        let word = match (last, word) {
            // `a million`, `twenty four`.
            (Some(Token::Word(Word::Per)), Word::Scale(scale)) if self.list.len() == 1 => {
                self.list.pop();
                Word::Numeral(scale)
            }
            (
                Some(Token::Word(Word::Numeral(tens @ 20.0..100.0))),
                Word::Numeral(units @ 1.0..10.0),
            ) => {
                self.list.pop();
                Word::Numeral(tens + units)
            }
            // It may be a number that is not known here.
            (None, Word::Noun) if field != Unit::Count => {
                return Err(ReadError::UnknownWord(written.to_owned()));
            }
            _ => word,
        };
        if word != Word::Noun {
            return Ok(Some(Token::Word(word)));
        }
        let is_expected = is_among(DIVIDING_NOUNS, lower.trim_end_matches('s'));
        // A `per` or an `of` is dropped with its noun.
        if matches!(last, Some(Token::Word(Word::Per | Word::Of))) {
            self.list.pop();
        }
        let stands_for_unit = match last {
            Some(Token::Word(Word::Per)) => !is_expected,
            Some(Token::Word(Word::Numeral(_))) => {
                divides || !matches!(field, Unit::Rate | Unit::Count)
            }
            _ => false,
        };
        if stands_for_unit {
            self.suspect.get_or_insert_with(|| written.to_owned());
        }
        Ok(None)
    }
}

/// Refuses `1,500 TB` and `1.500/s`, where both readings are plausible, and lets `83,335/s` and
/// `1.125 TB` pass.
fn settle(doubt: Doubt, next: Option<Token>, field: Unit) -> Result<(), ReadError> {
    let is_ratio = matches!(field, Unit::Share | Unit::Factor);
    let unit = match next {
        Some(Token::Word(Word::Scale(unit) | Word::Size(unit))) => unit,
        Some(Token::Word(Word::Time(seconds))) if seconds > DAY => 1e3,
        Some(Token::Word(Word::Percent)) => 1e12,
        _ if is_ratio => 1e12,
        _ => 1.0,
    };
    let is_ambiguous = match doubt.separator {
        ',' => {
            unit >= 1e12 || matches!(next, Some(Token::Word(Word::Scale(scale))) if scale >= 1e6)
        }
        _ => field != Unit::Dollars && !is_ratio && (unit == 1.0 || doubt.grouped % 100.0 == 0.0),
    };
    if is_ambiguous {
        let decimal = print::digits(doubt.grouped / 1e3, 6);
        return Err(ReadError::TwoReadings(
            print::digits(doubt.grouped, 6).replace(',', ""),
            decimal,
        ));
    }
    Ok(())
}

fn symbol(symbol: char) -> Result<Token, ReadError> {
    Ok(match symbol {
        '*' | '×' | '·' => Token::Word(Word::Times),
        '/' | '÷' | ':' => Token::Word(Word::Per),
        '+' => Token::Word(Word::Plus),
        '%' => Token::Word(Word::Percent),
        '-' | '−' => Token::Minus,
        '(' => Token::Open,
        ')' => Token::Close,
        _ => return Err(ReadError::UnknownWord(symbol.to_string())),
    })
}

/// Full-width forms become ASCII, and every kind of space a plain one.
pub fn plain(letter: char) -> char {
    match letter {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(letter as u32 - 0xfee0).unwrap_or(letter),
        '’' => '\'',
        '\u{200b}' | '\u{feff}' => ' ',
        _ if letter.is_whitespace() => ' ',
        _ => letter,
    }
}
