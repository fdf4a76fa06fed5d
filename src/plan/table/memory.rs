//! What a table keeps in a node's memory, outside the heap.

use super::compaction::Compaction;
use super::partition::Partition;
use super::workload::Rates;
use crate::base::units::{Bytes, KIB, Seconds};
use crate::plan::scenario::{Table, TableKey, Value};

/// Ten bits of Bloom filter, and a 128th of a summary entry for a key of 16 B.
const FOR_A_PARTITION: Bytes = Bytes(1.25 + 28.0 / 128.0);
/// An offset of 8 B for each compressed chunk of 16 KiB.
const FOR_A_BYTE: f64 = 8.0 / (16.0 * KIB);
/// Partitions are not taken to be longer than this on the busiest key's word alone.
const LONGEST_ASSUMED_PARTITION: f64 = 100.0;
/// Where nothing tells how many rows a partition has in one file.
pub const ASSUMED_PARTITION: f64 = 10.0;

/// For each row on disk. Without a schema, any table but a series has a partition for each row.
pub fn for_a_row(
    table: &Table,
    rates: &Rates,
    partition: Option<Partition>,
    compaction: &Compaction,
) -> Bytes {
    table.typed(TableKey::OffHeap).and_then(Value::number).map_or_else(
        || {
            let rows = partition.map_or(1.0, |it| {
                rows_in_a_file(rates, it.bucket.value, it.shards, compaction.window)
            });
            FOR_A_PARTITION / rows + table.row() * FOR_A_BYTE
        },
        Bytes,
    )
}

/// The rows that a partition of a series has in one file, on average.
pub fn rows_in_a_file(rates: &Rates, bucket: f64, shards: f64, window: Option<Seconds>) -> f64 {
    let span = Seconds(window.map_or(bucket, |window| window.0.min(bucket)));
    let rows = match (rates.typical, rates.hot) {
        (Some(typical), _) => typical * span / shards,
        (_, Some(hot)) => (hot * span / shards).min(LONGEST_ASSUMED_PARTITION),
        _ => ASSUMED_PARTITION,
    };
    rows.max(1.0)
}
