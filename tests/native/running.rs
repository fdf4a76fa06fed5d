//! The forecast of a running cluster, its fixes and its verdict.

use proptest::prelude::*;
use ringsize::base::units::{Bytes, DAY, HOUR, Seconds, YEAR};
use ringsize::plan::timeline::Timeline;
use ringsize::views::note;
use ringsize::views::running::Outlook;
use ringsize::views::running::model::fixes::{Action, Fix};
use ringsize::views::running::model::forecast::Line;
use ringsize::views::running::model::health;
use ringsize::views::running::model::ring::Ring;

use crate::desk::Desk;
use crate::plans::{links, log_uniform};
use crate::support::*;

const TWELVE: &str = "nodes=12&disk=2TB&load=1.2TB&fullest=1.32TB&snapshots=100GB&growth=4GB&\
                      ttl=365d&window=14d&age=300d";
const YOUNG: &str =
    "nodes=12&disk=2TB&load=400GB&growth=20GB/day&ttl=90d&window=3d&age=20d&new_ttl=20d";

/// From keys without their `cluster_`.
fn link(keys: &str) -> String {
    format!("view=cluster&{keys}").replace('&', "&cluster_").replace("cluster_2.", "cluster.2.")
}

fn outlook(keys: &str) -> Outlook {
    let analysis = analyse(&link(keys));
    Outlook::new(&analysis, Ring::new(&analysis.inputs).unwrap())
}

fn days_to(keys: &str, line: Line) -> Option<f64> {
    outlook(keys)
        .forecast
        .crosses(line, Seconds(0.0))
        .map(|time| (time.0 / DAY * 10.0).round() / 10.0)
}

fn fix(keys: &str, is_wanted: fn(&Action) -> bool) -> Option<Fix> {
    outlook(keys).fixes.into_iter().find(|fix| is_wanted(&fix.action))
}

fn used(fix: &Fix, days: f64) -> f64 {
    fix.after.at(Seconds(days * DAY)).used.0
}

#[track_caller]
fn assert_verdict(keys: &str, [state, advice]: [&str; 2], words: &str) {
    let verdict = Desk::open(&link(keys)).verdict();
    assert_eq!([&verdict.0, &verdict.1], [state, advice], "{}", verdict.2);
    assert_says(&verdict.2, words);
}

#[test]
fn twelve_nodes_filling_up() {
    // 1,420 GB grows by 4.4 a day, until the table is 365 + 10 + 28 days old. The snapshot then
    // keeps what is dropped, so the last 126.8 GB take 28.8 days.
    assert_eq!(Line::ALL.map(|line| days_to(TWELVE, line)), [Some(0.0), Some(86.4), Some(131.8)]);
    let load = outlook(TWELVE).load;
    assert_eq!(load.levels_off(), Some(Seconds(103.0 * DAY)));
    let as_measured = outlook(&format!("{TWELVE}&growth=4.001GB")).load;
    assert_eq!(as_measured.levels_off(), load.levels_off());
    assert_within(load.at(Seconds(999.0 * DAY)).used.0, 1_320e9 + 103.0 * 4.4e9, 1e-5);
    assert_verdict(
        TWELVE,
        ["act", "snapshots"],
        "The fullest node runs out of working room on 28 Mar 2027, in 87 days. Clear snapshots, \
         which is free; then, to restore headroom, grow to 18 nodes for $5,100 more a month, or \
         on volumes move to 3 TB disks for $894 more a month.",
    );
}

#[test]
fn their_fixes() {
    let grown = fix(TWELVE, |action| matches!(action, Action::AddNodes(15.0, _))).unwrap();
    assert_within(used(&grown, 999.0), 1_773.2e9 * 12.0 / 15.0, 1e-5);
    let shorter = fix(TWELVE, |action| matches!(action, Action::ShorterTtl(..))).unwrap();
    assert_eq!(shorter.takes_effect.0 / DAY, 403.0);
    // A TTL of 270 days, with grace and two windows.
    assert_within(used(&shorter, 402.0), 1_773.2e9, 1e-5);
    assert_within(used(&shorter, 404.0), 308.0 * 4.4e9, 1e-5);
}

#[test]
fn a_shorter_ttl_frees_nothing_until_the_old_rows_go_unless_expiry_is_aggressive() {
    let plain = fix(YOUNG, |action| matches!(action, Action::ShorterTtl(..))).unwrap();
    assert_within(plain.no_room.unwrap().0, 70.0 * DAY, 1e-4);
    // The 20 days that are there, and 20 + 10 + 6 more.
    let aggressive = fix(YOUNG, |action| matches!(action, Action::AggressiveExpiry(..))).unwrap();
    assert_within(aggressive.peak, 0.56, 1e-4);
    assert_eq!(Desk::open(&link(YOUNG)).verdict().1, "nodes");
}

#[test]
fn a_shorter_ttl_on_a_real_node_follows_the_twcs_curve() {
    let run = fixture("shorter-ttl.json");
    let samples: Vec<(f64, f64)> = serde_json::from_value(run["samples"].clone()).unwrap();
    let mut rates: Vec<f64> = samples[40..80].iter().map(|(time, bytes)| bytes / time).collect();
    rates.sort_by(f64::total_cmp);
    // As a node that takes in 1 GB a second, at the moment of the cut.
    let (at, new_ttl) = (run["cut"]["at"].as_f64().unwrap(), &run["cut"]["ttl"]);
    let keys = format!(
        "nodes=3&disk=700GB&load={at}GB&growth=1GB/s&ttl={}s&grace={}s&window=1min&age={at}s&\
         new_ttl={new_ttl}s",
        run["ttl"], run["grace"]
    );
    let fix = fix(&keys, |action| matches!(action, Action::ShorterTtl(..))).unwrap();
    let held: Vec<(f64, f64)> =
        samples.iter().map(|(time, bytes)| (time - at, bytes / rates[20])).collect();
    let most = |from: f64, until: f64| {
        let within = held.iter().filter(|(time, _)| (from..until).contains(time));
        within.map(|(_, seconds)| *seconds * 1e9).fold(0.0, f64::max)
    };
    let ours = |time: f64| fix.after.at(Seconds(time)).used.0;
    // The model allows two windows for a drop, where the node may need only one.
    for (from, until) in [(300.0, 400.0), (0.0, 620.0), (640.0, 780.0)] {
        let (real, ours) = (most(from, until), ours(until));
        assert!(ours - 70e9 < real && real < ours + 40e9, "{real} against {ours} by {until} s");
    }
}

#[test]
fn grace_is_cut_no_further_than_repair_allows() {
    let dense = "nodes=12&disk=8TB&load=4TB&growth=200GB&ttl=30d&age=20d";
    let grace = |keys: &str| match fix(keys, |it| matches!(it, Action::ShorterGrace(..)))?.action {
        Action::ShorterGrace(_, grace, _) => Some(grace.0 / DAY),
        _ => None,
    };
    // Two repairs of 8 TB at 16 MiB/s take 11 days.
    assert_eq!(grace(dense), None);
    assert_eq!(grace(&format!("{dense}&deletes=0")), Some(2.0));
    assert_eq!(grace(TWELVE), Some(3.0));
}

#[test]
fn added_nodes_stream_from_their_own_rack_and_are_priced_whole() {
    let adds = |action: &Action| matches!(action, Action::AddNodes(9.0, _));
    let six = fix("nodes=6&disk=4TB&load=3TB&growth=0", adds).unwrap();
    let Action::AddNodes(_, joining) = six.action else { panic!() };
    // Each of three takes 2 TB from two nodes at 24 MiB/s.
    assert_within(joining.streaming.0 / HOUR, 33.1, 0.001);
    let dense = fix("nodes=6&dcs=2&disk=16TB&load=12TB&growth=0", adds).unwrap();
    assert_within(dense.monthly.0, 6.0 * (850.0 + 14e12 / 1_073_741_824.0 * 0.08), 1e-9);
    assert_verdict(
        "nodes=6&disk=2TB&load=1TB&growth=1GB",
        ["act", "nodes"],
        "lasts until Dec 2029",
    );
}

#[test]
fn a_kept_snapshot_grows_to_its_tables_size() {
    // 1.1 TB in 106 days is replaced at 10.4 GB a day, and 690 GB more leaves no room.
    let level = "nodes=12&disk=2TB&load=1.1TB&growth=0&snapshots=10GB";
    assert_eq!(days_to(&format!("{level}&ttl=90d"), Line::NoRoom), Some(66.5));
    assert_verdict(&format!("{level}&ttl=90d"), ["act", "snapshots"], "in 67 days");
    assert_verdict(level, ["unknown", ""], "A kept snapshot grows");
    assert_verdict(
        "nodes=12&disk=2TB&load=500GB&growth=50MB&snapshots=1GB",
        ["clear", ""],
        "Nothing needs doing",
    );
}

#[test]
fn room_to_compact_goes_by_the_strategy() {
    let half = "nodes=12&disk=2TB&load=1.1TB&growth=0&ttl=forever";
    assert_verdict(half, ["unknown", ""], "Choose the table’s compaction");
    assert_verdict(&format!("{half}&compaction=stcs"), ["act", "nodes"], "puts writes at risk");
    for strategy in ["ucs", "lcs", "leveled"] {
        assert_verdict(&format!("{half}&compaction={strategy}"), ["clear", ""], "never fill");
    }
}

#[test]
fn no_all_clear_is_given_over_an_unknown_or_a_fault() {
    assert_verdict(
        "nodes=3&disk=4TB&load=2.5TB",
        ["act", "nodes"],
        "62.5% full, past the planning line",
    );
    assert_verdict("nodes=3&disk=4TB&load=1TB", ["unknown", ""], "type the growth");
    assert_verdict("nodes=3&load=1TB", ["unknown", ""], "needs the disk per node");
    let ailing = "nodes=12&disk=2TB&load=500GB&growth=0&down=2&partition=5GB";
    assert_verdict(ailing, ["act", ""], "nodes are down and partitions are over target");
    let shared = "nodes=12&disk=2TB&load=600GB&table=200GB&growth=4GB&ttl=60d";
    assert_verdict(shared, ["unknown", ""], "only if the growth is all the main table’s");
    assert_verdict(&format!("{shared}&table_growth=4GB"), ["clear", ""], "never fill");
    assert_verdict(
        &format!("{shared}&table_growth=4GB&2.ttl=soon"),
        ["unknown", ""],
        "Table 2 cannot be read",
    );
    // 1.6 TB is used, whatever the load explains.
    assert_verdict("nodes=3&disk=2TB&load=900GB&used=1.6TB&growth=0", ["act", "nodes"], "80% full");
}

#[test]
fn scylladb_keeps_expired_rows_until_repair_and_has_files_for_each_shard() {
    let scylla = "nodes=12&disk=2TB&load=400GB&growth=5GB&ttl=90d&engine=scylladb&sstables=900";
    assert_eq!(outlook(scylla).load.levels_off(), None);
    assert!(outlook(&format!("{scylla}&grace=7d")).load.levels_off().is_some());
    let found = |more| health::findings(&analyse(&link(&format!("{scylla}{more}"))).inputs).len();
    assert_eq!(["", "&shards=30", "&shards=2"].map(found), [0, 0, 1]);
}

#[test]
fn days_count_from_the_readers_today() {
    // No room comes 60 days after the reading.
    let filling = "nodes=12&disk=2TB&load=1.2TB&growth=10GB";
    assert_verdict(
        &format!("{filling}&date=2026-12-02"),
        ["act", "nodes"],
        "31 Jan 2027, in 30 days",
    );
    let old = Desk::open(&link(&format!("{filling}&date=2026-10-03")));
    assert_says(
        &old.verdict().2,
        "By the reading of 3 Oct 2026, the fullest node ran out of working room on 2 Dec 2026, 30 \
         days ago",
    );
    assert_within(old.figure("no-room").unwrap(), 60.0 * DAY, 1e-4);
    assert_eq!(Desk::open(&link(filling)).field("cluster_date"), "2027-01-01");
}

#[test]
fn the_health_check() {
    let found =
        |changes: &str| health::findings(&analyse(&link(&format!("{TWELVE}&{changes}"))).inputs);
    assert_eq!(found("down=0&sstables=40&partition=9MB&smallest_rack=4"), []);
    for (changes, id, figure) in [
        ("fullest=1.5TB", "imbalance", "25%"),
        ("smallest_rack=2", "uneven-racks", "100%"),
        ("down=2", "nodes-down", "2 nodes"),
        ("moving=1", "nodes-moving", "1 node"),
        ("partition=9MB&bucket=1month", "large-partitions", "about 27 MB"),
        ("2.tombstones=2k", "tombstones", "2,000"),
        ("sstables=300", "many-sstables", "22 windows"),
        ("rate=200/s&row=500B", "unexplained-disk", "648 GB"),
        ("age=2y", "still-growing", "403 days"),
        ("used=1.8TB", "other-files", "380 GB"),
    ] {
        assert_eq!(found(changes)[0].id, id);
        assert_says(&found(changes)[0].detail, figure);
    }
}

#[test]
fn the_plan_carries_every_table_and_the_snapshots() {
    // 900 GiB, and 90 more days of 5 GiB, and a tenth more on the fullest.
    let three = "nodes=12&disk=2TB&load=900GiB&fullest=990GiB&growth=5GiB&table=400GiB&ttl=150d&2.\
                 table=300GiB";
    let mut desk = Desk::open(&link(three));
    desk.click("Plan with these figures");
    let nodes = desk.analysis().plan.nodes;
    assert_eq!(desk.names(), ["table_1", "table_2", "everything_else"]);
    assert_within(nodes.data_per_node / nodes.disk, 0.7973, 1e-4);
    assert_eq!((nodes.per_dc, nodes.demand.count), (12.0, 18.0));

    let mut desk = Desk::open(&link(TWELVE));
    desk.click("Plan with these figures");
    assert_within(desk.analysis().plan.nodes.data_per_node.0, 1_773.2e9 + 1_320e9, 1e-5);
}

#[test]
fn the_note_gives_its_verdict_once() {
    let text = note::design_note(&analyse(&link(TWELVE)), &mut Default::default(), "");
    assert_eq!(text.matches("runs out of working room").count(), 1);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_view_and_its_plan_agree_at_every_date(
        link in links(),
        second in (log_uniform(1e6, 1e13), log_uniform(1e3, 1e11), log_uniform(1e3, 1e9)),
        times in prop::collection::vec(log_uniform(1.0, 50.0 * YEAR), 20),
    ) {
        let (size, growth, ttl) = second;
        let more =
            format!("cluster.2.table={size:e}B&cluster.2.table_growth={growth:e}B&\
                cluster.2.ttl={ttl:.0}s");
        let analysis = analyse(&format!("{link}&{more}"));
        let Ok(ring) = Ring::new(&analysis.inputs) else { return Ok(()) };
        let planned = analysis.after(&ring.to_plan()).unwrap();
        let (outlook, timeline) = (Outlook::new(&analysis, ring), Timeline::new(planned.case()));
        for time in times.into_iter().map(Seconds) {
            let (Bytes(ours), Bytes(plans)) = (outlook.forecast.at(time).used,
                timeline.stored(time));
            prop_assert!((ours - plans).abs() <= plans * 1e-5 + 1.0, "{ours}, {plans} at {time}");
        }
    }

    #[test]
    fn the_forecast_starts_from_what_was_measured(
        sizes in prop::collection::vec(log_uniform(1e9, 1e13), 4),
        (nodes, lead, compression) in (1..400u32, 1.0..2.0, 1.0..9.0),
        growth in log_uniform(1e6, 1e11),
        ttl in prop::sample::select(vec!["", "forever", "1d", "90d", "7y"]),
    ) {
        let [load, table, other, snapshots] = sizes[..] else { unreachable!() };
        let keys = format!(
            "nodes={nodes}&disk=2TB&load={load:e}B&fullest={:e}B&table={table:e}B&\
                2.table={other:e}B&\
                snapshots={snapshots:e}B&growth={growth:e}B&ttl={ttl}&compression={compression:e}x",
            load * lead
        );
        assert_within(outlook(&keys).forecast.at(Seconds(0.0)).used.0, load * lead + snapshots,
            1e-4);
    }
}
