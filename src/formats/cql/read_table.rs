//! Reads `CREATE TABLE` and `ALTER TABLE`, from after the table's name.
//!
//! ```text
//! create = "(" { column | "PRIMARY KEY" "(" (name | "(" names ")") { "," name } ")" } ")"
//!          [ "WITH" properties ]
//! column = name type [ "STATIC" ] [ mask | constraint ] [ "PRIMARY KEY" ]
//! alter  = "ADD" columns | "DROP" names | "WITH" properties
//!        | "ALTER" name (mask | "DROP MASKED")
//! ```

use super::cursor::{Cursor, Fault, Qualified};
use super::read_options::properties;
use super::read_type::UserTypes;
use super::table::{Column, Role, Table};
use super::types::{Native, Type};
use crate::base::units::print::excerpt;

/// In one table, key columns included. A statement that declares more is refused.
pub const MOST_COLUMNS: usize = 2_000;
const MOST_KEY_COLUMNS: usize = 32;

/// Each key column's name, its role, and where it was named.
pub type Key<'t> = Vec<(String, Role, Cursor<'t>)>;

/// Reads the columns, key and properties of a new table, and checks that they fit together.
pub fn create<'t>(
    cursor: &mut Cursor<'t>,
    (keyspace, name): Qualified,
    types: &mut UserTypes<'t>,
) -> Result<Table, Fault> {
    let start = *cursor;
    let mut table = Table { keyspace, ..Table::new(name, Vec::new()) };
    let mut key = Key::new();
    types.start_table((table.keyspace.clone(), table.name.clone()));
    cursor.expect("(")?;
    cursor.each(")", |cursor| {
        let item = *cursor;
        let declared = if cursor.take("primary key") {
            key_clause(cursor)?
        } else if let Some(name) = column(cursor, &mut table, types)? {
            vec![(name, Role::Partition, item)]
        } else {
            Key::new()
        };
        if !key.is_empty() && !declared.is_empty() {
            return Err(item.fault("The primary key is declared twice."));
        }
        key.extend(declared);
        Ok(())
    })?;
    if key.is_empty() {
        return Err(
            start.fault(format!("The table “{}” has no PRIMARY KEY.", excerpt(&table.name)))
        );
    }
    put_key_first(&mut table, key)?;
    if cursor.take("with") {
        properties(cursor, &mut table)?;
    }
    let is_counter = |column: &Column| column.kind.native() == Some(Native::Counter);
    let mut values = table.columns.iter().filter(|column| !column.role.is_key());
    if table.has_counters() && !values.all(is_counter) {
        return Err(start.fault("Counters cannot share a table with other columns."));
    }
    if table.clustering().next().is_none()
        && table.columns.iter().any(|column| column.role == Role::Static)
    {
        return Err(start.fault("A static column needs a clustering column."));
    }
    Ok(table)
}

/// Applies an `ADD`, `DROP`, `ALTER` or `WITH` to `table`. Changes made before a fault are kept.
pub fn alter<'t>(
    cursor: &mut Cursor<'t>,
    table: &mut Table,
    types: &mut UserTypes<'t>,
) -> Result<(), Fault> {
    if cursor.take("with") {
        return properties(cursor, table);
    }
    if cursor.take("alter") {
        return alter_mask(cursor, table);
    }
    let is_adding = cursor.take("add");
    if !is_adding && !cursor.take("drop") {
        return Err(
            cursor.fault("Only ADD, DROP, WITH and changes to a mask are read from ALTER TABLE.")
        );
    }
    if !cursor.take("if not exists") {
        cursor.take("if exists");
    }
    cursor.take("(");
    loop {
        let mut ahead = *cursor;
        let name = ahead.name()?;
        // A migration may add what the CREATE TABLE beside it already has.
        table.columns.retain(|column| column.name != name || column.role.is_key());
        if is_adding {
            column(cursor, table, types)?;
        } else {
            cursor.name()?;
        }
        if !cursor.take(",") {
            break;
        }
    }
    cursor.take(")");
    if cursor.take("using timestamp") {
        cursor.advance();
    }
    Ok(())
}

fn alter_mask(cursor: &mut Cursor, table: &mut Table) -> Result<(), Fault> {
    cursor.take("if exists");
    let (start, name) = (*cursor, cursor.name()?);
    let unknown = || start.fault(format!("There is no column “{}”.", excerpt(&name)));
    let place = table.place_of(&name).ok_or_else(unknown)?;
    let mask = if cursor.take("drop masked") {
        None
    } else {
        Some(clause(cursor)?.ok_or_else(|| cursor.expected("“MASKED WITH” or “DROP MASKED”"))?)
    };
    let clauses = &mut table.columns[place].clauses;
    clauses.retain(|clause| !clause.to_ascii_lowercase().starts_with("masked"));
    clauses.extend(mask);
    Ok(())
}

/// Reads a mask or a constraint, if one comes next. None of them changes what is stored.
fn clause(cursor: &mut Cursor) -> Result<Option<String>, Fault> {
    let start = *cursor;
    if cursor.take("masked with") {
        if !cursor.take("default") {
            cursor.qualified_name()?;
            { *cursor }.expect("(")?;
            cursor.skip_one();
        }
    } else if cursor.take("check") {
        let ends = [",", ")", "primary"];
        while cursor.peek(0).is_some_and(|next| !ends.iter().any(|end| next.is(end))) {
            cursor.skip_one();
        }
    } else if !cursor.take("not null") && !cursor.take("ttl") {
        return Ok(None);
    }
    Ok(Some(cursor.spelled_since(start)))
}

/// A user type's name may have a keyspace before it, which must follow the table's if that changes.
fn has_a_user_type(kind: &Type) -> bool {
    matches!(kind, Type::User(_)) || kind.parts().into_iter().any(has_a_user_type)
}

/// Adds a column, and returns its name if it is declared as the primary key.
fn column<'t>(
    cursor: &mut Cursor<'t>,
    table: &mut Table,
    types: &mut UserTypes<'t>,
) -> Result<Option<String>, Fault> {
    let start = *cursor;
    let name = cursor.name()?;
    if table.columns.len() == MOST_COLUMNS {
        return Err(start.fault("A table may have at most 2,000 columns."));
    }
    if table.columns.iter().any(|column| column.name == name) {
        return Err(start.fault(format!("The column “{}” is declared twice.", excerpt(&name))));
    }
    let at_the_type = *cursor;
    let kind = types.read(cursor, &(table.keyspace.clone(), table.name.clone()))?;
    let mut written_type = cursor.spelled_since(at_the_type);
    let (ours, bare) = (kind.to_string(), |text: &str| text.replace(' ', "").to_ascii_lowercase());
    if written_type == ours || has_a_user_type(&kind) || bare(&written_type) == bare(&ours) {
        written_type.clear();
    }
    let (mut role, mut is_key, mut clauses) = (Role::Regular, false, Vec::new());
    loop {
        if cursor.take("static") {
            role = Role::Static;
        } else if !cursor.sees(2, "(") && cursor.take("primary key") {
            is_key = true;
        } else if let Some(clause) = clause(cursor)? {
            clauses.push(clause);
        } else {
            break;
        }
    }
    let declared_at = table.columns.iter().map(|column| column.declared_at + 1).max().unwrap_or(0);
    table.columns.push(Column {
        name: name.clone(),
        kind,
        role,
        declared_at,
        written_type,
        clauses,
    });
    Ok(is_key.then_some(name))
}

/// Reads what follows `PRIMARY KEY`.
pub fn key_clause<'t>(cursor: &mut Cursor<'t>) -> Result<Key<'t>, Fault> {
    fn part<'t>(cursor: &mut Cursor<'t>, role: Role, key: &mut Key<'t>) -> Result<(), Fault> {
        let start = *cursor;
        if key.len() == MOST_KEY_COLUMNS {
            return Err(start.fault("A primary key may have at most 32 columns."));
        }
        key.push((cursor.name()?, role, start));
        Ok(())
    }
    let mut key = Key::new();
    cursor.expect("(")?;
    cursor.each(")", |cursor| {
        if !key.is_empty() {
            part(cursor, Role::Clustering { is_descending: false }, &mut key)
        } else if cursor.take("(") {
            cursor.each(")", |cursor| part(cursor, Role::Partition, &mut key))
        } else {
            part(cursor, Role::Partition, &mut key)
        }
    })?;
    Ok(key)
}

/// Gives the key's columns their roles, and moves them to the front.
pub fn put_key_first(table: &mut Table, key: Key) -> Result<(), Fault> {
    for (place, (name, role, written)) in key.into_iter().enumerate() {
        let fault =
            |problem| written.fault(format!("The key column “{}” {problem}.", excerpt(&name)));
        let index = table
            .columns
            .iter()
            .position(|column| column.name == name)
            .ok_or_else(|| fault("is not declared"))?;
        let column = table.columns.remove(index);
        if column.role.is_key() {
            return Err(fault("is named twice"));
        }
        if column.role == Role::Static {
            return Err(fault("cannot be static"));
        }
        if column.kind.is_multi_cell() {
            return Err(fault("must be frozen"));
        }
        if matches!(column.kind.native(), Some(Native::Counter | Native::Duration)) {
            return Err(fault("cannot be a counter or a duration"));
        }
        table.columns.insert(place, Column { role, ..column });
    }
    Ok(())
}
