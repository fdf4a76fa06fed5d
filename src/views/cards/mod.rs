//! The verdict and the four answers: three of the open table, and the cluster's nodes.

mod cluster;
mod table;

pub use cluster::{assumptions, basis, rests_on_assumed_limits, timing, verdict};

use super::{Analysis, Span, Tile};
use crate::base::units::{Amount, Unit};
use crate::plan::napkin::napkin;
use crate::plan::scenario::{Inputs, Scenario, TableId};
use crate::plan::{Plan, TableCase, plan};

/// One answer, with why it is so.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    /// The id of its section in the working.
    pub working: &'static str,
    pub tile: Tile,
    /// Its label in one word.
    pub short_label: &'static str,
    /// What it is an answer for, where the plan has several tables.
    pub subject: String,
    pub is_pinned: bool,
    /// The answer misses a target.
    pub is_short: bool,
    /// The answer of the held plan, if there is one.
    pub baseline: String,
}

/// The plan that is held for comparison.
pub struct Held<'h> {
    pub scenario: &'h Scenario,
    pub plan: Plan,
}

impl<'h> Held<'h> {
    /// Unless there is none, or it cannot be read.
    pub fn of(inputs: &'h Inputs) -> Option<Self> {
        let scenario = inputs.baseline.as_ref()?.as_ref().ok()?;
        Some(Self { scenario, plan: plan(scenario) })
    }

    /// The held table that a present one is compared with: the one of its name or, if it was
    /// renamed, the one that has gone and is most like it.
    pub fn counterpart(&self, now: &Scenario, id: TableId) -> Option<TableId> {
        let held = self.scenario;
        let place_of =
            |name: &str, within: &Scenario| within.table_ids().find(|id| within.name(*id) == name);
        if let Some(namesake) = place_of(now.name(id), held) {
            return Some(namesake);
        }
        let likeness = |was: TableId, is: TableId| {
            let pairs = was.fields().zip(is.fields()).filter(|(_, is)| now.typed(*is).is_some());
            (pairs.filter(|(was, is)| held.typed(*was) == now.typed(*is)).count(), was == is)
        };
        let gone = held.table_ids().filter(|was| place_of(held.name(*was), now).is_none());
        let was = gone.max_by_key(|was| likeness(*was, id))?;
        let new = now.table_ids().filter(|is| place_of(now.name(*is), held).is_none());
        (new.max_by_key(|is| likeness(was, *is)) == Some(id)).then_some(was)
    }
}

/// The cards of the first screen.
pub fn cards(analysis: &Analysis) -> [Card; 4] {
    let held = Held::of(&analysis.inputs);
    let [first, second, third] = table::cards(analysis.open(), held.as_ref());
    [first, second, third, cluster::card(analysis, held.as_ref())]
}

/// The cards of every table, and last the cluster's, each with the table that it is of.
pub fn all_cards(analysis: &Analysis) -> Vec<(Option<TableId>, Card)> {
    let of_table = |case: TableCase| table::cards(case, None).map(|card| (Some(case.id), card));
    analysis
        .case()
        .tables()
        .flat_map(of_table)
        .chain([(None, cluster::card(analysis, None))])
        .collect()
}

/// Every figure of the first screen and of every table's cards, by id. A later table's ids have its
/// prefix.
pub fn figures(analysis: &Analysis) -> Vec<(String, f64)> {
    let mut spans: Vec<_> =
        [basis(analysis), timing(analysis)].concat().into_iter().map(|span| (None, span)).collect();
    for (table, Card { tile, .. }) in all_cards(analysis) {
        spans.extend([tile.value].into_iter().chain(tile.detail).map(|span| (table, span)));
    }
    let figure = |(table, span): (Option<TableId>, Span)| {
        span.figure
            .map(|figure| (table.unwrap_or(TableId::FIRST).qualify(&figure.id), figure.value))
    };
    let napkin = ("napkin-nodes".to_owned(), napkin(&analysis.inputs.scenario).nodes.per_dc);
    spans.into_iter().filter_map(figure).chain([napkin]).collect()
}

/// `+12`, `−$4,100`, or nothing.
pub fn change(was: Amount, is: Amount) -> String {
    let unit = if is.unit == Unit::Calendar { Unit::Seconds } else { is.unit };
    match is.value - was.value {
        0.0 => String::new(),
        difference => {
            format!("{}{}", if difference > 0.0 { "+" } else { "−" }, unit.of(difference.abs()))
        }
    }
}

/// An answer beside the baseline's.
fn compared(was: Option<Amount>, is: Option<Amount>) -> String {
    match (was, is) {
        _ if was == is => "same".to_owned(),
        (Some(was), Some(is)) if was.unit == Unit::Count => {
            format!("{}, was {was}", change(was, is))
        }
        (Some(was), _) => format!("was {was}"),
        (None, _) => "was none".to_owned(),
    }
}

impl Card {
    fn new(
        working: &'static str,
        [label, short_label]: [&'static str; 2],
        value: Span,
        detail: Vec<Span>,
    ) -> Self {
        Self {
            working,
            tile: Tile { label: label.to_owned(), value, detail },
            short_label,
            subject: String::new(),
            is_pinned: false,
            is_short: false,
            baseline: String::new(),
        }
    }
}
