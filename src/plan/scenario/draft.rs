//! The text in every control, exactly as it was typed.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::entries::{Entries, Entry};
use super::names::{self, BASELINE_PREFIX, EXAMPLE, PRICE_PREFIX};
use super::{Change, Edit, FieldId, MOST_TABLES, Mark, TableId, TableKey, ViewKey};

/// Control names with their text. Only what [`Draft::shared`] lists reaches a link.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    /// Whatever belongs to no table.
    general: Entries,
    /// One or more, each under bare names.
    tables: Vec<Entries>,
    baseline: Option<Rc<Draft>>,
}

impl Default for Draft {
    fn default() -> Self {
        Self { general: Entries::default(), tables: vec![Entries::default()], baseline: None }
    }
}

impl Draft {
    /// Its tables, in order.
    pub fn table_ids(&self) -> impl ExactSizeIterator<Item = TableId> + Clone + use<> {
        (0..self.tables.len()).map(TableId)
    }

    /// Every declared field, in the order that a link writes them.
    pub fn fields(&self) -> impl Iterator<Item = FieldId> + use<> {
        FieldId::all(self.tables.len())
    }

    /// The declared fields that hold any text, in no set order.
    pub fn filled_fields(&self) -> impl Iterator<Item = FieldId> {
        let filled = self.entries().filter(|(_, entry)| !entry.text.trim().is_empty());
        filled.filter_map(|(table, entry)| FieldId::in_scope(table, &entry.name))
    }

    /// The text in a declared field.
    pub fn get(&self, field: impl Into<FieldId>) -> &str {
        let field = field.into();
        self.entry(field.table(), field.field().name).map_or("", |entry| &entry.text)
    }

    /// The text in any control.
    pub fn text(&self, name: &str) -> &str {
        self.typed(name).unwrap_or_default()
    }

    /// Tells an emptied control from an untouched one.
    pub fn typed(&self, name: &str) -> Option<&str> {
        let (table, bare) = names::split(name);
        self.entry(table, bare).map(|entry| entry.text.as_str())
    }

    /// How a typed value came to be there.
    pub fn mark(&self, field: impl Into<FieldId>) -> Mark {
        let field = field.into();
        self.entry(field.table(), field.field().name).map_or(Mark::Given, |entry| entry.mark)
    }

    /// Whether a value came with an example, and has not been typed over.
    pub fn is_the_examples(&self, field: FieldId) -> bool {
        self.entry(field.table(), field.field().name).is_some_and(|entry| entry.is_the_examples)
    }

    /// All the fields that hold such values.
    pub fn fields_of_the_example(&self) -> Vec<FieldId> {
        self.filled_fields().filter(|field| self.is_the_examples(*field)).collect()
    }

    /// Whether two drafts would give the same link, but for what is open on the page.
    pub fn has_the_figures_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|draft| {
            let mut pairs = draft.shared();
            pairs.retain(|(name, _)| ViewKey::named(name).is_none());
            pairs
        });
        ours == theirs
    }

    /// Whether two drafts hold the same in every table.
    pub(super) fn has_the_tables_of(&self, other: &Self) -> bool {
        self.tables == other.tables
    }

    /// The controls of one table by their bare names, each with its text and its mark.
    pub fn texts_of(&self, table: TableId) -> impl Iterator<Item = (&str, &str, Mark)> {
        self.tables[table.0].iter().map(|entry| (&*entry.name, &*entry.text, entry.mark))
    }

    /// Sets a value that the user stands behind.
    pub fn set(&mut self, name: &str, text: &str) {
        self.put(name, text, Mark::Given);
    }

    /// The plan that is held for comparison.
    pub fn baseline(&self) -> Option<&Self> {
        self.baseline.as_deref()
    }

    /// The same draft after a click.
    pub fn with(&self, change: &Change) -> Self {
        let mut changed = self.clone();
        for edit in &change.edits {
            changed.apply(edit);
        }
        changed
    }

    /// What a link or an export holds.
    pub fn shared(&self) -> Vec<(String, String)> {
        let mut pairs = Vec::new();
        let (mut marked, mut examples) =
            ([const { Vec::new() }; Mark::LISTED.len() + 1], Vec::new());
        for field in self.fields() {
            if !self.get(field).trim().is_empty() {
                pairs.push((field.name(), self.get(field).to_owned()));
                marked[self.mark(field) as usize].push(field.name());
                examples.extend(self.is_the_examples(field).then(|| field.name()));
            }
        }
        for mark in Mark::LISTED {
            pairs.push((mark.word().to_owned(), marked[mark as usize].join(",")));
        }
        pairs.push((EXAMPLE.to_owned(), examples.join(",")));
        pairs.extend(self.named_texts().filter(|(name, _)| names::is_open_ended(name)));
        for (name, text) in self.baseline().map(Self::shared).unwrap_or_default() {
            pairs.push((format!("{BASELINE_PREFIX}{name}"), text));
        }
        pairs.retain(|(_, text)| !text.trim().is_empty());
        pairs
    }

    /// Every control's whole name, with its text.
    pub fn named_texts(&self) -> impl Iterator<Item = (String, String)> {
        self.entries().map(|(table, entry)| {
            (table.unwrap_or(TableId::FIRST).qualify(&entry.name), entry.text.clone())
        })
    }

    /// Keeps, of what belongs to no table, the controls whose names pass.
    pub(super) fn retain_general(&mut self, keep: &dyn Fn(&str) -> bool) {
        self.general.retain(keep);
    }

    /// Closes the gaps that a link with `t3.` and no `t2.` leaves.
    pub(super) fn drop_empty_tables(&mut self) {
        let later = self.tables.split_off(1);
        self.tables.extend(later.into_iter().filter(|table| table.iter().next().is_some()));
    }

    /// The entry of any control, to change its marks.
    pub(super) fn entry_mut(&mut self, name: &str) -> Option<&mut Entry> {
        match names::split(name) {
            (None, _) => self.general.get_mut(name),
            (Some(table), bare) => self.tables.get_mut(table.0)?.get_mut(bare),
        }
    }

    /// Marks a value as an example's.
    pub(super) fn credit_to_the_example(&mut self, name: &str) {
        self.entry_mut(name).into_iter().for_each(|entry| entry.is_the_examples = true);
    }

    /// Holds another draft as the baseline.
    pub(super) fn set_baseline(&mut self, baseline: Self) {
        self.baseline = Some(Rc::new(baseline));
    }

    fn apply(&mut self, edit: &Edit) {
        match edit {
            Edit::Write { name, text, mark } => self.put(name, text, *mark),
            Edit::InsertTable(table) if self.tables.len() < MOST_TABLES => {
                self.tables.insert(table.0.min(self.tables.len()), Entries::default());
            }
            Edit::CreditToExample(name) => self.credit_to_the_example(name),
            Edit::RemoveTable(table) if self.tables.len() > table.0.max(1) => {
                self.tables.remove(table.0);
            }
            Edit::InsertTable(_) | Edit::RemoveTable(_) | Edit::Reveal(_) => {}
            Edit::ToggleDown(place) => self.toggle_down(place),
            Edit::ClearPlan => self.clear_plan(),
            Edit::HoldBaseline => self.set_baseline(self.plan_alone()),
            Edit::ReleaseBaseline => self.baseline = None,
        }
    }

    fn toggle_down(&mut self, place: &str) {
        let holds =
            |outer: &str, inner: &str| format!("{inner}.").starts_with(&format!("{outer}."));
        let mut down: Vec<&str> = self.get(ViewKey::Down).split(',').map(str::trim).collect();
        let is_down = down.iter().any(|other| holds(other, place));
        down.retain(|other| !other.is_empty() && !holds(other, place) && !holds(place, other));
        down.extend((!is_down).then_some(place));
        self.set(ViewKey::Down.field().name, &down.join(","));
    }

    /// A lone table keeps its pasted schema, so that it can be tried under another workload. The
    /// changes that were accepted for it were for the last one.
    fn clear_plan(&mut self) {
        let opening = ViewKey::Opening.field().name;
        self.general.retain(&|name| !is_planned(None, name) && name != opening);
        if self.tables.len() > 1 {
            self.tables = vec![Entries::default()];
        }
        let gone = [TableKey::Name, TableKey::Accepted].map(|key| key.field().name);
        self.tables[0]
            .retain(&|name| !is_planned(Some(TableId::FIRST), name) && !gone.contains(&name));
    }

    /// What the plan and its cost are made from, with the tables' names.
    fn plan_alone(&self) -> Self {
        let mut plan = Self { baseline: None, ..self.clone() };
        plan.general.retain(&|name| is_planned(None, name) || name.starts_with(PRICE_PREFIX));
        let own_name = TableKey::Name.field().name;
        for table in &mut plan.tables {
            table.retain(&|name| is_planned(Some(TableId::FIRST), name) || name == own_name);
        }
        plan
    }

    fn entries(&self) -> impl Iterator<Item = (Option<TableId>, &Entry)> {
        let tables = self.table_ids().map(Some).zip(&self.tables);
        let parts = [(None, &self.general)].into_iter().chain(tables);
        parts.flat_map(|(table, entries)| entries.iter().map(move |entry| (table, entry)))
    }

    fn entry(&self, table: Option<TableId>, bare: &str) -> Option<&Entry> {
        match table {
            Some(table) => self.tables.get(table.0)?.get(bare),
            None => self.general.get(bare),
        }
    }

    /// A name in a table that does not exist yet adds that table.
    fn put(&mut self, name: &str, text: &str, mark: Mark) {
        match names::split(name) {
            (None, _) => self.general.put(name, text, mark),
            (Some(table), bare) if table.0 < MOST_TABLES => {
                self.tables.resize(self.tables.len().max(table.0 + 1), Entries::default());
                self.tables[table.0].put(bare, text, mark);
            }
            (Some(_), _) => {}
        }
    }
}

fn is_planned(table: Option<TableId>, bare: &str) -> bool {
    FieldId::in_scope(table, bare).is_some_and(FieldId::is_planned)
}
