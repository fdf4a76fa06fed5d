//! Adding, renaming, copying and removing tables, and what links hold of them.

use ringsize::plan::plan;
use ringsize::plan::scenario::{
    Action, Mark, Notice, Origin, Paste, Scenario, Session, TableId, TableKey, json, link,
};
use ringsize::views::note::design_note;
use ringsize::views::pastes::Pastes;
use ringsize::views::schema;

use crate::support::*;

fn type_in(session: &mut Session, name: &str, text: &str) {
    session.reduce(Action::Type { name: name.to_owned(), text: text.to_owned() });
}

fn names(session: &Session) -> Vec<&str> {
    let scenario = &session.inputs.scenario;
    scenario.table_ids().map(|id| scenario.name(id)).collect()
}

fn problem(session: &Session) -> &str {
    let Some(Notice::Problem(problem) | Notice::BadFields(problem)) = &session.notice else {
        panic!("no problem")
    };
    problem
}

/// Each table holds a gigabyte.
fn many_tables(count: usize) -> String {
    let table = |n| {
        format!(
            "t{n}.table=t_{n}&t{n}.kind=state&t{n}.holds=1M&t{n}.row=1KB&t{n}.reads=10/s&t{n}.\
             ttl=forever&t{n}.page=2&t{n}.compression=1x"
        )
    };
    (1..=count).map(table).collect::<Vec<_>>().join("&")
}

#[test]
fn a_table_is_added_opened_renamed_and_undone() {
    let mut session = Session::open("");
    session.reduce(Action::AddTable);
    assert_eq!((session.inputs.open_table(), session.errors.len()), (TableId(1), 0));
    assert_eq!(session.inputs.origin(TableKey::Rate.of(TableId(1))), Origin::Marked(Mark::Assumed));
    type_in(&mut session, "t2.table", "events");
    assert_eq!(names(&session), ["events", "events_2"]);
    session.reduce(Action::Undo);
    session.reduce(Action::Undo);
    assert_eq!((names(&session), session.inputs.open_table()), (vec!["events"], TableId::FIRST));
}

#[test]
fn a_copy_has_the_same_plan_and_schema() {
    let mut session =
        Session::open("preset=chat&cql=CREATE TABLE t (k int PRIMARY KEY)&column.k.set=50%");
    session.reduce(Action::CopyTable(TableId::FIRST));
    let plan = plan(&session.inputs.scenario);
    assert_eq!((plan.tables[0], names(&session)), (plan.tables[1], vec!["events", "events_2"]));
    assert_says(&link::write(&session.draft), "assumed=rate,ttl,t2.rate,t2.ttl");
    assert_eq!(
        [session.draft.text("t2.cql"), session.draft.text("t2.column.k.set")],
        ["CREATE TABLE t (k int PRIMARY KEY)", "50%"]
    );
}

#[test]
fn removing_the_first_table_leaves_its_multiples_as_they_were() {
    let mut session = Session::open(
        "preset=inbox&t2.rate=2x&t2.row=1KB&t2.ttl=1d&t3.rate=1x to 4x&t3.row=1KB&t3.ttl=1d",
    );
    let before = plan(&session.inputs.scenario);
    session.reduce(Action::RemoveTable(TableId::FIRST));
    assert_eq!((names(&session), session.errors.len()), (vec!["table_2", "table_3"], 0));
    assert_eq!(
        [session.draft.text("rate"), session.draft.text("t2.rate")],
        ["30k/s", "15k/s to 60k/s"]
    );
    for (was, is) in before.tables[1..].iter().zip(plan(&session.inputs.scenario).tables) {
        assert_close(is.rates.peak.0, was.rates.peak.0);
        assert_close(is.load.stored.0, was.load.stored.0);
    }
}

#[test]
fn a_new_state_table_gets_no_ttl_that_nobody_asked_for() {
    let mut example = Session::open("");
    type_in(&mut example, "kind", "state");
    assert_eq!(
        link::write(&example.draft),
        "v=2&kind=state&holds=1M&rf=3&dcs=2&disk=2TB&opening=1&assumed=holds,disk&example=rf,dcs,\
         disk"
    );

    let mut added = Session::open("");
    added.reduce(Action::AddTable);
    type_in(&mut added, "t2.row", "2KB");
    type_in(&mut added, "t2.kind", "state");
    assert_eq!(["t2.ttl", "t2.rate", "t2.row"].map(|name| added.draft.text(name)), ["", "", "2KB"]);
    type_in(&mut added, "t2.kind", "lookup");
    assert_eq!((added.errors.len(), added.draft.text("t2.holds")), (0, ""));
}

#[test]
fn two_hundred_tables_survive_a_link_and_an_export() {
    let draft = link::read(&many_tables(200)).draft;
    let from_json = json::read(&json::write(&draft, &[])).unwrap();
    for opened in [link::read(&link::write(&draft)), from_json] {
        assert_eq!((&opened.draft, opened.problems.len()), (&draft, 0));
    }
    assert_close(plan(&Scenario::read(&draft).unwrap()).load.stored.0, 200e9);
}

#[test]
fn a_table_past_the_limit_is_refused() {
    let mut session = Session::open(&many_tables(201));
    assert_says(problem(&session), "at most 200 tables");
    for action in [Action::AddTable, Action::CopyTable(TableId::FIRST)] {
        session.notice = None;
        session.reduce(action);
        assert_says(problem(&session), "at most 200 tables");
        assert_eq!(names(&session).len(), 200);
    }
}

#[test]
fn a_bad_value_in_one_table_leaves_the_others_whole() {
    let (whole, damaged) =
        (Session::open("preset=messaging"), Session::open("preset=messaging&t3.holds=lots"));
    assert_says(problem(&damaged), "t3.holds=lots");
    let [whole, mended] = [&whole, &damaged].map(|session| plan(&session.inputs.scenario).tables);
    assert_eq!([0, 1, 3, 4].map(|table| mended[table]), [0, 1, 3, 4].map(|table| whole[table]));
    assert!(damaged.is_stale());
}

#[test]
fn table_numbers_are_read_as_people_write_them() {
    let clean = Scenario::from_link("preset=inbox&t2.kind=state&t2.holds=1TB").unwrap();
    assert_eq!(
        Scenario::from_link("preset=inbox&T7.Kind=STATE&t7.holds=1 tb&t1.rate=15k/s").unwrap(),
        clean
    );
    assert_says(&link::read("preset=inbox&t2.rf=5").problems[0], "“t2.rf”");
}

#[test]
fn a_plan_that_outgrows_a_link_keeps_its_figures_in_the_address() {
    let mut draft = link::read(&many_tables(9)).draft;
    for number in 1..=9 {
        draft.set(&format!("t{number}.cql"), &"x".repeat(30_000));
    }
    assert!(link::write(&draft).len() > link::LONGEST_LINK);
    assert_eq!(link::read(&link::write_to_fit(&draft)).draft, link::read(&many_tables(9)).draft);
    assert_eq!(json::read(&json::write(&draft, &[])).unwrap().draft, draft);
}

#[test]
fn a_paste_stays_with_its_table() {
    let mut session = Session::open("preset=messaging");
    let before = link::write(&session.draft);
    session.reduce(Action::Paste { name: Paste::Sample.mark(TableId(2)), text: "1.1".to_owned() });
    session.reduce(Action::RemoveTable(TableId::FIRST));
    let pasted = |session: &Session| {
        session.draft.table_ids().find(|id| Paste::Sample.is_in(&session.draft, *id))
    };
    assert_eq!(pasted(&session), Some(TableId(1)));
    session.reduce(Action::OpenLink { fragment: before, visit: 0 });
    assert_eq!(pasted(&session), Some(TableId(2)));
}

#[test]
fn each_kind_has_its_cql() {
    let cql = |link: &str| schema::script(&analyse(link), &mut Pastes::default());
    let state = cql("kind=state&holds=1M");
    assert_says(&state, "'scaling_parameters': 'L10'");
    for unasked in ["default_time_to_live", "bucket", "TimeWindow"] {
        assert!(!state.contains(unasked), "{state}");
    }
    for (link, wanted) in [
        (
            "kind=state&holds=1M&ttl=1d&engine=cassandra4",
            "'LeveledCompactionStrategy'}\n  AND default_time_to_live = 86400",
        ),
        ("kind=state&holds=1M&write=counter", "UPDATE app.events SET total = total + 1"),
        ("kind=lookup&rate=1&row=1&ttl=30d&write=lwt", ") IF NOT EXISTS;"),
        (
            "kind=lookup&rate=1&row=1&ttl=30d",
            "PRIMARY KEY ((id))\n) WITH compaction = {\n    'class': 'TimeWindow",
        ),
        (
            "preset=inbox&compaction=stcs",
            "'SizeTieredCompactionStrategy'}\n  AND default_time_to_live = 7776000",
        ),
        (
            "kind=state&holds=1M&cql=CREATE TABLE t (k int, c int, PRIMARY KEY (k, c))",
            "PRIMARY KEY ((k), c)",
        ),
        (
            "preset=inbox&t2.kind=state&t2.holds=1&t2.cql=CREATE TABLE events (k int PRIMARY KEY)",
            "EXISTS app.events_2 (\n  k int",
        ),
    ] {
        assert_says(&cql(link), wanted);
    }
}

#[test]
fn a_baseline_follows_a_table_through_a_rename_and_a_removal() {
    let held = "base.table=pings&base.rate=9k/s&base.row=1KB&base.ttl=1d&base.t2.table=rentals&\
                base.t2.kind=state&base.t2.holds=1TB";
    let analysis = analyse(&format!("table=trips&kind=state&holds=1TB&{held}"));
    let note = design_note(&analysis, &mut Default::default(), "");
    assert_says(&note, "| pings, removed |");
    assert!(!note.contains("rentals, removed") && !note.contains("trips, added"), "{note}");
}
