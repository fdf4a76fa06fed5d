//! The page together with the Plan view's tabs that need no parser. A link to one of those loads
//! only this, and runs it twice: as the page, and as its worker.

use ringsize::worker::{panels, reply_to};
use wasm_bindgen::prelude::*;

/// A request and its reply are in postcard.
#[wasm_bindgen]
pub fn answer(request: &[u8]) -> Vec<u8> {
    reply_to(request, |request| panels::answer_with(&request, panels::tab))
}

fn main() {}
