//! Zstd, Snappy and Deflate, as Cassandra applies them to each chunk.

use zstd_rs::{CompressionConfig, Compressor};

use super::compression::{CHECKSUM, Compression};
use crate::formats::cql::options::Codec;

/// Java's default.
const DEFLATE_LEVEL: u8 = 6;

/// The bytes that the chunks take on disk. `None` for any other compressor.
pub fn compressed_length(bytes: &[u8], compression: Compression) -> Option<usize> {
    let total = |compress: &mut dyn FnMut(&[u8]) -> Option<usize>| {
        let chunks = bytes.chunks(compression.chunk_length());
        chunks.map(|chunk| Some(compress(chunk)? + CHECKSUM)).sum()
    };
    match compression.codec {
        Codec::Zstd(level) => {
            let config = CompressionConfig { level, checksum: true, ..CompressionConfig::DEFAULT };
            let (mut zstd, mut frame) = (Compressor::new(config).ok()?, Vec::new());
            total(&mut |chunk| {
                frame.clear();
                zstd.compress(chunk, None, &mut frame).ok()?;
                Some(frame.len())
            })
        }
        Codec::Snappy => {
            let mut snappy = snap::raw::Encoder::new();
            total(&mut |chunk| Some(snappy.compress_vec(chunk).ok()?.len()))
        }
        Codec::Deflate => total(&mut |chunk| {
            Some(miniz_oxide::deflate::compress_to_vec_zlib(chunk, DEFLATE_LEVEL).len())
        }),
        Codec::Off | Codec::Lz4 | Codec::Unknown => None,
    }
}
