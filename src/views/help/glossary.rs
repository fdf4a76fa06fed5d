//! The terms that the page uses.

use crate::views::{Table, cells};

const TERMS: [(&str, &str); 27] = [
    (
        "Bucket",
        "A span of time, such as a day, that is made part of the key. It keeps one key’s rows \
         from piling up in a single partition. It cannot be changed once data is written.",
    ),
    ("Compaction", "Merging a table’s files, which clears out old versions and expired rows."),
    ("Consistency level", "How many replicas must answer before a read or a write succeeds."),
    ("CQL", "Cassandra’s query language, which looks like SQL."),
    (
        "Data centre (DC)",
        "A group of nodes in one place, such as a cloud region, with all the data.",
    ),
    (
        "Grace period",
        "How long Cassandra remembers a deleted or expired row, so that every replica can learn \
         of it. The row takes disk space until then. The setting is gc_grace_seconds.",
    ),
    ("Headroom", "The part of a disk that is kept free, since compaction needs room to work."),
    ("Hints", "Writes that are saved for a node while it is down, and sent when it is back."),
    ("Horizon", "How far ahead the plan must last."),
    ("Key", "What a query asks for: one user, one device, one channel. A busy one is “hot”."),
    ("LCS, UCS L10", "Leveled compaction. It leaves few old versions, and rewrites data more."),
    ("LWT", "A lightweight transaction: a write with a condition, such as IF NOT EXISTS."),
    (
        "Napkin figure",
        "The quick estimate that interview guides teach: the rows’ bytes over a node’s disk. It \
         leaves out expired rows, old versions and room at the peak.",
    ),
    ("Node", "One server in the cluster."),
    (
        "Partition",
        "The rows that are stored together on the same nodes: here, one key’s rows in one bucket. \
         A very large one is slow to read and to compact.",
    ),
    ("Pinned", "An answer that you typed yourself. The planner checks it, and does not choose it."),
    ("Quorum", "A majority of a row’s replicas, such as 2 of 3."),
    ("Rack", "Nodes that can fail together, such as one availability zone."),
    ("Repair", "A regular comparison of replicas, which mends the writes that one of them missed."),
    ("Replica, RF", "A copy of a row on a node. The replication factor (RF) is how many a DC has."),
    (
        "Shard",
        "One of several partitions that share a hot key’s writes, so that more nodes take them. A \
         query must read every shard.",
    ),
    ("SSTable", "One of a table’s data files. It is never changed, only merged or dropped."),
    ("STCS, UCS T4", "Tiered compaction. It rewrites data less, and leaves more old versions."),
    ("Tombstone", "The mark that a delete leaves. Reads pass over it until the grace period ends."),
    ("TTL", "Time to live: how long a row is kept before it expires by itself."),
    (
        "TWCS, window",
        "Time-window compaction. The rows of one window of time share a file, which is dropped \
         whole once they have all expired.",
    ),
    ("Vnodes", "The number of slices of the data that each node owns. The setting is num_tokens."),
];

/// In the order of the alphabet.
pub(super) fn table() -> Table {
    let mut table = Table::new("Glossary", &["Term", "Meaning"]);
    for (term, meaning) in TERMS {
        table.row(cells![term, meaning]);
    }
    table
}
