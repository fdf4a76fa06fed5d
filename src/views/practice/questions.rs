//! The steps of an estimate, and each one's figure in a plan.

use crate::base::units::{Amount, DAY, Quantity, Seconds, Unit};
use crate::plan::advice::{self};
use crate::plan::napkin::napkin;
use crate::plan::nodes::Constraint;
use crate::plan::scenario::words::{DC, PEAK, WRITES};
use crate::plan::scenario::{Field, Kind, Scenario, TableId, TableKey};
use crate::plan::table::partition::Partition;
use crate::plan::{Case, Plan, plan};

/// One of the ten questions that every drill asks and marks.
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
}

const BINDS: [(&str, &str); 3] =
    [("disk", "Disk"), ("writes", "Writes"), ("rf", "The replica count")];
/// What each of those options stands for.
pub(super) const BINDING: [Constraint; 3] =
    [Constraint::Disk, Constraint::Requests, Constraint::Replicas];
const STORES: [(&str, &str); 2] = [("yes", "Yes"), ("no", "No, something else")];

impl Step {
    /// In the order that they are asked, since later answers build on earlier ones.
    pub const ALL: [Self; 10] = [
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
            Self::Kept => quantity("kept", "Data kept in one DC", Kind::Plain(Unit::Bytes))
                .help("Data a day × days kept × RF. Every DC holds all of it."),
            Self::Partition => quantity("partition", "A day’s partition", Kind::Plain(Unit::Bytes))
                .help("Only the busiest key counts: its rows in a day × row size."),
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
                "The larger of data kept ÷ (disk × 60%) and peak × RF ÷ 15,000, and at least RF.",
            ),
            Self::Binds => Field::new("binds", "What binds", Kind::Choice(&BINDS))
                .help("Which of the two counts was larger? If both are under RF, neither."),
            Self::Store => Field::new("store", "Use Cassandra", Kind::Choice(&STORES)).help(
                "It suits large, append-only data that is read by key. Think of size, deletes and \
                 transactions.",
            ),
        }
    }

    /// The sentence put to the candidate, which is the same in every drill.
    pub fn question(self) -> &'static str {
        match self {
            Self::Peak => "How many rows a second are written at the peak?",
            Self::Daily => "How much data comes in a day, as one copy?",
            Self::Kept => "How much does one DC hold over the TTL, with its replicas?",
            Self::Partition => {
                "How large would the busiest key’s partition be, if a bucket were one day?"
            }
            Self::Bucket => "How wide a bucket would you use, with as few shards as will do?",
            Self::Shards => "How many shards does the busiest key need in that bucket?",
            Self::Window => "Which compaction window?",
            Self::Nodes => "How many nodes in each DC?",
            Self::Binds => "What sets that count?",
            Self::Store => "Is Cassandra the right store for this?",
        }
    }

    /// The answer under a scenario. For a choice, it is the option's position.
    pub fn figure(self, scenario: &Scenario) -> Amount {
        let table = || *plan(scenario).table(TableId::FIRST);
        match self {
            Self::Peak => table().rates.peak.amount(),
            Self::Daily => napkin(scenario).table(TableId::FIRST).daily.amount(),
            Self::Kept => (napkin(scenario).load.stored * scenario.cluster.rf()).amount(),
            Self::Partition => {
                let daily = scenario
                    .with(TableKey::Bucket.first(), DAY)
                    .with(TableKey::Shards.first(), 1.0);
                partition_of(&plan(&daily))
                    .fullest
                    .map(|fullest| fullest.bytes)
                    .unwrap_or_default()
                    .amount()
            }
            Self::Bucket => partition_of(&plan(scenario)).bucket,
            Self::Shards => partition_of(&plan(scenario)).shards.amount(),
            Self::Window => table().compaction.window.unwrap_or_default().amount(),
            Self::Nodes => napkin(scenario).nodes.per_dc.amount(),
            Self::Binds => {
                let binding = napkin(scenario).nodes.demand.binding();
                (BINDING.iter().position(|known| *known == binding).unwrap_or_default() as f64)
                    .amount()
            }
            Self::Store => {
                let case = Case { scenario, plan: &plan(scenario), today: Seconds(0.0) };
                if advice::misfit(case).is_some() { 1.0 } else { 0.0 }.amount()
            }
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

/// The bucket and shards of a drill's plan, which is one series.
pub fn partition_of(plan: &Plan) -> Partition {
    plan.table(TableId::FIRST).partition.expect("every drill is a series")
}
