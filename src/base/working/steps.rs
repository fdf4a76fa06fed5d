//! Every step that the working can show. Code finds a step by its id, and only readers see its
//! words.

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
    RowRate "rows written",
    PeakDeletes "deletes at the peak",
    PeakRate "peak rate",
    GrownRate "write rate at the horizon",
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
    Grace "grace period",
    TimeOnDisk "time on disk",

    RowsToday "rows today",
    WritingTime "all that is written by the horizon, in time at today’s rate",
    Copies "copies on disk",
    ExpiredRows "expired rows in their grace",
    Snapshot "the kept snapshot",
    Paxos "transactions in system.paxos",
    Stored "one copy of the data",
    Disk "disk for one copy",
    YearlyDisk "disk that a later year adds",
    QueryRows "rows a query",
    QueryCost "cost of a query, in small reads",
    Reads "reads at the peak",
    Writes "writes at the peak",
    WriteBytes "bytes at the peak",

    StoredOfAll "one copy of all tables",
    DiskOfAll "disk for all tables",
    YearlyDiskOfAll "disk that a later year adds to all tables",
    WritesOfAll "writes to all tables",
    WriteBytesOfAll "bytes to all tables",
    ReadsOfAll "reads of all tables",
    DiskOfANode "disk per node",
    ForDisk "nodes for disk",
    ForWrites "nodes for writes",
    ReplicaReads "replica reads in a DC",
    RackDown "reads with a rack down, over usual",
    ForReads "nodes for reads",
    ForRequests "nodes for writes and reads",
    ForBandwidth "nodes for bandwidth",
    LargestNeed "the largest need",
    NodesNeeded "nodes needed",
    Nodes "nodes per DC",
    AddedYearly "nodes that each later year adds",
    DataOnANode "data on each node",
    NodesElsewhere "nodes in such a DC",
    NodesInAll "nodes in all",

    DailyData "data a day",
    DataInADc "data in a DC",

    OtherRacks "nodes in other racks",
    Picks "picks of a neighbour",
    Neighbours "neighbours",
    Replacement "time to replace a node",
    Outages "quorum outages a century",
    Hinted "writes while hints are kept",
    HintedOfAll "writes to all tables while hints are kept",
    PeakSent "sent at the peak",
    PeakSentOfAll "sent at the peak by all tables",
    Hints "hints for a node",
    HintReplay "time to replay them",
    Repair "time to repair",
    BetweenDcs "traffic between DCs",
    DeletedShare "share of rows deleted",
    Tombstones "tombstones in a read",

    WriteOnTheWire "a write on the wire",
    DeleteOnTheWire "a delete on the wire",
    MeanSent "sent on average",
    MeanSentOfAll "sent on average by all tables",
    ArchivedOfAll "history of all tables",
    SentMonthly "sent in a month",
    Archived "history in object storage",
    NodesCost "nodes",
    VolumesCost "volumes",
    TransferCost "transfer",
    BackupCost "backup",
    HistoryCost "history",
    PeopleCost "people",
    LicenceCost "licence",
    MonthlyCost "monthly cost",
}
