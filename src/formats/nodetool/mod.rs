//! Reads what an operator pastes from a node: `nodetool status`, `ring`, `info`, `tablestats` and
//! `tablehistograms`, `df` and `DESCRIBE`. They may come alone or together, and grepped, cut,
//! quoted, annotated or wrapped.

mod df;
mod histograms;
mod info;
mod json;
mod number;
mod stats;
mod status;

use std::collections::HashMap;

pub use df::Disk;
pub use info::Info;
pub use stats::{Stat, TableStats};
pub use status::{Dc, Node, State};

use super::cql::schema::{self, Schema};

/// Ten times the output for 2,000 tables.
pub const LARGEST_OUTPUT: usize = 50_000_000;
const MOST_LISTED_LINES: usize = 5;
/// In bytes, such as a time, a level and a logger’s name.
const LONGEST_PREFIX: usize = 120;

/// What only ScyllaDB prints: in status, in tablestats, in DESCRIBE, and as its data's folder.
const SIGNS_OF_SCYLLADB: [&str; 5] =
    ["/eXcluded", "each level: [ ]", "tombstone_gc =", "IncrementalCompaction", "/lib/scylla"];

/// The DCs and tables that a paste describes, and an account of what was left out.
#[derive(Default)]
pub struct Output {
    pub dcs: Vec<Dc>,
    pub tables: Vec<TableStats>,
    /// As tablestats counts them, whether or not they were all pasted.
    pub total_tables: Option<f64>,
    pub info: Info,
    /// The file system that most likely holds the data.
    pub disk: Option<Disk>,
    pub schema: Schema,
    pub is_scylladb: bool,
    /// The numbers of the first few lines that meant nothing.
    pub unread: Vec<usize>,
    pub unread_count: usize,
    /// Tables that came twice, as in the output of several nodes. The larger figures are kept.
    pub repeated: usize,
}

/// Why a whole paste was refused, in words for the user.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum OutputError {
    #[error("This is over the limit of 50 MB. Paste one keyspace: nodetool tablestats KEYSPACE.")]
    TooLarge,
    #[error(
        "This is not nodetool output. Expected nodetool status (lines such as “UN 192.0.2.1 1.2 \
         TiB …”), tablestats (“Space used (live): …”, as text or JSON), info, ring, \
         tablehistograms, df or DESCRIBE."
    )]
    Foreign,
    #[error(
        "The JSON is cut short or malformed at line {0}. Paste all of it, or the plain text of \
         tablestats."
    )]
    BrokenJson(usize),
}

#[derive(Default)]
struct Reader {
    status: status::Reader,
    stats: stats::Reader,
    histograms: histograms::Reader,
    df: df::Reader,
    info: Info,
    cql: String,
    is_in_cql: bool,
    tables: Vec<TableStats>,
}

/// Reads any mix of these commands' output. Lines that mean nothing are counted, not refused.
pub fn read(text: &str) -> Result<Output, OutputError> {
    if text.len() > LARGEST_OUTPUT {
        return Err(OutputError::TooLarge);
    }
    let (mut reader, mut output) = (Reader::default(), Output::default());
    let (mut rest, mut number) = (text.trim_start_matches('\u{feff}'), 0);
    while !rest.is_empty() {
        let (line, after) = split_line(rest);
        number += 1;
        if line.starts_with('{')
            && line[1..].trim_start().chars().next().is_none_or(|next| next == '"')
        {
            let start = rest.find('{').unwrap_or(0);
            let length = json::read(&rest[start..], &mut reader.tables)
                .map_err(|line| OutputError::BrokenJson(number + line - 1))?;
            number += rest[..start + length].matches('\n').count();
            number -= 1;
            rest = &rest[start + length..];
            continue;
        }
        rest = after;
        let (next, after_next) = split_line(after);
        match reader.line(line, next) {
            Some(true) => (rest, number) = (after_next, number + 1),
            Some(false) => {}
            None => {
                if output.unread_count < MOST_LISTED_LINES {
                    output.unread.push(number);
                }
                output.unread_count += 1;
            }
        }
    }
    output.dcs = reader.status.finish();
    output.merge(reader.tables);
    (output.total_tables, output.info) = (reader.stats.total, reader.info);
    (output.disk, output.schema) = (reader.df.data_disk(), schema::read(&reader.cql));
    output.is_scylladb = SIGNS_OF_SCYLLADB.iter().any(|sign| text.contains(sign));
    let is_foreign = output.dcs.is_empty()
        && output.tables.is_empty()
        && output.info.load.is_none()
        && output.disk.is_none()
        && reader.cql.is_empty();
    if is_foreign { Err(OutputError::Foreign) } else { Ok(output) }
}

/// The first line, without the marks that mail and chat put before it.
fn split_line(text: &str) -> (&str, &str) {
    let (line, rest) = text.split_at(
        text.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(text.len()),
    );
    let rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
    (
        line.trim_matches(|letter: char| {
            letter.is_whitespace() || matches!(letter, '>' | '`' | '*')
        }),
        rest,
    )
}

impl Reader {
    /// `None` if the line meant nothing; otherwise whether `next` was its wrapped end.
    fn line(&mut self, line: &str, next: &str) -> Option<bool> {
        if self.takes_as_cql(line) {
            return Some(false);
        }
        // `paste` and spreadsheets put several labels on a line.
        let labelled = |part: &&str| part.contains(": ");
        let parts = || line.split('\t').flat_map(|part| part.split("   ")).filter(labelled);
        if line.contains("Table: ") && parts().nth(1).is_some() {
            return parts()
                .filter_map(|part| self.unprefixed(part.trim(), ""))
                .reduce(|_, _| false);
        }
        if let Some(is_wrapped) = self.unprefixed(line, next) {
            return Some(is_wrapped);
        }
        let is_a_command = ["nodetool ", "cqlsh", "DESC"].iter().any(|name| line.contains(name));
        after_a_prefix(line)
            .find_map(|line| self.unprefixed(line, next))
            .or(is_a_command.then_some(false))
    }

    /// Keeps the lines from a CREATE to its semicolon.
    fn takes_as_cql(&mut self, line: &str) -> bool {
        let starts = line.get(..7).is_some_and(|word| word.eq_ignore_ascii_case("create "));
        if !starts && !self.is_in_cql {
            return false;
        }
        self.cql.extend([line, "\n"]);
        self.is_in_cql = !line.is_empty() && !line.ends_with(';');
        true
    }

    fn unprefixed(&mut self, line: &str, next: &str) -> Option<bool> {
        if !line.contains(char::is_alphanumeric) || self.histograms.line(line, &mut self.tables) {
            return Some(false);
        }
        self.status
            .line(line, next)
            .or_else(|| self.stats.line(line, next, &mut self.tables))
            .or_else(|| self.info.line(line).then_some(false))
            .or_else(|| self.df.line(line, next))
    }
}

/// What may follow a file name, a line number, a host or a log's time, which grep, parallel shells
/// and loggers put before each line.
fn after_a_prefix(line: &str) -> impl Iterator<Item = &str> {
    let first_word = line.split(char::is_whitespace).next().unwrap_or_default();
    let in_a_word = first_word.rmatch_indices([':', '-']).take(4);
    let start = &line[..line.floor_char_boundary(LONGEST_PREFIX)];
    let is_no_prose = |(at, _): &(usize, &str)| {
        let prefix = &start[..*at];
        prefix.ends_with([':', ']', '|']) || prefix.contains(|letter: char| letter.is_ascii_digit())
    };
    let between_words = start.match_indices([' ', '\t']).filter(is_no_prose).take(12);
    in_a_word.chain(between_words).map(|(at, _)| line[at + 1..].trim_start())
}

impl Output {
    /// Joins each table's statistics with its histograms, which have no title in older releases.
    fn merge(&mut self, tables: Vec<TableStats>) {
        let mut positions: HashMap<String, usize> = HashMap::new();
        let mut tables: Vec<_> = tables.into_iter().filter(|table| table.is_known()).collect();
        if let [first, second] = &mut tables[..]
            && (first.name.is_empty() || second.name.is_empty())
            && first.is_a_histogram != second.is_a_histogram
            && first.get(Stat::Live).is_some() != second.get(Stat::Live).is_some()
        {
            let name = first.name.clone().max(second.name.clone());
            (first.name, second.name) = (name.clone(), name);
        }
        for (index, mut table) in tables.into_iter().enumerate() {
            if table.name.is_empty() {
                table.name = format!("unnamed table {}", index + 1);
            }
            match positions.get(&table.name) {
                Some(position) => {
                    self.repeated += usize::from(
                        self.tables[*position].get(Stat::Live).and(table.get(Stat::Live)).is_some(),
                    );
                    self.tables[*position].absorb(&table);
                }
                None => {
                    positions.insert(table.name.clone(), self.tables.len());
                    self.tables.push(table);
                }
            }
        }
    }

    /// The one called `name`, or else the largest of the user's own.
    pub fn table(&self, name: &str) -> Option<&TableStats> {
        let rank = |table: &&TableStats| {
            (!table.is_index && !table.is_system(), table.get(Stat::Live).unwrap_or(0.0) as u64)
        };
        self.tables
            .iter()
            .find(|table| table.name == name)
            .or_else(|| self.tables.iter().rev().max_by_key(rank))
    }

    /// Whether the tables are all that the node has, so that their sum is its load.
    pub fn has_every_table(&self) -> bool {
        let count = self.tables.len() as f64;
        self.tables.iter().any(TableStats::is_system)
            && self.total_tables.is_none_or(|all| count >= all)
    }

    /// The one called `name`, or else the first.
    pub fn dc(&self, name: &str) -> Option<&Dc> {
        self.dcs.iter().find(|dc| dc.name == name).or(self.dcs.first())
    }
}
