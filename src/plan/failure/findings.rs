//! Findings about failures and upkeep.

use super::availability::{Outcome, outcome, sees_latest};
use super::outage::Outage;
use super::upkeep::{Upkeep, repair_time, tombstones, upkeep};
use crate::base::units::print::{count, counted, share};
use crate::base::units::{Bandwidth, DAY, HOUR, Seconds, YEAR, exceeds, round_up};
use crate::base::working::Recorder;
use crate::plan::advice::{Finding, Severity, ranked};
use crate::plan::consistency::Routing;
use crate::plan::limits::{DEFAULT_GRACE, HINT_WINDOW, TOMBSTONES_PER_READ};
use crate::plan::nodes::{round_disk_down, strain};
use crate::plan::scenario::{Change, ClusterKey, Level, TableKey};
use crate::plan::{Case, Given, TableCase};

/// Rules of thumb.
const SLOW_REPLACEMENT: Seconds = Seconds(12.0 * HOUR);
const TOLERABLE_OUTAGES_A_CENTURY: f64 = 10.0;
/// A repair should end within this share of grace.
pub const SHARE_OF_GRACE_FOR_REPAIR: f64 = 0.7;
const GIGABIT: Bandwidth = Bandwidth(125e6);
const FEW_VNODES: f64 = 4.0;

const OF_THE_CLUSTER: [fn(Case, &Upkeep) -> Option<Finding>; 6] = [
    overloaded_without_a_dc,
    slow_repair,
    slow_replacement,
    outage_risk,
    slow_hints,
    heavy_traffic,
];

/// The findings of the cluster and of every table, the worst first.
pub fn findings(case: Case, upkeep: &Upkeep) -> Vec<Finding> {
    let mut found = Vec::new();
    for group in Levels::in_use(case) {
        found.extend([fragile_levels(&group), stale_reads(&group)].into_iter().flatten());
    }
    found.extend(case.tables().filter_map(|table| Some(many_tombstones(table)?.of(table))));
    found.extend(OF_THE_CLUSTER.iter().filter_map(|check| check(case, upkeep)));
    ranked(found)
}

/// A write level and a read level, with the tables that use both.
struct Levels<'c> {
    case: Case<'c>,
    write: Level,
    read: Level,
    tables: Vec<TableCase<'c>>,
}

impl<'c> Levels<'c> {
    fn in_use(case: Case<'c>) -> Vec<Self> {
        let mut groups: Vec<Self> = Vec::new();
        for table in case.tables() {
            let (write, read) = (table.table.write_level(), table.table.read_level());
            match groups.iter_mut().find(|group| (group.write, group.read) == (write, read)) {
                Some(group) => group.tables.push(table),
                None => groups.push(Self { case, write, read, tables: vec![table] }),
            }
        }
        groups
    }

    fn use_local_quorum(&self) -> Change {
        self.tables.iter().fold(Change::new("Use LOCAL_QUORUM"), |change, table| {
            change.clear(table.field(TableKey::ReadLevel)).clear(table.field(TableKey::WriteLevel))
        })
    }

    /// Names its tables in a finding, unless that is about all of them.
    fn label(&self, finding: Finding) -> Finding {
        let table = match self.tables.as_slice() {
            all if all.len() == self.case.plan.tables.len() => None,
            [only] => Some(only.name().to_owned()),
            [first, others @ ..] => Some(format!("{} and {} more", first.name(), others.len())),
            [] => None,
        };
        Finding { table, ..finding }
    }
}

fn fragile_levels(levels: &Levels) -> Option<Finding> {
    let losses = [
        ("", "every node up"),
        ("1.1.1", "one node down"),
        ("1.1", "a rack down"),
        ("2", "another DC down"),
    ];
    for (place, loss) in losses {
        let dcs = Outage::read(place).dcs(levels.case.cluster(), &levels.case.plan.nodes);
        let fails = |level: &Level| outcome(*level, &dcs, 0) != Outcome::AllSucceed;
        let Some(level) = [levels.write, levels.read].into_iter().find(fails) else { continue };
        let detail = format!(
            "With {loss}, requests at {} cannot get their replies, so some or all of them fail.",
            level.label()
        );
        let fix = if fails(&Level::LocalQuorum) {
            Change::new("Use RF 3 in 3 racks").set(ClusterKey::Rf, 3.0).clear(ClusterKey::Racks)
        } else {
            levels.use_local_quorum()
        };
        let (severity, title) =
            (Severity::critical_if(place.is_empty()), format!("Requests fail with {loss}"));
        return Some(levels.label(severity.finding("fragile-levels", title, detail).fixed_by(fix)));
    }
    None
}

fn stale_reads(levels: &Levels) -> Option<Finding> {
    let Levels { case, write, read, .. } = *levels;
    if sees_latest(&Outage::default().dcs(case.cluster(), &case.plan.nodes), (write, 0), (read, 0))
    {
        return None;
    }
    let detail = format!(
        "A write at {} and a read at {} can be answered by different replicas, even in one DC, so \
         the read may miss it.",
        write.label(),
        read.label()
    );
    let finding =
        Severity::Warning.finding("stale-reads", "Reads may miss the latest write", detail);
    Some(levels.label(finding.fixed_by(levels.use_local_quorum())))
}

fn overloaded_without_a_dc(case: Case, _: &Upkeep) -> Option<Finding> {
    let (cluster, nodes) = (case.cluster(), &case.plan.nodes);
    let (lost, _) = cluster.dcs().enumerate().skip(1).find(|(_, dc)| dc.serves_queries)?;
    let routing = Routing::new(cluster, &|dc| dc != lost);
    let load = strain(cluster, &case.plan.load, &routing, 0, nodes.per_dc, nodes.per_dc);
    if nodes.demand.for_reads == 0.0 || !exceeds(load, 1.0) {
        return None;
    }
    let enough = round_up(nodes.per_dc * load / cluster.racks()) * cluster.racks();
    let detail = format!(
        "With a DC down its reads move to the others, whose nodes then run at {} of their limit \
         at the peak.",
        share(load)
    );
    let fix =
        Change::new(format!("Use {}", counted(enough, "node"))).set(ClusterKey::Nodes, enough);
    let title = "The other DCs cannot take a lost one’s reads";
    Some(Severity::Warning.finding("dc-overload", title, detail).fixed_by(fix))
}

fn slow_replacement(case: Case, upkeep: &Upkeep) -> Option<Finding> {
    if upkeep.replacement <= SLOW_REPLACEMENT {
        return None;
    }
    let detail = format!(
        "Streaming {} takes {}, against {SLOW_REPLACEMENT} as a rule of thumb. Until it ends, one \
         more failure loses quorum. Raise the streaming limits, or use smaller disks.",
        case.plan.nodes.data_per_node, upkeep.replacement
    );
    let disk = round_disk_down(case.plan.nodes.disk * (SLOW_REPLACEMENT / upkeep.replacement));
    let fix = Change::new(format!("Use {disk} disks"))
        .set(ClusterKey::Disk, disk)
        .clear(ClusterKey::Nodes);
    Some(
        Severity::Warning
            .finding("slow-replacement", "A node takes long to replace", detail)
            .fixed_by(fix),
    )
}

fn outage_risk(case: Case, now: &Upkeep) -> Option<Finding> {
    if now.outages_a_century <= TOLERABLE_OUTAGES_A_CENTURY || case.cluster().rf() < 3.0 {
        return None;
    }
    let between = |a_century: f64| Seconds(100.0 * YEAR / a_century);
    let fix = Change::new("Use 4 vnodes").set(ClusterKey::Vnodes, FEW_VNODES);
    let cluster = case.scenario.after(&fix).cluster;
    let fewer = upkeep(Given::new(&cluster, Recorder::OFF), case.plan).outages_a_century;
    let detail = format!(
        "Each node shares data with {}. With two of them down at once, some keys lose the \
         majority of replicas, or quorum, that a request needs. Expect that about every {}, where \
         a rule of thumb tolerates every {}. With 4 slices of the data (vnodes) on each node it \
         is every {}; fewer nodes or faster streaming help too.",
        counted(now.neighbours.round(), "other"),
        between(now.outages_a_century),
        between(TOLERABLE_OUTAGES_A_CENTURY),
        between(fewer)
    );
    let fix = (fewer < 0.9 * now.outages_a_century).then_some(fix);
    Some(
        Severity::Warning.finding("outage-risk", "Quorum outages are likely", detail).fixed_by(fix),
    )
}

fn slow_hints(case: Case, upkeep: &Upkeep) -> Option<Finding> {
    if upkeep.hint_replay <= HINT_WINDOW || case.cluster().is_scylladb() {
        return None;
    }
    let detail = format!(
        "Writes are saved, as hints, for a node that is down. At the peak that comes to {}, which \
         take {} to deliver at the default limit of 1 MiB/s: longer than the outage. Raise \
         hinted_handoff_throttle, or it serves stale rows meanwhile.",
        upkeep.hints, upkeep.hint_replay
    );
    Some(Severity::Note.finding("slow-hints", "Hints take long to replay", detail))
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

/// Whether a table that deletes rows cannot be repaired within its grace, which is critical.
pub fn deleted_rows_can_return(case: Case) -> bool {
    let repair = repair_time(Given::new(case.cluster(), Recorder::OFF), &case.plan.nodes);
    repaired_late(case, repair).any(|table| deletes(&table))
}

/// Whether a read passes so many tombstones that Cassandra stops it, which is critical.
pub fn tombstones_fail_reads(case: TableCase) -> bool {
    tombstones(case, Recorder::OFF).is_some_and(|passed| passed >= TOMBSTONES_PER_READ.1)
}

fn slow_repair(case: Case, upkeep: &Upkeep) -> Option<Finding> {
    let needed = upkeep.repair / SHARE_OF_GRACE_FOR_REPAIR;
    let late = repaired_late(case, upkeep.repair);
    let at_risk = with_least_grace(late.clone().filter(deletes));
    let worst = at_risk.or(with_least_grace(late.clone()))?;
    let (severity, stake) = match at_risk {
        Some(_) => (Severity::Critical, "Deleted rows can come back."),
        None => (Severity::Note, "That is safe only while no row is ever deleted."),
    };
    let detail = format!(
        "A repair, which mends the writes that a replica missed, takes {}. It should end within \
         {}: 70% of the grace of {}. {stake}",
        upkeep.repair,
        worst.plan.compaction.grace * SHARE_OF_GRACE_FOR_REPAIR,
        case.scenario.about(worst.id, worst.plan.compaction.grace.to_string())
    );
    let longer = Seconds((round_up(needed.0 / DAY) * DAY).min(TableKey::Grace.field().bounds.1));
    let fix = late.fold(Change::new(format!("Use {longer} of grace")), |fix, table| {
        fix.set(table.field(TableKey::Grace), longer)
    });
    let fix = (at_risk.is_some() || longer <= DEFAULT_GRACE).then_some(fix);
    Some(severity.finding("slow-repair", "Repair does not fit within grace", detail).fixed_by(fix))
}

fn heavy_traffic(_: Case, upkeep: &Upkeep) -> Option<Finding> {
    if upkeep.between_dcs <= GIGABIT {
        return None;
    }
    let detail = format!(
        "At the peak, {} crosses between DCs, more than a gigabit link’s {GIGABIT}. A link that \
         falls behind turns writes into hints.",
        upkeep.between_dcs
    );
    Some(Severity::Note.finding("dc-traffic", "The DCs need a wide link", detail))
}

fn many_tombstones(case: TableCase) -> Option<Finding> {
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
    let severity = Severity::critical_if(tombstones_fail_reads(case));
    Some(severity.finding("tombstones", "Reads wade through tombstones", detail))
}
