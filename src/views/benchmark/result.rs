//! A pasted run: its charts, whether it counts, and what it does to the plan.

use super::faults::faults;
use super::limits::{Limits, Tested};
use crate::base::chart::{Builder, Chart, Hue, Scale};
use crate::base::units::print::{count, counted};
use crate::base::units::{Rate, Seconds, Unit};
use crate::formats::benchmark::{Interval, Run};
use crate::plan::scenario::{Change, ClusterKey, Mark, Paste};
use crate::views::pastes::Pastes;
use crate::views::{Analysis, Block, Control, Span, Tile, limit};

/// More intervals than this are drawn several at a time.
const MOST_POINTS: usize = 120;
/// Each control's name and label, and the field that it is read as.
const QUESTIONS: [(&str, &str, ClusterKey); 3] = [
    ("tested_nodes", "Nodes tested", ClusterKey::Nodes),
    ("tested_rf", "Their RF", ClusterKey::Rf),
    ("tested_vcpus", "vCPUs of each", ClusterKey::Vcpus),
];

/// The paste box, and all that follows from its text.
pub fn section(analysis: &Analysis, pastes: &mut Pastes) -> Block {
    let read = pastes.benchmark(&analysis.inputs);
    let mut blocks =
        vec![Block::Paste { paste: Paste::Benchmark, is_faulty: matches!(read, Some(Err(_))) }];
    match read {
        None => blocks.push(Block::Note(waiting(analysis))),
        Some(Err(error)) => blocks.push(Block::fault(error)),
        Some(Ok(run)) => blocks.extend(of_a_run(analysis, &run)),
    }
    Block::section("benchmark-result", "2. Bring the result back", blocks)
}

fn waiting(analysis: &Analysis) -> String {
    let measured = match analysis.inputs.draft.mark(ClusterKey::NodeWrites) {
        Mark::Measured => format!(
            "The plan’s limit of {} writes a node was measured, by a run that is not in the link. ",
            analysis.cluster().node_writes()
        ),
        _ => String::new(),
    };
    measured
        + "The text stays in this page. A latte report holds a password, and only figures reach a \
           link."
}

fn of_a_run(analysis: &Analysis, run: &Run) -> Vec<Block> {
    let (rate, faults) = (run.sustained(), faults(run));
    let basis = if run.intervals.is_empty() {
        "From the summary, so slowing is not checked"
    } else {
        "Requests, over the last third"
    };
    let mut blocks = vec![Block::Tiles(vec![
        Tile::new("Sustained rate", Span::figure(rate.to_string(), "measured-rate", rate.0), basis),
        Tile::new("Length", Span::plain(run.length.to_string()), format!("By {}", run.tool)),
        Tile::new("Errors", Span::plain(count(run.errors)), "Requests that failed"),
    ])];
    if faults.is_empty() {
        let (controls, tested) = questions(analysis);
        let offer = match tested {
            Some(tested) => offer(analysis, run, tested),
            None => Block::Text(
                "Say how many nodes were tested, to see what this does to the plan.".to_owned(),
            ),
        };
        blocks.extend([Block::Controls(controls), Block::awaiting(analysis, vec![offer])]);
    } else {
        blocks.extend([
            Block::Text("This run does not count as a measurement.".to_owned()),
            Block::Findings(faults),
        ]);
    }
    if run.intervals.len() > 1 {
        blocks
            .push(Block::Columns(vec![Block::chart(throughput(run)), Block::chart(latency(run))]));
    }
    blocks
}

/// The RF and the vCPUs are the plan's until they are typed.
fn questions(analysis: &Analysis) -> (Vec<Control>, Option<Tested>) {
    let mut controls = Vec::new();
    let [nodes, rf, vcpus] = QUESTIONS.map(|(name, label, key)| {
        let planned = analysis.inputs.scenario.number(key).filter(|_| key != ClusterKey::Nodes);
        let typed = key.field().read(analysis.inputs.draft.text(name));
        controls.push(Control {
            name: name.to_owned(),
            label: label.to_owned(),
            fallback: planned.map(count).unwrap_or_default(),
            is_invalid: typed.is_err(),
            echo: match &typed {
                Err(error) => error.to_string(),
                Ok(None) if planned.is_some() => "As in the plan".to_owned(),
                Ok(_) => String::new(),
            },
            ..Control::default()
        });
        typed.ok()?.and_then(|value| value.number()).or(planned)
    });
    (controls, nodes.zip(rf).zip(vcpus).map(|((nodes, rf), vcpus)| Tested { nodes, rf, vcpus }))
}

fn offer(analysis: &Analysis, run: &Run, tested: Tested) -> Block {
    let (limits, vcpus) = (Limits::new(analysis, run, tested), analysis.cluster().vcpus());
    let measured = limits
        .change("Use these figures".to_owned(), 1.0)
        .set(ClusterKey::Vcpus, tested.vcpus)
        .marked(Mark::Measured);
    let needs = |change: &Change| {
        let demand = analysis.case().replan(&analysis.inputs.scenario.after(change)).nodes.demand;
        format!("{} per DC, limited by {}", counted(demand.count, "node"), limit(&demand))
    };
    let mut text = format!(
        "A node of {} keeps up {} writes or {} small reads, and {}.",
        counted(tested.vcpus, "vCPU"),
        limits.writes,
        limits.reads,
        limits.bandwidth
    );
    if !limits.is_of_the_plans_mix {
        text += " The run’s mix is not the plan’s, so what it did not test is only scaled along.";
    }
    if tested.rf.min(tested.nodes) < analysis.cluster().rf() {
        text += " It had fewer replicas than the plan, which flatters a node.";
    }
    if measured.is_applied(&analysis.inputs.draft) {
        return Block::Text(text + " The plan uses these figures.");
    }
    text += &format!(
        " With such nodes the plan needs {}. It now needs {}.",
        needs(&measured),
        count(analysis.plan.nodes.demand.count)
    );
    let mut changes = vec![measured];
    if tested.vcpus != vcpus {
        let scaled = limits
            .change(format!("Scale them to {}", counted(vcpus, "vCPU")), vcpus / tested.vcpus);
        text += &format!(
            " Scaled to its own {}, which is a guess, it needs {}.",
            counted(vcpus, "vCPU"),
            needs(&scaled)
        );
        changes.push(scaled.marked(Mark::Assumed));
    }
    Block::Offer(text, changes)
}

/// The mean rate and the worst latency of each few intervals.
fn points(run: &Run) -> Vec<Interval> {
    let together = |some: &[Interval]| Interval {
        end: some[some.len() - 1].end,
        rate: Rate(some.iter().map(|it| it.rate.0).sum::<f64>() / some.len() as f64),
        latency: some.iter().map(|it| it.latency).fold(0.0, f64::max),
    };
    run.intervals.chunks(run.intervals.len().div_ceil(MOST_POINTS)).map(together).collect()
}

fn over_the_run(
    run: &Run,
    [id, title]: [&str; 2],
    unit: Unit,
    figure: fn(&Interval) -> f64,
) -> Builder {
    let points: Vec<(f64, f64)> = points(run).iter().map(|it| (it.end.0, figure(it))).collect();
    let most = points.iter().map(|point| point.1).fold(1.0, f64::max);
    let mut chart = Builder::new(
        id,
        title,
        Scale::linear(run.length.0.max(1.0), Unit::Seconds),
        Scale::linear(most * 1.1, unit),
    );
    chart.line(if unit == Unit::Rate { Hue::Writes } else { Hue::Plan }, &points);
    chart.moment(Hue::Text, run.length.0 * 2.0 / 3.0, "Last third");
    for (time, value) in points.iter().step_by(points.len().div_ceil(12)) {
        chart.stop(*time, vec![Seconds(*time).to_string(), unit.of(*value).to_string()]);
    }
    chart
}

fn throughput(run: &Run) -> Chart {
    let mut chart =
        over_the_run(run, ["throughput", "Requests a second"], Unit::Rate, |it| it.rate.0);
    chart.limit(Hue::Target, run.sustained().0, &format!("Sustained, {}", run.sustained()));
    chart.finish(format!("The whole run averaged {}.", run.rate), &["After", "Rate"])
}

fn latency(run: &Run) -> Chart {
    let mut chart =
        over_the_run(run, ["latency", "Latency, in milliseconds"], Unit::Count, |it| it.latency);
    chart.key(Hue::Plan, "99th percentile");
    let summary = "At full speed requests queue, so expect less at the plan’s load.".to_owned();
    chart.finish(summary, &["After", "Milliseconds"])
}
