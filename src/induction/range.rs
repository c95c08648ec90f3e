//! What a trip count adds to each value: fewer guards, a range, and the value at the end.

use super::interval::{Interval, UNBOUNDED};
use super::{Analyzer, Cause, Claim, Condition, Conditions, Count, Domain, MathOp, Term, TermId};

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
        let all = claim.conditions.clone();
        claim.conditions.retain(|&it| {
            self.evaluator().decide(it, last) != Some(true) && !self.trails(it, &all)
        });
    }

    /// Turns guards into conditions on all iterations up to `last`.
    pub(super) fn up_to(&mut self, last: TermId, given: &Conditions) -> Result<Conditions, Cause> {
        let mut conditions = given.clone();
        conditions.retain(|condition| !condition.is_guard(&self.terms));
        for &guard in given.all() {
            let Condition::Integer(term, domain) = guard else { continue };
            let throughout = Condition::Throughout { term, domain, last };
            match self.terms[term] {
                _ if !self.terms.varies(term)
                    || self.evaluator().decide_always(throughout) == Some(true) => {}
                Term::Linear(_, start) => {
                    for end in [start, self.terms.at(term, last)] {
                        self.require(Condition::Integer(end, domain), &mut conditions)?;
                    }
                }
                _ => self.require(throughout, &mut conditions).map(drop)?,
            }
        }
        Ok(conditions)
    }

    /// Whether a linear guard starts within its domain, and another runs ahead of it.
    fn trails(&self, guard: Condition, all: &Conditions) -> bool {
        let Condition::Integer(term, domain) = guard else { return false };
        let Term::Linear(stride, start) = self.terms[term] else { return false };
        let starts = Condition::Integer(start, domain);
        let sign = self.terms.constant_integer(stride).map_or(0, i128::signum);
        let leads = |other: &Condition| {
            matches!(*other, Condition::Integer(other, same) if same == domain
            && self.terms.difference(other, term).is_some_and(|lead| lead.signum() * sign > 0))
        };
        (all.implies(starts, &self.terms) || self.evaluator().decide_always(starts) == Some(true))
            && all.all().iter().any(leads)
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
        let term = self.unless_counter(term, count);
        let (low, high) = self.ends(term, last)?;
        given.extend(&count.trips.conditions, &self.terms);
        let conditions = self.up_to(last, &given).ok()?;
        Some(Range { low, high, conditions })
    }

    /// The value when the test fails.
    pub(super) fn last_value(&mut self, claim: &Claim, count: &Count) -> Option<Claim> {
        let mut given = count.trips.conditions.clone();
        given.extend(&claim.conditions, &self.terms);
        let conditions = self.up_to(count.passes, &given).ok()?;
        let term = self.unless_counter(claim.term, count);
        Some(Claim { term: self.terms.at(term, count.passes), conditions })
    }

    /// Keeps a truncation, unless it is the counter's, which the count shows to be idle.
    pub(super) fn unless_counter(&self, id: TermId, count: &Count) -> TermId {
        match self.terms[id] {
            Term::Wrap(_, inner) if self.terms.same(id, count.counter) => inner,
            _ => id,
        }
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
