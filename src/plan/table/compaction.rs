//! The compaction strategy, the TWCS window and grace, which together decide how long a row
//! outlives its TTL and how many old versions of it stay.

use crate::base::units::{DAY, HOUR, MINUTE, Quantity, Seconds, exceeds, round_up};
use crate::base::working::{Candidate, Recorder, StepId, Term, Topic};
use crate::plan::GivenTable;
use crate::plan::limits::{DEFAULT_GRACE, HINT_WINDOW, WINDOWS_PER_TTL};
use crate::plan::scenario::{ClusterKey, Engine, Strategy, Table, TableKey, TableKind};

/// Minutes that divide an hour, and hours that divide a day. Whole days follow.
const MINUTES_BELOW_A_DAY: [f64; 18] =
    [1., 2., 3., 4., 5., 6., 10., 12., 15., 20., 30., 60., 120., 180., 240., 360., 480., 720.];

/// How a table is compacted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Compaction {
    pub strategy: Strategy,
    pub grace: Seconds,
    /// Under TWCS.
    pub window: Option<Seconds>,
    /// Where there is a TTL.
    pub expiry: Option<Expiry>,
}

/// How long a row lives, and how long it then stays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Expiry {
    pub ttl: Seconds,
    /// From the write until its space is freed, so it includes the TTL.
    pub time_on_disk: Seconds,
}

/// The expiry of a TWCS table, with its window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Windows {
    pub ttl: Seconds,
    /// From the write until its space is freed, so it includes the TTL.
    pub time_on_disk: Seconds,
    pub window: Seconds,
}

/// The same choices as terms, for the formulas that build on them.
#[derive(Clone, Copy)]
pub struct Retention<'s> {
    pub strategy: Strategy,
    pub grace: Term<'s, Seconds>,
    pub ttl: Option<Term<'s, Seconds>>,
    /// From a write until its space is freed, or `None` where there is no TTL.
    pub on_disk: Option<Term<'s, Seconds>>,
}

impl Compaction {
    /// Where TWCS drops expired rows.
    pub fn windows(&self) -> Option<Windows> {
        let Expiry { ttl, time_on_disk } = self.expiry?;
        Some(Windows { ttl, time_on_disk, window: self.window? })
    }
}

impl Windows {
    /// For a TTL and grace, with this window or else the one that the planner would choose.
    pub fn new(ttl: Seconds, grace: Seconds, window: Option<Seconds>) -> Self {
        let [ttl, grace] = [ttl, grace].map(|time| Recorder::OFF.constant(time));
        let window = window.map_or_else(
            || window_for(Recorder::OFF, ttl),
            |window| Recorder::OFF.constant(window),
        );
        let time_on_disk = with_two_windows(Recorder::OFF, ttl + grace, window).value;
        Self { ttl: ttl.value, time_on_disk, window: window.value }
    }

    /// The windows in one TTL.
    pub fn per_ttl(&self) -> f64 {
        self.ttl / self.window
    }

    /// The most windows that are on disk at once.
    pub fn on_disk(&self) -> f64 {
        round_up(self.time_on_disk / self.window)
    }
}

/// The fewest and the most versions of an overwritten row that a strategy leaves, once it has
/// caught up. Where in this range a node lies depends on how its data falls among the level sizes,
/// and a growing table passes through the worst.
pub fn copies_under(strategy: Strategy) -> (f64, f64) {
    match strategy {
        Strategy::Leveled | Strategy::Lcs => (1.1, 2.1),
        Strategy::Ucs => (1.9, 4.9),
        Strategy::Stcs | Strategy::Twcs => (3.6, 5.9),
    }
}

/// The longest that a real node kept expired rows under a strategy, as a multiple of TTL and grace.
/// TWCS is reckoned in windows instead.
pub fn lingering_under(strategy: Strategy) -> Option<f64> {
    match strategy {
        Strategy::Twcs => None,
        Strategy::Leveled | Strategy::Lcs => Some(1.4),
        Strategy::Ucs => Some(2.5),
        Strategy::Stcs => Some(4.2),
    }
}

/// A strategy as an engine knows it.
pub fn name(strategy: Strategy, engine: Engine) -> &'static str {
    match (strategy, engine) {
        (Strategy::Twcs, _) => "TWCS",
        (Strategy::Leveled, Engine::Cassandra5) => "UCS L10",
        (Strategy::Leveled | Strategy::Lcs, _) => "LCS",
        (Strategy::Ucs, _) => "UCS T4",
        (Strategy::Stcs, Engine::ScyllaDb) => "ICS",
        (Strategy::Stcs, _) => "STCS",
    }
}

/// The strategies that a table can have on an engine.
pub fn options(table: &Table, engine: Engine) -> impl Iterator<Item = Strategy> + use<> {
    let drops_windows = table.kind() != TableKind::State && table.expires_by_itself();
    Strategy::ALL.into_iter().filter(move |strategy| match strategy {
        Strategy::Twcs => drops_windows,
        Strategy::Ucs => engine == Engine::Cassandra5,
        Strategy::Leveled | Strategy::Stcs => true,
        Strategy::Lcs => false,
    })
}

/// The strategy for rows that are appended and never dropped. Only Cassandra 5 has UCS.
pub fn tiered(engine: Engine) -> Strategy {
    if engine == Engine::Cassandra5 { Strategy::Ucs } else { Strategy::Stcs }
}

/// The pinned strategy, or else the one for the table's kind.
fn strategy(table: &Table, engine: Engine) -> Strategy {
    match table.strategy() {
        Some(Strategy::Ucs) => tiered(engine),
        Some(Strategy::Lcs) if engine != Engine::Cassandra5 => Strategy::Leveled,
        Some(pinned) => pinned,
        None if table.kind() == TableKind::State => Strategy::Leveled,
        None if table.expires_by_itself() => Strategy::Twcs,
        None => tiered(engine),
    }
}

/// Settles the strategy, grace, the window and the time on disk.
pub fn choose<'s>(
    given: GivenTable<'s>,
    ttl: Option<Term<'s, Seconds>>,
) -> (Compaction, Retention<'s>) {
    given.turn_to(Topic::Window);
    let sheet = given.sheet();
    let strategy = strategy(given.table, given.cluster.cluster.engine());
    let grace = given.optional(TableKey::Grace).unwrap_or_else(|| grace_for(given, ttl));
    let window_within = |span| match given.optional(TableKey::Window) {
        Some(pinned) => pinned.named(StepId::Window),
        None => window_for(sheet, span),
    };
    let lingering = given.table.strategy().and(lingering_under(strategy));
    let (window, on_disk) = match (ttl, lingering) {
        (None, _) if strategy == Strategy::Twcs => {
            (Some(window_within(given.cluster.input(ClusterKey::Horizon))), None)
        }
        (None, _) => (None, None),
        (Some(ttl), _) if given.table.kind() == TableKind::State => (None, Some(ttl + grace)),
        (Some(ttl), Some(lingering)) => {
            let lingering = sheet.fact("this strategy’s delay", lingering);
            (None, Some(((ttl + grace) * lingering).named(StepId::TimeOnDisk)))
        }
        (Some(ttl), None) => {
            let window = window_within(ttl);
            (ttl / window).named(StepId::WindowsPerTtl);
            let on_disk = with_two_windows(sheet, ttl + grace, window);
            (Some(window), Some(on_disk.named(StepId::TimeOnDisk)))
        }
    };
    let compaction = Compaction {
        strategy,
        grace: grace.value,
        window: window.map(|window| window.value).filter(|_| strategy == Strategy::Twcs),
        expiry: ttl
            .zip(on_disk)
            .map(|(ttl, on_disk)| Expiry { ttl: ttl.value, time_on_disk: on_disk.value }),
    };
    (compaction, Retention { strategy, grace, ttl, on_disk })
}

/// A file is dropped when its newest row is past TTL and grace: one window. Clocks that differ by
/// milliseconds make neighbouring files overlap, and then it also waits for the next file: two.
fn with_two_windows<'s>(
    sheet: Recorder<'s>,
    with_grace: Term<'s, Seconds>,
    window: Term<'s, Seconds>,
) -> Term<'s, Seconds> {
    with_grace + sheet.constant(2.0) * window
}

/// Where every row has this TTL, a deleted row expires before its tombstone goes, so nothing comes
/// back.
fn grace_for<'s>(given: GivenTable<'s>, ttl: Option<Term<'s, Seconds>>) -> Term<'s, Seconds> {
    let usual = given.sheet().fact("Cassandra’s default", DEFAULT_GRACE);
    let Some(ttl) = ttl else { return usual.named(StepId::Grace) };
    ttl.max(given.sheet().fact("hint window", HINT_WINDOW)).min(usual).named(StepId::Grace)
}

/// The candidate windows, rising, by their position.
fn candidate(position: usize) -> f64 {
    match MINUTES_BELOW_A_DAY.get(position) {
        Some(minutes) => minutes * MINUTE,
        None => (position + 1 - MINUTES_BELOW_A_DAY.len()) as f64 * DAY,
    }
}

fn window_for<'s>(sheet: Recorder<'s>, ttl: Term<'s, Seconds>) -> Term<'s, Seconds> {
    let (fewest, most) = WINDOWS_PER_TTL;
    let windows_at = |position| ttl.value.0 / candidate(position);
    let narrowest = ttl.value.0 / most;
    let first_wide_enough = if narrowest > 12.0 * HOUR {
        MINUTES_BELOW_A_DAY.len() + round_up(narrowest / DAY) as usize - 1
    } else {
        (0..).find(|position| !exceeds(narrowest, candidate(*position))).unwrap_or(0)
    };
    let miss = |position| (windows_at(position) / most).max(fewest / windows_at(position));
    let narrower = first_wide_enough.saturating_sub(1);
    let is_narrower_nearer = exceeds(miss(first_wide_enough).max(1.0), miss(narrower));
    let chosen = if is_narrower_nearer { narrower } else { first_wide_enough };

    let weigh = |position| {
        let windows = windows_at(position);
        let reason = if windows > most {
            "too many"
        } else if exceeds(fewest, windows) {
            "too few"
        } else {
            "wider, so it holds expired rows longer"
        };
        Candidate {
            option: Seconds(candidate(position)).amount(),
            outcome: (windows.amount(), " windows"),
            rejection: (position != chosen).then_some(reason),
        }
    };
    let rule = "The narrowest that gives 20 to 30 windows per TTL, or else the nearest to that";
    let neighbours = || (chosen.saturating_sub(2)..=chosen + 2).map(weigh).collect();
    sheet.choice(StepId::Window, Seconds(candidate(chosen)).amount(), rule, &[ttl.id()], neighbours)
}
