//! The tables on Amazon Keyspaces and on DynamoDB. Each region is billed for every write and a
//! whole copy.

use super::HOURS_A_MONTH;
use super::catalogue::{Price, Prices};
use crate::base::units::{Bytes, Dollars, GIB, HOUR, KIB, round_up};
use crate::plan::scenario::TableId;
use crate::plan::table::partition::Partition;
use crate::plan::table::reads::Query;
use crate::plan::{Case, TableCase, TablePlan};

const WRITE_UNIT: Bytes = Bytes(KIB);
const READ_UNIT: Bytes = Bytes(4.0 * KIB);
/// Both services bill this much storage for each row, beyond its own bytes.
const STORED_WITH_A_ROW: Bytes = Bytes(100.0);
/// Capacity is provisioned so that the average uses this share, as in AWS's calculator.
const UTILISATION: f64 = 0.7;
const WRITE_UNITS_PER_PARTITION: f64 = 1_000.0;

/// A database that is billed by the request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Service {
    Keyspaces,
    DynamoDb,
}

/// A month on a service.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bill {
    /// The whole bill when paying by the request, with storage, expiry and backup.
    pub on_demand: Dollars,
    /// The whole bill when paying for capacity by the hour, with storage, expiry and backup.
    pub provisioned: Dollars,
    /// The part of either total that is for live data, in all regions.
    pub storage: Dollars,
    /// The part of either total that is for deleting rows at their TTL.
    pub expiry: Dollars,
    /// The largest row, if some table's is over it.
    pub refuses_above: Option<Bytes>,
    /// The first table whose busiest key needs more shards there than in the plan, and how many.
    pub needs_shards: Option<(TableId, f64)>,
}

/// Billed units a second, on average.
#[derive(Default)]
struct Units {
    writes: f64,
    /// The writes whose rows later expire.
    expiring: f64,
    reads: f64,
}

/// Prices all of a plan's tables.
pub fn bill(service: Service, case: Case, prices: &Prices) -> Bill {
    let Units { writes, expiring, reads } = units(case);
    let regions = case.cluster().dc_count();
    let millions_a_month = |units: f64| units * HOURS_A_MONTH * HOUR / 1e6;

    let rows: f64 = case.plan.tables.iter().map(|table| table.live_rows).sum();
    let live = (case.plan.load.live + STORED_WITH_A_ROW * rows).0 / GIB * regions;
    let storage = prices.get(Price::ManagedStorage) * live;
    let backup = prices.get(Price::ManagedBackup) * live * case.cluster().backups().min(1.0);
    let expiry = match service {
        Service::Keyspaces => prices.get(Price::KeyspacesExpiry) * regions,
        // Free where the row expires, and a replicated write elsewhere.
        Service::DynamoDb => prices.get(Price::ManagedWrite) * (regions - 1.0),
    } * millions_a_month(expiring);
    let by_request = prices.get(Price::ManagedWrite) * millions_a_month(writes * regions)
        + prices.get(Price::ManagedRead) * millions_a_month(reads);
    let an_hour = prices.get(Price::ManagedWriteHour) * writes * regions
        + prices.get(Price::ManagedReadHour) * reads;

    let largest_row = Bytes(if service == Service::Keyspaces { 1e6 } else { 400e3 });
    let is_refused = case.tables().any(|table| table.table.row() > largest_row);
    Bill {
        on_demand: by_request + storage + expiry + backup,
        provisioned: an_hour * HOURS_A_MONTH / UTILISATION + storage + expiry + backup,
        storage,
        expiry,
        refuses_above: is_refused.then_some(largest_row),
        needs_shards: case.tables().find_map(more_shards),
    }
}

fn units(case: Case) -> Units {
    let mut units = Units::default();
    for table in case.tables() {
        let TablePlan { rates, query, live_rows, .. } = *table.plan;
        units.writes +=
            rates.average.0 * units_a_write(table) + rates.deletes.unwrap_or_default().0;
        if let Some(ttl) = table.table.ttl() {
            // An overwritten row expires only once, however often it was written.
            units.expiring += rates.average.0.min(live_rows / ttl.0) * units_a_write(table);
        }
        // Queries are given at the peak, and are taken to rise and fall with writes.
        if let Some(Query { peak, partitions, rows, .. }) = query {
            let each = round_up(table.table.row() * rows / partitions / READ_UNIT).max(1.0);
            units.reads += peak.0 / rates.peak_ratio * partitions * each;
        }
    }
    units
}

fn units_a_write(case: TableCase) -> f64 {
    round_up(case.table.row() / WRITE_UNIT)
}

fn more_shards(case: TableCase) -> Option<(TableId, f64)> {
    let Partition { shards, writes, .. } = case.plan.partition?;
    let needed = round_up(writes?.0 * shards * units_a_write(case) / WRITE_UNITS_PER_PARTITION);
    (needed > shards).then_some((case.id, needed))
}
