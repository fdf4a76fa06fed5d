//! The names of controls and link keys, and the part of a draft that each belongs to.

use super::{FieldId, Paste, TableId, TableKey};

/// Starts the link keys that describe a column of the user’s table, such as `column.body.length`.
pub const COLUMN_PREFIX: &str = "column.";
/// Starts the link keys that override a list price, such as `price.node`.
pub const PRICE_PREFIX: &str = "price.";
/// Starts the link keys of the plan that is held for comparison, such as `base.t2.rate`.
pub const BASELINE_PREFIX: &str = "base.";
/// The link key that lists the values which came with an example.
pub const EXAMPLE: &str = "example";
/// Starts the link keys that hold the answers to “Describe your workload”.
pub const DESCRIPTION_PREFIX: &str = "describe.";
/// Starts the link keys of a running cluster's second and later tables, such as `cluster.2.ttl`.
pub const RUNNING_TABLE_PREFIX: &str = "cluster.";
/// The control that picks a table from a pasted schema.
pub const PICK: &str = "pick";
/// How often practice progress has been reset in this visit.
pub const RESETS: &str = "resets";
/// Set for a table whose means were typed, until the worker has estimated its rows again.
pub const RESIZE: &str = "resize";
/// Starts the names under which a table keeps the means and sample of one that was picked earlier.
pub const ASIDE_PREFIX: &str = "aside.";

/// The table that a name belongs to, if any, and the name without that table's prefix.
pub(super) fn split(name: &str) -> (Option<TableId>, &str) {
    if let Some((table, bare)) = numbered(name) {
        return (Some(table), bare);
    }
    let is_of_a_table = TableKey::named(name).is_some()
        || name.starts_with(COLUMN_PREFIX)
        || name.starts_with(ASIDE_PREFIX)
        || [PICK, RESIZE].contains(&name)
        || Paste::is_a_tables_mark(name);
    (is_of_a_table.then_some(TableId::FIRST), name)
}

fn numbered(name: &str) -> Option<(TableId, &str)> {
    let (number, bare) = name.strip_prefix(['t', 'T'])?.split_once('.')?;
    let index = number.parse::<usize>().ok()?.checked_sub(1)?;
    Some((TableId(index), bare))
}

/// Whether a name is one of a family that no field declares, but that links hold all the same.
pub(super) fn is_open_ended(name: &str) -> bool {
    match split(name) {
        (Some(_), bare) => bare.starts_with(COLUMN_PREFIX),
        (None, _) => [PRICE_PREFIX, DESCRIPTION_PREFIX, RUNNING_TABLE_PREFIX]
            .iter()
            .any(|it| name.starts_with(it)),
    }
}

/// The table whose rows are estimated from the text in this control, if any.
pub(super) fn estimated_from(name: &str) -> Option<TableId> {
    let (table, bare) = split(name);
    let is_a_field =
        matches!(TableKey::named(bare), Some(TableKey::Statement | TableKey::PartitionLength));
    table.filter(|_| is_a_field || bare.starts_with(COLUMN_PREFIX))
}

/// Whether a name's text goes into links and exports.
pub fn is_shared(name: &str) -> bool {
    FieldId::named(name).is_some() || is_open_ended(name)
}
