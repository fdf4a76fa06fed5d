//! A script that creates the planned table and runs an example insert and read, on Cassandra 4, 5 and ScyllaDB.

use chrono::{DateTime, Datelike, NaiveDate, Utc};

use super::literal::{EXAMPLE_TIME, example};
use super::name::{comment, identifier, string};
use super::table::{Column, Options, Role, Table, names};
use super::types::{Native, Type};
use crate::model::Plan;
use crate::model::compaction::{Compaction, Expiry};
use crate::model::limits::LONGEST_TTL;
use crate::scenario::{Draft, Key, Scenario};
use crate::units::print::{calendar_months, count};
use crate::units::{Amount, DAY, Unit, is_whole, round_down};

/// What `bucket_column` and `shard_column` hold to say that the table has none.
pub const NO_COLUMN: &str = "-";

/// A table, and which columns of its partition key are the bucket and the shard.
pub struct Design {
    pub table: Table,
    pub bucket: Option<String>,
    pub shard: Option<String>,
}

/// The table that stands in until the user gives their own.
pub fn starter_table() -> Design {
    let column = |name: &str, native, role| Column { name: name.to_owned(), kind: Type::Native(native), role };
    let columns = vec![
        column("key_id", Native::Uuid, Role::Partition),
        column("event_id", Native::Timeuuid, Role::Clustering { is_descending: true }),
        column("payload", Native::Text, Role::Regular),
    ];
    Design {
        table: Table { keyspace: None, name: "events".to_owned(), columns, options: Options::default() },
        bucket: None,
        shard: None,
    }
}

pub fn script(draft: &Draft, scenario: &Scenario, plan: &Plan, mut design: Design) -> String {
    let typed = |key| Some(draft.get(key).trim().to_owned()).filter(|name| !name.is_empty());
    let keyspace = typed(Key::Keyspace).or(design.table.keyspace.take()).unwrap_or_else(|| "app".to_owned());
    design.table.name = typed(Key::Table).unwrap_or(design.table.name);
    design.table.keyspace = Some(keyspace.clone());
    design.fit(plan);
    [
        create_keyspace(&keyspace, draft, scenario),
        create_table(scenario, plan, design.table.clone()),
        design.key_recipe(plan) + &design.insert(plan),
        design.read(plan, scenario.number(Key::Page).unwrap_or_default()),
    ]
    .join("\n")
}

fn create_keyspace(name: &str, draft: &Draft, scenario: &Scenario) -> String {
    let rfs: Vec<u32> = scenario.rfs().collect();
    let mut named = draft.get(Key::DcNames).split([',', ';']).map(str::trim).filter(|name| !name.is_empty()).peekable();
    let (mut note, mut factors) = (String::new(), Vec::new());
    if named.peek().is_none() && rfs.iter().all(|rf| *rf == rfs[0]) {
        note = comment("replication_factor gives every DC of the cluster this many replicas.");
        factors.push(format!("'replication_factor': {}", rfs[0]));
    } else if named.peek().is_none() {
        note = comment("Put your own DCs' names here, exactly as nodetool status prints them.");
        factors.extend(rfs.iter().zip(1..).map(|(rf, number)| format!("'dc{number}': {rf}")));
    } else {
        factors.extend(named.enumerate().map(|(dc, name)| format!("{}: {}", string(name), rfs[dc.min(rfs.len() - 1)])));
        if factors.len() != rfs.len() {
            note = comment(&format!("The plan has {} DCs, and {} are named.", rfs.len(), factors.len()));
        }
    }
    let factors = factors.join(", ");
    let replication = format!("{{'class': 'NetworkTopologyStrategy', {factors}}}");
    format!("{note}CREATE KEYSPACE IF NOT EXISTS {}\n  WITH replication = {replication};\n", identifier(name))
}

/// The table with the plan's TTL, grace and compaction.
fn create_table(scenario: &Scenario, plan: &Plan, mut table: Table) -> String {
    let Compaction { grace, expiry } = plan.compaction;
    // A grace that was cut to suit a TTL is not safe without one.
    (table.options.ttl, table.options.window, table.options.grace) = (None, None, expiry.is_none().then_some(grace));
    let reason = match expiry {
        _ if table.has_counters() => "A counter table cannot have a TTL",
        None => "Nothing expires",
        Some(expiry) if expiry.ttl > LONGEST_TTL => "Cassandra refuses a TTL above 20 years",
        Some(Expiry { ttl, window, .. }) => {
            (table.options.ttl, table.options.window, table.options.grace) = (Some(ttl), Some(window), Some(grace));
            let note = format!("Rows live {ttl}, with {grace} of grace. Append only, and give every row this TTL.");
            // ScyllaDB would otherwise wait for a repair, not for grace, and the plan's disk would not hold.
            return comment(&note)
                + &table.definition(scenario.is_scylladb().then_some("tombstone_gc = {'mode': 'timeout'}"));
        }
    };
    let class = match scenario.choice(Key::Engine) {
        "cassandra5" => "UnifiedCompactionStrategy",
        "cassandra4" => "SizeTieredCompactionStrategy",
        _ => "IncrementalCompactionStrategy",
    };
    comment(&format!("{reason}, so TWCS would drop nothing."))
        + &table.definition(Some(&format!("compaction = {{'class': '{class}'}}")))
}

impl Design {
    /// A user's table, with the bucket and shard columns that they named, or else those whose names suggest it.
    pub fn of(table: Table, draft: &Draft) -> Self {
        let find = |key, words: &[&str], taken: Option<&String>| {
            let mut free = table.partition_key().filter(|column| Some(&column.name) != taken);
            let suggests = |column: &&Column| {
                let name = column.name.to_lowercase();
                let is_a_time =
                    key == Key::BucketColumn && matches!(column.kind.native(), Some(Native::Date | Native::Timestamp));
                is_a_time
                    || name
                        .split('_')
                        .any(|part| words.iter().any(|word| part.starts_with(word) || part.ends_with(word)))
            };
            let named =
                table.partition_key().find(|column| column.name == draft.get(key) && Some(&column.name) != taken);
            named
                .or_else(|| free.find(suggests).filter(|_| draft.get(key) != NO_COLUMN))
                .map(|column| column.name.clone())
        };
        let times = ["day", "date", "month", "hour", "week", "year", "minute", "period", "window", "yyyy"];
        let bucket =
            find(Key::BucketColumn, &times, None).or_else(|| find(Key::BucketColumn, &["bucket", "partition"], None));
        let shard = find(Key::ShardColumn, &["shard", "salt", "bucket"], bucket.as_ref());
        Self { table, bucket, shard }
    }

    /// Adds the bucket and shard columns that the plan needs, and widens those that cannot hold its values.
    fn fit(&mut self, plan: &Plan) {
        use Native::{Ascii, Bigint, Date, Int, Smallint, Text, Timestamp, Tinyint, Varint};
        // A partition without clustering columns holds one row, and cannot outgrow anything.
        if self.table.clustering().next().is_none() {
            (self.bucket, self.shard) = (None, None);
            return;
        }
        let (width, shards) = (plan.partition.bucket.value, plan.partition.shards);
        self.bucket = Some(self.key_column(self.bucket.clone(), "bucket", Timestamp, |native| {
            matches!(native, Timestamp | Text | Ascii | Bigint | Varint)
                || (native == Int && width > 1.0)
                || (native == Date && is_whole(width / DAY))
        }));
        if shards > 1.0 || self.shard.is_some() {
            let widest = if shards > f64::from(i32::MAX) { Bigint } else { Int };
            self.shard = Some(self.key_column(self.shard.clone(), "shard", widest, |native| {
                matches!(native, Text | Ascii | Bigint | Varint)
                    || native == widest
                    || (native == Smallint && shards <= 32_768.0)
                    || (native == Tinyint && shards <= 128.0)
            }));
        }
    }

    fn key_column(
        &mut self,
        existing: Option<String>,
        new_name: &str,
        kind: Native,
        suits: impl Fn(Native) -> bool,
    ) -> String {
        let columns = &mut self.table.columns;
        if let Some(column) = columns.iter_mut().find(|column| Some(&column.name) == existing.as_ref()) {
            if !column.kind.native().is_some_and(suits) {
                column.kind = Type::Native(kind);
            }
            return column.name.clone();
        }
        let mut name = new_name.to_owned();
        while columns.iter().any(|column| column.name == name) {
            name.push('_');
        }
        let end_of_key = columns.iter().filter(|column| column.role == Role::Partition).count();
        columns.insert(end_of_key, Column { name: name.clone(), kind: Type::Native(kind), role: Role::Partition });
        name
    }

    fn column(&self, name: Option<&String>) -> Option<&Column> {
        self.table.columns.iter().find(|column| Some(&column.name) == name)
    }

    fn key_recipe(&self, plan: &Plan) -> String {
        let Some(bucket) = self.column(self.bucket.as_ref()) else { return String::new() };
        let recipe = |width: Amount| {
            let is_number = matches!(bucket.kind.native(), Some(Native::Int | Native::Bigint | Native::Varint));
            match (width.unit, calendar_months(width.value), is_number) {
                (Unit::Calendar, 1 | 3 | 12, false) => {
                    format!("the start of the row's {}, in UTC", &width.to_string()[2..])
                }
                (Unit::Calendar, months, false) => {
                    format!("the start of month m - m % {months}, where m = 12 * year + month - 1, in UTC")
                }
                (Unit::Calendar, months, true) => format!("floor((12 * year + month - 1) / {months}), in UTC"),
                (_, _, false) => {
                    format!("t - t % {:.0}, where t is the row's time in seconds since 1970 ({width})", width.value)
                }
                (_, _, true) => {
                    format!("floor(t / {:.0}), where t is the row's time in seconds since 1970 ({width})", width.value)
                }
            }
        };
        let mut text = comment(&format!("{} = {}.", names([bucket]), recipe(plan.partition.bucket)));
        if let Some(ordinary) = plan.reads.ordinary {
            let daily = count(round_down(ordinary.holds_up_to.0 * DAY));
            text +=
                &comment(&format!("That is for hot keys. For a key of up to {daily} rows a day, use one shard and"));
            text += &comment(&format!("{} = {}.", names([bucket]), recipe(ordinary.bucket)));
            text += &comment("Record when each key changes scheme, so that readers can follow it.");
        }
        text + &comment(&match self.column(self.shard.as_ref()) {
            Some(shard) => format!(
                "{} = hash({}) % {:.0}, never negative. Hash the row, not the key, or a hot key stays on one shard.",
                names([shard]),
                names(self.table.clustering()),
                plan.partition.shards
            ),
            None => "One partition per bucket is enough, so there is no shard column.".to_owned(),
        })
    }

    fn value(&self, column: &Column, plan: &Plan) -> String {
        let native = column.kind.native();
        let is_text = matches!(native, Some(Native::Text | Native::Ascii));
        if self.shard.as_ref() == Some(&column.name) {
            return if is_text { "'0'" } else { "0" }.to_owned();
        }
        if self.bucket.as_ref() != Some(&column.name) {
            return example(&column.kind);
        }
        let (number, start) = example_bucket(plan.partition.bucket);
        match native {
            Some(Native::Date) => string(&start.date_naive().to_string()),
            Some(Native::Int | Native::Bigint | Native::Varint) => number.to_string(),
            _ => string(&format!("{}+0000", start.naive_utc())),
        }
    }

    fn matches<'c>(&self, columns: impl Iterator<Item = &'c Column>, plan: &Plan) -> String {
        columns
            .map(|column| format!("{} = {}", names([column]), self.value(column, plan)))
            .collect::<Vec<_>>()
            .join("\n  AND ")
    }

    fn insert(&self, plan: &Plan) -> String {
        let Table { columns, .. } = &self.table;
        let counters = columns.iter().filter(|column| column.kind.native() == Some(Native::Counter));
        let increments: Vec<String> = counters.map(|counter| format!("{0} = {0} + 1", names([counter]))).collect();
        if !increments.is_empty() {
            let is_all_static = !columns.iter().any(|column| column.role == Role::Regular);
            let key = columns
                .iter()
                .filter(|column| column.role == Role::Partition || (column.role.is_key() && !is_all_static));
            return format!(
                "UPDATE {} SET {}\nWHERE {};\n",
                self.table.qualified_name(),
                increments.join(", "),
                self.matches(key, plan)
            );
        }
        let values: Vec<String> = columns.iter().map(|column| self.value(column, plan)).collect();
        format!(
            "INSERT INTO {} ({})\nVALUES (\n  {}\n);\n",
            self.table.qualified_name(),
            names(columns),
            values.join(",\n  ")
        )
    }

    fn read(&self, plan: &Plan, page: f64) -> String {
        let how = match (&self.bucket, plan.partition.shards > 1.0) {
            (None, _) => String::new(),
            (_, true) => comment(
                "Read every shard in parallel and merge. Go back a bucket until the page is full or the TTL is reached.",
            ),
            (_, false) => comment("Go back a bucket at a time until the page is full or the TTL is reached."),
        };
        let key = self.matches(self.table.partition_key(), plan);
        format!("{how}SELECT * FROM {}\nWHERE {key}\nLIMIT {page:.0};\n", self.table.qualified_name())
    }
}

/// The number and the start of the bucket that the example row falls in.
fn example_bucket(width: Amount) -> (i64, DateTime<Utc>) {
    let at = |seconds| DateTime::from_timestamp(seconds, 0).unwrap_or_default();
    if width.unit != Unit::Calendar {
        let seconds = width.value.round() as i64;
        return (EXAMPLE_TIME / seconds, at(EXAMPLE_TIME - EXAMPLE_TIME % seconds));
    }
    let (time, months) = (at(EXAMPLE_TIME), calendar_months(width.value) as i32);
    let number = (12 * time.year() + time.month0() as i32) / months;
    let first = NaiveDate::from_ymd_opt(number * months / 12, (number * months % 12) as u32 + 1, 1).unwrap_or_default();
    (number.into(), first.and_time(chrono::NaiveTime::MIN).and_utc())
}
