//! The plan as a script for latte. It holds numbers, and names cut down to letters and digits, so
//! nothing that a user wrote can become code.

use super::mix::{Kind, Mix, SLOTS};
use super::names::keyspace;
use crate::base::units::Rate;
use crate::plan::TableCase;
use crate::plan::scenario::{TableKind, Write};
use crate::views::pastes::Pastes;
use crate::views::{Analysis, schema};

/// What the script holds before its tables.
const HELPERS: &str = include_str!("helpers.rn");
const LONGEST_NAME: usize = 30;
/// Partitions are not taken to be longer than this on the busiest key's word alone.
const LONGEST_ORDINARY: f64 = 100.0;
/// A query names no more partitions than this.
const MOST_PARTITIONS: f64 = 100.0;
/// How much better than planned a table may compress.
const MOST_FLATTERY: f64 = 1.12;
/// Zstd squeezes random letters to this share. LZ4 cannot.
const LETTERS_UNDER_ZSTD: f64 = 0.83;

/// What a row and a partition take beside their text, raw and once compressed, as measured.
const OF_A_ROW: [f64; 2] = [11.0, 8.0];
const OF_A_PLACE: [f64; 2] = [9.0, 4.0];
const OF_A_PARTITION: [f64; 2] = [23.0, 9.0];
const OF_A_BUCKET: [f64; 2] = [21.0, 2.0];

/// A planned table as the script has it.
struct StandIn<'c> {
    case: TableCase<'c>,
    name: String,
    /// With its keyspace.
    table: String,
    /// The rows of an ordinary partition, where it has several.
    rows: Option<f64>,
    options: String,
    is_under_zstd: bool,
}

/// The whole script.
pub fn script(analysis: &Analysis, pastes: &mut Pastes) -> String {
    let (mix, keyspace) = (Mix::of(analysis), keyspace(analysis));
    let is_used = |case: &TableCase| mix.operations.iter().any(|it| it.table == case.id);
    let tables: Vec<StandIn> = analysis
        .case()
        .tables()
        .filter(is_used)
        .map(|case| StandIn::new(analysis, case, &keyspace, pastes))
        .collect();
    let stand_in =
        |id| tables.iter().find(|table| table.case.id == id).expect("every operation has one");
    let read: Vec<&StandIn> = mix
        .operations
        .iter()
        .filter(|it| it.kind == Kind::Read)
        .map(|it| stand_in(it.table))
        .collect();
    let on_disk: f64 =
        read.iter().map(|it| it.case.table.row().0 / it.case.table.compression()).sum();
    let rows =
        if read.is_empty() { 1e6 } else { (2.0 * analysis.cluster().ram().0 / on_disk).ceil() };

    let mut run = String::new();
    let mut first = 0;
    for operation in &mix.operations {
        let (name, slots) = (&stand_in(operation.table).name, operation.slots);
        let verb = ["write", "read", "delete"][operation.kind as usize];
        let writes =
            mix.operations.iter().find(|it| it.table == operation.table && it.kind == Kind::Write);
        let row = match operation.kind {
            Kind::Write => format!("ROWS + round * {slots} + slot - {first}"),
            _ => format!("earlier(i, ROWS + round * {})", writes.map_or(0, |it| it.slots)),
        };
        first += slots;
        run += &format!(
            "    if slot < {first} {{\n        return {verb}_{name}(db, {row}).await;\n    }}\n"
        );
    }
    let each = |part: &dyn Fn(&StandIn) -> String| tables.iter().map(part).collect::<String>();
    let load: String =
        read.iter().map(|it| format!("    write_{}(db, i).await?;\n", it.name)).collect();
    let replication = "{'class': 'NetworkTopologyStrategy', 'replication_factor': ${RF}}";
    [
        format!(
            "// A load test for latte, made by Ringsize. It touches only the keyspace \
             {keyspace}.\n"
        ),
        format!("const RF = latte::param!(\"rf\", {:.0});", analysis.cluster().rf()),
        format!(
            "// The rows that each table starts with, and the most that a state table has.\nconst \
             ROWS = latte::param!(\"rows\", {rows:.0});\n"
        ),
        HELPERS.to_owned(),
        format!(
            "pub async fn schema(db) {{\n    db.execute(`CREATE KEYSPACE {keyspace} WITH \
             replication = {replication}`).await?;\n{}}}\n",
            each(&|table| table.create())
        ),
        format!(
            "pub async fn prepare(db) {{\n    db.load_cycle_count = ROWS;\n{}}}\n",
            each(&|table| table.prepare())
        ),
        format!("pub async fn load(db, i) {{\n{load}}}\n"),
        format!(
            "// Each round of {SLOTS} requests has the plan's mix, shuffled.\npub async fn \
             run(db, i) {{\n    let round = i / {SLOTS};\n    let slot = i * 7919 % \
             {SLOTS};\n{run}}}\n"
        ),
        each(&|table| table.functions()),
    ]
    .join("\n")
}

impl<'c> StandIn<'c> {
    fn new(analysis: &Analysis, case: TableCase<'c>, keyspace: &str, pastes: &mut Pastes) -> Self {
        let letters = case.name().chars().filter(|it| it.is_ascii_alphanumeric() || *it == '_');
        let letters = letters.take(LONGEST_NAME).collect::<String>().to_lowercase();
        let rows = match case.plan.partition {
            Some(partition) => {
                let rows_of = |rate: Rate| rate.0 * partition.bucket.value / partition.shards;
                let busiest = case
                    .plan
                    .rates
                    .hot
                    .map_or(LONGEST_ORDINARY, |hot| rows_of(hot).min(LONGEST_ORDINARY));
                Some(case.plan.rates.typical.map_or(busiest, rows_of))
            }
            None => Some(case.table.page()).filter(|page| *page > 1.0),
        };
        let (options, is_under_zstd) = schema::planned_options(analysis, case, pastes);
        let rows = rows.map(|rows| rows.round().clamp(1.0, 1e6));
        let name = format!("t{}_{letters}", case.id.number());
        Self { case, table: format!("{keyspace}.{name}"), name, rows, options, is_under_zstd }
    }

    /// The columns of its partition key, and of its whole key.
    fn key(&self) -> (&'static [&'static str], &'static [&'static str]) {
        match (self.case.plan.partition, self.rows) {
            (Some(_), _) => (&["key", "bucket", "shard"], &["key", "bucket", "shard", "place"]),
            (None, Some(_)) => (&["key"], &["key", "place"]),
            (None, None) => (&["key"], &["key"]),
        }
    }

    fn counts(&self) -> bool {
        self.case.table.write() == Write::Counter
    }

    fn create(&self) -> String {
        let (partition, whole) = self.key();
        let column =
            |name: &&str| format!("{name} {}, ", if *name == "shard" { "int" } else { "bigint" });
        let (place, order) = match self.rows {
            Some(_) => (", place", "CLUSTERING ORDER BY (place DESC) AND "),
            None => ("", ""),
        };
        format!(
            "    db.execute(\"CREATE TABLE {} ({}payload {}, PRIMARY KEY (({}){place})) WITH \
             {order}{} AND compression = {}\").await?;\n",
            self.table,
            whole.iter().map(column).collect::<String>(),
            if self.counts() { "counter" } else { "text" },
            partition.join(", "),
            self.options,
            self.compression()
        )
    }

    fn prepare(&self) -> String {
        let ((partition, whole), table) = (self.key(), &self.table);
        let row = whole.iter().map(|name| format!("{name} = ?")).collect::<Vec<_>>().join(" AND ");
        let insert = format!(
            "INSERT INTO {table} ({}, payload) VALUES ({}?)",
            whole.join(", "),
            "?, ".repeat(whole.len())
        );
        let write = match self.case.table.write() {
            Write::Counter => format!("UPDATE {table} SET payload = payload + 1 WHERE {row}"),
            Write::Lwt => insert + " IF NOT EXISTS",
            Write::Plain => insert,
        };
        let among =
            if partition.len() > 1 { "key IN ? AND bucket = ? AND shard IN ?" } else { "key = ?" };
        let most = self.case.plan.query.map_or(1.0, |query| query.rows).ceil().clamp(1.0, 1e9);
        let read = format!("SELECT * FROM {table} WHERE {among} LIMIT {most:.0}");
        let statements = [
            ("write", write),
            ("read", read),
            ("delete", format!("DELETE FROM {table} WHERE {row}")),
        ];
        statements
            .map(|(verb, cql)| {
                format!("    db.prepare(\"{verb}_{}\", \"{cql}\").await?;\n", self.name)
            })
            .concat()
    }

    /// What a row takes beside its text, raw and compressed.
    fn overhead(&self) -> [f64; 2] {
        let is_a_series = self.case.plan.partition.is_some();
        [0, 1].map(|form| {
            let partition =
                OF_A_PARTITION[form] + if is_a_series { OF_A_BUCKET[form] } else { 0.0 };
            OF_A_ROW[form] + self.rows.map_or(partition, |rows| OF_A_PLACE[form] + partition / rows)
        })
    }

    /// A small row is mostly key and times, which compress however random its text is. Where that
    /// would flatter the plan, the table is stored as it is.
    fn compression(&self) -> String {
        let ([raw, compressed], table) = (self.overhead(), self.case.table);
        let least = table.row().0 / (table.row().0 - raw + compressed).max(1.0);
        let key =
            if self.case.whole.cluster().is_scylladb() { "sstable_compression" } else { "class" };
        match self.is_under_zstd {
            _ if least > table.compression() * MOST_FLATTERY
                && table.compression() <= MOST_FLATTERY =>
            {
                "{'enabled': false}".to_owned()
            }
            true => format!("{{'{key}': 'ZstdCompressor'}}"),
            false => format!("{{'{key}': 'LZ4Compressor'}}"),
        }
    }

    /// The letters of a row's text, and how many of them are random.
    fn payload(&self) -> (f64, f64) {
        let ([raw, compressed], table) = (self.overhead(), self.case.table);
        let letters = (table.row().0 - raw).round().max(0.0);
        let random = (table.row().0 / table.compression() - compressed)
            / if self.is_under_zstd { LETTERS_UNDER_ZSTD } else { 1.0 };
        (letters, random.round().clamp(0.0, letters))
    }

    /// The key of the nth row.
    fn key_of_a_row(&self) -> String {
        let plan = self.case.plan;
        let Some(partition) = plan.partition else {
            let row = match self.case.table.kind() {
                TableKind::State => {
                    format!("overwritten(n, {:.0})", plan.rows_today.clamp(1.0, 1e18))
                }
                _ => "n".to_owned(),
            };
            return self
                .rows
                .map_or(format!("[{row}]"), |rows| format!("[{row} / {rows:.0}, {row}]"));
        };
        let busiest = plan.rates.hot.map_or(0.0, |hot| (hot / plan.rates.average).min(1.0) * 1e6);
        let in_a_bucket = (plan.rates.average.0 * partition.bucket.value).ceil().clamp(1.0, 1e18);
        let rows = self.rows.unwrap_or(1.0);
        format!("series_key(n, {busiest:.0}, {in_a_bucket:.0}, {:.0}, {rows:.0})", partition.shards)
    }

    fn functions(&self) -> String {
        let (name, (letters, random)) = (&self.name, self.payload());
        let payload = match self.counts() {
            true => String::new(),
            false => format!("    values.push(padded(n, {random:.0}, {letters:.0}));\n"),
        };
        let partitions = match self.case.plan.partition {
            Some(partition) => {
                let read = self
                    .case
                    .plan
                    .query
                    .map_or(1.0, |query| query.partitions)
                    .ceil()
                    .min(MOST_PARTITIONS);
                format!(
                    "partitions(key_{name}(n), {:.0}, {read:.0})",
                    partition.shards.min(MOST_PARTITIONS)
                )
            }
            None => format!("[key_{name}(n)[0]]"),
        };
        let request = |verb: &str, before: &str, values: &str| {
            format!(
                "async fn {verb}_{name}(db, n) {{\n{before}    \
                 db.execute_prepared(\"{verb}_{name}\", {values}).await\n}}\n\n"
            )
        };
        [
            format!("fn key_{name}(n) {{\n    {}\n}}\n\n", self.key_of_a_row()),
            request("write", &format!("    let values = key_{name}(n);\n{payload}"), "values"),
            request("read", "", &partitions),
            request("delete", "", &format!("key_{name}(n)")),
        ]
        .concat()
    }
}
