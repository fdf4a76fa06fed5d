//! The verdict, and the card for the nodes.

use super::{Card, Held, assumes, compared};
use crate::base::units::print::{capitalised, count, counted};
use crate::base::units::{Quantity, Seconds, exceeds};
use crate::base::working::StepId;
use crate::plan::limits::DEFAULT_GRACE;
use crate::plan::napkin::napkin;
use crate::plan::nodes::Constraint;
use crate::plan::scenario::{ClusterKey, TableKey};
use crate::plan::timeline::Timeline;
use crate::plan::{Case, Plan, TableCase};
use crate::views::{Analysis, Span, binds};

/// The cluster's size and what limits it, then the size of the data.
pub fn verdict(analysis: &Analysis) -> Vec<Span> {
    let Plan { nodes, load, tables, .. } = &analysis.plan;
    let dcs = analysis.cluster().dc_count();
    let all = counted(nodes.total, "node");
    let size = if dcs == 1.0 {
        all
    } else if nodes.total == nodes.per_dc * dcs {
        format!("{all}: {} in each of {} DCs", count(nodes.per_dc), count(dcs))
    } else {
        format!("{all} across {} DCs: {} in the first", count(dcs), count(nodes.per_dc))
    };
    let limit = match nodes.demand.binding() {
        Constraint::Disk => "limited by disk space",
        Constraint::Requests if nodes.demand.for_reads > 0.0 => "limited by reads and writes",
        Constraint::Requests => "limited by the rate of writes",
        Constraint::Bandwidth => "limited by the bytes written",
        Constraint::Replicas => "one for each replica",
    };
    let sentence = if analysis.cluster().is_typed(ClusterKey::Nodes) {
        let each = if dcs == 1.0 { "" } else { " per DC" };
        format!("{size}, as pinned. The plan needs {}{each}, {limit}. ", count(nodes.demand.count))
    } else {
        format!("{size}, {limit}. ")
    };
    let what = if tables.len() == 1 {
        "the data".to_owned()
    } else {
        format!("all {} tables", tables.len())
    };
    vec![
        Span::plain(sentence),
        Span::plain(format!("One copy of {what} takes ")),
        Span::figure(load.stored.to_string(), "stored-bytes", load.stored.0),
        Span::plain("."),
    ]
}

/// Nodes per DC.
pub(super) fn card(analysis: &Analysis, held: Option<&Held>) -> Card {
    let (nodes, demand) = (&analysis.plan.nodes, &analysis.plan.nodes.demand);
    let is_pinned = analysis.cluster().is_typed(ClusterKey::Nodes);
    let reason = if is_pinned {
        format!("Needs {}; {}", count(demand.count), binds(demand))
    } else {
        capitalised(&binds(demand))
    };
    let napkin = napkin(&analysis.inputs.scenario).nodes.per_dc;
    let in_all = if nodes.total > nodes.per_dc {
        format!("{} in all. ", count(nodes.total))
    } else {
        String::new()
    };
    let detail = vec![
        Span::plain(format!("{reason}. Napkin: ")),
        Span::figure(count(napkin), "napkin-nodes", napkin),
        Span::plain(format!(".\n{in_all}{}", remark(analysis.case()))),
    ];

    let assumed = analysis.assumed_behind(StepId::Nodes, None);
    let no_reads = analysis.has_no_reads().then(|| "no reads".to_owned());
    let in_all = assumed.len() + usize::from(no_reads.is_some());
    let first = no_reads.or_else(|| assumed.first().map(|(field, _)| analysis.term(*field)));
    let baseline = held
        .map(|held| compared(Some(held.plan.nodes.per_dc.amount()), Some(nodes.per_dc.amount())));
    let value = Span::figure(count(nodes.per_dc), "nodes", nodes.per_dc);
    Card {
        subject: if analysis.plan.tables.len() > 1 { "all tables" } else { "" }.to_owned(),
        is_pinned,
        is_short: exceeds(demand.need(demand.binding()), nodes.per_dc),
        assumes: assumes(first, in_all),
        baseline: baseline.unwrap_or_default(),
        ..Card::new("why-nodes", ["Nodes per DC", "Nodes"], value, detail)
    }
}

/// The one further thing that a buyer most needs to know.
fn remark(case: Case) -> String {
    let nodes = &case.plan.nodes;
    if let Some(added) = nodes.added_yearly {
        return match Timeline::new(case).lasts() {
            Seconds(0.0) => "Too few for today’s data.".to_owned(),
            lasts => format!("Lasts {lasts}, then {} more a year.", count(added)),
        };
    }
    if let Some(remark) = cut_grace(case) {
        return remark;
    }
    match nodes.others.iter().find(|(_, others, _)| *others != nodes.per_dc) {
        Some((dc, others, _)) if dc.serves_queries => {
            format!("{} in a DC at RF {}.", count(*others), dc.rf)
        }
        Some((_, others, _)) => format!("{} in a DC with no queries.", count(*others)),
        None => format!("Each holds {}.", nodes.data_per_node),
    }
}

/// Where the count rests on a grace that the planner chose below Cassandra's default.
fn cut_grace(case: Case) -> Option<String> {
    let is_cut = |table: &TableCase| {
        !table.table.is_typed(TableKey::Grace) && table.plan.compaction.grace < DEFAULT_GRACE
    };
    let first = case.tables().find(is_cut)?;
    let mut at_default = case.scenario.clone();
    for table in case.tables().filter(is_cut) {
        at_default.set(table.field(TableKey::Grace), Some(DEFAULT_GRACE.into()));
    }
    let needed = case.replan(&at_default).nodes.demand.count;
    if !case.scenario.has_several_tables() {
        let grace = first.plan.compaction.grace;
        return Some(format!(
            "Grace is cut to {grace}: Cassandra’s {DEFAULT_GRACE} needs {}.",
            count(needed)
        ));
    }
    (needed > case.plan.nodes.demand.count).then(|| {
        format!("Short TTLs cut grace: Cassandra’s {DEFAULT_GRACE} needs {}.", count(needed))
    })
}
