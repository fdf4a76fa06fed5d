//! The rates that everything else is sized for.

use crate::base::units::{Bytes, Rate, Seconds, Unit, YEAR, exceeds};
use crate::base::working::{StepId, Term, Topic};
use crate::plan::Given;
use crate::plan::scenario::{ClusterKey, TableKey, Value};

pub struct Workload<'s> {
    pub today: Flow<'s>,
    /// At the horizon.
    pub grown: Flow<'s>,
    /// What every rate is multiplied by at the horizon, if it grows at all.
    pub growth: Option<Term<'s, f64>>,
    pub row: Term<'s, Bytes>,
    pub ttl: Option<Term<'s, Seconds>>,
    pub hot: Option<Term<'s, Rate>>,
    pub burst: Option<Term<'s, Rate>>,
    pub typical: Option<Term<'s, Rate>>,
    /// Queries, at the peak.
    pub reads: Option<Term<'s, Rate>>,
    pub deleted_share: Option<Term<'s, f64>>,
    is_peak_replaced: bool,
    is_hot_capped: bool,
    is_hot_raised: bool,
}

#[derive(Clone, Copy)]
pub struct Flow<'s> {
    pub average: Term<'s, Rate>,
    pub peak: Term<'s, Rate>,
}

/// The workload as the plan reports it. Rates are those at the horizon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rates {
    pub average: Rate,
    pub peak: Rate,
    pub hot: Option<Rate>,
    pub typical: Option<Rate>,
    pub deleted_share: Option<f64>,
    /// The horizon's rates over today's.
    pub growth: f64,
    /// The peak was typed below the average, and gave way to the default.
    pub is_peak_replaced: bool,
    /// The busiest key was typed above the peak, and was lowered to it.
    pub is_hot_capped: bool,
    /// The busiest key was typed below the typical one, and was raised to it.
    pub is_hot_raised: bool,
}

impl<'s> Workload<'s> {
    pub fn new(given: Given<'s>) -> Self {
        given.sheet.turn_to(Topic::Workload);
        let average = given.input::<Rate>(TableKey::Rate);
        let as_peak = |value: Option<Value>| {
            let peak = given
                .part_of(TableKey::Peak, value?, average)
                .filter(|peak| !exceeds(average.value.0, peak.value.0))?;
            Some(if matches!(value, Some(Value::Relative(_))) {
                peak.named(StepId::PeakRate)
            } else {
                peak
            })
        };
        let typed_peak = as_peak(given.scenario.value(TableKey::Peak));
        let peak = typed_peak
            .or_else(|| as_peak(given.scenario.default_of(TableKey::Peak)))
            .unwrap_or(average);

        let growth = growth_by_horizon(given);
        let grow =
            |rate: Term<'s, Rate>, name| growth.map_or(rate, |growth| (rate * growth).named(name));
        let key_rate = |key| given.part_of(key, given.scenario.value(key)?, peak);
        let is_over_peak = |rate: &Term<Rate>| exceeds(rate.value.0, peak.value.0);
        let capped = |rate: Term<'s, Rate>| if is_over_peak(&rate) { rate.min(peak) } else { rate };
        let typical = key_rate(TableKey::Typical);
        let busier =
            |hot: &Term<Rate>| typical.filter(|typical| exceeds(typical.value.0, hot.value.0));
        let typed_hot = key_rate(TableKey::Hot);
        let hot = typed_hot.map(|hot| busier(&hot).map_or(hot, |typical| hot.max(typical)));
        let deletes = given
            .scenario
            .value(TableKey::Deletes)
            .and_then(|value| given.part_of(TableKey::Deletes, value, average));
        Self {
            today: Flow { average, peak },
            grown: Flow {
                average: grow(average, StepId::GrownRate),
                peak: grow(peak, StepId::GrownPeak),
            },
            growth,
            row: given.input(TableKey::Row),
            ttl: given.optional(TableKey::Ttl),
            hot: hot.map(|hot| grow(capped(hot), StepId::GrownHot)),
            burst: key_rate(TableKey::Burst).map(|burst| grow(burst, StepId::GrownBurst)),
            typical: typical.map(|typical| grow(capped(typical), StepId::GrownTypical)),
            reads: given.nonzero(TableKey::Reads).map(|reads| grow(reads, StepId::GrownQueries)),
            deleted_share: deletes
                .filter(|deletes| deletes.value.0 > 0.0)
                .map(|deletes| (deletes / average).min(given.number(1.0))),
            is_peak_replaced: typed_peak.is_none(),
            is_hot_raised: typed_hot.as_ref().and_then(busier).is_some(),
            is_hot_capped: hot.as_ref().is_some_and(is_over_peak),
        }
    }

    pub fn rates(&self) -> Rates {
        Rates {
            average: self.grown.average.value,
            peak: self.grown.peak.value,
            hot: self.hot.map(|hot| hot.value),
            typical: self.typical.map(|typical| typical.value),
            growth: self.growth.map_or(1.0, |growth| growth.value),
            deleted_share: self.deleted_share.map(|share| share.value),
            is_peak_replaced: self.is_peak_replaced,
            is_hot_capped: self.is_hot_capped,
            is_hot_raised: self.is_hot_raised,
        }
    }
}

fn growth_by_horizon(given: Given<'_>) -> Option<Term<'_, f64>> {
    let grows =
        given.scenario.number(ClusterKey::Growth).is_some_and(|yearly| exceeds(1.0 + yearly, 1.0));
    grows.then(|| {
        growth_after(given, given.input(ClusterKey::Horizon)).named_as(StepId::Growth, Unit::Factor)
    })
}

fn growth_after<'s>(given: Given<'s>, time: Term<'s, Seconds>) -> Term<'s, f64> {
    (given.number(1.0) + given.input::<f64>(ClusterKey::Growth))
        .to_the_power(time / given.sheet.constant(Seconds(YEAR)))
}

/// How long today's rate would take to write what the compounding rate writes in `time`, up to the
/// horizon.
pub fn time_at_todays_rate<'s>(given: Given<'s>, time: Term<'s, Seconds>) -> Term<'s, Seconds> {
    let one = given.number(1.0);
    let yearly = one + given.input::<f64>(ClusterKey::Growth);
    if !exceeds(yearly.value, 1.0) {
        return time;
    }
    (growth_after(given, time) - one) / yearly.ln() * given.sheet.constant(Seconds(YEAR))
}
