//! What a bucket costs in reads, and the second scheme for when no single bucket suits every key.

use super::Given;
use super::limits::MOST_BUCKETS_PER_PAGE;
use super::partition::{Layout, rows_in, rungs_within};
use super::workload::Workload;
use crate::scenario::Key;
use crate::units::{Amount, Rate, Seconds, exceeds};
use crate::working::{Term, Topic};

/// Partitions read for one page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReadCost {
    pub busiest: Option<f64>,
    pub typical: Option<f64>,
    pub ordinary: Option<OrdinaryScheme>,
}

/// A wider, unsharded bucket for the keys that are not hot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrdinaryScheme {
    pub bucket: Amount,
    /// A key must move to the hot scheme above this rate.
    pub holds_up_to: Rate,
    pub reads: f64,
}

pub fn cost<'s>(given: Given<'s>, workload: &Workload<'s>, layout: &Layout<'s>) -> ReadCost {
    given.sheet.turn_to(Topic::Bucket);
    let buckets = |rate| buckets_per_page(given, workload, rate, layout.bucket);
    let busiest = workload.hot.map(|hot| (buckets(hot) * layout.shards).named("reads a page, busiest key"));
    let walked = workload.typical.map(buckets);
    let typical = walked.map(|walked| (walked * layout.shards).named("reads a page, typical key"));
    let walks_far = walked.is_some_and(|walked| walked.value > MOST_BUCKETS_PER_PAGE);
    let ordinary = workload.typical.filter(|_| walks_far).and_then(|rate| ordinary(given, workload, layout, rate));
    ReadCost { busiest: busiest.map(|reads| reads.value), typical: typical.map(|reads| reads.value), ordinary }
}

fn buckets_per_page<'s>(
    given: Given<'s>,
    workload: &Workload<'s>,
    rate: Term<'s, Rate>,
    bucket: Term<'s, Seconds>,
) -> Term<'s, f64> {
    let time_to_fill = given.input::<f64>(Key::Page) / rate;
    (workload.ttl.map_or(time_to_fill, |ttl| time_to_fill.min(ttl)) / bucket).round_up()
}

fn ordinary<'s>(
    given: Given<'s>,
    workload: &Workload<'s>,
    layout: &Layout<'s>,
    typical: Term<'s, Rate>,
) -> Option<OrdinaryScheme> {
    let unsharded = given.number(1.0);
    let page = given.input::<f64>(Key::Page);
    let rows_at = |rung: &Amount| rows_in(typical, given.sheet.constant(Seconds(rung.value)), unsharded);
    let rungs = rungs_within(workload.ttl.map(|ttl| ttl.value));
    let mut allowed = rungs.iter().filter(|rung| layout.targets.allow(rows_at(rung)));
    let holding_a_page = allowed.clone().find(|rung| !exceeds(page.value, rows_at(rung).value));
    let width = *holding_a_page.or_else(|| allowed.next_back()).filter(|rung| rung.value > layout.bucket.value.0)?;

    let rule = "The narrowest rung that holds a typical key’s page, or else the widest allowed";
    let bucket = given.sheet.choice("bucket for ordinary keys", width, rule, &[typical.id(), page.id()], Vec::new);
    Some(OrdinaryScheme {
        bucket: width,
        holds_up_to: layout.targets.filled_by(bucket, unsharded).named("a key is ordinary up to").value,
        reads: buckets_per_page(given, workload, typical, bucket).named("reads a page, ordinary key").value,
    })
}
