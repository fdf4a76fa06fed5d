//! What users have stored opens whole, and the docs list every key.

use std::collections::BTreeMap;

use ringsize::plan::scenario::{Draft, Fallback, FieldId, Inputs, Kind, Value, json, link};
use ringsize::views::practice::drills::Drill;
use ringsize::views::{Analysis, controls};
use ringsize::{Scenario, plan};
use serde_json::Value as Json;

use crate::support::*;

fn frozen() -> Json {
    serde_json::from_str(include_str!("../fixtures/version-1.json")).unwrap()
}

fn assert_opens_as(draft: &Draft, expected: &Json) {
    let analysis = Analysis::new(Inputs::read(draft).unwrap(), TODAY);
    let shared = draft.shared();
    for (name, wanted) in expected.as_object().unwrap() {
        // A companion's defaults are in force only once it takes writes: see the test of those.
        if ["lookup_row", "counter_row", "lwt_row", "lookup_ttl"].contains(&name.as_str()) {
            continue;
        }
        let Some(id) = FieldId::named(name) else {
            let text =
                shared.iter().find(|(known, _)| known == name).map(|(_, text)| text.as_str());
            assert_eq!(text, wanted.as_str(), "{name}");
            continue;
        };
        match (wanted, analysis.inputs.value(id)) {
            (Json::Null, value) => assert_eq!(value, None, "{name}"),
            (Json::Number(wanted), _) => {
                // The changelog lists this correction: 6,250 operations a vCPU, and not 10,000.
                let is_corrected = analysis.cluster().is_scylladb()
                    && ["node_writes", "node_reads"].contains(&name.as_str())
                    && draft.get(id).is_empty();
                let wanted = wanted.as_f64().unwrap() * if is_corrected { 0.625 } else { 1.0 };
                assert_close(controls::in_force(id, &analysis).unwrap().value, wanted);
            }
            (_, Some(option @ Value::Choice(_))) => assert_eq!(id.field().spelling(option), wanted),
            (_, Some(value @ (Value::Forever | Value::Wholes(_)))) => {
                assert_eq!(&id.field().print(value), wanted)
            }
            _ => assert_eq!(draft.get(id), wanted, "{name}"),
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
fn version_1_companions_open_as_tables() {
    let main = "rate=1k/s&row=1KB&ttl=90d";
    for (companions, tables) in [
        ("lookup_rows=0&lookup_row=1KB&counter_rows=none", ""),
        (
            "lookup_rows=1 to 3",
            "&t2.table=lookups&t2.kind=lookup&t2.rate=1x to 3x&t2.row=100B&t2.ttl=90d",
        ),
        (
            "grace=1d&counter_rows=2&counter_ttl=forever",
            "&grace=1d&t2.table=counters&t2.kind=lookup&t2.write=counter&t2.rate=2x&t2.row=150B&\
             t2.ttl=forever&t2.grace=1d",
        ),
        (
            "lwt_rows=0.5&counter_rows=1&counter_row=0",
            "&t2.table=counters&t2.kind=state&t2.write=counter&t2.rate=1x&t2.holds=1&t2.row=1B&t3.\
             table=transactions&t3.kind=lookup&t3.write=lwt&t3.rate=0.5x&t3.row=100B&t3.ttl=90d",
        ),
    ] {
        let expected = Scenario::from_link(&format!("{main}{tables}")).unwrap();
        let old = format!("{main}&{companions}");
        let held: String = old.split('&').map(|pair| format!("&base.{pair}")).collect();
        let opened = link::read(&format!("v=1&{old}{held}"));
        assert_eq!(opened.problems, [""; 0]);
        // It is stored again as version 2.
        let inputs = Inputs::read(&link::read(&link::write(&opened.draft)).draft).unwrap();
        assert_eq!((&inputs.scenario, &inputs.baseline), (&expected, &Some(Ok(expected.clone()))));
    }
    assert_says(
        &Scenario::from_link("preset=inbox&lookup_rows=umpteen").unwrap_err().to_string(),
        "t2.rate: “umpteen”",
    );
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
        let default = match (field.fallback, field.name) {
            (_, "racks" | "cluster_racks") => "RF".to_owned(),
            (_, "table") => "events, table_2, …".to_owned(),
            (Fallback::Derived, _) if key.table().is_some() => "by kind".to_owned(),
            (Fallback::Absent(word), _) => word.to_owned(),
            _ => field.print(bare.default_of(key).unwrap()),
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
        let scope = match key {
            FieldId::Table(..) => "Table",
            FieldId::Cluster(_) => "Cluster",
            FieldId::Observed(_) => "Running",
            FieldId::View(_) => "View",
        };
        format!(
            "| `{}` | {scope} | {} | {default} | {allowed} | {} |\n",
            field.name, field.label, field.help
        )
    };
    let heading = "| Key | Of | Field | Default | Bounds or options | Meaning |\n";
    let table = format!(
        "{heading}|---|---|---|---|---|---|\n{}",
        FieldId::all(1).map(row).collect::<String>()
    );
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
