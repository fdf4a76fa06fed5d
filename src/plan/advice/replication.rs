//! Replicas and racks.

use super::{Case, Finding, Severity};
use crate::base::units::print::{count, counted, share};
use crate::base::units::{round_down, round_up};
use crate::plan::scenario::{Change, ClusterKey, MOST_LISTED};

pub fn too_few_replicas(case: Case) -> Option<Finding> {
    let rf = f64::from(case.scenario.cluster.rfs().min()?);
    (rf < 3.0).then(|| {
        let (title, consequence) = match rf < 2.0 {
            true => (
                "RF 1 keeps a single copy",
                "A lost disk loses its data in that DC, and a restart is an outage.",
            ),
            false => (
                "RF 2 survives no failure at quorum",
                "A quorum of 2 replicas is both, so one node down fails requests.",
            ),
        };
        let (first, others) = (
            case.scenario.cluster.rf().max(3.0),
            case.scenario.cluster.rfs().skip(1).map(|rf| rf.max(3).to_string()),
        );
        let others = if case.scenario.is_typed(ClusterKey::OtherRf) {
            others.take(MOST_LISTED).collect::<Vec<_>>().join(",")
        } else {
            String::new()
        };
        let detail = format!(
            "{consequence} RF 3 survives one, and needs {} in a DC.",
            counted(case.nodes_with(ClusterKey::Rf, 3.0), "node")
        );
        let fix =
            Change::new("Use RF 3").set(ClusterKey::Rf, first).text(ClusterKey::OtherRf, &others);
        Severity::critical_if(rf < 2.0).finding("low-rf", title, detail).fixed_by(fix)
    })
}

pub fn racks_against_rf(case: Case) -> Option<Finding> {
    let (racks, rf) = (case.scenario.cluster.racks(), case.scenario.cluster.rf());
    (racks < rf).then(|| {
        let consequence = match racks < 2.0 {
            true => "Losing it loses the DC.",
            false => {
                "Losing that rack can lose quorum, and Cassandra’s token allocator refuses the \
                 layout."
            }
        };
        let detail = format!(
            "With {} for {}, one rack holds {} copies of a row. {consequence}",
            counted(racks, "rack"),
            counted(rf, "replica"),
            count(round_up(rf / racks))
        );
        let fix = Change::new(format!("Use {}", counted(rf, "rack"))).clear(ClusterKey::Racks);
        Severity::Warning
            .finding("few-racks", "There are fewer racks than replicas", detail)
            .fixed_by(fix)
    })
}

pub fn uneven_racks(case: Case) -> Option<Finding> {
    let (racks, nodes) = (case.scenario.cluster.racks(), case.plan.nodes.per_dc);
    let smallest = round_down(nodes / racks);
    (smallest * racks < nodes && smallest > 0.0).then(|| {
        let even = (smallest + 1.0) * racks;
        let detail = format!(
            "{} do not divide among {}. Each rack takes its full share, so the nodes of the \
             smallest carry up to {} more than the mean.",
            counted(nodes, "node"),
            counted(racks, "rack"),
            share(nodes / racks / smallest - 1.0)
        );
        let fix =
            Change::new(format!("Use {}", counted(even, "node"))).set(ClusterKey::Nodes, even);
        Severity::Warning.finding("uneven-racks", "The racks are uneven", detail).fixed_by(fix)
    })
}
