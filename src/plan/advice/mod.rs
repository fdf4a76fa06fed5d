//! Findings: what is wrong with a plan, by how much, and what mends it.

mod compaction;
mod fit;
mod hardware;
mod partition;
mod replication;

pub use compaction::strategy_without_a_ttl;
pub use fit::{misfit, tiering};
use serde::{Deserialize, Serialize};

use crate::base::units::Seconds;
use crate::plan::scenario::{Change, FieldId, Scenario};
use crate::plan::{Plan, plan};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Severity {
    /// It will not work, or it loses data.
    Critical,
    Warning,
    Note,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub id: String,
    pub severity: Severity,
    pub title: String,
    /// The figure, the limit and the consequence.
    pub detail: String,
    pub fix: Option<Change>,
}

/// What a check looks at.
#[derive(Clone, Copy)]
pub struct Case<'c> {
    pub scenario: &'c Scenario,
    pub plan: &'c Plan,
    /// Since 1970.
    pub today: Seconds,
}

pub type Check = fn(Case) -> Option<Finding>;

/// Within a severity, findings keep this order.
const CHECKS: &[Check] = &[
    misfit,
    compaction::ttl_past_a_limit,
    hardware::row_near_mutation_limit,
    hardware::too_few_nodes,
    partition::too_large,
    partition::too_many_rows,
    partition::too_many_writes,
    partition::no_single_bucket,
    partition::costly_queries,
    partition::unknown_key,
    replication::too_few_replicas,
    replication::racks_against_rf,
    replication::uneven_racks,
    compaction::window_count,
    compaction::grace_dominates,
    compaction::grace_below_hint_window,
    hardware::too_dense,
    fit::history_in_object_storage,
    hardware::compression_unknown,
    compaction::nothing_expires,
];

pub fn findings(case: Case) -> Vec<Finding> {
    ranked(CHECKS.iter().filter_map(|check| check(case)).collect())
}

pub fn ranked(found: Vec<Finding>) -> Vec<Finding> {
    let of = |severity| found.iter().filter(move |finding| finding.severity == severity).cloned();
    [Severity::Critical, Severity::Warning, Severity::Note].into_iter().flat_map(of).collect()
}

impl Severity {
    pub fn finding(self, id: &str, title: impl Into<String>, detail: String) -> Finding {
        Finding { id: id.to_owned(), severity: self, title: title.into(), detail, fix: None }
    }

    pub fn critical_if(is_critical: bool) -> Self {
        if is_critical { Self::Critical } else { Self::Warning }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Critical => "Critical",
            Self::Warning => "Warning",
            Self::Note => "Note",
        }
    }
}

impl Finding {
    pub fn fixed_by(self, fix: impl Into<Option<Change>>) -> Self {
        Self { fix: fix.into(), ..self }
    }
}

impl Case<'_> {
    /// The nodes per DC that the plan would need with one field changed.
    pub fn nodes_with(self, key: impl Into<FieldId>, number: f64) -> f64 {
        plan(&self.scenario.with(key, number)).nodes.demand.count
    }
}
