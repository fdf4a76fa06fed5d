//! The declared fields as controls: each with its reading echoed, and where its value came from.

use super::{Analysis, Control, cards};
use crate::base::units::print::{
    count, counted, {self},
};
use crate::base::units::{Amount, Bytes, DAY, Quantity, Rate, Unit};
use crate::base::working::Recorder;
use crate::plan::Given;
use crate::plan::nodes::usable_disk;
use crate::plan::scenario::{
    ClusterKey, Fallback, FieldError, FieldId, Inputs, Kind, ObservedKey, Origin, Range, TableId,
    TableKey, Value,
};

/// A titled run of fields in the sidebar.
pub struct Group {
    pub title: &'static str,
    pub keys: &'static [FieldId],
    /// Open groups make the first screen; the others wait behind their titles.
    pub is_open: bool,
}

const fn group(title: &'static str, is_open: bool, keys: &'static [FieldId]) -> Group {
    Group { title, keys, is_open }
}

pub static PLAN_GROUPS: [Group; 6] = {
    [
        group(
            "Workload",
            true,
            &[
                FieldId::Table(TableId::FIRST, TableKey::Rate),
                FieldId::Table(TableId::FIRST, TableKey::Peak),
                FieldId::Table(TableId::FIRST, TableKey::Row),
                FieldId::Table(TableId::FIRST, TableKey::Ttl),
                FieldId::Table(TableId::FIRST, TableKey::Hot),
            ],
        ),
        group(
            "Cluster",
            true,
            &[
                FieldId::Cluster(ClusterKey::Rf),
                FieldId::Cluster(ClusterKey::Dcs),
                FieldId::Cluster(ClusterKey::Disk),
                FieldId::Cluster(ClusterKey::Data),
            ],
        ),
        group(
            "Reads and growth",
            false,
            &[
                FieldId::Table(TableId::FIRST, TableKey::Reads),
                FieldId::Table(TableId::FIRST, TableKey::Page),
                FieldId::Table(TableId::FIRST, TableKey::Span),
                FieldId::Table(TableId::FIRST, TableKey::ReadLevel),
                FieldId::Table(TableId::FIRST, TableKey::Typical),
                FieldId::Table(TableId::FIRST, TableKey::Burst),
                FieldId::Cluster(ClusterKey::Growth),
                FieldId::Cluster(ClusterKey::Horizon),
            ],
        ),
        group(
            "Companion tables",
            false,
            &[
                FieldId::Table(TableId::FIRST, TableKey::LookupRows),
                FieldId::Table(TableId::FIRST, TableKey::LookupRow),
                FieldId::Table(TableId::FIRST, TableKey::LookupTtl),
                FieldId::Table(TableId::FIRST, TableKey::CounterRows),
                FieldId::Table(TableId::FIRST, TableKey::CounterRow),
                FieldId::Table(TableId::FIRST, TableKey::CounterTtl),
                FieldId::Table(TableId::FIRST, TableKey::LwtRows),
                FieldId::Table(TableId::FIRST, TableKey::LwtRow),
                FieldId::Table(TableId::FIRST, TableKey::LwtTtl),
            ],
        ),
        group(
            "Assumptions",
            false,
            &[
                FieldId::Cluster(ClusterKey::Engine),
                FieldId::Table(TableId::FIRST, TableKey::Compression),
                FieldId::Table(TableId::FIRST, TableKey::Overhead),
                FieldId::Cluster(ClusterKey::Headroom),
                FieldId::Cluster(ClusterKey::Imbalance),
                FieldId::Cluster(ClusterKey::Racks),
                FieldId::Cluster(ClusterKey::OtherRf),
                FieldId::Cluster(ClusterKey::Vcpus),
                FieldId::Cluster(ClusterKey::NodeWrites),
                FieldId::Cluster(ClusterKey::NodeReads),
                FieldId::Cluster(ClusterKey::NodeBandwidth),
                FieldId::Cluster(ClusterKey::Load),
                FieldId::Table(TableId::FIRST, TableKey::PartitionSize),
                FieldId::Table(TableId::FIRST, TableKey::PartitionRows),
                FieldId::Table(TableId::FIRST, TableKey::PartitionWrites),
            ],
        ),
        group(
            "Pin my own design",
            false,
            &[
                FieldId::Table(TableId::FIRST, TableKey::Bucket),
                FieldId::Table(TableId::FIRST, TableKey::Shards),
                FieldId::Table(TableId::FIRST, TableKey::Window),
                FieldId::Table(TableId::FIRST, TableKey::Grace),
                FieldId::Cluster(ClusterKey::Nodes),
            ],
        ),
    ]
};

pub static CLUSTER_GROUPS: [Group; 5] = {
    [
        group(
            "Nodes",
            true,
            &[
                FieldId::Observed(ObservedKey::Nodes),
                FieldId::Observed(ObservedKey::Disk),
                FieldId::Observed(ObservedKey::Load),
                FieldId::Observed(ObservedKey::Fullest),
                FieldId::Observed(ObservedKey::Snapshots),
                FieldId::Observed(ObservedKey::Growth),
            ],
        ),
        group(
            "The table that grows",
            true,
            &[
                FieldId::Observed(ObservedKey::Ttl),
                FieldId::Observed(ObservedKey::Age),
                FieldId::Observed(ObservedKey::Grace),
                FieldId::Observed(ObservedKey::Window),
            ],
        ),
        group(
            "More of the table",
            false,
            &[
                FieldId::Observed(ObservedKey::Table),
                FieldId::Observed(ObservedKey::Compression),
                FieldId::Observed(ObservedKey::Partition),
                FieldId::Observed(ObservedKey::Bucket),
                FieldId::Observed(ObservedKey::Sstables),
                FieldId::Observed(ObservedKey::Tombstones),
                FieldId::Observed(ObservedKey::Rate),
                FieldId::Observed(ObservedKey::Row),
            ],
        ),
        group(
            "The ring",
            false,
            &[
                FieldId::Observed(ObservedKey::Rf),
                FieldId::Observed(ObservedKey::Dcs),
                FieldId::Observed(ObservedKey::Racks),
                FieldId::Observed(ObservedKey::SmallestRack),
                FieldId::Observed(ObservedKey::Down),
                FieldId::Observed(ObservedKey::Moving),
            ],
        ),
        group(
            "The forecast",
            false,
            &[
                FieldId::Observed(ObservedKey::Headroom),
                FieldId::Observed(ObservedKey::NewTtl),
                FieldId::Observed(ObservedKey::Date),
            ],
        ),
    ]
};

pub fn control(key: FieldId, analysis: &Analysis, error: Option<&FieldError>) -> Control {
    let field = key.field();
    let mut control = Control {
        name: field.name.to_owned(),
        label: field.label.to_owned(),
        ..Control::default()
    };
    field.help.clone_into(&mut control.help);
    control.is_invalid = error.is_some();
    control.echo = error.map_or_else(|| echo(key, analysis), ToString::to_string);
    if let Kind::Choice(options) = field.kind {
        control.options = options
            .iter()
            .map(|(value, label)| ((*value).to_owned(), (*label).to_owned()))
            .collect();
        field
            .spelling(analysis.inputs.value(key).unwrap_or(Value::Choice(0)))
            .clone_into(&mut control.fallback);
        return control;
    }
    control.fallback = match (field.fallback, analysis.inputs.default_of(key)) {
        (Fallback::Absent(word), None) => word.to_owned(),
        (_, default) => default
            .map(|value| field.amount(value).map_or_else(|| field.print(value), Amount::compact))
            .unwrap_or_default(),
    };
    control.origin = match analysis.origin(key) {
        _ if !(key.is_planned() || key.is_observed()) || key == ClusterKey::Data.into() => "",
        Origin::Given => "given",
        Origin::Assumed if is_the_vendors(key, analysis) => "vendor’s",
        Origin::Assumed => "assumed",
        Origin::Absent => "",
    }
    .to_owned();
    control
}

pub fn is_the_vendors(key: FieldId, analysis: &Analysis) -> bool {
    matches!(key, FieldId::Cluster(ClusterKey::NodeWrites | ClusterKey::NodeReads))
        && analysis.inputs.scenario.cluster.is_scylladb()
        && !analysis.inputs.scenario.is_typed(key)
}

/// The value in force: typed, default, or the planner's.
pub fn in_force(key: FieldId, analysis: &Analysis) -> Option<Amount> {
    let Analysis { plan, inputs: Inputs { scenario, .. }, .. } = analysis;
    match key {
        FieldId::Cluster(ClusterKey::Data) => {
            Some(usable_disk(Given::new(scenario, Recorder::OFF)).value.amount())
        }
        FieldId::Table(_, TableKey::Bucket)
        | FieldId::Table(_, TableKey::Shards)
        | FieldId::Table(_, TableKey::Window)
        | FieldId::Table(_, TableKey::Grace)
        | FieldId::Cluster(ClusterKey::Nodes) => cards::answer(plan, key),
        _ => key.field().amount(analysis.inputs.value(key)?),
    }
}

fn echo(key: FieldId, analysis: &Analysis) -> String {
    let rates = analysis.plan.rates;
    let today = |rate: Rate| rate / rates.growth;
    let value = analysis.inputs.value(key);
    let field = key.field();
    let amount = match (in_force(key, analysis), value) {
        (Some(amount), _) => amount,
        (_, Some(Value::Forever)) => return "= no TTL: kept for ever".to_owned(),
        (_, Some(list @ Value::Wholes(_))) => return format!("= {}", field.print(list)),
        _ => return String::new(),
    };
    if let Some(Ok(range)) = Range::read(field, analysis.inputs.draft.get(key)) {
        let [low, high] = range.ends(field).map(|end| field.print(end));
        return format!("= {low} to {high}, middle {amount}");
    }
    match (key, amount.unit) {
        (FieldId::Table(_, TableKey::Peak), _) if rates.is_peak_replaced => {
            format!("Below ingest, so the default is used: {}", today(rates.peak))
        }
        (FieldId::Table(_, TableKey::Peak), _) => format!(
            "= {}, {} ingest",
            today(rates.peak),
            Unit::Factor.of(rates.peak / rates.average)
        ),
        (FieldId::Table(_, TableKey::Hot), _) if rates.is_hot_raised => {
            format!("Below the typical key, so raised to {}", today(rates.hot.unwrap_or_default()))
        }
        (FieldId::Table(_, TableKey::Hot), _) if rates.is_hot_capped => {
            format!("Above the peak, so capped at {}", today(rates.peak))
        }
        (
            FieldId::Table(_, TableKey::Rate)
            | FieldId::Table(_, TableKey::Hot)
            | FieldId::Table(_, TableKey::Typical)
            | FieldId::Table(_, TableKey::Burst),
            Unit::Rate,
        ) => both_ways(Rate(amount.value)),
        (
            FieldId::Table(_, TableKey::Hot)
            | FieldId::Table(_, TableKey::Typical)
            | FieldId::Table(_, TableKey::Burst),
            _,
        ) => {
            format!("= {amount} of the peak, {}", today(rates.peak) * amount.value)
        }
        (FieldId::Table(_, TableKey::Row), _) => {
            format!(
                "= {}, {} a day",
                counted(amount.value, "byte"),
                Bytes(today(rates.average).0 * DAY * amount.value)
            )
        }
        (FieldId::Cluster(ClusterKey::Data), _) => {
            format!("= {amount}, with {} free", print::share(analysis.inputs.scenario.headroom()))
        }
        (FieldId::Table(_, TableKey::Ttl) | FieldId::Table(_, TableKey::Grace), _)
            if amount.value >= 60.0 =>
        {
            format!("= {amount}, {} s", print::digits(amount.value, 3))
        }
        (FieldId::Cluster(ClusterKey::Rf), _) => {
            format!("= {} in each DC", counted(amount.value, "replica"))
        }
        (FieldId::Cluster(ClusterKey::Dcs), _) => {
            format!("= {}", counted(amount.value, "data centre"))
        }
        (FieldId::Table(_, TableKey::Bucket), Unit::Calendar) => {
            format!("= {amount}, sized as {} days", count(amount.value / DAY))
        }
        _ => format!("= {amount}"),
    }
}

fn both_ways(rate: Rate) -> String {
    let daily = count(rate.0 * DAY);
    match rate.0 >= 0.1 {
        true => format!("= {rate}, {daily} a day"),
        false => format!("= {daily} a day, one every {}", 1.0 / rate),
    }
}

/// The number that a field's slider points at, where the field holds a multiple, a share or
/// nothing.
pub fn slid_to(key: FieldId, analysis: &Analysis) -> Value {
    let rates = analysis.plan.rates;
    match key {
        FieldId::Table(_, TableKey::Peak) => Value::Number(rates.peak.0 / rates.growth),
        FieldId::Table(_, TableKey::Hot) => {
            Value::Number(rates.hot.unwrap_or_default().0 / rates.growth)
        }
        _ => analysis.inputs.value(key).unwrap_or(Value::Number(0.0)),
    }
}
