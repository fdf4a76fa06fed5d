//! The sum as it is done in the head. Each line goes on from the rounded figure before it, as a
//! speaker would, and has the exact figure beside it.

use crate::base::units::print::{count, counted, listed, share};
use crate::base::units::{Amount, Bytes, DAY, Quantity, Seconds, round_up};
use crate::plan::napkin::napkin;
use crate::plan::nodes::Constraint;
use crate::plan::scenario::{ClusterKey, TableId};
use crate::plan::table::partition::Partition;
use crate::plan::{Case, TableCase};
use crate::views::overview::charts::bridge_reasons;
use crate::views::{Analysis, Cell, Table, cells};

const ROUND_DAY: Seconds = Seconds(100_000.0);
const MOST_NAMED_TABLES: usize = 5;

/// To two digits.
pub(super) fn rough(value: f64) -> f64 {
    let step = 10f64.powf(value.log10().floor() - 1.0);
    if value > 0.0 { (value / step).round() * step } else { 0.0 }
}

fn roughly<Q: Quantity>(quantity: Q) -> Q {
    Q::new(rough(quantity.get()))
}

struct Speech(Table);

impl Speech {
    fn say(&mut self, line: String, exact: impl ToString) {
        self.0.row(cells![line, Cell::figure(exact)]);
    }
}

/// The napkin figure, and then the step from it to the plan.
pub(super) fn head_arithmetic(analysis: &Analysis) -> Table {
    let (cluster, napkin) = (analysis.cluster(), napkin(&analysis.inputs.scenario));
    let simple = Case { plan: &napkin, ..analysis.case() };
    let (rf, demand) = (cluster.rf(), napkin.nodes.demand);
    let mut speech = Speech(Table::new("Head arithmetic", &["Say", "Exactly"]));

    let lone = simple.table(TableId::FIRST);
    let is_one_stream = napkin.tables.len() == 1 && lone.plan.rows_today == 0.0;
    let (opening, kept) = if is_one_stream {
        one_stream(&mut speech, lone)
    } else {
        table_by_table(&mut speech, simple)
    };
    let kept = roughly(kept * rf);
    speech.say(format!("{opening}, times RF {rf}: {kept} in each DC."), napkin.load.stored * rf);

    let usable = roughly(napkin.nodes.usable_disk);
    let for_disk = rough(kept / usable).ceil();
    let line = format!(
        "A node holds {usable} with its headroom, so {} for disk.",
        counted(for_disk, "node")
    );
    speech.say(line, count(demand.need(Constraint::Disk)));

    let (peak, limit) = (roughly(napkin.load.writes), roughly(cluster.node_writes()));
    let for_writes = rough(peak * rf / limit).ceil();
    if peak.0 > 0.0 {
        let line = format!(
            "{peak} at the peak, times {rf}, at {limit} a node: {} for writes.",
            count(for_writes)
        );
        speech.say(line, count(demand.need(Constraint::Requests)));
    }
    busiest_key(&mut speech, analysis.open());

    let needed = analysis.plan.nodes.demand.count;
    let said = for_disk.max(for_writes).max(rf);
    let unrounded = rough(demand.count).ceil();
    let line = match said == unrounded {
        true if said > for_disk.max(for_writes) => {
            format!("So {}, one for each replica.", counted(said, "node"))
        }
        true => format!("So about {}.", counted(said, "node")),
        false => format!(
            "So {}, or about {} without the rounding.",
            counted(said, "node"),
            count(unrounded)
        ),
    };
    speech.say(line, count(demand.count));
    let (from, reasons) = traffic(&mut speech, analysis, demand.count)
        .unwrap_or_else(|| (demand.count, bridge_reasons(analysis)));
    let extra = needed / from;
    if extra > 1.0 {
        let more = match extra < 2.0 {
            true => format!("Add {}", share(rough(extra - 1.0))),
            false => format!("Take {} times that", count(rough(extra))),
        };
        let (reasons, nodes) = (listed(&reasons), counted(needed, "node"));
        speech.say(format!("{more} for {reasons}: {nodes} per DC."), count(needed));
    }
    speech.0
}

/// Where traffic that the napkin leaves out sets the count, its own sum is said in place of a
/// multiple of the napkin. Returns the nodes for it, and the reasons why the plan has more still.
fn traffic(
    speech: &mut Speech,
    analysis: &Analysis,
    napkin: f64,
) -> Option<(f64, Vec<&'static str>)> {
    let (cluster, load, demand) =
        (analysis.cluster(), &analysis.plan.load, analysis.plan.nodes.demand);
    let number = |key| analysis.inputs.scenario.number(key).unwrap_or_default();
    let (writes, reads) = (load.writes * cluster.rf(), demand.replica_reads);
    let parts = match demand.binding() {
        Constraint::Requests => vec![
            (writes.amount(), "plain writes", number(ClusterKey::NodeWrites)),
            (reads.amount(), "reads", number(ClusterKey::NodeReads)),
        ],
        Constraint::Bandwidth => {
            let bytes = load.write_bytes * cluster.rf();
            vec![(bytes.amount(), "of writes", number(ClusterKey::NodeBandwidth))]
        }
        Constraint::Disk | Constraint::Replicas => return None,
    };
    let nodes = round_up(parts.iter().map(|(rate, _, limit)| rate.value / limit).sum());
    if nodes <= napkin {
        return None;
    }
    let in_words = |(rate, what, limit): &(Amount, &str, f64)| {
        let [rate, limit] = [rate.value, *limit].map(|it| rate.unit.of(rough(it)));
        format!("{rate} {what}, at {limit} a node")
    };
    let parts: Vec<String> = parts.iter().filter(|it| it.0.value > 0.0).map(in_words).collect();
    let when = if cluster.growth() > 0.0 { "With growth," } else { "But" };
    let line = format!(
        "{when} the replicas take {}: about {}.",
        parts.join(", and "),
        counted(rough(nodes), "node")
    );
    speech.say(line, count(nodes));
    let loses_a_rack = demand.binding() == Constraint::Requests && reads.0 > 0.0;
    let reasons = [
        (cluster.peak_load() < 1.0, "room at the peak"),
        (loses_a_rack && cluster.racks() > 1.0, "reads with a rack down"),
        (number(ClusterKey::Imbalance) > 0.0, "uneven data"),
        (demand.count > round_up(demand.need(demand.binding())), "even racks"),
    ];
    Some((nodes, reasons.into_iter().filter(|it| it.0).map(|it| it.1).collect()))
}

/// One appended table that starts empty. Returns the words for its span, and one copy of it.
fn one_stream(speech: &mut Speech, case: TableCase) -> (String, Bytes) {
    let (rate, row) = (roughly(case.plan.rates.average), roughly(case.table.row()));
    let stored_row = roughly(row / case.table.compression());
    let daily = roughly(rate * stored_row * ROUND_DAY);
    let compressed = if stored_row == row { "" } else { " compressed" };
    let line = format!(
        "A day is about 100,000 seconds, so {rate} of {stored_row}{compressed} is {daily} a day."
    );
    speech.say(line, case.plan.daily);
    let kept = case.table.ttl().unwrap_or(case.whole.cluster().horizon());
    let days = kept.0 / DAY;
    let span = if days < 2.0 { kept.to_string() } else { counted(rough(days), "day") };
    (format!("For {span}"), daily * rough(days))
}

/// A line for each of the largest tables. Returns the words for their sum, and that sum.
fn table_by_table(speech: &mut Speech, case: Case) -> (String, Bytes) {
    let mut tables: Vec<TableCase> = case.tables().collect();
    tables.sort_by(|left, right| right.plan.load.stored.0.total_cmp(&left.plan.load.stored.0));
    let (named, rest) = tables.split_at(tables.len().min(MOST_NAMED_TABLES));
    let mut sum = Bytes(0.0);
    for table in named {
        let (rows, row) =
            (rough(table.plan.live_rows), roughly(table.table.row() / table.table.compression()));
        let size = roughly(row * rows);
        speech.say(
            format!("In {}, {} of {row} on disk are {size}.", table.name(), counted(rows, "row")),
            table.plan.load.stored,
        );
        sum = sum + size;
    }
    if !rest.is_empty() {
        let others = Bytes(rest.iter().map(|table| table.plan.load.stored.0).sum());
        speech.say(format!("The other tables add {}.", roughly(others)), others);
        sum = sum + roughly(others);
    }
    (format!("{} in all", roughly(sum)), roughly(sum))
}

fn busiest_key(speech: &mut Speech, case: TableCase) {
    let Some(Partition { fullest: Some(fullest), bucket, shards, .. }) = case.plan.partition else {
        return;
    };
    let rows = rough(fullest.rows);
    let each = if shards > 1.0 {
        format!(" on each of {}", counted(shards, "shard"))
    } else {
        String::new()
    };
    let (key, size) = (
        case.whole.scenario.about(case.id, "The busiest key"),
        roughly(roughly(case.table.row()) * rows),
    );
    speech.say(
        format!("{key} writes {} in {bucket}{each}, which is {size}.", counted(rows, "row")),
        fullest.bytes,
    );
}
