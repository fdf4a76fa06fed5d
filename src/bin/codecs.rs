//! Zstd, Snappy and Deflate, as a program of their own, which the worker loads for a sample.

use ringsize::formats::sstable::codecs;
use wasm_bindgen::prelude::*;

/// `compression` is a [`ringsize::formats::sstable::Compression`], in postcard.
#[wasm_bindgen(js_name = compressedLength)]
pub fn compressed_length(bytes: &[u8], compression: &[u8]) -> Option<usize> {
    codecs::compressed_length(bytes, postcard::from_bytes(compression).ok()?)
}

fn main() {}
