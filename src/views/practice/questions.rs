//! The steps of an estimate, and each one's figure in a plan.

use crate::base::units::{Amount, Bytes, DAY, Quantity, Rate, Seconds, Unit};
use crate::base::working::Recorder;
use crate::plan::failure::upkeep::tombstones;
use crate::plan::napkin::{Allowance, napkin, simplified};
use crate::plan::nodes::Constraint;
use crate::plan::scenario::words::{DC, PEAK, WRITES};
use crate::plan::scenario::{Field, Kind, Scenario, TableId, TableKey, TableKind};
use crate::plan::table::partition::Partition;
use crate::plan::{Case, Plan, plan};

/// A question that a drill may ask and mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Peak,
    Daily,
    Kept,
    Partition,
    Bucket,
    Shards,
    Window,
    Nodes,
    Binds,
    Store,
    Queries,
    Key,
    /// The partitions that a quiet key’s page takes.
    Walk,
    /// State on disk, with its old versions.
    Versions,
    ReplicaWrites,
    ReplicaReads,
    Tombstones,
    /// Those of the most read key, on each of its replicas.
    HotReads,
}

const BINDS: [(&str, &str); 3] =
    [("disk", "Disk"), ("writes", "Writes and reads"), ("rf", "The replica count")];
/// What each of those options stands for.
pub(super) const BINDING: [Constraint; 3] =
    [Constraint::Disk, Constraint::Requests, Constraint::Replicas];
/// The share of the queries that are for the most read key, as the prompt that asks about it says.
const MOST_READ: f64 = 0.1;
const STORES: [(&str, &str); 2] = [("yes", "Yes"), ("no", "No, something else")];

impl Step {
    /// Every step.
    pub const ALL: [Self; 18] = [
        Self::Peak,
        Self::Daily,
        Self::Kept,
        Self::Partition,
        Self::Bucket,
        Self::Shards,
        Self::Window,
        Self::Nodes,
        Self::Binds,
        Self::Store,
        Self::Queries,
        Self::Key,
        Self::Walk,
        Self::Versions,
        Self::ReplicaWrites,
        Self::ReplicaReads,
        Self::Tombstones,
        Self::HotReads,
    ];

    /// The field that takes the answer. Its name is in stored progress, and its help is the hint.
    pub const fn field(self) -> Field {
        const fn quantity(name: &'static str, label: &'static str, kind: Kind) -> Field {
            Field::new(name, label, kind).bounds(1e-9, 1e21).words(&[DC, PEAK, WRITES, "copy"])
        }
        match self {
            Self::Peak => quantity("peak", "Peak write rate", Kind::Plain(Unit::Rate)).help(
                "Events a day ÷ 100,000 is about the rate a second. Then multiply by the peak.",
            ),
            Self::Daily => quantity("daily", "Data a day", Kind::Plain(Unit::Bytes))
                .help("Rows a day × row size. Storage follows the average, not the peak."),
            Self::Kept => quantity("kept", "Data kept in one DC", Kind::Plain(Unit::Bytes)).help(
                "Data a day × days kept, or rows held × row size; then × RF. Every DC holds all \
                 of it.",
            ),
            Self::Partition => quantity("partition", "A day’s partition", Kind::Plain(Unit::Bytes))
                .help(
                    "Only the busiest key counts: its rows in a day × row size. That is at most \
                     the whole day’s data.",
                ),
            Self::Bucket => {
                Field::new("bucket", "Bucket width", Kind::Bucket).bounds(1.0, 4e9).help(
                    "Scale the day until a partition is under 10 MB and 100,000 rows. Go no lower \
                     than 10 seconds, and no wider than the TTL.",
                )
            }
            Self::Shards => Field::new("shards", "Shards", Kind::Whole).bounds(1.0, 1e12).help(
                "One, unless a bucket is still over 10 MB or 100,000 rows, or the key takes over \
                 3,000 writes a second.",
            ),
            Self::Window => Field::new("window", "TWCS window", Kind::Plain(Unit::Seconds))
                .bounds(1.0, 4e9)
                .help("Aim for 20 to 30 windows in the TTL."),
            Self::Nodes => quantity("nodes", "Nodes per DC", Kind::Plain(Unit::Count)).help(
                "The larger of data on disk ÷ (disk × 60%) and replica writes ÷ 15,000, with any \
                 replica reads ÷ 7,500 added to that. Never fewer than RF.",
            ),
            Self::Binds => Field::new("binds", "What binds", Kind::Choice(&BINDS))
                .help("Which of the two counts was larger? If both are under RF, neither."),
            Self::Store => Field::new("store", "Use Cassandra", Kind::Choice(&STORES)),
            Self::Queries => Field::new("queries", "Main queries", Kind::Text),
            Self::Key => Field::new("key", "Primary key", Kind::Text),
            Self::Walk => quantity("walk", "A quiet key’s page", Kind::Plain(Unit::Count)).help(
                "The time that it takes to write 50 rows, ÷ the bucket’s width, × the shards.",
            ),
            Self::Versions => quantity("versions", "Data on disk", Kind::Plain(Unit::Bytes))
                .help("Leveled compaction leaves up to 2.1 versions of each row."),
            Self::ReplicaWrites => {
                quantity("replica_writes", "Replica writes", Kind::Plain(Unit::Rate))
                    .help("The peak × RF, and × 3 for counters, which read before they write.")
            }
            Self::ReplicaReads => {
                quantity("replica_reads", "Replica reads", Kind::Plain(Unit::Rate))
                    .help("Queries × the 2 replicas that a quorum asks.")
            }
            Self::HotReads => quantity("hot_reads", "Reads of one key", Kind::Plain(Unit::Rate))
                .help(
                    "That key’s queries × the 2 replicas that a quorum asks, ÷ the 3 that hold it.",
                ),
            Self::Tombstones => {
                quantity("tombstones", "Tombstones a page", Kind::Plain(Unit::Count))
                    .help("50 × the rows that are deleted for each that is not.")
            }
        }
    }

    /// The sentence put to the candidate, which is the same in every drill.
    pub fn question(self) -> &'static str {
        match self {
            Self::Peak => "How many rows a second are written at the peak, in all tables?",
            Self::Daily => "How much data comes in a day, as one copy?",
            Self::Kept => "How much data does one DC keep, with its replicas?",
            Self::Partition => {
                "How large would the busiest key’s partition be, if a bucket were one day?"
            }
            Self::Bucket => "How wide a bucket would you use, with as few shards as will do?",
            Self::Shards => "How many shards does the busiest key need in that bucket?",
            Self::Window => "Which compaction window?",
            Self::Nodes => "How many nodes in each DC?",
            Self::Binds => "What sets that count?",
            Self::Walk => {
                "A typical key is far quieter. How many partitions must it read for its latest 50 \
                 rows?"
            }
            Self::Versions => {
                "Overwritten rows stay until they are compacted. How much does one DC have on disk?"
            }
            Self::ReplicaWrites => {
                "How many plain writes a second does the peak come to, over all of a DC’s replicas?"
            }
            Self::ReplicaReads => "How many reads a second do a DC’s replicas serve at the peak?",
            Self::HotReads => {
                "How many reads a second does each replica of the most read key serve?"
            }
            Self::Tombstones => "How many tombstones does a query pass to fill a page of 50?",
            Self::Store | Self::Queries | Self::Key => "",
        }
    }

    /// What the step is there to teach, with a space before it.
    pub fn lesson(self) -> &'static str {
        match self {
            Self::Walk => {
                " No single bucket suits both kinds of key. Give quiet keys a wide bucket and busy \
                 ones a narrow one, and record which each key has."
            }
            Self::HotReads => {
                " That is more than a node takes. More nodes do not help, since the key stays on \
                 three, and nor do shards, since a query reads them all. A cache in front does."
            }
            Self::Tombstones => {
                " Cassandra warns at 1,000 and fails the read at 100,000. Scattered deletes stay \
                 far below that, but a long run of them, as in a queue, does not."
            }
            _ => "",
        }
    }

    /// The answer under a scenario. For a choice, it is the option's position.
    pub fn figure(self, scenario: &Scenario) -> Amount {
        let table = || *plan(scenario).table(TableId::FIRST);
        match self {
            Self::Peak => {
                Rate(plan(scenario).tables.iter().map(|it| it.rates.peak.0).sum()).amount()
            }
            Self::Daily => {
                Bytes(napkin(scenario).tables.iter().map(|it| it.daily.0).sum()).amount()
            }
            Self::Kept => (napkin(scenario).load.stored * scenario.cluster.rf()).amount(),
            Self::Partition => {
                let rates = table().rates;
                let rate = rates.hot.unwrap_or_default().0.min(rates.average.0);
                (scenario.table(TableId::FIRST).row() * (rate * DAY)).amount()
            }
            Self::Bucket => partition_of(&plan(scenario)).bucket,
            Self::Shards => partition_of(&plan(scenario)).shards.amount(),
            Self::Window => table().compaction.window.unwrap_or_default().amount(),
            Self::Nodes => by_hand(scenario).nodes.per_dc.amount(),
            Self::Binds => {
                let binding = by_hand(scenario).nodes.demand.binding();
                (BINDING.iter().position(|known| *known == binding).unwrap_or_default() as f64)
                    .amount()
            }
            Self::Walk => table().reads.typical.unwrap_or(1.0).amount(),
            Self::Versions => (by_hand(scenario).load.stored * scenario.cluster.rf()).amount(),
            Self::ReplicaWrites => (by_hand(scenario).load.writes * scenario.cluster.rf()).amount(),
            Self::ReplicaReads => by_hand(scenario).nodes.demand.replica_reads.amount(),
            Self::HotReads => (by_hand(scenario).nodes.demand.replica_reads * MOST_READ
                / scenario.cluster.rf())
            .amount(),
            Self::Tombstones => {
                let case = Case { scenario, plan: &plan(scenario), today: Seconds(0.0) };
                tombstones(case.table(TableId::FIRST), Recorder::OFF).unwrap_or(0.0).amount()
            }
            // These are no sums.
            Self::Store | Self::Queries | Self::Key => 0.0.amount(),
        }
    }

    /// An answer as text: the option's label for a choice, and otherwise the amount.
    pub fn print(self, figure: Amount) -> String {
        match self.field().kind {
            Kind::Choice(options) => options[figure.value as usize].1.to_owned(),
            _ => figure.to_string(),
        }
    }
}

/// The bucket and shards of a drill's first table.
pub fn partition_of(plan: &Plan) -> Partition {
    plan.table(TableId::FIRST).partition.expect("only a series is asked about its partitions")
}

/// The napkin's plan. For state it also has what such a drill is about: old versions, the cost of
/// counters, and reads.
pub fn by_hand(scenario: &Scenario) -> Plan {
    let mut simple = simplified(scenario, Allowance::None);
    if scenario.table(TableId::FIRST).kind() == TableKind::State {
        for field in [TableKey::Copies, TableKey::Write, TableKey::Reads].map(TableKey::first) {
            simple.set(field, scenario.typed(field));
        }
    }
    plan(&simple)
}
