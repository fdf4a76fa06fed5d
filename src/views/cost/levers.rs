//! What would cut the cost.

use super::{Market, baseline};
use crate::base::units::Quantity;
use crate::base::units::print::share;
use crate::plan::cost::levers::{Lever, levers};
use crate::plan::scenario::ClusterKey;
use crate::views::cards::change;
use crate::views::{Analysis, Block, Cell, Table, cells};

/// A plan of many tables has a few levers for each.
const MOST_SHOWN: usize = 12;

/// The levers that save most, and the baseline.
pub fn section(analysis: &Analysis, market: &Market) -> Block {
    let case = analysis.case();
    let cost = market.quote(case.cluster(), case.plan).total;
    let mut table = Table::new(
        "Levers",
        &["Lever", "Saves a month", "Of the cost", "Nodes in all", "In return"],
    );
    for Lever { idea, nodes_saved, saving } in
        levers(&analysis.inputs.draft, case).into_iter().take(MOST_SHOWN)
    {
        let nodes = if nodes_saved == 0.0 {
            "–".to_owned()
        } else {
            change(nodes_saved.amount(), 0.0.amount())
        };
        table.row(cells![
            Cell::Button(idea.change),
            Cell::figure(saving),
            Cell::figure(share(saving / cost)),
            Cell::figure(nodes),
            idea.catch
        ]);
    }
    let nothing = || Block::Text("Nothing here would make it cheaper.".to_owned());
    let mut blocks = vec![if table.rows.is_empty() { nothing() } else { Block::Table(table) }];
    if analysis.cluster().is_typed(ClusterKey::Nodes) {
        let note = "The node count is pinned, so a change that needs fewer nodes saves little \
                    until that is cleared.";
        blocks.push(Block::Note(note.to_owned()));
    }
    blocks.extend(baseline::blocks(analysis, cost));
    Block::section("levers", "Levers", blocks)
}
