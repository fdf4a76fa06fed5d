//! Axes: where a value falls, and ticks at round values in human units.

use crate::base::units::{DAY, HOUR, MINUTE, Unit, YEAR, exceeds};

const MOST_TICKS: f64 = 6.0;
const TIME_TICKS: [f64; 10] =
    [1.0, MINUTE, HOUR, 6.0 * HOUR, DAY, 7.0 * DAY, 30.0 * DAY, YEAR, 10.0 * YEAR, 100.0 * YEAR];

/// One axis: its range in base units, whether it is logarithmic, and the unit of its labels.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    least: f64,
    most: f64,
    is_log: bool,
    unit: Unit,
}

impl Scale {
    /// From zero.
    pub fn linear(most: f64, unit: Unit) -> Self {
        Self::between(0.0, most, unit)
    }

    /// A linear axis. If `most` is not above `least`, it runs to `least + 1`.
    pub fn between(least: f64, most: f64, unit: Unit) -> Self {
        Self { least, most: if most > least { most } else { least + 1.0 }, is_log: false, unit }
    }

    /// A logarithmic axis that spans at least a doubling. `least` must be above zero.
    pub fn log(least: f64, most: f64, unit: Unit) -> Self {
        Self { least, most: most.max(least * 2.0), is_log: true, unit }
    }

    /// Clamped to the plot, and never NaN.
    pub fn place(self, value: f64) -> f32 {
        let place = if self.is_log {
            (value / self.least).ln() / (self.most / self.least).ln()
        } else {
            (value - self.least) / (self.most - self.least)
        };
        if place > 0.0 { place.min(1.0) as f32 } else { 0.0 }
    }

    /// Whether `value` is within the range, ends included, give or take floating-point noise.
    pub fn holds(self, value: f64) -> bool {
        !exceeds(self.least, value) && !exceeds(value, self.most)
    }

    /// The round values within the range that get a tick, rising, in base units.
    pub fn tick_values(self) -> Vec<f64> {
        let mut values = match (self.is_log, self.unit) {
            (true, Unit::Seconds) => TIME_TICKS.to_vec(),
            (true, _) if self.most / self.least < 50.0 => {
                let decade = 10f64.powf(self.least.log10().floor());
                [1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 30.0, 50.0, 100.0, 200.0]
                    .map(|digit| digit * decade)
                    .to_vec()
            }
            (true, _) => {
                let (first, last) = (self.least.log10().floor(), self.most.log10().ceil());
                let stride = ((last - first) / (MOST_TICKS + 1.0)).ceil();
                (0..12)
                    .map(|index| 10f64.powf(((first / stride).floor() + f64::from(index)) * stride))
                    .collect()
            }
            (false, _) => {
                let step = self.step();
                (0..8).map(|index| ((self.least / step).ceil() + f64::from(index)) * step).collect()
            }
        };
        values.retain(|value| self.holds(*value));
        values
    }

    /// Each tick's place along the axis, from 0 to 1, and its label.
    pub fn ticks(self) -> Vec<(f32, String)> {
        let label = |value: f64| match self.unit {
            _ if value == 0.0 => "0".to_owned(),
            Unit::Rate if self.most < 0.5 => Unit::Count.of(value * DAY).compact() + "/day",
            Unit::Bytes => self.unit.of(value).to_string(),
            _ => self.unit.of(value).compact(),
        };
        self.tick_values().into_iter().map(|value| (self.place(value), label(value))).collect()
    }

    fn step(self) -> f64 {
        let span = self.most - self.least;
        let base = match self.unit {
            Unit::Seconds => {
                [YEAR, DAY, HOUR, MINUTE].into_iter().find(|size| span >= 2.5 * size).unwrap_or(1.0)
            }
            Unit::Rate if span < 0.5 => 1.0 / DAY,
            _ => 1.0,
        };
        let smallest = span / MOST_TICKS / base;
        let decade = 10f64.powf(smallest.log10().floor());
        let step =
            [1.0, 2.0, 5.0].into_iter().find(|digit| digit * decade >= smallest).unwrap_or(10.0)
                * decade;
        base * if matches!(self.unit, Unit::Count | Unit::Seconds) { step.max(1.0) } else { step }
    }
}
