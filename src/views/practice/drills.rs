//! The drills. A seed picks each `{number}` from its range, for the prompt and the scenario alike.

use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

use super::designs;
use super::keys::Design;
use super::questions::Step::{self, *};
use crate::base::units::Unit;
use crate::base::units::print::count;
use crate::plan::scenario::{ClusterKey, Draft, FieldId, TableKey, presets, steps};

/// An interview question, as a template whose numbers a seed fills in.
pub struct Drill {
    pub id: &'static str,
    pub title: &'static str,
    pub level: &'static str,
    pub design: &'static Design,
    /// Its sums, in order, since later answers build on earlier ones.
    pub steps: &'static [Step],
    /// Their ids, between spaces.
    pub follow_ups: &'static str,
    prompt: &'static str,
    /// What the prompt gives, as the pairs of a link.
    scenario: &'static str,
    numbers: &'static [(&'static str, f64, f64)],
    /// What the prompt leaves out, each with a usual value.
    pub open: &'static [(FieldId, &'static str)],
}

/// A drill with its numbers picked: the prompt to show, and the inputs that match it.
pub struct Dealt {
    pub prompt: String,
    pub draft: Draft,
    /// In the order of the drill’s ranges.
    pub numbers: Vec<f64>,
}

const A_SERIES: &[Step] = &[Peak, Daily, Kept, Partition, Bucket, Shards, Window, Nodes, Binds];
const QUIET_KEYS: &[Step] = &[Peak, Daily, Kept, Partition, Bucket, Shards, Walk, Nodes, Binds];
const EASY: &str = "Easy";
const MEDIUM: &str = "Medium";
const HARD: &str = "Hard";
const DISK: (FieldId, &str) = (FieldId::Cluster(ClusterKey::Disk), "2 TB");

/// From easy to hard. Links name a drill and a seed, so numbers and their order must not change.
pub static DRILLS: [Drill; 19] = [
    Drill {
        id: "sensors",
        title: "Factory sensors",
        level: EASY,
        design: &designs::SENSORS,
        steps: A_SERIES,
        follow_ups: "traffic history rack",
        prompt: "A manufacturer has {sensors} sensors, and each reports a reading every {period} \
                 seconds, day and night. Engineers chart one sensor at a time, going back {days} \
                 days. Size the storage.",
        scenario: "rate={sensors}/{period}s&peak=1x&hot=every {period}s&ttl={days}d",
        numbers: &[("sensors", 400e3, 4e6), ("period", 5.0, 30.0), ("days", 30.0, 200.0)],
        open: &[(TableKey::Row.first(), "50 B"), DISK],
    },
    Drill {
        id: "inbox",
        title: "Notification inbox",
        level: EASY,
        design: &designs::INBOX,
        steps: A_SERIES,
        follow_ups: "traffic celebrity region erasure",
        prompt: "Design the inbox for an app with {users} users, who get {each} notifications a \
                 day on average and {most} at most. Keep {days} days, in two regions. Users open \
                 their latest 50.",
        scenario: "rate={users} x {each}/day&hot={most}/day&ttl={days}d&dcs=2",
        numbers: &[
            ("users", 50e6, 500e6),
            ("each", 4.0, 15.0),
            ("most", 100.0, 1e3),
            ("days", 30.0, 150.0),
        ],
        open: &[(TableKey::Peak.first(), "3x"), (TableKey::Row.first(), "400 B"), DISK],
    },
    Drill {
        id: "bookings",
        title: "Clinic bookings",
        level: EASY,
        design: &designs::BOOKINGS,
        steps: A_SERIES,
        follow_ups: "traffic history",
        prompt: "A chain of {clinics} clinics logs about {each} booking changes a day at each, \
                 and {most} at the largest. Staff look up a clinic’s changes, and the log is kept \
                 for {years} years. The team would like to use Cassandra.",
        scenario: "rate={clinics} x {each}/day&hot={most}/day&ttl={years}y",
        numbers: &[
            ("clinics", 50.0, 300.0),
            ("each", 100.0, 400.0),
            ("most", 600.0, 2e3),
            ("years", 2.0, 5.0),
        ],
        open: &[(TableKey::Peak.first(), "5x"), (TableKey::Row.first(), "500 B"), DISK],
    },
    Drill {
        id: "audit",
        title: "Audit log",
        level: EASY,
        design: &designs::AUDIT,
        steps: A_SERIES,
        follow_ups: "history erasure region",
        prompt: "A SaaS product records {events} audit events a day, of {bytes} bytes each. \
                 Customers page through their own, and the largest produces {most} a day. The law \
                 wants {years} years.",
        scenario: "rate={events}/day&row={bytes}B&hot={most}/day&ttl={years}y",
        numbers: &[
            ("events", 30e6, 300e6),
            ("bytes", 400.0, 1e3),
            ("most", 100e3, 2e6),
            ("years", 2.0, 7.0),
        ],
        open: &[(TableKey::Peak.first(), "3x"), DISK],
    },
    Drill {
        id: "profiles",
        title: "User profiles",
        level: EASY,
        design: &designs::PROFILES,
        steps: &[Kept, Versions, ReplicaWrites, ReplicaReads, Nodes, Binds],
        follow_ups: "population readers region",
        prompt: "A game has {users} players, each with a profile that is fetched by its id, \
                 {reads} times a second at the peak. Profiles are saved over their old selves \
                 {writes} times a second, and twice that at the peak.",
        scenario: "kind=state&holds={users}&rate={writes}/s&reads={reads}/s",
        numbers: &[("users", 300e6, 900e6), ("reads", 20e3, 100e3), ("writes", 5e3, 20e3)],
        open: &[(TableKey::Row.first(), "4 KB"), DISK],
    },
    Drill {
        id: "clickstream",
        title: "Clickstream",
        level: MEDIUM,
        design: &designs::CLICKSTREAM,
        steps: A_SERIES,
        follow_ups: "celebrity erasure traffic",
        prompt: "A shop sees {visits} visits a day, with {clicks} events in each. Support replays \
                 a visitor’s recent activity, up to {days} days back. Some visitors are crawlers.",
        scenario: "rate={visits} x {clicks}/day&ttl={days}d",
        numbers: &[("visits", 20e6, 200e6), ("clicks", 15.0, 60.0), ("days", 14.0, 60.0)],
        open: &[
            (TableKey::Peak.first(), "3x"),
            (TableKey::Row.first(), "500 B"),
            (TableKey::Hot.first(), "1/s"),
            DISK,
        ],
    },
    Drill {
        id: "chat",
        title: "Team chat",
        level: MEDIUM,
        design: &designs::CHAT,
        steps: QUIET_KEYS,
        follow_ups: "celebrity erasure region",
        prompt: "Store the messages of a chat service: {messages} a day, kept for {years} years, \
                 in two regions. Most channels get two messages a day, but the liveliest keeps up \
                 {most} messages a second. Readers open a channel at its latest page.",
        scenario: "rate={messages}/day&hot={most}/s&ttl={years}y&dcs=2&typical=2/day",
        numbers: &[("messages", 100e6, 1e9), ("years", 2.0, 4.0), ("most", 10.0, 150.0)],
        open: &[(TableKey::Peak.first(), "3x"), (TableKey::Row.first(), "1 KB"), DISK],
    },
    Drill {
        id: "cars",
        title: "Connected cars",
        level: MEDIUM,
        design: &designs::CARS,
        steps: A_SERIES,
        follow_ups: "history traffic rack",
        prompt: "A car maker has {cars} vehicles, of which {driving}% are on the road at rush \
                 hour. A moving car sends {bytes} bytes every {period} seconds. Owners see their \
                 trips of the past {days} days.",
        scenario: "peak={cars} x {driving}% / {period}s&row={bytes}B&hot=every \
                   {period}s&ttl={days}d&rate={cars} x {driving}% / {period}s / 3",
        numbers: &[
            ("cars", 1e6, 8e6),
            ("driving", 10.0, 30.0),
            ("bytes", 200.0, 600.0),
            ("period", 2.0, 10.0),
            ("days", 60.0, 400.0),
        ],
        open: &[(TableKey::Rate.first(), ""), DISK],
    },
    Drill {
        id: "jobs",
        title: "Job dispatch",
        level: MEDIUM,
        design: &designs::JOBS,
        steps: A_SERIES,
        follow_ups: "traffic",
        prompt: "Services hand over {jobs} jobs a second, a tenth of them to the busiest queue. A \
                 worker takes the oldest job of its queue and deletes it when done. Jobs that \
                 wait {days} days are dropped.",
        scenario: "rate={jobs}/s&hot={jobs}/s x 10%&ttl={days}d&deletes=100%",
        numbers: &[("jobs", 5e3, 40e3), ("days", 2.0, 7.0)],
        open: &[(TableKey::Peak.first(), "2x"), (TableKey::Row.first(), "1 KB"), DISK],
    },
    Drill {
        id: "rides",
        title: "Driver locations",
        level: MEDIUM,
        design: &designs::RIDES,
        steps: A_SERIES,
        follow_ups: "region history erasure",
        prompt: "On average {drivers} drivers are online, each sending a position every {period} \
                 seconds. Disputes need a driver’s route for up to {days} days. The service runs \
                 in three regions, each with all of the data.",
        scenario: "rate={drivers}/{period}s&hot=every {period}s&ttl={days}d&dcs=3",
        numbers: &[("drivers", 200e3, 1.5e6), ("period", 3.0, 6.0), ("days", 7.0, 60.0)],
        open: &[(TableKey::Peak.first(), "2.5x"), (TableKey::Row.first(), "100 B"), DISK],
    },
    Drill {
        id: "parcels",
        title: "Parcel tracking",
        level: MEDIUM,
        design: &designs::PARCELS,
        steps: &[Peak, Daily, Kept, Nodes, Binds],
        follow_ups: "traffic history region",
        prompt: "A carrier scans parcels {scans} times a day, at {bytes} bytes a scan, and keeps \
                 the scans for {days} days. Customers follow one parcel’s journey. Each depot \
                 watches its own latest scans, and the largest makes {most} a second.",
        scenario: "rate={scans}/day&row={bytes}B&hot={most}/s&ttl={days}d&t2.rate=1x&t2.\
                   row={bytes}B&t2.ttl={days}d&t2.hot=5/day",
        numbers: &[
            ("scans", 200e6, 900e6),
            ("bytes", 200.0, 500.0),
            ("days", 60.0, 200.0),
            ("most", 100.0, 500.0),
        ],
        open: &[(TableKey::Peak.first(), "3x"), DISK],
    },
    Drill {
        id: "likes",
        title: "Like counts",
        level: MEDIUM,
        design: &designs::LIKES,
        steps: &[Peak, ReplicaWrites, ReplicaReads, Nodes, Binds],
        follow_ups: "traffic readers rack",
        prompt: "A network keeps a count of likes for each of {posts} posts. Likes come at \
                 {likes} a second on average. At the peak, counts are shown {reads} times a \
                 second, over all posts. A count may be slightly out.",
        scenario: "kind=state&write=counter&holds={posts}&row=60B&rate={likes}/s&reads={reads}/s",
        numbers: &[("posts", 1e9, 5e9), ("likes", 20e3, 80e3), ("reads", 20e3, 100e3)],
        open: &[(TableKey::Peak.first(), "3x")],
    },
    Drill {
        id: "tracing",
        title: "Distributed tracing",
        level: HARD,
        design: &designs::TRACING,
        steps: A_SERIES,
        follow_ups: "traffic history rack",
        prompt: "A platform serves {requests} requests a second and traces {sampled}% of them, at \
                 {spans} spans a trace. Spans are listed by service, where the busiest has a \
                 fifth of them, and are kept for {hours} hours.",
        scenario: "rate={requests} x {sampled}% x {spans}/s&hot={requests} x {sampled}% x \
                   {spans}/s x 20%&ttl={hours}h",
        numbers: &[
            ("requests", 100e3, 600e3),
            ("sampled", 1.0, 5.0),
            ("spans", 10.0, 30.0),
            ("hours", 12.0, 60.0),
        ],
        open: &[(TableKey::Peak.first(), "2x"), (TableKey::Row.first(), "500 B"), DISK],
    },
    Drill {
        id: "feed",
        title: "Global feed",
        level: HARD,
        design: &designs::FEED,
        steps: A_SERIES,
        follow_ups: "traffic region",
        prompt: "Every public post goes into one worldwide feed, newest first: {posts} posts a \
                 day, with a peak of {surge} times the average that can last for hours. Keep \
                 {days} days, in two regions.",
        scenario: "rate={posts}/day&peak={surge}x&hot=100%&ttl={days}d&dcs=2",
        numbers: &[("posts", 400e6, 2e9), ("surge", 2.0, 5.0), ("days", 7.0, 60.0)],
        open: &[(TableKey::Row.first(), "400 B"), DISK],
    },
    Drill {
        id: "wallets",
        title: "Wallet balances",
        level: HARD,
        design: &designs::WALLETS,
        steps: A_SERIES,
        follow_ups: "region",
        prompt: "A payments app makes {payments} transfers a day. Each writes two entries, a \
                 debit and a credit, and no balance may ever go below zero. The busiest merchant \
                 gets {most} entries a day. They are kept for {years} years.",
        scenario: "rate={payments} x 2/day&hot={most}/day&ttl={years}y&write=lwt",
        numbers: &[("payments", 10e6, 100e6), ("most", 50e3, 500e3), ("years", 5.0, 7.0)],
        open: &[(TableKey::Peak.first(), "4x"), (TableKey::Row.first(), "200 B"), DISK],
    },
    Drill {
        id: "comments",
        title: "Live comments",
        level: HARD,
        design: &designs::COMMENTS,
        steps: A_SERIES,
        follow_ups: "traffic celebrity rack",
        prompt: "A video site takes {comments} live comments a day. During a final, one stream \
                 keeps up {most} a second and the whole site {peak}. Replays show the comments \
                 for {days} days.",
        scenario: "rate={comments}/day&peak={peak}/s&hot={most}/s&ttl={days}d",
        numbers: &[
            ("comments", 100e6, 800e6),
            ("most", 5e3, 30e3),
            ("peak", 50e3, 150e3),
            ("days", 14.0, 100.0),
        ],
        open: &[(TableKey::Row.first(), "250 B"), DISK],
    },
    Drill {
        id: "metrics",
        title: "Fleet metrics",
        level: HARD,
        design: &designs::METRICS,
        steps: A_SERIES,
        follow_ups: "history traffic rack",
        prompt: "{hosts} hosts each export {series} series, scraped every {period} seconds. \
                 Dashboards read one series at a time. Raw points are kept for {days} days, in \
                 two regions.",
        scenario: "rate={hosts} x {series}/{period}s&peak=1x&hot=every {period}s&ttl={days}d&dcs=2",
        numbers: &[
            ("hosts", 5e3, 40e3),
            ("series", 200.0, 1e3),
            ("period", 10.0, 60.0),
            ("days", 7.0, 30.0),
        ],
        open: &[(TableKey::Row.first(), "30 B"), DISK],
    },
    Drill {
        id: "catalogue",
        title: "Product pages",
        level: HARD,
        design: &designs::CATALOGUE,
        steps: &[Kept, ReplicaReads, HotReads, Nodes, Binds],
        follow_ups: "readers population rack",
        prompt: "A marketplace serves the pages of {products} products, each of {bytes} bytes and \
                 fetched by its id. During a sale there are {reads} views a second, a tenth of \
                 them of one product. Sellers change {writes} products a second, and twice that \
                 at the peak.",
        scenario: "kind=state&holds={products}&row={bytes}B&rate={writes}/s&reads={reads}/s",
        numbers: &[
            ("products", 200e6, 800e6),
            ("bytes", 2e3, 5e3),
            ("reads", 200e3, 800e3),
            ("writes", 3e3, 8e3),
        ],
        open: &[DISK],
    },
    Drill {
        id: "alerts",
        title: "Open alerts",
        level: HARD,
        design: &designs::ALERTS,
        steps: &[Peak, Daily, Kept, Tombstones, Nodes],
        follow_ups: "traffic history",
        prompt: "A monitoring service raises {alerts} alerts a second, and the noisiest team gets \
                 {most} of them. Teams open their latest 50. They dismiss {dismissed}% of alerts, \
                 which deletes them, and the rest expire after {days} days.",
        scenario: "rate={alerts}/s&hot={most}/s&deletes={dismissed}%&ttl={days}d",
        numbers: &[
            ("alerts", 5e3, 20e3),
            ("most", 5.0, 20.0),
            ("dismissed", 20.0, 40.0),
            ("days", 30.0, 90.0),
        ],
        open: &[(TableKey::Peak.first(), "3x"), (TableKey::Row.first(), "500 B"), DISK],
    },
];

impl Drill {
    /// Finds a drill by its id, ignoring case and surrounding space.
    pub fn named(id: &str) -> Option<&'static Self> {
        DRILLS.iter().find(|drill| drill.id.eq_ignore_ascii_case(id.trim()))
    }

    /// The scenario comes with the usual values in it. An open value with none takes the scenario's
    /// own.
    pub fn deal(&self, seed: u64) -> Dealt {
        let mut random = Pcg32::seed_from_u64(seed);
        let (mut prompt, mut scenario) = (self.prompt.to_owned(), self.scenario.to_owned());
        let mut numbers = Vec::new();
        for (name, least, most) in self.numbers {
            let choices = steps::round_values(Unit::Count, (*least, *most));
            let (slot, number) =
                (format!("{{{name}}}"), choices[random.next_u32() as usize % choices.len()]);
            numbers.push(number);
            (prompt, scenario) = (
                prompt.replace(&slot, &count(number)),
                scenario.replace(&slot, &number.to_string()),
            );
        }
        let mut draft = Draft::default();
        presets::pairs(&scenario).for_each(|(name, text)| draft.set(name, text));
        self.open
            .iter()
            .filter(|(_, usual)| !usual.is_empty())
            .for_each(|(key, usual)| draft.set(&key.name(), usual));
        Dealt { prompt, draft, numbers }
    }
}
