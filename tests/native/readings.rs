//! From one or two pastes to a running cluster's figures.

use std::ops::Range;

use ringsize::base::units::{DAY, GIB};
use ringsize::formats::nodetool;
use ringsize::plan::scenario::{Paste, link};
use ringsize::views::running::reading::growth;

use crate::desk::Desk;
use crate::support::*;

/// Some rows of a ring of so many nodes at RF 3, each with so many GiB.
fn rows(numbers: Range<u32>, ring: u32, gib: f64) -> String {
    let owns = 300.0 / f64::from(ring);
    let row = |n| {
        format!(
            "UN 10.0.0.{n} {gib} GiB 16 {owns:.1}% {n:08}-1111-4111-8111-111111111111 r{}\n",
            n % 3
        )
    };
    numbers.map(row).collect()
}

fn twelve(gib: f64) -> String {
    format!("Datacenter: east\n{}", rows(0..12, 12, gib))
}

fn stats(tables: &[(&str, f64)]) -> String {
    let table =
        |(name, gib): &(&str, f64)| format!("Table: {name}\nSpace used (live): {gib} GiB\n");
    format!("Keyspace: shop\n{}", tables.iter().map(table).collect::<String>())
}

/// With both pasted, 14 days apart, and their figures in use.
fn compared(earlier: &str, later: &str) -> Desk {
    let mut desk = Desk::open("view=cluster&cluster_disk=2TB&cluster_apart=14d");
    desk.paste(Paste::Nodetool, later);
    desk.paste(Paste::EarlierNodetool, earlier);
    desk.click("Use these figures");
    desk
}

#[test]
fn the_date_stays_while_the_ring_is_the_same() {
    let joining = rows(12..13, 12, 40.0).replace("UN", "UJ");
    let no_ownership = |text: String| text.replace("25.0%", "?");
    for (earlier, later) in [
        (twelve(830.0), twelve(900.0)),
        (twelve(830.0), twelve(900.0) + &joining),
        (rows(0..9, 12, 830.0), twelve(900.0)),
        (no_ownership(rows(0..9, 12, 830.0)), no_ownership(twelve(900.0))),
        (twelve(830.0).replace("10.0.0.", "10.9.9."), twelve(900.0)),
        (twelve(830.0).replacen("UN 10.0.0.3 830 GiB", "DN 10.0.0.3 ?", 1), twelve(900.0)),
        (String::new(), twelve(830.0) + &twelve(900.0)),
    ] {
        let desk = compared(&earlier, &later);
        assert_eq!(
            [desk.field("cluster_growth"), desk.field("cluster_nodes")],
            ["5.369GB/day", "12"]
        );
        assert_within(desk.figure("no-room").unwrap() / DAY, (1.8e12 / GIB - 900.0) / 5.0, 0.001);
    }
}

#[test]
fn growth_is_not_told_across_a_change_of_the_ring() {
    let dead = rows(12..13, 13, 1.0).replace("UN", "DN").replace("1 GiB", "?");
    let fifteen = rows(0..12, 15, 900.0) + &rows(12..15, 15, 720.0);
    let west = rows(20..32, 12, 100.0);
    for (earlier, later, why) in [
        (twelve(830.0) + &dead, twelve(900.0), "1 node of the earlier paste left"),
        (twelve(830.0), fifteen.clone(), "3 nodes joined"),
        (twelve(830.0), fifteen.replace("20.0%", "?"), "3 nodes joined"),
        (twelve(830.0), rows(0..15, 15, 900.0), "3 nodes joined"),
        (twelve(830.0), rows(0..15, 15, 720.0).replace("20.0%", "?"), "3 nodes joined"),
        (twelve(830.0), twelve(900.0).replacen("UN", "UL", 1), "is leaving"),
        (twelve(900.0), twelve(830.0), "wrong way round?"),
        (twelve(900.0), twelve(900.0), "pasted twice?"),
        (format!("Datacenter: west\n{west}"), twelve(900.0), "none of this DC’s nodes"),
        (twelve(830.0), rows(0..6, 12, 700.0) + &rows(6..12, 12, 990.0), "disagree"),
    ] {
        let desk = compared(&earlier, &later);
        assert_says(&desk.faults()[0], why);
        assert_eq!(desk.field("cluster_growth"), "", "{why}");
        assert_ne!(desk.verdict().0, "clear", "{why}");
    }
}

#[test]
fn each_table_has_its_own_size_growth_and_ttl_and_no_name_reaches_a_link() {
    let cql = "CREATE KEYSPACE shop WITH replication = {'class': 'NetworkTopologyStrategy', \
               'east': 2};
        CREATE TABLE shop.clicks (k int PRIMARY KEY) WITH default_time_to_live = 7776000
          AND compaction = {'class': 'TimeWindowCompactionStrategy'};
        CREATE TABLE shop.orders (k int PRIMARY KEY) WITH compaction = {'class': \
               'LeveledCompactionStrategy'};";
    let earlier = twelve(830.0) + &stats(&[("orders", 386.0), ("clicks", 258.0), ("tiny", 1.0)]);
    let later =
        twelve(900.0) + &stats(&[("orders", 400.0), ("clicks", 300.0), ("tiny", 1.0)]) + cql;
    let mut desk = compared(&earlier, &later);
    assert_says(&desk.text(), "shop.clicks");
    assert_says(&desk.text(), "The fields hold these figures");
    // Clicks are 100 days old and add 3 GiB a day for 2 more. Orders and the rest add 1 each.
    let days = 2.0 + (1.8e12 / GIB - 910.0) / 2.0;
    assert_within(desk.figure("no-room").unwrap() / DAY, days, 0.001);
    assert_eq!(desk.field("cluster_rf"), "2");
    assert_eq!(desk.reopened().figure("no-room"), desk.figure("no-room"));
    desk.click("Plan with these figures");
    let link = link::write(&desk.session.draft);
    assert!(["shop", "clicks", "east", "10.0.0"].iter().all(|name| !link.contains(name)), "{link}");
}

#[test]
fn what_was_typed_for_a_table_moves_with_it_and_a_later_describe_finds_it() {
    let mut desk = compared("", &(twelve(900.0) + &stats(&[("a", 400.0), ("b", 300.0)])));
    desk.fill("cluster_ttl", "30d");
    desk.paste(Paste::Nodetool, &stats(&[("a", 400.0), ("b", 450.0)]));
    desk.click("Use these figures");
    assert_eq!([desk.field("cluster_ttl"), desk.field("cluster.2.ttl")], ["", "30d"]);
    assert_eq!(desk.field("cluster_load"), "966.4GB");
    desk.paste(
        Paste::Nodetool,
        "CREATE TABLE shop.b (k int PRIMARY KEY) WITH default_time_to_live = 86400;",
    );
    desk.click("Use these figures");
    assert_eq!([desk.field("cluster_ttl"), desk.field("cluster.2.ttl")], ["1d", "30d"]);
}

#[test]
fn counts_and_uptime_give_rates() {
    let counts =
        "Local read count: 1000000\nLocal write count: 5000000\nUptime (seconds) : 10000\n";
    let desk = compared("", &(twelve(900.0) + &stats(&[("a", 400.0)]) + counts));
    // 500 and 100 a second on each of 12 nodes, over three replicas and over two.
    assert_eq!([desk.field("cluster_rate"), desk.field("cluster_reads")], ["2k/s", "600/s"]);
}

fn recorded(name: &str) -> nodetool::Output {
    let path = format!("{}/tests/fixtures/ring/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    let output = nodetool::read(&std::fs::read_to_string(path).unwrap()).unwrap();
    assert_eq!(output.unread, [0; 0], "{name}");
    output
}

#[test]
fn the_growth_of_a_real_ring_is_what_was_written_or_is_unknown() {
    let written = fixture("ring/written.json");
    let readings: Vec<(&String, f64)> = written
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, bytes)| (name, bytes.as_f64().unwrap()))
        .collect();
    let mut told = Vec::new();
    for (place, (first, before)) in readings.iter().enumerate() {
        for (second, after) in &readings[place + 1..] {
            let (earlier, later) = (recorded(first), recorded(second));
            if let Ok(growth) = growth::between(&earlier, &later, later.dcs.first()) {
                let nodes = later.dcs[0].members().count() as f64;
                println!(
                    "{first} {second} {}",
                    growth.of_a_node.unwrap().0 * nodes / (after - before)
                );
                assert_within(growth.of_a_node.unwrap().0 * nodes, after - before, 0.1);
                told.push(format!("{}{}", &first[..1], &second[..1]));
            }
        }
    }
    assert_eq!(told, ["12", "13", "23", "56"]);
    assert_eq!(recorded("ring").dcs[0].nodes.len(), 3);
    assert_eq!(recorded("describe").schema.tables.len(), 1);
}

#[test]
fn what_grows_beside_the_mean_load_is_not_averaged_away() {
    let days =
        |earlier: &str, later: &str| compared(earlier, later).figure("no-room").unwrap() / DAY;
    let (room, was) = (1.8e12 / GIB, twelve(830.0));
    // One node adds 10 GiB a day, and the others next to nothing.
    let hot = rows(0..11, 12, 831.0) + &rows(11..12, 12, 970.0);
    assert_within(days(&was, &hot), (room - 970.0) / 10.0, 0.002);
    // The disk adds 20 GiB a day, of which the load is 5.
    let df = |gib| format!("/dev/a 2000G {gib}G 1G 1% /data\n");
    assert_within(days(&(was.clone() + &df(830)), &(twelve(900.0) + &df(1_110))), 34.5, 0.001);
    // The fullest node is down, and would by now have grown like the rest.
    let fullest = |row: String| rows(0..11, 12, 900.0) + &row;
    let down = rows(11..12, 12, 1.0).replace("UN", "DN").replace("1 GiB", "?");
    let desk = compared(&(rows(0..11, 12, 830.0) + &rows(11..12, 12, 996.0)), &fullest(down));
    assert_eq!(desk.field("cluster_fullest"), "1.16TB");
}

#[test]
fn a_fuller_dc_stops_an_all_clear_and_its_nodes_are_counted() {
    let verdict = |west| {
        let mut desk = Desk::open("view=cluster&cluster_disk=2TB&cluster_growth=0");
        let (east, west) = (rows(0..6, 6, 780.0), rows(6..9, 3, west));
        desk.paste(Paste::Nodetool, &format!("Datacenter: east\n{east}Datacenter: west\n{west}"));
        desk.click("Use these figures");
        let verdict = desk.verdict();
        desk.click("Plan with these figures");
        assert_eq!(desk.field("owned"), "9");
        verdict
    };
    assert_eq!(verdict(800.0).0, "clear");
    let (state, _, text) = verdict(1_560.0);
    assert_eq!(state, "act");
    assert_says(&text, "another DC has fuller nodes");
}
