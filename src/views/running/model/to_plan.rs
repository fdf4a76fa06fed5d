//! A running cluster as a plan. The forecast is made from this very change, so the two agree.

use super::ring::{Expiry, Owner, Part, Ring};
use crate::base::units::{Bytes, Rate, Unit};
use crate::plan::scenario::{
    Change, ClusterKey, Edit, FieldId, Mark, Observed, ObservedKey, Screen, Strategy, Tab, TableId,
    TableKey, TableKind, USUAL_PEAK, ViewKey,
};

/// A paste tells bytes and not rows, so this stands in for a row's size.
const USUAL_ROW: Bytes = Bytes(1e3);

impl Ring {
    /// Replaces the plan with this cluster, and opens it.
    pub fn to_plan(&self) -> Change {
        // Two tables are never cleared to one that keeps its schema.
        let mut change = Change::new("Plan with these figures")
            .and(Edit::InsertTable(TableId::FIRST))
            .and(Edit::ClearPlan);
        let copied = [
            (ClusterKey::Rf, ObservedKey::Rf),
            (ClusterKey::Dcs, ObservedKey::Dcs),
            (ClusterKey::Racks, ObservedKey::Racks),
            (ClusterKey::Horizon, ObservedKey::Horizon),
            (ClusterKey::Vcpus, ObservedKey::Shards),
        ];
        for (to, from) in copied {
            change = copy(change, &self.observed, from, to.into());
        }
        if let Some(nodes) = self.observed.nodes() {
            // A larger DC's nodes are of no use to this one.
            let (like_this, all) = (nodes * self.observed.dcs(), self.observed.all_nodes());
            change = change.set(ClusterKey::Owned, all.map_or(like_this, |all| all.min(like_this)));
        }
        change = change
            .set(ClusterKey::Nodes, self.nodes)
            .set(ClusterKey::Disk, self.disk)
            .set(ClusterKey::Headroom, self.observed.headroom())
            .choose(ClusterKey::Engine, self.observed.engine());
        // The plan takes no more than 500%, and the rest of such a lead goes into the sizes.
        let skew = self.skew.min(1.0 + ClusterKey::Imbalance.field().bounds.1);
        change = figure(change, ClusterKey::Imbalance.into(), skew - 1.0);
        for (place, part) in self.parts.iter().enumerate() {
            change = change.then(self.table(TableId(place), part, self.skew / skew));
        }
        change
            .open(TableId::FIRST)
            .choose(ViewKey::Screen, Screen::Plan)
            .choose(ViewKey::Tab, Tab::Overview)
    }

    /// Pasted names stay out of links, so the plan numbers its tables.
    fn name_in_a_plan(&self, part: &Part) -> String {
        let name = match part.owner {
            Owner::Table(table) => format!("table_{}", self.tables[table].place + 1),
            other => self.name(other).to_lowercase().replace(' ', "_"),
        };
        if part.is_excess { name + "_growth" } else { name }
    }

    /// A size on disk is multiplied by its compression here, and divided again by the plan.
    fn table(&self, id: TableId, part: &Part, scale: f64) -> Change {
        let own = match part.owner {
            Owner::Table(table) if !part.is_excess => &self.tables[table].figures,
            _ => &Observed::EMPTY,
        };
        let uncompressed = own.compression().unwrap_or(1.0) * scale;
        let mut change = Change::default().text(TableKey::Name.of(id), &self.name_in_a_plan(part));
        change = copy(change, own, ObservedKey::Compression, TableKey::Compression.of(id));
        change = copy(change, own, ObservedKey::Deletes, TableKey::Deletes.of(id));
        if part.size.0 >= 1.0 {
            let held =
                to_six_digits(part.size.0 * uncompressed).min(TableKey::Holds.field().bounds.1);
            change = change.amount(TableKey::Holds.of(id), Unit::Bytes.of(held));
        }
        if part.snapshot.0 > 0.0 {
            change = figure(change, TableKey::Snapshot.of(id), part.snapshot.0 * scale);
        }
        if let Some(reads) = own.reads() {
            change = figure(change, TableKey::Reads.of(id), reads.0 * USUAL_PEAK);
        }
        let layout = match part.expiry {
            None if part.intake.0 == 0.0 => overwritten(id, part, own),
            _ => appended(id, part, own).then(rows(id, part.intake.0 * uncompressed, own)),
        };
        change.then(layout)
    }
}

/// Its size already has its old versions in it.
fn overwritten(id: TableId, part: &Part, own: &Observed) -> Change {
    let mut change = Change::default()
        .choose(TableKey::Kind.of(id), TableKind::State)
        .set(TableKey::Copies.of(id), 1.0);
    if let Some(strategy) = part.strategy.filter(|strategy| *strategy != Strategy::Twcs) {
        change = change.choose(TableKey::Compaction.of(id), strategy);
    }
    let change = copy(change, own, ObservedKey::Rate, TableKey::Rate.of(id));
    copy(change, own, ObservedKey::Row, TableKey::Row.of(id))
}

fn appended(id: TableId, part: &Part, own: &Observed) -> Change {
    let is_a_series = part.expiry.is_some() || own.is_typed(ObservedKey::Bucket);
    let kind = if is_a_series { TableKind::Series } else { TableKind::Lookup };
    let mut change = Change::default().choose(TableKey::Kind.of(id), kind);
    change = copy(change, own, ObservedKey::Bucket, TableKey::Bucket.of(id));
    if let Some(strategy) = part.strategy {
        change = change.choose(TableKey::Compaction.of(id), strategy);
    }
    let Some(Expiry { ttl, grace, window, age }) = part.expiry else {
        let mark = if own.is_typed(ObservedKey::Ttl) { Mark::Given } else { Mark::Assumed };
        return change.write(&TableKey::Ttl.of(id).name(), "forever", mark);
    };
    let (least, most) = TableKey::Age.field().bounds;
    change
        .set(TableKey::Ttl.of(id), ttl)
        .set(TableKey::Grace.of(id), grace)
        .set(TableKey::Window.of(id), window)
        .set(TableKey::Age.of(id), age.0.round().clamp(least, most))
}

/// The rate and the row size that come to so many bytes a second. A measured rate is kept.
fn rows(id: TableId, written: f64, own: &Observed) -> Change {
    let (row_field, rate_field) = (TableKey::Row.of(id), TableKey::Rate.of(id));
    let from_rate = own.rate().map(|Rate(rate)| to_six_digits(written / rate));
    let known = from_rate.filter(|row| row_field.field().allows(*row)).or(own.row().map(|it| it.0));
    let row = known.unwrap_or(USUAL_ROW.0);
    let change = figure(figure(Change::default(), row_field, row), rate_field, written / row);
    change.marked(if known.is_some() { Mark::Given } else { Mark::Assumed })
}

fn copy(change: Change, observed: &Observed, from: ObservedKey, to: FieldId) -> Change {
    match observed.typed(from).and_then(|value| from.field().amount(value)) {
        Some(amount) => change.amount(to, amount),
        None => change,
    }
}

fn figure(change: Change, field: FieldId, number: f64) -> Change {
    let (least, most) = field.field().bounds;
    change.set(field, to_six_digits(number).clamp(least, most))
}

/// Enough for a date that is years away to stay on its day.
fn to_six_digits(number: f64) -> f64 {
    format!("{number:.5e}").parse().unwrap_or(number)
}
