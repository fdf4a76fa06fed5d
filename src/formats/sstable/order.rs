//! The order of rows in a file: partitions by a hash of their key, rows by their clustering
//! columns.

use std::cmp::Ordering;
use std::hash::{DefaultHasher, Hasher};

use super::rows::Rows;
use crate::formats::cql::table::{Role, Table};
use crate::formats::cql::types::Native;

/// A row's number in `Rows`, with what decides where in a file it goes and when it was written.
#[derive(Clone, Copy)]
pub struct Placed {
    pub row: u32,
    /// Stands for the partition key. Which partitions are neighbours does not affect a file's
    /// size.
    pub token: u64,
    pub window: u32,
    /// In microseconds since the start of its window.
    pub written: u64,
    /// The first clustering value, shortened, which settles most comparisons.
    rank: u64,
}

/// Sorts the rows, keeping the last of those that share a primary key.
pub fn sorted(table: &Table, rows: &Rows) -> Vec<Placed> {
    let key_columns = table.partition_key().count();
    let clustering = &table.columns[key_columns..key_columns + table.clustering().count()];
    let is_descending =
        |index: usize| clustering[index].role == Role::Clustering { is_descending: true };
    let value =
        |row: u32, index: usize| rows.get(row as usize, key_columns + index).unwrap_or_default();
    let rank = |row: u32, index: usize| {
        let rank = rank_of(clustering[index].kind.native(), value(row, index));
        if is_descending(index) { !rank } else { rank }
    };
    let place = |row: u32| {
        let mut hasher = DefaultHasher::new();
        for (_, part) in rows.cells(row as usize).take(key_columns) {
            hasher.write_u32(part.len() as u32);
            hasher.write(part);
        }
        Placed {
            row,
            token: hasher.finish(),
            window: 0,
            written: 0,
            rank: if clustering.is_empty() { 0 } else { rank(row, 0) },
        }
    };
    let compare = |left: &Placed, right: &Placed| {
        let column = |index| {
            let bytes = value(left.row, index).cmp(value(right.row, index));
            rank(left.row, index).cmp(&rank(right.row, index)).then(if is_descending(index) {
                bytes.reverse()
            } else {
                bytes
            })
        };
        let in_full = || {
            (0..clustering.len()).map(column).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        };
        (left.token, left.rank).cmp(&(right.token, right.rank)).then_with(in_full)
    };
    let mut placed: Vec<Placed> = (0..rows.len() as u32).map(place).collect();
    placed.sort_unstable_by(|left, right| compare(left, right).then(right.row.cmp(&left.row)));
    placed.dedup_by(|later, earlier| compare(later, earlier).is_eq());
    placed
}

fn rank_of(native: Option<Native>, value: &[u8]) -> u64 {
    const SIGN: u64 = 1 << 63;
    let mut leading = [0; 8];
    let length = value.len().min(8);
    leading[..length].copy_from_slice(&value[..length]);
    let leading = u64::from_be_bytes(leading);
    match native {
        Some(
            Native::Tinyint | Native::Smallint | Native::Int | Native::Bigint | Native::Timestamp,
        ) => leading ^ SIGN,
        Some(Native::Float | Native::Double) if leading & SIGN != 0 => !leading,
        Some(Native::Float | Native::Double) => leading ^ SIGN,
        Some(Native::Timeuuid) => timeuuid_ticks(leading),
        _ => leading,
    }
}

/// The time in the first half of a version 1 UUID, in units of 100 ns since 1582.
pub fn timeuuid_ticks(first_half: u64) -> u64 {
    (first_half & 0x0fff) << 48 | (first_half >> 16 & 0xffff) << 32 | first_half >> 32
}
