//! Splits a typed quantity into tokens, and drops the words that cannot change its meaning.

use super::number::{Doubt, take_number};
use super::vocabulary::{COUNTED, FILLERS, HARMLESS, HEDGES, Word, is_among, meaning};
use super::{DAY, ReadError, Unit, YEAR, print};

/// One piece of a quantity. Numbers and most operators are words; `Open` and `Close` are brackets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Word(Word),
    Minus,
    /// The colon in `10:1`.
    Ratio,
    Open,
    Close,
}

const YEARS: Token = Token::Word(Word::Time(YEAR));

/// A quantity as the parser takes it: its tokens in order, with the nouns dropped.
#[derive(Default)]
pub struct Tokens {
    pub list: Vec<Token>,
    /// A dropped word that stood where a unit could, and so may be a mistyped one.
    pub suspect: Option<String>,
    /// A number was followed by what it counts, as in `800 million rows`.
    pub counts_things: bool,
    /// The `user` of `per user`, where the field is not for each of those.
    divisor: Option<String>,
}

/// Splits `text` for a field measured in `field`, which settles what letters such as `m` mean.
/// `own` lists the words that only say again what the field is.
pub fn tokens(text: &str, field: Unit, own: &[&str]) -> Result<Tokens, ReadError> {
    let text: String = text.chars().map(plain).collect();
    let mut tokens = Tokens::default();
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
            (token, doubt, rest) = (
                Some(Token::Word(Word::Numeral(number.value))),
                number.doubt,
                without_hyphen(after),
            );
        } else if let Some(after) = after_striping(rest) {
            rest = after;
        } else if first.is_alphabetic() {
            let (word, after) =
                rest.split_at(rest.find(|next: char| !next.is_alphabetic()).unwrap_or(rest.len()));
            (token, rest) = (tokens.word(word, field, own)?, after);
        } else {
            rest = &rest[first.len_utf8()..];
            match first {
                '~' | '≈' | '$' | '=' | '<' | '≤' => {}
                ':' if tokens.list.is_empty() => {}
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
    // In `2M users x 20 per user` the product has already counted them.
    match tokens.divisor.take() {
        Some(noun) if !tokens.is_a_product() => Err(ReadError::ForEach(noun)),
        _ => Ok(tokens),
    }
}

/// The hyphen in `14-node` and `90-day` is no minus sign.
fn without_hyphen(text: &str) -> &str {
    text.strip_prefix('-').filter(|word| word.starts_with(char::is_alphabetic)).unwrap_or(text)
}

/// What follows `RAID0`, the only level that keeps all of the disks' space.
fn after_striping(text: &str) -> Option<&str> {
    let (word, level) = text.split_at_checked(4)?;
    let after = level.trim_start_matches([' ', '-']).strip_prefix('0')?;
    word.eq_ignore_ascii_case("raid").then_some(after)
}

impl Tokens {
    fn word(
        &mut self,
        written: &str,
        field: Unit,
        own: &[&str],
    ) -> Result<Option<Token>, ReadError> {
        let lower = written.to_ascii_lowercase();
        let last = self.list.last().copied();
        let is_half_of = is_among("a an", &lower) && last == Some(Token::Word(Word::Numeral(0.5)));
        if is_among(FILLERS, &lower)
            || (last.is_none() && is_among(HEDGES, &lower))
            || (is_half_of && matches!(field, Unit::Seconds | Unit::Bytes))
        {
            return Ok(None);
        }
        let is_listed = |list: &&str| {
            is_among(list, &lower) || lower.strip_suffix('s').is_some_and(|one| is_among(list, one))
        };
        if own.iter().any(is_listed) {
            self.counts_things |= self.ends_with_a_number();
            self.list.pop_if(|last| matches!(last, Token::Word(Word::Per | Word::Of)));
            return Ok(None);
        }
        let mut earlier =
            self.list.iter().rev().filter(|token| !matches!(token, Token::Word(Word::Numeral(_))));
        // In `2B / 5M users` the capital keeps M a million.
        let is_millions = written == "M" && matches!(last, Some(Token::Word(Word::Numeral(_))));
        let divides = earlier.next() == Some(&Token::Word(Word::Per)) && !is_millions;
        let word = match (last, meaning(written, field, divides)?) {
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
            (_, Word::Time(_)) if lower == "m" && self.list.contains(&YEARS) => {
                return Err(ReadError::TwoReadings("months (write mo)".into(), "minutes".into()));
            }
            (_, Word::Noun) => {
                let is_a_unit_due = divides || !matches!(field, Unit::Rate | Unit::Count);
                let [is_harmless, is_usual] = [HARMLESS, COUNTED].map(|list| is_listed(&list));
                let is_suspect = match last {
                    Some(Token::Word(Word::Per)) => !is_usual,
                    Some(Token::Word(Word::Numeral(_))) => is_a_unit_due,
                    _ => false,
                };
                if is_suspect {
                    self.suspect.get_or_insert_with(|| written.to_owned());
                }
                return self.pass_over(written, is_harmless).map(|()| None);
            }
            (_, word) => word,
        };
        Ok(Some(Token::Word(word)))
    }

    /// Any noun may say what a number counts, or follow `of`. Elsewhere it must be known to be
    /// harmless, since `compressed` or `in each region` changes what the number is.
    fn pass_over(&mut self, noun: &str, is_harmless: bool) -> Result<(), ReadError> {
        match self.list.pop_if(|last| matches!(last, Token::Word(Word::Per | Word::Of))) {
            Some(Token::Word(Word::Per)) => self.divisor = Some(noun.to_owned()),
            Some(_) => {}
            None if self.ends_with_a_number() => self.counts_things = true,
            None if is_harmless => {}
            None => return Err(ReadError::UnknownWord(noun.to_owned())),
        }
        Ok(())
    }

    fn ends_with_a_number(&self) -> bool {
        matches!(self.list.last(), Some(Token::Word(Word::Numeral(_) | Word::Scale(_))))
    }

    /// Two numbers are multiplied, which `3 times a day` does not do.
    fn is_a_product(&self) -> bool {
        let is_a_factor = |pair: &[Token]| {
            matches!(pair, [Token::Word(Word::Times), Token::Open | Token::Word(Word::Numeral(_))])
        };
        self.list.windows(2).any(is_a_factor)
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
        '/' | '÷' => Token::Word(Word::Per),
        ':' => Token::Ratio,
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
