//! Findings about failures and upkeep.

use super::availability::{Outcome, outcome, sees_latest};
use super::grave;
use super::outage::Outage;
use super::upkeep::{Upkeep, upkeep};
use crate::base::units::print::{counted, share};
use crate::base::units::{Bandwidth, HOUR, Seconds, YEAR, exceeds, round_up};
use crate::base::working::Recorder;
use crate::plan::advice::{Finding, Severity, ranked, three_replicas, unpinned, vetted};
use crate::plan::consistency::{Routing, spare_replicas};
use crate::plan::limits::HINT_WINDOW;
use crate::plan::nodes::{round_disk_down, strain};
use crate::plan::scenario::{Change, ClusterKey, Level, TableKey};
use crate::plan::{Case, Given, TableCase};

/// Rules of thumb.
const SLOW_REPLACEMENT: Seconds = Seconds(12.0 * HOUR);
const TOLERABLE_OUTAGES_A_CENTURY: f64 = 10.0;
const GIGABIT: Bandwidth = Bandwidth(125e6);
const FEW_VNODES: f64 = 4.0;

const OF_THE_CLUSTER: [fn(Case, &Upkeep) -> Option<Finding>; 6] = [
    overloaded_without_a_dc,
    |case, _| grave::slow_repair(case),
    slow_replacement,
    outage_risk,
    slow_hints,
    heavy_traffic,
];

/// The findings of the cluster and of every table, the worst first. Each fix has been tried.
pub fn findings(case: Case) -> Vec<Finding> {
    let vet = |finding: Finding| {
        let (id, table) = (finding.id.clone(), finding.table.clone());
        vetted(case, finding, &|after| {
            untried(after).iter().any(|left| left.id == id && left.table == table)
        })
    };
    untried(case).into_iter().map(vet).collect()
}

fn untried(case: Case) -> Vec<Finding> {
    let upkeep = &upkeep(Given::new(case.cluster(), Recorder::OFF), case.plan);
    let mut found = Vec::new();
    for group in Levels::in_use(case) {
        found.extend([fragile_levels(&group), stale_reads(&group)].into_iter().flatten());
    }
    found.extend(case.tables().filter_map(|table| Some(grave::many_tombstones(table)?.of(table))));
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

/// Checks clients in one DC of each kind. One that serves no queries matters only if it takes over.
fn fragile_levels(levels: &Levels) -> Option<Finding> {
    let (case, dcs) = (levels.case, levels.case.cluster().dcs().collect::<Vec<_>>());
    let mut clients: Vec<usize> =
        (0..dcs.len()).filter(|dc| !dcs[..*dc].contains(&dcs[*dc])).collect();
    clients.sort_by_key(|dc| !dcs[*dc].serves_queries);
    for client in clients {
        let (own, other) = (client + 1, if client == 0 { 2 } else { 1 });
        let losses = [
            (String::new(), "every node up"),
            (format!("{own}.1.1"), "one node down"),
            (format!("{own}.1"), "a rack down"),
            (other.to_string(), "another DC down"),
        ];
        for (place, loss) in losses {
            let states = Outage::read(&place).dcs(case.cluster(), &case.plan.nodes);
            let fails = |level: &Level| outcome(*level, &states, client) != Outcome::AllSucceed;
            let Some(level) = [levels.write, levels.read].into_iter().find(fails) else { continue };
            let (whose, severity) = match (client, dcs[client].serves_queries) {
                (0, _) => (String::new(), Severity::critical_if(place.is_empty())),
                (_, true) => (format!(" in DC {own}"), Severity::critical_if(place.is_empty())),
                (_, false) => (format!(" in DC {own}, if it takes over,"), Severity::Note),
            };
            let detail = format!(
                "With {loss}, requests at {}{whose} cannot get their replies, so some or all of \
                 them fail.",
                level.label()
            );
            let fix = match fails(&Level::LocalQuorum) {
                true if case.plan.nodes.in_dc(dcs[client]) < dcs[client].rf.into() => {
                    unpinned(case, Change::new("Leave the count to the planner"))
                }
                true => Change {
                    label: "Use 3 or more replicas, each in its own rack".to_owned(),
                    ..three_replicas(case.cluster(), |dc| dc.rf < 3)
                }
                .clear(ClusterKey::Racks),
                false => levels.use_local_quorum(),
            };
            let finding =
                severity.finding("fragile-levels", format!("Requests fail with {loss}"), detail);
            return Some(levels.label(finding.fixed_by(fix)));
        }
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
    let fix = Change::new(format!("Use {} per DC", counted(enough, "node")))
        .set(ClusterKey::Nodes, enough);
    let title = "The other DCs cannot take a lost one’s reads";
    Some(Severity::Warning.finding("dc-overload", title, detail).fixed_by(fix))
}

fn slow_replacement(case: Case, now: &Upkeep) -> Option<Finding> {
    if now.replacement <= SLOW_REPLACEMENT {
        return None;
    }
    let detail = format!(
        "Streaming {} takes {}, against {SLOW_REPLACEMENT} as a rule of thumb. Until it ends, its \
         rows have one replica fewer. Raise the streaming limits, or use smaller disks.",
        case.plan.nodes.data_per_node, now.replacement
    );
    // A disk that holds what can be streamed in time, once it is as full as the plan allows.
    let in_time = case.plan.nodes.data_per_node * (SLOW_REPLACEMENT / now.replacement);
    let disk = round_disk_down(in_time / (1.0 - case.plan.nodes.headroom));
    let fix = Change::new(format!("Use {disk} disks")).set(ClusterKey::Disk, disk);
    let title = "A node takes long to replace";
    Some(Severity::Warning.finding("slow-replacement", title, detail).fixed_by(fix))
}

fn outage_risk(case: Case, now: &Upkeep) -> Option<Finding> {
    let spare = spare_replicas(case.cluster().rf());
    if now.outages_a_century <= TOLERABLE_OUTAGES_A_CENTURY || spare == 0.0 {
        return None;
    }
    let between = |a_century: f64| Seconds(100.0 * YEAR / a_century);
    let fix = Change::new("Use 4 vnodes").set(ClusterKey::Vnodes, FEW_VNODES);
    let cluster = case.scenario.after(&fix).cluster;
    let fewer = upkeep(Given::new(&cluster, Recorder::OFF), case.plan).outages_a_century;
    // ScyllaDB spreads data by tablets, and its tokens are random, so a few would be very uneven.
    let fix = (!case.cluster().is_scylladb() && fewer < 0.9 * now.outages_a_century).then_some(fix);
    let remedy = match fix {
        Some(_) => format!(
            "With 4 slices of the data (vnodes) on each node it is every {}; fewer",
            between(fewer)
        ),
        None => "Fewer".to_owned(),
    };
    let detail = format!(
        "Each node shares data with {}. With {} down at once, some keys lose the majority of \
         replicas, or quorum, that a request needs. Expect that about every {}, where a rule of \
         thumb tolerates every {}. {remedy} nodes, faster streaming or more replicas would help.",
        counted(now.neighbours.round(), "other"),
        counted(spare + 1.0, "node"),
        between(now.outages_a_century),
        between(TOLERABLE_OUTAGES_A_CENTURY),
    );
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
