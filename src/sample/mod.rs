//! Reads pasted rows: `COPY TO` CSV, a spreadsheet's CSV or TSV, cqlsh's printed table, or `SELECT JSON` lines.

mod delimited;
mod json;
mod literal;
pub(crate) mod moment;
mod printed;
pub(crate) mod scalar;

use std::collections::HashMap;

use crate::cql::table::{Role, Table};
use crate::cql::types::Native;
use crate::scenario::link::excerpt;
use crate::sstable::rows::Rows;
use literal::Habits;

/// Hundreds of times what a steady ratio needs.
pub const LARGEST_SAMPLE: usize = 50_000_000;
/// Of encoded values. Short text can stand for long values, as `{}` does for a user type of many fields.
const HEAVIEST: usize = 150_000_000;
const MOST_LISTED_SKIPS: usize = 5;
/// A title may take this many lines before the header.
const LONGEST_PREAMBLE: usize = 30;

#[derive(Debug, Default)]
pub struct Sample {
    pub rows: Rows,
    pub layout: &'static str,
    pub has_header: bool,
    /// Headings that name no column.
    pub strangers: Vec<String>,
    /// Columns that no row sets.
    pub never_set: Vec<String>,
    /// Why the first few unreadable rows were left out.
    pub skips: Vec<String>,
    pub skipped: usize,
    /// The file was in another encoding, and some of its letters were replaced.
    pub has_broken_letters: bool,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SampleError {
    #[error("This is over the limit of 50 MB. A few megabytes of rows are enough.")]
    TooLarge,
    #[error("These rows hold more than 150 MB of values. A few megabytes are enough.")]
    TooHeavy,
    #[error("No rows were found. Expected CSV, TSV, a table printed by cqlsh, or SELECT JSON lines.")]
    NoRows,
    #[error(
        "No header names this table’s columns, and the rows have {found} fields where COPY TO would write {expected}. \
         Is the right table chosen?"
    )]
    Shape { found: usize, expected: usize },
    #[error("The header has no “{0}”. Rows need their whole primary key to be grouped into partitions.")]
    MissingKey(String),
    #[error("This is cqlsh’s expanded output. Run EXPAND OFF and select the rows again.")]
    Expanded,
    #[error("Line {0} opens a quote that is never closed, which would swallow the rows after it.")]
    UnclosedQuote(usize),
    #[error("Most rows cannot be read. {0}")]
    Unreadable(String),
}

pub fn read(text: &str, table: &Table) -> Result<Sample, SampleError> {
    if text.len() > LARGEST_SAMPLE {
        return Err(SampleError::TooLarge);
    }
    let text = text.trim_start_matches('\u{feff}');
    let unified = (!text.contains('\n')).then(|| text.replace('\r', "\n"));
    let text = unified.as_deref().unwrap_or(text);
    let mut collector = Collector::new(table, Habits::of(text));
    let opening = || text.lines().map(str::trim).filter(|line| !line.is_empty()).take(LONGEST_PREAMBLE);
    let read = match () {
        () if opening().any(|line| line == "@ Row 1") => return Err(SampleError::Expanded),
        () if delimited::has_a_header(text, &collector) => delimited::read,
        () if opening().take(8).any(json::opens_rows) => json::read,
        () if opening().any(printed::is_rule) => printed::read,
        () => delimited::read,
    };
    collector.sample.has_broken_letters = text.contains(char::REPLACEMENT_CHARACTER);
    read(text, &mut collector)?;
    collector.finish()
}

/// Gathers fields into rows, whichever layout they come from.
struct Collector<'t> {
    table: &'t Table,
    habits: Habits,
    by_name: HashMap<&'t str, usize>,
    by_loose_name: HashMap<String, usize>,
    sample: Sample,
    is_ever_set: Vec<bool>,
}

/// Letter case, spaces and punctuation do not matter in a heading.
fn loose(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl<'t> Collector<'t> {
    fn new(table: &'t Table, habits: Habits) -> Self {
        let names = || table.columns.iter().enumerate().map(|(index, column)| (column.name.as_str(), index));
        let sample = Sample::default();
        let by_loose_name =
            names().map(|(name, index)| (loose(name), index)).filter(|(name, _)| !name.is_empty()).collect();
        Self {
            table,
            habits,
            by_name: names().collect(),
            by_loose_name,
            sample,
            is_ever_set: vec![false; table.columns.len()],
        }
    }

    fn column(&self, heading: &str) -> Option<usize> {
        let exact = self.by_name.get(heading.trim().trim_matches('"'));
        exact.or_else(|| self.by_loose_name.get(&loose(heading))).copied()
    }

    fn stranger(&mut self, heading: &str) {
        let (known, heading) = (&mut self.sample.strangers, excerpt(heading.trim()));
        if !heading.is_empty() && known.len() < 20 && !known.contains(&heading) {
            known.push(heading);
        }
    }

    /// Takes these as the header, and returns the column under each.
    fn header(&mut self, headings: &[&str]) -> Result<Vec<Option<usize>>, SampleError> {
        let mut is_taken = vec![false; self.table.columns.len()];
        let mut columns = Vec::new();
        for heading in headings {
            let column = self.column(heading).filter(|column| !std::mem::replace(&mut is_taken[*column], true));
            if column.is_none() {
                self.stranger(heading);
            }
            columns.push(column);
        }
        self.sample.has_header = true;
        match self.table.columns.iter().zip(is_taken).find(|(column, is_taken)| column.role.is_key() && !is_taken) {
            Some((missing, _)) => Err(SampleError::MissingKey(excerpt(&missing.name))),
            None => Ok(columns),
        }
    }

    /// Sets a column of the row under way from the text of a field.
    fn field(&mut self, column: usize, text: &str) -> Result<(), String> {
        let (kind, habits) = (&self.table.columns[column].kind, self.habits);
        let is_text = matches!(kind.native(), Some(Native::Text | Native::Ascii));
        let bare = text.trim();
        let is_null = text.is_empty() || ["null", "NULL", "Null", "\\N"].contains(&bare);
        if is_null
            || (!is_text && ["", "-", "n/a", "na", "#n/a", "none"].iter().any(|word| bare.eq_ignore_ascii_case(word)))
        {
            return Ok(());
        }
        self.set(column, text, |out| literal::encode_field(kind, text, habits, out).map(|()| true))
    }

    fn set(
        &mut self,
        column: usize,
        text: &str,
        write: impl FnOnce(&mut Vec<u8>) -> Result<bool, scalar::Fault>,
    ) -> Result<(), String> {
        let declared = &self.table.columns[column];
        let write = |out: &mut Vec<u8>| {
            let start = out.len();
            // An empty collection is no collection at all, unless it is frozen.
            write(out).map(|is_set| is_set && !(declared.kind.is_multi_cell() && out.len() - start <= 4))
        };
        self.sample.rows.set(column, write).map_err(|fault| {
            let (value, name) = (excerpt(text.trim()), excerpt(&declared.name));
            match fault {
                scalar::Fault::Invalid => {
                    format!("“{value}” in {name} is not a valid {}.", excerpt(&declared.kind.to_string()))
                }
                scalar::Fault::DayOrMonth => {
                    format!("“{value}” in {name} could be day first or month first. Write dates as 2027-01-31.")
                }
            }
        })
    }

    fn end_row(&mut self, line: usize, outcome: Result<(), String>) -> Result<(), SampleError> {
        let (rows, columns) = (&mut self.sample.rows, &self.table.columns);
        let mut key = columns.iter().enumerate().take_while(|(_, column)| column.role.is_key());
        let is_only_static = || {
            let mut others = columns.iter().enumerate().filter(|(_, column)| column.role != Role::Partition);
            others.clone().any(|(index, _)| rows.is_set(index))
                && others.all(|(index, column)| column.role == Role::Static || !rows.is_set(index))
        };
        let gap = key
            .find(|(index, _)| !rows.is_set(*index))
            .filter(|(_, column)| column.role == Role::Partition || !is_only_static());
        match outcome
            .and(gap.map_or(Ok(()), |(_, column)| Err(format!("The key column {} is empty.", excerpt(&column.name)))))
        {
            Ok(()) => {
                rows.finish_row();
                rows.cells(rows.len() - 1).for_each(|(column, _)| self.is_ever_set[column] = true);
            }
            Err(why) => {
                rows.abandon_row();
                self.sample.skipped += 1;
                if self.sample.skips.len() < MOST_LISTED_SKIPS {
                    self.sample.skips.push(format!("Line {line}: {why}"));
                }
            }
        }
        if self.sample.skipped > 1_000 + self.sample.rows.len() {
            return Err(SampleError::Unreadable(self.sample.skips.swap_remove(0)));
        }
        if self.sample.rows.weight() > HEAVIEST { Err(SampleError::TooHeavy) } else { Ok(()) }
    }

    /// A few bad rows are a footer or a line cut short. More would bias the measurement.
    fn finish(mut self) -> Result<Sample, SampleError> {
        let (read, skipped) = (self.sample.rows.len(), self.sample.skipped);
        if skipped > read.min(2) + read / 20 {
            return Err(SampleError::Unreadable(self.sample.skips.swap_remove(0)));
        }
        if read == 0 {
            return Err(SampleError::NoRows);
        }
        let unset = self.table.columns.iter().zip(self.is_ever_set).filter(|(_, is_set)| !is_set);
        self.sample.never_set = unset.map(|(column, _)| column.name.clone()).collect();
        Ok(self.sample)
    }
}

/// cqlsh prints a backslash doubled, and a control character as `\n` or `\x00`.
fn without_cqlsh_escapes(text: &str) -> std::borrow::Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('\\') {
        let code = after.strip_prefix('x').and_then(|digits| u8::from_str_radix(digits.get(..2)?, 16).ok());
        let (letter, length) = match (after.bytes().next(), code) {
            (_, Some(code)) => (char::from(code), 3),
            (Some(b'n'), _) => ('\n', 1),
            (Some(b'r'), _) => ('\r', 1),
            (Some(b't'), _) => ('\t', 1),
            (next, _) => ('\\', usize::from(next == Some(b'\\'))),
        };
        plain.push_str(before);
        plain.push(letter);
        rest = &after[length..];
    }
    (plain + rest).into()
}

/// What cqlsh prints around rows: prompts, counts and the pause between pages.
fn is_chatter(line: &str) -> bool {
    let line = line.trim();
    let is_count = line.starts_with('(') && (line.ends_with(" rows)") || line.ends_with(" row)"));
    let is_prompt = line
        .bytes()
        .take(80)
        .position(|byte| byte == b'>')
        .is_some_and(|end| line[..end].contains("cqlsh") && !line[..end].contains([' ', ',']));
    line.is_empty() || is_count || is_prompt || line.starts_with("---MORE---") || line.starts_with("```")
}
