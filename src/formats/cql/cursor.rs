//! A position in one statement's tokens, and the pieces that every statement is made of.

use super::lexer::{Kind, Token};
use crate::base::units::print::excerpt;

/// What went wrong, and at which byte of the source.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub offset: usize,
    pub message: String,
}

/// The unread tokens of one statement. A copy keeps its place, for looking ahead or for a fault.
#[derive(Clone, Copy)]
pub struct Cursor<'t> {
    rest: &'t [Token<'t>],
    /// Where the statement ends.
    end: usize,
}

/// A keyspace, if one was written, and a name.
pub type Qualified = (Option<String>, String);

impl<'t> Cursor<'t> {
    /// Starts at the first of one statement's tokens.
    pub fn new(tokens: &'t [Token<'t>]) -> Self {
        Self { rest: tokens, end: tokens.last().map_or(0, |last| last.end) }
    }

    /// The token so many places on, where 0 is the next. `None` past the statement's end.
    pub fn peek(&self, ahead: usize) -> Option<&'t Token<'t>> {
        self.rest.get(ahead)
    }

    /// Whether the token so many places on is the keyword or symbol `wanted`, in any letter case.
    pub fn sees(&self, ahead: usize, wanted: &str) -> bool {
        self.peek(ahead).is_some_and(|token| token.is(wanted))
    }

    /// Takes the next token, whatever it is. `None` at the statement's end.
    pub fn advance(&mut self) -> Option<&'t Token<'t>> {
        self.rest.split_off_first()
    }

    /// Takes these keywords or symbols, separated by spaces, if all of them come next.
    pub fn take(&mut self, wanted: &str) -> bool {
        // Most tries fail on their first letter, and a large schema makes millions.
        if !self.peek(0).is_some_and(|token| {
            token
                .text
                .as_bytes()
                .first()
                .is_some_and(|first| first.eq_ignore_ascii_case(&wanted.as_bytes()[0]))
        }) {
            return false;
        }
        let is_next = wanted.split(' ').enumerate().all(|(ahead, word)| self.sees(ahead, word));
        if is_next {
            self.rest = &self.rest[wanted.split(' ').count()..];
        }
        is_next
    }

    /// As `take`, but it is a fault if they do not come next.
    pub fn expect(&mut self, wanted: &str) -> Result<(), Fault> {
        if self.take(wanted) {
            Ok(())
        } else {
            Err(self.expected(&format!("“{}”", wanted.to_uppercase())))
        }
    }

    /// A fault placed at the next token, or at the statement's end if none is left.
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault {
            offset: self.peek(0).map_or(self.end, |token| token.offset),
            message: message.into(),
        }
    }

    /// A fault that says `what` should come next, and what was found instead.
    pub fn expected(&self, what: &str) -> Fault {
        self.fault(match self.peek(0) {
            Some(token) => format!("Expected {what}, but found “{}”.", excerpt(token.text)),
            None => format!("Expected {what}, but the statement ends."),
        })
    }

    /// A name as Cassandra stores it. A placeholder gives its own letters, so that the table can
    /// still be created.
    pub fn name(&mut self) -> Result<String, Fault> {
        if self.sees(0, "<") && self.sees(2, ">") {
            self.advance();
            let name = self.name()?;
            self.advance();
            return Ok(name);
        }
        let name = match self.peek(0) {
            Some(Token { kind: Kind::Word, text, .. }) => text.to_ascii_lowercase(),
            Some(Token { kind: Kind::QuotedName, text, .. }) if !text.is_empty() => {
                text.replace("\"\"", "\"")
            }
            Some(Token { kind: Kind::Template, text, .. }) => {
                let words = text
                    .split(|letter: char| !letter.is_ascii_alphanumeric())
                    .filter(|word| word.len() > 1);
                let name = words.collect::<Vec<_>>().join("_").to_ascii_lowercase();
                if name.is_empty() { "placeholder".to_owned() } else { name }
            }
            _ => return Err(self.expected("a name")),
        };
        self.advance();
        Ok(name)
    }

    /// Reads `name` or `keyspace.name`.
    pub fn qualified_name(&mut self) -> Result<Qualified, Fault> {
        let first = self.name()?;
        Ok(if self.take(".") { (Some(first), self.name()?) } else { (None, first) })
    }

    /// Items between commas, up to `closing`. Trailing and doubled commas are legal.
    pub fn each(
        &mut self,
        closing: &str,
        mut item: impl FnMut(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        loop {
            while self.take(",") {}
            if self.take(closing) {
                return Ok(());
            }
            item(self)?;
            if !self.sees(0, ",") && !self.sees(0, closing) {
                return Err(self.expected(&format!("“,” or “{closing}”")));
            }
        }
    }

    /// Passes over one token, or a bracket with all that is in it.
    pub fn skip_one(&mut self) {
        let mut depth = 0usize;
        while let Some(token) = self.advance() {
            depth += usize::from(token.is("(") || token.is("{") || token.is("["));
            depth =
                depth.saturating_sub(usize::from(token.is(")") || token.is("}") || token.is("]")));
            if depth == 0 {
                return;
            }
        }
    }

    /// The tokens taken since the cursor stood at `start`, as one line of CQL.
    pub fn spelled_since(&self, start: Self) -> String {
        let mut spelled = String::new();
        let mut previous_end = usize::MAX;
        for token in &start.rest[..start.rest.len() - self.rest.len()] {
            if token.offset > previous_end {
                spelled.push(' ');
            }
            token.spell(&mut spelled);
            previous_end = token.end;
        }
        spelled
    }
}
