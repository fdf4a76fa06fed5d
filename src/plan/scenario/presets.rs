//! Worked workloads, each with what its source gave apart from what had to be assumed.

use super::{ASSUMED, Draft, FieldId};

pub struct Preset {
    pub id: &'static str,
    pub name: &'static str,
    pub teaches: &'static str,
    pub given: &'static str,
    pub assumed: &'static str,
}

pub static PRESETS: [Preset; 9] = [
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
        id: "small",
        name: "Small app",
        teaches: "The right number of Cassandra nodes can be none: one Postgres server holds this.",
        given: "rate=20/s&row=500B&ttl=365d",
        assumed: "peak=5x&hot=500/day",
    },
];

pub fn opening() -> &'static Preset {
    &PRESETS[0]
}

pub fn named(id: &str) -> Option<&'static Preset> {
    PRESETS.iter().find(|preset| preset.id.eq_ignore_ascii_case(id))
}

/// The preset whose values the draft holds, unchanged.
pub fn matching(draft: &Draft) -> Option<&'static Preset> {
    let typed =
        FieldId::all().filter(|key| key.is_planned() && !draft.get(*key).is_empty()).count();
    PRESETS.iter().find(|preset| {
        preset.values().count() == typed
            && preset.values().all(|(name, text)| draft.text(name) == text)
    })
}

pub fn pairs(values: &str) -> impl Iterator<Item = (&str, &str)> {
    values.split('&').filter_map(|pair| pair.split_once('='))
}

impl Preset {
    fn values(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        pairs(self.given).chain(pairs(self.assumed))
    }

    pub fn draft(&self) -> Draft {
        let mut draft = Draft::default();
        self.values().for_each(|(name, text)| draft.set(name, text));
        let assumed: Vec<&str> = pairs(self.assumed).map(|(name, _)| name).collect();
        draft.set(ASSUMED, &assumed.join(","));
        draft
    }
}
