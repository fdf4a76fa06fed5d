//! Splits tokens into statements, and tells a mistyped one from the prose and queries around it.

use super::check_option::{PROPERTIES, is_near};
use super::cursor::{Cursor, Fault};
use super::lexer::{Kind, Token};
use crate::base::units::print::excerpt;

const OBJECTS: [&str; 7] =
    ["table", "keyspace", "columnfamily", "type", "index", "custom", "materialized"];
/// The first words of statements that say nothing about a table's definition.
const OTHER_VERBS: [&str; 14] = [
    "select", "insert", "update", "delete", "describe", "desc", "grant", "revoke", "copy", "begin",
    "apply", "truncate", "drop", "list",
];

/// A statement ends at a semicolon or, where that is missing, at the start of the next.
pub fn split<'t>(tokens: &'t [Token<'t>]) -> Vec<Cursor<'t>> {
    let mut statements = Vec::new();
    let mut start = 0;
    for (index, token) in tokens.iter().enumerate() {
        let is_semicolon = token.is(";");
        if is_semicolon || starts_a_statement(token, tokens.get(index + 1)) {
            if index > start {
                statements.push(Cursor::new(&tokens[start..index]));
            }
            start = index + usize::from(is_semicolon);
        }
    }
    if tokens.len() > start {
        statements.push(Cursor::new(&tokens[start..]));
    }
    statements
}

fn starts_a_statement(token: &Token, next: Option<&Token>) -> bool {
    let names_an_object = || next.is_some_and(|next| OBJECTS.iter().any(|word| next.is(word)));
    let is_a_verb = || {
        token.is("alter")
            || token.is("drop")
            || (token.starts_a_line && is_near(token.text, "create"))
    };
    token.is("create") || token.is("use") || (names_an_object() && is_a_verb())
}

/// Checks that nothing of a statement is left. With no semicolon, prose or a query may follow.
pub fn end(cursor: &Cursor, expected: &str) -> Result<(), Fault> {
    let Some(next) = cursor.peek(0) else { return Ok(()) };
    let is_apart = next.starts_a_line || next.kind == Kind::Fence;
    let continues = ["with", "and", "using"].iter().any(|word| is_near(next.text, word));
    if is_another_verb(cursor) || (is_apart && !continues && !has_options(cursor)) {
        Ok(())
    } else {
        Err(cursor.expected(expected))
    }
}

/// Whether these are a table's options, cut off from it by a semicolon.
pub fn is_stray_options(cursor: &Cursor) -> bool {
    let starts_anew = ["create", "alter"].iter().any(|verb| cursor.sees(0, verb));
    !starts_anew && !is_another_verb(cursor) && !has_a_definition(cursor) && has_options(cursor)
}

/// What is wrong with a statement that starts with no known word, if it is part of a schema.
pub fn mistyped(cursor: &Cursor) -> Option<Fault> {
    let first = cursor.peek(0).filter(|_| !is_another_verb(cursor))?;
    let words: Vec<&str> = (0..5).map_while(|at| Some(cursor.peek(at)?.text)).collect();
    let is_a_use =
        (2..5).contains(&words.len()) && is_near(&words[..words.len() - 1].concat(), "use");

    let names_an_object = OBJECTS.iter().any(|object| cursor.sees(1, object));
    let verb = ["create", "alter"].into_iter().find(|verb| is_near(first.text, verb));
    let has_a_body = || places(cursor).any(|at| cursor.sees(at, "(") || cursor.sees(at, "add"));
    let word = excerpt(first.text);
    let message = match verb {
        Some(verb) if names_an_object && has_a_body() => {
            format!("“{word}” starts no statement. Did you mean {}?", verb.to_uppercase())
        }
        _ if is_a_use => format!("“{word}” starts no statement. Did you mean USE?"),
        _ if !first.starts_a_line && first.kind == Kind::Word && words.len() < 3 => {
            format!("“{word}” stands after a semicolon. Does it belong before it?")
        }
        _ if has_a_definition(cursor) => format!("Expected CREATE or ALTER, but found “{word}”."),
        _ if has_options(cursor) => {
            "These options belong to no table. Remove the semicolon before them.".to_owned()
        }
        _ => return None,
    };
    Some(cursor.fault(message))
}

fn is_another_verb(cursor: &Cursor) -> bool {
    OTHER_VERBS.iter().any(|verb| cursor.sees(0, verb))
}

fn places(cursor: &Cursor) -> impl Iterator<Item = usize> {
    (0..).take_while(|ahead| cursor.peek(*ahead).is_some())
}

/// Whether there is a primary key in a list of columns, an index's target, a type's fields or a
/// change to a table.
fn has_a_definition(cursor: &Cursor) -> bool {
    let has = |word| places(cursor).any(|at| cursor.sees(at, word));
    let opens_after_a_name = |at| cursor.sees(at + 2, "(") || cursor.sees(at + 4, "(");
    let is_altered =
        |at| [at + 2, at + 4].iter().any(|at| cursor.sees(*at, "add") || cursor.sees(*at, "drop"));
    places(cursor).any(|at| {
        (cursor.sees(at, "primary") && cursor.sees(at + 1, "key") && has(",") && has("("))
            || (cursor.sees(at, "on") && opens_after_a_name(at) && has("index"))
            || (at < 4 && cursor.sees(at, "table") && is_altered(at))
            || (at < 4 && cursor.sees(at, "type") && opens_after_a_name(at))
    })
}

fn has_options(cursor: &Cursor) -> bool {
    places(cursor).any(|at| {
        let is_an_option = || PROPERTIES.iter().any(|(name, _)| cursor.sees(at, name));
        (cursor.sees(at + 1, "=") && (is_an_option() || cursor.sees(at + 2, "{")))
            || (cursor.sees(at, "clustering") && cursor.sees(at + 2, "by"))
            || (cursor.sees(at, "compact") && cursor.sees(at + 1, "storage"))
    })
}
