use ringsize::Scenario;
use ringsize::plan::scenario::{json, link};
use ringsize::views::{Block, markdown, note, schema};

use crate::support::*;

fn cql(fragment: &str) -> String {
    schema::script(&analyse(fragment), &mut Default::default())
}

#[test]
fn cql_holds_the_plan() {
    let script = cql("preset=feed");
    for wanted in [
        "'class': 'NetworkTopologyStrategy', 'replication_factor': 3",
        "PRIMARY KEY ((key_id, bucket, shard), event_id)",
        "'compaction_window_unit': 'DAYS',\n    'compaction_window_size': 3",
        "default_time_to_live = 7776000",
        "gc_grace_seconds = 172800",
        "t - t % 10",
        "% 16",
        "bucket = '2027-05-19 09:41:00+0000'",
        "LIMIT 50;",
    ] {
        assert_says(&script, wanted);
    }
    assert_says(&cql("preset=inbox"), "bucket = '2027-05-01 00:00:00+0000'");
    assert_says(&cql("preset=inbox&window=90min"), "'MINUTES',\n    'compaction_window_size': 90");
}

#[test]
fn cql_without_a_ttl_has_no_windows() {
    let script = cql("preset=discord");
    assert!(
        script.contains("UnifiedCompactionStrategy") && !script.contains("default_time_to_live")
    );
}

#[test]
fn names_stay_names() {
    let script = cql("preset=inbox&keyspace=Select&table=table&dc_names=o'hare, eu");
    assert_says(&script, "\"Select\".\"table\"");
    assert_says(&script, "'o''hare': 3, 'eu': 3");
}

#[test]
fn the_note_is_whole() {
    let analysis = analyse("preset=inbox");
    let text = note::design_note(&analysis, &mut Default::default(), "https://example.org/a (b)/");
    assert_says(
        &text,
        &format!("(https://example.org/a%20%28b%29/#{})", link::write(&analysis.inputs.draft)),
    );
    for wanted in [
        "| Nodes per DC | 129 |",
        "| Write rate | 15k/s | example |",
        "90 days + 2 days + 2 × 3 days = **98 days**",
        "No compression is assumed",
        "```cql",
    ] {
        assert_says(&text, wanted);
    }
}

#[test]
fn text_stays_text_in_markdown() {
    let blocks = [
        Block::Text("<b>|[x](y)\n# z".into()),
        Block::Code { language: "cql".into(), text: "```".into() },
    ];
    assert_eq!(
        markdown::render(&blocks, 2),
        "\\<b\\>\\|\\[x\\](y) \\# z\n\n````cql\n```\n````\n\n"
    );
}

#[test]
fn json_goes_out_and_comes_back() {
    let analysis = analyse("preset=cars&table=trips");
    let opened =
        json::read(&json::write(&analysis.inputs.draft, &[("nodes".to_owned(), 1.0)])).unwrap();
    assert_eq!(
        (link::write(&opened.draft), opened.problems.len()),
        (link::write(&analysis.inputs.draft), 0)
    );
}

#[test]
fn json_is_read_as_people_edit_it() {
    let opened = json::read(
        "\u{feff}{\"inputs\": {\"rate\": 1.125, \"row\": 400, \"ttl\": \"90d\", \"hot\": null}}",
    )
    .unwrap();
    assert_eq!(Scenario::read(&opened.draft), Scenario::from_link("rate=9/8&row=400&ttl=90d"));
    assert_says(&json::read("{\"a\":").err().unwrap().to_string(), "line 1 column 5");
    assert_says(&json::read("[]").err().unwrap().to_string(), "not a Ringsize export");
}
