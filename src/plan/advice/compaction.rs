//! TTL, windows and grace.

use super::{Case, Finding, Severity};
use crate::base::units::print::{count, counted, share};
use crate::base::units::{DAY, Seconds, exceeds, round_down};
use crate::plan::limits::{
    HINT_WINDOW, LAST_EXPIRY, LONGEST_TTL, MOST_WINDOWS_PER_TTL, WINDOWS_PER_TTL,
};
use crate::plan::plan;
use crate::plan::scenario::{Change, Engine, Scenario, TableKey};

pub fn ttl_past_a_limit(case: Case) -> Option<Finding> {
    let ttl = case.plan.compaction.expiry?.ttl;
    let usable = LAST_EXPIRY - case.today;
    let horizon = case.scenario.cluster.horizon();
    let safe = Seconds(round_down((usable - horizon).0.min(LONGEST_TTL.0) / DAY) * DAY);
    let fix =
        (safe.0 > 0.0).then(|| Change::new(format!("Keep {safe}")).set(TableKey::Ttl, safe.0));
    if exceeds(ttl.0, LONGEST_TTL.0) {
        let detail = format!(
            "The TTL is {ttl}, and Cassandra refuses more than {LONGEST_TTL}. Shorten it, or use \
             none."
        );
        return Some(
            Severity::Critical
                .finding("ttl-limit", "The TTL is longer than Cassandra allows", detail)
                .fixed_by(fix),
        );
    }
    let until_refused = usable - ttl;
    (until_refused < horizon && !case.scenario.cluster.is_scylladb()).then(|| {
        let when = match until_refused.0 > 0.0 {
            true => format!("in {until_refused} every insert starts to fail"),
            false => "every insert fails today".to_owned(),
        };
        let detail = format!(
            "Cassandra 4, and 5.0 as shipped, refuse a row that expires after 19 January 2038. \
             With a TTL of {ttl}, {when}. On 5.0, storage_compatibility_mode: NONE moves the \
             limit to 2106."
        );
        Severity::critical_if(until_refused.0 <= 0.0)
            .finding("ttl-2038", "Rows would expire after 2038", detail)
            .fixed_by(fix)
    })
}

pub fn window_count(case: Case) -> Option<Finding> {
    let expiry =
        case.plan.compaction.expiry.filter(|_| case.scenario.is_typed(TableKey::Window))?;
    let advised = plan(&case.scenario.without(TableKey::Window));
    let window = advised.compaction.expiry?.window;
    let (fewest, most) = WINDOWS_PER_TTL;
    let figures = format!(
        "Windows of {} make {} per TTL, where {} to {} are advised, and {} on disk.",
        expiry.window,
        count(expiry.windows_per_ttl),
        count(fewest),
        count(most),
        count(expiry.windows_on_disk)
    );
    let finding = if exceeds(expiry.windows_per_ttl, most) && expiry.window < window {
        let is_refused = round_down(expiry.windows_per_ttl) > MOST_WINDOWS_PER_TTL;
        let limit = count(MOST_WINDOWS_PER_TTL);
        let detail = format!(
            "{figures} A read may touch a file in each, and ScyllaDB refuses more than {limit} \
             per TTL."
        );
        (if is_refused {
            Severity::critical_if(case.scenario.cluster.is_scylladb())
        } else {
            Severity::Note
        })
        .finding("many-windows", "Too many windows", detail)
    } else if exceeds(fewest, expiry.windows_per_ttl) && expiry.window > window {
        let (needed, advised) = (case.plan.nodes.demand.count, advised.nodes.demand.count);
        let detail = format!(
            "{figures} Expired rows wait up to two windows to be dropped: {} against {} with \
             windows of {window}.",
            counted(needed, "node"),
            count(advised)
        );
        (if needed > advised { Severity::Warning } else { Severity::Note }).finding(
            "few-windows",
            "Too few windows",
            detail,
        )
    } else {
        return None;
    };
    Some(finding.fixed_by(Change::new(format!("Use {window}")).clear(TableKey::Window)))
}

pub fn grace_dominates(case: Case) -> Option<Finding> {
    let (expiry, grace) = (case.plan.compaction.expiry?, case.plan.compaction.grace);
    exceeds(grace.0, expiry.ttl.0).then(|| {
        let advised = plan(&case.scenario.without(TableKey::Grace));
        let shorter = Some(advised.compaction.grace).filter(|shorter| *shorter < grace);
        let remedy = match shorter {
            Some(shorter) => format!(
                "If every row has this TTL, {shorter} is safe, and needs {}.",
                counted(advised.nodes.demand.count, "node")
            ),
            None => format!("Less than the hint window of {HINT_WINDOW} would lose hints."),
        };
        let detail = format!(
            "Rows live {} and then wait {grace}: {} of the data, and {} on disk. {remedy}",
            expiry.ttl,
            share(grace / expiry.time_on_disk),
            counted(expiry.windows_on_disk, "window"),
        );
        let severity = if shorter.is_some() { Severity::Warning } else { Severity::Note };
        let fix =
            shorter.map(|shorter| Change::new(format!("Use {shorter}")).clear(TableKey::Grace));
        severity.finding("long-grace", "Grace takes most of the disk", detail).fixed_by(fix)
    })
}

pub fn grace_below_hint_window(case: Case) -> Option<Finding> {
    let grace = case.plan.compaction.grace;
    exceeds(HINT_WINDOW.0, grace.0).then(|| {
        let detail = format!(
            "Hints expire with grace, which is {grace}, so they cannot cover the hint window of \
             {HINT_WINDOW}. A node that is down longer misses writes until it is repaired."
        );
        let fix = Change::new(format!("Use {HINT_WINDOW}")).set(TableKey::Grace, HINT_WINDOW.0);
        Severity::Warning
            .finding("short-grace", "Grace is shorter than the hint window", detail)
            .fixed_by(fix)
    })
}

pub fn strategy_without_a_ttl(scenario: &Scenario) -> &'static str {
    match scenario.cluster.engine() {
        Engine::Cassandra5 => "Use UCS on 5.0, or STCS before it.",
        Engine::Cassandra4 => "Use STCS, or UCS once on 5.0.",
        Engine::ScyllaDb => "Use ScyllaDB’s incremental compaction.",
    }
}

pub fn nothing_expires(case: Case) -> Option<Finding> {
    let detail = format!(
        "With no TTL, TWCS has nothing to drop. {} The data never stops growing: each year after \
         the horizon adds {} per DC.",
        strategy_without_a_ttl(case.scenario),
        counted(
            case.plan.nodes.added_yearly.filter(|_| case.plan.compaction.expiry.is_none())?,
            "node"
        )
    );
    Some(Severity::Note.finding("no-ttl", "Nothing expires", detail))
}
