//! What has been typed and submitted in one go at a drill. It reaches no link.

use crate::plan::scenario::{Change, Draft, Field, Kind, Value};
use crate::views::{Ask, Block, Control};

/// A question that is still to be answered.
pub type Asking = Box<Block>;

/// An answer with its echo, or why the text is none.
type Reading<T> = Result<(T, String), String>;

/// The answers to one deal of a drill.
pub struct Answers<'d> {
    draft: &'d Draft,
    /// The drill and its seed, which end every name.
    pub deal: String,
}

impl<'d> Answers<'d> {
    /// For a drill's id and a seed.
    pub fn new(draft: &'d Draft, drill: &str, seed: u64) -> Self {
        Self { draft, deal: format!("_{drill}_{seed}") }
    }

    /// The name of a control, or of something that is noted, in this go.
    pub fn name(&self, what: &str, id: &str) -> String {
        format!("{what}_{id}{}{}", self.draft.text(&self.round()), self.deal)
    }

    /// The text under such a name.
    pub fn text(&self, what: &str, id: &str) -> Option<&str> {
        self.draft.typed(&self.name(what, id))
    }

    fn round(&self) -> String {
        format!("round{}", self.deal)
    }

    /// Starts another go at the same numbers.
    pub fn again(&self) -> Change {
        Change::new("Try it again")
            .edit(&self.round(), &format!("{}'", self.draft.text(&self.round())))
    }

    /// All that a reload must bring back.
    pub fn submitted(&self) -> Vec<(String, String)> {
        let ending = self.name("", "");
        let is_kept = |name: &str| {
            *name == self.round() || (name.starts_with("answer_") && name.ends_with(&ending[1..]))
        };
        self.draft.named_texts().filter(|(name, _)| is_kept(name)).collect()
    }

    /// The submitted answer, as `read` takes it, or else the block that asks for it.
    pub fn get<T>(
        &self,
        id: &str,
        question: Control,
        others: Vec<Change>,
        read: &dyn Fn(&str) -> Reading<T>,
    ) -> Result<T, Asking> {
        let was_refused = match self.text("answer", id).map(read) {
            Some(Ok((answer, _))) => return Ok(answer),
            refused => refused.is_some(),
        };
        let (echo, is_invalid) = match read(self.text("guess", id).unwrap_or_default()) {
            Ok((_, echo)) => (echo, false),
            Err(error) if was_refused => (error, true),
            Err(_) => Default::default(),
        };
        let control = Control { name: self.name("guess", id), echo, is_invalid, ..question };
        Err(Box::new(Block::Ask(Ask { control, submitted: self.name("answer", id), others })))
    }

    /// The same for a field's value, which `check` may still refuse.
    pub fn value(
        &self,
        (id, label): (&str, String),
        field: &Field,
        others: Vec<Change>,
        check: &dyn Fn(&str) -> Result<Option<Value>, String>,
    ) -> Result<Value, Asking> {
        let mut question = Control { label, ..Control::default() };
        if let Kind::Choice(options) = field.kind {
            let options = [("", "Choose")].iter().chain(options);
            question.options =
                options.map(|(value, label)| ((*value).to_owned(), (*label).to_owned())).collect();
        }
        self.get(id, question, others, &|text| {
            let value = check(text)?.ok_or("This needs a value.")?;
            let is_a_choice = matches!(value, Value::Choice(_));
            Ok((
                value,
                if is_a_choice { String::new() } else { format!("= {}", field.print(value)) },
            ))
        })
    }

    /// The position of the option that was chosen.
    pub fn choice(&self, id: &str, label: String, field: &Field) -> Result<usize, Asking> {
        let read = |text: &str| field.read(text).map_err(|error| error.to_string());
        match self.value((id, label), field, Vec::new(), &read)? {
            Value::Choice(option) => Ok(option),
            _ => Ok(0),
        }
    }
}
