//! Tools that know nothing of Cassandra: quantities, recorded arithmetic and charts.

pub mod chart;
pub mod units;
pub mod working;
