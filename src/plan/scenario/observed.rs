//! The fields that describe a cluster that is running. Links rely on their names and defaults.

use super::declare::fields;
use super::field::Kind::{Bucket, Choice, PerNode, Plain, Retention, Text, Whole, Window};
use super::field::{FASTEST, SLOWEST};
use super::words::{AVERAGE, DC, KEPT, NODE, REPLICAS, ROW, TOTAL, WRITES};
use super::{Engine, Field, FieldError, Kind, Strategy, Value};
use crate::base::units::{Bandwidth, Bytes, DAY, HOUR, MINUTE, Rate, Seconds, Unit, YEAR};

fields! {
    /// What was measured on a running cluster. Nearly all of it may be unknown.
    Observed,
    /// A field of the running cluster.
    ObservedKey {
        Nodes [nodes? f64] => measured("cluster_nodes", "Nodes in the DC", Whole)
            .bounds(1.0, 1e6).words(&[NODE, DC, "cluster"]),
        Disk [disk? Bytes] => size("cluster_disk", "Disk per node")
            .bounds(1e9, 1e16).words(&[NODE, "disk drive"]),
        Load [load? Bytes] => on_a_node("cluster_load", "Mean load")
            .help("Load in nodetool status: all tables, without snapshots."),
        Fullest [fullest? Bytes] => size("cluster_fullest", "Fullest load").words(&[NODE]),
        Used [used? Bytes] => size("cluster_used", "Disk used")
            .help("On the fullest node, as df gives it."),
        OtherGrowth [other_growth? Bandwidth] =>
            measured("cluster_other_growth", "Other files’ growth", Plain(Unit::DailyBytes))
            .bounds(0.0, 1e10),
        Snapshots [snapshots? Bytes] => on_a_node("cluster_snapshots", "Snapshots")
            .bounds(0.0, 1e16)
            .help("On each node."),
        Growth [growth? Bandwidth] =>
            measured("cluster_growth", "Growth per node", PerNode(Unit::DailyBytes))
            .bounds(0.0, 1e10).words(&[NODE, AVERAGE, "growth growing"])
            .help("Such as 4 GB a day, 5% a month, or 40 GB a day for the whole cluster. Two \
                   pastes give it too."),
        Ttl [ttl? Seconds] => measured("cluster_ttl", "Retention (TTL)", Retention)
            .bounds(1.0, 1_000.0 * YEAR).words(&[KEPT])
            .help("Or “forever”. A default of 0 in the schema may hide one that each write sets."),
        Age [age? Seconds] => measured("cluster_age", "Table’s age", Plain(Unit::Seconds))
            .bounds(0.0, 100.0 * YEAR)
            .help("How long it has been written to. A table grows until it is older than its TTL \
                   and grace."),
        Grace [grace: Seconds] =>
            Field::new("cluster_grace", "Grace period", Plain(Unit::Seconds))
            .bounds(0.0, 20.0 * YEAR).or(10.0 * DAY)
            .help("gc_grace_seconds. If ScyllaDB waits for repair, the time between repairs."),
        Compaction [strategy? Strategy] =>
            measured("cluster_compaction", "Compaction", Choice(Strategy::OPTIONS)),
        Deletes [deletes? f64] =>
            measured("cluster_deletes", "Deletes", Plain(Unit::Rate)).bounds(0.0, FASTEST)
            .help("Type 0 if rows only ever expire."),
        TableGrowth [table_growth? Bandwidth] =>
            measured("cluster_table_growth", "Table’s growth", PerNode(Unit::DailyBytes))
            .bounds(0.0, 1e10).words(&[NODE]),
        TableSnapshots [table_snapshots? Bytes] =>
            size("cluster_table_snapshots", "Table’s snapshots").bounds(0.0, 1e16),
        Reads [reads? Rate] =>
            measured("cluster_reads", "Mean queries", Plain(Unit::Rate)).bounds(0.0, FASTEST),
        Window [window? Seconds] =>
            measured("cluster_window", "TWCS window", Window).bounds(MINUTE, 100.0 * YEAR),
        Bucket => measured("cluster_bucket", "Bucket", Bucket).bounds(1.0, 100.0 * YEAR),
        Table [table? Bytes] => on_a_node("cluster_table", "Table on a node"),
        Compression [compression? f64] =>
            measured("cluster_compression", "Compression", Plain(Unit::Factor))
            .bounds(0.9, 1_000.0),
        Partition [partition? Bytes] => size("cluster_partition", "Largest partition"),
        Sstables [sstables? f64] =>
            measured("cluster_sstables", "SSTables", Whole).bounds(0.0, 1e9),
        Tombstones [tombstones? f64] =>
            measured("cluster_tombstones", "Tombstones a read", Plain(Unit::Count))
            .bounds(0.0, 1e12),
        Rate [rate? Rate] =>
            measured("cluster_rate", "Write rate", Plain(Unit::Rate))
            .bounds(SLOWEST, FASTEST).words(&[WRITES, AVERAGE, TOTAL]),
        Row [row? Bytes] => size("cluster_row", "Row size").bounds(1.0, 2e9).words(&[ROW, AVERAGE]),
        Rf [rf: f64] => Field::new("cluster_rf", "Replicas (RF)", Whole)
            .bounds(1.0, 100.0).or(3.0).words(&[REPLICAS, DC]),
        Dcs [dcs: f64] => Field::new("cluster_dcs", "Data centres", Whole)
            .bounds(1.0, 100.0).or(1.0).words(&[DC]),
        AllNodes [all_nodes? f64] =>
            measured("cluster_all_nodes", "Nodes in all DCs", Whole).bounds(1.0, 1e8),
        Elsewhere [elsewhere? Bytes] => size("cluster_elsewhere", "Fullest in other DCs"),
        Racks [racks: f64] =>
            Field::new("cluster_racks", "Racks", Whole).bounds(1.0, 1_000.0).or_derived(),
        SmallestRack [smallest_rack? f64] =>
            measured("cluster_smallest_rack", "Smallest rack", Whole).bounds(1.0, 1e6),
        Down [down? f64] => measured("cluster_down", "Nodes down", Whole).bounds(0.0, 1e6),
        Moving [moving? f64] => measured("cluster_moving", "Nodes moving", Whole).bounds(0.0, 1e6),
        Engine [engine: Engine] =>
            Field::new("cluster_engine", "Database", Choice(Engine::OPTIONS)),
        Shards [shards? f64] =>
            measured("cluster_shards", "ScyllaDB’s shards", Whole).bounds(1.0, 1_024.0),
        Horizon [horizon: Seconds] =>
            Field::new("cluster_horizon", "Look ahead", Plain(Unit::Seconds))
            .bounds(DAY, 30.0 * YEAR).or(3.0 * YEAR),
        Headroom [headroom: f64] =>
            Field::new("cluster_headroom", "Disk kept free", Plain(Unit::Share))
            .bounds(0.0, 0.95).or(0.4)
            .help("The share of the disk kept free, which sets the planning line. 40% is a rule of \
                   thumb."),
        NewTtl [new_ttl? Seconds] =>
            Field::new("cluster_new_ttl", "Shorter TTL", Plain(Unit::Seconds))
            .bounds(1.0, 20.0 * YEAR).or_absent("auto")
            .help("The one to try as a fix."),
        Apart [apart? Seconds] =>
            measured("cluster_apart", "Time between them", Plain(Unit::Seconds))
            .bounds(HOUR, 20.0 * YEAR)
            .help("Such as 7 days."),
        Date => Field::new("cluster_date", "Measured on", Text).or_absent("today")
            .help("Such as 2027-01-31."),
    }
}

impl Observed {
    /// Turns a figure for the whole cluster, or a share of the load, into one node's. It looks only
    /// at the nodes and the load, which are declared first.
    pub fn for_one_node(&self, value: Value) -> Result<Value, FieldError> {
        let needs = |key: ObservedKey| FieldError::Needs(key.field().label);
        Ok(match value {
            Value::OfAllNodes(sum) => (sum / self.nodes().ok_or(needs(ObservedKey::Nodes))?).into(),
            Value::Relative(share) => (share * self.load().ok_or(needs(ObservedKey::Load))?).into(),
            other => other,
        })
    }

    /// Racks are the only default that follows another field.
    fn derive(&self, _: ObservedKey) -> Option<Value> {
        self.value(ObservedKey::Rf)
    }
}

const fn measured(name: &'static str, label: &'static str, kind: Kind) -> Field {
    Field::new(name, label, kind).or_absent("unknown")
}

const fn size(name: &'static str, label: &'static str) -> Field {
    measured(name, label, Plain(Unit::Bytes)).bounds(1.0, 1e16)
}

const fn on_a_node(name: &'static str, label: &'static str) -> Field {
    measured(name, label, PerNode(Unit::Bytes)).bounds(1.0, 1e16).words(&[NODE, AVERAGE, "load"])
}
