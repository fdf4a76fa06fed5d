//! A table, and its definition written back as CQL.

use std::rc::Rc;

use super::name::identifier;
use super::types::{Type, UserType};

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub keyspace: Option<String>,
    pub name: String,
    /// The partition key, the clustering columns, then the rest as they were declared.
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    pub kind: Type,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Partition,
    Clustering { is_descending: bool },
    Static,
    Regular,
}

impl Role {
    pub fn is_clustering(self) -> bool {
        matches!(self, Self::Clustering { .. })
    }

    pub fn is_key(self) -> bool {
        self == Self::Partition || self.is_clustering()
    }
}

impl Table {
    pub fn partition_key(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(|column| column.role == Role::Partition)
    }

    pub fn clustering(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(|column| column.role.is_clustering())
    }

    /// The user types that the columns need, each after those that it uses.
    pub fn user_types(&self) -> Vec<Rc<UserType>> {
        fn collect(kind: &Type, found: &mut Vec<Rc<UserType>>) {
            if matches!(kind, Type::User(user) if found.iter().any(|known| Rc::ptr_eq(known, user))) {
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

    pub fn qualified(&self, name: &str) -> String {
        self.keyspace.as_ref().map_or_else(|| name.to_owned(), |keyspace| format!("{}.{name}", identifier(keyspace)))
    }

    pub fn qualified_name(&self) -> String {
        self.qualified(&identifier(&self.name))
    }

    /// `CREATE TYPE` for each user type, then `CREATE TABLE` with these further properties.
    pub fn definition(&self, properties: &[String]) -> String {
        let mut text = String::new();
        for user in self.user_types() {
            let fields: Vec<_> =
                user.fields.iter().map(|(name, kind)| format!("{} {kind}", identifier(name))).collect();
            text += &format!(
                "CREATE TYPE IF NOT EXISTS {} ({});\n\n",
                self.qualified(&user.identifier()),
                fields.join(", ")
            );
        }
        text += &format!("CREATE TABLE IF NOT EXISTS {} (\n", self.qualified_name());
        for Column { name, kind, role } in &self.columns {
            text += &format!("  {} {kind}{},\n", identifier(name), if *role == Role::Static { " STATIC" } else { "" });
        }
        let key = [format!("({})", names(self.partition_key()))]
            .into_iter()
            .chain(self.clustering().map(|column| identifier(&column.name)));
        text += &format!("  PRIMARY KEY ({})\n)", key.collect::<Vec<_>>().join(", "));

        let is_descending = |column: &Column| column.role == Role::Clustering { is_descending: true };
        let order = self.clustering().any(is_descending).then(|| {
            let direction =
                |column| format!("{} {}", names([column]), if is_descending(column) { "DESC" } else { "ASC" });
            format!("CLUSTERING ORDER BY ({})", self.clustering().map(direction).collect::<Vec<_>>().join(", "))
        });
        for (index, property) in order.iter().chain(properties).enumerate() {
            text += &format!("{} {property}", if index == 0 { " WITH" } else { "\n  AND" });
        }
        text + ";\n"
    }
}

pub fn names<'c>(columns: impl IntoIterator<Item = &'c Column>) -> String {
    columns.into_iter().map(|column| identifier(&column.name)).collect::<Vec<_>>().join(", ")
}
