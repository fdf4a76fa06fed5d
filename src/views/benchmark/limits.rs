//! From a sustained rate to what one node can take.

use super::mix::Mix;
use super::names::is_of_another_workload;
use crate::base::units::{Bandwidth, Bytes, Rate, round_up};
use crate::base::working::Recorder;
use crate::formats::benchmark::Run;
use crate::plan::nodes::{self, Constraint};
use crate::plan::scenario::{Change, Cluster, ClusterKey, Level, Mark, NODE_LIMITS};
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
    /// The run's requests were those of the plan's script as it is now.
    pub is_the_plans_own: bool,
    /// Of the requests.
    pub read_share: f64,
    /// For a run that was not of the plan's own script.
    pub row: Option<Bytes>,
}

impl Tested {
    /// No node holds two of them.
    pub fn replicas(self) -> f64 {
        self.rf.min(self.nodes)
    }

    /// With the rules of thumb for its limits, so that no earlier run bears on this one.
    fn cluster(self, planned: &Cluster) -> Cluster {
        let mut cluster = planned.clone();
        let as_tested = [
            (ClusterKey::Rf, self.replicas()),
            (ClusterKey::Vcpus, self.vcpus),
            (ClusterKey::Dcs, 1.0),
            (ClusterKey::Racks, 1.0),
            (ClusterKey::Load, 1.0),
            (ClusterKey::Imbalance, 0.0),
        ];
        as_tested.into_iter().for_each(|(key, number)| cluster.set(key, Some(number.into())));
        NODE_LIMITS.into_iter().for_each(|key| cluster.set(key, None));
        cluster
    }
}

/// Whether a run's requests are the plan's own. Only latte runs the script, and its report names
/// the file, whose name changes with the workload.
pub fn is_the_plans_own(analysis: &Analysis, run: &Run) -> bool {
    let mix = Mix::of(analysis);
    run.script.as_ref().is_some_and(|name| !is_of_another_workload(analysis, name))
        && mix.rate > 0.0
        && run.read_share.is_none_or(|share| (share - mix.read_share).abs() <= SAME_MIX)
}

/// What one DC was asked for. Other requests than the plan's count as the least that they can cost.
fn load_of(analysis: &Analysis, run: &Run, tested: Tested) -> Load {
    let (mix, rate, planned) = (Mix::of(analysis), run.sustained(), analysis.plan.load);
    let (mut load, reads, usual_level) = if tested.is_the_plans_own {
        let queries: f64 =
            analysis.plan.tables.iter().filter_map(|it| Some(it.query?.peak.0)).sum();
        let cost_of_one = if queries > 0.0 { planned.all_reads().0 / queries } else { 0.0 };
        let reads = rate * (tested.read_share * cost_of_one);
        (planned.with_rates_times(rate.0 / mix.rate), reads, mix.level)
    } else {
        let reads = rate * tested.read_share;
        let writes = rate - reads;
        let write_bytes = writes * tested.row.unwrap_or_default();
        (Load { writes, write_bytes, ..planned.with_rates_times(0.0) }, reads, Level::LocalOne)
    };
    let is_the_runs = |level: &Level| run.consistency == level.label().replace('_', "");
    load.reads = Default::default();
    load.reads[Level::ALL.into_iter().find(is_the_runs).unwrap_or(usual_level) as usize] = reads;
    load
}

/// What a tested node keeps up, with no margin.
pub struct Limits {
    /// The rules of thumb for writes and reads, scaled by the one factor at which the run's load
    /// needs just the nodes that were tested.
    requests: [Limit; 2],
    /// What it took in.
    pub bandwidth: Bandwidth,
    usual_bandwidth: Bandwidth,
}

struct Limit {
    key: ClusterKey,
    usual: Rate,
    scaled: Rate,
    is_tested: bool,
    /// The plan has such requests.
    is_needed: bool,
}

impl Limits {
    /// For a run that counts.
    pub fn new(analysis: &Analysis, run: &Run, tested: Tested) -> Self {
        let (load, planned) = (load_of(analysis, run, tested), &analysis.plan.load);
        let cluster = tested.cluster(analysis.cluster());
        let demand = nodes::size(Given::new(&cluster, Recorder::OFF), &load).demand;
        let factor = |constraint| demand.need(constraint) / tested.nodes;
        let usual = |key| cluster.value(key).and_then(|value| value.number()).unwrap_or_default();
        let limit = |key, in_the_run: Rate, in_the_plan: Rate| Limit {
            key,
            usual: Rate(usual(key)),
            scaled: Rate(usual(key) * factor(Constraint::Requests)),
            is_tested: in_the_run.0 > 0.0,
            is_needed: in_the_plan.0 > 0.0,
        };
        let usual_bandwidth = Bandwidth(usual(ClusterKey::NodeBandwidth));
        Self {
            requests: [
                limit(ClusterKey::NodeWrites, load.writes, planned.writes),
                limit(ClusterKey::NodeReads, load.all_reads(), planned.all_reads()),
            ],
            bandwidth: usual_bandwidth * factor(Constraint::Bandwidth),
            usual_bandwidth,
        }
    }

    /// The limits on writes and on reads, where the run had any.
    pub fn tested(&self) -> [Option<Rate>; 2] {
        self.requests.each_ref().map(|limit| limit.is_tested.then_some(limit.scaled))
    }

    /// Whether the plan has requests of a kind that the run had not.
    pub fn leave_some_untested(&self) -> bool {
        self.requests.iter().any(|limit| limit.is_needed && !limit.is_tested)
    }

    /// Writes them into the plan, for nodes that are `scale` times as large as those tested. What
    /// the run did not test is marked as assumed, and is never raised while the plan rests on it.
    pub fn change(&self, analysis: &Analysis, label: String, scale: f64, mark: Mark) -> Change {
        let inputs = &analysis.inputs;
        let write = |key: ClusterKey, limit: f64, mark| {
            let (least, most) = key.field().bounds;
            Change::default().set(key, round_up(limit * scale).clamp(least, most)).marked(mark)
        };
        let of_requests = |limit: &Limit| match (limit.is_tested, limit.is_needed) {
            (true, _) => write(limit.key, limit.scaled.0, mark),
            (false, true) if inputs.is_typed(limit.key) || limit.scaled >= limit.usual => {
                Change::default()
            }
            (false, _) => write(limit.key, limit.scaled.0, Mark::Assumed),
        };
        let key = ClusterKey::NodeBandwidth;
        let typed = inputs.typed(key).and_then(|value| value.number());
        let given = typed.filter(|_| inputs.draft.mark(key) == Mark::Given);
        let of_bytes = if self.bandwidth.0 > given.map_or(self.usual_bandwidth.0, |it| it / scale) {
            write(key, self.bandwidth.0, mark)
        } else if typed.is_some() && given.is_none() {
            // It is from an earlier run.
            Change::default().clear(key)
        } else {
            Change::default()
        };
        self.requests
            .iter()
            .map(of_requests)
            .chain([of_bytes])
            .fold(Change::new(label), Change::then)
    }
}
