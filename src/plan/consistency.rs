//! Consistency levels: the replies that each waits for, and the replicas that reads reach.

use super::scenario::{Cluster, Dc, Level};

/// What a level asks of the replicas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    /// From the client's DC.
    Local(u32),
    /// From any DCs.
    Anywhere(u32),
    /// A quorum from every DC.
    EachQuorum,
}

/// The smallest majority of this many replicas: 2 of 3, or 3 of 4.
pub fn quorum(replicas: u32) -> u32 {
    replicas / 2 + 1
}

/// The replicas of a row that can be down while a quorum is still up: 1 of 3, or 2 of 5.
pub fn spare_replicas(rf: f64) -> f64 {
    rf - f64::from(quorum(rf as u32))
}

impl Level {
    /// For a client in a DC with `local` of the `total` replicas.
    pub fn need(self, local: u32, total: u32) -> Need {
        match self {
            Self::LocalQuorum | Self::LocalSerial => Need::Local(quorum(local)),
            Self::LocalOne => Need::Local(1),
            Self::Any => Need::Anywhere(0),
            Self::One => Need::Anywhere(1),
            Self::Two => Need::Anywhere(2),
            Self::Three => Need::Anywhere(3),
            Self::Quorum | Self::Serial => Need::Anywhere(quorum(total)),
            Self::All => Need::Anywhere(total),
            Self::EachQuorum => Need::EachQuorum,
        }
    }

    /// The replicas that must reply, given every DC's RF.
    pub fn replies(self, local: u32, rfs: impl Iterator<Item = u32> + Clone) -> u32 {
        match self.need(local, rfs.clone().sum()) {
            Need::Local(replies) | Need::Anywhere(replies) => replies,
            Need::EachQuorum => rfs.map(quorum).sum(),
        }
    }
}

/// Where reads go: which DCs are up, and which of those take queries from clients.
pub struct Routing {
    pub dcs: Vec<Dc>,
    live: Vec<usize>,
    serving: Vec<usize>,
}

impl Routing {
    /// Clients are spread evenly over the live DCs that serve queries. With none of those left,
    /// they fail over to the others.
    pub fn new(cluster: &Cluster, is_live: &dyn Fn(usize) -> bool) -> Self {
        let dcs: Vec<Dc> = cluster.dcs().collect();
        let live: Vec<usize> = (0..dcs.len()).filter(|dc| is_live(*dc)).collect();
        let mut serving = live.clone();
        if live.iter().any(|dc| dcs[*dc].serves_queries) {
            serving.retain(|dc| dcs[*dc].serves_queries);
        }
        Self { dcs, live, serving }
    }

    /// How many DCs take queries.
    pub fn serving_count(&self) -> f64 {
        self.serving.len() as f64
    }

    /// The replicas in one DC that are asked, if each serving DC makes one read. A coordinator
    /// asks its own DC first, and shares the rest among the others by their RFs.
    pub fn asked(&self, level: Level, here: usize) -> f64 {
        let rf = |dc: usize| self.dcs[dc].rf;
        let all = self.dcs.iter().map(|dc| dc.rf).sum();
        let live: u32 = self.live.iter().copied().map(rf).sum();
        let asked_by = |client: usize| match level.need(rf(client), all) {
            Need::EachQuorum => f64::from(quorum(rf(here))),
            Need::Local(replies) | Need::Anywhere(replies) if client == here => {
                f64::from(replies.min(rf(here)))
            }
            Need::Local(replies) | Need::Anywhere(replies) => {
                let elsewhere = f64::from(replies.saturating_sub(rf(client)));
                f64::from(rf(here)) * (elsewhere / f64::from(live - rf(client))).min(1.0)
            }
        };
        self.serving.iter().copied().map(asked_by).sum()
    }
}
