//! The line under a field that says how its text was read.

use super::Analysis;
use super::controls::in_force;
use crate::base::units::print::{count, counted, digits, listed, share};
use crate::base::units::{Amount, DAY, MINUTE, Rate, Seconds, Unit};
use crate::plan::TableCase;
use crate::plan::scenario::{
    Cluster, ClusterKey, FieldId, Range, TableId, TableKey, TableKind, Value,
};
use crate::plan::table::compaction;

/// Empty where there is nothing to say.
pub(super) fn echo(id: FieldId, analysis: &Analysis) -> String {
    let field = id.field();
    let table = match id {
        FieldId::Table(table, key) if table.0 < analysis.plan.tables.len() => {
            Some((analysis.case().table(table), key))
        }
        _ => None,
    };
    let Some(amount) = in_force(id, analysis) else {
        return match (analysis.inputs.value(id), table) {
            (Some(Value::Forever), _) => "= no TTL: kept for ever".to_owned(),
            (Some(Value::Wholes(list)), _) if id == ClusterKey::Standby.into() => {
                standby(analysis.cluster(), &list)
            }
            (Some(list @ Value::Wholes(_)), _) => format!("= {}", field.print(list)),
            (_, Some((case, key))) => of_a_choice(analysis, case, key),
            _ => String::new(),
        };
    };
    if let Some(Ok(range)) = Range::read(field, analysis.inputs.draft.get(id)) {
        let [low, high] = range.ends(field).map(|end| field.print(end));
        return format!("= {low} to {high}, middle {amount}");
    }
    let particular = match (id, table) {
        (_, Some((case, key))) => of_a_table(case, key, amount),
        (FieldId::Cluster(key), _) => of_the_cluster(analysis, key, amount),
        _ => None,
    };
    particular.unwrap_or_else(|| format!("= {amount}"))
}

fn of_the_cluster(analysis: &Analysis, key: ClusterKey, amount: Amount) -> Option<String> {
    let scenario = &analysis.inputs.scenario;
    Some(match key {
        ClusterKey::Data => {
            format!("= {amount}, with {} free", share(scenario.headroom(TableId::FIRST)))
        }
        ClusterKey::Rf => format!("= {} in each DC", counted(amount.value, "replica")),
        ClusterKey::Dcs => format!("= {}", counted(amount.value, "data centre")),
        ClusterKey::Headroom
            if scenario.has_several_tables() && !scenario.cluster.is_typed(key) =>
        {
            format!("= {amount} over all tables, each with its own")
        }
        _ => return None,
    })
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
        TableKey::Kind => match case.table.kind() {
            TableKind::Series => "Appended, and read by time",
            TableKind::Lookup => "Appended, and found by id",
            TableKind::State => "Overwritten, or never changed",
        }
        .to_owned(),
        TableKey::Name => match analysis.inputs.draft.get(case.field(key)).trim() {
            typed if typed.is_empty() || typed == case.name() => String::new(),
            _ => format!("That name is taken, so this is {}", case.name()),
        },
        TableKey::Write if case.table.write() != case.table.chosen_write() => {
            format!("At {}, these are transactions", case.table.write_level().label())
        }
        TableKey::Compaction => {
            let strategy = case.plan.compaction.strategy;
            let is_replaced = case.table.strategy().is_some_and(|pinned| pinned != strategy);
            let why = if is_replaced { ", as this engine has no UCS" } else { "" };
            format!("= {}{why}", compaction::name(strategy, case.whole.cluster().engine()))
        }
        _ => String::new(),
    }
}

fn of_a_table(case: TableCase, key: TableKey, amount: Amount) -> Option<String> {
    let (rates, row) = (case.plan.rates, case.table.row());
    let today = |rate: Rate| rate / rates.growth;
    let (average, peak) = (today(rates.average), today(rates.peak));
    Some(match (key, amount.unit) {
        (TableKey::Rate, Unit::Factor) => {
            format!(
                "= {amount} the rows of {}: {average}",
                case.whole.scenario.name(TableId::FIRST)
            )
        }
        (TableKey::Rate, _) if average.0 == 0.0 => "= no writes".to_owned(),
        (TableKey::Rate, Unit::DailyBytes) => {
            format!("= {} a day, at {row} each", counted(average.0 * DAY, "row"))
        }
        (TableKey::Holds, _) if amount.value == 0.0 => "= empty".to_owned(),
        (TableKey::Holds, _) => {
            format!("= {}, {}", counted(case.plan.rows_today, "row"), row * case.plan.rows_today)
        }
        (TableKey::Peak, _) if rates.is_peak_replaced => {
            format!("Below ingest, so the default is used: {peak}")
        }
        (TableKey::Peak, _) if average.0 == 0.0 => format!("= {peak}"),
        (TableKey::Peak, _) => format!("= {peak}, {} ingest", Unit::Factor.of(rates.peak_ratio)),
        (TableKey::Hot, _) if rates.is_hot_raised => {
            format!("Below the typical key, so raised to {}", today(rates.hot?))
        }
        (TableKey::Hot, _) if rates.is_hot_capped => format!("Above the peak, so capped at {peak}"),
        (TableKey::Rate | TableKey::Hot | TableKey::Typical | TableKey::Burst, Unit::Rate) => {
            both_ways(Rate(amount.value))
        }
        (TableKey::Hot | TableKey::Typical | TableKey::Burst, _) => {
            format!("= {amount} of the peak, {}", peak * amount.value)
        }
        (TableKey::Row, _) if case.table.kind() == TableKind::State => {
            format!("= {}", counted(row.0, "byte"))
        }
        (TableKey::Row, _) => {
            format!("= {}, {} a day", counted(row.0, "byte"), average * row * Seconds(DAY))
        }
        (TableKey::Ttl | TableKey::Grace, _) if amount.value >= MINUTE => {
            format!("= {amount}, {} s", digits(amount.value, 3))
        }
        (TableKey::Bucket, Unit::Calendar) => {
            format!("= {amount}, sized as {} days", count(amount.value / DAY))
        }
        _ => return None,
    })
}

fn both_ways(rate: Rate) -> String {
    let daily = count(rate.0 * DAY);
    if rate.0 >= 0.1 {
        format!("= {rate}, {daily} a day")
    } else {
        format!("= {daily} a day, one every {}", 1.0 / rate)
    }
}
