//! How long recovery takes, and how often it is needed.

use crate::base::units::print::count;
use crate::base::units::{Seconds, YEAR};
use crate::base::working::{Recorder, Sheet, Topic};
use crate::plan::Given;
use crate::plan::failure::grave::{SHARE_OF_GRACE_FOR_REPAIR, repair_deadline};
use crate::plan::failure::upkeep::{Upkeep, tombstones, upkeep};
use crate::plan::limits::TOMBSTONES_PER_READ;
use crate::plan::scenario::{ClusterKey, TableKey};
use crate::views::{Analysis, Block, Cell, Span, Table, Tile, cells, working};

const VNODE_CHOICES: [f64; 5] = [1.0, 4.0, 8.0, 16.0, 256.0];

/// Figures for replacement, hints, repair and tombstones, and the risk at each vnode count.
pub fn section(analysis: &Analysis, figures: &Upkeep, sheet: &Sheet) -> Block {
    let time = |id, time: Seconds| Span::figure(time.to_string(), id, time.0);
    let repair = match repair_deadline(analysis.case()) {
        None => "No deadline: rows expire within grace".to_owned(),
        Some(table) => {
            let grace = table.plan.compaction.grace;
            let fits = if figures.repair <= grace * SHARE_OF_GRACE_FOR_REPAIR {
                "Fits within"
            } else {
                "Does not fit within 70% of"
            };
            analysis.inputs.scenario.about(table.id, format!("{fits} {grace} of grace"))
        }
    };
    let (warns_at, fails_at) = TOMBSTONES_PER_READ;
    let label = analysis.inputs.scenario.about(analysis.open().id, "Tombstones in a read");
    let tombstones = match tombstones(analysis.open(), sheet.recorder()) {
        Some(tombstones) => Tile::new(
            &label,
            Span::figure(count(tombstones), "tombstones", tombstones),
            format!("Warns at {}, fails at {}", count(warns_at), count(fails_at)),
        ),
        None => {
            let has_deletes = analysis.open().plan.rates.deletes.is_some();
            let why = if has_deletes {
                "A read by id passes over no other rows"
            } else {
                "No deletes are planned"
            };
            Tile::new(&label, Span::plain("None"), why)
        }
    };
    let outages =
        Span::figure(how_often(figures.outages_a_century), "outages", figures.outages_a_century);
    let where_counted =
        if analysis.plan.nodes.others.is_empty() { "each DC" } else { "the first DC" };
    let blocks = vec![
        Block::Tiles(vec![
            Tile::new(
                "Replacing a node",
                time("replacement", figures.replacement),
                format!("To stream {}", analysis.plan.nodes.data_per_node),
            ),
            Tile::new(
                "Writes saved for a down node",
                Span::plain(figures.hints.to_string()),
                format!("{} to replay at Cassandra’s throttle", figures.hint_replay),
            ),
            Tile::new("Repair", time("repair", figures.repair), repair),
            Tile::new("Some keys lose quorum", outages, format!("On average, in {where_counted}")),
            Tile::new(
                "Traffic between DCs",
                Span::plain(figures.between_dcs.to_string()),
                "Writes, at the peak",
            ),
            tombstones,
        ]),
        Block::Columns(spread_of_data(analysis)),
        Block::fields(analysis, &[analysis.open().field(TableKey::Deletes)]),
        working::folded(analysis, sheet, Topic::Upkeep),
        Block::details(
            "Streaming, repair and failure rates",
            vec![Block::fields(
                analysis,
                &[
                    ClusterKey::StreamOut.into(),
                    ClusterKey::StreamIn.into(),
                    ClusterKey::RepairSpeed.into(),
                    ClusterKey::Failures.into(),
                ],
            )],
        ),
    ];
    Block::section("upkeep", "Recovery and upkeep", blocks)
}

fn how_often(a_century: f64) -> String {
    if a_century < 0.1 {
        return "Hardly ever".to_owned();
    }
    format!("Every {}", Seconds(100.0 * YEAR / a_century))
}

/// How many nodes share data with each, which is a choice only in Cassandra.
fn spread_of_data(analysis: &Analysis) -> Vec<Block> {
    if analysis.cluster().is_scylladb() {
        let note = "ScyllaDB spreads data by tablets, which it balances by itself. Each node is \
                    taken to share data with nearly all in other racks, and there are no vnodes \
                    to choose.";
        return vec![Block::Note(note.to_owned())];
    }
    vec![Block::Table(by_vnodes(analysis)), Block::fields(analysis, &[ClusterKey::Vnodes.into()])]
}

fn by_vnodes(analysis: &Analysis) -> Table {
    let mut table = Table::new(
        "Risk by vnode count",
        &["Vnodes", "Neighbours", "Replacing a node", "Outages a century"],
    );
    for vnodes in VNODE_CHOICES {
        let scenario = analysis.inputs.scenario.with(ClusterKey::Vnodes, vnodes);
        let figures = upkeep(Given::new(&scenario.cluster, Recorder::OFF), &analysis.plan);
        let cells = cells![
            count(vnodes),
            Cell::figure(count(figures.neighbours.round())),
            Cell::figure(figures.replacement),
            Cell::figure(count(figures.outages_a_century))
        ];
        table.row(cells).is_chosen = vnodes == analysis.cluster().vnodes();
    }
    table
}
