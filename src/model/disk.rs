//! One node's disk through time, from the day that the table is created.

use super::workload::time_at_todays_rate;
use super::{Given, Plan};
use crate::scenario::{Key, Scenario};
use crate::units::{Bytes, Seconds, round_down};
use crate::working::Recorder;

pub struct DiskCurve<'p> {
    given: Given<'p>,
    plan: &'p Plan,
    horizon: Seconds,
    /// What a node takes in for each second of writing at today's rate.
    bytes_per_second: f64,
}

impl<'p> DiskCurve<'p> {
    pub fn new(scenario: &'p Scenario, plan: &'p Plan) -> Self {
        let given = Given::new(scenario, Recorder::OFF);
        let mut curve = Self { given, plan, horizon: given.input(Key::Horizon).value, bytes_per_second: 1.0 };
        let at_its_largest = match plan.compaction.expiry {
            Some(expiry) => expiry.time_on_disk.0 * plan.rates.growth,
            None => curve.written(curve.horizon).0,
        };
        curve.bytes_per_second = plan.nodes.data_per_node.0 / at_its_largest;
        curve
    }

    /// Rates compound until the horizon, and then stay flat.
    pub fn written(&self, time: Seconds) -> Bytes {
        let growing = Seconds(time.0.clamp(0.0, self.horizon.0));
        let while_growing = time_at_todays_rate(self.given, self.given.sheet.constant(growing)).value.0;
        let since = (time.0 - self.horizon.0).max(0.0) * self.plan.rates.growth;
        Bytes((while_growing + since) * self.bytes_per_second)
    }

    pub fn live(&self, time: Seconds) -> Bytes {
        self.held(time, self.plan.compaction.expiry.map(|expiry| time - expiry.ttl))
    }

    /// Live and expired data together. It falls by a window each time that a file is dropped.
    pub fn on_disk(&self, time: Seconds) -> Bytes {
        let oldest = self
            .plan
            .compaction
            .expiry
            .map(|expiry| expiry.window * (round_down((time - expiry.time_on_disk) / expiry.window) + 1.0));
        self.held(time, oldest)
    }

    /// The line through the tops of the teeth of `on_disk`.
    pub fn before_a_drop(&self, time: Seconds) -> Bytes {
        self.held(time, self.plan.compaction.expiry.map(|expiry| time - expiry.time_on_disk))
    }

    fn held(&self, time: Seconds, oldest: Option<Seconds>) -> Bytes {
        self.written(time) - oldest.map_or(Bytes(0.0), |oldest| self.written(oldest))
    }

    /// When a node that never drops anything comes to hold `bytes`.
    pub fn reaches(&self, bytes: Bytes) -> Seconds {
        let at_horizon = self.written(self.horizon);
        if bytes >= at_horizon {
            return self.horizon + Seconds((bytes - at_horizon).0 / (self.bytes_per_second * self.plan.rates.growth));
        }
        let halve = |(early, late): (Seconds, Seconds), _| {
            let middle = (early + late) / 2.0;
            if self.written(middle) < bytes { (middle, late) } else { (early, middle) }
        };
        (0..40).fold((Seconds(0.0), self.horizon), halve).1
    }
}
