//! The page's state, and the one reducer that changes it.

use std::rc::Rc;

use super::link::{
    Opened, {self},
};
use super::{
    Change, ClusterKey, Draft, FieldError, FieldId, Inputs, Kind, ScenarioError, Screen, TableId,
    TableKey, TableKind, names, presets, tables,
};
use crate::base::units::print::excerpt;

const UNDO_DEPTH: usize = 100;
const MOST_NAMED_ERRORS: usize = 5;

/// Something that the user or the worker did.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Type {
        name: String,
        text: String,
    },
    Apply(Change),
    /// Like `Type`, for a paste's mark, but with a step of undo.
    Paste {
        name: String,
        text: String,
    },
    Preset(String),
    AddTable,
    CopyTable(TableId),
    RemoveTable(TableId),
    /// The address changed: by hand, or through Back or Forward.
    OpenLink(String),
    Import {
        draft: Draft,
        problems: Vec<String>,
    },
    /// The definition that the worker read from a table's paste, to travel in the link.
    Adopt {
        table: TableId,
        schema: String,
        generation: u32,
    },
    Undo,
    Redo,
    Notify(Option<Notice>),
}

impl Action {
    /// The control that a keystroke or a slider changed. A choice from a list is not typing.
    pub fn typed_name(&self) -> Option<&str> {
        let Self::Type { name, .. } = self else { return None };
        let kind = FieldId::named(name).map(|id| id.field().kind);
        (!matches!(kind, Some(Kind::Choice(_)))).then_some(name)
    }
}

/// The message at the foot of the page.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Undoable(String),
    Done(String),
    Problem(String),
    /// The plan has outgrown a link, and the JSON export is offered instead.
    TooLongForALink,
}

/// What has been typed, what was read from it, and the way back.
#[derive(Clone, Debug, PartialEq)]
pub struct Session {
    pub draft: Draft,
    /// Read from the draft, with each bad text replaced by the last good one.
    pub inputs: Inputs,
    pub errors: Vec<ScenarioError>,
    pub notice: Option<Notice>,
    /// Counts the changes that deserve an entry in the browser's history.
    pub milestone: u32,
    /// Counts the times that the whole draft was replaced, or its tables renumbered.
    pub generation: u32,
    undo: Vec<Rc<Draft>>,
    redo: Vec<Rc<Draft>>,
}

impl Session {
    /// Starts from a link's fragment.
    pub fn open(fragment: &str) -> Self {
        let Opened { draft, problems } = link::read(fragment);
        let (inputs, errors) = Inputs::mended(&draft, None);
        let (undo, redo) = (Vec::new(), Vec::new());
        let mut session =
            Self { draft, inputs, errors, notice: None, milestone: 0, generation: 0, undo, redo };
        session.report(problems, "link");
        session
    }

    /// Carries out an action.
    pub fn reduce(&mut self, action: Action) {
        match action {
            Action::Type { name, text } => self.type_in(&name, &text),
            Action::Paste { name, text } => {
                self.remember();
                self.edit(&Change::default().edit(&name, &text));
            }
            Action::Apply(change) => self.apply(&change),
            Action::Preset(id) => {
                if let Some(preset) = presets::named(&id) {
                    self.apply(&preset.change());
                    self.notice = Some(Notice::Undoable(format!("Loaded: {}", preset.name)));
                }
            }
            Action::AddTable => self.add_table(&tables::add(&self.inputs)),
            Action::CopyTable(id) => self.add_table(&tables::copy(&self.inputs, id)),
            Action::RemoveTable(id) => self.apply(&tables::remove(&self.inputs, id)),
            Action::Import { draft, problems } => {
                self.remember();
                self.replace(draft);
                self.report(problems, "file");
                self.notice.get_or_insert(Notice::Undoable("Imported".to_owned()));
                self.milestone += 1;
            }
            Action::OpenLink(fragment) => {
                let Opened { mut draft, problems } = link::read(&fragment);
                self.keep_what_no_link_holds(&mut draft);
                self.replace(draft);
                self.report(problems, "link");
            }
            Action::Adopt { table, schema, generation } if generation == self.generation => {
                self.edit(&Change::default().text(TableKey::Cql.of(table), &schema));
            }
            // Another scenario has been opened since the paste was read.
            Action::Adopt { .. } => {}
            Action::Undo => self.travel(true),
            Action::Redo => self.travel(false),
            Action::Notify(notice) => self.notice = notice,
        }
    }

    /// Whether there is a step to go back to.
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// Why a field's text cannot be read.
    pub fn error(&self, field: FieldId) -> Option<&FieldError> {
        self.errors.iter().find(|error| error.field == field).map(|error| &error.cause)
    }

    /// Whether the answers are for an earlier text than the one in the fields.
    pub fn is_stale(&self) -> bool {
        let is_running = self.inputs.view.screen() == Screen::Running;
        let is_read = if is_running { FieldId::is_observed } else { FieldId::is_planned };
        self.errors.iter().any(|error| is_read(error.field))
    }

    fn type_in(&mut self, name: &str, text: &str) {
        if let Some(FieldId::Table(id, TableKey::Kind)) = FieldId::named(name)
            && let Some(kind) = TableKind::ALL.into_iter().find(|kind| kind.name() == text)
        {
            return self.apply(&tables::change_kind(&self.inputs, id, kind));
        }
        // Undo would take this edit with it, so the offer lapses.
        self.notice.take_if(|notice| matches!(notice, Notice::Undoable(_)));
        self.edit(&Change::default().edit(name, text));
    }

    fn add_table(&mut self, change: &Change) {
        match tables::refusal(&self.inputs) {
            Some(refusal) => self.notice = Some(Notice::Problem(refusal)),
            None => self.apply(change),
        }
    }

    fn apply(&mut self, change: &Change) {
        if change.alters_scenario() {
            self.remember();
            self.notice = Some(Notice::Undoable(format!("Applied: {}", change.label)));
        }
        self.milestone += 1;
        if change.renumbers_tables() {
            self.replace(self.draft.with(change));
        } else {
            self.edit(change);
        }
    }

    fn edit(&mut self, change: &Change) {
        let data = ClusterKey::Data.field().name;
        self.draft.retain_general(&|name| name != data);
        self.draft = self.draft.with(change);
        self.validate();
        if self.draft.typed(data).is_some() && self.error(ClusterKey::Data.into()).is_none() {
            link::size_disk_for_data(&mut self.draft, &self.inputs.scenario);
            self.validate();
        }
    }

    fn validate(&mut self) {
        (self.inputs, self.errors) = Inputs::mended(&self.draft, Some(&self.inputs));
    }

    /// Pastes and drill answers outlast Back and Forward. A table's stay with the table of that
    /// name, unless the link gives it a schema of its own.
    fn keep_what_no_link_holds(&self, opened: &mut Draft) {
        let opened_names = tables::names(opened);
        for (name, text) in self.draft.named_texts().filter(|(name, _)| !names::is_shared(name)) {
            let (Some(was), bare) = names::split(&name) else {
                opened.set(&name, &text);
                continue;
            };
            let own_name = self.inputs.scenario.name(was);
            let is_alone = opened_names.len() == 1 && !self.inputs.scenario.has_several_tables();
            let same = opened_names.iter().position(|name| name == own_name || is_alone);
            let Some(is) = same.map(TableId) else { continue };
            let schemas = [self.draft.get(TableKey::Cql.of(was)), ""];
            if schemas.contains(&opened.get(TableKey::Cql.of(is))) {
                opened.set(&is.qualify(bare), &text);
            }
        }
    }

    fn remember(&mut self) {
        if self.undo.len() == UNDO_DEPTH {
            self.undo.remove(0);
        }
        self.undo.push(Rc::new(self.draft.clone()));
        self.redo.clear();
    }

    fn travel(&mut self, is_back: bool) {
        let present = Rc::new(self.draft.clone());
        let (from, to) = if is_back {
            (&mut self.undo, &mut self.redo)
        } else {
            (&mut self.redo, &mut self.undo)
        };
        let Some(draft) = from.pop() else { return };
        to.push(present);
        self.replace(Rc::unwrap_or_clone(draft));
        self.notice = None;
        self.milestone += 1;
    }

    /// A bad value has no last good one here, so it falls back to its default or a stand-in.
    fn replace(&mut self, draft: Draft) {
        (self.inputs, self.errors) = Inputs::mended(&draft, None);
        self.draft = draft;
        self.generation += 1;
    }

    /// Says what could not be used in a link or a file that was just opened.
    fn report(&mut self, mut problems: Vec<String>, source: &str) {
        for ScenarioError { field, cause } in self.errors.iter().take(MOST_NAMED_ERRORS) {
            let stand_in = match self.inputs.draft.get(*field) {
                "" => String::new(),
                text => format!(" Until then, {text} stands in for it."),
            };
            let text = excerpt(self.draft.get(*field));
            problems.push(format!("{}={text}: {cause}{stand_in}", field.name()));
        }
        if self.errors.len() > MOST_NAMED_ERRORS {
            problems.push(format!("In all, {} fields need mending.", self.errors.len()));
        }
        let problem = format!("Part of this {source} could not be used. {}", problems.join(" "));
        self.notice = (!problems.is_empty()).then_some(Notice::Problem(problem));
    }
}
