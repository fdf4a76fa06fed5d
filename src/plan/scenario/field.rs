//! What a field is, and how one is declared.

use units::{DAY, Quantity, YEAR};

use crate::base::units::{self, Amount, Unit};

/// The length of a list of whole numbers.
pub const MOST_LISTED: usize = 12;
/// The least rate that a field takes.
pub const SLOWEST: f64 = 0.01 / YEAR;
/// The greatest rate that a field takes.
pub(super) const FASTEST: f64 = 1e10;

/// The declaration of one input: how its text is read, what it allows and what it defaults to.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// The link parameter, and the `name` of the form control.
    pub name: &'static str,
    pub label: &'static str,
    pub kind: Kind,
    /// The least and the most that a plain number may be, in base units.
    pub bounds: (f64, f64),
    pub fallback: Fallback,
    /// What the field means, and where its default comes from.
    pub help: &'static str,
    /// Lists of the words that only say again what the field is, and so may stand in its text.
    pub words: &'static [&'static str],
    /// The ends of its slider in base units, or `None` where it has no slider.
    pub slider: Option<(f64, f64)>,
    /// It bears only on what is written out, such as the CQL, and is no input of the model.
    pub is_for_schema: bool,
}

/// The forms of text that a field accepts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Plain(Unit),
    Whole,
    /// A measurement of one node, which may also be given for the whole cluster.
    PerNode(Unit),
    /// A rate, or so many for each write.
    Queries,
    /// Rows a second, bytes a second, or a multiple of the first table.
    Ingest,
    /// Rows, or bytes.
    Holding,
    /// A rate, or a multiple of the average.
    Peak,
    /// A rate, or a share of the peak.
    KeyRate,
    /// A duration, or `forever`.
    Retention,
    /// A duration in which months, quarters and years are the calendar's, or `none`.
    Bucket,
    /// A whole number of minutes.
    Window,
    /// Link spellings with their labels.
    Choice(&'static [(&'static str, &'static str)]),
    /// Whole numbers between commas.
    Wholes,
    /// A keyspace or table name.
    Identifier,
    /// Text that is read where it is used.
    Text,
}

/// What stands in a field that is left empty.
#[derive(Clone, Copy, Debug)]
pub enum Fallback {
    Required,
    Fixed(Value),
    /// It follows other fields of its scope, and is required where they give none.
    Derived,
    /// No value, with the word that the empty field shows.
    Absent(&'static str),
}

/// A field's text once it is read, with shares and multiples not yet resolved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// In base units.
    Number(f64),
    /// A multiple or a share of another field.
    Relative(f64),
    /// Bytes, or bytes a second, in a field of rows.
    InBytes(f64),
    /// The sum over every node, in a field that is for one.
    OfAllNodes(f64),
    /// The seconds in the longest run of some calendar months.
    Calendar(f64),
    Forever,
    /// The position among the field's options.
    Choice(usize),
    /// Zeros fill the places that are not used.
    Wholes([u8; MOST_LISTED]),
    /// The text itself is in the draft.
    Text,
}

impl Value {
    /// The plain number, in base units, if this is one.
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }
}

impl<Q: Quantity> From<Q> for Value {
    fn from(quantity: Q) -> Self {
        Self::Number(quantity.get())
    }
}

impl Field {
    /// The unit of a plain number in this field, which is a count for kinds that have none.
    pub fn unit(&self) -> Unit {
        match self.kind {
            Kind::Plain(unit) | Kind::PerNode(unit) => unit,
            Kind::Ingest | Kind::Peak | Kind::KeyRate | Kind::Queries => Unit::Rate,
            Kind::Retention | Kind::Bucket | Kind::Window => Unit::Seconds,
            _ => Unit::Count,
        }
    }

    /// Whether a number in base units is within the bounds, ends included.
    pub fn allows(&self, number: f64) -> bool {
        (self.bounds.0..=self.bounds.1).contains(&number)
    }

    /// The label as it stands inside a sentence or a formula.
    pub fn term(&self) -> String {
        units::print::term(self.label)
    }

    /// The word that an empty field shows where it then has no value, such as `unknown`.
    pub fn word_when_empty(&self) -> &'static str {
        if let Fallback::Absent(word) = self.fallback { word } else { "" }
    }

    /// The number in `value`, with the unit that it is printed in.
    pub fn amount(&self, value: Value) -> Option<Amount> {
        match value {
            Value::Number(number) => Some(self.unit().of(number)),
            Value::InBytes(bytes) if self.kind == Kind::Ingest => Some(Unit::DailyBytes.of(bytes)),
            Value::InBytes(bytes) => Some(Unit::Bytes.of(bytes)),
            Value::Relative(multiple) if self.kind != Kind::KeyRate => {
                Some(Unit::Factor.of(multiple))
            }
            Value::Relative(share) => Some(Unit::Share.of(share)),
            Value::Calendar(seconds) => Some(Unit::Calendar.of(seconds)),
            _ => None,
        }
    }

    /// A measured figure, to four digits and within bounds. Counts and times are kept whole.
    pub fn rounded(&self, number: f64) -> Amount {
        let per = if self.unit() == Unit::DailyBytes { DAY } else { 1.0 };
        let step = match self.unit() {
            Unit::Count | Unit::Seconds => 1.0,
            _ => 10f64.powf((number * per).max(1e-9).log10().floor() - 3.0),
        };
        let rounded = (number * per / step).round() * step / per;
        self.unit().of(rounded.clamp(self.bounds.0, self.bounds.1))
    }

    /// How a link spells an option of a choice.
    pub fn spelling(&self, value: Value) -> &'static str {
        match (value, self.kind) {
            (Value::Choice(index), Kind::Choice(options)) => options[index].0,
            _ => "",
        }
    }

    /// A value as the page shows it; empty for text, which only the draft holds.
    pub fn print(&self, value: Value) -> String {
        match (value, self.kind) {
            (Value::Forever, Kind::Bucket) => "none".to_owned(),
            (Value::Forever, _) => "forever".to_owned(),
            (Value::Wholes(list), _) => list
                .iter()
                .filter(|number| **number > 0)
                .map(u8::to_string)
                .collect::<Vec<_>>()
                .join(", "),
            (Value::Choice(index), Kind::Choice(options)) => options[index].1.to_owned(),
            _ => self.amount(value).map(|amount| amount.to_string()).unwrap_or_default(),
        }
    }

    pub(crate) const fn new(name: &'static str, label: &'static str, kind: Kind) -> Self {
        let fallback = match kind {
            Kind::Choice(_) => Fallback::Fixed(Value::Choice(0)),
            _ => Fallback::Required,
        };
        Self {
            name,
            label,
            kind,
            bounds: (0.0, 0.0),
            fallback,
            help: "",
            words: &[],
            slider: None,
            is_for_schema: false,
        }
    }

    pub(crate) const fn bounds(self, least: f64, most: f64) -> Self {
        Self { bounds: (least, most), ..self }
    }

    pub(crate) const fn slider(self, least: f64, most: f64) -> Self {
        Self { slider: Some((least, most)), ..self }
    }

    pub(crate) const fn or(self, number: f64) -> Self {
        self.or_value(Value::Number(number))
    }

    pub(crate) const fn or_value(self, value: Value) -> Self {
        Self { fallback: Fallback::Fixed(value), ..self }
    }

    pub(crate) const fn or_derived(self) -> Self {
        Self { fallback: Fallback::Derived, ..self }
    }

    pub(crate) const fn for_schema(self) -> Self {
        Self { is_for_schema: true, ..self }
    }

    pub(crate) const fn or_absent(self, word: &'static str) -> Self {
        Self { fallback: Fallback::Absent(word), ..self }
    }

    pub(crate) const fn words(self, words: &'static [&'static str]) -> Self {
        Self { words, ..self }
    }

    pub(crate) const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }
}
