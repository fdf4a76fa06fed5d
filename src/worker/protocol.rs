//! What the page asks of the worker, and what comes back.

use serde::{Deserialize, Serialize};

use crate::plan::scenario::{Change, Draft, Inputs, Paste, Place, Tab, TableKey};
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

/// A wasm program that can run as the worker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Program {
    /// The Plan view's tabs, and its order.
    Tabs,
    /// Running cluster, until something is pasted.
    Cluster,
    /// Practice and Help.
    Practice,
    /// All of those, and whatever reads a paste or a schema or writes a file.
    Parsers,
}

impl Program {
    /// The smallest one that can do the job.
    pub fn for_job(job: &Job, inputs: &Inputs) -> Self {
        let (draft, open) = (&inputs.draft, inputs.open_table());
        let has_a_paste = Paste::ALL.iter().any(|paste| paste.is_in(draft, open));
        if has_a_paste || !matches!(job, Job::Panel | Job::Remainder) {
            return Self::Parsers;
        }
        match inputs.view.place() {
            Place::Plan(Tab::Schema | Tab::Benchmark) | Place::Describe => Self::Parsers,
            Place::Plan(Tab::Aloud) if !draft.get(TableKey::Cql.of(open)).is_empty() => {
                Self::Parsers
            }
            Place::Plan(_) | Place::Order => Self::Tabs,
            Place::Running => Self::Cluster,
            Place::Practice | Place::Help => Self::Practice,
        }
    }

    /// As `static/programs.js` knows it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tabs => "tabs",
            Self::Cluster => "cluster",
            Self::Practice => "practice",
            Self::Parsers => "parsers",
        }
    }
}

/// Decodes a request, and encodes its answer.
#[cfg(feature = "worker")]
pub fn reply_to(request: &[u8], answer: impl FnOnce(Request) -> Reply) -> Vec<u8> {
    let updated = || Reply::Failed("Ringsize has been updated. Reload the page.".to_owned());
    let reply = postcard::from_bytes(request).map_or_else(|_| updated(), answer);
    postcard::to_allocvec(&reply).expect("replies serialise")
}
