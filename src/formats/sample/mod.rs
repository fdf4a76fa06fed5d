//! Reads pasted rows: `COPY TO` CSV, a spreadsheet's CSV or TSV, cqlsh's printed table, or `SELECT
//! JSON` lines.

mod collector;
mod cqlsh;
mod delimited;
mod json;
mod literal;
pub(crate) mod moment;
mod printed;
pub(crate) mod scalar;
mod stranger;

use collector::Collector;
use literal::Habits;
pub use stranger::likelier_table;

use crate::formats::cql::table::Table;
use crate::formats::sstable::rows::Rows;

/// Hundreds of times what a steady ratio needs.
pub const LARGEST_SAMPLE: usize = 50_000_000;
/// A title may take this many lines before the header.
const LONGEST_PREAMBLE: usize = 30;

/// Pasted rows encoded as Cassandra stores their values, with notes on how they were read.
#[derive(Debug, Default)]
pub struct Sample {
    pub rows: Rows,
    pub layout: &'static str,
    pub has_header: bool,
    /// Headings that name no column.
    pub strangers: Vec<String>,
    /// Columns that no row sets.
    pub never_set: Vec<String>,
    /// Why the first few unreadable rows were left out.
    pub skips: Vec<String>,
    /// The count of unreadable rows, including those that `skips` leaves out.
    pub skipped: usize,
    /// The file was in another encoding, and some of its letters were replaced.
    pub has_broken_letters: bool,
}

/// Why a whole sample was refused, in words for the user.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SampleError {
    #[error("This is over the limit of 50 MB. A few megabytes of rows are enough.")]
    TooLarge,
    #[error("These rows hold more than 150 MB of values. A few megabytes are enough.")]
    TooHeavy,
    #[error(
        "No rows were found. Expected CSV, TSV, a table printed by cqlsh, or SELECT JSON lines."
    )]
    NoRows,
    #[error(
        "No header names this table’s columns, and the rows have {found} fields where COPY TO \
         would write {expected}. Is the right table chosen?"
    )]
    Shape { found: usize, expected: usize },
    #[error(
        "The header has no “{0}”. Rows need their whole primary key to be grouped into partitions."
    )]
    MissingKey(String),
    #[error(
        "These look like rows of another table. Their header has {strangers}, and lacks this \
         table’s {missing}."
    )]
    OtherTable { strangers: String, missing: String },
    #[error("These look like rows of another table: their header is that of {other}, not {own}.")]
    KnownTable { other: String, own: String },
    #[error("This is cqlsh’s expanded output. Run EXPAND OFF and select the rows again.")]
    Expanded,
    #[error("Line {0} opens a quote that is never closed, which would swallow the rows after it.")]
    UnclosedQuote(usize),
    #[error("Most rows cannot be read. {0}")]
    Unreadable(String),
}

/// Tells the layout from the opening lines, and reads rows of `table`. A few bad ones are skipped.
pub fn read(text: &str, table: &Table) -> Result<Sample, SampleError> {
    if text.len() > LARGEST_SAMPLE {
        return Err(SampleError::TooLarge);
    }
    let text = text.trim_start_matches('\u{feff}');
    let unified = (!text.contains('\n')).then(|| text.replace('\r', "\n"));
    let text = unified.as_deref().unwrap_or(text);
    let text = &*cqlsh::without_warnings(text);
    let mut collector = Collector::new(table, Habits::of(text));
    let opening =
        || text.lines().map(str::trim).filter(|line| !line.is_empty()).take(LONGEST_PREAMBLE);
    if opening().any(|line| line == "@ Row 1") {
        return Err(SampleError::Expanded);
    }
    let read = if delimited::has_a_header(text, &collector) {
        delimited::read
    } else if opening().take(8).any(json::opens_rows) {
        json::read
    } else if opening().any(printed::is_rule) {
        printed::read
    } else {
        delimited::read
    };
    collector.sample.has_broken_letters = text.contains(char::REPLACEMENT_CHARACTER);
    read(text, &mut collector)?;
    collector.finish()
}
