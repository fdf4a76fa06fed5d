//! When the disks fill, and the fixes.

use super::chart::{chart, overlay};
use super::dates::Calendar;
use super::to_plan;
use crate::base::units::print::{capitalised, count, counted, share};
use crate::base::units::{DAY, Seconds};
use crate::plan::cost::Market;
use crate::plan::scenario::ObservedKey;
use crate::views::running::fixes::{Action, Fix, fixes, horizon};
use crate::views::running::forecast::{Forecast, Line};
use crate::views::{Analysis, Block, Cell, Span, Table, Tile, cells};

const NOW: Seconds = Seconds(0.0);

/// The dates on which each line is crossed, the chart, and the ranked fixes.
pub fn sections(analysis: &Analysis, forecast: &Forecast) -> Vec<Block> {
    let (calendar, fixes) = (Calendar::of(analysis), ranked_fixes(analysis, forecast));
    let crossing = |line| {
        let (id, label) = describe(line);
        let level = format!("{} of the disk", share(forecast.level(line) / forecast.disk));
        match forecast.crosses(line, NOW) {
            None => Tile::new(label, Span::plain("Never"), level),
            Some(NOW) => Tile::new(label, Span::figure("Already".to_owned(), id, 0.0), level),
            Some(time) => Tile::new(
                label,
                Span::figure(calendar.date(time), id, time.0),
                format!("{}, at {level}", capitalised(&in_days(time))),
            ),
        }
    };
    let levelling = match forecast.levels_off() {
        Some(time) => {
            let when = if time == NOW { "Already".to_owned() } else { calendar.date(time) };
            Tile::new(
                "Levels off",
                Span::figure(when, "levels-off", time.0),
                format!("At {} on the fullest node", share(forecast.fullest(time) / forecast.disk)),
            )
        }
        None => Tile::new("Levels off", Span::plain("Never"), "It goes on growing"),
    };
    let mut outlook = vec![
        Block::Text(verdict(analysis, forecast)),
        Block::Tiles(Line::ALL.map(crossing).into_iter().chain([levelling]).collect()),
    ];
    outlook.extend(calendar.is_unreadable.then(|| {
        Block::Problem(
            "“Measured on” cannot be read, so today stands in. Write it as 2027-01-31.".to_owned(),
        )
    }));
    outlook.push(Block::Note(assumptions(analysis, forecast)));

    let mut blocks = vec![
        Block::section("outlook", "When the disks fill", outlook),
        Block::chart(chart(analysis, forecast, &fixes)),
    ];
    let mut remedies = if fixes.is_empty() {
        Vec::new()
    } else {
        vec![
            Block::Table(table(analysis, forecast, &fixes)),
            Block::Controls(vec![overlay(forecast, &fixes)]),
        ]
    };
    remedies.push(Block::Offer(
        "Try other designs, failures and costs for this table. A plan counts time from an empty \
         table."
            .to_owned(),
        vec![to_plan(&analysis.inputs, forecast)],
    ));
    blocks.push(Block::section(
        "fixes",
        if fixes.is_empty() { "No fix is needed" } else { "Fixes, the best first" },
        remedies,
    ));
    blocks
}

fn ranked_fixes(analysis: &Analysis, forecast: &Forecast) -> Vec<Fix> {
    let is_needed = Line::ALL.iter().any(|line| forecast.crosses(*line, NOW).is_some());
    if is_needed {
        fixes(&analysis.inputs, &Market::of(&analysis.inputs.draft), forecast)
    } else {
        Vec::new()
    }
}

/// The figure's id and the line's name.
pub fn describe(line: Line) -> (&'static str, &'static str) {
    match line {
        Line::Planning => ("planning-line", "Past the planning line"),
        Line::NoRoom => ("no-room", "No room to compact"),
        Line::Full => ("full", "Full"),
    }
}

/// The day within which it happens.
fn in_days(time: Seconds) -> String {
    format!("in {}", counted((time.0 / DAY).ceil(), "day"))
}

/// A fix as a lower-case phrase, such as “grow to 15 nodes”.
pub fn name(fix: &Fix, now: &Forecast) -> String {
    match fix.action {
        Action::ClearSnapshots => "clear snapshots".to_owned(),
        Action::AddNodes { added, .. } => format!("grow to {}", counted(now.nodes + added, "node")),
        Action::LargerDisks(disk) => format!("move to {disk} disks"),
        Action::ShorterGrace(grace) => format!("cut grace to {grace}"),
        Action::ShorterTtl(ttl) => format!("set a TTL of {ttl}"),
    }
}

fn catch(fix: &Fix, now: &Forecast) -> String {
    match fix.action {
        Action::ClearSnapshots => {
            format!("Frees {} a node. Check that no backup needs them.", now.snapshots)
        }
        Action::AddNodes { streaming, cleanup, .. } => format!(
            "{streaming} of streaming, then {cleanup} of cleanup, with snapshots cleared first."
        ),
        Action::LargerDisks(_) => {
            "At once on volumes. Local disks mean replacing each node.".to_owned()
        }
        Action::ShorterGrace(_) => {
            "Safe only if no row is deleted, or repair runs that often.".to_owned()
        }
        Action::ShorterTtl(_) => "Less history. Rows already written keep their TTL, and hold \
                                  newer files back unless aggressive expiry is on."
            .to_owned(),
    }
}

fn table(analysis: &Analysis, now: &Forecast, fixes: &[Fix]) -> Table {
    let calendar = Calendar::of(analysis);
    let mut table = Table::new(
        "Fixes",
        &["Fix", "Adds a month", "Takes effect", "Peak after", "No room", "In return"],
    );
    for fix in fixes {
        let when = if fix.takes_effect == NOW {
            "At once".to_owned()
        } else {
            capitalised(&in_days(fix.takes_effect))
        };
        let no_room = fix.no_room.map_or("Never".to_owned(), |time| {
            if time == NOW { "Already".to_owned() } else { calendar.date(time) }
        });
        let cells = cells![
            capitalised(&name(fix, now)),
            Cell::figure(fix.monthly),
            when,
            Cell::figure(share(peak(analysis, now, fix) / fix.after.disk)),
            no_room,
            catch(fix, now)
        ];
        table.row(cells);
    }
    table.rows[0].is_chosen = true;
    table
}

fn peak(analysis: &Analysis, now: &Forecast, fix: &Fix) -> crate::base::units::Bytes {
    let from = if matches!(fix.action, Action::AddNodes { .. }) { fix.takes_effect } else { NOW };
    fix.after.highest(from, horizon(analysis.cluster(), now))
}

/// Two sentences: whether and when the disks run short, and what to do about it.
pub fn verdict(analysis: &Analysis, forecast: &Forecast) -> String {
    let (calendar, fixes) = (Calendar::of(analysis), ranked_fixes(analysis, forecast));
    let state = match (forecast.crosses(Line::NoRoom, NOW), forecast.crosses(Line::Planning, NOW)) {
        (Some(NOW), _) => "The fullest node already has too little room for compaction, which \
                           puts writes at risk."
            .to_owned(),
        (Some(time), _) => {
            format!(
                "The fullest node runs out of working room on {}, {}.",
                calendar.date(time),
                in_days(time)
            )
        }
        (None, Some(_)) => format!(
            "The disks never fill, but the fullest keeps less than the planned {} free.",
            share(forecast.headroom)
        ),
        (None, None) => "The disks never fill, and stay within their headroom.".to_owned(),
    };
    let priced = |fix: &Fix| match fix.monthly.0 {
        0.0 => format!("{}, which is free", name(fix, forecast)),
        _ => format!("{} for {} more a month", name(fix, forecast), fix.monthly),
    };
    let restores = |fix: &&Fix| peak(analysis, forecast, fix) <= fix.after.safe_level();
    let by_disks = |fix: &&Fix| matches!(fix.action, Action::LargerDisks(_));
    // Larger disks are a quick fix only on volumes, so they never stand alone.
    let lasting = fixes.iter().filter(|fix| !by_disks(fix)).find(restores);
    let disks = fixes
        .iter()
        .find(by_disks)
        .filter(|disks| lasting.is_none_or(|lasting| disks.monthly < lasting.monthly));
    let ways: Vec<String> = lasting
        .map(priced)
        .into_iter()
        .chain(disks.map(|disks| format!("on volumes {}", priced(disks))))
        .collect();
    let advice = match fixes.first().filter(|first| !by_disks(first) && Some(*first) != lasting) {
        Some(first) if ways.is_empty() => format!("{}.", capitalised(&priced(first))),
        Some(first) => format!(
            "{}; then, to restore headroom, {}.",
            capitalised(&priced(first)),
            ways.join(", or ")
        ),
        None if ways.is_empty() => "Nothing needs doing.".to_owned(),
        None => format!("{}.", capitalised(&ways.join(", or "))),
    };
    format!("{state} {advice}")
}

fn assumptions(analysis: &Analysis, forecast: &Forecast) -> String {
    let is_unknown = |key| !analysis.inputs.observed.is_typed(key);
    let assumed = [
        Some("Traffic is taken to stay as it is.".to_owned()),
        is_unknown(ObservedKey::Ttl)
            .then(|| "The TTL is unknown, so nothing is taken to expire.".to_owned()),
        forecast
            .never_expires
            .then(|| "With no TTL, compaction may need as much room as the table.".to_owned()),
        forecast.expiry.filter(|_| is_unknown(ObservedKey::Age)).map(|_| {
            format!(
                "The table’s age is unknown; its size suggests {} days.",
                count((forecast.age.0 / DAY).round())
            )
        }),
        forecast
            .expiry
            .filter(|_| is_unknown(ObservedKey::Window))
            .map(|expiry| format!("The window is unknown; {} is assumed.", expiry.window)),
        is_unknown(ObservedKey::Fullest)
            .then(|| "The fullest node is unknown, and taken to be the mean.".to_owned()),
        is_unknown(ObservedKey::Snapshots)
            .then(|| "Snapshots are unknown, and not counted.".to_owned()),
    ];
    assumed.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
