//! Everything that a draft says, read.

use super::{
    ClusterKey, Draft, FieldError, FieldId, Mark, Observed, Range, Scenario, ScenarioError, Swept,
    TableId, TableKind, Value, View, ViewKey, presets, tables,
};

/// A draft with no bad text in it, and the values that it holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Inputs {
    pub draft: Draft,
    pub scenario: Scenario,
    pub observed: Observed,
    pub view: View,
    /// The plan that is held for comparison, or why it cannot be read.
    pub baseline: Option<Result<Scenario, ScenarioError>>,
}

/// Where the value in a field came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// It was typed, or put in on the user's behalf.
    Marked(Mark),
    /// It came with an example.
    Example,
    /// The field is empty, and its default stands.
    Default,
    /// The field is empty, and has no value.
    Absent,
}

impl Origin {
    /// The word beside a field, and in the design note.
    pub fn word(self) -> &'static str {
        match self {
            Self::Marked(mark) => mark.word(),
            Self::Example => "example",
            Self::Default => "default",
            Self::Absent => "",
        }
    }
}

impl Inputs {
    /// Fails on the first field that cannot be read.
    pub fn read(draft: &Draft) -> Result<Self, ScenarioError> {
        let (inputs, errors) = Self::mended(draft, None);
        errors.into_iter().next().map_or(Ok(inputs), Err)
    }

    /// Reads a draft whatever is in it, and lists what is wrong. For bad text stands the field's
    /// text in `before`, or else its default, or else an example's value.
    pub fn mended(draft: &Draft, before: Option<&Self>) -> (Self, Vec<ScenarioError>) {
        let baseline = match before {
            Some(before) if before.draft.baseline() == draft.baseline() => before.baseline.clone(),
            _ => draft.baseline().map(Scenario::read),
        };
        let mut inputs = Self {
            draft: draft.clone(),
            scenario: Scenario::empty(draft.table_ids().len()),
            observed: Observed::EMPTY,
            view: View::EMPTY,
            baseline,
        };
        let mut errors = Vec::new();
        for field in draft.fields() {
            if let Err(cause) = inputs.take(field, draft.get(field), before) {
                errors.push(ScenarioError { field, cause });
                inputs.stand_in(field, before);
            }
        }
        inputs.scenario.names = tables::names(&inputs.draft).into();
        (inputs, errors)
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
            FieldId::View(ViewKey::Sweep) => Some(self.swept().into()),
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

    /// Where a field's value came from.
    pub fn origin(&self, field: FieldId) -> Origin {
        match self.value(field) {
            // Each table has a headroom of its own, by a rule of thumb.
            None if field == ClusterKey::Headroom.into() => Origin::Default,
            None => Origin::Absent,
            // It follows from the data per node.
            _ if field == ClusterKey::Disk.into() && self.scenario.cluster.fills_to().is_some() => {
                Origin::Absent
            }
            Some(_) if !self.is_typed(field) => Origin::Default,
            Some(_) if self.draft.is_the_examples(field) => Origin::Example,
            Some(_) => Origin::Marked(self.draft.mark(field)),
        }
    }

    /// The table whose fields and answers are shown.
    pub fn open_table(&self) -> TableId {
        TableId((self.view.open() as usize).min(self.scenario.tables.len()) - 1)
    }

    /// The input that the chart of nodes varies. A state table seldom has a TTL to vary.
    pub fn swept(&self) -> Swept {
        let is_state = self.scenario.table(self.open_table()).kind() == TableKind::State;
        if is_state && !self.view.is_typed(ViewKey::Sweep) {
            Swept::Holds
        } else {
            self.view.swept()
        }
    }

    /// The inputs of the model that are written as ranges.
    pub fn ranges(&self) -> Vec<(FieldId, Range)> {
        let is_in_force = |field: &FieldId| field.is_planned() && self.scenario.applies(*field);
        let range = |field: FieldId| {
            Some((field, Range::read(field.field(), self.draft.get(field).trim())?.ok()?))
        };
        self.draft.filled_fields().filter(is_in_force).filter_map(range).collect()
    }

    /// Reading is most of an edit's work in a large plan, so text that is unchanged keeps its
    /// value. An observed figure may follow another field, and is read again.
    fn take(
        &mut self,
        field: FieldId,
        text: &str,
        before: Option<&Self>,
    ) -> Result<(), FieldError> {
        if let FieldId::Table(table, key) = field
            && self.scenario.table(table).inherits(key)
        {
            self.scenario.put(table, key, self.scenario.inherited(table, key));
            return Ok(());
        }
        let value = match before {
            _ if text.is_empty() => None,
            Some(before) if before.draft.get(field) == text && !field.is_observed() => {
                before.typed(field)
            }
            _ => field.field().read(text)?,
        };
        match field {
            FieldId::Table(table, key) => {
                self.scenario.table(table).check(table, key, value, text)?;
                self.scenario.put(table, key, value);
            }
            FieldId::Cluster(key) => self.scenario.cluster.set(key, value),
            FieldId::Observed(key) => {
                let value = value.map(|value| self.observed.for_one_node(value)).transpose()?;
                self.observed.set(key, value);
            }
            FieldId::View(key) => self.view.set(key, value),
        }
        Ok(())
    }

    fn stand_in(&mut self, field: FieldId, before: Option<&Self>) {
        let last_good = before.map_or("", |before| before.draft.get(field));
        for text in [last_good, "", presets::stand_in(field.field().name)] {
            if self.take(field, text, before).is_ok() {
                return self.draft.set(&field.name(), text);
            }
        }
    }
}
