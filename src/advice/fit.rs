//! Workloads, or parts of them, that belong somewhere other than Cassandra.

use super::{Case, Finding, Severity};
use crate::model::limits::POSTGRES_SIZED;
use crate::model::plan;
use crate::scenario::{Change, Key};
use crate::units::print::{count, counted};
use crate::units::{DAY, Seconds};

const HOT_TIER: Seconds = Seconds(30.0 * DAY);
/// Rules of thumb: a second store is worth running for old data, and for a large saving.
const HISTORY_STARTS: Seconds = Seconds(180.0 * DAY);
const WORTHWHILE_NODES: f64 = 24.0;

pub fn small_enough_for_postgres(case: Case) -> Option<Finding> {
    let (most_data, highest_peak) = POSTGRES_SIZED;
    let uncompressed = plan(&case.scenario.without(Key::Compression).without(Key::Overhead));
    let data = match uncompressed.compaction.expiry {
        Some(expiry) => uncompressed.nodes.demand.stored * (expiry.ttl / expiry.time_on_disk),
        None => uncompressed.nodes.demand.stored,
    };
    let peak = case.plan.rates.peak;
    (data < most_data && peak < highest_peak).then(|| {
        let detail = format!(
            "This is {data} of live data at a peak of {peak}. Below about {most_data} and {highest_peak}, one Postgres \
             server with a standby copes, and gives joins and transactions. Cassandra needs {} and repairs.",
            counted(case.plan.nodes.total, "node")
        );
        Severity::Warning.finding("postgres", "Postgres would do", detail)
    })
}

pub fn history_in_object_storage(case: Case) -> Option<Finding> {
    let is_long = case.plan.compaction.expiry.is_none_or(|expiry| expiry.ttl >= HISTORY_STARTS);
    let needed = case.plan.nodes.demand.count;
    let hot = plan(&case.scenario.with(Key::Ttl, HOT_TIER.0).without(Key::Window)).nodes.demand.count;
    (is_long && hot <= needed / 2.0 && needed - hot >= WORTHWHILE_NODES).then(|| {
        let detail = format!(
            "Most of these {} hold old rows. If queries seldom reach back, keep {HOT_TIER} here on {}, and write \
             the history to object storage, which needs no replicas or headroom.",
            counted(needed, "node"),
            count(hot)
        );
        let fix = Change::new(format!("Keep {HOT_TIER}")).set(Key::Ttl, HOT_TIER.0).clear(Key::Window);
        Severity::Note.finding("history", "History belongs in object storage", detail).fixed_by(fix)
    })
}
