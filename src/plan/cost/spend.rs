//! What is paid in each year of a schedule.

use super::{BILLED_MONTH, Market};
use crate::base::units::{Dollars, Seconds, YEAR, exceeds, round_up};
use crate::base::working::Recorder;
use crate::plan::Given;
use crate::plan::scenario::Cluster;
use crate::plan::schedule::{Order, Step};

/// No budget looks further.
const MOST_YEARS: f64 = 30.0;

/// A year from today's date, or the part of one that the schedule reaches.
#[derive(Clone, Copy, Debug)]
pub struct Year {
    pub from: Seconds,
    pub until: Seconds,
    /// In all DCs, at its end.
    pub nodes: f64,
    /// Machines that are bought outright, and bought again at the end of their life.
    pub purchases: Dollars,
    /// All the rest of the monthly bills.
    pub running: Dollars,
}

impl Market {
    /// What is paid in a month of a step, apart from purchases.
    pub fn running(&self, cluster: &Cluster, step: &Step) -> Dollars {
        let bill = self.cost(Given::new(cluster, Recorder::OFF), &step.load, &step.nodes);
        bill.total - written_off(cluster) * step.nodes.total
    }

    /// Every year up to the horizon, and on to the year of the last order.
    pub fn by_year(&self, cluster: &Cluster, steps: &[Step], orders: &[Order]) -> Vec<Year> {
        let last_order =
            orders.last().map_or(0.0, |order| (order.step.from.0 / YEAR).floor() + 1.0);
        let whole_years =
            if last_order > round_up(cluster.horizon().0 / YEAR) { last_order } else { 0.0 };
        let end = cluster.horizon().0.max(whole_years * YEAR).min(MOST_YEARS * YEAR);
        let year = |number: u32| {
            let (from, until) = (f64::from(number) * YEAR, (f64::from(number + 1) * YEAR).min(end));
            let (mut running, mut nodes) = (Dollars(0.0), 0.0);
            for (place, step) in
                steps.iter().enumerate().filter(|(_, it)| exceeds(until, it.from.0))
            {
                let step_ends =
                    if place + 1 == steps.len() { until } else { step.until.0.min(until) };
                let months = (step_ends - step.from.0.max(from)).max(0.0) / BILLED_MONTH;
                nodes = step.nodes.total;
                running = running + self.running(cluster, step) * months;
            }
            // Machines that are in service today are first bought again after a whole life.
            let batches = orders.iter().map(|order| (order.added, order.step.from));
            let bought: f64 = batches
                .chain([(cluster.owned().min(nodes), cluster.life())])
                .map(|(machines, first)| {
                    let times_by =
                        |time: f64| round_up(((time - first.0) / cluster.life().0).max(0.0));
                    machines * (times_by(until) - times_by(from))
                })
                .sum();
            let purchases = Dollars(cluster.purchase().unwrap_or(0.0) * bought);
            Year { from: Seconds(from), until: Seconds(until), nodes, purchases, running }
        };
        (0..round_up(end / YEAR) as u32).map(year).collect()
    }
}

/// A month's share of a machine's purchase price.
pub(super) fn written_off(cluster: &Cluster) -> Dollars {
    Dollars(cluster.purchase().unwrap_or(0.0) * BILLED_MONTH / cluster.life().0)
}
