//! The catalogue's shapes, ranked for this workload.

use crate::base::units::Bytes;
use crate::base::units::print::{capitalised, count, counted};
use crate::plan::cost::Market;
use crate::plan::cost::shapes::{self, Fit, Rejection};
use crate::plan::limits::DENSEST_NODE;
use crate::plan::memory::in_gib;
use crate::views::{Analysis, Block, Cell, Table, cells, limit};

const SHOWN: usize = 5;

/// The five cheapest shapes, with the dearer and the rejected ones folded away.
pub fn section(analysis: &Analysis, market: &Market) -> Block {
    let ranked = shapes::ranked(analysis.cluster(), &analysis.plan.load, market);
    let (usable, rejected) = ranked.split_at(ranked.partition_point(|fit| fit.rejection.is_none()));
    let (best, rest) = usable.split_at(usable.len().min(SHOWN));
    let note = "Node limits are scaled by vCPUs. A shape with no disk gets a volume of the plan’s \
                disk size. Volumes and transfer are at AWS prices on either cloud.";
    let mut blocks = vec![
        Block::Note(note.to_owned()),
        Block::Table(table(analysis, market, "The cheapest shapes", best)),
    ];
    if !rest.is_empty() {
        let summary = format!("{} that cost more", counted(rest.len() as f64, "shape"));
        blocks.push(Block::details(
            summary,
            vec![Block::Table(table(analysis, market, "Dearer shapes", rest))],
        ));
    }
    if !rejected.is_empty() {
        let mut table = Table::new("Rejected shapes", &["Shape", "Would cost", "Why not"]);
        for fit in rejected {
            let why = match fit.rejection {
                Some(Rejection::TooDense) => {
                    format!(
                        "{} on each node, above the {DENSEST_NODE} rule of thumb",
                        fit.nodes.data_per_node
                    )
                }
                Some(Rejection::TooLittleMemory(needed)) => {
                    format!(
                        "It has {} GiB of memory, and would need {}",
                        fit.shape.ram_gib,
                        in_gib(needed)
                    )
                }
                Some(Rejection::TooFewCores) => format!(
                    "{} per DC, each under the 8 cores that Cassandra’s docs call typical",
                    counted(fit.nodes.per_dc, "node")
                ),
                _ => "The catalogue has no prepaid price for it".to_owned(),
            };
            let name = match fit.rejection {
                Some(Rejection::TooFewCores) => {
                    Cell::Button(shapes::adopt(analysis.case(), market, fit.shape))
                }
                _ => fit.shape.name.clone().into(),
            };
            table.row(cells![name, Cell::figure(fit.cost.total), why]);
        }
        blocks.push(Block::details(
            format!("{} rejected", counted(rejected.len() as f64, "shape")),
            vec![Block::Table(table)],
        ));
    }
    Block::section("shapes", "Machine shapes", blocks)
}

fn table(analysis: &Analysis, market: &Market, caption: &str, fits: &[Fit]) -> Table {
    let mut table =
        Table::new(caption, &["Shape", "A month", "Nodes per DC", "Limited by", "Each has"]);
    for Fit { shape, nodes, cost, .. } in fits {
        let disk =
            shape.disk_gb.map_or("a volume".to_owned(), |disk| Bytes(disk * 1e9).to_string());
        let has = format!("{} vCPUs, {} GiB, {disk}", shape.vcpus, shape.ram_gib);
        let row = table.row(cells![
            Cell::figure(cost.total),
            Cell::figure(count(nodes.per_dc)),
            capitalised(limit(&nodes.demand)),
            has
        ]);
        row.is_chosen = market.shape == Some(shape);
        row.cells.insert(0, Cell::Button(shapes::adopt(analysis.case(), market, shape)));
    }
    table
}
