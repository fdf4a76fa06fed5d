//! Figures on their way from a paste into the fields. No name, address or key reaches a link.

use std::cmp::Reverse;

use super::growth::Growth;
use crate::base::units::{Seconds, YEAR};
use crate::formats::cql::options::Stated;
use crate::formats::cql::table::Table as Definition;
use crate::formats::nodetool::{Dc, Node, Output, Stat, State, TableStats};
use crate::plan::limits::{DEFAULT_GRACE, PARTITION_CEILING, TOMBSTONES_PER_READ};
use crate::plan::scenario::{Change, Engine, Inputs, Mark, ObservedKey, Strategy};
use crate::views::running::model::tables::{MOST_TABLES, OF_A_TABLE, key, name_key};
use crate::views::schema::strategy;

/// A table is told apart if it would be this share of the load within a year.
const LEAST_SHARE: f64 = 0.01;
/// Tables that explain this share of the load are taken to have all its snapshots.
const MOST_OF_THE_LOAD: f64 = 0.9;
/// The replicas that answer a query at LOCAL_QUORUM and RF 3.
const REPLICAS_A_QUERY: f64 = 2.0;

type Figures = Vec<(ObservedKey, Option<f64>)>;

/// One paste, with the DC and the main table that were picked from it.
#[derive(Clone, Copy)]
pub struct Picked<'o> {
    pub output: &'o Output,
    pub dc: Option<&'o Dc>,
    pub table: Option<&'o TableStats>,
    /// What was added since an earlier reading, and how long ago that was.
    pub growth: Option<(&'o Growth, Seconds)>,
    /// There is an earlier reading, whether or not it tells the growth.
    pub is_compared: bool,
}

impl<'o> Picked<'o> {
    /// Picks by name, or else the first DC and the largest table, preferring a user's own.
    pub fn new(output: &'o Output, dc: &str, table: &str) -> Self {
        Self {
            output,
            dc: output.dc(dc),
            table: output.table(table),
            growth: None,
            is_compared: false,
        }
    }

    /// The figures as edits.
    pub fn change(self, inputs: &Inputs) -> Change {
        let mut change = write(Change::new("Use these figures"), 0, self.of_the_cluster());
        let (added, apart) = self
            .growth
            .map(|(it, apart)| ([it.of_a_node, it.beside_the_load], apart))
            .unwrap_or_default();
        for (field, added) in [ObservedKey::Growth, ObservedKey::OtherGrowth].into_iter().zip(added)
        {
            change = write(change, 0, vec![(field, added.map(|added| added.0 / apart.0))]);
            if added.is_none() && self.is_compared && inputs.draft.mark(field) == Mark::Measured {
                change = change.clear(field);
            }
        }
        if self.output.dcs.len() == 1 {
            let of_others = [ObservedKey::AllNodes, ObservedKey::Elsewhere].into_iter();
            change = of_others.filter(|key| inputs.is_typed(*key)).fold(change, Change::clear);
        }
        if self.output.is_scylladb {
            change = change.choose(ObservedKey::Engine, Engine::ScyllaDb);
        }
        let mut names: Vec<&str> =
            (0..MOST_TABLES).map(|it| inputs.draft.text(&name_key(it))).collect();
        let tables = self.tables();
        if tables.iter().any(|table| table.get(Stat::Live).is_some()) {
            for place in 0..MOST_TABLES {
                let table = tables.get(place).copied();
                change = change.then(self.in_its_place(inputs, place, table, &names));
            }
            names = tables.iter().map(|table| table.name.as_str()).collect();
        } else if let Some(table) = self.table {
            let place = names.iter().position(|name| *name == table.name).unwrap_or(0);
            change = write(change, place, self.of_a_table(inputs, table));
        }
        for (place, name) in names.into_iter().enumerate() {
            let definition = self.definition(name).filter(|_| place == 0 || !name.is_empty());
            change = definition
                .into_iter()
                .fold(change, |it, table| it.then(self.settings(inputs, place, table)));
        }
        change
    }

    /// Those of the nodes and the ring, but for growth.
    pub fn of_the_cluster(self) -> Figures {
        let members = self.dc.map(Dc::members);
        let loads = members.clone().into_iter().flatten().filter_map(|node| Some(node.load?.0));
        let mean = loads
            .clone()
            .reduce(|sum, load| sum + load)
            .map(|it| it / loads.clone().count() as f64);
        let all = |stat| {
            self.output.tables.iter().filter_map(|it| it.get(stat)).reduce(|sum, it| sum + it)
        };
        let load = mean.or(self.output.info.load.map(|load| load.0));
        let is_whole = self.output.has_every_table();
        let explains_the_load =
            all(Stat::Live).zip(load).is_some_and(|(sum, load)| sum >= load * MOST_OF_THE_LOAD);
        let nodes = |is_counted: fn(&&Node) -> bool| {
            self.dc.map(|dc| dc.nodes.iter().filter(is_counted).count() as f64)
        };
        let is_another = |dc: &&Dc| self.dc.is_some_and(|own| own.name != dc.name);
        let others = self.output.dcs.iter().filter(is_another).flat_map(Dc::members);
        let elsewhere = others.clone().filter_map(|node| Some(node.load?.0)).reduce(f64::max);
        let all_nodes = members.clone().map(|own| (own.count() + others.count()) as f64);
        let (racks, disk) = (self.dc.and_then(Dc::rack_sizes), self.output.disk.as_ref());
        vec![
            (ObservedKey::Nodes, members.map(|members| members.count() as f64)),
            (ObservedKey::Dcs, self.dc.map(|_| self.output.dcs.len() as f64)),
            (ObservedKey::AllNodes, all_nodes.filter(|_| self.output.dcs.len() > 1)),
            (ObservedKey::Elsewhere, elsewhere),
            (ObservedKey::Load, load.or(all(Stat::Live).filter(|_| is_whole))),
            (
                ObservedKey::Fullest,
                loads.chain(self.growth.and_then(|it| Some(it.0.unseen_load?.0))).reduce(f64::max),
            ),
            (ObservedKey::Down, nodes(|node| !node.is_up)),
            (ObservedKey::Moving, nodes(|node| node.state != State::Normal)),
            (ObservedKey::Racks, racks.as_ref().map(|racks| racks.len() as f64)),
            (ObservedKey::SmallestRack, racks.into_iter().flatten().min().map(|it| it as f64)),
            (
                ObservedKey::Snapshots,
                all(Stat::Snapshots).filter(|_| is_whole || explains_the_load),
            ),
            (ObservedKey::Disk, disk.map(|disk| disk.size.0)),
            (ObservedKey::Used, disk.map(|disk| disk.used.0)),
            (ObservedKey::Rf, self.rf()),
        ]
    }

    /// The main table, and then those that are large, grow fast or are in trouble.
    pub fn tables(self) -> Vec<&'o TableStats> {
        let within_a_year = |table: &TableStats| {
            table.get(Stat::Live).unwrap_or(0.0) + self.growth_of(table).unwrap_or(0.0) * YEAR
        };
        let least = self.output.tables.iter().map(within_a_year).sum::<f64>() * LEAST_SHARE;
        let is_in_trouble = |table: &TableStats| {
            table.get(Stat::MaxPartition) > Some(PARTITION_CEILING.0)
                || table.get(Stat::MaxTombstones) >= Some(TOMBSTONES_PER_READ.0)
        };
        let is_another =
            |table: &&TableStats| self.table.is_none_or(|main| main.name != table.name);
        let mut others: Vec<&TableStats> = self.output.tables.iter().filter(is_another).collect();
        others.retain(|it| {
            it.get(Stat::Live) > Some(0.0) && (within_a_year(it) >= least || is_in_trouble(it))
        });
        others.sort_by_cached_key(|it| Reverse((is_in_trouble(it), within_a_year(it) as u64)));
        others.truncate(MOST_TABLES - 1);
        others.sort_by_key(|table| Reverse(within_a_year(table) as u64));
        self.table.into_iter().chain(others).collect()
    }

    /// Those of one table. Its counts give rates, with the node's uptime and the size of the ring.
    pub fn of_a_table(self, inputs: &Inputs, table: &TableStats) -> Figures {
        let observed = &inputs.observed;
        let nodes = self.dc.map(|dc| dc.members().count() as f64).or(observed.nodes());
        let dcs = self.dc.map_or(observed.dcs(), |_| self.output.dcs.len() as f64);
        let in_a_dc = |stat| Some(table.get(stat)? / self.output.info.uptime?.0 * nodes?);
        let replicas = self.rf().unwrap_or(observed.rf()).min(nodes.unwrap_or(1.0));
        vec![
            (ObservedKey::Table, table.get(Stat::Live)),
            (ObservedKey::TableGrowth, self.growth_of(table)),
            (ObservedKey::TableSnapshots, table.get(Stat::Snapshots)),
            (ObservedKey::Compression, table.get(Stat::Compression)),
            (ObservedKey::Partition, table.get(Stat::MaxPartition)),
            (ObservedKey::Sstables, table.get(Stat::Sstables)),
            (ObservedKey::Tombstones, table.get(Stat::MaxTombstones)),
            (ObservedKey::Window, table.get(Stat::Window)),
            (ObservedKey::Rate, in_a_dc(Stat::Writes).map(|writes| writes / replicas)),
            (
                ObservedKey::Reads,
                in_a_dc(Stat::Reads).map(|it| it * dcs / REPLICAS_A_QUERY.min(replicas)),
            ),
        ]
    }

    fn growth_of(self, table: &TableStats) -> Option<f64> {
        let (growth, apart) = self.growth?;
        Some(growth.of_tables.get(&table.name)?.0 / apart.0)
    }

    /// What was typed for a table moves with it, and no other table's figures stay in its place.
    fn in_its_place(
        self,
        inputs: &Inputs,
        place: usize,
        table: Option<&TableStats>,
        names: &[&str],
    ) -> Change {
        let (draft, name) = (&inputs.draft, table.map_or("", |table| &table.name));
        // Figures that were typed before any paste, or came in a link, have no name to go by.
        let known = names.iter().position(|known| *known == name);
        let from =
            known.or((place == 0 && names[0].is_empty()).then_some(0)).filter(|_| table.is_some());
        let read = table.map(|table| self.of_a_table(inputs, table)).unwrap_or_default();
        let mut change = Change::default();
        for field in OF_A_TABLE {
            let is_kept = |_: &usize| known.is_some() || may_be_typed(field);
            let text = from.filter(is_kept).map_or("", |from| draft.text(&key(from, field)));
            let is_read =
                read.iter().any(|(told, number)| *told == field && is_allowed(field, *number));
            if !is_read && draft.text(&key(place, field)) != text {
                change = change.edit(&key(place, field), text);
            }
        }
        if draft.text(&name_key(place)) != name {
            change = change.edit(&name_key(place), name);
        }
        write(change, place, read)
    }

    /// The DESCRIBE of a table, by its name with or without the keyspace. A lone one needs no name.
    fn definition(self, name: &str) -> Option<&'o Definition> {
        let tables = &self.output.schema.tables;
        let bare = name.rsplit('.').next().unwrap_or(name);
        let is_bare =
            |table: &&Definition| table.name == bare && (bare == name || table.keyspace.is_none());
        let lone = tables
            .first()
            .filter(|_| tables.len() == 1 && (name.is_empty() || name.starts_with("unnamed ")));
        tables
            .iter()
            .find(|table| table.qualified_name() == name)
            .or(tables.iter().find(is_bare))
            .or(lone)
    }

    fn rf(self) -> Option<f64> {
        let name = self.table.map_or("", |table| &table.name);
        let keyspace =
            name.split_once('.').map(|it| it.0).or(self.definition(name)?.keyspace.as_deref());
        let replication = self.output.schema.keyspaces.get(keyspace?)?;
        let of_the_dc =
            replication.iter().find(|(dc, _)| dc.as_ref() == self.dc.map(|dc| &dc.name));
        Some(of_the_dc.or(replication.first())?.1.into())
    }

    /// With no default TTL each write may set its own, so one that was typed stays.
    fn settings(self, inputs: &Inputs, place: usize, table: &Definition) -> Change {
        let options = &table.options;
        let mode = options.get("tombstone_gc").and_then(|setting| setting.value_of("mode"));
        let grace = match mode {
            Some("immediate") => Some(0.0),
            Some("repair" | "disabled") => None,
            _ => options.grace().or(DEFAULT_GRACE).map(|grace| grace.0),
        };
        let times = vec![
            (ObservedKey::Ttl, options.ttl().known().map(|ttl| ttl.0)),
            (ObservedKey::Grace, grace),
            (ObservedKey::Window, options.window().map(|window| window.0)),
        ];
        let mut change = write(Change::default(), place, times);
        let ttl = key(place, ObservedKey::Ttl);
        if options.ttl() == Stated::Absent && matches!(inputs.draft.text(&ttl), "" | "forever") {
            change = change.edit(&ttl, "forever");
        }
        let compaction = strategy(options).map_or("", Strategy::name);
        change.edit(&key(place, ObservedKey::Compaction), compaction).marked(Mark::Schema)
    }
}

/// Whether a field is one that people type, since tablestats seldom or never tells it.
fn may_be_typed(field: ObservedKey) -> bool {
    use ObservedKey::*;
    matches!(field, Ttl | Age | Grace | Window | Compaction | Deletes | Bucket | Rate | Row | Reads)
}

fn is_allowed(field: ObservedKey, number: Option<f64>) -> bool {
    number.is_some_and(|number| field.field().allows(number))
}

fn write(change: Change, place: usize, figures: Figures) -> Change {
    let usable = figures.into_iter().filter(|(field, number)| is_allowed(*field, *number));
    usable.fold(change, |change, (field, number)| {
        let text = field.field().rounded(number.unwrap_or_default()).exact();
        change.write(&key(place, field), &text, Mark::Measured)
    })
}
