//! Reads `CREATE TABLE` and `ALTER TABLE`, from after the table's name.
//!
//! ```text
//! create = "(" { column | "PRIMARY KEY" "(" (name | "(" names ")") { "," name } ")" } ")"
//!          [ "WITH" properties ]
//! column = name type [ "STATIC" ] [ mask | constraint ] [ "PRIMARY KEY" ]
//! alter  = "ADD" columns | "DROP" names | "WITH" properties
//! ```

use super::cursor::{Cursor, Fault, Qualified, Setting};
use super::read_type::UserTypes;
use super::table::{Column, Options, Role, Table};
use super::types::Native;
use crate::base::units::print::excerpt;
use crate::base::units::{DAY, HOUR, MINUTE, Seconds};

/// In one table, key columns included. A statement that declares more is refused.
pub const MOST_COLUMNS: usize = 2_000;
const MOST_KEY_COLUMNS: usize = 32;

/// Each key column's name, its role, and where it was named.
type Key<'t> = Vec<(String, Role, Cursor<'t>)>;

/// Reads the columns, key and properties of a new table, and checks that they fit together.
pub fn create<'t>(
    cursor: &mut Cursor<'t>,
    (keyspace, name): Qualified,
    types: &mut UserTypes<'t>,
) -> Result<Table, Fault> {
    let start = *cursor;
    let mut table = Table { keyspace, name, columns: Vec::new(), options: Options::default() };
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

/// Applies an `ADD`, `DROP` or `WITH` to `table`. Changes made before a fault are kept.
pub fn alter<'t>(
    cursor: &mut Cursor<'t>,
    table: &mut Table,
    types: &mut UserTypes<'t>,
) -> Result<(), Fault> {
    if cursor.take("with") {
        return properties(cursor, table);
    }
    let is_adding = cursor.take("add");
    if !is_adding && !cursor.take("drop") {
        return Err(cursor.fault("Only ADD, DROP and WITH are read from ALTER TABLE."));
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
            return Ok(());
        }
    }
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
    let kind = types.read(cursor, &(table.keyspace.clone(), table.name.clone()))?;
    let (mut role, mut is_key) = (Role::Regular, false);
    loop {
        if cursor.take("static") {
            role = Role::Static;
        } else if !cursor.sees(2, "(") && cursor.take("primary key") {
            is_key = true;
        } else if cursor.take("not null") || cursor.take("ttl") {
            // Passed over.
        } else if cursor.take("masked with") || cursor.take("check") {
            // Neither changes what is stored.
            while cursor
                .peek(0)
                .is_some_and(|next| !(next.is(",") || next.is(")") || next.is("primary")))
            {
                cursor.skip_one();
            }
        } else {
            break;
        }
    }
    table.columns.push(Column { name: name.clone(), kind, role });
    Ok(is_key.then_some(name))
}

fn key_clause<'t>(cursor: &mut Cursor<'t>) -> Result<Key<'t>, Fault> {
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

fn put_key_first(table: &mut Table, key: Key) -> Result<(), Fault> {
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

/// Reads until something that is no property, since the statement may have no semicolon. If
/// properties follow that, it is an error.
fn properties(cursor: &mut Cursor, table: &mut Table) -> Result<(), Fault> {
    let mut is_owed = true;
    loop {
        if cursor.take("clustering order by") {
            clustering_order(cursor, table)?;
        } else if cursor.sees(1, "=") {
            let name = cursor.name()?;
            cursor.advance();
            apply(&name, &cursor.setting()?, &mut table.options);
            let goes_on = [
                "*", ",", "+", "s", "seconds", "minutes", "hours", "days", "day", "weeks",
                "months", "years",
            ]
            .iter()
            .any(|more| cursor.sees(0, more));
            if goes_on
                && !cursor.sees(1, "/")
                && ["default_time_to_live", "gc_grace_seconds"].contains(&name.as_str())
            {
                return Err(cursor
                    .fault(format!("{name} takes one whole number of seconds, such as 7776000.")));
            }
        } else if cursor.peek(0).is_some_and(|token| token.kind == super::lexer::Kind::Template) {
            cursor.advance();
        } else if !cursor.take("compact storage") {
            let hides_more = (0..)
                .map_while(|ahead| cursor.peek(ahead).map(|_| ahead))
                .take(64)
                .any(|ahead| cursor.sees(ahead, "and") && cursor.sees(ahead + 2, "="));
            let is_a_query =
                ["select", "insert", "update", "delete"].iter().any(|verb| cursor.sees(0, verb));
            return if (is_owed && cursor.peek(0).is_some()) || (hides_more && !is_a_query) {
                Err(cursor.expected("a property"))
            } else {
                Ok(())
            };
        }
        is_owed = cursor.take("and");
    }
}

fn clustering_order(cursor: &mut Cursor, table: &mut Table) -> Result<(), Fault> {
    cursor.expect("(")?;
    cursor.each(")", |cursor| {
        let (start, name) = (*cursor, cursor.name()?);
        let column = table
            .columns
            .iter_mut()
            .find(|column| column.name == name && column.role.is_clustering());
        let column = column.ok_or_else(|| {
            start.fault(format!("“{}” is not a clustering column.", excerpt(&name)))
        })?;
        column.role =
            Role::Clustering { is_descending: !cursor.take("asc") && cursor.take("desc") };
        Ok(())
    })
}

fn apply(name: &str, setting: &Setting, options: &mut Options) {
    let whole = |key| {
        setting.entry(key).map(|text| text.trim().parse::<u32>().ok().filter(|number| *number > 0))
    };
    match name {
        "default_time_to_live" => options.ttl = setting.number().map(Seconds),
        "gc_grace_seconds" => options.grace = setting.number().map(Seconds),
        "bloom_filter_fp_chance" => {
            options.false_positives =
                setting.number().filter(|chance| *chance > 0.0 && *chance <= 1.0)
        }
        "compaction" => {
            let unit = match setting
                .entry("compaction_window_unit")
                .unwrap_or("DAYS")
                .to_ascii_uppercase()
                .as_str()
            {
                "DAYS" => Some(DAY),
                "HOURS" => Some(HOUR),
                "MINUTES" => Some(MINUTE),
                _ => None,
            };
            let size = whole("compaction_window_size").unwrap_or(Some(1));
            let is_windowed =
                setting.entry("class").is_some_and(|class| class.contains("TimeWindow"));
            options.window = unit
                .zip(size)
                .filter(|_| is_windowed)
                .map(|(unit, size)| Seconds(unit * f64::from(size)));
        }
        "compression" => {
            let class = setting.entry("class").or(setting.entry("sstable_compression"));
            let is_empty = matches!(setting, Setting::Map(entries) if entries.is_empty());
            options.is_uncompressed = is_empty
                || class.is_some_and(|class| class.is_empty() || class.contains("Noop"))
                || setting.entry("enabled").is_some_and(|on| on.eq_ignore_ascii_case("false"));
            options.compressor = class
                .filter(|class| !class.is_empty() && !class.contains("LZ4"))
                .map(str::to_owned);
            let kib = whole("chunk_length_in_kb").or(whole("chunk_length_kb")).flatten();
            options.chunk_kib = kib.filter(|kib| kib.is_power_of_two() && *kib <= 16_384);
        }
        _ => {}
    }
}
