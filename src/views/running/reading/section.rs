//! The box for a node's output, with what was read and what was not.

use std::cmp::Reverse;

use super::figures::Picked;
use super::growth::{self, Growth, Obstacle};
use crate::base::units::print::{count, counted, listed, lowered, share};
use crate::base::units::{Bytes, Seconds, Unit};
use crate::formats::nodetool::{Dc, Output, Stat};
use crate::plan::scenario::{ObservedKey, Paste};
use crate::views::pastes::Pastes;
use crate::views::running::dates::today;
use crate::views::{Analysis, Block, Control, Span, Tile};

const PICK_DC: &str = "pick_dc";
const PICK_TABLE: &str = "pick_table";
const PRIVACY: &str = "The text stays in this page. Only the figures taken from it reach a link.";

/// The paste box and, once its text is read, an offer to put its figures in the fields.
pub fn section(analysis: &Analysis, pastes: &mut Pastes) -> Block {
    match pastes.nodetool(Paste::Nodetool, &analysis.inputs) {
        None => empty(),
        Some(Err(error)) => under_the_box(true, vec![Block::fault(error)]),
        Some(Ok(output)) => under_the_box(false, preview(analysis, &output, pastes)),
    }
}

/// The same with nothing pasted, which needs no parser.
pub fn empty() -> Block {
    under_the_box(false, vec![Block::Note(PRIVACY.to_owned())])
}

fn under_the_box(is_faulty: bool, mut blocks: Vec<Block>) -> Block {
    blocks.insert(0, Block::Paste { paste: Paste::Nodetool, is_faulty });
    Block::section("nodetool-output", "Paste from a node", blocks)
}

fn preview(analysis: &Analysis, output: &Output, pastes: &mut Pastes) -> Vec<Block> {
    let (inputs, draft) = (&analysis.inputs, &analysis.inputs.draft);
    let picked = Picked::new(output, draft.text(PICK_DC), draft.text(PICK_TABLE));
    let read = pastes.nodetool(Paste::EarlierNodetool, inputs);
    let box_of_its_own =
        Block::Paste { paste: Paste::EarlierNodetool, is_faulty: matches!(read, Some(Err(_))) };
    let mut earlier = vec![box_of_its_own, Block::fields(analysis, &[ObservedKey::Apart.into()])];
    let compared = match (read, picked.dc.filter(|dc| !dc.earlier.is_empty())) {
        (Some(Ok(before)), _) => Some(growth::between(&before, output, picked.dc)),
        (Some(Err(error)), _) => {
            earlier.push(Block::fault(error));
            None
        }
        (None, twice) => twice.map(|dc| growth::of_nodes(&dc.earlier, &dc.nodes)),
    };
    let apart = inputs.observed.apart();
    let growth = compared.as_ref().and_then(|compared| compared.as_ref().ok()).zip(apart);
    let picked = Picked { growth, is_compared: compared.is_some(), ..picked };

    let mut blocks = vec![
        Block::Tiles(tiles(picked)),
        Block::Note(account(picked)),
        Block::Controls(pickers(analysis, picked)),
        Block::details("An earlier paste, to find the growth", earlier),
    ];
    blocks.extend(compared.as_ref().map(|compared| comparison(compared, apart)));
    blocks.extend(
        output
            .schema
            .problems
            .first()
            .map(|it| Block::fault(format!("In the CQL: {}", it.message))),
    );
    blocks.push(Block::awaiting(analysis, vec![offer(analysis, picked)]));
    blocks
}

fn comparison(compared: &Result<Growth, Obstacle>, apart: Option<Seconds>) -> Block {
    match (compared, apart) {
        (Err(obstacle), _) => Block::fault(format!("Growth cannot be told. {obstacle}")),
        (Ok(_), None) => Block::Text(
            "For the growth, type the time between the two readings, under “An earlier paste”."
                .to_owned(),
        ),
        (Ok(growth), Some(apart)) => {
            let daily = |added: f64| Unit::DailyBytes.of(added / apart.0);
            let grew = match growth.of_a_node {
                Some(added) => format!("Each node grew by {}.", daily(added.0)),
                None => format!(
                    "These tables grew by {} on this node. Two pastes of status would give the \
                     growth of them all.",
                    daily(growth.of_tables.values().map(|added| added.0).sum())
                ),
            };
            let beside = growth
                .beside_the_load
                .map(|added| format!("Snapshots and other files grew by {} more.", daily(added.0)));
            let sentences = [grew].into_iter().chain(growth.remarks.clone()).chain(beside);
            Block::Text(sentences.collect::<Vec<_>>().join(" "))
        }
    }
}

fn offer(analysis: &Analysis, picked: Picked) -> Block {
    let change = picked.change(&analysis.inputs);
    if change.edits.is_empty() {
        let text = match picked.output.schema.tables.len() {
            0 => "There is no size in this to use.",
            _ => "Paste tablestats with this, so that each definition has a table to go with.",
        };
        return Block::Note(text.to_owned());
    }
    if change.is_applied(&analysis.inputs.draft) {
        return Block::Note("The fields hold these figures, and the verdict is above.".to_owned());
    }
    let after = analysis.inputs.draft.with(&change);
    let wanted = [ObservedKey::Disk, ObservedKey::Load, ObservedKey::Growth, ObservedKey::Ttl];
    let missing = wanted.into_iter().filter(|key| after.get(*key).is_empty());
    let missing: Vec<String> = missing.map(|key| lowered(key.field().label)).collect();
    let mut text = match missing.is_empty() {
        true => "This has all that a forecast needs.".to_owned(),
        false => format!("This does not tell the {}, which you can then type.", listed(&missing)),
    };
    if picked.output.schema.tables.len() > 1
        && picked.table.is_none()
        && after.get(ObservedKey::Table).is_empty()
    {
        text += " With tablestats, each definition would give its own table’s TTL.";
    }
    // A DESCRIBE alone is no new reading.
    let has_sizes =
        picked.of_the_cluster().iter().any(|(key, it)| *key == ObservedKey::Load && it.is_some());
    let dated = if has_sizes {
        change.text(ObservedKey::Date, &today(analysis).to_string())
    } else {
        change
    };
    text += if has_sizes { " It is dated today, which “Measured on” can change." } else { "" };
    Block::Offer(text, vec![dated.revealing("outlook")])
}

fn bytes(id: &str, bytes: Option<f64>) -> Span {
    bytes.map_or(Span::plain("Unknown"), |bytes| Span::figure(Bytes(bytes).to_string(), id, bytes))
}

fn tiles(picked: Picked) -> Vec<Tile> {
    let mut tiles = match (picked.dc, picked.output.info.load) {
        (Some(dc), _) => of_a_dc(dc),
        (None, Some(load)) => {
            vec![Tile::new("Load", bytes("load-bytes", Some(load.0)), "Of this node")]
        }
        (None, None) => Vec::new(),
    };
    tiles.extend(picked.output.disk.as_ref().map(|disk| {
        let detail = format!("{}, {} used", disk.mount, share(disk.used / disk.size));
        Tile::new("Disk", bytes("disk-bytes", Some(disk.size.0)), detail)
    }));
    if let Some(table) = picked.table {
        let compression = table.get(Stat::Compression).map_or(Span::plain("Unknown"), |ratio| {
            Span::figure(Unit::Factor.of(ratio).to_string(), "compression", ratio)
        });
        let partition = bytes("max-partition-bytes", table.get(Stat::MaxPartition));
        tiles.extend([
            Tile::new(
                "Table on this node",
                bytes("live-bytes", table.get(Stat::Live)),
                &table.name,
            ),
            Tile::new("Largest partition", partition, "Within one SSTable"),
            Tile::new("Compression", compression, "The inverse of nodetool’s ratio"),
        ]);
    }
    tiles
}

fn of_a_dc(dc: &Dc) -> Vec<Tile> {
    let (nodes, loads) =
        (dc.nodes.len() as f64, dc.nodes.iter().filter_map(|node| Some(node.load?.0)));
    let whose = match loads.clone().count() as f64 {
        known if known < nodes => format!("Of the {} whose load is known", counted(known, "node")),
        _ => "Of this DC’s nodes together".to_owned(),
    };
    let place = match nodes - dc.members().count() as f64 {
        0.0 => dc.name.clone(),
        joining => format!("{}, with {} still joining", dc.name, count(joining)),
    };
    vec![
        Tile::new("Nodes", Span::figure(count(nodes), "node-count", nodes), place),
        Tile::new("Load", bytes("load-bytes", loads.reduce(|sum, load| sum + load)), whose),
    ]
}

fn account(picked: Picked) -> String {
    let output = picked.output;
    let some = |number: usize, noun| (number > 0).then(|| counted(number as f64, noun));
    let nodes = some(output.dcs.iter().map(|dc| dc.nodes.len()).sum(), "node");
    let tables = some(output.tables.len(), "table").map(|tables| match output.total_tables {
        Some(all) if all > output.tables.len() as f64 => format!("{tables} of {}", count(all)),
        _ => tables,
    });
    let read = [
        nodes.map(|nodes| format!("{nodes} in {}", counted(output.dcs.len() as f64, "DC"))),
        tables,
        some(output.schema.tables.len(), "definition"),
        output.info.load.map(|_| "one node’s info".to_owned()),
        output.disk.as_ref().map(|_| "df".to_owned()),
    ];
    let read: Vec<String> = read.into_iter().flatten().collect();
    let lines: Vec<String> = output.unread.iter().map(usize::to_string).collect();
    let among = if output.unread_count > lines.len() { "among them" } else { "at" };
    let is_twice = picked.dc.is_some_and(|dc| !dc.earlier.is_empty());
    let sentences = [
        (!read.is_empty()).then(|| format!("Read {}.", listed(&read))),
        output.is_scylladb.then(|| "It is from ScyllaDB.".to_owned()),
        is_twice.then(|| {
            "The nodes are listed at two times, and the last is taken for today.".to_owned()
        }),
        some(output.repeated, "table")
            .map(|it| format!("Of {it} that came twice, the larger figures are kept.")),
        some(output.unread_count, "line")
            .map(|it| format!("Not understood: {it}, {among} line {}.", listed(&lines))),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn pickers(analysis: &Analysis, picked: Picked) -> Vec<Control> {
    let dcs = picked.output.dcs.iter().map(|dc| dc.name.clone()).collect();
    let mut tables: Vec<_> = picked.output.tables.iter().collect();
    tables.sort_by_key(|table| Reverse(table.get(Stat::Live).unwrap_or(0.0) as u64));
    let tables = tables.into_iter().map(|table| table.name.clone()).collect();
    let pickers = [
        (PICK_DC, "DC", dcs, picked.dc.map(|dc| &dc.name)),
        (PICK_TABLE, "Main table", tables, picked.table.map(|table| &table.name)),
    ];
    let picker = |(name, label, names, chosen): (_, _, _, Option<&String>)| {
        Control::picker(name, label, names, chosen?, &analysis.inputs.draft)
    };
    pickers.into_iter().filter_map(picker).collect()
}
