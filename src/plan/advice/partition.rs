//! Partitions that miss a target, and keys that no single bucket suits.

use super::{Case, Finding, Severity};
use crate::base::units::print::{count, counted};
use crate::base::units::{DAY, exceeds, round_down};
use crate::plan::limits::{MOST_BUCKETS_PER_PAGE, PARTITION_CEILING};
use crate::plan::scenario::{Change, TableKey};
use crate::plan::{plan, with_the_worst_key};

pub fn too_large(case: Case) -> Option<Finding> {
    let fullest = case.plan.partition.fullest?;
    let (bytes, row, target) =
        (fullest.bytes, case.scenario.table.row(), case.scenario.table.partition_size());
    if exceeds(bytes.0, PARTITION_CEILING.0) {
        let detail = format!(
            "The busiest key’s partition reaches {bytes}, against a ceiling of \
             {PARTITION_CEILING}. Reads, compaction and repair all slow down, and a bucket cannot \
             be changed once data is written."
        );
        let fix = match target > PARTITION_CEILING {
            true => {
                Some(unpinned(Change::new("Use the default target").clear(TableKey::PartitionSize)))
            }
            false => let_the_planner_choose(case),
        };
        return Some(
            Severity::Critical
                .finding("partition-ceiling", "A partition is over the ceiling", detail)
                .fixed_by(fix),
        );
    }
    exceeds(bytes.0, target.0).then(|| {
        let detail = match row > target && !exceeds(fullest.rows, 1.0) {
            true => format!(
                "One row of {row} is already over the target of {target}, so no bucket can meet \
                 it."
            ),
            false => format!(
                "The busiest key’s partition reaches {bytes}, against a target of {target}. That \
                 leaves less room below the {PARTITION_CEILING} ceiling for a key busier than \
                 expected."
            ),
        };
        Severity::Warning
            .finding("partition-bytes", "A partition is over its size target", detail)
            .fixed_by(let_the_planner_choose(case))
    })
}

pub fn too_many_rows(case: Case) -> Option<Finding> {
    let (rows, target) = (case.plan.partition.fullest?.rows, case.scenario.table.partition_rows());
    exceeds(rows, target).then(|| {
        let detail = format!(
            "The busiest key’s partition reaches {}, against a target of {}. Seeking within it \
             and compacting it slow down.",
            counted(rows, "row"),
            count(target)
        );
        Severity::Warning
            .finding("partition-rows", "A partition has too many rows", detail)
            .fixed_by(let_the_planner_choose(case))
    })
}

pub fn too_many_writes(case: Case) -> Option<Finding> {
    let (writes, target) = (case.plan.partition.writes?, case.scenario.table.partition_writes());
    exceeds(writes.0, target.0).then(|| {
        let detail = format!(
            "One partition takes {writes}, against a target of {target}. Its replicas run hot \
             however many nodes there are, and a narrower bucket does not help: only shards do."
        );
        let severity = Severity::critical_if(writes.0 > case.scenario.cluster.node_writes().0);
        severity
            .finding("partition-writes", "A partition takes too many writes", detail)
            .fixed_by(let_the_planner_choose(case))
    })
}

pub fn no_single_bucket(case: Case) -> Option<Finding> {
    let (ordinary, partition) = (case.plan.reads.ordinary?, case.plan.partition);
    let detail = format!(
        "With buckets of {}, a typical key costs {} a page. Use two schemes: buckets of {} for \
         ordinary keys ({} a page), and move a key to buckets of {} once it passes {} a day.",
        partition.bucket,
        counted(case.plan.reads.typical?, "read"),
        ordinary.bucket,
        counted(ordinary.reads, "read"),
        partition.bucket,
        counted(round_down(ordinary.holds_up_to.0 * DAY), "row"),
    );
    Some(Severity::Warning.finding("two-schemes", "No single bucket works", detail))
}

pub fn costly_queries(case: Case) -> Option<Finding> {
    let query =
        case.plan.reads.query.filter(|query| query.partitions > 5.0 * MOST_BUCKETS_PER_PAGE)?;
    let detail = format!(
        "Each query reads {}, which takes {} of the plan. A query is as slow as its slowest read: \
         ask for less, or keep a coarser table for long ranges.",
        counted(query.partitions.round(), "partition"),
        counted(case.plan.nodes.demand.for_reads.ceil(), "node")
    );
    Some(Severity::Warning.finding("costly-queries", "A query touches many partitions", detail))
}

pub fn unknown_key(case: Case) -> Option<Finding> {
    let partition = case.plan.partition;
    partition.fullest.is_none().then(|| {
        let worst = plan(&with_the_worst_key(case.scenario)).partition;
        let detail = format!(
            "Buckets of {} hold up to {} a day per key. If one key took the whole peak, it would \
             need {} and buckets of {}. A bucket cannot be changed later, so enter the busiest \
             key’s rate.",
            partition.bucket,
            counted(round_down(partition.holds_up_to.0 * DAY), "row"),
            counted(worst.shards, "shard"),
            worst.bucket
        );
        let fix = Change::new("Plan for the worst case").text(TableKey::Hot, "100%");
        Severity::Warning
            .finding("unknown-key", "How busy is the busiest key?", detail)
            .fixed_by(fix)
    })
}

fn let_the_planner_choose(case: Case) -> Option<Change> {
    let free = plan(&case.scenario.without(TableKey::Bucket).without(TableKey::Shards)).partition;
    let label = format!("Use {}, {}", free.bucket, counted(free.shards, "shard"));
    (free != case.plan.partition).then(|| unpinned(Change::new(label)))
}

fn unpinned(change: Change) -> Change {
    change.clear(TableKey::Bucket).clear(TableKey::Shards)
}
