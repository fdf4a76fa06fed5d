//! Plain data for display. The page and the design note both render these blocks, and do no
//! arithmetic.

pub mod aloud;
mod block;
pub mod cards;
pub mod controls;
pub mod cost;
pub mod failure;
pub mod markdown;
pub mod note;
pub mod overview;
pub mod pastes;
pub mod practice;
pub mod range;
pub mod running;
pub mod schema;
pub mod working;

pub(crate) use block::cells;
pub use block::{
    Ask, Block, Cell, Command, Control, Entry, Figure, Marked, Row, Slice, Span, Step, Switch,
    Table, Tile,
};

use crate::base::units::Seconds;
use crate::base::working::{Sheet, StepId};
use crate::plan::advice::Case;
use crate::plan::nodes::{Constraint, Demand};
use crate::plan::scenario::{FieldId, Inputs, Origin};
use crate::plan::{Plan, plan_and_working};

/// A plan with everything that reports draw on.
pub struct Analysis {
    pub inputs: Inputs,
    pub plan: Plan,
    pub sheet: Sheet,
    /// Since 1970.
    pub today: Seconds,
}

impl Analysis {
    pub fn new(inputs: Inputs, today: Seconds) -> Self {
        let (plan, sheet) = plan_and_working(&inputs.scenario);
        Self { inputs, plan, sheet, today }
    }

    pub fn case(&self) -> Case<'_> {
        Case { scenario: &self.inputs.scenario, plan: &self.plan, today: self.today }
    }

    pub fn origin(&self, key: FieldId) -> Origin {
        self.inputs.origin(key)
    }

    /// The assumed values that a step rests on, the typed guesses first.
    pub fn assumed_behind(&self, step: StepId) -> Vec<FieldId> {
        let behind = self.sheet.inputs_behind(step);
        let assumed = FieldId::all().filter(|key| {
            behind.contains(&key.field().as_input()) && self.origin(*key) == Origin::Assumed
        });
        let (guessed, defaults): (Vec<FieldId>, Vec<FieldId>) =
            assumed.partition(|key| self.inputs.scenario.is_typed(*key));
        [guessed, defaults].concat()
    }
}

pub fn constraint_name(constraint: Constraint, demand: &Demand) -> &'static str {
    match constraint {
        Constraint::Disk => "disk",
        Constraint::Writes if demand.for_reads > 0.0 => "requests",
        Constraint::Writes => "writes",
        Constraint::Bandwidth => "bandwidth",
        Constraint::Replicas => "RF",
    }
}

/// `disk binds`, `writes bind`.
pub fn binds(demand: &Demand) -> String {
    let name = constraint_name(demand.binding(), demand);
    format!("{name} {}", if name.ends_with('s') { "bind" } else { "binds" })
}
