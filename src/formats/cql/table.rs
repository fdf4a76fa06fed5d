//! A table, and its definition written back as CQL.

use std::rc::Rc;

use super::name::{identifier, string};
use super::types::{Native, Type, UserType};
use crate::base::units::{DAY, HOUR, MINUTE, Seconds, is_whole};

/// A table's definition, with the changes of any `ALTER TABLE` applied.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub keyspace: Option<String>,
    pub name: String,
    /// The partition key, the clustering columns, then the rest as they were declared.
    pub columns: Vec<Column>,
    pub options: Options,
}

/// The properties that bear on size, where the schema states them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// Zero does not mean that rows have none: each write may set its own.
    pub ttl: Option<Seconds>,
    pub grace: Option<Seconds>,
    pub window: Option<Seconds>,
    pub false_positives: Option<f64>,
    pub chunk_kib: Option<u32>,
    /// Any but LZ4.
    pub compressor: Option<String>,
    pub is_uncompressed: bool,
}

impl Options {
    /// What Cassandra 4.0 and later compress at a time, unless the table says otherwise.
    pub const DEFAULT_CHUNK_KIB: u32 = 16;
    /// The Bloom filter's false-positive chance that is assumed where the table states none.
    pub const DEFAULT_FALSE_POSITIVES: f64 = 0.01;

    /// As CQL properties. Defaults are left out, which keeps the statement portable.
    pub fn properties(&self) -> Vec<String> {
        let compaction = self.window.map(|window| {
            let units = [(DAY, "DAYS"), (HOUR, "HOURS")];
            let (size, unit) = units
                .into_iter()
                .find(|(size, _)| is_whole(window.0 / size))
                .unwrap_or((MINUTE, "MINUTES"));
            format!(
                "compaction = {{\n    'class': 'TimeWindowCompactionStrategy',\n    \
                 'compaction_window_unit': '{unit}',\n    'compaction_window_size': {:.0}\n  }}",
                window.0 / size
            )
        });
        let chunk_kib = self.chunk_kib.unwrap_or(Self::DEFAULT_CHUNK_KIB);
        let compression = match &self.compressor {
            _ if self.is_uncompressed => Some("'enabled': false".to_owned()),
            None if chunk_kib == Self::DEFAULT_CHUNK_KIB => None,
            class => Some(format!(
                "'class': {}, 'chunk_length_in_kb': {chunk_kib}",
                string(class.as_deref().unwrap_or("LZ4Compressor"))
            )),
        };
        let false_positives =
            self.false_positives.filter(|chance| *chance != Self::DEFAULT_FALSE_POSITIVES);
        let properties = [
            compaction,
            self.ttl.map(|ttl| format!("default_time_to_live = {:.0}", ttl.0)),
            self.grace.map(|grace| format!("gc_grace_seconds = {:.0}", grace.0)),
            compression.map(|entries| format!("compression = {{{entries}}}")),
            false_positives.map(|chance| format!("bloom_filter_fp_chance = {chance}")),
        ];
        properties.into_iter().flatten().collect()
    }
}

/// One column of a table. Its name is as Cassandra stores it, without quotes.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    pub kind: Type,
    pub role: Role,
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
            .map_or_else(|| name.to_owned(), |keyspace| format!("{}.{name}", identifier(keyspace)))
    }

    /// `keyspace.table` or the name alone, quoted where CQL needs it.
    pub fn qualified_name(&self) -> String {
        self.qualified(&identifier(&self.name))
    }

    /// `CREATE TYPE` for each user type, then `CREATE TABLE` with its options and a further
    /// property.
    pub fn definition(&self, further: &[String]) -> String {
        let mut text = String::new();
        for user in self.user_types() {
            let fields: Vec<_> = user
                .fields
                .iter()
                .map(|(name, kind)| format!("{} {kind}", identifier(name)))
                .collect();
            text += &format!(
                "CREATE TYPE IF NOT EXISTS {} ({});\n\n",
                self.qualified(&user.identifier()),
                fields.join(", ")
            );
        }
        text += &format!("CREATE TABLE IF NOT EXISTS {} (\n", self.qualified_name());
        for Column { name, kind, role } in &self.columns {
            text += &format!(
                "  {} {kind}{},\n",
                identifier(name),
                if *role == Role::Static { " STATIC" } else { "" }
            );
        }
        let key = [format!("({})", names(self.partition_key()))]
            .into_iter()
            .chain(self.clustering().map(|column| identifier(&column.name)));
        text += &format!("  PRIMARY KEY ({})\n)", key.collect::<Vec<_>>().join(", "));

        let is_descending =
            |column: &Column| column.role == Role::Clustering { is_descending: true };
        let order = self.clustering().any(is_descending).then(|| {
            let direction = |column| {
                format!(
                    "{} {}",
                    names([column]),
                    if is_descending(column) { "DESC" } else { "ASC" }
                )
            };
            format!(
                "CLUSTERING ORDER BY ({})",
                self.clustering().map(direction).collect::<Vec<_>>().join(", ")
            )
        });
        for (index, property) in order
            .into_iter()
            .chain(further.iter().cloned())
            .chain(self.options.properties())
            .enumerate()
        {
            text += &format!("{} {property}", if index == 0 { " WITH" } else { "\n  AND" });
        }
        text + ";\n"
    }
}

/// The names between commas, each quoted where CQL needs it.
pub fn names<'c>(columns: impl IntoIterator<Item = &'c Column>) -> String {
    columns.into_iter().map(|column| identifier(&column.name)).collect::<Vec<_>>().join(", ")
}
