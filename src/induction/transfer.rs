//! The claim for an operation's result, from the claims for its operands.
//!
//! This is where JavaScript meets the algebra. Unrounded arithmetic describes doubles only if the
//! operands are safe integers and the result is one too, so each step adds those conditions.

use super::operation::{Action, Operand, Operation};
use super::term::MAX_SIZE;
use super::{
    Analyzer, Cause, Claim, Condition, Conditions, Domain, JsOp, LoopClass, MathOp, Outcome, Term,
    TermId, Value, Width,
};
use crate::graph::{HeapObject, NodeId, Operator};

const MAX_CONDITIONS: usize = 24;

impl Analyzer<'_> {
    /// Applies a node's operation to the claims that `input` gives for its operands.
    pub(super) fn transfer(
        &mut self,
        node: NodeId,
        operation: &Operation,
        input: &mut impl FnMut(&mut Self, NodeId) -> Outcome,
    ) -> Outcome {
        let mut conditions = Conditions::default();
        let mut operands = Vec::with_capacity(operation.operands.len());
        // `x === undefined` brings its own `undefined`, which no register has held.
        let compares_literal = self.nest.graph[node].operator == Operator::ReferenceEqual;
        for (index, &operand) in operation.operands.iter().enumerate() {
            operands.push(match operand {
                Operand::Integer(integer) => self.terms.integer(integer.into()),
                Operand::Node(operand) => {
                    let claim = input(self, operand)?;
                    if !(compares_literal && index == 1) {
                        conditions.extend(&claim.conditions, &self.terms);
                    }
                    self.within_limits(claim.term, &conditions).map_err(|cause| cause.at(node))?
                }
            });
        }
        if !matches!(operation.action, Action::Copy | Action::Merge | Action::MergeOfKeys) {
            conditions.compute_with_printed();
        }
        self.apply(operation.action, &operands, &mut conditions)
            .and_then(|term| self.within_limits(term, &conditions))
            .map(|term| Claim { term, conditions })
            .map_err(|cause| cause.at(node))
    }

    pub(super) fn within_limits(&self, term: TermId, given: &Conditions) -> Result<TermId, Cause> {
        let fits = self.terms.size(term) <= MAX_SIZE && given.all().len() <= MAX_CONDITIONS;
        if fits { Ok(term) } else { Err(Cause::TooLarge) }
    }

    /// Adds a condition unless it is certainly true, and says whether it was.
    pub(super) fn require(
        &self,
        condition: Condition,
        given: &mut Conditions,
    ) -> Result<bool, Cause> {
        match self.evaluator().decide_always(condition) {
            Some(true) => return Ok(true),
            Some(false) => return Err(Cause::Refuted(condition)),
            None => given.insert(condition, &self.terms),
        }
        Ok(false)
    }

    /// The same value as an operand of unrounded arithmetic.
    pub(super) fn integer(&mut self, id: TermId, given: &mut Conditions) -> Result<TermId, Cause> {
        let term = match self.terms[id] {
            Term::WrapAround(a, b) => {
                Term::WrapAround(self.integer(a, given)?, self.integer(b, given)?)
            }
            Term::Periodic(a, b) => {
                Term::Periodic(self.integer(a, given)?, self.integer(b, given)?)
            }
            // A parameter that is an integer has not taken its default.
            Term::Choice(test, _, given_value) if self.is_undefined(test) == Some(given_value) => {
                return self.integer(given_value, given);
            }
            // The claim that holds these guards them already.
            Term::Math(..) | Term::Negate(_) => return Ok(id),
            _ if self.terms.varies(id) => return Ok(id),
            _ => {
                let exact = self.spelled_out(id, given).unwrap_or(id);
                self.require(Condition::Integer(exact, Domain::Safe), given)?;
                return Ok(exact);
            }
        };
        Ok(self.terms.intern(term))
    }

    /// Gives a class to plain arithmetic on a truncated sequence, for as long as it does not wrap.
    pub(super) fn settle(&mut self, id: TermId, given: &mut Conditions) -> TermId {
        match self.terms[id] {
            _ if self.terms.class(id) != LoopClass::Unknown => id,
            Term::Wrap(width, inner) => {
                let inner = self.unwrapped(inner, given);
                self.terms.wrap(width, inner)
            }
            _ => self.unwrapped(id, given),
        }
    }

    /// Trades each truncation for a guard that it changes nothing.
    pub(super) fn unwrapped(&mut self, id: TermId, given: &mut Conditions) -> TermId {
        if self.terms.wraps(id) {
            for operand in self.terms[id].operands() {
                let plain = self.unwrapped(operand, given);
                if let Term::Wrap(width, _) = self.terms[id] {
                    given.insert(Condition::Integer(plain, Domain::Wrapped(width)), &self.terms);
                }
            }
        }
        self.terms.without_wraps(id, 0)
    }

    pub(super) fn apply(
        &mut self,
        action: Action,
        operands: &[TermId],
        given: &mut Conditions,
    ) -> Result<TermId, Cause> {
        let varies = operands.iter().any(|&operand| self.terms.varies(operand));
        match (action, operands) {
            (Action::Opaque(cause), _) => Err(cause),
            (Action::Constant(value), _) => {
                // The graph has one `undefined`, so any use of it may be what a register starts with.
                if value == Value::Literal(HeapObject::Undefined) {
                    for &register in &self.nest.may_be_new_target {
                        given.insert(Condition::NotNewTarget(register), &self.terms);
                    }
                }
                Ok(self.terms.intern(Term::Constant(value)))
            }
            (Action::Rounded(number), _) if looks_complete(number) => {
                let term = self.terms.intern(Term::Constant(Value::number(number)));
                given.insert(Condition::AsPrinted { term, is_operand: false }, &self.terms);
                Ok(term)
            }
            (Action::Copy, &[a]) => Ok(a),
            (Action::MergeOfKeys, _) => {
                given.insert(Condition::NoKeyDeleted, &self.terms);
                self.apply(Action::Merge, operands, given)
            }
            (Action::Merge, &[first, ref others @ ..]) => {
                // Invariants must be identical: 0 and −0 are the same integer, but not to `1 / x`.
                let agrees = |&other| other == first || varies && self.terms.same(first, other);
                if others.iter().all(agrees) { Ok(first) } else { Err(Cause::PathsDiffer) }
            }
            (Action::ToNumber, &[a]) if varies => self.integer(a, given),
            (Action::ToNumber, &[a]) => self.require(Condition::Number(a), given).map(|_| a),
            (Action::Convert(width), &[a]) => {
                let a = self.apply(Action::ToNumber, &[a], given)?;
                Ok(self.terms.wrap(width, a))
            }
            (Action::Negate, &[a]) if varies => {
                let a = self.integer(a, given)?;
                let result = self.terms.opposite(a);
                self.require(Condition::Integer(result, Domain::Safe), given).map(|_| result)
            }
            (Action::Negate, &[a]) => {
                let minus_one = self.terms.integer(-1);
                self.on_invariants(JsOp::Multiply, a, minus_one, given)
            }
            (Action::Not, &[a]) if !varies => Ok(self.terms.intern(Term::Not(a))),
            (Action::Truth, &[a]) if !varies => {
                let not = self.terms.intern(Term::Not(a));
                Ok(self.terms.intern(Term::Not(not)))
            }
            (Action::Binary(op), &[a, b]) => {
                if op == JsOp::Imul {
                    let in_doubt = self.hazards.may_replace_imul;
                    given.insert(Condition::BuiltInImul { in_doubt }, &self.terms);
                }
                if varies {
                    self.on_sequence(op, a, b, given)
                } else {
                    self.on_invariants(op, a, b, given)
                }
            }
            _ => Err(Cause::NoRule),
        }
    }

    /// An operator on the same objects may give a new result each time, through `valueOf`.
    fn on_invariants(
        &mut self,
        op: JsOp,
        a: TermId,
        b: TermId,
        given: &mut Conditions,
    ) -> Result<TermId, Cause> {
        for operand in [a, b] {
            let is_boolean =
                self.evaluator().decide_always(Condition::Boolean(operand)) == Some(true);
            if op != JsOp::StrictEqual && !is_boolean {
                self.require(Condition::Number(operand), given)?;
            }
        }
        Ok(self.terms.intern(Term::Js(op, a, b)))
    }

    fn on_sequence(
        &mut self,
        op: JsOp,
        a: TermId,
        b: TermId,
        given: &mut Conditions,
    ) -> Result<TermId, Cause> {
        let (math, a, b, truncates) = self.as_arithmetic(op, a, b).ok_or(Cause::NoRule)?;
        let (a, b) = (self.integer(a, given)?, self.integer(b, given)?);
        let result = self.terms.combine(math, a, b).ok_or(Cause::NoRule)?;
        if truncates {
            return Ok(self.terms.wrap(Width::INT32, result));
        }
        self.require(Condition::Integer(result, Domain::Safe), given)?;
        Ok(result)
    }

    /// An operator as integer arithmetic, and whether its result is truncated, unrounded, to int32.
    pub(super) fn as_arithmetic(
        &mut self,
        op: JsOp,
        a: TermId,
        b: TermId,
    ) -> Option<(MathOp, TermId, TermId, bool)> {
        Some(match (op, self.terms.constant(b)) {
            (JsOp::Add, _) => (MathOp::Add, a, b, false),
            (JsOp::Subtract, _) => (MathOp::Subtract, a, b, false),
            (JsOp::Multiply, _) => (MathOp::Multiply, a, b, false),
            (JsOp::Imul, _) => (MathOp::Multiply, a, b, true),
            (JsOp::ShiftLeft, Some(Value::Integer(shift))) => {
                (MathOp::Multiply, a, self.terms.integer(1 << (shift & 31)), true)
            }
            (JsOp::Xor, Some(Value::Integer(-1))) => (MathOp::Subtract, b, a, true),
            _ => return None,
        })
    }

    /// The `x` of `x === undefined`.
    fn is_undefined(&self, test: TermId) -> Option<TermId> {
        let Term::Js(JsOp::StrictEqual, x, other) = self.terms[test] else { return None };
        (self.terms.constant(other) == Some(Value::Literal(HeapObject::Undefined))).then_some(x)
    }

    /// Turns the program's own `a1 - 1` into arithmetic that can cancel against a later `+ 1`.
    fn spelled_out(&mut self, id: TermId, given: &mut Conditions) -> Option<TermId> {
        let Term::Js(op, a, b) = self.terms[id] else { return None };
        let (math, a, b, truncates) = self.as_arithmetic(op, a, b)?;
        if truncates || self.terms.constant(id).is_some() {
            return None;
        }
        let mut tried = given.clone();
        let (a, b) = (self.integer(a, &mut tried).ok()?, self.integer(b, &mut tried).ok()?);
        *given = tried;
        Some(self.terms.math(math, a, b))
    }
}

/// V8 prints six digits. `0.5` is very likely just that, while `0.333333` has surely lost some, and
/// so has a fraction that reads `1e+06`.
fn looks_complete(number: f64) -> bool {
    number.fract() != 0.0 && format!("{number:.4e}").parse() == Ok(number)
}
