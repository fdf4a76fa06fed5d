//! Partition size against bucket width, with the reads that each rung costs.

use crate::base::chart::{Builder, Chart, Hue, Scale};
use crate::base::units::print::{count, counted};
use crate::base::units::{Amount, Bytes, Rate, Unit};
use crate::plan::TableCase;
use crate::plan::limits::PARTITION_CEILING;
use crate::plan::scenario::{TableKey, Value};
use crate::plan::table::partition::{Fullest, LADDER, Partition, rungs_within};

struct Rung {
    width: Amount,
    bytes: Bytes,
    rows: f64,
    busiest_reads: f64,
    typical_reads: Option<f64>,
}

/// For a series. Other tables have no buckets.
pub fn buckets(case: TableCase) -> Option<Chart> {
    let partition = case.plan.partition?;
    let rungs = rungs(case, partition);
    let chosen = rungs.iter().position(|rung| rung.width == partition.bucket)?;
    let target = case.table.row() * partition.row_limit;
    let least = rungs[0].bytes.0.min(target.0);
    let most = rungs[rungs.len() - 1].bytes.0.max(PARTITION_CEILING.0).max(target.0);
    let x = Scale::linear(rungs.len() as f64, Unit::Count);
    let y = Scale::log((least / 3.0).max(1.0), most * 3.0, Unit::Bytes);
    let title = super::title(case, "Partition size by bucket width", "Partition size");
    let mut chart = Builder::new("buckets", &title, x, y);

    let allowed = rungs_within(case.table.ttl());
    let mut labels = Vec::new();
    for (index, rung) in rungs.iter().enumerate() {
        let slot = index as f64;
        let passed_over = if allowed.contains(&rung.width) { Hue::Other } else { Hue::Grid };
        chart.bar(
            if index == chosen { Hue::Plan } else { passed_over },
            slot,
            (0.0, rung.bytes.0),
            "",
        );
        let label = rung.width.compact().replace("min", "m");
        labels.insert(if index == chosen { 0 } else { labels.len() }, (slot + 0.5, label));
        let mut cells = vec![
            rung.width.to_string(),
            rung.bytes.to_string(),
            count(rung.rows),
            count(rung.busiest_reads),
        ];
        cells.extend(rung.typical_reads.map(count));
        chart.stop(slot + 0.5, cells);
    }
    let rung = &rungs[chosen];
    chart.x_labels(labels);
    let is_by_rows = partition.row_limit == case.table.partition_rows();
    let target_label =
        if is_by_rows { counted(partition.row_limit, "row") } else { target.to_string() };
    chart.key(Hue::Plan, "Chosen");
    chart.limit(Hue::Limit, PARTITION_CEILING.0, &format!("Limit {PARTITION_CEILING}"));
    chart.limit(Hue::Target, target.0, &format!("Target {target_label}"));
    chart.dot(Hue::Plan, (chosen as f64 + 0.5, rung.bytes.0), &rung.bytes.to_string());
    if allowed.len() < LADDER.len() {
        chart.key(Hue::Grid, "Past the TTL");
    }

    let key = match partition.fullest {
        Some(_) => "The busiest key".to_owned(),
        None => format!("A key at the limit of {}", partition.holds_up_to),
    };
    let summary = format!(
        "{key} fills one chunk, or partition, with {} in {}. Wider buckets make larger \
         partitions, and narrower ones make a query read more of them.",
        rung.bytes, rung.width
    );
    let columns = ["Bucket", "Partition", "Rows", "Reads a query", "For a typical key"];
    Some(chart.finish(summary, &columns[..4 + usize::from(rung.typical_reads.is_some())]))
}

/// The table with each rung pinned in turn, and a pinned width that is no rung among them.
fn rungs(case: TableCase, partition: Partition) -> Vec<Rung> {
    let mut pins =
        vec![(TableKey::Bucket, None), (TableKey::Shards, Some(partition.shards.into()))];
    if partition.fullest.is_none() {
        let rates = case.plan.rates;
        let today = |rate: Rate| Value::from(rate / rates.growth);
        // A key is capped at the peak, which may be lower than the limit.
        let peak = Rate(partition.holds_up_to.0.max(rates.peak.0));
        pins.push((TableKey::Hot, Some(today(partition.holds_up_to))));
        pins.push((TableKey::Peak, Some(today(peak))));
        pins.push((TableKey::Typical, rates.typical.map(today)));
    }
    let mut widths = LADDER.to_vec();
    if !widths.contains(&partition.bucket) {
        widths.insert(
            LADDER.partition_point(|rung| rung.value < partition.bucket.value),
            partition.bucket,
        );
    }
    let rung = |width: Amount| {
        pins[0] = (TableKey::Bucket, Some(width.value.into()));
        let plan = case.with(&pins);
        let Fullest { rows, bytes } = plan.partition?.fullest?;
        Some(Rung {
            width,
            bytes,
            rows,
            busiest_reads: plan.reads.busiest?,
            typical_reads: plan.reads.typical,
        })
    };
    widths.into_iter().filter_map(rung).collect()
}
