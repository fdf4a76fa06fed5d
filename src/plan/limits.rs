//! Cassandra's own limits and defaults, and the rules of thumb that are not inputs.

use crate::base::units::{Bandwidth, Bytes, DAY, HOUR, MIB, Rate, Seconds, YEAR};

/// The largest partition that Cassandra's modelling guide advises; not enforced.
pub const PARTITION_CEILING: Bytes = Bytes(100e6);
/// The most cells that Cassandra's modelling guide advises for a partition; not enforced.
pub const CELLS_PER_PARTITION: f64 = 100e3;
/// Where Cassandra warns about a read, and where it fails it.
pub const TOMBSTONES_PER_READ: (f64, f64) = (1e3, 100e3);
/// Half of a commit log segment.
pub const LARGEST_MUTATION: Bytes = Bytes(16.0 * MIB);
/// Cassandra's default `compaction_throughput`, which cleanup keeps to as well.
pub const COMPACTION_SPEED: Bandwidth = Bandwidth(64.0 * MIB);
/// How long hints are stored for a node that is down: Cassandra's default `max_hint_window`.
pub const HINT_WINDOW: Seconds = Seconds(3.0 * HOUR);
/// How long tombstones are kept: Cassandra's default `gc_grace_seconds`.
pub const DEFAULT_GRACE: Seconds = Seconds(10.0 * DAY);
/// Cassandra refuses a write whose TTL is longer than this.
pub const LONGEST_TTL: Seconds = Seconds(20.0 * YEAR);
/// 2038-01-19, in seconds since 1970: the last expiry that 5.0 accepts as shipped.
pub const LAST_EXPIRY: Seconds = Seconds(2_147_483_646.0);
/// Cassandra's TWCS guide.
pub const WINDOWS_PER_TTL: (f64, f64) = (20.0, 30.0);
/// ScyllaDB refuses a table with more.
pub const MOST_WINDOWS_PER_TTL: f64 = 50.0;

/// Rule of thumb: above this, repair and replacement take too long.
pub const DENSEST_NODE: Bytes = Bytes(4e12);
/// Rule of thumb: a query that walks more buckets than this is slow.
pub const MOST_BUCKETS_PER_PAGE: f64 = 10.0;
/// Rule of thumb: one Postgres server copes with less data, and fewer requests and bytes written at
/// the peak, than these.
pub const POSTGRES_SIZED: (Bytes, Rate, Bandwidth) = (Bytes(1e12), Rate(10e3), Bandwidth(50e6));
