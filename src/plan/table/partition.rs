//! Bucket width and hot shards, which are one decision: the fewest shards, then the widest bucket.

use super::workload::Workload;
use crate::base::units::{
    Amount, Bytes, DAY, HOUR, MINUTE, Quantity, Rate, Seconds, Unit, WEEK, exceeds,
};
use crate::base::working::{Candidate, StepId, Term, Topic};
use crate::plan::GivenTable;
use crate::plan::scenario::{ClusterKey, TableKey, Value};

/// The widths that the planner chooses from. Calendar rungs are sized at their longest.
pub const LADDER: [Amount; 16] = {
    const fn fixed(seconds: f64) -> Amount {
        Unit::Seconds.of(seconds)
    }
    const fn calendar(days: f64) -> Amount {
        Unit::Calendar.of(days * DAY)
    }
    [
        fixed(10.0),
        fixed(30.0),
        fixed(MINUTE),
        fixed(5.0 * MINUTE),
        fixed(10.0 * MINUTE),
        fixed(15.0 * MINUTE),
        fixed(30.0 * MINUTE),
        fixed(HOUR),
        fixed(3.0 * HOUR),
        fixed(6.0 * HOUR),
        fixed(12.0 * HOUR),
        fixed(DAY),
        fixed(WEEK),
        calendar(31.0),
        calendar(92.0),
        calendar(366.0),
    ]
};

/// How a series' keys are split by time and by shard, and how full that leaves a partition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Partition {
    /// The span of time that one partition covers.
    pub bucket: Amount,
    /// Without one, `bucket` is the whole time that rows are kept.
    pub has_a_bucket: bool,
    /// The partitions that share one key's bucket; 1 means no sharding.
    pub shards: f64,
    /// The shards that the write rate alone needs.
    pub shards_for_rate: f64,
    /// The most rows that the size and row targets allow together.
    pub row_limit: f64,
    /// The highest rate per key up to which this bucket and these shards meet the targets.
    pub holds_up_to: Rate,
    /// The busiest key's partition, where that key is known.
    pub fullest: Option<Fullest>,
    /// The write rate of one of the busiest key's shards, during a burst.
    pub writes: Option<Rate>,
}

impl Partition {
    /// `buckets of 1 day`, or `no bucket`.
    pub fn buckets(&self) -> String {
        if self.has_a_bucket {
            format!("buckets of {}", self.bucket)
        } else {
            "no bucket".to_owned()
        }
    }
}

/// The size of one shard of the busiest key, at the end of a bucket.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fullest {
    pub rows: f64,
    /// For one copy, before compression.
    pub bytes: Bytes,
}

/// The chosen key layout, for the formulas that build on it.
pub struct Layout<'s> {
    pub bucket: Term<'s, Seconds>,
    pub has_a_bucket: bool,
    pub shards: Term<'s, f64>,
    pub targets: Targets<'s>,
}

/// The most rows, and the most writes a second, that one partition should take.
#[derive(Clone, Copy)]
pub struct Targets<'s> {
    rows: Term<'s, f64>,
    writes: Term<'s, Rate>,
}

impl<'s> Targets<'s> {
    fn new(given: GivenTable<'s>, row: Term<'s, Bytes>) -> Self {
        let mut rows = (given.input::<Bytes>(TableKey::PartitionSize) / row)
            .min(given.input(TableKey::PartitionRows));
        if rows.value < 1.0 {
            rows = rows.max(given.number(1.0));
        }
        Self {
            rows: rows.named(StepId::RowsAllowed),
            writes: given.input(TableKey::PartitionWrites),
        }
    }

    /// The rate of a key that just fills its partitions.
    pub fn filled_by(self, bucket: Term<'s, Seconds>, shards: Term<'s, f64>) -> Term<'s, Rate> {
        (self.rows / bucket).min(self.writes) * shards
    }

    /// Whether one partition may hold this many rows, give or take floating-point noise.
    pub fn allow(self, rows: Term<f64>) -> bool {
        !exceeds(rows.value, self.rows.value)
    }
}

/// The rungs that the planner may choose: none wider than the TTL, except the first.
pub fn rungs_within(ttl: Option<Seconds>) -> &'static [Amount] {
    let allowed =
        LADDER.iter().filter(|rung| ttl.is_none_or(|ttl| !exceeds(rung.value, ttl.0))).count();
    &LADDER[..allowed.max(1)]
}

/// The rows that one partition gathers over a bucket, from a key written at `rate`.
pub fn rows_in<'s>(
    rate: Term<'s, Rate>,
    bucket: Term<'s, Seconds>,
    shards: Term<'s, f64>,
) -> Term<'s, f64> {
    rate * bucket / shards
}

/// Picks the fewest shards, then the widest bucket, keeping whichever the user pinned.
pub fn choose<'s>(given: GivenTable<'s>, workload: &Workload<'s>) -> (Partition, Layout<'s>) {
    given.turn_to(Topic::Shards);
    let targets = Targets::new(given, workload.row);
    let has_a_bucket = given.value(TableKey::Bucket) != Some(Value::Forever);
    let (pinned, pinned_bucket) = if has_a_bucket {
        let pinned =
            given.value(TableKey::Bucket).and_then(|it| TableKey::Bucket.field().amount(it));
        (pinned, given.optional::<Seconds>(TableKey::Bucket))
    } else {
        let life = workload.ttl.unwrap_or_else(|| given.cluster.input(ClusterKey::Horizon));
        (Some(life.value.amount()), Some(life))
    };
    let fastest = match (workload.hot, workload.burst) {
        (Some(hot), Some(burst)) => Some(hot.max(burst)),
        (hot, burst) => hot.or(burst),
    };
    let for_rate =
        fastest.map(|fastest| (fastest / targets.writes).round_up().named(StepId::ShardsForRate));
    let shards = given
        .optional(TableKey::Shards)
        .map(|pinned| pinned.named(StepId::Shards))
        .unwrap_or_else(|| {
            let narrowest = pinned_bucket
                .unwrap_or(given.sheet().fact("narrowest rung", Seconds(LADDER[0].value)));
            fewest_shards(given, targets, workload.hot, for_rate, narrowest)
        });

    given.turn_to(Topic::Bucket);
    let (width, bucket) = match pinned.zip(pinned_bucket) {
        Some((width, bucket)) => (width, bucket.named_as(StepId::Bucket, width.unit)),
        None => widest_rung(given, workload, targets, shards),
    };
    let fullest = workload.hot.map(|hot| {
        let rows = rows_in(hot, bucket, shards).named(StepId::FullestRows);
        Fullest { rows: rows.value, bytes: (rows * workload.row).named(StepId::FullestBytes).value }
    });
    let partition = Partition {
        bucket: width,
        has_a_bucket,
        shards: shards.value,
        shards_for_rate: for_rate.map_or(1.0, |shards| shards.value),
        row_limit: targets.rows.value,
        holds_up_to: targets.filled_by(bucket, shards).named(StepId::HoldsUpTo).value,
        fullest,
        writes: fastest.map(|fastest| (fastest / shards).value),
    };
    (partition, Layout { bucket, has_a_bucket, shards, targets })
}

fn fewest_shards<'s>(
    given: GivenTable<'s>,
    targets: Targets<'s>,
    hot: Option<Term<'s, Rate>>,
    for_rate: Option<Term<'s, f64>>,
    bucket: Term<'s, Seconds>,
) -> Term<'s, f64> {
    let for_size =
        hot.map(|hot| (hot * bucket / targets.rows).round_up().named(StepId::ShardsForSize));
    match [for_size, for_rate].into_iter().flatten().reduce(Term::max) {
        Some(shards) => shards.named(StepId::Shards),
        None => given.sheet().choice(
            StepId::Shards,
            1.0.amount(),
            "One, while the busiest key is unknown",
            &[],
            Vec::new,
        ),
    }
}

fn widest_rung<'s>(
    given: GivenTable<'s>,
    workload: &Workload<'s>,
    targets: Targets<'s>,
    shards: Term<'s, f64>,
) -> (Amount, Term<'s, Seconds>) {
    let rungs = rungs_within(workload.ttl.map(|ttl| ttl.value));
    let Some(hot) = workload.hot else {
        let day = *rungs.iter().rfind(|rung| rung.value <= DAY).unwrap_or(&rungs[0]);
        let rule = "One day, or the widest rung within the TTL, while the busiest key is unknown";
        return (day, given.sheet().choice(StepId::Bucket, day, rule, &[], Vec::new));
    };
    let rows_at = |rung: &Amount| rows_in(hot, given.sheet().constant(Seconds(rung.value)), shards);
    let chosen = *rungs.iter().rfind(|rung| targets.allow(rows_at(rung))).unwrap_or(&rungs[0]);
    let weigh = |rung: &Amount| {
        let rows = rows_at(rung);
        let reason = if rung.value < chosen.value {
            "narrower than it need be, so more reads"
        } else if !rungs.contains(rung) {
            "wider than the TTL"
        } else if exceeds(rows.value, given.table.partition_rows()) {
            "too many rows"
        } else {
            "too large"
        };
        let rejection = (*rung != chosen).then_some(reason);
        Candidate { option: *rung, outcome: ((rows * workload.row).value.amount(), ""), rejection }
    };
    let rule = "The widest rung whose partition meets the targets";
    let basis = [hot.id(), targets.rows.id()];
    (
        chosen,
        given
            .sheet()
            .choice(StepId::Bucket, chosen, rule, &basis, || LADDER.iter().map(weigh).collect()),
    )
}
