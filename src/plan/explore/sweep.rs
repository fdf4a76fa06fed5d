//! The nodes that each constraint needs, as one input varies.

use crate::plan::nodes::Demand;
use crate::plan::plan;
use crate::plan::scenario::{FieldId, Scenario, TableKey, Value};

const POINTS: u32 = 48;

pub struct Sweep {
    pub points: Vec<(f64, Demand)>,
    /// Each place where the bottleneck changes, with a demand from below it and one from above.
    pub flips: Vec<(f64, Demand, Demand)>,
}

/// A range that holds the present value and the ones that people use.
pub fn range(scenario: &Scenario, key: FieldId) -> (f64, f64) {
    let (least, most) = key.field().slider.unwrap_or((1.0, 10.0));
    scenario.number(key).map_or((least, most), |now| (least.min(now), most.max(now)))
}

pub fn demand_at(scenario: &Scenario, key: FieldId, value: f64) -> Demand {
    let mut varied = scenario.with(key, value);
    // A peak typed as a rate keeps its proportion to the average.
    if let (FieldId::Table(_, TableKey::Rate), Some(rate), Some(peak)) =
        (key, scenario.number(TableKey::Rate), scenario.number(TableKey::Peak))
    {
        varied.set(TableKey::Peak, Some(Value::Relative(peak / rate)));
    }
    plan(&varied).nodes.demand
}

pub fn sweep(scenario: &Scenario, key: FieldId) -> Sweep {
    let (least, most) = range(scenario, key);
    let at = |step| least * (most / least).powf(f64::from(step) / f64::from(POINTS));
    let points: Vec<_> =
        (0..=POINTS).map(at).map(|value| (value, demand_at(scenario, key, value))).collect();
    let flip = |pair: &[(f64, Demand)]| {
        let (below, above) = (pair[0].1.binding(), pair[1].1.binding());
        let halve = |(low, high): (f64, f64), _| {
            let middle = (low * high).sqrt();
            if demand_at(scenario, key, middle).binding() == below {
                (middle, high)
            } else {
                (low, middle)
            }
        };
        (below != above)
            .then(|| ((0..10).fold((pair[0].0, pair[1].0), halve).1, pair[0].1, pair[1].1))
    };
    Sweep { flips: points.windows(2).filter_map(flip).collect(), points }
}
