//! Replacement, hints, repair, the risk from vnodes, traffic between DCs, and tombstones.

use crate::base::units::{Bandwidth, Bytes, MIB, Rate, Seconds, Unit, YEAR};
use crate::base::working::{StepId, Term, Topic};
use crate::plan::cost::on_the_wire;
use crate::plan::limits::HINT_WINDOW;
use crate::plan::scenario::{ClusterKey, TableKey};
use crate::plan::{Given, Plan};

/// All senders together: each divides its throttle among the other nodes.
const HINT_REPLAY: Bandwidth = Bandwidth(MIB);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Upkeep {
    /// The nodes that share data with any one.
    pub neighbours: f64,
    pub replacement: Seconds,
    pub outages_a_century: f64,
    /// For one node that is down at the peak for as long as hints are kept.
    pub hints: Bytes,
    pub hint_replay: Seconds,
    pub repair: Seconds,
    /// At the peak.
    pub between_dcs: Bandwidth,
    /// For one query on the busiest key, where rows are deleted.
    pub tombstones: Option<f64>,
}

pub fn upkeep(given: Given, plan: &Plan) -> Upkeep {
    let sheet = given.sheet;
    sheet.turn_to(Topic::Upkeep);
    let (nodes, rf, one) = (
        sheet.fact("nodes per DC", plan.nodes.per_dc),
        given.input::<f64>(ClusterKey::Rf),
        given.number(1.0),
    );
    let data = sheet.fact("data on each node", plan.nodes.data_per_node);
    let (peak, row) = (sheet.fact("peak", plan.rates.peak), given.input::<Bytes>(TableKey::Row));

    let neighbours = neighbours(given, nodes);
    let senders = neighbours.max(one) * given.input::<Bandwidth>(ClusterKey::StreamOut);
    let replacement =
        (data / senders.min(given.input(ClusterKey::StreamIn))).named(StepId::Replacement);
    let failures = given.input::<f64>(ClusterKey::Failures);
    let first_failures = nodes * failures * sheet.fact("years in a century", 100.0);
    let outages = match rf.value < 3.0 {
        true => first_failures,
        // A neighbour fails before the first node is back.
        false => {
            first_failures
                * (one
                    - (given.number(-1.0)
                        * (replacement / sheet.constant(Seconds(YEAR)))
                        * neighbours
                        * failures)
                        .exp())
        }
    };

    let kept =
        sheet.fact("hint window", HINT_WINDOW).min(sheet.fact("grace", plan.compaction.grace));
    let hints = (peak * row * kept * rf.min(nodes) / nodes).named(StepId::Hints);
    let remote_dcs = given.input::<f64>(ClusterKey::Dcs) - one;
    Upkeep {
        neighbours: neighbours.value,
        replacement: replacement.value,
        outages_a_century: outages.named(StepId::Outages).value,
        hints: hints.value,
        hint_replay: (hints / sheet.fact("hint throttle", HINT_REPLAY))
            .named(StepId::HintReplay)
            .value,
        repair: (data / given.input::<Bandwidth>(ClusterKey::RepairSpeed))
            .named(StepId::Repair)
            .value,
        // A coordinator sends one copy to each other DC, whatever the RF there.
        between_dcs: (peak * on_the_wire(given) * remote_dcs).named(StepId::BetweenDcs).value,
        tombstones: tombstones(given, plan),
    }
}

/// Lynch and Snyder's model: each vnode picks its neighbours at random from the other racks.
fn neighbours<'s>(given: Given<'s>, nodes: Term<'s, f64>) -> Term<'s, f64> {
    let (racks, one) = (given.input::<f64>(ClusterKey::Racks), given.number(1.0));
    let elsewhere = if racks.value > 1.0 { nodes - nodes / racks } else { nodes - one };
    let elsewhere = elsewhere.max(one).named(StepId::OtherRacks);
    let picks = (given.number(2.0)
        * given.input::<f64>(ClusterKey::Vnodes)
        * (given.input::<f64>(ClusterKey::Rf) - one))
        .named(StepId::Picks);
    (elsewhere * (one - (one - one / elsewhere).to_the_power(picks))).named(StepId::Neighbours)
}

/// A read passes over deleted rows until its page is full or its range ends, and each is a
/// tombstone until grace is over.
fn tombstones(given: Given, plan: &Plan) -> Option<f64> {
    let sheet = given.sheet;
    let deleted =
        sheet.constant(plan.rates.deleted_share?).named_as(StepId::DeletedShare, Unit::Share);
    let key: Term<Rate> =
        sheet.fact("busiest key", plan.rates.hot.unwrap_or(plan.partition.holds_up_to));
    let life = plan.compaction.expiry.map_or(plan.compaction.grace, |expiry| expiry.time_on_disk);
    let on_disk = key * sheet.fact("a tombstone’s life", life) * deleted;
    let passed = match given.optional::<Seconds>(TableKey::Span) {
        Some(span) => (key * span * deleted).min(on_disk),
        None if deleted.value < 1.0 => (given.input::<f64>(TableKey::Page) * deleted
            / (given.number(1.0) - deleted))
            .min(on_disk),
        None => on_disk,
    };
    // The thresholds apply to one partition at a time.
    let in_a_partition = sheet.fact(
        "rows in a partition",
        plan.partition.fullest.map_or(plan.partition.row_limit, |fullest| fullest.rows),
    );
    Some(passed.min(in_a_partition * deleted).named(StepId::Tombstones).value)
}
