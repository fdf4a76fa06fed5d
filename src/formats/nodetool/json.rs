//! `nodetool tablestats -F json`.

use serde_json::{Deserializer, Value};

use super::stats::{TableStats, letters, stat};

/// Reads the object at the start of `text`. Returns its length, or the line at which it is broken.
pub fn read(text: &str, tables: &mut Vec<TableStats>) -> Result<usize, usize> {
    let mut stream = Deserializer::from_str(text).into_iter::<Value>();
    let root = stream.next().ok_or(1usize)?.map_err(|error| error.line().max(1))?;
    for (name, entry) in root.as_object().into_iter().flatten() {
        match entry["tables"].as_object() {
            Some(named) => tables.extend(
                named.iter().filter_map(|(table, fields)| table_stats(name, table, fields)),
            ),
            // With --sort there are no keyspaces, and tables are named in full.
            None => tables.extend(table_stats("", name, entry)),
        }
    }
    Ok(stream.byte_offset())
}

fn table_stats(keyspace: &str, name: &str, fields: &Value) -> Option<TableStats> {
    let is_index = name.matches('.').count() > usize::from(keyspace.is_empty());
    let (mut table, mut has_stats) = (TableStats::named(keyspace, name, is_index), false);
    for (key, value) in fields.as_object()? {
        if let Some(stat) = stat(&letters(key)) {
            has_stats = true;
            table.note(stat, &value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        }
    }
    has_stats.then_some(table)
}
