//! The tables that Cassandra fills by itself: a materialized view, and the hidden table of a legacy
//! index. Their rows are made from those of the table that they follow.

use std::borrow::Cow;
use std::convert::Infallible;

use super::encoding::parts_of;
use super::rows::Rows;
use crate::formats::cql::index::{Index, Indexed};
use crate::formats::cql::table::{Column, Role, Table};
use crate::formats::cql::types::{Native, Type};

const ASCENDING: Role = Role::Clustering { is_descending: false };

/// The rows of a view. A row that lacks part of the view's key is not in it.
pub fn view_rows(base: &Table, rows: &Rows, view: &Table) -> Rows {
    let sources: Vec<Option<usize>> =
        view.columns.iter().map(|column| base.place_of(&column.name)).collect();
    let key_columns = view.columns.iter().filter(|column| column.role.is_key()).count();
    let mut copied = Rows::default();
    for row in 0..rows.len() {
        let values = sources.iter().map(|source| rows.get(row, (*source)?));
        if values.clone().take(key_columns).all(|value| value.is_some()) {
            add_row(&mut copied, values);
        }
    }
    copied
}

/// A legacy index as a table: a partition for each value, whose rows are the keys that have it. It
/// is compacted and compressed as its own table is.
pub fn index_table(base: &Table, index: &Index) -> Table {
    let blob = || Type::Native(Native::Blob);
    let mut columns = vec![
        Column::new("value", blob(), Role::Partition),
        Column::new("partition_key", blob(), ASCENDING),
    ];
    columns.extend(clustering_kept(base, index).map(|place| base.columns[place].clone()));
    columns.extend(path_type(base, index).map(|kind| Column::new("element", kind, ASCENDING)));
    Table { options: base.options.clone(), ..Table::new(index.name_on(base), columns) }
}

/// The rows of [`index_table`]: one for each value, or for each element of a collection.
pub fn index_rows(base: &Table, rows: &Rows, index: &Index) -> Rows {
    let mut entries = Rows::default();
    let Some(column) = base.place_of(&index.column) else { return entries };
    let (kind, has_a_path) = (&base.columns[column].kind, path_type(base, index).is_some());
    let clustering: Vec<usize> = clustering_kept(base, index).collect();
    for row in 0..rows.len() {
        let Some(value) = rows.get(row, column) else { continue };
        let key = partition_key(base, rows, row);
        for (place, term) in terms(kind, index.part, value).into_iter().enumerate() {
            // A list's element is found by a timeuuid, and a map's by its key.
            let position =
                (row as u128 * 0x9e37_79b9 + place as u128).rotate_right(32).to_be_bytes();
            let map_key = parts_of(kind, value).nth(2 * place).flatten();
            let path = if matches!(kind, Type::Map(..)) { map_key } else { Some(&position[..]) };
            let rest = clustering.iter().map(|column| rows.get(row, *column));
            let values = [Some(&*term), Some(&*key)].into_iter().chain(rest);
            add_row(&mut entries, values.chain(has_a_path.then_some(path)));
        }
    }
    entries
}

/// What an index holds of one value.
pub(super) fn terms<'v>(kind: &Type, part: Indexed, value: &'v [u8]) -> Vec<Cow<'v, [u8]>> {
    if !matches!(kind, Type::List(_) | Type::Set(_) | Type::Map(..)) {
        return vec![value.into()];
    }
    let parts: Vec<&[u8]> = parts_of(kind, value).flatten().collect();
    let of_an_entry = |entry: &[&'v [u8]]| match part {
        Indexed::Keys => entry[0].into(),
        Indexed::Values => entry[1].into(),
        Indexed::Entries => composite(entry).into(),
    };
    match kind {
        Type::Map(..) => parts.chunks_exact(2).map(of_an_entry).collect(),
        _ => parts.into_iter().map(Cow::from).collect(),
    }
}

/// A row's partition key, as Cassandra stores it.
pub(super) fn partition_key<'r>(table: &Table, rows: &'r Rows, row: usize) -> Cow<'r, [u8]> {
    let parts = rows.cells(row).take(table.partition_key().count()).map(|(_, part)| part);
    match parts.collect::<Vec<_>>()[..] {
        [only] => only.into(),
        ref several => composite(several).into(),
    }
}

/// Each part between its length and a zero.
fn composite(parts: &[&[u8]]) -> Vec<u8> {
    let framed = |part: &&[u8]| [&(part.len() as u16).to_be_bytes(), *part, &[0]].concat();
    parts.iter().flat_map(framed).collect()
}

/// The clustering columns that an index's rows repeat, which is all but the indexed one.
fn clustering_kept(base: &Table, index: &Index) -> impl Iterator<Item = usize> {
    let is_kept = |column: &Column| column.role.is_clustering() && column.name != index.column;
    (0..base.columns.len()).filter(move |place| is_kept(&base.columns[*place]))
}

/// A list or a map may hold one value twice, so its index also says where.
fn path_type(base: &Table, index: &Index) -> Option<Type> {
    match (&base.column(&index.column)?.kind, index.part) {
        (Type::List(_), _) => Some(Type::Native(Native::Uuid)),
        (Type::Map(key, _), Indexed::Values) => Some((**key).clone()),
        _ => None,
    }
}

fn add_row<'v>(rows: &mut Rows, values: impl Iterator<Item = Option<&'v [u8]>>) {
    for (column, value) in values.enumerate() {
        let Ok(()) = rows.set(column, |out| {
            out.extend(value.unwrap_or_default());
            Ok::<_, Infallible>(value.is_some())
        });
    }
    rows.finish_row();
}
