//! The table that cqlsh prints for a SELECT, and its Markdown cousin.

use super::cqlsh::{is_chatter, without_cqlsh_escapes};
use super::{Collector, SampleError};

/// The line under the headings: `----+-----`.
pub fn is_rule(line: &str) -> bool {
    line.contains("---")
        && line.contains(['+', '|'])
        && line.bytes().all(|byte| b"-+|: ".contains(&byte))
        || (line.len() > 2 && line.bytes().all(|byte| byte == b'-'))
}

/// Gives each line under the headings to the collector as a row, over any number of pages.
pub fn read(text: &str, collector: &mut Collector) -> Result<(), SampleError> {
    collector.sample.layout = "a table printed by cqlsh";
    let uncoloured = text.contains("\x1b[").then(|| without_colours(text));
    let text = uncoloured.as_deref().unwrap_or(text);
    let mut lines = text.lines().zip(1..).filter(|(line, _)| !is_chatter(line)).peekable();
    let (mut columns, mut bars, mut is_boxed) = (Vec::new(), Vec::new(), false);
    while let Some((line, number)) = lines.next() {
        // Each page has its own headings and its own widths.
        if let Some((rule, _)) = lines.next_if(|(next, _)| is_rule(next.trim())) {
            is_boxed = line.trim_start().starts_with('|');
            bars = rule.match_indices('+').map(|(at, _)| at).collect();
            columns = collector.header(&unboxed(line, is_boxed).split('|').collect::<Vec<_>>())?;
        } else if !columns.is_empty() && !is_rule(line.trim()) {
            let outcome = match cells(unboxed(line, is_boxed), columns.len(), &bars) {
                Some(cells) => columns.iter().zip(cells).try_for_each(|(column, cell)| {
                    column.map_or(Ok(()), |column| {
                        collector.field(column, &without_cqlsh_escapes(cell.trim()))
                    })
                }),
                None => Err(format!("It does not have {} columns.", columns.len())),
            };
            collector.end_row(number, outcome)?;
        }
    }
    Ok(())
}

/// A terminal's colour codes run from an escape to an `m`.
fn without_colours(text: &str) -> String {
    let plain = |(index, piece): (usize, &'_ str)| {
        if index == 0 { piece } else { piece.split_once('m').map_or(piece, |(_, rest)| rest) }
            .to_owned()
    };
    text.split("\x1b[").enumerate().map(plain).collect()
}

fn unboxed(line: &str, is_boxed: bool) -> &str {
    let inner = line.trim().strip_prefix('|').and_then(|inner| inner.strip_suffix('|'));
    inner.filter(|_| is_boxed).unwrap_or(line)
}

/// Splits at bars. Where values hold bars of their own, the ones under the rule's crosses are the
/// dividers.
fn cells<'l>(line: &'l str, count: usize, crosses: &[usize]) -> Option<Vec<&'l str>> {
    let cells: Vec<&str> = line.splitn(count + 1, '|').collect();
    if cells.len() <= count {
        return (cells.len() == count).then_some(cells);
    }
    let (mut cells, mut start, mut column) = (Vec::new(), 0, 0);
    for (at, letter) in line.char_indices() {
        if letter == '|' && crosses.get(cells.len()).is_some_and(|cross| column >= *cross) {
            cells.push(&line[start..at]);
            start = at + 1;
        }
        column += unicode_width::UnicodeWidthChar::width(letter).unwrap_or(1);
    }
    cells.push(&line[start..]);
    (cells.len() == count).then_some(cells)
}
