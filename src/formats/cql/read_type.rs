//! Reads column types. A user type is read when it is first used, so its place in the paste does
//! not matter.
//!
//! ```text
//! type = native | ("list" | "set" | "frozen") "<" type ">" | "map" "<" type "," type ">"
//!      | "tuple" "<" type { "," type } ">" | "vector" "<" type "," number ">"
//!      | [ name "." ] name | string
//! ```

use std::collections::HashMap;
use std::rc::Rc;

use super::cursor::{Cursor, Fault, Qualified};
use super::lexer::Kind;
use super::types::{Native, Type, UserType};
use crate::base::units::print::excerpt;

/// The most levels that a column's type may have. `list<int>` has two.
pub const DEEPEST_NESTING: usize = 16;
/// Of values in one row, with every user type and vector written out. Types that each use the next
/// twice would otherwise double it at every level.
const MOST_VALUES: u64 = 20_000;
const TOO_MANY_VALUES: &str = "A row would hold more than 20,000 values.";

/// A type with how deep and how large it is when written out.
#[derive(Clone)]
struct Measured {
    kind: Type,
    depth: usize,
    values: u64,
}

struct Declared<'t> {
    /// At the fields of the `CREATE TYPE`, then at each that `ALTER TYPE` adds.
    fields: Vec<Cursor<'t>>,
    read: Option<Result<Measured, Fault>>,
}

/// The user types of a paste, and a count of the values in a row of each table.
#[derive(Default)]
pub struct UserTypes<'t> {
    declared: Vec<(Qualified, Declared<'t>)>,
    /// By lower-case keyspace and name, and by name alone.
    index: HashMap<Qualified, usize>,
    values_by_table: HashMap<Qualified, u64>,
}

fn folded((keyspace, name): &Qualified) -> Qualified {
    (keyspace.as_ref().map(|keyspace| keyspace.to_lowercase()), name.to_lowercase())
}

impl<'t> UserTypes<'t> {
    /// Notes where a `CREATE TYPE` has its fields, to be read when the type is first used.
    pub fn declare(&mut self, name: Qualified, fields: Cursor<'t>) {
        let key = folded(&name);
        self.index.insert((None, key.1.clone()), self.declared.len());
        self.index.insert(key, self.declared.len());
        self.declared.push((name, Declared { fields: vec![fields], read: None }));
    }

    /// Notes a field that `ALTER TYPE` adds. It is ignored if the type has not been declared.
    pub fn add_field(&mut self, name: &Qualified, field: Cursor<'t>) {
        if let Some(index) = self.find(name) {
            self.declared[index].1.fields.push(field);
        }
    }

    fn find(&self, name: &Qualified) -> Option<usize> {
        let key = folded(name);
        self.index.get(&key).or_else(|| self.index.get(&(None, key.1.clone()))).copied()
    }

    /// Starts the count of a table's values afresh, since a paste may create it twice.
    pub fn start_table(&mut self, table: Qualified) {
        self.values_by_table.remove(&table);
    }

    /// Reads the type of one of a table's columns.
    pub fn read(&mut self, cursor: &mut Cursor<'t>, table: &Qualified) -> Result<Type, Fault> {
        let start = *cursor;
        let measured = self.measured(cursor, table.0.as_deref(), 1)?;
        if let Some(inner) = unfrozen_within(&measured.kind) {
            let inner = excerpt(&inner.to_string());
            return Err(start.fault(format!(
                "A collection or user type inside another must be frozen: write frozen<{inner}>."
            )));
        }
        let values = self.values_by_table.entry(table.clone()).or_default();
        *values += measured.values;
        if *values > MOST_VALUES { Err(start.fault(TOO_MANY_VALUES)) } else { Ok(measured.kind) }
    }

    fn measured(
        &mut self,
        cursor: &mut Cursor<'t>,
        keyspace: Option<&str>,
        level: usize,
    ) -> Result<Measured, Fault> {
        let start = *cursor;
        let too_deep =
            || start.fault(format!("Types are nested more than {DEEPEST_NESTING} deep."));
        if level > DEEPEST_NESTING {
            return Err(too_deep());
        }
        let leaf = |kind| Ok(Measured { kind, depth: 1, values: 1 });
        let token = cursor
            .peek(0)
            .filter(|token| token.kind != Kind::Symbol)
            .ok_or_else(|| cursor.expected("a type"))?;
        if matches!(token.kind, Kind::Text | Kind::Verbatim) {
            cursor.advance();
            return leaf(Type::Custom(token.value()));
        }
        if let Some(native) =
            Native::named(token.text).filter(|_| token.kind == Kind::Word && !cursor.sees(1, "."))
        {
            cursor.advance();
            return leaf(Type::Native(native));
        }
        let measured = if cursor.sees(1, "<") {
            self.generic(cursor, keyspace, level)?
        } else {
            self.user_type(cursor, keyspace, level)?
        };
        if level - 1 + measured.depth > DEEPEST_NESTING {
            return Err(too_deep());
        }
        if measured.values > MOST_VALUES {
            return Err(start.fault(TOO_MANY_VALUES));
        }
        Ok(measured)
    }

    fn generic(
        &mut self,
        cursor: &mut Cursor<'t>,
        keyspace: Option<&str>,
        level: usize,
    ) -> Result<Measured, Fault> {
        let start = *cursor;
        let family = cursor.name()?;
        cursor.expect("<")?;
        let (mut parts, mut dimension) = (Vec::new(), None);
        cursor.each(">", |cursor| {
            match cursor
                .peek(0)
                .and_then(|token| token.text.parse::<u32>().ok())
                .filter(|number| *number > 0)
            {
                Some(number) if family == "vector" => {
                    cursor.advance();
                    dimension = Some(number);
                }
                _ => parts.push(self.measured(cursor, keyspace, level + 1)?),
            }
            Ok(())
        })?;
        let depth = 1 + parts.iter().map(|part| part.depth).max().unwrap_or(0);
        let values =
            parts.iter().map(|part| part.values).sum::<u64>() * u64::from(dimension.unwrap_or(1));
        let parts: Vec<Type> = parts.into_iter().map(|part| part.kind).collect();
        let boxed = |part: &Type| Box::new(part.clone());
        let kind = match (family.as_str(), parts.as_slice(), dimension) {
            ("list", [element], _) => Type::List(boxed(element)),
            ("set", [element], _) => Type::Set(boxed(element)),
            // A tuple is frozen whether or not it says so.
            ("frozen", [tuple @ Type::Tuple(_)], _) => tuple.clone(),
            ("frozen", [inner], _) => Type::Frozen(boxed(inner)),
            ("map", [key, value], _) => Type::Map(boxed(key), boxed(value)),
            ("vector", [element], Some(dimension)) => Type::Vector(boxed(element), dimension),
            ("tuple", [_, ..], _) => Type::Tuple(parts),
            _ => {
                return Err(start.fault(
                    "Expected list<T>, set<T>, map<K, V>, tuple<…>, vector<T, n> or frozen<T>.",
                ));
            }
        };
        Ok(Measured { kind, depth, values })
    }

    fn user_type(
        &mut self,
        cursor: &mut Cursor<'t>,
        keyspace: Option<&str>,
        level: usize,
    ) -> Result<Measured, Fault> {
        let start = *cursor;
        // `froze.<a>` is a slip, and no placeholder in a keyspace.
        if cursor.sees(1, ".") && cursor.sees(2, "<") {
            return Err(cursor.expected("a type"));
        }
        let (written_keyspace, name) = cursor.qualified_name()?;
        let name = (written_keyspace.or(keyspace.map(str::to_owned)), name);
        let unknown = || {
            start.fault(format!(
                "“{}” is not a CQL type. If it is a user type, paste its CREATE TYPE too.",
                excerpt(&name.1)
            ))
        };
        let index = self.find(&name).ok_or_else(unknown)?;
        if self.declared[index].1.read.is_none() {
            // This is what a type finds if it comes to use itself.
            self.declared[index].1.read =
                Some(Err(start.fault(format!("The type “{}” contains itself.", excerpt(&name.1)))));
            self.declared[index].1.read = Some(self.fields(index, level));
        }
        self.declared[index].1.read.clone().unwrap_or_else(|| Err(unknown()))
    }

    fn fields(&mut self, index: usize, level: usize) -> Result<Measured, Fault> {
        let ((keyspace, name), declared) = &self.declared[index];
        let (keyspace, name, cursors) = (keyspace.clone(), name.clone(), declared.fields.clone());
        let (mut fields, mut depth, mut values) = (Vec::new(), 0, 0);
        let mut field = |cursor: &mut Cursor<'t>| {
            let name = cursor.name()?;
            let measured = self.measured(cursor, keyspace.as_deref(), level + 1)?;
            (depth, values) = (measured.depth.max(depth), values + measured.values);
            fields.push((name, measured.kind));
            Ok(())
        };
        for mut cursor in cursors.iter().copied() {
            if cursor.take("(") {
                cursor.each(")", &mut field)?;
            } else {
                field(&mut cursor)?;
            }
        }
        if fields.is_empty() {
            return Err(cursors[0].fault("A type needs at least one field."));
        }
        Ok(Measured {
            kind: Type::User(Rc::new(UserType { name, fields })),
            depth: depth + 1,
            values,
        })
    }
}

/// Only the outermost type may keep each element as a cell of its own.
fn unfrozen_within(kind: &Type) -> Option<&Type> {
    kind.parts().into_iter().find(|part| kind.is_multi_cell() && part.is_multi_cell())
}
