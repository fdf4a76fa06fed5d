//! The boxes that take pasted text. The text stays out of the draft, which holds only a mark that
//! there is one.

use serde::{Deserialize, Serialize};

use super::Draft;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Paste {
    Schema,
    Sample,
    Nodetool,
    EarlierNodetool,
}

impl Paste {
    pub const ALL: [Self; 4] = [Self::Schema, Self::Sample, Self::Nodetool, Self::EarlierNodetool];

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
                "Paste or drop nodetool status, tablestats or tablehistograms, alone or together.",
            ),
            Self::EarlierNodetool => (
                "nodetool_earlier",
                "Earlier nodetool output",
                "Paste or drop the same command’s output from some days before.",
            ),
            Self::Sample => (
                "sample",
                "Sample rows",
                "Paste or drop rows: COPY TO CSV, a spreadsheet, a table printed by cqlsh, or \
                 SELECT JSON.",
            ),
        }
    }

    /// The name in the draft under which this paste is marked.
    pub fn mark(self) -> String {
        format!("pasted {}", self.describe().0)
    }

    pub fn is_in(self, draft: &Draft) -> bool {
        !draft.text(&self.mark()).is_empty()
    }
}
