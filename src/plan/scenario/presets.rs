//! Worked workloads, each with what its source gave apart from what had to be assumed.

use super::{Change, Draft, Edit, FieldId, Mark, TableId};

/// An example workload that can be loaded as a whole plan.
pub struct Preset {
    pub id: &'static str,
    pub name: &'static str,
    /// The lesson of the example, worded for the user.
    pub teaches: &'static str,
    /// The values that its source states, as unescaped `a=1&b=2`.
    pub given: &'static str,
    /// The values that had to be guessed, in the same form.
    pub assumed: &'static str,
}

/// The built-in examples, of which the first is the default plan.
pub static PRESETS: [Preset; 12] = [
    Preset {
        id: "inbox",
        name: "Notification inbox",
        teaches: "Storage sets the size, not write speed, and rows outlive their TTL on disk.",
        given: "peak=40k/s&row=400B&ttl=90d&rf=3&dcs=2&hot=200/day&grace=2d",
        assumed: "rate=15k/s&disk=2TB",
    },
    Preset {
        id: "chat",
        name: "Busy chat channel",
        teaches: "A bucket narrow enough for the busiest channel is ruinous to read for a quiet \
                  one.",
        given: "row=1KB&hot=100/s&typical=2/day",
        assumed: "rate=1k/s&ttl=365d",
    },
    Preset {
        id: "cars",
        name: "Connected cars",
        teaches: "Thirteen months of telemetry fill a thousand nodes. History belongs in object \
                  storage.",
        given: "peak=2M x 20% / 5s&row=300B&ttl=395d&hot=every 5s",
        assumed: "rate=40k/s",
    },
    Preset {
        id: "sensors",
        name: "Sensor metrics",
        teaches: "With narrow rows, the row count fills a partition long before its bytes do.",
        given: "rate=10k/s&ttl=30d&hot=1/s&typical=1/s",
        assumed: "row=30B",
    },
    Preset {
        id: "feed",
        name: "Global feed",
        teaches: "One key takes every write. More nodes cannot help it; only shards can.",
        given: "peak=40k/s&row=400B&ttl=90d&dcs=2&hot=100%",
        assumed: "rate=15k/s&grace=2d",
    },
    Preset {
        id: "discord",
        name: "Discord in 2017",
        teaches: "With no TTL, a node count lasts only until a date. Discord ran 12 nodes, on \
                  10-day buckets.",
        given: "rate=120M/day&ttl=forever&rf=3&bucket=10d&partition_size=100MB&nodes=12",
        assumed: "row=180B&hot=10k/day&compression=2x&horizon=1y",
    },
    Preset {
        id: "tracing",
        name: "Tracing, two-day TTL",
        teaches: "On a short TTL, Cassandra’s default grace holds five times more dead data than \
                  live.",
        given: "rate=40k/s&row=500B&ttl=2d",
        assumed: "hot=20/s&grace=10d",
    },
    Preset {
        id: "wide",
        name: "Large documents",
        teaches: "With large rows, bytes per second bind long before the disk or the write count.",
        given: "rate=5k/s&row=100KB&ttl=1h",
        assumed: "hot=36/h",
    },
    Preset {
        id: "messaging",
        name: "Messaging, five tables",
        teaches: "One table takes nearly all of the disk, and others take most of the requests.",
        given: "dcs=3&disk=7.68TB&table=messages&rate=30k/s&row=600B&ttl=365d&t2.table=deliveries&\
                t2.kind=lookup&t2.rate=1.5x&t2.row=120B&t2.ttl=90d&t3.table=profiles&t3.\
                kind=state&t3.holds=80M&t3.row=2KB&t3.rate=500/s&t3.reads=40k/s&t4.table=receipts&\
                t4.kind=state&t4.holds=2 \
                billion&t4.row=60B&t4.rate=60k/s&t5.table=sessions&t5.kind=state&t5.holds=5M&t5.\
                row=500B&t5.rate=2k/s&t5.ttl=1d",
        assumed: "compression=2x&hot=10k/day",
    },
    Preset {
        id: "profiles",
        name: "Profile store",
        teaches: "Overwritten rows do not pile up. Here the queries set the size, and the disks \
                  stay nearly empty.",
        given: "table=profiles&kind=state&holds=80M&row=2KB&reads=40k/s",
        assumed: "rate=500/s",
    },
    Preset {
        id: "dataset",
        name: "Fixed data set",
        teaches: "Data that never changes needs only its replicas and headroom. Overwrite it, and \
                  old versions can double that.",
        given: "table=documents&kind=state&holds=10TB",
        assumed: "row=1KB",
    },
    Preset {
        id: "small",
        name: "Small app",
        teaches: "The right number of Cassandra nodes can be none: one Postgres server holds this.",
        given: "rate=20/s&row=500B&ttl=365d",
        assumed: "peak=5x&hot=500/day",
    },
];

/// The example that the page starts on when it is given no plan.
pub fn opening() -> &'static Preset {
    &PRESETS[0]
}

/// Finds a preset by its `id`, not its display name, ignoring case.
pub fn named(id: &str) -> Option<&'static Preset> {
    PRESETS.iter().find(|preset| preset.id.eq_ignore_ascii_case(id))
}

/// The preset whose values the draft holds, unchanged.
pub fn matching(draft: &Draft) -> Option<&'static Preset> {
    let mut presets = PRESETS.iter();
    let held =
        presets.find(|preset| preset.values().all(|(name, text)| draft.text(name) == text))?;
    let is_its_own = |field: FieldId| held.values().any(|(name, _)| name == field.name());
    draft.filled_fields().all(|field| !field.is_planned() || is_its_own(field)).then_some(held)
}

/// The first example's value for a bare link key, to stand in where a required field has none.
pub(super) fn stand_in(key: &str) -> &'static str {
    let mut values = PRESETS.iter().flat_map(Preset::values);
    values.find(|(name, _)| *name == key).map_or("", |(_, text)| text)
}

/// The names and texts in `a=1&b=2`, which is not escaped as a link is.
pub fn pairs(values: &str) -> impl Iterator<Item = (&str, &str)> {
    values.split('&').filter_map(|pair| pair.split_once('='))
}

impl Preset {
    fn values(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        pairs(self.given).chain(pairs(self.assumed))
    }

    /// Replaces a plan with this one.
    pub fn change(&self) -> Change {
        let mut change = Change::new(self.name).and(Edit::ClearPlan).open(TableId::FIRST);
        for (name, text) in pairs(self.given) {
            change = change.edit(name, text);
        }
        for (name, text) in pairs(self.assumed) {
            change = change.write(name, text, Mark::Assumed);
        }
        self.values()
            .fold(change, |change, (name, _)| change.and(Edit::CreditToExample(name.into())))
    }

    /// This plan, and nothing else.
    pub fn draft(&self) -> Draft {
        Draft::default().with(&self.change())
    }
}
