//! A scenario's values as terms.

use crate::base::units::{Quantity, Unit};
use crate::base::working::{Recorder, Term};
use crate::plan::scenario::{FieldId, Scenario, Value};

#[derive(Clone, Copy)]
pub struct Given<'s> {
    pub scenario: &'s Scenario,
    pub sheet: Recorder<'s>,
}

impl<'s> Given<'s> {
    pub fn new(scenario: &'s Scenario, sheet: Recorder<'s>) -> Self {
        Self { scenario, sheet }
    }

    /// A field that always has a number.
    #[inline]
    pub fn input<Q: Quantity>(self, key: impl Into<FieldId>) -> Term<'s, Q> {
        self.optional(key).expect("the field is required or has a default")
    }

    #[inline]
    pub fn optional<Q: Quantity>(self, key: impl Into<FieldId>) -> Option<Term<'s, Q>> {
        let key = key.into();
        let unit = key.field().unit();
        debug_assert!(
            unit == Q::UNIT
                || (Q::UNIT == Unit::Count && matches!(unit, Unit::Share | Unit::Factor))
        );
        self.scenario
            .number(key)
            .map(|number| self.sheet.input(key.field().as_input(), unit.of(number)))
    }

    /// A field that adds nothing at zero, and is then left out of the working.
    pub fn nonzero<Q: Quantity>(self, key: impl Into<FieldId>) -> Option<Term<'s, Q>> {
        let key = key.into();
        self.scenario.number(key).filter(|number| *number > 0.0).and_then(|_| self.optional(key))
    }

    /// A field that may instead be a multiple or a share of `whole`.
    pub fn part_of<Q>(
        self,
        key: impl Into<FieldId>,
        value: Value,
        whole: Term<'s, Q>,
    ) -> Option<Term<'s, Q>>
    where
        Q: Quantity + std::ops::Mul<f64, Output = Q>,
    {
        let key = key.into();
        let amount = key.field().amount(value)?;
        Some(match value {
            Value::Relative(_) => whole * self.sheet.input::<f64>(key.field().as_input(), amount),
            _ => self.sheet.input(key.field().as_input(), amount),
        })
    }

    pub fn number(self, value: f64) -> Term<'s, f64> {
        self.sheet.constant(value)
    }
}
