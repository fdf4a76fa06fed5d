//! A scenario's values as terms.

use super::scenario::{
    Cluster, ClusterKey, Field, FieldId, Scenario, Table, TableId, TableKey, Value,
};
use crate::base::units::{Quantity, Rate, Unit};
use crate::base::working::{Input, Recorder, Term, Topic};

/// The cluster's values, and the sheet that the working goes to.
#[derive(Clone, Copy)]
pub struct Given<'s> {
    pub cluster: &'s Cluster,
    pub sheet: Recorder<'s>,
}

/// One table's values.
#[derive(Clone, Copy)]
pub struct GivenTable<'s> {
    pub cluster: Given<'s>,
    pub id: TableId,
    pub table: &'s Table,
}

/// The field that an input of the working came from.
pub fn field_of(input: Input) -> FieldId {
    match input.table {
        Some(table) => TableKey::ALL[input.key].of(TableId(table)),
        None => ClusterKey::ALL[input.key].into(),
    }
}

impl<'s> Given<'s> {
    /// With [`Recorder::OFF`], the same formulas run and record nothing.
    pub fn new(cluster: &'s Cluster, sheet: Recorder<'s>) -> Self {
        Self { cluster, sheet }
    }

    /// The values of one of the scenario's tables.
    pub fn table(self, scenario: &'s Scenario, id: TableId) -> GivenTable<'s> {
        GivenTable { cluster: self, id, table: scenario.table(id) }
    }

    /// Files the steps that follow under a topic of the cluster.
    pub fn turn_to(self, topic: Topic) {
        self.sheet.turn_to(topic, None);
    }

    /// A field that always has a number.
    pub fn input<Q: Quantity>(self, key: ClusterKey) -> Term<'s, Q> {
        self.optional(key).expect("the field has a default")
    }

    /// A field that may be empty.
    pub fn optional<Q: Quantity>(self, key: ClusterKey) -> Option<Term<'s, Q>> {
        Some(self.input_of(key, self.cluster.value(key)?.number()?))
    }

    /// A field that adds nothing at zero, and is then left out of the working.
    pub fn nonzero<Q: Quantity>(self, key: ClusterKey) -> Option<Term<'s, Q>> {
        let number = self.cluster.value(key)?.number().filter(|number| *number > 0.0)?;
        Some(self.input_of(key, number))
    }

    /// A number that stands in a field, where the field alone does not settle it.
    pub fn input_of<Q: Quantity>(self, key: ClusterKey, number: f64) -> Term<'s, Q> {
        let Field { label, .. } = key.field();
        debug_assert!(Q::UNIT == Unit::Count || Q::UNIT == key.field().unit());
        let amount = key.field().unit().of(number);
        self.sheet.input(Input { table: None, key: key as usize, label, amount })
    }

    /// A plain number in a formula.
    pub fn number(self, value: f64) -> Term<'s, f64> {
        self.sheet.constant(value)
    }
}

impl<'s> GivenTable<'s> {
    /// Files the steps that follow under a topic of this table.
    pub fn turn_to(self, topic: Topic) {
        self.sheet().turn_to(topic, Some(self.id.0));
    }

    /// Where the working goes.
    pub fn sheet(self) -> Recorder<'s> {
        self.cluster.sheet
    }

    /// What a field holds, unless it does not bear on this kind of table.
    pub fn value(self, key: TableKey) -> Option<Value> {
        self.table.value(key).filter(|_| self.table.has(key))
    }

    /// A field that always has a number.
    pub fn input<Q: Quantity>(self, key: TableKey) -> Term<'s, Q> {
        self.optional(key).expect("the field is required or has a default")
    }

    /// A field that may be empty.
    pub fn optional<Q: Quantity>(self, key: TableKey) -> Option<Term<'s, Q>> {
        self.term(key, self.value(key)?)
    }

    /// A field that adds nothing at zero, and is then left out of the working.
    pub fn nonzero<Q: Quantity>(self, key: TableKey) -> Option<Term<'s, Q>> {
        self.term(key, self.value(key).filter(|value| *value != Value::Number(0.0))?)
    }

    /// A rate that may instead be a multiple or a share of `whole`.
    pub fn part_of(
        self,
        key: TableKey,
        value: Value,
        whole: Term<'s, Rate>,
    ) -> Option<Term<'s, Rate>> {
        match value {
            Value::Relative(_) => Some(whole * self.term::<f64>(key, value)?),
            _ => self.term(key, value),
        }
    }

    /// A value of a field, in whichever unit it was written.
    pub fn term<Q: Quantity>(self, key: TableKey, value: Value) -> Option<Term<'s, Q>> {
        let (amount, label) = (key.field().amount(value)?, label_in_a_formula(key, value));
        Some(self.sheet().input(Input { table: Some(self.id.0), key: key as usize, label, amount }))
    }

    /// A plain number in a formula.
    pub fn number(self, value: f64) -> Term<'s, f64> {
        self.cluster.number(value)
    }
}

/// A multiple is not the rate that its field is named for, and a formula must not call it that.
fn label_in_a_formula(key: TableKey, value: Value) -> &'static str {
    match (key, value) {
        (TableKey::Rate, Value::Relative(_)) => "Rows for each of those",
        (TableKey::Peak, Value::Relative(_)) => "Peak over the average",
        (TableKey::Reads, Value::Relative(_)) => "Queries for each write",
        _ => key.field().label,
    }
}
