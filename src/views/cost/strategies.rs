//! What each compaction strategy would cost a table that is overwritten.

use super::Market;
use crate::base::units::print::count;
use crate::plan::advice::unpinned;
use crate::plan::cost::levers::compact_by;
use crate::plan::scenario::TableKey;
use crate::plan::table::compaction;
use crate::views::tables::{Alternative, alternatives};
use crate::views::{Analysis, Block, Cell, Table, cells};

/// For the open table, if it is a state table that takes writes.
pub fn section(analysis: &Analysis, market: &Market) -> Option<Block> {
    let case = analysis.open();
    if case.plan.copies.is_none() || case.plan.rates.average.0 == 0.0 {
        return None;
    }
    let columns =
        ["Strategy", "Copies planned", "Fewest to most", "One copy", "Nodes per DC", "A month"];
    let mut table = Table::new("Compaction strategies", &columns);
    for Alternative { strategy, name, is_chosen, plan } in alternatives(case) {
        let (own, (fewest, most)) = (plan.table(case.id), compaction::copies_under(strategy));
        let mut change = compact_by(case, strategy).clear(case.field(TableKey::Copies));
        if case.table.is_typed(TableKey::Copies) {
            change.label += " with its own copies";
        }
        let change = unpinned(case.whole, change);
        let row = table.row(cells![
            if is_chosen { Cell::from(name) } else { Cell::Button(change) },
            Cell::figure(count(own.copies?.planned)),
            Cell::figure(format!("{} to {}", count(fewest), count(most))),
            Cell::figure(own.load.stored),
            Cell::figure(count(plan.nodes.per_dc)),
            Cell::figure(market.quote(analysis.cluster(), &plan).total),
        ]);
        row.is_chosen = is_chosen;
    }
    let note = "Old versions of a row stay until compaction merges them away. How many depends on \
                where a node’s data falls among the level sizes, and a growing table passes \
                through the worst. The usual rule of two copies holds only for leveled compaction.";
    let title = case.whole.scenario.about(case.id, "Compaction");
    Some(Block::section(
        "strategies",
        title,
        vec![Block::Note(note.to_owned()), Block::Table(table)],
    ))
}
