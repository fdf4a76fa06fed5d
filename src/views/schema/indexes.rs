//! What each of a table's indexes and views adds to it.

use super::footprint::Footprint;
use super::sizing::Sizing;
use crate::base::units::Bytes;
use crate::base::units::print::{count, share};
use crate::formats::cql::index::IndexKind;
use crate::plan::scenario::Derived;
use crate::views::{Block, Cell, Span, Table, cells};

/// Nothing, where it has none.
pub fn blocks(sizing: &Sizing, Footprint { own, sai, followers }: &Footprint) -> Vec<Block> {
    if followers.is_empty() && sai.of_each.is_empty() {
        return Vec::new();
    }
    let columns = ["Index or view", "Stored as", "For each row", "Adds", "More writes"];
    let mut table = Table::new("Indexes and views", &columns);
    let mut add = |name: String, stored_as: &str, id: String, bytes: Bytes, writes: f64| {
        table.row(cells![
            name,
            stored_as,
            Cell::Result(Span::figure(bytes.to_string(), &id, bytes.0)),
            Cell::figure(share(bytes / own.on_disk())),
            Cell::figure(count(writes)),
        ]);
    };
    let attached = sizing.table.indexes.iter().filter(|index| index.kind != IndexKind::Legacy);
    for (index, bytes) in attached.zip(&sai.of_each) {
        let (name, is_sai) = (index.name_on(&sizing.table), index.kind == IndexKind::Sai);
        let stored_as = if is_sai { "SAI files" } else { "Unknown, so sized as SAI" };
        add(name.clone(), stored_as, format!("bytes-of-{name}"), Bytes(*bytes), 0.0);
    }
    if !sai.of_each.is_empty() {
        add(
            "Keys that SAI shares".to_owned(),
            "SAI files",
            "sai-shared-bytes".to_owned(),
            Bytes(sai.shared),
            0.0,
        );
    }
    for follower in followers {
        let stored_as =
            if follower.kind == Derived::View { "A view’s table" } else { "A hidden table" };
        let (id, bytes) =
            (format!("bytes-of-{}", follower.name), follower.stored.on_disk() * follower.entries);
        add(follower.name.clone(), stored_as, id, bytes, follower.entries);
    }
    let larger = Bytes(sai.more_in_large_files);
    let notes = [
        (!followers.is_empty()).then(|| {
            "Each view and hidden table is a table of the plan, once these figures are in use."
                .to_owned()
        }),
        (larger.0 > 0.0).then(|| {
            format!(
                "The plan allows {larger} more for SAI, whose numbers take more room in large \
                 files."
            )
        }),
        (!sizing.is_measured()).then(|| {
            "With no sample, values are taken to share nothing, so these figures run high."
                .to_owned()
        }),
    ];
    let note = notes.into_iter().flatten().collect::<Vec<_>>().join(" ");
    [Block::Table(table)]
        .into_iter()
        .chain((!note.is_empty()).then_some(Block::Note(note)))
        .collect()
}
