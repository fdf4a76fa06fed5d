//! A running cluster as a plan whose tables already hold data, and what follows from that.

pub mod fixes;
pub mod forecast;
pub mod health;
pub mod ring;
pub mod tables;
mod to_plan;
