//! Names and strings as CQL spells them.

use std::collections::HashSet;
use std::sync::LazyLock;

/// Reserved in some release of Cassandra or ScyllaDB, or by a driver. `true` and `false` are
/// literals.
const RESERVED: &str = concat!(
    "add allow alter and apply asc authorize batch begin by cast check columnfamily ",
    "constraint create default delete desc describe drop entries execute false from full ",
    "grant if in index infinity insert into is keyspace length limit materialized mbean ",
    "mbeans modify nan norecursive not null of on or order primary rename replace revoke ",
    "schema select set table to token true truncate unlogged unset update use using view ",
    "where with json distinct",
);

static RESERVED_WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| RESERVED.split(' ').collect());

/// A name, quoted where it would otherwise be folded to lower case, refused or taken for something
/// else.
pub fn identifier(name: &str) -> String {
    let is_bare = name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
        && !RESERVED_WORDS.contains(name)
        && !is_like_a_duration(name);
    if is_bare { name.to_owned() } else { format!("\"{}\"", name.replace('"', "\"\"")) }
}

/// `p1d` and `pt5m` are ISO 8601 durations to CQL's lexer.
fn is_like_a_duration(name: &str) -> bool {
    name.strip_prefix('p').is_some_and(|rest| {
        let digits = rest.strip_prefix('t').unwrap_or(rest);
        digits.is_empty() || digits.starts_with(|first: char| first.is_ascii_digit())
    })
}

/// A string literal: in single quotes, with any inside it doubled.
pub fn string(text: &str) -> String {
    ["'", &text.replace('\'', "''"), "'"].concat()
}

/// Lines of comment. A line break in a name must not end one.
pub fn comment(text: &str) -> String {
    format!("-- {}\n", text.replace(|letter: char| letter.is_control() || letter == ';', " "))
}
