//! The page together with Running cluster. Like `tabs`, it runs as the page and as its worker.

use ringsize::worker::{panels, reply_to};
use wasm_bindgen::prelude::*;

/// A request and its reply are in postcard.
#[wasm_bindgen]
pub fn answer(request: &[u8]) -> Vec<u8> {
    reply_to(request, |request| panels::answer_with(&request, panels::cluster))
}

fn main() {}
