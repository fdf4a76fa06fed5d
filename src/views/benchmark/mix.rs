//! The requests that one DC gets at the peak, as shares of a round.

use crate::plan::consistency::Routing;
use crate::plan::scenario::{Level, TableId};
use crate::views::Analysis;

/// The requests in a round.
pub const SLOTS: u64 = 10_000;

/// What a request does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Write,
    Read,
    Delete,
}

/// One kind of request to one table.
pub struct Operation {
    pub table: TableId,
    pub kind: Kind,
    /// Its requests in a round.
    pub slots: u64,
}

/// Every request of a plan.
pub struct Mix {
    pub operations: Vec<Operation>,
    /// A second, in one DC.
    pub rate: f64,
    pub read_share: f64,
    /// The one that waits for most replicas.
    pub level: Level,
}

impl Mix {
    /// A plan with no traffic is tested by writing to each table alike.
    pub fn of(analysis: &Analysis) -> Self {
        let serving = Routing::new(analysis.cluster(), &|_| true).serving_count();
        let (mut rates, mut levels) = (Vec::new(), Vec::new());
        for case in analysis.case().tables() {
            let writes = case.plan.rates.peak.0;
            let reads = case.plan.query.map_or(0.0, |query| query.peak.0 / serving);
            let deletes = case.plan.load.requests.0 - writes;
            let own = [(Kind::Write, writes), (Kind::Read, reads), (Kind::Delete, deletes)];
            rates.extend(own.map(|(kind, rate)| (case.id, kind, rate)));
            levels.push(case.table.write_level());
            levels.extend((reads > 0.0).then(|| case.table.read_level()));
        }
        let sum = |is_counted: fn(Kind) -> bool| {
            rates.iter().filter(|it| is_counted(it.1)).map(|it| it.2).sum::<f64>()
        };
        let (rate, reads) = (sum(|_| true), sum(|kind| kind == Kind::Read));
        let share = |kind: Kind, own: f64| match rate > 0.0 {
            true => own / rate,
            false => f64::from(kind == Kind::Write) / analysis.plan.tables.len() as f64,
        };
        // Rounding the running total leaves no slot over.
        let (mut so_far, mut taken, mut operations) = (0.0, 0, Vec::new());
        for (table, kind, own) in rates {
            so_far += share(kind, own) * SLOTS as f64;
            let slots = (so_far.round() as u64).min(SLOTS) - taken;
            taken += slots;
            operations.extend((slots > 0).then_some(Operation { table, kind, slots }));
        }
        let rf = analysis.cluster().rf() as u32;
        let strictest = levels.into_iter().max_by_key(|level| level.replies(rf, [rf].into_iter()));
        let level = match strictest {
            Some(Level::Serial | Level::LocalSerial | Level::EachQuorum) | None => {
                Level::LocalQuorum
            }
            Some(level) => level,
        };
        Self { operations, rate, read_share: if rate > 0.0 { reads / rate } else { 0.0 }, level }
    }

    /// Whether any table is queried.
    pub fn has_reads(&self) -> bool {
        self.operations.iter().any(|operation| operation.kind == Kind::Read)
    }
}
