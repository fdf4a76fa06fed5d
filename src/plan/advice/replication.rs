//! Replicas and racks.

use super::{Finding, Severity};
use crate::base::units::print::{count, counted, share};
use crate::base::units::{round_down, round_up};
use crate::plan::Case;
use crate::plan::nodes::rack_skew;
use crate::plan::scenario::{Change, Cluster, ClusterKey, Dc, MOST_LISTED};

/// RF 1 anywhere, or RF 2 in a DC that serves queries. One that serves none needs no quorum.
pub fn too_few_replicas(case: Case) -> Option<Finding> {
    let cluster = case.cluster();
    let is_short = |dc: &Dc| dc.rf < if dc.serves_queries { 3 } else { 2 };
    let lowest = cluster.dcs().filter(is_short).map(|dc| dc.rf).min()?;
    let (title, consequence) = if lowest == 1 {
        (
            "There is only one copy of each row",
            "A lost disk loses its data in that data centre, and a restart is an outage.",
        )
    } else {
        (
            "Two replicas survive no failure",
            "A request waits for a majority of replicas, and a majority of two is both. One node \
             down fails requests.",
        )
    };
    let fix = three_replicas(cluster, is_short);
    let at_three = case.replan(&case.scenario.with(ClusterKey::Rf, 3.0)).nodes.demand.count;
    let is_elsewhere = lowest == 2 && cluster.rf() >= 3.0;
    let standby = if is_elsewhere {
        " If that DC only keeps a copy, list it under “DCs with no queries”."
    } else {
        ""
    };
    let detail = format!(
        "{consequence} Three replicas survive the loss of a node, and need {} per DC.{standby}",
        counted(at_three, "node")
    );
    Some(Severity::critical_if(lowest == 1).finding("low-rf", title, detail).fixed_by(fix))
}

/// Raises the first DC to 3 replicas if it has fewer, and every other that `is_short`.
pub fn three_replicas(cluster: &Cluster, is_short: fn(&Dc) -> bool) -> Change {
    let change = Change::new("Use 3 replicas").set(ClusterKey::Rf, cluster.rf().max(3.0));
    if !cluster.is_typed(ClusterKey::OtherRf) {
        return change;
    }
    let mended = cluster.dcs().skip(1).map(|dc| if is_short(&dc) { 3 } else { dc.rf });
    let list: Vec<String> = mended.take(MOST_LISTED).map(|rf| rf.to_string()).collect();
    change.text(ClusterKey::OtherRf, &list.join(","))
}

/// Racks that each hold more than one copy of a row.
pub fn racks_against_rf(case: Case) -> Option<Finding> {
    let (racks, rf) = (case.cluster().racks(), case.cluster().rf());
    if racks >= rf {
        return None;
    }
    let consequence = if racks < 2.0 {
        "Losing it loses the whole data centre."
    } else {
        "Losing that rack can lose a majority, and Cassandra refuses to lay out such a cluster by \
         itself."
    };
    let detail = format!(
        "With {} for {}, one rack holds {} copies of a row. {consequence}",
        counted(racks, "rack"),
        counted(rf, "replica"),
        count(round_up(rf / racks))
    );
    let fix = Change::new(format!("Use {}", counted(rf, "rack"))).clear(ClusterKey::Racks);
    Some(
        Severity::Warning
            .finding("few-racks", "There are fewer racks than replicas", detail)
            .fixed_by(fix),
    )
}

/// A pinned count that does not divide among the racks.
pub fn uneven_racks(case: Case) -> Option<Finding> {
    let (racks, nodes) = (case.cluster().racks(), case.plan.nodes.per_dc);
    let smallest = round_down(nodes / racks);
    if smallest * racks >= nodes || smallest == 0.0 {
        return None;
    }
    let even = (smallest + 1.0) * racks;
    let detail = format!(
        "{} do not divide among {}. Each rack takes its full share, so the nodes of the smallest \
         carry up to {} more than the mean.",
        counted(nodes, "node"),
        counted(racks, "rack"),
        share(rack_skew(nodes, racks, smallest))
    );
    let fix =
        Change::new(format!("Use {} per DC", counted(even, "node"))).set(ClusterKey::Nodes, even);
    Some(Severity::Warning.finding("uneven-racks", "The racks are uneven", detail).fixed_by(fix))
}
