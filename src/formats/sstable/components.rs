//! The files beside a Data.db. They are never compressed, and outweigh it where partitions are
//! tiny.

use super::encoding::vint_length;
use super::{Compression, DataFile, Format};
use crate::formats::cql::options::Codec;

/// A partition longer than this has an index entry for each such block of rows.
const BLOCK: usize = 64 * 1_024;
const TRIE_BLOCK: usize = 16 * 1_024;
/// As measured, whatever the key's length.
const TRIE_BYTES_PER_PARTITION: usize = 8;
const TRIE_BYTES_PER_BLOCK: usize = 12;
const PARTITIONS_PER_SUMMARY_ENTRY: f64 = 128.0;
/// The false-positive chance that each whole number of bits per partition reaches, from 2 bits up.
const FILTER_CHANCES: [f64; 19] = [
    0.393, 0.237, 0.147, 0.092, 0.0561, 0.0347, 0.0216, 0.0133, 0.00819, 0.00509, 0.00314, 0.00194,
    0.0012, 0.000744, 0.000459, 0.000284, 0.000176, 0.000109, 0.0000671,
];

/// One partition's entry in the index.
pub struct PartitionIndex {
    pub key_length: usize,
    position: usize,
    block_length: usize,
    in_block: usize,
    blocks: usize,
    longest_clustering: usize,
}

impl PartitionIndex {
    /// An entry with no rows yet, for a partition that starts at byte `position` of the Data.db.
    pub fn new(key_length: usize, position: usize, format: Format) -> Self {
        let block_length = if format == Format::Da { TRIE_BLOCK } else { BLOCK };
        Self { key_length, position, block_length, in_block: 0, blocks: 0, longest_clustering: 0 }
    }

    /// Adds a row of `length` bytes to the current block, and closes the block once it is full.
    pub fn add_row(&mut self, length: usize, clustering_length: usize) {
        self.blocks += usize::from(self.in_block == 0);
        self.in_block += length;
        self.longest_clustering = self.longest_clustering.max(clustering_length);
        if self.in_block >= self.block_length {
            self.in_block = 0;
        }
    }

    /// The bytes that the entry takes. Blocks add to it only where there are two or more.
    pub fn length(&self, format: Format) -> usize {
        let if_long = |length| if self.blocks > 1 { length } else { 0 };
        match format {
            Format::Da => {
                TRIE_BYTES_PER_PARTITION
                    + if_long(self.key_length + 10 + self.blocks * TRIE_BYTES_PER_BLOCK)
            }
            // A block gives its first and last clustering, its offset and its width.
            _ => {
                3 + self.key_length
                    + vint_length(self.position as u64)
                    + if_long(15 + self.blocks * (2 * self.longest_clustering + 13))
            }
        }
    }
}

/// In bytes. Statistics and the other small files are left out: about 10 KB a file, whatever its
/// size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Components {
    pub index: f64,
    pub summary: f64,
    pub filter: f64,
    pub chunk_offsets: f64,
}

impl Components {
    /// Sizes the files that go with `file`. `chance` is the Bloom filter's, of a false positive.
    pub fn beside(file: &DataFile, chance: f64, compression: Compression, format: Format) -> Self {
        let partitions = file.partitions as f64;
        let bits = if chance >= 1.0 {
            0
        } else {
            2 + FILTER_CHANCES.iter().take(18).take_while(|reached| **reached > chance).count()
        };
        let chunks = file.bytes.len() as f64 / compression.chunk_length() as f64;
        Self {
            index: file.index_bytes as f64,
            summary: if format == Format::Da {
                0.0
            } else {
                (file.key_bytes as f64 + 12.0 * partitions) / PARTITIONS_PER_SUMMARY_ENTRY
            },
            filter: partitions * bits as f64 / 8.0,
            chunk_offsets: if compression.codec == Codec::Off { 0.0 } else { 8.0 * chunks },
        }
    }

    /// The bytes of all four together, without the Data.db itself.
    pub fn on_disk(&self) -> f64 {
        self.index + self.off_heap()
    }

    /// The bytes that a node also holds in memory: all but the index.
    pub fn off_heap(&self) -> f64 {
        self.summary + self.filter + self.chunk_offsets
    }
}
