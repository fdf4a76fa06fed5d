//! The load on each shape of the catalogue.

use super::catalogue::{SHAPES, Shape};
use super::{Cost, Market, is_prepaid};
use crate::base::units::exceeds;
use crate::base::working::Recorder;
use crate::plan::nodes::Nodes;
use crate::plan::scenario::{Change, Cluster, ClusterKey, Value};
use crate::plan::{Given, Load, nodes};

/// Why a shape is not advised.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rejection {
    TooDense,
    NoPrepaidPrice,
}

/// A shape, with the nodes and the bill that it leads to.
pub struct Fit {
    pub shape: &'static Shape,
    pub nodes: Nodes,
    pub cost: Cost,
    pub rejection: Option<Rejection>,
}

/// The fields that a shape sets. Typed limits keep their value per vCPU; default ones follow by
/// themselves.
fn settings(cluster: &Cluster, shape: &Shape) -> impl Iterator<Item = (ClusterKey, f64)> {
    let scale = shape.vcpus / cluster.vcpus();
    let scaled = move |key: ClusterKey| {
        let (least, most) = key.field().bounds;
        Some((key, (cluster.typed(key)?.number()? * scale).clamp(least, most)))
    };
    let limits = [ClusterKey::NodeWrites, ClusterKey::NodeReads, ClusterKey::NodeBandwidth];
    let disk = shape.disk_gb.map(|disk| (ClusterKey::Disk, disk * 1e9));
    limits.into_iter().filter_map(scaled).chain([(ClusterKey::Vcpus, shape.vcpus)]).chain(disk)
}

/// Makes the cluster's nodes this shape.
pub fn adopt(cluster: &Cluster, shape: &Shape) -> Change {
    let change = Change::new(format!("Use {}", shape.name))
        .text(ClusterKey::Shape, &shape.name)
        .clear(ClusterKey::Nodes)
        .edit("price.node", "");
    settings(cluster, shape).fold(change, |change, (key, number)| change.set(key, number))
}

/// Whether the cluster's nodes are as this shape would make them.
pub fn is_sized_for(cluster: &Cluster, shape: &Shape) -> bool {
    settings(cluster, shape).all(|(key, number)| {
        let is_derived = key == ClusterKey::Disk && cluster.fills_to().is_some();
        let now = cluster.value(key).and_then(Value::number).filter(|_| !is_derived);
        now.is_some_and(|now| !exceeds(now, number) && !exceeds(number, now))
    })
}

/// Prices a shape. `market` is scratch space, and comes back set to that shape.
pub fn fit(cluster: &Cluster, load: &Load, market: &mut Market, shape: &'static Shape) -> Fit {
    let mut on_shape = cluster.clone();
    on_shape.set(ClusterKey::Nodes, None);
    for (key, number) in settings(cluster, shape) {
        on_shape.set(key, Some(number.into()));
    }
    market.shape = Some(shape);
    market.prices.has_own_node_price = false;
    let given = Given::new(&on_shape, Recorder::OFF);
    let nodes = nodes::size(given, load);
    let rejection = if nodes.are_too_dense(cluster) {
        Some(Rejection::TooDense)
    } else if is_prepaid(cluster) && shape.prepaid_yearly.is_none() {
        Some(Rejection::NoPrepaidPrice)
    } else {
        None
    };
    Fit { shape, cost: market.cost(given, load, &nodes), nodes, rejection }
}

/// The cheapest first, and the rejected last.
pub fn ranked(cluster: &Cluster, load: &Load, market: &Market) -> Vec<Fit> {
    let mut market = market.clone();
    let mut fits: Vec<Fit> =
        SHAPES.iter().map(|shape| fit(cluster, load, &mut market, shape)).collect();
    fits.sort_by(|left, right| {
        let by_rejection = left.rejection.is_some().cmp(&right.rejection.is_some());
        by_rejection.then(left.cost.total.0.total_cmp(&right.cost.total.0))
    });
    fits
}
