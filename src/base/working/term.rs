//! A typed value whose operators also write to a sheet, when there is one.

use std::ops::{Add, Div, Mul, Sub};

use super::{Candidate, Expression, Function, Input, NodeId, Operator, Sheet, StepId, Topic};
use crate::base::units::{Amount, Quantity, Unit, round_up};

/// Where terms start from: a sheet, or nowhere.
#[derive(Clone, Copy)]
pub struct Recorder<'s> {
    sheet: Option<&'s Sheet>,
}

/// A quantity whose arithmetic is also written to its recorder's sheet, if there is one.
#[derive(Clone, Copy)]
pub struct Term<'s, Q> {
    pub value: Q,
    recorder: Recorder<'s>,
    id: NodeId,
}

impl<'s> Recorder<'s> {
    /// Records nothing, for when only the numbers are wanted.
    pub const OFF: Self = Self { sheet: None };

    pub(super) fn new(sheet: Option<&'s Sheet>) -> Self {
        Self { sheet }
    }

    /// Files the steps that follow under a topic, and under the table at this position if any.
    pub fn turn_to(self, topic: Topic, table: Option<usize>) {
        if let Some(sheet) = self.sheet {
            sheet.heading.set((topic, table));
        }
    }

    /// A field's value.
    pub fn input<Q: Quantity>(self, input: Input) -> Term<'s, Q> {
        self.term(input.amount, None, || Expression::Input(input))
    }

    /// A value that is the sum of the step `part` over the tables that took it. With one such
    /// table, it is that table's step and adds none.
    pub fn total<Q: Quantity>(self, step: StepId, part: StepId, sum: Q) -> Term<'s, Q> {
        let id = self.sheet.map_or(0, |sheet| sheet.total(step, part, sum.amount()));
        Term { value: sum, recorder: self, id }
    }

    /// A value that formulas show as a bare number, with no name.
    pub fn constant<Q: Quantity>(self, value: Q) -> Term<'s, Q> {
        self.term(value.amount(), None, || Expression::Constant)
    }

    /// A constant that formulas refer to by name.
    pub fn fact<Q: Quantity>(self, name: &'static str, value: Q) -> Term<'s, Q> {
        self.term(value.amount(), None, || Expression::Fact(name))
    }

    /// A value picked by `rule` from what `candidates` lists, which runs only while recording.
    pub fn choice<Q: Quantity>(
        self,
        step: StepId,
        chosen: Amount,
        rule: &'static str,
        basis: &[NodeId],
        candidates: impl FnOnce() -> Vec<Candidate>,
    ) -> Term<'s, Q> {
        self.term(chosen, Some(step), || Expression::Choice {
            rule,
            basis: basis.to_vec(),
            candidates: candidates(),
        })
    }

    #[inline]
    fn term<Q: Quantity>(
        self,
        amount: Amount,
        step: Option<StepId>,
        expression: impl FnOnce() -> Expression,
    ) -> Term<'s, Q> {
        let id = self.sheet.map_or(0, |sheet| sheet.push(amount, step, expression()));
        Term { value: Q::new(amount.value), recorder: self, id }
    }
}

impl<'s, Q: Quantity> Term<'s, Q> {
    /// Its position on the sheet, or 0 where nothing is recorded.
    pub fn id(self) -> NodeId {
        self.id
    }

    /// Makes this a step of the working.
    pub fn named(self, step: StepId) -> Self {
        self.named_as(step, Q::UNIT)
    }

    /// Makes this a step that prints in `unit`, such as a plain number that is a share.
    pub fn named_as(self, step: StepId, unit: Unit) -> Self {
        self.recorder.term(unit.of(self.value.get()), Some(step), || Expression::Same(self.id))
    }

    /// The larger of the two, with both kept in the working.
    pub fn max(self, other: Self) -> Self {
        self.apply(Function::Largest, self.value.get().max(other.value.get()), &[other.id])
    }

    /// The smaller of the two, with both kept in the working.
    pub fn min(self, other: Self) -> Self {
        self.apply(Function::Smallest, self.value.get().min(other.value.get()), &[other.id])
    }

    fn apply(self, function: Function, value: f64, others: &[NodeId]) -> Self {
        self.recorder.term(Q::UNIT.of(value), None, || {
            Expression::Function(function, [&[self.id], others].concat())
        })
    }

    fn combine<R, Output: Quantity>(
        self,
        operator: Operator,
        right: Term<R>,
        value: Output,
    ) -> Term<'s, Output> {
        self.recorder.term(value.amount(), None, || Expression::Binary(operator, self.id, right.id))
    }
}

impl Term<'_, f64> {
    /// The ceiling, except that noise just above a whole number does not add one.
    pub fn round_up(self) -> Self {
        self.apply(Function::RoundUp, round_up(self.value), &[])
    }

    /// The least multiple of `step` that covers this, give or take floating-point noise.
    pub fn round_up_to_multiple_of(self, step: Self) -> Self {
        self.apply(
            Function::RoundUpToMultiple,
            round_up(self.value / step.value) * step.value,
            &[step.id],
        )
    }

    /// As `powf`, recorded as an operator in the formula.
    pub fn to_the_power(self, exponent: Self) -> Self {
        self.combine(Operator::Power, exponent, self.value.powf(exponent.value))
    }

    /// The natural logarithm, recorded as a function in the formula.
    pub fn ln(self) -> Self {
        self.apply(Function::Logarithm, self.value.ln(), &[])
    }

    /// Raises e to this power, recorded as a function in the formula.
    pub fn exp(self) -> Self {
        self.apply(Function::Exponential, self.value.exp(), &[])
    }
}

macro_rules! recorded {
    ($($trait:ident $method:ident $operator:ident),*) => {$(
        impl<'s, L, R> $trait<Term<'s, R>> for Term<'s, L>
        where
            L: Quantity + $trait<R, Output: Quantity>,
            R: Quantity,
        {
            type Output = Term<'s, L::Output>;
            fn $method(self, right: Term<'s, R>) -> Self::Output {
                self.combine(Operator::$operator, right, self.value.$method(right.value))
            }
        }
    )*};
}

recorded!(Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide);
