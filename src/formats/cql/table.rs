//! A table as it was written.

use std::rc::Rc;

use super::index::{Index, View};
use super::name::identifier;
use super::options::Options;
use super::types::{Native, Type, UserType};

/// A table's definition, with the changes of any `ALTER TABLE` applied.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub keyspace: Option<String>,
    pub name: String,
    /// The partition key, the clustering columns, then the rest as they were declared.
    pub columns: Vec<Column>,
    /// It has a `CLUSTERING ORDER BY`.
    pub states_its_order: bool,
    pub options: Options,
    pub indexes: Vec<Index>,
    pub views: Vec<View>,
}

/// One column of a table. Its name is as Cassandra stores it, without quotes.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    pub kind: Type,
    pub role: Role,
    /// Its place among the columns as they were written.
    pub declared_at: usize,
    /// Its type in the writer's own words, such as `varchar`. Empty for the usual ones.
    pub written_type: String,
    /// Its mask and constraints, as they were written.
    pub clauses: Vec<String>,
}

impl Column {
    /// With no mask or constraint. Such columns are written in the order that the table has them.
    pub fn new(name: &str, kind: Type, role: Role) -> Self {
        let (written_type, clauses) = Default::default();
        Self { name: name.to_owned(), kind, role, declared_at: 0, written_type, clauses }
    }

    /// All that follows its name in a `CREATE TABLE`.
    pub(super) fn spelled(&self) -> String {
        let mut words = vec![match self.written_type.as_str() {
            "" => self.kind.to_string(),
            written => written.to_owned(),
        }];
        words.extend((self.role == Role::Static).then(|| "STATIC".to_owned()));
        [words, self.clauses.clone()].concat().join(" ")
    }
}

/// A column's part in the primary key or, outside it, whether a whole partition shares its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Partition,
    Clustering { is_descending: bool },
    Static,
    Regular,
}

impl Role {
    /// Whether the column orders rows within a partition, in either direction.
    pub fn is_clustering(self) -> bool {
        matches!(self, Self::Clustering { .. })
    }

    /// Whether the column is in the primary key, as a partition or a clustering column.
    pub fn is_key(self) -> bool {
        self == Self::Partition || self.is_clustering()
    }
}

impl Table {
    /// With no keyspace, options, indexes or views.
    pub fn new(name: String, columns: Vec<Column>) -> Self {
        let (keyspace, states_its_order, options, indexes, views) = Default::default();
        Self { keyspace, name, columns, states_its_order, options, indexes, views }
    }

    /// The column with this name.
    pub fn column(&self, name: &str) -> Option<&Column> {
        Some(&self.columns[self.place_of(name)?])
    }

    /// The place in `columns` of the one with this name.
    pub fn place_of(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    /// The columns that decide a row's partition, in the key's order.
    pub fn partition_key(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(|column| column.role == Role::Partition)
    }

    /// The columns that order a partition's rows. There are none if it holds only one.
    pub fn clustering(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(|column| column.role.is_clustering())
    }

    /// Whether any column is a counter. In a valid table, all those outside the key then are.
    pub fn has_counters(&self) -> bool {
        self.columns.iter().any(|column| column.kind.native() == Some(Native::Counter))
    }

    /// The user types that the columns need, each after those that it uses.
    pub fn user_types(&self) -> Vec<Rc<UserType>> {
        fn collect(kind: &Type, found: &mut Vec<Rc<UserType>>) {
            if matches!(kind, Type::User(user) if found.iter().any(|known| Rc::ptr_eq(known, user)))
            {
                return;
            }
            kind.parts().into_iter().for_each(|part| collect(part, found));
            if let Type::User(user) = kind {
                found.push(Rc::clone(user));
            }
        }
        let mut found = Vec::new();
        self.columns.iter().for_each(|column| collect(&column.kind, &mut found));
        found
    }

    /// Puts the table's keyspace, if it has one, before a `name` that is already spelled as CQL.
    pub fn qualified(&self, name: &str) -> String {
        self.keyspace
            .as_ref()
            .map_or_else(|| name.to_owned(), |keyspace| identifier(keyspace) + "." + name)
    }

    /// `keyspace.table` or the name alone, quoted where CQL needs it.
    pub fn qualified_name(&self) -> String {
        self.qualified(&identifier(&self.name))
    }
}

/// The names between commas, each quoted where CQL needs it.
pub fn names<'c>(columns: impl IntoIterator<Item = &'c Column>) -> String {
    columns.into_iter().map(|column| identifier(&column.name)).collect::<Vec<_>>().join(", ")
}
