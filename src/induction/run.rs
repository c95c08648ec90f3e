//! Claims as numbers, given what is known of the arguments and of the enclosing loops.

use super::evaluate::{Evaluator, Knowledge};
use super::interval::Interval;
use super::{Claim, Condition, Conditions, Induction, Nest, Term, TermId, Terms, Total, Value};
use crate::bytecode::Register;
use crate::graph::NodeId;

pub struct Run<'a> {
    terms: &'a Terms,
    known: Knowledge,
}

impl<'a> Run<'a> {
    /// Knows the arguments, and nothing of any loop.
    pub(super) fn new(terms: &'a Terms, arguments: &[(Register, Value)]) -> Self {
        let values = arguments.iter().map(|&(register, value)| (Term::Argument(register), value));
        Self { terms, known: Knowledge { values: values.collect(), ..Knowledge::default() } }
    }

    /// With every enclosing loop in iteration 0.
    pub(super) fn first(induction: &'a Induction, arguments: &[(Register, Value)]) -> Self {
        let mut run = Self::new(&induction.terms, arguments);
        for (phi, entry) in induction.loops.iter().flat_map(|facts| &facts.entries) {
            run.set(*phi, run.value(entry));
        }
        run
    }

    /// Knows only what is so in every iteration of the enclosing loops: their variables' ranges.
    pub(super) fn every(
        induction: &'a Induction,
        nest: &Nest,
        arguments: &[(Register, Value)],
    ) -> Self {
        let mut run = Self::new(&induction.terms, arguments);
        let loops = induction.loops.iter().zip(&nest.scopes);
        for (facts, _) in loops.filter(|(_, scope)| !scope.inner.is_empty()) {
            // A range speaks of the body, and a hand-written test may have a loop within it.
            let test = facts.plainest().map(|count| count.test);
            let in_body = test.is_some_and(|test| test.guards_inner_loops || test.follows_body);
            for &(phi, _) in &facts.entries {
                let found = &facts.values[&phi];
                let fixed = found.outcome.as_ref().ok().filter(|it| !run.terms.varies(it.term));
                run.set(phi, fixed.and_then(|claim| run.value(claim)));
                if let Some(range) = found.range.as_ref().filter(|_| in_body)
                    && run.meets(&range.conditions)
                    && let Some(low) = run.evaluator().limits(range.low, 0)
                    && let Some(high) = run.evaluator().limits(range.high, 0)
                    && low.low <= high.high
                {
                    run.known.ranges.insert(Term::Outer(phi), Interval::new(low.low, high.high));
                }
            }
        }
        run
    }

    /// Says what a header phi is to the loops inside its own.
    pub(super) fn set(&mut self, phi: NodeId, value: Option<Value>) {
        match value {
            Some(value) => self.known.values.insert(Term::Outer(phi), value),
            None => self.known.values.remove(&Term::Outer(phi)),
        };
    }

    /// The value of an invariant claim, if its conditions are met.
    pub fn value(&self, claim: &Claim) -> Option<Value> {
        self.value_at(claim, 0)
    }

    /// Its guards must have held in all earlier iterations.
    pub(super) fn value_at(&self, claim: &Claim, n: i128) -> Option<Value> {
        self.evaluator().claimed(claim, n)
    }

    pub fn value_if(&self, term: TermId, conditions: &Conditions) -> Option<Value> {
        self.value(&Claim { term, conditions: conditions.clone() })
    }

    pub(super) fn trips(&self, claim: &Claim) -> Option<u64> {
        self.value(claim)?.integer()?.try_into().ok()
    }

    pub(super) fn total(&self, total: &Total) -> Option<u64> {
        let product = total.factors.iter().try_fold(1, |product: i128, &factor| {
            product.checked_mul(self.value_if(factor, &total.conditions)?.integer()?)
        })?;
        Some(product / total.divisor).filter(|&it| it <= super::MAX_SAFE)?.try_into().ok()
    }

    /// Up to `count` values, ending where a guard first fails.
    pub fn first_values(&self, claim: &Claim, count: usize) -> Vec<Value> {
        (0..count as i128).map_while(|n| self.value_at(claim, n)).collect()
    }

    /// None if it takes more than is known to tell. A guard is judged in iteration 0.
    pub fn holds(&self, condition: Condition) -> Option<bool> {
        self.evaluator().holds_at(condition, 0)
    }

    pub(super) fn meets(&self, conditions: &Conditions) -> bool {
        conditions.all().iter().all(|&condition| self.holds(condition) == Some(true))
    }

    fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::new(self.terms, &self.known)
    }
}
