//! Version 1 had three companion tables, each as three keys. They open as tables of their own.

use super::{Change, Draft, Field, Kind, Range, TableId, TableKey, TableKind, Value, Write};
use crate::base::units;
use crate::base::units::Unit;

/// The keys' stem, the table's name, its way of writing, and the row size that version 1 assumed.
const COMPANIONS: [(&str, &str, Write, &str); 3] = [
    ("lookup", "lookups", Write::Plain, "100B"),
    ("counter", "counters", Write::Counter, "150B"),
    ("lwt", "transactions", Write::Lwt, "100B"),
];
const ROWS: Field = Field::new("", "", Kind::Plain(Unit::Count)).bounds(0.0, 1e6).or_absent("none");

/// Whether a link key is one of a companion's.
pub(super) fn has_key(name: &str) -> bool {
    name.split_once('_').is_some_and(|(stem, part)| {
        COMPANIONS.iter().any(|(known, ..)| *known == stem)
            && ["rows", "row", "ttl"].contains(&part)
    })
}

/// Adds a table for each companion that took writes, and drops their keys.
pub(super) fn become_tables(draft: &mut Draft) {
    for (stem, name, write, usual_row) in COMPANIONS {
        let [rows, row, ttl] =
            ["rows", "row", "ttl"].map(|part| draft.text(&format!("{stem}_{part}")).to_owned());
        let Some(rate) = as_multiple(&rows) else { continue };
        let id = TableId(draft.table_ids().len());
        let mut change = Change::new("").text(TableKey::Name.of(id), name);
        change = change.text(TableKey::Rate.of(id), &rate).text(TableKey::Ttl.of(id), &ttl);
        if write != Write::Plain {
            change = change.choose(TableKey::Write.of(id), write);
        }
        // A row size of 0 stood for updates to a few lasting rows, which take no room to speak of.
        if units::read(&row, Unit::Bytes).is_ok_and(|size| size.value < 1.0) {
            change = change.choose(TableKey::Kind.of(id), TableKind::State);
            change = change.text(TableKey::Holds.of(id), "1").text(TableKey::Row.of(id), "1B");
        } else {
            change = change.choose(TableKey::Kind.of(id), TableKind::Lookup);
            change = match row.trim() {
                "" => change.assume(TableKey::Row.of(id), usual_row),
                _ => change.text(TableKey::Row.of(id), &row),
            };
            // It had the main table's grace, and by default its TTL.
            change = change.text(TableKey::Grace.of(id), draft.get(TableKey::Grace.first()));
            if ttl.trim().is_empty() {
                change = change.assume(TableKey::Ttl.of(id), draft.get(TableKey::Ttl.first()));
            }
        }
        *draft = draft.with(&change);
    }
    draft.retain_general(&|name| !has_key(name));
}

/// The rows for each event as a rate, unless there are none. Bad text stays, to be mended.
fn as_multiple(rows: &str) -> Option<String> {
    let multiple = |number| Unit::Factor.of(number).exact();
    match (ROWS.read(rows), Range::read(&ROWS, rows.trim())) {
        (Ok(None | Some(Value::Number(0.0))), _) => None,
        (_, Some(Ok(range))) => {
            Some(format!("{} to {}", multiple(range.low), multiple(range.high)))
        }
        (Ok(Some(Value::Number(number))), _) => Some(multiple(number)),
        _ => Some(format!("{rows} x")),
    }
}
