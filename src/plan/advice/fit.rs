//! Workloads, or parts of them, that belong somewhere other than Cassandra.

use super::{Finding, Severity};
use crate::base::units::print::{counted, share};
use crate::base::units::{DAY, Seconds, exceeds};
use crate::plan::limits::POSTGRES_SIZED;
use crate::plan::scenario::{Change, TableKey, TableKind, Write};
use crate::plan::{Case, Load, TableCase};

/// Rules of thumb: a second store is worth running for old data, and for a large saving.
const HISTORY_STARTS: Seconds = Seconds(180.0 * DAY);
const MOSTLY: f64 = 0.5;
const WORTHWHILE_NODES: f64 = 24.0;

/// Why the whole plan should not be in Cassandra, if there is a reason.
pub fn misfit(case: Case) -> Option<Finding> {
    let queues: Option<Vec<Finding>> = case.tables().map(a_queue).collect();
    queues.and_then(|mut queues| queues.pop()).or_else(|| another_database(case))
}

/// A load that a relational database would carry better.
pub fn another_database(case: Case) -> Option<Finding> {
    transactional(case).or_else(|| small_enough_for_postgres(case))
}

/// Appended rows of which most are deleted.
pub fn a_queue(case: TableCase) -> Option<Finding> {
    let deleted = case.plan.rates.deleted_share()?;
    if deleted < MOSTLY || case.table.kind() == TableKind::State {
        return None;
    }
    let detail = format!(
        "{} of rows are deleted. Each leaves a marker, called a tombstone, that the next reader \
         must pass over. A message broker or a Postgres table does this far better.",
        share(deleted)
    );
    Some(Severity::Warning.finding("queue", "This is a queue", detail))
}

fn transactional(case: Case) -> Option<Finding> {
    let Load { rows, transactions, .. } = case.plan.load;
    if transactions.0 == 0.0 || exceeds(MOSTLY, transactions / rows) {
        return None;
    }
    let detail = format!(
        "{} of writes have a condition, which makes them lightweight transactions. Each takes \
         four round trips, waits for others on the same key, and cannot cover two keys. Rules \
         across rows belong in a SQL database.",
        share(transactions / rows)
    );
    Some(Severity::Warning.finding("transactions", "This needs transactions", detail))
}

fn small_enough_for_postgres(case: Case) -> Option<Finding> {
    let (most_data, most_requests, most_bytes) = POSTGRES_SIZED;
    let load = &case.plan.load;
    let (data, peak) = (load.live, load.requests + load.all_reads());
    if data >= most_data || peak >= most_requests || load.bytes >= most_bytes {
        return None;
    }
    let detail = format!(
        "This is {data} of data at a peak of {peak}, writes and reads together. Below about \
         {most_data} and {most_requests}, one Postgres server with a standby copes, and gives you \
         joins and transactions. Cassandra needs {} in all, and more care.",
        counted(case.plan.nodes.total, "node")
    );
    Some(Severity::Warning.finding("postgres", "Postgres would do", detail))
}

/// Keeps only a series' hot tier in Cassandra, and the rest of its TTL in object storage.
pub fn tiering(case: TableCase) -> Option<Change> {
    let hot = Seconds(case.table.hot_tier().0.round());
    let can_expire = case.table.kind() == TableKind::Series && case.table.write() != Write::Counter;
    if !can_expire || case.table.ttl().is_some_and(|ttl| ttl <= hot) {
        return None;
    }
    let change =
        Change::new(format!("Keep only {hot} in Cassandra")).set(case.field(TableKey::Ttl), hot);
    let (change, history) =
        (change.clear(case.field(TableKey::Window)), case.field(TableKey::History));
    Some(match case.table.ttl() {
        _ if case.table.is_typed(TableKey::History) => change,
        Some(ttl) => change.set(history, ttl),
        None => change.text(history, "forever"),
    })
}

/// A series whose old rows take most of the cluster.
pub fn history_in_object_storage(case: TableCase) -> Option<Finding> {
    let is_long = case.table.ttl().is_none_or(|ttl| ttl >= HISTORY_STARTS);
    // No smaller table could save half of the nodes, and most of a large plan's are smaller.
    if !is_long || case.share_of_disk() < MOSTLY / 2.0 {
        return None;
    }
    let fix = tiering(case)?;
    let (needed, hot) = (case.whole.plan.nodes.demand.count, case.whole.nodes_after(&fix));
    if hot > needed * MOSTLY || needed - hot < WORTHWHILE_NODES {
        return None;
    }
    let detail = format!(
        "Most of the {} per DC hold old rows. If queries seldom reach back, keep {} in Cassandra, \
         which needs {}, and write the rest to object storage such as S3, with no replicas or \
         spare disk.",
        counted(needed, "node"),
        case.table.hot_tier(),
        counted(hot, "node")
    );
    Some(
        Severity::Note
            .finding("history", "History belongs in object storage", detail)
            .fixed_by(fix),
    )
}
