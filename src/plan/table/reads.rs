//! What queries cost, and the second scheme for when no single bucket suits every key.

use super::partition::{Layout, rows_in, rungs_within};
use super::workload::Workload;
use crate::base::units::{Amount, Bytes, Rate, Seconds, exceeds};
use crate::base::working::{StepId, Term};
use crate::plan::limits::MOST_BUCKETS_PER_PAGE;
use crate::plan::scenario::TableKey;
use crate::plan::{GivenTable, Load};

/// What one small read returns. On a real node, a query's CPU time grows in step beyond either.
const ROWS_A_READ: f64 = 50.0;
const BYTES_A_READ: Bytes = Bytes(50e3);

/// The partitions that one page of a series takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PageReads {
    /// On the busiest key, or `None` where its rate is unknown.
    pub busiest: Option<f64>,
    /// On a typical key, or `None` where its rate is unknown.
    pub typical: Option<f64>,
    /// Only where a typical key walks too many buckets, and a wider one is allowed.
    pub ordinary: Option<OrdinaryScheme>,
}

/// What one query reads: on a typical key, or failing that on the busiest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    pub peak: Rate,
    pub partitions: f64,
    pub rows: f64,
    /// In small reads: the largest of what its partitions, its rows and its bytes come to.
    pub cost: f64,
}

/// A wider, unsharded bucket for the keys that are not hot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrdinaryScheme {
    pub bucket: Amount,
    /// A key must move to the hot scheme above this rate.
    pub holds_up_to: Rate,
    /// The partitions that a typical key's page takes with this bucket.
    pub reads: f64,
}

/// How most queries of a series find their rows.
#[derive(Clone, Copy)]
pub struct Path<'s> {
    /// `None` where a key's rows are all in one.
    bucket: Option<Term<'s, Seconds>>,
    shards: Term<'s, f64>,
    partitions_a_page: Term<'s, f64>,
}

/// What a page of a series costs its busiest key and a typical one.
pub fn of_a_page<'s>(
    given: GivenTable<'s>,
    workload: &Workload<'s>,
    layout: &Layout<'s>,
) -> (PageReads, Path<'s>) {
    let Layout { bucket, shards, .. } = *layout;
    let buckets = |rate| buckets_per_page(given, workload, rate, bucket);
    let busiest = workload.hot.map(|hot| (buckets(hot) * shards).named(StepId::BusiestPage));
    let walked = workload.typical.map(buckets);
    let typical = walked.map(|walked| (walked * shards).named(StepId::TypicalPage));
    let walks_far = walked.is_some_and(|walked| walked.value > MOST_BUCKETS_PER_PAGE);
    let quiet_key = workload.typical.filter(|_| walks_far && layout.has_a_bucket);
    let (ordinary, path) =
        quiet_key.and_then(|rate| ordinary(given, workload, layout, rate)).unzip();
    let partitions_a_page = typical.or(busiest).unwrap_or(shards);
    let [busiest, typical] = [busiest, typical].map(|reads| reads.map(|reads| reads.value));
    (
        PageReads { busiest, typical, ordinary },
        path.unwrap_or(Path {
            bucket: layout.has_a_bucket.then_some(bucket),
            shards,
            partitions_a_page,
        }),
    )
}

/// Adds the table's queries to its load. With no `path`, a query reads one partition.
pub fn add_to<'s>(
    load: &mut Load,
    given: GivenTable<'s>,
    workload: &Workload<'s>,
    path: Option<Path<'s>>,
) -> Option<Query> {
    let (queries, sheet) = (workload.reads?, given.sheet());
    let span = given.optional::<Seconds>(TableKey::Span);
    let span = span.map(|span| workload.ttl.map_or(span, |ttl| span.min(ttl)));
    let partitions = match (path, span) {
        (None, _) => sheet.fact("one partition", 1.0),
        (Some(path), None) => path.partitions_a_page.named(StepId::QueryPartitions),
        // A range that ends now starts part of the way through a bucket, so on average it touches
        // one more.
        (Some(Path { bucket: Some(bucket), shards, .. }), Some(span)) => {
            ((span / bucket + given.number(1.0)) * shards).named(StepId::QueryPartitions)
        }
        (Some(path), Some(_)) => path.shards.named(StepId::QueryPartitions),
    };
    let rows = match (span, workload.typical.or(workload.hot)) {
        (Some(span), Some(key)) => (key * span).named(StepId::QueryRows),
        _ => given.input(TableKey::Page),
    };
    let by_rows = rows / given.number(ROWS_A_READ);
    let by_bytes = rows * workload.row / sheet.constant(BYTES_A_READ);
    let cost = partitions.max(by_rows).max(by_bytes).named(StepId::QueryCost);
    load.reads[given.table.read_level() as usize] = (queries * cost).named(StepId::Reads).value;
    Some(Query {
        peak: queries.value,
        partitions: partitions.value,
        rows: rows.value,
        cost: cost.value,
    })
}

fn buckets_per_page<'s>(
    given: GivenTable<'s>,
    workload: &Workload<'s>,
    rate: Term<'s, Rate>,
    bucket: Term<'s, Seconds>,
) -> Term<'s, f64> {
    let time_to_fill = given.input::<f64>(TableKey::Page) / rate;
    (workload.ttl.map_or(time_to_fill, |ttl| time_to_fill.min(ttl)) / bucket).round_up()
}

fn ordinary<'s>(
    given: GivenTable<'s>,
    workload: &Workload<'s>,
    layout: &Layout<'s>,
    typical: Term<'s, Rate>,
) -> Option<(OrdinaryScheme, Path<'s>)> {
    let (sheet, shards) = (given.sheet(), given.number(1.0));
    let page = given.input::<f64>(TableKey::Page);
    let rows_at = |rung: &Amount| rows_in(typical, sheet.constant(Seconds(rung.value)), shards);
    let rungs = rungs_within(workload.ttl.map(|ttl| ttl.value));
    let mut allowed = rungs.iter().filter(|rung| layout.targets.allow(rows_at(rung)));
    let holding_a_page = allowed.clone().find(|rung| !exceeds(page.value, rows_at(rung).value));
    let width = *holding_a_page.or_else(|| allowed.next_back())?;
    if width.value <= layout.bucket.value.0 {
        return None;
    }

    let rule = "The narrowest rung that holds a typical key’s page, or else the widest allowed";
    let bucket =
        sheet.choice(StepId::OrdinaryBucket, width, rule, &[typical.id(), page.id()], Vec::new);
    let holds_up_to = layout.targets.filled_by(bucket, shards).named(StepId::OrdinaryUpTo).value;
    let reads = buckets_per_page(given, workload, typical, bucket).named(StepId::OrdinaryPage);
    let scheme = OrdinaryScheme { bucket: width, holds_up_to, reads: reads.value };
    Some((scheme, Path { bucket: Some(bucket), shards, partitions_a_page: reads }))
}
