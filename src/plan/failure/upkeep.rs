//! Replacement, hints, repair, the risk from vnodes, traffic between DCs, and tombstones.

use crate::base::units::{Bandwidth, Bytes, MIB, Seconds, Unit, YEAR};
use crate::base::working::{Recorder, StepId, Term, Topic};
use crate::plan::consistency::spare_replicas;
use crate::plan::nodes::Nodes;
use crate::plan::scenario::{ClusterKey, TableKey};
use crate::plan::{Given, Plan, TableCase, TablePlan};

/// All senders together: each divides its throttle among the other nodes.
const HINT_REPLAY: Bandwidth = Bandwidth(MIB);

/// The time, traffic and risk that come with keeping a planned cluster running.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Upkeep {
    /// The nodes that share data with any one.
    pub neighbours: f64,
    /// The time to stream the fullest node's data to a new one.
    pub replacement: Seconds,
    /// The times that some keys are expected to lose their quorum, in one DC.
    pub outages_a_century: f64,
    /// For one node that is down at the peak for as long as hints are kept.
    pub hints: Bytes,
    /// The time to deliver those hints once the node is back.
    pub hint_replay: Seconds,
    /// The time to repair the fullest node's data once.
    pub repair: Seconds,
    /// At the peak.
    pub between_dcs: Bandwidth,
}

/// Works these out from the summed load. A sheet must already hold the plan's own steps.
pub fn upkeep(given: Given, Plan { load, nodes: planned, .. }: &Plan) -> Upkeep {
    let sheet = given.sheet;
    given.turn_to(Topic::Upkeep);
    let data = sheet.fact("data on the fullest node", planned.data_per_node);
    let nodes = sheet.fact("nodes per DC", planned.per_dc);
    let (rf, one) = (given.input::<f64>(ClusterKey::Rf), given.number(1.0));

    let neighbours = neighbours(given, nodes);
    let replacement = (data / streaming_speed(given, neighbours)).named(StepId::Replacement);
    let failures = given.input::<f64>(ClusterKey::Failures);
    let mut outages = nodes * failures * sheet.fact("years in a century", 100.0);
    let spare = spare_replicas(rf.value);
    if spare > 0.0 {
        // Quorum is lost only if a neighbour fails for each spare replica, before the first is
        // back.
        let years = replacement / sheet.constant(Seconds(YEAR));
        let chance = one - (given.number(-1.0) * years * neighbours * failures).exp();
        let more = sheet.fact("further failures that lose quorum", spare);
        outages = outages * if spare > 1.0 { chance.to_the_power(more) } else { chance };
    }
    let outages = outages.named(StepId::Outages);

    let hinted = sheet.total(StepId::HintedOfAll, StepId::Hinted, load.hints);
    let hints = (hinted * rf.min(nodes) / nodes).named(StepId::Hints);
    let hint_replay = (hints / sheet.fact("hint throttle", HINT_REPLAY)).named(StepId::HintReplay);
    let repair = repair_time(given, planned);
    // A coordinator sends one copy to each other DC, whatever the RF there.
    let sent = sheet.total(StepId::PeakSentOfAll, StepId::PeakSent, load.wire_bytes);
    let between_dcs =
        (sent * (given.input::<f64>(ClusterKey::Dcs) - one)).named(StepId::BetweenDcs);
    Upkeep {
        neighbours: neighbours.value,
        replacement: replacement.value,
        outages_a_century: outages.value,
        hints: hints.value,
        hint_replay: hint_replay.value,
        repair,
        between_dcs: between_dcs.value,
    }
}

/// The time to repair the fullest node's data once.
pub fn repair_time(given: Given, nodes: &Nodes) -> Seconds {
    let data = given.sheet.fact("data on the fullest node", nodes.data_per_node);
    (data / given.input::<Bandwidth>(ClusterKey::RepairSpeed)).named(StepId::Repair).value
}

/// How fast a new node is filled by so many neighbours.
pub fn streaming_speed<'s>(given: Given<'s>, neighbours: Term<'s, f64>) -> Term<'s, Bandwidth> {
    let senders =
        neighbours.max(given.number(1.0)) * given.input::<Bandwidth>(ClusterKey::StreamOut);
    senders.min(given.input(ClusterKey::StreamIn))
}

/// Lynch and Snyder's model: each vnode picks its neighbours at random from the other racks.
pub fn neighbours<'s>(given: Given<'s>, nodes: Term<'s, f64>) -> Term<'s, f64> {
    let (racks, one) = (given.input::<f64>(ClusterKey::Racks), given.number(1.0));
    let elsewhere = if racks.value > 1.0 { nodes - nodes / racks } else { nodes - one };
    let elsewhere = elsewhere.max(one).named(StepId::OtherRacks);
    let picks = (given.number(2.0)
        * given.input::<f64>(ClusterKey::Vnodes)
        * (given.input::<f64>(ClusterKey::Rf) - one))
        .named(StepId::Picks);
    (elsewhere * (one - (one - one / elsewhere).to_the_power(picks))).named(StepId::Neighbours)
}

/// For one query on a series' busiest key, where rows are deleted. A read passes over deleted rows
/// until its page is full or its range ends, and each is a tombstone until grace is over.
pub fn tombstones(case: TableCase, sheet: Recorder) -> Option<f64> {
    let TablePlan { rates, partition, compaction, .. } = *case.plan;
    let (partition, deleted) = (partition?, rates.deleted_share()?);
    let given = Given::new(case.whole.cluster(), sheet).table(case.whole.scenario, case.id);
    given.turn_to(Topic::Upkeep);
    let deleted = sheet.constant(deleted).named_as(StepId::DeletedShare, Unit::Share);
    let key = sheet.fact("busiest key", rates.hot.unwrap_or(partition.holds_up_to));
    let life = compaction.expiry.map_or(compaction.grace, |expiry| expiry.time_on_disk);
    let on_disk = key * sheet.fact("a tombstone’s life", life) * deleted;
    let passed = match given.optional::<Seconds>(TableKey::Span) {
        Some(span) => (key * span * deleted).min(on_disk),
        None if deleted.value < 1.0 => {
            let page = given.input::<f64>(TableKey::Page);
            (page * deleted / (given.number(1.0) - deleted)).min(on_disk)
        }
        None => on_disk,
    };
    // The thresholds apply to one partition at a time.
    let rows = partition.fullest.map_or(partition.row_limit, |fullest| fullest.rows);
    let in_a_partition = sheet.fact("rows in a partition", rows);
    Some(passed.min(in_a_partition * deleted).named(StepId::Tombstones).value)
}
