//! Trip counts.
//!
//! An exit test is normalised to "stay while `counter op bound`", for a linear counter that starts
//! at `L` and moves by `S`, and an invariant bound `U`. It is then passed `(U′ + S − L) / S` times,
//! where `U′` is the last value that passes, or never if the *taken-test* `L op U` fails.
//!
//! A count's conditions are also what makes the loop end: a plain counter must start and end within
//! the safe integers, and the first failing value of one that wraps must still fit its width.
//!
//! ART counts only a test in the header, with a constant stride and an invariant bound. This also
//! takes a test anywhere that every iteration passes, a stride that is not constant, two counters
//! that close in on each other, a fractional bound, and a bound that the loop loads.

use super::exits::ExitTest;
use super::operation::Action;
use super::{
    Analyzer, Cause, Claim, Condition, Conditions, Departures, Domain, JsOp, MathOp, ScopeId, Term,
    TermId, Unknown,
};

/// How many operations may lie between a load and the test that uses it.
const LOAD_DEPTH: u32 = 6;

#[derive(Clone, Debug)]
pub struct Count {
    pub test: ExitTest,
    /// The sequence that is tested. It does not wrap before the test fails.
    pub counter: TermId,
    /// Entries into the body.
    pub trips: Claim,
    /// Otherwise `trips` is an upper bound. An exception may cut any loop short.
    pub is_exact: bool,
    /// How often the test is passed, which is also the `n` at which it fails.
    pub passes: TermId,
    /// `passes`, if the taken-test holds.
    pub passes_if_taken: TermId,
    /// `start relation bound`.
    pub taken_test: (TermId, Relation, TermId),
    pub entry: Entry,
    /// What makes it an upper bound.
    pub departures: Departures,
}

/// Whether the body is entered at all, once the loop is reached.
#[derive(Clone, Debug)]
pub enum Entry {
    /// It is, given these. The count's own conditions imply them.
    Certain(Conditions),
    /// It is, given the count's conditions and its taken-test.
    IfTaken,
    /// Another exit may come first.
    Unproved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
}

/// A count is stated in the plainest terms, and again in the widest for inputs that break those.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wording {
    Plain,
    Widest,
}

#[derive(Clone)]
struct Comparison {
    counter: TermId,
    relation: Relation,
    bound: TermId,
    given: Conditions,
    /// If both sides start as constants, the conditions for that alone.
    first: Option<Conditions>,
}

impl Relation {
    fn negated(self) -> Self {
        match self {
            Self::Less => Self::GreaterOrEqual,
            Self::LessOrEqual => Self::Greater,
            Self::Greater => Self::LessOrEqual,
            Self::GreaterOrEqual => Self::Less,
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
        }
    }

    fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::LessOrEqual => Self::GreaterOrEqual,
            Self::Greater => Self::Less,
            Self::GreaterOrEqual => Self::LessOrEqual,
            Self::Equal | Self::NotEqual => self,
        }
    }
}

impl Analyzer<'_> {
    /// Every count that can be stated. They are all true, each under its own conditions.
    pub(super) fn count(
        &mut self,
        scope: ScopeId,
        tests: &[ExitTest],
    ) -> Result<Vec<Count>, Unknown> {
        let mut counts = Vec::<Count>::new();
        let mut obstacle = None;
        for &test in tests {
            let comparison = self.comparison(scope, test);
            for wording in [Wording::Plain, Wording::Widest] {
                let counted = comparison.clone().and_then(|comparison| {
                    match self.single_pass(test, &comparison) {
                        Some(count) => Ok(count),
                        None => self
                            .count_one(test, comparison, wording)
                            .map_err(|cause| cause.at(test.branch)),
                    }
                });
                match counted {
                    Ok(count) if counts.iter().all(|it| it.trips != count.trips) => {
                        counts.push(count)
                    }
                    Ok(_) => {}
                    Err(unknown) => obstacle = obstacle.or(Some(unknown)),
                }
            }
        }
        let scope = &self.nest.scopes[scope];
        let no_test =
            if scope.suspends { Cause::Suspends } else { Cause::NoExitTest }.at(scope.node);
        if counts.is_empty() { Err(obstacle.unwrap_or(no_test)) } else { Ok(counts) }
    }

    /// Negating a comparison is wrong for NaN, which the conditions of every count rule out.
    fn comparison(&mut self, scope: ScopeId, test: ExitTest) -> Result<Comparison, Unknown> {
        let (mut node, mut stays_if) = (self.nest.graph[test.branch].values()[0], test.stays_if);
        let mut is_coerced = false;
        let (relation, left, right, compared) = loop {
            let operation = self.operation(node);
            let inputs: Vec<_> = operation.nodes().collect();
            let is_current = self.nest.owner(node) == Some(scope);
            match operation.action {
                Action::Not | Action::Truth if is_current => {
                    stays_if ^= operation.action == Action::Not;
                    is_coerced |= operation.action == Action::Truth;
                    node = inputs[0];
                }
                Action::Binary(op) if is_current && op.is_comparison() => {
                    let relation = match op {
                        JsOp::Less => Relation::Less,
                        JsOp::LessOrEqual => Relation::LessOrEqual,
                        JsOp::Greater => Relation::Greater,
                        JsOp::GreaterOrEqual => Relation::GreaterOrEqual,
                        _ => Relation::Equal,
                    };
                    let left = self.steady(scope, inputs[0], LOAD_DEPTH)?.among_integers();
                    let right = self.steady(scope, inputs[1], LOAD_DEPTH)?.among_integers();
                    break (relation, left, right, inputs);
                }
                // An integer is truthy unless it is zero.
                _ => {
                    let value = self.operand(scope, node)?;
                    if !is_coerced {
                        return Err(Cause::NotLinear.at(test.branch));
                    }
                    break (
                        Relation::NotEqual,
                        value,
                        Claim::always(self.terms.integer(0)),
                        vec![node],
                    );
                }
            }
        };
        let relation = if stays_if { relation } else { relation.negated() };
        let mut sides = compared.iter().zip([&left, &right]);
        let first = sides.try_fold(Conditions::default(), |mut given, (&node, claim)| {
            let is_phi = self.nest.is_header_phi(node) && self.nest.owner(node) == Some(scope);
            let start = if is_phi { self.entry_value(scope, node) } else { claim.clone() };
            given.extend(&start.conditions, &self.terms);
            self.terms.constant(start.term).map(|_| given)
        });
        let mut given = left.conditions.clone();
        given.extend(&right.conditions, &self.terms);
        let (counter, relation, bound) = match self.terms.varies(left.term) {
            true => (left.term, relation, right.term),
            false => (right.term, relation.mirrored(), left.term),
        };
        Ok(Comparison { counter, relation, bound, given, first })
    }

    /// `for (flag = 1; flag == 1; flag = 0)`, which V8 puts round a body that captures a `let`.
    fn single_pass(&mut self, test: ExitTest, comparison: &Comparison) -> Option<Count> {
        let &Comparison { counter, relation, bound, ref given, .. } = comparison;
        let Term::WrapAround(start, rest) = self.terms[counter] else { return None };
        let [first, later, wanted] = [start, rest, bound].map(|id| self.terms.constant_integer(id));
        if relation != Relation::Equal
            || test.follows_body
            || first? != wanted?
            || later? == wanted?
        {
            return None;
        }
        let one = self.terms.integer(1);
        Some(Count {
            test,
            counter,
            trips: Claim { term: one, conditions: given.clone() },
            is_exact: test.is_only_exit,
            passes: one,
            passes_if_taken: one,
            taken_test: (start, relation, bound),
            entry: if test.shares_condition {
                Entry::Unproved
            } else {
                Entry::Certain(given.clone())
            },
            departures: Departures::default(),
        })
    }

    fn count_one(
        &mut self,
        test: ExitTest,
        comparison: Comparison,
        wording: Wording,
    ) -> Result<Count, Cause> {
        let Comparison { counter, relation, bound, mut given, first } =
            self.against_invariant(comparison)?;
        let given = &mut given;
        let counter = self.settle(counter, given);
        let (width, linear) = match self.terms[counter] {
            Term::Wrap(width, inner) => (Some(width), self.unwrapped(inner, given)),
            _ => (None, counter),
        };
        let Term::Linear(stride, start) = self.terms[linear] else { return Err(Cause::NotLinear) };
        let domain = width.map_or(Domain::Safe, Domain::Wrapped);
        let is_unit = matches!(self.terms.constant_integer(stride), Some(1 | -1));

        let must_hit = relation == Relation::NotEqual;
        let relation = self.direction(relation, stride, given)?;
        let is_strict = matches!(relation, Relation::Less | Relation::Greater);
        let sign = if matches!(relation, Relation::Less | Relation::LessOrEqual) { 1 } else { -1 };
        let bound = match wording {
            Wording::Widest if !must_hit => self.rounded(bound, is_strict == (sign > 0), given)?,
            _ => bound,
        };
        let bound = self.integer(bound, given)?;
        self.require(Condition::Integer(start, domain), given)?;

        let in_order =
            |a, b| if sign > 0 { Condition::AtMost(a, b) } else { Condition::AtMost(b, a) };
        let last_passing = self.terms.offset(bound, if is_strict { -sign } else { 0 });
        let beyond =
            if is_strict && is_unit { bound } else { self.terms.add(last_passing, stride) };
        let distance = self.terms.subtract(beyond, start);
        let passes_if_taken = self.terms.math(MathOp::Quotient, distance, stride);
        let is_taken = self.evaluator().decide_always(in_order(start, last_passing)) == Some(true);
        let zero = self.terms.integer(0);
        let is_natural = self.evaluator().operand_limits(passes_if_taken, 0).low >= 0;
        let passes = match is_taken || is_natural || must_hit {
            true => passes_if_taken,
            false => self.terms.math(MathOp::Max, zero, passes_if_taken),
        };

        if must_hit {
            self.require(in_order(start, bound), given)?;
            if !is_unit {
                let gap = self.terms.subtract(bound, start);
                self.require(Condition::MultipleOf(gap, stride), given)?;
            }
            self.require(Condition::Integer(bound, domain), given)?;
        } else if width.is_some() && wording == Wording::Plain {
            self.require(Condition::Integer(bound, domain), given)?;
            self.require(Condition::Integer(beyond, domain), given)?;
        } else if width.is_some() {
            let failing = self.terms.at(linear, passes);
            self.require(Condition::Integer(failing, domain), given)?;
        }

        // A plain counter lies between its start and its bound until the test fails. It may round
        // then, but only to 2⁵³ or beyond, which fails the test just the same.
        given.retain(|&condition| {
            !matches!(condition, Condition::Integer(term, Domain::Safe)
                if self.terms.varies(term) && self.terms.same(term, counter))
        });
        let term = self.terms.offset(passes, test.follows_body.into());
        let trips = Claim { term, conditions: self.up_to(passes, given)? };
        let entry = match (test.shares_condition, test.follows_body, is_taken) {
            (true, ..) => Entry::Unproved,
            (_, true, _) => Entry::Certain(Conditions::default()),
            (.., true) => Entry::Certain(first.unwrap_or_else(|| trips.conditions.clone())),
            _ => Entry::IfTaken,
        };
        self.within_limits(term, &trips.conditions)?;
        Ok(Count {
            test,
            counter,
            trips,
            is_exact: test.is_only_exit,
            passes,
            passes_if_taken,
            taken_test: (start, relation, bound),
            entry,
            departures: Departures::default(),
        })
    }

    /// Turns `i < j`, where both move, into `i − j < 0`.
    fn against_invariant(&mut self, mut comparison: Comparison) -> Result<Comparison, Cause> {
        let Comparison { counter, bound, given, .. } = &mut comparison;
        if self.terms.varies(*bound) {
            let (a, b) = (self.integer(*counter, given)?, self.integer(*bound, given)?);
            let (a, b) = (self.unwrapped(a, given), self.unwrapped(b, given));
            *counter = self.terms.combine(MathOp::Subtract, a, b).ok_or(Cause::NotLinear)?;
            *bound = self.terms.integer(0);
        }
        Ok(comparison)
    }

    /// Checks that the counter moves towards its bound, which makes `!=` a strict order.
    fn direction(
        &mut self,
        relation: Relation,
        stride: TermId,
        given: &mut Conditions,
    ) -> Result<Relation, Cause> {
        let falls = self.evaluator().operand_limits(stride, 0).high < 0;
        let relation = match relation {
            Relation::Equal => return Err(Cause::WrongDirection),
            Relation::NotEqual if falls => Relation::Greater,
            Relation::NotEqual => Relation::Less,
            _ => relation,
        };
        let moves = match relation {
            Relation::Less | Relation::LessOrEqual => {
                Condition::AtMost(self.terms.integer(1), stride)
            }
            _ => Condition::AtMost(stride, self.terms.integer(-1)),
        };
        self.require(moves, given).map_err(|_| Cause::WrongDirection)?;
        Ok(relation)
    }

    /// The integer that an integer counter compares with in the same way.
    fn rounded(
        &mut self,
        bound: TermId,
        up: bool,
        given: &mut Conditions,
    ) -> Result<TermId, Cause> {
        if self.evaluator().limits(bound, 0).is_some() {
            return Ok(bound);
        }
        self.require(Condition::Number(bound), given)?;
        Ok(self.terms.intern(if up { Term::Ceiling(bound) } else { Term::Floor(bound) }))
    }
}
