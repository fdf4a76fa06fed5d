//! Findings about failures and upkeep.

use super::availability::{Outcome, outcome, sees_latest, survivor_load};
use super::outage::Outage;
use super::upkeep::{Upkeep, upkeep};
use crate::base::units::print::{count, counted, share};
use crate::base::units::{Bandwidth, DAY, HOUR, Seconds, YEAR, exceeds, round_up};
use crate::base::working::Recorder;
use crate::plan::advice::{Case, Finding, Severity, ranked};
use crate::plan::limits::{DEFAULT_GRACE, HINT_WINDOW, TOMBSTONES_PER_READ};
use crate::plan::scenario::{Change, ClusterKey, Level, TableKey};
use crate::plan::{Given, plan};

/// Rules of thumb.
const SLOW_REPLACEMENT: Seconds = Seconds(12.0 * HOUR);
const TOLERABLE_OUTAGES_A_CENTURY: f64 = 10.0;
pub const SHARE_OF_GRACE_FOR_REPAIR: f64 = 0.7;
const GIGABIT: Bandwidth = Bandwidth(125e6);
const FEW_VNODES: f64 = 4.0;

pub fn findings(case: Case, upkeep: &Upkeep) -> Vec<Finding> {
    let of_levels = [fragile_levels(case), stale_reads(case), overloaded_without_a_dc(case)];
    let of_upkeep =
        [tombstones, slow_repair, slow_replacement, outage_risk, slow_hints, heavy_traffic]
            .map(|check| check(case, upkeep));
    ranked(of_levels.into_iter().chain(of_upkeep).flatten().collect())
}

fn use_local_quorum() -> Change {
    Change::new("Use LOCAL_QUORUM").clear(TableKey::ReadLevel).clear(TableKey::WriteLevel)
}

fn levels(case: Case) -> [Level; 2] {
    [case.scenario.table.write_level(), case.scenario.table.read_level()]
}

fn fragile_levels(case: Case) -> Option<Finding> {
    let losses = [
        ("", "every node up"),
        ("1.1.1", "one node down"),
        ("1.1", "a rack down"),
        ("2", "another DC down"),
    ];
    let fails = |level, place| {
        outcome(level, &Outage::read(place).dcs(case.scenario, case.plan), 0) != Outcome::AllSucceed
    };
    let (place, loss, level) = losses.into_iter().find_map(|(place, loss)| {
        Some((place, loss, levels(case).into_iter().find(|level| fails(*level, place))?))
    })?;
    let detail = format!(
        "With {loss}, requests at {} cannot get their replies, so some or all of them fail.",
        level.label()
    );
    let fix = if fails(Level::LocalQuorum, place) {
        Change::new("Use RF 3 in 3 racks").set(ClusterKey::Rf, 3.0).clear(ClusterKey::Racks)
    } else {
        use_local_quorum()
    };
    Some(
        Severity::critical_if(place.is_empty())
            .finding("fragile-levels", format!("Requests fail with {loss}"), detail)
            .fixed_by(fix),
    )
}

fn stale_reads(case: Case) -> Option<Finding> {
    let [write, read] = levels(case);
    (!sees_latest(&Outage::default().dcs(case.scenario, case.plan), (write, 0), (read, 0))).then(
        || {
            let detail = format!(
                "A write at {} and a read at {} can be answered by different replicas, even in \
                 one DC, so the read may miss it.",
                write.label(),
                read.label()
            );
            Severity::Warning
                .finding("stale-reads", "Reads may miss the latest write", detail)
                .fixed_by(use_local_quorum())
        },
    )
}

fn overloaded_without_a_dc(case: Case) -> Option<Finding> {
    let dcs = Outage::read("2").dcs(case.scenario, case.plan);
    let load = survivor_load(case.plan, case.scenario.cluster.peak_load(), &dcs, 0)
        .filter(|_| dcs.len() > 1 && case.plan.nodes.demand.for_reads > 0.0)?;
    exceeds(load, 1.0).then(|| {
        let racks = case.scenario.cluster.racks();
        let nodes = round_up(case.plan.nodes.per_dc * load / racks) * racks;
        let detail = format!(
            "With a DC down its reads move to the others, whose nodes then run at {} of their \
             limit at the peak.",
            share(load)
        );
        let fix =
            Change::new(format!("Use {}", counted(nodes, "node"))).set(ClusterKey::Nodes, nodes);
        Severity::Warning
            .finding("dc-overload", "The other DCs cannot take a lost one’s reads", detail)
            .fixed_by(fix)
    })
}

fn slow_replacement(case: Case, upkeep: &Upkeep) -> Option<Finding> {
    (upkeep.replacement > SLOW_REPLACEMENT).then(|| {
        let detail = format!(
            "Streaming {} takes {}, against {SLOW_REPLACEMENT} as a rule of thumb. Until it ends, \
             one more failure loses quorum. Raise the streaming limits, or use smaller disks.",
            case.plan.nodes.data_per_node, upkeep.replacement
        );
        let disk = (case.scenario.cluster.disk().0 * (SLOW_REPLACEMENT / upkeep.replacement)
            / 1e11)
            .floor()
            .max(1.0)
            * 1e11;
        let fix = Change::new(format!("Use {} disks", crate::base::units::Bytes(disk)))
            .set(ClusterKey::Disk, disk)
            .clear(ClusterKey::Nodes);
        Severity::Warning
            .finding("slow-replacement", "A node takes long to replace", detail)
            .fixed_by(fix)
    })
}

fn outage_risk(case: Case, now: &Upkeep) -> Option<Finding> {
    (now.outages_a_century > TOLERABLE_OUTAGES_A_CENTURY && case.scenario.cluster.rf() >= 3.0).then(
        || {
            let between = |a_century: f64| Seconds(100.0 * YEAR / a_century);
            let scenario = case.scenario.with(ClusterKey::Vnodes, FEW_VNODES);
            let fewer =
                upkeep(Given::new(&scenario, Recorder::OFF), &plan(&scenario)).outages_a_century;
            let detail = format!(
                "Each node shares data with {}, and two of them down at once lose quorum for some \
                 keys. Expect that about every {}, where a rule of thumb tolerates every {}. With \
                 4 vnodes it is every {}; fewer nodes or faster streaming help too.",
                counted(now.neighbours.round(), "other"),
                between(now.outages_a_century),
                between(TOLERABLE_OUTAGES_A_CENTURY),
                between(fewer)
            );
            let fix = (fewer < 0.9 * now.outages_a_century)
                .then(|| Change::new("Use 4 vnodes").set(ClusterKey::Vnodes, FEW_VNODES));
            Severity::Warning
                .finding("outage-risk", "Quorum outages are likely", detail)
                .fixed_by(fix)
        },
    )
}

fn slow_hints(case: Case, upkeep: &Upkeep) -> Option<Finding> {
    (upkeep.hint_replay > HINT_WINDOW && !case.scenario.cluster.is_scylladb()).then(|| {
        let detail = format!(
            "A node that is down at the peak comes back to {} of hints, which take {} at the \
             default throttle of 1 MiB/s: longer than the outage. Raise hinted_handoff_throttle, \
             or it serves stale rows meanwhile.",
            upkeep.hints, upkeep.hint_replay
        );
        Severity::Note.finding("slow-hints", "Hints take long to replay", detail)
    })
}

/// Repair has a deadline only where a missed delete could bring a row back.
pub fn repair_has_a_deadline(case: Case) -> bool {
    let compaction = case.plan.compaction;
    compaction.expiry.is_none_or(|expiry| expiry.ttl > compaction.grace)
}

fn slow_repair(case: Case, upkeep: &Upkeep) -> Option<Finding> {
    let grace = case.plan.compaction.grace;
    let needed = upkeep.repair / SHARE_OF_GRACE_FOR_REPAIR;
    (needed > grace && repair_has_a_deadline(case)).then(|| {
        let longer =
            Seconds((round_up(needed.0 / DAY) * DAY).min(TableKey::Grace.field().bounds.1));
        let has_deletes = upkeep.tombstones.is_some();
        let stake = if has_deletes {
            "Deleted rows can come back."
        } else {
            "That is safe only while no row is ever deleted."
        };
        let detail = format!(
            "A repair takes {}, and should end within 70% of grace, which is {grace}. {stake}",
            upkeep.repair
        );
        let fix = (has_deletes || longer <= DEFAULT_GRACE)
            .then(|| Change::new(format!("Use {longer} of grace")).set(TableKey::Grace, longer.0));
        let severity = if has_deletes { Severity::Critical } else { Severity::Note };
        severity.finding("slow-repair", "Repair does not fit within grace", detail).fixed_by(fix)
    })
}

fn heavy_traffic(_: Case, upkeep: &Upkeep) -> Option<Finding> {
    (upkeep.between_dcs > GIGABIT).then(|| {
        let detail = format!(
            "At the peak, {} crosses between DCs, more than a gigabit link’s {GIGABIT}. A link \
             that falls behind turns writes into hints.",
            upkeep.between_dcs
        );
        Severity::Note.finding("dc-traffic", "The DCs need a wide link", detail)
    })
}

fn tombstones(_: Case, upkeep: &Upkeep) -> Option<Finding> {
    let (warns_at, fails_at) = TOMBSTONES_PER_READ;
    let tombstones = upkeep.tombstones.filter(|tombstones| *tombstones >= warns_at)?;
    let detail = format!(
        "A read of the busiest key passes over {}. Cassandra warns at {} and fails the read at \
         {}. Let rows expire instead of deleting them; if this is a queue, use a message broker.",
        counted(tombstones.round(), "tombstone"),
        count(warns_at),
        count(fails_at)
    );
    Some(Severity::critical_if(tombstones >= fails_at).finding(
        "tombstones",
        "Reads wade through tombstones",
        detail,
    ))
}
