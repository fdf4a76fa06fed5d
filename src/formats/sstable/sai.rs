//! The files of storage-attached indexes in Cassandra 5.0. They are never compressed. Their size
//! follows from how numbers are packed into bits and from what neighbouring values share, so that
//! is worked out and no byte is written.

use std::borrow::Cow;
use std::collections::HashMap;

use num_bigint::BigInt;

use super::derived::{partition_key, terms};
use super::order::{self, Placed, timeuuid_ticks};
use super::rows::Rows;
use crate::formats::cql::index::{Index, Indexed};
use crate::formats::cql::table::Table;
use crate::formats::cql::types::{Native, Type};

/// The widths that a packed number may have.
const BIT_WIDTHS: [u32; 14] = [1, 2, 4, 8, 12, 16, 20, 24, 28, 32, 40, 48, 56, 64];
const NUMBERS_IN_A_BLOCK: usize = 128;
const RISING_NUMBERS_IN_A_BLOCK: usize = 16_384;
const KEYS_IN_A_BLOCK: usize = 16;
const VALUES_IN_A_LEAF: usize = 1_024;
/// What a list of row numbers says of itself, and what the trie says of where it is.
const BYTES_FOR_A_TERM: f64 = 20.0;
/// A node of the trie with one way on.
const BYTES_FOR_A_LETTER: f64 = 2.0;
/// The graph's links, and the row that a vector stands for.
const BYTES_FOR_A_VECTOR: f64 = 140.0;
const FEWEST_QUANTISED: usize = 1_024;
/// 256 floats for each dimension.
const CODE_BOOK: f64 = 1_024.0;
/// In a file of millions of rows, row numbers are wider and the tree repeats them twice.
const MORE_FOR_A_NUMBER_IN_A_LARGE_FILE: f64 = 4.0;

/// The bytes of a table's SAI files, for each of its rows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SaiFiles {
    /// The rows' keys, which all of its indexes use.
    pub shared: f64,
    /// Each index's own, in the order given.
    pub of_each: Vec<f64>,
    /// What files far larger than a sample add.
    pub more_in_large_files: f64,
}

/// A value as an index orders it, and the number of its row.
type Posting<'r> = (Cow<'r, [u8]>, u32);

impl SaiFiles {
    /// For these indexes, if the rows were one SSTable.
    pub fn of(table: &Table, rows: &Rows, indexes: &[&Index]) -> Self {
        if indexes.is_empty() {
            return Self::default();
        }
        let placed = order::sorted(table, rows);
        let per_row = |bytes: f64| bytes / placed.len().max(1) as f64;
        let mut files = Self { shared: per_row(shared(table, rows, &placed)), ..Self::default() };
        for index in indexes {
            let Some(column) = table.place_of(&index.column) else { continue };
            let kind = &table.columns[column].kind;
            let mut postings: Vec<Posting> = Vec::new();
            for (number, row) in (0..).zip(&placed) {
                let value = rows.get(row.row as usize, column);
                let found = value.map(|value| terms(kind, index.part, value)).unwrap_or_default();
                postings.extend(found.into_iter().map(|term| (term, number)));
            }
            files.of_each.push(per_row(match (kind, number_type(kind, index.part)) {
                (Type::Vector(_, dimension), _) => graph(postings.len(), *dimension),
                (_, Some(native)) => {
                    let more = MORE_FOR_A_NUMBER_IN_A_LARGE_FILE * postings.len() as f64;
                    files.more_in_large_files += per_row(more);
                    tree(native, postings)
                }
                (_, None) => trie(postings),
            }));
        }
        files
    }

    /// All of the files together.
    pub fn total(&self) -> f64 {
        self.shared + self.of_each.iter().sum::<f64>()
    }
}

/// The type of an index's terms, where they go into a tree of numbers and not a trie of letters.
fn number_type(kind: &Type, part: Indexed) -> Option<Native> {
    let term = match (kind, part) {
        (_, Indexed::Entries) => return None,
        (Type::List(inner) | Type::Set(inner), _)
        | (Type::Map(inner, _), Indexed::Keys)
        | (Type::Map(_, inner), Indexed::Values) => inner,
        _ => kind,
    };
    let is_of_letters = |native: &Native| {
        matches!(native, Native::Text | Native::Ascii | Native::Boolean | Native::Blob)
    };
    term.native().filter(|native| !is_of_letters(native))
}

/// From each row's number to its token, its partition and its primary key.
fn shared(table: &Table, rows: &Rows, placed: &[Placed]) -> f64 {
    let tokens = placed
        .chunks(NUMBERS_IN_A_BLOCK)
        .map(|block| 13.0 + packed(block.len(), block[block.len() - 1].token - block[0].token));
    let partitions: Vec<&[Placed]> = placed.chunk_by(|a, b| a.token == b.token).collect();
    let keys = partitions.iter().map(|of_one| partition_key(table, rows, of_one[0].row as usize));
    let of_partitions = tokens.sum::<f64>() + prefixed(keys);
    if table.clustering().next().is_none() {
        return of_partitions;
    }
    let numbers = (0..).zip(&partitions).flat_map(|(number, of_one)| vec![number; of_one.len()]);
    let numbers: Vec<u32> = numbers.collect();
    let longest = partitions.iter().map(|of_one| of_one.len()).max().unwrap_or(0);
    of_partitions
        + numbers.chunks(RISING_NUMBERS_IN_A_BLOCK).map(rising).sum::<f64>()
        + packed(partitions.len(), longest as u64)
        + prefixed(placed.iter().map(|row| clustering(table, rows, row.row as usize).into()))
}

/// Each value after a separator, and then an end mark.
fn clustering(table: &Table, rows: &Rows, row: usize) -> Vec<u8> {
    let mut key = Vec::new();
    for (column, value) in rows.cells(row).map(|(place, value)| (&table.columns[place], value)) {
        if column.role.is_clustering() {
            key.push(0x40);
            key.extend(column.kind.native().map_or(value.to_vec(), |kind| ordered(kind, value)));
            key.extend((!column.kind.is_fixed_length()).then_some(0));
        }
    }
    key.push(0x38);
    key
}

/// A value with its most significant part first, so that near values share their start.
fn ordered(native: Native, value: &[u8]) -> Vec<u8> {
    match (native, value.split_first_chunk()) {
        (Native::Timeuuid, Some((first_half, rest))) => {
            [&timeuuid_ticks(u64::from_be_bytes(*first_half)).to_be_bytes(), rest].concat()
        }
        _ => value.to_vec(),
    }
}

/// A number at the one width that all values of its type have in the tree.
fn widened(native: Native, value: &[u8]) -> Vec<u8> {
    let to_the_right = |width: usize| [&vec![0; width.saturating_sub(value.len())], value].concat();
    match native {
        Native::Inet => to_the_right(16),
        Native::Varint => to_the_right(20),
        // An exponent, then two digits in each byte.
        Native::Decimal => {
            let (_, digits) =
                BigInt::from_signed_bytes_be(&value[4.min(value.len())..]).to_radix_be(100);
            let mut bytes = [&[0x80, digits.len() as u8][..], &digits].concat();
            bytes.resize(24, 0);
            bytes
        }
        // Cassandra does not count these as of fixed length.
        Native::Tinyint | Native::Smallint | Native::Date | Native::Time => {
            [value, &[0; 16][value.len().min(16)..]].concat()
        }
        _ => ordered(native, value),
    }
}

/// Leaves of sorted values, each without the start that they share, and with their rows.
fn tree(native: Native, postings: Vec<Posting>) -> f64 {
    let mut sorted: Vec<(Vec<u8>, u32)> =
        postings.into_iter().map(|(value, row)| (widened(native, &value), row)).collect();
    sorted.sort_unstable();
    let of_a_leaf = |leaf: &[(Vec<u8>, u32)]| {
        let (first, last) = (&leaf[0].0, &leaf[leaf.len() - 1].0);
        let common = shared_start(first, last);
        // The first byte that differs is stored once for each run of it, with the run's length.
        let runs = leaf.chunk_by(|a, b| a.0.get(common) == b.0.get(common));
        let runs: usize = runs.map(|run| run.len().div_ceil(255)).sum();
        let values = match first.len() - common {
            0 => 0,
            rest => 2 * runs + (rest - 1) * leaf.len(),
        };
        let mut rows: Vec<u32> = leaf.iter().map(|(_, row)| *row).collect();
        rows.sort_unstable();
        let order = packed(leaf.len(), VALUES_IN_A_LEAF as u64 - 1);
        (3 * first.len() + values) as f64 + order + gaps(&rows) + BYTES_FOR_A_TERM
    };
    sorted.chunks(VALUES_IN_A_LEAF).map(of_a_leaf).sum()
}

/// Each different term once, without the start that it shares with the one before, and its rows.
fn trie(postings: Vec<Posting>) -> f64 {
    let mut rows_of: HashMap<Cow<[u8]>, Vec<u32>> = HashMap::new();
    for (term, row) in postings {
        rows_of.entry(term).or_default().push(row);
    }
    let mut sorted: Vec<&[u8]> = rows_of.keys().map(|term| &**term).collect();
    sorted.sort_unstable();
    let before = [&[][..]].into_iter().chain(sorted.iter().copied());
    let letters: usize = sorted
        .iter()
        .zip(before)
        .map(|(term, before)| term.len() - shared_start(term, before))
        .sum();
    let of_terms: f64 = rows_of.values().map(|rows| BYTES_FOR_A_TERM + gaps(rows)).sum();
    BYTES_FOR_A_LETTER * letters as f64 + of_terms
}

/// Each vector whole, and again at half a byte for each dimension, with the code book for that.
fn graph(vectors: usize, dimension: u32) -> f64 {
    let (count, dimension) = (vectors as f64, f64::from(dimension));
    let quantised =
        if vectors < FEWEST_QUANTISED { 0.0 } else { (0.5 * count + CODE_BOOK) * dimension };
    count * (4.0 * dimension + BYTES_FOR_A_VECTOR) + quantised
}

/// Keys in blocks, each but a block's first without the start that it shares with the one before.
fn prefixed<'k>(keys: impl Iterator<Item = Cow<'k, [u8]>>) -> f64 {
    let (mut bytes, mut before) = (0, Cow::default());
    for (number, key) in keys.enumerate() {
        let common = if number % KEYS_IN_A_BLOCK == 0 { 0 } else { shared_start(&key, &before) };
        let rest = key.len() - common;
        // Both lengths fit in one byte, unless either is 15 or more.
        bytes += 1 + usize::from(common >= 15) + usize::from(rest >= 15) + rest;
        before = key;
    }
    bytes as f64
}

/// Row numbers in order, as the gaps between them. A block takes its whole room, however few it
/// has.
fn gaps(rows: &[u32]) -> f64 {
    let of_a_block = |block: &[u32]| {
        let widest = block.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap_or(0);
        5.0 + packed(NUMBERS_IN_A_BLOCK, widest.into())
    };
    rows.chunks(NUMBERS_IN_A_BLOCK).map(of_a_block).sum()
}

/// Numbers that rise, as their distances from a straight line.
fn rising(block: &[u32]) -> f64 {
    let slope = f64::from(block[block.len() - 1] - block[0]) / block.len() as f64;
    let distances = (0..).zip(block).map(|(at, number)| f64::from(*number) - slope * f64::from(at));
    let spread = distances.clone().fold(f64::MIN, f64::max) - distances.fold(f64::MAX, f64::min);
    packed(block.len(), spread.ceil() as u64)
}

/// The bytes for so many numbers of up to `largest`.
fn packed(count: usize, largest: u64) -> f64 {
    let needed = u64::BITS - largest.leading_zeros();
    let width = BIT_WIDTHS.into_iter().find(|width| *width >= needed).filter(|_| largest > 0);
    count as f64 * f64::from(width.unwrap_or(0)) / 8.0
}

fn shared_start(left: &[u8], right: &[u8]) -> usize {
    left.iter().zip(right).take_while(|(left, right)| left == right).count()
}
