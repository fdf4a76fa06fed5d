//! Rows as JSON objects: one to a line as `SELECT JSON` gives them, or in an array.

use std::borrow::Cow;

use super::cqlsh::{is_chatter, without_cqlsh_escapes};
use super::literal::Literal;
use super::{Collector, SampleError, printed};
use crate::formats::cql::types::Native;

const LONGEST_SKIPPED_ROW: usize = 16_000;
const CQLSH_HEADING: &str = "[json]";

/// Whether a trimmed line looks like the start of JSON rows, or is cqlsh's heading for them.
pub fn opens_rows(line: &str) -> bool {
    let object = line.trim_start_matches(['[', ' ']);
    let has_a_key = object
        .strip_prefix('{')
        .map(str::trim_start)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('"'));
    has_a_key || line == "[" || line == CQLSH_HEADING
}

/// Gives each object to the collector as a row, and carries on after one that is broken.
pub fn read(text: &str, collector: &mut Collector) -> Result<(), SampleError> {
    (collector.sample.layout, collector.sample.has_header) = ("JSON", true);
    let is_from_cqlsh =
        text.lines().take(super::LONGEST_PREAMBLE).any(|line| line.trim() == CQLSH_HEADING);
    let text = if is_from_cqlsh { without_cqlsh_escapes(text) } else { Cow::Borrowed(text) };
    let (mut rest, mut line): (&str, usize) = (&text, 1);
    while !rest.is_empty() {
        let start = rest
            .trim_start_matches(|letter: char| letter.is_whitespace() || "[],".contains(letter));
        line += rest[..rest.len() - start.len()].matches('\n').count();
        let next_line = || start.split_once('\n').unwrap_or((start, ""));
        let mut literal = Literal::new(start, collector.habits);
        let outcome = start.starts_with('{').then(|| object(&mut literal, collector));
        rest = match outcome {
            Some(Ok(())) => literal.rest,
            Some(Err(_)) => after_object(start, collector).unwrap_or_else(|| next_line().1),
            None => next_line().1,
        };
        let is_furniture = || {
            let text = next_line().0.trim();
            collector.sample.rows.is_empty()
                || is_chatter(text)
                || printed::is_rule(text)
                || text == &CQLSH_HEADING[1..]
        };
        if let Some(outcome) = outcome
            .or_else(|| (!is_furniture()).then(|| Err("It is not a JSON object.".to_owned())))
        {
            collector.end_row(line, outcome)?;
        }
        line += start[..start.len() - rest.len()].matches('\n').count();
    }
    Ok(())
}

/// Where a row that has a bad value ends, unless it is cut short too.
fn after_object<'t>(start: &'t str, collector: &Collector) -> Option<&'t str> {
    let near = &start[..start.floor_char_boundary(LONGEST_SKIPPED_ROW)];
    let mut literal = Literal::new(&near[1..], collector.habits);
    while literal.skip_value().is_some() && literal.take(',') {}
    let length = literal.take('}').then(|| near.len() - literal.rest.len())?;
    (!start[..length].contains("\n{")).then(|| &start[length..])
}

fn object(literal: &mut Literal, collector: &mut Collector) -> Result<(), String> {
    let broken = || "The JSON is cut short or malformed.".to_owned();
    literal.take('{');
    while !literal.take('}') {
        let name = literal.quoted().filter(|_| literal.take(':')).ok_or_else(broken)?;
        match collector.column(&name).filter(|column| !collector.sample.rows.is_set(*column)) {
            Some(column) => {
                collector.is_named[column] = true;
                let (kind, start) = (&collector.table.columns[column].kind, literal.rest);
                let is_text = matches!(kind.native(), Some(Native::Text | Native::Ascii));
                collector.set(column, start, |out| {
                    if literal.take_null() || (!is_text && literal.take_empty()) {
                        Ok(false)
                    } else {
                        literal.value(kind, out).map(|()| true)
                    }
                })?;
            }
            None => {
                collector.stranger(&name);
                literal.skip_value().ok_or_else(broken)?;
            }
        }
        literal.take(',');
    }
    Ok(())
}
