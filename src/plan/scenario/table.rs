//! The fields of one table: its rows, their traffic and their layout. Links rely on their names and
//! defaults.

use super::declare::fields;
use super::field::Kind::{
    Bucket, Choice, Identifier, KeyRate, Peak, Plain, Retention, Text, Whole, Window,
};
use super::field::{FASTEST, SLOWEST};
use super::{Field, Level, Value, WrittenBy};
use crate::base::units::{Bytes, DAY, HOUR, MINUTE, Rate, Seconds, Unit, YEAR};

/// Every level but ANY.
const READ_LEVELS: &[(&str, &str)] = Level::OPTIONS.split_at(Level::Any as usize).0;

fields! {
    /// The values that describe one table.
    Table,
    /// A field of a table.
    TableKey {
        Name => Field::new("table", "Table", Identifier).or_absent("events").for_schema(),
        Rate => Field::new("rate", "Ingest", Plain(Unit::Rate))
            .bounds(SLOWEST, FASTEST).slider(1.0, 1e6)
            .help("Rows written on average, all DCs together. Every DC stores and applies all of \
                   them."),
        Peak => Field::new("peak", "Peak", Peak)
            .bounds(0.0, FASTEST).slider(1.0, 3e6).or_value(Value::Relative(2.0))
            .help("The peak rate, or a multiple of ingest such as 3x. The default of 2x is a rule \
                   of thumb."),
        Row [row: Bytes] => Field::new("row", "Row size", Plain(Unit::Bytes))
            .bounds(1.0, 2e9).slider(10.0, 1e6)
            .help("Bytes per row as stored, before compression."),
        Ttl [ttl? Seconds] => Field::new("ttl", "TTL", Retention)
            .bounds(1.0, 1_000.0 * YEAR).slider(HOUR, 10.0 * YEAR)
            .help("How long a row is kept, or “forever”."),
        Hot => Field::new("hot", "Busiest key", KeyRate)
            .bounds(SLOWEST, FASTEST).slider(1.0 / DAY, 1e5).or_absent("unknown")
            .help("The rate that the busiest key keeps up, or its share of the peak: 100% is a \
                   global feed."),
        Burst => Field::new("burst", "Key’s burst", KeyRate)
            .bounds(SLOWEST, FASTEST).or_absent("same")
            .help("The busiest key’s short peak. It counts only against the writes per partition."),
        Typical => Field::new("typical", "Typical key", KeyRate)
            .bounds(SLOWEST, FASTEST).or_absent("unknown")
            .help("An ordinary key’s rate, which sets what a read usually costs."),
        Reads => Field::new("reads", "Queries", Plain(Unit::Rate))
            .bounds(0.0, FASTEST).or_absent("none")
            .help("At the peak, all DCs together. They are sized to be carried with a rack down."),
        Page [page: f64] => Field::new("page", "Page size", Whole).bounds(1.0, 1e9).or(50.0)
            .help("Rows that a query asks for. 50 is a rule of thumb."),
        Span => Field::new("span", "Time range", Plain(Unit::Seconds))
            .bounds(1.0, 100.0 * YEAR).or_absent("latest page")
            .help("How far back a query reads, if not just the latest page."),
        ReadLevel [read_level: Level] =>
            Field::new("read_level", "Read level", Choice(READ_LEVELS)),
        WriteLevel [write_level: Level] =>
            Field::new("write_level", "Write level", Choice(Level::OPTIONS)),
        Deletes => Field::new("deletes", "Deletes", KeyRate).bounds(0.0, FASTEST).or_absent("none")
            .help("A rate, or a share of ingest. Rows that expire are not deletes."),

        Compression [compression: f64] =>
            Field::new("compression", "Compression", Plain(Unit::Factor))
            .bounds(0.9, 1_000.0).or(1.0)
            .help("Uncompressed ÷ compressed. No gain is assumed until one is typed or measured."),
        Overhead => Field::new("overhead", "Index per row", Plain(Unit::Bytes))
            .bounds(0.0, 1e6).or(0.0)
            .help("Index and filter bytes, which are never compressed. They matter where \
                   partitions are tiny: the Schema tab works them out."),
        PartitionSize [partition_size: Bytes] =>
            Field::new("partition_size", "Partition size", Plain(Unit::Bytes))
            .bounds(1e3, 1e12).or(10e6)
            .help("The target for one partition. 10 MB is a rule of thumb; Cassandra’s docs put \
                   the ceiling at 100 MB."),
        PartitionRows [partition_rows: f64] =>
            Field::new("partition_rows", "Partition rows", Plain(Unit::Count))
            .bounds(1.0, 2e9).or(100e3)
            .help("The target for one partition. 100k is a rule of thumb, and where ScyllaDB \
                   warns."),
        PartitionWrites [partition_writes: Rate] =>
            Field::new("partition_writes", "Partition writes", Plain(Unit::Rate))
            .bounds(0.01, 1e9).or(3e3)
            .help("The target for one partition. 3k/s is a rule of thumb."),
        History [history? Seconds] => Field::new("history", "History", Retention)
            .bounds(1.0, 1_000.0 * YEAR).or_absent("as TTL")
            .help("How long rows are kept in all, in object storage after their TTL."),
        HotTier [hot_tier: Seconds] => Field::new("hot_tier", "Hot tier", Plain(Unit::Seconds))
            .bounds(HOUR, 20.0 * YEAR).or(30.0 * DAY)
            .help("How far back queries usually reach. 30 days is a guess."),

        Bucket => Field::new("bucket", "Bucket", Bucket).bounds(1.0, 100.0 * YEAR).or_absent("auto")
            .help("Any width. Months, quarters and a year are the calendar’s."),
        Shards => Field::new("shards", "Shards", Whole).bounds(1.0, 2e9).or_absent("auto")
            .help("Partitions that one key’s bucket is split into."),
        Window [window? Seconds] => Field::new("window", "Window", Window)
            .bounds(MINUTE, 100.0 * YEAR).or_absent("auto")
            .help("The TWCS window, in whole minutes, hours or days."),
        Grace => Field::new("grace", "Grace", Plain(Unit::Seconds))
            .bounds(0.0, 20.0 * YEAR).or_absent("auto")
            .help("gc_grace_seconds. Cassandra’s default is 10 days."),

        Cql => Field::new("cql", "Schema", Text).or_absent("").for_schema()
            .help("The chosen table and its types."),
        Statement [written_by: WrittenBy] =>
            Field::new("statement", "Rows are written by", Choice(WrittenBy::OPTIONS)).for_schema(),
        BucketColumn =>
            Field::new("bucket_column", "Bucket column", Text).or_absent("").for_schema(),
        ShardColumn => Field::new("shard_column", "Shard column", Text).or_absent("").for_schema(),
        PartitionLength [partition_length? f64] =>
            Field::new("partition_length", "Rows per partition", Plain(Unit::Count))
            .bounds(1.0, 2e9).or_absent("auto").for_schema()
            .help("On average, within one window."),

        LookupRows => companion_rows("lookup_rows", "Lookup rows")
            .help("For each event, in a table that finds it by another key."),
        LookupRow => companion_row("lookup_row", "Lookup row size", 100.0),
        LookupTtl => companion_ttl("lookup_ttl", "Lookup TTL"),
        CounterRows => companion_rows("counter_rows", "Counter updates")
            .help("For each event. One costs two writes, since it reads first."),
        CounterRow => companion_row("counter_row", "Counter row size", 150.0)
            .help("On disk, for each update. Use 0 if updates go to a few lasting rows."),
        CounterTtl => companion_ttl("counter_ttl", "Counters kept")
            .help("Counters take no TTL, so old ones must be deleted."),
        LwtRows [lwt_rows? f64] => companion_rows("lwt_rows", "LWT rows")
            .help("Lightweight transactions for each event. One costs four writes."),
        LwtRow => companion_row("lwt_row", "LWT row size", 100.0),
        LwtTtl => companion_ttl("lwt_ttl", "LWT TTL"),
    }
}

impl Table {
    /// The share of the disk that is kept free for this table, unless the cluster's is typed.
    pub fn usual_headroom(&self) -> f64 {
        if self.ttl().is_none() { 0.5 } else { 0.4 }
    }

    fn derive(&self, _: TableKey) -> Option<Value> {
        self.value(TableKey::Ttl)
    }
}

const fn companion_rows(name: &'static str, label: &'static str) -> Field {
    Field::new(name, label, Plain(Unit::Count)).bounds(0.0, 1e6).or_absent("none")
}

const fn companion_row(name: &'static str, label: &'static str, bytes: f64) -> Field {
    Field::new(name, label, Plain(Unit::Bytes))
        .bounds(0.0, 2e9)
        .or(bytes)
        .help("On disk, with its index. The default is a rule of thumb.")
}

const fn companion_ttl(name: &'static str, label: &'static str) -> Field {
    Field::new(name, label, Retention).bounds(1.0, 1_000.0 * YEAR).or_derived()
}
