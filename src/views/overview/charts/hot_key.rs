//! The busiest key's writes on each node.

use crate::base::chart::{Builder, Chart, Hue, Scale};
use crate::base::units::Unit;
use crate::base::units::print::{count, counted};
use crate::plan::TableCase;
use crate::plan::table::placement::Placement;

const MOST_POINTS: f64 = 120.0;
const MOST_BARS: f64 = 24.0;
const MOST_STOPS: usize = 8;

/// For a series whose busiest key is hot: it is sharded, or writes too fast for one partition.
pub fn hot_key(case: TableCase) -> Option<Chart> {
    let partition = case.plan.partition?;
    let (per_shard, nodes) = (partition.writes?, case.whole.plan.nodes.per_dc);
    if partition.shards == 1.0 && per_shard <= case.table.partition_writes() {
        return None;
    }
    let placement = Placement::new(partition.shards, case.whole.cluster().rf(), nodes);

    // Ranks are spaced ever wider, since the few busiest nodes are the ones that matter.
    let mut levels: Vec<(f64, f64)> = Vec::new();
    let mut rank = 0.0;
    while rank < nodes {
        let shards = placement.shards_at(rank).max(if rank == 0.0 { 1.0 } else { 0.0 });
        if levels.last().is_none_or(|(_, previous)| *previous != shards) {
            levels.push((rank, shards));
        }
        rank += (rank / 20.0).min(nodes / MOST_POINTS).floor().max(1.0);
    }
    let busiest = per_shard * levels[0].1;
    let idle_from =
        levels.last().filter(|(_, shards)| *shards == 0.0).map_or(nodes, |(rank, _)| *rank);
    let shown = (idle_from * 4.0).min(nodes);
    let y = Scale::linear(busiest.0 * 1.2, Unit::Rate);
    let mut chart = Builder::new(
        "hot-key",
        &super::title(case, "The busiest key’s load on each node", "Load from the busiest key"),
        Scale::linear(shown, Unit::Count),
        y,
    );

    let mut outline: Vec<_> =
        levels.iter().map(|(rank, shards)| (*rank, per_shard.0 * shards)).collect();
    outline.push((shown, outline[outline.len() - 1].1));
    if shown > MOST_BARS {
        chart.area(Hue::Writes, &Builder::steps(&outline));
    } else {
        for pair in outline.windows(2) {
            (pair[0].0 as u32..pair[1].0 as u32)
                .for_each(|node| chart.bar(Hue::Writes, node.into(), (0.0, pair[0].1), ""));
        }
        chart.x_labels(
            (0..shown as u32).map(|node| (f64::from(node) + 0.5, (node + 1).to_string())).collect(),
        );
    }
    chart.key(
        Hue::Writes,
        &format!("Writes on the busiest {} of {}", count(shown), counted(nodes, "node")),
    );
    let (even, limit) = (per_shard * placement.even_share(), case.whole.cluster().node_writes());
    chart.limit(Hue::Text, even.0, &format!("Even spread, {even}"));
    chart.limit(Hue::Limit, limit.0, &format!("A node sustains {limit}"));
    chart.dot(Hue::Plan, (0.5, busiest.0), &busiest.to_string());
    for (index, (rank, shards)) in
        levels.iter().enumerate().step_by(levels.len().div_ceil(MOST_STOPS))
    {
        let until = levels.get(index + 1).map_or(nodes, |(next, _)| *next);
        chart.stop(
            (rank + until.min(shown)) / 2.0,
            vec![counted(until - rank, "node"), count(*shards), (per_shard * *shards).to_string()],
        );
    }
    let summary = format!(
        "Shards land on nodes at random. With {}, the busiest node typically holds {} of them and \
         takes {busiest}, where a node sustains {limit}.",
        counted(partition.shards, "shard"),
        count(levels[0].1)
    );
    let unsharded = format!(
        "Unsharded, the key’s writes all go to its replicas: {busiest} on each, where a node \
         sustains {limit}."
    );
    Some(chart.finish(
        if partition.shards == 1.0 { unsharded } else { summary },
        &["Nodes", "Shards on each", "Writes on each"],
    ))
}
