use ringsize::Scenario;
use ringsize::plan::napkin::napkin;
use ringsize::plan::scenario::{ClusterKey, Draft, Notice, Session, TableKey, link, presets};

use crate::support::*;

#[test]
fn a_preset_takes_changes_and_a_plain_link_takes_defaults() {
    assert_eq!(
        analyse("preset=inbox&ttl=30d").inputs.scenario.number(ClusterKey::Dcs).unwrap(),
        2.0
    );
    assert_eq!(
        analyse("rate=15k/s&row=400B&ttl=30d").inputs.scenario.number(ClusterKey::Dcs).unwrap(),
        1.0
    );
    assert_eq!(analyse("tab=working").plan.nodes.per_dc, 129.0);
}

#[test]
fn a_link_writes_the_values_out() {
    assert_eq!(
        link::write(&presets::opening().draft()),
        "v=2&rate=15k/s&peak=40k/s&row=400B&ttl=90d&hot=200/day&grace=2d&rf=3&dcs=2&disk=2TB&\
         assumed=rate,disk&example=rate,peak,row,ttl,hot,grace,rf,dcs,disk"
    );
}

#[test]
fn what_chat_and_markdown_act_on_is_escaped() {
    let mut draft = Draft::default();
    draft.set("rate", "(2M * 20%) + 1 / 5s.");
    assert_eq!(link::write(&draft), "v=2&rate=%282M%20%2A%2020%25%29%20%2B%201%20/%205s%2E");
}

#[test]
fn links_are_read_as_people_write_them() {
    let clean = Scenario::from_link("rate=15k/s&row=400B&ttl=90d&growth=20%25").unwrap();
    for link in [
        "#v=1&RATE=15k%2Fs&row=400+B&ttl=90 days&growth=20%&",
        "rate=15k/s&amp;row=400B&amp;ttl=90d&amp;growth=20%",
    ] {
        assert_eq!(Scenario::from_link(link).unwrap(), clean);
    }
    assert_eq!(napkin(&analyse("preset=inbox&data=2TB").inputs.scenario).nodes.per_dc, 70.0);
}

#[test]
fn a_damaged_link_loads_the_rest_and_names_the_damage() {
    let session = Session::open("v=1&rate=20k/s&row=500B&ttl=1d&rf=banana&colour=red");
    assert_eq!(
        (session.draft.get(ClusterKey::Rf), session.inputs.scenario.number(TableKey::Rate.first())),
        ("banana", Some(20e3))
    );
    let Some(Notice::BadFields(problem)) = session.notice else { panic!("no notice") };
    assert_says(&problem, "rf=banana");
    assert_says(&problem, "“colour”");
}

#[test]
fn a_stand_in_for_a_missing_value_is_owned_up_to() {
    let session = Session::open("rate=20k/s&row=500B");
    assert!(session.is_stale());
    assert!(matches!(
        session.notice,
        Some(Notice::BadFields(problem)) if problem.contains("90d stands in")
    ));
}

#[test]
fn a_newer_or_oversized_link_says_so() {
    assert_says(&link::read("v=3&preset=chat").problems[0], "version “3”");
    assert_says(&link::read(&"a".repeat(300_000)).problems[0], "longer than 200,000");
}

#[test]
fn every_preset_is_valid_and_recognised() {
    for preset in &presets::PRESETS {
        let session = Session::open(&link::write(&preset.draft()));
        assert_eq!((session.errors.len(), &session.notice), (0, &None), "{}", preset.id);
        assert_eq!(presets::matching(&session.draft).unwrap().id, preset.id);
    }
}

#[test]
fn a_bare_time_in_version_1_is_seconds() {
    let analysis =
        crate::support::analyse("v=1&rate=1k&row=1KB&ttl=90&lookup_rows=1&lookup_ttl=30");
    let ttls: Vec<_> = analysis.case().tables().map(|case| case.table.ttl().unwrap().0).collect();
    assert_eq!(ttls, [90.0, 30.0]);
}
