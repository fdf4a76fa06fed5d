//! The four answers.

use super::{Analysis, Span, Tile, binds};
use crate::base::units::print::{capitalised, count, counted};
use crate::base::units::{Amount, DAY, Quantity, Unit, exceeds, round_down};
use crate::base::working::{Recorder, StepId};
use crate::plan::advice::strategy_without_a_ttl;
use crate::plan::limits::DEFAULT_GRACE;
use crate::plan::nodes::usable_disk;
use crate::plan::scenario::{ClusterKey, FieldId, Inputs, Scenario, TableKey, baseline};
use crate::plan::table::disk::DiskCurve;
use crate::plan::{Given, Plan, plan, with_the_worst_key};

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    /// The id of its section in the working.
    pub working: &'static str,
    pub tile: Tile,
    pub is_pinned: bool,
    /// The answer misses a target.
    pub is_short: bool,
    /// The assumed values that the answer rests on.
    pub assumes: String,
    /// The answer of the held plan, if there is one.
    pub baseline: String,
}

pub fn cards(analysis: &Analysis) -> [Card; 4] {
    let held = baseline::draft(&analysis.inputs.draft)
        .and_then(|held| Scenario::read(&held).ok())
        .map(|held| plan(&held));
    let card = |working, step, pin, label: &str, (value, detail, is_short)| {
        let compared = |held: &Plan| match (answer(held, pin), answer(&analysis.plan, pin)) {
            (was, is) if was == is => "same".to_owned(),
            (Some(was), Some(is)) if was.unit == Unit::Count => {
                format!("{}, was {was}", change(was, is))
            }
            (was, _) => format!("was {}", was.map_or("none".to_owned(), |was| was.to_string())),
        };
        let assumed: Vec<String> =
            analysis.assumed_behind(step).iter().map(|key| key.field().term()).collect();
        Card {
            working,
            tile: Tile { label: label.to_owned(), value, detail },
            is_pinned: analysis.inputs.scenario.is_typed(pin),
            is_short,
            baseline: held.as_ref().map(compared).unwrap_or_default(),
            assumes: match assumed.as_slice() {
                [] => String::new(),
                [only] => format!("Assumed: {only}"),
                [first, others @ ..] => format!("Assumed: {first} and {} more", others.len()),
            },
        }
    };
    [
        card(
            "why-bucket",
            StepId::Bucket,
            TableKey::Bucket.first(),
            "Bucket width",
            bucket(analysis),
        ),
        card(
            "why-shards",
            StepId::Shards,
            TableKey::Shards.first(),
            "Hot shards",
            shards(analysis),
        ),
        card(
            "why-window",
            StepId::Window,
            TableKey::Window.first(),
            "TWCS window",
            window(analysis),
        ),
        card(
            "why-nodes",
            StepId::Nodes,
            FieldId::Cluster(ClusterKey::Nodes),
            "Nodes per DC",
            nodes(analysis),
        ),
    ]
}

/// The plan's answer for a field that can be pinned.
pub fn answer(plan: &Plan, pin: FieldId) -> Option<Amount> {
    match pin {
        FieldId::Table(_, TableKey::Bucket) => Some(plan.partition.bucket),
        FieldId::Table(_, TableKey::Shards) => Some(plan.partition.shards.amount()),
        FieldId::Table(_, TableKey::Window) => {
            plan.compaction.expiry.map(|expiry| expiry.window.amount())
        }
        FieldId::Table(_, TableKey::Grace) => Some(plan.compaction.grace.amount()),
        _ => Some(plan.nodes.per_dc.amount()),
    }
}

/// `+12`, `−$4,100`, or nothing.
pub fn change(was: Amount, is: Amount) -> String {
    let unit = if is.unit == Unit::Calendar { Unit::Seconds } else { is.unit };
    match is.value - was.value {
        0.0 => String::new(),
        difference => {
            format!("{}{}", if difference > 0.0 { "+" } else { "−" }, unit.of(difference.abs()))
        }
    }
}

/// Every figure on the cards, by id.
pub fn figures(cards: &[Card]) -> Vec<(&str, f64)> {
    let spans =
        cards.iter().flat_map(|card| [&card.tile.value].into_iter().chain(&card.tile.detail));
    spans
        .filter_map(|span| span.figure.as_ref())
        .map(|figure| (figure.id.as_str(), figure.value))
        .collect()
}

/// The answer, the sentences under it, and whether it misses a target.
type Answer = (Span, Vec<Span>, bool);

fn bucket(analysis: &Analysis) -> Answer {
    let (partition, reads) = (analysis.plan.partition, analysis.plan.reads);
    let value = Span::figure(partition.bucket.to_string(), "bucket", partition.bucket.value);
    let daily = |rate: f64| counted(round_down(rate * DAY), "row");
    let mut detail = Vec::new();
    match partition.fullest {
        Some(fullest) => {
            let target = analysis.inputs.scenario.table.partition_size();
            let rows_bind = partition.row_limit == analysis.inputs.scenario.table.partition_rows();
            detail.push(Span::figure(
                fullest.bytes.to_string(),
                "partition-bytes",
                fullest.bytes.0,
            ));
            detail.push(Span::plain(match rows_bind {
                true => format!(
                    ", in {} of {} rows.\n",
                    count(fullest.rows),
                    count(partition.row_limit)
                ),
                false => format!(" of a {target} target.\n"),
            }));
        }
        None => detail.push(Span::plain(format!(
            "Holds up to {} a day per key.\n",
            daily(partition.holds_up_to.0)
        ))),
    }
    match (reads.ordinary, reads.busiest, reads.typical) {
        (Some(ordinary), ..) => detail.extend([
            Span::plain("Ordinary keys: "),
            Span::figure(ordinary.bucket.to_string(), "ordinary-bucket", ordinary.bucket.value),
            Span::plain(format!(", up to {} a day.", daily(ordinary.holds_up_to.0))),
        ]),
        (_, Some(busiest), Some(typical)) => {
            detail.push(Span::plain(format!(
                "A page takes {}; {} for a typical key.",
                counted(busiest, "read"),
                count(typical)
            )));
        }
        (_, Some(reads), _) | (_, _, Some(reads)) => {
            detail.push(Span::plain(format!("A page takes {}.", counted(reads, "read"))))
        }
        _ => detail.push(Span::plain("The busiest key is unknown.")),
    }
    (
        value,
        detail,
        partition.fullest.is_some_and(|fullest| exceeds(fullest.rows, partition.row_limit)),
    )
}

fn shards(analysis: &Analysis) -> Answer {
    let partition = analysis.plan.partition;
    let target = analysis.inputs.scenario.table.partition_writes().0;
    let is_short = partition.writes.is_some_and(|writes| exceeds(writes.0, target));
    let detail = match partition.writes {
        None => {
            let worst = with_the_worst_key(&analysis.inputs.scenario);
            format!(
                "{} if one key took the whole peak.",
                counted(plan(&worst).partition.shards, "shard")
            )
        }
        Some(writes) if is_short => format!("Too few: each takes {writes}."),
        Some(_)
            if partition.shards == 1.0 && analysis.inputs.scenario.is_typed(TableKey::Shards) =>
        {
            "Not sharded.".to_owned()
        }
        Some(_) if partition.shards == 1.0 => "No sharding is needed.".to_owned(),
        Some(writes) => {
            format!(
                "Each takes {writes}.\nThe write rate alone needs {}.",
                count(partition.shards_for_rate)
            )
        }
    };
    (
        Span::figure(count(partition.shards), "shards", partition.shards),
        vec![Span::plain(detail)],
        is_short,
    )
}

fn window(analysis: &Analysis) -> Answer {
    let compaction = analysis.plan.compaction;
    let Some(expiry) = compaction.expiry else {
        return (
            Span::plain("None"),
            vec![Span::plain(format!(
                "Nothing expires.\n{}",
                strategy_without_a_ttl(&analysis.inputs.scenario)
            ))],
            false,
        );
    };
    let detail = format!(
        "{} per TTL.\nWith {} of grace, a row is on disk for {}.",
        counted(expiry.windows_per_ttl, "window"),
        compaction.grace,
        expiry.time_on_disk
    );
    (
        Span::figure(expiry.window.to_string(), "window", expiry.window.0),
        vec![Span::plain(detail)],
        false,
    )
}

fn nodes(analysis: &Analysis) -> Answer {
    let Analysis { plan, inputs: Inputs { scenario, .. }, .. } = analysis;
    let (nodes, demand) = (&plan.nodes, plan.nodes.demand);
    let in_all = if nodes.total > nodes.per_dc {
        format!("{} in all. ", count(nodes.total))
    } else {
        String::new()
    };
    let mut more = format!(".\n{in_all}");
    if let Some(added) = nodes.added_yearly {
        let lasts = DiskCurve::new(scenario, plan)
            .reaches(usable_disk(Given::new(scenario, Recorder::OFF)).value);
        more += &format!("Lasts {lasts}, then {} more a year.", count(added));
    } else if !scenario.is_typed(TableKey::Grace) && plan.compaction.grace < DEFAULT_GRACE {
        let at_default = count(analysis.case().nodes_with(TableKey::Grace, DEFAULT_GRACE.0));
        more += &format!(
            "Grace is cut to {}: Cassandra’s {DEFAULT_GRACE} needs {at_default}.",
            plan.compaction.grace
        );
    } else {
        more += &match nodes.others.first() {
            Some((rf, other)) => format!("{} in a DC at RF {rf}.", count(other.count)),
            None => format!("Each holds {}.", nodes.data_per_node),
        };
    }
    let reason = match scenario.is_typed(ClusterKey::Nodes) {
        true => format!("Needs {}; {}", count(demand.count), binds(&demand)),
        false => capitalised(&binds(&demand)),
    };
    let detail = vec![
        Span::plain(format!("{reason}. Napkin: ")),
        Span::figure(count(plan.napkin.count), "napkin-nodes", plan.napkin.count),
        Span::plain(more),
    ];
    (
        Span::figure(count(nodes.per_dc), "nodes", nodes.per_dc),
        detail,
        exceeds(demand.need(demand.binding()), nodes.per_dc),
    )
}
