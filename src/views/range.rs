//! The Range tab: how wrong the plan may be.

use super::{Analysis, Block, Cell, Span, Table, Tile, cells};
use crate::base::chart::{Builder, Chart, Hue, Scale};
use crate::base::units::Unit;
use crate::base::units::print::{capitalised, count, counted, share};
use crate::plan::cost::{Market, shapes};
use crate::plan::explore::uncertainty::{SAMPLES, SHAPE_SAMPLES, Spread, Swing, Uncertainty};
use crate::plan::limits::PARTITION_CEILING;
use crate::plan::scenario::{Change, ClusterKey, TableKey, TableKind};
use crate::plan::table::TablePlan;

const SHAPES_SHOWN: usize = 5;

/// The spread, which is quick. The shapes take several times as long, so [`shapes_across`] follows
/// by itself.
pub fn range(analysis: &Analysis) -> Vec<Block> {
    let uncertainty = Uncertainty::new(&analysis.inputs, &analysis.plan);
    if uncertainty.ranges.is_empty() {
        let text = "Type a range into any quantity, such as 10k to 30k/s, for what you are 90% \
                    sure of. This tab then shows how many nodes would cover most cases.";
        let invitation = Block::Offer(text.to_owned(), vec![widen(analysis)]);
        return vec![Block::section("spread", "No input is a range yet", vec![invitation])];
    }
    let outcomes = uncertainty.outcomes();
    let [low, middle, high] = [0.05, 0.5, 0.95].map(|share| outcomes.nodes.covering(share));
    let nodes = |id, nodes| Span::figure(count(nodes), id, nodes);
    let cost = |share| outcomes.cost(share);
    let ceiling = match outcomes.over_ceiling {
        Some(chance) => {
            let detail = match analysis.plan.tables[..] {
                [TablePlan { partition: Some(partition), .. }] => {
                    format!("{PARTITION_CEILING} in a bucket of {}", partition.bucket)
                }
                _ => format!("{PARTITION_CEILING}, in any table’s bucket"),
            };
            Tile::new(
                "Chance over the ceiling",
                Span::figure(share(chance), "over-ceiling", chance),
                detail,
            )
        }
        None if analysis.plan.tables.iter().all(|table| table.partition.is_none()) => {
            Tile::new("Chance over the ceiling", Span::plain("None"), "No table has buckets")
        }
        None => {
            Tile::new("Chance over the ceiling", Span::plain("Unknown"), "Enter the busiest key")
        }
    };
    let planned = analysis.plan.nodes.per_dc;
    let mut summary = vec![
        Block::Tiles(vec![
            Tile::new(
                "Nodes per DC, low (5%)",
                nodes("nodes-p5", low),
                format!("{} a month", cost(0.05)),
            ),
            Tile::new("Middle", nodes("nodes-p50", middle), format!("{} a month", cost(0.5))),
            Tile::new("High (95%)", nodes("nodes-p95", high), format!("{} a month", cost(0.95))),
            ceiling,
        ]),
        Block::Spans(vec![
            Span::plain(format!(
                "The plan’s {} cover {} of ",
                counted(planned, "node"),
                share(outcomes.nodes.share_covered_by(planned))
            )),
            Span::figure(count(SAMPLES as f64), "samples", SAMPLES as f64),
            Span::plain(
                " sampled cases. Ranges are taken as log-normal and independent, and a link \
                 always gives the same figures.",
            ),
        ]),
    ];
    let title = format!("{} per DC cover 95% of cases", counted(high, "node"));
    let elsewhere = outcomes.elsewhere.covering(0.95);
    let is_short_elsewhere =
        analysis.plan.nodes.others.iter().any(|(dc, nodes, _)| {
            f64::from(dc.rf) != analysis.cluster().rf() && *nodes < elsewhere
        });
    if high > planned || is_short_elsewhere {
        let mut text =
            "Pin the high end, and the other tabs price and test it as one order today.".to_owned();
        let mut change =
            Change::new(format!("Use {}", counted(high, "node"))).set(ClusterKey::Nodes, high);
        if elsewhere > 0.0 {
            text += &format!(" A DC with other replicas then has {}.", count(elsewhere));
            change = change.set(ClusterKey::OtherNodes, elsewhere);
        }
        summary.push(Block::Offer(text, vec![change]));
    }
    vec![
        Block::section("spread", title, summary),
        Block::Columns(vec![
            Block::chart(coverage(&outcomes.nodes, planned)),
            Block::chart(swings(analysis, &uncertainty.swings())),
        ]),
        Block::Pending,
    ]
}

/// Turns the two inputs of the open table that people guess most into ranges.
fn widen(analysis: &Analysis) -> Change {
    let open = analysis.open();
    let amount =
        if open.table.kind() == TableKind::State { TableKey::Holds } else { TableKey::Rate };
    let mut change = Change::new(analysis.inputs.scenario.about(open.id, "Try half to double"));
    for key in [amount, TableKey::Row] {
        let Some(now) = open.table.value(key).and_then(|value| key.field().amount(value)) else {
            continue;
        };
        let [low, high] = [0.5, 2.0].map(|factor| {
            let text = now.unit.of(now.value * factor).compact();
            if key.field().read(&text).is_ok() { text } else { now.exact() }
        });
        change = change.text(open.field(key), &format!("{low} to {high}"));
    }
    change
}

fn coverage(nodes: &Spread, planned: f64) -> Chart {
    let x = Scale::linear(nodes.covering(0.99).max(planned) * 1.05, Unit::Count);
    let mut chart = Builder::new(
        "coverage",
        "Cases covered, by nodes per DC",
        x,
        Scale::linear(1.0, Unit::Share),
    );
    let levels = (0..=100)
        .map(|percent| nodes.covering(f64::from(percent) / 100.0))
        .filter(|level| x.holds(*level));
    let mut points: Vec<_> = levels.map(|level| (level, nodes.share_covered_by(level))).collect();
    points.dedup();
    points.insert(0, (nodes.covering(0.0), 0.0));
    points.push((f64::MAX, points[points.len() - 1].1));
    chart.line(Hue::Plan, &Builder::steps(&points));
    chart.key(Hue::Plan, "Cases that need no more");
    chart.limit(Hue::Target, 0.95, &format!("95%, {}", counted(nodes.covering(0.95), "node")));
    chart.dot(
        Hue::Plan,
        (planned, nodes.share_covered_by(planned)),
        &format!("Plan, {}", count(planned)),
    );
    for covered in [0.05, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99] {
        chart.stop(nodes.covering(covered), vec![share(covered), count(nodes.covering(covered))]);
    }
    let summary = format!(
        "Nine cases in ten need from {} to {}.",
        count(nodes.covering(0.05)),
        counted(nodes.covering(0.95), "node")
    );
    chart.finish(summary, &["Cases covered", "Nodes"])
}

fn swings(analysis: &Analysis, swings: &[Swing]) -> Chart {
    let middle = analysis.plan.nodes.demand.count;
    let swings = &swings[..swings.len().min(6)];
    let highest = swings.iter().flat_map(|swing| swing.nodes).fold(middle, f64::max);
    let slots = swings.len().max(3) as f64;
    let mut chart = Builder::new(
        "swings",
        "Which input matters most",
        Scale::linear(slots, Unit::Count),
        Scale::linear(highest * 1.08, Unit::Count),
    );
    let mut labels = Vec::new();
    for (index, Swing { field, nodes: [from, to] }) in swings.iter().enumerate() {
        let (slot, ends) = (index as f64, (from.min(*to), from.max(*to)));
        chart.bar(
            if index == 0 { Hue::Plan } else { Hue::Other },
            slot,
            ends,
            &format!("{}–{}", count(ends.0), count(ends.1)),
        );
        labels.push((slot + 0.5, analysis.label(*field)));
        chart.stop(slot + 0.5, vec![analysis.label(*field), count(*from), count(*to)]);
    }
    chart.x_labels(labels);
    chart.limit(Hue::Text, middle, "All at the middle");
    chart.key(Hue::Plan, "Nodes, from one end of a range to the other");
    let Swing { field, nodes: [from, to] } = &swings[0];
    let summary = match from == to {
        true => "No one range moves the node count by itself.".to_owned(),
        false => format!(
            "{} matters most: alone, it moves the plan from {} to {}. Narrow it first.",
            capitalised(&analysis.term(*field)),
            count(*from),
            counted(*to, "node")
        ),
    };
    chart.finish(summary, &["Input", "At its low end", "At its high end"])
}

/// The shapes that most often come near the cheapest across the sampled cases.
pub fn shapes_across(analysis: &Analysis) -> Block {
    let ranked = Uncertainty::new(&analysis.inputs, &analysis.plan).resilience(SHAPES_SHOWN);
    let market = Market::of(&analysis.inputs.draft);
    let mut table = Table::new(
        "Shapes across the range",
        &["Shape", "Near the cheapest", "Nodes for 95%", "Middle cost", "Cost at 95%", "Adopt"],
    );
    for (place, entry) in ranked.iter().enumerate() {
        let [middle, high] = [0.5, 0.95].map(|share| entry.outcomes.cost(share).to_string());
        let row = table.row(cells![
            entry.shape.name.clone(),
            Cell::figure(share(entry.holds_up)),
            Cell::figure(count(entry.outcomes.nodes.covering(0.95))),
            Cell::figure(middle),
            Cell::figure(high)
        ]);
        row.is_chosen = place == 0;
        row.cells.push(Cell::Button(shapes::adopt(analysis.case(), &market, entry.shape)));
    }
    let Some(best) = ranked.first() else {
        return Block::section(
            "resilience",
            "No shape suits the whole range",
            vec![Block::Note("The Cost tab says why each is rejected.".to_owned())],
        );
    };
    let note = format!(
        "It is within 10% of the cheapest shape most often, over {} cases on every shape.",
        count(SHAPE_SAMPLES as f64)
    );
    Block::section(
        "resilience",
        format!("{} holds up best", best.shape.name),
        vec![Block::Note(note), Block::Table(table)],
    )
}
