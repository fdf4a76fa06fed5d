//! Partition size against bucket width, with the reads that each rung costs.

use crate::base::chart::{Builder, Chart, Hue, Scale};
use crate::base::units::print::{count, counted};
use crate::base::units::{Amount, Bytes, Quantity, Unit};
use crate::plan::limits::PARTITION_CEILING;
use crate::plan::plan;
use crate::plan::scenario::{TableKey, Value};
use crate::plan::table::partition::{LADDER, rungs_within};
use crate::views::Analysis;

struct Rung {
    width: Amount,
    bytes: Bytes,
    rows: f64,
    busiest_reads: f64,
    typical_reads: Option<f64>,
}

pub fn buckets(analysis: &Analysis) -> Chart {
    let partition = analysis.plan.partition;
    let rungs = rungs(analysis);
    let chosen = rungs.iter().position(|rung| rung.width == partition.bucket).unwrap_or(0);
    let target = Bytes(partition.row_limit * analysis.inputs.scenario.table.row().0);
    let (least, most) =
        (rungs[0].bytes.0.min(target.0), rungs[rungs.len() - 1].bytes.0.max(PARTITION_CEILING.0));
    let y = Scale::log((least / 3.0).max(1.0), most.max(target.0) * 3.0, Unit::Bytes);
    let mut chart = Builder::new(
        "buckets",
        "Partition size by bucket width",
        Scale::linear(rungs.len() as f64, Unit::Count),
        y,
    );

    let allowed = rungs_within(analysis.plan.compaction.expiry.map(|expiry| expiry.ttl));
    let mut labels = Vec::new();
    for (index, rung) in rungs.iter().enumerate() {
        let slot = index as f64;
        let hue = match () {
            () if index == chosen => Hue::Plan,
            () if allowed.contains(&rung.width) => Hue::Other,
            () => Hue::Grid,
        };
        chart.bar(hue, slot, (0.0, rung.bytes.0), "");
        let reads = rung.typical_reads.unwrap_or(rung.busiest_reads);
        let label = format!(
            "{}\n{}",
            rung.width.compact().replace("min", "m"),
            two_digits(reads).amount().compact()
        );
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
    chart.x_labels(labels, "reads");
    let is_by_rows = partition.row_limit == analysis.inputs.scenario.table.partition_rows();
    let target_label = if is_by_rows {
        format!("Target {}", counted(partition.row_limit, "row"))
    } else {
        format!("Target {target}")
    };
    chart.key(Hue::Plan, "Chosen");
    chart.limit(Hue::Limit, PARTITION_CEILING.0, &format!("Ceiling {PARTITION_CEILING}"));
    chart.limit(Hue::Target, target.0, &target_label);
    chart.dot(Hue::Plan, (chosen as f64 + 0.5, rung.bytes.0), &rung.bytes.to_string());
    chart.key(Hue::Grid, "Past the TTL");

    let key = match partition.fullest {
        Some(_) => "The busiest key".to_owned(),
        None => format!("A key at the limit of {}", partition.holds_up_to),
    };
    let whose = if rung.typical_reads.is_some() { "a typical key" } else { "that key" };
    let summary = format!(
        "{key} fills a partition with {} in {}. The second row gives the reads that a page costs \
         {whose}.",
        rung.bytes, rung.width
    );
    let columns = ["Bucket", "Partition", "Rows", "Reads a page", "For a typical key"];
    chart.finish(summary, &columns[..4 + usize::from(rung.typical_reads.is_some())])
}

/// The plan with each rung pinned in turn, and a pinned width that is no rung among them.
fn rungs(analysis: &Analysis) -> Vec<Rung> {
    let partition = analysis.plan.partition;
    let mut scenario = analysis.inputs.scenario.with(TableKey::Shards, partition.shards);
    if partition.fullest.is_none() {
        let at_the_limit = partition.holds_up_to.0 / analysis.plan.rates.growth;
        scenario.set(TableKey::Hot, Some(Value::Number(at_the_limit)));
        // A key is capped at the peak, which may be lower than the limit.
        let (peak, typical) = (analysis.plan.rates.peak.0, analysis.plan.rates.typical);
        scenario.set(TableKey::Peak, Some(Value::Number(at_the_limit.max(peak))));
        scenario.set(
            TableKey::Typical,
            typical.map(|rate| Value::Number(rate.0 / analysis.plan.rates.growth)),
        );
    }
    let mut widths = LADDER.to_vec();
    if !widths.contains(&partition.bucket) {
        widths.insert(
            LADDER.partition_point(|rung| rung.value < partition.bucket.value),
            partition.bucket,
        );
    }
    let rung = |width: Amount| {
        let plan = plan(&scenario.with(TableKey::Bucket, width.value));
        let fullest = plan.partition.fullest?;
        let (busiest_reads, typical_reads) = (plan.reads.busiest?, plan.reads.typical);
        Some(Rung { width, bytes: fullest.bytes, rows: fullest.rows, busiest_reads, typical_reads })
    };
    widths.into_iter().filter_map(rung).collect()
}

fn two_digits(value: f64) -> f64 {
    let step = 10f64.powf((value.log10().floor() - 1.0).max(0.0));
    if value < 1e3 { value } else { (value / step).round() * step }
}
