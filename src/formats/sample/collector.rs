//! Gathers fields into rows, whichever layout they come from.

use std::collections::HashMap;

use super::literal::{self, Habits};
use super::{Sample, SampleError, scalar};
use crate::base::units::print::{excerpt, listed};
use crate::formats::cql::table::{Role, Table};
use crate::formats::cql::types::Native;

/// Of encoded values. Short text can stand for long values, as `{}` does for a user type of many
/// fields.
const HEAVIEST: usize = 150_000_000;
const MOST_LISTED_SKIPS: usize = 5;
const MOST_NAMED_COLUMNS: usize = 3;

/// Builds a sample for one table, a field at a time, and counts the rows that it leaves out.
pub struct Collector<'t> {
    pub table: &'t Table,
    pub habits: Habits,
    by_name: HashMap<&'t str, usize>,
    by_loose_name: HashMap<String, usize>,
    pub sample: Sample,
    is_ever_set: Vec<bool>,
    /// For each column, whether a heading or a key of JSON has named it.
    pub is_named: Vec<bool>,
}

/// Letter case, spaces and punctuation do not matter in a heading.
pub fn loose(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl<'t> Collector<'t> {
    /// Starts with no rows, and with the table's columns indexed by name for matching headings.
    pub fn new(table: &'t Table, habits: Habits) -> Self {
        let names = || {
            table.columns.iter().enumerate().map(|(index, column)| (column.name.as_str(), index))
        };
        let sample = Sample::default();
        let by_loose_name = names()
            .map(|(name, index)| (loose(name), index))
            .filter(|(name, _)| !name.is_empty())
            .collect();
        Self {
            table,
            habits,
            by_name: names().collect(),
            by_loose_name,
            sample,
            is_ever_set: vec![false; table.columns.len()],
            is_named: vec![false; table.columns.len()],
        }
    }

    /// The place in the table of the column that a heading names, exactly or else loosely.
    pub fn column(&self, heading: &str) -> Option<usize> {
        let exact = self.by_name.get(heading.trim().trim_matches('"'));
        exact.or_else(|| self.by_loose_name.get(&loose(heading))).copied()
    }

    /// Notes a heading that matches no free column. The first 20 different ones are kept.
    pub fn stranger(&mut self, heading: &str) {
        let (known, heading) = (&mut self.sample.strangers, excerpt(heading.trim()));
        if !heading.is_empty() && known.len() < 20 && !known.contains(&heading) {
            known.push(heading);
        }
    }

    /// Takes these as the header, and returns the column under each.
    pub fn header(&mut self, headings: &[&str]) -> Result<Vec<Option<usize>>, SampleError> {
        let mut is_taken = vec![false; self.table.columns.len()];
        let mut columns = Vec::new();
        for heading in headings {
            let column = self.column(heading).filter(|column| !is_taken[*column]);
            match column {
                Some(column) => is_taken[column] = true,
                None => self.stranger(heading),
            }
            columns.push(column);
        }
        self.sample.has_header = true;
        self.is_named.clone_from(&is_taken);
        self.check_it_is_this_table()?;
        match self
            .table
            .columns
            .iter()
            .zip(is_taken)
            .find(|(column, is_taken)| column.role.is_key() && !is_taken)
        {
            Some((missing, _)) => Err(SampleError::MissingKey(excerpt(&missing.name))),
            None => Ok(columns),
        }
    }

    /// Headings that name no column are extras, unless they stand in place of the key or of half
    /// of the other columns.
    fn check_it_is_this_table(&self) -> Result<(), SampleError> {
        let columns = self.table.columns.iter().zip(&self.is_named);
        let missing: Vec<_> = columns.filter(|(_, is_named)| !**is_named).map(|it| it.0).collect();
        let values = self.table.columns.iter().filter(|column| !column.role.is_key()).count();
        let lacks_much =
            missing.first().is_some_and(|first| first.role.is_key() || 2 * missing.len() >= values);
        if self.sample.strangers.is_empty() || !lacks_much {
            return Ok(());
        }
        let few = |names: Vec<String>| listed(&names[..names.len().min(MOST_NAMED_COLUMNS)]);
        Err(SampleError::OtherTable {
            strangers: few(self.sample.strangers.clone()),
            missing: few(missing.iter().map(|column| excerpt(&column.name)).collect()),
        })
    }

    /// Sets a column of the row under way from the text of a field.
    pub fn field(&mut self, column: usize, text: &str) -> Result<(), String> {
        let (kind, habits) = (&self.table.columns[column].kind, self.habits);
        let is_text = matches!(kind.native(), Some(Native::Text | Native::Ascii));
        let bare = text.trim();
        let is_null = text.is_empty() || ["null", "NULL", "Null", "\\N"].contains(&bare);
        if is_null
            || (!is_text
                && ["", "-", "n/a", "na", "#n/a", "none"]
                    .iter()
                    .any(|word| bare.eq_ignore_ascii_case(word)))
        {
            return Ok(());
        }
        self.set(column, text, |out| literal::encode_field(kind, text, habits, out).map(|()| true))
    }

    /// Sets a column to what `write` appends, if it says that there is a value. `text` is only for
    /// the message if it fails.
    pub fn set(
        &mut self,
        column: usize,
        text: &str,
        write: impl FnOnce(&mut Vec<u8>) -> Result<bool, scalar::Fault>,
    ) -> Result<(), String> {
        let declared = &self.table.columns[column];
        let write = |out: &mut Vec<u8>| {
            let start = out.len();
            // An empty collection is no collection at all, unless it is frozen.
            write(out)
                .map(|is_set| is_set && !(declared.kind.is_multi_cell() && out.len() - start <= 4))
        };
        self.sample.rows.set(column, write).map_err(|fault| {
            let (value, name) = (excerpt(text.trim()), excerpt(&declared.name));
            match fault {
                scalar::Fault::Invalid => {
                    format!(
                        "“{value}” in {name} is not a valid {}.",
                        excerpt(&declared.kind.to_string())
                    )
                }
                scalar::Fault::DayOrMonth => {
                    format!(
                        "“{value}” in {name} could be day first or month first. Write dates as \
                         2027-01-31."
                    )
                }
            }
        })
    }

    /// Keeps the row under way, or skips it if `outcome` is an error or its key is incomplete.
    /// Fails once too many are skipped or the rows are too heavy.
    pub fn end_row(&mut self, line: usize, outcome: Result<(), String>) -> Result<(), SampleError> {
        let (rows, columns) = (&mut self.sample.rows, &self.table.columns);
        let mut key = columns.iter().enumerate().take_while(|(_, column)| column.role.is_key());
        let is_only_static = || {
            let mut others =
                columns.iter().enumerate().filter(|(_, column)| column.role != Role::Partition);
            others.clone().any(|(index, _)| rows.is_set(index))
                && others.all(|(index, column)| column.role == Role::Static || !rows.is_set(index))
        };
        let gap = key
            .find(|(index, _)| !rows.is_set(*index))
            .filter(|(_, column)| column.role == Role::Partition || !is_only_static());
        match outcome.and(gap.map_or(Ok(()), |(_, column)| {
            Err(format!("The key column {} is empty.", excerpt(&column.name)))
        })) {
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
            self.check_it_is_this_table()?;
            return Err(SampleError::Unreadable(self.sample.skips.swap_remove(0)));
        }
        if self.sample.rows.weight() > HEAVIEST { Err(SampleError::TooHeavy) } else { Ok(()) }
    }

    /// A few bad rows are a footer or a line cut short. More would bias the measurement.
    pub fn finish(mut self) -> Result<Sample, SampleError> {
        let (read, skipped) = (self.sample.rows.len(), self.sample.skipped);
        self.check_it_is_this_table()?;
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
