//! What the plan comes to when inputs are ranges. Every sample goes through `plan()`.

use rand::{Rng, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;

use crate::base::units::{Seconds, exceeds};
use crate::plan::cost::catalogue::{SHAPES, Shape};
use crate::plan::cost::shapes::Fit;
use crate::plan::cost::{Market, shapes};
use crate::plan::limits::PARTITION_CEILING;
use crate::plan::scenario::{Cluster, FieldId, Inputs, Range, Scenario, TableKey};
use crate::plan::table::partition::Partition;
use crate::plan::{Case, Plan, plan};

/// The random cases drawn for the spread of nodes and of cost.
pub const SAMPLES: usize = 10_000;
/// The random cases drawn to compare shapes: fewer, since each prices every shape.
pub const SHAPE_SAMPLES: usize = 1_000;
/// A shape holds up in a case if it costs no more than this times the cheapest.
pub const NEAR_CHEAPEST: f64 = 1.1;

/// A plan and its ranged inputs, ready to be sampled with the same draws on every run.
pub struct Uncertainty {
    /// With the bucket and shards pinned as planned: they are chosen once, before the truth is
    /// known.
    scenario: Scenario,
    plan: Plan,
    market: Market,
    pub ranges: Vec<(FieldId, Range)>,
}

/// Values in rising order.
pub struct Spread(Vec<f64>);

/// What the plan comes to over all the sampled cases.
pub struct Outcomes {
    /// The nodes that the first DC needs, whatever count is pinned.
    pub nodes: Spread,
    /// In dollars a month, for the whole cluster.
    pub cost: Spread,
    /// The share of cases in which some busiest key's partition passes the ceiling, where that key
    /// is known.
    pub over_ceiling: Option<f64>,
}

/// The nodes per DC with one input at each end of its range, and the others at their middles.
pub struct Swing {
    pub field: FieldId,
    pub nodes: [f64; 2],
}

/// How one machine shape fares over the sampled cases.
pub struct Resilience {
    pub shape: &'static Shape,
    /// In the first DC.
    pub nodes: Spread,
    /// In dollars a month, for the whole cluster.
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

    /// The share of the cases, from 0 to 1, that come to no more than `value`.
    pub fn share_covered_by(&self, value: f64) -> f64 {
        self.0.partition_point(|case| !exceeds(*case, value)) as f64 / self.0.len() as f64
    }
}

/// One shape's results over the samples.
#[derive(Clone, Default)]
struct Tally {
    nodes: Vec<f64>,
    cost: Vec<f64>,
    near_the_cheapest: usize,
    rejections: usize,
}

impl Uncertainty {
    /// For the ranges in every table and in the cluster.
    pub fn new(inputs: &Inputs, planned: &Plan) -> Self {
        let mut scenario = inputs.scenario.clone();
        for id in inputs.scenario.table_ids() {
            if let Some(Partition { bucket, has_a_bucket, shards, .. }) =
                planned.table(id).partition
            {
                if has_a_bucket {
                    scenario.set(TableKey::Bucket.of(id), Some(bucket.value.into()));
                }
                scenario.set(TableKey::Shards.of(id), Some(shards.into()));
            }
        }
        Self {
            plan: plan(&scenario),
            scenario,
            market: Market::of(&inputs.draft),
            ranges: inputs.ranges(),
        }
    }

    fn replan(&self, changed: &Scenario) -> Plan {
        Case { scenario: &self.scenario, plan: &self.plan, today: Seconds(0.0) }.replan(changed)
    }

    /// Each field has a stream of its own, seeded by its name, so that one more range leaves the
    /// others' draws alone.
    fn sample(&self, samples: usize, visit: &mut dyn FnMut(&Cluster, &Plan)) {
        let stream = |(field, _): &(FieldId, Range)| {
            let mix = |seed: u64, byte: u8| seed.wrapping_mul(257).wrapping_add(byte.into());
            Pcg64::seed_from_u64(field.name().bytes().fold(0, mix))
        };
        let mut streams: Vec<Pcg64> = self.ranges.iter().map(stream).collect();
        let mut scenario = self.scenario.clone();
        for _ in 0..samples {
            for ((field, range), stream) in self.ranges.iter().zip(&mut streams) {
                scenario.set(*field, Some(range.at(field.field(), stream.sample(StandardNormal))));
            }
            visit(&scenario.cluster, &self.replan(&scenario));
        }
    }

    /// The spread of nodes and of cost.
    pub fn outcomes(&self) -> Outcomes {
        let (mut nodes, mut cost, mut over_ceiling) = (Vec::new(), Vec::new(), None);
        self.sample(SAMPLES, &mut |cluster, plan| {
            nodes.push(plan.nodes.demand.count);
            cost.push(self.market.quote(cluster, plan).total.0);
            let partitions = plan.tables.iter().filter_map(|table| table.partition?.fullest);
            if let Some(largest) = partitions.map(|fullest| fullest.bytes.0).reduce(f64::max) {
                *over_ceiling.get_or_insert(0) += u32::from(exceeds(largest, PARTITION_CEILING.0));
            }
        });
        let over_ceiling = over_ceiling.map(|cases| f64::from(cases) / SAMPLES as f64);
        Outcomes { nodes: Spread::new(nodes), cost: Spread::new(cost), over_ceiling }
    }

    /// The widest first.
    pub fn swings(&self) -> Vec<Swing> {
        let swing = |(field, range): &(FieldId, Range)| {
            let nodes_at = |end| self.replan(&self.scenario.with(*field, end)).nodes.demand.count;
            Swing { field: *field, nodes: range.ends(field.field()).map(nodes_at) }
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
        let mut tallies = vec![Tally::default(); SHAPES.len()];
        self.sample(SHAPE_SAMPLES, &mut |cluster, plan| {
            let fit = |shape| shapes::fit(cluster, &plan.load, &mut market, shape);
            let fits: Vec<Fit> = SHAPES.iter().map(fit).collect();
            let usable = fits.iter().filter(|fit| fit.rejection.is_none());
            let cheapest = usable.map(|fit| fit.cost.total.0).fold(f64::INFINITY, f64::min);
            for (tally, fit) in tallies.iter_mut().zip(&fits) {
                tally.nodes.push(fit.nodes.per_dc);
                tally.cost.push(fit.cost.total.0);
                if fit.rejection.is_some() {
                    tally.rejections += 1;
                } else if fit.cost.total.0 <= cheapest * NEAR_CHEAPEST {
                    tally.near_the_cheapest += 1;
                }
            }
        });
        let resilience = |(shape, tally): (&'static Shape, Tally)| Resilience {
            shape,
            nodes: Spread::new(tally.nodes),
            cost: Spread::new(tally.cost),
            holds_up: tally.near_the_cheapest as f64 / SHAPE_SAMPLES as f64,
        };
        let fit =
            SHAPES.iter().zip(tallies).filter(|(_, tally)| tally.rejections * 20 <= SHAPE_SAMPLES);
        let mut shapes: Vec<Resilience> = fit.map(resilience).collect();
        shapes.sort_by(|left, right| {
            let by_cost = left.cost.covering(0.95).total_cmp(&right.cost.covering(0.95));
            right.holds_up.total_cmp(&left.holds_up).then(by_cost)
        });
        shapes
    }
}
