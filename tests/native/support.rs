use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use ringsize::base::units::Seconds;
use ringsize::formats::cql::schema;
use ringsize::formats::cql::table::Table;
use ringsize::plan::scenario::{Inputs, link};
use ringsize::plan::table::TablePlan;
use ringsize::views::Analysis;

/// 2027-01-01.
pub const TODAY: Seconds = Seconds(1_798_761_600.0);

pub fn analyse(fragment: &str) -> Analysis {
    let draft = link::read(fragment).draft;
    let inputs = Inputs::read(&draft).unwrap_or_else(|error| panic!("{fragment}: {error}"));
    Analysis::new(inputs, TODAY)
}

#[track_caller]
pub fn assert_within(actual: f64, expected: f64, tolerance: f64) {
    assert!(
        (actual - expected).abs() <= expected.abs() * tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64) {
    assert_within(actual, expected, 1e-9);
}

#[track_caller]
pub fn assert_says(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no “{wanted}” in:\n{text}");
}

pub fn table(cql: &str) -> Table {
    let mut schema = schema::read(cql);
    assert_eq!(schema.problems, [], "{cql}");
    schema.tables.remove(0)
}

/// Text with a few pieces cut out, repeated or replaced.
pub fn mangled(text: &'static str) -> impl Strategy<Value = String> {
    let splinters = vec![
        "",
        "'",
        "\"",
        "\\",
        "(",
        ")",
        "<",
        ">",
        "{",
        "}",
        "[",
        ",",
        ";",
        ":",
        "|",
        "\n",
        "/*",
        "$$",
        "${",
        "é",
        "-",
        "9999999999999999999999",
        "null",
        "\u{0}",
    ];
    prop::collection::vec(
        (any::<prop::sample::Index>(), 0..12usize, prop::sample::select(splinters)),
        1..6,
    )
    .prop_map(move |cuts| {
        let mut letters: Vec<char> = text.chars().collect();
        for (at, length, splinter) in cuts {
            let start = at.index(letters.len());
            letters.splice(start..letters.len().min(start + length), splinter.chars());
        }
        letters.into_iter().collect()
    })
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(20_270_101),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The plan of a link's first table.
pub fn first(fragment: &str) -> TablePlan {
    analyse(fragment).plan.tables[0]
}

pub fn fixture(name: &str) -> serde_json::Value {
    let path = format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}
