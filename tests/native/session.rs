use ringsize::plan::scenario::{
    Action, Change, ClusterKey, FieldId, Mark, Origin, Session, TableKey,
};

fn type_in(session: &mut Session, key: impl Into<FieldId>, text: &str) {
    session.reduce(Action::Type { name: key.into().name(), text: text.to_owned() });
}

#[test]
fn bad_text_keeps_the_last_good_value() {
    let mut session = Session::open("");
    type_in(&mut session, TableKey::Rate.first(), "20k");
    type_in(&mut session, TableKey::Rate.first(), "20k/");
    assert!(session.is_stale());
    assert_eq!(
        (
            session.draft.get(TableKey::Rate.first()),
            session.inputs.scenario.number(TableKey::Rate.first())
        ),
        ("20k/", Some(20e3))
    );
    type_in(&mut session, TableKey::Rate.first(), "20k/s");
    assert!(!session.is_stale());
}

#[test]
fn typing_turns_an_examples_value_into_a_given_one() {
    let mut session = Session::open("");
    let origin = |session: &Session, key| session.inputs.origin(key);
    assert_eq!(
        [TableKey::Rate.first(), TableKey::Row.first(), FieldId::Cluster(ClusterKey::Load)]
            .map(|key| origin(&session, key)),
        [Origin::Example, Origin::Example, Origin::Default]
    );
    type_in(&mut session, TableKey::Rate.first(), "16k/s");
    assert_eq!(
        [TableKey::Rate.first(), FieldId::Cluster(ClusterKey::Disk)]
            .map(|key| origin(&session, key)),
        [Origin::Marked(Mark::Given), Origin::Example]
    );
}

#[test]
fn data_per_node_and_the_disk_replace_each_other() {
    let mut session = Session::open("");
    type_in(&mut session, ClusterKey::Data, "3 TB");
    assert_eq!(ringsize::plan::plan(&session.inputs.scenario).nodes.disk.0.round(), 5e12);
    type_in(&mut session, ClusterKey::Disk, "1TB");
    assert_eq!(session.draft.text("data"), "");
}

#[test]
fn presets_and_fixes_are_undone_and_redone() {
    let mut session = Session::open("");
    type_in(&mut session, TableKey::Ttl.first(), "45d");
    session.reduce(Action::Preset("chat".into()));
    session.reduce(Action::Apply(Change::new("Use RF 5").set(ClusterKey::Rf, 5.0)));
    session.reduce(Action::Undo);
    assert_eq!(
        (session.draft.get(ClusterKey::Rf), session.draft.get(TableKey::Ttl.first())),
        ("", "365d")
    );
    session.reduce(Action::Undo);
    assert_eq!((session.draft.get(TableKey::Ttl.first()), session.can_undo()), ("45d", true));
    session.reduce(Action::Redo);
    assert_eq!(session.draft.get(TableKey::Ttl.first()), "365d");
}
