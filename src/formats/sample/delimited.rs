//! CSV and TSV, from cqlsh's `COPY TO` or from a spreadsheet.

use std::borrow::Cow;

use csv::{Reader, ReaderBuilder, StringRecord};

use super::cqlsh::{is_chatter, without_cqlsh_escapes};
use super::{Collector, LONGEST_PREAMBLE, SampleError};

const DELIMITERS: [u8; 4] = [b',', b'\t', b';', b'|'];

/// `COPY TO` escapes with a backslash inside quotes and out, which no CSV reader expects. While the
/// fields are split, control characters stand in for what was escaped; cqlsh never prints one of
/// its own.
const STAND_INS: [(char, char); 2] = [('\\', '\u{1}'), ('"', '\u{2}')];

/// Finds the delimiter and any header, then gives each record to the collector as a row.
pub fn read(text: &str, collector: &mut Collector) -> Result<(), SampleError> {
    let masked = masked_copy_escapes(text);
    let text = masked.as_deref().unwrap_or(text);
    let (delimiter, header) = find_header(text, collector)?;
    collector.habits.has_decimal_commas = delimiter != b',';
    collector.sample.layout = if delimiter == b'\t' { "TSV" } else { "CSV" };

    let mut reader = reader(text, delimiter);
    let mut record = StringRecord::new();
    let mut headings = StringRecord::new();
    let columns = match header {
        Some(position) => {
            (0..=position).for_each(|_| drop(reader.read_record(&mut headings)));
            collector.header(&headings.iter().collect::<Vec<_>>())?
        }
        None => copy_order(collector).into_iter().map(Some).collect(),
    };
    // `a, b, c` is typed for the eye, and its spaces are no part of the values.
    let is_padded =
        headings.len() > 1 && headings.iter().skip(1).all(|heading| heading.starts_with(' '));
    while reader.read_record(&mut record).unwrap_or(false) {
        let is_remark = |first: &str| first.starts_with('#') || is_chatter(first);
        if record == headings
            || (record.iter().skip(1).all(|field| field.trim().is_empty()) && is_remark(&record[0]))
        {
            continue;
        }
        let (line, start) = record
            .position()
            .map_or((0, 0), |position| (position.line() as usize, position.byte() as usize));
        let written =
            text.as_bytes().get(start..reader.position().byte() as usize).unwrap_or_default();
        let spans_lines = record.iter().any(|field| field.trim_end().contains('\n'));
        if spans_lines
            && written.iter().filter(|byte| **byte == b'"').count() % 2 == 1
            && start + written.len() == text.len()
        {
            return Err(SampleError::UnclosedQuote(line));
        }
        let has_extra = record.iter().skip(columns.len()).any(|field| !field.trim().is_empty());
        let is_short = header.is_none() && record.len() < columns.len();
        let outcome = if has_extra || is_short {
            Err(format!("It has {} fields, where {} were expected.", record.len(), columns.len()))
        } else {
            columns.iter().zip(&record).try_for_each(|(column, field)| {
                let field = if is_padded { field.trim() } else { field };
                let field = if masked.is_some() { unmasked(field) } else { Cow::Borrowed(field) };
                column.map_or(Ok(()), |column| collector.field(column, &field))
            })
        };
        collector.end_row(line, outcome)?;
    }
    Ok(())
}

/// Whether this is plainly CSV or TSV, whatever its first cells hold.
pub fn has_a_header(text: &str, collector: &Collector) -> bool {
    let opening = &text[..text.floor_char_boundary(100_000)];
    let is_found = |delimiter: &u8| {
        reader(opening, *delimiter)
            .into_records()
            .take(LONGEST_PREAMBLE)
            .flatten()
            .any(|record| names_the_key(&record, collector))
    };
    DELIMITERS.iter().filter(|delimiter| **delimiter != b'|').any(is_found)
}

fn names_the_key(record: &StringRecord, collector: &Collector) -> bool {
    let named: Vec<usize> = record
        .iter()
        .take(4_000)
        .filter(|field| field.len() < 200 && !field.contains([':', '{']))
        .filter_map(|field| collector.column(field))
        .collect();
    let mut key =
        (0..).zip(&collector.table.columns).take_while(|(_, column)| column.role.is_key());
    named.len() > 1 && key.all(|(index, _)| named.contains(&index))
}

fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes())
}

/// The delimiter, and which record is the header: the one that names the most columns, if it names
/// enough.
fn find_header(text: &str, collector: &Collector) -> Result<(u8, Option<usize>), SampleError> {
    let expected = collector.table.columns.len();
    let opening = DELIMITERS.map(|delimiter| {
        (
            delimiter,
            reader(text, delimiter)
                .into_records()
                .take(LONGEST_PREAMBLE)
                .flatten()
                .collect::<Vec<_>>(),
        )
    });
    let mut best = (0, None);
    for (delimiter, records) in &opening {
        for (position, record) in records.iter().enumerate() {
            let named = record
                .iter()
                .take(4_000)
                .filter(|field| field.len() < 200 && collector.column(field).is_some())
                .count();
            let filled = record.iter().filter(|field| !field.trim().is_empty()).count();
            if named > best.0
                && (2 * named > filled || named == expected || names_the_key(record, collector))
            {
                best = (named, Some((*delimiter, Some(position))));
            }
        }
    }
    let fitting =
        |records: &[StringRecord]| records.iter().filter(|record| record.len() == expected).count();
    let headless = opening
        .iter()
        .rev()
        .max_by_key(|(_, records)| fitting(records))
        .filter(|(_, records)| fitting(records) > 0);
    let found = opening
        .iter()
        .filter_map(|(_, records)| records.last().map(StringRecord::len))
        .max()
        .unwrap_or(0);
    let foreign = opening.iter().find(|(_, records)| starts_with_names(records));
    let foreign = foreign.map(|(delimiter, _)| (*delimiter, Some(0)));
    best.1.or(foreign).or(headless.map(|(delimiter, _)| (*delimiter, None))).ok_or(match found {
        0 | 1 => SampleError::NoRows,
        _ => SampleError::Shape { found, expected },
    })
}

/// Whether the first record is a header, if not of this table: it alone holds nothing but names.
fn starts_with_names(records: &[StringRecord]) -> bool {
    let is_a_name = |field: &str| {
        field.trim().starts_with(char::is_alphabetic)
            && field.chars().all(|letter| letter.is_alphabetic() || "_ ".contains(letter))
    };
    let is_of_names = |record: &StringRecord| record.iter().all(is_a_name);
    matches!(records, [first, rest @ ..] if first.len() > 1
        && !rest.is_empty()
        && is_of_names(first)
        && rest.iter().all(|record| record.len() == first.len() && !is_of_names(record)))
}

/// With no header, the columns come as `COPY TO` writes them: the primary key, then the rest by
/// name.
fn copy_order(collector: &Collector) -> Vec<usize> {
    let columns = &collector.table.columns;
    let mut order: Vec<usize> = (0..columns.len()).collect();
    order.sort_by_key(|index| (!columns[*index].role.is_key()).then_some(&columns[*index].name));
    order
}

/// `None` unless the text has backslashes, and they all are escapes as `COPY TO` writes them.
/// A spreadsheet leaves backslashes alone and doubles its quotes.
fn masked_copy_escapes(text: &str) -> Option<String> {
    if !text.contains('\\') {
        return None;
    }
    let mut masked = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('\\') {
        let (_, stand_in) = STAND_INS.iter().find(|(escaped, _)| after.starts_with(*escaped))?;
        masked.push_str(before);
        masked.push(*stand_in);
        rest = &after[1..];
    }
    masked.push_str(rest);
    let is_edge = |byte: Option<&u8>| {
        byte.is_none_or(|byte| b"\r\n".contains(byte) || DELIMITERS.contains(byte))
    };
    let bytes = masked.as_bytes();
    let doubles_quotes = masked
        .match_indices('"')
        .any(|(at, _)| !is_edge(bytes[..at].last()) && !is_edge(bytes.get(at + 1)));
    (!doubles_quotes).then_some(masked)
}

fn unmasked(field: &str) -> Cow<'_, str> {
    if !field.bytes().any(|byte| byte <= 2) {
        return field.into();
    }
    let restore = |letter| {
        STAND_INS
            .iter()
            .find(|(_, stand_in)| *stand_in == letter)
            .map_or(letter, |(escaped, _)| *escaped)
    };
    without_cqlsh_escapes(&field.chars().map(restore).collect::<String>()).into_owned().into()
}
