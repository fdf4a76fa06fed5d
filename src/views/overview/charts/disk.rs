//! One node's disk through time: live and dead data apart for one table, and stacked for several.

use crate::base::chart::{Builder, Chart, Hue, Scale};
use crate::base::units::print::share;
use crate::base::units::{Bytes, Seconds, Unit, exceeds};
use crate::plan::scenario::{TableKind, Write};
use crate::plan::table::compaction::Windows;
use crate::plan::timeline::Timeline;
use crate::plan::{Case, TableCase};
use crate::views::Analysis;
use crate::views::tables::{self, whole_percent};

/// More teeth than this would blur into a band, so the line through their tops is drawn.
const MOST_TEETH: f64 = 60.0;
const SAMPLES: u32 = 48;
/// A row of the chart's table comes every so many samples.
const SAMPLES_A_STOP: usize = 6;
const TODAY: Seconds = Seconds(0.0);

/// For the fullest node.
pub fn disk(analysis: &Analysis) -> Chart {
    let (case, nodes) = (analysis.case(), &analysis.plan.nodes);
    let (timeline, cluster) = (Timeline::new(case), case.cluster());
    let settled =
        if nodes.added_yearly.is_some() { cluster.horizon() } else { timeline.settles_at() };
    let end = match settled {
        TODAY => cluster.horizon(),
        _ => settled * if cluster.growth() > 0.0 { 1.2 } else { 1.6 },
    };
    let fullest_at =
        if exceeds(timeline.stored(settled).0, timeline.stored(TODAY).0) { settled } else { TODAY };
    let (fullest, last, disk) = (timeline.stored(fullest_at), timeline.stored(end), nodes.disk);
    let y = Scale::linear(disk.0.max(last.0).max(fullest.0) * 1.04, Unit::Bytes);
    let mut chart =
        Builder::new("disk", "Disk per node over time", Scale::linear(end.0, Unit::Seconds), y);

    let (columns, remark) = if case.scenario.has_several_tables() {
        stack(&mut chart, case, &timeline, end)
    } else {
        live_and_dead(&mut chart, analysis.open(), &timeline, (fullest_at, end))
    };
    chart.limit(Hue::Limit, disk.0, &format!("Disk {disk}"));
    chart.limit(Hue::Target, nodes.usable_disk.0, &format!("Fill to {}", nodes.usable_disk));
    chart.dot(Hue::Plan, (fullest_at.0, fullest.0), &fullest.to_string());

    let held = format!("{fullest}, {} of its disk", share(fullest / disk));
    let summary = match (fullest_at, exceeds(last.0, fullest.0), exceeds(fullest.0, last.0)) {
        (TODAY, false, false) => format!("A node holds {held}, from the start.{remark}"),
        (TODAY, ..) => format!("A node holds {held}, today, and {last} after {end}."),
        (_, true, _) => {
            format!("A node holds {held}, after {fullest_at}, and goes on growing.{remark}")
        }
        _ => format!("A node levels off at {held}, after {fullest_at}.{remark}"),
    };
    chart.finish(summary, &[&["After"], &columns[..], &["Of the disk"]].concat())
}

fn times(until: Seconds) -> impl Iterator<Item = Seconds> + Clone {
    (0..=SAMPLES).map(move |step| until * (f64::from(step) / f64::from(SAMPLES)))
}

fn sampled(until: Seconds, held: &dyn Fn(Seconds) -> Bytes) -> Vec<(f64, f64)> {
    times(until).map(|time| (time.0, held(time).0)).collect()
}

/// Returns the headings of its readings, and a sentence for the summary.
fn live_and_dead(
    chart: &mut Builder,
    case: TableCase,
    timeline: &Timeline,
    (fullest_at, end): (Seconds, Seconds),
) -> (Vec<&'static str>, String) {
    let (dead, is) = match (case.table.kind(), case.table.write()) {
        (_, Write::Lwt) => ("Not live", "is not live rows"),
        (TableKind::State, _) => ("Old versions", "is old versions"),
        _ => ("Expired", "is expired rows that wait to be dropped"),
    };
    let has_dead = exceeds(timeline.stored(end).0, timeline.live(end).0);
    chart.key(Hue::Disk, "Live rows");
    if has_dead {
        chart.area(Hue::Expired, &outline(case, timeline, end));
        chart.key(Hue::Expired, dead);
    }
    chart.area(Hue::Disk, &sampled(end, &|time| timeline.live(time)));
    for time in times(end).step_by(SAMPLES_A_STOP).skip(1) {
        let (live, total) = (timeline.live(time), timeline.on_disk(time));
        let (dead, filled) = (Bytes((total - live).0.max(0.0)), total / case.whole.plan.nodes.disk);
        chart.stop(
            time.0,
            vec![time.to_string(), live.to_string(), dead.to_string(), share(filled)],
        );
    }
    let dead_share = 1.0 - timeline.live(fullest_at) / timeline.stored(fullest_at);
    let remark = (has_dead && dead_share > 0.0)
        .then(|| format!(" Up to {} of that {is}.", share(dead_share)));
    (vec!["Live", dead], remark.unwrap_or_default())
}

/// All that is on disk, with a tooth for each window that TWCS drops.
fn outline(case: TableCase, timeline: &Timeline, end: Seconds) -> Vec<(f64, f64)> {
    let tops = |until| sampled(until, &|time| timeline.stored(time));
    let Some(Windows { time_on_disk, window, .. }) = case.plan.compaction.windows() else {
        return tops(end);
    };
    let teeth = (end - time_on_disk) / window;
    if teeth > MOST_TEETH {
        return tops(end);
    }
    let mut outline = tops(time_on_disk);
    for time in (0..=teeth as u32).map(|tooth| time_on_disk + window * f64::from(tooth)) {
        outline.extend([(time.0, timeline.stored(time).0), (time.0, timeline.on_disk(time).0)]);
    }
    outline.push((end.0, timeline.on_disk(end).0));
    outline
}

/// A band for each table that has a colour, and one for all the others.
fn stack<'c>(
    chart: &mut Builder,
    case: Case<'c>,
    timeline: &Timeline,
    end: Seconds,
) -> (Vec<&'c str>, String) {
    let hues = tables::hues(case.plan);
    let named = case.scenario.table_ids().zip(&hues).filter(|(_, hue)| **hue != Hue::Other);
    let mut bands: Vec<(Hue, &str)> =
        named.map(|(id, hue)| (*hue, case.scenario.name(id))).collect();
    bands.extend(hues.contains(&Hue::Other).then_some((Hue::Other, "Other tables")));
    let band_of: Vec<usize> =
        hues.iter().filter_map(|hue| bands.iter().position(|(known, _)| known == hue)).collect();

    let mut tops = vec![Vec::new(); bands.len()];
    for (sample, time) in times(end).enumerate() {
        let mut sizes = vec![0.0; bands.len()];
        for (band, bytes) in band_of.iter().zip(timeline.by_table(time)) {
            sizes[*band] += bytes.0;
        }
        let mut height = 0.0;
        for (top, size) in tops.iter_mut().zip(&sizes) {
            height += size;
            top.push((time.0, height));
        }
        if sample > 0 && sample % SAMPLES_A_STOP == 0 {
            let sizes = sizes.iter().map(|size| Bytes(*size).to_string());
            let filled = share(height / case.plan.nodes.disk.0);
            chart.stop(
                time.0,
                [time.to_string()].into_iter().chain(sizes).chain([filled]).collect(),
            );
        }
    }
    // Each area reaches down to the axis, so the highest is drawn first.
    for ((hue, _), top) in bands.iter().zip(&tops).rev() {
        chart.area(*hue, top);
    }
    for (hue, name) in &bands {
        chart.key(*hue, name);
    }
    let by_size = |left: &TableCase, right: &TableCase| {
        left.share_of_disk().total_cmp(&right.share_of_disk())
    };
    let remark = case.tables().max_by(by_size).map(|largest| {
        format!(
            " The largest table, {}, needs {} of the space.",
            largest.name(),
            whole_percent(Some(largest.share_of_disk()))
        )
    });
    (bands.into_iter().map(|(_, name)| name).collect(), remark.unwrap_or_default())
}
