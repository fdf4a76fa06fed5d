//! From the napkin figure to the plan, one allowance at a time.

use crate::base::chart::{Builder, Chart, Hue, Scale};
use crate::base::units::Unit;
use crate::base::units::print::{count, listed};
use crate::plan::nodes::Allowance;
use crate::views::Analysis;

/// The label under the bar, the words for a sentence, and the colour.
fn describe(allowance: Allowance) -> (&'static str, &'static str, Hue) {
    match allowance {
        Allowance::None => ("Napkin", "the napkin figure", Hue::Other),
        Allowance::Grace => ("Grace", "grace", Hue::Expired),
        Allowance::Windows => ("Windows", "two windows of lag", Hue::Expired),
        Allowance::Growth => ("Growth", "growth", Hue::Disk),
        Allowance::Indexes => ("Indexes", "indexes and filters", Hue::Disk),
        Allowance::PeakLoad => ("Load", "room at the peak", Hue::Writes),
        Allowance::Bandwidth => ("Bandwidth", "bandwidth", Hue::Bandwidth),
        Allowance::Companions => ("Tables", "companion tables and deletes", Hue::Disk),
        Allowance::Reads => ("Reads", "reads", Hue::Writes),
        Allowance::Imbalance => ("Imbalance", "token imbalance", Hue::Other),
        Allowance::Racks => ("Racks", "even racks", Hue::Other),
    }
}

pub fn bridge(analysis: &Analysis) -> Chart {
    let (napkin, needed) = (analysis.plan.napkin.count, analysis.plan.nodes.demand.count);
    let mut steps = vec![(Allowance::None, 0.0, napkin)];
    let stages = crate::plan::bridge(&analysis.inputs.scenario);
    steps.extend(
        stages
            .windows(2)
            .map(|pair| (pair[1].0, pair[0].1, pair[1].1))
            .filter(|(_, from, to)| to != from),
    );
    let x = Scale::linear(steps.len() as f64 + 1.0, Unit::Count);
    let mut chart = Builder::new(
        "bridge",
        "From the napkin to the plan",
        x,
        Scale::linear(needed * 1.06, Unit::Count),
    );

    let last = steps.len() as f64;
    let mut labels = vec![(last + 0.5, "Plan".to_owned())];
    let mut reasons = Vec::new();
    for (index, (allowance, from, to)) in steps.into_iter().enumerate() {
        let (slot, (label, words, hue)) = (index as f64, describe(allowance));
        let added = if index == 0 { count(to) } else { format!("+{}", count(to - from)) };
        chart.bar(hue, slot, (from, to), &added);
        labels.push((slot + 0.5, label.to_owned()));
        reasons.extend((index > 0).then(|| format!("{} for {words}", count(to - from))));
        chart.stop(slot + 0.5, vec![label.to_owned(), added, count(to)]);
    }
    chart.bar(Hue::Plan, last, (0.0, needed), &count(needed));
    chart.stop(last + 0.5, vec!["Plan".to_owned(), "–".to_owned(), count(needed)]);
    chart.x_labels(labels, "");
    let summary = match reasons.is_empty() {
        true => format!("The napkin and the plan agree on {}.", count(needed)),
        false => format!("The napkin says {}. The plan adds {}.", count(napkin), listed(&reasons)),
    };
    chart.finish(summary, &["Step", "Adds", "Nodes"])
}
