//! The plan's charts, one idea each.

mod bridge;
mod buckets;
mod disk;
mod hot_key;
mod strategies;
mod sweep;

pub use bridge::{bridge, bridge_reasons};
pub use buckets::buckets;
pub use disk::disk;
pub use hot_key::hot_key;
pub use strategies::strategies;
pub use sweep::sweep;
