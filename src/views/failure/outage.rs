//! The picture in which things are taken out, and what requests then do.

use crate::base::units::print::{count, counted, share};
use crate::plan::failure::availability::{Outcome, outcome, sees_latest, survivor_load};
use crate::plan::failure::outage::{DcState, Outage};
use crate::plan::scenario::{Change, Edit, Level, TableKey, ViewKey};
use crate::views::{Analysis, Block, Cell, Switch, Table, cells};

const MOST_DCS: usize = 6;
const MOST_RACKS: usize = 9;
const MOST_NODES: f64 = 8.0;

/// Switches for DCs, racks and nodes, and which requests succeed with those that are left.
pub fn section(analysis: &Analysis) -> Block {
    let outage = Outage::read(analysis.inputs.draft.get(ViewKey::Down));
    let dcs = outage.dcs(analysis.cluster(), &analysis.plan.nodes);
    let is_cut = dcs.len() > MOST_DCS || dcs.iter().any(|dc| dc.racks.len() > MOST_RACKS);
    let cut = if is_cut { " Only the first DCs and racks are drawn." } else { "" };
    let mut blocks = vec![
        Block::Note(format!(
            "Select a node, a rack or a DC to take it out, and again to bring it back.{cut}"
        )),
        Block::Switches(
            dcs.iter()
                .zip(1..)
                .take(MOST_DCS)
                .map(|(dc, number)| picture(&outage, dc, number))
                .collect(),
        ),
        Block::fields(
            analysis,
            &[
                analysis.open().field(TableKey::WriteLevel),
                analysis.open().field(TableKey::ReadLevel),
            ],
        ),
        Block::Table(by_dc(analysis, &dcs)),
        Block::details("Every consistency level", vec![Block::Table(by_level(&dcs))]),
    ];
    if !outage.is_empty() {
        let down: f64 = dcs.iter().map(|dc| dc.nodes() - dc.up()).sum();
        blocks.push(Block::Offer(
            format!("Down: {}.", counted(down, "node")),
            vec![Change::new("Bring all back").clear(ViewKey::Down)],
        ));
    }
    Block::section("outage", "Take something out", blocks)
}

fn picture(outage: &Outage, dc: &DcState, number: u32) -> Switch {
    let switch = |place: &[u32], label: String, parts, more| {
        let name = ["DC", "rack", "node"]
            .iter()
            .zip(place)
            .map(|(what, number)| format!("{what} {number}"))
            .collect::<Vec<_>>()
            .join(", ");
        Switch {
            label,
            change: Change::new(name).and(Edit::ToggleDown(
                place.iter().map(u32::to_string).collect::<Vec<_>>().join("."),
            )),
            is_off: outage.covers(place),
            parts,
            more,
        }
    };
    let racks = dc.racks.iter().zip(1..).take(MOST_RACKS).map(|(rack, place)| {
        let nodes = (1..=rack.nodes.min(MOST_NODES) as u32)
            .map(|node| switch(&[number, place, node], String::new(), Vec::new(), String::new()));
        let more = if rack.nodes > MOST_NODES {
            format!("+{}", count(rack.nodes - MOST_NODES))
        } else {
            String::new()
        };
        switch(&[number, place], format!("Rack {place}"), nodes.collect(), more)
    });
    switch(
        &[number],
        format!("DC {number}"),
        racks.collect(),
        format!("{}, RF {}", counted(dc.nodes(), "node"), dc.rf),
    )
}

fn verdict(outcome: Outcome) -> String {
    match outcome {
        Outcome::AllSucceed => "Succeed",
        Outcome::SomeFail => "Fail for some keys",
        Outcome::AllFail => "Fail",
    }
    .to_owned()
}

fn by_dc(analysis: &Analysis, dcs: &[DcState]) -> Table {
    let [write, read] = [analysis.open().table.write_level(), analysis.open().table.read_level()];
    let mut table = Table::new(
        "Requests from each DC",
        &["Clients in", "Writes", "Reads", "Reads see the latest write", "Peak load on a survivor"],
    );
    for dc in 0..dcs.len().min(MOST_DCS) {
        let serves_queries = analysis.cluster().dcs().nth(dc).is_some_and(|dc| dc.serves_queries);
        let name =
            format!("DC {}{}", dc + 1, if serves_queries { "" } else { ", if it takes over" });
        let Some(load) = survivor_load(analysis.case(), dcs, dc) else {
            let fate = if dcs.iter().any(|dc| dc.up() > 0.0) { "Must fail over" } else { "Fail" };
            table.row(cells![name, fate, fate, "–", Cell::figure("–")]).is_failing = true;
            continue;
        };
        let sees = |writer| sees_latest(dcs, (write, writer), (read, dc));
        let freshness = match (sees(dc), (0..dcs.len()).all(sees)) {
            (_, true) => "Always",
            (true, _) => "If written in this DC",
            _ => "Not always",
        };
        let outcomes = [write, read].map(|level| outcome(level, dcs, dc));
        let cells = cells![
            name,
            verdict(outcomes[0]),
            verdict(outcomes[1]),
            freshness,
            Cell::figure(share(load))
        ];
        table.row(cells).is_failing = outcomes != [Outcome::AllSucceed; 2] || load > 1.0;
    }
    table
}

fn by_level(dcs: &[DcState]) -> Table {
    let clients = 0..dcs.len().min(MOST_DCS);
    let mut table = Table::new("Every consistency level", &["Level", "Replies"]);
    table.columns.extend(clients.clone().map(|dc| format!("From DC {}", dc + 1)));
    for level in Level::ALL {
        let replies = if level == Level::Any {
            "1, or a hint".to_owned()
        } else {
            level.replies(dcs[0].rf, dcs.iter().map(|dc| dc.rf)).to_string()
        };
        let outcomes = clients.clone().map(|dc| Cell::from(verdict(outcome(level, dcs, dc))));
        table.row(cells![level.label(), Cell::figure(replies)]).cells.extend(outcomes);
    }
    table
}
