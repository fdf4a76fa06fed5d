//! The line under a field that says how its text was read, and what follows from it.

use super::Analysis;
use super::controls::in_force;
use crate::base::units::print::{capitalised, count, counted, listed, share};
use crate::base::units::{Amount, DAY, Rate, Seconds, Unit};
use crate::plan::TableCase;
use crate::plan::scenario::{
    Cluster, ClusterKey, FieldId, Kind, Range, Strategy, TableId, TableKey, TableKind, Value,
};
use crate::plan::table::compaction;

/// Empty where it would only repeat the text.
pub(super) fn echo(id: FieldId, analysis: &Analysis) -> String {
    let (field, text) = (id.field(), analysis.inputs.draft.get(id));
    let table = match id {
        FieldId::Table(table, key) if table.0 < analysis.plan.tables.len() => {
            Some((analysis.case().table(table), key))
        }
        _ => None,
    };
    let Some(amount) = in_force(id, analysis) else {
        return match (analysis.inputs.value(id), table) {
            (Some(Value::Forever), _) => "Rows never expire".to_owned(),
            (Some(Value::Wholes(list)), _) if id == ClusterKey::Standby.into() => {
                standby(analysis.cluster(), &list)
            }
            (Some(list @ Value::Wholes(_)), _) => format!("= {}", field.print(list)),
            (_, Some((case, key))) => of_a_choice(analysis, case, key),
            _ => String::new(),
        };
    };
    if let Some(Ok(range)) = Range::read(field, text) {
        let [low, high] = range.ends(field).map(|end| field.print(end));
        return format!("= {low} to {high}, middle {amount}");
    }
    if let Some(overruled) = table.and_then(|(case, key)| overruled(case, key)) {
        return overruled;
    }
    let consequence = match (id, table) {
        (_, Some((case, key))) => of_a_table(case, key, amount),
        (FieldId::Cluster(key), _) => of_the_cluster(analysis, key),
        _ => None,
    };
    match (is_on_show(id, analysis, amount), consequence) {
        (true, consequence) => capitalised(&consequence.unwrap_or_default()),
        (false, Some(consequence)) if !(text.contains("day") && consequence.ends_with("a day")) => {
            format!("= {amount}, {consequence}")
        }
        (false, _) => format!("= {amount}"),
    }
}

/// Whether the field already shows its value as it would be printed.
fn is_on_show(id: FieldId, analysis: &Analysis, amount: Amount) -> bool {
    let bare = |text: &str| text.replace(' ', "").to_ascii_lowercase();
    let text = bare(analysis.inputs.draft.get(id));
    if text.is_empty() {
        return id == ClusterKey::Data.into() || analysis.inputs.default_of(id).is_some();
    }
    // A letter alone could be months or minutes, so a time is always spelled out.
    text == bare(&amount.to_string()) || (id.field().kind == Kind::Whole && text == amount.exact())
}

fn of_the_cluster(analysis: &Analysis, key: ClusterKey) -> Option<String> {
    let has_many_headrooms =
        analysis.inputs.scenario.has_several_tables() && analysis.cluster().headroom().is_none();
    match key {
        ClusterKey::Data => Some(format!("leaves {} free", share(analysis.plan.nodes.headroom))),
        ClusterKey::Headroom if has_many_headrooms => Some("over all tables".to_owned()),
        _ => None,
    }
}

fn standby(cluster: &Cluster, list: &[u8]) -> String {
    let numbers = list.iter().filter(|number| **number > 0);
    match numbers.clone().find(|number| f64::from(**number) > cluster.dc_count()) {
        Some(missing) => {
            format!("There is no DC {missing}: the plan has {}.", count(cluster.dc_count()))
        }
        None => format!("= DC {}", listed(&numbers.map(u8::to_string).collect::<Vec<_>>())),
    }
}

/// For a table's fields that hold no quantity.
fn of_a_choice(analysis: &Analysis, case: TableCase, key: TableKey) -> String {
    match key {
        TableKey::Name => match analysis.inputs.draft.get(case.field(key)).trim() {
            typed if typed.is_empty() || typed == case.name() => String::new(),
            _ => format!("That name is taken, so this is {}", case.name()),
        },
        TableKey::Write if case.table.write() != case.table.chosen_write() => {
            format!("At {}, these are transactions", case.table.write_level().label())
        }
        TableKey::Compaction => {
            let strategy = case.plan.compaction.strategy;
            let is_replaced =
                case.table.strategy() == Some(Strategy::Ucs) && strategy != Strategy::Ucs;
            let why = if is_replaced { ", as this database has no UCS" } else { "" };
            format!("= {}{why}", compaction::name(strategy, case.whole.cluster().engine()))
        }
        _ => String::new(),
    }
}

/// Where another field keeps the typed value from standing.
fn overruled(case: TableCase, key: TableKey) -> Option<String> {
    let rates = case.plan.rates;
    let peak = rates.peak / rates.growth;
    Some(match key {
        TableKey::Peak if rates.is_peak_replaced => {
            format!("Below the write rate, so {peak} is used")
        }
        TableKey::Hot if rates.is_hot_raised => {
            format!("Below the typical key, so raised to {}", rates.hot? / rates.growth)
        }
        TableKey::Hot if rates.is_hot_capped => format!("Above the peak, so capped at {peak}"),
        _ => return None,
    })
}

/// The same value in another light.
fn of_a_table(case: TableCase, key: TableKey, amount: Amount) -> Option<String> {
    let (rates, row) = (case.plan.rates, case.table.row());
    let (average, peak) = (rates.average / rates.growth, rates.peak / rates.growth);
    let is_of_a_key = matches!(key, TableKey::Hot | TableKey::Typical | TableKey::Burst);
    Some(match (key, amount.unit) {
        (TableKey::Rate, Unit::Factor) => {
            format!("{average}, following {}", case.whole.scenario.name(TableId::FIRST))
        }
        (TableKey::Rate | TableKey::Peak, _) if average.0 == 0.0 => "no writes".to_owned(),
        (TableKey::Rate, Unit::DailyBytes) => format!("{} a day", counted(average.0 * DAY, "row")),
        (TableKey::Holds, _) if amount.value == 0.0 => "empty".to_owned(),
        (TableKey::Holds, Unit::Bytes) => counted(case.plan.rows_today, "row"),
        (TableKey::Holds, _) => format!("{} of rows", row * case.plan.rows_today),
        (TableKey::Peak, Unit::Factor) => peak.to_string(),
        (TableKey::Peak, _) => format!("{} the average", Unit::Factor.of(rates.peak_ratio)),
        (TableKey::Reads, Unit::Factor) => format!("{} at the peak", peak * amount.value),
        (TableKey::Rate, _) => the_other_way(Rate(amount.value)),
        (_, Unit::Rate) if is_of_a_key => the_other_way(Rate(amount.value)),
        _ if is_of_a_key => format!("{} of the peak’s {peak}", peak * amount.value),
        (TableKey::Row, _) if case.table.kind() != TableKind::State => {
            format!("{} a day", average * row * Seconds(DAY))
        }
        (TableKey::Bucket, _) if !case.plan.partition?.has_a_bucket => "all in one".to_owned(),
        (TableKey::Bucket, Unit::Calendar) => {
            format!("sized as {} days", count(amount.value / DAY))
        }
        _ => return None,
    })
}

fn the_other_way(rate: Rate) -> String {
    if rate.0 >= 0.1 {
        format!("{} a day", count(rate.0 * DAY))
    } else {
        format!("one every {}", 1.0 / rate)
    }
}
