//! Nodes per DC. The napkin figure and the plan are the same formulas, with fewer or more
//! allowances.

use super::Given;
use super::scenario::ClusterKey;
use super::table::storage::{
    Layer, Layers, {self},
};
use super::table::workload::Workload;
use crate::base::units::{Bandwidth, Bytes, DAY, Rate, Seconds};
use crate::base::working::{StepId, Term, Topic};

/// What the plan allows for and the napkin does not, in the order that the bridge adds them.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Allowance {
    None,
    Grace,
    Windows,
    Growth,
    Indexes,
    Companions,
    PeakLoad,
    Reads,
    Bandwidth,
    Imbalance,
    Racks,
}

impl Allowance {
    pub const ALL: [Self; 11] = [
        Self::None,
        Self::Grace,
        Self::Windows,
        Self::Growth,
        Self::Indexes,
        Self::Companions,
        Self::PeakLoad,
        Self::Reads,
        Self::Bandwidth,
        Self::Imbalance,
        Self::Racks,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constraint {
    Disk,
    /// Writes, and the reads that share each node with them.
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
    pub layers: [Option<Layer>; storage::TABLES],
    /// Of the need for writes, the part that is for reads.
    pub for_reads: f64,
    /// At the peak, in this DC, with every rack up.
    pub replica_reads: Rate,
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

#[derive(Clone, Debug, PartialEq)]
pub struct Nodes {
    /// The pinned count, or else the demand. Where DCs differ in RF, this is the first DC's.
    pub per_dc: f64,
    pub total: f64,
    pub demand: Demand,
    /// The demand of a DC at each RF other than the first DC's.
    pub others: Vec<(u32, Demand)>,
    /// On the fullest node.
    pub data_per_node: Bytes,
    /// Where something never expires, the nodes that each year after the horizon adds.
    pub added_yearly: Option<f64>,
}

impl Nodes {
    /// The nodes in a DC with this RF, and what they carry.
    pub fn at(&self, rf: u32) -> (f64, &Demand) {
        self.others
            .iter()
            .find(|(known, _)| *known == rf)
            .map_or((self.per_dc, &self.demand), |(_, demand)| (demand.count, demand))
    }
}

/// The answers that node counts build on.
pub struct Basis<'s> {
    pub given: Given<'s>,
    pub workload: Workload<'s>,
    pub layers: Layers<'s>,
    /// Partitions read a second, at the peak, in all DCs together.
    pub partition_reads: Option<Term<'s, Rate>>,
}

pub fn size(basis: &Basis) -> Nodes {
    let given = basis.given;
    given.sheet.turn_to(Topic::Nodes);
    let rf = given.input::<f64>(ClusterKey::Rf);
    let (demand, terms) = demand(basis, rf, Allowance::Racks);
    let per_dc = match given.optional(ClusterKey::Nodes) {
        Some(pinned) => {
            terms.count.named(StepId::NodesNeeded);
            pinned.named(StepId::Nodes)
        }
        None => terms.count.named(StepId::Nodes),
    };
    let imbalanced = |bytes| with_imbalance(given, bytes);
    let added_yearly = basis.layers.added_yearly(given, &basis.workload);
    let added_yearly = added_yearly.map(|stored| {
        (imbalanced(stored * rf) / terms.usable_disk).round_up().named(StepId::AddedYearly).value
    });
    // With fewer nodes than replicas, each node holds one whole copy.
    let copies = if per_dc.value < rf.value { rf.min(per_dc) } else { rf };
    let data_per_node = imbalanced(terms.stored * copies / per_dc).named(StepId::DataOnANode).value;
    let (others, total) = other_dcs(basis, per_dc);
    Nodes {
        per_dc: per_dc.value,
        total: total.named(StepId::NodesInAll).value,
        demand,
        others,
        data_per_node,
        added_yearly,
    }
}

fn other_dcs<'s>(basis: &Basis<'s>, per_dc: Term<'s, f64>) -> (Vec<(u32, Demand)>, Term<'s, f64>) {
    let given = basis.given;
    let rfs = given.scenario.cluster.rfs();
    let first = rfs.clone().next().unwrap_or(1);
    if rfs.clone().all(|rf| rf == first) {
        return (Vec::new(), per_dc * given.input::<f64>(ClusterKey::Dcs));
    }
    given.sheet.turn_to(Topic::OtherDcs);
    let mut others: Vec<(u32, Demand)> = Vec::new();
    let dcs_at = |wanted| given.number(rfs.clone().filter(|rf| *rf == wanted).count() as f64);
    let mut total = per_dc * dcs_at(first);
    for rf in rfs.clone() {
        if rf != first && others.iter().all(|(known, _)| *known != rf) {
            let (demand, terms) =
                demand(basis, given.sheet.fact("that DC’s RF", rf.into()), Allowance::Racks);
            total = total + terms.count.named(StepId::NodesElsewhere) * dcs_at(rf);
            others.push((rf, demand));
        }
    }
    (others, total)
}

/// The two sizes that an interview's estimate passes through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NapkinData {
    pub daily: Bytes,
    pub in_a_dc: Bytes,
}

pub fn napkin(basis: &Basis) -> (Demand, NapkinData) {
    let Basis { given, ref workload, .. } = *basis;
    given.sheet.turn_to(Topic::Napkin);
    let daily = workload.today.average
        * storage::row_on_disk(given, workload, false)
        * given.sheet.constant(Seconds(DAY));
    let (daily, rf) = (daily.named(StepId::DailyData).value, given.input(ClusterKey::Rf));
    let (demand, terms) = demand(basis, rf, Allowance::None);
    let in_a_dc = (terms.stored * rf).named(StepId::DataInADc).value;
    terms.count.named(StepId::NapkinNodes);
    (demand, NapkinData { daily, in_a_dc })
}

pub struct DemandTerms<'s> {
    count: Term<'s, f64>,
    stored: Term<'s, Bytes>,
    usable_disk: Term<'s, Bytes>,
}

/// Sizes a DC with this RF, making `allowance` and all those before it.
pub fn demand<'s>(
    basis: &Basis<'s>,
    rf: Term<'s, f64>,
    allowance: Allowance,
) -> (Demand, DemandTerms<'s>) {
    let Basis { given, ref workload, ref layers, .. } = *basis;
    let allows = |wanted| allowance >= wanted;
    let peak = if allows(Allowance::Growth) { workload.grown.peak } else { workload.today.peak };
    let racks = match given.scenario.is_typed(ClusterKey::Racks)
        || rf.value == given.input::<f64>(ClusterKey::Rf).value
    {
        true => given.input(ClusterKey::Racks),
        false => rf,
    };
    let uneven =
        |nodes| if allows(Allowance::Imbalance) { with_imbalance(given, nodes) } else { nodes };
    let companions =
        || layers.companions.iter().flatten().filter(|_| allows(Allowance::Companions));

    let (stored, stored_layers) = layers.stored(given, workload, allowance);
    let usable_disk = usable_disk(given).named(StepId::UsableDisk);
    let for_disk = uneven(stored * rf / usable_disk).named(StepId::ForDisk);

    let load = allows(Allowance::PeakLoad).then(|| given.input::<f64>(ClusterKey::Load));
    let usable = |limit: Term<'s, Rate>| load.map_or(limit, |load| limit * load);
    let deletes = workload.deleted_share.filter(|_| allows(Allowance::Companions));
    let further = companions()
        .map(|companion| companion.writes)
        .chain(deletes)
        .reduce(|sum, more| sum + more);
    let writes = further
        .map_or(peak, |further| peak * (given.number(1.0) + further).named(StepId::WritesAnEvent));
    let mut for_requests =
        uneven(writes * rf / usable(given.input(ClusterKey::NodeWrites))).named(StepId::ForWrites);

    let reads = basis.partition_reads.filter(|_| allows(Allowance::Reads)).map(|partition_reads| {
        let replica_reads = replica_reads(given, partition_reads, rf.value as u32);
        let on_survivors = if racks.value > 1.0 {
            replica_reads * (racks / (racks - given.number(1.0))).named(StepId::RackDown)
        } else {
            replica_reads
        };
        let for_reads = uneven(on_survivors / usable(given.input(ClusterKey::NodeReads)))
            .named(StepId::ForReads);
        for_requests = (for_requests + for_reads).named(StepId::ForRequests);
        (for_reads.value, replica_reads.value)
    });
    let for_bandwidth = load.filter(|_| allows(Allowance::Bandwidth)).map(|load| {
        let bytes = companions().fold(workload.row, |sum, companion| sum + companion.bytes);
        uneven(peak * bytes * rf / (given.input::<Bandwidth>(ClusterKey::NodeBandwidth) * load))
            .named(StepId::ForBandwidth)
    });

    let most = for_bandwidth.into_iter().fold(for_disk.max(for_requests), Term::max).max(rf);
    let count = if allows(Allowance::Racks) {
        most.round_up_to_multiple_of(racks)
    } else {
        most.round_up()
    };
    let needs = [
        for_disk.value,
        for_requests.value,
        for_bandwidth.map_or(0.0, |nodes| nodes.value),
        rf.value,
    ];
    let (for_reads, replica_reads) = reads.unwrap_or_default();
    let demand = Demand {
        count: count.value,
        stored: stored.value,
        layers: stored_layers,
        for_reads,
        replica_reads,
        needs,
    };
    (demand, DemandTerms { count, stored, usable_disk })
}

/// A replica that sends only a digest still does the whole read. Clients are spread evenly over the
/// DCs.
fn replica_reads<'s>(given: Given<'s>, partition_reads: Term<'s, Rate>, rf: u32) -> Term<'s, Rate> {
    let replies = given.scenario.table.read_level().replies(rf, given.scenario.cluster.rfs());
    let asked = given.sheet.fact("replicas that the read level asks", f64::from(replies));
    (partition_reads * asked / given.input::<f64>(ClusterKey::Dcs)).named(StepId::ReplicaReads)
}

fn with_imbalance<'s, Q>(given: Given<'s>, mean: Term<'s, Q>) -> Term<'s, Q>
where
    Q: crate::base::units::Quantity + std::ops::Mul<f64, Output = Q>,
{
    given
        .nonzero::<f64>(ClusterKey::Imbalance)
        .map_or(mean, |imbalance| mean * (given.number(1.0) + imbalance))
}

/// The data that a node holds once its headroom is kept free.
pub fn usable_disk(given: Given<'_>) -> Term<'_, Bytes> {
    given.input::<Bytes>(ClusterKey::Disk)
        * (given.number(1.0) - given.input::<f64>(ClusterKey::Headroom))
}
