//! The cluster's DCs, racks and nodes, and which of them are down.

use crate::plan::Plan;
use crate::plan::scenario::{ClusterKey, Scenario};

/// A DC, a rack in it or a node in that, each counted from 1. Links write it as `2.1.3`.
pub type Place = Vec<u32>;

#[derive(Clone, Debug, PartialEq)]
pub struct Dc {
    pub rf: u32,
    pub racks: Vec<Rack>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rack {
    pub nodes: f64,
    pub down: f64,
}

impl Dc {
    pub fn nodes(&self) -> f64 {
        self.racks.iter().map(|rack| rack.nodes).sum()
    }

    pub fn up(&self) -> f64 {
        self.racks.iter().map(|rack| rack.nodes - rack.down).sum()
    }
}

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

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn covers(&self, place: &[u32]) -> bool {
        self.0.iter().any(|down| place.starts_with(down))
    }

    /// The text of this outage with `place` taken out, or brought back along with whatever holds
    /// it.
    pub fn toggled(&self, place: &[u32]) -> String {
        let unrelated = self
            .0
            .iter()
            .map(Vec::as_slice)
            .filter(|down| !place.starts_with(down) && !down.starts_with(place));
        let write = |place: &[u32]| place.iter().map(u32::to_string).collect::<Vec<_>>().join(".");
        unrelated
            .chain((!self.covers(place)).then_some(place))
            .map(write)
            .collect::<Vec<_>>()
            .join(",")
    }

    /// The plan's cluster in this outage. Nodes that do not divide evenly go to the first racks.
    pub fn dcs(&self, scenario: &Scenario, plan: &Plan) -> Vec<Dc> {
        let dc = |(rf, dc): (u32, u32)| {
            let (nodes, _) = plan.nodes.at(rf);
            let racks = scenario
                .number(ClusterKey::Racks)
                .filter(|_| scenario.is_typed(ClusterKey::Racks))
                .unwrap_or(rf.into())
                .min(nodes);
            let rack = |rack: u32| {
                let nodes = ((nodes - f64::from(rack - 1)) / racks).ceil();
                let is_inside = |place: &&Place| matches!(place[..], [in_dc, in_rack, node] if [in_dc, in_rack] == [dc, rack] && f64::from(node) <= nodes);
                Rack {
                    nodes,
                    down: if self.covers(&[dc, rack]) {
                        nodes
                    } else {
                        self.0.iter().filter(is_inside).count() as f64
                    },
                }
            };
            Dc { rf, racks: (1..=racks as u32).map(rack).collect() }
        };
        scenario.cluster.rfs().zip(1..).map(dc).collect()
    }
}
