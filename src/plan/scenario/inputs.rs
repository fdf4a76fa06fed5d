//! Everything that a draft says, read.

use super::{Cluster, Draft, FieldId, Observed, Scenario, ScenarioError, Table, Value, View};

/// A draft with no bad text in it, and the values that it holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Inputs {
    pub draft: Draft,
    pub scenario: Scenario,
    pub observed: Observed,
    pub view: View,
}

/// Where the value in a field came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Given,
    Assumed,
    Absent,
}

impl Inputs {
    /// Fails on the first field that cannot be read.
    pub fn read(draft: &Draft) -> Result<Self, ScenarioError> {
        let scenario = Scenario { cluster: Cluster::EMPTY, table: Table::EMPTY };
        let mut inputs =
            Self { draft: draft.clone(), scenario, observed: Observed::EMPTY, view: View::EMPTY };
        for field in FieldId::all() {
            let value = field.field().read(draft.get(field));
            inputs.set(field, value.map_err(|cause| ScenarioError { field, cause })?);
        }
        Ok(inputs)
    }

    /// What was typed in a field, with no default.
    pub fn typed(&self, field: impl Into<FieldId>) -> Option<Value> {
        match field.into() {
            FieldId::Observed(key) => self.observed.typed(key),
            FieldId::View(key) => self.view.typed(key),
            planned => self.scenario.typed(planned),
        }
    }

    /// What stands in a field while it is empty.
    pub fn default_of(&self, field: impl Into<FieldId>) -> Option<Value> {
        match field.into() {
            FieldId::Observed(key) => self.observed.default_of(key),
            FieldId::View(key) => self.view.default_of(key),
            planned => self.scenario.default_of(planned),
        }
    }

    /// What was typed in a field, or else its default.
    pub fn value(&self, field: impl Into<FieldId>) -> Option<Value> {
        let field = field.into();
        self.typed(field).or_else(|| self.default_of(field))
    }

    /// Whether a field holds a value of its own.
    pub fn is_typed(&self, field: impl Into<FieldId>) -> bool {
        self.typed(field).is_some()
    }

    /// Whether the user stands behind a field's value.
    pub fn origin(&self, field: FieldId) -> Origin {
        match self.value(field) {
            None => Origin::Absent,
            Some(_) if self.is_typed(field) && !self.draft.is_assumed(field) => Origin::Given,
            Some(_) => Origin::Assumed,
        }
    }

    pub(super) fn set(&mut self, field: FieldId, value: Option<Value>) {
        match field {
            FieldId::Observed(key) => self.observed.set(key, value),
            FieldId::View(key) => self.view.set(key, value),
            planned => self.scenario.set(planned, value),
        }
    }
}
