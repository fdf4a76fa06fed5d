//! Whether requests succeed in an outage, and whether reads see the latest write.
//!
//! With vnodes, every order of nodes occurs somewhere on the ring, so the worst placement that the
//! rack rule allows is one that some key really has.

use super::outage::DcState;
use crate::plan::Case;
use crate::plan::consistency::{Need, Routing, quorum};
use crate::plan::nodes::strain;
use crate::plan::scenario::Level;

/// How requests at one consistency level fare over all keys, ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    AllSucceed,
    SomeFail,
    AllFail,
}

impl DcState {
    /// The fewest and the most live replicas that a key can have here. Each rack takes one replica
    /// before any takes a second, and the repeats can fall anywhere.
    pub fn live_replicas(&self) -> (u32, u32) {
        let placed = f64::from(self.rf).min(self.nodes());
        let repeats = (placed - self.racks.len() as f64).max(0.0);
        let most_on = |nodes_in: &dyn Fn(f64, f64) -> f64| {
            let counts = self.racks.iter().map(|rack| nodes_in(rack.nodes, rack.down));
            let (racks, nodes) = counts.fold((0.0, 0.0), |(racks, nodes), here: f64| {
                (racks + here.min(1.0), nodes + here)
            });
            (racks + repeats.min(nodes - racks)).min(placed)
        };
        ((placed - most_on(&|_, down| down)) as u32, most_on(&|nodes, down| nodes - down) as u32)
    }
}

fn need(level: Level, dcs: &[DcState], client: usize) -> Need {
    level.need(dcs[client].rf, dcs.iter().map(|dc| dc.rf).sum())
}

/// For a client whose coordinator is in the DC at `client`.
pub fn outcome(level: Level, dcs: &[DcState], client: usize) -> Outcome {
    let is_met = |live: fn((u32, u32)) -> u32| {
        let live_in = |dc: &DcState| live(dc.live_replicas());
        dcs[client].up() > 0.0
            && match need(level, dcs, client) {
                Need::Local(replies) => live_in(&dcs[client]) >= replies,
                Need::Anywhere(replies) => dcs.iter().map(live_in).sum::<u32>() >= replies,
                Need::EachQuorum => dcs.iter().all(|dc| live_in(dc) >= quorum(dc.rf)),
            }
    };
    match (is_met(|(fewest, _)| fewest), is_met(|(_, most)| most)) {
        (true, _) => Outcome::AllSucceed,
        (_, true) => Outcome::SomeFail,
        _ => Outcome::AllFail,
    }
}

/// Whether every set of replicas that can answer the read shares one with every set that can take
/// the write.
pub fn sees_latest(dcs: &[DcState], write: (Level, usize), read: (Level, usize)) -> bool {
    let from = |(level, client): (Level, usize), dc: usize| match need(level, dcs, client) {
        Need::Local(replies) if dc == client => replies,
        Need::EachQuorum => quorum(dcs[dc].rf),
        _ => 0,
    };
    let in_all = |(level, client): (Level, usize)| match level {
        Level::Any => 0,
        _ => level.replies(dcs[client].rf, dcs.iter().map(|dc| dc.rf)),
    };
    let crowds_a_dc = (0..dcs.len()).any(|dc| from(write, dc) + from(read, dc) > dcs[dc].rf);
    in_all(write) > 0
        && (crowds_a_dc || in_all(write) + in_all(read) > dcs.iter().map(|dc| dc.rf).sum())
}

/// The share of its limit at which a node that is left in a DC runs at the peak, if any is left.
pub fn survivor_load(case: Case, dcs: &[DcState], dc: usize) -> Option<f64> {
    let routing = Routing::new(case.cluster(), &|dc| dcs[dc].up() > 0.0);
    let (nodes, up) = (dcs[dc].nodes(), dcs[dc].up());
    (up > 0.0).then(|| strain(case.cluster(), &case.plan.load, &routing, dc, nodes, up))
}
