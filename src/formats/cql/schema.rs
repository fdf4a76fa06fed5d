//! Reads a pasted file of CQL. A bad statement is reported, and the others are kept.

use std::collections::HashMap;

use super::cursor::{Cursor, Fault, Qualified, Setting};
use super::lexer::{Token, tokens};
use super::read_table;
use super::read_type::UserTypes;
use super::table::Table;

/// Some thousands of tables as DESCRIBE prints them.
pub const LARGEST_SCHEMA: usize = 10_000_000;
const MOST_LISTED_PROBLEMS: usize = 20;

/// The tables and keyspaces that a paste defines, and an account of what was left out.
#[derive(Debug, Default)]
pub struct Schema {
    pub tables: Vec<Table>,
    pub keyspaces: HashMap<String, Replication>,
    /// The first few.
    pub problems: Vec<Problem>,
    /// All of them, including those that `problems` leaves out.
    pub problem_count: usize,
    /// Indexes and views, which take disk that is not sized here.
    pub indexes: usize,
    /// Other statements that say nothing about a table's size.
    pub ignored: usize,
}

/// Each DC's name, where it has one, and its RF.
pub type Replication = Vec<(Option<String>, u32)>;

/// Why a statement could not be read, and where. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("Line {line}, column {column}: {message}")]
pub struct Problem {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

/// Never fails: what is wrong, even a paste that is too large, is listed in `problems`.
pub fn read(source: &str) -> Schema {
    let mut reader = Reader::default();
    if source.len() > LARGEST_SCHEMA {
        reader.faults.push(Fault {
            offset: 0,
            message: "This is over the limit of 10 MB. Paste one keyspace.".to_owned(),
        });
        return reader.finish(source);
    }
    let tokens = tokens(source);
    let statements = statements(&tokens);
    // Types first, since a table may come before the types that it uses.
    for is_for_types in [true, false] {
        reader.keyspace = None;
        for mut cursor in statements.iter().copied() {
            if cursor.take("use") {
                reader.keyspace = cursor.name().ok();
            } else if cursor.sees(1, "type") == is_for_types {
                let outcome = reader.statement(&mut cursor);
                reader.faults.extend(outcome.err());
            }
        }
    }
    reader.finish(source)
}

/// A statement ends at a semicolon or, where that is missing, at the start of the next.
fn statements<'t>(tokens: &'t [Token<'t>]) -> Vec<Cursor<'t>> {
    let mut statements = Vec::new();
    let mut start = 0;
    for (index, token) in tokens.iter().enumerate() {
        let names_an_object = || {
            tokens.get(index + 1).is_some_and(|next| {
                ["table", "keyspace", "columnfamily"].iter().any(|word| next.is(word))
            })
        };
        let alters_a_type =
            || token.is("alter") && tokens.get(index + 1).is_some_and(|next| next.is("type"));
        let is_semicolon = token.is(";");
        if is_semicolon
            || token.is("create")
            || token.is("use")
            || ((token.is("alter") || token.is("drop")) && (names_an_object() || alters_a_type()))
        {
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

#[derive(Default)]
struct Reader<'t> {
    schema: Schema,
    types: UserTypes<'t>,
    positions: HashMap<Qualified, usize>,
    keyspace: Option<String>,
    faults: Vec<Fault>,
}

impl<'t> Reader<'t> {
    fn statement(&mut self, cursor: &mut Cursor<'t>) -> Result<(), Fault> {
        if cursor.take("create table") || cursor.take("create columnfamily") {
            let name = self.name(cursor)?;
            let table = read_table::create(cursor, name.clone(), &mut self.types)?;
            let position = *self.positions.entry(name.clone()).or_insert(self.schema.tables.len());
            match self.schema.tables.get_mut(position) {
                Some(earlier) => *earlier = table,
                None => self.schema.tables.push(table),
            }
        } else if cursor.take("alter table") {
            let (start, name) = (*cursor, self.name(cursor)?);
            let position =
                self.positions.get(&name).or_else(|| self.positions.get(&(None, name.1.clone())));
            let position =
                position.ok_or_else(|| start.fault("This alters a table that was not read."))?;
            read_table::alter(cursor, &mut self.schema.tables[*position], &mut self.types)?;
        } else if cursor.take("create type") {
            let name = self.name(cursor)?;
            self.types.declare(name, *cursor);
        } else if cursor.take("alter type") {
            let name = self.name(cursor)?;
            cursor.expect("add")?;
            cursor.take("if not exists");
            self.types.add_field(&name, *cursor);
        } else if cursor.take("create keyspace") || cursor.take("alter keyspace") {
            let (_, name) = self.name(cursor)?;
            while cursor.peek(0).is_some() && !cursor.take("replication =") {
                cursor.skip_one();
            }
            if cursor.peek(0).is_some() {
                self.schema.keyspaces.insert(name, replication(cursor.setting()?));
            }
        } else if ["create index", "create custom index", "create materialized view"]
            .iter()
            .any(|start| cursor.take(start))
        {
            self.schema.indexes += 1;
        } else if cursor.take("create")
            && !OTHER_OBJECTS.iter().any(|object| cursor.sees(0, object))
        {
            return Err(cursor.expected("TABLE, TYPE or KEYSPACE"));
        } else {
            self.schema.ignored += 1;
        }
        Ok(())
    }

    fn name(&self, cursor: &mut Cursor) -> Result<Qualified, Fault> {
        if !cursor.take("if not exists") {
            cursor.take("if exists");
        }
        let (keyspace, name) = cursor.qualified_name()?;
        Ok((keyspace.or(self.keyspace.clone()), name))
    }

    fn finish(mut self, source: &str) -> Schema {
        self.faults.sort_by_key(|fault| fault.offset);
        self.faults.dedup();
        let locate = |Fault { offset, message }| {
            let before = &source[..source.floor_char_boundary(offset)];
            let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
            Problem {
                line: before.matches('\n').count() + 1,
                column: before[line_start..].chars().count() + 1,
                message,
            }
        };
        let problem_count = self.faults.len();
        Schema {
            problem_count,
            problems: self.faults.into_iter().take(MOST_LISTED_PROBLEMS).map(locate).collect(),
            ..self.schema
        }
    }
}

const OTHER_OBJECTS: [&str; 9] = [
    "or",
    "function",
    "aggregate",
    "role",
    "user",
    "trigger",
    "service",
    "search",
    "service_level",
];

/// Empty if any factor is a placeholder.
fn replication(setting: Setting) -> Replication {
    let Setting::Map(mut entries) = setting else { return Vec::new() };
    entries.retain(|(key, factor)| !key.eq_ignore_ascii_case("class") && factor != "0");
    let factor = |(key, factor): (String, String)| {
        Some((
            (!key.is_empty() && key != "replication_factor").then_some(key),
            factor.trim().parse().ok()?,
        ))
    };
    entries.into_iter().map(factor).collect::<Option<_>>().unwrap_or_default()
}
