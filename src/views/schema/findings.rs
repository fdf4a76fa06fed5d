//! Findings about a user's own table, and about the sample that it was measured on.

use crate::base::units::print::{count, counted, listed};
use crate::base::units::{Bytes, exceeds, round_down};
use crate::formats::sstable::{DataFile, Statement};
use crate::plan::TableCase;
use crate::plan::advice::{Finding, Severity, ranked};
use crate::plan::limits::CELLS_PER_PARTITION;
use crate::plan::scenario::{Change, Draft, TableKey};
use crate::views::Analysis;
use crate::views::schema::design::accepted;
use crate::views::schema::guess::time_column;
use crate::views::schema::key::Key;
use crate::views::schema::sizing::Sizing;

/// Ten chunks: with fewer, the part-filled last one skews the ratio.
const SMALLEST_SAMPLE: Bytes = Bytes(160.0 * 1_024.0);
const FEWEST_SAMPLE_ROWS: usize = 100;
const SHORT_PARTITION: f64 = 5.0;

/// Problems with the key, the cells, collections and any sample, the most severe first.
pub fn findings(analysis: &Analysis, sizing: &Sizing, file: &DataFile) -> Vec<Finding> {
    let (case, draft) = (analysis.case().table(sizing.id), &analysis.inputs.draft);
    let measured =
        sizing.is_measured().then(|| [small_sample(file), short_partitions(case, sizing, file)]);
    let found = [
        unbounded_key(case, draft, sizing),
        too_many_cells(case, file),
        collection_tombstones(sizing),
    ];
    ranked(found.into_iter().chain(measured.into_iter().flatten()).flatten().collect())
}

fn unbounded_key(case: TableCase, draft: &Draft, sizing: &Sizing) -> Option<Finding> {
    time_column(&sizing.table)?;
    let key = Key::of(&sizing.table, draft, case.id);
    if !key.bucket.is_empty() || key.unsure.is_some() || accepted(draft, case).contains(&"bucket") {
        return None;
    }
    let life = case
        .plan
        .compaction
        .expiry
        .map_or(case.whole.cluster().horizon(), |expiry| expiry.time_on_disk);
    // Where the user has said that it needs none, the plan's own findings take over.
    let bucket = case.plan.partition.filter(|partition| partition.has_a_bucket)?.bucket;
    let whole = case
        .with(&[(TableKey::Bucket, Some(life.into())), (TableKey::Shards, Some(1.0.into()))])
        .partition?;
    let size = match whole.fullest {
        Some(fullest)
            if case.plan.compaction.expiry.is_some() && !exceeds(fullest.rows, whole.row_limit) =>
        {
            return None;
        }
        Some(fullest) => format!(
            "The busiest key reaches {} in {life}, against a target of {}.",
            fullest.bytes,
            case.table.partition_size()
        ),
        None => format!("Over {life}, any key above {} passes the targets.", whole.holds_up_to),
    };
    let detail = format!(
        "No column of the partition key is a time bucket, so a partition grows for as long as its \
         key is written. {size} A bucket of {bucket} is proposed below."
    );
    Some(Severity::Warning.finding("unbounded-key", "The partition key is unbounded", detail))
}

fn too_many_cells(case: TableCase, file: &DataFile) -> Option<Finding> {
    let per_row = file.cells as f64 / file.rows as f64;
    let cells = case.plan.partition?.fullest?.rows * per_row;
    exceeds(cells, CELLS_PER_PARTITION).then(|| {
        let detail = format!(
            "At {} a row, the busiest key’s partition holds {}. Cassandra’s guide advises under \
             {}, since each is an object to read and merge.",
            counted(per_row, "cell"),
            count(cells),
            count(CELLS_PER_PARTITION)
        );
        let rows = round_down(CELLS_PER_PARTITION / per_row).max(1.0);
        let fix = Change::new(format!("Allow {}", counted(rows, "row")))
            .set(case.field(TableKey::PartitionRows), rows)
            .clear(case.field(TableKey::Bucket))
            .clear(case.field(TableKey::Shards));
        Severity::Warning
            .finding("many-cells", "A partition has too many cells", detail)
            .fixed_by(fix)
    })
}

/// Cassandra does not count these among the tombstones that a read may meet, so they cost only
/// disk.
fn collection_tombstones(sizing: &Sizing) -> Option<Finding> {
    let columns = sizing.table.columns.iter().filter(|column| column.kind.is_multi_cell());
    let names: Vec<&str> = columns.map(|column| column.name.as_str()).take(5).collect();
    (!names.is_empty() && sizing.storing.writing.statement != Statement::Append).then(|| {
        let detail = format!(
            "Each element of {} is stored as a cell of its own, and writing the whole first marks \
             the old ones as deleted. The row size counts both. If you never change single \
             elements, frozen<…> is smaller.",
            listed(&names)
        );
        Severity::Note.finding("collection-tombstones", "Frozen collections are smaller", detail)
    })
}

fn small_sample(file: &DataFile) -> Option<Finding> {
    let size = Bytes(file.bytes.len() as f64);
    (size < SMALLEST_SAMPLE || file.rows < FEWEST_SAMPLE_ROWS).then(|| {
        let detail = format!(
            "It is {size} in {}. Below {SMALLEST_SAMPLE} and {FEWEST_SAMPLE_ROWS} rows, the \
             compression ratio is not steady, and is usually too low. A megabyte or more stands \
             for production.",
            counted(file.rows as f64, "row")
        );
        Severity::Warning.finding("small-sample", "The sample is too small", detail)
    })
}

fn short_partitions(case: TableCase, sizing: &Sizing, file: &DataFile) -> Option<Finding> {
    sizing.table.clustering().next()?;
    let length = file.rows as f64 / file.partitions as f64;
    let is_known =
        case.plan.rates.typical.is_some() || case.table.is_typed(TableKey::PartitionLength);
    let expected =
        if is_known { sizing.rows_per_partition.min(100.0) / 2.0 } else { SHORT_PARTITION };
    (length < expected).then(|| {
        let detail = format!(
            "They hold {} on average, where about {} are expected in a window. Short partitions \
             repeat their key and compress worse, so these figures run large unless production is \
             the same. Export whole partitions.",
            counted(length, "row"),
            count(sizing.rows_per_partition.max(SHORT_PARTITION))
        );
        Severity::Warning.finding("short-partitions", "The sample’s partitions are short", detail)
    })
}
