//! `nodetool tablestats` and `cfstats` as text. Labels vary by release, and the same table serves
//! the JSON keys.

use super::number;
use crate::base::units::{DAY, HOUR, MINUTE};

/// A figure that is kept for each table. Sizes are in bytes, and the TWCS window is in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stat {
    Live,
    Snapshots,
    Sstables,
    /// Uncompressed ÷ compressed: the inverse of what nodetool prints.
    Compression,
    Partitions,
    /// Uncompressed, within one SSTable, and rounded up by as much as a fifth.
    MaxPartition,
    MaxTombstones,
    /// By this node, since it started.
    Writes,
    Reads,
    Window,
}

/// The labels' letters and digits, in lower case.
const LABELS: [(&str, Stat); 18] = [
    ("localwritecount", Stat::Writes),
    ("localreadcount", Stat::Reads),
    ("spaceusedlive", Stat::Live),
    ("spaceusedlivebytes", Stat::Live),
    ("spaceusedbysnapshotstotal", Stat::Snapshots),
    ("spaceusedbysnapshotstotalbytes", Stat::Snapshots),
    ("sstablecount", Stat::Sstables),
    ("sstablecompressionratio", Stat::Compression),
    ("numberofpartitionsestimate", Stat::Partitions),
    ("numberofkeysestimate", Stat::Partitions),
    ("compactedpartitionmaximumbytes", Stat::MaxPartition),
    ("compactedrowmaximumsize", Stat::MaxPartition),
    ("maximumtombstonesperslicelastfiveminutes", Stat::MaxTombstones),
    ("averagetombstonesperslicelastfiveminutes", Stat::MaxTombstones),
    ("maximumtombstonesperslice", Stat::MaxTombstones),
    ("averagetombstonesperslice", Stat::MaxTombstones),
    ("sstablestimewindow", Stat::Window),
    ("twcs", Stat::Window),
];

/// How the other labels of tablestats begin. They are recognised, and not needed.
const UNUSED: [&str; 22] = [
    "sai",
    "read",
    "write",
    "pending",
    "old",
    "maxsstable",
    "sstable",
    "spaceused",
    "offheap",
    "memtable",
    "speculative",
    "local",
    "percent",
    "bytes",
    "bloom",
    "index",
    "compression",
    "compacted",
    "average",
    "maximum",
    "drop",
    "top",
];

/// What nodetool reports of one table or index. Any figure may be missing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableStats {
    /// With its keyspace, where that was pasted.
    pub name: String,
    pub is_index: bool,
    /// It came from tablehistograms, which has no title in older releases.
    pub is_a_histogram: bool,
    values: [Option<f64>; Stat::Window as usize + 1],
}

/// The ASCII letters and digits of a label's first 120 bytes, in lower case, as `stat` takes them.
pub fn letters(label: &str) -> String {
    let mut letters = String::with_capacity(64);
    letters.extend(
        label
            .bytes()
            .take(120)
            .filter(u8::is_ascii_alphanumeric)
            .map(|letter| char::from(letter.to_ascii_lowercase())),
    );
    letters
}

/// The figure that a label names, once `letters` has reduced it. `None` if it is not one to keep.
pub fn stat(label: &str) -> Option<Stat> {
    LABELS.iter().find(|(known, _)| *known == label).map(|(_, stat)| *stat)
}

impl TableStats {
    /// A table with no figures yet. `keyspace` is empty if it is unknown or already in `name`.
    pub fn named(keyspace: &str, name: &str, is_index: bool) -> Self {
        let is_qualified = keyspace.is_empty() || name.is_empty();
        Self {
            name: if is_qualified { name.to_owned() } else { format!("{keyspace}.{name}") },
            is_index,
            ..Self::default()
        }
    }

    /// `None` if the paste had no usable value for it.
    pub fn get(&self, stat: Stat) -> Option<f64> {
        self.values[stat as usize]
    }

    /// Keeps the larger of two readings.
    pub fn note(&mut self, stat: Stat, text: &str) {
        let value = match stat {
            Stat::Compression => {
                number::value(text, false).filter(|ratio| *ratio > 1e-6).map(|ratio| 1.0 / ratio)
            }
            Stat::MaxTombstones => number::value(text, false),
            Stat::Window => {
                let unit = [("MINUTES", MINUTE), ("HOURS", HOUR), ("DAYS", DAY)]
                    .into_iter()
                    .find(|(name, _)| text.contains(name));
                number::value(text, true).zip(unit).map(|(size, (_, unit))| size * unit)
            }
            _ => number::value(text, true),
        };
        self.values[stat as usize] = larger(self.get(stat), value);
    }

    /// Merges in another reading of the same table, keeping the larger of each figure.
    pub fn absorb(&mut self, other: &Self) {
        self.values
            .iter_mut()
            .zip(other.values)
            .for_each(|(own, other)| *own = larger(*own, other));
    }

    /// Whether it has a name or at least one figure.
    pub fn is_known(&self) -> bool {
        self.values.iter().any(Option::is_some) || !self.name.is_empty()
    }

    /// Whether its keyspace is `system` or begins with `system_`.
    pub fn is_system(&self) -> bool {
        self.name
            .split_once('.')
            .is_some_and(|(keyspace, _)| keyspace == "system" || keyspace.starts_with("system_"))
    }
}

fn larger(left: Option<f64>, right: Option<f64>) -> Option<f64> {
    left.into_iter().chain(right).reduce(f64::max)
}

/// Reads tablestats a line at a time, remembering which keyspace and table it is in.
#[derive(Default)]
pub struct Reader {
    keyspace: String,
    /// Which of the tables is being read, and the labels that it has had.
    current: Option<(usize, Vec<String>)>,
    is_in_top_partitions: bool,
    /// The tables that the node has, or that were asked for.
    pub total: Option<f64>,
}

impl Reader {
    /// `None` if the line is not from tablestats; otherwise whether `next` was its wrapped end.
    pub fn line(&mut self, line: &str, next: &str, tables: &mut Vec<TableStats>) -> Option<bool> {
        let whole = line.split_once(':').and_then(|(label, value)| {
            let is_wrapped = value.trim().is_empty() && !next.is_empty() && !next.contains(':');
            self.labelled(&letters(label), if is_wrapped { next } else { value }, tables)
                .then_some(is_wrapped)
        });
        let broken_label = || {
            let (end, value) = next.split_once(':').filter(|_| !line.contains(':'))?;
            let label = letters(line) + &letters(end);
            (stat(&label).is_some() && self.labelled(&label, value, tables)).then_some(true)
        };
        whole
            .or_else(broken_label)
            .or((self.is_in_top_partitions && !line.contains(": ")).then_some(false))
    }

    fn labelled(&mut self, label: &str, value: &str, tables: &mut Vec<TableStats>) -> bool {
        let name = value.split_whitespace().next().unwrap_or_default();
        let is_a_name = name.len() < 500 && !name.is_empty();
        match (label, stat(label)) {
            ("totalnumberoftables", _) => self.total = number::value(value, true),
            ("keyspace", _) if is_a_name => (self.keyspace, self.current) = (name.to_owned(), None),
            ("table" | "columnfamily" | "tableindex" | "columnfamilyindex", _) if is_a_name => {
                // 3.11 prints an index's name twice with nothing between.
                let once = name
                    .split_at_checked(name.len() / 2)
                    .filter(|(first, second)| first == second && label.ends_with("index"));
                self.current = Some((tables.len(), Vec::new()));
                tables.push(TableStats::named(
                    &self.keyspace,
                    once.map_or(name, |(first, _)| first),
                    label.ends_with("index"),
                ));
            }
            (_, Some(stat)) => {
                // Where grep has dropped the names, a label that comes again starts the next table.
                self.current.take_if(|(_, seen)| seen.iter().any(|known| known == label));
                let (index, seen) = self.current.get_or_insert_with(|| {
                    tables.push(TableStats::default());
                    (tables.len() - 1, Vec::new())
                });
                seen.push(label.to_owned());
                tables[*index].note(stat, value);
            }
            _ if UNUSED.iter().any(|start| label.starts_with(start)) => {}
            _ => return false,
        }
        self.is_in_top_partitions = label.starts_with("toppartitions");
        true
    }
}
