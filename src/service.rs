//! Everything that the first screen does not need. The page asks a worker for it, so that none of this
//! code loads before the page is live, and none of it blocks typing.

use serde::{Deserialize, Serialize};

use crate::report::{Analysis, Block, cards, note, schema};
use crate::scenario::{Draft, Scenario, json};
use crate::units::Seconds;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub job: Job,
    /// With no bad text in it.
    pub draft: Draft,
    /// Seconds since 1970.
    pub today: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Job {
    /// The view or tab that the draft names.
    Panel,
    Note {
        page: String,
    },
    Cql,
    Json,
    /// Comes with the text of a JSON export.
    Import,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Panel(Vec<Block>),
    File { name: String, text: String },
    Imported { draft: Draft, problems: Vec<String> },
    Failed(String),
}

#[derive(Default)]
pub struct Service {}

impl Service {
    pub fn answer(&mut self, request: Request, text: Option<String>) -> Reply {
        let analysis = match Scenario::read(&request.draft) {
            Ok(scenario) => Analysis::new(request.draft, scenario, Seconds(request.today)),
            Err(error) => return Reply::Failed(error.to_string()),
        };
        let file = |name: &str, text| Reply::File { name: name.to_owned(), text };
        match request.job {
            Job::Panel => Reply::Panel(schema::schema(&analysis)),
            Job::Note { page } => file("ringsize-plan.md", note::design_note(&analysis, &page)),
            Job::Cql => file("ringsize-plan.cql", schema::script(&analysis)),
            Job::Json => {
                file("ringsize-plan.json", json::write(&analysis.draft, &cards::figures(&cards::cards(&analysis))))
            }
            Job::Import => match json::read(&text.unwrap_or_default()) {
                Ok(opened) => Reply::Imported { draft: opened.draft, problems: opened.problems },
                Err(error) => Reply::Failed(error.to_string()),
            },
        }
    }
}
