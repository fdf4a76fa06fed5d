//! What would keep the disks from filling, at what cost, and from when.

use super::forecast::{Forecast, Line, Remedy, expiry};
use crate::base::units::{
    Bandwidth, Bytes, DAY, Dollars, GIB, MIB, MONTH, Seconds, YEAR, round_up,
};
use crate::plan::cost::Market;
use crate::plan::cost::catalogue::Price;
use crate::plan::scenario::{Key, Scenario};

/// Cassandra's compaction throttle, which cleanup runs under.
const CLEANUP: Bandwidth = Bandwidth(64.0 * MIB);
const SHORT_GRACE: Seconds = Seconds(2.0 * DAY);
const DISK_SIZES_STEP: f64 = 0.5e12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    ClearSnapshots,
    AddNodes { added: f64, streaming: Seconds, cleanup: Seconds },
    LargerDisks(Bytes),
    ShorterGrace(Seconds),
    ShorterTtl(Seconds),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fix {
    pub action: Action,
    pub monthly: Dollars,
    pub takes_effect: Seconds,
    pub after: Forecast,
    /// When compaction has no room even so.
    pub no_room: Option<Seconds>,
}

/// The time that fixes are sized for: until the disk levels off, or else the plan's horizon.
pub fn horizon(scenario: &Scenario, forecast: &Forecast) -> Seconds {
    forecast.levels_off().unwrap_or(Seconds(scenario.number(Key::Horizon).unwrap_or(YEAR)))
}

/// Those that keep room for compaction come first, the cheapest at the top. The rest follow by the
/// time that they buy.
pub fn fixes(scenario: &Scenario, market: &Market, now: &Forecast) -> Vec<Fix> {
    let horizon = horizon(scenario, now);
    let fix = |action, monthly, takes_effect: Seconds, after: Forecast| {
        // What is late today does not count against a fix that has yet to work.
        let start = if now.crosses(Line::NoRoom, Seconds(0.0)) == Some(Seconds(0.0))
            && matches!(action, Action::AddNodes { .. })
        {
            takes_effect
        } else {
            Seconds(0.0)
        };
        Fix {
            action,
            monthly: Dollars(monthly),
            takes_effect,
            after,
            no_room: after.crosses(Line::NoRoom, start),
        }
    };
    let cleared = Forecast { snapshots: Bytes(0.0), ..*now };
    let mut fixes = Vec::new();
    if now.snapshots.0 > 0.0 {
        fixes.push(fix(Action::ClearSnapshots, 0.0, Seconds(0.0), cleared));
    }

    let usable = (1.0 - now.headroom).min(if now.never_expires { 0.5 } else { 1.0 });
    let racks = scenario.number(Key::ClusterRacks).unwrap_or(1.0);
    let needed = round_up(
        now.nodes * (cleared.highest(Seconds(0.0), horizon) / (now.disk * usable)) / racks,
    ) * racks;
    let stopgap = (round_up((now.nodes + 1.0) / racks) * racks).min(needed);
    for nodes in [stopgap, needed]
        .into_iter()
        .take(if stopgap < needed { 2 } else { 1 })
        .filter(|nodes| *nodes > now.nodes)
    {
        let (added, share) = (nodes - now.nodes, now.nodes / nodes);
        // Nodes join one at a time, and cleanup goes a rack at a time. It frees nothing that a
        // snapshot holds.
        let streaming = now.load * share * added
            / Bandwidth(scenario.number(Key::StreamIn).unwrap_or(CLEANUP.0));
        let cleanup = now.load * now.skew * racks / CLEANUP;
        let remedy = Remedy { spread: Some((streaming + cleanup, share)), ..Remedy::default() };
        let monthly = market.node_price(scenario).0 * added;
        fixes.push(fix(
            Action::AddNodes { added, streaming, cleanup },
            monthly,
            streaming + cleanup,
            Forecast { remedy, ..cleared },
        ));
    }

    let disk = Bytes(
        round_up(now.highest(Seconds(0.0), horizon).0 / usable / DISK_SIZES_STEP) * DISK_SIZES_STEP,
    );
    if disk > now.disk && now.highest(Seconds(0.0), horizon) > now.safe_level() {
        let monthly = market.prices.get(Price::Volume).0 * (disk - now.disk).0 / GIB * now.nodes;
        fixes.push(fix(
            Action::LargerDisks(disk),
            monthly,
            Seconds(0.0),
            Forecast { disk, ..*now },
        ));
    }

    // Grace applies to every row at once.
    let with_short_grace = now
        .expiry
        .filter(|_| now.grace > SHORT_GRACE)
        .and_then(|now| expiry(scenario, now.ttl, SHORT_GRACE));
    if let Some(life) = with_short_grace.map(|expiry| expiry.time_on_disk) {
        let remedy = Remedy { old_life: Some(life), new_life: Some(life), spread: None };
        fixes.push(fix(
            Action::ShorterGrace(SHORT_GRACE),
            0.0,
            Seconds((life - now.age).0.max(0.0)),
            Forecast { remedy, ..*now },
        ));
    }
    if let Some(shorter) =
        shorter_ttl(scenario, now).and_then(|ttl| expiry(scenario, ttl, now.grace))
    {
        let remedy = Remedy { new_life: Some(shorter.time_on_disk), ..Remedy::default() };
        fixes.push(fix(
            Action::ShorterTtl(shorter.ttl),
            0.0,
            shorter.time_on_disk,
            Forecast { remedy, ..*now },
        ));
    }

    let rank = |fix: &Fix| {
        let lasts = fix
            .no_room
            .filter(|time| *time < horizon || now.levels_off().is_some())
            .map_or(f64::MAX, |time| (time.0 / DAY).floor());
        // Of the free ones, a shorter TTL is last: it gives up data.
        let helps_too_late = fix.no_room.is_some_and(|time| time < fix.takes_effect);
        [
            f64::from(u8::from(helps_too_late)),
            -lasts,
            fix.monthly.0,
            f64::from(u8::from(matches!(fix.action, Action::ShorterTtl(_)))),
            fix.takes_effect.0,
        ]
    };
    fixes.sort_by(|left, right| {
        rank(left).partial_cmp(&rank(right)).unwrap_or(std::cmp::Ordering::Equal)
    });
    fixes
}

/// What was typed, or else about a quarter less.
fn shorter_ttl(scenario: &Scenario, now: &Forecast) -> Option<Seconds> {
    let suggested = match now.expiry {
        Some(expiry) => {
            let unit =
                [MONTH, DAY].into_iter().find(|unit| expiry.ttl.0 >= 4.0 * unit).unwrap_or(1.0);
            (expiry.ttl.0 * 0.75 / unit).floor() * unit
        }
        None => YEAR,
    };
    let ttl = Seconds(scenario.number(Key::ClusterNewTtl).unwrap_or(suggested));
    now.expiry.map_or(now.never_expires, |expiry| ttl < expiry.ttl && ttl.0 > 0.0).then_some(ttl)
}
