//! The worker that can do everything: it reads pastes and writes files too.

use std::cell::RefCell;

use ringsize::formats::sstable::Compression;
use ringsize::worker::{Service, reply_to};
use wasm_bindgen::prelude::*;

// From `static/worker-start.js`.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = compressedLength)]
    fn compressed_length(bytes: &[u8], compression: &[u8]) -> Option<usize>;
}

fn by_the_codecs(bytes: &[u8], compression: Compression) -> Option<usize> {
    compressed_length(bytes, &postcard::to_allocvec(&compression).ok()?)
}

thread_local!(static SERVICE: RefCell<Service> = RefCell::new(Service::new(by_the_codecs)));

/// A request and its reply are in postcard. Some requests come with a text.
#[wasm_bindgen]
pub fn answer(request: &[u8], text: Option<String>) -> Vec<u8> {
    reply_to(request, |request| SERVICE.with_borrow_mut(|service| service.answer(request, text)))
}

fn main() {}
