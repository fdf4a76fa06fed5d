//! A running cluster's figures as a plan.

use super::forecast::Forecast;
use crate::base::units::{Bandwidth, Bytes, DAY, Rate, Seconds};
use crate::plan::scenario::{
    Change, Cluster, ClusterKey, Edit, Inputs, ObservedKey, Screen, Tab, TableId, TableKey, ViewKey,
};

/// A plan of the cluster as it is.
pub fn to_plan(inputs: &Inputs, forecast: &Forecast) -> Change {
    let observed = &inputs.observed;
    let mut change =
        Change::new("Plan with these figures").and(Edit::ClearPlan).open(TableId::FIRST);
    let copied = [
        (ClusterKey::Rf.into(), ObservedKey::Rf),
        (ClusterKey::Dcs.into(), ObservedKey::Dcs),
        (ClusterKey::Racks.into(), ObservedKey::Racks),
        (ClusterKey::Nodes.into(), ObservedKey::Nodes),
        (ClusterKey::Disk.into(), ObservedKey::Disk),
        (ClusterKey::Headroom.into(), ObservedKey::Headroom),
        (TableKey::Ttl.first(), ObservedKey::Ttl),
        (TableKey::Grace.first(), ObservedKey::Grace),
        (TableKey::Window.first(), ObservedKey::Window),
        (TableKey::Bucket.first(), ObservedKey::Bucket),
        (TableKey::Compression.first(), ObservedKey::Compression),
    ];
    for (field, from) in copied {
        if let Some(amount) = observed.value(from).and_then(|value| from.field().amount(value)) {
            change = change.amount(field, amount);
        }
    }

    let (horizon, intake) = from_empty(&inputs.scenario.cluster, forecast);
    if observed.ttl().is_none() {
        change = change.text(TableKey::Ttl.first(), "forever");
        change = change.set(ClusterKey::Horizon, (horizon.0 / DAY).ceil() * DAY);
    }
    let (rate, row) = rate_and_row(inputs, forecast, intake);
    let is_guessed = observed.rate().is_none() && observed.row().is_none();
    for (key, number) in [(TableKey::Rate, rate.0), (TableKey::Row, row.0)] {
        let text = key.field().rounded(number).exact();
        change = if is_guessed {
            change.assume(key.first(), &text)
        } else {
            change.text(key.first(), &text)
        };
    }
    if !observed.is_typed(ObservedKey::Ttl) {
        change = change.assume(TableKey::Ttl.first(), "forever");
    }
    change
        .rounded(ClusterKey::Imbalance, forecast.skew - 1.0)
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
    let row = observed.row().or(from_rate).unwrap_or(inputs.scenario.table(TableId::FIRST).row());
    (observed.rate().unwrap_or(Rate(written.0 / row.0)), row)
}
