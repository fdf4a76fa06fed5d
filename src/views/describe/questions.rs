//! The questions of the guided start, and how their answers are read.

use crate::base::units::{self, Seconds, Unit, YEAR};
use crate::plan::scenario::names::DESCRIPTION_PREFIX;
use crate::plan::scenario::words::{AVERAGE, KEPT, KEY, PEAK, READS, ROW, TOTAL, WRITES};
use crate::plan::scenario::{Draft, Field, FieldError, Kind, SLOWEST, Value};
use crate::views::Control;

const KINDS: [(&str, &str); 2] = [
    ("series", "Readings, events or messages that arrive over time"),
    ("state", "Records that are updated in place, such as profiles"),
];
const RATE: Kind = Kind::Plain(Unit::Rate);
const FASTEST_SOURCE: f64 = 1e6;

const KIND: Field = Field::new("kind", "What will you store?", Kind::Choice(&KINDS));
pub(super) const SOURCES: Field = Field::new("sources", "How many sources write?", Kind::Whole)
    .bounds(1.0, 1e11)
    .words(&[TOTAL])
    .help("Meters, devices, users or whatever a query asks about. Such as 400,000.");
pub(super) const EACH: Field = Field::new("each", "How often does each write?", RATE)
    .bounds(SLOWEST, FASTEST_SOURCE)
    .words(&[KEY, WRITES, AVERAGE])
    .help("On average. Such as every 15 minutes, or 20 a day.");
pub(super) const BUSIEST: Field = Field::new("busiest", "How often does the busiest write?", RATE)
    .bounds(SLOWEST, FASTEST_SOURCE)
    .words(&[KEY, WRITES])
    .or_absent("the same")
    .help("Machines on a timer are alike. Among people, the busiest may write a thousandfold.");
pub(super) const RECORDS: Field = Field::new("records", "How many records?", Kind::Whole)
    .bounds(1.0, 1e13)
    .words(&[TOTAL])
    .help("Such as 80 million profiles.");
pub(super) const CHANGES: Field = Field::new("changes", "How often does each change?", RATE)
    .bounds(SLOWEST, FASTEST_SOURCE)
    .words(&[KEY, ROW, WRITES, AVERAGE, "profile"])
    .or_absent("never")
    .help("On average. Such as once a week.");
pub(super) const NUMBERS: Field = Field::new("numbers", "How many numbers in each?", Kind::Whole)
    .bounds(0.0, 500.0)
    .words(&[ROW, "profile"])
    .or_absent("none")
    .help("Measurements, counts or dates, apart from its own id and time. Such as 12.");
pub(super) const TEXT: Field =
    Field::new("text", "How much text in each?", Kind::Plain(Unit::Bytes))
        .bounds(0.0, 1e7)
        .words(&[ROW, AVERAGE, "profile json"])
        .or_absent("none")
        .help("All text and JSON together. Such as 200 characters, or 2 KB.");
pub(super) const KEPT_FOR: Field = Field::new("kept", "How long is each kept?", Kind::Retention)
    .bounds(1.0, 1_000.0 * YEAR)
    .words(&[KEPT])
    .help("Such as 7 years, or forever.");
pub(super) const RANGE: Field =
    Field::new("range", "How far back does a query read?", Kind::Plain(Unit::Seconds))
        .bounds(1.0, 100.0 * YEAR)
        .words(&[READS, "last past back"])
        .or_absent("the latest 50")
        .help("For one source. Such as the last 30 days.");
pub(super) const QUERIES: Field = Field::new("queries", "How many queries at the peak?", RATE)
    .bounds(0.0, 1e10)
    .words(&[READS, PEAK, TOTAL])
    .or_absent("unknown")
    .help("From all clients together. Such as 200 a second. They can set the size.");

/// Whether the user is describing records, rather than a time series.
pub(super) fn is_state(draft: &Draft) -> bool {
    matches!(read(draft, &KIND), Ok(Some(Value::Choice(1))))
}

/// The questions for the kind of data that is chosen, in order.
pub(super) fn asked(draft: &Draft) -> &'static [Field] {
    if is_state(draft) {
        &[RECORDS, NUMBERS, TEXT, CHANGES, QUERIES]
    } else {
        &[SOURCES, EACH, BUSIEST, NUMBERS, TEXT, KEPT_FOR, RANGE, QUERIES]
    }
}

fn name(question: &Field) -> String {
    format!("{DESCRIPTION_PREFIX}{}", question.name)
}

/// “How often” may be answered with the time between two writes. A bare number could be either.
pub(super) fn read(draft: &Draft, question: &Field) -> Result<Option<Value>, FieldError> {
    let text = draft.text(&name(question));
    if question.kind != RATE || question.name == QUERIES.name {
        return question.read(text);
    }
    match units::read_among(text, Unit::Seconds, question.words) {
        Ok(interval) if interval.is_bare => Err(FieldError::NoTimeUnit),
        Ok(interval) => question.read(&Unit::Rate.of(1.0 / interval.value).exact()),
        Err(_) => question.read(text),
    }
}

/// The choice of kind, and then its questions.
pub(super) fn controls(draft: &Draft) -> [Vec<Control>; 2] {
    let options = KINDS.map(|(value, label)| (value.to_owned(), label.to_owned())).into();
    let kind = Control { options, fallback: KINDS[0].0.to_owned(), ..control(draft, &KIND) };
    [vec![kind], asked(draft).iter().map(|question| control(draft, question)).collect()]
}

fn control(draft: &Draft, question: &Field) -> Control {
    let (echo, is_invalid) = match read(draft, question) {
        Ok(Some(Value::Choice(_)) | None) | Err(FieldError::Missing) => (String::new(), false),
        Ok(Some(Value::Number(rate @ SLOWEST..1.0))) if question.kind == RATE => {
            (format!("= one every {}", Seconds(1.0 / rate)), false)
        }
        Ok(Some(value)) if question.print(value) == draft.text(&name(question)).trim() => {
            (String::new(), false)
        }
        Ok(Some(value)) => (format!("= {}", question.print(value)), false),
        Err(error) => (error.to_string(), true),
    };
    Control {
        name: name(question),
        label: question.label.to_owned(),
        fallback: question.word_when_empty().to_owned(),
        help: question.help.to_owned(),
        echo,
        is_invalid,
        ..Control::default()
    }
}
