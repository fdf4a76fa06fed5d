//! What the user asked about. Text lives in a [`Draft`]; what was read from it, in a [`Scenario`].

pub mod baseline;
mod choices;
mod cluster;
pub(crate) mod declare;
mod draft;
mod field;
mod field_id;
mod inputs;
pub mod json;
pub mod link;
mod observed;
mod paste;
pub mod presets;
mod range;
mod reading;
mod session;
pub mod steps;
mod table;
mod view;

pub use choices::{Engine, FileFormat, Level, Pricing, Screen, Swept, Tab, WrittenBy};
pub use cluster::{Cluster, ClusterKey};
pub use declare::FromValue;
pub use draft::{ASSUMED, COLUMN_PREFIX, Change, Draft, PRICE_PREFIX};
pub use field::{Fallback, Field, Kind, MOST_LISTED, Value};
pub use field_id::{FieldId, TableId};
pub use inputs::{Inputs, Origin};
pub use observed::{Observed, ObservedKey};
pub use paste::Paste;
pub use range::Range;
pub use reading::FieldError;
pub use session::{Action, Notice, Session};
pub use table::{Table, TableKey};
pub use view::{Place, View, ViewKey};

/// What is to be planned: a valid value for every field that has one.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub cluster: Cluster,
    pub table: Table,
}

/// The first field of a draft that could not be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}: {cause}", field.name())]
pub struct ScenarioError {
    pub field: FieldId,
    pub cause: FieldError,
}

impl Scenario {
    /// Fails on the first field that cannot be read.
    pub fn read(draft: &Draft) -> Result<Self, ScenarioError> {
        Inputs::read(draft).map(|inputs| inputs.scenario)
    }

    /// Reads the fragment of a link, such as `rate=15k/s&row=400B&ttl=90d`.
    pub fn from_link(fragment: &str) -> Result<Self, ScenarioError> {
        Self::read(&link::read(fragment).draft)
    }

    /// What was typed in a field of the cluster or of a table.
    pub fn typed(&self, field: impl Into<FieldId>) -> Option<Value> {
        match field.into() {
            FieldId::Cluster(key) => self.cluster.typed(key),
            FieldId::Table(_, key) => self.table.typed(key),
            FieldId::Observed(_) | FieldId::View(_) => None,
        }
    }

    /// Whether a field holds a value of its own.
    pub fn is_typed(&self, field: impl Into<FieldId>) -> bool {
        self.typed(field).is_some()
    }

    /// What stands in a field while it is empty.
    pub fn default_of(&self, field: impl Into<FieldId>) -> Option<Value> {
        match field.into() {
            FieldId::Cluster(ClusterKey::Headroom) => {
                Some(Value::Number(self.table.usual_headroom()))
            }
            FieldId::Cluster(key) => self.cluster.default_of(key),
            FieldId::Table(_, key) => self.table.default_of(key),
            FieldId::Observed(_) | FieldId::View(_) => None,
        }
    }

    /// What was typed, or else the default. `None` is unknown, or left to the planner.
    pub fn value(&self, field: impl Into<FieldId>) -> Option<Value> {
        let field = field.into();
        self.typed(field).or_else(|| self.default_of(field))
    }

    /// The plain number in a field of any unit, where it holds one.
    pub fn number(&self, field: impl Into<FieldId>) -> Option<f64> {
        self.value(field)?.number()
    }

    /// The share of the disk that is kept free.
    pub fn headroom(&self) -> f64 {
        self.cluster.headroom().unwrap_or(self.table.usual_headroom())
    }

    /// Puts a value in a field of the cluster or of a table, or empties it.
    pub fn set(&mut self, field: impl Into<FieldId>, value: Option<Value>) {
        match field.into() {
            FieldId::Cluster(key) => self.cluster.set(key, value),
            FieldId::Table(_, key) => self.table.set(key, value),
            FieldId::Observed(_) | FieldId::View(_) => {}
        }
    }

    /// The same, with one value changed.
    pub fn with(&self, field: impl Into<FieldId>, value: impl Into<Value>) -> Self {
        let mut changed = self.clone();
        changed.set(field, Some(value.into()));
        changed
    }

    /// The same, with one field emptied.
    pub fn without(&self, field: impl Into<FieldId>) -> Self {
        let mut changed = self.clone();
        changed.set(field, None);
        changed
    }
}
