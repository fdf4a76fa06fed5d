//! The fullest node's disk by date: table by table, and with each fix.

use super::Outlook;
use super::fixes::name;
use super::model::fixes::{Action, Fix};
use super::model::forecast::{Forecast, Line};
use super::tables::holdings;
use crate::base::chart::{Builder, Chart, Hue, Scale};
use crate::base::units::print::{capitalised, share};
use crate::base::units::{DAY, Seconds, Unit, YEAR};
use crate::views::{Analysis, Control};

const OVERLAY: &str = "overlay";
const USUALLY_DRAWN: usize = 3;
const READING: Seconds = Seconds(0.0);
/// Lines that end no further apart than this share of the disk would hide each other.
const SAME_LINE: f64 = 0.01;

/// A little after the last event, and between 90 days and five years from the reading.
fn end(outlook: &Outlook, more: &[Seconds]) -> Seconds {
    let crossings = Line::ALL.map(|line| outlook.forecast.crosses(line, READING));
    let events = crossings.into_iter().chain([outlook.load.levels_off()]).flatten();
    let last =
        events.chain(more.iter().copied()).map(|it| it.0).fold(outlook.calendar.today.0, f64::max);
    Seconds((last * 1.35).clamp(90.0 * DAY, 5.0 * YEAR))
}

/// When the disk is full, or else the end of the chart.
pub fn last_date(outlook: &Outlook) -> Seconds {
    until_full(&outlook.forecast, end(outlook, &[]))
}

fn until_full(forecast: &Forecast, end: Seconds) -> Seconds {
    forecast.crosses(Line::Full, READING).filter(|full| full.0 > 0.0 && *full < end).unwrap_or(end)
}

fn empty(outlook: &Outlook, id: &str, title: &str, end: Seconds) -> Builder {
    let calendar = outlook.calendar;
    let mut chart = Builder::new(
        id,
        title,
        Scale::linear(end.0, Unit::Seconds),
        Scale::linear(1.05, Unit::Share),
    );
    chart.x_labels(
        calendar.month_starts(end).into_iter().map(|it| (it.0, calendar.month(it))).collect(),
    );
    chart
}

fn mark_the_lines(chart: &mut Builder, outlook: &Outlook, end: Seconds) {
    let (forecast, calendar) = (&outlook.forecast, outlook.calendar);
    let lines = [
        (Line::Planning, Hue::Target, "Planning line"),
        (Line::NoRoom, Hue::Limit, "No room to compact"),
    ];
    for (line, hue, label) in lines {
        let crossing = forecast.crosses(line, READING);
        let level =
            forecast.level(line, forecast.at(crossing.unwrap_or(READING))) / outlook.ring.disk;
        chart.limit(hue, level, label);
        if let Some(time) = crossing.filter(|time| time.0 > 0.0 && *time <= end) {
            chart.dot(hue, (time.0, level), &calendar.date(time));
        }
    }
    if calendar.today.0 > 0.0 {
        chart.moment(Hue::Text, calendar.today.0, "Today");
    }
}

fn stops(end: Seconds) -> impl Iterator<Item = Seconds> {
    (0..=10).map(move |step| end * (f64::from(step) / 10.0))
}

fn curve(forecast: &Forecast, end: Seconds) -> Vec<(f64, f64)> {
    let points = forecast.between(READING, until_full(forecast, end));
    points.map(|point| (point.time.0, point.used / point.disk)).collect()
}

/// A band for each table, under one for the snapshots.
pub fn by_table(outlook: &Outlook) -> Chart {
    let (end, disk) = (end(outlook, &[]), outlook.ring.disk);
    let mut chart = empty(outlook, "forecast", "Disk used, by date", end);
    let whole = curve(&outlook.forecast, end);
    if outlook.forecast != outlook.load {
        chart.area(Hue::Expired, &whole);
        chart.key(Hue::Expired, "Snapshots");
    }
    let times: Vec<Seconds> = whole.iter().map(|(time, _)| Seconds(*time)).collect();
    let mut top: Vec<(f64, f64)> =
        times.iter().map(|it| (it.0, outlook.load.at(*it).used / disk)).collect();
    // Each area reaches down to the axis, so the highest is drawn first.
    let holdings = holdings(outlook, &times);
    for (place, (_, sizes)) in holdings.iter().enumerate().rev() {
        chart.area(Hue::OF_TABLES.get(place).copied().unwrap_or(Hue::Other), &top);
        top.iter_mut().zip(sizes).for_each(|(point, size)| point.1 -= *size / disk);
    }
    for ((owner, _), hue) in holdings.iter().zip(Hue::OF_TABLES) {
        chart.key(hue, if holdings.len() > 1 { outlook.ring.name(*owner) } else { "Load" });
    }
    if holdings.len() > Hue::OF_TABLES.len() {
        chart.key(Hue::Other, "The rest");
    }
    mark_the_lines(&mut chart, outlook, end);
    for time in stops(last_date(outlook)) {
        let [used, load] =
            [&outlook.forecast, &outlook.load].map(|it| share(it.at(time).used / disk));
        chart.stop(time.0, vec![outlook.calendar.date(time), used, load]);
    }
    let filled = share(outlook.forecast.at(READING).used / disk);
    let summary =
        format!("The fullest node was at {filled} on {}.", outlook.calendar.date(READING));
    chart.finish(summary, &["Date", "Used", "Without snapshots"])
}

/// Chooses which fixes are drawn, since all of them together crowd the chart.
pub fn overlay(outlook: &Outlook) -> Control {
    let each =
        outlook.fixes.iter().map(|fix| (name(fix, outlook), capitalised(&name(fix, outlook))));
    let groups = [("", "The best three"), ("all", "All")]
        .map(|(value, label)| (value.to_owned(), label.to_owned()));
    Control {
        name: OVERLAY.to_owned(),
        label: "Fixes on the chart".to_owned(),
        options: groups.into_iter().chain(each).collect(),
        ..Control::default()
    }
}

fn drawn<'o>(analysis: &Analysis, outlook: &'o Outlook) -> &'o [Fix] {
    let (fixes, choice) = (&outlook.fixes, analysis.inputs.draft.text(OVERLAY));
    match fixes.iter().find(|fix| name(fix, outlook) == choice) {
        Some(chosen) => std::slice::from_ref(chosen),
        None if choice == "all" => fixes,
        None => &fixes[..fixes.len().min(USUALLY_DRAWN)],
    }
}

fn hue(fix: &Fix) -> Hue {
    match fix.action {
        Action::ClearSnapshots => Hue::Good,
        Action::AddNodes(..) => Hue::Disk,
        Action::LargerDisks(_) => Hue::Writes,
        Action::ShorterGrace(..) => Hue::Text,
        Action::ShorterTtl(..) | Action::AggressiveExpiry(..) => Hue::Bandwidth,
    }
}

/// A named line for each fix. Those that come to the same share one line.
pub fn fixes(analysis: &Analysis, outlook: &Outlook) -> Chart {
    let drawn = drawn(analysis, outlook);
    let end = end(outlook, &drawn.iter().map(|fix| fix.takes_effect).collect::<Vec<_>>());
    let mut chart = empty(outlook, "with-fixes", "Disk used, with each fix", end);
    let used = |forecast: &Forecast, time| forecast.at(time).used / forecast.at(time).disk;
    let mut lines = vec![(Hue::Plan, &outlook.forecast, "As it is".to_owned())];
    for fix in drawn {
        let is_hidden_by = |other: &Forecast| {
            stops(end).skip(5).all(|time| {
                (used(other, time).min(1.0) - used(&fix.after, time).min(1.0)).abs() < SAME_LINE
            })
        };
        match lines.iter_mut().find(|(_, other, _)| is_hidden_by(other)) {
            Some((.., label)) => *label += &format!(", or {}", name(fix, outlook)),
            None => lines.push((hue(fix), &fix.after, capitalised(&name(fix, outlook)))),
        }
    }
    for (hue, forecast, label) in &lines {
        chart.named_line(*hue, &curve(forecast, end), label);
    }
    mark_the_lines(&mut chart, outlook, READING);
    for time in stops(end) {
        let shares = lines.iter().map(|(_, forecast, _)| share(used(forecast, time).min(1.0)));
        chart.stop(time.0, [outlook.calendar.date(time)].into_iter().chain(shares).collect());
    }
    let columns: Vec<&str> =
        ["Date"].into_iter().chain(lines.iter().map(|(.., label)| label.as_str())).collect();
    chart.finish("Each line is the fullest node, and ends if its disk fills.".to_owned(), &columns)
}
