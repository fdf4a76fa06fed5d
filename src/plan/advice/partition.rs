//! Partitions that miss a target, keys that no single bucket suits, and queries that cost much.

use super::{Finding, Severity};
use crate::base::units::print::{count, counted};
use crate::base::units::{DAY, exceeds, round_down, round_up};
use crate::plan::TableCase;
use crate::plan::limits::PARTITION_CEILING;
use crate::plan::scenario::{Change, TableKey};
use crate::plan::table::partition::Fullest;
use crate::plan::table::reads::PageReads;

/// Rule of thumb: a query that costs more small reads than this is slow.
const COSTLY_QUERY: f64 = 50.0;
const MANY_PARTITIONS: &str = "A query reads many partitions";

/// The busiest key's partition against the size target and the ceiling.
pub fn too_large(case: TableCase) -> Option<Finding> {
    let Fullest { rows, bytes } = case.plan.partition?.fullest?;
    let (row, target) = (case.table.row(), case.table.partition_size());
    if exceeds(bytes.0, PARTITION_CEILING.0) {
        let detail = format!(
            "The busiest key’s rows for one bucket are stored together, as a partition. It \
             reaches {bytes}, where the limit is {PARTITION_CEILING}. Reads and upkeep slow down, \
             and a bucket cannot be changed once data is written."
        );
        let fix = if target > PARTITION_CEILING {
            let fix = if is_pinned(case) {
                unpinned(case, "Use the default target, bucket and shards")
            } else {
                Change::new("Use the default target")
            };
            Some(fix.clear(case.field(TableKey::PartitionSize)))
        } else {
            let_the_planner_choose(case)
        };
        let title = "A partition is far too large";
        return Some(Severity::Critical.finding("partition-ceiling", title, detail).fixed_by(fix));
    }
    if !exceeds(bytes.0, target.0) {
        return None;
    }
    let (detail, fix) = if row > target && !exceeds(rows, 1.0) {
        let detail = format!(
            "One row of {row} is already over the target of {target}, so no bucket can meet it."
        );
        let fix = Change::new(format!("Raise the target to {row}"));
        (detail, Some(fix.set(case.field(TableKey::PartitionSize), row)))
    } else {
        let detail = format!(
            "The busiest key’s partition reaches {bytes}, against a target of {target}. That \
             leaves less room below the limit of {PARTITION_CEILING}, should a key be busier than \
             you expect."
        );
        (detail, let_the_planner_choose(case))
    };
    let finding =
        Severity::Warning.finding("partition-bytes", "A partition is over its size target", detail);
    Some(finding.fixed_by(fix))
}

/// The busiest key's partition against the row target.
pub fn too_many_rows(case: TableCase) -> Option<Finding> {
    let (rows, target) = (case.plan.partition?.fullest?.rows, case.table.partition_rows());
    if !exceeds(rows, target) {
        return None;
    }
    let detail = format!(
        "The busiest key’s partition reaches {}, against a target of {}. Seeking within it and \
         compacting it slow down.",
        counted(rows, "row"),
        count(target)
    );
    let finding =
        Severity::Warning.finding("partition-rows", "A partition has too many rows", detail);
    Some(finding.fixed_by(let_the_planner_choose(case)))
}

/// The busiest key's partition against the write target.
pub fn too_many_writes(case: TableCase) -> Option<Finding> {
    let (writes, target) = (case.plan.partition?.writes?, case.table.partition_writes());
    if !exceeds(writes.0, target.0) {
        return None;
    }
    let detail = format!(
        "One partition takes {writes}, against a target of {target}. The few nodes that hold it \
         take all of that, however many there are. A narrower bucket does not help: only shards \
         do."
    );
    let severity = Severity::critical_if(writes > case.whole.cluster().node_writes());
    let finding = severity.finding("partition-writes", "A partition takes too many writes", detail);
    Some(finding.fixed_by(let_the_planner_choose(case)))
}

/// A pinned bucket that is kept within its targets only by more shards than the key needs.
pub fn bucket_needs_shards(case: TableCase) -> Option<Finding> {
    let is_the_cause =
        case.table.is_typed(TableKey::Bucket) && !case.table.is_typed(TableKey::Shards);
    let partition =
        case.plan.partition.filter(|partition| is_the_cause && partition.shards > 1.0)?;
    let free = case.with(&[(TableKey::Bucket, None)]).partition?;
    if free.shards >= partition.shards {
        return None;
    }
    let detail = format!(
        "With {}, the busiest key needs {}, or its partition would reach {}. Every query must \
         then read all of them. Buckets of {} need {}.",
        partition.buckets(),
        counted(partition.shards, "shard"),
        partition.fullest?.bytes * partition.shards,
        free.bucket,
        count(free.shards)
    );
    let finding = Severity::Warning.finding("wide-bucket", "The bucket is too wide", detail);
    Some(finding.fixed_by(let_the_planner_choose(case)))
}

/// Quiet keys for which the busiest key's bucket is far too narrow.
pub fn no_single_bucket(case: TableCase) -> Option<Finding> {
    let (ordinary, bucket) = (case.plan.reads.ordinary?, case.plan.partition?.bucket);
    let detail = format!(
        "With buckets of {bucket}, a query on a typical key takes {}, since its rows are spread \
         thin. Give ordinary keys buckets of {} ({} a query), and move a key to buckets of \
         {bucket} once it passes {} a day.",
        counted(case.plan.reads.typical?, "read"),
        ordinary.bucket,
        counted(ordinary.reads, "read"),
        counted(round_down(ordinary.holds_up_to.0 * DAY), "row"),
    );
    Some(Severity::Warning.finding("two-schemes", "No one bucket width suits every key", detail))
}

/// Queries that read many partitions, rows or bytes.
pub fn costly_queries(case: TableCase) -> Option<Finding> {
    let Some(query) = case.plan.query else { return costly_page(case) };
    if query.cost <= COSTLY_QUERY {
        return None;
    }
    let nodes =
        counted(round_up(case.whole.plan.nodes.demand.for_reads_of(&case.plan.load)), "node");
    if exceeds(query.cost, query.partitions) {
        let detail = format!(
            "Each query returns {}, or {}. That is the work of {}, and takes {nodes} of the plan. \
             Ask for fewer rows, or keep totals in a table of their own.",
            counted(query.rows.round(), "row"),
            case.table.row() * query.rows,
            counted(query.cost.round(), "small read")
        );
        return Some(Severity::Warning.finding("large-queries", "A query returns a lot", detail));
    }
    let detail = format!(
        "Each query reads {}, which takes {nodes} of the plan. A query is as slow as its slowest \
         read: ask for less, or keep a coarser table for long ranges.",
        counted(query.partitions.round(), "partition")
    );
    Some(Severity::Warning.finding("costly-queries", MANY_PARTITIONS, detail))
}

/// Where no rate of queries is given, each one still costs what the layout makes it cost.
fn costly_page(case: TableCase) -> Option<Finding> {
    let PageReads { busiest, typical, ordinary } = case.plan.reads;
    let reads = if ordinary.is_some() { busiest } else { typical.or(busiest) }?;
    if reads <= COSTLY_QUERY || bucket_needs_shards(case).is_some() {
        return None;
    }
    let detail = format!(
        "A query for a key’s latest {} reads {}, and is as slow as the slowest of them.",
        counted(case.table.page(), "row"),
        counted(reads, "partition")
    );
    let finding = Severity::Warning.finding("costly-queries", MANY_PARTITIONS, detail);
    Some(finding.fixed_by(let_the_planner_choose(case)))
}

/// A series whose bucket rests on no figure.
pub fn unknown_key(case: TableCase) -> Option<Finding> {
    let partition = case.plan.partition.filter(|partition| partition.fullest.is_none())?;
    let worst = case.with_the_worst_key()?;
    let detail = format!(
        "A key is what a query asks for, such as one device. With {}, a key may write up to {} a \
         day. If one key took the whole peak, it would need {} and buckets of {}. A bucket cannot \
         be changed later, so enter the busiest key’s rate.",
        partition.buckets(),
        counted(round_down(partition.holds_up_to.0 * DAY), "row"),
        counted(worst.shards, "shard"),
        worst.bucket
    );
    let fix =
        Change::new("Plan for one key taking every write").text(case.field(TableKey::Hot), "100%");
    Some(
        Severity::Warning
            .finding("unknown-key", "How busy is the busiest key?", detail)
            .fixed_by(fix),
    )
}

fn let_the_planner_choose(case: TableCase) -> Option<Change> {
    let free = case.with(&[(TableKey::Bucket, None), (TableKey::Shards, None)]).partition?;
    let label = format!("Use buckets of {} and {}", free.bucket, counted(free.shards, "shard"));
    (Some(free) != case.plan.partition).then(|| unpinned(case, &label))
}

fn is_pinned(case: TableCase) -> bool {
    case.table.is_typed(TableKey::Bucket) || case.table.is_typed(TableKey::Shards)
}

fn unpinned(case: TableCase, label: &str) -> Change {
    Change::new(label).clear(case.field(TableKey::Bucket)).clear(case.field(TableKey::Shards))
}
