//! Collections, tuples and user types as CQL or JSON spells them, encoded as Cassandra stores them.
//! The type leads the reading, so nesting is never deeper than the schema's.

use std::borrow::Cow;

use super::moment::DateOrder;
use super::scalar::{self, Fault};
use crate::formats::cql::types::{Native, Type, UserType};
use crate::formats::sstable::Value;

/// Sixteen times what Cassandra accepts in one write.
const HEAVIEST_BUFFER: usize = 256 << 20;

/// How this sample's author writes things.
#[derive(Clone, Copy, Debug)]
pub struct Habits {
    pub dates: Option<DateOrder>,
    pub has_decimal_commas: bool,
}

impl Habits {
    /// Works out the order of dates from the text, and assumes decimal points.
    pub fn of(text: &str) -> Self {
        Self { dates: DateOrder::evident_in(text), has_decimal_commas: false }
    }
}

/// Encodes the whole text of a CSV field or a printed cell, in which a string has no quotes.
pub fn encode_field(
    kind: &Type,
    text: &str,
    habits: Habits,
    out: &mut Vec<u8>,
) -> Result<(), Fault> {
    match kind {
        Type::Frozen(inner) => encode_field(inner, text, habits, out),
        Type::Native(native) => scalar::encode(*native, text, habits, out),
        Type::Custom(_) => scalar::encode(Native::Blob, text, habits, out),
        _ => {
            let mut literal = Literal::new(text, habits);
            literal.composite(kind, out)?;
            if literal.rest.trim().is_empty() { Ok(()) } else { Err(Fault::Invalid) }
        }
    }
}

/// A position in CQL or JSON text, from which values are read one after another.
pub struct Literal<'t> {
    pub rest: &'t str,
    habits: Habits,
}

impl<'t> Literal<'t> {
    /// Decimal commas are turned off, since a comma here divides one value from the next.
    pub fn new(text: &'t str, habits: Habits) -> Self {
        Self { rest: text, habits: Habits { has_decimal_commas: false, ..habits } }
    }

    /// Passes over spaces, then takes `symbol` and returns true if it comes next.
    pub fn take(&mut self, symbol: char) -> bool {
        self.rest = self.rest.trim_ascii_start();
        let Some(rest) = self.rest.strip_prefix(symbol) else { return false };
        self.rest = rest;
        true
    }

    /// Passes over spaces, then takes `null`, `NULL` or `None` and returns true if one comes next.
    pub fn take_null(&mut self) -> bool {
        self.rest = self.rest.trim_ascii_start();
        let after = ["null", "None", "NULL"].iter().find_map(|word| self.rest.strip_prefix(word));
        let Some(rest) = after.filter(|after| !after.starts_with(char::is_alphanumeric)) else {
            return false;
        };
        self.rest = rest;
        true
    }

    /// Takes `""` and returns true if it comes next, with no space before it.
    pub fn take_empty(&mut self) -> bool {
        let Some(rest) = self.rest.strip_prefix("\"\"") else { return false };
        self.rest = rest;
        true
    }

    /// A CQL string, which doubles its quotes, or a JSON one, which escapes them.
    pub fn quoted(&mut self) -> Option<Cow<'t, str>> {
        let text = self.rest.trim_ascii_start();
        let bytes = text.as_bytes();
        let quote = *bytes.first().filter(|first| matches!(first, b'\'' | b'"'))?;
        let (mut end, mut is_escaped) = (1, false);
        loop {
            let stops =
                |byte: &u8| *byte == quote || (quote == b'"' && matches!(byte, b'\\' | b'\n'));
            end += bytes.get(end..)?.iter().position(stops)?;
            match (bytes[end], bytes.get(end + 1)) {
                (b'\n', _) => return None,
                (b'\\', _) | (b'\'', Some(b'\'')) => (end, is_escaped) = (end + 2, true),
                _ => break,
            }
        }
        self.rest = &text[end + 1..];
        Some(match (is_escaped, quote) {
            (false, _) => text[1..end].into(),
            (true, b'"') => serde_json::from_str::<String>(&text[..=end]).ok()?.into(),
            (true, _) => text[1..end].replace("''", "'").into(),
        })
    }

    /// Unquoted text up to the next divider. A colon followed by a digit is inside a time or an
    /// address.
    fn bare(&mut self, is_key: bool) -> &'t str {
        let bytes = self.rest.as_bytes();
        let is_clock = |at: usize| {
            bytes[at + 1..].first().is_some_and(u8::is_ascii_digit)
                && bytes[..at].last().is_some_and(u8::is_ascii_digit)
                && at > 10
        };
        let ends = |at: &usize| {
            b",]})\n".contains(&bytes[*at]) || (is_key && bytes[*at] == b':' && !is_clock(*at))
        };
        let (word, rest) = self.rest.split_at((0..bytes.len()).find(ends).unwrap_or(bytes.len()));
        self.rest = rest;
        word.trim()
    }

    /// Reads one value of type `kind`, quoted or bare, and appends its stored form to `out`.
    pub fn value(&mut self, kind: &Type, out: &mut Vec<u8>) -> Result<(), Fault> {
        self.part(kind, false, out)
    }

    fn part(&mut self, kind: &Type, is_key: bool, out: &mut Vec<u8>) -> Result<(), Fault> {
        match (self.quoted(), kind) {
            // JSON puts quotes round every map key, even one that is a collection itself.
            (Some(text), _) => encode_field(kind, &text, self.habits, out),
            (None, Type::Frozen(inner)) => self.part(inner, is_key, out),
            (None, Type::Native(_) | Type::Custom(_)) => match self.bare(is_key) {
                word if word.is_empty() || word.starts_with(['"', '\'']) => Err(Fault::Invalid),
                word => encode_field(kind, word, self.habits, out),
            },
            (None, _) => self.composite(kind, out),
        }
    }

    fn composite(&mut self, kind: &Type, out: &mut Vec<u8>) -> Result<(), Fault> {
        let closing = [('[', ']'), ('{', '}'), ('(', ')')]
            .into_iter()
            .find(|(opening, _)| self.take(*opening));
        let (_, closing) = closing.filter(|_| out.len() < HEAVIEST_BUFFER).ok_or(Fault::Invalid)?;
        let mut value = Value::new(kind, out);
        while !self.take(closing) {
            match kind {
                Type::List(element) | Type::Set(element) | Type::Vector(element, _) => {
                    value.push(|out| self.value(element, out))?
                }
                Type::Map(key, mapped) => {
                    value.push(|out| self.part(key, true, out))?;
                    self.expect(':')?;
                    value.push(|out| self.value(mapped, out))?;
                }
                Type::Tuple(parts) => {
                    self.nullable(parts.get(value.parts).ok_or(Fault::Invalid)?, &mut value)?
                }
                Type::User(user) => {
                    self.fields(user, closing, &mut value)?;
                    continue;
                }
                _ => return Err(Fault::Invalid),
            }
            if !self.take(',') && !self.rest.starts_with(closing) {
                return Err(Fault::Invalid);
            }
        }
        match kind {
            Type::Vector(_, dimension) if value.parts != *dimension as usize => Err(Fault::Invalid),
            _ => Ok(()),
        }
    }

    /// Fields may come in any order, and are stored in the declared one.
    fn fields(&mut self, user: &UserType, closing: char, value: &mut Value) -> Result<(), Fault> {
        let mut written = vec![None; user.fields.len()];
        while !self.rest.trim_ascii_start().starts_with(closing) {
            let name = self.quoted().unwrap_or_else(|| self.bare(true).into());
            let field = user
                .fields
                .iter()
                .position(|(known, _)| known.eq_ignore_ascii_case(name.trim_matches('"')));
            self.expect(':')?;
            written[field.ok_or(Fault::Invalid)?] = Some(self.rest);
            self.skip_value().ok_or(Fault::Invalid)?;
            self.take(',');
        }
        user.fields.iter().zip(written).try_for_each(|((_, kind), text)| {
            Literal::new(text.unwrap_or("null"), self.habits).nullable(kind, value)
        })
    }

    fn nullable(&mut self, kind: &Type, value: &mut Value) -> Result<(), Fault> {
        // `COPY TO` prints a null field as nothing at all.
        if self.take_null() || self.rest.starts_with([',', '}', ')']) {
            value.push_null();
            return Ok(());
        }
        value.push(|out| self.value(kind, out))
    }

    /// Passes over one value of any type, up to the comma or bracket after it.
    pub fn skip_value(&mut self) -> Option<()> {
        let mut depth = 0usize;
        loop {
            self.rest =
                &self.rest[self.rest.find(['\'', '"', ',', '[', ']', '{', '}', '(', ')'])?..];
            match self.rest.as_bytes()[0] {
                b'\'' | b'"' => {
                    self.quoted()?;
                    continue;
                }
                b'{' if depth > crate::formats::cql::DEEPEST_NESTING => return None,
                b'[' | b'{' | b'(' => depth += 1,
                _ if depth == 0 => return Some(()),
                b',' => {}
                _ => depth -= 1,
            }
            self.rest = &self.rest[1..];
        }
    }

    fn expect(&mut self, symbol: char) -> Result<(), Fault> {
        if self.take(symbol) { Ok(()) } else { Err(Fault::Invalid) }
    }
}
