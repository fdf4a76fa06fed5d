//! Figures on their way from a paste into the fields, and from there into the Plan view.

use super::forecast::Forecast;
use crate::nodetool::{Dc, Output, Stat, TableStats};
use crate::scenario::{Change, Key, Scenario, Value};
use crate::units::Seconds;

/// The DC and the table that were picked from one paste.
#[derive(Clone, Copy)]
pub struct Picked<'o> {
    pub output: &'o Output,
    pub dc: Option<&'o Dc>,
    pub table: Option<&'o TableStats>,
}

impl<'o> Picked<'o> {
    pub fn new(output: &'o Output, dc: &str, table: &str) -> Self {
        Self { output, dc: output.dc(dc), table: output.table(table) }
    }

    pub fn stat(self, stat: Stat) -> Option<f64> {
        self.table?.get(stat)
    }

    fn mean_load(self) -> Option<f64> {
        let loads = self.dc?.settled_loads();
        Some(loads.clone().reduce(|sum, load| sum + load)? / loads.count() as f64)
    }

    fn of_all_tables(self, stat: Stat) -> Option<f64> {
        self.output.tables.iter().filter_map(|table| table.get(stat)).reduce(|sum, bytes| sum + bytes)
    }

    /// A node's growth since an earlier paste of the same DC or table. Shrinking counts as none.
    pub fn growth_since(self, earlier: &'o Output, apart: Seconds) -> Option<f64> {
        let of_dc = || {
            let dc = earlier.dcs.iter().find(|dc| Some(&dc.name) == self.dc.map(|dc| &dc.name))?;
            // By totals, so that nodes added in between do not look like shrinking.
            let before =
                Self { dc: Some(dc), ..self }.mean_load()? * dc.nodes.len() as f64 / self.dc?.nodes.len() as f64;
            Some(self.mean_load()? - before)
        };
        let of_table = || {
            let table = earlier.tables.iter().find(|table| Some(&table.name) == self.table.map(|table| &table.name))?;
            Some(self.stat(Stat::Live)? - table.get(Stat::Live)?)
        };
        Some(of_dc().or_else(of_table)?.max(0.0) / apart.0)
    }

    /// Only numbers: no name, address or key leaves the paste. What it does not tell stays as it is.
    pub fn figures(self, growth: Option<f64>) -> Vec<(Key, f64)> {
        let nodes = |is_counted: fn(&crate::nodetool::Node) -> bool| {
            self.dc.map(|dc| dc.nodes.iter().filter(|node| is_counted(node)).count() as f64)
        };
        let racks = self.dc.and_then(Dc::rack_sizes);
        let figures = [
            (Key::ClusterNodes, nodes(|_| true)),
            (Key::ClusterDcs, self.dc.map(|_| self.output.dcs.len() as f64)),
            (Key::ClusterLoad, self.mean_load().or(self.of_all_tables(Stat::Live).filter(|_| self.dc.is_none()))),
            (Key::ClusterFullest, self.dc.and_then(|dc| dc.settled_loads().reduce(f64::max))),
            (Key::ClusterDown, nodes(|node| !node.is_up)),
            (Key::ClusterMoving, nodes(|node| node.is_moving)),
            (Key::ClusterRacks, racks.as_ref().map(|racks| racks.len() as f64)),
            (Key::ClusterSmallestRack, racks.and_then(|racks| racks.into_iter().min()).map(|nodes| nodes as f64)),
            (Key::ClusterSnapshots, self.of_all_tables(Stat::Snapshots)),
            (Key::ClusterGrowth, growth),
            (Key::ClusterTable, self.stat(Stat::Live)),
            (Key::ClusterCompression, self.stat(Stat::Compression)),
            (Key::ClusterPartition, self.stat(Stat::MaxPartition)),
            (Key::ClusterSstables, self.stat(Stat::Sstables)),
            (Key::ClusterTombstones, self.stat(Stat::MaxTombstones)),
            (Key::ClusterWindow, self.stat(Stat::Window)),
        ];
        figures
            .into_iter()
            .filter_map(|(key, number)| Some((key, number?)))
            .filter(|(key, number)| key.field().allows(*number))
            .collect()
    }
}

/// A plan of the cluster as it is. A paste tells bytes and not rows, so where neither the rate nor the row size was
/// typed, the plan's row size stands in, and the rate follows from it. Both are then marked as assumed.
pub fn to_plan(scenario: &Scenario, forecast: &Forecast) -> Change {
    let known = |key| scenario.number(key);
    let (rf, compression) = (known(Key::ClusterRf).unwrap_or(1.0), known(Key::ClusterCompression).unwrap_or(1.0));
    let written = (forecast.intake.0 + forecast.trend.0) * compression * (forecast.nodes / rf).max(1.0);
    let from_rate = known(Key::ClusterRate).map(|rate| written / rate).filter(|row| Key::Row.field().allows(*row));
    let row = known(Key::ClusterRow).or(from_rate).or(known(Key::Row)).unwrap_or(1.0);
    let rate = known(Key::ClusterRate).unwrap_or(written / row);
    let guessed = known(Key::ClusterRate).or(known(Key::ClusterRow)).is_none();

    let blank = Key::ALL
        .into_iter()
        .filter(|key| key.is_planned() && scenario.is_typed(*key) && ![Key::Rate, Key::Row, Key::Ttl].contains(key));
    let mut change = blank.fold(Change::new("Plan with these figures"), Change::clear);
    let copied = [
        (Key::Rf, Key::ClusterRf),
        (Key::Dcs, Key::ClusterDcs),
        (Key::Racks, Key::ClusterRacks),
        (Key::Nodes, Key::ClusterNodes),
        (Key::Disk, Key::ClusterDisk),
        (Key::Headroom, Key::ClusterHeadroom),
        (Key::Ttl, Key::ClusterTtl),
        (Key::Grace, Key::ClusterGrace),
        (Key::Window, Key::ClusterWindow),
        (Key::Bucket, Key::ClusterBucket),
        (Key::Compression, Key::ClusterCompression),
    ];
    for (key, amount) in
        copied.into_iter().filter_map(|(key, from)| Some((key, from.field().amount(scenario.value(from)?)?)))
    {
        change = change.amount(key, amount);
    }
    if !matches!(scenario.value(Key::ClusterTtl), Some(Value::Number(_))) {
        change = change.text(Key::Ttl, "forever");
    }
    let derived = [(Key::Rate, rate), (Key::Row, row), (Key::Imbalance, forecast.skew - 1.0)];
    let change = derived.into_iter().fold(change, |change, (key, number)| change.rounded(key, number));
    change.text(Key::Assumed, if guessed { "rate,row" } else { "" }).text(Key::View, "plan").text(Key::Tab, "overview")
}
