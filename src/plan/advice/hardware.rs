//! What a node can hold and take.

use super::{Case, Finding, Severity};
use crate::base::units::print::{count, counted, share};
use crate::base::units::{Bytes, exceeds};
use crate::plan::limits::{DENSEST_NODE, LARGEST_MUTATION};
use crate::plan::nodes::Constraint;
use crate::plan::scenario::{Change, ClusterKey, Tab, TableKey, ViewKey};

/// What LZ4 gives on repetitive text: an illustration, never an input.
const GOOD_COMPRESSION: f64 = 2.5;

pub fn too_few_nodes(case: Case) -> Option<Finding> {
    let (pinned, demand) = (case.plan.nodes.per_dc, case.plan.nodes.demand);
    let binding = demand.binding();
    let shortfall = demand.need(binding) / pinned;
    exceeds(shortfall, 1.0).then(|| {
        let planned = match binding {
            Constraint::Disk => 1.0 - case.scenario.headroom(),
            Constraint::Replicas => 1.0,
            _ => case.scenario.cluster.peak_load(),
        };
        let (used, limit) = (share(planned * shortfall), share(planned));
        let consequence = match binding {
            Constraint::Disk => {
                format!("the data takes {used} of each disk, against a limit of {limit}")
            }
            Constraint::Replicas => "there are fewer nodes than replicas".to_owned(),
            _ => {
                format!("the peak takes {used} of what a node sustains, against a limit of {limit}")
            }
        };
        let detail = format!(
            "With {} per DC, {consequence}. The plan needs {}.",
            counted(pinned, "node"),
            count(demand.count)
        );
        let fix =
            Change::new(format!("Use {}", counted(demand.count, "node"))).clear(ClusterKey::Nodes);
        Severity::critical_if(planned * shortfall >= 1.0)
            .finding("few-nodes", "There are too few nodes", detail)
            .fixed_by(fix)
    })
}

pub fn too_dense(case: Case) -> Option<Finding> {
    let data = case.plan.nodes.data_per_node;
    (exceeds(data.0, DENSEST_NODE.0) && !case.scenario.cluster.is_scylladb()).then(|| {
        let disk = Bytes((DENSEST_NODE.0 / (1.0 - case.scenario.headroom()) / 1e11).floor() * 1e11);
        let disk = Bytes(disk.0.min(case.scenario.cluster.disk().0));
        let detail = format!(
            "Each node holds {data}, and above {DENSEST_NODE} (a rule of thumb) repair and \
             replacement take too long. Disks of {disk} need {}.",
            counted(case.nodes_with(ClusterKey::Disk, disk.0), "node")
        );
        let fix = Change::new(format!("Use {disk} disks"))
            .set(ClusterKey::Disk, disk.0)
            .clear(ClusterKey::Nodes);
        Severity::Warning.finding("dense-nodes", "The nodes are too dense", detail).fixed_by(fix)
    })
}

pub fn row_near_mutation_limit(case: Case) -> Option<Finding> {
    let row = case.scenario.table.row();
    (row >= LARGEST_MUTATION / 2.0).then(|| {
        let is_over = row >= LARGEST_MUTATION;
        let detail = format!(
            "The mean row is {row}, and Cassandra refuses a write above 16 MiB \
             ({LARGEST_MUTATION}). Keep the bodies in object storage, and a reference to each in \
             the row."
        );
        let title = if is_over {
            "Rows are over the mutation limit"
        } else {
            "Rows are near the mutation limit"
        };
        let fix = Change::new("Store 1 KB references").set(TableKey::Row, 1e3);
        Severity::critical_if(is_over).finding("large-row", title, detail).fixed_by(fix)
    })
}

pub fn compression_unknown(case: Case) -> Option<Finding> {
    let compressed = case.nodes_with(TableKey::Compression, GOOD_COMPRESSION);
    (!case.scenario.is_typed(TableKey::Compression) && compressed < case.plan.nodes.demand.count)
        .then(|| {
            let detail = format!(
                "At 2.5x, which repetitive text can reach, this is {} instead of {}. Random data \
                 does not compress at all.",
                counted(compressed, "node"),
                count(case.plan.nodes.demand.count)
            );
            let fix = Change::new("Measure it").choose(ViewKey::Tab, Tab::Schema);
            Severity::Note.finding("compression", "No compression is assumed", detail).fixed_by(fix)
        })
}
