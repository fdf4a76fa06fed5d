//! Splits pasted CQL into tokens. It passes over comments and cqlsh's prompts, and never fails:
//! what it cannot read becomes a token that no statement accepts.

use super::name::string;

/// What sort of token this is. `Text` is a string, and `Symbol` is any other lone character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A keyword, a bare name or a number.
    Word,
    /// A word with `${keyspace}`, `%s` or their like in it.
    Template,
    QuotedName,
    Text,
    /// A string in which a quote stands for itself, as between `$$`.
    Verbatim,
    /// A backtick or three double quotes, which chat messages and programs put round CQL.
    Fence,
    Symbol,
}

/// A word, quoted text or symbol, with the byte of the source at which it starts.
#[derive(Clone, Copy, Debug)]
pub struct Token<'s> {
    pub kind: Kind,
    /// Without its quotes.
    pub text: &'s str,
    pub offset: usize,
    /// The byte after it, and after any closing quote.
    pub end: usize,
    pub starts_a_line: bool,
}

impl Token<'_> {
    /// Whether this is the keyword or the symbol `wanted`.
    pub fn is(&self, wanted: &str) -> bool {
        matches!(self.kind, Kind::Word | Kind::Symbol) && self.text.eq_ignore_ascii_case(wanted)
    }

    /// What it stands for: a string's own letters, or else its text.
    pub fn value(&self) -> String {
        if self.kind == Kind::Text { self.text.replace("''", "'") } else { self.text.to_owned() }
    }

    /// Adds it to a text as CQL, with plain quotes.
    pub fn spell(&self, out: &mut String) {
        match self.kind {
            Kind::Text | Kind::Verbatim => *out += &string(&self.value()),
            Kind::QuotedName => out.extend(["\"", self.text, "\""]),
            _ => *out += self.text,
        }
    }
}

const LONGEST_PLACEHOLDER: usize = 80;

/// Every token of a paste in order, without its spaces, comments and prompts.
pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let (mut offset, mut starts_a_line) = (prompt_length(source), true);
    let last_comment_end = source.rfind("*/").unwrap_or(0);
    while let Some(first) = source[offset..].chars().next() {
        let rest = &source[offset..];
        starts_a_line |= matches!(first, '\n' | '\r');
        offset += match first {
            ' ' => 1,
            '\n' | '\r' => 1 + prompt_length(&rest[1..]),
            _ if first.is_whitespace() || matches!(first, '\u{feff}' | '\u{200b}') => {
                first.len_utf8()
            }
            _ if rest.starts_with("--")
                || rest.starts_with("//")
                || is_a_remark(&source[..offset], rest) =>
            {
                rest.find(['\n', '\r']).unwrap_or(rest.len())
            }
            // DESCRIBE prints a compact table inside a comment that opens with a warning.
            '/' if rest.starts_with("/*")
                && rest[2..].trim_start().starts_with("Warning: Table") =>
            {
                2
            }
            '/' if rest.starts_with("/*") && offset + 2 <= last_comment_end => {
                rest[2..].find("*/").map_or(2, |end| end + 4)
            }
            _ => {
                let (kind, text, length) = token(&source[..offset], rest, first);
                tokens.push(Token { kind, text, offset, end: offset + length, starts_a_line });
                starts_a_line = false;
                length
            }
        };
    }
    tokens
}

/// `#` starts no comment in CQL, though people use it for one. Joined to CQL, it may be a slip.
fn is_a_remark(before: &str, rest: &str) -> bool {
    let Some(after) = rest.strip_prefix('#') else { return false };
    let is_a_keyword = after.bytes().take(2).all(|letter| letter.is_ascii_uppercase());
    let mut line = after.chars().take_while(|letter| *letter != '\n').take(200);
    !before.ends_with(char::is_alphanumeric)
        && (after.starts_with([' ', '#'])
            || !(is_a_keyword || line.any(|letter| "=(;".contains(letter))))
}

/// The kind, the text and the length of the token that `rest` starts with.
fn token<'s>(before: &str, rest: &'s str, first: char) -> (Kind, &'s str, usize) {
    let is_a_name_next = || rest[3..].starts_with(|next: char| next == '"' || next.is_lowercase());
    let (kind, length) = match first {
        '`' => (Kind::Fence, 1),
        '"' if rest.starts_with("\"\"\"")
            && (!is_a_name_next() || starts_a_statement(&rest[3..])) =>
        {
            (Kind::Fence, 3)
        }
        _ if let Some(quoted) = quoted(rest, first).filter(|_| !is_apostrophe(before, first)) => {
            return quoted;
        }
        _ => match word_length(rest) {
            (0, _) => (Kind::Symbol, first.len_utf8()),
            (length, true) => (Kind::Template, length),
            (length, false) => (Kind::Word, length),
        },
    };
    (kind, &rest[..length], length)
}

/// Whether a string has `${name}`, `%s` or their like in it.
pub fn has_a_placeholder(text: &str) -> bool {
    text.contains(['$', '%', '{', '@', '?'])
        && tokens(text).iter().any(|token| token.kind == Kind::Template)
}

/// `cqlsh:shop> ` or `   ... ` at the start of a line.
fn prompt_length(line: &str) -> usize {
    let text = line.trim_start_matches([' ', '\t']);
    let indent = line.len() - text.len();
    if text.starts_with("...") {
        return indent + 3;
    }
    let end = text
        .bytes()
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"_@:-.".contains(byte))
        .count();
    if text[end..].starts_with('>') && text[..end].contains("cqlsh") {
        indent + end + 1
    } else {
        indent
    }
}

fn quoted(rest: &str, first: char) -> Option<(Kind, &str, usize)> {
    let (kind, opening, closing) = match first {
        '\'' => (Kind::Text, 1, "'"),
        '"' => (Kind::QuotedName, 1, "\""),
        // Word processors and chat programs curl quotes.
        '‘' | '’' => (Kind::Verbatim, 3, "’"),
        '“' => (Kind::QuotedName, 3, "”"),
        '$' if rest.starts_with("$$") => (Kind::Verbatim, 2, "$$"),
        _ => return None,
    };
    let body = &rest[opening..];
    let mut letters = body.char_indices();
    while let Some((index, letter)) = letters.next() {
        let here = &body[index..];
        if here.starts_with(closing) {
            if opening > 1 || !here[1..].starts_with(closing) {
                return Some((kind, &body[..index], opening + index + closing.len()));
            }
            letters.next();
        } else if (letter == first && opening == 3)
            || (letter == '\n' && starts_a_statement(&here[1..]))
        {
            // An unclosed quote must not swallow the statements after it.
            return None;
        }
    }
    None
}

fn is_apostrophe(before: &str, quote: char) -> bool {
    matches!(quote, '\'' | '’') && before.ends_with(char::is_alphabetic)
}

fn starts_a_statement(line: &str) -> bool {
    line.trim_start_matches([' ', '\t'])
        .get(..7)
        .is_some_and(|start| start.eq_ignore_ascii_case("create "))
}

/// The length of a run of letters, digits and placeholders, and whether it has a placeholder.
fn word_length(rest: &str) -> (usize, bool) {
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let bytes = rest.as_bytes();
    if rest.get(..36).is_some_and(|start| bytes[8] == b'-' && uuid::Uuid::try_parse(start).is_ok())
    {
        return (36, false);
    }
    let is_number = bytes[0].is_ascii_digit();
    let (mut length, mut is_template) = (0, false);
    loop {
        length += bytes[length..].iter().take_while(|byte| is_letter(byte)).count();
        let near = &bytes[length..bytes.len().min(length + LONGEST_PLACEHOLDER)];
        let through = |end: &[u8]| {
            near.windows(end.len()).position(|window| window == end).map(|at| at + end.len())
        };
        let name = || near.iter().skip(1).take_while(|byte| is_letter(byte)).count();
        let placeholder = match near {
            [b'.' | b'-' | b'+', b'0'..=b'9', ..] if is_number => {
                length += 1;
                continue;
            }
            [b'$' | b'#', b'{', ..] => through(b"}"),
            [b'{', b'{', ..] => through(b"}}"),
            [b'%', b'(', ..] => {
                through(b")").filter(|end| near.get(*end).is_some_and(is_letter)).map(|end| end + 1)
            }
            [b'{', ..] if name() > 0 && near.get(name() + 1) == Some(&b'}') => Some(name() + 2),
            [mark @ (b'$' | b'%' | b'@'), ..] if name() > 0 => {
                Some(name() + 1 + usize::from(near.get(name() + 1) == Some(mark)))
            }
            [b'?', ..] => Some(1),
            _ => None,
        };
        match placeholder {
            Some(more) => (length, is_template) = (length + more, true),
            None => return (length, is_template),
        }
    }
}
