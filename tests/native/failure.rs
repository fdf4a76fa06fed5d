use ringsize::base::units::{HOUR, MIB, YEAR};
use ringsize::base::working::Recorder;
use ringsize::plan::Given;
use ringsize::plan::advice::{self, Severity};
use ringsize::plan::failure::availability::{Outcome, outcome, sees_latest, survivor_load};
use ringsize::plan::failure::findings::findings;
use ringsize::plan::failure::outage::{DcState, Outage, Rack};
use ringsize::plan::failure::upkeep::{Upkeep, tombstones, upkeep};
use ringsize::plan::scenario::Level::{self, *};
use ringsize::plan::scenario::{Change, Edit};
use ringsize::views::Analysis;

use crate::support::*;

fn dcs(changes: &str, down: &str) -> Vec<DcState> {
    let analysis = analyse(&format!("preset=inbox&{changes}"));
    Outage::read(down).dcs(analysis.cluster(), &analysis.plan.nodes)
}

fn figures(fragment: &str) -> Upkeep {
    let analysis = analyse(fragment);
    upkeep(Given::new(analysis.cluster(), Recorder::OFF), &analysis.plan)
}

#[test]
fn the_consistency_table() {
    // Replies at RF 3 in one, two and three DCs, and whether losing another DC is survived with two
    // and with three.
    for (level, replies, survives) in [
        (One, [1, 1, 1], [true, true]),
        (Two, [2, 2, 2], [true, true]),
        (Three, [3, 3, 3], [true, true]),
        (LocalOne, [1, 1, 1], [true, true]),
        (LocalQuorum, [2, 2, 2], [true, true]),
        (LocalSerial, [2, 2, 2], [true, true]),
        (Quorum, [2, 4, 5], [false, true]),
        (Serial, [2, 4, 5], [false, true]),
        (EachQuorum, [2, 4, 6], [false, false]),
        (All, [3, 6, 9], [false, false]),
    ] {
        assert_eq!(
            [1, 2, 3].map(|count| level.replies(3, std::iter::repeat_n(3, count))),
            replies,
            "{level:?}"
        );
        assert_eq!(
            ["dcs=2", "dcs=3"]
                .map(|count| outcome(level, &dcs(count, "2"), 0) == Outcome::AllSucceed),
            survives,
            "{level:?}"
        );
        assert_eq!(level.label().replace('_', ""), format!("{level:?}").to_uppercase());
    }
    assert_eq!(outcome(Any, &dcs("rf=1", "1.1.1,2"), 0), Outcome::AllSucceed);
    assert_eq!(outcome(LocalQuorum, &dcs("rf=2", "1.1.1"), 0), Outcome::SomeFail);
    assert_eq!(outcome(LocalQuorum, &dcs("rf=4", "1.1"), 0), Outcome::AllSucceed);
    assert_eq!(outcome(LocalQuorum, &dcs("", "1.1,1.2"), 0), Outcome::AllFail);
}

/// NetworkTopologyStrategy's walk: a node of a new rack is always taken, one of a used rack only
/// while repeats remain.
fn replicas(ring: &[usize], rack_of: &[usize], rf: usize) -> Vec<usize> {
    let mut repeats = rf.saturating_sub(rack_of.iter().max().unwrap() + 1);
    let mut taken: Vec<usize> = Vec::new();
    for node in ring {
        let is_repeat = taken.iter().any(|other| rack_of[*other] == rack_of[*node]);
        if taken.len() < rf && (!is_repeat || repeats > 0) {
            repeats -= usize::from(is_repeat);
            taken.push(*node);
        }
    }
    taken
}

fn orders(nodes: usize) -> Vec<Vec<usize>> {
    let longer = |orders: Vec<Vec<usize>>, node| {
        orders
            .iter()
            .flat_map(|order| {
                (0..=node).map(move |at| [&order[..at], &[node], &order[at..]].concat())
            })
            .collect()
    };
    (0..nodes).fold(vec![Vec::new()], longer)
}

#[test]
fn live_replicas_agree_with_every_placement_on_small_rings() {
    for rack_of in [
        &[0, 0][..],
        &[0, 0, 0, 0],
        &[0, 0, 0, 1, 1],
        &[0, 0, 0, 0, 1],
        &[0, 0, 1, 1, 2, 2],
        &[0, 0, 0, 1, 2],
        &[0, 0, 1, 2, 3],
    ] {
        for rf in 1..=5 {
            let placements: Vec<_> =
                orders(rack_of.len()).iter().map(|ring| replicas(ring, rack_of, rf)).collect();
            for down in 0..1usize << rack_of.len() {
                let is_down = |node: &usize| down >> node & 1 == 1;
                let live = placements
                    .iter()
                    .map(|nodes| nodes.iter().filter(|node| !is_down(node)).count() as u32);
                let rack = |rack| {
                    let nodes = (0..rack_of.len()).filter(|node| rack_of[*node] == rack);
                    Rack {
                        nodes: nodes.clone().count() as f64,
                        down: nodes.filter(is_down).count() as f64,
                    }
                };
                let dc = DcState {
                    rf: rf as u32,
                    racks: (0..=*rack_of.last().unwrap()).map(rack).collect(),
                };
                assert_eq!(
                    dc.live_replicas(),
                    (live.clone().min().unwrap(), live.max().unwrap()),
                    "{dc:?}"
                );
            }
        }
    }
}

#[test]
fn freshness_agrees_with_every_pair_of_replica_sets() {
    // Replicas 0 to 2 are in the first DC, and 3 and 4 in the second.
    let answers = |level: Level, client: usize, set: u32| {
        let live = [(set & 0b111).count_ones(), (set >> 3).count_ones()];
        match level {
            Any => true,
            One | Two | Three => live[0] + live[1] >= level as u32 - 1,
            LocalOne => live[client] >= 1,
            LocalQuorum | LocalSerial => live[client] >= 2,
            Quorum | Serial => live[0] + live[1] >= 3,
            EachQuorum => live[0] >= 2 && live[1] >= 2,
            All => set == 0b11111,
        }
    };
    let cluster = dcs("other_rf=2", "");
    for (write, read) in Level::ALL
        .into_iter()
        .flat_map(|write| Level::ALL[..10].iter().map(move |read| (write, *read)))
    {
        for (writer, reader) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let can_miss = (0..32)
                .any(|set| answers(write, writer, set) && answers(read, reader, !set & 0b11111));
            assert_eq!(
                sees_latest(&cluster, (write, writer), (read, reader)),
                !can_miss,
                "{write:?} {read:?}"
            );
        }
    }
}

#[test]
fn survivors_take_more_reads_and_no_more_writes() {
    let analysis = analyse("preset=inbox&reads=120k/s");
    let load = |down| survivor_load(analysis.case(), &dcs("reads=120k/s", down), 0).unwrap();
    let (writes, reads) = (120e3 / 15e3 / 129.0, 120e3 / 7.5e3 / 129.0);
    assert_close(load(""), writes + reads);
    assert_close(load("1.1"), writes + 1.5 * reads);
    assert_close(load("2"), writes + 2.0 * reads);
}

#[test]
fn switching_a_place_twice_brings_it_back() {
    let toggled = |down: &str, places: &[&str]| {
        let draft = analyse(&format!("preset=inbox&down={down}")).inputs.draft;
        let clicks = places
            .iter()
            .fold(Change::default(), |all, place| all.and(Edit::ToggleDown((*place).to_owned())));
        draft.with(&clicks).text("down").to_owned()
    };
    assert_eq!(toggled("1.2.3, 2, 1.22", &["1.2"]), "2,1.22,1.2");
    assert_eq!(toggled("1.2,2", &["2.1.1"]), "1.2");
    assert_eq!(toggled("", &["1.1", "1.2", "1.3", "1.2"]), "1.1,1.3");
}

#[test]
fn more_replicas_take_more_failures_to_lose_quorum() {
    let [three, five] = [3, 5].map(|rf| figures(&format!("preset=inbox&dcs=1&rf={rf}")));
    // 215 nodes each fail 25 times a century, and two of a node's neighbours must follow it.
    let chance = 1.0 - (-five.replacement.0 / YEAR * five.neighbours * 0.25).exp();
    assert_close(five.outages_a_century, 215.0 * 25.0 * chance * chance);
    assert!(five.outages_a_century < three.outages_a_century / 10.0);
}

#[test]
fn a_fix_removes_its_finding_in_any_dc() {
    for (fragment, id) in [
        ("preset=inbox&other_rf=2&vnodes=4", "fragile-levels"),
        ("preset=inbox&other_rf=2&standby_dcs=2", "fragile-levels"),
        ("preset=small&nodes=2", "fragile-levels"),
        ("preset=inbox&disk=20TB", "slow-replacement"),
        ("preset=inbox&disk=20TB&nodes=15", "slow-replacement"),
        ("rate=15k/s&row=400B&ttl=30d&deletes=10%25&grace=1d", "slow-repair"),
    ] {
        let found =
            |analysis: &Analysis| findings(analysis.case()).into_iter().find(|it| it.id == id);
        let before = analyse(fragment);
        let fix = found(&before).and_then(|finding| finding.fix).expect(fragment);
        assert_eq!(found(&before.after(&fix).unwrap()), None, "{fragment}");
    }
}

#[test]
fn what_is_critical_here_is_on_the_first_screen_too() {
    for (changes, id) in [
        ("deletes=10%25&grace=1d", "slow-repair"),
        ("hot=2/s&deletes=100%25&partition_size=90MB&partition_rows=1M", "tombstones"),
        ("dcs=1&rf=2&read_level=three", "fragile-levels"),
    ] {
        let analysis = analyse(&format!("preset=inbox&{changes}"));
        for found in [findings(analysis.case()), advice::findings(analysis.case())] {
            assert!(
                found.iter().any(|it| it.id == id && it.severity == Severity::Critical),
                "{id}"
            );
        }
    }
}

#[test]
fn scylladb_is_never_told_to_use_few_vnodes() {
    let found = findings(analyse("preset=cars&engine=scylladb").case());
    let risk = found.into_iter().find(|finding| finding.id == "outage-risk").unwrap();
    assert!(risk.fix.is_none() && !risk.detail.contains("vnodes"), "{risk:?}");
}

#[test]
fn the_vnode_model_gives_its_published_figures() {
    // 96 nodes of 300 GiB. The model's authors count their megabytes as MiB.
    let cluster = "rate=9600/day&row=1GiB&ttl=forever&horizon=1d&nodes=96&stream_in=125MiB/s&\
                   stream_out=12.5MiB/s";
    for (vnodes, outages) in [(256, 2.99), (16, 1.90), (4, 0.67)] {
        let figures = figures(&format!("{cluster}&vnodes={vnodes}"));
        assert_within(figures.replacement.0 / HOUR, 0.68, 0.01);
        assert_within(figures.outages_a_century, outages, 0.01);
    }
}

#[test]
fn upkeep_of_the_inbox() {
    let figures = figures("preset=inbox&deletes=20%");
    let data = 15e3 * 400.0 * 98.0 * 86_400.0 * 3.0 / 129.0;
    assert_close(figures.replacement.0, data / 125e6);
    assert_close(figures.hints.0, 40e3 * (400.0 + 0.2 * 50.0) * 3.0 * HOUR * 3.0 / 129.0);
    assert_close(figures.repair.0, data / (16.0 * MIB));
    assert_close(
        figures.between_dcs.0,
        40e3 * (900.0 + 1.42 * 400.0 + 0.2 * (900.0 + 1.42 * 50.0)),
    );
    assert_close(
        tombstones(analyse("preset=inbox&deletes=20%").open(), Recorder::OFF).unwrap(),
        12.5,
    );
}

#[test]
fn each_has_its_finding() {
    let ids = |changes: &str| {
        let fragment = format!("preset=inbox&{changes}");
        findings(analyse(&fragment).case())
            .into_iter()
            .map(|finding| finding.id)
            .collect::<Vec<_>>()
    };
    assert_eq!(ids("compression=2x"), [""; 0]);
    for (changes, id) in [
        ("write_level=quorum", "fragile-levels"),
        ("read_level=one", "stale-reads"),
        ("reads=2M/s&racks=9", "dc-overload"),
        ("disk=20TB", "slow-replacement"),
        ("vnodes=256", "outage-risk"),
        ("ttl=1d", "slow-hints"),
        ("grace=6h", "slow-repair"),
        ("peak=100k/s", "dc-traffic"),
        ("deletes=100%", "tombstones"),
    ] {
        assert!(ids(changes).contains(&id.to_owned()), "{changes}: {:?}", ids(changes));
    }
}
