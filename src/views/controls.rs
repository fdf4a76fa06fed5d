//! The declared fields as controls: each with its reading echoed, and where its value came from.

use super::{Analysis, Control, cards};
use crate::base::units::print::{
    count, counted, {self},
};
use crate::base::units::{Amount, Bytes, DAY, Quantity, Rate, Unit};
use crate::base::working::Recorder;
use crate::plan::Given;
use crate::plan::nodes::usable_disk;
use crate::plan::scenario::{Fallback, FieldError, Key, Kind, Origin, Range, Value};

/// A titled run of fields in the sidebar.
pub struct Group {
    pub title: &'static str,
    pub keys: &'static [Key],
    /// Open groups make the first screen; the others wait behind their titles.
    pub is_open: bool,
}

const fn group(title: &'static str, is_open: bool, keys: &'static [Key]) -> Group {
    Group { title, keys, is_open }
}

pub static PLAN_GROUPS: [Group; 6] = {
    use Key::*;
    [
        group("Workload", true, &[Rate, Peak, Row, Ttl, Hot]),
        group("Cluster", true, &[Rf, Dcs, Disk, Data]),
        group(
            "Reads and growth",
            false,
            &[Reads, Page, Span, ReadLevel, Typical, Burst, Growth, Horizon],
        ),
        group(
            "Companion tables",
            false,
            &[
                LookupRows,
                LookupRow,
                LookupTtl,
                CounterRows,
                CounterRow,
                CounterTtl,
                LwtRows,
                LwtRow,
                LwtTtl,
            ],
        ),
        group(
            "Assumptions",
            false,
            &[
                Engine,
                Compression,
                Overhead,
                Headroom,
                Imbalance,
                Racks,
                OtherRf,
                Vcpus,
                NodeWrites,
                NodeReads,
                NodeBandwidth,
                Load,
                PartitionSize,
                PartitionRows,
                PartitionWrites,
            ],
        ),
        group("Pin my own design", false, &[Bucket, Shards, Window, Grace, Nodes]),
    ]
};

pub static CLUSTER_GROUPS: [Group; 5] = {
    use Key::*;
    [
        group(
            "Nodes",
            true,
            &[
                ClusterNodes,
                ClusterDisk,
                ClusterLoad,
                ClusterFullest,
                ClusterSnapshots,
                ClusterGrowth,
            ],
        ),
        group("The table that grows", true, &[ClusterTtl, ClusterAge, ClusterGrace, ClusterWindow]),
        group(
            "More of the table",
            false,
            &[
                ClusterTable,
                ClusterCompression,
                ClusterPartition,
                ClusterBucket,
                ClusterSstables,
                ClusterTombstones,
                ClusterRate,
                ClusterRow,
            ],
        ),
        group(
            "The ring",
            false,
            &[ClusterRf, ClusterDcs, ClusterRacks, ClusterSmallestRack, ClusterDown, ClusterMoving],
        ),
        group("The forecast", false, &[ClusterHeadroom, ClusterNewTtl, ClusterDate]),
    ]
};

pub fn control(key: Key, analysis: &Analysis, error: Option<&FieldError>) -> Control {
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
        analysis.scenario.choice(key).clone_into(&mut control.fallback);
        return control;
    }
    control.fallback = match (field.fallback, analysis.scenario.default_of(key)) {
        (Fallback::Absent(word), _) => word.to_owned(),
        (_, default) => default
            .map(|value| field.amount(value).map_or_else(|| field.print(value), Amount::compact))
            .unwrap_or_default(),
    };
    control.origin = match analysis.origin(key) {
        _ if !(key.is_planned() || key.is_of_cluster()) || key == Key::Data => "",
        Origin::Given => "given",
        Origin::Assumed if is_the_vendors(key, analysis) => "vendor’s",
        Origin::Assumed => "assumed",
        Origin::Absent => "",
    }
    .to_owned();
    control
}

pub fn is_the_vendors(key: Key, analysis: &Analysis) -> bool {
    matches!(key, Key::NodeWrites | Key::NodeReads)
        && analysis.scenario.is_scylladb()
        && !analysis.scenario.is_typed(key)
}

/// The value in force: typed, default, or the planner's.
pub fn in_force(key: Key, analysis: &Analysis) -> Option<Amount> {
    let Analysis { plan, scenario, .. } = analysis;
    match key {
        Key::Data => Some(usable_disk(Given::new(scenario, Recorder::OFF)).value.amount()),
        Key::Bucket | Key::Shards | Key::Window | Key::Grace | Key::Nodes => {
            cards::answer(plan, key)
        }
        _ => key.field().amount(scenario.value(key)?),
    }
}

fn echo(key: Key, analysis: &Analysis) -> String {
    let rates = analysis.plan.rates;
    let today = |rate: Rate| rate / rates.growth;
    let value = analysis.scenario.value(key);
    let field = key.field();
    let amount = match (in_force(key, analysis), value) {
        (Some(amount), _) => amount,
        (_, Some(Value::Forever)) => return "= no TTL: kept for ever".to_owned(),
        (_, Some(list @ Value::Wholes(_))) => return format!("= {}", field.print(list)),
        _ => return String::new(),
    };
    if let Some(Ok(range)) = Range::read(field, analysis.draft.get(key)) {
        let [low, high] = range.ends(field).map(|end| field.print(end));
        return format!("= {low} to {high}, middle {amount}");
    }
    match (key, amount.unit) {
        (Key::Peak, _) if rates.is_peak_replaced => {
            format!("Below ingest, so the default is used: {}", today(rates.peak))
        }
        (Key::Peak, _) => format!(
            "= {}, {} ingest",
            today(rates.peak),
            Unit::Factor.of(rates.peak / rates.average)
        ),
        (Key::Hot, _) if rates.is_hot_raised => {
            format!("Below the typical key, so raised to {}", today(rates.hot.unwrap_or_default()))
        }
        (Key::Hot, _) if rates.is_hot_capped => {
            format!("Above the peak, so capped at {}", today(rates.peak))
        }
        (Key::Rate | Key::Hot | Key::Typical | Key::Burst, Unit::Rate) => {
            both_ways(Rate(amount.value))
        }
        (Key::Hot | Key::Typical | Key::Burst, _) => {
            format!("= {amount} of the peak, {}", today(rates.peak) * amount.value)
        }
        (Key::Row, _) => {
            format!(
                "= {}, {} a day",
                counted(amount.value, "byte"),
                Bytes(today(rates.average).0 * DAY * amount.value)
            )
        }
        (Key::Data, _) => {
            format!("= {amount}, with {} free", print::share(analysis.number(Key::Headroom)))
        }
        (Key::Ttl | Key::Grace, _) if amount.value >= 60.0 => {
            format!("= {amount}, {} s", print::digits(amount.value, 3))
        }
        (Key::Rf, _) => format!("= {} in each DC", counted(amount.value, "replica")),
        (Key::Dcs, _) => format!("= {}", counted(amount.value, "data centre")),
        (Key::Bucket, Unit::Calendar) => {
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
pub fn slid_to(key: Key, analysis: &Analysis) -> Value {
    let rates = analysis.plan.rates;
    match key {
        Key::Peak => Value::Number(rates.peak.0 / rates.growth),
        Key::Hot => Value::Number(rates.hot.unwrap_or_default().0 / rates.growth),
        _ => analysis.scenario.value(key).unwrap_or(Value::Number(0.0)),
    }
}
