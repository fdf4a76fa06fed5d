//! The TWCS window and grace, which together decide how long a row outlives its TTL.

use crate::base::units::{DAY, HOUR, MINUTE, Quantity, Seconds, exceeds, round_up};
use crate::base::working::{Candidate, Recorder, StepId, Term, Topic};
use crate::plan::Given;
use crate::plan::limits::{DEFAULT_GRACE, HINT_WINDOW, WINDOWS_PER_TTL};
use crate::plan::scenario::{Cluster, Scenario, Table, TableKey, Value};

/// Minutes that divide an hour, and hours that divide a day. Whole days follow.
const MINUTES_BELOW_A_DAY: [f64; 18] =
    [1., 2., 3., 4., 5., 6., 10., 12., 15., 20., 30., 60., 120., 180., 240., 360., 480., 720.];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Compaction {
    pub grace: Seconds,
    /// With no TTL, TWCS has nothing to drop.
    pub expiry: Option<Expiry>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Expiry {
    pub ttl: Seconds,
    pub window: Seconds,
    pub windows_per_ttl: f64,
    pub windows_on_disk: f64,
    pub time_on_disk: Seconds,
}

/// How long rows are held, counting more and more of the causes.
#[derive(Clone, Copy)]
pub struct Retention<'s> {
    pub ttl: Term<'s, Seconds>,
    pub with_grace: Term<'s, Seconds>,
    pub on_disk: Term<'s, Seconds>,
}

pub fn choose<'s>(
    given: Given<'s>,
    ttl: Option<Term<'s, Seconds>>,
) -> (Compaction, Option<Retention<'s>>) {
    given.sheet.turn_to(Topic::Window);
    let pinned_grace = given.optional::<Seconds>(TableKey::Grace);
    let Some(ttl) = ttl else {
        return (
            Compaction {
                grace: pinned_grace.map_or(DEFAULT_GRACE, |grace| grace.value),
                expiry: None,
            },
            None,
        );
    };
    let window = given
        .optional(TableKey::Window)
        .map_or_else(|| window_for(given, ttl), |pinned| pinned.named(StepId::Window));
    let windows_per_ttl = (ttl / window).named(StepId::WindowsPerTtl);
    let grace = pinned_grace.unwrap_or_else(|| grace_for(given, ttl).named(StepId::Grace));
    let mut retention = retention(given, ttl, grace, window);
    retention.on_disk = retention.on_disk.named(StepId::TimeOnDisk);
    let expiry = Expiry {
        ttl: ttl.value,
        window: window.value,
        windows_per_ttl: windows_per_ttl.value,
        windows_on_disk: (retention.on_disk / window).round_up().named(StepId::WindowsOnDisk).value,
        time_on_disk: retention.on_disk.value,
    };
    (Compaction { grace: grace.value, expiry: Some(expiry) }, Some(retention))
}

/// A companion table's expiry and time on disk, by the same rules, without their steps.
pub fn unexplained<'s>(given: Given<'s>, ttl: Term<'s, Seconds>) -> (Expiry, Term<'s, Seconds>) {
    let own_window = given.scenario.without(TableKey::Window);
    let quiet = Given::new(&own_window, Recorder::OFF);
    let (compaction, _) = choose(quiet, Some(quiet.sheet.constant(ttl.value)));
    let expiry = compaction.expiry.expect("there is a TTL");
    let (grace, window) = (
        given.sheet.fact("its grace", compaction.grace),
        given.sheet.fact("its window", expiry.window),
    );
    (expiry, retention(given, ttl, grace, window).on_disk)
}

/// A file is dropped when its newest row is past TTL and grace: one window. Clocks that differ by
/// milliseconds make neighbouring files overlap, and then it also waits for the next file: two.
fn retention<'s>(
    given: Given<'s>,
    ttl: Term<'s, Seconds>,
    grace: Term<'s, Seconds>,
    window: Term<'s, Seconds>,
) -> Retention<'s> {
    let with_grace = ttl + grace;
    Retention { ttl, with_grace, on_disk: with_grace + given.number(2.0) * window }
}

/// Where every row has this TTL, a deleted row expires before its tombstone goes, so nothing comes
/// back.
fn grace_for<'s>(given: Given<'s>, ttl: Term<'s, Seconds>) -> Term<'s, Seconds> {
    ttl.max(given.sheet.fact("hint window", HINT_WINDOW))
        .min(given.sheet.fact("Cassandra’s default", DEFAULT_GRACE))
}

/// The candidate windows, rising, by their position.
fn candidate(position: usize) -> f64 {
    match MINUTES_BELOW_A_DAY.get(position) {
        Some(minutes) => minutes * MINUTE,
        None => (position + 1 - MINUTES_BELOW_A_DAY.len()) as f64 * DAY,
    }
}

fn window_for<'s>(given: Given<'s>, ttl: Term<'s, Seconds>) -> Term<'s, Seconds> {
    let (fewest, most) = WINDOWS_PER_TTL;
    let windows_at = |position| ttl.value.0 / candidate(position);
    let narrowest = ttl.value.0 / most;
    let first_wide_enough = match narrowest > 12.0 * HOUR {
        true => MINUTES_BELOW_A_DAY.len() + round_up(narrowest / DAY) as usize - 1,
        false => (0..).find(|position| !exceeds(narrowest, candidate(*position))).unwrap_or(0),
    };
    let miss = |position| (windows_at(position) / most).max(fewest / windows_at(position));
    let narrower = first_wide_enough.saturating_sub(1);
    let chosen = if exceeds(miss(first_wide_enough).max(1.0), miss(narrower)) {
        narrower
    } else {
        first_wide_enough
    };

    let weigh = |position| {
        let windows = windows_at(position);
        let rejection = match () {
            () if position == chosen => None,
            () if windows > most => Some("too many"),
            () if exceeds(fewest, windows) => Some("too few"),
            () => Some("wider, so it holds expired rows longer"),
        };
        Candidate {
            option: Seconds(candidate(position)).amount(),
            outcome: (windows.amount(), " windows"),
            rejection,
        }
    };
    let rule = "The narrowest that gives 20 to 30 windows per TTL, or else the nearest to that";
    let neighbours = || (chosen.saturating_sub(2)..=chosen + 2).map(weigh).collect();
    given.sheet.choice(
        StepId::Window,
        Seconds(candidate(chosen)).amount(),
        rule,
        &[ttl.id()],
        neighbours,
    )
}

/// The expiry of a TWCS table with this window, or else with the one that the planner would choose.
pub fn under_twcs(ttl: Seconds, grace: Seconds, window: Option<Seconds>) -> Expiry {
    let mut table =
        Scenario { cluster: Cluster::EMPTY, table: Table::EMPTY }.with(TableKey::Grace, grace);
    table.set(TableKey::Window, window.map(Value::from));
    let given = Given::new(&table, Recorder::OFF);
    choose(given, Some(given.sheet.constant(ttl))).0.expiry.expect("there is a TTL")
}
