//! Workloads, or parts of them, that belong somewhere other than Cassandra.

use super::{Case, Finding, Severity};
use crate::base::units::print::{counted, share};
use crate::base::units::{DAY, Seconds};
use crate::plan::limits::POSTGRES_SIZED;
use crate::plan::plan;
use crate::plan::scenario::{Change, Scenario, TableKey};

/// Rules of thumb: a second store is worth running for old data, and for a large saving.
const HISTORY_STARTS: Seconds = Seconds(180.0 * DAY);
const MOSTLY: f64 = 0.5;
const WORTHWHILE_NODES: f64 = 24.0;

/// Why this should not be in Cassandra at all, if there is a reason.
pub fn misfit(case: Case) -> Option<Finding> {
    a_queue(case).or_else(|| transactional(case)).or_else(|| small_enough_for_postgres(case))
}

fn a_queue(case: Case) -> Option<Finding> {
    let deleted = case.plan.rates.deleted_share.filter(|deleted| *deleted >= MOSTLY)?;
    let detail = format!(
        "{} of rows are deleted, and each leaves a tombstone that the next reader must pass. A \
         message broker or a Postgres table does this far better.",
        share(deleted)
    );
    Some(Severity::Warning.finding("queue", "This is a queue", detail))
}

fn transactional(case: Case) -> Option<Finding> {
    (case.scenario.table.lwt_rows().unwrap_or_default() >= 1.0).then(|| {
        let detail = "Every event needs a lightweight transaction, which takes four round trips, \
                      contends on a busy key and cannot span two partitions. Rules across rows \
                      belong in a relational or distributed SQL database.";
        Severity::Warning.finding("transactions", "This needs transactions", detail.to_owned())
    })
}

fn small_enough_for_postgres(case: Case) -> Option<Finding> {
    let (most_data, highest_peak) = POSTGRES_SIZED;
    let data = case.plan.live_data(case.scenario);
    let peak = case.plan.rates.peak;
    (data < most_data && peak < highest_peak).then(|| {
        let detail = format!(
            "This is {data} of live data at a peak of {peak}. Below about {most_data} and \
             {highest_peak}, one Postgres server with a standby copes, and gives joins and \
             transactions. Cassandra needs {} and repairs.",
            counted(case.plan.nodes.total, "node")
        );
        Severity::Warning.finding("postgres", "Postgres would do", detail)
    })
}

/// Keeps only the hot tier in Cassandra, and the rest of the TTL in object storage.
pub fn tiering(scenario: &Scenario) -> Option<Change> {
    let hot = Seconds(scenario.number(TableKey::HotTier)?.round());
    let change =
        Change::new(format!("Keep {hot} hot")).set(TableKey::Ttl, hot.0).clear(TableKey::Window);
    match scenario.number(TableKey::Ttl) {
        Some(ttl) if ttl <= hot.0 => None,
        _ if scenario.is_typed(TableKey::History) => Some(change),
        Some(ttl) => Some(change.set(TableKey::History, ttl)),
        None => Some(change.text(TableKey::History, "forever")),
    }
}

pub fn history_in_object_storage(case: Case) -> Option<Finding> {
    let is_long = case.plan.compaction.expiry.is_none_or(|expiry| expiry.ttl >= HISTORY_STARTS);
    let (fix, hot_tier) =
        (tiering(case.scenario).filter(|_| is_long)?, case.scenario.table.hot_tier());
    let needed = case.plan.nodes.demand.count;
    let hot = plan(&case.scenario.with(TableKey::Ttl, hot_tier.0).without(TableKey::Window))
        .nodes
        .demand
        .count;
    (hot <= needed / 2.0 && needed - hot >= WORTHWHILE_NODES).then(|| {
        let detail = format!(
            "Most of these {} hold old rows. If queries seldom reach back, keep {hot_tier} here \
             on {}, and write the history to object storage, which needs no replicas or headroom.",
            counted(needed, "node"),
            counted(hot, "node")
        );
        Severity::Note.finding("history", "History belongs in object storage", detail).fixed_by(fix)
    })
}
