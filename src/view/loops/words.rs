//! Conditions and rules, in words.

use super::findings::{LoopCondition, LoopConditionKind};
use super::names::Names;
use crate::graph::NodeId;
use crate::induction::{
    Condition, Conditions, Domain, LoopClass, Outcome, Rule, Term, TermId, Terms, Width,
};

#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub names: Names<'a>,
    pub terms: &'a Terms,
}

impl Words<'_> {
    /// With the guards last.
    pub fn conditions(
        self,
        conditions: &Conditions,
        holds: &dyn Fn(Condition) -> Option<bool>,
    ) -> Vec<LoopCondition> {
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
                | Condition::AsPrinted { .. }
                | Condition::NotNewTarget(_)
                | Condition::BuiltInImul { .. }
                | Condition::NoKeyDeleted
                | Condition::NeverRanStaysSo
                | Condition::NothingThrows => LoopConditionKind::Assumption,
                _ => LoopConditionKind::Entry,
            };
            let list = if kind == LoopConditionKind::Guard { &mut guards } else { &mut worded };
            list.push(LoopCondition { kind, text, holds: holds(condition) });
        }
        worded.append(&mut guards);
        worded
    }

    pub fn condition(self, condition: Condition) -> String {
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
            Condition::AsPrinted { term, .. } => {
                format!("the constant printed as {0} is exactly {0}", of(term))
            }
            Condition::NotNewTarget(register) => {
                format!("{register} is undefined (it may be new.target)")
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

pub fn width_name(width: Width) -> String {
    format!("{}int{}", if width.signed { "" } else { "u" }, width.bits)
}
