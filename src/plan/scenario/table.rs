//! The fields of one table: its rows, their traffic and their layout. Links rely on their names and
//! defaults.

use super::declare::fields;
use super::field::Kind::{
    Bucket, Choice, Holding, Identifier, Ingest, KeyRate, Peak, Plain, Retention, Text, Whole,
    Window,
};
use super::field::{FASTEST, SLOWEST};
use super::{
    Fallback, Field, FieldError, Level, Strategy, TableId, TableKind, Value, Write, WrittenBy,
};
use crate::base::units::{Bytes, DAY, HOUR, MINUTE, Rate, Seconds, Unit, YEAR};

/// Rule of thumb: the peak over the average.
pub const USUAL_PEAK: f64 = 2.0;
/// Every level but ANY.
const READ_LEVELS: &[(&str, &str)] = Level::OPTIONS.split_at(Level::Any as usize).0;

fields! {
    /// The values that describe one table.
    Table,
    /// A field of a table.
    TableKey {
        Name => Field::new("table", "Name", Identifier).or_absent("").for_schema(),
        Kind [kind: TableKind] => Field::new("kind", "Kind", Choice(TableKind::OPTIONS))
            .help("A series appends rows under a key and reads them by time. A lookup appends \
                   rows and finds each by its id. State is overwritten, or never changes."),
        Write [chosen_write: Write] => Field::new("write", "Written as", Choice(Write::OPTIONS))
            .help("A counter update costs a node three plain writes, and a lightweight \
                   transaction (IF NOT EXISTS) ten."),
        Holds => Field::new("holds", "Holds today", Holding).bounds(0.0, 1e15).or_derived()
            .help("What one copy of the table holds now: rows, such as 80 million, or \
                   uncompressed bytes, such as 10 TB."),
        Rate => Field::new("rate", "Ingest", Ingest)
            .bounds(SLOWEST, FASTEST).slider(1.0, 1e6).or_derived()
            .help("Written on average, all DCs together: rows (15k/s), bytes (144 GB a day) or, \
                   after the first table, rows for each of its rows (2.5x)."),
        Peak => Field::new("peak", "Peak", Peak)
            .bounds(0.0, FASTEST).slider(1.0, 3e6).or_value(Value::Relative(USUAL_PEAK))
            .help("The peak rate, or a multiple of ingest such as 3x. The default of 2x is a rule \
                   of thumb. A multiple of the first table follows that table’s peak."),
        Row [row: Bytes] => Field::new("row", "Row size", Plain(Unit::Bytes))
            .bounds(1.0, 2e9).slider(10.0, 1e6).or_derived()
            .help("Bytes per row as stored, before compression."),
        Ttl [ttl? Seconds] => Field::new("ttl", "TTL", Retention)
            .bounds(1.0, 1_000.0 * YEAR).slider(HOUR, 10.0 * YEAR).or_derived()
            .help("How long a row is kept, or “forever”. Counters take no TTL, so for them it is \
                   when the application deletes a row."),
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
        Reads [reads? Rate] => Field::new("reads", "Queries", Plain(Unit::Rate))
            .bounds(0.0, FASTEST).or_absent("none")
            .help("At the peak, all DCs together. They are sized to be carried with a rack down."),
        Page [page: f64] => Field::new("page", "Page size", Whole).bounds(1.0, 1e9).or_derived()
            .help("Rows that a query returns. 50 for a series is a rule of thumb."),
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
        Compaction [strategy? Strategy] =>
            Field::new("compaction", "Compaction", Choice(Strategy::OPTIONS)).or_absent("auto")
            .help("How files are merged. The planner takes TWCS for rows that expire, leveled for \
                   rows that are overwritten, and tiers for the rest."),
        Copies => Field::new("copies", "Copies on disk", Plain(Unit::Factor))
            .bounds(1.0, 100.0).or_absent("auto")
            .help("Versions of each row on a node’s disk, old ones included. RF is apart from it."),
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
    }
}

impl Table {
    /// How its rows are written. A serial write level means a transaction, whatever was chosen.
    pub fn write(&self) -> Write {
        match (self.chosen_write(), self.write_level()) {
            (Write::Plain, Level::Serial | Level::LocalSerial) => Write::Lwt,
            (write, _) => write,
        }
    }

    /// Whether its rows are appended and never expire, so that it grows without end.
    pub fn grows_for_ever(&self) -> bool {
        self.kind() != TableKind::State && self.ttl().is_none()
    }

    /// Whether Cassandra itself expires its rows. Counters take no TTL, and must be deleted.
    pub fn expires_by_itself(&self) -> bool {
        self.ttl().is_some() && self.write() != Write::Counter
    }

    /// Whether its rate is a multiple of the first table's.
    pub fn follows_the_first(&self) -> bool {
        matches!(self.typed(TableKey::Rate), Some(Value::Relative(_)))
    }

    /// The share of the disk that is kept free for it, unless the cluster's is typed.
    pub fn usual_headroom(&self) -> f64 {
        if self.grows_for_ever() { 0.5 } else { 0.4 }
    }

    /// Whether a field bears on a table of this kind. The others keep their text and do nothing.
    pub fn has(&self, key: TableKey) -> bool {
        use TableKey::*;
        match key {
            Hot | Burst | Typical | Span | Bucket | Shards | HotTier | BucketColumn
            | ShardColumn | PartitionSize | PartitionRows | PartitionWrites => {
                self.kind() == TableKind::Series
            }
            Window | History => self.kind() != TableKind::State,
            Copies => self.kind() == TableKind::State,
            _ => true,
        }
    }

    /// Refuses a value that its field can read but this table cannot take. It looks only at fields
    /// that are declared before `key`.
    pub(super) fn check(
        &self,
        id: TableId,
        key: TableKey,
        value: Option<Value>,
    ) -> Result<(), FieldError> {
        let field = key.field();
        let Some(value) = value else {
            let is_missing =
                matches!(field.fallback, Fallback::Derived) && self.derive(key).is_none();
            return if is_missing { Err(FieldError::Missing) } else { Ok(()) };
        };
        let is_state = self.kind() == TableKind::State;
        let is_zero = field.amount(value).is_some_and(|amount| amount.value == 0.0);
        match key {
            TableKey::Rate if id == TableId::FIRST && matches!(value, Value::Relative(_)) => {
                Err(FieldError::NotRelative)
            }
            TableKey::Rate if is_zero && !is_state => Err(FieldError::NoWrites),
            TableKey::Holds if is_zero && is_state => Err(FieldError::NoRows),
            TableKey::Compaction if is_state && value == Strategy::Twcs.into() => {
                Err(FieldError::TwcsForState)
            }
            _ => Ok(()),
        }
    }

    /// The defaults that depend on its kind. `None` is a field that this kind requires.
    fn derive(&self, key: TableKey) -> Option<Value> {
        let is_state = self.kind() == TableKind::State;
        match key {
            TableKey::Rate if is_state => Some(Value::Number(0.0)),
            TableKey::Holds if !is_state => Some(Value::Number(0.0)),
            TableKey::Row if is_state => Some(Value::Number(1e3)),
            TableKey::Ttl if is_state || self.chosen_write() == Write::Counter => {
                Some(Value::Forever)
            }
            TableKey::Page if self.kind() == TableKind::Series => Some(Value::Number(50.0)),
            TableKey::Page => Some(Value::Number(1.0)),
            _ => None,
        }
    }
}
