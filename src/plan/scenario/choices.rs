//! The options of each field that is a choice. The first is the default, unless the field says not.

use super::declare::choice;

choice! {
    /// The database, which sets a node's default limits and the CQL.
    Engine {
        Cassandra5 = "cassandra5" "Cassandra 5",
        Cassandra4 = "cassandra4" "Cassandra 4",
        ScyllaDb = "scylladb" "ScyllaDB",
    }
}

choice! {
    /// What a table's rows are, which decides how they are laid out and how they pile up.
    TableKind {
        /// Appended under a key and read by time, such as messages or readings.
        Series = "series" "Time series",
        /// Appended and found by their own id, such as traces or an index.
        Lookup = "lookup" "Lookup by id",
        /// A population that is overwritten, such as profiles, or a fixed data set.
        State = "state" "State or fixed",
    }
}

choice! {
    /// How a table's rows are written.
    Write {
        Plain = "plain" "Plain writes",
        Counter = "counter" "Counter updates",
        Lwt = "lwt" "Transactions (LWT)",
    }
}

choice! {
    /// How a table's files are merged.
    Strategy {
        Twcs = "twcs" "By time (TWCS)",
        /// UCS L10 on Cassandra 5, and otherwise LCS.
        Leveled = "leveled" "Leveled",
        Ucs = "ucs" "Tiered (UCS T4)",
        /// Incremental compaction on ScyllaDB.
        Stcs = "stcs" "By size (STCS)",
        /// For a table that has it already. It is sized as any leveled strategy is.
        Lcs = "lcs" "Leveled (LCS)",
    }
}

impl Strategy {
    /// Whether it keeps files in levels that do not overlap.
    pub fn is_leveled(self) -> bool {
        matches!(self, Self::Leveled | Self::Lcs)
    }
}

choice! {
    /// A table that Cassandra fills by itself, from the writes to another.
    Derived {
        View = "view" "Materialized view",
        /// The hidden table of a legacy index.
        Index = "index" "Index",
    }
}

choice! {
    /// A compressor to have in place of the one that a pasted table names.
    Compressor {
        Lz4 = "lz4" "LZ4",
        Zstd = "zstd" "Zstd",
    }
}

choice! {
    /// A consistency level: the replies that a request waits for.
    Level {
        LocalQuorum = "local_quorum" "LOCAL_QUORUM",
        LocalOne = "local_one" "LOCAL_ONE",
        One = "one" "ONE",
        Two = "two" "TWO",
        Three = "three" "THREE",
        Quorum = "quorum" "QUORUM",
        EachQuorum = "each_quorum" "EACH_QUORUM",
        All = "all" "ALL",
        LocalSerial = "local_serial" "LOCAL_SERIAL",
        Serial = "serial" "SERIAL",
        /// For writes only: a hint will do.
        Any = "any" "ANY",
    }
}

choice! {
    /// How machines are paid for.
    Pricing {
        OnDemand = "on_demand" "On demand",
        Prepaid = "prepaid" "Three years prepaid",
    }
}

choice! {
    /// The statement that writes a row, which changes the bytes that it takes.
    WrittenBy {
        Insert = "insert" "INSERT",
        Update = "update" "UPDATE",
        Append = "append" "UPDATE that appends",
    }
}

choice! {
    /// The version of Cassandra's data files.
    FileFormat {
        Nb = "nb" "nb: 4.x, 5.0 as shipped",
        Oa = "oa" "oa: 5.0, upgraded",
        Da = "da" "da: 5.0, trie indexes",
    }
}

choice! {
    /// The three parts of the product, and the pages that lead into and out of them.
    Screen {
        Plan = "plan" "Plan",
        Running = "cluster" "Running cluster",
        Practice = "practice" "Practice",
        Describe = "describe" "Describe your workload",
        Help = "help" "Help",
        Order = "order" "Order",
    }
}

choice! {
    /// The tabs of the Plan view.
    Tab {
        Overview = "overview" "Overview",
        Working = "working" "Working",
        Schema = "schema" "Schema",
        Failure = "failure" "Failure",
        Cost = "cost" "Cost",
        Range = "range" "Range",
        Benchmark = "benchmark" "Benchmark",
        Aloud = "aloud" "Say it",
    }
}

choice! {
    /// The input that the chart of nodes varies.
    Swept {
        Ttl = "ttl" "Retention",
        Rate = "rate" "Write rate",
        Row = "row" "Row size",
        Disk = "disk" "Disk per node",
        Compression = "compression" "Compression",
        Holds = "holds" "Rows held",
    }
}
