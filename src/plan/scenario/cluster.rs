//! The fields of the cluster, which all tables share. Links rely on their names and defaults.

use super::declare::fields;
use super::field::Kind::{Choice, Identifier, Plain, Text, Whole, Wholes};
use super::words::{DC, NODE, READS, REPLICAS, TOTAL, WRITES};
use super::{Engine, Field, FileFormat, MOST_LISTED, Pricing, Value};
use crate::base::units::{Bandwidth, Bytes, DAY, GIB, MIB, Rate, Seconds, Unit, YEAR};

/// The size of node that the rules of thumb are for.
const USUAL_VCPUS: f64 = 16.0;
/// What one node can take.
pub const NODE_LIMITS: [ClusterKey; 3] =
    [ClusterKey::NodeWrites, ClusterKey::NodeReads, ClusterKey::NodeBandwidth];

fields! {
    /// The values that describe the cluster.
    Cluster,
    /// A field of the cluster.
    ClusterKey {
        Rf [rf: f64] => Field::new("rf", "Replicas (RF)", Whole).bounds(1.0, 100.0).or(3.0)
            .words(&[REPLICAS, DC])
            .help("How many nodes in each data centre hold a copy of every row: the replication \
                   factor (RF). With 3, one can be down and nothing fails."),
        Dcs [dc_count: f64] => Field::new("dcs", "Data centres", Whole).bounds(1.0, 100.0).or(1.0)
            .words(&[DC, TOTAL])
            .help("How many data centres (DCs) or cloud regions the cluster spans. Each holds \
                   all of the data."),
        Disk => Field::new("disk", "Disk per node", Plain(Unit::Bytes))
            .bounds(1e9, 1e16).slider(1e11, 3e13).or(2e12)
            .words(&[NODE, "disk drive raw"])
            .help("A node is one server. This is the size of its data disk. 2 TB is a rule of \
                   thumb."),
        Data [typed_data? Bytes] => Field::new("data", "Data per node", Plain(Unit::Bytes))
            .bounds(1e9, 1e14).or_absent("")
            .words(&[NODE, "usable"])
            .help("The most that a node should hold, with part of its disk kept free. Type this \
                   or the disk, and the other follows."),
        Headroom [headroom? f64] => Field::new("headroom", "Disk kept free", Plain(Unit::Share))
            .bounds(0.0, 0.95).or_absent("auto")
            .words(&["free headroom"])
            .help("Merging files needs spare room, which is called headroom. The rules of thumb \
                   are 40% of the disk, or 50% for rows that are added and never expire."),
        Racks [racks: f64] => Field::new("racks", "Racks", Whole).bounds(1.0, 1_000.0).or_derived()
            .words(&[DC])
            .help("Groups of nodes that can fail together, such as availability zones, in each \
                   data centre. By default there is one for each replica."),
        Growth [growth: f64] => Field::new("growth", "Yearly growth", Plain(Unit::Share))
            .bounds(0.0, 10.0).or(0.0)
            .words(&["growth growing"])
            .help("How much every rate and every data set grows in a year, such as 30%. By default \
                   there is none."),
        Horizon [horizon: Seconds] =>
            Field::new("horizon", "Planning horizon", Plain(Unit::Seconds))
            .bounds(DAY, 30.0 * YEAR).or(3.0 * YEAR)
            .words(&["ahead out"])
            .help("How far ahead the cluster must last. 3 years is a usual life for hardware."),
        NodeWrites [node_writes: Rate] =>
            Field::new("node_writes", "Writes per node", Plain(Unit::Rate))
            .bounds(1.0, 1e9).or_derived()
            .words(&[NODE, WRITES])
            .help("The writes that one node keeps up, counting each replica’s. For Cassandra, \
                   15k/s on 16 vCPUs is a rule of thumb. For ScyllaDB, 6,250 a vCPU is the \
                   figure in its manual."),
        NodeReads => Field::new("node_reads", "Reads per node", Plain(Unit::Rate))
            .bounds(1.0, 1e9).or_derived()
            .words(&[NODE, READS])
            .help("The small reads that one node keeps up, counting each replica’s. For \
                   Cassandra it is half the writes, as in Netflix’s model. For ScyllaDB it is \
                   as many."),
        NodeBandwidth => Field::new("node_bandwidth", "Bytes per node", Plain(Unit::Bandwidth))
            .bounds(1e3, 1e12).or_derived()
            .words(&[NODE, WRITES])
            .help("The bytes a second that one node can take in and go on merging. As a rule of \
                   thumb it is half of Cassandra’s limit on compaction, and less below 16 \
                   vCPUs."),
        Load [peak_load: f64] => Field::new("load", "Load at the peak", Plain(Unit::Share))
            .bounds(0.01, 1.0).or(0.7)
            .help("How much of a node’s limits the busiest hour may use. 70% is a rule of \
                   thumb, and leaves room for catching up after a failure."),
        Engine [engine: Engine] => Field::new("engine", "Database", Choice(Engine::OPTIONS))
            .help("It sets what a node can do by default, and the CQL that is generated."),
        Vcpus [vcpus: f64] => Field::new("vcpus", "vCPUs per node", Whole)
            .bounds(1.0, 1_024.0).or(USUAL_VCPUS)
            .words(&[NODE])
            .help("A node’s default limits grow with its processors. 16 is a rule of thumb."),
        Ram [ram: Bytes] => Field::new("ram", "Memory per node", Plain(Unit::Bytes))
            .bounds(1e9, 1e14).or_derived()
            .words(&[NODE, "ram memory"])
            .help("4 GiB for each vCPU is usual."),
        Imbalance => Field::new("imbalance", "Uneven data", Plain(Unit::Share))
            .bounds(0.0, 5.0).or(0.0)
            .help("How much more the fullest node holds than the average one. By simulation it \
                   is near 0% with allocated tokens, the default since Cassandra 4.0; 10% with \
                   256 random tokens; and 25% to 70% with 16."),
        OtherRf => Field::new("other_rf", "Replicas elsewhere", Wholes)
            .bounds(1.0, 100.0).or_absent("same")
            .help("The replicas in the second data centre and those after it, if they differ \
                   from the first: such as 2, or 3, 2."),
        Standby => Field::new("standby_dcs", "DCs with no queries", Wholes)
            .bounds(2.0, 100.0).or_absent("none")
            .help("The numbers of the data centres that only keep a copy, for recovery or batch \
                   jobs: such as 2, or 2, 3. The others share the queries. The first always \
                   serves them."),

        Vnodes [vnodes: f64] => Field::new("vnodes", "Vnodes", Whole)
            .bounds(1.0, 1_536.0).or_derived()
            .help("num_tokens. The default is the engine’s."),
        StreamOut => Field::new("stream_out", "Streaming out", Plain(Unit::Bandwidth))
            .bounds(1e3, 1e12).or_derived()
            .help("For each sender. Cassandra’s throttle is 24 MiB/s; ScyllaDB has none."),
        StreamIn [stream_in: Bandwidth] =>
            Field::new("stream_in", "Streaming in", Plain(Unit::Bandwidth))
            .bounds(1e3, 1e12).or(125e6)
            .help("What a new node takes in. 125 MB/s is a rule of thumb."),
        RepairSpeed => Field::new("repair_speed", "Repair speed", Plain(Unit::Bandwidth))
            .bounds(1e3, 1e12).or(16.0 * MIB)
            .help("On each node, all at once. A rule of thumb: a quarter of the compaction \
                   throttle."),
        Failures => Field::new("failures", "Failures a node-year", Plain(Unit::Count))
            .bounds(0.0, 365.0).or(0.25)
            .help("0.25 is the figure in Lynch and Snyder’s paper on vnodes."),

        Shape => Field::new("shape", "Shape", Text).or_absent(""),
        Pricing [pricing: Pricing] => Field::new("pricing", "Pricing", Choice(Pricing::OPTIONS)),
        Purchase [purchase? f64] => Field::new("purchase", "Purchase price", Plain(Unit::Dollars))
            .bounds(0.0, 1e8).or_absent("rented")
            .words(&[NODE]),
        Life [life: Seconds] => Field::new("life", "Life of a machine", Plain(Unit::Seconds))
            .bounds(30.0 * DAY, 30.0 * YEAR).or(3.0 * YEAR),
        IncludedDisk [included_disk? Bytes] =>
            Field::new("included_disk", "Disk within the price", Plain(Unit::Bytes))
            .bounds(0.0, 1e16).or_absent("auto"),
        Step [step: Seconds] => Field::new("step", "Add nodes every", Plain(Unit::Seconds))
            .bounds(DAY, 30.0 * YEAR).or(90.0 * DAY),
        Owned [owned: f64] => Field::new("owned", "Nodes in service", Whole)
            .bounds(0.0, 1e9).or(0.0),
        Engineers => Field::new("engineers", "Engineers", Plain(Unit::Count))
            .bounds(0.0, 1_000.0).or(0.5)
            .help("Time spent running it. Half a person is a rule of thumb."),
        Backups [backups: f64] => Field::new("backups", "Backups", Plain(Unit::Count))
            .bounds(0.0, 1_000.0).or(1.0)
            .help("Single copies of the data in object storage."),
        Nodes => Field::new("nodes", "Nodes per DC", Whole).bounds(1.0, 1e9).or_absent("auto")
            .words(&[NODE, DC, "cluster"])
            .help("Type a count to check it, such as the nodes that you have. It applies to \
                   each data centre with as many replicas as the first."),
        OtherNodes => Field::new("other_nodes", "Nodes elsewhere", Whole)
            .bounds(1.0, 1e9).or_absent("auto")
            .help("The fewest nodes in a DC with other replicas, while a count is pinned."),

        Title => Field::new("title", "Title", Text).or_absent("").for_schema(),
        Keyspace => Field::new("keyspace", "Keyspace", Identifier).or_absent("app").for_schema(),
        DcNames => Field::new("dc_names", "DC names", Text).or_absent("every DC").for_schema()
            .help("Separated by commas, exactly as nodetool status prints them."),
        Format [format: FileFormat] =>
            Field::new("format", "SSTable format", Choice(FileFormat::OPTIONS)).for_schema(),
    }
}

/// One data centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dc {
    pub rf: u32,
    pub racks: f64,
    /// Whether clients send it queries. Every DC takes every write.
    pub serves_queries: bool,
}

impl Cluster {
    /// Whether the engine is ScyllaDB, which lacks several of Cassandra's limits.
    pub fn is_scylladb(&self) -> bool {
        self.engine() == Engine::ScyllaDb
    }

    /// The most that a node may hold, where that was given in place of its disk.
    pub fn fills_to(&self) -> Option<Bytes> {
        self.typed_data().filter(|_| !self.is_typed(ClusterKey::Disk))
    }

    /// Every DC, in order. The last RF that is listed goes on to the remaining DCs.
    pub fn dcs(&self) -> impl Iterator<Item = Dc> + Clone {
        let (others, standby) = (self.list(ClusterKey::OtherRf), self.list(ClusterKey::Standby));
        (0..self.dc_count() as u8).map(move |index| {
            let listed = others.into_iter().take(index.into()).rfind(|rf| *rf > 0);
            let rf = listed.map_or(self.rf(), f64::from);
            let serves_queries = !standby.contains(&(index + 1));
            Dc { rf: rf as u32, racks: self.racks_at(rf), serves_queries }
        })
    }

    /// The limits that are typed, for a node of `scale` times the vCPUs. Default ones follow the
    /// vCPUs by themselves.
    pub fn limits_times(&self, scale: f64) -> impl Iterator<Item = (ClusterKey, f64)> {
        NODE_LIMITS.into_iter().filter(move |_| scale != 1.0).filter_map(move |key| {
            let (least, most) = key.field().bounds;
            Some((key, (self.typed(key)?.number()? * scale).clamp(least, most)))
        })
    }

    /// Every DC's RF.
    pub fn rfs(&self) -> impl Iterator<Item = u32> + Clone {
        self.dcs().map(|dc| dc.rf)
    }

    /// A DC has a rack for each replica, unless racks are typed.
    fn racks_at(&self, rf: f64) -> f64 {
        self.typed(ClusterKey::Racks).and_then(Value::number).unwrap_or(rf)
    }

    fn list(&self, key: ClusterKey) -> [u8; MOST_LISTED] {
        match self.typed(key) {
            Some(Value::Wholes(list)) => list,
            _ => Default::default(),
        }
    }

    fn derive(&self, key: ClusterKey) -> Option<Value> {
        let size = self.vcpus() / USUAL_VCPUS;
        // ScyllaDB's manual gives 12,500 operations a second for a core, which is two vCPUs.
        let operations = 6_250.0 * self.vcpus();
        let (cassandra, scylladb) = match key {
            ClusterKey::Racks => return Some(self.racks_at(self.rf()).into()),
            ClusterKey::Ram => return Some((4.0 * GIB * self.vcpus().max(4.0)).into()),
            ClusterKey::NodeWrites => (15e3 * size, operations),
            ClusterKey::NodeReads => (7.5e3 * size, operations),
            // Cassandra's compaction throttle is the same on a node of any size. ScyllaDB has none.
            ClusterKey::NodeBandwidth => (30e6 * size.min(1.0), 30e6 * size),
            ClusterKey::Vnodes => (16.0, 256.0),
            ClusterKey::StreamOut => (24.0 * MIB, 125e6),
            _ => return None,
        };
        Some(Value::Number(if self.is_scylladb() { scylladb } else { cassandra }))
    }
}
