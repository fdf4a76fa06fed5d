//! What the plan comes to when inputs are ranges. Every sample goes through `plan()`.

use rand::{Rng, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;

use crate::base::units::exceeds;
use crate::plan::cost::catalogue::{SHAPES, Shape};
use crate::plan::cost::{Market, shapes};
use crate::plan::limits::PARTITION_CEILING;
use crate::plan::plan;
use crate::plan::scenario::{ClusterKey, Draft, FieldId, Range, Scenario, TableKey};

pub const SAMPLES: usize = 10_000;
pub const SHAPE_SAMPLES: usize = 1_000;
/// A shape holds up in a case if it costs no more than this times the cheapest.
pub const NEAR_CHEAPEST: f64 = 1.1;

pub struct Uncertainty {
    /// With the bucket and shards pinned as planned: they are chosen once, before the truth is
    /// known.
    scenario: Scenario,
    market: Market,
    pub ranges: Vec<(FieldId, Range)>,
}

/// Values in rising order.
pub struct Spread(Vec<f64>);

pub struct Outcomes {
    pub nodes: Spread,
    pub cost: Spread,
    /// The share of cases in which the busiest key's partition passes the ceiling, where that key
    /// is known.
    pub over_ceiling: Option<f64>,
}

/// The nodes per DC with one input at each end of its range, and the others at their middles.
pub struct Swing {
    pub key: FieldId,
    pub nodes: [f64; 2],
}

pub struct Resilience {
    pub shape: &'static Shape,
    pub nodes: Spread,
    pub cost: Spread,
    /// The share of cases in which it is near the cheapest.
    pub holds_up: f64,
}

impl Spread {
    fn new(mut values: Vec<f64>) -> Self {
        values.sort_unstable_by(f64::total_cmp);
        Self(values)
    }

    /// The least value that covers this share of the cases.
    pub fn covering(&self, share: f64) -> f64 {
        self.0[((share * self.0.len() as f64).ceil() as usize).clamp(1, self.0.len()) - 1]
    }

    pub fn share_covered_by(&self, value: f64) -> f64 {
        self.0.partition_point(|case| !exceeds(*case, value)) as f64 / self.0.len() as f64
    }
}

impl Uncertainty {
    pub fn new(draft: &Draft, scenario: &Scenario) -> Self {
        let range =
            |key: FieldId| Some((key, Range::read(key.field(), draft.get(key).trim())?.ok()?));
        let partition = plan(scenario).partition;
        Self {
            scenario: scenario
                .with(TableKey::Bucket, partition.bucket.value)
                .with(TableKey::Shards, partition.shards),
            market: Market::of(draft),
            ranges: FieldId::all()
                .filter(|key| key.is_planned() && *key != ClusterKey::Data.into())
                .filter_map(range)
                .collect(),
        }
    }

    /// Each field has a stream of its own, seeded by its name, so that one more range leaves the
    /// others' draws alone.
    fn sample(&self, samples: usize, mut visit: impl FnMut(&Scenario)) {
        let seed = |key: FieldId| {
            key.name()
                .bytes()
                .fold(0u64, |seed, byte| seed.wrapping_mul(257).wrapping_add(byte.into()))
        };
        let mut streams: Vec<Pcg64> =
            self.ranges.iter().map(|(key, _)| Pcg64::seed_from_u64(seed(*key))).collect();
        let mut scenario = self.scenario.clone();
        for _ in 0..samples {
            for ((key, range), stream) in self.ranges.iter().zip(&mut streams) {
                scenario.set(*key, Some(range.at(key.field(), stream.sample(StandardNormal))));
            }
            visit(&scenario);
        }
    }

    pub fn outcomes(&self) -> Outcomes {
        let (mut nodes, mut cost, mut over_ceiling) = (Vec::new(), Vec::new(), None);
        self.sample(SAMPLES, |scenario| {
            let (plan, bill) = self.market.quote(scenario);
            nodes.push(plan.nodes.demand.count);
            cost.push(bill.total.0);
            if let Some(fullest) = plan.partition.fullest {
                *over_ceiling.get_or_insert(0) +=
                    u32::from(exceeds(fullest.bytes.0, PARTITION_CEILING.0));
            }
        });
        let over_ceiling = over_ceiling.map(|cases| f64::from(cases) / SAMPLES as f64);
        Outcomes { nodes: Spread::new(nodes), cost: Spread::new(cost), over_ceiling }
    }

    /// The widest first.
    pub fn swings(&self) -> Vec<Swing> {
        let swing = |(key, range): &(FieldId, Range)| {
            let nodes = range.ends(key.field()).map(|end| {
                let mut scenario = self.scenario.clone();
                scenario.set(*key, Some(end));
                plan(&scenario).nodes.demand.count
            });
            Swing { key: *key, nodes }
        };
        let mut swings: Vec<Swing> = self.ranges.iter().map(swing).collect();
        let width = |swing: &Swing| (swing.nodes[1] - swing.nodes[0]).abs();
        swings.sort_by(|left, right| width(right).total_cmp(&width(left)));
        swings
    }

    /// The shapes that are fit in at least 95% of cases, the one that is most often near the
    /// cheapest first.
    pub fn resilience(&self) -> Vec<Resilience> {
        let mut market = self.market.clone();
        let mut tallies = vec![(Vec::new(), Vec::new(), 0, 0); SHAPES.len()];
        self.sample(SHAPE_SAMPLES, |scenario| {
            let mut usable = Vec::with_capacity(SHAPES.len());
            for (shape, (nodes, cost, _, rejections)) in SHAPES.iter().zip(&mut tallies) {
                let fit = shapes::fit(scenario, &mut market, shape);
                nodes.push(fit.plan.nodes.per_dc);
                cost.push(fit.cost.total.0);
                *rejections += usize::from(fit.rejection.is_some());
                usable.push(if fit.rejection.is_none() { fit.cost.total.0 } else { f64::INFINITY });
            }
            let cheapest = usable.iter().copied().fold(f64::MAX / 2.0, f64::min);
            tallies.iter_mut().zip(usable).for_each(|((_, _, near, _), cost)| {
                *near += u32::from(cost <= cheapest * NEAR_CHEAPEST)
            });
        });
        let fit = SHAPES
            .iter()
            .zip(tallies)
            .filter(|(_, (.., rejections))| *rejections * 20 <= SHAPE_SAMPLES);
        let resilience = |(shape, (nodes, cost, near, _))| Resilience {
            shape,
            nodes: Spread::new(nodes),
            cost: Spread::new(cost),
            holds_up: f64::from(near) / SHAPE_SAMPLES as f64,
        };
        let mut shapes: Vec<Resilience> = fit.map(resilience).collect();
        shapes.sort_by(|left, right| {
            right
                .holds_up
                .total_cmp(&left.holds_up)
                .then(left.cost.covering(0.95).total_cmp(&right.cost.covering(0.95)))
        });
        shapes
    }
}
