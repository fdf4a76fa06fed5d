//! The indexes and materialized views of a table.

use super::table::Table;

/// A secondary index on one column.
#[derive(Clone, Debug, PartialEq)]
pub struct Index {
    pub name: Option<String>,
    pub column: String,
    pub part: Indexed,
    pub kind: IndexKind,
    /// It was made by `CREATE CUSTOM INDEX`.
    pub is_custom: bool,
    /// All that follows the table's name, as it was written.
    pub spelled: String,
}

/// What an index holds of a collection.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Indexed {
    /// Its elements or a map's values, and the whole of anything else.
    Values,
    Keys,
    Entries,
}

/// How an index is stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IndexKind {
    /// As a hidden table, keyed by the indexed value.
    Legacy,
    /// Storage-attached: as more files beside each SSTable.
    Sai,
    /// SASI, or a class of the user's own.
    Other,
}

/// A second table that Cassandra keeps in step with the first, under another key.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// Its own columns, key and options.
    pub table: Table,
    /// What follows `SELECT`, as it was written.
    pub selection: String,
    /// What follows `WHERE`, as it was written.
    pub filter: String,
}

impl Index {
    /// Its own name, or the one that Cassandra gives it.
    pub fn name_on(&self, table: &Table) -> String {
        self.name.clone().unwrap_or_else(|| format!("{}_{}_idx", table.name, self.column))
    }
}
