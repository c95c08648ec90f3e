//! Claims, and the conditions under which they are true of JavaScript.
//!
//! ART's integers wrap, so its rules hold always. Doubles round, strings concatenate and objects
//! run `valueOf`, so here each result carries conditions. One on an invariant is decided on entry
//! to the loop. One on a sequence is a *guard*: the claim holds up to the first iteration in which
//! the guard fails.

use super::evaluate::Evaluator;
use super::interval::{Interval, UNBOUNDED};
use super::{Term, TermId, Terms, Value, Width};
use crate::bytecode::Register;

/// "The value is this term, provided that these hold."
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub term: TermId,
    pub conditions: Conditions,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conditions(Vec<Condition>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Number(TermId),
    Boolean(TermId),
    /// It is an integer of this domain.
    Integer(TermId, Domain),
    /// A guard that must hold in every iteration up to `last`.
    Throughout {
        term: TermId,
        domain: Domain,
        last: TermId,
    },
    AtMost(TermId, TermId),
    MultipleOf(TermId, TermId),
    /// A load gives the same value in every iteration.
    Unchanged(TermId),
    /// A fraction is just what the listing, which rounds it to six digits, shows. A copy is right
    /// to as many digits, but what is computed from it may be wrong altogether.
    AsPrinted {
        term: TermId,
        /// The value is computed from the fraction, and is not a mere copy of it.
        is_operand: bool,
    },
    /// A register that is read and never written is a bare `var`, or the call is not by `new`.
    /// A listing prints both as it prints `new.target`.
    NotNewTarget(Register),
    /// `Math.imul` is the built-in. That is in doubt if the function itself may have replaced it.
    BuiltInImul {
        in_doubt: bool,
    },
    /// For-in would pass over such a key, in an iteration that skips the body.
    NoKeyDeleted,
    /// The graph lacks the code that type feedback says never ran.
    NeverRanStaysSo,
    /// The listing lacks its handler table, so the graph lacks the paths through `catch`.
    NothingThrows,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    Safe,
    Wrapped(Width),
}

impl Claim {
    pub fn always(term: TermId) -> Self {
        Self { term, conditions: Conditions::default() }
    }

    /// The same claim, for comparing with integers only. A number that prints as a fraction lies
    /// between the same two integers as that fraction, so the digits that were lost do not matter.
    pub fn among_integers(mut self) -> Self {
        let copied = Condition::AsPrinted { term: self.term, is_operand: false };
        self.conditions.retain(|&condition| condition != copied);
        self
    }
}

impl Domain {
    fn interval(self) -> Interval {
        match self {
            Self::Safe => Interval::SAFE,
            Self::Wrapped(width) => Interval::of(width),
        }
    }
}

impl Condition {
    pub fn is_guard(self, terms: &Terms) -> bool {
        matches!(self, Self::Integer(term, _) if terms.varies(term))
    }

    /// What it speaks of.
    pub fn terms(self) -> impl Iterator<Item = TermId> {
        let (first, second) = match self {
            Self::Number(a) | Self::Boolean(a) | Self::Integer(a, _) | Self::Unchanged(a) => {
                (Some(a), None)
            }
            Self::Throughout { term: a, last: b, .. }
            | Self::AtMost(a, b)
            | Self::MultipleOf(a, b) => (Some(a), Some(b)),
            _ => (None, None),
        };
        first.into_iter().chain(second)
    }

    fn implies(self, other: Self, terms: &Terms) -> bool {
        match (self, other) {
            (Self::Integer(a, narrow), Self::Integer(b, wide)) => {
                // Arithmetic takes its atoms to be integers, so it cannot vouch for one.
                let is_atom =
                    !terms.varies(b) && !matches!(terms[b], Term::Math(..) | Term::Negate(_));
                let same = a == b || !is_atom && terms.same(a, b);
                same && wide.interval().includes(narrow.interval())
            }
            (Self::Integer(a, _), Self::Number(b)) => {
                a == b || matches!(terms[a], Term::Ceiling(x) | Term::Floor(x) if x == b)
            }
            (Self::AsPrinted { term: a, is_operand: true }, Self::AsPrinted { term: b, .. }) => {
                a == b
            }
            _ => self == other,
        }
    }
}

impl Conditions {
    pub fn all(&self) -> &[Condition] {
        &self.0
    }

    pub fn retain(&mut self, keep: impl FnMut(&Condition) -> bool) {
        self.0.retain(keep);
    }

    /// Notes that the value is now computed from its rounded constants, not just copied.
    pub fn compute_with_printed(&mut self) {
        for condition in &mut self.0 {
            if let Condition::AsPrinted { is_operand, .. } = condition {
                *is_operand = true;
            }
        }
    }

    pub fn implies(&self, condition: Condition, terms: &Terms) -> bool {
        self.0.iter().any(|held| held.implies(condition, terms))
    }

    pub fn extend(&mut self, other: &Self, terms: &Terms) {
        for &condition in &other.0 {
            self.insert(condition, terms);
        }
    }

    pub fn insert(&mut self, condition: Condition, terms: &Terms) {
        if !self.implies(condition, terms) {
            self.0.retain(|&held| !condition.implies(held, terms));
            self.0.push(condition);
            self.drop_middle_guard(condition, terms);
        }
    }

    /// Of the guards on `n`, `n + 1` and `n + 2`, the outer two imply the third. Without this, a
    /// chain of additions would gather a guard at every link.
    fn drop_middle_guard(&mut self, newest: Condition, terms: &Terms) {
        let Condition::Integer(term, domain) = newest else { return };
        let distance = |condition: &Condition| match *condition {
            Condition::Integer(other, same) if same == domain && terms.varies(other) => {
                terms.difference(other, term)
            }
            _ => None,
        };
        let distances = || self.0.iter().filter_map(distance);
        if let (Some(least), Some(most)) = (distances().min(), distances().max()) {
            self.0.retain(|held| distance(held).is_none_or(|d| d == least || d == most));
        }
    }
}

impl Evaluator<'_> {
    /// None if it cannot be told. A guard is judged for all `n` up to `last`, and never refuted.
    pub fn decide(self, condition: Condition, last: i128) -> Option<bool> {
        let integer = |id| self.value(id, 0)?.integer();
        match condition {
            Condition::Number(term) => self.sort(term).map(|sort| sort == Sort::Number),
            Condition::Boolean(term) => self.sort(term).map(|sort| sort == Sort::Boolean),
            Condition::Integer(term, domain) if self.terms.varies(term) => {
                domain.interval().includes(self.operand_limits(term, last)).then_some(true)
            }
            Condition::Integer(term, domain) => match self.limits(term, 0) {
                Some(limits) if domain.interval().includes(limits) => Some(true),
                Some(limits) => (!domain.interval().meets(limits)).then_some(false),
                None if self.value(term, 0).is_some() => Some(false),
                None => self.sort(term).filter(|&sort| sort != Sort::Number).map(|_| false),
            },
            Condition::Throughout { term, domain, last } => {
                let guard = Condition::Integer(term, domain);
                self.decide(guard, self.operand_limits(last, 0).high.max(0)).or_else(|| {
                    let end = self.value(term, integer(last)?)?.integer()?;
                    (!domain.interval().includes(Interval::new(end, end))).then_some(false)
                })
            }
            Condition::AtMost(a, b) => {
                let (x, y) = (self.operand_limits(a, 0), self.operand_limits(b, 0));
                let by_limits = (x.high <= y.low || x.low > y.high).then_some(x.high <= y.low);
                by_limits.or_else(|| self.terms.difference(a, b).map(|excess| excess <= 0))
            }
            Condition::MultipleOf(a, b) => Some(integer(a)?.checked_rem(integer(b)?)? == 0),
            _ => None,
        }
    }

    /// Like `decide` with no limit on `n`, for use while the trip count is not yet known.
    pub fn decide_always(self, condition: Condition) -> Option<bool> {
        self.decide(condition, UNBOUNDED)
    }

    /// Whether a condition holds in iteration `n` of a run with known arguments. It takes on trust
    /// what only a very odd program makes false.
    pub fn holds_at(self, condition: Condition, n: i128) -> Option<bool> {
        match condition {
            Condition::AsPrinted { is_operand: false, .. }
            | Condition::NoKeyDeleted
            | Condition::BuiltInImul { in_doubt: false } => Some(true),
            Condition::Integer(term, domain) if self.terms.varies(term) => {
                let value = self.value(term, n)?.integer()?;
                Some(domain.interval().includes(Interval::new(value, value)))
            }
            _ => self.decide(condition, n),
        }
    }

    /// The claim's value in iteration `n`, if its guards have held in all earlier ones.
    pub fn claimed(self, claim: &Claim, n: i128) -> Option<Value> {
        let mut conditions = claim.conditions.all().iter();
        if !conditions.all(|&condition| self.holds_at(condition, n) == Some(true)) {
            return None;
        }
        self.value(claim.term, n).filter(|value| {
            value.integer().is_none_or(|x| Interval::SAFE.includes(Interval::new(x, x)))
        })
    }

    fn sort(self, id: TermId) -> Option<Sort> {
        let common = |a, b| self.sort(a).filter(|&sort| Some(sort) == self.sort(b));
        let value = if self.terms.varies(id) { None } else { self.value(id, 0) };
        match (value, self.terms[id]) {
            (Some(Value::Boolean(_)), _) | (_, Term::Not(_)) => Some(Sort::Boolean),
            (Some(Value::Literal(_)), _) | (_, Term::Object(_)) => Some(Sort::Other),
            (Some(_), _) => Some(Sort::Number),
            (_, Term::Js(op, ..)) if op.is_comparison() => Some(Sort::Boolean),
            (_, Term::Argument(_) | Term::Outer(_) | Term::Opaque(_)) => {
                self.limits(id, 0).map(|_| Sort::Number)
            }
            (_, Term::Choice(_, a, b) | Term::WrapAround(a, b) | Term::Periodic(a, b)) => {
                common(a, b)
            }
            (_, Term::At(sequence, _)) => self.sort(sequence),
            _ => Some(Sort::Number),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Number,
    Boolean,
    Other,
}
