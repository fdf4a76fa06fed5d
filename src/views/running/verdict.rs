//! A few sentences that an operator can act on. An all-clear is given only where no unknown could
//! overturn it.

use super::Outlook;
use super::fixes::name;
use super::model::fixes::{Action, Fix};
use super::model::forecast::{FURTHEST, Forecast, Line};
use super::model::ring::{Owner, Part, Ring};
use crate::base::units::print::{capitalised, listed, lowered, share};
use crate::base::units::{Bandwidth, Seconds};
use crate::plan::advice::{Finding, Severity};
use crate::plan::scenario::Strategy;
use crate::views::Block;

const MOST_NAMED: usize = 3;

/// Whether anything needs doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Clear,
    Act,
    Unknown,
}

/// The state of a cluster, in a word and in sentences.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub state: State,
    /// What it advises first about the disks.
    pub advice: Option<Action>,
    pub text: String,
}

impl From<Verdict> for Block {
    fn from(Verdict { state, advice, text }: Verdict) -> Self {
        let advice = advice.map(|action| match action {
            Action::ClearSnapshots => "snapshots",
            Action::AddNodes(..) => "nodes",
            Action::LargerDisks(_) => "disks",
            Action::ShorterGrace(..) => "grace",
            Action::ShorterTtl(..) | Action::AggressiveExpiry(..) => "ttl",
        });
        let state = ["clear", "act", "unknown"][state as usize].to_owned();
        Self::Verdict { text, state, advice: advice.map(str::to_owned) }
    }
}

/// For the disks, and then for what the health check found.
pub fn of(outlook: &Outlook, found: &[Finding]) -> Verdict {
    let is_pressing = Line::ALL.iter().any(|line| outlook.soon(*line).is_some());
    let verdict = match doubt(outlook, is_pressing) {
        Some(text) => Verdict { state: State::Unknown, advice: None, text },
        None if is_pressing => {
            let (advice, text) = advice(outlook);
            Verdict { state: State::Act, advice, text: trouble(outlook) + &text }
        }
        None => Verdict { state: State::Clear, advice: None, text: calm(outlook) },
    };
    with_findings(verdict, found)
}

/// Where figures are missing, and `question` asks for them.
pub fn without_a_forecast(question: String, found: &[Finding]) -> Verdict {
    with_findings(Verdict { state: State::Unknown, advice: None, text: question }, found)
}

fn with_findings(mut verdict: Verdict, found: &[Finding]) -> Verdict {
    let mut titles: Vec<String> = Vec::new();
    for finding in found.iter().filter(|finding| finding.severity != Severity::Note) {
        titles.extend(Some(lowered(&finding.title)).filter(|title| !titles.contains(title)));
    }
    let more = titles.split_off(titles.len().min(MOST_NAMED));
    titles.extend((!more.is_empty()).then(|| format!("{} more", more.len())));
    if !titles.is_empty() {
        verdict.text += &format!(" See the health check: {}.", listed(&titles));
        verdict.state = State::Act;
    } else if verdict.state == State::Clear {
        verdict.text += " Nothing needs doing.";
    }
    verdict
}

fn filled(outlook: &Outlook) -> String {
    share(outlook.forecast.at(Seconds(0.0)).used / outlook.ring.disk)
}

/// Whether a cluster that might be the true one crosses a line in time to matter.
fn would_press(outlook: &Outlook, ring: &Ring) -> bool {
    let forecast = Forecast::new(ring);
    let is_soon =
        |line| forecast.crosses(line, Seconds(0.0)).is_some_and(|it| it <= outlook.horizon());
    Line::ALL.into_iter().any(is_soon)
}

/// The question to ask, where an unknown decides between acting and not.
fn doubt(outlook: &Outlook, is_pressing: bool) -> Option<String> {
    let ring = &outlook.ring;
    let now = format!("The fullest node was {} full", filled(outlook));
    if is_pressing {
        let mut leveled = ring.clone();
        let is_a_guess = |part: &&mut Part| match part.owner {
            Owner::Table(table) => {
                ring.tables[table].figures.strategy().is_none() && part.strategy.is_some()
            }
            _ => false,
        };
        leveled
            .parts
            .iter_mut()
            .filter(is_a_guess)
            .for_each(|it| it.strategy = Some(Strategy::Leveled));
        return (!would_press(outlook, &leveled)).then(|| {
            format!(
                "{now}. That leaves room to compact under UCS or LCS, but may not under STCS. \
                 Choose the table’s compaction."
            )
        });
    }
    if let Some(table) = ring.tables.iter().find(|table| !table.errors.is_empty()) {
        return Some(format!(
            "{now}. A figure of {} cannot be read, so mend that below.",
            table.name
        ));
    }
    let is_untold = |part: &Part| match part.owner {
        Owner::Table(table) => ring.tables[table].figures.table_growth().is_none(),
        owner => owner == Owner::EverythingElse,
    };
    let sizes = |is_counted: &dyn Fn(&Part) -> bool| -> f64 {
        ring.parts.iter().filter(|part| is_counted(part)).map(|part| part.size.0).sum()
    };
    let Some(growth) = ring.observed.growth() else {
        return (sizes(&is_untold) > sizes(&|_| true) / 20.0).then(|| {
            format!(
                "{now}, within its headroom. To say how long that lasts, type the growth, or add \
                 an earlier paste."
            )
        });
    };
    // The main table was given all the growth, which the others may in truth share.
    let is_shared =
        |part: &Part| is_untold(part) && part.owner != Owner::Table(0) && part.expiry.is_none();
    let mut spread = ring.clone();
    for part in spread.parts.iter_mut().filter(|part| is_shared(part)) {
        part.intake = Bandwidth(growth.0 * ring.nodes_a_replica() * part.size.0 / sizes(&|_| true));
    }
    if ring.observed.table_growth().is_none() && would_press(outlook, &spread) {
        return Some(format!(
            "{now}. It keeps its headroom only if the growth is all the main table’s. Type each \
             table’s growth, or paste tablestats from two days."
        ));
    }
    let is_unpaced = |part: &Part| part.snapshot.0 > 0.0 && part.intake.0 == 0.0;
    let mut kept = ring.clone();
    for part in kept.parts.iter_mut().filter(|part| is_unpaced(part)) {
        part.snapshot.0 = part.snapshot.0.max(part.size.0);
    }
    would_press(outlook, &kept).then(|| {
        format!(
            "{now}. A kept snapshot grows to its table’s size as files are replaced, which would \
             use up the headroom. Clear it, or type the TTL to see when."
        )
    })
}

fn calm(outlook: &Outlook) -> String {
    match Line::ALL
        .iter()
        .filter_map(|line| outlook.forecast.crosses(*line, Seconds(0.0)))
        .map(|it| it.0)
        .reduce(f64::min)
    {
        Some(time) => format!(
            "The disks keep their headroom until {}.",
            outlook.calendar.month(Seconds(time))
        ),
        None => "The disks never fill, and stay within their headroom.".to_owned(),
    }
}

fn trouble(outlook: &Outlook) -> String {
    let (calendar, free) = (outlook.calendar, share(outlook.ring.observed.headroom()));
    let when = |time| format!("on {}, {}", calendar.date(time), calendar.relative(time));
    let no_room = outlook.forecast.crosses(Line::NoRoom, Seconds(0.0));
    let text = match (no_room.filter(|it| *it <= outlook.horizon()), outlook.soon(Line::Planning)) {
        (Some(Seconds(0.0)), _) => format!(
            "The fullest node is {} full, with too little room for compaction, which puts writes \
             at risk.",
            filled(outlook)
        ),
        (Some(time), _) if time < calendar.today => format!(
            "By the reading of {}, the fullest node ran out of working room {}. Measure it again.",
            calendar.date(Seconds(0.0)),
            when(time)
        ),
        (Some(time), _) => format!("The fullest node runs out of working room {}.", when(time)),
        (None, Some(Seconds(0.0)) | None) => format!(
            "The fullest node is {} full, past the planning line that keeps {free} free.",
            filled(outlook)
        ),
        (None, Some(time)) => format!(
            "The fullest node passes the planning line, which keeps {free} free, {}.",
            when(time)
        ),
    };
    if outlook.knows_growth() {
        text
    } else {
        text + " Its growth is unknown, so it may need more."
    }
}

/// The best fix and, where that only buys time, those that restore the headroom.
fn advice(outlook: &Outlook) -> (Option<Action>, String) {
    let priced = |fix: &Fix| match (fix.monthly.0, fix.action) {
        (_, Action::LargerDisks(_)) => {
            format!("on volumes {} for {} more a month", name(fix, outlook), fix.monthly)
        }
        (0.0, _) => format!("{}, which is free", name(fix, outlook)),
        _ => format!("{} for {} more a month", name(fix, outlook), fix.monthly),
    };
    let is_of_disks = |fix: &&Fix| matches!(fix.action, Action::LargerDisks(_));
    let is_safe = |fix: &&Fix| !matches!(fix.action, Action::AggressiveExpiry(..));
    // Larger disks are a quick fix only on volumes, so they never stand alone.
    let lasting =
        outlook.fixes.iter().filter(is_safe).find(|it| !is_of_disks(it) && it.restores_headroom);
    let disks = outlook.fixes.iter().find(is_of_disks);
    let disks = disks.filter(|disks| lasting.is_none_or(|it| disks.monthly < it.monthly));
    // Every other fix counts on the snapshots being cleared.
    let snapshots = outlook.fixes.iter().find(|fix| fix.action == Action::ClearSnapshots);
    let stopgap = outlook
        .fixes
        .first()
        .filter(|it| !is_of_disks(it) && is_safe(it) && outlook.soon(Line::NoRoom).is_some());
    let first =
        snapshots.or(stopgap.filter(|it| it.no_room.is_none_or(|time| time > it.takes_effect)));

    let ways: Vec<&Fix> =
        lasting.into_iter().chain(disks).filter(|way| Some(*way) != first).collect();
    let ways_text = ways.iter().map(|way| priced(way)).collect::<Vec<_>>().join(", or ");
    let covers = match outlook.until {
        until if until >= FURTHEST || !outlook.knows_growth() || ways.is_empty() => String::new(),
        until => format!(" That lasts until {}.", outlook.calendar.month(until)),
    };
    let text = match first {
        Some(first) if ways.is_empty() || first.restores_headroom => {
            format!(" {}.", capitalised(&priced(first)))
        }
        Some(first) => format!(
            " {}; then, to restore headroom, {ways_text}.{covers}",
            capitalised(&priced(first))
        ),
        None if ways.is_empty() => {
            " Type the number of nodes to see what would mend it.".to_owned()
        }
        None => format!(" {}.{covers}", capitalised(&ways_text)),
    };
    (first.or(ways.first().copied()).map(|fix| fix.action), text)
}
