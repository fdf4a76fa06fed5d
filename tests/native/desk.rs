//! The page and its worker together, with no browser: pastes, clicks and what is then on show.

use ringsize::formats::sstable::codecs;
use ringsize::plan::scenario::{Action, Change, Paste, Session, link};
use ringsize::views::{Analysis, Ask, Block, Cell, Control, markdown};
use ringsize::worker::{Job, Program, Reply, Request, Service, panels};

use crate::support::TODAY;

pub struct Desk {
    pub session: Session,
    service: Service,
    texts: Vec<String>,
    pub blocks: Vec<Block>,
    /// What the browser has stored of practice.
    pub progress: String,
}

impl Desk {
    pub fn open(fragment: &str) -> Self {
        Self::with_progress(fragment, "")
    }

    pub fn with_progress(fragment: &str, progress: &str) -> Self {
        let mut desk = Self {
            session: Session::open(&format!("tab=schema&{fragment}")),
            service: Service::new(codecs::compressed_length),
            texts: Vec::new(),
            blocks: Vec::new(),
            progress: progress.to_owned(),
        };
        desk.settle();
        desk
    }

    /// With a schema pasted.
    pub fn with(fragment: &str, cql: &str) -> Self {
        let mut desk = Self::open(fragment);
        desk.paste(Paste::Schema, cql);
        desk
    }

    /// The same plan from its link alone.
    pub fn reopened(&self) -> Self {
        Self::open(&link::write(&self.session.draft))
    }

    pub fn paste(&mut self, paste: Paste, text: &str) {
        let name = paste.mark(self.session.inputs.open_table());
        self.texts.push(text.to_owned());
        self.act(Action::Paste { name, text: (self.texts.len() - 1).to_string() });
    }

    pub fn fill(&mut self, name: &str, text: &str) {
        self.act(Action::Type { name: name.to_owned(), text: text.to_owned() });
        self.act(Action::EndTyping);
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        let change =
            self.button(label).unwrap_or_else(|| panic!("no “{label}” in:\n{}", self.text()));
        self.act(Action::Apply(change));
    }

    pub fn plan_the_schema(&mut self, keeps_others: bool) {
        match self.ask(Job::PlanSchema { keeps_others }) {
            Reply::Planned(change) => self.act(Action::Apply(change)),
            other => panic!("{other:?}"),
        }
    }

    pub fn act(&mut self, action: Action) {
        self.session.reduce(action);
        self.settle();
    }

    pub fn button(&self, label: &str) -> Option<Change> {
        self.buttons().into_iter().find(|change| change.label == label)
    }

    pub fn buttons(&self) -> Vec<Change> {
        let of_a_cell = |cell: &Cell| match cell {
            Cell::Button(change) => Some(change.clone()),
            Cell::Tick(tick) => Some(tick.toggle(&self.session.draft)),
            _ => None,
        };
        let of_a_block = |block: &Block| match block {
            Block::Offer(_, changes) | Block::Buttons(changes) => changes.clone(),
            Block::Entries(entries) => entries.iter().map(|it| it.change.clone()).collect(),
            Block::Findings(found) => found.iter().filter_map(|it| it.fix.clone()).collect(),
            Block::Marks(marks) => marks.iter().flat_map(|mark| mark.changes.clone()).collect(),
            Block::Table(table) => {
                table.rows.iter().flat_map(|row| &row.cells).filter_map(of_a_cell).collect()
            }
            _ => Vec::new(),
        };
        every(&self.blocks).into_iter().flat_map(of_a_block).collect()
    }

    /// All that is on show but the controls.
    pub fn text(&self) -> String {
        let of_a_block = |block: &Block| match block {
            Block::Offer(text, _) => format!("{text}\n"),
            Block::Marks(marks) => marks
                .iter()
                .map(|it| format!("{} {}: {}. {}\n", it.verdict, it.label, it.answer, it.remark))
                .collect(),
            _ => String::new(),
        };
        let offers: String = every(&self.blocks).into_iter().map(of_a_block).collect();
        markdown::render(&self.blocks, 2).replace('\\', "") + &offers
    }

    pub fn faults(&self) -> Vec<String> {
        let fault = |block: &Block| {
            if let Block::Fault { text, .. } = block { Some(text.clone()) } else { None }
        };
        every(&self.blocks).into_iter().filter_map(fault).collect()
    }

    /// `cql` or `alter`.
    pub fn code(&self, wanted: &str) -> String {
        let code = |block: &Block| match block {
            Block::Code { language, text } if language == wanted => Some(text.clone()),
            _ => None,
        };
        every(&self.blocks).into_iter().find_map(code).unwrap_or_default()
    }

    pub fn figure(&self, id: &str) -> Option<f64> {
        let tiles = every(&self.blocks).into_iter().flat_map(|block| match block {
            Block::Tiles(tiles) => &tiles[..],
            _ => &[],
        });
        tiles
            .filter_map(|tile| tile.value.figure.as_ref())
            .find(|it| it.id == id)
            .map(|it| it.value)
    }

    #[track_caller]
    pub fn control(&self, name: &str) -> Control {
        let controls = every(&self.blocks).into_iter().flat_map(|block| match block {
            Block::Controls(controls) => &controls[..],
            _ => &[],
        });
        controls.into_iter().find(|control| control.name == name).expect(name).clone()
    }

    /// The running cluster's state, its advice and its words.
    pub fn verdict(&self) -> (String, String, String) {
        let verdict = |block: &Block| match block.clone() {
            Block::Verdict { state, advice, text } => {
                Some((state, advice.unwrap_or_default(), text))
            }
            _ => None,
        };
        every(&self.blocks).into_iter().find_map(verdict).unwrap()
    }

    /// Submits an answer to each question of a drill in turn.
    pub fn answer(&mut self, answers: &[&str]) {
        for text in answers {
            let ask = self.question().unwrap_or_else(|| panic!("nothing asks for {text}"));
            let typed = Change::new("Check").edit(&ask.control.name, text);
            self.act(Action::Apply(typed.edit(&ask.submitted, text)));
        }
    }

    pub fn question(&self) -> Option<Ask> {
        let ask =
            |block: &Block| if let Block::Ask(ask) = block { Some(ask.clone()) } else { None };
        every(&self.blocks).into_iter().find_map(ask)
    }

    pub fn field(&self, name: &str) -> &str {
        self.session.draft.text(name)
    }

    pub fn analysis(&self) -> Analysis {
        Analysis::new(self.session.inputs.clone(), TODAY)
    }

    pub fn nodes(&self) -> f64 {
        self.analysis().plan.nodes.per_dc
    }

    pub fn names(&self) -> Vec<String> {
        self.analysis().case().tables().map(|table| table.name().to_owned()).collect()
    }

    fn ask(&mut self, job: Job) -> Reply {
        let (draft, progress) = (self.session.inputs.draft.clone(), self.progress.clone());
        let request =
            |job| Request { job, draft: draft.clone(), today: TODAY.0, progress: progress.clone() };
        for paste in Paste::ALL {
            let mark = draft.text(&paste.mark(self.session.inputs.open_table()));
            let text = mark.parse().ok().map(|place: usize| self.texts[place].clone());
            self.service.answer(request(Job::Keep(paste)), text);
        }
        // As the page chooses among its workers.
        match Program::for_job(&job, &self.session.inputs) {
            Program::Parsers => self.service.answer(request(job), None),
            Program::Tabs => panels::answer_with(&request(job), panels::tab),
            Program::Cluster => panels::answer_with(&request(job), panels::cluster),
            Program::Practice => panels::answer_with(&request(job), panels::practice_or_help),
        }
    }

    /// Takes up what the worker finds, which must come to an end.
    fn settle(&mut self) {
        for _ in 0..3 {
            let asked = self.session.inputs.draft.clone();
            let Reply::Panel { blocks, adoption, progress } = self.ask(Job::Panel) else {
                panic!("no panel")
            };
            self.blocks = blocks;
            self.progress = progress.unwrap_or(self.progress.clone());
            if adoption.edits.is_empty() {
                return;
            }
            self.session.reduce(Action::Adopt { change: adoption, asked });
        }
        panic!("the worker and the page never agree");
    }
}

/// With those inside them.
pub fn every(blocks: &[Block]) -> Vec<&Block> {
    let mut all = Vec::new();
    for block in blocks {
        all.push(block);
        if let Block::Section { blocks, .. }
        | Block::Details { blocks, .. }
        | Block::Awaiting { blocks, .. }
        | Block::Columns(blocks)
        | Block::Bar(blocks) = block
        {
            all.extend(every(blocks));
        }
    }
    all
}
