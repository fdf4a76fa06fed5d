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
    /// The three parts of the product.
    Screen {
        Plan = "plan" "Plan",
        Running = "cluster" "Running cluster",
        Practice = "practice" "Practice",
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
        Aloud = "aloud" "Say it",
    }
}

choice! {
    /// The input that the chart of nodes varies.
    Swept {
        Ttl = "ttl" "TTL",
        Rate = "rate" "Ingest",
        Row = "row" "Row size",
        Disk = "disk" "Disk per node",
        Compression = "compression" "Compression",
    }
}
