//! TTL and grace.

use super::{Finding, Severity};
use crate::base::units::print::{count, counted, share};
use crate::base::units::{DAY, Seconds, exceeds, round_down, round_up};
use crate::plan::limits::{HINT_WINDOW, LAST_EXPIRY, LONGEST_TTL};
use crate::plan::nodes::Constraint;
use crate::plan::scenario::{Change, TableKey, TableKind};
use crate::plan::table::compaction::{Compaction, Expiry};
use crate::plan::table::storage::Copies;
use crate::plan::{Plan, TableCase};

/// A TTL that Cassandra refuses, now or within the horizon.
pub fn ttl_past_a_limit(case: TableCase) -> Option<Finding> {
    let ttl = case.table.ttl().filter(|_| case.table.expires_by_itself())?;
    let (usable, horizon) = (LAST_EXPIRY - case.whole.today, case.whole.cluster().horizon());
    let until_refused = usable - ttl;
    let finding = if exceeds(ttl.0, LONGEST_TTL.0) {
        let detail = format!(
            "Rows are kept for {ttl}, and Cassandra refuses a TTL of more than {LONGEST_TTL}. \
             Shorten it, or keep them for ever."
        );
        Severity::Critical.finding(
            "ttl-limit",
            "Rows are kept longer than Cassandra allows",
            detail,
        )
    } else if until_refused < horizon && !case.whole.cluster().is_scylladb() {
        let fails_today = until_refused.0 <= 0.0;
        let when = if fails_today {
            "every insert fails today".to_owned()
        } else {
            format!("in {until_refused} every insert starts to fail")
        };
        let detail = format!(
            "Cassandra 4, and 5.0 as shipped, refuse a row that expires after 19 January 2038. \
             With a TTL of {ttl}, {when}. On 5.0, storage_compatibility_mode: NONE moves the \
             limit to 2106."
        );
        Severity::critical_if(fails_today).finding(
            "ttl-2038",
            "Rows would expire after 2038",
            detail,
        )
    } else {
        return None;
    };
    let safe = Seconds(round_down((usable - horizon).0.min(LONGEST_TTL.0) / DAY) * DAY);
    let fix = Change::new(format!("Keep rows for {safe}")).set(case.field(TableKey::Ttl), safe);
    Some(finding.fixed_by((safe.0 > 0.0).then_some(fix)))
}

/// A state table whose writes cannot renew all of its rows within their TTL.
pub fn more_rows_than_stay_alive(case: TableCase) -> Option<Finding> {
    let ttl = case.table.ttl().filter(|_| case.table.kind() == TableKind::State)?;
    let rate = case.plan.rates.average / case.plan.rates.growth;
    let (rows, alive) = (case.plan.rows_today, rate * ttl);
    if !exceeds(rows, alive) {
        return None;
    }
    let detail = format!(
        "A row expires {ttl} after its last write, and {rate} renews at most {} of the {} in that \
         time. The plan has room for all of them, but the rest would be lost. Check the write \
         rate, the retention and what the table holds.",
        count(alive.floor()),
        counted(rows, "row")
    );
    let fix = Change::new("Keep rows for ever").text(case.field(TableKey::Ttl), "forever");
    Some(
        Severity::Warning
            .finding("rows-expire", "Rows expire faster than they are written", detail)
            .fixed_by(fix),
    )
}

/// A counter table that is given a TTL, which only its application can honour.
pub fn counters_never_expire(case: TableCase) -> Option<Finding> {
    let Expiry { ttl, time_on_disk } =
        case.plan.compaction.expiry.filter(|_| !case.table.expires_by_itself())?;
    let fix = Change::new("Keep them for ever").text(case.field(TableKey::Ttl), "forever");
    let detail = format!(
        "Counters cannot expire by themselves, so your application must delete each row after \
         {ttl}, and compaction must clear it within {time_on_disk}. If they are never deleted, \
         the plan needs {} per DC.",
        counted(case.whole.nodes_after(&fix), "node")
    );
    Some(Severity::Warning.finding("counter-ttl", "Counters cannot expire", detail).fixed_by(fix))
}

/// More data waits out its grace than is alive.
pub fn grace_dominates(case: TableCase) -> Option<Finding> {
    let Compaction { grace, expiry, .. } = case.plan.compaction;
    let Expiry { ttl, time_on_disk } = expiry.filter(|expiry| exceeds(grace.0, expiry.ttl.0))?;
    let waiting = match case.plan.copies {
        Some(Copies { planned, expired }) if expired <= planned => return None,
        Some(Copies { planned, expired }) => expired / (planned + expired),
        None => grace / time_on_disk,
    };
    let advised = case.whole.replan(&case.whole.scenario.without(case.field(TableKey::Grace)));
    let shorter = Some(advised.table(case.id).compaction.grace).filter(|shorter| *shorter < grace);
    let remedy = match shorter {
        Some(shorter) => format!(
            "If every row has this retention, {shorter} is safe, and needs {} per DC.",
            counted(advised.nodes.demand.count, "node")
        ),
        None => {
            format!("With less than {HINT_WINDOW}, a node that was briefly down would miss writes.")
        }
    };
    let windows = case.plan.compaction.windows();
    let windows =
        windows.map(|windows| format!(", and {} on disk", counted(windows.on_disk(), "window")));
    let detail = format!(
        "Rows live for {ttl}, and then stay on disk for a grace period of {grace}. That is {} of \
         the data{}. {remedy}",
        share(waiting),
        windows.unwrap_or_default()
    );
    let fix = shorter.map(|shorter| {
        Change::new(format!("Use a grace period of {shorter}")).clear(case.field(TableKey::Grace))
    });
    let severity = Severity::warning_if(shorter.is_some());
    Some(severity.finding("long-grace", "Expired rows take most of the disk", detail).fixed_by(fix))
}

/// Grace that cuts hints short.
pub fn grace_below_hint_window(case: TableCase) -> Option<Finding> {
    let grace = case.plan.compaction.grace;
    if !exceeds(HINT_WINDOW.0, grace.0) {
        return None;
    }
    let detail = format!(
        "Writes for a node that is down are saved for up to {HINT_WINDOW}, but never beyond the \
         grace period, which is {grace}. A node that is down for longer misses them until it is \
         repaired."
    );
    let fix = Change::new(format!("Use a grace period of {HINT_WINDOW}"))
        .set(case.field(TableKey::Grace), HINT_WINDOW);
    Some(
        Severity::Warning
            .finding("short-grace", "The grace period is too short", detail)
            .fixed_by(fix),
    )
}

/// Appended rows with no TTL.
pub fn nothing_expires(case: TableCase) -> Option<Finding> {
    if !case.table.grows_for_ever() {
        return None;
    }
    let Plan { load, nodes, .. } = case.whole.plan;
    let added = nodes.demand.need(Constraint::Disk) * (case.plan.load.yearly_disk / load.disk);
    let detail = format!(
        "Rows are kept for ever, so the data never stops growing. Each year after the planning \
         horizon adds {} per DC.",
        counted(round_up(added), "node")
    );
    Some(Severity::Note.finding("no-ttl", "Nothing expires", detail))
}
