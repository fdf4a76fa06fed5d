//! The verdict, what it assumes, and the card for the nodes.

use super::{Card, Held, compared};
use crate::base::units::print::{count, counted, listed};
use crate::base::units::{Amount, Quantity, Seconds, exceeds};
use crate::plan::advice::running_out;
use crate::plan::limits::DEFAULT_GRACE;
use crate::plan::nodes::Constraint;
use crate::plan::scenario::{ClusterKey, FieldId, TableKey};
use crate::plan::timeline::Timeline;
use crate::plan::{Case, TableCase};
use crate::views::{Analysis, Span, limit};

/// The first screen names this many guesses. The working lists the rest.
const MOST_NAMED_GUESSES: usize = 3;

/// One sentence: the cluster's size, and what limits it.
pub fn verdict(analysis: &Analysis) -> String {
    let (nodes, dcs) = (&analysis.plan.nodes, analysis.cluster().dc_count());
    let all = counted(nodes.total, "node");
    let size = if dcs == 1.0 {
        all
    } else if nodes.total == nodes.per_dc * dcs {
        format!("{all}: {} in each of {} data centres", count(nodes.per_dc), count(dcs))
    } else {
        format!("{all} across {} data centres: {} in the first", count(dcs), count(nodes.per_dc))
    };
    let why = match nodes.demand.binding() {
        Constraint::Replicas => "one for each replica".to_owned(),
        _ => format!("limited by {}", limit(&nodes.demand)),
    };
    if analysis.cluster().is_typed(ClusterKey::Nodes) {
        let each = if dcs == 1.0 { "" } else { " in each" };
        format!("{size}, as pinned; the plan needs {}{each}, {why}.", count(nodes.demand.count))
    } else {
        format!("{size}, {why}.")
    }
}

/// What follows the verdict: the first order if it is smaller, or when a pinned count runs out.
pub fn timing(analysis: &Analysis) -> Vec<Span> {
    let (cluster, nodes, timeline) =
        (analysis.cluster(), &analysis.plan.nodes, Timeline::new(analysis.case()));
    if cluster.is_typed(ClusterKey::Nodes) {
        let Some((lasts, constraint)) = timeline.runs_out() else { return Vec::new() };
        let (what, when) = running_out(analysis.today, lasts, constraint);
        return vec![
            Span::plain(format!("{what} ")),
            Span::figure(when, "lasts", lasts.0),
            Span::plain("."),
        ];
    }
    let first = timeline.nodes_to_have(&timeline.largest_load(Seconds(0.0), cluster.step()));
    let (count, whose) = match cluster.dc_count() {
        1.0 => (count(first.total), ""),
        dcs if first.total == first.per_dc * dcs => (count(first.per_dc), " in each"),
        _ => (count(first.total), " in all"),
    };
    let text = format!("{count}{whose} will do for the first {}.", cluster.step());
    (first.total < nodes.total).then(|| Span::plain(text)).into_iter().collect()
}

/// The size of the data, and what the count rests on that nobody gave. What the plan leaves out
/// altogether comes first, since it matters most.
pub fn basis(analysis: &Analysis) -> Vec<Span> {
    let (stored, tables) = (analysis.plan.load.stored, analysis.plan.tables.len());
    let what = match tables {
        1 => "the data".to_owned(),
        2 => "both tables".to_owned(),
        _ => format!("all {tables} tables"),
    };
    let (mut assumed, guesses) = assumptions(analysis);
    let named = guesses.iter().take(MOST_NAMED_GUESSES);
    assumed.extend(named.map(|(field, amount)| analysis.assumption(*field, *amount)));
    if guesses.len() > MOST_NAMED_GUESSES {
        assumed.push(format!("{} more under Working", guesses.len() - MOST_NAMED_GUESSES));
    }
    let assumed =
        if assumed.is_empty() { String::new() } else { format!(" Assumed: {}.", listed(&assumed)) };
    vec![
        Span::plain(format!("One replica of {what} is ")),
        Span::figure(stored.to_string(), "stored-bytes", stored.0),
        Span::plain(format!(".{assumed}")),
    ]
}

/// What the plan leaves out altogether, in words, and the guesses that its count rests on.
pub fn assumptions(analysis: &Analysis) -> (Vec<String>, Vec<(FieldId, Amount)>) {
    let mut guesses = analysis.assumed_for_nodes();
    guesses.retain(|(field, _)| {
        !matches!(
            field,
            FieldId::Table(_, TableKey::Compression)
                | FieldId::Cluster(ClusterKey::Racks | ClusterKey::Rf)
        ) || analysis.inputs.is_typed(*field)
    });
    (left_out(analysis), guesses)
}

fn left_out(analysis: &Analysis) -> Vec<String> {
    let is_unknown = |case: &TableCase| !case.table.is_typed(TableKey::Compression);
    let compression = match analysis.case().tables().filter(is_unknown).count() {
        0 => None,
        all if all == analysis.plan.tables.len() => Some("no compression".to_owned()),
        some => Some(format!("no compression in {}", counted(some as f64, "table"))),
    };
    let queries = analysis.has_no_reads().then(|| "no reads".to_owned());
    let growth = (!analysis.cluster().is_typed(ClusterKey::Growth)).then(|| "no growth".to_owned());
    [queries, compression, growth].into_iter().flatten().collect()
}

/// Nodes per DC.
pub(super) fn card(analysis: &Analysis, held: Option<&Held>) -> Card {
    let (nodes, demand) = (&analysis.plan.nodes, &analysis.plan.nodes.demand);
    let place = if nodes.others.is_empty() { "each" } else { "the first" };
    let detail = format!("Servers in {place} data centre. {}", remark(analysis.case()));
    let baseline = held
        .map(|held| compared(Some(held.plan.nodes.per_dc.amount()), Some(nodes.per_dc.amount())));
    let value = Span::figure(count(nodes.per_dc), "nodes", nodes.per_dc);
    Card {
        subject: if analysis.plan.tables.len() > 1 { "all tables" } else { "" }.to_owned(),
        is_pinned: analysis.cluster().is_typed(ClusterKey::Nodes),
        is_short: exceeds(demand.need(demand.binding()), nodes.per_dc),
        baseline: baseline.unwrap_or_default(),
        ..Card::new("why-nodes", ["Nodes per DC", "Nodes"], value, vec![Span::plain(detail)])
    }
}

/// The one further thing that a buyer most needs to know.
fn remark(case: Case) -> String {
    let nodes = &case.plan.nodes;
    if let Some(added) = nodes.added_yearly {
        return match Timeline::new(case).runs_out() {
            Some((Seconds(0.0), _)) => "They are too few today.".to_owned(),
            Some((lasts, _)) => format!("They last {lasts}; then add {} a year.", count(added)),
            None => "They last for centuries.".to_owned(),
        };
    }
    if let Some(remark) = cut_grace(case) {
        return remark;
    }
    match nodes.others.iter().find(|(_, others, _)| *others != nodes.per_dc) {
        Some((dc, others, _)) if dc.serves_queries => {
            format!("One with {} needs {}.", counted(dc.rf.into(), "replica"), count(*others))
        }
        Some((_, others, _)) => format!("One with no queries needs {}.", count(*others)),
        None if nodes.data_per_node > nodes.disk => {
            format!("Each would need {} on its {} disk.", nodes.data_per_node, nodes.disk)
        }
        None => format!("Each holds {} on its {} disk.", nodes.data_per_node, nodes.disk),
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
    let cut = if case.scenario.has_several_tables() {
        "short grace periods".to_owned()
    } else {
        format!("a grace period of {}", first.plan.compaction.grace)
    };
    (needed > case.plan.nodes.demand.count)
        .then(|| format!("That is with {cut}; the usual {DEFAULT_GRACE} needs {}.", count(needed)))
}

/// Whether requests or bandwidth set the count, by a limit that nobody measured or gave.
pub fn rests_on_assumed_limits(analysis: &Analysis) -> bool {
    let (demand, inputs) = (&analysis.plan.nodes.demand, &analysis.inputs);
    let is_assumed = |key: ClusterKey| !inputs.is_typed(key) || inputs.draft.mark(key).is_a_guess();
    match demand.binding() {
        Constraint::Requests if demand.for_reads > 0.0 && is_assumed(ClusterKey::NodeReads) => true,
        Constraint::Requests => is_assumed(ClusterKey::NodeWrites),
        Constraint::Bandwidth => is_assumed(ClusterKey::NodeBandwidth),
        Constraint::Disk | Constraint::Replicas => false,
    }
}
