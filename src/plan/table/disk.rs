//! One node's disk through time, from the day that the tables are created.

use super::compaction::Expiry;
use super::workload::time_at_todays_rate;
use crate::base::units::{Bytes, Seconds, YEAR, round_down};
use crate::base::working::Recorder;
use crate::plan::scenario::{ClusterKey, Scenario};
use crate::plan::{Given, Plan};

const FURTHEST: Seconds = Seconds(1_000.0 * YEAR);

pub struct DiskCurve<'p> {
    given: Given<'p>,
    horizon: Seconds,
    growth: f64,
    /// For each table, what a node takes in for a second of writing at today's rate.
    tables: Vec<(Bytes, Option<Expiry>)>,
}

impl<'p> DiskCurve<'p> {
    pub fn new(scenario: &'p Scenario, plan: &Plan) -> Self {
        let given = Given::new(scenario, Recorder::OFF);
        let mut curve = Self {
            given,
            horizon: given.input(ClusterKey::Horizon).value,
            growth: plan.rates.growth,
            tables: Vec::new(),
        };
        let share = plan.nodes.data_per_node / plan.nodes.demand.stored;
        for layer in plan.nodes.demand.layers.iter().flatten() {
            let at_its_largest = layer.expiry.map_or_else(
                || curve.written(curve.horizon),
                |expiry| expiry.time_on_disk.0 * curve.growth,
            );
            curve.tables.push((layer.stored * share / at_its_largest, layer.expiry));
        }
        curve
    }

    /// In seconds at today's rate. Rates compound until the horizon, and then stay flat.
    fn written(&self, time: Seconds) -> f64 {
        let growing = Seconds(time.0.clamp(0.0, self.horizon.0));
        let while_growing =
            time_at_todays_rate(self.given, self.given.sheet.constant(growing)).value.0;
        while_growing + (time.0 - self.horizon.0).max(0.0) * self.growth
    }

    /// When the node comes to hold what it was sized for.
    pub fn fullest_at(&self) -> Seconds {
        let growing = if self.growth > 1.0 { self.horizon.0 } else { 0.0 };
        let when = |(_, expiry): &(Bytes, Option<Expiry>)| {
            expiry.map_or(self.horizon.0, |expiry| growing + expiry.time_on_disk.0)
        };
        Seconds(self.tables.iter().map(when).fold(0.0, f64::max))
    }

    pub fn live(&self, time: Seconds) -> Bytes {
        self.held(time, |expiry| time - expiry.ttl)
    }

    /// Live and expired data together. It falls by a window each time that a file is dropped.
    pub fn on_disk(&self, time: Seconds) -> Bytes {
        self.held(time, |expiry| {
            expiry.window * (round_down((time - expiry.time_on_disk) / expiry.window) + 1.0)
        })
    }

    /// The line through the tops of the teeth of `on_disk`.
    pub fn before_a_drop(&self, time: Seconds) -> Bytes {
        self.held(time, |expiry| time - expiry.time_on_disk)
    }

    fn held(&self, time: Seconds, oldest: impl Fn(Expiry) -> Seconds) -> Bytes {
        let written = self.written(time);
        let of_table = |(intake, expiry): &(Bytes, Option<Expiry>)| {
            intake.0 * (written - expiry.map_or(0.0, |expiry| self.written(oldest(expiry))))
        };
        Bytes(self.tables.iter().map(of_table).sum())
    }

    /// When the node comes to hold `bytes`, up to a thousand years on.
    pub fn reaches(&self, bytes: Bytes) -> Seconds {
        let halve = |(early, late): (Seconds, Seconds), _| {
            let middle = (early + late) / 2.0;
            if self.before_a_drop(middle) < bytes { (middle, late) } else { (early, middle) }
        };
        (0..50).fold((Seconds(0.0), FURTHEST), halve).1
    }
}
