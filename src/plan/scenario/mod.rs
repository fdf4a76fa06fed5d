//! What the user asked about. Text lives in a [`Draft`]; what was read from it, in a [`Scenario`].

pub mod baseline;
mod catalogue;
mod draft;
mod field;
pub mod json;
pub mod link;
mod paste;
pub mod presets;
mod range;
mod reading;
mod session;
pub mod steps;

pub use catalogue::Key;
pub use draft::{COLUMN_PREFIX, Change, Draft, PRICE_PREFIX};
pub use field::{Fallback, Field, Kind, MOST_LISTED, Value};
pub use paste::Paste;
pub use range::Range;
pub use reading::FieldError;
pub use session::{Action, Notice, Origin, Session};

/// A valid value for every field that has one.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    typed: [Option<Value>; Key::ALL.len()],
}

/// The first field of a draft that could not be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}: {cause}", key.name())]
pub struct ScenarioError {
    pub key: Key,
    pub cause: FieldError,
}

impl Scenario {
    pub fn read(draft: &Draft) -> Result<Self, ScenarioError> {
        let mut typed = [None; Key::ALL.len()];
        for key in Key::ALL {
            typed[key as usize] =
                key.field().read(draft.get(key)).map_err(|cause| ScenarioError { key, cause })?;
        }
        Ok(Self { typed })
    }

    /// Reads the fragment of a link, such as `rate=15k/s&row=400B&ttl=90d`.
    pub fn from_link(fragment: &str) -> Result<Self, ScenarioError> {
        Self::read(&link::read(fragment).draft)
    }

    pub fn is_typed(&self, key: Key) -> bool {
        self.typed[key as usize].is_some()
    }

    /// What was typed, or else the default. `None` where that is unknown or left to the planner.
    #[inline]
    pub fn value(&self, key: Key) -> Option<Value> {
        self.typed[key as usize].or_else(|| self.default_of(key))
    }

    pub fn default_of(&self, key: Key) -> Option<Value> {
        match key.field().fallback {
            Fallback::Fixed(value) => Some(value),
            Fallback::Derived(derive) => derive(self),
            Fallback::Required | Fallback::Absent(_) => None,
        }
    }

    /// The plain number in a field, where it holds one.
    #[inline]
    pub fn number(&self, key: Key) -> Option<f64> {
        match self.value(key) {
            Some(Value::Number(number)) => Some(number),
            _ => None,
        }
    }

    /// The link spelling of the option that a choice field holds.
    pub fn choice(&self, key: Key) -> &'static str {
        match (self.value(key), key.field().kind) {
            (Some(Value::Choice(index)), Kind::Choice(options)) => options[index].0,
            _ => "",
        }
    }

    /// Every DC's RF. The last one listed goes on to the remaining DCs.
    pub fn rfs(&self) -> impl Iterator<Item = u32> + Clone + use<> {
        let first = self.number(Key::Rf).unwrap_or_default() as u32;
        let others = if let Some(Value::Wholes(others)) = self.value(Key::OtherRf) {
            others
        } else {
            Default::default()
        };
        let rf_of = move |dc: usize| {
            others.iter().take(dc).rfind(|rf| **rf > 0).map_or(first, |rf| u32::from(*rf))
        };
        (0..self.number(Key::Dcs).unwrap_or_default() as usize).map(rf_of)
    }

    /// The view that is open or, in the Plan view, the tab.
    pub fn place(&self) -> &'static str {
        match self.choice(Key::View) {
            "plan" => self.choice(Key::Tab),
            view => view,
        }
    }

    pub fn is_scylladb(&self) -> bool {
        self.choice(Key::Engine) == "scylladb"
    }

    pub fn set(&mut self, key: Key, value: Option<Value>) {
        self.typed[key as usize] = value;
    }

    pub fn with(&self, key: Key, number: f64) -> Self {
        let mut changed = self.clone();
        changed.set(key, Some(Value::Number(number)));
        changed
    }

    pub fn without(&self, key: Key) -> Self {
        let mut changed = self.clone();
        changed.set(key, None);
        changed
    }
}
