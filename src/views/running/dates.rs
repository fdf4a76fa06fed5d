//! Times from the day of measurement, as dates.

use chrono::{DateTime, Datelike, NaiveDate};

use crate::base::units::print::date;
use crate::base::units::{DAY, Seconds};
use crate::formats::sample::moment;
use crate::plan::scenario::ObservedKey;
use crate::views::Analysis;

/// Turns a forecast's times into dates, counting from the day of measurement.
#[derive(Clone, Copy)]
pub struct Calendar {
    start: NaiveDate,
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
        let date = date.filter(|date| (2_000..2_200).contains(&date.year()));
        Self {
            start: date.unwrap_or(today(analysis)),
            is_unreadable: date.is_none() && analysis.inputs.observed.is_typed(ObservedKey::Date),
        }
    }

    /// `29 Mar 2027`.
    pub fn date(self, time: Seconds) -> String {
        date(Seconds(f64::from(self.start.to_epoch_days()) * DAY) + time)
    }

    /// The month in which a time falls, as `Mar 2027`.
    pub fn month(self, time: Seconds) -> String {
        self.date(time).split_once(' ').map(|(_, month)| month.to_owned()).unwrap_or_default()
    }

    /// The first days of the months up to `end`, so few that their names fit on an axis.
    pub fn month_starts(self, end: Seconds) -> Vec<Seconds> {
        let first = self.start.with_day(1).unwrap_or(self.start);
        let stride = (end.0 / crate::base::units::MONTH / 7.0).ceil() as u32;
        let starts = (0..10)
            .filter_map(|step| first.checked_add_months(chrono::Months::new(1 + step * stride)));
        starts
            .map(|date| Seconds((date - self.start).num_seconds() as f64))
            .filter(|time| *time <= end)
            .collect()
    }
}
