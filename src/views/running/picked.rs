//! Figures on their way from a paste into the fields.

use crate::base::units::Seconds;
use crate::formats::nodetool::{Dc, Output, Stat, TableStats};
use crate::plan::scenario::{Change, Observed, ObservedKey};

/// The figures that are of one table, and so go when another is picked.
const OF_A_TABLE: [ObservedKey; 5] = [
    ObservedKey::Table,
    ObservedKey::Compression,
    ObservedKey::Partition,
    ObservedKey::Sstables,
    ObservedKey::Tombstones,
];

/// The DC and the table that were picked from one paste.
#[derive(Clone, Copy)]
pub struct Picked<'o> {
    pub output: &'o Output,
    pub dc: Option<&'o Dc>,
    pub table: Option<&'o TableStats>,
}

impl<'o> Picked<'o> {
    /// Picks by name, or else the first DC and the largest table, preferring a user's own.
    pub fn new(output: &'o Output, dc: &str, table: &str) -> Self {
        Self { output, dc: output.dc(dc), table: output.table(table) }
    }

    /// A figure of the picked table, if there is one and the paste gives it.
    pub fn stat(self, stat: Stat) -> Option<f64> {
        self.table?.get(stat)
    }

    fn mean_load(self) -> Option<f64> {
        let loads = self.dc?.settled_loads();
        Some(loads.clone().reduce(|sum, load| sum + load)? / loads.count() as f64)
    }

    fn of_all_tables(self, stat: Stat) -> Option<f64> {
        self.output
            .tables
            .iter()
            .filter_map(|table| table.get(stat))
            .reduce(|sum, bytes| sum + bytes)
    }

    /// A node's growth since an earlier paste of the same DC or table. Shrinking counts as none.
    pub fn growth_since(self, earlier: &'o Output, apart: Seconds) -> Option<f64> {
        let of_dc = || {
            let dc = earlier.dcs.iter().find(|dc| Some(&dc.name) == self.dc.map(|dc| &dc.name))?;
            // By totals, so that nodes added in between do not look like shrinking.
            let before = Self { dc: Some(dc), ..self }.mean_load()? * dc.nodes.len() as f64
                / self.dc?.nodes.len() as f64;
            Some(self.mean_load()? - before)
        };
        let of_table = || {
            let table = earlier
                .tables
                .iter()
                .find(|table| Some(&table.name) == self.table.map(|table| &table.name))?;
            Some(self.stat(Stat::Live)? - table.get(Stat::Live)?)
        };
        Some(of_dc().or_else(of_table)?.max(0.0) / apart.0)
    }

    /// The figures as edits.
    pub fn change(self, observed: &Observed, growth: Option<f64>) -> Change {
        let mut figures = self.figures(growth);
        if self.dc.is_none() && has_a_whole_load(observed) {
            figures.retain(|(key, _)| *key != ObservedKey::Load);
        }
        let mut change = Change::new("Use these figures");
        if self.stat(Stat::Live).is_some() {
            let is_told = |key: ObservedKey| figures.iter().any(|(told, _)| *told == key);
            let stale =
                OF_A_TABLE.into_iter().filter(|key| observed.is_typed(*key) && !is_told(*key));
            change = stale.fold(change, Change::clear);
        }
        figures.into_iter().fold(change, |change, (key, number)| change.rounded(key, number))
    }

    /// Only numbers: no name, address or key leaves the paste.
    pub fn figures(self, growth: Option<f64>) -> Vec<(ObservedKey, f64)> {
        let nodes = |is_counted: fn(&crate::formats::nodetool::Node) -> bool| {
            self.dc.map(|dc| dc.nodes.iter().filter(|node| is_counted(node)).count() as f64)
        };
        let racks = self.dc.and_then(Dc::rack_sizes);
        let figures = [
            (ObservedKey::Nodes, nodes(|_| true)),
            (ObservedKey::Dcs, self.dc.map(|_| self.output.dcs.len() as f64)),
            (
                ObservedKey::Load,
                self.mean_load().or(self.of_all_tables(Stat::Live).filter(|_| self.dc.is_none())),
            ),
            (ObservedKey::Fullest, self.dc.and_then(|dc| dc.settled_loads().reduce(f64::max))),
            (ObservedKey::Down, nodes(|node| !node.is_up)),
            (ObservedKey::Moving, nodes(|node| node.is_moving)),
            (ObservedKey::Racks, racks.as_ref().map(|racks| racks.len() as f64)),
            (
                ObservedKey::SmallestRack,
                racks.and_then(|racks| racks.into_iter().min()).map(|nodes| nodes as f64),
            ),
            (ObservedKey::Snapshots, self.of_all_tables(Stat::Snapshots)),
            (ObservedKey::Growth, growth),
            (ObservedKey::Table, self.stat(Stat::Live)),
            (ObservedKey::Compression, self.stat(Stat::Compression)),
            (ObservedKey::Partition, self.stat(Stat::MaxPartition)),
            (ObservedKey::Sstables, self.stat(Stat::Sstables)),
            (ObservedKey::Tombstones, self.stat(Stat::MaxTombstones)),
            (ObservedKey::Window, self.stat(Stat::Window)),
        ];
        figures
            .into_iter()
            .filter_map(|(key, number)| Some((key, number?)))
            .filter(|(key, number)| key.field().allows(*number))
            .collect()
    }
}

/// Whether a status or the user has given the load. Until then, the tables' sizes stand in for it.
fn has_a_whole_load(observed: &Observed) -> bool {
    let is_one_table = observed.fullest().is_none() && observed.load() == observed.table();
    observed.load().is_some() && !is_one_table
}
