//! Rows that were exported from another table than the one they are given for.

use super::LONGEST_PREAMBLE;
use super::collector::loose;
use crate::formats::cql::table::Table;

/// The table whose columns head these rows, if that is not `own` and fits them better.
pub fn likelier_table<'t>(text: &str, own: &Table, tables: &'t [Table]) -> Option<&'t Table> {
    let opening = &text[..text.floor_char_boundary(20_000)];
    let headers: Vec<Vec<String>> = opening.lines().take(LONGEST_PREAMBLE).map(headings).collect();
    // Headings that name a column count for a table, and its other columns break a tie.
    let fit = |table: &Table| {
        let names: Vec<String> = table.columns.iter().map(|column| loose(&column.name)).collect();
        let named =
            |header: &Vec<String>| names.iter().filter(|name| header.contains(name)).count();
        (headers.iter().map(named).max().unwrap_or(0), usize::MAX - names.len())
    };
    let best = tables.iter().max_by_key(|table| fit(table))?;
    let (named, _) = fit(best);
    (named > fit(own).0.max(1) && 2 * named > best.columns.len()).then_some(best)
}

/// Whatever in a line could name a column, in a header or as a key of JSON.
fn headings(line: &str) -> Vec<String> {
    line.split([',', ';', '\t', '|', ':', '{']).map(loose).collect()
}
