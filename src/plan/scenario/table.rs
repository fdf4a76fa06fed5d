//! The fields of one table: its rows, their traffic and their layout. Links rely on their names and
//! defaults.

use super::declare::fields;
use super::field::Kind::{
    Bucket, Choice, Holding, Identifier, Ingest, KeyRate, Peak, Plain, Queries, Retention, Text,
    Whole, Window,
};
use super::field::{FASTEST, SLOWEST};
use super::words::{AVERAGE, KEPT, KEY, PEAK, READS, ROW, TOTAL, WRITES};
use super::{
    Compressor, Derived, Fallback, Field, FieldError, Level, Strategy, TableId, TableKind, Value,
    Write, WrittenBy,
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
        Derived [derived? Derived] =>
            Field::new("derived", "Filled by Cassandra as", Choice(Derived::OPTIONS)).or_absent(""),
        Entries [entries: f64] => Field::new("entries", "Rows for each", Plain(Unit::Factor))
            .bounds(0.001, 1e5).or(1.0)
            .help("Its rows for each row of the table that it follows."),
        Kind [kind: TableKind] => Field::new("kind", "Kind of table", Choice(TableKind::OPTIONS))
            .help("A time series adds rows under a key, such as a device, and reads them by \
                   time. A lookup adds rows and finds each by its id. State is rows that are \
                   overwritten, such as profiles, or that never change."),
        Write [chosen_write: Write] => Field::new("write", "Written as", Choice(Write::OPTIONS))
            .help("Adding to a counter costs a node as much as three plain writes. A write with \
                   a condition, such as IF NOT EXISTS, is a lightweight transaction (LWT) and \
                   costs ten."),
        Holds => Field::new("holds", "Holds today", Holding).bounds(0.0, 1e18).or_derived()
            .words(&[TOTAL, "row raw uncompressed"])
            .help("What the table holds now, counting each row once: rows, such as 80 million, \
                   or bytes before compression, such as 10 TB."),
        Age => Field::new("age", "Age of its rows", Plain(Unit::Seconds))
            .bounds(1.0, 100.0 * YEAR).or_absent("by its rate")
            .help("How long today’s rows took to write. They expire over as long."),
        Snapshot => Field::new("snapshot", "Kept snapshot", Plain(Unit::Bytes))
            .bounds(0.0, 1e18).or(0.0)
            .help("What one replica of a snapshot takes today. It grows to the table’s size as \
                   the files that it holds are replaced."),
        Rate => Field::new("rate", "Write rate", Ingest)
            .bounds(SLOWEST, FASTEST).slider(1.0, 1e6).or_derived()
            .words(&[WRITES, AVERAGE, TOTAL])
            .help("How fast rows are written on average, from all clients together. Type rows \
                   (15k/s, or 50,000 every 5 s) or bytes (144 GB a day). In a later table, 2.5x \
                   is 2.5 rows for each row of the first."),
        Peak => Field::new("peak", "Peak write rate", Peak)
            .bounds(0.0, FASTEST).slider(1.0, 3e6).or_value(Value::Relative(USUAL_PEAK))
            .words(&[WRITES, PEAK, TOTAL])
            .help("How fast rows are written in the busiest hour: a rate, or a multiple of the \
                   average such as 3x. Twice the average is a rule of thumb."),
        Row [row: Bytes] => Field::new("row", "Row size", Plain(Unit::Bytes))
            .bounds(1.0, 2e9).slider(10.0, 1e6).or_derived()
            .words(&[ROW, AVERAGE])
            .help("The bytes in an average row, before compression. The Schema tab works it out \
                   from your columns."),
        Ttl [ttl? Seconds] => Field::new("ttl", "Retention (TTL)", Retention)
            .bounds(1.0, 1_000.0 * YEAR).slider(HOUR, 10.0 * YEAR).or_derived()
            .words(&[KEPT])
            .help("How long a row is kept, or “forever”. Cassandra expires each row after this \
                   time to live (TTL). Counters cannot expire, so for them it is when your \
                   application deletes them."),
        Hot => Field::new("hot", "Busiest key", KeyRate)
            .bounds(SLOWEST, FASTEST).slider(1.0 / DAY, 1e5).or_absent("unknown")
            .words(&[KEY, WRITES, AVERAGE, "peak"])
            .help("A key is what a query asks for: one user, one device, one channel. How fast \
                   is the busiest one written to? Type a rate that it keeps up, or its share of \
                   the peak: 100% is one global feed."),
        Burst => Field::new("burst", "Key’s short burst", KeyRate)
            .bounds(SLOWEST, FASTEST).or_absent("same")
            .words(&[KEY, WRITES, PEAK])
            .help("The fastest that the busiest key is written to for a few seconds. It can \
                   call for more shards, but it fills no disk."),
        Typical => Field::new("typical", "Typical key", KeyRate)
            .bounds(SLOWEST, FASTEST).or_absent("unknown")
            .words(&[KEY, WRITES, AVERAGE, "peak"])
            .help("How fast an ordinary key is written to. A quiet key’s rows are spread over \
                   many time buckets, and a query must read each one."),
        Reads => Field::new("reads", "Peak queries", Queries)
            .bounds(0.0, FASTEST).or_absent("none")
            .words(&[READS, PEAK, TOTAL])
            .help("Queries in the busiest hour, from all clients together: a rate, or so many \
                   for each write, such as 10:1. The plan carries them with one rack down."),
        Page [page: f64] => Field::new("page", "Rows a query", Whole).bounds(1.0, 1e9).or_derived()
            .words(&[READS, "page"])
            .help("The rows that one query returns. For a time series, the latest 50 is a rule \
                   of thumb."),
        Span => Field::new("span", "Query’s time range", Plain(Unit::Seconds))
            .bounds(1.0, 100.0 * YEAR).or_absent("latest page")
            .words(&[READS, "last past back"])
            .help("How far back one query reads, such as 30 days. Leave it empty if a query \
                   reads only the latest rows."),
        ReadLevel [read_level: Level] =>
            Field::new("read_level", "Read level", Choice(READ_LEVELS))
            .help("How many replicas must answer a read. LOCAL_QUORUM is a majority of those in \
                   the client’s data centre."),
        WriteLevel [write_level: Level] =>
            Field::new("write_level", "Write level", Choice(Level::OPTIONS))
            .help("How many replicas must confirm a write. LOCAL_QUORUM is a majority of those \
                   in the client’s data centre."),
        Deletes => Field::new("deletes", "Deletes", KeyRate).bounds(0.0, FASTEST).or_absent("none")
            .words(&[AVERAGE, TOTAL, "delete deleted write"])
            .help("Rows that your application deletes: a rate, or a share of the writes. Rows \
                   that expire are not deletes."),

        Compression [compression: f64] =>
            Field::new("compression", "Compression", Plain(Unit::Factor))
            .bounds(0.9, 1_000.0).or(1.0)
            .words(&["compression ratio"])
            .help("How many times smaller the rows are on disk, such as 2x. None is assumed, \
                   since random data does not shrink. The Schema tab measures it from sample \
                   rows."),
        Overhead => Field::new("overhead", "Index per row", Plain(Unit::Bytes))
            .bounds(0.0, 1e6).or(0.0)
            .words(&[ROW])
            .help("The bytes of index and filter files for each row, SAI’s included. They are \
                   never compressed. The Schema tab works them out."),
        OffHeap => Field::new("off_heap", "Memory per row", Plain(Unit::Bytes))
            .bounds(0.0, 1e6).or_absent("auto")
            .help("What a node keeps in memory for each row on its disk. The Schema tab works it \
                   out."),
        PartitionSize [partition_size: Bytes] =>
            Field::new("partition_size", "Largest partition", Plain(Unit::Bytes))
            .bounds(1e3, 1e12).or(10e6)
            .help("A partition is the rows of one key in one time bucket, which are stored \
                   together. The plan keeps each below this size. 10 MB is a rule of thumb, and \
                   Cassandra’s docs advise no more than 100 MB."),
        PartitionRows [partition_rows: f64] =>
            Field::new("partition_rows", "Rows a partition", Plain(Unit::Count))
            .bounds(1.0, 2e9).or(100e3)
            .words(&["partition"])
            .help("The plan keeps each partition below this many rows. 100,000 is a rule of \
                   thumb, and where ScyllaDB warns."),
        PartitionWrites [partition_writes: Rate] =>
            Field::new("partition_writes", "Writes a partition", Plain(Unit::Rate))
            .bounds(0.01, 1e9).or(3e3)
            .words(&[WRITES, "partition"])
            .help("All of a partition’s writes go to the same few nodes, so the plan keeps each \
                   below this rate. 3,000 a second is a rule of thumb."),
        History [history? Seconds] => Field::new("history", "History", Retention)
            .bounds(1.0, 1_000.0 * YEAR).or_absent("as TTL")
            .words(&[KEPT])
            .help("How long rows are kept in all, if they move to object storage such as S3 \
                   once Cassandra has expired them."),
        HotTier [hot_tier: Seconds] =>
            Field::new("hot_tier", "Queries reach back", Plain(Unit::Seconds))
            .bounds(HOUR, 20.0 * YEAR).or(30.0 * DAY)
            .help("How old the rows are that most queries ask for. Older ones could move to \
                   object storage. 30 days is a guess."),

        Bucket => Field::new("bucket", "Bucket width", Bucket)
            .bounds(1.0, 100.0 * YEAR).or_absent("auto")
            .words(&["bucket"])
            .help("The span of time that one partition of a key covers. Months, quarters and a \
                   year are the calendar’s. Leave it empty for the planner’s choice, or type \
                   “none”."),
        Shards => Field::new("shards", "Shards", Whole).bounds(1.0, 2e9).or_absent("auto")
            .words(&[KEY, "bucket"])
            .help("How many partitions one key’s rows are spread over at any time, so that more \
                   nodes share its writes."),
        Compaction [strategy? Strategy] =>
            Field::new("compaction", "Compaction", Choice(Strategy::OPTIONS)).or_absent("auto")
            .help("How Cassandra merges its files and clears out old rows. The planner groups \
                   files by time (TWCS) for rows that expire, in levels for rows that are \
                   overwritten, and in tiers for the rest."),
        Copies => Field::new("copies", "Copies on disk", Plain(Unit::Factor))
            .bounds(1.0, 100.0).or_absent("auto")
            .help("How many versions of each row a node holds, counting old ones that are not \
                   yet cleared out. Replicas on other nodes are apart from this."),
        Window [window? Seconds] => Field::new("window", "TWCS window", Window)
            .bounds(MINUTE, 100.0 * YEAR).or_absent("auto")
            .words(&["window"])
            .help("The span of time whose rows share one file, which is dropped once they have \
                   all expired. It is whole minutes, hours or days."),
        Grace => Field::new("grace", "Grace period", Plain(Unit::Seconds))
            .bounds(0.0, 20.0 * YEAR).or_absent("auto")
            .words(&["grace"])
            .help("How long Cassandra remembers a deleted or expired row, so that every replica \
                   can learn of it (gc_grace_seconds). Its default is 10 days."),

        Cql => Field::new("cql", "Schema", Text).or_absent("").for_schema()
            .help("The chosen table and its types."),
        Statement [written_by: WrittenBy] =>
            Field::new("statement", "Rows are written by", Choice(WrittenBy::OPTIONS)).for_schema(),
        BucketColumn =>
            Field::new("bucket_column", "Bucket column", Text).or_absent("").for_schema(),
        ShardColumn => Field::new("shard_column", "Shard column", Text).or_absent("").for_schema(),
        Accepted => Field::new("accept", "Changes accepted", Text).or_absent("").for_schema(),
        Compressor [compressor? Compressor] =>
            Field::new("compressor", "Compressor", Choice(Compressor::OPTIONS))
            .or_absent("").for_schema(),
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
            Window | History | Age => self.kind() != TableKind::State,
            Copies => self.kind() == TableKind::State,
            Entries => self.derived().is_some(),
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
        text: &str,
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
            TableKey::Derived if id == TableId::FIRST => Err(FieldError::NothingToFollow),
            TableKey::Rate if is_zero && !is_state => Err(FieldError::NoWrites),
            TableKey::Peak if let Some(multiple) = self.multiple_meant(value, text) => {
                Err(FieldError::MeantAMultiple(Unit::Factor.of(multiple)))
            }
            TableKey::Holds if is_zero && is_state => Err(FieldError::NoRows),
            TableKey::Compaction if is_state && value == Strategy::Twcs.into() => {
                Err(FieldError::TwcsForState)
            }
            _ => Ok(()),
        }
    }

    /// A small bare peak that cannot be a rate, since the average is higher.
    fn multiple_meant(&self, peak: Value, text: &str) -> Option<f64> {
        let is_bare = text.trim().ends_with(|last: char| last.is_ascii_digit());
        let average = self.typed(TableKey::Rate).and_then(Value::number).unwrap_or(f64::INFINITY);
        peak.number().filter(|peak| is_bare && (1.0..average.min(100.0)).contains(peak))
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
