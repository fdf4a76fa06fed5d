//! What the plan comes to when inputs are ranges. Every sample goes through `plan()`.

use rand::{Rng, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;

use crate::base::units::{Dollars, Seconds, exceeds};
use crate::plan::cost::catalogue::{SHAPES, Shape};
use crate::plan::cost::shapes::Fit;
use crate::plan::cost::{Market, shapes};
use crate::plan::limits::PARTITION_CEILING;
use crate::plan::scenario::{
    Cluster, ClusterKey, FieldId, Inputs, Range, Scenario, TableKey, Value,
};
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
    /// With no count pinned, and with the bucket and shards as planned: they are chosen once,
    /// before the truth is known.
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
    /// The most that any DC with other replicas needs.
    pub elsewhere: Spread,
    /// Each case's nodes and its dollars a month, in the order of `nodes`.
    costs: Vec<(f64, f64)>,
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
    /// Over all the samples, so that they are what the tab shows once it is adopted.
    pub outcomes: Outcomes,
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
    cost: f64,
    near_the_cheapest: usize,
    rejections: usize,
}

impl Outcomes {
    /// The monthly cost of the middle one of the cases that need the nodes which cover this share.
    pub fn cost(&self, share: f64) -> Dollars {
        let nodes = self.nodes.covering(share);
        let first = self.costs.partition_point(|(count, _)| *count < nodes);
        let end = self.costs.partition_point(|(count, _)| *count <= nodes);
        Dollars(self.costs[(first + end) / 2].1)
    }

    /// From each case's nodes and cost.
    fn new(mut costs: Vec<(f64, f64)>, elsewhere: Vec<f64>, over_ceiling: Option<f64>) -> Self {
        costs.sort_unstable_by(|left, right| {
            left.0.total_cmp(&right.0).then(left.1.total_cmp(&right.1))
        });
        let nodes = Spread(costs.iter().map(|(count, _)| *count).collect());
        Self { nodes, elsewhere: Spread::new(elsewhere), costs, over_ceiling }
    }
}

impl Uncertainty {
    /// For the ranges in every table and in the cluster.
    pub fn new(inputs: &Inputs, planned: &Plan) -> Self {
        let mut scenario = inputs.scenario.without(ClusterKey::Nodes);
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
            ranges: inputs
                .ranges()
                .into_iter()
                .filter(|(field, _)| *field != ClusterKey::Nodes.into())
                .collect(),
        }
    }

    fn replan(&self, changed: &Scenario) -> Plan {
        Case { scenario: &self.scenario, plan: &self.plan, today: Seconds(0.0) }.replan(changed)
    }

    /// Puts a value in a ranged field. A peak that was typed as a rate goes with the middle of the
    /// write rate's range, so it is kept as a multiple of that, and rises and falls with it.
    fn set(&self, scenario: &mut Scenario, field: FieldId, value: Value) {
        scenario.set(field, Some(value));
        let FieldId::Table(id, TableKey::Rate | TableKey::Row | TableKey::Peak) = field else {
            return;
        };
        if let Some(Value::Number(peak)) = scenario.table(id).typed(TableKey::Peak) {
            let rates = self.plan.table(id).rates;
            let middle = rates.average.0 / rates.growth;
            if middle > 0.0 {
                scenario.set(TableKey::Peak.of(id), Some(Value::Relative(peak / middle)));
            }
        }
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
                self.set(
                    &mut scenario,
                    *field,
                    range.at(field.field(), stream.sample(StandardNormal)),
                );
            }
            visit(&scenario.cluster, &self.replan(&scenario));
        }
    }

    /// The spread of nodes and of cost.
    pub fn outcomes(&self) -> Outcomes {
        let (mut costs, mut elsewhere, mut over_ceiling) = (Vec::new(), Vec::new(), None);
        self.sample(SAMPLES, &mut |cluster, plan| {
            costs.push((plan.nodes.per_dc, self.market.quote(cluster, plan).total.0));
            let others =
                plan.nodes.others.iter().filter(|(dc, ..)| f64::from(dc.rf) != cluster.rf());
            elsewhere.push(others.map(|(_, nodes, _)| *nodes).fold(0.0, f64::max));
            let partitions = plan.tables.iter().filter_map(|table| table.partition?.fullest);
            if let Some(largest) = partitions.map(|fullest| fullest.bytes.0).reduce(f64::max) {
                *over_ceiling.get_or_insert(0) += u32::from(exceeds(largest, PARTITION_CEILING.0));
            }
        });
        let over_ceiling = over_ceiling.map(|cases| f64::from(cases) / SAMPLES as f64);
        Outcomes::new(costs, elsewhere, over_ceiling)
    }

    /// The widest first.
    pub fn swings(&self) -> Vec<Swing> {
        let swing = |(field, range): &(FieldId, Range)| {
            let nodes_at = |end| {
                let mut scenario = self.scenario.clone();
                self.set(&mut scenario, *field, end);
                self.replan(&scenario).nodes.demand.count
            };
            Swing { field: *field, nodes: range.ends(field.field()).map(nodes_at) }
        };
        let mut swings: Vec<Swing> = self.ranges.iter().map(swing).collect();
        let width = |swing: &Swing| (swing.nodes[1] - swing.nodes[0]).abs();
        swings.sort_by(|left, right| width(right).total_cmp(&width(left)));
        swings
    }

    /// The best few of the shapes that are fit in at least 95% of cases, the one that is most often
    /// near the cheapest first.
    pub fn resilience(&self, most: usize) -> Vec<Resilience> {
        let mut tallies = vec![Tally::default(); SHAPES.len()];
        self.sample(SHAPE_SAMPLES, &mut |cluster, plan| {
            let fit = |shape| shapes::fit(cluster, &plan.load, &self.market, shape);
            let fits: Vec<Fit> = SHAPES.iter().map(fit).collect();
            let usable = fits.iter().filter(|fit| fit.rejection.is_none());
            let cheapest = usable.map(|fit| fit.cost.total.0).fold(f64::INFINITY, f64::min);
            for (tally, fit) in tallies.iter_mut().zip(&fits) {
                tally.cost += fit.cost.total.0;
                if fit.rejection.is_some() {
                    tally.rejections += 1;
                } else if fit.cost.total.0 <= cheapest * NEAR_CHEAPEST {
                    tally.near_the_cheapest += 1;
                }
            }
        });
        let mut best: Vec<(&Shape, Tally)> = SHAPES.iter().zip(tallies).collect();
        best.retain(|(_, tally)| tally.rejections * 20 <= SHAPE_SAMPLES);
        best.sort_by(|(_, left), (_, right)| {
            right
                .near_the_cheapest
                .cmp(&left.near_the_cheapest)
                .then(left.cost.total_cmp(&right.cost))
        });
        best.truncate(most);

        let mut costs = vec![Vec::new(); best.len()];
        self.sample(SAMPLES, &mut |cluster, plan| {
            for ((shape, _), costs) in best.iter().zip(&mut costs) {
                let fit = shapes::fit(cluster, &plan.load, &self.market, shape);
                costs.push((fit.nodes.per_dc, fit.cost.total.0));
            }
        });
        let resilience = |((shape, tally), costs): ((&'static Shape, Tally), _)| Resilience {
            shape,
            outcomes: Outcomes::new(costs, Vec::new(), None),
            holds_up: tally.near_the_cheapest as f64 / SHAPE_SAMPLES as f64,
        };
        best.into_iter().zip(costs).map(resilience).collect()
    }
}
