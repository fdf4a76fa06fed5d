//! What Cassandra and its tools print and store.

pub mod benchmark;
pub mod cql;
pub mod nodetool;
pub mod sample;
pub mod sstable;
