//! The rules for one table.

pub mod compaction;
pub(super) mod companions;
pub mod disk;
pub mod partition;
pub mod placement;
pub mod reads;
pub mod storage;
pub mod workload;
