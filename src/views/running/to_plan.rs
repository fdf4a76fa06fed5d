//! A running cluster's figures as a plan.

use super::forecast::Forecast;
use crate::base::units::{Bandwidth, Bytes, DAY, Rate, Seconds};
use crate::plan::scenario::{
    ASSUMED, Change, Cluster, ClusterKey, Inputs, ObservedKey, Screen, Tab, TableId, TableKey,
    ViewKey,
};
use crate::views::FieldId;

/// A plan of the cluster as it is.
pub fn to_plan(inputs: &Inputs, forecast: &Forecast) -> Change {
    let observed = &inputs.observed;
    let table = |key: TableKey| key.of(TableId::FIRST);
    let typed = FieldId::all().filter(|field| field.is_planned() && inputs.is_typed(*field));
    let mut change = typed.fold(Change::new("Plan with these figures"), Change::clear);
    let copied = [
        (ClusterKey::Rf.into(), ObservedKey::Rf),
        (ClusterKey::Dcs.into(), ObservedKey::Dcs),
        (ClusterKey::Racks.into(), ObservedKey::Racks),
        (ClusterKey::Nodes.into(), ObservedKey::Nodes),
        (ClusterKey::Disk.into(), ObservedKey::Disk),
        (ClusterKey::Headroom.into(), ObservedKey::Headroom),
        (table(TableKey::Ttl), ObservedKey::Ttl),
        (table(TableKey::Grace), ObservedKey::Grace),
        (table(TableKey::Window), ObservedKey::Window),
        (table(TableKey::Bucket), ObservedKey::Bucket),
        (table(TableKey::Compression), ObservedKey::Compression),
    ];
    for (field, from) in copied {
        if let Some(amount) = observed.value(from).and_then(|value| from.field().amount(value)) {
            change = change.amount(field, amount);
        }
    }

    let (horizon, intake) = from_empty(&inputs.scenario.cluster, forecast);
    if observed.ttl().is_none() {
        change = change.text(table(TableKey::Ttl), "forever");
        change = change.set(ClusterKey::Horizon, (horizon.0 / DAY).ceil() * DAY);
    }
    let (rate, row) = rate_and_row(inputs, forecast, intake);
    let mut assumed = Vec::new();
    if observed.rate().is_none() && observed.row().is_none() {
        assumed.extend([TableKey::Rate, TableKey::Row]);
    }
    if !observed.is_typed(ObservedKey::Ttl) {
        assumed.push(TableKey::Ttl);
    }
    let assumed: Vec<&str> = assumed.into_iter().map(|key| key.field().name).collect();
    change
        .rounded(table(TableKey::Rate), rate.0)
        .rounded(table(TableKey::Row), row.0)
        .rounded(ClusterKey::Imbalance, forecast.skew - 1.0)
        .edit(ASSUMED, &assumed.join(","))
        .choose(ViewKey::Screen, Screen::Plan)
        .choose(ViewKey::Tab, Tab::Overview)
}

/// The horizon, and what a node takes in, for a plan that starts from an empty table. With no TTL,
/// the time that today's data took to write is added to the horizon.
fn from_empty(cluster: &Cluster, forecast: &Forecast) -> (Seconds, Bandwidth) {
    let by_then = forecast.table + forecast.intake * cluster.horizon();
    let (_, furthest) = ClusterKey::Horizon.field().bounds;
    let horizon = if forecast.intake.0 > 0.0 {
        Seconds((by_then / forecast.intake).0.min(furthest))
    } else {
        cluster.horizon()
    };
    let intake = match forecast.expiry {
        Some(_) => forecast.intake + forecast.trend,
        None => Bandwidth(by_then.0 / horizon.0),
    };
    (horizon, intake)
}

/// A paste tells bytes and not rows. Where neither the rate nor the row size was typed, the plan's
/// row size stands in, and the rate follows from it.
fn rate_and_row(inputs: &Inputs, forecast: &Forecast, intake: Bandwidth) -> (Rate, Bytes) {
    let observed = &inputs.observed;
    let nodes_a_copy = (forecast.nodes / observed.rf()).max(1.0);
    let written = intake * observed.compression().unwrap_or(1.0) * nodes_a_copy;
    let from_rate = observed.rate().map(|rate| Bytes(written.0 / rate.0));
    let from_rate = from_rate.filter(|row| TableKey::Row.field().allows(row.0));
    let row = observed.row().or(from_rate).unwrap_or(inputs.scenario.table.row());
    (observed.rate().unwrap_or(Rate(written.0 / row.0)), row)
}
