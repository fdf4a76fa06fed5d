//! Words that say again what a field is. In the fields that list them they change nothing, and in
//! any other they would change the meaning.

/// Of a figure for one node.
pub const NODE: &str = "node server host machine instance";
/// Of a figure for one data centre.
pub const DC: &str = "dc datacenter datacentre center centre region site";
/// Of a figure for the whole cluster.
pub const TOTAL: &str = "total overall all whole entire combined together cluster wide";
/// Of a mean over time, or over rows.
pub const AVERAGE: &str = "average avg mean sustained steady typical";
/// Of the busiest moment.
pub const PEAK: &str = "peak burst spike";
/// Of a rate of writes.
pub const WRITES: &str = "write insert update ingest written rate";
/// Of a rate of queries.
pub const READS: &str = "read query queries select rate";
/// Of a figure for one key.
pub const KEY: &str = "key user device sensor channel vehicle car meter account tenant partition";
/// Of a figure for one row, before compression.
pub const ROW: &str = "row event message record reading item document size raw uncompressed";
/// Of how long rows are kept.
pub const KEPT: &str = "ttl retention retained kept keep";
/// Of the number of replicas.
pub const REPLICAS: &str = "rf replica replication factor way copy copies";
