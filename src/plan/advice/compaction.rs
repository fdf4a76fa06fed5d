//! Windows, and the choice of strategy.

use super::{Finding, Severity};
use crate::base::units::print::{count, counted};
use crate::base::units::{exceeds, round_down};
use crate::plan::TableCase;
use crate::plan::limits::{MOST_WINDOWS_PER_TTL, WINDOWS_PER_TTL};
use crate::plan::scenario::{Change, TableKey};
use crate::plan::table::compaction;

/// A pinned window that is far from the planner's.
pub fn window_count(case: TableCase) -> Option<Finding> {
    let windows =
        case.plan.compaction.windows().filter(|_| case.table.is_typed(TableKey::Window))?;
    let unpinned = case.whole.replan(&case.whole.scenario.without(case.field(TableKey::Window)));
    let advised = unpinned.table(case.id).compaction.window?;
    let (fewest, most) = WINDOWS_PER_TTL;
    let figures = format!(
        "Windows of {} divide the retention into {}, where {} to {} are advised. Each is a file, \
         and {} are on disk at once.",
        windows.window,
        count(windows.per_ttl()),
        count(fewest),
        count(most),
        count(windows.on_disk())
    );
    let finding = if exceeds(windows.per_ttl(), most) && windows.window < advised {
        let limit = count(MOST_WINDOWS_PER_TTL);
        let detail = format!(
            "{figures} A read may have to open each, and ScyllaDB refuses more than {limit}."
        );
        let severity = if round_down(windows.per_ttl()) > MOST_WINDOWS_PER_TTL {
            Severity::critical_if(case.whole.cluster().is_scylladb())
        } else {
            Severity::Note
        };
        severity.finding("many-windows", "Too many windows", detail)
    } else if exceeds(fewest, windows.per_ttl()) && windows.window > advised {
        let (needed, fewer) = (case.whole.plan.nodes.demand.count, unpinned.nodes.demand.count);
        let detail = format!(
            "{figures} Expired rows wait up to two windows to be dropped, so the plan needs {} \
             per DC, against {} with windows of {advised}.",
            counted(needed, "node"),
            count(fewer)
        );
        Severity::warning_if(needed > fewer).finding("few-windows", "Too few windows", detail)
    } else {
        return None;
    };
    Some(finding.fixed_by(
        Change::new(format!("Use windows of {advised}")).clear(case.field(TableKey::Window)),
    ))
}

/// A pinned strategy that needs more nodes than the planner's, for the dead data that it keeps.
pub fn wasteful_strategy(case: TableCase) -> Option<Finding> {
    let pinned = case.table.strategy().map(|_| case.plan.compaction.strategy)?;
    let engine = case.whole.cluster().engine();
    let unpin = Change::default().clear(case.field(TableKey::Compaction));
    let unpinned = case.whole.after(&unpin);
    let advised = unpinned.table(case.id);
    let (needed, fewer) = (case.whole.plan.nodes.demand.count, unpinned.nodes.demand.count);
    let is_deleted_by_hand = case.table.ttl().is_some() && !case.table.expires_by_itself();
    if fewer >= needed || advised.load.stored >= case.plan.load.stored || is_deleted_by_hand {
        return None;
    }
    let [pinned, usual] =
        [pinned, advised.compaction.strategy].map(|strategy| compaction::name(strategy, engine));
    let (id, title, keeps) = match (
        case.plan.copies.zip(advised.copies),
        case.plan.compaction.expiry.zip(advised.compaction.expiry),
    ) {
        (Some((now, then)), _) => (
            "old-versions",
            "Old versions take most of the disk",
            format!(
                "leaves up to {} copies of each row on disk, where {usual} leaves {}",
                count(now.planned),
                count(then.planned)
            ),
        ),
        (None, expiries) => {
            let (now, then) = expiries?;
            (
                "slow-expiry",
                "Expired rows stay for long",
                format!(
                    "keeps a row for up to {}, where {usual} keeps it for {}",
                    now.time_on_disk, then.time_on_disk
                ),
            )
        }
    };
    let detail = format!(
        "Merging files by {pinned} {keeps}. That is {} per DC against {}.",
        counted(needed, "node"),
        count(fewer)
    );
    let fix = Change { label: format!("Use {usual}"), ..unpin };
    Some(Severity::Warning.finding(id, title, detail).fixed_by(fix))
}
