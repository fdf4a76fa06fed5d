//! What would keep the disks from filling, at what cost, and from when.

use std::cmp::{Ordering, Reverse};

use super::forecast::{Forecast, Line, Remedy, expiry};
use crate::base::units::{Bandwidth, Bytes, DAY, Dollars, MIB, MONTH, Seconds, YEAR, round_up};
use crate::base::working::Recorder;
use crate::plan::cost::Market;
use crate::plan::scenario::{Cluster, Inputs};

/// Cassandra's compaction throttle, which cleanup runs under.
const CLEANUP: Bandwidth = Bandwidth(64.0 * MIB);
const SHORT_GRACE: Seconds = Seconds(2.0 * DAY);
const DISK_SIZES_STEP: Bytes = Bytes(0.5e12);
const NOW: Seconds = Seconds(0.0);

/// What an operator would do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    ClearSnapshots,
    AddNodes { added: f64, streaming: Seconds, cleanup: Seconds },
    LargerDisks(Bytes),
    ShorterGrace(Seconds),
    ShorterTtl(Seconds),
}

/// An action, with its price and what follows from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fix {
    pub action: Action,
    pub monthly: Dollars,
    pub takes_effect: Seconds,
    pub after: Forecast,
    /// When compaction has no room even so.
    pub no_room: Option<Seconds>,
}

/// Orders fixes, the best first. Each field counts only where those above it are equal.
#[derive(PartialEq, PartialOrd)]
struct Rank {
    helps_too_late: bool,
    days_that_it_lasts: Reverse<f64>,
    monthly: Dollars,
    gives_up_data: bool,
    takes_effect: Seconds,
}

/// The cluster that is to be mended.
struct Patient<'p> {
    inputs: &'p Inputs,
    market: &'p Market,
    now: &'p Forecast,
    horizon: Seconds,
}

/// The time that fixes are sized for: until the disk levels off, or else the plan's horizon.
pub fn horizon(cluster: &Cluster, forecast: &Forecast) -> Seconds {
    forecast.levels_off().unwrap_or(cluster.horizon())
}

/// Those that keep room for compaction come first, the cheapest at the top. The rest follow by the
/// time that they buy.
pub fn fixes(inputs: &Inputs, market: &Market, now: &Forecast) -> Vec<Fix> {
    let patient = Patient { inputs, market, now, horizon: horizon(&inputs.scenario.cluster, now) };
    let mut fixes = Vec::from_iter(patient.clear_snapshots());
    fixes.extend(patient.node_counts().into_iter().map(|nodes| patient.grow_to(nodes)));
    fixes.extend(patient.larger_disks());
    fixes.extend(patient.shorter_grace());
    fixes.extend(patient.shorter_ttl());
    fixes.sort_by(|left, right| {
        patient.rank(left).partial_cmp(&patient.rank(right)).unwrap_or(Ordering::Equal)
    });
    fixes
}

impl Fix {
    fn free(action: Action, takes_effect: Seconds, after: Forecast) -> Self {
        let no_room = after.crosses(Line::NoRoom, NOW);
        Self { action, monthly: Dollars(0.0), takes_effect, after, no_room }
    }
}

impl Patient<'_> {
    fn without_snapshots(&self) -> Forecast {
        Forecast { snapshots: Bytes(0.0), ..*self.now }
    }

    /// The share of a disk that may be filled. With no TTL, compaction may need half of it.
    fn usable_share(&self) -> f64 {
        let planned = 1.0 - self.now.headroom;
        if self.now.never_expires { planned.min(0.5) } else { planned }
    }

    fn clear_snapshots(&self) -> Option<Fix> {
        if self.now.snapshots.0 == 0.0 {
            return None;
        }
        Some(Fix::free(Action::ClearSnapshots, NOW, self.without_snapshots()))
    }

    /// One more node in each rack as a stopgap, and the count that restores headroom.
    fn node_counts(&self) -> Vec<f64> {
        let racks = self.inputs.observed.racks();
        let in_whole_racks = |nodes: f64| round_up(nodes / racks) * racks;
        let highest = self.without_snapshots().highest(NOW, self.horizon);
        let needed =
            in_whole_racks(self.now.nodes * (highest / (self.now.disk * self.usable_share())));
        let stopgap = in_whole_racks(self.now.nodes + 1.0);
        let mut counts = if stopgap < needed { vec![stopgap, needed] } else { vec![needed] };
        counts.retain(|nodes| *nodes > self.now.nodes);
        counts
    }

    /// Nodes join one at a time, and cleanup goes a rack at a time. It frees nothing that a
    /// snapshot holds, so those are cleared first.
    fn grow_to(&self, nodes: f64) -> Fix {
        let (now, cluster) = (self.now, &self.inputs.scenario.cluster);
        let added = nodes - now.nodes;
        let share = now.nodes / nodes;
        let streaming = now.load * share * added / cluster.stream_in();
        let cleanup = now.load * now.skew * self.inputs.observed.racks() / CLEANUP;
        let takes_effect = streaming + cleanup;
        let remedy = Remedy { spread: Some((takes_effect, share)), ..Remedy::default() };
        let after = Forecast { remedy, ..self.without_snapshots() };
        // What is late today does not count against a fix that has yet to work.
        let is_late_today = now.crosses(Line::NoRoom, NOW) == Some(NOW);
        Fix {
            action: Action::AddNodes { added, streaming, cleanup },
            monthly: self.market.node_price(cluster) * added,
            takes_effect,
            after,
            no_room: after.crosses(Line::NoRoom, if is_late_today { takes_effect } else { NOW }),
        }
    }

    fn larger_disks(&self) -> Option<Fix> {
        let now = self.now;
        let highest = now.highest(NOW, self.horizon);
        let disk = DISK_SIZES_STEP * round_up(highest / self.usable_share() / DISK_SIZES_STEP);
        if disk <= now.disk || highest <= now.safe_level() {
            return None;
        }
        let monthly =
            self.market.volume_price(Recorder::OFF, Recorder::OFF.constant(disk - now.disk)).value
                * now.nodes;
        Some(Fix {
            monthly,
            ..Fix::free(Action::LargerDisks(disk), NOW, Forecast { disk, ..*now })
        })
    }

    /// Grace applies to every row at once.
    fn shorter_grace(&self) -> Option<Fix> {
        let now = self.now;
        let ttl = now.expiry.filter(|_| now.grace > SHORT_GRACE)?.ttl;
        let life = expiry(&self.inputs.observed, ttl, SHORT_GRACE).time_on_disk;
        let remedy = Remedy { old_life: Some(life), new_life: Some(life), spread: None };
        let takes_effect = Seconds((life - now.age).0.max(0.0));
        Some(Fix::free(
            Action::ShorterGrace(SHORT_GRACE),
            takes_effect,
            Forecast { remedy, ..*now },
        ))
    }

    /// To what was typed, or else by about a quarter.
    fn shorter_ttl(&self) -> Option<Fix> {
        let (now, observed) = (self.now, &self.inputs.observed);
        let present = now.expiry.map(|expiry| expiry.ttl);
        let ttl = observed.new_ttl().unwrap_or(present.map_or(Seconds(YEAR), a_quarter_less));
        let is_shorter = match present {
            Some(present) => ttl < present && ttl.0 > 0.0,
            None => now.never_expires,
        };
        if !is_shorter {
            return None;
        }
        let life = expiry(observed, ttl, now.grace).time_on_disk;
        let remedy = Remedy { new_life: Some(life), ..Remedy::default() };
        Some(Fix::free(Action::ShorterTtl(ttl), life, Forecast { remedy, ..*now }))
    }

    fn rank(&self, fix: &Fix) -> Rank {
        // Where the disk never levels off, every fix that lasts to the horizon is as good.
        let is_in_sight = |time: &Seconds| *time < self.horizon || self.now.levels_off().is_some();
        let days = fix.no_room.filter(is_in_sight).map_or(f64::MAX, |time| (time.0 / DAY).floor());
        Rank {
            helps_too_late: fix.no_room.is_some_and(|time| time < fix.takes_effect),
            days_that_it_lasts: Reverse(days),
            monthly: fix.monthly,
            gives_up_data: matches!(fix.action, Action::ShorterTtl(_)),
            takes_effect: fix.takes_effect,
        }
    }
}

/// In whole months or days, where it is long enough for that.
fn a_quarter_less(ttl: Seconds) -> Seconds {
    let unit = [MONTH, DAY].into_iter().find(|unit| ttl.0 >= 4.0 * unit).unwrap_or(1.0);
    Seconds((ttl.0 * 0.75 / unit).floor() * unit)
}
