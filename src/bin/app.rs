//! The page alone, which is all that the Overview needs.

use wasm_bindgen::prelude::*;

/// Takes over the prerendered page.
#[wasm_bindgen(js_name = showPage)]
pub fn show_page() {
    ringsize::ui::start();
}

fn main() {}
