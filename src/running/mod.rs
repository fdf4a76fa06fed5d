//! A cluster that exists: when its disks fill, what would mend that, and what else is wrong with it.

pub mod fixes;
pub mod forecast;
pub mod health;
pub mod transfer;
