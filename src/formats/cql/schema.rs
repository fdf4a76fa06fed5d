//! Reads a pasted file of CQL. A bad statement is reported, and the others are kept.

use std::collections::HashMap;

use super::check_option::{Rule, look_up};
use super::cursor::{Cursor, Fault, Qualified};
use super::lexer::tokens;
use super::options::{Scalar, Setting};
use super::read_type::UserTypes;
use super::table::Table;
use super::{embedded, read_index, read_options, read_table, statements};
use crate::base::units::print::excerpt;

/// Some thousands of tables as DESCRIBE prints them.
pub const LARGEST_SCHEMA: usize = 10_000_000;
const MOST_LISTED_PROBLEMS: usize = 20;
/// Of one table.
const MOST_INDEXES_AND_VIEWS: usize = 100;

/// The tables and keyspaces that a paste defines, and an account of what was left out.
#[derive(Debug, Default)]
pub struct Schema {
    pub tables: Vec<Table>,
    pub keyspaces: HashMap<String, Replication>,
    /// The first few.
    pub problems: Vec<Problem>,
    /// All of them, including those that `problems` leaves out.
    pub problem_count: usize,
    /// Statements that say nothing about a table's size.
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
    /// The same place, in bytes from the start.
    pub offset: usize,
    pub message: String,
}

/// A table may come before its types, and an index before its table, so each has its turn.
#[derive(Clone, Copy, PartialEq)]
enum Turn {
    Types,
    Tables,
    Indexes,
}

/// Never fails: what is wrong, even a paste that is too large, is listed in `problems`.
pub fn read(source: &str) -> Schema {
    if source.len() > LARGEST_SCHEMA {
        let message = "This is over the limit of 10 MB. Paste one keyspace.".to_owned();
        let faults = vec![Fault { offset: 0, message }];
        return Reader { faults, ..Reader::default() }.finish(source);
    }
    let unwrapped;
    let mut found = tokens(source);
    if embedded::is_in_a_program(&found) {
        unwrapped = embedded::unwrapped(source, &found);
        found = tokens(&unwrapped);
    }
    let statements = statements::split(&found);
    let mut reader = Reader::default();
    for turn in [Turn::Types, Turn::Tables, Turn::Indexes] {
        reader.keyspace = None;
        for (index, mut cursor) in statements.iter().copied().enumerate() {
            if cursor.take("use") {
                reader.keyspace = cursor.name().ok();
            } else if Turn::of(&cursor) == turn {
                let is_cut_short =
                    statements.get(index + 1).is_some_and(statements::is_stray_options);
                let outcome = reader.statement(&mut cursor, is_cut_short);
                reader.faults.extend(outcome.err());
            }
        }
    }
    reader.finish(source)
}

impl Turn {
    fn of(statement: &Cursor) -> Self {
        if statement.sees(1, "type") {
            Self::Types
        } else if ["index", "custom", "materialized"].iter().any(|word| statement.sees(1, word)) {
            Self::Indexes
        } else {
            Self::Tables
        }
    }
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
    /// `is_cut_short` says that a semicolon parts this statement from its options.
    fn statement(&mut self, cursor: &mut Cursor<'t>, is_cut_short: bool) -> Result<(), Fault> {
        if cursor.take("create table") || cursor.take("create columnfamily") {
            self.create_table(cursor, is_cut_short)?;
        } else if cursor.take("alter table") {
            let position = self.table(cursor)?;
            read_table::alter(cursor, &mut self.schema.tables[position], &mut self.types)?;
            statements::end(cursor, "“AND” or “;”")?;
        } else if cursor.take("create type") {
            let name = self.name(cursor)?;
            self.types.declare(name, *cursor);
        } else if cursor.take("alter type") {
            let name = self.name(cursor)?;
            cursor.expect("add")?;
            cursor.take("if not exists");
            self.types.add_field(&name, *cursor);
        } else if cursor.take("create keyspace") || cursor.take("alter keyspace") {
            self.keyspace(cursor)?;
        } else if cursor.take("create index") {
            self.create_index(cursor, false)?;
        } else if cursor.take("create custom index") {
            self.create_index(cursor, true)?;
        } else if cursor.take("create materialized view") {
            self.create_view(cursor)?;
        } else if cursor.take("alter materialized view") {
            self.alter_view(cursor)?;
        } else if cursor.take("create") || cursor.take("alter") {
            if !OTHER_OBJECTS.iter().any(|object| cursor.sees(0, object)) {
                return Err(cursor.expected("TABLE, TYPE, KEYSPACE, INDEX or MATERIALIZED VIEW"));
            }
            self.schema.ignored += 1;
        } else if let Some(fault) = statements::mistyped(cursor) {
            return Err(fault);
        } else {
            self.schema.ignored += 1;
        }
        Ok(())
    }

    fn create_table(&mut self, cursor: &mut Cursor<'t>, is_cut_short: bool) -> Result<(), Fault> {
        let name = self.name(cursor)?;
        let table = read_table::create(cursor, name.clone(), &mut self.types)?;
        let has_options = table.states_its_order || !table.options.0.is_empty();
        statements::end(cursor, if has_options { "“AND” or “;”" } else { "“WITH” or “;”" })?;
        // Without its options it would be another table. They have a fault of their own.
        if is_cut_short {
            return Ok(());
        }
        let position = *self.positions.entry(name).or_insert(self.schema.tables.len());
        match self.schema.tables.get_mut(position) {
            Some(earlier) => *earlier = table,
            None => self.schema.tables.push(table),
        }
        Ok(())
    }

    fn keyspace(&mut self, cursor: &mut Cursor<'t>) -> Result<(), Fault> {
        let known = [("replication", Rule::Map(REPLICATION)), ("durable_writes", Rule::Any)];
        let (_, keyspace) = self.name(cursor)?;
        let mut joint = "with";
        while cursor.take(joint) {
            let (start, name) = (*cursor, cursor.name()?);
            let rule = look_up(&name, &known).map_err(|message| start.fault(message))?;
            cursor.expect("=")?;
            let setting = read_options::setting(cursor, &name, rule.map_or(Rule::Any, |it| it.1))?;
            if name == "replication" {
                if setting.lacks("class") {
                    return Err(start
                        .fault("replication needs a 'class', such as 'NetworkTopologyStrategy'."));
                }
                self.schema.keyspaces.insert(keyspace.clone(), replication(&setting));
            }
            joint = "and";
        }
        statements::end(cursor, &format!("“{}” or “;”", joint.to_uppercase()))
    }

    fn create_index(&mut self, cursor: &mut Cursor<'t>, is_custom: bool) -> Result<(), Fault> {
        cursor.take("if not exists");
        let name = if cursor.sees(0, "on") { None } else { Some(cursor.qualified_name()?.1) };
        cursor.expect("on")?;
        let position = self.table(cursor)?;
        let table = &mut self.schema.tables[position];
        has_room(table, cursor)?;
        let index = read_index::index(cursor, table, name, is_custom)?;
        statements::end(cursor, "“USING”, “WITH” or “;”")?;
        table.indexes.retain(|known| known.spelled != index.spelled);
        table.indexes.push(index);
        Ok(())
    }

    fn create_view(&mut self, cursor: &mut Cursor<'t>) -> Result<(), Fault> {
        let name = self.name(cursor)?;
        let selection = read_index::selection(cursor)?;
        // Its table is in the view's keyspace, whether or not it says so.
        let in_use = std::mem::replace(&mut self.keyspace, name.0.clone());
        let position = self.table(cursor);
        self.keyspace = in_use;
        let table = &mut self.schema.tables[position?];
        has_room(table, cursor)?;
        let view = read_index::view(cursor, selection, name, table)?;
        statements::end(cursor, "“WITH”, “AND” or “;”")?;
        table.views.retain(|known| known.table.name != view.table.name);
        table.views.push(view);
        Ok(())
    }

    fn alter_view(&mut self, cursor: &mut Cursor<'t>) -> Result<(), Fault> {
        let (start, (keyspace, name)) = (*cursor, self.name(cursor)?);
        let tables = self.schema.tables.iter_mut().filter(|table| table.keyspace == keyspace);
        let view = tables.flat_map(|table| &mut table.views).find(|view| view.table.name == name);
        let view = view.ok_or_else(|| start.fault("This alters a view that was not read."))?;
        cursor.expect("with")?;
        read_options::properties(cursor, &mut view.table)?;
        statements::end(cursor, "“AND” or “;”")
    }

    /// Reads the name of a table that is already known, and gives its position.
    fn table(&self, cursor: &mut Cursor) -> Result<usize, Fault> {
        let (start, name) = (*cursor, self.name(cursor)?);
        let unqualified = || self.positions.get(&(None, name.1.clone()));
        self.positions.get(&name).or_else(unqualified).copied().ok_or_else(|| {
            start.fault(format!("This is for “{}”, a table that was not read.", excerpt(&name.1)))
        })
    }

    fn name(&self, cursor: &mut Cursor) -> Result<Qualified, Fault> {
        if !cursor.take("if not exists") {
            cursor.take("if exists");
        }
        let (keyspace, name) = cursor.qualified_name()?;
        Ok((keyspace.or_else(|| self.keyspace.clone()), name))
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
                offset: before.len(),
                message,
            }
        };
        Schema {
            problem_count: self.faults.len(),
            problems: self.faults.into_iter().take(MOST_LISTED_PROBLEMS).map(locate).collect(),
            ..self.schema
        }
    }
}

fn has_room(table: &Table, cursor: &Cursor) -> Result<(), Fault> {
    if table.indexes.len() + table.views.len() < MOST_INDEXES_AND_VIEWS {
        return Ok(());
    }
    Err(cursor.fault("A table may have at most 100 indexes and views."))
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

const REPLICATION: &[(&str, Rule)] = &[("replication_factor", Rule::Whole)];

/// Empty if any factor is a placeholder.
fn replication(setting: &Setting) -> Replication {
    let factor = |(key, factor): &(Scalar, Scalar)| {
        let dc = key.value.clone().filter(|_| !key.is("replication_factor"));
        // ScyllaDB may list the racks that each hold a replica.
        let racks = factor.spelled.strip_prefix('[').map(|list| list.matches('\'').count() / 2);
        let number = || factor.value.as_ref()?.trim().parse().ok();
        Some((dc, racks.or_else(number)? as u32))
    };
    let factors = setting.entries().iter().filter(|(key, _)| !key.is("class")).map(factor);
    let mut factors = factors.collect::<Option<Replication>>().unwrap_or_default();
    factors.retain(|(_, rf)| *rf > 0);
    factors
}
