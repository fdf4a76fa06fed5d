use ringsize::plan::scenario::{Paste, TableId};
use ringsize::views::pastes::Pastes;
use ringsize::views::{markdown, schema};

use crate::support::*;

const READINGS: &str = "CREATE TABLE iot.readings (sensor uuid, at timestamp, a double, b double, \
                        tags set<text>, PRIMARY KEY (sensor, at))";

fn shown(fragment: &str, cql: &str, sample: &str) -> String {
    let (mut analysis, mut pastes) = (analyse(fragment), Pastes::default());
    for (paste, text) in [(Paste::Schema, cql), (Paste::Sample, sample)] {
        pastes.keep(paste, text);
        analysis.inputs.draft.set(&paste.mark(TableId::FIRST), "1");
    }
    markdown::render(&schema::schema(&analysis, &mut pastes), 2)
}

#[test]
fn a_table_has_its_own_findings() {
    let text = shown("preset=sensors", READINGS, "");
    // A day is 86,400 rows, each of two doubles and five tags.
    for finding in
        ["The partition key is unbounded", "holds 604,", "a tombstone for tags: 50 in a page"]
    {
        assert_says(&text, finding);
    }
    let bounded = shown(
        "preset=inbox",
        "CREATE TABLE t (k uuid, day date, at timestamp, v int, PRIMARY KEY ((k, day), at))",
        "",
    );
    assert!(!bounded.contains("Warning"), "{bounded}");
}

#[test]
fn a_thin_sample_says_so() {
    let text = shown(
        "preset=sensors",
        READINGS,
        "sensor,at,a\n5b6962dd-3f90-4c93-8f61-eabfa4a803e2,2027-01-01,1",
    );
    for words in ["The sample is too small", "partitions are short", "Unset in every row: b, tags"]
    {
        assert_says(&text, words);
    }
}

#[test]
fn the_cql_is_for_the_users_own_table() {
    assert_says(&shown("preset=feed", READINGS, ""), "PRIMARY KEY ((sensor, bucket, shard), at)");
    let daily = "CREATE TABLE t (k uuid, day date, at timestamp, PRIMARY KEY ((k, day), at))";
    assert_says(&shown("preset=cars", daily, ""), "day = '2027-05-19'");
    // A date cannot hold a bucket of a minute.
    assert_says(&shown("preset=chat", daily, ""), "  day timestamp,");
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
    assert_says(&ringsize::views::schema::script(&analysis, &mut Default::default()), "IF EXISTS;");
}
