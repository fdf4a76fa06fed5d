//! The observed figures, shared out so that every byte of a node belongs to one part.

use super::tables::{self, ObservedTable};
use crate::base::units::{Bandwidth, Bytes, Rate, Seconds};
use crate::plan::scenario::{Engine, Inputs, Observed, ObservedKey, Strategy, Value};
use crate::plan::table::compaction::{Windows, lingering_under};

/// `df` rounds to two digits, so a smaller share of the disk is not told apart from the load.
const LEAST_UNEXPLAINED: f64 = 0.03;
/// Rows that seem smaller than this are overwriting others.
const SMALLEST_NEW_ROW: Bytes = Bytes(8.0);

/// A running cluster, with all that a plan of it needs.
#[derive(Clone, Debug)]
pub struct Ring {
    pub observed: Observed,
    /// In one DC. Where that is unknown, a node for each replica stands in.
    pub nodes: f64,
    pub disk: Bytes,
    /// The fullest node's load over the mean.
    pub skew: f64,
    pub tables: Vec<ObservedTable>,
    pub parts: Vec<Part>,
}

/// Whose bytes a part holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Owner {
    /// By its position in [`Ring::tables`].
    Table(usize),
    /// The small tables, and whatever the load leaves unexplained.
    EverythingElse,
    /// What `df` counts beyond the load and the snapshots.
    OtherFiles,
}

/// Rows that come and go alike, which is one table of the plan. Its bytes are those on the disks of
/// one replica.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    pub owner: Owner,
    pub size: Bytes,
    /// What is added, before anything is dropped.
    pub intake: Bandwidth,
    pub snapshot: Bytes,
    pub expiry: Option<Expiry>,
    pub strategy: Option<Strategy>,
    /// It is a table's growth beyond its level, and has none of that table's traffic.
    pub is_excess: bool,
}

/// How a part's rows go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Expiry {
    pub ttl: Seconds,
    pub grace: Seconds,
    pub window: Seconds,
    /// How long today's rows took to write.
    pub age: Seconds,
}

impl Part {
    fn lasting(owner: Owner, size: Bytes, intake: Bandwidth) -> Self {
        let snapshot = Bytes(0.0);
        Self { owner, size, intake, snapshot, expiry: None, strategy: None, is_excess: false }
    }

    /// From a write until its space is freed.
    pub fn life(&self) -> Option<Seconds> {
        let Expiry { ttl, grace, window, .. } = self.expiry?;
        Some(match self.strategy.and_then(lingering_under) {
            Some(lingering) => (ttl + grace) * lingering,
            None => Windows::new(ttl, grace, Some(window)).time_on_disk,
        })
    }
}

impl Ring {
    /// Fails with the fields that are needed and unknown.
    pub fn new(inputs: &Inputs) -> Result<Self, Vec<ObservedKey>> {
        let observed = &inputs.observed;
        let load = observed.load().or(observed.fullest()).or(observed.used());
        let (Some(disk), Some(load)) = (observed.disk(), load) else {
            let needed = [(ObservedKey::Disk, observed.disk()), (ObservedKey::Load, load)];
            return Err(needed.into_iter().filter(|it| it.1.is_none()).map(|it| it.0).collect());
        };
        let mut ring = Self {
            observed: observed.clone(),
            nodes: observed.nodes().unwrap_or(observed.rf()),
            disk,
            skew: observed.fullest().map_or(1.0, |fullest| (fullest / load).max(1.0)),
            tables: tables::read(inputs),
            parts: Vec::new(),
        };
        ring.share_out(load);
        ring.share_out_snapshots();
        ring.add_other_files();
        Ok(ring)
    }

    /// The mean nodes that together hold one replica.
    pub fn nodes_a_replica(&self) -> f64 {
        (self.nodes / self.observed.rf()).max(1.0)
    }

    /// What the fullest node holds of each byte of one replica.
    pub fn on_the_fullest(&self) -> f64 {
        self.skew / self.nodes_a_replica()
    }

    /// As the page names it.
    pub fn name(&self, owner: Owner) -> &str {
        match owner {
            Owner::Table(table) => &self.tables[table].name,
            Owner::EverythingElse => "Everything else",
            Owner::OtherFiles => "Other files",
        }
    }

    /// The same with its snapshots cleared.
    pub fn without_snapshots(&self) -> Self {
        let mut ring = self.clone();
        ring.parts.iter_mut().for_each(|part| part.snapshot = Bytes(0.0));
        ring
    }

    /// The main table takes the size and the growth that no other claims, unless it has its own.
    fn share_out(&mut self, load: Bytes) {
        let figures: Vec<&Observed> = self.tables.iter().map(|table| &table.figures).collect();
        let sizes = figures.iter().map(|table| table.table().map(|size| size.0));
        let (sizes, other_size) = shares(Some(load.0), sizes.collect());
        // The tables' sizes are those of one node, which may hold more than the mean.
        let scale = (load.0 / sizes.iter().sum::<f64>()).min(1.0) * self.nodes_a_replica();
        let growths = figures.iter().map(|table| table.table_growth().map(|growth| growth.0));
        let (growths, other_growth) =
            shares(self.observed.growth().map(|growth| growth.0), growths.collect());

        let of_a_replica = |growth: f64| Bandwidth(growth * self.nodes_a_replica());
        let mut parts = Vec::new();
        for (place, (size, growth)) in sizes.into_iter().zip(growths).enumerate() {
            let whole =
                Part::lasting(Owner::Table(place), Bytes(size * scale), of_a_replica(growth));
            parts.extend(parts_of(figures[place], whole));
        }
        let size = Bytes(other_size * self.nodes_a_replica());
        parts.push(Part::lasting(Owner::EverythingElse, size, of_a_replica(other_growth)));
        parts.retain(|part| part.size.0 >= 1.0 || part.intake.0 > 0.0);
        self.parts = parts;
    }

    /// Those that no table claims go to the others, by their sizes.
    fn share_out_snapshots(&mut self) {
        let own = |part: &Part| match part.owner {
            Owner::Table(place) if !part.is_excess => self.tables[place].figures.table_snapshots(),
            _ => None,
        };
        let claims: Vec<Option<Bytes>> = self.parts.iter().map(own).collect();
        let claimed: f64 = claims.iter().flatten().map(|bytes| bytes.0).sum();
        let unclaimed = (self.observed.snapshots().unwrap_or_default().0 - claimed).max(0.0);
        let all_claim =
            self.parts.iter().zip(&claims).all(|(part, it)| it.is_some() || part.size.0 == 0.0);
        let weight = |(part, claim): (&Part, &Option<Bytes>)| {
            if all_claim || claim.is_none() { part.size.0 } else { 0.0 }
        };
        let weights: Vec<f64> = self.parts.iter().zip(&claims).map(weight).collect();
        let (whole, on_the_fullest) = (weights.iter().sum::<f64>().max(1.0), self.on_the_fullest());
        for ((part, claim), weight) in self.parts.iter_mut().zip(claims).zip(weights) {
            let on_a_node = claim.unwrap_or_default() + Bytes(unclaimed * weight / whole);
            part.snapshot = on_a_node / on_the_fullest;
        }
    }

    fn add_other_files(&mut self) {
        let explained: f64 = self.parts.iter().map(|part| (part.size + part.snapshot).0).sum();
        let used = self.observed.used().unwrap_or_default();
        let other = used - Bytes(explained * self.on_the_fullest());
        let size = if other > self.disk * LEAST_UNEXPLAINED { other } else { Bytes(0.0) };
        let (growth, share) =
            (self.observed.other_growth().unwrap_or_default(), self.on_the_fullest());
        if size.0 > 0.0 || growth.0 > 0.0 {
            self.parts.push(Part::lasting(Owner::OtherFiles, size / share, growth / share));
        }
    }
}

/// Each table's share of a whole, and what is left over.
fn shares(whole: Option<f64>, own: Vec<Option<f64>>) -> (Vec<f64>, f64) {
    let mut left = (whole.unwrap_or(0.0) - own.iter().flatten().sum::<f64>()).max(0.0);
    let first = own[0].unwrap_or_else(|| std::mem::take(&mut left));
    ([first].into_iter().chain(own[1..].iter().map(|it| it.unwrap_or(0.0))).collect(), left)
}

/// By default ScyllaDB drops nothing before it is repaired, so its grace must be known.
pub fn waits_for_repair(table: &Observed) -> bool {
    let has_grace = table.is_typed(ObservedKey::Grace);
    table.engine() == Engine::ScyllaDb && table.ttl().is_some() && !has_grace
}

/// One part, or two where a table grows by more than its rows explain.
fn parts_of(table: &Observed, whole: Part) -> Vec<Part> {
    // Cassandra's default is taken for a table that is known to have no TTL.
    let never_expires = table.value(ObservedKey::Ttl) == Some(Value::Forever);
    let strategy = table.strategy().or(never_expires.then_some(Strategy::Stcs));
    let whole = Part { strategy, ..whole };
    let excess = Part { size: Bytes(0.0), is_excess: true, ..whole };
    let Some(ttl) = table.ttl().filter(|_| !waits_for_repair(table)) else {
        let added = |rate: Rate| whole.intake.0 * table.compression().unwrap_or(1.0) / rate.0;
        return match table.rate().map(added) {
            Some(row) if row < SMALLEST_NEW_ROW.0 => {
                vec![Part { intake: Bandwidth(0.0), ..whole }, excess]
            }
            _ => vec![whole],
        };
    };
    // A table of unknown age is as old as it would take to grow to its size.
    let by_its_size =
        if whole.intake.0 > 0.0 { whole.size / whole.intake } else { Seconds(f64::MAX) };
    let (age, grace) = (table.age().unwrap_or(by_its_size), table.grace());
    let window = Windows::new(ttl, grace, table.window()).window;
    let young = Part { expiry: Some(Expiry { ttl, grace, window, age }), ..whole };
    match young.life() {
        Some(life) if age >= life => {
            let expiry = Some(Expiry { ttl, grace, window, age: life });
            vec![Part { intake: Bandwidth(whole.size.0 / life.0), expiry, ..whole }, excess]
        }
        _ => vec![young],
    }
}
