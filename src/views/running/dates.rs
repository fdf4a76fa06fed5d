//! Times from the day of measurement, as dates.

use chrono::{DateTime, Datelike, NaiveDate};

use crate::base::units::print::{counted, date_after};
use crate::base::units::{DAY, MONTH, Seconds, round_up};
use crate::formats::sample::moment;
use crate::plan::scenario::ObservedKey;
use crate::views::Analysis;

/// In seconds. A time that misses midnight by less is taken to be at midnight.
const ROUNDING: f64 = 60.0;

/// Turns a forecast's times into dates, counting from the day of measurement.
#[derive(Clone, Copy)]
pub struct Calendar {
    start: NaiveDate,
    /// The reader’s day, from the reading.
    pub today: Seconds,
    /// The typed date cannot be read, and today stands in.
    pub is_unreadable: bool,
}

/// The date in UTC, by the clock that the analysis was given.
pub fn today(analysis: &Analysis) -> NaiveDate {
    DateTime::from_timestamp(analysis.today.0 as i64, 0).unwrap_or_default().date_naive()
}

impl Calendar {
    /// Starts at the typed date of measurement, or today if there is no usable one.
    pub fn of(analysis: &Analysis) -> Self {
        let typed = analysis.inputs.draft.get(ObservedKey::Date).trim();
        let date = moment::milliseconds(typed, None)
            .ok()
            .and_then(DateTime::from_timestamp_millis)
            .map(|time| time.date_naive());
        // A reader to the east is a day ahead of UTC.
        let latest = today(analysis).succ_opt().unwrap_or_default();
        let date = date.filter(|date| date.year() >= 2_000 && *date <= latest);
        let start = date.unwrap_or(today(analysis));
        Self {
            start,
            today: Seconds((today(analysis) - start).num_seconds().max(0) as f64),
            is_unreadable: date.is_none() && analysis.inputs.observed.is_typed(ObservedKey::Date),
        }
    }

    /// `29 Mar 2027`.
    pub fn date(self, time: Seconds) -> String {
        date_after(Seconds(f64::from(self.start.to_epoch_days()) * DAY), time)
    }

    /// `in 60 days` or `30 days ago`, counting the day within which it happens.
    pub fn relative(self, time: Seconds) -> String {
        match (time - self.today).0 / DAY {
            days if days < 0.0 => {
                format!("{} ago", counted(round_up(-days - ROUNDING / DAY).max(1.0), "day"))
            }
            days => format!("in {}", counted(round_up(days - ROUNDING / DAY).max(1.0), "day")),
        }
    }

    /// The month in which a time falls, as `Mar 2027`.
    pub fn month(self, time: Seconds) -> String {
        self.date(time).split_once(' ').map(|(_, month)| month.to_owned()).unwrap_or_default()
    }

    /// The first days of the months up to `end`, so few that their names fit on an axis.
    pub fn month_starts(self, end: Seconds) -> Vec<Seconds> {
        let first = self.start.with_day(1).unwrap_or(self.start);
        let stride = (end.0 / MONTH / 7.0).ceil() as u32;
        let starts = (0..10)
            .filter_map(|step| first.checked_add_months(chrono::Months::new(1 + step * stride)));
        starts
            .map(|date| Seconds((date - self.start).num_seconds() as f64))
            .filter(|time| *time <= end)
            .collect()
    }
}
