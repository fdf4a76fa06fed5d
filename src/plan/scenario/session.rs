//! The page's state, and the one reducer that changes it.

use std::rc::Rc;

use super::link::{
    Opened, {self},
};
use super::{
    Change, ClusterKey, Draft, Fallback, FieldError, FieldId, Inputs, Paste, Screen, TableKey,
    presets,
};

const UNDO_DEPTH: usize = 100;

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
    /// The address changed: by hand, or through Back or Forward.
    OpenLink(String),
    Import {
        draft: Draft,
        problems: Vec<String>,
    },
    /// The table that the worker read from a paste, to travel in the link.
    Adopt {
        schema: String,
        generation: u32,
    },
    Undo,
    Redo,
    Notify(Option<Notice>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Undoable(String),
    Done(String),
    Problem(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Session {
    pub draft: Draft,
    /// The draft with each bad text replaced by the last good one. The plan is made from this.
    pub inputs: Inputs,
    pub errors: Vec<(FieldId, FieldError)>,
    pub notice: Option<Notice>,
    /// Counts the changes that deserve an entry in the browser's history.
    pub milestone: u32,
    /// Counts the times that the whole draft was replaced.
    pub generation: u32,
    undo: Vec<Rc<Draft>>,
    redo: Vec<Rc<Draft>>,
}

impl Session {
    pub fn open(fragment: &str) -> Self {
        let good = presets::opening().draft();
        let mut session = Self {
            draft: good.clone(),
            inputs: Inputs::read(&good).expect("presets are valid"),
            errors: Vec::new(),
            notice: None,
            milestone: 0,
            generation: 0,
            undo: Vec::new(),
            redo: Vec::new(),
        };
        session.load(link::read(fragment), "link");
        session
    }

    pub fn reduce(&mut self, action: Action) {
        match action {
            Action::Type { name, text } => {
                // Undo would take this edit with it, so the offer lapses.
                self.notice.take_if(|notice| matches!(notice, Notice::Undoable(_)));
                self.edit(&[(name, text)]);
            }
            Action::Paste { name, text } => {
                self.remember();
                self.edit(&[(name, text)]);
            }
            Action::Apply(change) => {
                if change.alters_scenario() {
                    self.remember();
                    self.notice = Some(Notice::Undoable(format!("Applied: {}", change.label)));
                }
                self.milestone += 1;
                self.edit(&change.edits);
            }
            Action::Preset(id) => {
                let Some(preset) = presets::named(&id) else { return };
                let mut draft = self.draft.clone();
                draft.retain(|name| !FieldId::named(name).is_some_and(FieldId::is_planned));
                preset.draft().entries().for_each(|(name, text)| draft.set(name, text));
                self.replace_undoably(
                    Opened { draft, problems: Vec::new() },
                    format!("Loaded: {}", preset.name),
                );
            }
            Action::Import { draft, problems } => {
                self.replace_undoably(Opened { draft, problems }, "Imported".into())
            }
            Action::OpenLink(fragment) => {
                let mut opened = link::read(&fragment);
                self.keep_what_no_link_holds(&mut opened.draft);
                self.load(opened, "link");
            }
            Action::Adopt { schema, generation } if generation == self.generation => {
                self.edit(&[(TableKey::Cql.field().name.to_owned(), schema)])
            }
            // Another scenario has been opened since the paste was read.
            Action::Adopt { .. } => {}
            Action::Undo => self.travel(true),
            Action::Redo => self.travel(false),
            Action::Notify(notice) => self.notice = notice,
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn error(&self, key: FieldId) -> Option<&FieldError> {
        self.errors.iter().find(|(faulty, _)| *faulty == key).map(|(_, error)| error)
    }

    /// Whether the answers are for an earlier text than the one in the fields.
    pub fn is_stale(&self) -> bool {
        let is_read = if self.inputs.view.screen() == Screen::Running {
            FieldId::is_observed
        } else {
            FieldId::is_planned
        };
        self.errors.iter().any(|(key, _)| is_read(*key))
    }

    fn edit(&mut self, edits: &[(String, String)]) {
        let is_data = |name: &str| name == ClusterKey::Data.field().name;
        self.draft.retain(|name| !is_data(name));
        for (name, text) in edits {
            self.draft.give(name, text);
        }
        self.validate();
        if edits.iter().any(|(name, _)| is_data(name))
            && self.error(ClusterKey::Data.into()).is_none()
        {
            link::size_disk_for_data(&mut self.draft, &self.inputs.scenario);
            self.validate();
        }
    }

    /// Reads the fields whose text is not the last good one.
    fn validate(&mut self) {
        let mut good = self.draft.clone();
        self.errors.clear();
        for key in FieldId::all() {
            if self.draft.get(key) == self.inputs.draft.get(key) {
                continue;
            }
            match key.field().read(self.draft.get(key)) {
                Ok(value) => self.inputs.set(key, value),
                Err(error) => {
                    self.errors.push((key, error));
                    good.set(key.name(), self.inputs.draft.get(key));
                }
            }
        }
        self.inputs.draft = good;
    }

    /// Pastes outlast Back and Forward, except a schema that the link replaces with its own.
    fn keep_what_no_link_holds(&self, opened: &mut Draft) {
        let has_own_schema =
            ![self.draft.get(TableKey::Cql), ""].contains(&opened.get(TableKey::Cql));
        for (name, text) in self.draft.entries().filter(|(name, _)| !Draft::is_shared(name)) {
            if !(has_own_schema && name == Paste::Schema.mark()) {
                opened.set(name, text);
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

    fn replace_undoably(&mut self, opened: Opened, done: String) {
        self.remember();
        self.load(opened, "file");
        self.notice.get_or_insert(Notice::Undoable(done));
        self.milestone += 1;
    }

    /// A bad value has no last good one here, so it falls back to its default, or to a stand-in if
    /// it has none.
    fn replace(&mut self, draft: Draft) {
        self.inputs.draft = presets::opening().draft();
        self.inputs.draft.retain(|name| {
            FieldId::named(name)
                .is_some_and(|key| matches!(key.field().fallback, Fallback::Required))
        });
        self.inputs = Inputs::read(&self.inputs.draft).expect("presets are valid");
        self.draft = draft;
        self.generation += 1;
        self.validate();
    }

    fn load(&mut self, Opened { draft, mut problems }: Opened, source: &str) {
        self.replace(draft);
        for (key, error) in &self.errors {
            let (name, text) =
                (key.name(), crate::base::units::print::excerpt(self.draft.get(*key)));
            let stand_in = match self.inputs.draft.get(*key) {
                "" => String::new(),
                text => format!(" Until then, {text} stands in for it."),
            };
            problems.push(format!("{name}={text}: {error}{stand_in}"));
        }
        self.notice = (!problems.is_empty()).then(|| {
            Notice::Problem(format!(
                "Part of this {source} could not be used. {}",
                problems.join(" ")
            ))
        });
    }
}
