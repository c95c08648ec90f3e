//! What a trip count adds to each value: fewer guards, a range, and the value at the end.

use super::interval::{Interval, UNBOUNDED};
use super::{Analyzer, Claim, Condition, Conditions, Count, Domain, MathOp, Term, TermId};

/// The least and greatest value while the body runs.
#[derive(Clone, Debug)]
pub struct Range {
    pub low: TermId,
    pub high: TermId,
    pub conditions: Conditions,
}

impl Analyzer<'_> {
    /// Drops the guards that hold in every iteration that the loop can reach.
    pub(super) fn prune(&self, claim: &mut Claim, count: Option<&Count>) {
        let applies = |count: &&Count| {
            count.trips.conditions.all().iter().all(|&it| claim.conditions.implies(it, &self.terms))
        };
        let last = count.filter(applies).map_or(UNBOUNDED, |count| self.most(count.passes));
        claim
            .conditions
            .retain(|&condition| self.evaluator().decide(condition, last) != Some(true));
    }

    /// The integers that a header phi can be while an inner loop runs, if no condition is needed.
    pub(super) fn limits_within(&self, claim: &Claim, count: Option<&Count>) -> Option<Interval> {
        let last = match count.filter(|count| count.trips.conditions.all().is_empty()) {
            Some(count) => {
                (self.most(count.passes) - i128::from(count.test.guards_inner_loops)).max(0)
            }
            None => UNBOUNDED,
        };
        self.evaluator().limits(claim.term, last).filter(|_| claim.conditions.all().is_empty())
    }

    pub(super) fn range(&mut self, claim: &Claim, count: &Count) -> Option<Range> {
        if !self.terms.varies(claim.term)
            || self.terms.constant_integer(count.trips.term) == Some(0)
        {
            return None;
        }
        // The body runs only if the taken-test holds.
        let last = match count.test.follows_body {
            true => count.passes,
            false => self.terms.offset(count.passes_if_taken, -1),
        };
        let mut given = claim.conditions.clone();
        let term = self.integer(claim.term, &mut given).ok()?;
        let (low, high) = self.ends(term, last)?;
        let mut conditions = self.up_to(last, &given).ok()?;
        conditions.extend(&count.trips.conditions, &self.terms);
        Some(Range { low, high, conditions })
    }

    /// The value when the test fails.
    pub(super) fn last_value(&mut self, claim: &Claim, count: &Count) -> Option<Claim> {
        let mut conditions = self.up_to(count.passes, &claim.conditions).ok()?;
        conditions.extend(&count.trips.conditions, &self.terms);
        Some(Claim { term: self.terms.at(claim.term, count.passes), conditions })
    }

    fn most(&self, passes: TermId) -> i128 {
        self.evaluator().operand_limits(passes, 0).high.max(0)
    }

    /// Limits on a sequence for `n` from 0 to `last`.
    fn ends(&mut self, id: TermId, last: TermId) -> Option<(TermId, TermId)> {
        let sign = |this: &Self, term| match this.evaluator().operand_limits(term, 0) {
            Interval { low: 0.., .. } => Some(true),
            Interval { high: ..=0, .. } => Some(false),
            _ => None,
        };
        let (first, rises) = match self.terms[id] {
            _ if !self.terms.varies(id) => return Some((id, id)),
            Term::WrapAround(a, b) | Term::Periodic(a, b) => {
                let (low, high) = self.ends(b, last)?;
                return Some((
                    self.terms.math(MathOp::Min, a, low),
                    self.terms.math(MathOp::Max, a, high),
                ));
            }
            Term::Wrap(width, inner) => {
                let stays = Condition::Integer(inner, Domain::Wrapped(width));
                return match self.evaluator().decide(stays, self.most(last)) {
                    Some(true) => self.ends(inner, last),
                    _ => Some((self.terms.integer(width.min()), self.terms.integer(width.max()))),
                };
            }
            Term::Linear(a, b) => (b, sign(self, a)),
            Term::Polynomial(steps, c) => {
                let (a, b) = self.terms.linear_parts(steps);
                let direction = [a, b].map(|part| self.evaluator().operand_limits(part, 0));
                match direction {
                    [a, b] if a.low >= 0 && b.low >= 0 => (c, Some(true)),
                    [a, b] if a.high <= 0 && b.high <= 0 => (c, Some(false)),
                    _ => return None,
                }
            }
            Term::Geometric(a, f, b) if self.evaluator().operand_limits(f, 0).low >= 1 => {
                (self.terms.add(a, b), sign(self, a))
            }
            Term::Dividing(a, _, b) => {
                (self.terms.add(a, b), sign(self, a).map(|positive| !positive))
            }
            _ => return None,
        };
        let end = self.terms.at(id, last);
        Some(match rises {
            Some(true) => (first, end),
            Some(false) => (end, first),
            None => {
                (self.terms.math(MathOp::Min, first, end), self.terms.math(MathOp::Max, first, end))
            }
        })
    }
}
