//! Nodes per DC. The napkin figure and the plan are the same formulas, with fewer or more allowances.

use super::Given;
use super::compaction::Retention;
use super::workload::{Workload, time_at_todays_rate};
use crate::scenario::Key;
use crate::units::{Bandwidth, Bytes, Rate, Seconds, YEAR};
use crate::working::{Term, Topic};

pub const NODES: &str = "nodes per DC";

/// What the plan allows for and the napkin does not, in the order that the bridge adds them.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Allowance {
    None,
    Grace,
    Windows,
    Growth,
    Indexes,
    PeakLoad,
    Bandwidth,
    Racks,
}

impl Allowance {
    pub const ALL: [Self; 8] = [
        Self::None,
        Self::Grace,
        Self::Windows,
        Self::Growth,
        Self::Indexes,
        Self::PeakLoad,
        Self::Bandwidth,
        Self::Racks,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constraint {
    Disk,
    Writes,
    Bandwidth,
    Replicas,
}

impl Constraint {
    pub const ALL: [Self; 4] = [Self::Disk, Self::Writes, Self::Bandwidth, Self::Replicas];
}

/// The nodes that one DC needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Demand {
    pub count: f64,
    /// One copy of the data, compressed, at its largest.
    pub stored: Bytes,
    needs: [f64; Constraint::ALL.len()],
}

impl Demand {
    /// The nodes that this constraint alone would need, not rounded.
    pub fn need(&self, constraint: Constraint) -> f64 {
        self.needs[constraint as usize]
    }

    pub fn binding(&self) -> Constraint {
        let larger = |best, next| if self.need(next) > self.need(best) { next } else { best };
        Constraint::ALL.into_iter().fold(Constraint::Disk, larger)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nodes {
    /// The pinned count, or else the demand.
    pub per_dc: f64,
    pub total: f64,
    pub demand: Demand,
    pub data_per_node: Bytes,
    /// With no TTL, the nodes that each year after the horizon adds.
    pub added_yearly: Option<f64>,
}

pub fn size<'s>(given: Given<'s>, workload: &Workload<'s>, retention: Option<Retention<'s>>) -> Nodes {
    given.sheet.turn_to(Topic::Nodes);
    let (demand, terms) = demand(given, workload, retention, Allowance::Racks);
    let per_dc = match given.optional(Key::Nodes) {
        Some(pinned) => {
            terms.count.named("nodes needed");
            pinned.named(NODES)
        }
        None => terms.count.named(NODES),
    };
    let rf = given.input::<f64>(Key::Rf);
    let added_yearly = retention.is_none().then(|| {
        let stored = stored(given, workload, workload.grown.average, given.sheet.constant(Seconds(YEAR)), true);
        (stored * rf / terms.usable_disk).round_up().named("nodes that each later year adds").value
    });
    // With fewer nodes than replicas, each node holds one whole copy.
    let copies = if per_dc.value < rf.value { rf.min(per_dc) } else { rf };
    Nodes {
        per_dc: per_dc.value,
        total: (per_dc * given.input::<f64>(Key::Dcs)).named("nodes in all").value,
        demand,
        data_per_node: (terms.stored * copies / per_dc).named("data on each node").value,
        added_yearly,
    }
}

pub fn napkin<'s>(given: Given<'s>, workload: &Workload<'s>, retention: Option<Retention<'s>>) -> Demand {
    given.sheet.turn_to(Topic::Napkin);
    let (demand, terms) = demand(given, workload, retention, Allowance::None);
    terms.count.named("napkin nodes");
    demand
}

pub struct DemandTerms<'s> {
    count: Term<'s, f64>,
    stored: Term<'s, Bytes>,
    usable_disk: Term<'s, Bytes>,
}

/// Sizes a DC, making `allowance` and all those before it.
pub fn demand<'s>(
    given: Given<'s>,
    workload: &Workload<'s>,
    retention: Option<Retention<'s>>,
    allowance: Allowance,
) -> (Demand, DemandTerms<'s>) {
    let allows = |wanted| allowance >= wanted;
    let flow = if allows(Allowance::Growth) { workload.grown } else { workload.today };
    let rf = given.input::<f64>(Key::Rf);

    let (rate, time) = match retention {
        Some(retention) if allows(Allowance::Windows) => (flow.average, retention.on_disk),
        Some(retention) if allows(Allowance::Grace) => (flow.average, retention.with_grace),
        Some(retention) => (flow.average, retention.ttl),
        None if allows(Allowance::Growth) && workload.growth.is_some() => {
            let time = time_at_todays_rate(given, given.input(Key::Horizon));
            (workload.today.average, time.named("data by the horizon, in time at today’s rate"))
        }
        None => (flow.average, given.input(Key::Horizon)),
    };
    let stored = stored(given, workload, rate, time, allows(Allowance::Indexes)).named("one copy of the data");
    let usable_disk = usable_disk(given).named("data per node");
    let for_disk = (stored * rf / usable_disk).named("nodes for disk");

    let load = allows(Allowance::PeakLoad).then(|| given.input::<f64>(Key::Load));
    let node_writes = given.input::<Rate>(Key::NodeWrites);
    let for_writes = (flow.peak * rf / load.map_or(node_writes, |load| node_writes * load)).named("nodes for writes");
    let for_bandwidth = load.filter(|_| allows(Allowance::Bandwidth)).map(|load| {
        let usable = given.input::<Bandwidth>(Key::NodeBandwidth) * load;
        (flow.peak * workload.row * rf / usable).named("nodes for bandwidth")
    });

    let most = for_bandwidth.into_iter().fold(for_disk.max(for_writes), Term::max).max(rf);
    let count = match allows(Allowance::Racks) {
        true => most.round_up_to_multiple_of(given.input(Key::Racks)),
        false => most.round_up(),
    };
    let needs = [for_disk.value, for_writes.value, for_bandwidth.map_or(0.0, |nodes| nodes.value), rf.value];
    (Demand { count: count.value, stored: stored.value, needs }, DemandTerms { count, stored, usable_disk })
}

/// The data that a node holds once its headroom is kept free.
pub fn usable_disk(given: Given<'_>) -> Term<'_, Bytes> {
    given.input::<Bytes>(Key::Disk) * (given.number(1.0) - given.input::<f64>(Key::Headroom))
}

fn stored<'s>(
    given: Given<'s>,
    workload: &Workload<'s>,
    rate: Term<'s, Rate>,
    time: Term<'s, Seconds>,
    counts_indexes: bool,
) -> Term<'s, Bytes> {
    let compressed = workload.row / given.input::<f64>(Key::Compression);
    let overhead = given.nonzero::<Bytes>(Key::Overhead).filter(|_| counts_indexes);
    rate * overhead.map_or(compressed, |overhead| compressed + overhead) * time
}
