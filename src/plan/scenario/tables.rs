//! Adding, copying and removing tables, changing their kind, and naming them.

pub use super::reading::LONGEST_NAME;
use super::{
    Change, Draft, Edit, FieldId, Inputs, MOST_TABLES, Mark, Origin, Range, SLOWEST, Strategy,
    TableId, TableKey, TableKind, Value, names,
};
use crate::base::units::Unit;

/// The values that a new table of each kind starts from, all marked as assumed.
fn starters(kind: TableKind) -> &'static [(TableKey, &'static str)] {
    match kind {
        TableKind::Series | TableKind::Lookup => {
            &[(TableKey::Rate, "1k/s"), (TableKey::Row, "200B"), (TableKey::Ttl, "30d")]
        }
        TableKind::State => &[(TableKey::Holds, "1M")],
    }
}

/// Why a plan can take no further table, if it is full.
pub fn refusal(inputs: &Inputs) -> Option<String> {
    let is_full = inputs.scenario.table_ids().len() >= MOST_TABLES;
    is_full
        .then(|| format!("A plan holds at most {MOST_TABLES} tables. Remove one to add another."))
}

/// A new table at the end, opened.
pub fn add(inputs: &Inputs) -> Change {
    let id = next(inputs);
    let name = unused(&default_name(id), &inputs.scenario.names);
    let change = Change::new(format!("Add {name}")).text(TableKey::Name.of(id), &name).open(id);
    let starters = starters(TableKind::Series).iter();
    starters.fold(change, |change, (key, text)| change.assume(key.of(id), text))
}

/// Empties the plan for a new first table. What the user gave for the cluster stays.
pub fn start_afresh(inputs: &Inputs, label: &str) -> Change {
    let mut change = Change::new(label).and(Edit::ClearPlan).open(TableId::FIRST);
    for (name, _) in inputs.draft.named_texts() {
        let is_own = |id: &FieldId| {
            id.is_planned()
                && matches!(inputs.origin(*id), Origin::Marked(mark) if !mark.is_a_guess())
        };
        change = match names::split(&name).0 {
            Some(TableId::FIRST) => change.edit(&name, ""),
            None if let Some(id) = FieldId::named(&name).filter(is_own) => {
                change.copy(&inputs.draft, id, id)
            }
            _ => change,
        };
    }
    change
}

/// A table's values and schema again at the end, with its views and indexes, under new names. Its
/// pastes are not copied.
pub fn copy(inputs: &Inputs, open: TableId) -> Change {
    let Inputs { draft, scenario, .. } = inputs;
    let source = scenario.source(open);
    let mut change = Change::new(format!("Copy {}", scenario.name(source)));
    for (original, id) in (source.0..scenario.followers(source).end).zip(next(inputs).0..) {
        let (original, id) = (TableId(original), TableId(id));
        for (bare, text, _) in draft.texts_of(original) {
            change = match TableKey::named(bare) {
                Some(key) => change.copy(draft, key.of(original), key.of(id)),
                None if names::is_shared(bare) => change.edit(&id.qualify(bare), text),
                None => change,
            };
        }
        change =
            change.text(TableKey::Name.of(id), &unused(scenario.name(original), &scenario.names));
    }
    change.open(next(inputs))
}

/// Removes a table with its views and indexes, and leaves the others' names and answers as they
/// were.
pub fn remove(inputs: &Inputs, gone: TableId) -> Change {
    let Inputs { draft, scenario, .. } = inputs;
    let mut change = Change::new(format!("Remove {}", scenario.name(gone)));
    let end = if scenario.source(gone) == gone { scenario.followers(gone).end } else { gone.0 + 1 };
    for id in scenario.table_ids().skip(end) {
        // A default name follows the table's number. A pasted table has a name of its own.
        if draft.get(TableKey::Cql.of(id)).is_empty() {
            change = change.text(TableKey::Name.of(id), scenario.name(id));
        }
        if gone == TableId::FIRST {
            change = stand_alone(change, inputs, id);
        }
    }
    change.edits.extend((gone.0..end).rev().map(|place| Edit::RemoveTable(TableId(place))));
    change.open(TableId(gone.0.saturating_sub(1)))
}

/// Turns a multiple of the first table into a plain rate, with the peak that it followed.
pub fn stand_alone(mut change: Change, inputs: &Inputs, id: TableId) -> Change {
    let (rate, table) = (TableKey::Rate.of(id), inputs.scenario.table(id));
    let Some(Value::Relative(multiple)) =
        table.typed(TableKey::Rate).filter(|_| table.derived().is_none())
    else {
        return change;
    };
    let lead = crate::plan::table::workload::lead(&inputs.scenario);
    let plain = |multiple: f64| {
        let least = if table.kind() == TableKind::State { 0.0 } else { SLOWEST };
        Unit::Rate.of((lead.average.0 * multiple).clamp(least, rate.field().bounds.1)).exact()
    };
    let text = match Range::read(rate.field(), inputs.draft.get(rate)) {
        Some(Ok(range)) => format!("{} to {}", plain(range.low), plain(range.high)),
        _ => plain(multiple),
    };
    change = change.write(&rate.name(), &text, inputs.draft.mark(rate));
    let followed = Value::Relative(lead.peak_ratio);
    if !table.is_typed(TableKey::Peak) && table.default_of(TableKey::Peak) != Some(followed) {
        change = change.amount(TableKey::Peak.of(id), Unit::Factor.of(lead.peak_ratio));
    }
    change
}

/// Makes a table another kind. Between appended and overwritten rows, guesses and an
/// example's values no longer fit, so the new kind's starters replace them.
pub fn change_kind(inputs: &Inputs, id: TableId, kind: TableKind) -> Change {
    let (draft, table) = (&inputs.draft, inputs.scenario.table(id));
    let mut change =
        Change::new(format!("Make {} a {} table", inputs.scenario.name(id), kind.name()));
    if (kind == TableKind::State) != (table.kind() == TableKind::State) {
        // A pasted table is asked for its rate whatever its kind, so that guess stays to be seen.
        let is_asked = |field: &FieldId| {
            *field == TableKey::Rate.of(id)
                && !draft.get(TableKey::Cql.of(id)).is_empty()
                && !draft.is_the_examples(*field)
        };
        let unfit = id.fields().filter(|field| {
            field.is_planned()
                && !is_asked(field)
                && inputs.is_typed(*field)
                && (draft.is_the_examples(*field) || draft.mark(*field) == Mark::Assumed)
        });
        change = unfit.fold(change, Change::clear);
        for member in (id.0..inputs.scenario.followers(id).end).map(TableId) {
            if inputs.scenario.table(member).strategy() == Some(Strategy::Twcs) {
                change = change.clear(TableKey::Compaction.of(member));
            }
        }
        let cleared = draft.with(&change);
        for (key, text) in starters(kind) {
            if cleared.get(key.of(id)).trim().is_empty() {
                change = change.assume(key.of(id), text);
            }
        }
    }
    change.choose(TableKey::Kind.of(id), kind)
}

/// Each table's name: the typed one or a default, numbered where an earlier table has it.
pub(super) fn names(draft: &Draft) -> Vec<String> {
    let mut names = Vec::new();
    for id in draft.table_ids() {
        names.push(match draft.get(TableKey::Name.of(id)).trim() {
            "" => unused(&default_name(id), &names),
            typed => unused(typed, &names),
        });
    }
    names
}

/// `wanted` itself, or `wanted_2` and so on where that is taken.
pub fn unused(wanted: &str, taken: &[String]) -> String {
    let stem = &wanted[..wanted.floor_char_boundary(LONGEST_NAME - "_200".len())];
    let (mut name, mut number) = (wanted.to_owned(), 1);
    while taken.contains(&name) {
        number += 1;
        name = format!("{stem}_{number}");
    }
    name
}

fn default_name(id: TableId) -> String {
    if id == TableId::FIRST { "events".to_owned() } else { format!("table_{}", id.number()) }
}

fn next(inputs: &Inputs) -> TableId {
    TableId(inputs.scenario.table_ids().len())
}
