//! The page's state, and the one reducer that changes it.

use super::history::History;
use super::link::Opened;
use super::{
    Action, Change, ClusterKey, Draft, FieldError, FieldId, Inputs, Mark, Notice, Paste,
    ScenarioError, Screen, TableKey, TableKind, ViewKey, giving_way, link, names, presets, tables,
};
use crate::base::units::print::excerpt;

const MOST_NAMED_ERRORS: usize = 5;

/// What has been typed, what was read from it, and the way back.
#[derive(Clone, Debug, PartialEq)]
pub struct Session {
    pub draft: Draft,
    /// Read from the draft, with each bad text replaced by the last good one.
    pub inputs: Inputs,
    pub errors: Vec<ScenarioError>,
    pub notice: Option<Notice>,
    /// The example's fields, which are never folded away. Typing in one leaves it where it is.
    pub unfolded: Vec<FieldId>,
    /// Counts the changes that deserve an entry in the browser's history.
    pub milestone: u32,
    /// Counts the times that the whole draft was replaced, or its tables renumbered.
    pub generation: u32,
    /// Stands for the link that was opened, and all that has been done since.
    pub visit: u64,
    typing: Option<Typing>,
    history: History,
}

/// A run of keystrokes in one field, which is one edit.
#[derive(Clone, Debug, PartialEq)]
struct Typing {
    name: String,
    /// What the field's last good text was before the first keystroke.
    before: String,
    /// Brings back what gave way to the text so far, since the next keystroke may leave it room.
    restore: Change,
}

impl Session {
    /// Starts from a link's fragment.
    pub fn open(fragment: &str) -> Self {
        let Opened { draft, problems, .. } = link::read(fragment);
        let (inputs, errors) = Inputs::mended(&draft, None);
        let mut session = Self {
            unfolded: draft.fields_of_the_example(),
            draft,
            inputs,
            errors,
            notice: None,
            milestone: 0,
            generation: 0,
            visit: 0,
            typing: None,
            history: History::default(),
        };
        session.report(problems, "link");
        session
    }

    /// Carries out an action.
    pub fn reduce(&mut self, action: Action) {
        let is_incidental = matches!(action, Action::Notify(_) | Action::Adopt { .. });
        let goes_on_typing = action.is_typing() || is_incidental;
        if !goes_on_typing {
            self.end_typing();
        }
        match action {
            Action::Type { name, text } => self.type_in(&name, &text),
            Action::EndTyping => {}
            Action::Paste { name, text } => {
                self.history.remember(&self.draft);
                self.notice
                    .take_if(|notice| matches!(notice, Notice::BadPaste(_) | Notice::Undoable(_)));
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
                self.history.remember(&self.draft);
                self.replace(draft);
                self.report(problems, "file");
                self.notice.get_or_insert(Notice::Undoable("Imported".to_owned()));
                self.milestone += 1;
            }
            Action::OpenLink { fragment, visit } => self.open_link(&fragment, visit),
            Action::GoTo(fragment) => self.go_to(&fragment),
            Action::Adopt { change, asked } if asked.has_the_tables_of(&self.inputs.draft) => {
                self.edit(&change);
            }
            // The worker has been asked again since.
            Action::Adopt { .. } => {}
            Action::Undo => self.travel(true),
            Action::Redo => self.travel(false),
            Action::Notify(notice) => self.notice = notice,
        }
        self.typing.take_if(|_| !goes_on_typing);
    }

    /// Whether there is an edit to take back.
    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    /// Whether an edit that was taken back can be made again.
    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Whether the last keystrokes were in this control, and the user has not left it since.
    pub fn is_typing_in(&self, name: &str) -> bool {
        self.typing.as_ref().is_some_and(|typing| typing.name == name)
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
        let field = FieldId::named(name);
        if let Some(FieldId::Table(id, TableKey::Kind)) = field
            && let Some(kind) = TableKind::ALL.into_iter().find(|kind| kind.name() == text)
        {
            return self.apply(&tables::change_kind(&self.inputs, id, kind));
        }
        let mut change = Change::default().edit(name, text);
        if let Some(id) = names::estimated_from(name)
            && self.draft.mark(TableKey::Row.of(id)) == Mark::Estimated
        {
            change = change.edit(&id.qualify(names::RESIZE), "1");
        }
        if !self.is_typing_in(name) {
            self.end_typing();
            let before = self.inputs.draft.text(name).to_owned();
            if change.alters_scenario() || Paste::is_a_mark(name) {
                self.history.remember(&self.draft);
            }
            self.typing =
                Some(Typing { name: name.to_owned(), before, restore: Change::default() });
        }
        // Its Undo would now take back this edit, and not the one that it names.
        self.notice.take_if(|notice| matches!(notice, Notice::Undoable(_)));
        self.edit(&change);
        if let Some(field) = field.filter(|field| self.error(*field).is_none()) {
            self.start_own_plan(field);
            self.make_way_for(field);
        }
    }

    /// Where the text ends up bad, the value from before the edit stands in for it, and not some
    /// half-typed one: `2.5` replicas must not plan with 2.
    fn end_typing(&mut self) {
        let Some(Typing { name, before, restore }) = self.typing.take() else { return };
        if FieldId::named(&name).is_some_and(|field| self.error(field).is_some()) {
            let bad = Change::default().edit(&name, self.draft.text(&name));
            let notice = self.notice.take();
            self.edit(&restore.edit(&name, &before));
            self.edit(&bad);
            self.notice = notice;
        }
    }

    fn start_own_plan(&mut self, typed: FieldId) {
        if let Some(change) = giving_way::own_plan(&self.inputs, typed) {
            self.edit(&change);
            self.unfolded = self.draft.fields_of_the_example();
        } else if !matches!(self.notice, Some(Notice::OwnPlan(..))) {
            return;
        }
        self.notice = giving_way::own_plan_notice(&self.draft);
    }

    fn make_way_for(&mut self, typed: FieldId) {
        let Some(typing) = self.typing.take() else { return };
        self.edit(&typing.restore);
        let following = giving_way::following(&self.inputs, typed, &typing.before);
        let changed: Vec<_> = following.texts().filter_map(|it| FieldId::named(it.0)).collect();
        self.typing =
            Some(Typing { restore: giving_way::restoring(&self.draft, &changed), ..typing });
        self.edit(&following);
    }

    fn add_table(&mut self, change: &Change) {
        match tables::refusal(&self.inputs) {
            Some(refusal) => self.notice = Some(Notice::Problem(refusal)),
            None => self.apply(change),
        }
    }

    fn apply(&mut self, change: &Change) {
        if change.alters_scenario() {
            self.history.remember(&self.draft);
            self.notice = Some(Notice::Undoable(format!("Applied: {}", change.label)));
        } else {
            self.notice.take_if(|notice| matches!(notice, Notice::OwnPlan(..)));
        }
        self.milestone += 1;
        if change.renumbers_tables() {
            self.replace(self.draft.with(change));
        } else {
            self.edit(change);
            self.unfolded = self.draft.fields_of_the_example();
        }
        // A button that sets the disk takes the place of a typed data per node.
        if self.inputs.is_typed(ClusterKey::Disk) && self.inputs.is_typed(ClusterKey::Data) {
            self.edit(&Change::default().clear(ClusterKey::Data));
        }
    }

    fn edit(&mut self, change: &Change) {
        if change.edits.is_empty() {
            return;
        }
        self.draft = self.draft.with(change);
        let bad_before = self.errors.len();
        (self.inputs, self.errors) = Inputs::mended(&self.draft, Some(&self.inputs));
        let is_one_mended = self.errors.len() < bad_before;
        self.notice.take_if(|notice| is_one_mended && matches!(notice, Notice::BadFields(_)));
    }

    fn go_to(&mut self, fragment: &str) {
        let place = ViewKey::ALL.into_iter().filter(|key| *key != ViewKey::Opening);
        let place: Vec<FieldId> = place.map(FieldId::from).collect();
        self.edit(&giving_way::restoring(&link::read(fragment).draft, &place));
    }

    fn open_link(&mut self, fragment: &str, visit: u64) {
        let Opened { mut draft, problems, .. } = link::read(fragment);
        self.history.leave(self.visit, &self.draft);
        self.history.resume(visit, &mut draft);
        if visit != self.visit || !draft.has_the_figures_of(&self.draft) {
            self.history.remember(&self.draft);
        }
        self.visit = visit;
        self.replace(draft);
        self.report(problems, "link");
    }

    fn travel(&mut self, is_back: bool) {
        let Some(draft) = self.history.step(&self.draft, is_back) else { return };
        self.replace(draft);
        self.notice = None;
        self.milestone += 1;
    }

    /// A bad value has no last good one here, so it falls back to its default or a stand-in.
    fn replace(&mut self, draft: Draft) {
        (self.inputs, self.errors) = Inputs::mended(&draft, None);
        self.unfolded = draft.fields_of_the_example();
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
        let text = format!("Part of this {source} could not be used. {}", problems.join(" "));
        let notice = if self.errors.is_empty() { Notice::Problem } else { Notice::BadFields };
        self.notice = (!problems.is_empty()).then(|| notice(text));
    }
}
