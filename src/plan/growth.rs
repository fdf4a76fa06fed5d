//! How far rates and populations have grown at a time. They compound until the horizon, and then
//! stay flat.

use std::ops::Mul;

use super::Given;
use super::scenario::ClusterKey;
use crate::base::units::{Quantity, Seconds, Unit, YEAR, exceeds};
use crate::base::working::{StepId, Term, Topic};

/// A time at which a table is sized.
#[derive(Clone, Copy)]
pub struct Moment<'s> {
    /// From today. `None` takes each table at its largest: one that expires once it has levelled
    /// off at the horizon's rate, and any other at the horizon.
    pub time: Option<Seconds>,
    /// What today's rates and populations are multiplied by, if they grow at all.
    pub growth: Option<Term<'s, f64>>,
    /// How long today's rate would take to write all that is written by then.
    pub writing: Term<'s, Seconds>,
}

impl<'s> Moment<'s> {
    /// The moment that the cluster is sized for.
    pub fn largest(given: Given<'s>) -> Self {
        given.turn_to(Topic::Workload);
        let horizon = given.input(ClusterKey::Horizon);
        let Some(yearly) = yearly_factor(given) else {
            return Self { time: None, growth: None, writing: horizon };
        };
        let growth = growth_after(given, yearly, horizon).named_as(StepId::Growth, Unit::Factor);
        let writing = time_at_todays_rate(given, yearly, growth).named(StepId::WritingTime);
        Self { time: None, growth: Some(growth), writing }
    }

    /// So long from today. Nothing is written before today.
    pub fn after(given: Given<'s>, time: Seconds) -> Self {
        let elapsed = |seconds: f64| given.sheet.constant(Seconds(seconds.max(0.0)));
        let Some(yearly) = yearly_factor(given) else {
            return Self { time: Some(time), growth: None, writing: elapsed(time.0) };
        };
        let horizon = given.cluster.horizon();
        let growth = growth_after(given, yearly, elapsed(time.0.min(horizon.0)));
        let writing =
            time_at_todays_rate(given, yearly, growth) + elapsed((time - horizon).0) * growth;
        Self { time: Some(time), growth: Some(growth), writing }
    }

    /// A rate or a population of today, as it is at this moment.
    pub fn grown<Q: Quantity + Mul<f64, Output = Q>>(&self, today: Term<'s, Q>) -> Term<'s, Q> {
        self.growth.map_or(today, |growth| today * growth)
    }
}

fn yearly_factor(given: Given<'_>) -> Option<Term<'_, f64>> {
    let grows = exceeds(1.0 + given.cluster.growth(), 1.0);
    grows.then(|| given.number(1.0) + given.input::<f64>(ClusterKey::Growth))
}

fn growth_after<'s>(
    given: Given<'s>,
    yearly: Term<'s, f64>,
    time: Term<'s, Seconds>,
) -> Term<'s, f64> {
    yearly.to_the_power(time / given.sheet.constant(Seconds(YEAR)))
}

/// The integral of a compounding rate, up to where it has grown by `growth`.
fn time_at_todays_rate<'s>(
    given: Given<'s>,
    yearly: Term<'s, f64>,
    growth: Term<'s, f64>,
) -> Term<'s, Seconds> {
    (growth - given.number(1.0)) / yearly.ln() * given.sheet.constant(Seconds(YEAR))
}
