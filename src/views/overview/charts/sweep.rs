//! Nodes against one input, a line for each constraint.

use sweep::{Flip, Sweep};

use crate::base::chart::{Builder, Chart, Hue, Scale};
use crate::base::units::Unit;
use crate::base::units::print::{capitalised, count, counted, lowered};
use crate::plan::explore::sweep;
use crate::plan::nodes::{Constraint, Demand};
use crate::views::{Analysis, constraint_name, limit};

const LINES: [(Constraint, Hue); 3] = [
    (Constraint::Disk, Hue::Disk),
    (Constraint::Requests, Hue::Writes),
    (Constraint::Bandwidth, Hue::Bandwidth),
];

/// Along the chosen input of the open table, or the disk.
pub fn sweep(analysis: &Analysis) -> Chart {
    let sweep = Sweep::new(analysis.open(), analysis.inputs.swept());
    let (key, (least, most), points) = (sweep.field, sweep.range, sweep.points());
    let (unit, flips) = (key.field().unit(), sweep.flips(&points));
    let term = analysis
        .inputs
        .scenario
        .about(analysis.open().id, lowered(analysis.inputs.swept().label()));
    let term = if key.table().is_some() { term } else { key.field().term() };
    let highest = points.iter().map(|(_, demand)| demand.count).fold(10.0, f64::max);
    let y = Scale::log((highest / 1e6).max(1.0), highest * 1.5, Unit::Count);
    let mut chart =
        Builder::new("sweep", &format!("Nodes by {term}"), Scale::log(least, most, unit), y);

    let along = |nodes: &dyn Fn(&Demand) -> f64| -> Vec<_> {
        points.iter().map(|(at, demand)| (*at, nodes(demand))).collect()
    };
    for (constraint, hue) in LINES {
        let mut points = along(&|demand| demand.need(constraint));
        points.retain(|(_, nodes)| y.holds(*nodes));
        chart.line(hue, &points);
        chart.key(hue, &capitalised(constraint_name(constraint, &analysis.plan.nodes.demand)));
    }
    chart.line(Hue::Plan, &staircase(&along(&|demand| demand.count), analysis.cluster().racks()));
    chart.key(Hue::Plan, "Plan");
    for Flip { at, .. } in &flips {
        chart.moment(Hue::Text, *at, &format!("Limit changes at {}", unit.of(*at)));
    }
    let needed = analysis.plan.nodes.demand.count;
    if let Some(now) = sweep.now {
        chart.dot(Hue::Plan, (now, needed), &counted(needed, "node"));
    }
    for at in chart.x.tick_values() {
        let demand = sweep.demand_at(at);
        let needs = LINES.map(|(constraint, _)| count(demand.need(constraint)));
        chart.stop(
            at,
            [unit.of(at).to_string(), count(demand.count)].into_iter().chain(needs).collect(),
        );
    }
    let summary = match flips.last() {
        Some(Flip { at, below, above }) => {
            format!(
                "Below {}, the count is limited by {}. Above it, by {}.",
                unit.of(*at),
                limit(below),
                limit(above)
            )
        }
        None => {
            format!(
                "From {} to {}, the count is limited by {}.",
                unit.of(least),
                unit.of(most),
                limit(&points[0].1)
            )
        }
    };
    chart.finish(
        summary,
        &[
            key.field().label,
            "Plan",
            "Disk",
            &capitalised(constraint_name(Constraint::Requests, &analysis.plan.nodes.demand)),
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
