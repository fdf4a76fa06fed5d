//! Marks each sum on the candidate's own assumptions and earlier answers, so that one slip costs
//! one mark. Both an earlier answer and a slip are expressed as a change to the scenario, which is
//! then planned again. A limit that the drill states is never bent.

use super::questions::{BINDING, Step, by_hand, partition_of};
use crate::base::units::{Amount, exceeds};
use crate::plan::limits::{MOST_BUCKETS_PER_PAGE, MOST_WINDOWS_PER_TTL, WINDOWS_PER_TTL};
use crate::plan::nodes::Constraint;
use crate::plan::scenario::{ClusterKey, FieldId, Scenario, TableId, TableKey};
use crate::plan::table::partition::LADDER;
use crate::plan::table::workload::rates;
use crate::plan::{Plan, plan};

/// An estimate may be this far out.
const GOOD: f64 = 2.0;
/// Head arithmetic, with its day of 100,000 seconds, strays this far.
const ROUNDING: f64 = 1.25;
/// A count of nodes that was rounded to two digits may be this share of the need.
const LEAST_OF_THE_NEED: f64 = 0.95;

/// A common mistake that can be recognised from the figure that it gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    RfForgotten,
    DividedAmongDcs,
    PeakForStorage,
    AverageAsPeak,
    IngestForOnePartition,
    NoShards,
    OneTable,
    PlainWrites,
    OneReplicaRead,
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
    pub const ALL: [Self; 11] = [
        Self::RfForgotten,
        Self::DividedAmongDcs,
        Self::PeakForStorage,
        Self::AverageAsPeak,
        Self::IngestForOnePartition,
        Self::NoShards,
        Self::OneTable,
        Self::PlainWrites,
        Self::OneReplicaRead,
        Self::Thousandfold,
        Self::HeadroomMultiplied,
    ];

    /// As it follows “Your figure fits”.
    pub fn name(self) -> &'static str {
        match self {
            Self::RfForgotten => "forgetting RF",
            Self::DividedAmongDcs => "dividing storage among DCs, when each holds it all",
            Self::PeakForStorage => "using the peak for storage, not the average",
            Self::AverageAsPeak => "taking the average for the peak",
            Self::IngestForOnePartition => "putting total ingest into one partition",
            Self::NoShards => "leaving a hot key unsharded, which no bucket can make up for",
            Self::OneTable => "counting one table, when each row is written to both",
            Self::PlainWrites => "counting a counter update as one plain write",
            Self::OneReplicaRead => "reading one replica, when a quorum asks two",
            Self::Thousandfold => "a slip of a factor of 1,000",
            Self::HeadroomMultiplied => {
                "multiplying by headroom, rather than dividing by what is left"
            }
        }
    }

    /// What someone who made this slip would answer. Some slips can be made in two ways.
    pub fn figures(self, step: Step, scenario: &Scenario) -> Vec<f64> {
        use Step::*;
        let (rates, free) = (rates(scenario, TableId::FIRST), scenario.headroom(TableId::FIRST));
        let times = |factors: &[f64]| {
            factors.iter().map(|factor| step.figure(scenario).value * factor).collect()
        };
        let slipped = match (self, step) {
            (_, Binds) | (Self::Thousandfold, Shards) => Vec::new(),
            (Self::Thousandfold, _) => return times(&[1e3, 1e-3]),
            (Self::AverageAsPeak, Peak) => return times(&[rates.average / rates.peak]),
            (Self::OneTable, Peak | Daily | Kept) => {
                return times(&[1.0 / scenario.table_ids().len() as f64]);
            }
            (Self::OneReplicaRead, ReplicaReads | HotReads) => return times(&[0.5]),
            (Self::NoShards, Shards) => return vec![1.0],
            (Self::RfForgotten, Kept | Versions | ReplicaWrites | Nodes) => {
                vec![scenario.with(ClusterKey::Rf, 1.0)]
            }
            (Self::PlainWrites, ReplicaWrites) => vec![scenario.without(TableKey::Write.first())],
            (Self::DividedAmongDcs, Daily | Kept | Nodes) => {
                vec![compressed(scenario, scenario.cluster.dc_count())]
            }
            (Self::PeakForStorage, Daily | Kept | Nodes)
                if scenario.table(TableId::FIRST).ttl().is_some() =>
            {
                vec![compressed(scenario, rates.average / rates.peak)]
            }
            (Self::IngestForOnePartition, Partition | Bucket | Shards) => {
                let above_the_key =
                    [rates.average, rates.peak].into_iter().filter(|it| Some(*it) > rates.hot);
                above_the_key.map(|rate| scenario.with(TableKey::Hot.first(), rate.0)).collect()
            }
            (Self::HeadroomMultiplied, Nodes) => {
                let on_disks =
                    |factor| scaled(scenario, ClusterKey::Disk.into(), 1.0 / factor / (1.0 - free));
                [1.0 - free, 1.0 + free].map(on_disks).into()
            }
            _ => Vec::new(),
        };
        slipped.iter().map(|slipped| step.figure(slipped).value).collect()
    }
}

fn scaled(scenario: &Scenario, key: FieldId, factor: f64) -> Scenario {
    scenario.with(key, scenario.number(key).unwrap_or(1.0) * factor)
}

/// With every table so many times smaller.
fn compressed(scenario: &Scenario, factor: f64) -> Scenario {
    scenario
        .table_ids()
        .fold(scenario.clone(), |it, id| scaled(&it, TableKey::Compression.of(id), factor))
}

/// At least 1.
fn apart(left: f64, right: f64) -> f64 {
    (left / right).max(right / left)
}

/// Marks each answer, in order.
pub fn mark(scenario: &Scenario, answers: &[(Step, Amount)]) -> Vec<Mark> {
    // The true figures, but for the bucket that was chosen.
    let (mut own, mut real) = (scenario.clone(), scenario.clone());
    let mark_next = |&(step, answer): &(Step, Amount)| {
        let (exact, value) = (step.figure(scenario), answer.value);
        // Earlier rates are carried in the node's limits, which these steps do not depend on.
        let reads = |of: &Scenario| of.number(ClusterKey::NodeReads).unwrap_or(1.0);
        let carry = |base: &Scenario| match step {
            Step::ReplicaWrites => scenario.cluster.node_writes() / base.cluster.node_writes(),
            Step::HotReads => reads(scenario) / reads(base),
            _ => 1.0,
        };
        // Someone who has seen the right figure may go on from that instead.
        let bases = [&own, &real];
        let mut rights = bases.map(|base| step.figure(base).value * carry(base)).to_vec();
        // Shards are a limit, so they are held to the true key.
        let expected =
            Amount { value: rights[usize::from(step == Step::Shards)], ..step.figure(&own) };
        let least = rights[0].min(rights[1]);
        if step == Step::Nodes {
            // The plan's own count, with grace and racks, is as right as the sums'.
            rights.extend(bases.map(|base| plan(base).nodes.per_dc));
        }
        let nearest = rights.iter().map(|right| apart(value, *right)).fold(f64::MAX, f64::min);
        let fits = |slipped: f64| {
            apart(value, slipped) <= ROUNDING && exceeds(nearest, apart(value, slipped))
        };
        // An answer that follows from an earlier slip does not make it again.
        let suspect = if apart(value, rights[0]) <= ROUNDING { &bases[..1] } else { &bases };
        let is_made = |slip: &Slip| {
            suspect
                .iter()
                .any(|base| slip.figures(step, base).into_iter().any(|it| fits(it * carry(base))))
        };
        let mut slips: Vec<Slip> = Slip::ALL.into_iter().filter(is_made).collect();

        let is_near = !exceeds(nearest, GOOD);
        let is_good = match step {
            Step::Binds => bases.iter().any(|base| binds_nearly(base, BINDING[value as usize])),
            Step::Bucket => {
                let is_no_wider = !exceeds(value, exact.value);
                bucket_meets_the_rules(&real, value)
                    || (is_no_wider && bucket_meets_the_rules(&own, value))
            }
            Step::Shards => value >= rights[1] && is_near,
            Step::Window => window_meets_the_rules(scenario, value, exact.value),
            Step::Nodes => {
                is_near
                    && slips.is_empty()
                    && value >= scenario.cluster.rf().max(least * LEAST_OF_THE_NEED)
            }
            _ => is_near && slips.is_empty(),
        };
        slips.retain(|_| !is_good);
        own = carried(&own, step, expected.value / value, value);
        if step == Step::Bucket {
            real = real.with(TableKey::Bucket.first(), value);
        }
        Mark { step, answer, expected, exact, slips, is_good }
    };
    answers.iter().map(mark_next).collect()
}

/// The scenario in which later steps follow from this answer. `correction` is the right figure over
/// the answer.
fn carried(own: &Scenario, step: Step, correction: f64, answer: f64) -> Scenario {
    match step {
        Step::Peak | Step::ReplicaWrites => scaled(own, ClusterKey::NodeWrites.into(), correction),
        Step::ReplicaReads => scaled(own, ClusterKey::NodeReads.into(), correction),
        Step::Daily | Step::Kept | Step::Versions => compressed(own, correction),
        Step::Partition => {
            let rates = rates(own, TableId::FIRST);
            let hot = rates.hot.unwrap_or_default().0 / correction;
            // A key is capped at the peak, so that rises too, with the node's limits to keep the
            // count as it was.
            let lift = (hot / rates.peak.0).max(1.0);
            let lifted = own
                .with(TableKey::Hot.first(), hot)
                .with(TableKey::Peak.first(), rates.peak.0 * lift);
            scaled(
                &scaled(&lifted, ClusterKey::NodeWrites.into(), lift),
                ClusterKey::NodeBandwidth.into(),
                lift,
            )
        }
        Step::Bucket => own.with(TableKey::Bucket.first(), answer),
        _ => own.clone(),
    }
}

/// It needs no more shards than it must, lies between the narrowest and the TTL, and does not make
/// a page a long walk.
fn bucket_meets_the_rules(scenario: &Scenario, width: f64) -> bool {
    let (best, theirs) = (plan(scenario), plan(&scenario.with(TableKey::Bucket.first(), width)));
    let most_shards =
        if partition_of(&best).shards > 1.0 { partition_of(&best).shards * GOOD } else { 1.0 };
    let walked = |plan: &Plan| {
        plan.table(TableId::FIRST).reads.busiest.unwrap_or(1.0) / partition_of(plan).shards
    };
    let widest = scenario
        .number(TableKey::Ttl.first())
        .map_or(f64::MAX, |ttl| ttl.max(partition_of(&best).bucket.value));
    partition_of(&theirs).shards <= most_shards
        && (LADDER[0].value..=widest).contains(&width)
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
    let demand = by_hand(scenario).nodes.demand;
    demand.need(answer) * ROUNDING >= demand.need(demand.binding())
}
