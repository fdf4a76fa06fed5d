//! How well a Data.db compresses. LZ4 is here. The other compressors are in `codecs.rs`, which the
//! browser loads only once there is a sample.

use serde::{Deserialize, Serialize};

use super::DataFile;
use crate::formats::cql::options::Codec;

/// Of a larger file, chunks are taken evenly up to this, which gives the ratio to a thousandth.
const MOST_COMPRESSED: usize = 4 << 20;
/// Zstd's highest levels are some thirty times slower.
const MOST_AT_A_SLOW_LEVEL: usize = 1 << 20;
const FIRST_SLOW_LEVEL: i32 = 10;
/// After every chunk.
pub(super) const CHECKSUM: usize = 4;
/// Before an LZ4 block.
const LENGTH: usize = 4;

/// A compressor, and how much it takes at a time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compression {
    pub codec: Codec,
    pub chunk_kib: u32,
}

/// Gives the length of bytes under any compressor but LZ4, if it has that one.
pub type Codecs = fn(&[u8], Compression) -> Option<usize>;

impl Compression {
    pub(super) fn chunk_length(self) -> usize {
        self.chunk_kib as usize * 1_024
    }
}

impl DataFile {
    /// How many times smaller it is on disk. `None` where the compressor is not to be had.
    pub fn ratio(&self, compression: Compression, codecs: Option<Codecs>) -> Option<f64> {
        let most = match compression.codec {
            Codec::Off => return Some(1.0),
            Codec::Zstd(FIRST_SLOW_LEVEL..) => MOST_AT_A_SLOW_LEVEL,
            _ => MOST_COMPRESSED,
        };
        let chunks = self.bytes.chunks(compression.chunk_length());
        let taken =
            chunks.step_by(self.bytes.len().div_ceil(most).max(1)).collect::<Vec<_>>().concat();
        let compressed = match compression.codec {
            Codec::Lz4 => lz4_length(&taken, compression.chunk_length()),
            _ => codecs?(&taken, compression)?,
        };
        Some(taken.len().max(1) as f64 / compressed.max(1) as f64)
    }
}

fn lz4_length(bytes: &[u8], chunk_length: usize) -> usize {
    let mut block = vec![0; lz4_flex::block::get_maximum_output_size(chunk_length)];
    let compress = |chunk| {
        let length = lz4_flex::block::compress_into(chunk, &mut block);
        LENGTH + length.expect("the buffer is of the largest size") + CHECKSUM
    };
    bytes.chunks(chunk_length).map(compress).sum()
}
