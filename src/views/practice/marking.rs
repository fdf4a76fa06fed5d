//! Marks each step on the candidate's own assumptions and earlier answers, so that one slip costs
//! one mark. Both an earlier answer and a slip are expressed as a change to the scenario, which is
//! then planned again.

use super::questions::{BINDING, Step, partition_of};
use crate::base::units::{Amount, exceeds};
use crate::plan::limits::{MOST_BUCKETS_PER_PAGE, MOST_WINDOWS_PER_TTL, WINDOWS_PER_TTL};
use crate::plan::napkin::napkin;
use crate::plan::nodes::Constraint;
use crate::plan::plan;
use crate::plan::scenario::{ClusterKey, FieldId, Scenario, TableId, TableKey};

const GOOD: f64 = 2.0;
/// Head arithmetic, with its day of 100,000 seconds, strays this far.
const ROUNDING: f64 = 1.25;

/// A common mistake that can be recognised from the figure that it gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    RfForgotten,
    DividedAmongDcs,
    PeakForStorage,
    IngestForOnePartition,
    Thousandfold,
    HeadroomMultiplied,
}

/// How one step's answer was judged, with any slips that would explain it.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub step: Step,
    pub answer: Amount,
    /// What the candidate's earlier answers lead to.
    pub expected: Amount,
    /// What the scenario itself leads to.
    pub exact: Amount,
    pub slips: Vec<Slip>,
    pub is_good: bool,
}

impl Slip {
    /// Every slip, in the order that a remark names them.
    pub const ALL: [Self; 6] = [
        Self::RfForgotten,
        Self::DividedAmongDcs,
        Self::PeakForStorage,
        Self::IngestForOnePartition,
        Self::Thousandfold,
        Self::HeadroomMultiplied,
    ];

    /// What someone who made this slip would answer. Some slips can be made in two ways.
    pub fn figures(self, step: Step, scenario: &Scenario) -> Vec<f64> {
        let (rates, free) =
            (|| plan(scenario).table(TableId::FIRST).rates, scenario.headroom(TableId::FIRST));
        let slipped = match (self, step) {
            (_, Step::Binds | Step::Store) => Vec::new(),
            (Self::Thousandfold, _) => {
                return [1e3, 1e-3].map(|factor| step.figure(scenario).value * factor).into();
            }
            (Self::RfForgotten, Step::Kept | Step::Nodes) => {
                vec![scenario.with(ClusterKey::Rf, 1.0)]
            }
            (Self::DividedAmongDcs, Step::Daily | Step::Kept | Step::Nodes) => {
                vec![scaled(scenario, TableKey::Compression.first(), scenario.cluster.dc_count())]
            }
            (Self::PeakForStorage, Step::Daily | Step::Kept | Step::Nodes) => {
                vec![scaled(
                    scenario,
                    TableKey::Compression.first(),
                    rates().average / rates().peak,
                )]
            }
            (Self::IngestForOnePartition, Step::Partition | Step::Bucket | Step::Shards) => {
                [rates().average, rates().peak]
                    .map(|rate| scenario.with(TableKey::Hot.first(), rate.0))
                    .into()
            }
            (Self::HeadroomMultiplied, Step::Nodes) => [1.0 - free, 1.0 + free]
                .map(|factor| {
                    scaled(
                        scenario,
                        FieldId::Cluster(ClusterKey::Disk),
                        1.0 / factor / (1.0 - free),
                    )
                })
                .into(),
            _ => Vec::new(),
        };
        slipped.iter().map(|slipped| step.figure(slipped).value).collect()
    }
}

fn scaled(scenario: &Scenario, key: FieldId, factor: f64) -> Scenario {
    scenario.with(key, scenario.number(key).unwrap_or(1.0) * factor)
}

/// At least 1.
fn apart(left: f64, right: f64) -> f64 {
    (left / right).max(right / left)
}

/// Marks as many steps as have answers.
pub fn mark(scenario: &Scenario, answers: &[Amount]) -> Vec<Mark> {
    let mut own = scenario.clone();
    let mark_next = |(step, answer): (Step, &Amount)| {
        let (expected, exact) = (step.figure(&own), step.figure(scenario));
        // Someone who has seen the right figure may go on from that instead.
        let bases = [(&own, expected.value), (scenario, exact.value)];
        let nearest =
            bases.iter().map(|(_, right)| apart(answer.value, *right)).fold(f64::MAX, f64::min);
        let fits = |slipped: &f64| {
            apart(answer.value, *slipped) <= ROUNDING
                && exceeds(nearest, apart(answer.value, *slipped))
        };
        let slipped = |slip: &Slip| {
            bases.iter().flat_map(|(base, _)| slip.figures(step, base)).any(|figure| fits(&figure))
        };
        let slips: Vec<Slip> = Slip::ALL.into_iter().filter(slipped).collect();
        let is_good = match step {
            Step::Binds => bases.iter().any(|(base, right)| {
                answer.value == *right || binds_nearly(base, BINDING[answer.value as usize])
            }),
            Step::Store => answer.value == exact.value,
            Step::Bucket => {
                bases.iter().any(|(base, _)| bucket_meets_the_rules(base, answer.value))
            }
            Step::Window => window_meets_the_rules(scenario, answer.value, exact.value),
            // The plan's own count, with grace and racks, is as right as the napkin's.
            Step::Nodes
                if bases
                    .iter()
                    .any(|(base, _)| apart(answer.value, plan(base).nodes.per_dc) <= ROUNDING) =>
            {
                true
            }
            _ => nearest <= ROUNDING || (!exceeds(nearest, GOOD) && slips.is_empty()),
        };
        own = carried(&own, step, expected.value / answer.value, answer.value);
        Mark { step, answer: *answer, expected, exact, slips, is_good }
    };
    Step::ALL.into_iter().zip(answers).map(mark_next).collect()
}

/// The scenario in which later steps follow from this answer. `correction` is the right figure over
/// the answer.
fn carried(own: &Scenario, step: Step, correction: f64, answer: f64) -> Scenario {
    match step {
        Step::Peak => scaled(own, FieldId::Cluster(ClusterKey::NodeWrites), correction),
        Step::Daily | Step::Kept => scaled(own, TableKey::Compression.first(), correction),
        Step::Partition => {
            let rates = plan(own).table(TableId::FIRST).rates;
            let hot = rates.hot.unwrap_or_default().0 / correction;
            // A key is capped at the peak, so that rises too, with the node's limits to keep the
            // count as it was.
            let lift = (hot / rates.peak.0).max(1.0);
            let lifted = own
                .with(TableKey::Hot.first(), hot)
                .with(TableKey::Peak.first(), rates.peak.0 * lift);
            scaled(
                &scaled(&lifted, FieldId::Cluster(ClusterKey::NodeWrites), lift),
                FieldId::Cluster(ClusterKey::NodeBandwidth),
                lift,
            )
        }
        Step::Bucket => own.with(TableKey::Bucket.first(), answer),
        _ => own.clone(),
    }
}

/// It needs no more shards than it must, is within the TTL, and does not make a page a long walk.
fn bucket_meets_the_rules(scenario: &Scenario, width: f64) -> bool {
    let (best, theirs) = (plan(scenario), plan(&scenario.with(TableKey::Bucket.first(), width)));
    let most_shards =
        if partition_of(&best).shards > 1.0 { partition_of(&best).shards * GOOD } else { 1.0 };
    let walked = |plan: &crate::plan::Plan| {
        plan.table(TableId::FIRST).reads.busiest.unwrap_or(1.0) / partition_of(plan).shards
    };
    let is_within_ttl = scenario
        .number(TableKey::Ttl.first())
        .is_none_or(|ttl| width <= ttl.max(partition_of(&best).bucket.value));
    partition_of(&theirs).shards <= most_shards
        && is_within_ttl
        && walked(&theirs) <= walked(&best).max(MOST_BUCKETS_PER_PAGE)
}

fn window_meets_the_rules(scenario: &Scenario, window: f64, chosen: f64) -> bool {
    let windows = scenario.number(TableKey::Ttl.first()).unwrap_or(0.0) / window;
    let (fewest, most) = WINDOWS_PER_TTL;
    (fewest..=most).contains(&windows)
        || (!exceeds(apart(window, chosen), GOOD) && windows <= MOST_WINDOWS_PER_TTL)
}

/// Two counts that head arithmetic cannot tell apart both bind.
fn binds_nearly(scenario: &Scenario, answer: Constraint) -> bool {
    let demand = napkin(scenario).nodes.demand;
    demand.need(answer) * ROUNDING >= demand.need(demand.binding())
}
