//! The nodes that each constraint needs, as one input varies.

use crate::plan::nodes::Demand;
use crate::plan::scenario::{ClusterKey, FieldId, Swept, TableKey, Value};
use crate::plan::{Case, TableCase, TablePlan};

const POINTS: u32 = 48;
const HALVINGS: u32 = 10;

/// The demand along one input.
pub struct Sweep<'c> {
    case: Case<'c>,
    pub field: FieldId,
    /// The input's present value, unless it has none that a log scale can show.
    pub now: Option<f64>,
    /// Holds the present value and the ones that people use.
    pub range: (f64, f64),
}

/// Where the bottleneck changes.
pub struct Flip {
    /// The swept input's value, in base units.
    pub at: f64,
    pub below: Demand,
    pub above: Demand,
}

impl<'c> Sweep<'c> {
    /// Along an input of the cluster, or of one table.
    pub fn new(table: TableCase<'c>, swept: Swept) -> Self {
        let TablePlan { rates, rows_today, .. } =
            *table.whole.plan.table(table.whole.scenario.source(table.id));
        let typed = |field: FieldId| (field, table.whole.scenario.number(field));
        let (field, now) = match swept {
            Swept::Rate => (table.field(TableKey::Rate), Some(rates.average.0 / rates.growth)),
            Swept::Holds => (table.field(TableKey::Holds), Some(rows_today)),
            Swept::Ttl => typed(table.field(TableKey::Ttl)),
            Swept::Row => typed(table.field(TableKey::Row)),
            Swept::Compression => typed(table.field(TableKey::Compression)),
            Swept::Disk => (ClusterKey::Disk.into(), Some(table.whole.plan.nodes.disk.0)),
        };
        let usual = if swept == Swept::Holds { (1e6, 1e12) } else { (1.0, 10.0) };
        let (least, most) = field.field().slider.unwrap_or(usual);
        let now = now.filter(|now| *now > 0.0);
        let range = now.map_or((least, most), |now| (least.min(now), most.max(now)));
        Self { case: table.whole, field, now, range }
    }

    /// With the input at another value.
    pub fn demand_at(&self, value: f64) -> Demand {
        let mut varied = self.case.scenario.with(self.field, value);
        // The peak keeps its proportion to the average.
        if let FieldId::Table(id, TableKey::Rate) = self.field {
            let ratio = self.case.plan.table(id).rates.peak_ratio;
            varied.set(TableKey::Peak.of(id), Some(Value::Relative(ratio)));
        }
        self.case.replan(&varied).nodes.demand
    }

    /// Evenly spaced on a log scale.
    pub fn points(&self) -> Vec<(f64, Demand)> {
        let (least, most) = self.range;
        let at = |step| least * (most / least).powf(f64::from(step) / f64::from(POINTS));
        (0..=POINTS).map(at).map(|value| (value, self.demand_at(value))).collect()
    }

    /// The flips between neighbouring points.
    pub fn flips(&self, points: &[(f64, Demand)]) -> Vec<Flip> {
        let mut flips = Vec::new();
        for pair in points.windows(2) {
            let [(mut low, below), (mut high, above)] = [pair[0], pair[1]];
            if below.binding() == above.binding() {
                continue;
            }
            for _ in 0..HALVINGS {
                let middle = (low * high).sqrt();
                if self.demand_at(middle).binding() == below.binding() {
                    low = middle
                } else {
                    high = middle
                }
            }
            flips.push(Flip { at: high, below, above });
        }
        flips
    }
}
