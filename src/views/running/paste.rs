//! The box for nodetool output, with what was read and what was not.

use super::dates::today;
use crate::base::units::print::{counted, listed};
use crate::base::units::{Bytes, Unit};
use crate::formats::nodetool::{Output, Stat};
use crate::plan::scenario::{ObservedKey, Paste};
use crate::views::pastes::Pastes;
use crate::views::running::picked::Picked;
use crate::views::{Analysis, Block, Control, Span, Tile};

const PICK_DC: &str = "pick_dc";
const PICK_TABLE: &str = "pick_table";

/// The paste box and, once its text is read, an offer to put its figures in the fields.
pub fn section(analysis: &Analysis, pastes: &mut Pastes) -> Block {
    let read = pastes.nodetool(Paste::Nodetool, &analysis.inputs);
    let is_faulty = matches!(read, Some(Err(_)));
    let mut blocks = vec![Block::Paste { paste: Paste::Nodetool, is_faulty }];
    match read {
        None => blocks.push(Block::Note(
            "The text stays in this page. Only the figures taken from it reach a link.".to_owned(),
        )),
        Some(Err(error)) => blocks.push(Block::fault(error)),
        Some(Ok(output)) => blocks.extend(preview(analysis, &output, pastes)),
    }
    Block::section("nodetool-output", "Paste nodetool output", blocks)
}

fn preview(analysis: &Analysis, output: &Output, pastes: &mut Pastes) -> Vec<Block> {
    let picked = Picked::new(
        output,
        analysis.inputs.draft.text(PICK_DC),
        analysis.inputs.draft.text(PICK_TABLE),
    );
    let read = pastes.nodetool(Paste::EarlierNodetool, &analysis.inputs);
    let is_faulty = matches!(read, Some(Err(_)));
    let mut earlier = vec![Block::Paste { paste: Paste::EarlierNodetool, is_faulty }];
    let apart = analysis.inputs.observed.apart();
    let growth = match (read, apart) {
        (None, _) => Err(None),
        (Some(Err(error)), _) => Err(Some(Block::fault(error))),
        (_, None) => Err(Some(Block::Note("Enter the time between the two pastes.".to_owned()))),
        (Some(Ok(before)), Some(apart)) => picked
            .growth_since(&before, apart)
            .ok_or(Some(Block::fault("The two pastes share no DC or table with a known size."))),
    };
    earlier.push(Block::fields(analysis, &[ObservedKey::Apart.into()]));
    earlier.extend(growth.clone().map_or_else(
        |block| block,
        |growth| Some(Block::Text(format!("Each node grew by {}.", Unit::DailyBytes.of(growth)))),
    ));

    let change = picked.change(&analysis.inputs.observed, growth.ok());
    let is_applied = change.is_applied(&analysis.inputs.draft);
    let offer = match is_applied {
        true if change.edits.is_empty() => {
            Block::Note("There is no usable figure in this: the table may be empty.".to_owned())
        }
        true => Block::Note("The fields hold these figures.".to_owned()),
        false => {
            let change = change.text(ObservedKey::Date, &today(analysis).to_string());
            Block::Offer(
                "A paste cannot tell the disk size, TTL, age or growth: type those in the fields."
                    .to_owned(),
                vec![change],
            )
        }
    };
    vec![
        Block::Tiles(tiles(picked)),
        Block::Note(account(output)),
        Block::Controls(pickers(analysis, picked)),
        Block::awaiting(analysis, vec![offer]),
        Block::details("An earlier paste, to find the growth", earlier),
    ]
}

fn tiles(picked: Picked) -> Vec<Tile> {
    let bytes = |id, bytes: Option<f64>| {
        bytes.map_or(Span::plain("Unknown"), |bytes| {
            Span::figure(Bytes(bytes).to_string(), id, bytes)
        })
    };
    let mut tiles = Vec::new();
    if let Some(dc) = picked.dc {
        let (nodes, loads) = (dc.nodes.len() as f64, dc.nodes.iter().filter_map(|node| node.load));
        let known = loads.clone().count() as f64;
        let whose = if known < nodes {
            format!("Of the {} whose load is known", counted(known, "node"))
        } else {
            "Of this DC’s nodes together".to_owned()
        };
        tiles.push(Tile::new(
            "Nodes",
            Span::figure(Unit::Count.of(nodes).to_string(), "node-count", nodes),
            dc.name.clone(),
        ));
        tiles.push(Tile::new(
            "Load",
            bytes("load-bytes", loads.map(|load| load.0).reduce(|sum, load| sum + load)),
            whose,
        ));
    }
    if let Some(table) = picked.table {
        let compression = picked.stat(Stat::Compression).map_or(Span::plain("Unknown"), |ratio| {
            Span::figure(Unit::Factor.of(ratio).to_string(), "compression", ratio)
        });
        tiles.push(Tile::new(
            "Table on this node",
            bytes("live-bytes", picked.stat(Stat::Live)),
            table.name.clone(),
        ));
        tiles.push(Tile::new(
            "Largest partition",
            bytes("max-partition-bytes", picked.stat(Stat::MaxPartition)),
            "Within one SSTable",
        ));
        tiles.push(Tile::new("Compression", compression, "The inverse of nodetool’s ratio"));
    }
    tiles
}

fn account(output: &Output) -> String {
    let nodes: usize = output.dcs.iter().map(|dc| dc.nodes.len()).sum();
    let status = (nodes > 0).then(|| {
        format!("{} in {}", counted(nodes as f64, "node"), counted(output.dcs.len() as f64, "DC"))
    });
    let tables = (!output.tables.is_empty()).then(|| counted(output.tables.len() as f64, "table"));
    let mut text =
        format!("Read {}.", listed(&[status, tables].into_iter().flatten().collect::<Vec<_>>()));
    if output.repeated > 0 {
        text += &format!(
            " Of {} that came twice, the larger figures are kept.",
            counted(output.repeated as f64, "table")
        );
    }
    if output.unread_count > 0 {
        let lines: Vec<String> = output.unread.iter().map(usize::to_string).collect();
        let among = if output.unread_count > lines.len() { "among them" } else { "at" };
        text += &format!(
            " Not understood: {}, {among} line {}.",
            counted(output.unread_count as f64, "line"),
            listed(&lines)
        );
    }
    text
}

fn pickers(analysis: &Analysis, picked: Picked) -> Vec<Control> {
    let dcs = picked.output.dcs.iter().map(|dc| dc.name.clone()).collect();
    let mut tables: Vec<_> = picked.output.tables.iter().collect();
    tables.sort_by_key(|table| std::cmp::Reverse(table.get(Stat::Live).unwrap_or(0.0) as u64));
    let tables = tables.into_iter().map(|table| table.name.clone()).collect();
    let pickers = [
        (PICK_DC, "DC", dcs, picked.dc.map(|dc| &dc.name)),
        (PICK_TABLE, "Table, the largest first", tables, picked.table.map(|table| &table.name)),
    ];
    pickers
        .into_iter()
        .filter_map(|(name, label, names, chosen)| {
            Control::picker(name, label, names, chosen?, &analysis.inputs.draft)
        })
        .collect()
}
