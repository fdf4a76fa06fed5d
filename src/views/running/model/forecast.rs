//! The fullest node's disk from the day of the reading, as the plan of the cluster gives it.

use super::ring::{Part, Ring};
use crate::base::units::{Bytes, Seconds, YEAR, exceeds};
use crate::plan::scenario::{Draft, Engine, Scenario, Strategy};
use crate::plan::timeline::Timeline;
use crate::plan::{Case, Plan, plan};

/// Rule of thumb: the commit log, hints and all small compactions need this share of the disk.
const LEAST_FREE: f64 = 0.1;
/// Compaction may use this share of the free space.
const USABLE_FREE: f64 = 0.95;
/// Nothing later is looked for.
pub const FURTHEST: Seconds = Seconds(100.0 * YEAR);
/// Enough to find a time within a second.
const HALVINGS: u32 = 40;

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

/// The fullest node at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// From the reading.
    pub time: Seconds,
    pub disk: Bytes,
    pub used: Bytes,
    /// The free space that its largest compaction needs.
    pub room: Bytes,
}

/// Points in order of time, with straight lines between them.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    pub points: Vec<Point>,
    headroom: f64,
}

/// The plan of a running cluster.
pub struct Planned {
    pub scenario: Scenario,
    pub plan: Plan,
}

impl Planned {
    /// As "Plan with these figures" would make it.
    pub fn new(ring: &Ring) -> Self {
        let scenario = Scenario::read(&Draft::default().with(&ring.to_plan()));
        let scenario = scenario.expect("every figure is written within its field's bounds");
        Self { plan: plan(&scenario), scenario }
    }

    /// Each of the ring's parts is one of its tables.
    pub fn timeline(&self) -> Timeline<'_> {
        Timeline::new(Case { scenario: &self.scenario, plan: &self.plan, today: Seconds(0.0) })
    }
}

impl Forecast {
    /// If nothing is done.
    pub fn new(ring: &Ring) -> Self {
        let (whole, live) = (Planned::new(ring), Planned::new(&ring.without_snapshots()));
        let (whole, live) = (whole.timeline(), live.timeline());
        let mut times: Vec<Seconds> = whole.bends().chain([Seconds(0.0), FURTHEST]).collect();
        times.retain(|time| (0.0..=FURTHEST.0).contains(&time.0));
        times.sort_by(|left, right| left.0.total_cmp(&right.0));
        times.dedup();
        let point = |time| {
            let rooms = ring.parts.iter().zip(live.by_table(time)).map(|it| room(ring, it).0);
            let room = Bytes(rooms.fold(0.0, f64::max));
            Point { time, disk: ring.disk, used: whole.stored(time), room }
        };
        Self { points: times.into_iter().map(point).collect(), headroom: ring.observed.headroom() }
    }

    /// The same with every point so much later.
    pub fn delayed(mut self, delay: Seconds) -> Self {
        self.points.iter_mut().for_each(|point| point.time = point.time + delay);
        self
    }

    /// This until a time, and another from then on.
    pub fn then(&self, time: Seconds, other: &Self) -> Self {
        let before = self.points.iter().copied().filter(|point| point.time < time);
        let before_any_step = self.points.iter().copied().find(|point| point.time == time);
        let last = (time.0 > 0.0).then(|| before_any_step.unwrap_or(self.at(time)));
        let after = other.points.iter().copied().filter(|point| point.time > time);
        Self { points: before.chain(last).chain([other.at(time)]).chain(after).collect(), ..*self }
    }

    /// After any step that it takes at that very time.
    pub fn at(&self, time: Seconds) -> Point {
        let next = self.points.partition_point(|point| point.time <= time);
        let from = self.points[next.saturating_sub(1)];
        self.points.get(next).map_or(Point { time, ..from }, |to| from.towards(to, time))
    }

    /// Its ends and its corners between two times.
    pub fn between(&self, from: Seconds, until: Seconds) -> impl Iterator<Item = Point> {
        let inner =
            self.points.iter().filter(move |point| from < point.time && point.time <= until);
        [self.at(from)].into_iter().chain(inner.copied()).chain([self.at(until)])
    }

    /// How much the node holds at a line.
    pub fn level(&self, line: Line, point: Point) -> Bytes {
        match line {
            Line::Planning => point.disk * (1.0 - self.headroom),
            Line::NoRoom => Bytes(point.disk.0 - point.room.0.max(point.disk.0 * LEAST_FREE)),
            Line::Full => point.disk,
        }
    }

    /// When the node first passes a line, from `start` on.
    pub fn crosses(&self, line: Line, start: Seconds) -> Option<Seconds> {
        let is_over = |point: &Point| exceeds(point.used.0, self.level(line, *point).0);
        let mut from = self.at(start);
        for to in self.between(start, FURTHEST) {
            if is_over(&to) {
                let (mut early, mut late) = (from.time, to.time);
                for _ in 0..HALVINGS {
                    let middle = (early + late) / 2.0;
                    if is_over(&from.towards(&to, middle)) { late = middle } else { early = middle }
                }
                return Some(late);
            }
            from = to;
        }
        None
    }

    /// The largest share of the disk that is used between two times.
    pub fn peak(&self, from: Seconds, until: Seconds) -> f64 {
        self.between(from, until).map(|point| point.used / point.disk).fold(0.0, f64::max)
    }

    /// The least disk that keeps both its headroom and room to compact between two times.
    pub fn disk_needed(&self, from: Seconds, until: Seconds) -> Bytes {
        let filled = 1.0 - self.headroom.max(LEAST_FREE);
        let needed = |point: Point| (point.used.0 / filled).max((point.used + point.room).0);
        Bytes(self.between(from, until).map(needed).fold(0.0, f64::max))
    }

    /// When it is first at its highest, unless it goes on growing.
    pub fn levels_off(&self) -> Option<Seconds> {
        let highest = self.points.iter().map(|point| point.used.0).fold(0.0, f64::max);
        // A measured growth is never quite the old rows' rate, so a level is never quite flat.
        let is_there = |point: &&Point| point.used.0 >= highest * 0.995;
        let [.., before, last] = self.points[..] else { return None };
        let first = self.points.iter().find(is_there)?;
        (last.used.0 <= before.used.0 * (1.0 + 1e-4)).then_some(first.time)
    }
}

impl Point {
    fn towards(self, to: &Self, time: Seconds) -> Self {
        let gone =
            if to.time > self.time { (time - self.time) / (to.time - self.time) } else { 1.0 };
        let part = |from: Bytes, to: Bytes| from + (to - from) * gone.max(0.0);
        Self { time, disk: to.disk, used: part(self.used, to.used), room: part(self.room, to.room) }
    }
}

/// STCS may rewrite a whole table at once, and TWCS a window. The others merge small files.
fn room(ring: &Ring, (part, held): (&Part, Bytes)) -> Bytes {
    match (part.strategy, part.expiry) {
        (Some(Strategy::Stcs), _) if ring.observed.engine() != Engine::ScyllaDb => held,
        (Some(Strategy::Twcs) | None, Some(expiry)) => {
            part.intake * expiry.window * ring.on_the_fullest() / USABLE_FREE
        }
        _ => Bytes(0.0),
    }
}
