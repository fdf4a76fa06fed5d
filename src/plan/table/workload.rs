//! The rates that everything else about a table is sized for.

use crate::base::units::{Bandwidth, Bytes, Rate, Seconds, exceeds};
use crate::base::working::{Recorder, StepId, Term, Topic};
use crate::plan::scenario::{SLOWEST, Scenario, TableId, TableKey, TableKind, USUAL_PEAK, Value};
use crate::plan::{Given, GivenTable, Moment};

/// A table's traffic as terms. Rates are those at the horizon, but for `today`.
pub struct Workload<'s> {
    /// The average, before any growth.
    pub today: Term<'s, Rate>,
    pub writes: Flow<'s>,
    pub deletes: Option<Flow<'s>>,
    /// Queries, at the peak.
    pub reads: Option<Term<'s, Rate>>,
    pub row: Term<'s, Bytes>,
    /// The rows that it holds today, if any.
    pub rows: Option<Term<'s, f64>>,
    /// `None` where rows never expire.
    pub ttl: Option<Term<'s, Seconds>>,
    /// The busiest key's write rate, where it is known.
    pub hot: Option<Term<'s, Rate>>,
    /// The busiest key's write rate at its short peak, where one is given.
    pub burst: Option<Term<'s, Rate>>,
    /// A typical key's write rate, where it is known.
    pub typical: Option<Term<'s, Rate>>,
    pub rates: Rates,
}

/// A rate on average and at the peak.
#[derive(Clone, Copy)]
pub struct Flow<'s> {
    pub average: Term<'s, Rate>,
    pub peak: Term<'s, Rate>,
}

/// The first table's writes today, which a table whose rate is a multiple follows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lead {
    pub average: Rate,
    pub peak_ratio: f64,
}

/// The workload as the plan reports it. Rates are those at the horizon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rates {
    pub average: Rate,
    pub peak: Rate,
    /// The peak over the average.
    pub peak_ratio: f64,
    /// The busiest key's write rate, where it is known.
    pub hot: Option<Rate>,
    /// A typical key's write rate, where it is known.
    pub typical: Option<Rate>,
    /// On average.
    pub deletes: Option<Rate>,
    /// The horizon's rates over today's.
    pub growth: f64,
    /// The peak was typed below the average, and gave way to the default.
    pub is_peak_replaced: bool,
    /// The busiest key was typed above the peak, and was lowered to it.
    pub is_hot_capped: bool,
    /// The busiest key was typed below the typical one, and was raised to it.
    pub is_hot_raised: bool,
}

/// Today's writes.
struct Writes<'s> {
    flow: Flow<'s>,
    peak_ratio: f64,
    is_peak_replaced: bool,
}

/// Today's rates of single keys.
struct Keys<'s> {
    hot: Option<Term<'s, Rate>>,
    burst: Option<Term<'s, Rate>>,
    typical: Option<Term<'s, Rate>>,
    is_hot_capped: bool,
    is_hot_raised: bool,
}

/// What the first table of a scenario writes today.
pub fn lead(scenario: &Scenario) -> Lead {
    let given = Given::new(&scenario.cluster, Recorder::OFF).table(scenario, TableId::FIRST);
    let Writes { flow, peak_ratio, .. } = Writes::new(given, Lead::default());
    Lead { average: flow.average.value, peak_ratio }
}

/// One table's rates, without the rest of its plan.
pub fn rates(scenario: &Scenario, id: TableId) -> Rates {
    let given = Given::new(&scenario.cluster, Recorder::OFF);
    Workload::new(given.table(scenario, id), &Moment::largest(given), lead(scenario)).rates
}

impl<'s> Workload<'s> {
    /// Reads a table's traffic, and grows it to the horizon.
    pub fn new(given: GivenTable<'s>, largest: &Moment<'s>, lead: Lead) -> Self {
        given.turn_to(Topic::Workload);
        let today = Writes::new(given, lead);
        let keys = Keys::new(given, today.flow.peak);
        let grown = |rate: Term<'s, Rate>, step| match largest.growth {
            Some(growth) => (rate * growth).named(step),
            None => rate,
        };
        let writes = Flow {
            average: grown(today.flow.average, StepId::GrownRate),
            peak: grown(today.flow.peak, StepId::GrownPeak),
        };
        let hot = keys.hot.map(|hot| grown(hot, StepId::GrownHot));
        let burst = keys.burst.map(|burst| grown(burst, StepId::GrownBurst));
        let typical = keys.typical.map(|typical| grown(typical, StepId::GrownTypical));
        let reads = queries(given, today.flow.peak).map(|reads| grown(reads, StepId::GrownQueries));
        let deletes = deletes(given, today.flow.average).map(|deletes| {
            let average = largest.grown(deletes);
            let ratio = given.sheet().fact("the peak over the average", today.peak_ratio);
            Flow { average, peak: (average * ratio).named(StepId::PeakDeletes) }
        });
        let rates = Rates {
            average: writes.average.value,
            peak: writes.peak.value,
            peak_ratio: today.peak_ratio,
            hot: hot.map(|hot| hot.value),
            typical: typical.map(|typical| typical.value),
            deletes: deletes.map(|deletes| deletes.average.value),
            growth: largest.growth.map_or(1.0, |growth| growth.value),
            is_peak_replaced: today.is_peak_replaced,
            is_hot_capped: keys.is_hot_capped,
            is_hot_raised: keys.is_hot_raised,
        };
        let (row, ttl) = (given.input(TableKey::Row), given.optional(TableKey::Ttl));
        let (today, rows) = (today.flow.average, rows_today(given, row));
        Self { today, writes, deletes, reads, row, rows, ttl, hot, burst, typical, rates }
    }
}

impl Rates {
    /// The share of the rows written that are deleted, where any are.
    pub fn deleted_share(&self) -> Option<f64> {
        Some((self.deletes? / self.average).min(1.0))
    }
}

impl<'s> Writes<'s> {
    fn new(given: GivenTable<'s>, lead: Lead) -> Self {
        let average = average(given, lead);
        let usual_ratio =
            if given.table.follows_the_first() { lead.peak_ratio } else { USUAL_PEAK };
        let peak_of = |value: Value| {
            let peak = given.part_of(TableKey::Peak, value, average)?;
            Some(if matches!(value, Value::Relative(_)) {
                peak.named(StepId::PeakRate)
            } else {
                peak
            })
        };
        let is_below_average = |value: &Value| match *value {
            Value::Relative(ratio) => exceeds(1.0, ratio),
            other => other.number().is_some_and(|peak| exceeds(average.value.0, peak)),
        };
        let typed = given.table.typed(TableKey::Peak);
        let in_force = typed.filter(|value| !is_below_average(value));
        let peak = peak_of(in_force.unwrap_or(Value::Relative(usual_ratio))).unwrap_or(average);
        Self {
            flow: Flow { average, peak },
            peak_ratio: if average.value.0 > 0.0 {
                peak.value / average.value
            } else {
                usual_ratio
            },
            is_peak_replaced: typed != in_force,
        }
    }
}

/// Rows a second, however they were written.
fn average(given: GivenTable<'_>, lead: Lead) -> Term<'_, Rate> {
    let rate = match given.value(TableKey::Rate) {
        Some(Value::InBytes(_)) => {
            let bytes = given.input::<Bandwidth>(TableKey::Rate);
            (bytes / given.input::<Bytes>(TableKey::Row)).named(StepId::RowRate)
        }
        Some(Value::Relative(_)) => {
            let first = given.sheet().fact("the first table’s rows", lead.average);
            (first * given.input::<f64>(TableKey::Rate)).named(StepId::RowRate)
        }
        _ => given.input(TableKey::Rate),
    };
    // A multiple of a table that takes no writes is none, and a series divides by its rates.
    let is_too_slow = rate.value.0 < SLOWEST && given.table.kind() != TableKind::State;
    if is_too_slow { given.sheet().constant(Rate(SLOWEST)) } else { rate }
}

fn rows_today<'s>(given: GivenTable<'s>, row: Term<'s, Bytes>) -> Option<Term<'s, f64>> {
    match given.value(TableKey::Holds)? {
        Value::InBytes(0.0) => None,
        Value::InBytes(_) => {
            Some((given.input::<Bytes>(TableKey::Holds) / row).named(StepId::RowsToday))
        }
        _ => given.nonzero(TableKey::Holds),
    }
}

/// At the peak. So many for each write follow the peak of the writes.
fn queries<'s>(given: GivenTable<'s>, peak: Term<'s, Rate>) -> Option<Term<'s, Rate>> {
    let queries = given.part_of(TableKey::Reads, given.value(TableKey::Reads)?, peak)?;
    (queries.value.0 > 0.0).then_some(queries)
}

/// An appended row can be deleted only once.
fn deletes<'s>(given: GivenTable<'s>, average: Term<'s, Rate>) -> Option<Term<'s, Rate>> {
    let deletes = given.part_of(TableKey::Deletes, given.value(TableKey::Deletes)?, average)?;
    let is_too_many = deletes.value > average.value && given.table.kind() != TableKind::State;
    (deletes.value.0 > 0.0).then(|| if is_too_many { deletes.min(average) } else { deletes })
}

impl<'s> Keys<'s> {
    /// No key is busier than the peak, and the busiest is no quieter than a typical one.
    fn new(given: GivenTable<'s>, peak: Term<'s, Rate>) -> Self {
        let rate_of = |key| given.part_of(key, given.value(key)?, peak);
        let is_over = |rate: Term<Rate>, limit: Term<Rate>| exceeds(rate.value.0, limit.value.0);
        let capped = |rate: Term<'s, Rate>| if is_over(rate, peak) { rate.min(peak) } else { rate };
        let typical = rate_of(TableKey::Typical);
        let mut hot = rate_of(TableKey::Hot);
        let mut is_hot_raised = false;
        if let (Some(typed), Some(typical)) = (hot, typical)
            && is_over(typical, typed)
        {
            hot = Some(typed.max(typical));
            is_hot_raised = true;
        }
        Self {
            is_hot_capped: hot.is_some_and(|hot| is_over(hot, peak)),
            is_hot_raised,
            hot: hot.map(capped),
            burst: rate_of(TableKey::Burst),
            typical: typical.map(capped),
        }
    }
}
