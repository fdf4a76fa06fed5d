//! The plan's charts, one idea each.

mod bridge;
mod buckets;
mod disk;
mod hot_key;
mod strategies;
mod sweep;

pub use bridge::{bridge, bridge_in_words, bridge_reasons};
pub use buckets::buckets;
pub use disk::disk;
pub use hot_key::hot_key;
pub use strategies::strategies;
pub use sweep::sweep;

use crate::plan::TableCase;

/// A table's chart has a shorter title where the table's name must follow it.
fn title(case: TableCase, alone: &str, before_a_name: &str) -> String {
    let scenario = case.whole.scenario;
    scenario.about(case.id, if scenario.has_several_tables() { before_a_name } else { alone })
}
