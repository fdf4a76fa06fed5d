//! A node's disk from the day that it was measured.

use crate::base::units::{Bandwidth, Bytes, Seconds, YEAR};
use crate::plan::scenario::{Observed, ObservedKey, Value};
use crate::plan::table::compaction::Windows;

/// Rule of thumb: the commit log, hints and compactions other than the closing window's need this
/// much too.
const LEAST_FREE: f64 = 0.1;
/// Compaction may use this share of the free space.
const USABLE_FREE: f64 = 0.95;
const FURTHEST: Seconds = Seconds(100.0 * YEAR);
const NEVER: Seconds = Seconds(f64::MAX);

/// A running cluster's disk use, as a function of the time since it was measured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    pub nodes: f64,
    pub disk: Bytes,
    pub headroom: f64,
    /// On the mean node, as are the growth and the table.
    pub load: Bytes,
    /// The fullest node's load over the mean.
    pub skew: f64,
    pub snapshots: Bytes,
    pub table: Bytes,
    pub expiry: Option<Windows>,
    pub grace: Seconds,
    pub never_expires: bool,
    pub age: Seconds,
    /// What is written, before anything is dropped.
    pub intake: Bandwidth,
    /// Growth that goes on although the table is old enough to have levelled off.
    pub trend: Bandwidth,
    pub remedy: Remedy,
}

/// What a fix changes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Remedy {
    /// A new time on disk for the rows that exist, and for those to come.
    pub old_life: Option<Seconds>,
    pub new_life: Option<Seconds>,
    /// From this time on, each node holds this share of what it would have.
    pub spread: Option<(Seconds, f64)>,
}

/// A level of disk use: headroom used up, no room to compact, or full.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line {
    Planning,
    NoRoom,
    Full,
}

impl Line {
    /// From the mildest to the worst, which need not be the order in which they are crossed.
    pub const ALL: [Self; 3] = [Self::Planning, Self::NoRoom, Self::Full];
}

/// The time on disk under a TTL and grace, with the cluster's window or else the one that the
/// planner would choose.
pub fn expiry(observed: &Observed, ttl: Seconds, grace: Seconds) -> Windows {
    Windows::new(ttl, grace, observed.window())
}

impl Forecast {
    /// Fails with the fields that are needed and unknown.
    pub fn new(observed: &Observed) -> Result<Self, Vec<ObservedKey>> {
        let load = observed.load().or(observed.fullest());
        let (Some(nodes), Some(disk), Some(load), Some(growth)) =
            (observed.nodes(), observed.disk(), load, observed.growth())
        else {
            let needed =
                [ObservedKey::Nodes, ObservedKey::Disk, ObservedKey::Load, ObservedKey::Growth];
            let is_known =
                |key| observed.is_typed(key) || (key == ObservedKey::Load && load.is_some());
            return Err(needed.into_iter().filter(|key| !is_known(*key)).collect());
        };
        let grace = observed.grace();
        let expiry = observed.ttl().map(|ttl| expiry(observed, ttl, grace));
        let table = observed.table().filter(|table| *table < load).unwrap_or(load);
        let life = expiry.map_or(NEVER, |expiry| expiry.time_on_disk);
        // A table of unknown age is as old as it would take to grow to its size.
        let age = observed.age().unwrap_or(Seconds((table / growth).0.min(FURTHEST.0)));
        let has_levelled = age >= life;
        Ok(Self {
            nodes,
            disk,
            headroom: observed.headroom(),
            load,
            skew: observed.fullest().map_or(1.0, |fullest| (fullest / load).max(1.0)),
            snapshots: observed.snapshots().unwrap_or_default(),
            table,
            expiry,
            grace,
            never_expires: observed.value(ObservedKey::Ttl) == Some(Value::Forever),
            age,
            intake: if has_levelled { Bandwidth(table.0 / life.0) } else { growth },
            trend: if has_levelled { growth } else { Bandwidth(0.0) },
            remedy: Remedy::default(),
        })
    }

    fn life(&self) -> Seconds {
        self.expiry.map_or(NEVER, |expiry| expiry.time_on_disk)
    }

    /// The mean node's load. Rows that are already written keep their own time on disk.
    fn load_after(&self, time: Seconds) -> Bytes {
        let [old_life, new_life] =
            [self.remedy.old_life, self.remedy.new_life].map(|life| life.unwrap_or(self.life()).0);
        let held = self.age.0.min(old_life - time.0).max(0.0) + time.0.min(new_life);
        let load = self.load
            + self.intake * Seconds(held - self.age.0.min(self.life().0))
            + self.trend * time;
        let spread =
            self.remedy.spread.filter(|(from, _)| time >= *from).map_or(1.0, |(_, share)| share);
        Bytes(load.0.max(0.0)) * spread
    }

    /// What the average node holds at a time, snapshots included.
    pub fn mean(&self, time: Seconds) -> Bytes {
        self.load_after(time) + self.snapshots
    }

    /// What the most loaded node holds at a time, if its lead over the mean keeps its ratio.
    pub fn fullest(&self, time: Seconds) -> Bytes {
        self.load_after(time) * self.skew + self.snapshots
    }

    /// When the disk stops growing, if it does.
    pub fn levels_off(&self) -> Option<Seconds> {
        match self.expiry {
            _ if self.trend.0 > 0.0 => None,
            _ if self.intake.0 == 0.0 => Some(Seconds(0.0)),
            expiry => expiry.map(|expiry| Seconds((expiry.time_on_disk - self.age).0.max(0.0))),
        }
    }

    /// How much a node holds when it reaches the line.
    pub fn level(&self, line: Line) -> Bytes {
        match (line, self.expiry) {
            (Line::Planning, _) => self.disk * (1.0 - self.headroom),
            (Line::Full, _) => self.disk,
            // Size tiers may rewrite the whole table at once.
            (Line::NoRoom, None) if self.never_expires => {
                let other = (self.load - self.table) * self.skew + self.snapshots;
                Bytes(((self.disk + other) / 2.0).0.min(self.disk.0 * (1.0 - LEAST_FREE)))
            }
            (Line::NoRoom, expiry) => {
                let window = expiry.map_or(Bytes(0.0), |expiry| {
                    self.intake * expiry.window * self.skew / USABLE_FREE
                });
                Bytes((self.disk.0 - window.0.max(self.disk.0 * LEAST_FREE)).max(0.0))
            }
        }
    }

    /// The level to stay under: the headroom line, unless compaction runs out of room before it.
    pub fn safe_level(&self) -> Bytes {
        Bytes(self.level(Line::Planning).0.min(self.level(Line::NoRoom).0))
    }

    /// The times at which the curve bends or steps. Between them it is straight.
    pub fn corners(&self, until: Seconds) -> Vec<Seconds> {
        let [old_life, new_life] =
            [self.remedy.old_life, self.remedy.new_life].map(|life| life.unwrap_or(self.life()).0);
        let step = self.remedy.spread.map_or(0.0, |(from, _)| from.0);
        let mut corners =
            vec![0.0, old_life - self.age.0, old_life, new_life, step - 1.0, step, until.0];
        corners.retain(|time| (0.0..=until.0).contains(time));
        corners.sort_by(f64::total_cmp);
        corners.into_iter().map(Seconds).collect()
    }

    /// When the fullest node first passes a line, from `start` on. `None` is never, or not within a
    /// century.
    pub fn crosses(&self, line: Line, start: Seconds) -> Option<Seconds> {
        let level = self.level(line);
        let mut before = start;
        for time in [start]
            .into_iter()
            .chain(self.corners(FURTHEST).into_iter().filter(|time| *time > start))
        {
            let (from, to) = (self.fullest(before), self.fullest(time));
            if to > level {
                return Some(if from < to {
                    before + (time - before) * ((level - from) / (to - from))
                } else {
                    time
                });
            }
            before = time;
        }
        None
    }

    /// The most that the fullest node holds between two times.
    pub fn highest(&self, from: Seconds, until: Seconds) -> Bytes {
        let times = self.corners(until).into_iter().filter(|time| *time >= from).chain([from]);
        Bytes(times.map(|time| self.fullest(time).0).fold(0.0, f64::max))
    }
}
