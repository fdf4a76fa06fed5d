//! Nodes against one input, a line for each constraint.

use crate::base::chart::{Builder, Chart, Hue, Scale};
use crate::base::units::Unit;
use crate::base::units::print::{capitalised, count, counted};
use crate::plan::explore::sweep::{
    demand_at, {self},
};
use crate::plan::nodes::{Constraint, Demand};
use crate::plan::scenario::{ClusterKey, Swept, TableKey};
use crate::views::{Analysis, binds, constraint_name};

const LINES: [(Constraint, Hue); 3] = [
    (Constraint::Disk, Hue::Disk),
    (Constraint::Writes, Hue::Writes),
    (Constraint::Bandwidth, Hue::Bandwidth),
];

pub fn sweep(analysis: &Analysis) -> Chart {
    let scenario = &analysis.inputs.scenario;
    let key = match analysis.inputs.view.swept() {
        Swept::Ttl => TableKey::Ttl.first(),
        Swept::Rate => TableKey::Rate.first(),
        Swept::Row => TableKey::Row.first(),
        Swept::Disk => ClusterKey::Disk.into(),
        Swept::Compression => TableKey::Compression.first(),
    };
    let (unit, term) = (key.field().unit(), key.field().term());
    let (sweep, (least, most)) = (sweep::sweep(scenario, key), sweep::range(scenario, key));
    let highest = sweep.points.iter().map(|(_, demand)| demand.count).fold(10.0, f64::max);
    let y = Scale::log((highest / 1e6).max(1.0), highest * 1.5, Unit::Count);
    let mut chart =
        Builder::new("sweep", &format!("Nodes against {term}"), Scale::log(least, most, unit), y);

    let along = |nodes: &dyn Fn(&Demand) -> f64| -> Vec<_> {
        sweep.points.iter().map(|(at, demand)| (*at, nodes(demand))).collect()
    };
    for (constraint, hue) in LINES {
        let mut points = along(&|demand| demand.need(constraint));
        points.retain(|(_, nodes)| y.holds(*nodes));
        chart.line(hue, &points);
        chart.key(hue, &capitalised(constraint_name(constraint, &analysis.plan.nodes.demand)));
    }
    chart.line(
        Hue::Plan,
        &staircase(&along(&|demand| demand.count), analysis.inputs.scenario.cluster.racks()),
    );
    chart.key(Hue::Plan, "Plan");
    for (at, ..) in &sweep.flips {
        chart.moment(Hue::Text, *at, &format!("Flips at {}", unit.of(*at)));
    }
    let needed = analysis.plan.nodes.demand.count;
    if let Some(now) = scenario.number(key) {
        chart.dot(Hue::Plan, (now, needed), &counted(needed, "node"));
    }
    for at in chart.x.tick_values() {
        let demand = demand_at(scenario, key, at);
        let needs = LINES.map(|(constraint, _)| count(demand.need(constraint)));
        chart.stop(
            at,
            [unit.of(at).to_string(), count(demand.count)].into_iter().chain(needs).collect(),
        );
    }
    let summary = match sweep.flips.last() {
        Some((at, below, above)) => {
            format!("Below {}, {}; above it, {}.", unit.of(*at), binds(below), binds(above))
        }
        None => {
            format!("From {} to {}, {}.", unit.of(least), unit.of(most), binds(&sweep.points[0].1))
        }
    };
    chart.finish(
        summary,
        &[
            key.field().label,
            "Plan",
            "Disk",
            &capitalised(constraint_name(Constraint::Writes, &analysis.plan.nodes.demand)),
            "Bandwidth",
        ],
    )
}

/// Steps where the count moves by a rack at a time. Further up they are too fine to see, and a
/// slope is truer.
fn staircase(points: &[(f64, f64)], racks: f64) -> Vec<(f64, f64)> {
    let corners = |pair: &[(f64, f64)]| {
        let ([(left, before), (right, after)], is_step) =
            ([pair[0], pair[1]], (pair[1].1 - pair[0].1).abs() <= racks);
        [
            Some(pair[0]),
            is_step.then_some(if after > before { (left, after) } else { (right, before) }),
        ]
    };
    points.windows(2).flat_map(corners).flatten().chain(points.last().copied()).collect()
}
