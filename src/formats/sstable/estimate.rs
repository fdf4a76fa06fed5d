//! Rows made up from a schema and the few means that it cannot tell, for the writer to size.

use std::collections::HashMap;

use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

use super::Value;
use super::rows::Rows;
use crate::formats::cql::table::{Column, Role, Table};
use crate::formats::cql::types::{Native, Type};

const MOST_ROWS: usize = 1_000;
/// Rows stop being made at this many bytes of values, and one row may not pass it.
const BUDGET: usize = 17 << 20;
const SUFFICIENT: usize = 2 << 20;
/// The rows and bytes that give a steady mean, where no index needs to see values repeat.
const STEADY: (usize, usize) = (200, 64 << 10);
/// The default for [`Ask::Distinct`], at which no two rows share a value.
pub const ALL_DIFFERENT: f64 = 1e12;

/// Which mean a question asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ask {
    /// Mean bytes in a value.
    Length,
    /// Mean elements in a collection.
    Count,
    /// The share of rows that set a column.
    Set,
    /// How many different values an indexed column has.
    Distinct,
}

/// Something that a schema cannot tell. The path is a column, or a part of one such as
/// `address.street`.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub path: String,
    pub kind: String,
    pub ask: Ask,
    pub default: f64,
}

/// The means make a row too large for Cassandra to accept in one write.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("These lengths and counts make a row larger than Cassandra’s 16 MiB limit on a write.")]
pub struct TooLarge;

/// The answers to questions. One that is missing takes its default.
pub type Means = HashMap<(String, Ask), f64>;

/// A type with its means looked up.
struct Recipe<'t> {
    kind: &'t Type,
    mean: Spread,
    parts: Vec<Recipe<'t>>,
    /// Counts the values made, which keeps them apart.
    serial: u32,
}

/// How a column is filled.
struct Filling<'t> {
    recipe: Recipe<'t>,
    /// The share of rows that set it.
    share: f64,
    /// What that share has added up to since it was last set.
    owed: f64,
    distinct: usize,
    /// The values so far, where they are few enough to come round again.
    pool: Vec<Vec<u8>>,
    value: Option<Vec<u8>>,
}

/// Whole numbers that scatter by half on either side of a mean, and add up to it however few are
/// drawn.
struct Spread {
    mean: f64,
    owed: f64,
    phase: f64,
}

impl Spread {
    fn new(mean: f64) -> Self {
        Self { mean, owed: 0.0, phase: 0.0 }
    }

    fn draw(&mut self, least: f64) -> usize {
        // Phases come in opposite pairs.
        self.phase = if self.phase > 0.0 {
            -self.phase
        } else {
            (0.618_033_988_749_895 - self.phase).fract()
        };
        let scatter = (self.mean / 2.0).min(self.mean - least).max(0.0);
        self.owed += self.mean + self.phase * scatter;
        let drawn = self.owed.round().max(least);
        self.owed -= drawn;
        drawn as usize
    }
}

/// Walks a column's type, putting each question to `answer`.
fn recipe<'t>(kind: &'t Type, path: &str, answer: &mut dyn FnMut(Question) -> f64) -> Recipe<'t> {
    let (asked, names): (Option<(Ask, f64)>, Vec<String>) = match kind {
        Type::Frozen(inner) => return recipe(inner, path, answer),
        Type::Native(Native::Ascii | Native::Text | Native::Blob) | Type::Custom(_) => {
            (Some((Ask::Length, 32.0)), Vec::new())
        }
        Type::Native(Native::Decimal | Native::Duration) => (Some((Ask::Length, 8.0)), Vec::new()),
        Type::Native(Native::Varint | Native::Inet) => (Some((Ask::Length, 4.0)), Vec::new()),
        Type::Native(_) => (None, Vec::new()),
        Type::List(_) | Type::Set(_) => (Some((Ask::Count, 5.0)), vec!["element".to_owned()]),
        Type::Map(..) => (Some((Ask::Count, 5.0)), vec!["key".to_owned(), "value".to_owned()]),
        Type::Vector(..) => (None, vec!["element".to_owned()]),
        Type::Tuple(parts) => (None, (1..=parts.len()).map(|place| place.to_string()).collect()),
        Type::User(user) => (None, user.fields.iter().map(|(name, _)| name.clone()).collect()),
    };
    let mean = asked.map_or(0.0, |(ask, default)| {
        answer(Question { path: path.to_owned(), kind: kind.to_string(), ask, default })
    });
    let parts = kind
        .parts()
        .into_iter()
        .zip(names)
        .map(|(part, name)| recipe(part, &format!("{path}.{name}"), answer));
    Recipe { kind, mean: Spread::new(mean), parts: parts.collect(), serial: 0 }
}

fn filling<'t>(
    table: &'t Table,
    place: usize,
    answer: &mut dyn FnMut(Question) -> f64,
) -> Filling<'t> {
    let column = &table.columns[place];
    let mut ask = |is_asked: bool, ask, default| {
        let (path, kind) = (column.name.clone(), column.kind.to_string());
        if is_asked { answer(Question { path, kind, ask, default }) } else { default }
    };
    let share = ask(!column.role.is_key(), Ask::Set, 1.0);
    let distinct = ask(is_looked_up(table, column), Ask::Distinct, ALL_DIFFERENT) as usize;
    // Each column starts at a different point, so that they are not all unset in the same rows.
    let owed = (place as f64 * 0.754_877_666).fract();
    let recipe = recipe(&column.kind, &column.name, answer);
    Filling { recipe, share, owed, distinct, pool: Vec::new(), value: None }
}

/// Whether an index or a view groups rows by this column, so that repeats in it save space.
fn is_looked_up(table: &Table, column: &Column) -> bool {
    let indexed = table.indexes.iter().map(|index| &index.column);
    let keys = table.views.iter().flat_map(|view| view.table.partition_key());
    let can_repeat = !matches!(column.kind, Type::Vector(..) | Type::Native(Native::Boolean));
    column.role == Role::Regular
        && can_repeat
        && indexed.chain(keys.map(|key| &key.name)).any(|name| *name == column.name)
}

/// Every mean that the table's size depends on, in the order of its columns.
pub fn questions(table: &Table) -> Vec<Question> {
    let mut questions = Vec::new();
    for place in 0..table.columns.len() {
        filling(table, place, &mut |question| questions.push_mut(question).default);
    }
    questions
}

/// Makes up enough rows for a steady mean size: about a thousand, or fewer if they are large.
pub fn rows(table: &Table, means: &Means, rows_per_partition: f64) -> Result<Rows, TooLarge> {
    let mut answer = |question: Question| {
        means.get(&(question.path, question.ask)).copied().unwrap_or(question.default)
    };
    let mut fillings: Vec<Filling> =
        (0..table.columns.len()).map(|place| filling(table, place, &mut answer)).collect();
    let mut lengths =
        Spread::new(if table.clustering().next().is_some() { rows_per_partition } else { 1.0 });
    let (mut rows, mut random) = (Rows::default(), Pcg32::seed_from_u64(1));
    let stands_alone = table.indexes.is_empty() && table.views.is_empty();
    let is_steady = |rows, weight| stands_alone && rows >= STEADY.0 && weight >= STEADY.1;
    let is_enough = |rows: &Rows| {
        let (rows, weight) = (rows.len(), rows.weight());
        rows.is_multiple_of(2)
            && (rows >= MOST_ROWS || weight >= SUFFICIENT || is_steady(rows, weight))
    };
    loop {
        for place in 0..lengths.draw(1.0) {
            for (index, (column, filling)) in table.columns.iter().zip(&mut fillings).enumerate() {
                if place == 0 || !matches!(column.role, Role::Partition | Role::Static) {
                    filling.advance(&mut random)?;
                }
                rows.set(index, |out| {
                    let Some(value) = &filling.value else { return Ok(false) };
                    out.extend(value);
                    Ok(true)
                })?;
            }
            rows.finish_row();
            if rows.weight() / rows.len() > BUDGET {
                return Err(TooLarge);
            }
            // A partition is cut short only once its header is a negligible part of it.
            let is_long = rows.weight() > BUDGET || is_steady(place, rows.weight());
            if place >= MOST_ROWS || (is_long && is_enough(&rows)) {
                return Ok(rows);
            }
        }
        if is_enough(&rows) || rows.len() > 2 * MOST_ROWS {
            return Ok(rows);
        }
    }
}

impl Filling<'_> {
    /// Moves on to the next row's value, which may be none.
    fn advance(&mut self, random: &mut Pcg32) -> Result<(), TooLarge> {
        let is_set = self.owed + self.share >= 1.0;
        self.owed = (self.owed + self.share).fract();
        self.value = is_set.then(|| self.value.take().unwrap_or_default());
        let Some(value) = &mut self.value else { return Ok(()) };
        if self.pool.len() == self.distinct {
            value.clone_from(&self.pool[random.next_u32() as usize % self.distinct]);
            return Ok(());
        }
        value.clear();
        self.recipe.write(random, value)?;
        self.pool.extend((self.distinct < MOST_ROWS).then(|| value.clone()));
        Ok(())
    }
}

impl Recipe<'_> {
    /// Values all differ and share nothing, which is the worst case for an index.
    fn write(&mut self, random: &mut Pcg32, out: &mut Vec<u8>) -> Result<(), TooLarge> {
        let repeats = match self.kind {
            Type::Native(_) | Type::Custom(_) => {
                let width = self.kind.native().and_then(|native| {
                    if native == Native::Counter { Some(8) } else { native.width() }
                });
                let length =
                    width.unwrap_or_else(|| self.mean.draw(self.mean.mean.min(1.0).floor()));
                if out.len() + length > 2 * BUDGET {
                    return Err(TooLarge);
                }
                self.serial += 1;
                let is_a_flag = self.kind.native() == Some(Native::Boolean);
                let serial = if is_a_flag { self.serial % 2 } else { self.serial };
                let start = out.len();
                out.extend(serial.to_le_bytes().into_iter().take(length));
                out.resize(start + length, 0);
                // Beyond this, an index pays for each byte whatever it is.
                let varied = start + length.min(4)..start + length.min(16);
                random.fill_bytes(&mut out[varied]);
                return Ok(());
            }
            Type::List(_) | Type::Set(_) | Type::Map(..) => self.mean.draw(1.0),
            Type::Vector(_, dimension) => *dimension as usize,
            _ => 1,
        };
        let mut value = Value::new(self.kind, out);
        (0..repeats).try_for_each(|_| {
            self.parts.iter_mut().try_for_each(|part| value.push(|out| part.write(random, out)))
        })
    }
}
