//! One field among all the scopes.

use super::{ClusterKey, Field, ObservedKey, TableKey, ViewKey};

/// A table's place in its plan, from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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
    /// Every field, in the order that a link writes them.
    pub fn all() -> impl Iterator<Item = Self> {
        let table = TableKey::ALL.into_iter().map(Self::from);
        let cluster = ClusterKey::ALL.into_iter().map(Self::Cluster);
        let observed = ObservedKey::ALL.into_iter().map(Self::Observed);
        table.chain(cluster).chain(observed).chain(ViewKey::ALL.into_iter().map(Self::View))
    }

    /// The field that a link spells so.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|id| id.name() == name)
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

    /// Its link key, which is also the `name` of its control.
    pub fn name(self) -> &'static str {
        self.field().name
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

impl From<TableKey> for FieldId {
    fn from(key: TableKey) -> Self {
        key.of(TableId::FIRST)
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
