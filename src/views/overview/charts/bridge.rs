//! From the napkin figure to the plan, one allowance at a time.

use crate::base::chart::{Builder, Chart, Hue, Scale};
use crate::base::units::Unit;
use crate::base::units::print::{count, counted, listed};
use crate::plan::napkin::Allowance;
use crate::plan::scenario::{TableKey, Write};
use crate::views::Analysis;

/// The label under the bar, the words for a sentence, and the colour.
fn describe(analysis: &Analysis, allowance: Allowance) -> (&'static str, &'static str, Hue) {
    match allowance {
        Allowance::None => ("Napkin", "the napkin figure", Hue::Other),
        Allowance::Grace => ("Grace", "the grace period", Hue::Expired),
        Allowance::Windows => ("Lag", "the lag in dropping expired rows", Hue::Expired),
        Allowance::Growth => ("Growth", "growth", Hue::Disk),
        Allowance::Indexes => ("Indexes", "indexes and filters", Hue::Disk),
        Allowance::PeakLoad => ("Load", "room at the peak", Hue::Writes),
        Allowance::Bandwidth => ("Bandwidth", "bandwidth", Hue::Bandwidth),
        Allowance::CostlyWrites => ("Writes", costly_writes(analysis), Hue::Writes),
        Allowance::Copies => ("Copies", "old versions", Hue::Expired),
        Allowance::Reads => ("Reads", "reads", Hue::Writes),
        Allowance::Imbalance => ("Imbalance", "uneven data", Hue::Other),
        Allowance::Racks => ("Racks", "even racks", Hue::Other),
    }
}

fn costly_writes(analysis: &Analysis) -> &'static str {
    let (load, mut tables) = (&analysis.plan.load, analysis.case().tables());
    let has_deletes = tables.clone().any(|case| case.table.is_typed(TableKey::Deletes));
    let has_counters = tables.any(|case| case.table.write() == Write::Counter);
    match (has_counters, load.transactions.0 > 0.0, has_deletes) {
        (true, false, false) => "counter updates",
        (false, true, false) => "transactions",
        (false, false, true) => "deletes",
        _ => "costlier writes",
    }
}

/// Each allowance that moves the count, with the count before and after. The napkin comes first.
fn steps(analysis: &Analysis) -> Vec<(Allowance, f64, f64)> {
    let mut steps = Vec::new();
    let mut before = 0.0;
    for (allowance, nodes) in crate::plan::napkin::bridge(analysis.case()) {
        if nodes != before {
            steps.push((allowance, before, nodes));
        }
        before = nodes;
    }
    steps
}

/// The words for what the plan adds to the napkin figure.
pub fn bridge_reasons(analysis: &Analysis) -> Vec<&'static str> {
    steps(analysis)
        .into_iter()
        .skip(1)
        .map(|(allowance, ..)| describe(analysis, allowance).1)
        .collect()
}

/// A bar for the napkin, one for each step up from it, and one for the plan.
pub fn bridge(analysis: &Analysis) -> Chart {
    let steps = steps(analysis);
    let ((.., napkin), needed) = (steps[0], analysis.plan.nodes.demand.count);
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
        let (slot, (label, words, hue)) = (index as f64, describe(analysis, allowance));
        let added = if index == 0 { count(to) } else { format!("+{}", count(to - from)) };
        chart.bar(hue, slot, (from, to), &added);
        labels.push((slot + 0.5, label.to_owned()));
        reasons.extend((index > 0).then(|| format!("{} for {words}", count(to - from))));
        chart.stop(slot + 0.5, vec![label.to_owned(), added, count(to)]);
    }
    chart.bar(Hue::Plan, last, (0.0, needed), &count(needed));
    chart.stop(last + 0.5, vec!["Plan".to_owned(), "–".to_owned(), count(needed)]);
    chart.x_labels(labels);
    let summary = if reasons.is_empty() {
        format!("A quick napkin estimate and the plan agree on {} per DC.", counted(needed, "node"))
    } else {
        format!(
            "A quick napkin estimate gives {} per DC. The plan adds {}.",
            count(napkin),
            listed(&reasons)
        )
    };
    chart.finish(summary, &["Step", "Adds", "Nodes"])
}

/// The same, each with its id and with the nodes that it adds.
pub fn bridge_in_words(analysis: &Analysis) -> Vec<(String, String)> {
    let in_words = |(allowance, from, to): (Allowance, f64, f64)| {
        let (label, words, _) = describe(analysis, allowance);
        let id = if allowance == Allowance::Windows {
            "windows".to_owned()
        } else {
            label.to_lowercase()
        };
        (id, format!("{} for {words}", counted(to - from, "more node")))
    };
    steps(analysis).into_iter().skip(1).map(in_words).collect()
}
