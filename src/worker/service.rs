//! Answers the page's requests.

use super::{Job, Reply, Request};
use crate::base::units::Seconds;
use crate::formats::sstable::Codecs;
use crate::plan::scenario::{Change, Inputs, Paste, Place, Tab, json};
use crate::views::pastes::Pastes;
use crate::views::{
    Analysis, Block, aloud, benchmark, cards, cost, describe, failure, help, note, order, overview,
    practice, range, running, schema, working,
};

/// The worker's state between requests, which is chiefly the pasted texts.
pub struct Service {
    pastes: Pastes,
    has_shown_schema: bool,
    to_warm_up: Option<Analysis>,
}

impl Service {
    /// `codecs` compresses samples by all but LZ4.
    pub fn new(codecs: Codecs) -> Self {
        let mut pastes = Pastes::default();
        pastes.codecs = Some(codecs);
        Self { pastes, has_shown_schema: false, to_warm_up: None }
    }

    /// A browser compiles wasm as it is first used, which would double the time for the first
    /// schema that is pasted. So once an empty Schema tab has been answered, this reads one
    /// that nobody sees.
    pub fn warm_up(&mut self) {
        if let Some(mut analysis) = self.to_warm_up.take() {
            let mut pastes = Pastes::default();
            let table = "CREATE TABLE a.b (c uuid, d timestamp, e map<text, frozen<list<int>>>, \
                         PRIMARY KEY ((c), d)) WITH f = {'g': 1};\n";
            pastes.keep(Paste::Schema, Some(&table.repeat(500)));
            analysis.inputs.draft.set(&Paste::Schema.mark(analysis.inputs.open_table()), "1");
            let adopted = analysis.after(&schema::adoption(&analysis, &mut pastes));
            schema::schema(&adopted.unwrap_or(analysis), &mut pastes);
        }
    }

    fn panel(&mut self, analysis: &Analysis, progress: &str, adoption: Change) -> Reply {
        let blocks = match analysis.inputs.view.place() {
            Place::Practice => {
                let shown = practice::practice(analysis, progress);
                let progress = Some(shown.progress).filter(|new| new != progress);
                let adoption = adoption.then(shown.adoption);
                return Reply::Panel { blocks: shown.blocks, adoption, progress };
            }
            Place::Describe => describe::describe(analysis),
            Place::Help => help::help(),
            Place::Order => order::order(analysis),
            Place::Running => {
                let blocks = running::running(analysis, &mut self.pastes);
                let adoption = adoption.then(running::dating(analysis));
                return Reply::Panel { blocks, adoption, progress: None };
            }
            Place::Plan(Tab::Schema) => self.schema_tab(analysis),
            Place::Plan(Tab::Failure) => failure::failure(analysis),
            Place::Plan(Tab::Cost) => cost::cost(analysis),
            Place::Plan(Tab::Range) => range::range(analysis),
            Place::Plan(Tab::Benchmark) => benchmark::benchmark(analysis, &mut self.pastes),
            Place::Plan(Tab::Aloud) => aloud::aloud(analysis),
            Place::Plan(Tab::Working) => working::working(analysis),
            // The page makes this itself.
            Place::Plan(Tab::Overview) => Vec::new(),
        };
        Reply::Panel { blocks, adoption, progress: None }
    }

    fn schema_tab(&mut self, analysis: &Analysis) -> Vec<Block> {
        if !self.has_shown_schema && self.pastes.schema_text(&analysis.inputs).is_empty() {
            self.to_warm_up = Some(Analysis::new(analysis.inputs.clone(), analysis.today));
        }
        self.has_shown_schema = true;
        schema::schema(analysis, &mut self.pastes)
    }

    /// The plan as it will be once the page has taken up an adoption. A sample that comes back with
    /// it has yet to be sent here, so it counts as absent until then.
    fn adopted(analysis: &Analysis, adoption: &Change) -> Option<Analysis> {
        let mark = Paste::Sample.mark(analysis.open().id);
        let swaps_the_sample = adoption.texts().any(|(name, _)| name == mark);
        let change =
            if swaps_the_sample { adoption.clone().edit(&mark, "") } else { adoption.clone() };
        analysis.after(&change)
    }

    /// Does one job; `text` is the paste or the file that `Keep` and `Import` come with.
    pub fn answer(&mut self, request: Request, text: Option<String>) -> Reply {
        if let Job::Keep(paste) = request.job {
            self.pastes.keep(paste, text.as_deref());
            return Reply::Kept;
        }
        let mut analysis = match Inputs::read(&request.draft) {
            Ok(inputs) => Analysis::new(inputs, Seconds(request.today)),
            Err(error) => return Reply::Failed(error.to_string()),
        };
        let adoption = schema::adoption(&analysis, &mut self.pastes);
        if !adoption.edits.is_empty() {
            analysis = Self::adopted(&analysis, &adoption).unwrap_or(analysis);
        }
        let file = |name: &str, text| Reply::File { name: name.to_owned(), text };
        match request.job {
            Job::Panel => self.panel(&analysis, &request.progress, adoption),
            Job::Remainder => Reply::Remainder(remainder(&analysis)),
            Job::Keep(_) => Reply::Kept,
            Job::PlanSchema { keeps_others } => {
                schema::plan_the_schema(&analysis, &mut self.pastes, keeps_others)
                    .map_or_else(Reply::Failed, Reply::Planned)
            }
            Job::Note { page } => {
                let is_running = analysis.inputs.view.place() == Place::Running;
                let name = if is_running { "ringsize-cluster.md" } else { "ringsize-plan.md" };
                file(name, note::design_note(&analysis, &mut self.pastes, &page))
            }
            Job::Cql => file("ringsize-plan.cql", schema::script(&analysis, &mut self.pastes)),
            Job::Schedule => file("ringsize-schedule.csv", cost::schedule_csv(&analysis)),
            Job::Workload => file(benchmark::FILE, benchmark::script(&analysis, &mut self.pastes)),
            Job::Json => file(
                "ringsize-plan.json",
                json::write(&analysis.inputs.draft, &cards::figures(&analysis)),
            ),
            Job::Import => match json::read(&text.unwrap_or_default()) {
                Ok(opened) => Reply::Imported { draft: opened.draft, problems: opened.problems },
                Err(error) => Reply::Failed(error.to_string()),
            },
        }
    }
}

fn remainder(analysis: &Analysis) -> Vec<Block> {
    match analysis.inputs.view.tab() {
        Tab::Range => vec![range::shapes_across(analysis)],
        _ => overview::further_charts(analysis),
    }
}
