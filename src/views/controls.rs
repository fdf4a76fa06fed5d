//! The declared fields as controls: each with its reading echoed, and where its value came from.

use super::echo::echo;
use super::{Analysis, Control};
use crate::base::units::{Amount, Quantity, Rate, Unit};
use crate::plan::memory::in_gib;
use crate::plan::scenario::{
    Change, ClusterKey, Fallback, FieldError, FieldId, Kind, Origin, Session, TableId, TableKey,
    TableKind, Value, tables,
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
        let empty = ("", if id.is_observed() { "Unknown" } else { "The planner’s choice" });
        let unpinned = matches!(field.fallback, Fallback::Absent(_)).then_some(&empty);
        let options = unpinned.into_iter().chain(options);
        control.options =
            options.map(|(value, label)| ((*value).to_owned(), (*label).to_owned())).collect();
        control.fallback =
            analysis.inputs.value(id).map_or("", |value| field.spelling(value)).to_owned();
    } else {
        control.fallback = placeholder(id, analysis);
        control.origin = if error.is_some() { "" } else { origin(id, analysis) }.to_owned();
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
        (FieldId::Cluster(ClusterKey::Ram), ..) => in_gib(scenario.cluster.ram()),
        (_, Fallback::Absent(word), _) => word.to_owned(),
        (.., Some(value)) => {
            field.amount(value).map_or_else(|| field.print(value), Amount::compact)
        }
        (.., None) => String::new(),
    }
}

fn origin(id: FieldId, analysis: &Analysis) -> &'static str {
    match analysis.inputs.origin(id) {
        _ if !id.is_planned() && !id.is_observed() => "",
        Origin::Default if is_the_vendors(id, analysis) => "vendor’s",
        origin => origin.word(),
    }
}

/// The text in a field. The disk and the data per node each show what follows from the other.
pub fn text(id: FieldId, analysis: &Analysis, session: &Session) -> String {
    let (typed, name) = (session.draft.get(id), id.name());
    let follows = match id {
        FieldId::Cluster(ClusterKey::Data) => true,
        FieldId::Cluster(ClusterKey::Disk) => analysis.cluster().fills_to().is_some(),
        _ => false,
    };
    let is_untouched = typed.is_empty() && !session.is_typing_in(&name);
    let shown = in_force(id, analysis).filter(|_| follows && is_untouched);
    shown.map_or_else(|| typed.to_owned(), Amount::compact)
}

/// A button that does what a refused text most likely meant.
pub fn mend(id: FieldId, session: &Session) -> Option<Change> {
    match (id, session.error(id)?) {
        (_, FieldError::MeantAMultiple(multiple)) => {
            Some(Change::new(format!("Use {multiple}")).amount(id, *multiple))
        }
        (FieldId::Table(table, _), FieldError::NoPeriod) => {
            let fixed = tables::change_kind(&session.inputs, table, TableKind::State).clear(id);
            let label = "Plan it as a fixed data set".to_owned();
            Some(Change { label, ..fixed.text(TableKey::Holds.of(table), session.draft.get(id)) })
        }
        _ => None,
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
    let plan = &analysis.plan;
    let as_read = || id.field().amount(analysis.inputs.value(id)?);
    match id {
        FieldId::Cluster(ClusterKey::Disk) => Some(plan.nodes.disk.amount()),
        FieldId::Cluster(ClusterKey::Data) => Some(plan.nodes.usable_disk.amount()),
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
        FieldId::Cluster(ClusterKey::Disk) => Some(analysis.plan.nodes.disk.into()),
        _ => analysis.inputs.value(id),
    };
    value.unwrap_or(Value::Number(0.0))
}
