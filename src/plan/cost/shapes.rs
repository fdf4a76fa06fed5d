//! The workload on each shape of the catalogue.

use super::catalogue::{SHAPES, Shape};
use super::{Cost, Market, is_prepaid};
use crate::base::units::exceeds;
use crate::plan::Plan;
use crate::plan::limits::DENSEST_NODE;
use crate::plan::scenario::{Change, ClusterKey, Scenario, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rejection {
    TooDense,
    NoPrepaidPrice,
}

pub struct Fit {
    pub shape: &'static Shape,
    pub plan: Plan,
    pub cost: Cost,
    pub rejection: Option<Rejection>,
}

/// The fields that a shape sets. Typed limits keep their value per vCPU; default ones follow by
/// themselves.
fn settings(scenario: &Scenario, shape: &Shape) -> impl Iterator<Item = (ClusterKey, f64)> {
    let scale = shape.vcpus / scenario.number(ClusterKey::Vcpus).unwrap_or(shape.vcpus);
    let scaled = move |key: ClusterKey| {
        let (least, most) = key.field().bounds;
        scenario
            .number(key)
            .filter(|_| scenario.is_typed(key))
            .map(|limit| (key, (limit * scale).clamp(least, most)))
    };
    let limits = [ClusterKey::NodeWrites, ClusterKey::NodeReads, ClusterKey::NodeBandwidth]
        .into_iter()
        .filter_map(scaled);
    limits
        .chain([(ClusterKey::Vcpus, shape.vcpus)])
        .chain(shape.disk_gb.map(|disk| (ClusterKey::Disk, disk * 1e9)))
}

pub fn adopt(scenario: &Scenario, shape: &Shape) -> Change {
    let change = Change::new(format!("Use {}", shape.name))
        .text(ClusterKey::Shape, &shape.name)
        .clear(ClusterKey::Nodes)
        .edit("price.node", "");
    settings(scenario, shape).fold(change, |change, (key, number)| change.set(key, number))
}

/// Whether the scenario's nodes are as this shape would make them.
pub fn is_sized_for(scenario: &Scenario, shape: &Shape) -> bool {
    settings(scenario, shape).all(|(key, number)| {
        scenario.number(key).is_some_and(|now| !exceeds(now, number) && !exceeds(number, now))
    })
}

/// Prices a shape. `market` is scratch space, and comes back set to that shape.
pub fn fit(scenario: &Scenario, market: &mut Market, shape: &'static Shape) -> Fit {
    let mut on_shape = scenario.without(ClusterKey::Nodes);
    settings(scenario, shape)
        .for_each(|(key, number)| on_shape.set(key, Some(Value::Number(number))));
    (market.shape, market.prices.has_own_node_price) = (Some(shape), false);
    let (plan, cost) = market.quote(&on_shape);
    let rejection = match () {
        () if exceeds(plan.nodes.data_per_node.0, DENSEST_NODE.0)
            && !scenario.cluster.is_scylladb() =>
        {
            Some(Rejection::TooDense)
        }
        () if is_prepaid(&scenario.cluster) && shape.prepaid_yearly.is_none() => {
            Some(Rejection::NoPrepaidPrice)
        }
        () => None,
    };
    Fit { shape, plan, cost, rejection }
}

/// The cheapest first, and the rejected last.
pub fn ranked(scenario: &Scenario, market: &Market) -> Vec<Fit> {
    let mut market = market.clone();
    let mut fits: Vec<Fit> = SHAPES.iter().map(|shape| fit(scenario, &mut market, shape)).collect();
    fits.sort_by(|left, right| {
        left.rejection
            .is_some()
            .cmp(&right.rejection.is_some())
            .then(left.cost.total.0.total_cmp(&right.cost.total.0))
    });
    fits
}
