//! A plan as it would be said in an interview.

use super::{Analysis, Block, Cell, Table, binds, cells};
use crate::base::units::print::{capitalised, count, counted, lowered, share};
use crate::base::units::{Bytes, DAY, Rate, Seconds, round_down};
use crate::base::working::{Recorder, StepId};
use crate::plan::Given;
use crate::plan::advice::{misfit, strategy_without_a_ttl};
use crate::plan::cost::Market;
use crate::plan::cost::levers::levers;
use crate::plan::failure::upkeep::upkeep;
use crate::plan::nodes::{Constraint, usable_disk};
use crate::plan::scenario::{Change, ClusterKey, FieldId, Inputs, TableKey};

const ROUND_DAY: f64 = 100_000.0;

pub fn aloud(analysis: &Analysis) -> Vec<Block> {
    let levels = levels(analysis).map(|(level, text)| {
        Block::section(
            &level.to_lowercase(),
            format!("A {} answer adds", level.to_lowercase()),
            vec![Block::Text(text)],
        )
    });
    vec![
        Block::section(
            "thirty-seconds",
            "In thirty seconds",
            vec![Block::Text(thirty_seconds(analysis))],
        ),
        Block::section(
            "head-arithmetic",
            "In your head",
            vec![Block::Table(head_arithmetic(analysis))],
        ),
        Block::Columns(levels.into()),
    ]
}

/// To two digits.
fn rough(value: f64) -> f64 {
    let step = 10f64.powf(value.log10().floor() - 1.0);
    if value > 0.0 { (value / step).round() * step } else { 0.0 }
}

/// Each line goes on from the rounded figure before it, as a speaker would. The exact figures are
/// the plan's.
fn head_arithmetic(analysis: &Analysis) -> Table {
    let (plan, number) =
        (&analysis.plan, |key: FieldId| analysis.inputs.scenario.number(key).unwrap_or_default());
    let today = |rate: Rate| Rate(rough(rate.0 / plan.rates.growth));
    let (rate, peak, row, rf) = (
        today(plan.rates.average),
        today(plan.rates.peak),
        Bytes(rough(number(TableKey::Row.into()))),
        number(ClusterKey::Rf.into()),
    );
    let mut table = Table::new("Head arithmetic", &["Say", "Exactly"]);
    let mut say = |line: String, exact: String| {
        table.row(cells![line, Cell::figure(exact)]);
    };

    let stored_row = Bytes(rough(row.0 / number(TableKey::Compression.into())));
    let daily = Bytes(rough(rate.0 * ROUND_DAY * stored_row.0));
    let compressed = if stored_row == row { "" } else { " compressed" };
    say(
        format!(
            "A day is about 100,000 seconds, so {rate} of {stored_row}{compressed} is {daily} a \
             day."
        ),
        plan.napkin_data.daily.to_string(),
    );

    let days =
        plan.compaction.expiry.map_or(number(ClusterKey::Horizon.into()), |expiry| expiry.ttl.0)
            / DAY;
    let span =
        if days < 2.0 { Seconds(days * DAY).to_string() } else { counted(rough(days), "day") };
    let kept = Bytes(rough(daily.0 * rough(days) * rf));
    say(
        format!("For {span}, times RF {rf}: {kept} in each DC."),
        plan.napkin_data.in_a_dc.to_string(),
    );

    let usable =
        Bytes(rough(usable_disk(Given::new(&analysis.inputs.scenario, Recorder::OFF)).value.0));
    let for_disk = rough(kept / usable).ceil();
    say(
        format!(
            "A node holds {usable} with its headroom, so {} for disk.",
            counted(for_disk, "node")
        ),
        count(plan.napkin.need(Constraint::Disk)),
    );

    let limit = Rate(rough(number(ClusterKey::NodeWrites.into())));
    let for_writes = rough(peak * rf / limit).ceil();
    say(
        format!(
            "{peak} at the peak, times {rf}, at {limit} a node: {} for writes.",
            count(for_writes)
        ),
        count(plan.napkin.need(Constraint::Writes)),
    );

    if let Some(fullest) = plan.partition.fullest {
        let rows = rough(fullest.rows);
        let each = if plan.partition.shards > 1.0 {
            format!(" on each of {}", counted(plan.partition.shards, "shard"))
        } else {
            String::new()
        };
        say(
            format!(
                "The busiest key writes {} in {}{each}, which is {}.",
                counted(rows, "row"),
                plan.partition.bucket,
                Bytes(rough(rows * row.0))
            ),
            fullest.bytes.to_string(),
        );
    }
    let needed = plan.nodes.demand.count;
    let (napkin, extra) = (for_disk.max(for_writes).max(rf), needed / plan.napkin.count);
    let more = if extra < 2.0 {
        format!("Add {}", share(rough(extra - 1.0)))
    } else {
        format!("Take {} times that", count(rough(extra)))
    };
    let line = format!(
        "{more} for expired rows, room at the peak and whole racks: about {}.",
        counted(rough(napkin * extra).ceil(), "node")
    );
    say(
        if extra > 1.0 { line } else { format!("So about {}.", counted(napkin, "node")) },
        count(needed),
    );
    table
}

/// A machine's name or fewer replicas is no interview answer, and nor is a guess at compression.
fn is_sayable(change: &Change) -> bool {
    change.edits.iter().all(|(name, _)| {
        ![ClusterKey::Shape.into(), ClusterKey::Rf.into(), TableKey::Compression.first()]
            .map(FieldId::name)
            .contains(&name.as_str())
    })
}

fn thirty_seconds(analysis: &Analysis) -> String {
    let Analysis { plan, inputs: Inputs { scenario, draft, .. }, .. } = analysis;
    let opening = misfit(analysis.case()).map(|finding| {
        format!(
            "I would not use Cassandra here: {}. If I had to: ",
            lowered(&finding.title).replace("postgres", "Postgres")
        )
    });
    let shards = if plan.partition.shards > 1.0 {
        format!(" and one of {}", counted(plan.partition.shards, "shard"))
    } else {
        String::new()
    };
    let ordinary = plan.reads.ordinary.map(|ordinary| {
        let daily = counted(round_down(ordinary.holds_up_to.0 * DAY), "row");
        format!(
            " That is for hot keys only: a key under {daily} a day gets buckets of {}, or its \
             reads would walk too far.",
            ordinary.bucket
        )
    });
    let ordinary = ordinary.unwrap_or_default();
    let worst = match plan.partition.fullest {
        Some(fullest) => format!("The worst partition is {}.", fullest.bytes),
        None => format!("That holds for any key up to {}.", plan.partition.holds_up_to),
    };
    let compaction = match plan.compaction.expiry {
        Some(expiry) => {
            format!("Rows expire after {}, in TWCS windows of {}.", expiry.ttl, expiry.window)
        }
        None => format!("Nothing expires, so no TWCS. {}", strategy_without_a_ttl(scenario)),
    };
    let lever = levers(draft, scenario)
        .into_iter()
        .find(|lever| lever.nodes_saved > 0.0 && is_sayable(&lever.change))
        .map(|lever| {
            let label = lowered(&lever.change.label);
            format!(
                " The cheapest lever is to {label}, which saves {}. The catch: {}",
                counted(lever.nodes_saved, "node"),
                lowered(lever.catch)
            )
        });
    format!(
        "{}I partition by the key plus a bucket of {}{shards}, newest row first.{ordinary} \
         {worst} {compaction} That is {} per DC at RF {}, and {}.{}",
        opening.unwrap_or_default(),
        plan.partition.bucket,
        counted(plan.nodes.per_dc, "node"),
        analysis.inputs.scenario.cluster.rf(),
        binds(&plan.nodes.demand),
        lever.unwrap_or_default()
    )
}

fn levels(analysis: &Analysis) -> [(&'static str, String); 3] {
    let Analysis { plan, inputs: Inputs { scenario, draft, .. }, .. } = analysis;
    let upkeep = upkeep(Given::new(scenario, Recorder::OFF), plan);
    let reads = plan
        .reads
        .ordinary
        .map(|ordinary| ordinary.reads)
        .or(plan.reads.typical)
        .or(plan.reads.busiest)
        .map_or(String::new(), |reads| {
            format!(" A page costs {}.", counted(reads, "partition read"))
        });
    let senior = format!(
        "Why this bucket: it holds for keys up to {}, and cannot be changed later.{reads} \
         LOCAL_QUORUM on both sides sees the latest write within a DC, and at RF 3 survives a \
         node.",
        plan.partition.holds_up_to
    );
    let expiry = plan.compaction.expiry.map_or(String::new(), |expiry| {
        format!("rows stay on disk for {}, not {}; ", expiry.time_on_disk, expiry.ttl)
    });
    let staff = capitalised(&format!(
        "what the napkin’s {} misses: {expiry}nodes need room at the peak, and come in racks. A \
         node takes {} to replace, and a repair {} against {} of grace.",
        count(plan.napkin.count),
        upkeep.replacement,
        upkeep.repair,
        plan.compaction.grace
    ));
    let assumed: Vec<String> = analysis
        .assumed_behind(StepId::Nodes)
        .iter()
        .take(3)
        .map(|key| key.field().term())
        .collect();
    let measure = if assumed.is_empty() {
        String::new()
    } else {
        format!(" I would measure {} before buying.", crate::base::units::print::listed(&assumed))
    };
    let kept = plan
        .compaction
        .expiry
        .map_or(analysis.inputs.scenario.cluster.horizon(), |expiry| expiry.ttl);
    let principal = format!(
        "Whether to build it: about {} a month, and someone on call. I would ask who needs {kept} \
         of history at this speed, and price a managed service and object storage against \
         it.{measure}",
        crate::base::units::Dollars(rough(Market::of(draft).quote(scenario).1.total.0))
    );
    [("Senior", senior), ("Staff", staff), ("Principal", principal)]
}
