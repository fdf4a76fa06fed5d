//! The time that it takes to add nodes to a cluster.

use super::Given;
use super::failure::upkeep::{neighbours, streaming_speed};
use super::limits::COMPACTION_SPEED;
use super::nodes::Nodes;
use super::scenario::Cluster;
use crate::base::units::{Seconds, round_up};
use crate::base::working::Recorder;

/// More rounds than this are reckoned several at a time.
const MOST_ROUNDS: f64 = 64.0;

/// From the first new node's start until the old ones have their room back.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Joining {
    /// For the new nodes to fill, one after another.
    pub streaming: Seconds,
    /// For the old nodes to drop what they gave away, a rack at a time.
    pub cleanup: Seconds,
}

impl Joining {
    /// To grow from these nodes to so many in all DCs. They join in rounds, one to each rack.
    pub fn new(cluster: &Cluster, old: &Nodes, total: f64) -> Self {
        let (given, racks) = (Given::new(cluster, Recorder::OFF), cluster.racks());
        let (held, added) = (old.data_per_node, total - old.total);
        let added_to_a_dc = old.per_dc * added / old.total;
        let rounds = round_up(added_to_a_dc / racks).clamp(1.0, MOST_ROUNDS);
        let one_node = |round: u32| {
            let [before, after] = [round, round + 1]
                .map(|done| old.per_dc + added_to_a_dc * f64::from(done) / rounds);
            // A node takes each range from the replica that gives it up. With a rack for each
            // replica, that one is in its own rack.
            let senders = if racks == cluster.rf() {
                given.number(before / racks)
            } else {
                neighbours(given, given.number(before))
            };
            (held * (old.per_dc / after) / streaming_speed(given, senders).value).0
        };
        let mean = (0..rounds as u32).map(one_node).sum::<f64>() / rounds;
        Self { streaming: Seconds(mean * added), cleanup: held / COMPACTION_SPEED * racks }
    }
}
