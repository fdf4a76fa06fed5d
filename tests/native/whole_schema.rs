//! A pasted schema as a plan, with its views and indexes.

use ringsize::plan::scenario::{Action, Paste, TableId, TableKind, link};

use crate::desk::Desk;
use crate::support::*;

const SHOP: &str = include_str!("../fixtures/schemas/shop.cql");
const NAMES: [&str; 8] = [
    "profiles",
    "profiles_by_email",
    "payments",
    "payments_shop_idx",
    "order_lines",
    "plays",
    "sessions",
    "clicks",
];
const FOLLOWED: &str = "rate=1k/s&row=1KB&ttl=30d&t2.derived=view&t2.row=500B&t2.compaction=stcs&\
                        t3.derived=index&t3.row=50B&t3.entries=4";

fn shop() -> Desk {
    let mut desk = Desk::with("", SHOP);
    desk.plan_the_schema(false);
    desk
}

#[test]
fn one_click_plans_each_table_by_its_kind_and_settings() {
    let desk = shop();
    assert_eq!(desk.names(), NAMES);
    let analysis = desk.analysis();
    let of = |place| analysis.case().table(TableId(place));
    use TableKind::*;
    assert_eq!(
        [0, 2, 4, 5, 6, 7].map(|place| of(place).table.kind()),
        [State, Series, Lookup, State, State, Series]
    );
    assert_eq!(
        ["compaction", "ttl", "t3.window", "t3.bucket", "t3.grace", "t5.compaction", "t6.write"]
            .map(|name| desk.field(name)),
        ["lcs", "forever", "6h", "1d", "10d", "stcs", "counter"]
    );
    assert_eq!(
        (analysis.cluster().rfs().collect::<Vec<_>>(), desk.field("dc_names")),
        (vec![3, 2], "eu, us")
    );
    assert_eq!(desk.session.draft.fields_of_the_example(), []);
    assert_says(&desk.text(), "made-up figures for 6 tables");
    assert_eq!(desk.reopened().analysis().plan, analysis.plan);
    assert_eq!(desk.reopened().code("cql"), desk.code("cql"));
    // Nothing is left to offer.
    assert_eq!(desk.reopened().button("Use the schema’s settings"), None);
    assert_eq!(
        (desk.button("Use these figures"), desk.button("Use the schema’s settings")),
        (None, None)
    );
}

#[test]
fn only_ticked_tables_are_planned_and_what_was_typed_stays() {
    let mut desk = shop();
    desk.fill("t8.rate", "2x");
    desk.fill("t8.ttl", "7d");
    desk.fill("rate", "300/s");
    desk.click("shop.profiles");
    desk.click("shop.plays");
    desk.plan_the_schema(false);
    assert_eq!(
        desk.names(),
        ["payments", "payments_shop_idx", "order_lines", "sessions", "clicks"]
    );
    assert_eq!((desk.field("t5.rate"), desk.field("t5.ttl")), ("600/s", "7d"));
    desk.act(Action::Undo);
    assert_eq!(desk.names(), NAMES);
}

#[test]
fn tables_can_be_added_to_a_plan() {
    let mut desk = Desk::open("table=own&rate=5k/s&row=1KB&ttl=1d");
    desk.act(Action::AddTable);
    desk.paste(Paste::Schema, SHOP);
    desk.plan_the_schema(true);
    let mut names = desk.names();
    assert_eq!((names.remove(0), desk.field("rate")), ("own".to_owned(), "5k/s"));
    assert_eq!(names[..3], ["payments", "payments_shop_idx", "profiles"]);
    assert_eq!(names.len(), NAMES.len());
}

#[test]
fn a_length_in_the_grid_resizes_its_table_and_that_tables_view() {
    let mut desk = shop();
    let rows = |desk: &Desk| {
        [0, 1, 2].map(|place| desk.session.inputs.scenario.table(TableId(place)).row().0)
    };
    let before = rows(&desk);
    desk.fill("column.bio.length", "1032B");
    // A thousand bytes more, and one more for each of two lengths that pass 127.
    let after = rows(&desk);
    assert_within(after[0] - before[0], 1_002.0, 0.002);
    assert_within(after[1] - before[1], 1_002.0, 0.002);
    assert_eq!(after[2], before[2]);
    desk.fill("column.bio.length", "long");
    assert_eq!(rows(&desk), after);
    desk.act(Action::Undo);
    desk.act(Action::Undo);
    assert_eq!(rows(&desk), before);
}

#[test]
fn views_and_indexes_follow_their_source_with_their_writes() {
    let plan = analyse(FOLLOWED).plan;
    // The source and its index keep 30 + 10 + 2 days, and the view 40 x 4.2.
    let stored = [1e6 * 42.0, 0.5e6 * 168.0, 0.2e6 * 42.0].map(|daily| daily * 86_400.0);
    plan.tables
        .iter()
        .zip(stored)
        .for_each(|(table, stored)| assert_close(table.load.stored.0, stored));
    assert_close(plan.load.writes.0, 2e3 * (1.0 + 2.0 + 4.0));
    let in_bytes = analyse(&FOLLOWED.replace("rate=1k/s", "rate=86.4GB/day"));
    assert_close(in_bytes.plan.load.stored.0, plan.load.stored.0);

    let analysis = analyse(FOLLOWED);
    let halved = ringsize::plan::scenario::Change::default().edit("ttl", "15d");
    assert_eq!(analysis.case().after(&halved), analysis.after(&halved).unwrap().plan);
}

#[test]
fn a_table_is_removed_and_copied_with_its_followers() {
    let mut desk = shop();
    desk.act(Action::CopyTable(TableId(1)));
    assert_eq!(desk.names()[8..], ["profiles_2", "profiles_by_email_2"]);
    assert_says(&desk.code("cql"), "shop.profiles_by_email_2 AS");
    desk.act(Action::RemoveTable(TableId(0)));
    assert_eq!(desk.names()[..2], NAMES[2..4]);
}

#[test]
fn sai_joins_the_index_bytes_of_its_table() {
    let mut desk = Desk::with(
        "preset=inbox",
        "CREATE TABLE t (k uuid, at timestamp, who uuid, PRIMARY KEY (k, at)); CREATE INDEX ON t \
         (who) USING 'sai'",
    );
    let [sai, index] = ["sai-bytes", "index-bytes"].map(|id| desk.figure(id).unwrap());
    desk.click("Use these figures");
    assert_within(
        desk.session
            .inputs
            .scenario
            .number(ringsize::plan::scenario::TableKey::Overhead.first())
            .unwrap(),
        sai + index + 4.0,
        0.005,
    );
    desk.fill("column.who.distinct", "1");
    assert!(desk.figure("sai-bytes").unwrap() < sai - 14.0);
}

#[test]
fn the_address_always_holds_a_link_that_opens() {
    let mut draft = link::read("rate=7k/s&row=1KB&ttl=1d").draft;
    for column in 0..15_000 {
        draft.set(&format!("column.c{column}.length"), "1KB");
    }
    let opened = link::read(&link::write_to_fit(&draft));
    assert_eq!((opened.problems, opened.draft.text("rate")), (vec![], "7k/s"));
}

#[test]
fn the_file_is_edited_from_any_of_its_tables() {
    let mut desk = shop();
    let row = |desk: &Desk| desk.session.inputs.scenario.table(TableId(7)).row().0;
    let before = row(&desk);
    desk.paste(Paste::Schema, &SHOP.replace("ADD url text", "ADD (url text, lat double)"));
    assert_says(&desk.code("cql"), "  lat double,");
    // A double and its flags.
    assert_within(row(&desk), before + 9.0, 0.002);
    desk.click("clicks");
    assert_says(&desk.text(), "Read 6 tables. shop.clicks has 4 columns");
    assert_eq!(desk.names(), NAMES);
}

#[test]
fn rows_go_to_the_table_of_the_plan_that_they_are_of() {
    let mut desk = shop();
    desk.paste(
        Paste::Sample,
        "visitor,at,url\n5b6962dd-3f90-4c93-8f61-eabfa4a803e2,2027-01-01,a\n",
    );
    desk.click("Measure shop.clicks with them");
    assert_says(&desk.text(), "Read 1 row");
    assert_eq!(
        (desk.names(), desk.analysis().open().name()),
        (NAMES.map(str::to_owned).to_vec(), "clicks")
    );
}

#[test]
fn a_costly_strategy_is_pointed_out_beside_the_cql() {
    let mut desk = shop();
    desk.fill("t5.rate", "90k/s");
    desk.click("order_lines");
    desk.click("Use TWCS");
    desk.click("Accept the compaction");
    assert_says(
        &desk.code("alter"),
        "ALTER TABLE shop.order_lines WITH compaction = {'class': 'TimeWindow",
    );
}
