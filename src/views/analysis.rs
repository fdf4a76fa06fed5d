//! A plan with everything that views draw on, and the words for its fields and constraints.

use crate::base::units::{Amount, Seconds, Unit};
use crate::base::working::{Input, Sheet, StepId};
use crate::plan::nodes::{Constraint, Demand};
use crate::plan::scenario::{Change, Cluster, ClusterKey, FieldId, Inputs, TableId};
use crate::plan::{Case, Plan, TableCase, field_of, plan_and_working};

/// The inputs, their plan, and the working that led to it.
pub struct Analysis {
    pub inputs: Inputs,
    pub plan: Plan,
    pub sheet: Sheet,
    /// Since 1970.
    pub today: Seconds,
}

impl Analysis {
    /// Plans the inputs.
    pub fn new(inputs: Inputs, today: Seconds) -> Self {
        let (plan, sheet) = plan_and_working(&inputs.scenario);
        Self { inputs, plan, sheet, today }
    }

    /// The same after a click, unless that would leave a field that cannot be read.
    pub fn after(&self, change: &Change) -> Option<Self> {
        let inputs = Inputs::read(&self.inputs.draft.with(change)).ok()?;
        Some(Self::new(inputs, self.today))
    }

    /// The scenario with its plan.
    pub fn case(&self) -> Case<'_> {
        Case { scenario: &self.inputs.scenario, plan: &self.plan, today: self.today }
    }

    /// The cluster's fields.
    pub fn cluster(&self) -> &Cluster {
        &self.inputs.scenario.cluster
    }

    /// The table whose fields and answers are shown.
    pub fn open(&self) -> TableCase<'_> {
        self.case().table(self.inputs.open_table())
    }

    /// A field's label, with its table's name where there are several: `inbox: TTL`.
    pub fn label(&self, field: FieldId) -> String {
        match self.table_name(field) {
            Some(name) => format!("{name}: {}", field.field().label),
            None => field.field().label.to_owned(),
        }
    }

    /// The same as it stands inside a sentence: `TTL of inbox`.
    pub fn term(&self, field: FieldId) -> String {
        match self.table_name(field) {
            Some(name) => format!("{} of {name}", field.field().term()),
            None => field.field().term(),
        }
    }

    /// The assumed values that a step of the cluster or of a table rests on, the typed guesses
    /// first.
    pub fn assumed_behind(&self, step: StepId, table: Option<TableId>) -> Vec<(FieldId, Amount)> {
        let is_typed = |input: &Input| self.inputs.is_typed(field_of(*input));
        let order =
            |input: &Input| (!is_typed(input), input.table.unwrap_or(usize::MAX), input.key);
        let mut assumed: Vec<Input> = Vec::new();
        for input in self.sheet.inputs_behind(step, table.map(|table| table.0)) {
            if (!is_typed(&input) || self.inputs.draft.mark(field_of(input)).is_a_guess())
                && self.inputs.scenario.applies(field_of(input))
                && let Err(place) = assumed.binary_search_by_key(&order(&input), order)
            {
                assumed.insert(place, input);
            }
        }
        assumed.into_iter().map(|input| (field_of(input), input.amount)).collect()
    }

    /// The step that gives the nodes needed, which are not the nodes planned once those are pinned.
    pub fn step_of_the_need(&self) -> StepId {
        if self.cluster().is_typed(ClusterKey::Nodes) { StepId::NodesNeeded } else { StepId::Nodes }
    }

    /// The assumed values that the nodes needed rest on.
    pub fn assumed_for_nodes(&self) -> Vec<(FieldId, Amount)> {
        self.assumed_behind(self.step_of_the_need(), None)
    }

    /// An assumed value with its name: `row size 400 B`.
    pub fn assumption(&self, field: FieldId, amount: Amount) -> String {
        // Where the tables differ in headroom, this is what it comes to over all of them.
        let is_headroom = field == ClusterKey::Headroom.into();
        let amount = if is_headroom { Unit::Share.of(self.plan.nodes.headroom) } else { amount };
        format!("{} {amount}", self.term(field))
    }

    /// Whether the node count allows for no queries at all, which it must own up to.
    pub fn has_no_reads(&self) -> bool {
        self.plan.load.all_reads().0 == 0.0
    }

    fn table_name(&self, field: FieldId) -> Option<&str> {
        let scenario = &self.inputs.scenario;
        field.table().filter(|_| scenario.has_several_tables()).map(|id| scenario.name(id))
    }
}

/// A constraint in one word.
pub fn constraint_name(constraint: Constraint, demand: &Demand) -> &'static str {
    match constraint {
        Constraint::Disk => "disk",
        Constraint::Requests if demand.for_reads > 0.0 => "requests",
        Constraint::Requests => "writes",
        Constraint::Bandwidth => "bandwidth",
        Constraint::Replicas => "replicas",
    }
}

/// What sets the node count, as it follows “limited by”.
pub fn limit(demand: &Demand) -> &'static str {
    match demand.binding() {
        Constraint::Disk => "disk space",
        Constraint::Requests if demand.for_reads > 0.0 => "reads and writes",
        Constraint::Requests => "the rate of writes",
        Constraint::Bandwidth => "the bytes written",
        Constraint::Replicas => "the number of replicas",
    }
}
