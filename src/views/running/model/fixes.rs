//! What would keep the disks from filling, at what cost, and from when. Each fix is the plan of a
//! changed cluster.

use std::cmp::{Ordering, Reverse};

use super::forecast::{FURTHEST, Forecast, Line, Planned};
use super::ring::{Expiry, Owner, Part, Ring};
use crate::base::units::{Bandwidth, Bytes, DAY, Dollars, MONTH, Seconds, exceeds, round_up};
use crate::base::working::Recorder;
use crate::plan::Given;
use crate::plan::cost::Market;
use crate::plan::failure::upkeep::repair_time;
use crate::plan::joining::Joining;
use crate::plan::nodes::Nodes;
use crate::plan::scenario::{ClusterKey, Engine, ObservedKey, Strategy};

const SHORTEST_GRACE: Seconds = Seconds(2.0 * DAY);
/// Grace must hold two repairs, so that one may fail.
const REPAIRS_IN_A_GRACE: f64 = 2.0;
const DISK_SIZES_STEP: Bytes = Bytes(0.5e12);
const AT_ONCE: Seconds = Seconds(0.0);

/// What an operator would do. All start by clearing any snapshots, which would undo them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    ClearSnapshots,
    /// With the nodes that each DC then has.
    AddNodes(f64, Joining),
    LargerDisks(Bytes),
    /// With the time that a repair takes.
    ShorterGrace(Owner, Seconds, Seconds),
    ShorterTtl(Owner, Seconds),
    /// A shorter TTL, with files dropped whatever they overlap.
    AggressiveExpiry(Owner, Seconds),
}

/// An action, with its price and what follows from it. Times count from the reading.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub action: Action,
    /// For every DC.
    pub monthly: Dollars,
    pub takes_effect: Seconds,
    pub after: Forecast,
    /// When compaction has no room even so.
    pub no_room: Option<Seconds>,
    /// The most of the disk that is used, once any new nodes are in.
    pub peak: f64,
    /// It keeps the headroom too, for as long as fixes must last.
    pub restores_headroom: bool,
}

/// Orders fixes, the best first. Each field counts only where those above it are equal.
#[derive(PartialEq, PartialOrd)]
struct Rank {
    is_risky: bool,
    helps_too_late: bool,
    days_that_it_lasts: Reverse<f64>,
    monthly: Dollars,
    gives_up_data: bool,
    takes_effect: Seconds,
}

/// The cluster that is to be mended.
pub struct Patient {
    /// As the forecast has it today, and with no snapshots.
    ring: Ring,
    planned: Planned,
    /// From the reading: as it is until today, and without snapshots from then.
    cleared: Forecast,
    has_snapshots: bool,
    today: Seconds,
    /// Fixes are sized up to this time: for good where the disks level off.
    pub until: Seconds,
}

impl Patient {
    /// `today` counts from the reading.
    pub fn new(ring: &Ring, forecast: &Forecast, today: Seconds) -> Self {
        let mut later = ring.without_snapshots();
        let live = Forecast::new(&later);
        let sizes: Vec<Bytes> = Planned::new(&later).timeline().by_table(today).collect();
        for (part, size) in later.parts.iter_mut().zip(sizes).filter(|_| today.0 > 0.0) {
            part.size = size / ring.on_the_fullest();
            part.expiry = part.expiry.map(|expiry| Expiry { age: expiry.age + today, ..expiry });
        }
        Self {
            planned: Planned::new(&later),
            ring: later,
            cleared: forecast.then(today, &live),
            has_snapshots: ring.parts.iter().any(|part| part.snapshot.0 > 0.0),
            today,
            until: live.levels_off().map_or(today + ring.observed.horizon(), |_| FURTHEST),
        }
    }

    /// Those that keep room for compaction come first, the cheapest at the top. The rest follow by
    /// the time that they buy.
    pub fn fixes(&self, market: &Market) -> Vec<Fix> {
        let mut fixes = Vec::new();
        if self.has_snapshots {
            fixes.push(self.fix(Action::ClearSnapshots, AT_ONCE, self.cleared.clone()));
        }
        if self.ring.observed.is_typed(ObservedKey::Nodes) {
            fixes.extend(self.node_counts().into_iter().map(|nodes| self.grow_to(nodes, market)));
            fixes.extend(self.larger_disks(market));
        }
        if let Some((place, expiry)) = self.largest_that_expires() {
            fixes.extend(self.shorter_grace(place, expiry));
            fixes.extend(self.shorter_ttl(place, expiry));
        }
        fixes.sort_by(|left, right| {
            self.rank(left).partial_cmp(&self.rank(right)).unwrap_or(Ordering::Equal)
        });
        fixes
    }

    /// A changed cluster takes over after a delay.
    fn becoming(&self, ring: &Ring, delay: Seconds) -> Forecast {
        self.cleared.then(self.today + delay, &Forecast::new(ring).delayed(self.today))
    }

    fn fix(&self, action: Action, delay: Seconds, after: Forecast) -> Fix {
        let takes_effect = self.today + delay;
        let adds_nodes = matches!(action, Action::AddNodes(..));
        let from = if adds_nodes { takes_effect } else { self.today };
        // What is late today does not count against nodes that have yet to join.
        let is_late_today = self.cleared.crosses(Line::NoRoom, self.today) == Some(self.today);
        let until = Seconds(self.until.0.max(from.0));
        let needed = after.disk_needed(from, until);
        Fix {
            action,
            monthly: Dollars(0.0),
            takes_effect,
            no_room: after.crosses(Line::NoRoom, if is_late_today { from } else { self.today }),
            peak: after.peak(from, until),
            restores_headroom: needed.0 <= after.at(from).disk.0 * (1.0 + 1e-4),
            after,
        }
    }

    fn disk_needed(&self) -> Bytes {
        self.cleared.disk_needed(self.today, self.until) * (1.0 - 1e-5)
    }

    /// One more node in each rack as a stopgap, and the count that restores headroom.
    fn node_counts(&self) -> Vec<f64> {
        let (ring, racks) = (&self.ring, self.ring.observed.racks());
        let in_whole_racks = |nodes: f64| round_up(nodes / racks) * racks;
        let sharing = ring.nodes.max(ring.observed.rf());
        let needed = in_whole_racks(sharing * (self.disk_needed() / ring.disk));
        let stopgap = in_whole_racks(sharing + 1.0);
        let mut counts = if stopgap < needed { vec![stopgap, needed] } else { vec![needed] };
        counts.retain(|nodes| *nodes > sharing && ClusterKey::Nodes.field().allows(*nodes));
        counts
    }

    fn grow_to(&self, nodes: f64, market: &Market) -> Fix {
        let grown = Ring { nodes, ..self.ring.clone() };
        let held = self.cleared.at(self.today).used;
        let old = Nodes { data_per_node: held, ..self.planned.plan.nodes.clone() };
        let joining =
            Joining::new(&self.planned.scenario.cluster, &old, nodes * grown.observed.dcs());
        let delay = Seconds((joining.streaming + joining.cleanup).0.min(FURTHEST.0 / 2.0));
        let fix = self.fix(Action::AddNodes(nodes, joining), delay, self.becoming(&grown, delay));
        let machines = |planned: &Planned| {
            let cost = market.quote(&planned.scenario.cluster, &planned.plan);
            cost.nodes + cost.volumes
        };
        Fix { monthly: machines(&Planned::new(&grown)) - machines(&self.planned), ..fix }
    }

    /// The added disk is priced as volumes.
    fn larger_disks(&self, market: &Market) -> Option<Fix> {
        let disk = DISK_SIZES_STEP * round_up(self.disk_needed() / DISK_SIZES_STEP);
        if self.disk_needed() <= self.ring.disk || !ClusterKey::Disk.field().allows(disk.0) {
            return None;
        }
        let after = self.becoming(&Ring { disk, ..self.ring.clone() }, AT_ONCE);
        let each =
            market.volume_price(Recorder::OFF, Recorder::OFF.constant(disk - self.ring.disk));
        let monthly = each.value * self.planned.plan.nodes.total;
        Some(Fix { monthly, ..self.fix(Action::LargerDisks(disk), AT_ONCE, after) })
    }

    /// By its size once it has levelled off.
    fn largest_that_expires(&self) -> Option<(usize, Expiry)> {
        let levels = self.ring.parts.iter().enumerate().filter_map(|(place, part)| {
            Some((place, part.expiry?, (part.intake * part.life()?).0))
        });
        levels.max_by(|left, right| left.2.total_cmp(&right.2)).map(|it| (it.0, it.1))
    }

    fn with_part(&self, place: usize, part: Part) -> Ring {
        let mut ring = self.ring.clone();
        ring.parts[place] = part;
        ring
    }

    /// Grace applies to every row at once. Unless nothing is deleted, repair must fit within it.
    fn shorter_grace(&self, place: usize, expiry: Expiry) -> Option<Fix> {
        let (part, planned) = (self.ring.parts[place], &self.planned);
        let most = self.ring.disk * self.cleared.peak(self.today, self.until).min(1.0);
        let nodes = Nodes { data_per_node: most, ..planned.plan.nodes.clone() };
        let repair = repair_time(Given::new(&planned.scenario.cluster, Recorder::OFF), &nodes);
        let Owner::Table(table) = part.owner else { return None };
        let may_delete = self.ring.tables[table].figures.deletes() != Some(0.0);
        let safe =
            if may_delete { round_up(repair.0 * REPAIRS_IN_A_GRACE / DAY) * DAY } else { 0.0 };
        let grace = Seconds(safe.max(SHORTEST_GRACE.0));
        if grace >= expiry.grace || self.ring.observed.engine() == Engine::ScyllaDb {
            return None;
        }
        let mut cut = Part { expiry: Some(Expiry { grace, ..expiry }), ..part };
        let (life, span) = (cut.life()?, expiry.age.0.min(part.life()?.0));
        if span > life.0 {
            cut.size = cut.size * (life.0 / span);
        }
        let after = self.becoming(&self.with_part(place, cut), AT_ONCE);
        let delay = Seconds((life.0 - span).max(0.0));
        Some(self.fix(Action::ShorterGrace(part.owner, grace, repair), delay, after))
    }

    /// To what was typed, or else by about a quarter. Rows that are written keep their TTL.
    fn shorter_ttl(&self, place: usize, expiry: Expiry) -> Vec<Fix> {
        let part = self.ring.parts[place];
        let ttl = self.ring.observed.new_ttl().unwrap_or(a_quarter_less(expiry.ttl));
        let new_rows = Part { size: Bytes(0.0), expiry: Some(Expiry { ttl, ..expiry }), ..part };
        let (Some(old_life), Some(new_life)) = (part.life(), new_rows.life()) else {
            return Vec::new();
        };
        if !exceeds(expiry.ttl.0, ttl.0) || ttl.0 < 1.0 {
            return Vec::new();
        }
        let mut apart = self.with_part(place, new_rows);
        apart.parts.push(Part { intake: Bandwidth(0.0), ..part });
        let (plain, unblocked) =
            (Action::ShorterTtl(part.owner, ttl), self.becoming(&apart, AT_ONCE));
        if part.strategy.is_some_and(|strategy| strategy != Strategy::Twcs) {
            return vec![self.fix(plain, new_life, unblocked)];
        }
        // Under TWCS every older file holds the newer ones back, until the last of them has gone.
        let blocked_for = Seconds(old_life.0.min(FURTHEST.0 / 2.0));
        let mut fixes = vec![self.fix(plain, old_life, self.becoming(&apart, blocked_for))];
        if self.ring.observed.engine() != Engine::ScyllaDb {
            fixes.push(self.fix(Action::AggressiveExpiry(part.owner, ttl), new_life, unblocked));
        }
        fixes
    }

    fn rank(&self, fix: &Fix) -> Rank {
        let no_room = fix.no_room.filter(|time| *time < self.until);
        Rank {
            is_risky: matches!(fix.action, Action::AggressiveExpiry(..)),
            helps_too_late: no_room.is_some_and(|time| time < fix.takes_effect),
            days_that_it_lasts: Reverse(no_room.map_or(f64::MAX, |time| (time.0 / DAY).floor())),
            monthly: fix.monthly,
            gives_up_data: matches!(fix.action, Action::ShorterTtl(..)),
            takes_effect: fix.takes_effect,
        }
    }
}

/// In whole months or days, where it is long enough for that.
fn a_quarter_less(ttl: Seconds) -> Seconds {
    let unit = [MONTH, DAY].into_iter().find(|unit| ttl.0 >= 4.0 * unit).unwrap_or(1.0);
    Seconds((ttl.0 * 0.75 / unit).floor() * unit)
}
