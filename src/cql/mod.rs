//! CQL: tables as data, and the statements written for them.

pub mod generate;
mod literal;
pub mod name;
pub mod table;
pub mod types;
