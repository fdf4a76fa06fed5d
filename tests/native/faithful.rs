//! A table comes back as it was written, but for the changes that were listed and accepted.

use proptest::prelude::*;
use ringsize::formats::cql::schema;
use ringsize::formats::cql::table::Table;
use ringsize::plan::scenario::Action;

use crate::desk::Desk;
use crate::support::*;

const SHOP: &str = include_str!("../fixtures/schemas/shop.cql");

fn generated(desk: &Desk) -> Table {
    table(&desk.code("cql"))
}

fn key(desk: &Desk) -> Vec<String> {
    generated(desk)
        .partition_key()
        .map(|column| format!("{} {}", column.name, column.kind))
        .collect()
}

fn keyed(columns: &str, key: &str) -> String {
    format!("CREATE TABLE k.t ({columns}, v text, PRIMARY KEY ({key}))")
}

#[test]
fn nothing_is_changed_unasked() {
    for written in schema::read(SHOP).tables {
        for preset in ["feed", "inbox", "profiles"] {
            assert_eq!(
                generated(&Desk::with(&format!("preset={preset}"), &written.definition())),
                written
            );
        }
    }
    let cql = Desk::with("preset=feed", SHOP).code("cql");
    for words in [
        "card varchar MASKED WITH mask_inner(0, 4)",
        "cdc = true",
        "comment = 'it''s; kept'",
        "USING 'sai'",
    ] {
        assert_says(&cql, words);
    }
}

#[test]
fn a_key_that_is_no_time_bucket_is_never_taken_for_one() {
    for (columns, primary) in [
        ("candidate_id uuid, at timestamp", "candidate_id, at"),
        ("update_id uuid, holiday text, at timestamp", "(update_id, holiday), at"),
    ] {
        let mut desk = Desk::with("preset=inbox", &keyed(columns, primary));
        let before = key(&desk);
        desk.click("Accept the bucket");
        assert_eq!(key(&desk), [before, vec!["bucket timestamp".to_owned()]].concat());
        assert_says(&desk.code("alter"), "No ALTER can add bucket");
    }
    for (columns, primary) in [
        ("partition blob, revision int, chunk_no int", "(partition, revision), chunk_no"),
        ("order_id uuid, line_no int", "order_id, line_no"),
        ("account text, partition_no bigint, seq bigint", "(account, partition_no), seq"),
    ] {
        let mut desk = Desk::with("preset=feed", &keyed(columns, primary));
        let before = key(&desk);
        desk.click("Accept all");
        assert_eq!(key(&desk), before);
        assert!(!desk.code("cql").contains("bucket"), "{}", desk.code("cql"));
    }
}

#[test]
fn a_bucket_of_the_users_own_keeps_its_encoding() {
    let split = keyed(
        "meter uuid, year int, month int, day int, at timestamp",
        "(meter, year, month, day), at",
    );
    let mut desk = Desk::with("preset=cars", &split);
    assert_says(&desk.code("cql"), "AND year = 2027\n  AND month = 5\n  AND day = 19\n");
    assert_eq!(desk.button("Accept the bucket"), None);
    desk.click("Use the schema’s settings");
    assert_eq!(desk.field("bucket"), "1d");

    let mut desk = Desk::with(
        "preset=cars",
        &keyed("probe text, slot bigint, at timeuuid", "(probe, slot), at"),
    );
    assert_eq!(desk.button("Accept the bucket"), None);
    desk.click("slot is the bucket");
    assert_says(&desk.code("cql"), "slot is your own bucket");
    assert!(!desk.code("cql").contains("slot = floor"));

    // A date cannot hold a bucket of a minute, so that takes a second column.
    let mut desk =
        Desk::with("preset=chat", &keyed("k uuid, day date, at timestamp", "(k, day), at"));
    desk.click("Accept the bucket");
    assert_eq!(key(&desk), ["k uuid", "day date", "bucket timestamp"]);
}

#[test]
fn recipes_are_in_the_columns_own_units() {
    let cql = |fragment, columns, key| {
        Desk::with(&format!("preset=cars&accept=bucket&{fragment}"), &keyed(columns, key))
            .code("cql")
    };
    let added = cql("bucket=1d", "k int, at timestamp", "k, at");
    assert_says(&added, "bucket = t - t % 86400000, where t is the row's time in milliseconds");
    assert_says(&added, "ORDER BY at DESC\nLIMIT 50");
    assert_says(
        &cql("bucket=7d", "k int, bucket date, at timestamp", "(k, bucket), at"),
        "bucket = d - d % 7,",
    );
}

#[test]
fn a_table_may_need_no_bucket() {
    let mut desk =
        Desk::with("rate=1k/s&row=100B&ttl=30d&hot=1/s", &keyed("k int, at timestamp", "k, at"));
    desk.click("This table needs no bucket");
    assert_eq!(desk.button("Accept the bucket"), None);
    // Its one partition is still checked: 30 days of one row a second.
    let analysis = desk.reopened().analysis();
    assert_close(analysis.open().plan.partition.unwrap().fullest.unwrap().bytes.0, 259.2e6);
    assert_eq!(ringsize::plan::advice::findings(analysis.case())[0].id, "partition-ceiling");
}

#[test]
fn each_accepted_option_has_its_alter_and_can_be_taken_back() {
    let mut desk = Desk::with(
        "preset=inbox",
        &(keyed("k int, day date, at timestamp", "(k, day), at")
            + " WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'bucket_low': 0.4, \
               'tombstone_threshold': '0.1'}"),
    );
    let written = generated(&desk);
    desk.click("Accept all");
    assert_eq!(
        desk.code("alter"),
        "ALTER TABLE k.t WITH compaction = {'class': 'TimeWindowCompactionStrategy', \
         'compaction_window_unit': 'DAYS', 'compaction_window_size': 3, 'tombstone_threshold': \
         '0.1'};\nALTER TABLE k.t WITH default_time_to_live = 7776000;\nALTER TABLE k.t WITH \
         gc_grace_seconds = 172800;\n"
    );
    let mut under_another_example = desk.reopened();
    assert!(!desk.text().contains("never expire"), "{}", desk.text());
    under_another_example.act(Action::Preset("cars".to_owned()));
    assert_eq!(generated(&under_another_example), written);
    for subject in ["compaction", "TTL", "grace period"] {
        desk.click(&format!("Take back the {subject}"));
    }
    assert_eq!(generated(&desk), written);
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Promise 6, and promise 3 for the buttons that settle a proposal.
    #[test]
    fn a_table_differs_only_by_what_is_listed_as_made(
        preset in prop::sample::select(vec!["feed", "inbox", "chat", "profiles", "sensors"]),
        place in any::<prop::sample::Index>(),
        clicks in prop::collection::vec(any::<prop::sample::Index>(), 0..5),
    ) {
        let written = place.get(&schema::read(SHOP).tables).clone();
        let mut desk = Desk::with(&format!("preset={preset}"), &written.definition());
        for click in clicks {
            let buttons = desk.buttons();
            if buttons.is_empty() {
                break;
            }
            let change = click.get(&buttons).clone();
            let label = change.label.clone();
            desk.act(Action::Apply(change));
            prop_assert!(desk.session.errors.is_empty(), "{label}");
            prop_assert_eq!(desk.button(&label).map(|it| it.label), None::<String>);
            desk.act(Action::Apply(ringsize::plan::scenario::Change::default().edit("open", "")));
        }
        assert_differs_as_listed(&generated(&desk), &written, &desk.text());
    }
}

fn assert_differs_as_listed(ours: &Table, written: &Table, listed: &str) {
    let is_listed = |subject: &str| listed.contains(&format!("Made {subject}:"));
    for (subject, option) in [
        ("TTL", "default_time_to_live"),
        ("Grace period", "gc_grace_seconds"),
        ("Compaction", "compaction"),
    ] {
        assert_eq!(ours.options.get(option) != written.options.get(option), is_listed(subject));
    }
    let added = ["Bucket", "Shard"].into_iter().filter(|subject| is_listed(subject)).count();
    assert_eq!(ours.columns.len(), written.columns.len() + added);
    for column in &written.columns {
        let kept = ours.column(&column.name).unwrap();
        assert_eq!(
            (&kept.kind, kept.role, &kept.clauses),
            (&column.kind, column.role, &column.clauses)
        );
    }
    assert_eq!((&ours.indexes, ours.views.len()), (&written.indexes, written.views.len()));
}
