use proptest::prelude::*;
use proptest::sample::select;
use ringsize::base::units::{self, Unit, exceeds};
use ringsize::plan::advice::findings;
use ringsize::plan::scenario::{
    Action, FieldId, Scenario, Session, TableId, TableKey, TableKind, link,
};
use ringsize::plan::{TableCase, plan};
use ringsize::views::{Analysis, aloud, cards, controls, cost, failure, markdown, note, overview};

use crate::plans::*;
use crate::support::*;

fn any_field() -> impl Strategy<Value = FieldId> {
    select(FieldId::all(2).collect::<Vec<_>>())
}

fn hostile_text() -> impl Strategy<Value = String> {
    let pieces = [
        "1", "0", "1e308", "1e-320", ".", ",", " ", "/", "x", "%", "(", ")", "-", "+", "k", "M",
        "B", "s", "month", "per", "every", "é", "１", "\u{0}", "&", "=", "000", "forever",
    ];
    prop_oneof![
        ".{0,24}",
        prop::collection::vec(select(pieces.to_vec()), 0..8).prop_map(|pieces| pieces.concat())
    ]
}

fn everything_shown(analysis: &Analysis) -> String {
    let echoes: String = analysis
        .inputs
        .draft
        .fields()
        .map(|key| controls::control(key, analysis, None).echo)
        .collect();
    let charts = markdown::render(
        &[overview::first_screen(analysis), overview::further_charts(analysis)].concat(),
        2,
    );
    let charts = charts
        + &markdown::render(
            &[cost::cost(analysis), failure::failure(analysis), aloud::aloud(analysis, None)]
                .concat(),
            2,
        );
    format!(
        "{:?}{echoes}{charts}{}",
        cards::cards(analysis),
        note::design_note(analysis, &mut Default::default(), "")
    )
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn more_never_stores_less(
        link in links(),
        key in select(vec![TableKey::Rate, TableKey::Holds, TableKey::Ttl]),
        factor in log_uniform(1.001, 30.0),
    ) {
        let scenario = analyse(&link).inputs.scenario;
        let stored = |scenario: &Scenario| plan(scenario).load.stored.0;
        // A longer TTL lets fewer of a population's rows expire.
        let is_state = scenario.table(TableId::FIRST).kind() == TableKind::State;
        let now = scenario.number(key.first()).filter(|_| !(is_state && key == TableKey::Ttl));
        if let Some(now) = now {
            let more = scenario.with(key.first(), (now * factor).ceil());
            prop_assert!(!exceeds(stored(&scenario), stored(&more)));
        }
    }

    #[test]
    fn a_partition_meets_its_targets_or_the_plan_says_so(link in links()) {
        let analysis = analyse(&link);
        let TableCase { table, plan, .. } = analysis.open();
        let said = |id: &str| findings(analysis.case()).iter().any(|finding| finding.id == id);
        if let (Some(hot), Some(partition)) = (plan.rates.hot, plan.partition) {
            let rows = hot.0 * partition.bucket.value / partition.shards;
            let is_over = |value: f64, target: f64| value > target * (1.0 + 1e-8);
            let is_too_large = is_over(rows * table.row().0, table.partition_size().0);
            let has_too_many = is_over(rows, table.partition_rows());
            let is_too_busy = is_over(hot.0 / partition.shards, table.partition_writes().0);
            prop_assert!(!is_too_large || said("partition-bytes") || said("partition-ceiling"));
            prop_assert!(!has_too_many || said("partition-rows"));
            prop_assert!(!is_too_busy || said("partition-writes"));
            if !table.is_typed(TableKey::Shards) {
                prop_assert!(!is_too_busy);
                prop_assert!(!is_over(rows, 1.0) || !(is_too_large || has_too_many));
            }
        }
    }

    #[test]
    fn recording_changes_nothing(link in links()) {
        let analysis = analyse(&link);
        prop_assert_eq!(plan(&analysis.inputs.scenario), analysis.plan);
    }

    #[test]
    fn nothing_shown_is_nan_or_infinite(link in links()) {
        let shown = everything_shown(&analyse(&link));
        for fault in ["NaN", "inf ", "inf}", "– ", "–%", "–/", "–x"] {
            prop_assert!(!shown.replace("| – |", "").contains(fault), "{fault} in {shown}");
        }
    }

    #[test]
    fn a_link_reads_back_exactly(mut draft in drafts(), text in hostile_text()) {
        draft.set("dc_names", &text);
        let written = link::write(&draft);
        let is_safe = |byte: u8| byte.is_ascii_alphanumeric() || b"/.,-_%&=".contains(&byte);
        prop_assert!(written.bytes().all(is_safe));
        prop_assert_eq!(link::read(&written).draft.shared(), draft.shared());
    }

    #[test]
    fn no_link_panics(
        pairs in prop::collection::vec((any_field(), hostile_text()), 0..5),
        tail in hostile_text(),
    ) {
        let pair = |(field, text): &(FieldId, String)| format!("{}={text}&", field.name());
        let fragment: String = pairs.iter().map(pair).collect();
        let session = Session::open(&(fragment + &tail));
        prop_assert!(session.errors.is_empty() || session.notice.is_some());
        let shown = everything_shown(&Analysis::new(session.inputs, TODAY));
        prop_assert!(shown.contains("Nodes per DC"));
    }
}

proptest! {
    #![proptest_config(seeded(5_000))]

    #[test]
    fn no_text_panics(key in any_field(), text in hostile_text()) {
        let mut session = Session::open("");
        session.reduce(Action::Type { name: key.name(), text: text.clone() });
        prop_assert_eq!(session.draft.get(key), text);
        prop_assert!(plan(&session.inputs.scenario).nodes.per_dc.is_finite());
    }

    #[test]
    fn a_printed_value_reads_back(
        unit in select(vec![
            Unit::Count, Unit::Bytes, Unit::Seconds, Unit::Rate, Unit::Bandwidth, Unit::DailyBytes,
            Unit::Share, Unit::Factor, Unit::Dollars,
        ]),
        value in log_uniform(1e-7, 1e24),
    ) {
        prop_assume!(unit != Unit::Dollars || value >= 1e-2);
        let amount = unit.of(value);
        let texts = [amount.to_string(), amount.compact(), amount.exact()];
        for (text, tolerance) in texts.into_iter().zip([5.1e-3, 5.1e-3, 2e-9]) {
            let read = units::read(&text, unit).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_within(read.value, value, tolerance);
        }
    }
}
