//! Judges a primary key by rules, so that any key which meets them is right.

use crate::base::units::print::{count, counted, listed};
use crate::base::units::{Bytes, Rate, Seconds, exceeds, round_up};
use crate::plan::scenario::{Scenario, TableId, TableKey, TableKind};
use crate::plan::table::partition::LADDER;
use crate::plan::table::workload::rates;

/// The two columns that any table may add to its partition key.
pub const BUCKET: &str = "bucket";
/// See [`BUCKET`].
pub const SHARD: &str = "shard";
/// The type of an id that sorts by time.
pub const TIMEUUID: &str = "timeuuid";
/// A query reads every shard, so there can be no more than this.
pub const MOST_SHARDS: f64 = 128.0;

/// A drill's data, and what is asked of it.
pub struct Design {
    pub columns: &'static [Column],
    /// The columns that together tell one row from all others.
    pub identity: &'static [&'static str],
    /// One for each main query.
    pub tables: &'static [Stored],
    /// Questions for a search index or a warehouse.
    pub other_queries: [&'static str; 2],
}

/// A column of the prompt's data.
pub struct Column {
    pub name: &'static str,
    /// Its CQL type.
    pub kind: &'static str,
    pub spread: Spread,
}

/// How the rows fall among a column's values.
#[derive(Clone, Copy, PartialEq)]
pub enum Spread {
    /// Its busiest value is the scenario's busiest key.
    Busiest,
    /// Its commonest value has this share of the rows.
    Share(f64),
    /// Each row has its own.
    Unique,
    Time,
    /// It is read, and may change. No query knows it beforehand.
    Value,
}

/// A table, for one query.
pub struct Stored {
    pub name: &'static str,
    pub query: Query,
}

/// What a query knows, and the order that it wants.
pub struct Query {
    pub text: &'static str,
    pub given: &'static [&'static str],
    pub order: Option<&'static str>,
}

/// A primary key, in which no column comes twice.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Key {
    pub partition: Vec<&'static str>,
    pub clustering: Vec<&'static str>,
}

/// A rule that a key breaks, with what then happens.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Breach {
    #[error("The query does not know {0}, so it would have to read every partition.")]
    Scans(String),
    #[error(
        "The query picks rows by {0}, which must be in the partition key or first in the \
         clustering order. Otherwise it reads other rows and throws them away."
    )]
    Filters(String),
    #[error("Rows come back in clustering order, and the query wants them by {0}.")]
    Unordered(&'static str),
    #[error("Two rows could have the same key, and one would replace the other. It needs {0}.")]
    Overwrites(String),
    #[error(
        "A row’s key cannot change, so each new value of {0} would add a row and leave the old \
         one."
    )]
    Duplicates(&'static str),
    #[error(
        "The busiest partition takes {0} writes, all on the same few nodes. Only shards spread \
         that."
    )]
    Hot(Rate),
    #[error("The busiest partition comes to {0}, in {1}.")]
    Unbounded(Bytes, String),
}

impl Design {
    /// The names that a key may use.
    pub fn names(&self) -> Vec<&'static str> {
        self.columns.iter().map(|column| column.name).chain([BUCKET, SHARD]).collect()
    }

    /// Every rule that a key breaks for a table, the most basic first.
    pub fn breaches(&self, table: &Stored, key: &Key, scenario: &Scenario) -> Vec<Breach> {
        let is_state = scenario.table(TableId::FIRST).kind() == TableKind::State;
        let changes =
            |name: &&str| is_state && (*name == BUCKET || self.spread(name) == Some(Spread::Value));
        let whole = [key.partition.clone(), key.clustering.clone()].concat();
        let missing: Vec<&str> =
            self.identity.iter().copied().filter(|it| !whole.contains(it)).collect();
        let mut breaches = Vec::from_iter(self.misses_its_query(&table.query, key));
        breaches.extend((!missing.is_empty()).then(|| Breach::Overwrites(listed(&missing))));
        breaches.extend(whole.into_iter().find(changes).map(Breach::Duplicates));
        breaches.extend(self.overload(&key.partition, scenario));
        breaches
    }

    /// The simplest key that meets the rules. A series that goes on for as long as its key is
    /// there has a bucket even so, which keeps a partition within a few compaction windows.
    pub fn model(&self, table: &Stored, scenario: &Scenario) -> Key {
        let Query { given, order, .. } = table.query;
        let is_new = |name: &&str| !given.contains(name) && Some(*name) != order;
        let clustering: Vec<&str> =
            order.into_iter().chain(self.identity.iter().copied().filter(is_new)).collect();
        let with = |more: &[&'static str]| Key {
            partition: [given, more].concat(),
            clustering: clustering.clone(),
        };
        let goes_on = given.iter().all(|name| self.spread(name) == Some(Spread::Busiest));
        let is_right = |key: &Key| self.breaches(table, key, scenario).is_empty();
        let mut simpler = [with(&[]), with(&[BUCKET])].into_iter().skip(goes_on.into());
        simpler.find(is_right).unwrap_or(with(&[BUCKET, SHARD]))
    }

    /// A table with this key and these options, as CQL.
    pub fn cql(&self, table: &Stored, key: &Key, options: &[String]) -> String {
        let added = [(BUCKET, "timestamp"), (SHARD, "int")]
            .into_iter()
            .filter(|it| key.partition.contains(&it.0));
        let columns = self.columns.iter().map(|column| (column.name, column.kind)).chain(added);
        // Beside a counter there can be only its key.
        let counts = self.columns.iter().any(|column| column.kind == "counter");
        let is_kept = |(name, kind): &(&str, &str)| {
            !counts
                || *kind == "counter"
                || key.partition.contains(name)
                || key.clustering.contains(name)
        };
        let lines: String =
            columns.filter(is_kept).map(|(name, kind)| format!("  {name} {kind},\n")).collect();
        let clustering: String = key.clustering.iter().map(|name| format!(", {name}")).collect();
        let direction = |name: &&str| {
            format!("{name} {}", if self.sorts_for(&table.query, name) { "DESC" } else { "ASC" })
        };
        let order: Vec<String> = key.clustering.iter().map(direction).collect();
        let order =
            (!order.is_empty()).then(|| format!("CLUSTERING ORDER BY ({})", order.join(", ")));
        let options: Vec<String> = order.into_iter().chain(options.iter().cloned()).collect();
        format!(
            "CREATE TABLE {} (\n{lines}  PRIMARY KEY (({}){clustering})\n){}{};\n",
            table.name,
            key.partition.join(", "),
            if options.is_empty() { "" } else { " WITH " },
            options.join("\n  AND ")
        )
    }

    fn spread(&self, name: &str) -> Option<Spread> {
        self.columns.iter().find(|column| column.name == name).map(|column| column.spread)
    }

    /// With a bucket and shards at their best: the narrowest, and as many as a query can read.
    fn overload(&self, partition: &[&str], scenario: &Scenario) -> Vec<Breach> {
        let (table, rates) = (scenario.table(TableId::FIRST), rates(scenario, TableId::FIRST));
        let of_a_column = |name: &&str| match self.spread(name) {
            Some(Spread::Busiest) => rates.hot.unwrap_or(rates.peak) / rates.peak,
            Some(Spread::Share(share)) => share,
            Some(Spread::Unique | Spread::Time) => 0.0,
            Some(Spread::Value) | None => 1.0,
        };
        let share = partition.iter().map(of_a_column).fold(1.0, f64::min);
        let (rate, shards) =
            (rates.peak * share, if partition.contains(&SHARD) { MOST_SHARDS } else { 1.0 });
        let has_a_bucket = partition.contains(&BUCKET);
        let (rows, span) = match table.ttl() {
            _ if table.kind() == TableKind::State => {
                (share * scenario.number(TableKey::Holds.first()).unwrap_or(0.0), None)
            }
            _ if has_a_bucket => (rate.0 * LADDER[0].value, Some(Seconds(LADDER[0].value))),
            // No key keeps up more than the whole table's average for long.
            ttl => (rate.0.min(rates.average.0) * ttl.unwrap_or_default().0, ttl),
        };
        let most = table.partition_rows().min(table.partition_size() / table.row());
        let unbounded = exceeds(rows / shards, most).then(|| {
            let within = span.map(|span| format!(" over {span}"));
            let split = (shards > 1.0).then(|| format!(", even on {} shards", count(shards)));
            let held = format!("{} of {}", counted(round_up(rows / shards), "row"), table.row());
            let when: String = within.into_iter().chain(split).collect();
            Breach::Unbounded(table.row() * (rows / shards), held + &when)
        });
        let hot = exceeds(rate.0 / shards, table.partition_writes().0).then_some(Breach::Hot(rate));
        unbounded.into_iter().chain(hot).collect()
    }

    /// A query can walk buckets in its order, and can read every shard.
    fn misses_its_query(&self, query: &Query, key: &Key) -> Option<Breach> {
        let can_name = |name: &&str| {
            query.given.contains(name)
                || *name == SHARD
                || (*name == BUCKET && query.order.is_some())
        };
        let unknown: Vec<&str> =
            key.partition.iter().copied().filter(|name| !can_name(name)).collect();
        if !unknown.is_empty() {
            return Some(Breach::Scans(listed(&unknown)));
        }
        let known = key.clustering.iter().take_while(|name| query.given.contains(name)).count();
        let is_used =
            |name: &&str| key.partition.contains(name) || key.clustering[..known].contains(name);
        let unused: Vec<&str> = query.given.iter().copied().filter(|name| !is_used(name)).collect();
        if !unused.is_empty() {
            return Some(Breach::Filters(listed(&unused)));
        }
        let is_in_order = key.clustering.get(known).is_some_and(|name| self.sorts_for(query, name));
        query.order.filter(|_| !is_in_order).map(Breach::Unordered)
    }

    /// Whether a column gives the order that a query wants.
    fn sorts_for(&self, query: &Query, name: &str) -> bool {
        let is_by_time = |column: &Column| column.name == name && column.kind == TIMEUUID;
        query.order.is_some_and(|order| order == name || self.columns.iter().any(is_by_time))
    }
}
