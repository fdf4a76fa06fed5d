//! The main table on Amazon Keyspaces and on DynamoDB. Each region is billed for every write and a
//! whole copy.

use super::HOURS_A_MONTH;
use super::catalogue::{Price, Prices};
use crate::base::units::{Bytes, Dollars, GIB, HOUR, KIB, round_up};
use crate::plan::Plan;
use crate::plan::scenario::{ClusterKey, FieldId, Scenario, TableKey};

const WRITE_UNIT: f64 = KIB;
const READ_UNIT: f64 = 4.0 * KIB;
/// Capacity is provisioned so that the average uses this share, as in AWS's calculator.
const UTILISATION: f64 = 0.7;
const WRITE_UNITS_PER_PARTITION: f64 = 1_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Service {
    Keyspaces,
    DynamoDb,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bill {
    pub on_demand: Dollars,
    pub provisioned: Dollars,
    pub storage: Dollars,
    pub expiry: Dollars,
    /// The largest row, if this one is over it.
    pub refuses_above: Option<Bytes>,
    /// The shards that the busiest key needs there, if that is more than the plan's.
    pub needs_shards: Option<f64>,
}

pub fn bill(service: Service, scenario: &Scenario, plan: &Plan, prices: &Prices) -> Bill {
    let number = |key: FieldId| scenario.number(key).unwrap_or_default();
    let (row, regions) = (number(TableKey::Row.into()), number(ClusterKey::Dcs.into()));
    let units_a_write = round_up(row / WRITE_UNIT);
    let writes = plan.rates.average.0 * units_a_write;
    // Queries are given at the peak, and are taken to rise and fall with writes.
    let reads = plan.reads.query.map_or(0.0, |query| {
        let units =
            query.partitions * round_up(query.rows / query.partitions * row / READ_UNIT).max(1.0);
        query.peak.0 * (plan.rates.average / plan.rates.peak) * units
    });
    let millions_a_month = |units: f64| units * HOURS_A_MONTH * HOUR / 1e6;

    let live = plan.live_data(scenario).0 / GIB * regions;
    let storage = prices.get(Price::ManagedStorage) * live;
    let backup =
        prices.get(Price::ManagedBackup) * live * number(ClusterKey::Backups.into()).min(1.0);
    let expiry = match (plan.compaction.expiry, service) {
        (None, _) => Dollars(0.0),
        (_, Service::Keyspaces) => {
            prices.get(Price::KeyspacesExpiry) * millions_a_month(writes) * regions
        }
        // Free where the row expires, and a replicated write elsewhere.
        (_, Service::DynamoDb) => {
            prices.get(Price::ManagedWrite) * millions_a_month(writes) * (regions - 1.0)
        }
    };
    let by_request = prices.get(Price::ManagedWrite) * millions_a_month(writes * regions)
        + prices.get(Price::ManagedRead) * millions_a_month(reads);
    let by_hour = (prices.get(Price::ManagedWriteHour) * writes * regions
        + prices.get(Price::ManagedReadHour) * reads)
        * HOURS_A_MONTH
        / UTILISATION;

    let largest_row = Bytes(if service == Service::Keyspaces { 1e6 } else { 400e3 });
    let shards = plan.partition.shards;
    let needed = plan
        .partition
        .writes
        .map(|each| round_up(each.0 * shards * units_a_write / WRITE_UNITS_PER_PARTITION));
    Bill {
        on_demand: by_request + storage + expiry + backup,
        provisioned: by_hour + storage + expiry + backup,
        storage,
        expiry,
        refuses_above: (row > largest_row.0).then_some(largest_row),
        needs_shards: needed.filter(|needed| *needed > shards),
    }
}
