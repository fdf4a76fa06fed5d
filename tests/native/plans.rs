//! Random plans, for the property tests. Every value is valid, from one bound to the other.

use proptest::prelude::*;
use ringsize::base::units::Unit;
use ringsize::plan::scenario::{ClusterKey, Draft, Field, FieldId, Kind, Scenario, TableId, link};

/// Bare link keys with their texts. A later one wins.
pub type Texts = Vec<(&'static str, String)>;

pub fn log_uniform(least: f64, most: f64) -> impl Strategy<Value = f64> {
    (least.ln()..most.ln()).prop_map(f64::exp)
}

fn valid_text(field: &'static Field) -> impl Strategy<Value = String> {
    let (least, most) = (field.bounds.0.max(1e-3), field.bounds.1.max(2.0));
    let numbers = prop_oneof![
        8 => log_uniform(least, most),
        1 => Just(field.bounds.0),
        1 => Just(field.bounds.1)
    ];
    numbers.prop_map(move |number| {
        let one_in = |chances: u64| (number.to_bits() >> 7).is_multiple_of(chances);
        let text = match (field.kind, field.unit()) {
            (Kind::Choice(options), _) => {
                options[(number * 1e6) as usize % options.len()].0.to_owned()
            }
            (Kind::Window, _) => format!("{:.0} min", number / 60.0),
            (Kind::Retention, _) if one_in(5) => "forever".to_owned(),
            (Kind::Ingest, _) if one_in(5) => format!("{number:e} KB/s"),
            (Kind::Holding, _) if one_in(3) => format!("{number:e} KB"),
            (Kind::Whole | Kind::Wholes, _) => format!("{number:.0}"),
            (_, Unit::Seconds) => format!("{number:.0} s"),
            (Kind::Ingest | Kind::Peak, _) => format!("{number:e}/s"),
            (Kind::PerNode(Unit::Bytes), _) => format!("{number:e} B"),
            (_, Unit::Share) => format!("{:e}%", number * 100.0),
            _ => format!("{number:e}"),
        };
        if field.read(&text).is_ok() { text } else { String::new() }
    })
}

/// About a third of the fields, and always those that are named.
fn some_of(
    fields: impl Iterator<Item = FieldId>,
    always: &'static [&str],
) -> impl Strategy<Value = Texts> {
    let each =
        |id: FieldId| (Just(id.field().name), valid_text(id.field()), prop::bool::weighted(0.3));
    fields.map(each).collect::<Vec<_>>().prop_map(move |texts| {
        let kept = texts
            .into_iter()
            .filter(|(name, text, is_set)| !text.is_empty() && (*is_set || always.contains(name)));
        kept.map(|(name, text, _)| (name, text)).collect()
    })
}

/// With a running cluster's figures too.
pub fn any_cluster() -> impl Strategy<Value = Texts> {
    let is_wanted =
        |id: &FieldId| (id.is_planned() || id.is_observed()) && *id != ClusterKey::Data.into();
    some_of(
        FieldId::all(0).filter(is_wanted),
        &["cluster_nodes", "cluster_disk", "cluster_load", "cluster_growth"],
    )
}

/// Of any kind, with a rate of its own.
pub fn any_table() -> impl Strategy<Value = Texts> {
    let fields = TableId::FIRST.fields().filter(|id| id.is_planned());
    let is_valid =
        |table: &Texts| Scenario::read(&draft_of(&Vec::new(), std::slice::from_ref(table))).is_ok();
    some_of(fields, &["kind", "rate", "row", "ttl"]).prop_filter("its kind takes these", is_valid)
}

pub fn applications() -> impl Strategy<Value = (Texts, Vec<Texts>)> {
    (any_cluster(), prop::collection::vec(any_table(), 1..5))
}

pub fn draft_of(cluster: &Texts, tables: &[Texts]) -> Draft {
    let mut draft = Draft::default();
    for (name, text) in cluster {
        draft.set(name, text);
    }
    for (index, table) in tables.iter().enumerate() {
        for (name, text) in table {
            draft.set(&TableId(index).qualify(name), text);
        }
    }
    draft
}

/// Any table may be open, and the second may be a multiple of the first.
pub fn drafts() -> impl Strategy<Value = Draft> {
    (applications(), 1..5usize, prop::option::of(log_uniform(0.01, 100.0))).prop_map(
        |((cluster, mut tables), open, multiple)| {
            if let (Some(second), Some(multiple)) = (tables.get_mut(1), multiple) {
                second.push(("rate", format!("{multiple:e}x")));
            }
            let mut draft = draft_of(&cluster, &tables);
            draft.set("open", &open.to_string());
            draft
        },
    )
}

pub fn links() -> impl Strategy<Value = String> {
    drafts().prop_map(|draft| link::write(&draft))
}
