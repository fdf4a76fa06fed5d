//! CQL inside the string literals of a program, as in `"CREATE TABLE t (" + " a int" + …`.

use super::lexer::{Kind, Token};

/// Whether a paste's statements are all inside quotes.
pub fn is_in_a_program(tokens: &[Token]) -> bool {
    let is_quoted = |token: &&Token| matches!(token.kind, Kind::QuotedName | Kind::Text);
    !tokens.iter().any(|token| token.is("create"))
        && tokens.iter().filter(is_quoted).any(|token| starts_a_statement(token.text))
}

fn starts_a_statement(literal: &str) -> bool {
    let text = literal.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\\');
    text.get(..7).is_some_and(|start| start.eq_ignore_ascii_case("create "))
}

/// The source with all but its CQL blanked out. Every byte keeps its place, so that a fault is
/// still found by its line and column.
pub fn unwrapped(source: &str, tokens: &[Token]) -> String {
    let blank = |byte: &u8| if *byte == b'\n' { b'\n' } else { b' ' };
    let mut cql: Vec<u8> = source.as_bytes().iter().map(blank).collect();
    let mut is_in_a_statement = false;
    for (index, token) in tokens.iter().enumerate() {
        let follows = |word| index > 0 && tokens[index - 1].is(word);
        let is_a_literal = matches!(token.kind, Kind::QuotedName | Kind::Text);
        let goes_on = is_a_literal
            || ["+", "\\", "(", ")", ".", "append"].iter().any(|joint| token.is(joint))
            || follows("+")
            || follows(".");
        if is_in_a_statement && !goes_on {
            cql[token.offset] = b';';
            is_in_a_statement = false;
        }
        is_in_a_statement |= is_a_literal && starts_a_statement(token.text);
        if is_in_a_statement && is_a_literal {
            let start = token.offset + (token.end - token.offset - token.text.len()) / 2;
            cql[start..][..token.text.len()]
                .copy_from_slice(without_escapes(token.text).as_bytes());
        } else if is_in_a_statement && token.kind == Kind::Word && follows("+") {
            // A variable that is joined in is a placeholder.
            cql[token.offset - 1] = b'$';
            cql[token.offset..token.end].copy_from_slice(token.text.as_bytes());
        }
    }
    String::from_utf8_lossy(&cql).into_owned()
}

fn without_escapes(literal: &str) -> String {
    ["\\n", "\\r", "\\t"].iter().fold(literal.to_owned(), |text, escape| text.replace(escape, "  "))
}
