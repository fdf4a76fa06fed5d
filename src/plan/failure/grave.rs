//! Repair, tombstones and consistency levels, where they can be critical. Those that are stand on
//! the first screen as well as on the Failure tab.

use super::upkeep::{repair_time, tombstones};
use crate::base::units::print::{count, counted};
use crate::base::units::{DAY, Seconds, round_up};
use crate::base::working::Recorder;
use crate::plan::advice::{Finding, Severity};
use crate::plan::limits::{DEFAULT_GRACE, TOMBSTONES_PER_READ};
use crate::plan::scenario::{Change, TableKey};
use crate::plan::{Case, Given, TableCase};

/// A repair should end within this share of grace.
pub const SHARE_OF_GRACE_FOR_REPAIR: f64 = 0.7;
const MOST_ROUNDS: usize = 8;

/// A table that deletes rows, and cannot be repaired within its grace.
pub fn deleted_rows_can_return(case: Case) -> Option<Finding> {
    case.tables().find(deletes)?;
    slow_repair(case).filter(is_critical)
}

/// A read that passes so many tombstones that Cassandra stops it.
pub fn tombstones_fail_reads(case: TableCase) -> Option<Finding> {
    many_tombstones(case).filter(is_critical)
}

/// A level that waits for more replicas than there are.
pub fn level_cannot_be_met(case: TableCase) -> Option<Finding> {
    let rfs = case.whole.cluster().rfs();
    let replicas: u32 = rfs.clone().sum();
    let levels = [case.table.write_level(), case.table.read_level()];
    let level = levels.into_iter().find(|level| level.replies(1, rfs.clone()) > replicas)?;
    let detail = format!(
        "A request at {} waits for more replicas than the {replicas} that there are, so it fails.",
        level.label()
    );
    let fix = Change::new("Use LOCAL_QUORUM")
        .clear(case.field(TableKey::ReadLevel))
        .clear(case.field(TableKey::WriteLevel));
    let title = "Requests fail with every node up";
    Some(Severity::Critical.finding("fragile-levels", title, detail).fixed_by(fix))
}

fn is_critical(finding: &Finding) -> bool {
    finding.severity == Severity::Critical
}

/// The tables in which a missed delete could bring a row back, so that repair must end within
/// their grace.
fn with_a_deadline(case: Case<'_>) -> impl Iterator<Item = TableCase<'_>> + Clone {
    case.tables().filter(|table| {
        let ttl = table.table.ttl().filter(|_| table.table.expires_by_itself());
        ttl.is_none_or(|ttl| ttl > table.plan.compaction.grace)
    })
}

fn with_least_grace<'c>(tables: impl Iterator<Item = TableCase<'c>>) -> Option<TableCase<'c>> {
    tables.min_by(|left, right| {
        left.plan.compaction.grace.0.total_cmp(&right.plan.compaction.grace.0)
    })
}

/// The table whose grace sets repair's deadline, if any has one.
pub fn repair_deadline(case: Case<'_>) -> Option<TableCase<'_>> {
    with_least_grace(with_a_deadline(case))
}

/// The tables whose grace is too short for a repair that takes so long.
fn repaired_late(case: Case<'_>, repair: Seconds) -> impl Iterator<Item = TableCase<'_>> + Clone {
    let needed = repair / SHARE_OF_GRACE_FOR_REPAIR;
    with_a_deadline(case).filter(move |table| needed > table.plan.compaction.grace)
}

fn deletes(table: &TableCase) -> bool {
    table.plan.rates.deletes.is_some()
        || (table.table.ttl().is_some() && !table.table.expires_by_itself())
}

/// Repair that does not fit within grace, which is critical where rows are deleted.
pub(super) fn slow_repair(case: Case) -> Option<Finding> {
    let repair = repair_time(Given::new(case.cluster(), Recorder::OFF), &case.plan.nodes);
    let late = repaired_late(case, repair);
    let at_risk = with_least_grace(late.clone().filter(deletes));
    let worst = at_risk.or(with_least_grace(late))?;
    let (severity, stake) = match at_risk {
        Some(_) => (Severity::Critical, "Deleted rows can come back."),
        None => (Severity::Note, "That is safe only while no row is ever deleted."),
    };
    let detail = format!(
        "A repair, which mends the writes that a replica missed, takes {}. It should end within \
         {}: 70% of the grace of {}. {stake}",
        repair,
        worst.plan.compaction.grace * SHARE_OF_GRACE_FOR_REPAIR,
        case.scenario.about(worst.id, worst.plan.compaction.grace.to_string())
    );
    let fix =
        enough_grace(case).filter(|(longer, _)| at_risk.is_some() || *longer <= DEFAULT_GRACE);
    let fix = fix.map(|(_, fix)| fix);
    Some(severity.finding("slow-repair", "Repair does not fit within grace", detail).fixed_by(fix))
}

/// A grace that repair fits within, and the change that gives it to every table that is late. More
/// grace is more data to repair, so it is raised until it holds.
fn enough_grace(case: Case) -> Option<(Seconds, Change)> {
    let (mut grace, mut fix, mut late) = (Seconds(0.0), Change::default(), Vec::new());
    for _ in 0..MOST_ROUNDS {
        let scenario = case.scenario.after(&fix);
        let after = Case { scenario: &scenario, plan: &case.replan(&scenario), ..case };
        let repair = repair_time(Given::new(after.cluster(), Recorder::OFF), &after.plan.nodes);
        let known = late.len();
        late.extend(repaired_late(after, repair).map(|table| table.field(TableKey::Grace)));
        if late.len() == known {
            return Some((grace, fix));
        }
        grace = Seconds(round_up(repair.0 / SHARE_OF_GRACE_FOR_REPAIR / DAY) * DAY);
        if !TableKey::Grace.field().allows(grace.0) {
            return None;
        }
        let label = format!("Use {grace} of grace");
        fix = late.iter().fold(Change::new(label), |fix, field| fix.set(*field, grace));
    }
    None
}

/// Reads that pass more tombstones than Cassandra warns at.
pub(super) fn many_tombstones(case: TableCase) -> Option<Finding> {
    let (warns_at, fails_at) = TOMBSTONES_PER_READ;
    let tombstones =
        tombstones(case, Recorder::OFF).filter(|tombstones| *tombstones >= warns_at)?;
    let detail = format!(
        "A read of the busiest key passes over {}. Cassandra warns at {} and fails the read at \
         {}. Let rows expire instead of deleting them; if this is a queue, use a message broker.",
        counted(tombstones.round(), "tombstone"),
        count(warns_at),
        count(fails_at)
    );
    let severity = Severity::critical_if(tombstones >= fails_at);
    Some(severity.finding("tombstones", "Reads wade through tombstones", detail))
}
