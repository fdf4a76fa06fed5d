//! One field among all the scopes.

use serde::{Deserialize, Serialize};

use super::{ClusterKey, Field, ObservedKey, TableKey, ViewKey, names};

/// The most tables that a plan holds.
pub const MOST_TABLES: usize = 200;

/// A table's place in its plan, from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableId(pub usize);

/// A declared field, with the table that it belongs to, if any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldId {
    Table(TableId, TableKey),
    Cluster(ClusterKey),
    Observed(ObservedKey),
    View(ViewKey),
}

impl TableId {
    /// The table whose link keys are bare.
    pub const FIRST: Self = Self(0);

    /// As links and readers count, from one.
    pub fn number(self) -> usize {
        self.0 + 1
    }

    /// A name as it is spelled for this table: `rate` for the first, `t2.rate` for the second.
    pub fn qualify(self, bare: &str) -> String {
        if self == Self::FIRST { bare.to_owned() } else { format!("t{}.{bare}", self.number()) }
    }

    /// Each of its fields.
    pub fn fields(self) -> impl Iterator<Item = FieldId> {
        TableKey::ALL.into_iter().map(move |key| key.of(self))
    }
}

impl TableKey {
    /// This field of one table.
    pub const fn of(self, table: TableId) -> FieldId {
        FieldId::Table(table, self)
    }

    /// This field of the first table.
    pub const fn first(self) -> FieldId {
        self.of(TableId::FIRST)
    }
}

impl FieldId {
    /// Every field of a plan with so many tables, in the order that a link writes them.
    pub fn all(tables: usize) -> impl Iterator<Item = Self> {
        let of_tables = (0..tables).map(TableId).flat_map(TableId::fields);
        let cluster = ClusterKey::ALL.into_iter().map(Self::Cluster);
        let observed = ObservedKey::ALL.into_iter().map(Self::Observed);
        of_tables.chain(cluster).chain(observed).chain(ViewKey::ALL.into_iter().map(Self::View))
    }

    /// The field that a link spells so.
    pub fn named(name: &str) -> Option<Self> {
        let (table, bare) = names::split(name);
        Self::in_scope(table, bare)
    }

    /// The field with this bare name in a table, or outside all tables.
    pub fn in_scope(table: Option<TableId>, bare: &str) -> Option<Self> {
        match table {
            Some(table) => TableKey::named(bare).map(|key| key.of(table)),
            None => Self::all(0).find(|id| id.field().name == bare),
        }
    }

    /// Its declaration.
    pub fn field(self) -> &'static Field {
        match self {
            Self::Table(_, key) => key.field(),
            Self::Cluster(key) => key.field(),
            Self::Observed(key) => key.field(),
            Self::View(key) => key.field(),
        }
    }

    /// The table that it belongs to.
    pub fn table(self) -> Option<TableId> {
        match self {
            Self::Table(table, _) => Some(table),
            _ => None,
        }
    }

    /// Its link key, which is also the `name` of its control.
    pub fn name(self) -> String {
        self.table().unwrap_or(TableId::FIRST).qualify(self.field().name)
    }

    /// Whether it is an input of the model.
    pub fn is_planned(self) -> bool {
        matches!(self, Self::Table(..) | Self::Cluster(_)) && !self.field().is_for_schema
    }

    /// Whether it describes the running cluster.
    pub fn is_observed(self) -> bool {
        matches!(self, Self::Observed(_))
    }

    /// Whether it says what is shown.
    pub fn is_of_view(self) -> bool {
        matches!(self, Self::View(_))
    }
}

impl From<ClusterKey> for FieldId {
    fn from(key: ClusterKey) -> Self {
        Self::Cluster(key)
    }
}

impl From<ObservedKey> for FieldId {
    fn from(key: ObservedKey) -> Self {
        Self::Observed(key)
    }
}

impl From<ViewKey> for FieldId {
    fn from(key: ViewKey) -> Self {
        Self::View(key)
    }
}
