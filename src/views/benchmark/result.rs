//! A pasted run: its charts, whether it counts, and what it does to the plan.

use super::faults::faults;
use super::limits::{Limits, Tested, is_the_plans_own};
use super::mix::Mix;
use crate::base::chart::{Builder, Chart, Hue, Scale};
use crate::base::units::print::{count, counted, listed};
use crate::base::units::{Bytes, Rate, Seconds, Unit};
use crate::formats::benchmark::{Interval, Run};
use crate::plan::scenario::{Change, ClusterKey, Field, Kind, Mark, Paste, TableKey};
use crate::views::pastes::Pastes;
use crate::views::{Analysis, Block, Control, Span, Tile, limit};

/// More intervals than this are drawn several at a time.
const MOST_POINTS: usize = 120;
const READS: Field = Field::new("tested_reads", "Share of reads", Kind::Plain(Unit::Share))
    .bounds(0.0, 1.0)
    .or_absent("");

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
        let (controls, tested) = questions(analysis, run);
        let offer = match tested {
            Some(tested) => offer(analysis, run, tested),
            None => vec![Block::Text(
                "Say what was tested, to see what this does to the plan.".to_owned(),
            )],
        };
        blocks.extend([Block::Controls(controls), Block::awaiting(analysis, offer)]);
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

/// Nothing is taken from the plan, which may have changed since the run.
fn questions(analysis: &Analysis, run: &Run) -> (Vec<Control>, Option<Tested>) {
    let mut controls = Vec::new();
    let mut ask = |name: &str, label: &str, field: &Field, known: Option<(f64, &str)>| {
        let typed = field.read(analysis.inputs.draft.text(name));
        controls.push(Control {
            name: name.to_owned(),
            label: label.to_owned(),
            fallback: known.map(|(number, _)| field.print(number.into())).unwrap_or_default(),
            is_invalid: typed.is_err(),
            echo: match (&typed, known) {
                (Err(error), _) => error.to_string(),
                (Ok(None), Some((_, source))) => source.to_owned(),
                (Ok(_), _) => String::new(),
            },
            ..Control::default()
        });
        typed.ok()?.and_then(|value| value.number()).or(known.map(|(number, _)| number))
    };
    let nodes = ask("tested_nodes", "Nodes tested", ClusterKey::Nodes.field(), None);
    let stated = run.rf.map(|rf| (rf, "As the result says"));
    // An answer for a result that states no RF, or another, must not overrule this one's.
    let name = run.rf.map_or("tested_rf".to_owned(), |rf| format!("tested_rf_{rf}"));
    let rf = ask(&name, "Their RF", ClusterKey::Rf.field(), stated);
    let vcpus = ask("tested_vcpus", "vCPUs of each", ClusterKey::Vcpus.field(), None);
    let (mut row, mut read_share) = (None, run.read_share);
    let is_the_plans_own = is_the_plans_own(analysis, run);
    if is_the_plans_own {
        read_share = Some(Mix::of(analysis).read_share);
    } else {
        let usual = run.usual_row.map(|row| (row.0, "The tool’s default"));
        row = ask("tested_row", "Size of its rows", TableKey::Row.field(), usual).map(Bytes);
        read_share = read_share.or_else(|| ask(READS.name, READS.label, &READS, None));
    }
    let tested = || {
        Some(Tested {
            nodes: nodes?,
            rf: rf?,
            vcpus: vcpus?,
            is_the_plans_own,
            read_share: read_share?,
            row,
        })
    };
    (controls, tested())
}

fn offer(analysis: &Analysis, run: &Run, tested: Tested) -> Vec<Block> {
    let (limits, vcpus) = (Limits::new(analysis, run, tested), analysis.cluster().vcpus());
    let has_too_few_replicas = tested.replicas() < analysis.cluster().rf();
    let mark = if has_too_few_replicas { Mark::Assumed } else { Mark::Measured };
    let measured = limits
        .change(analysis, "Use these figures".to_owned(), 1.0, mark)
        .set(ClusterKey::Vcpus, tested.vcpus);

    let [writes, reads] = limits.tested();
    let requests = [(writes, "writes"), (reads, "small reads")];
    let requests: Vec<String> =
        requests.iter().filter_map(|(rate, kind)| Some(format!("{} {kind}", (*rate)?))).collect();
    let mut kept_up = vec![requests.join(" or ")];
    kept_up.extend((limits.bandwidth.0 > 0.0).then(|| format!("at least {}", limits.bandwidth)));
    let mut text =
        format!("A node of {} keeps up {}.", counted(tested.vcpus, "vCPU"), listed(&kept_up));
    if !tested.is_the_plans_own {
        text += " This run is not of the plan’s script as it is now, so its requests count as \
                 plain and small ones.";
    }
    if limits.leave_some_untested() {
        let kind = if writes.is_none() { "writes" } else { "reads" };
        text += &format!(" It had no {kind}, so the limit on those is not measured.");
    }
    if has_too_few_replicas {
        text += " It had fewer replicas than the plan, which flatters a node, so its figures are \
                 marked as assumed.";
    }
    if measured.is_applied(&analysis.inputs.draft) {
        return vec![Block::Text(text + " The plan uses these figures.")];
    }

    let needs = |change: &Change| {
        let demand = analysis.case().replan(&analysis.inputs.scenario.after(change)).nodes.demand;
        format!("{} per DC, limited by {}", counted(demand.count, "node"), limit(&demand))
    };
    let mut outcome = format!(
        "With these figures the plan needs {}. Without them it needs {}.",
        needs(&measured),
        count(analysis.plan.nodes.demand.count)
    );
    let mut changes = vec![measured];
    if tested.vcpus != vcpus {
        let label = format!("Scale them to {}", counted(vcpus, "vCPU"));
        let scaled = limits.change(analysis, label, vcpus / tested.vcpus, Mark::Assumed);
        if !scaled.is_applied(&analysis.inputs.draft) {
            outcome += &format!(
                " Scaled to its own {}, which is a guess, it needs {}.",
                counted(vcpus, "vCPU"),
                needs(&scaled)
            );
            changes.push(scaled);
        }
    }
    vec![Block::Text(text), Block::Offer(outcome, changes)]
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
