//! The load on each shape of the catalogue.

use super::catalogue::{LIST_PRICES, Price, SHAPES, Shape};
use super::{Cost, Market, is_prepaid};
use crate::base::units::{Bytes, GIB, exceeds};
use crate::base::working::Recorder;
use crate::plan::advice::unpinned;
use crate::plan::memory::{Memory, TYPICAL_VCPUS, in_gib};
use crate::plan::nodes::Nodes;
use crate::plan::scenario::{Change, Cluster, ClusterKey, Mark, Value};
use crate::plan::{Case, Given, Load, nodes};

/// What the user says of a machine of their own, which does not hold for another.
const OF_THEIR_MACHINE: [ClusterKey; 2] = [ClusterKey::Purchase, ClusterKey::IncludedDisk];

/// Why a shape is not advised.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rejection {
    TooDense,
    /// With the memory that it would need.
    TooLittleMemory(Bytes),
    TooFewCores,
    NoPrepaidPrice,
}

/// A shape, with the nodes and the bill that it leads to.
pub struct Fit {
    pub shape: &'static Shape,
    pub nodes: Nodes,
    pub cost: Cost,
    pub rejection: Option<Rejection>,
}

/// The fields that say what a shape has.
fn parts(shape: &Shape) -> impl Iterator<Item = (ClusterKey, f64)> {
    let disk = shape.disk_gb.map(|disk| (ClusterKey::Disk, disk * 1e9));
    [(ClusterKey::Vcpus, shape.vcpus)].into_iter().chain(disk)
}

/// Typed limits keep their value per vCPU.
fn limits(cluster: &Cluster, shape: &Shape) -> impl Iterator<Item = (ClusterKey, f64)> {
    cluster.limits_times(shape.vcpus / cluster.vcpus())
}

/// Sizes the cluster for a shape, and leaves pins and a monthly price alone. A shape is rented, so
/// the prices of a machine that is bought go.
pub fn choose(cluster: &Cluster, shape: &Shape) -> Change {
    let change = Change::new(format!("Use {}", shape.name))
        .text(ClusterKey::Shape, &shape.name)
        .text(ClusterKey::Ram, &in_gib(Bytes(shape.ram_gib * GIB)));
    let set = |change: Change, (key, number): (ClusterKey, f64)| change.set(key, number);
    let scaled = limits(cluster, shape).fold(Change::default(), set).marked(Mark::Assumed);
    let change = parts(shape).fold(change, set).then(scaled);
    if cluster.purchase().is_some() { at_its_list_price(change) } else { change }
}

fn at_its_list_price(mut change: Change) -> Change {
    change.label += " at its list price";
    let change = OF_THEIR_MACHINE.into_iter().fold(change, Change::clear);
    change.edit(&LIST_PRICES[Price::Node as usize].key(), "")
}

/// Makes the plan what [`fit`] priced. The label says if a price or a pinned count goes.
pub fn adopt(case: Case, market: &Market, shape: &Shape) -> Change {
    let (cluster, mut change) = (case.cluster(), choose(case.cluster(), shape));
    let is_their_own =
        market.prices.has_own_node_price || cluster.is_typed(ClusterKey::IncludedDisk);
    if is_their_own && market.shape != Some(shape) && cluster.purchase().is_none() {
        change = at_its_list_price(change);
    }
    unpinned(case, change)
}

/// Whether the cluster's nodes are as this shape would make them.
pub fn is_sized_for(cluster: &Cluster, shape: &Shape) -> bool {
    let ram = cluster.is_typed(ClusterKey::Ram).then_some((ClusterKey::Ram, shape.ram_gib * GIB));
    parts(shape).chain(ram).all(|(key, number)| {
        let is_derived = key == ClusterKey::Disk && cluster.fills_to().is_some();
        let now = cluster.value(key).and_then(Value::number).filter(|_| !is_derived);
        now.is_some_and(|now| !exceeds(now, number) && !exceeds(number, now))
    })
}

/// Prices a shape: the chosen one at the user's own price, if any, and the others at their list's.
pub fn fit(cluster: &Cluster, load: &Load, market: &Market, shape: &'static Shape) -> Fit {
    let (mut on_shape, mut market) = (cluster.clone(), *market);
    on_shape.set(ClusterKey::Nodes, None);
    for (key, number) in parts(shape).chain(limits(cluster, shape)) {
        on_shape.set(key, Some(number.into()));
    }
    if market.shape != Some(shape) || cluster.purchase().is_some() {
        (market.shape, market.prices.has_own_node_price) = (Some(shape), false);
        OF_THEIR_MACHINE.into_iter().for_each(|key| on_shape.set(key, None));
    }
    let given = Given::new(&on_shape, Recorder::OFF);
    let nodes = nodes::size(given, load);
    let memory = Memory::of(&on_shape, load, &nodes).needed;
    // Typing so few vCPUs asks for small machines, and a cluster at its minimum has no more of
    // them.
    let may_be_small =
        cluster.vcpus() < TYPICAL_VCPUS || nodes.per_dc <= cluster.rf().max(cluster.racks());
    let rejection = if nodes.are_too_dense(cluster) {
        Some(Rejection::TooDense)
    } else if exceeds(memory.0, shape.ram_gib * GIB) {
        Some(Rejection::TooLittleMemory(memory))
    } else if shape.vcpus < TYPICAL_VCPUS && !may_be_small {
        Some(Rejection::TooFewCores)
    } else if is_prepaid(cluster) && shape.prepaid_yearly.is_none() {
        Some(Rejection::NoPrepaidPrice)
    } else {
        None
    };
    Fit { shape, cost: market.cost(given, load, &nodes), nodes, rejection }
}

/// The cheapest first, and the rejected last.
pub fn ranked(cluster: &Cluster, load: &Load, market: &Market) -> Vec<Fit> {
    let mut fits: Vec<Fit> = SHAPES.iter().map(|shape| fit(cluster, load, market, shape)).collect();
    fits.sort_by(|left, right| {
        let by_rejection = left.rejection.is_some().cmp(&right.rejection.is_some());
        by_rejection.then(left.cost.total.0.total_cmp(&right.cost.total.0))
    });
    fits
}

/// The cheapest that is not rejected, if any.
pub fn best(case: Case, market: &Market) -> Option<Fit> {
    ranked(case.cluster(), &case.plan.load, market).into_iter().find(|fit| fit.rejection.is_none())
}
