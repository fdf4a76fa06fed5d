//! One finding, and how much it matters.

use serde::{Deserialize, Serialize};

use crate::plan::TableCase;
use crate::plan::scenario::Change;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Severity {
    /// It will not work, or it loses data.
    Critical,
    Warning,
    Note,
}

/// One thing that is wrong, or worth knowing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub id: String,
    pub severity: Severity,
    /// The name of the table that it is about, where the plan has several.
    pub table: Option<String>,
    pub title: String,
    /// The figure, the limit and the consequence.
    pub detail: String,
    pub fix: Option<Change>,
}

/// The worst first, and otherwise in the order given.
pub fn ranked(found: Vec<Finding>) -> Vec<Finding> {
    ranked_by(found, |finding| finding.severity)
}

/// The same for anything that carries a finding.
pub(super) fn ranked_by<T>(found: Vec<T>, severity: fn(&T) -> Severity) -> Vec<T> {
    let mut by_severity = [const { Vec::new() }; 3];
    for item in found {
        by_severity[severity(&item) as usize].push(item);
    }
    by_severity.into_iter().flatten().collect()
}

impl Severity {
    /// A finding of this severity, with no fix yet. Checks find it by its `id`.
    pub fn finding(self, id: &str, title: impl Into<String>, detail: String) -> Finding {
        Finding {
            id: id.to_owned(),
            severity: self,
            table: None,
            title: title.into(),
            detail,
            fix: None,
        }
    }

    /// Critical, or else a warning.
    pub fn critical_if(is_critical: bool) -> Self {
        if is_critical { Self::Critical } else { Self::Warning }
    }

    /// A warning, or else a note.
    pub fn warning_if(is_a_warning: bool) -> Self {
        if is_a_warning { Self::Warning } else { Self::Note }
    }

    /// As the page shows it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Critical => "Critical",
            Self::Warning => "Warning",
            Self::Note => "Note",
        }
    }
}

impl Finding {
    /// With a button that mends it.
    pub fn fixed_by(self, fix: impl Into<Option<Change>>) -> Self {
        Self { fix: fix.into(), ..self }
    }

    /// Says which table it is about, where there are several.
    pub fn of(self, table: TableCase) -> Self {
        let name = table.whole.scenario.has_several_tables().then(|| table.name().to_owned());
        Self { table: name, ..self }
    }
}
