//! Conditions, obstacles and rules, in words.

use super::findings::{LoopCondition, LoopConditionKind};
use super::formula::width_name;
use super::names::Names;
use crate::graph::NodeId;
use crate::induction::{
    Cause, Condition, Conditions, Domain, LoopClass, Outcome, Rule, Run, Term, TermId, Terms,
    Unknown,
};

#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub names: Names<'a>,
    pub terms: &'a Terms,
}

impl Words<'_> {
    /// With the guards last.
    pub fn conditions(self, conditions: &Conditions, run: &Run) -> Vec<LoopCondition> {
        let all = conditions.all();
        let is_bound = |term| {
            all.contains(&Condition::Unchanged(term))
                && all.contains(&Condition::Integer(term, Domain::Safe))
        };
        let (mut worded, mut guards) = (Vec::new(), Vec::new());
        for &condition in all {
            let text = match condition {
                Condition::Integer(term, Domain::Safe) if is_bound(term) => continue,
                Condition::Unchanged(term) if is_bound(term) => {
                    format!("{} is an integer that does not change in the loop", self.operand(term))
                }
                _ => self.condition(condition),
            };
            let kind = match condition {
                _ if condition.is_guard(self.terms) => LoopConditionKind::Guard,
                Condition::Unchanged(_)
                | Condition::AsPrinted(_)
                | Condition::BuiltInImul { .. }
                | Condition::NoKeyDeleted
                | Condition::NeverRanStaysSo
                | Condition::NothingThrows => LoopConditionKind::Assumption,
                _ => LoopConditionKind::Entry,
            };
            let list = if kind == LoopConditionKind::Guard { &mut guards } else { &mut worded };
            list.push(LoopCondition { kind, text, holds: run.holds(condition) });
        }
        worded.append(&mut guards);
        worded
    }

    fn condition(self, condition: Condition) -> String {
        let of = |term| self.operand(term);
        match condition {
            Condition::Number(term) => format!("{} is a Number", of(term)),
            Condition::Boolean(term) => format!("{} is a Boolean", of(term)),
            Condition::Integer(term, domain) => self.membership(term, domain),
            Condition::Throughout { term, domain, last } => {
                format!("{} for n up to {}", self.membership(term, domain), of(last))
            }
            Condition::AtMost(a, b) => format!("{} ≤ {}", of(a), of(b)),
            Condition::MultipleOf(a, b) => format!("{} is a multiple of {}", of(a), of(b)),
            Condition::Unchanged(term) => format!("{} does not change in the loop", of(term)),
            Condition::AsPrinted(term) => {
                format!("the constant printed as {0} is exactly {0}", of(term))
            }
            Condition::BuiltInImul { .. } => "Math.imul is the built-in".to_owned(),
            Condition::NoKeyDeleted => "no key is deleted during the loop".to_owned(),
            Condition::NeverRanStaysSo => "the code that has never run is not reached".to_owned(),
            Condition::NothingThrows => {
                "nothing is caught (the listing lacks its handlers)".to_owned()
            }
        }
    }

    fn membership(self, term: TermId, domain: Domain) -> String {
        match (domain, self.terms[term]) {
            (Domain::Wrapped(width), _) => {
                format!("{} fits {}", self.operand(term), width_name(width))
            }
            (_, Term::WrapAround(..) | Term::Periodic(..)) => {
                format!("{} stays below 2⁵³ in size", self.operand(term))
            }
            _ if self.terms.varies(term) => format!("|{}| < 2⁵³", self.formula(term)),
            _ => format!("{} is a safe integer", self.operand(term)),
        }
    }

    /// What stopped the analysis, as a clause.
    pub fn obstacle(self, Unknown { cause, at }: Unknown) -> String {
        let (name, place) = (self.names.of(at), self.names.place(at));
        match cause {
            Cause::Load => {
                format!("{name} is loaded in the loop, and any call or store may change it")
            }
            Cause::Captured => format!("{name} is a captured variable, which any call may change"),
            Cause::Call => format!("{place} may return anything"),
            Cause::Operator => format!("{place} is not arithmetic on Numbers"),
            Cause::InnerLoop => format!("it comes out of the inner {}", place.to_lowercase()),
            Cause::Suspends => {
                "a yield or await passes the registers through the generator object".to_owned()
            }
            Cause::SeveralBackEdges => "the loop has more than one back edge".to_owned(),
            Cause::NoRule => format!("{place} has no closed form for such operands"),
            Cause::PathsDiffer => format!("the paths that meet in {name} give it different values"),
            Cause::Unsolved => format!("no solver fits a cycle through {place}"),
            Cause::Coupled => {
                format!("{name} and another loop variable are computed from each other")
            }
            Cause::Refuted(condition) => {
                format!("{place} needs that {}, which is false", self.condition(condition))
            }
            Cause::TooLarge => format!("the closed form of {place} grows too large"),
            Cause::NeverRepeats => "nothing reaches its back edge, so it never repeats".to_owned(),
            Cause::NoExitTest => "no exit test lies on every path round it".to_owned(),
            Cause::NotLinear => format!("the {place} does not test a linear counter"),
            Cause::WrongDirection => {
                format!("the counter of the {place} does not move towards its bound")
            }
            Cause::BoundAssigned => format!("the loop assigns {name}"),
        }
    }

    /// `r0 (n12 Phi)`.
    pub fn subject(self, node: NodeId) -> String {
        let operator = format!("{node} {}", self.names.nest.graph.opcode(node));
        match self.names.nest.registers.get(&node) {
            Some(register) if self.names.nest.is_header_phi(node) => {
                format!("{register} ({operator})")
            }
            _ => operator,
        }
    }

    pub fn classified(self, node: NodeId, rule: Rule, outcome: &Outcome) -> String {
        let subject = self.subject(node);
        let claim = match outcome {
            Ok(claim) => claim,
            Err(unknown) => return format!("{subject} is unknown: {}.", self.obstacle(*unknown)),
        };
        let why = match rule {
            Rule::Outside => "is computed outside the loop",
            Rule::Transfer | Rule::Unsolved => "follows from its operands",
            Rule::Update => "is its phi's next value",
            Rule::Unchanged => "comes round the loop as it was",
            Rule::WrapAround => "takes a value from the iteration before",
            Rule::Ring => "is in a ring of phis that copy one another",
            Rule::Adds => "gains the same amount in each iteration",
            Rule::Sums => "gains a linear amount in each iteration",
            Rule::Multiplies => "is multiplied by the same factor in each iteration",
            Rule::Reflects => "is subtracted from the same value in each iteration",
            Rule::Divides => "is divided and truncated in each iteration",
            Rule::Remainder => "is replaced by its remainder, which changes it only once",
            Rule::Xors => "has the same bits flipped in each iteration",
            Rule::Toggles => "is negated in each iteration",
        };
        let class = class_name(self.terms.class(claim.term));
        format!("{subject} {why}, so it is {class}: {}.", self.formula(claim.term))
    }
}

pub fn class_name(class: LoopClass) -> &'static str {
    match class {
        LoopClass::Invariant => "invariant",
        LoopClass::Linear => "linear",
        LoopClass::Polynomial => "polynomial",
        LoopClass::Geometric => "geometric",
        LoopClass::WrapAround => "wrap-around",
        LoopClass::Periodic => "periodic",
        LoopClass::Unknown => "unknown",
    }
}

/// `3·n + a1, if a1 is a safe integer, while |3·n + a1| < 2⁵³`.
pub fn qualified(statement: &str, conditions: &[LoopCondition]) -> String {
    let mut text = statement.to_owned();
    let mut previous = None;
    for condition in conditions {
        let is_guard = condition.kind == LoopConditionKind::Guard;
        text += match (previous.replace(is_guard) == Some(is_guard), is_guard) {
            (true, _) => " and ",
            (false, true) => ", while ",
            (false, false) => ", if ",
        };
        text += &condition.text;
    }
    text
}
