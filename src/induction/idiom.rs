//! Cycles that are not sums and products: repeated division, remainder, xor and negation.
//!
//! Each operator here converts its operand, so each rule asks that the phi starts with a value
//! which the conversion leaves alone.

use super::cycle::Cycle;
use super::operation::{Action, Operand};
use super::{Analyzer, Cause, Claim, Condition, Domain, JsOp, Rule, Term, TermId, Value, Width};
use crate::graph::NodeId;

/// The update is `width(k op by)`.
struct Update {
    op: JsOp,
    by: Claim,
    width: Option<Width>,
}

impl Analyzer<'_> {
    /// None if the cycle is no idiom, and an error if it is one whose conditions are false.
    pub(super) fn solve_idiom(
        &mut self,
        cycle: &Cycle,
        mut claim: Claim,
    ) -> Option<(Rule, Result<Claim, Cause>)> {
        let start = claim.term;
        let (rule, term, needs) = if self.toggles(cycle) == Some(true) {
            let other = self.terms.intern(Term::Not(start));
            (Rule::Toggles, Term::Periodic(start, other), vec![Condition::Boolean(start)])
        } else {
            let update = self.tight_update(cycle)?;
            claim.conditions.extend(&update.by.conditions, &self.terms);
            claim.conditions.compute_with_printed();
            self.idiom(start, &update)?
        };
        claim.term = self.terms.intern(term);
        let met =
            needs.into_iter().try_for_each(|it| self.require(it, &mut claim.conditions).map(drop));
        Some((rule, met.map(|()| claim)))
    }

    fn idiom(&mut self, start: TermId, update: &Update) -> Option<(Rule, Term, Vec<Condition>)> {
        let by = update.by.term;
        let [zero, one] = [0, 1].map(|integer| self.terms.integer(integer));
        let fits = |width| Condition::Integer(start, Domain::Wrapped(width));
        Some(match (update.op, update.width) {
            (JsOp::Xor, None | Some(Width::INT32)) => {
                let other = self.terms.intern(Term::Js(JsOp::Xor, start, by));
                let other = if start == zero && self.terms.same(other, by) { by } else { other };
                (
                    Rule::Xors,
                    Term::Periodic(start, other),
                    vec![fits(Width::INT32), Condition::Number(by)],
                )
            }
            (JsOp::Remainder, width) => {
                let rest = self.terms.intern(Term::Js(JsOp::Remainder, start, by));
                let mut needs = vec![Condition::Number(start), Condition::Number(by)];
                needs.extend(width.map(|width| Condition::Integer(rest, Domain::Wrapped(width))));
                (Rule::Remainder, Term::WrapAround(start, rest), needs)
            }
            (JsOp::Divide, Some(width)) => {
                let needs =
                    [fits(width), Condition::Integer(by, Domain::Safe), Condition::AtMost(one, by)];
                (Rule::Divides, Term::Dividing(start, by, zero), needs.to_vec())
            }
            // A shift rounds down and a quotient towards zero, so they differ below zero.
            (
                JsOp::ShiftRight | JsOp::ShiftRightLogical,
                None | Some(Width::INT32 | Width::UINT32),
            ) => {
                let shift =
                    self.terms.constant_integer(by).map(|by| by & 31).filter(|&by| by > 0)?;
                let width = Width { bits: 32, signed: update.op == JsOp::ShiftRight };
                let divisor = self.terms.integer(1 << shift);
                let needs = vec![fits(width), Condition::AtMost(zero, start)];
                (Rule::Divides, Term::Dividing(start, divisor, zero), needs)
            }
            _ => return None,
        })
    }

    /// The update reads the phi itself and an invariant, and at most a conversion follows it.
    fn tight_update(&mut self, cycle: &Cycle) -> Option<Update> {
        let mut operation = self.operation(cycle.back);
        let mut width = None;
        if let (Action::Convert(converted), &[Operand::Node(input)]) =
            (operation.action, &operation.operands[..])
        {
            (width, operation) = (Some(converted), self.operation(input));
        }
        let (Action::Binary(op), &[left, right]) = (operation.action, &operation.operands[..])
        else {
            return None;
        };
        let phi = Operand::Node(cycle.phi);
        let other = match (left == phi, right == phi) {
            (true, false) => right,
            (false, true) if op == JsOp::Xor => left,
            _ => return None,
        };
        let by = match other {
            Operand::Integer(integer) => Claim::always(self.terms.integer(integer.into())),
            Operand::Node(node) if cycle.chain.contains(&node) => return None,
            Operand::Node(node) => self.operand(cycle.scope, node).ok()?,
        };
        (!self.terms.varies(by.term)).then_some(Update { op, by, width })
    }

    /// Whether the way round, as a function of a Boolean, is negation: `!k`, `k == false`, `k != true`.
    fn toggles(&self, cycle: &Cycle) -> Option<bool> {
        let constant = |node: NodeId| match self.operation(node).action {
            Action::Constant(value @ (Value::Boolean(_) | Value::Integer(0 | 1))) => Some(value),
            _ => None,
        };
        // What the back edge gets when the member reached so far is false, and when it is true.
        let mut table = [false, true];
        let mut member = cycle.back;
        for _ in 0..cycle.chain.len() {
            let operation = self.operation(member);
            let (input, results) =
                match (operation.action, &operation.nodes().collect::<Vec<_>>()[..]) {
                    (Action::Not, &[a]) => (a, [true, false]),
                    (Action::Truth, &[a]) => (a, [false, true]),
                    (Action::Binary(op @ (JsOp::Equal | JsOp::StrictEqual)), &[a, b]) => {
                        let (input, other) =
                            constant(b).map(|b| (a, b)).or(constant(a).map(|a| (b, a)))?;
                        let equals = |truth| {
                            op.apply(Value::Boolean(truth), other) == Some(Value::Boolean(true))
                        };
                        (input, [false, true].map(equals))
                    }
                    _ => return None,
                };
            table = results.map(|result| table[usize::from(result)]);
            member = input;
        }
        Some(member == cycle.phi && table == [true, false])
    }
}
