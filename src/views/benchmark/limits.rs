//! From a sustained rate to what one node can take.

use super::mix::Mix;
use crate::base::units::{Bandwidth, Rate, round_up};
use crate::base::working::Recorder;
use crate::formats::benchmark::Run;
use crate::plan::nodes::{self, Constraint};
use crate::plan::scenario::{Change, ClusterKey, Level};
use crate::plan::{Given, Load};
use crate::views::Analysis;

/// A run whose share of reads is within this of the plan's is taken to be of the plan's mix.
const SAME_MIX: f64 = 0.1;

/// The cluster that was tested.
#[derive(Clone, Copy)]
pub struct Tested {
    pub nodes: f64,
    pub rf: f64,
    pub vcpus: f64,
}

/// What a tested node keeps up, with no margin.
#[derive(Clone, Copy)]
pub struct Limits {
    pub writes: Rate,
    pub reads: Rate,
    pub bandwidth: Bandwidth,
    /// The run had the plan's mix, and so told of its bytes too.
    pub is_of_the_plans_mix: bool,
}

impl Limits {
    /// The plan's limits on writes and reads, scaled by the one factor at which the run's load
    /// needs just the nodes that were tested.
    pub fn new(analysis: &Analysis, run: &Run, tested: Tested) -> Self {
        let (mix, rate) = (Mix::of(analysis), run.sustained());
        let read_share = run.read_share.unwrap_or(mix.read_share);
        let is_of_the_plans_mix = mix.rate > 0.0 && (read_share - mix.read_share).abs() <= SAME_MIX;
        let mut load = analysis.plan.load;
        let mut cluster = analysis.cluster().clone();
        if is_of_the_plans_mix {
            // The plan's reads are those of all DCs, and one was tested.
            let reads = mix.rate * mix.read_share;
            let queries: f64 =
                analysis.plan.tables.iter().filter_map(|it| Some(it.query?.peak.0)).sum();
            load.reads.iter_mut().filter(|it| it.0 > 0.0).for_each(|it| it.0 *= reads / queries);
            load = load.with_rates_times(rate.0 / mix.rate);
        } else {
            // One replica for each read is the least that they can have cost.
            load = Load { writes: rate * (1.0 - read_share), ..load.with_rates_times(0.0) };
            load.reads[Level::LocalOne as usize] = rate * read_share;
        }
        let rf = tested.rf.min(tested.nodes);
        let as_tested = [
            (ClusterKey::Rf, rf),
            (ClusterKey::Vcpus, tested.vcpus),
            (ClusterKey::Dcs, 1.0),
            (ClusterKey::Racks, 1.0),
            (ClusterKey::Load, 1.0),
            (ClusterKey::Imbalance, 0.0),
        ];
        as_tested.into_iter().for_each(|(key, number)| cluster.set(key, Some(number.into())));
        let demand = nodes::size(Given::new(&cluster, Recorder::OFF), &load).demand;
        let factor = |constraint| demand.need(constraint) / tested.nodes;
        let limit = |key| cluster.value(key).and_then(|value| value.number()).unwrap_or_default();
        Self {
            writes: Rate(limit(ClusterKey::NodeWrites) * factor(Constraint::Requests)),
            reads: Rate(limit(ClusterKey::NodeReads) * factor(Constraint::Requests)),
            bandwidth: Bandwidth(
                limit(ClusterKey::NodeBandwidth) * factor(Constraint::Bandwidth).max(1.0),
            ),
            is_of_the_plans_mix,
        }
    }

    /// Writes them, times a factor, into the plan. They are rounded up to whole numbers.
    pub fn change(self, label: String, factor: f64) -> Change {
        let limits = [
            (ClusterKey::NodeWrites, self.writes.0),
            (ClusterKey::NodeReads, self.reads.0),
            (ClusterKey::NodeBandwidth, self.bandwidth.0),
        ];
        limits.into_iter().fold(Change::new(label), |change, (key, limit)| {
            let (least, most) = key.field().bounds;
            change.set(key, round_up(limit * factor).clamp(least, most))
        })
    }
}
