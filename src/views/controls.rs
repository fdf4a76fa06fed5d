//! The declared fields as controls: each with its reading echoed, and where its value came from.

use super::echo::echo;
use super::{Analysis, Control};
use crate::base::units::{Amount, Quantity, Rate, Unit};
use crate::plan::scenario::{
    ClusterKey, Fallback, FieldError, FieldId, Kind, Origin, TableId, TableKey, Value,
};
use crate::plan::table::workload::Rates;

/// A field as the page shows it. With an `error`, that takes the place of the echo.
pub fn control(id: FieldId, analysis: &Analysis, error: Option<&FieldError>) -> Control {
    let field = id.field();
    let mut control = Control {
        name: id.name(),
        label: field.label.to_owned(),
        help: field.help.to_owned(),
        is_invalid: error.is_some(),
        echo: error.map_or_else(|| echo(id, analysis), ToString::to_string),
        ..Control::default()
    };
    if let Kind::Choice(options) = field.kind {
        let unpinned =
            matches!(field.fallback, Fallback::Absent(_)).then_some(&("", "The planner’s choice"));
        let options = unpinned.into_iter().chain(options);
        control.options =
            options.map(|(value, label)| ((*value).to_owned(), (*label).to_owned())).collect();
        control.fallback =
            analysis.inputs.value(id).map_or("", |value| field.spelling(value)).to_owned();
    } else {
        control.fallback = placeholder(id, analysis);
        control.origin = origin(id, analysis).to_owned();
    }
    control
}

fn placeholder(id: FieldId, analysis: &Analysis) -> String {
    let (field, scenario) = (id.field(), &analysis.inputs.scenario);
    match (id, field.fallback, analysis.inputs.default_of(id)) {
        (FieldId::Table(table, TableKey::Name), ..) => scenario.name(table).to_owned(),
        (FieldId::Table(table, TableKey::Peak), ..)
            if scenario.table(table).follows_the_first() =>
        {
            format!("as {}", scenario.name(TableId::FIRST))
        }
        (_, Fallback::Absent(word), _) => word.to_owned(),
        (.., Some(value)) => {
            field.amount(value).map_or_else(|| field.print(value), Amount::compact)
        }
        (.., None) => String::new(),
    }
}

fn origin(id: FieldId, analysis: &Analysis) -> &'static str {
    let is_a_figure = (id.is_planned() || id.is_observed()) && id != ClusterKey::Data.into();
    match analysis.inputs.origin(id) {
        Origin::Given if is_a_figure => "given",
        Origin::Assumed if is_the_vendors(id, analysis) => "vendor’s",
        Origin::Assumed if is_a_figure => "assumed",
        _ => "",
    }
}

/// Whether a field's default is ScyllaDB's own claim.
pub fn is_the_vendors(id: FieldId, analysis: &Analysis) -> bool {
    matches!(id, FieldId::Cluster(ClusterKey::NodeWrites | ClusterKey::NodeReads))
        && analysis.cluster().is_scylladb()
        && !analysis.inputs.is_typed(id)
}

/// The value in force: typed, default, or the planner's.
pub fn in_force(id: FieldId, analysis: &Analysis) -> Option<Amount> {
    let (plan, scenario) = (&analysis.plan, &analysis.inputs.scenario);
    let as_read = || id.field().amount(analysis.inputs.value(id)?);
    match id {
        FieldId::Cluster(ClusterKey::Data) => {
            Some((scenario.cluster.disk() * (1.0 - scenario.headroom(TableId::FIRST))).amount())
        }
        FieldId::Cluster(ClusterKey::Headroom) => Some(Unit::Share.of(plan.nodes.headroom)),
        FieldId::Cluster(ClusterKey::Nodes) => Some(plan.nodes.per_dc.amount()),
        FieldId::Table(table, key) => {
            let table = plan.tables.get(table.0)?;
            match key {
                TableKey::Bucket => Some(table.partition?.bucket),
                TableKey::Shards => Some(table.partition?.shards.amount()),
                TableKey::Window => Some(table.compaction.window?.amount()),
                TableKey::Grace => Some(table.compaction.grace.amount()),
                TableKey::Copies => Some(Unit::Factor.of(table.copies?.planned)),
                TableKey::Peak if !analysis.inputs.is_typed(id) => {
                    Some(Unit::Factor.of(table.rates.peak_ratio))
                }
                _ => as_read(),
            }
        }
        _ => as_read(),
    }
}

/// The number that a field's slider points at, where the field holds a multiple, a share or
/// nothing.
pub fn slid_to(id: FieldId, analysis: &Analysis) -> Value {
    let rate = |table: TableId, of: fn(&Rates) -> Rate| {
        let rates = analysis.plan.tables.get(table.0)?.rates;
        Some(Value::from(of(&rates) / rates.growth))
    };
    let value = match id {
        FieldId::Table(table, TableKey::Rate) => rate(table, |rates| rates.average),
        FieldId::Table(table, TableKey::Peak) => rate(table, |rates| rates.peak),
        FieldId::Table(table, TableKey::Hot) => rate(table, |rates| rates.hot.unwrap_or_default()),
        _ => analysis.inputs.value(id),
    };
    value.unwrap_or(Value::Number(0.0))
}
