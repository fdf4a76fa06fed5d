//! Where a table differs from its plan, as changes that the user may accept or turn down.

use super::guess::time_column;
use super::key::Key;
use super::{settings, sizing};
use crate::base::units::print::{count, listed};
use crate::base::units::{Seconds, exceeds, is_whole};
use crate::formats::cql::options::{Codec, Options, Property, Scalar, Setting, WINDOW_UNITS};
use crate::formats::cql::table::{Column, Role, Table};
use crate::formats::cql::types::{Native, Type};
use crate::plan::TableCase;
use crate::plan::limits::{DEFAULT_GRACE, LONGEST_TTL};
use crate::plan::scenario::{Change, Engine, Strategy, TableKey, TableKind, Write};
use crate::plan::table::compaction;

/// What `accept` holds for a table that Ringsize wrote itself.
pub const EVERY_PROPOSAL: &str = "bucket,shard,ttl,grace,compaction,tombstone_gc";

/// The entries of `compaction` that mean the same under any strategy.
const OF_ANY_STRATEGY: [&str; 6] = [
    "enabled",
    "tombstone_threshold",
    "tombstone_compaction_interval",
    "unchecked_tombstone_compaction",
    "only_purge_repaired_tombstones",
    "provide_overlapping_tombstones",
];
const REMOVED_IN_4: [&str; 2] = ["read_repair_chance", "dclocal_read_repair_chance"];

/// One change to a table.
pub struct Proposal {
    /// As the link's `accept` lists it.
    pub id: &'static str,
    /// What it is about, as it follows “Accept the”.
    pub subject: &'static str,
    pub what: String,
    pub why: String,
    pub effect: Effect,
    pub consent: Consent,
}

/// What a change does to a definition.
pub enum Effect {
    /// Adds a column to the partition key, which only a new table can have.
    KeyColumn(Column),
    /// `ALTER TABLE` can do the same.
    Set(Property),
    /// Says the same in the words that this database takes.
    Respell(Property),
    Remove(&'static [&'static str]),
}

/// Who decides whether a change is made.
pub enum Consent {
    /// The user, who may instead fit the plan to the table with this.
    Asked(Option<Change>),
    /// The user did so elsewhere on the page, and this takes it back.
    Chosen(Change),
    /// Nobody, since the table stays what it was.
    Needless,
}

/// A table and its plan.
pub struct Proposer<'p> {
    pub case: TableCase<'p>,
    pub table: &'p Table,
    pub key: &'p Key,
    /// Ringsize wrote it, so it states its settings even where they are the defaults.
    pub is_a_stand_in: bool,
}

impl Proposer<'_> {
    /// All that there is to propose.
    pub fn proposals(&self) -> Vec<Proposal> {
        let found = [
            self.bucket(),
            self.shard(),
            self.compaction(),
            self.ttl(),
            self.grace(),
            self.tombstone_gc(),
            self.compressor().or_else(|| self.compression_spelling()),
            self.removed_options(),
        ];
        found.into_iter().flatten().collect()
    }

    /// Whether its partitions grow with time, as far as the schema or the user has said.
    pub fn is_a_series(&self) -> bool {
        let is_said = self.case.table.is_typed(TableKey::Kind) || !self.key.bucket.is_empty();
        self.case.table.kind() == TableKind::Series
            && self.table.clustering().next().is_some()
            && (is_said || time_column(self.table).is_some())
    }

    fn engine(&self) -> Engine {
        self.case.whole.cluster().engine()
    }

    fn options(&self) -> &Options {
        &self.table.options
    }

    /// Whether the plan counts on a TTL that this table cannot have.
    fn cannot_expire(&self) -> bool {
        let is_deleted_by_hand = self.case.table.write() == Write::Counter;
        let ttl = self.case.table.ttl().filter(|_| !is_deleted_by_hand);
        ttl.is_some_and(|ttl| self.table.has_counters() || ttl > LONGEST_TTL)
    }

    fn bucket(&self) -> Option<Proposal> {
        let partition =
            self.case.plan.partition.filter(|it| it.has_a_bucket && self.is_a_series())?;
        let (width, field) = (partition.bucket, |key| self.case.field(key));
        let (why, keep) = if self.key.bucket.is_empty() {
            let none =
                Change::new("This table needs no bucket").text(field(TableKey::Bucket), "none");
            let none = if self.key.shard.is_some() {
                none
            } else {
                none.set(field(TableKey::Shards), 1.0)
            };
            (
                "Without one, a key’s partition grows for as long as it is written to.".to_owned(),
                none,
            )
        } else if exceeds(self.key.narrowest(), width.value) {
            let own = self
                .key
                .width()
                .unwrap_or(crate::base::units::Unit::Seconds.of(self.key.narrowest()));
            let keep =
                Change::new(format!("Keep buckets of {own}")).amount(field(TableKey::Bucket), own);
            (format!("Its own buckets span {own}, which is wider than the plan’s."), keep)
        } else {
            return None;
        };
        let column = self.new_key_column("bucket", Native::Timestamp);
        self.key.unsure.is_none().then(|| Proposal {
            id: "bucket",
            subject: "bucket",
            what: format!("add {} to the partition key, for buckets of {width}", column.name),
            why,
            effect: Effect::KeyColumn(column),
            consent: Consent::Asked(Some(keep)),
        })
    }

    fn shard(&self) -> Option<Proposal> {
        let shards = self.case.plan.partition.filter(|_| self.is_a_series())?.shards;
        if shards == 1.0 || self.key.shard.is_some() || self.key.unsure.is_some() {
            return None;
        }
        let kind = if shards > f64::from(i32::MAX) { Native::Bigint } else { Native::Int };
        let column = self.new_key_column("shard", kind);
        let keep = Change::new("Keep it unsharded").set(self.case.field(TableKey::Shards), 1.0);
        Some(Proposal {
            id: "shard",
            subject: "shard",
            what: format!(
                "add {} to the partition key, with {} values",
                column.name,
                count(shards)
            ),
            why: "The busiest key writes more than one partition should take.".to_owned(),
            effect: Effect::KeyColumn(column),
            consent: Consent::Asked(Some(keep)),
        })
    }

    fn new_key_column(&self, wanted: &str, kind: Native) -> Column {
        let mut name = wanted.to_owned();
        while self.table.column(&name).is_some() {
            name.push('_');
        }
        Column::new(&name, Type::Native(kind), Role::Partition)
    }

    fn ttl(&self) -> Option<Proposal> {
        let planned = self.case.table.ttl().filter(|_| self.case.table.expires_by_itself());
        let own = self.options().ttl().or(Seconds(0.0))?;
        if self.cannot_expire() || planned.unwrap_or_default().0.round() == own.0 {
            return None;
        }
        let has_none = own.0 == 0.0;
        let (what, why) = match planned {
            Some(ttl) if has_none => (
                format!("give every row a TTL of {ttl}"),
                "The plan expires rows, and the table has no default TTL. Cassandra will then \
                 delete them. Leave this if each write sets its own."
                    .to_owned(),
            ),
            Some(ttl) => (
                format!("expire rows after {ttl}, not {own}"),
                "That is the plan’s retention. Rows already written keep the TTL that they have."
                    .to_owned(),
            ),
            None => {
                (format!("remove its TTL of {own}"), "The plan keeps rows for ever.".to_owned())
            }
        };
        let label = if has_none { "Rows never expire" } else { "Keep its TTL" };
        Some(Proposal {
            id: "ttl",
            subject: "TTL",
            what,
            why,
            effect: Effect::Set(Property::seconds(
                "default_time_to_live",
                planned.unwrap_or_default(),
            )),
            consent: Consent::Asked(Some(
                Change::new(label).then(settings::ttl(self.case.id, self.options())),
            )),
        })
    }

    fn grace(&self) -> Option<Proposal> {
        let (planned, own) =
            (self.case.plan.compaction.grace, self.options().grace().or(DEFAULT_GRACE)?);
        // A grace that was cut to suit a TTL is not safe without one.
        if self.cannot_expire() || (planned.0.round() == own.0 && !self.is_a_stand_in) {
            return None;
        }
        let why = if planned < own {
            "The plan frees the disk that soon. It is safe if every row has the plan’s TTL, or if \
             repair runs that often. Otherwise deleted rows can return."
        } else {
            "That is what the plan allows for a replica to learn of a delete."
        };
        Some(Proposal {
            id: "grace",
            subject: "grace period",
            what: format!("keep deleted and expired rows for {planned}, not {own}"),
            why: why.to_owned(),
            effect: Effect::Set(Property::seconds("gc_grace_seconds", planned)),
            consent: Consent::Asked(Some(
                Change::new("Keep its grace period")
                    .then(settings::grace(self.case.id, self.options())),
            )),
        })
    }

    fn compaction(&self) -> Option<Proposal> {
        let (mut planned, mut window) =
            (self.case.plan.compaction.strategy, self.case.plan.compaction.window);
        if planned == Strategy::Twcs && self.cannot_expire() {
            (planned, window) = (compaction::tiered(self.engine()), None);
        }
        let own = settings::strategy(self.options())?;
        let has_its_window = self.options().window().is_none_or(|own| Some(own) == window);
        let is_alike = own == planned || (own.is_leveled() && planned.is_leveled());
        if is_alike && has_its_window && !self.is_a_stand_in {
            return None;
        }
        let is_kept = |key: &Scalar| {
            let is_of_a_window = key.is("class") || key.spelled.contains("compaction_window");
            (is_alike && !is_of_a_window) || OF_ANY_STRATEGY.iter().any(|name| key.is(name))
        };
        let old = self.options().get("compaction").map(Setting::entries).unwrap_or_default();
        let mut entries = strategy_entries(planned, window, self.engine());
        entries.extend(old.iter().filter(|(key, _)| is_kept(key)).cloned());
        let in_words = |strategy, window: Option<Seconds>| {
            let windows = window.map(|window| format!(" with windows of {window}"));
            compaction::name(strategy, self.engine()).to_owned() + &windows.unwrap_or_default()
        };
        let keep = settings::compaction(self.case.id, self.case.table.kind(), self.options());
        let why = match planned {
            Strategy::Twcs if is_alike => "Those are the windows that the plan is sized for.",
            Strategy::Twcs => {
                "It drops expired rows a file at a time. It suits only rows that are appended, all \
                 with one TTL."
            }
            Strategy::Leveled | Strategy::Lcs => {
                "It leaves the fewest old versions of a row on disk."
            }
            Strategy::Ucs | Strategy::Stcs => "That is the strategy that the plan is sized for.",
        };
        Some(Proposal {
            id: "compaction",
            subject: "compaction",
            what: match window.zip(self.options().window()) {
                Some((window, own)) => format!("use windows of {window}, not {own}"),
                None => format!(
                    "use {}, not {}",
                    in_words(planned, window),
                    in_words(own, self.options().window())
                ),
            },
            why: why.to_owned(),
            effect: Effect::Set(Property::new("compaction", Setting::Map(entries))),
            consent: Consent::Asked(Some(Change::new("Keep its compaction").then(keep))),
        })
    }

    fn tombstone_gc(&self) -> Option<Proposal> {
        let mode = self.options().get("tombstone_gc").and_then(|setting| setting.value_of("mode"));
        let expires = self.case.table.expires_by_itself() && !self.cannot_expire();
        let waits = matches!(mode, None | Some("repair" | "disabled"));
        let timeout = Setting::Map(vec![(Scalar::text("mode"), Scalar::text("timeout"))]);
        (self.engine() == Engine::ScyllaDb && expires && waits).then(|| Proposal {
            id: "tombstone_gc",
            subject: "clearing",
            what: "clear expired rows once their grace is over".to_owned(),
            why: "ScyllaDB would otherwise wait for a repair, and the plan’s disk would not hold."
                .to_owned(),
            effect: Effect::Set(Property::new("tombstone_gc", timeout)),
            consent: Consent::Asked(None),
        })
    }

    fn compressor(&self) -> Option<Proposal> {
        let (chosen, own) = (sizing::codec(self.case, self.table), self.options().codec());
        let class = if chosen == Codec::Lz4 { "LZ4Compressor" } else { "ZstdCompressor" };
        let mut entries = vec![(Scalar::text(self.compressor_key()), Scalar::text(class))];
        let chunk = self.options().chunk_kib().map(|kib| Scalar::number(kib.into()));
        entries.extend(chunk.map(|kib| (Scalar::text("chunk_length_in_kb"), kib)));
        let undo = Change::new("Take back the compressor and its ratio")
            .clear(self.case.field(TableKey::Compressor));
        let family = self.case.id.0..self.case.whole.scenario.followers(self.case.id).end;
        let undo = family.fold(undo, |undo, place| {
            undo.clear(TableKey::Compression.of(crate::plan::scenario::TableId(place)))
        });
        (chosen != own).then(|| Proposal {
            id: "compressor",
            subject: "compressor",
            what: format!("use {chosen}"),
            why: "The plan’s compression was measured with it. Files that exist keep theirs until \
                  they are compacted."
                .to_owned(),
            effect: Effect::Set(Property::new("compression", Setting::Map(entries))),
            consent: Consent::Chosen(undo),
        })
    }

    fn compressor_key(&self) -> &'static str {
        if self.engine() == Engine::ScyllaDb { "sstable_compression" } else { "class" }
    }

    fn compression_spelling(&self) -> Option<Proposal> {
        let (setting, own_key) = (self.options().get("compression")?, self.compressor_key());
        let is_scylladb = self.engine() == Engine::ScyllaDb;
        let refused: &[&str] = if is_scylladb {
            &["class", "enabled"]
        } else {
            &["sstable_compression", "chunk_length_kb"]
        };
        let refused = refused.iter().find(|key| setting.entry(key).is_some())?;
        let renamed = |(key, value): &(Scalar, Scalar)| {
            let key = match key.value.as_deref() {
                Some("class" | "sstable_compression") => Scalar::text(own_key),
                Some("chunk_length_kb") => Scalar::text("chunk_length_in_kb"),
                Some("enabled") => return None,
                _ => key.clone(),
            };
            Some((key, value.clone()))
        };
        let entries = match self.options().codec() {
            Codec::Off if is_scylladb => vec![(Scalar::text(own_key), Scalar::text(""))],
            Codec::Off => vec![(Scalar::text("enabled"), Scalar::text("false"))],
            _ => setting.entries().iter().filter_map(renamed).collect(),
        };
        Some(Proposal {
            id: "spelling",
            subject: "spelling",
            what: "state the same compression in this database’s words".to_owned(),
            why: format!("{} does not take '{refused}'.", self.engine().label()),
            effect: Effect::Respell(Property::new("compression", Setting::Map(entries))),
            consent: Consent::Needless,
        })
    }

    fn removed_options(&self) -> Option<Proposal> {
        let found: Vec<&str> =
            REMOVED_IN_4.into_iter().filter(|name| self.options().get(name).is_some()).collect();
        (self.engine() != Engine::ScyllaDb && !found.is_empty()).then(|| Proposal {
            id: "old_options",
            subject: "removal",
            what: format!("leave out {}", listed(&found)),
            why: "Cassandra 4.0 and later refuse the table otherwise.".to_owned(),
            effect: Effect::Remove(&REMOVED_IN_4),
            consent: Consent::Asked(None),
        })
    }
}

/// A strategy's class, with its scaling or its window.
pub fn strategy_entries(
    strategy: Strategy,
    window: Option<Seconds>,
    engine: Engine,
) -> Vec<(Scalar, Scalar)> {
    let (class, scaling) = match (strategy, engine) {
        (Strategy::Twcs, _) => ("TimeWindowCompactionStrategy", None),
        (Strategy::Leveled, Engine::Cassandra5) => ("UnifiedCompactionStrategy", Some("L10")),
        (Strategy::Leveled | Strategy::Lcs, _) => ("LeveledCompactionStrategy", None),
        (Strategy::Ucs, _) => ("UnifiedCompactionStrategy", None),
        (Strategy::Stcs, Engine::ScyllaDb) => ("IncrementalCompactionStrategy", None),
        (Strategy::Stcs, _) => ("SizeTieredCompactionStrategy", None),
    };
    let mut entries = vec![("class", Scalar::text(class))];
    entries.extend(scaling.map(|scaling| ("scaling_parameters", Scalar::text(scaling))));
    if let Some(Seconds(window)) = window {
        let whole = WINDOW_UNITS.into_iter().find(|(_, seconds)| is_whole(window / seconds));
        let (unit, seconds) = whole.unwrap_or(WINDOW_UNITS[2]);
        entries.push(("compaction_window_unit", Scalar::text(unit)));
        entries.push(("compaction_window_size", Scalar::number(window / seconds)));
    }
    entries.into_iter().map(|(key, value)| (Scalar::text(key), value)).collect()
}
