//! The nodes to have at each step from today, until the plan's count is reached.

use super::joining::Joining;
use super::nodes::Nodes;
use super::timeline::Timeline;
use super::{Case, Load};
use crate::base::units::{Seconds, exceeds, round_up};

/// A schedule that would have more steps takes several at a time, after its first.
const MOST_STEPS: f64 = 2_000.0;

/// A span of time in which the cluster stays the same.
#[derive(Clone, Debug)]
pub struct Step {
    /// From today.
    pub from: Seconds,
    pub until: Seconds,
    /// The most that is asked of the cluster until the step's end.
    pub load: Load,
    pub nodes: Nodes,
}

/// Nodes that are added at the start of a step.
#[derive(Clone, Copy, Debug)]
pub struct Order<'s> {
    pub step: &'s Step,
    /// In all DCs, without those that are in service today.
    pub added: f64,
    /// A cluster that starts empty takes no time.
    pub joining: Joining,
}

/// Every step, up to the horizon or, if that is later, to the one that has the plan's count.
pub fn steps(case: Case) -> Vec<Step> {
    let (timeline, cluster) = (Timeline::new(case), case.cluster());
    let end = Seconds(timeline.settles_at().0.max(cluster.horizon().0));
    let stride = cluster.step() * round_up(end / cluster.step() / MOST_STEPS);
    let mut steps: Vec<Step> = Vec::new();
    loop {
        let last = steps.last();
        let from = last.map_or(Seconds(0.0), |last| last.until);
        let until = from + if last.is_some() { stride } else { cluster.step() };
        let mut load = timeline.largest_load(from, until);
        if let Some(last) = last.filter(|last| last.load.disk > load.disk) {
            (load.stored, load.disk) = (last.load.stored, last.load.disk);
        }
        let nodes = timeline.nodes_to_have(&load);
        let is_complete = nodes.total >= timeline.nodes_to_have(&case.plan.load).total;
        steps.push(Step { from, until, load, nodes });
        if !exceeds(end.0, until.0) || (is_complete && !exceeds(cluster.horizon().0, until.0)) {
            return steps;
        }
    }
}

/// The first step, and each that has more nodes than the one before.
pub fn orders<'s>(case: Case, steps: &'s [Step]) -> Vec<Order<'s>> {
    let (cluster, first) = (case.cluster(), &steps[0]);
    let order = |before: &Nodes, step: &'s Step| {
        let added = (step.nodes.total - before.total.max(cluster.owned())).max(0.0);
        let joining = (added > 0.0).then(|| Joining::new(cluster, before, before.total + added));
        Order { step, added, joining: joining.unwrap_or_default() }
    };
    let today = match cluster.owned() {
        0.0 => Order { step: first, added: first.nodes.total, joining: Joining::default() },
        _ => order(&in_service(case, first), first),
    };
    let later =
        steps.array_windows().filter(|[before, step]| step.nodes.total > before.nodes.total);
    [today].into_iter().chain(later.map(|[before, step]| order(&before.nodes, step))).collect()
}

/// The nodes that there are before the first step, with today's data on them.
fn in_service(case: Case, first: &Step) -> Nodes {
    let (nodes, total) = (&first.nodes, case.cluster().owned());
    let held = Timeline::new(case).load(Seconds(0.0)).stored / first.load.stored;
    let share = total / nodes.total;
    let (per_dc, data_per_node) = (nodes.per_dc * share, nodes.data_per_node * held / share);
    Nodes { per_dc, total, data_per_node, ..nodes.clone() }
}
