//! Arithmetic that records its own steps, so that a formula is written once and yields both its
//! number and its working. With no [`Sheet`] behind it, the same code records nothing.

mod explain;
mod steps;
mod term;

use std::cell::{Cell, RefCell};

pub use explain::Explained;
pub use steps::StepId;
pub use term::{Recorder, Term};

use crate::base::units::Amount;

/// The answer that a step belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topic {
    #[default]
    Workload,
    Shards,
    Bucket,
    Window,
    /// What a table asks of the cluster.
    Load,
    /// The size of a write between nodes, which both upkeep and cost build on.
    Wire,
    Nodes,
    OtherDcs,
    Napkin,
    Upkeep,
    Cost,
}

/// A field's value, as the working knows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Input {
    /// The position of the table that it belongs to, if any.
    pub table: Option<usize>,
    /// Its position among that table's fields, or among the cluster's.
    pub key: usize,
    pub label: &'static str,
    pub amount: Amount,
}

type Heading = (Topic, Option<usize>);

/// A value's position on its sheet.
pub type NodeId = usize;

/// The record of a calculation: every value, and how it came from the others.
#[derive(Debug, Default)]
pub struct Sheet {
    nodes: RefCell<Vec<Node>>,
    /// The topic and the table that new steps are filed under.
    heading: Cell<Heading>,
}

#[derive(Debug)]
struct Node {
    amount: Amount,
    step: Option<StepId>,
    heading: Heading,
    expression: Expression,
}

#[derive(Debug)]
enum Expression {
    Input(Input),
    Constant,
    /// A constant that formulas refer to by name.
    Fact(&'static str),
    /// Another node under a new name.
    Same(NodeId),
    Binary(Operator, NodeId, NodeId),
    Function(Function, Vec<NodeId>),
    Choice {
        rule: &'static str,
        basis: Vec<NodeId>,
        candidates: Vec<Candidate>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Function {
    /// Of one step, over the tables.
    Sum,
    Largest,
    Smallest,
    RoundUp,
    RoundUpToMultiple,
    Logarithm,
    Exponential,
}

/// An option that a choice weighed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    pub option: Amount,
    /// What the option would give, and the noun for it.
    pub outcome: (Amount, &'static str),
    /// Why it was passed over, unless it was chosen.
    pub rejection: Option<&'static str>,
}

impl Sheet {
    /// A handle whose terms write their arithmetic to this sheet.
    pub fn recorder(&self) -> Recorder<'_> {
        Recorder::new(Some(self))
    }

    fn total(&self, step: StepId, part: StepId, amount: Amount) -> NodeId {
        let parts: Vec<NodeId> = self
            .nodes
            .borrow()
            .iter()
            .enumerate()
            .filter(|(_, node)| node.step == Some(part))
            .map(|(id, _)| id)
            .collect();
        if let [only] = parts[..] {
            return only;
        }
        let sum = self.push(amount, None, Expression::Function(Function::Sum, parts));
        self.push(amount, Some(step), Expression::Same(sum))
    }

    fn push(&self, amount: Amount, step: Option<StepId>, expression: Expression) -> NodeId {
        let mut nodes = self.nodes.borrow_mut();
        nodes.push(Node { amount, step, heading: self.heading.get(), expression });
        nodes.len() - 1
    }
}
