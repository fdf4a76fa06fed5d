//! Reads `nodetool status`, `tablestats` and `tablehistograms`, alone or together, as people paste
//! them: grepped, cut, quoted, annotated and wrapped. Addresses, host IDs and partition keys are
//! never kept.

mod histograms;
mod json;
mod number;
mod stats;
mod status;

use std::collections::HashMap;

pub use stats::{Stat, TableStats};
pub use status::{Dc, Node};

/// Ten times the output for 2,000 tables.
pub const LARGEST_OUTPUT: usize = 50_000_000;
const MOST_LISTED_LINES: usize = 5;

/// The DCs and tables that a paste describes, and an account of what was left out.
#[derive(Debug, Default)]
pub struct Output {
    pub dcs: Vec<Dc>,
    pub tables: Vec<TableStats>,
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
         TiB …”), tablestats (“Space used (live): …”, as text or JSON) or tablehistograms."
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
    tables: Vec<TableStats>,
}

/// Reads any mix of the three commands' output. Lines that mean nothing are counted, not refused.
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
    if output.dcs.is_empty() && output.tables.is_empty() {
        Err(OutputError::Foreign)
    } else {
        Ok(output)
    }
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
        if let Some(is_wrapped) = self.unprefixed(line, next) {
            return Some(is_wrapped);
        }
        // grep and parallel shells put a file, a line number or a host before each line.
        let first_word = line.split(char::is_whitespace).next().unwrap_or_default();
        let mut unprefixed = first_word
            .rmatch_indices([':', '-'])
            .take(4)
            .map(|(at, _)| line[at + 1..].trim_start());
        unprefixed
            .find_map(|line| self.unprefixed(line, next))
            .or_else(|| line.contains("nodetool ").then_some(false))
    }

    fn unprefixed(&mut self, line: &str, next: &str) -> Option<bool> {
        if !line.contains(char::is_alphanumeric) || self.histograms.line(line, &mut self.tables) {
            return Some(false);
        }
        self.status.line(line, next).or_else(|| self.stats.line(line, next, &mut self.tables))
    }
}

impl Output {
    /// Joins each table's statistics with its histograms, which have no title in older releases.
    fn merge(&mut self, tables: Vec<TableStats>) {
        let mut positions: HashMap<String, usize> = HashMap::new();
        let mut tables: Vec<_> = tables.into_iter().filter(|table| table.is_known()).collect();
        if let [first, second] = &mut tables[..]
            && (first.name.is_empty() || second.name.is_empty())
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

    /// The one called `name`, or else the first.
    pub fn dc(&self, name: &str) -> Option<&Dc> {
        self.dcs.iter().find(|dc| dc.name == name).or(self.dcs.first())
    }
}
