//! What a table stores under each compaction strategy, and the nodes that follow.

use crate::base::chart::{Builder, Chart, Hue, Scale};
use crate::base::units::Unit;
use crate::base::units::print::{count, counted};
use crate::plan::TableCase;
use crate::views::tables::{Alternative, alternatives, copies_in_words};

/// For a table that has no buckets to chart.
pub fn strategies(case: TableCase) -> Chart {
    let options = alternatives(case);
    let stored = |option: &Alternative| option.plan.table(case.id).load.stored;
    let nodes = |option: &Alternative| option.plan.nodes.per_dc;
    let largest = options.iter().map(|option| stored(option).0).fold(0.0, f64::max);
    let (x, y) = (
        Scale::linear(options.len() as f64, Unit::Count),
        Scale::linear(largest * 1.1, Unit::Bytes),
    );
    let title = super::title(case, "Size by compaction strategy", "Size by compaction");
    let mut chart = Builder::new("strategies", &title, x, y);
    chart.key(Hue::Plan, "Chosen");
    chart.key(Hue::Other, "Other ways to merge files");

    let mut labels = Vec::new();
    let mut others = Vec::new();
    for (index, option) in options.iter().enumerate() {
        let (slot, table) = (index as f64, option.plan.table(case.id));
        let hue = if option.is_chosen { Hue::Plan } else { Hue::Other };
        chart.bar(hue, slot, (0.0, stored(option).0), &counted(nodes(option), "node"));
        labels.push((slot + 0.5, option.name.to_owned()));
        let keeps = match (table.copies, table.compaction.expiry) {
            (Some(copies), _) => copies_in_words(copies.planned),
            (None, Some(expiry)) => format!("a row for {}", expiry.time_on_disk),
            (None, None) => "every row".to_owned(),
        };
        if !option.is_chosen && stored(option) != case.plan.load.stored {
            others.push(format!(
                "{} keeps {keeps}, on {}",
                option.name,
                counted(nodes(option), "node")
            ));
        }
        chart.stop(
            slot + 0.5,
            vec![option.name.to_owned(), keeps, stored(option).to_string(), count(nodes(option))],
        );
    }
    chart.x_labels(labels);
    let summary = if others.is_empty() {
        format!(
            "It stores {} under any strategy, as it leaves little for compaction to clear.",
            case.plan.load.stored
        )
    } else {
        format!("One copy takes {} as planned. {}.", case.plan.load.stored, others.join("; "))
    };
    chart.finish(summary, &["Strategy", "Keeps", "One copy", "Nodes per DC"])
}
