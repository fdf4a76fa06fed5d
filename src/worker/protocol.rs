//! What the page asks of the worker, and what comes back.

use serde::{Deserialize, Serialize};

use crate::plan::scenario::{Change, Draft, Paste};
use crate::views::Block;

/// One job for the worker, with the plan and the date that it is to work from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub job: Job,
    /// With no bad text in it.
    pub draft: Draft,
    /// Seconds since 1970.
    pub today: f64,
    /// As it is stored.
    pub progress: String,
}

/// What the worker is asked to do: fill a panel, write or open a file, or keep a paste.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Job {
    /// The view or tab that the draft names.
    Panel,
    /// The blocks that a panel left pending.
    Remainder,
    /// The design note, as a Markdown file.
    Note {
        page: String,
    },
    Cql,
    /// As CSV.
    Schedule,
    /// The script for a load test.
    Workload,
    /// The change that makes a plan of the ticked tables.
    PlanSchema {
        keeps_others: bool,
    },
    Json,
    /// Comes with the text of a JSON export.
    Import,
    /// Comes with a pasted text, for later panels to read.
    Keep(Paste),
}

/// The worker's answer to one request; any job may come back as `Failed`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// With what follows from the pastes, such as the table that should travel in the link, and any
    /// new progress that should be stored.
    Panel {
        blocks: Vec<Block>,
        adoption: Change,
        progress: Option<String>,
    },
    Remainder(Vec<Block>),
    Kept,
    /// The plan of a pasted schema, to be applied as a click is.
    Planned(Change),
    File {
        name: String,
        text: String,
    },
    Imported {
        draft: Draft,
        problems: Vec<String>,
    },
    /// Why the draft or the imported file could not be read.
    Failed(String),
}
