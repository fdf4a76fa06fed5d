//! What a node can hold and take.

use super::{Finding, Severity};
use crate::base::units::print::{count, counted, date_after, share};
use crate::base::units::{Bytes, Seconds, exceeds};
use crate::plan::limits::{DENSEST_NODE, LARGEST_MUTATION};
use crate::plan::memory::{Memory, in_gib};
use crate::plan::nodes::{Constraint, Nodes};
use crate::plan::scenario::{Change, ClusterKey, Tab, TableKey, ViewKey};
use crate::plan::timeline::Timeline;
use crate::plan::{Case, TableCase};

/// What LZ4 gives on repetitive text: an illustration, never an input.
const GOOD_COMPRESSION: f64 = 2.5;

/// A pinned count that is below the need.
pub fn too_few_nodes(case: Case) -> Option<Finding> {
    let Nodes { per_dc, demand, headroom, .. } = case.plan.nodes;
    let binding = demand.binding();
    let shortfall = demand.need(binding) / per_dc;
    if !exceeds(shortfall, 1.0) {
        return None;
    }
    let planned = match binding {
        Constraint::Disk => 1.0 - headroom,
        Constraint::Replicas => 1.0,
        Constraint::Requests | Constraint::Bandwidth => case.cluster().peak_load(),
    };
    let (used, limit) = (share(planned * shortfall), share(planned));
    let consequence = match binding {
        Constraint::Disk => {
            format!("the data would fill {used} of each disk, where the limit is {limit}")
        }
        Constraint::Replicas => "there are fewer nodes than replicas".to_owned(),
        _ => format!(
            "the peak would take {used} of what a node keeps up, where the limit is {limit}"
        ),
    };
    let when =
        Timeline::new(case).runs_out().filter(|(lasts, _)| lasts.0 > 0.0).map(|(lasts, first)| {
            let (what, when) = running_out(case.today, lasts, first);
            format!(" {what} {when}, in {lasts}.")
        });
    let when = when.unwrap_or_default();
    let detail = format!(
        "With {} per DC, {consequence}.{when} The plan needs {} per DC.",
        counted(per_dc, "node"),
        count(demand.count)
    );
    let fix = enough_nodes(case);
    let severity = Severity::critical_if(planned * shortfall >= 1.0);
    Some(severity.finding("few-nodes", "There are too few nodes", detail).fixed_by(fix))
}

/// What runs out and when, as the two halves of a sentence.
pub fn running_out(
    today: Seconds,
    lasts: Seconds,
    constraint: Constraint,
) -> (&'static str, String) {
    let what = match constraint {
        Constraint::Disk => "Disk space runs short",
        Constraint::Requests => "Requests pass the nodes’ limit",
        Constraint::Bandwidth => "The bytes written pass the nodes’ limit",
        Constraint::Replicas => "They are too few",
    };
    (
        what,
        if lasts.0 > 0.0 { format!("on {}", date_after(today, lasts)) } else { "today".to_owned() },
    )
}

/// Leaves the count to the planner.
fn enough_nodes(case: Case) -> Change {
    let needed = counted(case.plan.nodes.demand.count, "node");
    Change::new(format!("Use {needed} per DC")).clear(ClusterKey::Nodes)
}

/// Nodes that hold more than can be repaired in good time.
pub fn too_dense(case: Case) -> Option<Finding> {
    let nodes = &case.plan.nodes;
    if !nodes.are_too_dense(case.cluster()) {
        return None;
    }
    let disk = Bytes(nodes.densest_disk().0.min(nodes.disk.0));
    let fix = if disk < nodes.disk {
        Change::new(format!("Use {disk} disks")).set(ClusterKey::Disk, disk)
    } else {
        enough_nodes(case)
    };
    let detail = format!(
        "Each node holds {}. Above {DENSEST_NODE}, as a rule of thumb, checking a node’s data or \
         replacing it takes too long. With disks of {disk}, the plan needs {} per DC.",
        nodes.data_per_node,
        counted(case.nodes_after(&fix), "node")
    );
    Some(Severity::Warning.finding("dense-nodes", "Each node holds too much", detail).fixed_by(fix))
}

/// Nodes whose memory cannot hold the heap and what the tables keep beside it.
pub fn too_little_memory(case: Case) -> Option<Finding> {
    let (memory, ram) =
        (Memory::of(case.cluster(), &case.plan.load, &case.plan.nodes), case.cluster().ram());
    if !exceeds(memory.needed.0, ram.0) {
        return None;
    }
    let detail = format!(
        "A node has {}, and needs {}. Of that, {} is for its tables’ filters and summaries, which \
         grow with the number of keys. Smaller disks would hold fewer.",
        in_gib(ram),
        in_gib(memory.needed),
        in_gib(memory.off_heap)
    );
    let enough = in_gib(memory.to_buy());
    let fix = match case.cluster().is_typed(ClusterKey::Shape) {
        true => Change::new("Choose another shape").choose(ViewKey::Tab, Tab::Cost),
        false => Change::new(format!("Use {enough} of memory")).text(ClusterKey::Ram, &enough),
    };
    let severity = Severity::critical_if(memory.heap + memory.off_heap > ram);
    Some(severity.finding("low-memory", "A node has too little memory", detail).fixed_by(fix))
}

/// Rows that are near the largest write that Cassandra takes.
pub fn row_near_mutation_limit(case: TableCase) -> Option<Finding> {
    let row = case.table.row();
    if row < LARGEST_MUTATION / 2.0 {
        return None;
    }
    let is_over = row >= LARGEST_MUTATION;
    let detail = format!(
        "The average row is {row}, and Cassandra refuses a write above 16 MiB \
         ({LARGEST_MUTATION}). Keep the bodies in object storage, and a reference to each in the \
         row."
    );
    let title =
        format!("Rows are {} the largest write allowed", if is_over { "over" } else { "near" });
    let fix = Change::new("Store 1 KB references").set(case.field(TableKey::Row), 1e3);
    Some(Severity::critical_if(is_over).finding("large-row", title, detail).fixed_by(fix))
}

/// Tables with no compression given, where some would save nodes.
pub fn compression_unknown(case: Case) -> Option<Finding> {
    let unknown = case.tables().filter(|table| !table.table.is_typed(TableKey::Compression));
    let by_size = |left: &TableCase, right: &TableCase| {
        left.share_of_disk().total_cmp(&right.share_of_disk())
    };
    let largest = unknown.clone().max_by(by_size)?;
    let mut hoped = case.scenario.clone();
    for table in unknown.clone() {
        hoped.set(table.field(TableKey::Compression), Some(GOOD_COMPRESSION.into()));
    }
    let (needed, fewer) = (case.plan.nodes.demand.count, case.replan(&hoped).nodes.demand.count);
    if fewer >= needed {
        return None;
    }
    let title = match (unknown.count(), case.scenario.has_several_tables()) {
        (_, false) => "No compression is assumed".to_owned(),
        (1, true) => format!("No compression is assumed for {}", largest.name()),
        (tables, true) => format!("No compression is assumed for {tables} tables"),
    };
    let detail = format!(
        "Repetitive text can shrink 2.5 times on disk, and this would then be {} per DC instead \
         of {}. Random data does not shrink at all.",
        counted(fewer, "node"),
        count(needed)
    );
    let fix = Change::new(case.scenario.about(largest.id, "Measure it"));
    let fix = fix.choose(ViewKey::Tab, Tab::Schema).open(largest.id);
    Some(Severity::Note.finding("compression", title, detail).fixed_by(fix))
}
