//! Consistency levels: the replies that each waits for.

use super::scenario::Level;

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

pub fn quorum(replicas: u32) -> u32 {
    replicas / 2 + 1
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
