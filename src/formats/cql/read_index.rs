//! Reads `CREATE INDEX` and `CREATE MATERIALIZED VIEW`.
//!
//! ```text
//! index  = "(" target ")" [ "USING" string ] [ "WITH" name "=" setting ]
//! target = [ "(" names ")" "," ] (name | ("KEYS" | "VALUES" | "ENTRIES" | "FULL") "(" name ")")
//! view   = "AS SELECT" ("*" | names) "FROM" table [ "WHERE" … ] "PRIMARY KEY" key
//!          [ "WITH" properties ]
//! ```

use super::check_option::{Rule, is_near, look_up};
use super::cursor::{Cursor, Fault, Qualified};
use super::index::{Index, IndexKind, Indexed, View};
use super::options::short_class;
use super::read_options::{properties, setting};
use super::read_table::{key_clause, put_key_first};
use super::table::{Column, Role, Table};
use crate::base::units::print::excerpt;

const INDEX_CLASSES: [(&str, IndexKind); 4] = [
    ("sai", IndexKind::Sai),
    ("StorageAttachedIndex", IndexKind::Sai),
    ("legacy_local_table", IndexKind::Legacy),
    ("SASIIndex", IndexKind::Other),
];

const INDEX_PROPERTIES: &[(&str, Rule)] = &[(
    "options",
    Rule::Map(&[
        ("ascii", Rule::OneOf(&["true", "false"])),
        ("case_sensitive", Rule::OneOf(&["true", "false"])),
        ("normalize", Rule::OneOf(&["true", "false"])),
        ("similarity_function", Rule::OneOf(&["COSINE", "DOT_PRODUCT", "EUCLIDEAN"])),
    ]),
)];

/// Reads an index from after its table's name.
pub fn index(
    cursor: &mut Cursor,
    table: &Table,
    name: Option<String>,
    is_custom: bool,
) -> Result<Index, Fault> {
    let start = *cursor;
    let (column, part) = target(cursor, table)?;
    let kind = if cursor.take("using") { class(cursor)? } else { IndexKind::Legacy };
    if cursor.take("with") {
        let (at, name) = (*cursor, cursor.name()?);
        let known = look_up(&name, INDEX_PROPERTIES).map_err(|message| at.fault(message))?;
        cursor.expect("=")?;
        setting(cursor, &name, known.map_or(Rule::Any, |(_, rule)| rule))?;
    }
    Ok(Index { name, column, part, kind, is_custom, spelled: cursor.spelled_since(start) })
}

fn target(cursor: &mut Cursor, table: &Table) -> Result<(String, Indexed), Fault> {
    cursor.expect("(")?;
    // A local index of ScyllaDB names the partition key first.
    if cursor.sees(0, "(") {
        cursor.skip_one();
        cursor.expect(",")?;
    }
    let is_wrapped = cursor.sees(1, "(");
    let part = if !is_wrapped || cursor.take("values (") || cursor.take("full (") {
        Indexed::Values
    } else if cursor.take("keys (") {
        Indexed::Keys
    } else if cursor.take("entries (") {
        Indexed::Entries
    } else {
        return Err(cursor.expected("KEYS, VALUES, ENTRIES or FULL"));
    };
    let column = column_of(cursor, table)?.name.clone();
    cursor.expect(if is_wrapped { ") )" } else { ")" })?;
    Ok((column, part))
}

fn class(cursor: &mut Cursor) -> Result<IndexKind, Fault> {
    let start = *cursor;
    let written = cursor.advance().ok_or_else(|| start.expected("a class, such as 'sai'"))?.text;
    let short = short_class(written);
    let nearest = INDEX_CLASSES
        .into_iter()
        .find(|(known, _)| is_near(short, known) || is_near(written, known));
    match nearest {
        Some((known, kind)) if known.eq_ignore_ascii_case(short) && !written.starts_with('.') => {
            Ok(kind)
        }
        Some((known, _)) => {
            Err(start
                .fault(format!("There is no index “{}”. Did you mean {known}?", excerpt(written))))
        }
        None => Ok(IndexKind::Other),
    }
}

fn column_of<'b>(cursor: &mut Cursor, table: &'b Table) -> Result<&'b Column, Fault> {
    let (start, name) = (*cursor, cursor.name()?);
    table.column(&name).ok_or_else(|| {
        start.fault(format!("“{}” has no column “{}”.", excerpt(&table.name), excerpt(&name)))
    })
}

/// Passes over `AS SELECT … FROM`, and returns a cursor at what is selected.
pub fn selection<'t>(cursor: &mut Cursor<'t>) -> Result<Cursor<'t>, Fault> {
    cursor.expect("as select")?;
    let selection = *cursor;
    while cursor.take("*") || cursor.name().is_ok() {
        if !cursor.take(",") {
            break;
        }
    }
    cursor.expect("from")?;
    Ok(selection)
}

/// Reads a view from after its table's name.
pub fn view<'t>(
    cursor: &mut Cursor<'t>,
    mut selected: Cursor<'t>,
    (_, name): Qualified,
    base: &Table,
) -> Result<View, Fault> {
    let selection_start = selected;
    let mut names = Vec::new();
    let is_all = selected.take("*");
    while !is_all && (names.is_empty() || selected.take(",")) {
        names.push(&column_of(&mut selected, base)?.name);
    }
    cursor.expect("where")?;
    let filter = filter(cursor, base)?;
    let start = *cursor;
    cursor.expect("primary key")?;
    let key = key_clause(cursor)?;
    let is_in_the_key = |column: &Column| key.iter().any(|(name, ..)| *name == column.name);
    let left_out = base.columns.iter().find(|c| c.role.is_key() && !is_in_the_key(c));
    if let Some(column) = left_out {
        let name = excerpt(&column.name);
        return Err(start.fault(format!("A view’s key must hold its table’s, and lacks “{name}”.")));
    }
    let is_kept =
        |column: &&Column| is_all || names.contains(&&column.name) || is_in_the_key(column);
    let unkeyed = |column: &Column| Column { role: Role::Regular, ..column.clone() };
    let mut table = Table::new(name, base.columns.iter().filter(is_kept).map(unkeyed).collect());
    table.keyspace.clone_from(&base.keyspace);
    put_key_first(&mut table, key)?;
    if cursor.take("with") {
        properties(cursor, &mut table)?;
    }
    Ok(View { table, selection: selected.spelled_since(selection_start), filter })
}

/// Conditions on the table's columns, joined by `AND`.
fn filter(cursor: &mut Cursor, base: &Table) -> Result<String, Fault> {
    let start = *cursor;
    loop {
        column_of(cursor, base)?;
        if !cursor.take("is not null") {
            let operators = ["> =", "< =", "! =", "=", ">", "<", "in", "contains key", "contains"];
            if !operators.iter().any(|operator| cursor.take(operator)) {
                return Err(cursor.expected("“IS NOT NULL” or a comparison"));
            }
            cursor.take("-");
            cursor.skip_one();
        }
        if !cursor.take("and") {
            return Ok(cursor.spelled_since(start));
        }
    }
}
