//! Reads a sheet back: each step as a formula, and the inputs that an answer rests on.

use super::{Candidate, Expression, Function, Input, Node, NodeId, Operator, Sheet, StepId, Topic};
use crate::base::units::Amount;
use crate::base::units::print::term;

const MOST_LISTED_PARTS: usize = 10;

/// One named step of the working.
#[derive(Clone, Debug, PartialEq)]
pub struct Explained {
    pub id: StepId,
    /// In names, or the rule of a choice.
    pub formula: String,
    /// The same with values and units.
    pub values: String,
    pub result: Amount,
    pub candidates: Vec<Candidate>,
}

impl Sheet {
    /// The steps on a topic: the cluster's, or those of the table at a position.
    pub fn steps(&self, topic: Topic, table: Option<usize>) -> Vec<Explained> {
        let nodes = self.nodes.borrow();
        let explain = |node: &Node| {
            let id = node.step.filter(|_| node.heading == (topic, table))?;
            let (formula, values, candidates) = match &node.expression {
                Expression::Choice { rule, candidates, .. } => {
                    ((*rule).to_owned(), String::new(), candidates.clone())
                }
                Expression::Same(inner) => {
                    let write =
                        |with_values| Writer { nodes: &nodes, with_values }.write(*inner, 0);
                    (write(false), write(true), Vec::new())
                }
                _ => return None,
            };
            Some(Explained { id, formula, values, result: node.amount, candidates })
        };
        nodes.iter().filter_map(explain).collect()
    }

    /// The inputs that decide a step. Of a largest or smallest, only the winner
    /// counts.
    pub fn inputs_behind(&self, step: StepId, table: Option<usize>) -> Vec<Input> {
        let nodes = self.nodes.borrow();
        let mut inputs = Vec::new();
        let mut is_seen = vec![false; nodes.len()];
        let mut pending: Vec<NodeId> = nodes
            .iter()
            .position(|node| node.step == Some(step) && node.heading.1 == table)
            .into_iter()
            .collect();
        while let Some(id) = pending.pop() {
            if std::mem::replace(&mut is_seen[id], true) {
                continue;
            }
            match &nodes[id].expression {
                Expression::Input(input) => inputs.push(*input),
                Expression::Constant | Expression::Fact(_) => {}
                Expression::Same(inner) => pending.push(*inner),
                Expression::Binary(_, left, right) => pending.extend([right, left]),
                Expression::Function(Function::Largest | Function::Smallest, arguments) => {
                    pending.extend(
                        arguments
                            .iter()
                            .find(|other| nodes[**other].amount.value == nodes[id].amount.value),
                    );
                }
                Expression::Function(_, basis) | Expression::Choice { basis, .. } => {
                    pending.extend(basis.iter().rev())
                }
            }
        }
        inputs
    }
}

struct Writer<'n> {
    nodes: &'n [Node],
    with_values: bool,
}

impl Writer<'_> {
    /// Writes the expression down to the nearest named steps, in brackets if it binds less tightly
    /// than `context`.
    fn write(&self, id: NodeId, context: u8) -> String {
        let node = &self.nodes[id];
        match (&node.expression, node.step) {
            (Expression::Input(input), _) if !self.with_values => term(input.label),
            (Expression::Fact(name), _) if !self.with_values => (*name).to_owned(),
            (_, Some(step)) if !self.with_values => step.label().to_owned(),
            (Expression::Binary(operator, left, right), None) => {
                let (symbol, tightness, right_tightness) = match operator {
                    Operator::Add => (" + ", 1, 1),
                    Operator::Subtract => (" − ", 1, 2),
                    Operator::Multiply => (" × ", 2, 2),
                    Operator::Divide => (" ÷ ", 2, 3),
                    Operator::Power => (" ^ ", 3, 4),
                };
                let text =
                    self.write(*left, tightness) + symbol + &self.write(*right, right_tightness);
                if tightness < context { format!("({text})") } else { text }
            }
            (Expression::Function(Function::Sum, parts), None) if !self.with_values => {
                parts.first().map(|part| self.write(*part, 0)).unwrap_or_default()
                    + ", added up over the tables"
            }
            (Expression::Function(function, arguments), None) => {
                let arguments = self.arguments(*function, arguments);
                let list = arguments.join(", ");
                match function {
                    Function::Sum if arguments.len() > MOST_LISTED_PARTS => format!(
                        "{} + {} more",
                        arguments[..MOST_LISTED_PARTS].join(" + "),
                        arguments.len() - MOST_LISTED_PARTS
                    ),
                    Function::Sum => arguments.join(" + "),
                    Function::Largest => format!("largest of ({list})"),
                    Function::Smallest => format!("smallest of ({list})"),
                    Function::RoundUp if context == 0 => format!("{list}, rounded up"),
                    Function::RoundUp => format!("round up ({list})"),
                    Function::RoundUpToMultiple => arguments.join(", rounded up to a multiple of "),
                    Function::Logarithm => format!("ln({list})"),
                    Function::Exponential => format!("exp({list})"),
                }
            }
            _ => node.amount.in_full(),
        }
    }

    /// A largest of a largest reads as one list.
    fn arguments(&self, function: Function, arguments: &[NodeId]) -> Vec<String> {
        let flattened = |id: &NodeId| match &self.nodes[*id].expression {
            Expression::Function(inner, arguments) if *inner == function && arguments.len() > 1 => {
                self.arguments(function, arguments)
            }
            _ => vec![self.write(*id, 1)],
        };
        arguments.iter().flat_map(flattened).collect()
    }
}
