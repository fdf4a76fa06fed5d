//! The plan's charts, one idea each.

mod bridge;
mod buckets;
mod disk;
mod hot_key;
mod sweep;

pub use bridge::bridge;
pub use buckets::buckets;
pub use disk::disk;
pub use hot_key::hot_key;
pub use sweep::sweep;
