//! What the page promises, over random plans and random runs of actions.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use ringsize::base::units::print::count;
use ringsize::plan::advice::{Finding, Severity, findings};
use ringsize::plan::failure;
use ringsize::plan::scenario::presets::PRESETS;
use ringsize::plan::scenario::{
    Action, Draft, FieldId, Mark, Origin, Paste, Session, TableId, link,
};
use ringsize::views::{Analysis, cards, controls, groups};

use crate::plans::links;
use crate::support::*;

const TYPED: [(&str, &str); 22] = [
    ("rate", "50,000 every 5 s"),
    ("rate", "90k/s"),
    ("rate", "2/min"),
    ("peak", "3x"),
    ("row", "200B"),
    ("row", "12MB"),
    ("ttl", "30 days"),
    ("ttl", "forever"),
    ("ttl", "45 dyas"),
    ("hot", "1/day"),
    ("hot", "100/s"),
    ("kind", "state"),
    ("kind", "series"),
    ("disk", "12TB"),
    ("data", "2 TB"),
    ("headroom", "25%"),
    ("rf", "2"),
    ("nodes", "12"),
    ("bucket", "1d"),
    ("window", "1h"),
    ("deletes", "5%"),
    ("price.node", "$900"),
];

/// One thing that a user does.
#[derive(Clone, Debug)]
enum Deed {
    /// A key at a time, over what was there.
    Type(&'static str, &'static str),
    Fix(Index),
    Click(Action),
}

fn deeds() -> impl Strategy<Value = Vec<Deed>> {
    let example = select(PRESETS.iter().map(|preset| preset.id).collect::<Vec<_>>());
    let deed = prop_oneof![
        8 => select(&TYPED[..]).prop_map(|(name, text)| Deed::Type(name, text)),
        3 => any::<Index>().prop_map(Deed::Fix),
        1 => example.prop_map(|id| Deed::Click(Action::Preset(id.to_owned()))),
        1 => select(vec![Action::AddTable, Action::CopyTable(TableId(0))]).prop_map(Deed::Click),
    ];
    prop::collection::vec(deed, 1..8)
}

fn starts() -> impl Strategy<Value = String> {
    let example =
        select(PRESETS.iter().map(|preset| format!("preset={}", preset.id)).collect::<Vec<_>>());
    prop_oneof![Just(String::new()), example, links()]
}

fn analysed(session: &Session) -> Analysis {
    Analysis::new(session.inputs.clone(), TODAY)
}

fn perform(session: &mut Session, deed: &Deed) {
    match deed {
        Deed::Type(name, text) => {
            let first = if *name == "kind" { text.len() } else { 1 };
            for end in first..=text.len() {
                let (name, text) = ((*name).to_owned(), text[..end].to_owned());
                session.reduce(Action::Type { name, text });
            }
            session.reduce(Action::EndTyping);
        }
        Deed::Fix(pick) => {
            let found = every_finding(&analysed(session));
            let mut fixes: Vec<_> = found.into_iter().filter_map(|finding| finding.fix).collect();
            fixes.retain(|fix| fix.alters_scenario());
            if !fixes.is_empty() {
                session.reduce(Action::Apply(pick.get(&fixes).clone()));
            }
        }
        Deed::Click(action) => session.reduce(action.clone()),
    }
}

fn after(start: &str, deeds: &[Deed]) -> Session {
    let mut session = Session::open(start);
    deeds.iter().for_each(|deed| perform(&mut session, deed));
    session
}

/// The fields that are not folded away.
fn in_view(session: &Session) -> Vec<FieldId> {
    let groups = groups::of_the_plan(session);
    [groups.table, groups.cluster, groups.of_the_example].concat()
}

/// On the Overview and on the Failure tab.
fn every_finding(analysis: &Analysis) -> Vec<Finding> {
    [findings(analysis.case()), failure::findings::findings(analysis.case())].concat()
}

fn critical(analysis: &Analysis) -> Vec<(String, Option<String>)> {
    let critical =
        every_finding(analysis).into_iter().filter(|found| found.severity == Severity::Critical);
    critical.map(|found| (found.id, found.table)).collect()
}

/// The `12` of `Use 12 nodes per DC`.
fn promised_nodes(label: &str) -> Option<&str> {
    let (before, _) = label.split_once(" node")?;
    before.rsplit_once("on ").or(before.rsplit_once("Use ")).map(|(_, nodes)| nodes)
}

fn check_fix(session: &Session, finding: &Finding) -> Result<(), TestCaseError> {
    let Some(fix) = finding.fix.as_ref().filter(|fix| fix.alters_scenario()) else { return Ok(()) };
    let mut fixed = session.clone();
    fixed.reduce(Action::Apply(fix.clone()));
    let (before, now, label) = (analysed(session), analysed(&fixed), &fix.label);
    let is_the_same = |found: &Finding| (&found.id, &found.table) == (&finding.id, &finding.table);
    prop_assert!(!every_finding(&now).iter().any(is_the_same), "{label} leaves its finding");
    let critical_before = critical(&before);
    for raised in critical(&now) {
        prop_assert!(critical_before.contains(&raised), "{label} raises {raised:?}");
    }
    match promised_nodes(label) {
        Some(nodes) => prop_assert_eq!(nodes, count(now.plan.nodes.per_dc), "{}", label),
        None => {
            prop_assert_eq!(fixed.draft.text("nodes"), session.draft.text("nodes"), "{}", label)
        }
    }
    prop_assert_eq!(fixed.draft.text("price.node"), session.draft.text("price.node"));
    for (pin, word) in [("bucket", "bucket"), ("shards", "shard"), ("grace", "grace")] {
        let is_kept = fixed.draft.text(pin) == session.draft.text(pin);
        prop_assert!(is_kept || label.contains(word), "{label} changes the {pin}");
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn nothing_is_in_a_plan_that_its_user_does_not_know_of(start in starts(), deeds in deeds()) {
        let session = after(&start, &deeds);
        let (opened, visible) = (Session::open(&start).draft, in_view(&session));
        let is_typed = |id: FieldId| {
            deeds.iter().any(|deed| !matches!(deed, Deed::Type(name, _) if *name != id.name()))
        };
        let is_open = |id: &FieldId| id.table().is_none_or(|id| id == session.inputs.open_table());
        let in_force = session.inputs.draft.filled_fields().filter(|id| {
            id.is_planned() && session.inputs.scenario.applies(*id) && session.error(*id).is_none()
        });
        for id in in_force.filter(is_open) {
            match session.inputs.origin(id) {
                Origin::Example => prop_assert!(visible.contains(&id), "{id:?} is out of view"),
                Origin::Marked(Mark::Given) => prop_assert!(
                    is_typed(id) || (start.starts_with("v=") && !opened.get(id).is_empty()),
                    "nobody gave {id:?}"
                ),
                _ => {}
            }
        }
        let received = Session::open(&link::write(&session.draft));
        prop_assert_eq!(received.draft.shared(), session.draft.shared());
        if session.errors.is_empty() {
            prop_assert_eq!(analysed(&received).plan, analysed(&session).plan);
        }
    }

    #[test]
    fn typing_over_the_opening_page_leaves_only_what_is_seen(
        typed in prop::collection::vec(select(&TYPED[..8]), 1..4),
    ) {
        prop_assume!(typed.iter().any(|(name, _)| *name != "peak"));
        let deeds: Vec<_> = typed.iter().map(|(name, text)| Deed::Type(name, text)).collect();
        let mut expected = link::read("rate=15k/s&row=400B&ttl=90d&dcs=2").draft;
        typed.iter().for_each(|(name, text)| expected.set(name, text));
        prop_assert_eq!(analysed(&after("", &deeds)).plan, analyse(&link::write(&expected)).plan);
    }

    #[test]
    fn a_word_that_changes_the_meaning_leaves_the_last_good_plan(
        start in starts(),
        pick: Index,
        word in select(vec!["compressed", "per tenant group", "or less", "%", "at night"]),
    ) {
        let mut session = Session::open(&start);
        let before = analysed(&session).plan;
        let field = *pick.get(&in_view(&session));
        let shown = controls::text(field, &analysed(&session), &session);
        prop_assume!(field.is_planned() && !shown.is_empty());
        session.reduce(Action::Type { name: field.name(), text: format!("{shown} {word}") });
        if session.error(field).is_some() {
            prop_assert!(session.is_stale());
            prop_assert_eq!(analysed(&session).plan, before);
        } else {
            // A sign may give it another meaning, which is then read and echoed.
            prop_assert!(word.len() == 1, "{shown} {word} was passed over");
            prop_assert_ne!(session.inputs.value(field), Session::open(&start).inputs.value(field));
        }
    }

    #[test]
    fn a_fix_does_what_it_says_and_nothing_else(start in starts(), deeds in deeds()) {
        let session = after(&start, &deeds);
        for finding in every_finding(&analysed(&session)) {
            check_fix(&session, &finding)?;
        }
    }

    #[test]
    fn undo_and_redo_go_one_edit_at_a_time(start in starts(), deeds in deeds()) {
        let mut session = Session::open(&start);
        let mut drafts: Vec<Draft> = vec![session.draft.clone()];
        for deed in &deeds {
            let before = session.clone();
            perform(&mut session, deed);
            drafts.extend((session != before).then(|| session.draft.clone()));
        }
        for draft in drafts.iter().rev().skip(1) {
            session.reduce(Action::Undo);
            prop_assert_eq!(&session.draft, draft);
        }
        prop_assert!(!session.can_undo());
        for draft in &drafts[1..] {
            session.reduce(Action::Redo);
            prop_assert_eq!(&session.draft, draft);
        }
    }

    #[test]
    fn a_link_opens_alone_and_back_loses_nothing(mine in starts(), theirs in starts()) {
        let mut session = Session::open(&mine);
        let mark = Paste::Schema.mark(TableId::FIRST);
        session.reduce(Action::Paste { name: mark.clone(), text: "1.1".to_owned() });
        let (left, address) = (session.draft.clone(), link::write(&session.draft));
        session.reduce(Action::OpenLink { fragment: theirs.clone(), visit: 1 });
        prop_assert_eq!(&session.draft, &Session::open(&theirs).draft);
        session.reduce(Action::OpenLink { fragment: address, visit: 0 });
        prop_assert_eq!(session.draft.text(&mark), "1.1");
        prop_assert_eq!(session.draft.shared(), left.shared());
    }

    #[test]
    fn the_sentences_agree_with_the_cards(start in starts(), deeds in deeds()) {
        let analysis = analysed(&after(&start, &deeds));
        let (nodes, cards) = (&analysis.plan.nodes, cards::cards(&analysis));
        let verdict = cards::verdict(&analysis);
        prop_assert!(verdict.starts_with(&format!("{} node", count(nodes.total))), "{verdict}");
        prop_assert!(verdict.contains(&cards[3].tile.value.text), "{verdict}");
        let found = findings(analysis.case());
        let warns = |ids: &[&str]| found.iter().any(|found| ids.contains(&found.id.as_str()));
        prop_assert_eq!(cards[3].is_short, warns(&["few-nodes"]));
        let of_partitions = ["partition-ceiling", "partition-bytes", "partition-rows"];
        prop_assert!(!cards[0].is_short || warns(&of_partitions));
        prop_assert!(!cards[1].is_short || warns(&["partition-writes"]));
        for table in &analysis.plan.tables {
            let Some(partition) = table.partition else { continue };
            prop_assert!(partition.fullest.is_some() || warns(&["unknown-key"]));
            let is_costly = table.query.is_none() && table.reads.busiest > Some(50.0);
            prop_assert!(!is_costly || warns(&["wide-bucket", "costly-queries"]));
        }
    }
}
