//! Which tables fill the disk, and the fields of all but the main one.

use super::model::forecast::Planned;
use super::model::ring::Owner;
use super::model::tables::{self, MOST_TABLES, OF_A_TABLE, ObservedTable};
use super::{Outlook, chart};
use crate::base::units::print::share;
use crate::base::units::{Bytes, Seconds};
use crate::plan::scenario::{Change, ObservedKey};
use crate::views::{Analysis, Block, Cell, Control, Table, cells, controls};

/// Those that bear on the forecast.
const ASKED: [ObservedKey; 6] = {
    use ObservedKey::*;
    [Table, TableGrowth, Ttl, Age, Grace, Compaction]
};

/// What each owner holds on the fullest node at some times, without snapshots.
pub fn holdings(outlook: &Outlook, times: &[Seconds]) -> Vec<(Owner, Vec<Bytes>)> {
    let planned = Planned::new(&outlook.ring.without_snapshots());
    let timeline = planned.timeline();
    let by_time: Vec<Vec<Bytes>> =
        times.iter().map(|time| timeline.by_table(*time).collect()).collect();
    let mut owners: Vec<Owner> = outlook.ring.parts.iter().map(|part| part.owner).collect();
    owners.dedup();
    let held = |owner: Owner, sizes: &[Bytes]| {
        let own = outlook.ring.parts.iter().zip(sizes).filter(|(part, _)| part.owner == owner);
        Bytes(own.map(|(_, size)| size.0).sum())
    };
    owners
        .into_iter()
        .map(|it| (it, by_time.iter().map(|sizes| held(it, sizes)).collect()))
        .collect()
}

/// The chart of the disk by table, and the tables' figures.
pub fn section(analysis: &Analysis, outlook: &Outlook) -> Block {
    let mut blocks = vec![Block::chart(chart::by_table(outlook))];
    let end = chart::last_date(outlook);
    let holdings = holdings(outlook, &[Seconds(0.0), end]);
    if holdings.len() > 1 {
        let then = format!("On {}", outlook.calendar.date(end));
        let mut table =
            Table::new("Tables", &["On the fullest node", "At the reading", &then, "Of the disk"]);
        for (owner, sizes) in &holdings {
            let filled = Cell::figure(share(sizes[1] / outlook.ring.disk));
            table.row(cells![
                outlook.ring.name(*owner),
                Cell::figure(sizes[0]),
                Cell::figure(sizes[1]),
                filled
            ]);
        }
        blocks.push(Block::Table(table));
    }
    blocks.extend(outlook.ring.tables[1..].iter().map(|table| fields(analysis, table)));
    let is_free = |place: &usize| outlook.ring.tables.iter().all(|table| table.place != *place);
    blocks.extend((0..MOST_TABLES).find(is_free).map(|place| {
        let name = format!("Table {}", place + 1);
        Block::Buttons(vec![
            Change::new("Add a table by hand").edit(&tables::name_key(place), &name),
        ])
    }));
    Block::section("running-tables", "What fills the disk", blocks)
}

fn fields(analysis: &Analysis, table: &ObservedTable) -> Block {
    let control = |key: ObservedKey| {
        let error =
            table.errors.iter().find(|(bad, _)| *bad == key).map(|(_, error)| error.to_string());
        let (main, value) =
            (controls::control(key.into(), analysis, None), table.figures.typed(key));
        let is_a_choice = !main.options.is_empty();
        let read =
            value.filter(|_| !is_a_choice).map(|value| format!("= {}", key.field().print(value)));
        Control {
            name: tables::key(table.place, key),
            fallback: if is_a_choice {
                value.map_or("", |it| key.field().spelling(it)).to_owned()
            } else {
                main.fallback
            },
            is_invalid: error.is_some(),
            echo: error.or(read).unwrap_or_default(),
            origin: String::new(),
            help: String::new(),
            ..main
        }
    };
    let is_wrong =
        |key: &ObservedKey| !ASKED.contains(key) && table.errors.iter().any(|it| it.0 == *key);
    let shown = ASKED.into_iter().chain(OF_A_TABLE.into_iter().filter(is_wrong));
    let names = OF_A_TABLE
        .map(|key| tables::key(table.place, key))
        .into_iter()
        .chain([tables::name_key(table.place)]);
    let remove = names
        .fold(Change::new("Count it with everything else"), |change, name| change.edit(&name, ""));
    let blocks = vec![Block::Controls(shown.map(control).collect()), Block::Buttons(vec![remove])];
    Block::details(format!("The figures of {}", table.name), blocks)
}
