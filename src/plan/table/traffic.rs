//! What a table's writes and deletes ask of nodes and of the network.

use super::compaction::Retention;
use super::workload::{Flow, Workload};
use crate::base::units::{Bytes, Rate, Seconds};
use crate::base::working::{StepId, Term, Topic};
use crate::plan::limits::HINT_WINDOW;
use crate::plan::scenario::{ClusterKey, Derived, Strategy, TableKey, Write};
use crate::plan::{GivenTable, Load};

/// In plain writes. A counter's leader reads before it writes, and a transaction takes four round
/// trips. Both are from the server's CPU time on a real node.
const COUNTER_COST: f64 = 3.0;
const TRANSACTION_COST: f64 = 10.0;
/// Rule of thumb: the replica reads the row that it had, and then writes to the view.
const VIEW_COST: f64 = 2.0;
/// Leveled compaction rewrites each byte about three times as often as tiers do.
const LEVELED_REWRITES: f64 = 3.0;
/// Rule of thumb: a delete carries a key and a time.
const DELETE: Bytes = Bytes(50.0);

/// Adds the table's writes to its load.
pub(super) fn add_to<'s>(
    load: &mut Load,
    given: GivenTable<'s>,
    workload: &Workload<'s>,
    retention: &Retention<'s>,
) {
    let Workload { writes, deletes, row, .. } = *workload;
    let sheet = given.sheet();
    let costed = match given.table.write() {
        Write::Plain if given.table.derived() == Some(Derived::View) => {
            writes.peak * sheet.fact("cost of a write to a view", VIEW_COST)
        }
        Write::Plain => writes.peak,
        Write::Counter => writes.peak * sheet.fact("cost of a counter update", COUNTER_COST),
        Write::Lwt => writes.peak * sheet.fact("cost of a transaction", TRANSACTION_COST),
    };
    let with_deletes = |rate: Term<'s, Rate>| deletes.map_or(rate, |deletes| rate + deletes.peak);
    load.requests = with_deletes(writes.peak).value;
    load.writes = with_deletes(costed).named(StepId::Writes).value;
    load.rows = writes.average.value;
    if given.table.write() == Write::Lwt {
        load.transactions = load.rows;
    }

    let bytes = writes.peak * row;
    let rewritten = match retention.strategy {
        Strategy::Leveled | Strategy::Lcs => {
            bytes * sheet.fact("leveled compaction’s extra work", LEVELED_REWRITES)
        }
        _ => bytes,
    };
    load.bytes = bytes.value;
    load.write_bytes = rewritten.named(StepId::WriteBytes).value;

    // An index is kept on the node that has the row.
    if given.table.derived() != Some(Derived::Index) {
        add_network(load, given, workload, retention);
    }
    load.archived = archived(given, workload).map(|bytes| bytes.value).unwrap_or_default();
}

fn add_network<'s>(
    load: &mut Load,
    given: GivenTable<'s>,
    workload: &Workload<'s>,
    retention: &Retention<'s>,
) {
    let Workload { writes, deletes, row, .. } = *workload;
    given.turn_to(Topic::Wire);
    let delete = given.sheet().fact("a delete’s size", DELETE);
    let write_sent = on_the_wire(given, row).named(StepId::WriteOnTheWire);
    let delete_sent = deletes.map(|_| on_the_wire(given, delete).named(StepId::DeleteOnTheWire));
    let bytes = |rate_of: fn(Flow<'s>) -> Term<'s, Rate>,
                 write: Term<'s, Bytes>,
                 delete: Option<Term<'s, Bytes>>| {
        let of_writes = rate_of(writes) * write;
        deletes.zip(delete).map_or(of_writes, |(deletes, size)| of_writes + rate_of(deletes) * size)
    };

    given.turn_to(Topic::Upkeep);
    let kept = given.sheet().fact("hint window", HINT_WINDOW).min(retention.grace);
    load.hints = (bytes(|flow| flow.peak, row, Some(delete)) * kept).named(StepId::Hinted).value;
    load.wire_bytes =
        bytes(|flow| flow.peak, write_sent, delete_sent).named(StepId::PeakSent).value;
    given.turn_to(Topic::Cost);
    let mean = bytes(|flow| flow.average, write_sent, delete_sent);
    load.mean_wire_bytes = mean.named(StepId::MeanSent).value;
}

/// A mutation's bytes between nodes, by Netflix's fit to real bills.
fn on_the_wire<'s>(given: GivenTable<'s>, size: Term<'s, Bytes>) -> Term<'s, Bytes> {
    given.sheet().constant(Bytes(900.0)) + given.number(1.42) * size
}

/// One compressed copy of the rows that are past their TTL and within `history`. With no end, that
/// is up to the horizon.
fn archived<'s>(given: GivenTable<'s>, workload: &Workload<'s>) -> Option<Term<'s, Bytes>> {
    let (ttl, history) = (workload.ttl?, given.value(TableKey::History)?);
    let kept = given.term::<Seconds>(TableKey::History, history);
    let kept = kept.unwrap_or_else(|| given.cluster.input(ClusterKey::Horizon));
    let compressed = workload.row / given.input::<f64>(TableKey::Compression);
    (kept.value > ttl.value)
        .then(|| (workload.writes.average * compressed * (kept - ttl)).named(StepId::Archived))
}
