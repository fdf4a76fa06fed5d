//! The round values that sliders stop at and arrow keys step through.

use super::{Field, Kind, Value};
use crate::base::units::{Amount, DAY, HOUR, MINUTE, Unit, YEAR, exceeds};

const ROUND_DIGITS: [f64; 8] = [1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0];
const ROUND_DURATIONS: [(f64, &[f64]); 5] = [
    (1.0, &[0.0, 1.0, 10.0, 30.0]),
    (MINUTE, &[1.0, 2.0, 5.0, 10.0, 15.0, 30.0]),
    (HOUR, &[1.0, 2.0, 3.0, 6.0, 12.0]),
    (
        DAY,
        &[1.0, 2.0, 3.0, 5.0, 7.0, 10.0, 14.0, 21.0, 30.0, 45.0, 60.0, 90.0, 120.0, 180.0, 270.0],
    ),
    (YEAR, &[1.0, 2.0, 3.0, 5.0, 7.0, 10.0, 20.0]),
];

/// The round values from `least` to `most`, rising.
pub fn round_values(unit: Unit, (least, most): (f64, f64)) -> Vec<f64> {
    let decades = |scale: f64, powers: std::ops::Range<i32>| {
        powers.flat_map(move |power| ROUND_DIGITS.map(|digit| digit * 10f64.powi(power) * scale))
    };
    let mut values: Vec<f64> = match unit {
        Unit::Seconds | Unit::Calendar => ROUND_DURATIONS
            .iter()
            .flat_map(|(size, numbers)| numbers.iter().map(move |number| number * size))
            .collect(),
        Unit::Rate => decades(1.0 / DAY, 0..4).chain(decades(1.0, -1..11)).collect(),
        Unit::DailyBytes => decades(1.0 / DAY, 0..17).collect(),
        Unit::Share => {
            (0..20).map(|step| f64::from(step) / 20.0).chain(decades(1.0, 0..2)).collect()
        }
        Unit::Factor => {
            (2..10).map(|step| f64::from(step) / 2.0).chain(decades(1.0, 0..4).skip(5)).collect()
        }
        Unit::Count => (0..20).map(f64::from).chain(decades(1.0, 1..10).skip(2)).collect(),
        _ => decades(1.0, 0..17).collect(),
    };
    values.retain(|value| !exceeds(least, *value) && !exceeds(*value, most));
    values
}

/// The text of the next round value above or below `current`.
pub fn step(field: &Field, current: Amount, is_up: bool) -> Option<String> {
    let unit = if current.unit == Unit::Calendar { Unit::Seconds } else { current.unit };
    let bounds = match unit {
        Unit::Factor if matches!(field.kind, Kind::Peak | Kind::Ingest | Kind::Queries) => {
            (1.0, 1e3)
        }
        Unit::Bytes | Unit::DailyBytes if matches!(field.kind, Kind::Holding | Kind::Ingest) => {
            (1.0 / DAY, 1e16)
        }
        Unit::Share if field.kind == Kind::KeyRate => (0.05, 1.0),
        _ => field.bounds,
    };
    let values = round_values(unit, bounds);
    let next = match is_up {
        true => values.into_iter().find(|value| exceeds(*value, current.value)),
        false => values.into_iter().rfind(|value| exceeds(current.value, *value)),
    };
    next.map(|value| unit.of(value).exact())
}

/// The text for a position of a field's slider.
pub fn at_slider(field: &Field, position: usize) -> Option<String> {
    round_values(field.unit(), field.slider?)
        .get(position)
        .map(|value| field.unit().of(*value).exact())
}

/// Where `value` falls among a slider's stops.
pub fn position(stops: &[f64], value: Value) -> usize {
    let last = stops.len().saturating_sub(1);
    match value {
        Value::Number(number) => {
            stops.iter().position(|stop| !exceeds(number, *stop)).unwrap_or(last)
        }
        _ => last,
    }
}
