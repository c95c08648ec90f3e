//! How often an inner loop's body runs in all, over the loops around it.
//!
//! A count that is a polynomial in linear outer counters is a polynomial `f` in the outer iteration.
//! Newton's series sums it: `f(0) + … + f(m − 1)` is `Σ Δᵏf(0)·C(m, k + 1)`. The result is again a
//! polynomial, so it can be summed over the next loop out.
//!
//! ```text
//!   for (i = 0; i < a0; i++) for (j = 0; j < i; j++) …      f(n) = n, m = a0: a0·(a0 − 1)/2
//! ```
//!
//! A count is `max(0, p)`, which is no polynomial, so `0 ≤ p` becomes a condition. A condition that
//! is linear in the outer iteration holds throughout if it holds at both ends.

use super::{Analyzer, Condition, Conditions, Count, Domain, LoopKind, ScopeId, Sum, Term, TermId};

/// How many loops out a sum goes.
const MAX_LEVELS: usize = 3;

/// The product of the factors, over the divisor.
pub struct Total {
    /// The total is for one run of this loop.
    pub over: ScopeId,
    pub factors: Vec<TermId>,
    pub divisor: i128,
    /// Otherwise it is an upper bound.
    pub is_exact: bool,
    pub conditions: Conditions,
}

/// The trips within one run of `over`, as `numerator / divisor`.
struct Partial {
    over: ScopeId,
    /// How many iterations of `over` count.
    length: Sum,
    numerator: Sum,
    divisor: i128,
    is_exact: bool,
    conditions: Conditions,
}

/// The loop that is being summed over.
struct Outer {
    id: ScopeId,
    count: Count,
    last: Sum,
    given: Conditions,
}

impl Analyzer<'_> {
    /// Over as many of the enclosing loops as have a closed form, if any does.
    pub(super) fn total(&mut self, id: ScopeId) -> Option<Total> {
        self.nest.scopes[id].parent.filter(|_| self.loops[id].kind != LoopKind::SinglePass)?;
        let count = self.loops[id].plainest()?.clone();
        let mut conditions = Conditions::default();
        let length = self.polynomial(&count, count.test.follows_body, &mut conditions)?;
        let (numerator, is_exact) = (length.clone(), count.is_exact);
        let own = Partial { over: id, length, numerator, divisor: 1, is_exact, conditions };
        let sums = std::iter::successors(Some(own), |inner| self.sum_outwards(inner));
        let partial = sums.skip(1).take(MAX_LEVELS).last()?;

        let (scale, mut rest) = partial.numerator.primitive();
        let common = super::sum::gcd(scale, partial.divisor);
        let near_length = [0, -1, 1, -2, 2].map(|by| partial.length.plus(&Sum::constant(by), 1));
        let mut factors = vec![Sum::constant(scale / common)];
        for candidate in near_length.into_iter().flatten() {
            while let Some(quotient) = rest.divided_by(&candidate) {
                factors.push(candidate.clone());
                rest = quotient;
            }
        }
        factors.push(rest);
        factors.retain(|factor| factor.as_constant() != Some(1));
        if factors.is_empty() {
            factors.push(Sum::constant(1));
        }
        Some(Total {
            over: partial.over,
            factors: factors.iter().map(|factor| self.terms.of_sum(factor)).collect(),
            divisor: partial.divisor / common,
            is_exact: partial.is_exact,
            conditions: partial.conditions,
        })
    }

    /// How often a count's test is passed, with or without the iteration that fails it.
    fn polynomial(&mut self, count: &Count, failing: bool, given: &mut Conditions) -> Option<Sum> {
        given.extend(&count.trips.conditions, &self.terms);
        if count.passes != count.passes_if_taken {
            let zero = self.terms.integer(0);
            self.require(Condition::AtMost(zero, count.passes_if_taken), given).ok()?;
        }
        self.terms.sum(count.passes_if_taken).plus(&Sum::constant(failing.into()), 1)
    }

    fn sum_outwards(&mut self, inner: &Partial) -> Option<Partial> {
        let id = self.nest.scopes[inner.over].parent?;
        let count = self.loops[id].plainest()?.clone();
        let mut given = Conditions::default();
        let length = self.polynomial(&count, !count.test.guards_inner_loops, &mut given)?;
        let is_exact = inner.is_exact && count.is_exact && {
            let passed = match count.test.guards_inner_loops {
                true => self.nest.graph[self.nest.scopes[id].node].controls()[1..].to_vec(),
                false => vec![count.test.branch],
            };
            passed.iter().all(|&it| self.exits.dominates(self.nest.scopes[inner.over].node, it))
        };
        let mut outer = Outer { id, count, last: length.plus(&Sum::constant(1), -1)?, given };

        let degree = self.degree(&inner.numerator, id);
        let samples =
            (0..=degree).map(|n| self.at(&inner.numerator, &Sum::constant(n), &mut outer));
        let mut differences: Vec<_> = samples.collect::<Option<_>>()?;
        let (mut numerator, mut falling) = (Sum::default(), Sum::constant(1));
        for k in 0..=degree {
            falling = falling.times(&length.plus(&Sum::constant(k), -1)?)?;
            let scale = (k + 2..=degree + 1).product();
            numerator = numerator.plus(&differences[0].times(&falling)?, scale)?;
            let pairs = differences.windows(2);
            differences = pairs.map(|pair| pair[1].plus(&pair[0], -1)).collect::<Option<_>>()?;
        }
        for &condition in inner.conditions.all() {
            self.require_throughout(condition, &mut outer)?;
        }
        let divisor = inner.divisor * (1..=degree + 1).product::<i128>();
        Some(Partial { over: id, length, numerator, divisor, is_exact, conditions: outer.given })
    }

    /// Asks for what makes a condition true in every iteration of the outer loop.
    fn require_throughout(&mut self, condition: Condition, outer: &mut Outer) -> Option<()> {
        if !condition.terms().any(|term| self.changes_in(term, outer.id)) {
            outer.given.insert(condition, &self.terms);
            return Some(());
        }
        let (subject, domain) = match condition {
            Condition::Number(term) => (self.terms.sum(term).clone(), Some(Domain::Safe)),
            Condition::Integer(term, domain) => (self.terms.sum(term).clone(), Some(domain)),
            Condition::AtMost(a, b) => (self.terms.sum(b).plus(self.terms.sum(a), -1)?, None),
            _ => return None,
        };
        if self.degree(&subject, outer.id) > 1 {
            return None;
        }
        let [first, second, last] = [Sum::constant(0), Sum::constant(1), outer.last.clone()]
            .map(|n| self.at(&subject, &n, outer));
        let (first, last) = (first?, last?);
        let is_counter = condition.terms().any(|term| subject.is_atom(term));
        let ends = match (domain, second?.plus(&first, -1)?.as_constant()) {
            // Its own guard says so already.
            (Some(Domain::Safe), _) if is_counter => vec![],
            (None, Some(0..)) => vec![first],
            (None, Some(_)) => vec![last],
            _ => vec![first, last],
        };
        let zero = self.terms.integer(0);
        for end in ends {
            let end = self.terms.of_sum(&end);
            let needed =
                domain.map_or(Condition::AtMost(zero, end), |it| Condition::Integer(end, it));
            self.require(needed, &mut outer.given).ok()?;
        }
        Some(())
    }

    /// A sum in iteration `n` of the outer loop, if all that changes in it is linear counters.
    fn at(&mut self, sum: &Sum, n: &Sum, outer: &mut Outer) -> Option<Sum> {
        sum.substituted(|atom| {
            if !self.changes_in(atom, outer.id) {
                return Some(Sum::atom(atom));
            }
            let Term::Outer(phi) = self.terms[atom] else { return None };
            let claim = self.loops[outer.id].value(phi)?.outcome.clone().ok()?;
            let Term::Linear(stride, start) =
                self.terms[self.unless_counter(claim.term, &outer.count)]
            else {
                return None;
            };
            let last = self.terms.of_sum(&outer.last);
            let needed = self.up_to(last, &claim.conditions).ok()?;
            outer.given.extend(&needed, &self.terms);
            self.terms.sum(stride).times(n)?.plus(self.terms.sum(start), 1)
        })
    }

    fn degree(&self, sum: &Sum, scope: ScopeId) -> i128 {
        let changing = |factors: &[TermId]| {
            factors.iter().filter(|&&atom| self.changes_in(atom, scope)).count() as i128
        };
        sum.products().iter().map(|product| changing(&product.factors)).max().unwrap_or(0)
    }

    /// Whether it may differ from one iteration of a loop to the next.
    fn changes_in(&self, term: TermId, scope: ScopeId) -> bool {
        self.terms.mentions(term, &|node| self.nest.encloses(Some(scope), self.nest.owner(node)))
    }
}
