//! From pasted output to the running cluster's fields.

pub mod figures;
pub mod growth;
mod section;

pub use section::{empty, section};
