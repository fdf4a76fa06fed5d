//! `nodetool tablehistograms`. The order of its columns changed in 4.0, but size and cells are
//! always the last two.

use super::stats::{Stat, TableStats};

/// Reads histograms a line at a time, and keeps only each table's name and largest partition.
#[derive(Default)]
pub struct Reader {
    /// The table whose histograms are being read.
    current: Option<usize>,
}

impl Reader {
    /// Notes what the line says in `tables`, and returns whether it belongs to a histogram.
    pub fn line(&mut self, line: &str, tables: &mut Vec<TableStats>) -> bool {
        if let Some((keyspace, name)) = line
            .strip_suffix(" histograms")
            .filter(|title| !title.contains([':', ' ']))
            .and_then(|title| title.split_once('/'))
        {
            self.current = Some(tables.len());
            tables.push(TableStats::named(keyspace, name, name.contains('.')));
            return true;
        }
        let mut words = line.split_whitespace();
        let first = words.next().unwrap_or_default();
        if !["50%", "75%", "95%", "98%", "99%", "Min", "Max"].contains(&first) {
            return ["Percentile", "(micros)", "(bytes)"].contains(&first)
                || line.starts_with("No SSTables exist");
        }
        let is_value =
            |word: &&str| *word == "NaN" || word.starts_with(|first: char| first.is_ascii_digit());
        let values: Vec<&str> = words.take(5).take_while(is_value).collect();
        if let ("Max", [_, _, _, size, _]) = (first, values.as_slice()) {
            let index = self.current.take().unwrap_or_else(|| {
                tables.push(TableStats::default());
                tables.len() - 1
            });
            tables[index].is_a_histogram = true;
            tables[index].note(Stat::MaxPartition, size);
        }
        values.len() == 5
    }
}
