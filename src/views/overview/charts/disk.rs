//! One node's disk through time, live and expired data apart.

use crate::base::chart::{Builder, Chart, Hue, Scale};
use crate::base::units::print::share;
use crate::base::units::{Bytes, Seconds, Unit};
use crate::base::working::Recorder;
use crate::plan::Given;
use crate::plan::nodes::usable_disk;
use crate::plan::scenario::Inputs;
use crate::plan::table::disk::DiskCurve;
use crate::views::Analysis;

/// More teeth than this would blur into a band, so the line through their tops is drawn.
const MOST_TEETH: f64 = 60.0;
const SAMPLES: u32 = 60;

pub fn disk(analysis: &Analysis) -> Chart {
    let Analysis { plan, inputs: Inputs { scenario, .. }, .. } = analysis;
    let curve = DiskCurve::new(scenario, plan);
    let (expiry, fullest_at) = (plan.compaction.expiry, curve.fullest_at());
    let end = fullest_at * if plan.rates.growth > 1.0 { 1.2 } else { 1.6 };
    let (disk, usable) = (
        analysis.inputs.scenario.cluster.disk(),
        usable_disk(Given::new(scenario, Recorder::OFF)).value,
    );
    let y = Scale::linear(disk.0.max(curve.before_a_drop(end).0) * 1.04, Unit::Bytes);
    let mut chart =
        Builder::new("disk", "Disk per node over time", Scale::linear(end.0, Unit::Seconds), y);

    let sampled = |until: Seconds, held: &dyn Fn(Seconds) -> Bytes| -> Vec<(f64, f64)> {
        (0..=SAMPLES)
            .map(|step| until * (f64::from(step) / f64::from(SAMPLES)))
            .map(|time| (time.0, held(time).0))
            .collect()
    };
    chart.key(Hue::Disk, "Live");
    if let Some(expiry) = expiry {
        let teeth = (end - expiry.time_on_disk) / expiry.window;
        let mut outline =
            sampled(if teeth > MOST_TEETH { end } else { expiry.time_on_disk }, &|time| {
                curve.before_a_drop(time)
            });
        if teeth <= MOST_TEETH {
            for time in (0..=teeth as u32)
                .map(|tooth| expiry.time_on_disk + expiry.window * f64::from(tooth))
            {
                outline.extend([
                    (time.0, curve.before_a_drop(time).0),
                    (time.0, curve.on_disk(time).0),
                ]);
            }
            outline.push((end.0, curve.on_disk(end).0));
        }
        chart.area(Hue::Expired, &outline);
        chart.key(Hue::Expired, "Expired");
    }
    chart.area(Hue::Disk, &sampled(end, &|time| curve.live(time)));
    chart.limit(Hue::Limit, disk.0, &format!("Disk {disk}"));
    chart.limit(Hue::Target, usable.0, &format!("Headroom line {usable}"));
    let fullest = plan.nodes.data_per_node;
    chart.dot(Hue::Plan, (fullest_at.0, fullest.0), &fullest.to_string());

    for time in (1..=8).map(|step| end * (f64::from(step) / 8.0)) {
        let (live, total) = (curve.live(time), curve.on_disk(time));
        let expired = Bytes((total - live).0.max(0.0));
        chart.stop(
            time.0,
            vec![time.to_string(), live.to_string(), expired.to_string(), share(total / disk)],
        );
    }
    let filled = share(fullest / disk);
    let summary = match expiry {
        Some(_) if plan.nodes.added_yearly.is_none() => format!(
            "A node levels off at {fullest}, {filled} of its disk, after {fullest_at}. Up to {} \
             of that has expired.",
            share(1.0 - curve.live(fullest_at) / fullest)
        ),
        _ => format!(
            "A node holds {fullest}, {filled} of its disk, after {fullest_at}, and never levels \
             off."
        ),
    };
    chart.finish(summary, &["After", "Live", "Expired", "Of the disk"])
}
