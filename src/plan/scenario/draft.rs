//! The text in every control, exactly as it was typed.

use serde::{Deserialize, Serialize};

use super::{ClusterKey, FieldId, Value};
use crate::base::units::{Amount, DAY, Unit};

/// Starts the link keys that describe a column of the user’s table, such as `column.body.length`.
pub const COLUMN_PREFIX: &str = "column.";

/// Starts the link keys that override a list price, such as `price.node`.
pub const PRICE_PREFIX: &str = "price.";

/// The link key that lists the values which are guesses.
pub const ASSUMED: &str = "assumed";

/// Control names with their text. Only a name that [`Draft::is_shared`] reaches a link.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    entries: Vec<(String, String)>,
}

/// Edits that one click applies.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub label: String,
    pub edits: Vec<(String, String)>,
}

impl Draft {
    pub fn get(&self, key: impl Into<FieldId>) -> &str {
        self.text(key.into().name())
    }

    pub fn text(&self, name: &str) -> &str {
        self.typed(name).unwrap_or_default()
    }

    /// Tells an emptied control from an untouched one.
    pub fn typed(&self, name: &str) -> Option<&str> {
        self.entries().find(|(known, _)| *known == name).map(|(_, text)| text)
    }

    pub fn set(&mut self, name: &str, text: &str) {
        match self.entries.iter_mut().find(|(known, _)| known == name) {
            Some((_, existing)) => text.clone_into(existing),
            None => self.entries.push((name.to_owned(), text.to_owned())),
        }
    }

    pub fn with(&self, change: &Change) -> Self {
        let mut changed = self.clone();
        change.edits.iter().for_each(|(name, text)| changed.give(name, text));
        changed
    }

    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.entries.retain(|(name, _)| keep(name));
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        self.entries.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// What a link or an export holds, in the order of the fields.
    pub fn shared(&self) -> impl Iterator<Item = (&str, &str)> {
        let fields = FieldId::all().filter(|key| *key != ClusterKey::Data.into());
        let open_ended = self.entries().filter(|(name, _)| Self::is_open_ended(name));
        fields
            .map(|key| (key.name(), self.get(key)))
            .chain([(ASSUMED, self.text(ASSUMED))])
            .chain(open_ended)
            .filter(|(_, text)| !text.trim().is_empty())
    }

    pub fn is_open_ended(name: &str) -> bool {
        [COLUMN_PREFIX, PRICE_PREFIX, super::baseline::PREFIX]
            .iter()
            .any(|prefix| name.starts_with(prefix))
    }

    pub fn is_shared(name: &str) -> bool {
        FieldId::named(name).is_some() || name == ASSUMED || Self::is_open_ended(name)
    }

    /// Whether a typed value is marked as somebody's guess.
    pub fn is_assumed(&self, key: FieldId) -> bool {
        self.text(ASSUMED).split(',').any(|name| name.trim() == key.name())
    }

    /// Sets a value that the user stands behind.
    pub fn give(&mut self, name: &str, text: &str) {
        self.set(name, text);
        let assumed: Vec<&str> =
            self.text(ASSUMED).split(',').filter(|other| other.trim() != name).collect();
        self.set(ASSUMED, &assumed.join(","));
    }
}

impl Change {
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), edits: Vec::new() }
    }

    pub fn edit(mut self, name: &str, text: &str) -> Self {
        self.edits.push((name.to_owned(), text.to_owned()));
        self
    }

    pub fn text(self, key: impl Into<FieldId>, text: &str) -> Self {
        self.edit(key.into().name(), text)
    }

    pub fn set(self, key: impl Into<FieldId>, number: f64) -> Self {
        let key = key.into();
        self.amount(key, key.field().unit().of(number))
    }

    /// A measured figure, to four digits and within the field's bounds. Counts and times are kept
    /// whole.
    pub fn rounded(self, key: impl Into<FieldId>, number: f64) -> Self {
        let key = key.into();
        let field = key.field();
        let per = if field.unit() == Unit::DailyBytes { DAY } else { 1.0 };
        let step = match field.unit() {
            Unit::Count | Unit::Seconds => 1.0,
            _ => 10f64.powf((number * per).max(1e-9).log10().floor() - 3.0),
        };
        self.set(
            key,
            ((number * per / step).round() * step / per).clamp(field.bounds.0, field.bounds.1),
        )
    }

    pub fn amount(self, key: impl Into<FieldId>, amount: Amount) -> Self {
        self.text(key, &amount.exact())
    }

    /// Picks an option of a choice.
    pub fn choose(self, field: impl Into<FieldId>, option: impl Into<Value>) -> Self {
        let field = field.into();
        self.text(field, field.field().spelling(option.into()))
    }

    pub fn clear(self, key: impl Into<FieldId>) -> Self {
        self.text(key, "")
    }

    /// Whether it alters what a link would plan, and so is worth a step of undo.
    pub fn alters_scenario(&self) -> bool {
        self.edits.iter().any(|(name, _)| {
            Draft::is_shared(name) && !FieldId::named(name).is_some_and(FieldId::is_of_view)
        })
    }
}
