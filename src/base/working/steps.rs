//! Every step that the working can show. Code finds a step by its id, and only readers see its words.

macro_rules! steps {
    ($($id:ident $label:literal,)*) => {
        /// A step of the working. One that is taken for each table has the same id in all of them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum StepId { $($id),* }

        impl StepId {
            /// The step's name, as it stands inside a formula.
            pub fn label(self) -> &'static str {
                [$($label),*][self as usize]
            }
        }
    };
}

steps! {
    PeakRate "peak rate",
    GrownRate "ingest at the horizon",
    GrownPeak "peak at the horizon",
    GrownHot "busiest key at the horizon",
    GrownBurst "burst at the horizon",
    GrownTypical "typical key at the horizon",
    GrownQueries "queries at the horizon",
    Growth "growth by the horizon",

    RowsAllowed "rows allowed",
    ShardsForRate "shards for rate",
    ShardsForSize "shards for size",
    Shards "shards",
    Bucket "bucket",
    FullestRows "rows in the fullest partition",
    FullestBytes "fullest partition",
    HoldsUpTo "holds for keys up to",
    BusiestPage "reads a page, busiest key",
    TypicalPage "reads a page, typical key",
    OrdinaryBucket "bucket for ordinary keys",
    OrdinaryUpTo "a key is ordinary up to",
    OrdinaryPage "reads a page, ordinary key",
    QueryPartitions "partitions a query",

    Window "window",
    WindowsPerTtl "windows per TTL",
    Grace "grace",
    TimeOnDisk "time on disk",
    WindowsOnDisk "windows on disk",

    WritingTime "data by the horizon, in time at today’s rate",
    Stored "one copy of the data",
    StoredOfAll "one copy of all tables",
    LookupTable "the lookup table",
    CounterTable "the counter table",
    LwtTable "the LWT table",
    WritesAnEvent "writes for each event",

    UsableDisk "data per node",
    ForDisk "nodes for disk",
    ForWrites "nodes for writes",
    ReplicaReads "replica reads in a DC",
    RackDown "reads with a rack down, over usual",
    ForReads "nodes for reads",
    ForRequests "nodes for writes and reads",
    ForBandwidth "nodes for bandwidth",
    NodesNeeded "nodes needed",
    Nodes "nodes per DC",
    AddedYearly "nodes that each later year adds",
    DataOnANode "data on each node",
    NodesElsewhere "nodes in such a DC",
    NodesInAll "nodes in all",

    DailyData "data a day",
    DataInADc "data in a DC",
    NapkinNodes "napkin nodes",

    OtherRacks "nodes in other racks",
    Picks "picks of a neighbour",
    Neighbours "neighbours",
    Replacement "time to replace a node",
    Outages "quorum outages a century",
    Hints "hints for a node",
    HintReplay "time to replay them",
    Repair "time to repair",
    BetweenDcs "traffic between DCs",
    DeletedShare "share of rows deleted",
    Tombstones "tombstones in a read",

    OnTheWire "a write on the wire",
    SentMonthly "sent in a month",
    Archived "history in object storage",
    NodesCost "nodes",
    VolumesCost "volumes",
    TransferCost "transfer",
    BackupCost "backup",
    HistoryCost "history",
    PeopleCost "people",
    MonthlyCost "monthly cost",
}
