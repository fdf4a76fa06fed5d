//! Nodes per DC: what each constraint needs for the summed load, and the largest of those.

use std::ops::Mul;

use super::consistency::Routing;
use super::limits::DENSEST_NODE;
use super::scenario::{Cluster, ClusterKey, Dc, Level};
use super::{Given, Load};
use crate::base::units::{Bandwidth, Bytes, Quantity, Rate, exceeds, round_down};
use crate::base::working::{Recorder, StepId, Term, Topic};

/// What can set the node count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constraint {
    Disk,
    /// Writes, and the reads that share each node with them.
    Requests,
    Bandwidth,
    Replicas,
}

impl Constraint {
    /// Of equal needs, the earlier one is said to bind.
    pub const ALL: [Self; 4] = [Self::Disk, Self::Requests, Self::Bandwidth, Self::Replicas];
}

/// The nodes that one DC needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Demand {
    pub count: f64,
    /// Of the need for requests, the part that is for reads.
    pub for_reads: f64,
    /// At the peak, in this DC, with every rack up.
    pub replica_reads: Rate,
    needs: [f64; Constraint::ALL.len()],
    /// The nodes for one write a second, and for one read a second at each level.
    for_a_write: f64,
    for_a_read: [f64; Level::ALL.len()],
}

impl Demand {
    /// The nodes that this constraint alone would need, not rounded.
    pub fn need(&self, constraint: Constraint) -> f64 {
        self.needs[constraint as usize]
    }

    /// The constraint that needs the most nodes.
    pub fn binding(&self) -> Constraint {
        let larger = |best, next| if self.need(next) > self.need(best) { next } else { best };
        Constraint::ALL.into_iter().fold(Constraint::Disk, larger)
    }

    /// The nodes that a part of the load needs for its reads.
    pub fn for_reads_of(&self, part: &Load) -> f64 {
        part.reads.iter().zip(self.for_a_read).map(|(reads, each)| reads.0 * each).sum()
    }

    /// A part of the load's share of the need for requests, if there are any requests.
    pub fn share_of_requests(&self, part: &Load) -> Option<f64> {
        let whole = self.need(Constraint::Requests);
        (whole > 0.0).then(|| (part.writes.0 * self.for_a_write + self.for_reads_of(part)) / whole)
    }
}

/// The cluster's size.
#[derive(Clone, Debug, PartialEq)]
pub struct Nodes {
    /// The pinned count, or else the demand. Where DCs differ, this is the first DC's.
    pub per_dc: f64,
    /// In all DCs.
    pub total: f64,
    pub demand: Demand,
    /// Each kind of DC that is not like the first, with its nodes and its demand.
    pub others: Vec<(Dc, f64, Demand)>,
    /// On the fullest node of any DC.
    pub data_per_node: Bytes,
    /// The share of the disk that is kept free: the tables' own, weighted by their sizes.
    pub headroom: f64,
    /// The disk of a node: as given, or as the data per node needs.
    pub disk: Bytes,
    /// What a node holds once that is kept free.
    pub usable_disk: Bytes,
    /// Where something never expires, the nodes that each year after the horizon adds.
    pub added_yearly: Option<f64>,
}

impl Nodes {
    /// The nodes in a DC.
    pub fn in_dc(&self, dc: Dc) -> f64 {
        let other = self.others.iter().find(|(known, ..)| *known == dc);
        other.map_or(self.per_dc, |(_, nodes, _)| *nodes)
    }

    /// Whether a node holds more than can be repaired and replaced in good time.
    pub fn are_too_dense(&self, cluster: &Cluster) -> bool {
        exceeds(self.data_per_node.0, DENSEST_NODE.0) && !cluster.is_scylladb()
    }

    /// The largest disk that keeps a node from being too dense.
    pub fn densest_disk(&self) -> Bytes {
        round_disk_down(DENSEST_NODE / (1.0 - self.headroom))
    }
}

/// To a size that is sold: a whole number of 100 GB, and at least one.
pub fn round_disk_down(disk: Bytes) -> Bytes {
    const STEP: Bytes = Bytes(100e9);
    STEP * round_down(disk / STEP).max(1.0)
}

/// How much more than the mean a node of the smallest rack carries, as each rack takes a full
/// share.
pub fn rack_skew(nodes: f64, racks: f64, in_the_smallest: f64) -> f64 {
    nodes / racks / in_the_smallest - 1.0
}

/// Sizes every DC for a load.
pub fn size(given: Given, load: &Load) -> Nodes {
    given.turn_to(Topic::Nodes);
    let sizer = Sizer::new(given, load);
    let routing = Routing::new(given.cluster, &|_| true);
    let (rf, racks) = (given.input(ClusterKey::Rf), given.input(ClusterKey::Racks));
    let (demand, needed) = sizer.demand(&routing, 0, rf, racks);
    let pinned = given.optional(ClusterKey::Nodes);
    if pinned.is_some() {
        needed.named(StepId::NodesNeeded);
    }
    let per_dc = pinned.unwrap_or(needed).named(StepId::Nodes);

    let added_yearly = (load.yearly_disk.0 > 0.0).then(|| {
        let disk = given.sheet.total(StepId::YearlyDiskOfAll, StepId::YearlyDisk, load.yearly_disk);
        sizer.for_disk(disk, rf).round_up().named(StepId::AddedYearly).value
    });
    let in_the_first = sizer.on_a_node(rf, per_dc).named(StepId::DataOnANode);
    let (others, total) = sizer.other_dcs(&routing, per_dc);
    let elsewhere = others.iter().map(|(dc, nodes, _)| {
        sizer.on_a_node(given.number(dc.rf.into()), given.number(*nodes)).value.0
    });
    let data_per_node = Bytes(elsewhere.fold(in_the_first.value.0, f64::max));
    given.turn_to(Topic::Napkin);
    (sizer.stored * rf).named(StepId::DataInADc);

    let filled = load.stored / load.disk;
    Nodes {
        per_dc: per_dc.value,
        total,
        demand,
        others,
        data_per_node,
        headroom: 1.0 - filled,
        disk: sizer.disk_of_a_node.value,
        usable_disk: sizer.disk_of_a_node.value * filled,
        added_yearly,
    }
}

/// The share of its limits at which a node runs at the peak, in a DC that has `up` of its `nodes`.
/// Its writes do not rise, since ownership stays put. Reads move to the nodes and DCs that are
/// left.
pub fn strain(
    cluster: &Cluster,
    load: &Load,
    routing: &Routing,
    dc: usize,
    nodes: f64,
    up: f64,
) -> f64 {
    let given = Given::new(cluster, Recorder::OFF);
    let (sizer, rf) = (Sizer::new(given, load), given.number(routing.dcs[dc].rf.into()));
    let reads = sizer.replica_reads(routing, &sizer.asked(routing, dc));
    let for_reads = reads.map_or(0.0, |reads| sizer.for_reads(reads).value * nodes / up);
    let need = (sizer.for_writes(rf).value + for_reads).max(sizer.for_bandwidth(rf).value);
    need * cluster.peak_load() / nodes
}

/// The summed load as terms, with a formula for each constraint.
struct Sizer<'s> {
    given: Given<'s>,
    load: &'s Load,
    stored: Term<'s, Bytes>,
    disk: Term<'s, Bytes>,
    disk_of_a_node: Term<'s, Bytes>,
    writes: Term<'s, Rate>,
    write_bytes: Term<'s, Bandwidth>,
    reads: Option<Term<'s, Rate>>,
}

impl<'s> Sizer<'s> {
    fn new(given: Given<'s>, load: &'s Load) -> Self {
        let (sheet, reads) = (given.sheet, load.all_reads());
        let stored = sheet.total(StepId::StoredOfAll, StepId::Stored, load.stored);
        let disk = sheet.total(StepId::DiskOfAll, StepId::Disk, load.disk);
        let disk_of_a_node = match given.cluster.fills_to() {
            Some(_) => (given.input::<Bytes>(ClusterKey::Data) * (disk / stored))
                .named(StepId::DiskOfANode),
            None => given.input(ClusterKey::Disk),
        };
        Self {
            given,
            load,
            stored,
            disk,
            disk_of_a_node,
            writes: sheet.total(StepId::WritesOfAll, StepId::Writes, load.writes),
            write_bytes: sheet.total(StepId::WriteBytesOfAll, StepId::WriteBytes, load.write_bytes),
            reads: (reads.0 > 0.0).then(|| sheet.total(StepId::ReadsOfAll, StepId::Reads, reads)),
        }
    }

    /// Also returns the count as a term.
    fn demand(
        &self,
        routing: &Routing,
        dc: usize,
        rf: Term<'s, f64>,
        racks: Term<'s, f64>,
    ) -> (Demand, Term<'s, f64>) {
        let for_disk = self.for_disk(self.disk, rf).named(StepId::ForDisk);
        let for_writes = self.for_writes(rf).named(StepId::ForWrites);
        let asked = self.asked(routing, dc);
        let replica_reads = self.replica_reads(routing, &asked);
        let for_reads = replica_reads.map(|reads| {
            self.for_reads(self.with_a_rack_down(reads, racks)).named(StepId::ForReads)
        });
        let for_requests = for_reads
            .map_or(for_writes, |for_reads| (for_writes + for_reads).named(StepId::ForRequests));
        let for_bandwidth = self.for_bandwidth(rf).named(StepId::ForBandwidth);
        let most = for_disk.max(for_requests).max(for_bandwidth).max(rf).named(StepId::LargestNeed);
        let count =
            if racks.value > 1.0 { most.round_up_to_multiple_of(racks) } else { most.round_up() };

        let each = |nodes: f64, requests: f64| if requests > 0.0 { nodes / requests } else { 0.0 };
        let for_reads = for_reads.map_or(0.0, |nodes| nodes.value);
        let for_a_reply = each(for_reads, self.replies(&asked));
        let demand = Demand {
            count: count.value,
            for_reads,
            replica_reads: replica_reads.map(|reads| reads.value).unwrap_or_default(),
            needs: [for_disk.value, for_requests.value, for_bandwidth.value, rf.value],
            for_a_write: each(for_writes.value, self.writes.value.0),
            for_a_read: asked.map(|replicas| replicas * for_a_reply),
        };
        (demand, count)
    }

    fn for_disk(&self, disk: Term<'s, Bytes>, rf: Term<'s, f64>) -> Term<'s, f64> {
        self.uneven(disk * rf / self.disk_of_a_node)
    }

    /// With fewer nodes than replicas, each node holds one whole copy.
    fn on_a_node(&self, rf: Term<'s, f64>, nodes: Term<'s, f64>) -> Term<'s, Bytes> {
        let copies = if nodes.value < rf.value { rf.min(nodes) } else { rf };
        self.uneven(self.stored * copies / nodes)
    }

    fn for_writes(&self, rf: Term<'s, f64>) -> Term<'s, f64> {
        self.uneven(self.writes * rf / self.usable::<Rate>(ClusterKey::NodeWrites))
    }

    fn for_reads(&self, replica_reads: Term<'s, Rate>) -> Term<'s, f64> {
        self.uneven(replica_reads / self.usable::<Rate>(ClusterKey::NodeReads))
    }

    fn for_bandwidth(&self, rf: Term<'s, f64>) -> Term<'s, f64> {
        self.uneven(self.write_bytes * rf / self.usable::<Bandwidth>(ClusterKey::NodeBandwidth))
    }

    /// For each level that is in use, what [`Routing::asked`] says of a DC.
    fn asked(&self, routing: &Routing, dc: usize) -> [f64; Level::ALL.len()] {
        let is_used = |level: Level| self.load.reads[level as usize].0 > 0.0;
        Level::ALL.map(|level| if is_used(level) { routing.asked(level, dc) } else { 0.0 })
    }

    fn replies(&self, asked: &[f64]) -> f64 {
        self.load.reads.iter().zip(asked).map(|(reads, replicas)| reads.0 * replicas).sum()
    }

    /// A replica that sends only a digest still does the whole read.
    fn replica_reads(&self, routing: &Routing, asked: &[f64]) -> Option<Term<'s, Rate>> {
        let (sheet, reads) = (self.given.sheet, self.reads?);
        let asked =
            sheet.fact("replicas that the read level asks", self.replies(asked) / reads.value.0);
        let serving = sheet.fact("DCs that serve queries", routing.serving_count());
        Some((reads * asked / serving).named(StepId::ReplicaReads))
    }

    fn with_a_rack_down(&self, reads: Term<'s, Rate>, racks: Term<'s, f64>) -> Term<'s, Rate> {
        if racks.value <= 1.0 {
            return reads;
        }
        reads * (racks / (racks - self.given.number(1.0))).named(StepId::RackDown)
    }

    /// The part of one of a node's limits that the peak may take.
    fn usable<Q: Quantity + Mul<f64, Output = Q>>(&self, limit: ClusterKey) -> Term<'s, Q> {
        self.given.input::<Q>(limit) * self.given.input::<f64>(ClusterKey::Load)
    }

    /// From the mean node to the fullest.
    fn uneven<Q: Quantity + Mul<f64, Output = Q>>(&self, mean: Term<'s, Q>) -> Term<'s, Q> {
        let imbalance = self.given.nonzero::<f64>(ClusterKey::Imbalance);
        imbalance.map_or(mean, |imbalance| mean * (self.given.number(1.0) + imbalance))
    }

    /// The DCs that are not like the first, and the nodes in all DCs.
    fn other_dcs(&self, routing: &Routing, per_dc: Term<'s, f64>) -> (Vec<(Dc, f64, Demand)>, f64) {
        let (given, dcs) = (self.given, &routing.dcs);
        let mut others: Vec<(Dc, f64, Demand)> = Vec::new();
        if dcs.iter().all(|dc| *dc == dcs[0]) {
            let total = per_dc * given.input::<f64>(ClusterKey::Dcs);
            return (others, total.named(StepId::NodesInAll).value);
        }
        given.turn_to(Topic::OtherDcs);
        let dcs_like = |like: Dc| given.number(dcs.iter().filter(|dc| **dc == like).count() as f64);
        let mut total = per_dc * dcs_like(dcs[0]);
        for (position, dc) in dcs.iter().copied().enumerate() {
            if dcs[..position].contains(&dc) || position == 0 {
                continue;
            }
            let rf = given.sheet.fact("that DC’s RF", dc.rf.into());
            let racks = given.sheet.fact("its racks", dc.racks);
            let (demand, needed) = self.demand(routing, position, rf, racks);
            let nodes = match given.optional(ClusterKey::OtherNodes) {
                _ if !given.cluster.is_typed(ClusterKey::Nodes) => needed,
                _ if dc.rf == dcs[0].rf => per_dc,
                least => least.map_or(needed, |least| needed.max(least)),
            };
            let nodes = nodes.named(StepId::NodesElsewhere);
            total = total + nodes * dcs_like(dc);
            others.push((dc, nodes.value, demand));
        }
        (others, total.named(StepId::NodesInAll).value)
    }
}
