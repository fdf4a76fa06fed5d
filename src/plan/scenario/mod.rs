//! What the user asked about. Text lives in a [`Draft`]; what was read from it, in a [`Scenario`].

mod action;
mod change;
mod choices;
mod cluster;
mod companions;
pub(crate) mod declare;
mod draft;
mod entries;
mod field;
mod field_id;
mod following;
mod giving_way;
mod history;
mod inputs;
pub mod json;
pub mod link;
mod mark;
pub mod names;
mod observed;
mod paste;
pub mod presets;
mod range;
mod reading;
mod session;
pub mod steps;
mod table;
pub mod tables;
mod view;
pub mod words;

use std::rc::Rc;

pub use action::{Action, Notice};
pub use change::{Change, Edit};
pub use choices::{
    Compressor, Derived, Engine, FileFormat, Level, Pricing, Screen, Strategy, Swept, Tab,
    TableKind, Write, WrittenBy,
};
pub use cluster::{Cluster, ClusterKey, Dc, NODE_LIMITS};
pub use declare::FromValue;
pub use draft::Draft;
pub use field::{Fallback, Field, Kind, MOST_LISTED, SLOWEST, Value};
pub use field_id::{FieldId, MOST_TABLES, TableId};
pub use inputs::{Inputs, Origin};
pub use mark::Mark;
pub use observed::{Observed, ObservedKey};
pub use paste::Paste;
pub use range::Range;
pub use reading::FieldError;
pub use session::Session;
pub use table::{Table, TableKey, USUAL_PEAK};
pub use view::{Place, View, ViewKey};

/// What is to be planned: one cluster and its tables, with a valid value in every field that has
/// one. Clones share the tables that they do not change.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub cluster: Cluster,
    tables: Vec<Rc<Table>>,
    names: Rc<[String]>,
}

/// A field of a draft that could not be read.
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

    /// With nothing typed, so not yet fit to plan.
    pub(crate) fn empty(tables: usize) -> Self {
        let tables = (0..tables).map(|_| Rc::new(Table::EMPTY)).collect();
        Self { cluster: Cluster::EMPTY, tables, names: Rc::new([]) }
    }

    /// Its tables, in order.
    pub fn table_ids(&self) -> impl ExactSizeIterator<Item = TableId> + Clone + use<> {
        (0..self.tables.len()).map(TableId)
    }

    /// One table's values.
    pub fn table(&self, id: TableId) -> &Table {
        &self.tables[id.0]
    }

    /// A table's name, which no other table of the plan has.
    pub fn name(&self, id: TableId) -> &str {
        &self.names[id.0]
    }

    /// Whether there is more than one table, so that words must say which they mean.
    pub fn has_several_tables(&self) -> bool {
        self.tables.len() > 1
    }

    /// Words about one table, with its name after them where there are others: `Keep 30 days in
    /// inbox`.
    pub fn about(&self, id: TableId, words: impl Into<String>) -> String {
        let words = words.into();
        if self.has_several_tables() { format!("{words} in {}", self.name(id)) } else { words }
    }

    /// Whether a table is the very one that another scenario has in its place.
    pub(crate) fn shares_table(&self, other: &Self, id: TableId) -> bool {
        other.tables.get(id.0).is_some_and(|table| Rc::ptr_eq(table, &self.tables[id.0]))
    }

    /// Whether a field bears on the plan, given the kind of its table.
    pub fn applies(&self, field: FieldId) -> bool {
        match field {
            FieldId::Table(id, key) => {
                self.tables.get(id.0).is_some_and(|table| table.has(key) && !table.inherits(key))
            }
            FieldId::Cluster(ClusterKey::OtherNodes) => [ClusterKey::Nodes, ClusterKey::OtherRf]
                .iter()
                .all(|key| self.cluster.is_typed(*key)),
            FieldId::Cluster(ClusterKey::Life) => self.cluster.is_typed(ClusterKey::Purchase),
            _ => true,
        }
    }

    /// What was typed in a field of the cluster or of a table.
    pub fn typed(&self, field: impl Into<FieldId>) -> Option<Value> {
        match field.into() {
            FieldId::Cluster(key) => self.cluster.typed(key),
            FieldId::Table(id, key) => self.tables.get(id.0)?.typed(key),
            FieldId::Observed(_) | FieldId::View(_) => None,
        }
    }

    /// What stands in a field while it is empty.
    pub fn default_of(&self, field: impl Into<FieldId>) -> Option<Value> {
        match field.into() {
            FieldId::Cluster(key) => self.cluster.default_of(key),
            FieldId::Table(id, key) => self.tables.get(id.0)?.default_of(key),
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

    /// The share of the disk that is kept free for a table's data.
    pub fn headroom(&self, id: TableId) -> f64 {
        self.cluster.headroom().unwrap_or(self.table(id).usual_headroom())
    }

    /// Puts a value in a field of the cluster or of a table, or empties it.
    pub fn set(&mut self, field: impl Into<FieldId>, value: Option<Value>) {
        match field.into() {
            FieldId::Cluster(key) => self.cluster.set(key, value),
            FieldId::Table(id, key) if id.0 < self.tables.len() => {
                self.put(id, key, value);
                self.keep_in_step(id);
            }
            _ => {}
        }
    }

    fn put(&mut self, id: TableId, key: TableKey, value: Option<Value>) {
        if self.table(id).typed(key) != value {
            Rc::make_mut(&mut self.tables[id.0]).set(key, value);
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

    /// The same after a click that writes into fields. A button's promise is worked out from this,
    /// so that it is what the click then does.
    pub fn after(&self, change: &Change) -> Self {
        let mut changed = self.clone();
        for (name, text) in change.texts() {
            if let Some(field) = FieldId::named(name)
                && let Ok(value) = field.field().read(text)
            {
                changed.set(field, value);
            }
        }
        changed
    }
}
