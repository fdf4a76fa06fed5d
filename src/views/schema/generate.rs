//! A script that creates the planned table and runs an example insert and read, on Cassandra 4, 5
//! and ScyllaDB.

use chrono::{DateTime, Datelike, NaiveDate, Utc};

use super::design::Design;
use super::literal::{EXAMPLE_TIME, example};
use crate::base::units::print::{calendar_months, count};
use crate::base::units::{Amount, DAY, Unit, round_down};
use crate::formats::cql::name::{comment, identifier, string};
use crate::formats::cql::table::{Column, Role, Table, names};
use crate::formats::cql::types::Native;
use crate::plan::Plan;
use crate::plan::limits::LONGEST_TTL;
use crate::plan::scenario::{ClusterKey, Draft, Engine, FieldId, Scenario, TableKey};
use crate::plan::table::compaction::{Compaction, Expiry};

pub fn script(draft: &Draft, scenario: &Scenario, plan: &Plan, mut design: Design) -> String {
    let typed =
        |key: FieldId| Some(draft.get(key).trim().to_owned()).filter(|name| !name.is_empty());
    let keyspace = typed(FieldId::Cluster(ClusterKey::Keyspace))
        .or(design.table.keyspace.take())
        .unwrap_or_else(|| "app".to_owned());
    design.table.name = typed(TableKey::Name.first()).unwrap_or(design.table.name);
    design.table.keyspace = Some(keyspace.clone());
    design.fit(plan);
    [
        create_keyspace(&keyspace, draft, scenario),
        create_table(scenario, plan, design.table.clone()),
        design.key_recipe(plan) + &design.insert(plan),
        design.read(plan, scenario.number(TableKey::Page).unwrap_or_default()),
    ]
    .join("\n")
}

fn create_keyspace(name: &str, draft: &Draft, scenario: &Scenario) -> String {
    let rfs: Vec<u32> = scenario.cluster.rfs().collect();
    let mut named = draft
        .get(ClusterKey::DcNames)
        .split([',', ';'])
        .map(str::trim)
        .filter(|name| !name.is_empty())
        .peekable();
    let (mut note, mut factors) = (String::new(), Vec::new());
    if named.peek().is_none() && rfs.iter().all(|rf| *rf == rfs[0]) {
        note = comment("replication_factor gives every DC of the cluster this many replicas.");
        factors.push(format!("'replication_factor': {}", rfs[0]));
    } else if named.peek().is_none() {
        note = comment("Put your own DCs' names here, exactly as nodetool status prints them.");
        factors.extend(rfs.iter().zip(1..).map(|(rf, number)| format!("'dc{number}': {rf}")));
    } else {
        factors.extend(
            named
                .enumerate()
                .map(|(dc, name)| format!("{}: {}", string(name), rfs[dc.min(rfs.len() - 1)])),
        );
        if factors.len() != rfs.len() {
            note = comment(&format!(
                "The plan has {} DCs, and {} are named.",
                rfs.len(),
                factors.len()
            ));
        }
    }
    let factors = factors.join(", ");
    let replication = format!("{{'class': 'NetworkTopologyStrategy', {factors}}}");
    format!(
        "{note}CREATE KEYSPACE IF NOT EXISTS {}\n  WITH replication = {replication};\n",
        identifier(name)
    )
}

/// The table with the plan's TTL, grace and compaction.
fn create_table(scenario: &Scenario, plan: &Plan, mut table: Table) -> String {
    let Compaction { grace, expiry } = plan.compaction;
    // A grace that was cut to suit a TTL is not safe without one.
    (table.options.ttl, table.options.window, table.options.grace) =
        (None, None, expiry.is_none().then_some(grace));
    let reason = match expiry {
        _ if table.has_counters() => "A counter table cannot have a TTL",
        None => "Nothing expires",
        Some(expiry) if expiry.ttl > LONGEST_TTL => "Cassandra refuses a TTL above 20 years",
        Some(Expiry { ttl, window, .. }) => {
            (table.options.ttl, table.options.window, table.options.grace) =
                (Some(ttl), Some(window), Some(grace));
            let note = format!(
                "Rows live {ttl}, with {grace} of grace. Append only, and give every row this TTL."
            );
            // ScyllaDB would otherwise wait for a repair, not for grace, and the plan's disk would
            // not hold.
            return comment(&note)
                + &table.definition(
                    scenario.cluster.is_scylladb().then_some("tombstone_gc = {'mode': 'timeout'}"),
                );
        }
    };
    let class = match scenario.cluster.engine() {
        Engine::Cassandra5 => "UnifiedCompactionStrategy",
        Engine::Cassandra4 => "SizeTieredCompactionStrategy",
        Engine::ScyllaDb => "IncrementalCompactionStrategy",
    };
    comment(&format!("{reason}, so TWCS would drop nothing."))
        + &table.definition(Some(&format!("compaction = {{'class': '{class}'}}")))
}

impl Design {
    fn column(&self, name: Option<&String>) -> Option<&Column> {
        self.table.columns.iter().find(|column| Some(&column.name) == name)
    }

    fn key_recipe(&self, plan: &Plan) -> String {
        let Some(bucket) = self.column(self.bucket.as_ref()) else { return String::new() };
        let recipe = |width: Amount| {
            let is_number =
                matches!(bucket.kind.native(), Some(Native::Int | Native::Bigint | Native::Varint));
            match (width.unit, calendar_months(width.value), is_number) {
                (Unit::Calendar, 1 | 3 | 12, false) => {
                    format!("the start of the row's {}, in UTC", &width.to_string()[2..])
                }
                (Unit::Calendar, months, false) => {
                    format!(
                        "the start of month m - m % {months}, where m = 12 * year + month - 1, in \
                         UTC"
                    )
                }
                (Unit::Calendar, months, true) => {
                    format!("floor((12 * year + month - 1) / {months}), in UTC")
                }
                (_, _, false) => {
                    format!(
                        "t - t % {:.0}, where t is the row's time in seconds since 1970 ({width})",
                        width.value
                    )
                }
                (_, _, true) => {
                    format!(
                        "floor(t / {:.0}), where t is the row's time in seconds since 1970 \
                         ({width})",
                        width.value
                    )
                }
            }
        };
        let mut text =
            comment(&format!("{} = {}.", names([bucket]), recipe(plan.partition.bucket)));
        if let Some(ordinary) = plan.reads.ordinary {
            let daily = count(round_down(ordinary.holds_up_to.0 * DAY));
            text += &comment(&format!(
                "That is for hot keys. For a key of up to {daily} rows a day, use one shard and"
            ));
            text += &comment(&format!("{} = {}.", names([bucket]), recipe(ordinary.bucket)));
            text += &comment("Record when each key changes scheme, so that readers can follow it.");
        }
        text + &comment(&match self.column(self.shard.as_ref()) {
            Some(shard) => format!(
                "{} = hash({}) % {:.0}, never negative. Hash the row, not the key, or a hot key \
                 stays on one shard.",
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
        let counters =
            columns.iter().filter(|column| column.kind.native() == Some(Native::Counter));
        let increments: Vec<String> =
            counters.map(|counter| format!("{0} = {0} + 1", names([counter]))).collect();
        if !increments.is_empty() {
            let is_all_static = !columns.iter().any(|column| column.role == Role::Regular);
            let key = columns.iter().filter(|column| {
                column.role == Role::Partition || (column.role.is_key() && !is_all_static)
            });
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
                "Read every shard in parallel and merge. Go back a bucket until the page is full \
                 or the TTL is reached.",
            ),
            (_, false) => {
                comment("Go back a bucket at a time until the page is full or the TTL is reached.")
            }
        };
        let key = self.matches(self.table.partition_key(), plan);
        format!(
            "{how}SELECT * FROM {}\nWHERE {key}\nLIMIT {page:.0};\n",
            self.table.qualified_name()
        )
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
    let first = NaiveDate::from_ymd_opt(number * months / 12, (number * months % 12) as u32 + 1, 1)
        .unwrap_or_default();
    (number.into(), first.and_time(chrono::NaiveTime::MIN).and_utc())
}
