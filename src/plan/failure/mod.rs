//! What a bad day does to a plan.

pub mod availability;
pub mod findings;
pub mod grave;
pub mod outage;
pub mod upkeep;
