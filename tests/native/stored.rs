//! What users have stored opens whole, and the docs list every key.

use std::collections::BTreeMap;

use ringsize::plan::scenario::{
    ClusterKey, Draft, Fallback, FieldId, Inputs, Kind, ObservedKey, TableKey, Value, json, link,
};
use ringsize::views::practice::drills::Drill;
use ringsize::{Scenario, plan};
use serde_json::Value as Json;

use crate::support::*;

fn frozen() -> Json {
    serde_json::from_str(include_str!("../fixtures/version-1.json")).unwrap()
}

fn assert_opens_as(draft: &Draft, expected: &Json) {
    let inputs = Inputs::read(draft).unwrap();
    for (name, wanted) in expected.as_object().unwrap() {
        let key = FieldId::named(name);
        match (wanted.as_f64(), key.and_then(|key| inputs.value(key))) {
            (
                Some(wanted),
                Some(Value::Number(number) | Value::Relative(number) | Value::Calendar(number)),
            ) => assert_close(number, wanted),
            (None, None) if wanted.is_null() => {}
            (None, Some(option @ Value::Choice(_))) => {
                assert_eq!(key.unwrap().field().spelling(option), wanted)
            }
            (None, Some(value @ (Value::Forever | Value::Wholes(_)))) => {
                assert_eq!(&key.unwrap().field().print(value), wanted)
            }
            _ => assert_eq!(draft.text(name), wanted, "{name}"),
        }
    }
}

#[test]
fn version_1_links_and_exports_open_as_they_did() {
    for case in frozen()["scenarios"].as_array().unwrap() {
        let opened = case["link"]
            .as_str()
            .map_or_else(|| json::read(&case["export"].to_string()).unwrap(), link::read);
        assert_eq!(opened.problems, [""; 0]);
        assert_opens_as(&opened.draft, &case["opens_as"]);
        assert_eq!(
            Some(plan(&Scenario::read(&opened.draft).unwrap()).nodes.per_dc),
            case["nodes"].as_f64()
        );
    }
}

#[test]
fn a_drills_link_deals_the_same_numbers() {
    let numbers: BTreeMap<String, String> =
        serde_json::from_value(frozen()["drills_at_seed_7"].clone()).unwrap();
    assert_eq!(numbers.len(), 14);
    for (id, expected) in numbers {
        let prompt = Drill::named(&id).unwrap().deal(7).prompt;
        let dealt = prompt
            .split(' ')
            .map(|word| word.trim_matches(|letter: char| !letter.is_ascii_digit()))
            .filter(|word| !word.is_empty());
        assert_eq!(dealt.collect::<Vec<_>>().join(" "), expected);
    }
}

#[test]
fn the_docs_list_the_keys() {
    let bare = analyse("rate=1&row=1&ttl=90d").inputs;
    let row = |key: FieldId| {
        let field = key.field();
        let default = match (field.fallback, key) {
            (Fallback::Required, _) => "required".to_owned(),
            (_, FieldId::Cluster(ClusterKey::Headroom)) => "40%".to_owned(),
            (Fallback::Absent(word), _) => word.to_owned(),
            (_, FieldId::Cluster(ClusterKey::Racks) | FieldId::Observed(ObservedKey::Racks)) => {
                "RF".to_owned()
            }
            (
                _,
                FieldId::Table(_, TableKey::LookupTtl | TableKey::CounterTtl | TableKey::LwtTtl),
            ) => "TTL".to_owned(),
            _ => bare.default_of(key).map(|value| field.print(value)).unwrap_or_default(),
        };
        let allowed = match field.kind {
            Kind::Choice(options) => {
                options.iter().map(|(name, _)| format!("`{name}`")).collect::<Vec<_>>().join(" ")
            }
            _ if field.bounds.1 > 0.0 => {
                format!(
                    "{} to {}",
                    field.unit().of(field.bounds.0),
                    field.unit().of(field.bounds.1)
                )
            }
            _ => String::new(),
        };
        format!("| `{}` | {} | {default} | {allowed} | {} |\n", field.name, field.label, field.help)
    };
    let heading = "| Key | Field | Default | Bounds or options | Meaning |\n";
    let table =
        format!("{heading}|---|---|---|---|---|\n{}", FieldId::all().map(row).collect::<String>());
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/links.md");
    if std::env::var_os("RECORD").is_some() {
        let page = std::fs::read_to_string(path).unwrap();
        let (before, after) = page.split_once(heading).unwrap();
        std::fs::write(
            path,
            format!("{before}{table}{}", &after[after.find("\n\n").map(|end| end + 1).unwrap()..]),
        )
        .unwrap();
    }
    assert_says(&std::fs::read_to_string(path).unwrap(), &table);
}
