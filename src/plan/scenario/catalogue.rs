//! Every field, declared once. Names and defaults belong to version 1 of the link format, and are
//! frozen.

use super::field::Kind::{
    Bucket, Choice, Identifier, KeyRate, Peak, Plain, Retention, Text, Whole, Wholes, Window,
};
use super::{Field, Kind, Scenario, Value};
use crate::base::units::Unit::{Bandwidth, Bytes, Count, DailyBytes, Factor, Rate, Seconds, Share};
use crate::base::units::{DAY, HOUR, MIB, MINUTE, YEAR};

const SLOWEST: f64 = 0.01 / YEAR;
const FASTEST: f64 = 1e10;

/// The size of node that the rules of thumb are for.
const USUAL_VCPUS: f64 = 16.0;

const LEVELS: [(&str, &str); 11] = [
    ("local_quorum", "LOCAL_QUORUM"),
    ("local_one", "LOCAL_ONE"),
    ("one", "ONE"),
    ("two", "TWO"),
    ("three", "THREE"),
    ("quorum", "QUORUM"),
    ("each_quorum", "EACH_QUORUM"),
    ("all", "ALL"),
    ("local_serial", "LOCAL_SERIAL"),
    ("serial", "SERIAL"),
    ("any", "ANY"),
];

macro_rules! fields {
    ($($key:ident => $field:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Key { $($key),* }

        impl Key {
            pub const ALL: [Key; [$(Key::$key),*].len()] = [$(Key::$key),*];
        }

        static FIELDS: [Field; Key::ALL.len()] = [$($field),*];
    };
}

fields! {
    Rate => Field::new("rate", "Ingest", Plain(Rate)).bounds(SLOWEST, FASTEST).slider(1.0, 1e6)
        .help("Rows written on average, all DCs together. Every DC stores and applies all of them."),
    Peak => Field::new("peak", "Peak", Peak).bounds(0.0, FASTEST).slider(1.0, 3e6).or_value(Value::Relative(2.0))
        .help("The peak rate, or a multiple of ingest such as 3x. The default of 2x is a rule of thumb."),
    Row => Field::new("row", "Row size", Plain(Bytes)).bounds(1.0, 2e9).slider(10.0, 1e6)
        .help("Bytes per row as stored, before compression."),
    Ttl => Field::new("ttl", "TTL", Retention).bounds(1.0, 1_000.0 * YEAR).slider(HOUR, 10.0 * YEAR)
        .help("How long a row is kept, or “forever”."),
    Rf => Field::new("rf", "RF", Whole).bounds(1.0, 100.0).or(3.0)
        .help("Replicas in each DC. Cassandra’s docs use 3."),
    Dcs => Field::new("dcs", "DCs", Whole).bounds(1.0, 100.0).or(1.0)
        .help("Data centres. Each holds all of the data."),
    Disk => Field::new("disk", "Disk per node", Plain(Bytes)).bounds(1e9, 1e16).slider(1e11, 3e13).or(2e12)
        .help("The size of a node’s data disk. 2 TB is a rule of thumb."),
    Data => Field::new("data", "Data per node", Plain(Bytes)).bounds(1e9, 1e14).or_absent("")
        .help("What a node holds once headroom is kept free. Typing it sets the disk."),
    Hot => Field::new("hot", "Busiest key", KeyRate).bounds(SLOWEST, FASTEST).slider(1.0 / DAY, 1e5).or_absent("unknown")
        .help("The rate that the busiest key keeps up, or its share of the peak: 100% is a global feed."),
    Burst => Field::new("burst", "Key’s burst", KeyRate).bounds(SLOWEST, FASTEST).or_absent("same")
        .help("The busiest key’s short peak. It counts only against the writes per partition."),
    Typical => Field::new("typical", "Typical key", KeyRate).bounds(SLOWEST, FASTEST).or_absent("unknown")
        .help("An ordinary key’s rate, which sets what a read usually costs."),
    Page => Field::new("page", "Page size", Whole).bounds(1.0, 1e9).or(50.0)
        .help("Rows that a query asks for. 50 is a rule of thumb."),
    Compression => Field::new("compression", "Compression", Plain(Factor)).bounds(0.9, 1_000.0).or(1.0)
        .help("Uncompressed ÷ compressed. No gain is assumed until one is typed or measured."),
    Overhead => Field::new("overhead", "Index per row", Plain(Bytes)).bounds(0.0, 1e6).or(0.0)
        .help("Index and filter bytes, which are never compressed. They matter where partitions are tiny: the Schema tab works them out."),
    Headroom => Field::new("headroom", "Headroom", Plain(Share)).bounds(0.0, 0.95).or_derive(headroom)
        .help("The share of the disk kept free. Rules of thumb: 40%, or 50% with no TTL."),
    Racks => Field::new("racks", "Racks", Whole).bounds(1.0, 1_000.0).or_derive(|scenario| scenario.value(Key::Rf))
        .help("Racks or zones in each DC. By default one for each replica, as Cassandra’s token allocator favours."),
    Growth => Field::new("growth", "Growth", Plain(Share)).bounds(0.0, 10.0).or(0.0)
        .help("Yearly growth of every rate, until the horizon. None is assumed."),
    Horizon => Field::new("horizon", "Horizon", Plain(Seconds)).bounds(DAY, 30.0 * YEAR).or(3.0 * YEAR)
        .help("How far ahead to size. 3 years, a usual life for hardware, is a rule of thumb."),
    NodeWrites => Field::new("node_writes", "Writes per node", Plain(Rate)).bounds(1.0, 1e9)
        .or_derive(|scenario| by_vcpus(scenario, 15e3))
        .help("Replica writes that one node sustains. Cassandra: 15k/s for 16 vCPUs, a rule of thumb. ScyllaDB: 10k/s a vCPU, the vendor’s figure."),
    NodeReads => Field::new("node_reads", "Reads per node", Plain(Rate)).bounds(1.0, 1e9)
        .or_derive(|scenario| by_vcpus(scenario, 7.5e3))
        .help("Replica reads that one node sustains. Cassandra: half its writes, as in Netflix’s model. ScyllaDB: as its writes."),
    NodeBandwidth => Field::new("node_bandwidth", "Bandwidth per node", Plain(Bandwidth)).bounds(1e3, 1e12).or_derive(bandwidth)
        .help("Bytes of replica writes that one node sustains. A rule of thumb: about half the compaction throttle, and less below 16 vCPUs."),
    Load => Field::new("load", "Peak load", Plain(Share)).bounds(0.01, 1.0).or(0.7)
        .help("The share of a node’s limits to use at the peak. A rule of thumb, leaving room for repair and hints."),
    PartitionSize => Field::new("partition_size", "Partition size", Plain(Bytes)).bounds(1e3, 1e12).or(10e6)
        .help("The target for one partition. 10 MB is a rule of thumb; Cassandra’s docs put the ceiling at 100 MB."),
    PartitionRows => Field::new("partition_rows", "Partition rows", Plain(Count)).bounds(1.0, 2e9).or(100e3)
        .help("The target for one partition. 100k is a rule of thumb, and where ScyllaDB warns."),
    PartitionWrites => Field::new("partition_writes", "Partition writes", Plain(Rate)).bounds(0.01, 1e9).or(3e3)
        .help("The target for one partition. 3k/s is a rule of thumb."),
    Engine => Field::new("engine", "Engine", Choice(&[
        ("cassandra5", "Cassandra 5"), ("cassandra4", "Cassandra 4"), ("scylladb", "ScyllaDB"),
    ])),
    Vcpus => Field::new("vcpus", "vCPUs per node", Whole).bounds(1.0, 1_024.0).or(USUAL_VCPUS)
        .help("The default limits of a node scale with this. 16 is a rule of thumb."),
    Imbalance => Field::new("imbalance", "Token imbalance", Plain(Share)).bounds(0.0, 5.0).or(0.0)
        .help("The fullest node above the mean. By simulation: near 0% with allocated tokens, the default since 4.0; 10% with 256 random tokens; 25% to 70% with 16."),
    OtherRf => Field::new("other_rf", "RF in other DCs", Wholes).or_absent("same")
        .help("For the second DC onwards, such as 2, or 3, 2. The answers are for the first."),
    Reads => Field::new("reads", "Queries", Plain(Rate)).bounds(0.0, FASTEST).or_absent("none")
        .help("At the peak, all DCs together. They are sized to be carried with a rack down."),
    Span => Field::new("span", "Time range", Plain(Seconds)).bounds(1.0, 100.0 * YEAR).or_absent("latest page")
        .help("How far back a query reads, if not just the latest page."),
    ReadLevel => Field::new("read_level", "Read level", Choice(LEVELS.split_at(LEVELS.len() - 1).0)),
    WriteLevel => Field::new("write_level", "Write level", Choice(&LEVELS)),
    Deletes => Field::new("deletes", "Deletes", KeyRate).bounds(0.0, FASTEST).or_absent("none")
        .help("A rate, or a share of ingest. Rows that expire are not deletes."),

    LookupRows => companion_rows("lookup_rows", "Lookup rows").help("For each event, in a table that finds it by another key."),
    LookupRow => companion_row("lookup_row", "Lookup row size", 100.0),
    LookupTtl => companion_ttl("lookup_ttl", "Lookup TTL"),
    CounterRows => companion_rows("counter_rows", "Counter updates").help("For each event. One costs two writes, since it reads first."),
    CounterRow => companion_row("counter_row", "Counter row size", 150.0).help("On disk, for each update. Use 0 if updates go to a few lasting rows."),
    CounterTtl => companion_ttl("counter_ttl", "Counters kept").help("Counters take no TTL, so old ones must be deleted."),
    LwtRows => companion_rows("lwt_rows", "LWT rows").help("Lightweight transactions for each event. One costs four writes."),
    LwtRow => companion_row("lwt_row", "LWT row size", 100.0),
    LwtTtl => companion_ttl("lwt_ttl", "LWT TTL"),

    Vnodes => Field::new("vnodes", "Vnodes", Whole).bounds(1.0, 1_536.0).or_derive(|scenario| by_engine(scenario, 16.0, 256.0))
        .help("num_tokens. The default is the engine’s."),
    StreamOut => Field::new("stream_out", "Streaming out", Plain(Bandwidth)).bounds(1e3, 1e12)
        .or_derive(|scenario| by_engine(scenario, 24.0 * MIB, 125e6))
        .help("For each sender. Cassandra’s throttle is 24 MiB/s; ScyllaDB has none."),
    StreamIn => Field::new("stream_in", "Streaming in", Plain(Bandwidth)).bounds(1e3, 1e12).or(125e6)
        .help("What a new node takes in. 125 MB/s is a rule of thumb."),
    RepairSpeed => Field::new("repair_speed", "Repair speed", Plain(Bandwidth)).bounds(1e3, 1e12).or(16.0 * MIB)
        .help("On each node, all at once. A rule of thumb: a quarter of the compaction throttle."),
    Failures => Field::new("failures", "Failures a node-year", Plain(Count)).bounds(0.0, 365.0).or(0.25)
        .help("0.25 is the figure in Lynch and Snyder’s paper on vnodes."),

    Shape => Field::new("shape", "Shape", Text).or_absent(""),
    Pricing => Field::new("pricing", "Pricing", Choice(&[("on_demand", "On demand"), ("prepaid", "Three years prepaid")])),
    Engineers => Field::new("engineers", "Engineers", Plain(Count)).bounds(0.0, 1_000.0).or(0.5)
        .help("Time spent running it. Half a person is a rule of thumb."),
    Backups => Field::new("backups", "Backups", Plain(Count)).bounds(0.0, 1_000.0).or(1.0)
        .help("Single copies of the data in object storage."),
    History => Field::new("history", "History", Retention).bounds(1.0, 1_000.0 * YEAR).or_absent("as TTL")
        .help("How long rows are kept in all, in object storage after their TTL."),
    HotTier => Field::new("hot_tier", "Hot tier", Plain(Seconds)).bounds(HOUR, 20.0 * YEAR).or(30.0 * DAY)
        .help("How far back queries usually reach. 30 days is a guess."),

    Bucket => Field::new("bucket", "Bucket", Bucket).bounds(1.0, 100.0 * YEAR).or_absent("auto")
        .help("Any width. Months, quarters and a year are the calendar’s."),
    Shards => Field::new("shards", "Shards", Whole).bounds(1.0, 2e9).or_absent("auto")
        .help("Partitions that one key’s bucket is split into."),
    Window => Field::new("window", "Window", Window).bounds(MINUTE, 100.0 * YEAR).or_absent("auto")
        .help("The TWCS window, in whole minutes, hours or days."),
    Grace => Field::new("grace", "Grace", Plain(Seconds)).bounds(0.0, 20.0 * YEAR).or_absent("auto")
        .help("gc_grace_seconds. Cassandra’s default is 10 days."),
    Nodes => Field::new("nodes", "Nodes", Whole).bounds(1.0, 1e9).or_absent("auto")
        .help("Nodes in each DC that has the first DC’s RF."),

    ClusterNodes => measured("cluster_nodes", "Nodes in the DC", Whole, 1.0, 1e6),
    ClusterDisk => measured("cluster_disk", "Disk per node", Plain(Bytes), 1e9, 1e16),
    ClusterLoad => measured("cluster_load", "Mean load", Plain(Bytes), 1.0, 1e16)
        .help("Load in nodetool status: all tables, without snapshots."),
    ClusterFullest => measured("cluster_fullest", "Fullest load", Plain(Bytes), 1.0, 1e16),
    ClusterSnapshots => measured("cluster_snapshots", "Snapshots", Plain(Bytes), 0.0, 1e16).help("On each node."),
    ClusterGrowth => measured("cluster_growth", "Growth per node", Plain(DailyBytes), 0.0, 1e10)
        .help("Of the mean node, such as 4 GB a day. Two pastes give it too."),
    ClusterTtl => measured("cluster_ttl", "TTL", Retention, 1.0, 1_000.0 * YEAR)
        .help("Of the table that grows, or “forever”. A default of 0 in the schema may hide one that each write sets."),
    ClusterAge => measured("cluster_age", "Table’s age", Plain(Seconds), 0.0, 100.0 * YEAR)
        .help("How long it has been written to. A table grows until it is older than its TTL and grace."),
    ClusterGrace => Field::new("cluster_grace", "Grace", Plain(Seconds)).bounds(0.0, 20.0 * YEAR).or(10.0 * DAY)
        .help("gc_grace_seconds. 10 days is Cassandra’s default."),
    ClusterWindow => measured("cluster_window", "Window", Window, MINUTE, 100.0 * YEAR),
    ClusterBucket => measured("cluster_bucket", "Bucket", Bucket, 1.0, 100.0 * YEAR),
    ClusterTable => measured("cluster_table", "Table on a node", Plain(Bytes), 1.0, 1e16),
    ClusterCompression => measured("cluster_compression", "Compression", Plain(Factor), 0.9, 1_000.0),
    ClusterPartition => measured("cluster_partition", "Largest partition", Plain(Bytes), 1.0, 1e16),
    ClusterSstables => measured("cluster_sstables", "SSTables", Whole, 0.0, 1e9),
    ClusterTombstones => measured("cluster_tombstones", "Tombstones a read", Plain(Count), 0.0, 1e12),
    ClusterRate => measured("cluster_rate", "Ingest", Plain(Rate), SLOWEST, FASTEST),
    ClusterRow => measured("cluster_row", "Row size", Plain(Bytes), 1.0, 2e9),
    ClusterRf => Field::new("cluster_rf", "RF", Whole).bounds(1.0, 100.0).or(3.0),
    ClusterDcs => Field::new("cluster_dcs", "DCs", Whole).bounds(1.0, 100.0).or(1.0),
    ClusterRacks => Field::new("cluster_racks", "Racks", Whole).bounds(1.0, 1_000.0)
        .or_derive(|scenario| scenario.value(Key::ClusterRf)),
    ClusterSmallestRack => measured("cluster_smallest_rack", "Smallest rack", Whole, 1.0, 1e6),
    ClusterDown => measured("cluster_down", "Nodes down", Whole, 0.0, 1e6),
    ClusterMoving => measured("cluster_moving", "Nodes moving", Whole, 0.0, 1e6),
    ClusterHeadroom => Field::new("cluster_headroom", "Headroom", Plain(Share)).bounds(0.0, 0.95).or(0.4)
        .help("The share of the disk kept free, which sets the planning line. 40% is a rule of thumb."),
    ClusterNewTtl => measured("cluster_new_ttl", "Shorter TTL", Plain(Seconds), 1.0, 20.0 * YEAR).or_absent("auto")
        .help("The one to try as a fix."),
    ClusterApart => measured("cluster_apart", "Time between them", Plain(Seconds), HOUR, 20.0 * YEAR).help("Such as 7 days."),
    ClusterDate => Field::new("cluster_date", "Measured on", Text).or_absent("today").help("Such as 2027-01-31."),

    Keyspace => Field::new("keyspace", "Keyspace", Identifier).or_absent("app"),
    Table => Field::new("table", "Table", Identifier).or_absent("events"),
    DcNames => Field::new("dc_names", "DC names", Text).or_absent("every DC")
        .help("Separated by commas, exactly as nodetool status prints them."),

    Cql => Field::new("cql", "Schema", Text).or_absent("").help("The chosen table and its types."),
    Statement => Field::new("statement", "Rows are written by", Choice(&[
        ("insert", "INSERT"), ("update", "UPDATE"), ("append", "UPDATE that appends"),
    ])),
    Format => Field::new("format", "SSTable format", Choice(&[
        ("nb", "nb: 4.x, 5.0 as shipped"), ("oa", "oa: 5.0, upgraded"), ("da", "da: 5.0, trie indexes"),
    ])),
    BucketColumn => Field::new("bucket_column", "Bucket column", Text).or_absent(""),
    ShardColumn => Field::new("shard_column", "Shard column", Text).or_absent(""),
    PartitionLength => Field::new("partition_length", "Rows per partition", Plain(Count)).bounds(1.0, 2e9).or_absent("auto")
        .help("On average, within one window."),

    View => Field::new("view", "View", Choice(&[("plan", "Plan"), ("cluster", "Running cluster"), ("practice", "Practice")])),
    Tab => Field::new("tab", "Tab", Choice(&[("overview", "Overview"), ("working", "Working"), ("schema", "Schema"),
        ("failure", "Failure"), ("cost", "Cost"), ("range", "Range"), ("aloud", "Say it")])),
    Sweep => Field::new("sweep", "Against", Choice(&[
        ("ttl", "TTL"), ("rate", "Ingest"), ("row", "Row size"), ("disk", "Disk per node"), ("compression", "Compression"),
    ])),
    Down => Field::new("down", "Taken out", Text).or_absent("").help("DC, rack and node numbers, such as 1.2.3,2."),
    Drill => Field::new("drill", "Drill", Text).or_absent(""),
    Seed => Field::new("seed", "Seed", Whole).bounds(0.0, 4e9).or(1.0),
    Assumed => Field::new("assumed", "Assumed values", Text).or_absent("")
        .help("The keys whose values are guesses, between commas."),
}

fn headroom(scenario: &Scenario) -> Option<Value> {
    Some(Value::Number(if scenario.value(Key::Ttl) == Some(Value::Forever) { 0.5 } else { 0.4 }))
}

/// ScyllaDB's sizer gives 10,000 operations a second for each vCPU.
fn by_vcpus(scenario: &Scenario, for_cassandra: f64) -> Option<Value> {
    let vcpus = scenario.number(Key::Vcpus)?;
    by_engine(scenario, for_cassandra * vcpus / USUAL_VCPUS, 10e3 * vcpus)
}

/// Cassandra's compaction throttle is the same on a node of any size. ScyllaDB has none.
fn bandwidth(scenario: &Scenario) -> Option<Value> {
    let size = scenario.number(Key::Vcpus)? / USUAL_VCPUS;
    by_engine(scenario, 30e6 * size.min(1.0), 30e6 * size)
}

fn by_engine(scenario: &Scenario, cassandra: f64, scylladb: f64) -> Option<Value> {
    Some(Value::Number(if scenario.is_scylladb() { scylladb } else { cassandra }))
}

const fn measured(
    name: &'static str,
    label: &'static str,
    kind: Kind,
    least: f64,
    most: f64,
) -> Field {
    Field::new(name, label, kind).bounds(least, most).or_absent("unknown")
}

const fn companion_rows(name: &'static str, label: &'static str) -> Field {
    Field::new(name, label, Plain(Count)).bounds(0.0, 1e6).or_absent("none")
}

const fn companion_row(name: &'static str, label: &'static str, bytes: f64) -> Field {
    Field::new(name, label, Plain(Bytes))
        .bounds(0.0, 2e9)
        .or(bytes)
        .help("On disk, with its index. The default is a rule of thumb.")
}

const fn companion_ttl(name: &'static str, label: &'static str) -> Field {
    Field::new(name, label, Retention)
        .bounds(1.0, 1_000.0 * YEAR)
        .or_derive(|scenario| scenario.value(Key::Ttl))
}

impl Key {
    #[inline]
    pub fn field(self) -> &'static Field {
        &FIELDS[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.field().name
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|key| key.name() == name)
    }

    /// Whether the field says what is shown, rather than what is planned.
    pub fn is_navigation(self) -> bool {
        (Self::View..=Self::Seed).contains(&self)
    }

    pub fn is_of_cluster(self) -> bool {
        (Self::ClusterNodes..=Self::ClusterDate).contains(&self)
    }

    /// Whether the field is an input of the model.
    pub fn is_planned(self) -> bool {
        self <= Self::Nodes
    }
}
