//! The few general pieces that every panel is made of.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Analysis;
use crate::base::chart::{Chart, Hue};
use crate::plan::advice::Finding;
use crate::plan::scenario::{Change, Draft, FieldId, Paste};

const MOST_OPTIONS: usize = 120;

/// A piece of a panel as plain data, which the page or the Markdown export renders.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Block {
    Section {
        id: String,
        title: String,
        blocks: Vec<Block>,
    },
    /// Side by side, where there is room.
    Columns(Vec<Block>),
    /// Closed until asked for.
    Details {
        summary: String,
        blocks: Vec<Block>,
    },
    Text(String),
    Note(String),
    /// A running cluster's: whether it is `clear`, calls for one to `act` or is `unknown`, and the
    /// first kind of fix that it advises.
    Verdict {
        text: String,
        state: String,
        advice: Option<String>,
    },
    Problem(String),
    /// A problem in a paste, with the line to mend where there is one.
    Fault {
        text: String,
        line: Option<Line>,
    },
    /// Blocks that were made from the pastes with these marks. Their buttons wait while the boxes
    /// hold any others.
    Awaiting {
        marks: String,
        blocks: Vec<Block>,
    },
    /// Side by side on a tinted ground, as an offer is.
    Bar(Vec<Block>),
    Spans(Vec<Span>),
    /// A sentence, and the changes that it offers.
    Offer(String, Vec<Change>),
    Tiles(Vec<Tile>),
    /// The parts of a whole, as one bar.
    Slices(Vec<Slice>),
    Switches(Vec<Switch>),
    Table(Table),
    /// With the name of a field that chooses what it shows.
    Chart(Rc<Chart>, Option<String>),
    Findings(Vec<Finding>),
    /// A link to a plan, by its fragment.
    Link(String),
    /// What a plan adds to the napkin figure: each with its id, and in words.
    Reasons(Vec<(String, String)>),
    Steps(Vec<Step>),
    Code {
        language: String,
        text: String,
    },
    /// Declared fields, by name.
    Fields(Vec<String>),
    Controls(Vec<Control>),
    Paste {
        paste: Paste,
        is_faulty: bool,
    },
    Buttons(Vec<Change>),
    Entries(Vec<Entry>),
    Ask(Ask),
    Marks(Vec<Marked>),
    Command(Command),
    /// The last block of a panel, which is slow and is asked for separately.
    Pending,
}

/// A line of the pasted schema, or the part of a long one that has a fault.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub label: String,
    pub text: String,
    /// Where it starts and ends in the paste, as JavaScript counts.
    pub span: (u32, u32),
}

impl Line {
    /// The line with this `number`, in which the fault is at byte `offset` of the paste.
    pub fn around(paste: &str, offset: usize, number: usize) -> Self {
        const REACH: usize = 120;
        let start = paste[..offset].rfind(['\n', '\r']).map_or(0, |newline| newline + 1);
        let end = paste[offset..].find(['\n', '\r']).map_or(paste.len(), |length| offset + length);
        let start = paste.floor_char_boundary(start.max(offset.saturating_sub(REACH)));
        let text = &paste[start..paste.floor_char_boundary(end.min(offset + REACH))];
        let [before, own] = [&paste[..start], text].map(|part| part.encode_utf16().count() as u32);
        let label = format!("Mend line {number} here, and press Enter");
        Self { label, text: text.to_owned(), span: (before, before + own) }
    }
}

/// A drill in the list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub id: String,
    pub detail: String,
    pub change: Change,
}

/// A control whose text counts only once it is submitted, when it is copied to the name
/// `submitted`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ask {
    pub control: Control,
    pub submitted: String,
    pub others: Vec<Change>,
}

/// Something with a verdict on it, such as an answer in a drill or a change to a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marked {
    pub label: String,
    pub answer: String,
    pub verdict: String,
    pub remark: String,
    /// What can be done about it.
    pub changes: Vec<Change>,
}

/// What only the browser can do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Timer {
        is_running: bool,
    },
    Print,
    SaveSchedule,
    SaveWorkload,
    /// Has the worker make a plan of the ticked tables, which is too slow to have ready.
    PlanSchema {
        keeps_others: bool,
    },
}

/// Something that can be turned off, with the things inside it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Switch {
    pub label: String,
    /// Its label is the switch's whole name.
    pub change: Change,
    pub is_off: bool,
    pub parts: Vec<Switch>,
    pub more: String,
}

/// One part of a stacked bar, whose `share` runs from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slice {
    pub hue: Hue,
    pub share: f32,
    pub label: String,
}

/// A result that checks and other programs can find by its id. The value is in base units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub id: String,
    pub value: f64,
}

/// A run of text, which may carry the figure that it prints.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub text: String,
    pub figure: Option<Figure>,
}

/// A headline value, with a label and a line of detail.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    pub label: String,
    pub value: Span,
    pub detail: Vec<Span>,
}

/// Rows of cells under column headings; not a Cassandra table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub caption: String,
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
}

/// A table's cells across, which may be highlighted as the choice in force or as failing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub cells: Vec<Cell>,
    pub is_chosen: bool,
    pub is_failing: bool,
}

/// What a table holds at one place: words, a figure, or something to click or type in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    Text(String),
    /// A quantity, which lines up on the right.
    Figure(String),
    /// A quantity that checks can find by its id.
    Result(Span),
    Button(Change),
    Tick(Tick),
    Control(Control),
    /// Several, each under its label.
    Controls(Vec<Control>),
}

/// A checkbox. The draft has `yes` or `no` under its name, once it has been clicked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tick {
    pub name: String,
    pub label: String,
    pub is_on_at_first: bool,
}

impl Tick {
    /// Whether it is ticked in a draft.
    pub fn is_on(&self, draft: &Draft) -> bool {
        match draft.text(&self.name) {
            "" => self.is_on_at_first,
            text => text == "yes",
        }
    }

    /// What a click does.
    pub fn toggle(&self, draft: &Draft) -> Change {
        Change::new(&self.label).edit(&self.name, if self.is_on(draft) { "no" } else { "yes" })
    }
}

/// One line of working as text: a formula, the values put into it, and the result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub name: String,
    pub formula: String,
    pub values: String,
    pub result: String,
    pub alternatives: Option<Table>,
}

/// A text field, or a select if it has options. The text in it lives in the draft, under `name`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Control {
    pub name: String,
    pub label: String,
    /// What an empty field shows, or the option that is selected.
    pub fallback: String,
    /// Values with their labels.
    pub options: Vec<(String, String)>,
    /// What choosing each option does, where that is more than writing its value.
    pub changes: Vec<Change>,
    /// How the text was read, or why it could not be.
    pub echo: String,
    pub is_invalid: bool,
    /// Whether the value was given or assumed.
    pub origin: String,
    pub help: String,
    /// The same field is elsewhere on the page, and that one has the name and the id.
    pub is_repeated: bool,
}

impl Block {
    /// A titled box, whose `id` becomes its element's id on the page.
    pub fn section(id: &str, title: impl Into<String>, blocks: Vec<Block>) -> Self {
        Self::Section { id: id.to_owned(), title: title.into(), blocks }
    }

    /// Blocks that are folded away behind `summary`.
    pub fn details(summary: impl Into<String>, blocks: Vec<Block>) -> Self {
        Self::Details { summary: summary.into(), blocks }
    }

    /// A problem in a paste.
    pub fn fault(text: impl ToString) -> Self {
        Self::Fault { text: text.to_string(), line: None }
    }

    /// Blocks that were made from the open table's pastes.
    pub fn awaiting(analysis: &Analysis, blocks: Vec<Block>) -> Self {
        Self::Awaiting { marks: Paste::marks(&analysis.inputs.draft, analysis.open().id), blocks }
    }

    /// A chart with no field to choose what it shows.
    pub fn chart(chart: Chart) -> Self {
        Self::Chart(Rc::new(chart), None)
    }

    /// Those of these fields that bear on the plan.
    pub fn fields(analysis: &Analysis, fields: &[FieldId]) -> Self {
        let shown = fields.iter().filter(|field| analysis.inputs.scenario.applies(**field));
        Self::Fields(shown.map(|field| field.name()).collect())
    }
}

impl Control {
    /// A select among several names or, where so many would stall the page, a field for one.
    pub fn picker(
        name: &str,
        label: &str,
        names: Vec<String>,
        chosen: &str,
        draft: &Draft,
    ) -> Option<Self> {
        let mut control = Self {
            name: name.to_owned(),
            label: label.to_owned(),
            fallback: chosen.to_owned(),
            ..Self::default()
        };
        match names.len() {
            0 | 1 => return None,
            2..=MOST_OPTIONS => {
                control.options = names.into_iter().map(|name| (name.clone(), name)).collect()
            }
            _ => {
                let typed = draft.text(name);
                let like: Vec<_> =
                    names.into_iter().filter(|name| name.contains(typed)).take(3).collect();
                control.is_invalid = !typed.is_empty() && typed != chosen;
                control.echo = if like.is_empty() {
                    "None has this name.".to_owned()
                } else {
                    format!("Type a name, such as {}", like.join(", "))
                };
            }
        }
        Some(control)
    }
}

/// A row of cells, from strings and other cells.
macro_rules! cells {
    ($($cell:expr),* $(,)?) => { vec![$($crate::views::Cell::from($cell)),*] };
}

pub(crate) use cells;

impl Cell {
    /// A quantity, as it prints.
    pub fn figure(quantity: impl ToString) -> Self {
        Self::Figure(quantity.to_string())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl Span {
    /// Text that carries no [`Figure`].
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), figure: None }
    }

    /// Text for a result that can be found by `id`, with `value` in base units.
    pub fn figure(text: String, id: &str, value: f64) -> Self {
        Self { text, figure: Some(Figure { id: id.to_owned(), value }) }
    }
}

impl Tile {
    /// A tile whose detail is plain text.
    pub fn new(label: &str, value: Span, detail: impl Into<String>) -> Self {
        Self { label: label.to_owned(), value, detail: vec![Span::plain(detail)] }
    }

    /// The detail as one string, without its figures' ids and values.
    pub fn detail_text(&self) -> String {
        self.detail.iter().map(|span| span.text.as_str()).collect()
    }
}

impl Table {
    /// A table with its headings and no rows yet.
    pub fn new(caption: &str, columns: &[&str]) -> Self {
        let columns = columns.iter().map(|column| (*column).to_owned()).collect();
        Self { caption: caption.to_owned(), columns, rows: Vec::new() }
    }

    /// Adds a row, and returns it for further cells or a mark.
    pub fn row(&mut self, cells: Vec<Cell>) -> &mut Row {
        self.rows.push_mut(Row { cells, is_chosen: false, is_failing: false })
    }

    /// Whether it holds sentences or groups of fields, which a phone has no room for side by side.
    pub fn has_prose(&self) -> bool {
        let is_a_sentence = |cell: &Cell| matches!(cell, Cell::Text(text) if text.len() > 40);
        let has_fields = |row: &Row| row.cells.iter().any(|it| matches!(it, Cell::Controls(_)));
        self.columns.len() > 2
            && (self.rows.iter().filter_map(|row| row.cells.last()).any(is_a_sentence)
                || self.rows.iter().any(has_fields))
    }

    /// Whether a column holds figures, which line up on the right.
    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows
            .iter()
            .all(|row| matches!(row.cells.get(column), Some(Cell::Figure(_) | Cell::Result(_))))
    }
}

impl From<&Chart> for Table {
    fn from(chart: &Chart) -> Self {
        let mut table =
            Self { caption: chart.title.clone(), columns: chart.columns.clone(), rows: Vec::new() };
        for (_, cells) in &chart.stops {
            // The first column names the place along the axis.
            let (place, values) = cells.split_at(1);
            table.row(
                place
                    .iter()
                    .cloned()
                    .map(Cell::Text)
                    .chain(values.iter().map(Cell::figure))
                    .collect(),
            );
        }
        table
    }
}
