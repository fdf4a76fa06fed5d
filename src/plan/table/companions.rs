//! Tables that are written along with the main one, and share its nodes.

use super::compaction::{
    Expiry, {self},
};
use crate::base::units::{Bytes, Seconds};
use crate::base::working::{StepId, Term};
use crate::plan::Given;
use crate::plan::scenario::TableKey;

struct Kind {
    keys: [TableKey; 3],
    stored: StepId,
    /// What one of its writes costs a node, in plain writes.
    weight: Option<(&'static str, f64)>,
}

/// A counter's replica reads before it writes. A lightweight transaction takes four round trips
/// under Paxos v1.
const KINDS: [Kind; 3] = [
    Kind {
        keys: [TableKey::LookupRows, TableKey::LookupRow, TableKey::LookupTtl],
        stored: StepId::LookupTable,
        weight: None,
    },
    Kind {
        keys: [TableKey::CounterRows, TableKey::CounterRow, TableKey::CounterTtl],
        stored: StepId::CounterTable,
        weight: Some(("cost of a counter", 2.0)),
    },
    Kind {
        keys: [TableKey::LwtRows, TableKey::LwtRow, TableKey::LwtTtl],
        stored: StepId::LwtTable,
        weight: Some(("cost of an LWT", 4.0)),
    },
];

pub const COUNT: usize = KINDS.len();

/// For each event in the main table.
#[derive(Clone, Copy)]
pub struct Companion<'s> {
    pub name: StepId,
    pub writes: Term<'s, f64>,
    /// Not compressed: keys and identifiers hardly do.
    pub bytes: Term<'s, Bytes>,
    pub expiry: Option<(Expiry, Term<'s, Seconds>)>,
}

pub fn companions(given: Given<'_>) -> [Option<Companion<'_>>; COUNT] {
    KINDS.each_ref().map(|Kind { keys: [rows, row, ttl], stored, weight }| {
        let rows = given.nonzero::<f64>(*rows)?;
        Some(Companion {
            name: *stored,
            writes: weight.map_or(rows, |(name, weight)| rows * given.sheet.fact(name, weight)),
            bytes: rows * given.input::<Bytes>(*row),
            expiry: given.optional(*ttl).map(|ttl| compaction::unexplained(given, ttl)),
        })
    })
}
