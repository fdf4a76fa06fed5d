use proptest::prelude::*;
use proptest::sample::select;
use ringsize::base::units::{
    Unit, {self},
};
use ringsize::plan::advice::findings;
use ringsize::plan::plan;
use ringsize::plan::scenario::{
    Action, ClusterKey, Draft, FieldId, Kind, ObservedKey, Session, TableKey, link,
};
use ringsize::views::{Analysis, aloud, cards, controls, cost, failure, markdown, note, overview};

use crate::support::*;

fn log_uniform(least: f64, most: f64) -> impl Strategy<Value = f64> {
    (least.ln()..most.ln()).prop_map(f64::exp)
}

/// Any valid text for a field, from one bound to the other.
fn valid_text(key: FieldId) -> impl Strategy<Value = String> {
    let field = key.field();
    let (least, most) = (field.bounds.0.max(1e-3), field.bounds.1.max(2.0));
    prop_oneof![8 => log_uniform(least, most), 1 => Just(field.bounds.0), 1 => Just(field.bounds.1)]
        .prop_map(move |number| {
            let text = match (field.kind, field.unit()) {
                (Kind::Choice(options), _) => {
                    options[(number * 1e6) as usize % options.len()].0.to_owned()
                }
                (Kind::Window, _) => format!("{:.0} min", number / 60.0),
                (Kind::Retention, _) if (number as u64).is_multiple_of(7) => "forever".to_owned(),
                (Kind::Whole, _) | (_, Unit::Seconds) => format!("{number:.0}"),
                (_, Unit::Share) => format!("{:e}%", number * 100.0),
                _ => format!("{number:e}"),
            };
            if field.read(&text).is_ok() { text } else { String::new() }
        })
}

const ALWAYS_SET: [FieldId; 7] = [
    TableKey::Rate.first(),
    TableKey::Row.first(),
    TableKey::Ttl.first(),
    FieldId::Observed(ObservedKey::Nodes),
    FieldId::Observed(ObservedKey::Disk),
    FieldId::Observed(ObservedKey::Load),
    FieldId::Observed(ObservedKey::Growth),
];

pub fn drafts() -> impl Strategy<Value = Draft> {
    let keys = FieldId::all()
        .filter(|key| (key.is_planned() || key.is_observed()) && *key != ClusterKey::Data.into());
    let fields: Vec<_> =
        keys.map(|key| (Just(key), valid_text(key), prop::bool::weighted(0.3))).collect();
    fields.prop_map(|fields| {
        let mut draft = link::read("rate=1k&row=100&ttl=1d").draft;
        for (key, text, is_set) in fields {
            if !text.is_empty() && (is_set || ALWAYS_SET.contains(&key)) {
                draft.set(key.name(), &text);
            }
        }
        draft
    })
}

pub fn analyses() -> impl Strategy<Value = String> {
    drafts().prop_map(|draft| link::write(&draft))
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
    let echoes: String =
        FieldId::all().map(|key| controls::control(key, analysis, None).echo).collect();
    let charts = markdown::render(
        &[overview::first_screen(analysis), overview::further_charts(analysis)].concat(),
        2,
    );
    let charts = charts
        + &markdown::render(
            &[cost::cost(analysis), failure::failure(analysis), aloud::aloud(analysis)].concat(),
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
    fn more_never_stores_less(link in analyses(), key in select(vec![TableKey::Rate.first(), TableKey::Row.first(), TableKey::Ttl.first(), FieldId::Cluster(ClusterKey::Rf)]), factor in log_uniform(1.001, 30.0)) {
        let scenario = analyse(&link).inputs.scenario;
        let stored = |scenario: &ringsize::Scenario| plan(scenario).nodes.demand.stored.0 * scenario.number(ClusterKey::Rf).unwrap();
        if let Some(now) = scenario.number(key) {
            prop_assert!(stored(&scenario.with(key, (now * factor).ceil())) >= stored(&scenario));
        }
    }

    #[test]
    fn a_partition_meets_its_targets_or_the_plan_says_so(link in analyses()) {
        let analysis = analyse(&link);
        let (partition, target) = (analysis.plan.partition, |key: TableKey| analysis.inputs.scenario.number(key).unwrap() * (1.0 + 1e-8));
        let said = |id: &str| findings(analysis.case()).iter().any(|finding| finding.id == id);
        if let Some(hot) = analysis.plan.rates.hot {
            let rows = hot.0 * partition.bucket.value / partition.shards;
            let is_too_large = rows * analysis.inputs.scenario.table.row().0 > target(TableKey::PartitionSize);
            let (has_too_many, is_too_busy) = (rows > target(TableKey::PartitionRows), hot.0 / partition.shards > target(TableKey::PartitionWrites));
            prop_assert!(!is_too_large || said("partition-bytes") || said("partition-ceiling"));
            prop_assert!(!has_too_many || said("partition-rows"));
            prop_assert!(!is_too_busy || said("partition-writes"));
            if !analysis.inputs.scenario.is_typed(TableKey::Shards) {
                prop_assert!(!is_too_busy && (rows <= 1.0 + 1e-8 || !(is_too_large || has_too_many)));
            }
        }
    }

    #[test]
    fn recording_changes_nothing(link in analyses()) {
        let analysis = analyse(&link);
        prop_assert_eq!(plan(&analysis.inputs.scenario), analysis.plan);
    }

    #[test]
    fn nothing_shown_is_nan_or_infinite(link in analyses()) {
        let shown = everything_shown(&analyse(&link));
        for fault in ["NaN", "inf ", "inf}", "– ", "–%", "–/", "–x"] {
            prop_assert!(!shown.replace("| – |", "").contains(fault), "{fault} in {shown}");
        }
    }

    #[test]
    fn a_link_reads_back_exactly(mut draft in drafts(), text in hostile_text()) {
        draft.set("dc_names", &text);
        let written = link::write(&draft);
        prop_assert!(written.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/.,-_%&=".contains(&byte)));
        prop_assert!(link::read(&written).draft.shared().eq(draft.shared()));
    }

    #[test]
    fn no_link_panics(pairs in prop::collection::vec((select(FieldId::all().collect::<Vec<_>>()), hostile_text()), 0..5), tail in hostile_text()) {
        let fragment: String = pairs.iter().map(|(key, text)| format!("{}={text}&", key.name())).collect();
        let session = Session::open(&(fragment + &tail));
        prop_assert!(session.errors.is_empty() || session.notice.is_some());
        prop_assert!(everything_shown(&Analysis::new(session.inputs, TODAY)).contains("Nodes per DC"));
    }
}

proptest! {
    #![proptest_config(seeded(5_000))]

    #[test]
    fn no_text_panics(key in select(FieldId::all().collect::<Vec<_>>()), text in hostile_text()) {
        let mut session = Session::open("");
        session.reduce(Action::Type { name: key.name().to_owned(), text: text.clone() });
        prop_assert_eq!(session.draft.get(key), text);
        prop_assert!(plan(&session.inputs.scenario).nodes.per_dc.is_finite());
    }

    #[test]
    fn a_printed_value_reads_back(
        unit in select(vec![Unit::Count, Unit::Bytes, Unit::Seconds, Unit::Rate, Unit::Bandwidth, Unit::DailyBytes, Unit::Share, Unit::Factor, Unit::Dollars]),
        value in log_uniform(1e-9, 1e24),
    ) {
        prop_assume!(unit != Unit::Dollars || value >= 1e-2);
        let amount = unit.of(value);
        for (text, tolerance) in [(amount.to_string(), 5.1e-3), (amount.compact(), 5.1e-3), (amount.exact(), 2e-9)] {
            let read = units::read(&text, unit).map_err(|error| TestCaseError::fail(format!("{text}: {error}")))?;
            prop_assert!((read.value - value).abs() <= value * tolerance, "{text} gave {}", read.value);
        }
    }
}
