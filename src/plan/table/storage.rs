//! One copy of the data at its largest: the main table, and its companions.

use super::compaction::{Expiry, Retention};
use super::companions::{
    Companion, {self},
};
use super::workload::{Workload, time_at_todays_rate};
use crate::base::units::{Bytes, Seconds, YEAR};
use crate::base::working::{StepId, Term};
use crate::plan::Given;
use crate::plan::nodes::Allowance;
use crate::plan::scenario::{ClusterKey, TableKey};

pub const TABLES: usize = 1 + companions::COUNT;

pub struct Layers<'s> {
    pub main: Option<(Expiry, Retention<'s>)>,
    pub companions: [Option<Companion<'s>>; companions::COUNT],
}

/// One table's part of the data.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layer {
    pub stored: Bytes,
    pub expiry: Option<Expiry>,
}

impl<'s> Layers<'s> {
    pub fn stored(
        &self,
        given: Given<'s>,
        workload: &Workload<'s>,
        allowance: Allowance,
    ) -> (Term<'s, Bytes>, [Option<Layer>; TABLES]) {
        let grows = allowance >= Allowance::Growth && workload.growth.is_some();
        let over = |bytes: Term<'s, Bytes>, time: Option<Term<'s, Seconds>>| match time {
            Some(time) if grows => workload.grown.average * bytes * time,
            None if grows => {
                let time = time_at_todays_rate(given, given.input(ClusterKey::Horizon));
                workload.today.average * bytes * time.named(StepId::WritingTime)
            }
            _ => {
                workload.today.average
                    * bytes
                    * time.unwrap_or_else(|| given.input(ClusterKey::Horizon))
            }
        };
        let time = self.main.map(|(_, retention)| match allowance {
            Allowance::None => retention.ttl,
            Allowance::Grace => retention.with_grace,
            _ => retention.on_disk,
        });
        let mut total = over(row_on_disk(given, workload, allowance >= Allowance::Indexes), time)
            .named(StepId::Stored);
        let mut layers = [None; TABLES];
        layers[0] =
            Some(Layer { stored: total.value, expiry: self.main.map(|(expiry, _)| expiry) });
        if allowance < Allowance::Companions || self.companions.iter().all(Option::is_none) {
            return (total, layers);
        }
        for (layer, companion) in layers[1..].iter_mut().zip(self.companions.iter().flatten()) {
            let (expiry, time) = companion.expiry.unzip();
            let stored = over(companion.bytes, time).named(companion.name);
            *layer = Some(Layer { stored: stored.value, expiry });
            total = total + stored;
        }
        (total.named(StepId::StoredOfAll), layers)
    }

    /// What a year after the horizon adds to the tables that never expire, if there are any.
    pub fn added_yearly(
        &self,
        given: Given<'s>,
        workload: &Workload<'s>,
    ) -> Option<Term<'s, Bytes>> {
        let main = self.main.is_none().then(|| row_on_disk(given, workload, true));
        let companions = self
            .companions
            .iter()
            .flatten()
            .filter(|companion| companion.expiry.is_none() && companion.bytes.value.0 > 0.0);
        let bytes = main
            .into_iter()
            .chain(companions.map(|companion| companion.bytes))
            .reduce(|sum, more| sum + more)?;
        Some(workload.grown.average * bytes * given.sheet.constant(Seconds(YEAR)))
    }
}

pub fn row_on_disk<'s>(
    given: Given<'s>,
    workload: &Workload<'s>,
    counts_indexes: bool,
) -> Term<'s, Bytes> {
    let compressed = workload.row / given.input::<f64>(TableKey::Compression);
    let overhead = given.nonzero::<Bytes>(TableKey::Overhead).filter(|_| counts_indexes);
    overhead.map_or(compressed, |overhead| compressed + overhead)
}
