//! The running cluster's tables. The first has the declared fields, such as `cluster_ttl`, and the
//! others have the same under their numbers, such as `cluster.2.ttl`.

use crate::plan::scenario::names::RUNNING_TABLE_PREFIX;
use crate::plan::scenario::{Draft, FieldError, Inputs, Observed, ObservedKey, Value};

/// Smaller tables go together as everything else.
pub const MOST_TABLES: usize = 12;

/// The fields that each table has for itself.
pub const OF_A_TABLE: [ObservedKey; 17] = {
    use ObservedKey::*;
    [
        Table,
        TableGrowth,
        TableSnapshots,
        Ttl,
        Age,
        Grace,
        Window,
        Compaction,
        Deletes,
        Bucket,
        Compression,
        Partition,
        Sstables,
        Tombstones,
        Rate,
        Row,
        Reads,
    ]
};

/// What is known of one table.
#[derive(Clone, Debug)]
pub struct ObservedTable {
    /// From zero.
    pub place: usize,
    pub name: String,
    /// Its own figures, with the cluster's.
    pub figures: Observed,
    /// The fields that cannot be read, which count as empty.
    pub errors: Vec<(ObservedKey, FieldError)>,
}

/// The name of the control and the link key for a table's field.
pub fn key(place: usize, key: ObservedKey) -> String {
    match (place, key.field().name) {
        (0, name) => name.to_owned(),
        (_, name) => format!("{RUNNING_TABLE_PREFIX}{}.{}", place + 1, &name["cluster_".len()..]),
    }
}

/// Where the draft keeps a table's pasted name, which no link holds.
pub fn name_key(place: usize) -> String {
    format!("name of running table {}", place + 1)
}

/// The first table, and each other that has any figure or is being filled in.
pub fn read(inputs: &Inputs) -> Vec<ObservedTable> {
    let draft = &inputs.draft;
    let is_there = |place: &usize| {
        let has_a_figure = OF_A_TABLE.iter().any(|it| !draft.text(&key(*place, *it)).is_empty());
        *place == 0 || has_a_figure || !draft.text(&name_key(*place)).is_empty()
    };
    (0..MOST_TABLES).filter(is_there).map(|place| one(inputs, place)).collect()
}

fn one(inputs: &Inputs, place: usize) -> ObservedTable {
    let name = match inputs.draft.text(&name_key(place)) {
        "" => format!("Table {}", place + 1),
        name => name.to_owned(),
    };
    let (mut figures, mut errors) = (inputs.observed.clone(), Vec::new());
    for field in OF_A_TABLE.into_iter().filter(|_| place > 0) {
        let value = value(&inputs.draft, &inputs.observed, place, field);
        figures.set(field, value.as_ref().ok().copied().flatten());
        errors.extend(value.err().map(|error| (field, error)));
    }
    ObservedTable { place, name, figures, errors }
}

fn value(
    draft: &Draft,
    cluster: &Observed,
    place: usize,
    field: ObservedKey,
) -> Result<Option<Value>, FieldError> {
    let read = field.field().read(draft.text(&key(place, field)))?;
    read.map(|value| cluster.for_one_node(value)).transpose()
}
