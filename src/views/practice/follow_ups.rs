//! What an interviewer asks next. Each changes the scenario, and the two plans say what moves.

use crate::plan::Plan;
use crate::plan::scenario::{ClusterKey, FieldId, Scenario, TableKey, Value};

/// A “what if” put after a drill, with the change that it makes and the lesson to draw.
pub struct FollowUp {
    pub id: &'static str,
    pub title: &'static str,
    pub question: &'static str,
    pub lesson: &'static str,
    pub change: fn(&Scenario) -> Scenario,
    /// What is down afterwards, as a link writes it.
    pub down: &'static str,
}

/// The answers that every follow-up offers, as values with their labels.
pub const MOVES: [(&str, &str); 4] = [
    ("layout", "The bucket or the shards"),
    ("nodes", "The total number of nodes"),
    ("both", "Both of those"),
    ("neither", "Nothing"),
];

/// A position in [`MOVES`].
pub fn what_moves(before: &Plan, after: &Plan) -> usize {
    let layout = |plan: &Plan| plan.tables[0].partition.map(|it| (it.bucket, it.shards));
    match (layout(before) != layout(after), before.nodes.total != after.nodes.total) {
        (true, false) => 0,
        (false, true) => 1,
        (true, true) => 2,
        (false, false) => 3,
    }
}

/// Each drill names those that suit it.
pub static FOLLOW_UPS: [FollowUp; 8] = [
    FollowUp {
        id: "readers",
        title: "Five times the reads",
        question: "Queries grow fivefold, and writes stay the same.",
        lesson: "Reads and writes share each node, so either can set the count. A cache is often \
                 cheaper than the nodes.",
        change: |scenario| times(scenario, TableKey::Reads.first(), 5.0),
        down: "",
    },
    FollowUp {
        id: "population",
        title: "Twice the rows",
        question: "There are twice as many rows, with the same traffic.",
        lesson: "State is sized by the rows held, not by time. That moves the count only where \
                 disk sets it.",
        change: |scenario| times(scenario, TableKey::Holds.first(), 2.0),
        down: "",
    },
    FollowUp {
        id: "traffic",
        title: "Ten times the traffic",
        question: "Traffic grows tenfold, all from new keys.",
        lesson: "Total ingest sets the nodes. Only the busiest key sets the bucket, so that moves \
                 only if the key takes a share of everything.",
        change: |scenario| {
            times(&times(scenario, TableKey::Rate.first(), 10.0), TableKey::Peak.first(), 10.0)
        },
        down: "",
    },
    FollowUp {
        id: "celebrity",
        title: "A celebrity key",
        question: "One key now takes half of the peak, and total traffic stays the same.",
        lesson: "More nodes cannot help one key. A narrower bucket bounds its size, and only \
                 shards cut its write rate.",
        change: |scenario| {
            let mut changed = scenario.clone();
            changed.set(TableKey::Hot.first(), Some(Value::Relative(0.5)));
            changed
        },
        down: "",
    },
    FollowUp {
        id: "region",
        title: "Another region",
        question: "One more region must serve the same data.",
        lesson: "A DC stores and applies every write, so it adds a whole set of nodes and takes \
                 none from the others.",
        change: |scenario| {
            scenario.with(ClusterKey::Dcs, scenario.number(ClusterKey::Dcs).unwrap_or(1.0) + 1.0)
        },
        down: "",
    },
    FollowUp {
        id: "rack",
        title: "A rack down",
        question: "A rack goes dark for an hour.",
        lesson: "With a replica in each rack, quorum holds. The survivors take no more writes, \
                 only its share of reads, and keep hints.",
        change: Scenario::clone,
        down: "1.1",
    },
    FollowUp {
        id: "history",
        title: "Longer history",
        question: "The business wants four times the history.",
        lesson: "Disk and the window follow the TTL. A bucket moves only if the old TTL was \
                 holding it back. Old rows are cheaper in object storage.",
        change: |scenario| {
            scenario
                .table_ids()
                .fold(scenario.clone(), |it, id| times(&it, TableKey::Ttl.of(id), 4.0))
        },
        down: "",
    },
    FollowUp {
        id: "erasure",
        title: "Erasure on request",
        question: "Any key must be erased on request, which comes to one delete in a thousand \
                   rows.",
        lesson: "Erasing a key is a delete for every bucket and shard, so keep Cassandra’s 10 \
                 days of grace and repair within them. Under TWCS the bytes stay until their own \
                 window expires.",
        change: |scenario| {
            let mut changed =
                scenario.with(TableKey::Grace.first(), crate::plan::limits::DEFAULT_GRACE.0);
            changed.set(
                TableKey::Deletes.first(),
                scenario.value(TableKey::Deletes.first()).or(Some(Value::Relative(0.001))),
            );
            changed
        },
        down: "",
    },
];

/// A field that holds a multiple of another follows by itself.
fn times(scenario: &Scenario, key: FieldId, factor: f64) -> Scenario {
    scenario
        .number(key)
        .map_or_else(|| scenario.clone(), |number| scenario.with(key, number * factor))
}
