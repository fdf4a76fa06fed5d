//! Answers any request, with the parsers and the texts that were pasted.

use super::panels::{self, showing};
use super::{Job, Reply, Request};
use crate::formats::sstable::Codecs;
use crate::plan::scenario::{Change, Paste, Place, Tab, json};
use crate::views::pastes::Pastes;
use crate::views::{Analysis, aloud, benchmark, cards, cost, describe, note, running, schema};

/// The worker's state between requests: the pasted texts.
pub struct Service {
    pastes: Pastes,
}

impl Service {
    /// `codecs` compresses samples by all but LZ4.
    pub fn new(codecs: Codecs) -> Self {
        let mut pastes = Pastes::default();
        pastes.codecs = Some(codecs);
        Self { pastes }
    }

    /// Does one job; `text` is the paste or the file that `Keep` and `Import` come with.
    pub fn answer(&mut self, request: Request, text: Option<String>) -> Reply {
        if let Job::Keep(paste) = request.job {
            self.pastes.keep(paste, text.as_deref());
            return Reply::Kept;
        }
        panels::answer_with(&request, |analysis, request| self.do_job(analysis, request, text))
    }

    fn do_job(&mut self, analysis: &Analysis, request: &Request, text: Option<String>) -> Reply {
        let pastes = &mut self.pastes;
        let adoption = schema::adoption(analysis, pastes);
        let after = if adoption.edits.is_empty() { None } else { adopted(analysis, &adoption) };
        let analysis = after.as_ref().unwrap_or(analysis);
        let file = |name: &str, text| Reply::File { name: name.to_owned(), text };
        match &request.job {
            Job::Panel => match panel(analysis, pastes, request) {
                Reply::Panel { blocks, adoption: own, progress } => {
                    Reply::Panel { blocks, adoption: adoption.then(own), progress }
                }
                other => other,
            },
            Job::Remainder => panels::tab(analysis, request),
            Job::Keep(_) => Reply::Kept,
            Job::PlanSchema { keeps_others } => {
                schema::plan_the_schema(analysis, pastes, *keeps_others)
                    .map_or_else(Reply::Failed, Reply::Planned)
            }
            Job::Note { page } => {
                let is_running = analysis.inputs.view.place() == Place::Running;
                let name = if is_running { "ringsize-cluster.md" } else { "ringsize-plan.md" };
                file(name, note::design_note(analysis, pastes, page))
            }
            Job::Cql => file("ringsize-plan.cql", schema::script(analysis, pastes)),
            Job::Schedule => file("ringsize-schedule.csv", cost::schedule_csv(analysis)),
            Job::Workload => {
                file(&benchmark::file_name(analysis), benchmark::script(analysis, pastes))
            }
            Job::Json => file(
                "ringsize-plan.json",
                json::write(&analysis.inputs.draft, &cards::figures(analysis)),
            ),
            Job::Import => match json::read(&text.unwrap_or_default()) {
                Ok(opened) => Reply::Imported { draft: opened.draft, problems: opened.problems },
                Err(error) => Reply::Failed(error.to_string()),
            },
        }
    }
}

fn panel(analysis: &Analysis, pastes: &mut Pastes, request: &Request) -> Reply {
    match analysis.inputs.view.place() {
        Place::Running => {
            panels::running_cluster(analysis, running::reading::section(analysis, pastes))
        }
        Place::Describe => showing(describe::describe(analysis)),
        Place::Plan(Tab::Schema) => showing(schema::schema(analysis, pastes)),
        Place::Plan(Tab::Benchmark) => showing(benchmark::benchmark(analysis, pastes)),
        Place::Plan(Tab::Aloud) => {
            showing(aloud::aloud(analysis, schema::key_names(analysis, pastes)))
        }
        Place::Plan(_) | Place::Order => panels::tab(analysis, request),
        Place::Practice | Place::Help => panels::practice_or_help(analysis, request),
    }
}

/// The plan as it will be once the page has taken up an adoption. A sample that comes back with it
/// has yet to be sent here, so it counts as absent until then.
fn adopted(analysis: &Analysis, adoption: &Change) -> Option<Analysis> {
    let mark = Paste::Sample.mark(analysis.open().id);
    let swaps_the_sample = adoption.texts().any(|(name, _)| name == mark);
    let change = if swaps_the_sample { adoption.clone().edit(&mark, "") } else { adoption.clone() };
    analysis.after(&change)
}
