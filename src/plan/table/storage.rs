//! What one copy of a table takes on disk, at any time.

use super::compaction::{self, Retention};
use super::workload::{Lead, Workload};
use crate::base::units::{Bytes, DAY, Rate, Seconds, YEAR};
use crate::base::working::{StepId, Term};
use crate::plan::scenario::{ClusterKey, TableKey, TableKind, Write};
use crate::plan::{GivenTable, Load, Moment};

/// The versions of each row that a state table has on disk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Copies {
    /// The live version and the overwritten ones that wait for compaction.
    pub planned: f64,
    /// Expired rows that wait out their grace, for each live row.
    pub expired: f64,
}

/// A table's rows and how long they stay.
pub struct Storage<'s> {
    given: GivenTable<'s>,
    /// Rows a second, today.
    rate: Term<'s, Rate>,
    /// Rows a second, at the horizon.
    grown_rate: Term<'s, Rate>,
    /// Compressed, with its share of the index.
    row: Term<'s, Bytes>,
    rows_today: Option<Term<'s, f64>>,
    retention: Retention<'s>,
}

impl<'s> Storage<'s> {
    /// For a workload whose retention has been chosen.
    pub fn new(given: GivenTable<'s>, workload: &Workload<'s>, retention: Retention<'s>) -> Self {
        let compressed = workload.row / given.input::<f64>(TableKey::Compression);
        let overhead = given.nonzero::<Bytes>(TableKey::Overhead);
        Self {
            given,
            rate: workload.today,
            grown_rate: workload.writes.average,
            row: overhead.map_or(compressed, |overhead| compressed + overhead),
            rows_today: workload.rows,
            retention,
        }
    }

    /// Without the rest of the table's plan.
    pub fn alone(given: GivenTable<'s>, largest: &Moment<'s>, lead: Lead) -> Self {
        let workload = Workload::new(given, largest, lead);
        Self::new(given, &workload, compaction::choose(given, workload.ttl).1)
    }

    /// Everything that is on disk at a moment.
    pub fn stored(&self, at: &Moment<'s>) -> Term<'s, Bytes> {
        let rows = match self.population() {
            Some(rows) => self.overwritten(at, rows),
            None => self.appended(at, self.retention.on_disk),
        };
        let rows =
            if self.given.table.write() == Write::Lwt { rows + self.paxos(at) } else { rows };
        self.snapshot(at).map_or(rows, |snapshot| rows + snapshot)
    }

    /// One version of each row that has not expired.
    pub fn live(&self, at: &Moment<'s>) -> Term<'s, Bytes> {
        match self.population() {
            Some(rows) => self.row * at.grown(rows),
            None => self.appended(at, self.retention.ttl),
        }
    }

    /// The rows that have not expired, at its largest.
    pub fn live_rows(&self, largest: &Moment<'s>) -> f64 {
        self.live(largest).value / self.row.value
    }

    /// The rows, with their old versions, in so many bytes on disk.
    pub fn rows_in(&self, stored: Bytes) -> f64 {
        stored / self.row.value
    }

    /// What was written in the `span` before a moment.
    pub fn written_within(&self, at: &Moment<'s>, span: Term<'s, Seconds>) -> Term<'s, Bytes> {
        let Some(time) = at.time else { return self.grown_rate * self.row * span };
        let before = Moment::after(self.given.cluster, time - span.value);
        self.rate * self.row * (at.writing - before.writing)
    }

    /// At today's rate.
    pub fn written_in_a_day(&self) -> Term<'s, Bytes> {
        self.rate * self.row * self.given.sheet().constant(Seconds(DAY))
    }

    /// When it stops changing or, if it never does, the horizon.
    pub fn settles_at(&self) -> Seconds {
        let cluster = self.given.cluster.cluster;
        let growing = if cluster.growth() > 0.0 { cluster.horizon() } else { Seconds(0.0) };
        let rows = match (self.population(), self.retention.on_disk) {
            (None, Some(life)) => growing + life.value,
            (None, None) => cluster.horizon(),
            (Some(_), _) if self.rate.value.0 == 0.0 => growing,
            (Some(rows), _) => {
                let (_, worst) = compaction::copies_under(self.retention.strategy);
                let piling_up = rows.value * (worst - 1.0) / self.rate.value;
                Seconds(piling_up.0.clamp(growing.0, cluster.horizon().0))
            }
        };
        let has_paxos = self.given.table.write() == Write::Lwt;
        if has_paxos { Seconds(rows.0.max(self.retention.grace.value.0)) } else { rows }
    }

    /// Where today's rows expire, so that it may shrink: when they start to go, and when the last
    /// has gone.
    pub fn draining(&self) -> Option<[Seconds; 2]> {
        let rows = self.rows_today.filter(|_| self.population().is_none())?;
        let life = self.retention.on_disk?;
        Some([(life - self.draining_time(rows, life)).value, life.value])
    }

    /// Its part of the load: what it stores, and the disk that that takes.
    pub fn add_to(&self, load: &mut Load, largest: &Moment<'s>) {
        let (given, sheet) = (self.given, self.given.sheet());
        let stored = self.stored(largest).named(StepId::Stored);
        let headroom = given.cluster.cluster.headroom().unwrap_or(given.table.usual_headroom());
        let filled =
            given.number(1.0) - given.cluster.input_of::<f64>(ClusterKey::Headroom, headroom);
        load.stored = stored.value;
        load.disk = (stored / filled).named(StepId::Disk).value;
        if given.table.grows_for_ever() {
            let yearly = self.written_within(largest, sheet.constant(Seconds(YEAR)));
            load.yearly_disk = (yearly / filled).named(StepId::YearlyDisk).value;
        }
    }

    /// For a state table.
    pub fn copies_at_its_largest(&self, largest: &Moment<'s>) -> Option<Copies> {
        let rows = self.population()?;
        let expired = self.expired(rows).map_or(0.0, |expired| expired.value / rows.value);
        Some(Copies { planned: self.copies(largest, rows).value, expired })
    }

    /// The rows of a state table today.
    fn population(&self) -> Option<Term<'s, f64>> {
        self.rows_today.filter(|_| self.given.table.kind() == TableKind::State)
    }

    /// Rows that each stay for `life`, or for ever.
    fn appended(&self, at: &Moment<'s>, life: Option<Term<'s, Seconds>>) -> Term<'s, Bytes> {
        let Some(life) = life else {
            let written = self.rate * self.row * at.writing;
            return self.rows_today.map_or(written, |rows| written + rows * self.row);
        };
        let written = self.written_within(at, life);
        match (self.rows_today, at.time) {
            (None, _) => written,
            (Some(rows), None) if self.given.table.is_typed(TableKey::Age) => {
                let until_any_go = life - self.draining_time(rows, life);
                written.max(rows * self.row + self.grown_rate * self.row * until_any_go)
            }
            (Some(rows), None) => written.max(rows * self.row),
            (Some(rows), Some(time)) => written + rows * self.row * self.left(rows, life, time),
        }
    }

    /// Today's rows drain evenly over the time that they took to write.
    fn draining_time(&self, rows: Term<'s, f64>, life: Term<'s, Seconds>) -> Term<'s, Seconds> {
        self.given.optional(TableKey::Age).unwrap_or(rows / self.rate).min(life)
    }

    /// The share of today's rows that is still there. The last goes at the end of its life.
    fn left(&self, rows: Term<'s, f64>, life: Term<'s, Seconds>, time: Seconds) -> Term<'s, f64> {
        let draining = self.draining_time(rows, life).value;
        self.given.number(((life.value - time) / draining).clamp(0.0, 1.0))
    }

    /// A snapshot keeps each of today's files that is dropped or merged away. Where rows do not
    /// expire, a byte is taken to be merged away for each that is written.
    fn snapshot(&self, at: &Moment<'s>) -> Option<Term<'s, Bytes>> {
        let kept = self.given.nonzero::<Bytes>(TableKey::Snapshot)?;
        let Some(rows) = self.rows_today else { return Some(kept) };
        let replaced =
            match (self.retention.on_disk.filter(|_| self.population().is_none()), at.time) {
                (Some(_), None) => rows,
                (Some(life), Some(time)) => {
                    rows * (self.given.number(1.0) - self.left(rows, life, time))
                }
                (None, _) => self.rate * at.writing,
            };
        Some((kept + replaced * self.row).min(rows * self.row).max(kept).named(StepId::Snapshot))
    }

    /// The times at which its curve bends, while rates are flat and its copies are pinned.
    pub fn bends(&self) -> impl Iterator<Item = Seconds> {
        let kept = self.given.nonzero::<Bytes>(TableKey::Snapshot);
        let all_is_kept = kept.zip(self.rows_today).map(|(kept, rows)| {
            let to_come = rows.value - kept.value / self.row.value;
            match self.draining() {
                Some([first, last]) => first + (last - first) * (to_come / rows.value),
                None => to_come / self.rate.value,
            }
        });
        let life = self.retention.on_disk.map(|life| life.value);
        self.draining().into_iter().flatten().chain(life).chain(all_is_kept)
    }

    fn overwritten(&self, at: &Moment<'s>, rows: Term<'s, f64>) -> Term<'s, Bytes> {
        let versions = rows * self.copies(at, rows).named(StepId::Copies);
        let expired = self.expired(rows).map(|expired| expired.named(StepId::ExpiredRows));
        at.grown(self.row) * expired.map_or(versions, |expired| versions + expired)
    }

    /// Every write leaves an old version, until there are as many as the strategy ever lets stand.
    fn copies(&self, at: &Moment<'s>, rows: Term<'s, f64>) -> Term<'s, f64> {
        self.given.optional(TableKey::Copies).unwrap_or_else(|| {
            let (_, worst) = compaction::copies_under(self.retention.strategy);
            let written = (rows + self.rate * at.writing) / at.grown(rows);
            let at_least_one =
                if written.value < 1.0 { written.max(self.given.number(1.0)) } else { written };
            at_least_one.min(self.given.sheet().fact("the most that compaction leaves", worst))
        })
    }

    /// Rows expire no faster than the population turns over, nor than they are written.
    fn expired(&self, rows: Term<'s, f64>) -> Option<Term<'s, f64>> {
        Some((rows / self.retention.ttl?).min(self.rate) * self.retention.grace)
    }

    /// `system.paxos` keeps each partition's last transaction for as long as the table's grace.
    fn paxos(&self, at: &Moment<'s>) -> Term<'s, Bytes> {
        let recent = self.written_within(at, self.retention.grace);
        let kept = self.population().map_or(recent, |rows| recent.min(self.row * at.grown(rows)));
        kept.named(StepId::Paxos)
    }
}
