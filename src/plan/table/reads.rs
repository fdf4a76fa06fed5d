//! What a bucket costs in reads, and the second scheme for when no single bucket suits every key.

use super::partition::{Layout, rows_in, rungs_within};
use super::workload::Workload;
use crate::base::units::{Amount, Rate, Seconds, exceeds};
use crate::base::working::{StepId, Term, Topic};
use crate::plan::Given;
use crate::plan::limits::MOST_BUCKETS_PER_PAGE;
use crate::plan::scenario::TableKey;

/// Partitions read for one page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReadCost {
    pub busiest: Option<f64>,
    pub typical: Option<f64>,
    pub ordinary: Option<OrdinaryScheme>,
    /// Where queries are planned for.
    pub query: Option<Query>,
}

/// What one query reads: on a typical key, or failing that on the busiest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    pub peak: Rate,
    pub partitions: f64,
    pub rows: f64,
}

/// A wider, unsharded bucket for the keys that are not hot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrdinaryScheme {
    pub bucket: Amount,
    /// A key must move to the hot scheme above this rate.
    pub holds_up_to: Rate,
    pub reads: f64,
}

type BucketAndReads<'s> = (Term<'s, Seconds>, Term<'s, f64>);

/// Also returns the partitions read a second at the peak.
pub fn cost<'s>(
    given: Given<'s>,
    workload: &Workload<'s>,
    layout: &Layout<'s>,
) -> (ReadCost, Option<Term<'s, Rate>>) {
    given.sheet.turn_to(Topic::Bucket);
    let buckets = |rate| buckets_per_page(given, workload, rate, layout.bucket);
    let busiest = workload.hot.map(|hot| (buckets(hot) * layout.shards).named(StepId::BusiestPage));
    let walked = workload.typical.map(buckets);
    let typical = walked.map(|walked| (walked * layout.shards).named(StepId::TypicalPage));
    let walks_far = walked.is_some_and(|walked| walked.value > MOST_BUCKETS_PER_PAGE);
    let ordinary = workload
        .typical
        .filter(|_| walks_far)
        .and_then(|rate| ordinary(given, workload, layout, rate));
    let (ordinary, ordinary_terms) = ordinary.unzip();

    given.sheet.turn_to(Topic::Nodes);
    let queries = workload.reads.map(|reads| {
        let (bucket, shards, per_page) = match ordinary_terms {
            Some((bucket, per_page)) => (bucket, given.number(1.0), per_page),
            None => (layout.bucket, layout.shards, typical.or(busiest).unwrap_or(layout.shards)),
        };
        let span = given
            .optional::<Seconds>(TableKey::Span)
            .map(|span| workload.ttl.map_or(span, |ttl| span.min(ttl)));
        // A range that ends now starts part of the way through a bucket, so on average it touches
        // one more.
        let partitions = span
            .map_or(per_page, |span| (span / bucket + given.number(1.0)) * shards)
            .named(StepId::QueryPartitions);
        let key = workload.typical.or(workload.hot);
        let rows = span.zip(key).map_or(given.input(TableKey::Page), |(span, key)| key * span);
        (
            Query { peak: reads.value, partitions: partitions.value, rows: rows.value },
            reads * partitions,
        )
    });
    let (query, partition_reads) = queries.unzip();
    let [busiest, typical] = [busiest, typical].map(|reads| reads.map(|reads| reads.value));
    (ReadCost { busiest, typical, ordinary, query }, partition_reads)
}

fn buckets_per_page<'s>(
    given: Given<'s>,
    workload: &Workload<'s>,
    rate: Term<'s, Rate>,
    bucket: Term<'s, Seconds>,
) -> Term<'s, f64> {
    let time_to_fill = given.input::<f64>(TableKey::Page) / rate;
    (workload.ttl.map_or(time_to_fill, |ttl| time_to_fill.min(ttl)) / bucket).round_up()
}

fn ordinary<'s>(
    given: Given<'s>,
    workload: &Workload<'s>,
    layout: &Layout<'s>,
    typical: Term<'s, Rate>,
) -> Option<(OrdinaryScheme, BucketAndReads<'s>)> {
    let unsharded = given.number(1.0);
    let page = given.input::<f64>(TableKey::Page);
    let rows_at =
        |rung: &Amount| rows_in(typical, given.sheet.constant(Seconds(rung.value)), unsharded);
    let rungs = rungs_within(workload.ttl.map(|ttl| ttl.value));
    let mut allowed = rungs.iter().filter(|rung| layout.targets.allow(rows_at(rung)));
    let holding_a_page = allowed.clone().find(|rung| !exceeds(page.value, rows_at(rung).value));
    let width = *holding_a_page
        .or_else(|| allowed.next_back())
        .filter(|rung| rung.value > layout.bucket.value.0)?;

    let rule = "The narrowest rung that holds a typical key’s page, or else the widest allowed";
    let bucket = given.sheet.choice(
        StepId::OrdinaryBucket,
        width,
        rule,
        &[typical.id(), page.id()],
        Vec::new,
    );
    let holds_up_to = layout.targets.filled_by(bucket, unsharded).named(StepId::OrdinaryUpTo).value;
    let reads = buckets_per_page(given, workload, typical, bucket).named(StepId::OrdinaryPage);
    Some((OrdinaryScheme { bucket: width, holds_up_to, reads: reads.value }, (bucket, reads)))
}
