//! Figures on their way from a paste into the fields, and from there into the Plan view.

use super::forecast::Forecast;
use crate::base::units::{DAY, Seconds, YEAR};
use crate::formats::nodetool::{Dc, Output, Stat, TableStats};
use crate::plan::scenario::{Change, Key, Scenario, Value};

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

    /// The figures as edits. Tables stand in for the load only until a status or the user has given
    /// one, and what an earlier tablestats told of another table goes.
    pub fn change(self, scenario: &Scenario, growth: Option<f64>) -> Change {
        let has_a_better_load = self.dc.is_none()
            && (scenario.is_typed(Key::ClusterFullest)
                || scenario.number(Key::ClusterLoad) != scenario.number(Key::ClusterTable));
        let mut figures = self.figures(growth);
        figures.retain(|(key, _)| {
            *key != Key::ClusterLoad || !(has_a_better_load && scenario.is_typed(Key::ClusterLoad))
        });
        let of_a_table = [
            Key::ClusterTable,
            Key::ClusterCompression,
            Key::ClusterPartition,
            Key::ClusterSstables,
            Key::ClusterTombstones,
        ];
        let stale = of_a_table.into_iter().filter(|key| {
            self.stat(Stat::Live).is_some()
                && scenario.is_typed(*key)
                && figures.iter().all(|(told, _)| told != key)
        });
        let cleared = stale.fold(Change::new("Use these figures"), Change::clear);
        figures.into_iter().fold(cleared, |change, (key, number)| change.rounded(key, number))
    }

    /// Only numbers: no name, address or key leaves the paste.
    pub fn figures(self, growth: Option<f64>) -> Vec<(Key, f64)> {
        let nodes = |is_counted: fn(&crate::formats::nodetool::Node) -> bool| {
            self.dc.map(|dc| dc.nodes.iter().filter(|node| is_counted(node)).count() as f64)
        };
        let racks = self.dc.and_then(Dc::rack_sizes);
        let figures = [
            (Key::ClusterNodes, nodes(|_| true)),
            (Key::ClusterDcs, self.dc.map(|_| self.output.dcs.len() as f64)),
            (
                Key::ClusterLoad,
                self.mean_load().or(self.of_all_tables(Stat::Live).filter(|_| self.dc.is_none())),
            ),
            (Key::ClusterFullest, self.dc.and_then(|dc| dc.settled_loads().reduce(f64::max))),
            (Key::ClusterDown, nodes(|node| !node.is_up)),
            (Key::ClusterMoving, nodes(|node| node.is_moving)),
            (Key::ClusterRacks, racks.as_ref().map(|racks| racks.len() as f64)),
            (
                Key::ClusterSmallestRack,
                racks.and_then(|racks| racks.into_iter().min()).map(|nodes| nodes as f64),
            ),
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

/// A plan of the cluster as it is. A paste tells bytes and not rows, so where neither the rate nor
/// the row size was typed, the plan's row size stands in, and the rate follows from it. Both are
/// then marked as assumed.
pub fn to_plan(scenario: &Scenario, forecast: &Forecast) -> Change {
    let known = |key| scenario.number(key);
    let (rf, compression) =
        (known(Key::ClusterRf).unwrap_or(1.0), known(Key::ClusterCompression).unwrap_or(1.0));
    // A plan starts from an empty table. With no TTL, the time that the present data took goes
    // before the horizon.
    let ahead = Seconds(known(Key::Horizon).unwrap_or(YEAR));
    let by_then = forecast.table + forecast.intake * ahead;
    let horizon = if forecast.intake.0 > 0.0 {
        (by_then / forecast.intake).0.min(Key::Horizon.field().bounds.1)
    } else {
        ahead.0
    };
    let intake = if forecast.expiry.is_some() {
        forecast.intake.0 + forecast.trend.0
    } else {
        by_then.0 / horizon
    };
    let written = intake * compression * (forecast.nodes / rf).max(1.0);
    let from_rate = known(Key::ClusterRate)
        .map(|rate| written / rate)
        .filter(|row| Key::Row.field().allows(*row));
    let row = known(Key::ClusterRow).or(from_rate).or(known(Key::Row)).unwrap_or(1.0);
    let rate = known(Key::ClusterRate).unwrap_or(written / row);
    let guessed = known(Key::ClusterRate).or(known(Key::ClusterRow)).is_none();

    let blank = Key::ALL.into_iter().filter(|key| {
        key.is_planned()
            && scenario.is_typed(*key)
            && ![Key::Rate, Key::Row, Key::Ttl].contains(key)
    });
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
    for (key, amount) in copied
        .into_iter()
        .filter_map(|(key, from)| Some((key, from.field().amount(scenario.value(from)?)?)))
    {
        change = change.amount(key, amount);
    }
    if !matches!(scenario.value(Key::ClusterTtl), Some(Value::Number(_))) {
        change = change.text(Key::Ttl, "forever").set(Key::Horizon, (horizon / DAY).ceil() * DAY);
    }
    let derived = [(Key::Rate, rate), (Key::Row, row), (Key::Imbalance, forecast.skew - 1.0)];
    let change =
        derived.into_iter().fold(change, |change, (key, number)| change.rounded(key, number));
    let assumed =
        [guessed.then_some("rate,row"), (!scenario.is_typed(Key::ClusterTtl)).then_some("ttl")];
    change
        .text(Key::Assumed, &assumed.into_iter().flatten().collect::<Vec<_>>().join(","))
        .text(Key::View, "plan")
        .text(Key::Tab, "overview")
}
