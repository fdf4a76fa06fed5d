//! The boxes that take pasted text. The text stays out of the draft, which holds only a mark that
//! there is one.

use serde::{Deserialize, Serialize};

use super::{Draft, TableId};

const MARK_PREFIX: &str = "pasted ";

/// A box for pasted text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Paste {
    Schema,
    Sample,
    Nodetool,
    EarlierNodetool,
    Benchmark,
}

impl Paste {
    /// Every box, in the order of the variants.
    pub const ALL: [Self; 5] =
        [Self::Schema, Self::Sample, Self::Nodetool, Self::EarlierNodetool, Self::Benchmark];

    /// The textarea's name, its label and what it shows while empty.
    pub fn describe(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Schema => (
                "cql",
                "CQL schema",
                "Paste or drop CREATE TABLE, a whole .cql file, or the output of DESCRIBE.",
            ),
            Self::Nodetool => (
                "nodetool",
                "nodetool output",
                "Paste or drop nodetool status, tablestats and info, df -h and DESCRIBE, alone or \
                 together.",
            ),
            Self::EarlierNodetool => (
                "nodetool_earlier",
                "Earlier nodetool output",
                "Paste or drop the same command’s output from some days before.",
            ),
            Self::Benchmark => (
                "benchmark",
                "Benchmark result",
                "Paste or drop latte’s report.json, or the output of cassandra-stress.",
            ),
            Self::Sample => (
                "sample",
                "Sample rows",
                "Paste or drop rows: COPY TO CSV, a spreadsheet, a table printed by cqlsh, or \
                 SELECT JSON.",
            ),
        }
    }

    /// The textarea's name. Schemas and samples belong to a table.
    pub fn name(self, table: TableId) -> String {
        self.owner(table).qualify(self.describe().0)
    }

    /// The name in the draft under which this paste is marked.
    pub fn mark(self, table: TableId) -> String {
        self.owner(table).qualify(&format!("{MARK_PREFIX}{}", self.describe().0))
    }

    /// The marks of every box that a table has, which change whenever a text does.
    pub fn marks(draft: &Draft, table: TableId) -> String {
        Self::ALL.map(|paste| draft.text(&paste.mark(table))).join(" ")
    }

    /// Whether a name is the mark of any box.
    pub(super) fn is_a_mark(name: &str) -> bool {
        name.contains(MARK_PREFIX)
    }

    /// Whether a bare name is the mark of a schema or a sample.
    pub(super) fn is_a_tables_mark(name: &str) -> bool {
        let of_tables = [Self::Schema, Self::Sample].map(|paste| paste.describe().0);
        name.strip_prefix(MARK_PREFIX).is_some_and(|name| of_tables.contains(&name))
    }

    fn owner(self, table: TableId) -> TableId {
        if matches!(self, Self::Schema | Self::Sample) { table } else { TableId::FIRST }
    }

    /// Whether the draft says that this paste was made.
    pub fn is_in(self, draft: &Draft, table: TableId) -> bool {
        !draft.text(&self.mark(table)).is_empty()
    }
}
