//! The cluster's DCs, racks and nodes, and which of them are down.

use crate::plan::nodes::Nodes;
use crate::plan::scenario::{Cluster, Dc};

/// A DC, a rack in it or a node in that, each counted from 1. Links write it as `2.1.3`.
pub type Place = Vec<u32>;

/// One DC during an outage: its replication factor, and what is down in each rack.
#[derive(Clone, Debug, PartialEq)]
pub struct DcState {
    pub rf: u32,
    pub racks: Vec<Rack>,
}

/// A rack's count of nodes, and how many of those are down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rack {
    pub nodes: f64,
    pub down: f64,
}

impl DcState {
    /// The nodes in all its racks, whether up or down.
    pub fn nodes(&self) -> f64 {
        self.racks.iter().map(|rack| rack.nodes).sum()
    }

    /// The number of nodes that are still running.
    pub fn up(&self) -> f64 {
        self.racks.iter().map(|rack| rack.nodes - rack.down).sum()
    }
}

/// The DCs, racks and nodes that are down, which links write as `1.2,2.1.3`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outage(Vec<Place>);

impl Outage {
    /// Passes over what names no place.
    pub fn read(text: &str) -> Self {
        let place = |text: &str| {
            text.trim()
                .split('.')
                .map(|number| number.parse().ok().filter(|number| *number > 0))
                .collect::<Option<Place>>()
        };
        let mut places: Vec<Place> = text
            .split(',')
            .take(1_000)
            .filter_map(place)
            .filter(|place| place.len() <= 3)
            .collect();
        places.sort();
        places.dedup();
        Self(places)
    }

    /// Whether no place is listed as down.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether `place` is down, by itself or with the rack or DC that holds it.
    pub fn covers(&self, place: &[u32]) -> bool {
        self.0.iter().any(|down| place.starts_with(down))
    }

    /// The plan's cluster in this outage.
    pub fn dcs(&self, cluster: &Cluster, nodes: &Nodes) -> Vec<DcState> {
        let state = |(dc, number): (Dc, u32)| {
            let (nodes, racks) = (nodes.in_dc(dc), dc.racks.min(nodes.in_dc(dc)));
            // Nodes that do not divide evenly go to the first racks.
            let rack = |rack: u32| {
                self.rack([number, rack], ((nodes - f64::from(rack - 1)) / racks).ceil())
            };
            DcState { rf: dc.rf, racks: (1..=racks as u32).map(rack).collect() }
        };
        cluster.dcs().zip(1..).map(state).collect()
    }

    fn rack(&self, place: [u32; 2], nodes: f64) -> Rack {
        if self.covers(&place) {
            return Rack { nodes, down: nodes };
        }
        let is_one_of_its_nodes = |down: &&Place| {
            down.starts_with(&place) && down.get(2).is_some_and(|node| f64::from(*node) <= nodes)
        };
        Rack { nodes, down: self.0.iter().filter(is_one_of_its_nodes).count() as f64 }
    }
}
