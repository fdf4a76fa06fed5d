//! One pasted table: its settings, its sample and its figures.

use ringsize::plan::scenario::{Action, Paste, link};
use ringsize::views::{Block, schema};

use crate::desk::{Desk, every};
use crate::support::*;

const READINGS: &str = "CREATE TABLE iot.readings (sensor uuid, at timestamp, a double, b double, \
                        tags set<text>, PRIMARY KEY (sensor, at))";
const TWO: &str = "CREATE KEYSPACE a WITH replication = {'class': 'NetworkTopologyStrategy', \
                   'eu': 3, 'us': 3};
CREATE KEYSPACE b WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3};
CREATE TABLE a.logs (host int, at timestamp, body text, PRIMARY KEY (host, at));
CREATE TABLE b.notes (host int, at timestamp, body text, author text, PRIMARY KEY (host, at));";

fn logs(rows: i64) -> String {
    let row = |row: i64| {
        format!(
            "{},{},request {} served in {} ms by the cache\n",
            row % 7,
            1_800_000_000_000 + row * 997,
            row * 7_919 % 1_000,
            row % 90
        )
    };
    format!("host,at,body\n{}", (0..rows).map(row).collect::<String>())
}

#[test]
fn a_table_has_its_own_findings() {
    let text = Desk::with("preset=sensors&page=1000", READINGS).text();
    // A day is 86,400 rows, each of two doubles and five tags.
    for finding in
        ["Warning: The partition key is unbounded", "holds 604,", "Note: Frozen collections"]
    {
        assert_says(&text, finding);
    }
    assert!(!text.contains("tombstone"), "{text}");
    let daily =
        "CREATE TABLE t (k uuid, day date, at timestamp, v int, PRIMARY KEY ((k, day), at))";
    let bounded = Desk::with("preset=inbox", daily).text();
    assert!(!bounded.contains("Warning"), "{bounded}");
}

#[test]
fn a_thin_sample_says_so() {
    let mut desk = Desk::with("preset=sensors", READINGS);
    desk.paste(Paste::Sample, "sensor,at,a\n5b6962dd-3f90-4c93-8f61-eabfa4a803e2,2027-01-01,1");
    for words in ["The sample is too small", "partitions are short", "Unset in every row: b, tags"]
    {
        assert_says(&desk.text(), words);
    }
}

#[test]
fn indexes_take_disk_uncompressed() {
    // 98 days of 15,000 rows a second, at 400 / 2 + 50 bytes.
    assert_close(
        analyse("preset=inbox&compression=2&overhead=50").plan.load.stored.0,
        98.0 * 86_400.0 * 15e3 * 250.0,
    );
}

#[test]
fn state_under_transactions_is_overwritten_by_one() {
    let analysis = analyse("kind=state&holds=1M&rate=9/s&write=lwt");
    assert_says(&schema::script(&analysis, &mut Default::default()), "IF EXISTS;");
}

#[test]
fn an_adopted_table_is_sized_by_its_settings_or_cassandras_defaults() {
    // 20 MB a second is 1.728 TB a day, and a node has room for 0.4 TB of each copy.
    let twcs = "compaction = {'class': 'TimeWindowCompactionStrategy'";
    for (options, days, nodes) in [
        (format!(" AND {twcs}, 'compaction_window_unit': 'HOURS'}}"), 11.0 + 2.0 / 24.0, 48.0),
        (format!(" AND {twcs}}}"), 13.0, 57.0),
        (String::new(), 11.0 * 4.2, 201.0),
        (" AND compaction = {'class': 'LeveledCompactionStrategy'}".into(), 11.0 * 1.4, 69.0),
        (" AND compaction = {'class': 'UnifiedCompactionStrategy'}".into(), 11.0 * 2.5, 120.0),
    ] {
        let mut desk = Desk::with(
            "rate=40k/s&row=500B&ttl=1d&node_bandwidth=1GB/s",
            &format!("{READINGS} WITH default_time_to_live = 86400{options}"),
        );
        desk.click("Use the schema’s settings");
        assert_close(desk.analysis().plan.load.stored.0, 1.728e12 * days);
        assert_eq!(desk.nodes(), nodes, "{options}");
        assert_eq!(desk.button("Use the schema’s settings"), None);
    }
}

#[test]
fn a_missing_ttl_is_told_from_a_placeholder_and_from_counters() {
    let mut desk = Desk::with("preset=inbox", READINGS);
    desk.click("Use them, with a TTL of 90 days on each write");
    assert_eq!((desk.field("ttl"), desk.field("grace")), ("90d", "10d"));
    desk.click("Use the schema’s settings");
    assert_eq!(desk.field("ttl"), "forever");

    let mut desk =
        Desk::with("preset=inbox", &format!("{READINGS} WITH default_time_to_live = ${{keep}}"));
    assert_says(&desk.text(), "Its TTL is a placeholder");
    assert_says(&desk.code("cql"), "default_time_to_live = ${keep}");
    desk.click("Use the schema’s settings");
    assert_eq!(desk.field("ttl"), "90d");

    let mut desk = Desk::with(
        "preset=inbox",
        "CREATE TABLE plays (track uuid, day date, n counter, PRIMARY KEY (track, day))",
    );
    assert_says(&desk.text(), "Counters never expire");
    desk.click("Use the schema’s settings");
    assert_eq!(
        ["kind", "write", "ttl"].map(|name| desk.field(name)),
        ["state", "counter", "forever"]
    );
}

#[test]
fn each_table_has_its_own_sample_means_and_dcs() {
    let mut desk = Desk::with("rate=40k/s&row=500B&ttl=30d", TWO);
    desk.fill("column.body.length", "1KB");
    desk.paste(Paste::Sample, &logs(5_000));
    desk.click("Use these figures");
    desk.click("Use the schema’s settings");
    assert!(desk.analysis().open().table.compression() > 1.5);
    assert_eq!(desk.field("dc_names"), "eu, us");

    desk.fill("pick", "b.notes");
    assert_eq!((desk.figure("compression"), desk.faults()), (None, vec![]));
    desk.click("Use these figures");
    desk.click("Use the schema’s settings");
    let mut alone = Desk::with("rate=40k/s&row=500B&ttl=forever&grace=10d&compaction=stcs", TWO);
    alone.fill("pick", "b.notes");
    alone.click("Use these figures");
    assert_eq!(desk.analysis().plan.load.stored, alone.analysis().plan.load.stored);
    assert_eq!((desk.field("dc_names"), desk.field("table")), ("", "notes"));

    desk.fill("pick", "a.logs");
    assert_eq!(desk.field("column.body.length"), "1KB");
    assert_says(&desk.text(), "Read 5,000 rows");
}

#[test]
fn a_measurement_outlives_its_sample() {
    let mut desk = Desk::with("preset=inbox", TWO);
    desk.paste(Paste::Sample, &logs(5_000));
    desk.click("Use these figures");
    let reopened = desk.reopened();
    assert_says(&reopened.text(), "Measured from a sample, which is not in the link");
    assert_eq!(reopened.button("Use these figures"), None);
    assert_eq!(reopened.nodes(), desk.nodes());
}

#[test]
fn a_typo_leaves_the_picked_table_in_the_link() {
    let mut desk = Desk::with("", TWO);
    desk.fill("pick", "b.notes");
    let before = link::write(&desk.session.draft);
    desk.paste(Paste::Schema, &TWO.replace("author text", "author txet"));
    assert_eq!(link::write(&desk.session.draft), before);
    assert_says(&desk.text(), "b.notes stays as it last was");
    let line = every(&desk.blocks).into_iter().find_map(|block| match block {
        Block::Fault { line, .. } => line.clone(),
        _ => None,
    });
    assert_eq!(
        line.unwrap().text,
        TWO.lines().last().unwrap().replace("author text", "author txet")
    );
}

#[test]
fn back_returns_to_an_earlier_pick_with_the_file() {
    let mut desk = Desk::with("preset=inbox", TWO);
    let first = link::write(&desk.session.draft);
    desk.fill("pick", "b.notes");
    desk.act(Action::OpenLink { fragment: first.clone(), visit: 0 });
    assert_says(&desk.text(), "Read 2 tables. a.logs has");
    assert_eq!(link::write(&desk.session.draft), first);
}

#[test]
fn rows_of_another_table_are_named_as_such() {
    let mut desk = Desk::with("", TWO);
    desk.paste(Paste::Sample, "host,at,body,author\n1,2027-01-01,a,b\n");
    assert_says(&desk.faults()[0], "that of b.notes, not logs");
    desk.click("Measure b.notes with them");
    assert_says(&desk.text(), "Read 1 row");

    for stranger in [
        "host,at,volts\n1,2027-01-01,3\n",
        "sensor,time,volts\n1,2027-01-01,3\n2,2027-01-01,4\n",
        r#"{"host": 1, "at": "2027-01-01", "volts": 3}"#,
    ] {
        let mut desk = Desk::with("", TWO);
        desk.paste(Paste::Sample, stranger);
        assert_says(&desk.faults()[0], "rows of another table");
        assert_eq!(desk.figure("compression"), None);
    }
}

#[test]
fn zstd_is_priced_in_nodes_and_changes_the_table_only_when_chosen() {
    let mut desk = Desk::with("rate=300k/s&row=500B&ttl=365d", TWO);
    desk.paste(Paste::Sample, &logs(5_000));
    desk.click("Use these figures");
    let (by_lz4, shown) = (desk.nodes(), desk.text());
    assert!(!desk.code("cql").contains("Zstd"));
    desk.click("Use Zstd");
    assert!(desk.nodes() < 0.9 * by_lz4);
    assert_says(&shown, &format!("| {} | Use Zstd |", desk.nodes()));
    assert_says(
        &desk.code("alter"),
        "ALTER TABLE a.logs WITH compression = {'class': 'ZstdCompressor'};",
    );

    let mut reopened = desk.reopened();
    reopened.click("Take back the compressor and its ratio");
    assert!(reopened.nodes() > by_lz4);
}

#[test]
fn scylladb_has_its_own_words_and_chunks() {
    let zstd =
        TWO.replace("(host, at));", "(host, at)) WITH compression = {'class': 'ZstdCompressor'};");
    let mut desk = Desk::with("preset=inbox&engine=scylladb", &zstd);
    desk.paste(Paste::Sample, &logs(500));
    assert_says(&desk.code("cql"), "compression = {'sstable_compression': 'ZstdCompressor'}");
    assert_says(&desk.text(), "Zstd, in chunks of 4 KiB");
    assert_says(&desk.text(), "ScyllaDB does not take 'class'");
}

#[test]
fn a_dc_that_is_named_twice_counts_once() {
    assert_says(&Desk::open("preset=inbox&dc_names=a,%20a").code("cql"), "Strategy', 'a': 3}");
}
