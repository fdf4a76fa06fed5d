//! What each drill stores and is asked, from which any key can be judged.

use super::keys::{Column, Design, Query, Spread, Stored, TIMEUUID};

const fn column(name: &'static str, kind: &'static str, spread: Spread) -> Column {
    Column { name, kind, spread }
}

/// The column whose busiest value the prompt describes.
const fn key(name: &'static str) -> Column {
    column(name, "uuid", Spread::Busiest)
}

/// Its commonest value has this share of the rows.
const fn group(name: &'static str, share: f64) -> Column {
    column(name, "text", Spread::Share(share))
}

const fn id(name: &'static str) -> Column {
    column(name, "uuid", Spread::Unique)
}

/// The id of an event, which sorts by the time that it was made.
const fn event_id(name: &'static str) -> Column {
    column(name, TIMEUUID, Spread::Unique)
}

const fn time(name: &'static str) -> Column {
    column(name, "timestamp", Spread::Time)
}

const fn value(name: &'static str, kind: &'static str) -> Column {
    column(name, kind, Spread::Value)
}

type Names = &'static [&'static str];

const fn table(
    name: &'static str,
    text: &'static str,
    given: Names,
    order: Option<&'static str>,
) -> Stored {
    Stored { name, query: Query { text, given, order } }
}

pub(super) const SENSORS: Design = Design {
    columns: &[key("sensor_id"), group("site", 0.1), time("read_at"), value("reading", "double")],
    identity: &["sensor_id", "read_at"],
    tables: &[table("readings", "One sensor’s readings, by time", &["sensor_id"], Some("read_at"))],
    other_queries: ["Every sensor that is above a threshold", "A site’s average over a month"],
};

pub(super) const INBOX: Design = Design {
    columns: &[
        key("user_id"),
        group("kind", 0.4),
        time("sent_at"),
        event_id("notification_id"),
        value("body", "text"),
    ],
    identity: &["notification_id"],
    tables: &[table("inbox", "A user’s latest notifications", &["user_id"], Some("sent_at"))],
    other_queries: ["Notifications that mention a word", "How many of each kind were sent today"],
};

pub(super) const BOOKINGS: Design = Design {
    columns: &[
        key("clinic_id"),
        time("changed_at"),
        event_id("change_id"),
        value("details", "text"),
    ],
    identity: &["change_id"],
    tables: &[table("changes", "A clinic’s latest changes", &["clinic_id"], Some("changed_at"))],
    other_queries: ["The clinics with most cancellations", "Changes whose details mention a word"],
};

pub(super) const AUDIT: Design = Design {
    columns: &[
        key("customer_id"),
        group("action", 0.5),
        time("happened_at"),
        event_id("event_id"),
        value("details", "text"),
    ],
    identity: &["event_id"],
    tables: &[table(
        "audit_log",
        "A customer’s events, a page at a time",
        &["customer_id"],
        Some("happened_at"),
    )],
    other_queries: ["Every failed login, across customers", "Events whose details mention a word"],
};

pub(super) const CLICKSTREAM: Design = Design {
    columns: &[
        key("visitor_id"),
        group("page", 0.2),
        time("clicked_at"),
        event_id("event_id"),
        value("details", "text"),
    ],
    identity: &["event_id"],
    tables: &[table("clicks", "A visitor’s recent activity", &["visitor_id"], Some("clicked_at"))],
    other_queries: ["The most visited pages this week", "The share of visits that end in a sale"],
};

pub(super) const CHAT: Design = Design {
    columns: &[
        key("channel_id"),
        group("author_id", 1e-5),
        time("sent_at"),
        event_id("message_id"),
        value("body", "text"),
    ],
    identity: &["message_id"],
    tables: &[table("messages", "A channel’s latest messages", &["channel_id"], Some("sent_at"))],
    other_queries: ["Messages that mention a word", "The most active authors this month"],
};

pub(super) const CARS: Design = Design {
    columns: &[key("car_id"), group("model", 0.3), time("sent_at"), value("telemetry", "blob")],
    identity: &["car_id", "sent_at"],
    tables: &[table("telemetry", "One car’s data over a trip", &["car_id"], Some("sent_at"))],
    other_queries: ["Every car that is near a place now", "Each model’s average fuel use"],
};

pub(super) const JOBS: Design = Design {
    columns: &[key("queue_id"), time("queued_at"), event_id("job_id"), value("task", "blob")],
    identity: &["job_id"],
    tables: &[table("jobs", "A queue’s oldest job", &["queue_id"], Some("queued_at"))],
    other_queries: ["The longest queue", "The mean time that a job waits"],
};

pub(super) const RIDES: Design = Design {
    columns: &[key("driver_id"), group("city", 0.1), time("sent_at"), value("position", "text")],
    identity: &["driver_id", "sent_at"],
    tables: &[table(
        "positions",
        "A driver’s route between two times",
        &["driver_id"],
        Some("sent_at"),
    )],
    other_queries: ["The drivers nearest to a rider", "Each city’s distance driven this week"],
};

pub(super) const TRACING: Design = Design {
    columns: &[
        key("service_id"),
        group("trace_id", 1e-9),
        time("started_at"),
        event_id("span_id"),
        value("tags", "text"),
    ],
    identity: &["span_id"],
    tables: &[table("spans", "A service’s latest spans", &["service_id"], Some("started_at"))],
    other_queries: ["The slowest spans of any service", "Spans with any given tag"],
};

pub(super) const FEED: Design = Design {
    columns: &[
        group("author_id", 1e-6),
        time("posted_at"),
        event_id("post_id"),
        value("body", "text"),
    ],
    identity: &["post_id"],
    tables: &[table("feed", "The world’s latest posts", &[], Some("posted_at"))],
    other_queries: ["Posts that mention a word", "The most liked posts of the day"],
};

pub(super) const WALLETS: Design = Design {
    columns: &[
        key("account_id"),
        time("booked_at"),
        event_id("entry_id"),
        value("amount", "decimal"),
    ],
    identity: &["entry_id"],
    tables: &[table("entries", "An account’s latest entries", &["account_id"], Some("booked_at"))],
    other_queries: ["The sum of all balances", "Every transfer above an amount"],
};

pub(super) const COMMENTS: Design = Design {
    columns: &[
        key("stream_id"),
        group("author_id", 1e-5),
        time("sent_at"),
        event_id("comment_id"),
        value("body", "text"),
    ],
    identity: &["comment_id"],
    tables: &[table(
        "comments",
        "A stream’s comments, in order of time",
        &["stream_id"],
        Some("sent_at"),
    )],
    other_queries: ["Comments that mention a word", "The streams with most comments"],
};

pub(super) const METRICS: Design = Design {
    columns: &[
        key("series_id"),
        group("metric", 0.005),
        time("scraped_at"),
        value("point", "double"),
    ],
    identity: &["series_id", "scraped_at"],
    tables: &[table(
        "points",
        "One series over a span of time",
        &["series_id"],
        Some("scraped_at"),
    )],
    other_queries: ["The ten busiest hosts now", "A metric’s sum over the fleet"],
};

pub(super) const PARCELS: Design = Design {
    columns: &[
        group("parcel_id", 1e-11),
        key("depot_id"),
        time("scanned_at"),
        value("status", "text"),
    ],
    identity: &["parcel_id", "scanned_at"],
    tables: &[
        table("scans_by_depot", "A depot’s latest scans", &["depot_id"], Some("scanned_at")),
        table("scans_by_parcel", "A parcel’s journey", &["parcel_id"], Some("scanned_at")),
    ],
    other_queries: ["Every parcel that is late", "The mean time from depot to door"],
};

pub(super) const PROFILES: Design = Design {
    columns: &[
        id("user_id"),
        group("country", 0.3),
        value("updated_at", "timestamp"),
        value("settings", "text"),
    ],
    identity: &["user_id"],
    tables: &[table("profiles", "One user’s profile", &["user_id"], None)],
    other_queries: ["Everyone with a given setting", "The users in each country"],
};

pub(super) const LIKES: Design = Design {
    columns: &[id("post_id"), group("topic", 0.2), value("likes", "counter")],
    identity: &["post_id"],
    tables: &[table("like_counts", "One post’s likes", &["post_id"], None)],
    other_queries: ["The most liked posts", "A topic’s likes in all"],
};

pub(super) const CATALOGUE: Design = Design {
    columns: &[
        id("product_id"),
        group("category", 0.2),
        value("price", "decimal"),
        value("details", "text"),
    ],
    identity: &["product_id"],
    tables: &[table("products", "One product’s page", &["product_id"], None)],
    other_queries: ["Products under a price", "Products whose details mention a word"],
};

pub(super) const ALERTS: Design = Design {
    columns: &[
        key("team_id"),
        group("severity", 0.8),
        time("raised_at"),
        event_id("alert_id"),
        value("details", "text"),
    ],
    identity: &["alert_id"],
    tables: &[table("alerts", "A team’s latest open alerts", &["team_id"], Some("raised_at"))],
    other_queries: ["Every critical alert, across teams", "The mean time to dismiss one"],
};
