//! Answers the page's requests.

use super::{Job, Reply, Request};
use crate::base::units::Seconds;
use crate::plan::scenario::{Inputs, Paste, Place, Tab, TableId, TableKey, json, link};
use crate::views::pastes::Pastes;
use crate::views::{
    Analysis, Block, aloud, cards, cost, describe, failure, help, note, overview, practice, range,
    running, schema, working,
};

/// The worker's state between requests, which is chiefly the pasted texts.
#[derive(Default)]
pub struct Service {
    pastes: Pastes,
    has_shown_schema: bool,
    to_warm_up: Option<Analysis>,
}

impl Service {
    /// A browser compiles wasm as it is first used, which would double the time for the first
    /// schema that is pasted. So once an empty Schema tab has been answered, this reads one
    /// that nobody sees.
    pub fn warm_up(&mut self) {
        if let Some(mut analysis) = self.to_warm_up.take() {
            let mut pastes = Pastes::default();
            let table = "CREATE TABLE a.b (c uuid, d timestamp, e map<text, frozen<list<int>>>, \
                         PRIMARY KEY ((c), d)) WITH f = {'g': 1};\n";
            pastes.keep(Paste::Schema, &table.repeat(500));
            analysis.inputs.draft.set(&Paste::Schema.mark(analysis.inputs.open_table()), "1");
            schema::schema(&analysis, &mut pastes);
        }
    }

    fn panel(&mut self, analysis: &Analysis, progress: &str) -> Reply {
        let blocks = match analysis.inputs.view.place() {
            Place::Practice => {
                let (blocks, progress) = practice::practice(analysis, progress);
                return Reply::Panel { blocks, schema: None, progress };
            }
            Place::Describe => describe::describe(analysis),
            Place::Help => help::help(),
            Place::Running => running::running(analysis, &mut self.pastes),
            Place::Plan(Tab::Schema) => self.schema_tab(analysis),
            Place::Plan(Tab::Failure) => failure::failure(analysis),
            Place::Plan(Tab::Cost) => cost::cost(analysis),
            Place::Plan(Tab::Range) => range::range(analysis),
            Place::Plan(Tab::Aloud) => aloud::aloud(analysis),
            Place::Plan(Tab::Working) => working::working(analysis),
            // The page makes this itself.
            Place::Plan(Tab::Overview) => Vec::new(),
        };
        let schema = self.schema_to_adopt(&analysis.inputs);
        Reply::Panel { blocks, schema, progress: None }
    }

    fn schema_tab(&mut self, analysis: &Analysis) -> Vec<Block> {
        if !self.has_shown_schema && self.pastes.table(&analysis.inputs).is_none() {
            self.to_warm_up = Some(Analysis::new(analysis.inputs.clone(), analysis.today));
        }
        self.has_shown_schema = true;
        schema::schema(analysis, &mut self.pastes)
    }

    /// A paste that has no table yet, perhaps half typed, leaves the last good one in the link.
    fn schema_to_adopt(&mut self, inputs: &Inputs) -> Option<(TableId, String)> {
        let pasted = self.pastes.text(Paste::Schema, inputs)?;
        let definition = match self.pastes.table(inputs) {
            Some(table) => table.definition(&[]),
            None if pasted.trim().is_empty() => String::new(),
            None => return None,
        };
        let definition =
            if definition.len() > link::LONGEST_SCHEMA { String::new() } else { definition };
        let id = inputs.open_table();
        (definition != inputs.draft.get(TableKey::Cql.of(id))).then_some((id, definition))
    }

    /// Does one job; `text` is the paste or the file that `Keep` and `Import` come with.
    pub fn answer(&mut self, request: Request, text: Option<String>) -> Reply {
        let analysis = match Inputs::read(&request.draft) {
            Ok(inputs) => Analysis::new(inputs, Seconds(request.today)),
            Err(error) => return Reply::Failed(error.to_string()),
        };
        let file = |name: &str, text| Reply::File { name: name.to_owned(), text };
        match request.job {
            Job::Panel => self.panel(&analysis, &request.progress),
            Job::Remainder => Reply::Remainder(remainder(&analysis)),
            Job::Keep(paste) => {
                self.pastes.keep(paste, &text.unwrap_or_default());
                Reply::Kept
            }
            Job::Note { page } => {
                file("ringsize-plan.md", note::design_note(&analysis, &mut self.pastes, &page))
            }
            Job::Cql => file("ringsize-plan.cql", schema::script(&analysis, &mut self.pastes)),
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
