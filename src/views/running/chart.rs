//! The fullest and the mean node's disk by date, with each fix laid over it.

use super::dates::Calendar;
use super::outlook::name;
use crate::base::chart::{Builder, Chart, Hue, Scale};
use crate::base::units::print::{capitalised, share};
use crate::base::units::{DAY, Seconds, Unit, YEAR};
use crate::views::running::fixes::{Action, Fix};
use crate::views::running::forecast::{Forecast, Line};
use crate::views::{Analysis, Control};

const OVERLAY: &str = "overlay";
const USUALLY_DRAWN: usize = 3;

/// Chooses which fixes are drawn, since all of them together crowd the chart.
pub fn overlay(now: &Forecast, fixes: &[Fix]) -> Control {
    let each = fixes.iter().map(|fix| (name(fix, now), capitalised(&name(fix, now))));
    let options = [("", "The best three"), ("all", "All")]
        .map(|(value, label)| (value.to_owned(), label.to_owned()))
        .into_iter()
        .chain(each)
        .collect();
    Control {
        name: OVERLAY.to_owned(),
        label: "Fixes on the chart".to_owned(),
        options,
        ..Control::default()
    }
}

fn drawn<'f>(analysis: &Analysis, now: &Forecast, fixes: &'f [Fix]) -> &'f [Fix] {
    match (
        analysis.inputs.draft.text(OVERLAY),
        fixes.iter().find(|fix| name(fix, now) == analysis.inputs.draft.text(OVERLAY)),
    ) {
        ("all", _) => fixes,
        (_, Some(chosen)) => std::slice::from_ref(chosen),
        _ => &fixes[..fixes.len().min(USUALLY_DRAWN)],
    }
}

fn hue(fix: &Fix, fixes: &[Fix]) -> Hue {
    match fix.action {
        Action::ClearSnapshots => Hue::Good,
        Action::AddNodes { .. }
            if fixes.iter().any(|other| {
                matches!(other.action, Action::AddNodes { .. }) && other.monthly > fix.monthly
            }) =>
        {
            Hue::Expired
        }
        Action::AddNodes { .. } => Hue::Disk,
        Action::LargerDisks(_) => Hue::Writes,
        Action::ShorterGrace(_) => Hue::Text,
        Action::ShorterTtl(_) => Hue::Bandwidth,
    }
}

/// Disk use until a little after the last event, for between 90 days and five years.
pub fn chart(analysis: &Analysis, now: &Forecast, fixes: &[Fix]) -> Chart {
    let calendar = Calendar::of(analysis);
    let crossings = Line::ALL.map(|line| now.crosses(line, Seconds(0.0)));
    let events = crossings
        .into_iter()
        .chain([now.levels_off()])
        .flatten()
        .chain(drawn(analysis, now, fixes).iter().map(|fix| fix.takes_effect));
    let end = Seconds(
        (events.map(|time| time.0).fold(0.0, f64::max) * 1.35).clamp(90.0 * DAY, 5.0 * YEAR),
    );
    let mut chart = Builder::new(
        "forecast",
        "Disk used, by date",
        Scale::linear(end.0, Unit::Seconds),
        Scale::linear(1.05, Unit::Share),
    );
    chart.x_labels(
        calendar.month_starts(end).into_iter().map(|time| (time.0, calendar.month(time))).collect(),
    );

    // A curve ends where the disk is full.
    let curve = |forecast: &Forecast,
                 used: fn(&Forecast, Seconds) -> crate::base::units::Bytes,
                 until: Option<Seconds>|
     -> Vec<(f64, f64)> {
        let until = until.filter(|until| until.0 > 0.0 && *until < end).unwrap_or(end);
        forecast
            .corners(until)
            .into_iter()
            .map(|time| (time.0, used(forecast, time) / forecast.disk))
            .collect()
    };
    let when_full = |forecast: &Forecast| forecast.crosses(Line::Full, Seconds(0.0));
    chart.key(Hue::Plan, "Fullest node");
    chart.key(Hue::Other, "Mean node");
    chart.line(Hue::Other, &curve(now, Forecast::mean, when_full(now)));
    for (fix, hue) in drawn(analysis, now, fixes).iter().map(|fix| (fix, hue(fix, fixes))) {
        chart.line(hue, &curve(&fix.after, Forecast::fullest, when_full(&fix.after)));
        chart.key(hue, &capitalised(&name(fix, now)));
    }
    chart.line(Hue::Plan, &curve(now, Forecast::fullest, when_full(now)));

    for ((line, crossing), (hue, label)) in Line::ALL.into_iter().zip(crossings).zip([
        (Hue::Target, "Planning line"),
        (Hue::Limit, "No room to compact"),
        (Hue::Limit, "Full"),
    ]) {
        let level = now.level(line) / now.disk;
        if line != Line::Full {
            chart.limit(hue, level, label);
        }
        if let Some(time) = crossing.filter(|time| time.0 > 0.0 && *time <= end) {
            chart.dot(hue, (time.0, level), &calendar.date(time));
        }
    }
    for time in (0..=10).map(|step| end * (f64::from(step) / 10.0)) {
        let with_best = fixes.first().map(|fix| share(fix.after.fullest(time) / fix.after.disk));
        chart.stop(
            time.0,
            [
                calendar.date(time),
                share(now.fullest(time) / now.disk),
                share(now.mean(time) / now.disk),
            ]
            .into_iter()
            .chain(with_best)
            .collect(),
        );
    }
    let summary = format!(
        "The fullest node is at {} now, snapshots included.{}",
        share(now.fullest(Seconds(0.0)) / now.disk),
        if fixes.is_empty() { "" } else { " Fixes are drawn for that node." }
    );
    chart.finish(
        summary,
        &["Date", "Fullest", "Mean", "With the best fix"][..3 + fixes.len().min(1)],
    )
}
