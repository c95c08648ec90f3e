//! The solvers for a component that holds a header phi.
//!
//! ART has one pattern for each kind of arithmetic cycle. Here one solver *guesses* by reading the
//! cycle as `k ← factor·k + addend`, and then *checks* by induction: with the guess for the phi, the
//! ordinary transfers must make the back edge's value the guess one iteration on. A wrong guess can
//! thus cost an answer, but cannot give a false one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::components::components;
use super::operation::{Action, Operand};
use super::{
    Analyzer, Cause, Claim, Condition, Conditions, Domain, Event, LoopClass, MathOp, Outcome, Rule,
    ScopeId, Term, TermId, Unknown, Width,
};
use crate::graph::NodeId;

/// A cycle through one header phi.
pub(super) struct Cycle {
    pub scope: ScopeId,
    pub phi: NodeId,
    pub back: NodeId,
    /// The other members, operands first.
    pub chain: Vec<NodeId>,
}

/// A member as `width(factor·k + addend)`, where `k` is the phi.
#[derive(Clone, Copy)]
struct Step {
    factor: TermId,
    addend: TermId,
    width: Option<Width>,
    /// The factor comes of a multiplication, not of a subtraction.
    multiplied: bool,
}

impl Analyzer<'_> {
    pub(super) fn solve(&mut self, scope: ScopeId, members: &[NodeId]) {
        let set: FxHashSet<_> = members.iter().copied().collect();
        let (phis, others): (Vec<_>, Vec<_>) =
            members.iter().partition(|&&member| self.nest.is_header_phi(member));
        let within = |node| {
            let inputs = self.inputs(node).into_iter();
            inputs.filter(|input| set.contains(input) && !self.nest.is_header_phi(*input)).collect()
        };
        let chain = components(&others, &within).concat();
        let first = phis[0];

        let solved = if self.nest.scopes[scope].suspends && !self.sees_across_suspends() {
            Err(Cause::Suspends.at(self.nest.scopes[scope].node))
        } else if self.nest.graph[first].values().len() > 2 {
            Err(Cause::SeveralBackEdges.at(first))
        } else if phis.len() > 1 {
            self.solve_ring(scope, &phis, &set)
        } else {
            let back = self.nest.graph[first].values()[1];
            let cycle = Cycle { scope, phi: first, back, chain: chain.clone() };
            self.solve_one(&cycle, &set)
        };
        let rule = solved.unwrap_or_else(|unknown| {
            self.outcomes.extend(phis.iter().map(|&phi| (phi, Err(unknown))));
            Rule::Unsolved
        });
        for &node in &phis {
            (self.observe)(Event::Classified { node, rule });
        }
        for node in chain {
            if self.outcomes.contains_key(&node) {
                (self.observe)(Event::Classified { node, rule: Rule::Update });
            } else {
                self.classify(scope, node);
            }
        }
    }

    pub(super) fn entry_value(&mut self, scope: ScopeId, phi: NodeId) -> Claim {
        self.outside(self.nest.graph[phi].values()[0], self.nest.scopes[scope].parent)
    }

    /// Records the phi, and any member that the solver has settled with it.
    fn solve_one(&mut self, cycle: &Cycle, members: &FxHashSet<NodeId>) -> Result<Rule, Unknown> {
        let Cycle { scope, phi, back, .. } = *cycle;
        let entry = self.entry_value(scope, phi);
        let only_copies = |&member: &NodeId| {
            let operation = self.operation(member);
            matches!(operation.action, Action::Copy | Action::Merge)
                && operation.nodes().all(|input| members.contains(&input))
        };
        let (rule, claim) = if !members.contains(&back) {
            (Rule::WrapAround, self.wrap_around(cycle, entry)?)
        } else if cycle.chain.iter().all(only_copies) {
            (Rule::Unchanged, entry)
        } else if let Some((rule, solved)) = self.solve_idiom(cycle, entry.clone()) {
            (rule, solved.map_err(|cause| cause.at(phi))?)
        } else {
            let (rule, guess) = self.guess(cycle, entry)?;
            (rule, self.check(cycle, guess)?)
        };
        self.within_limits(claim.term, &claim.conditions).map_err(|cause| cause.at(phi))?;
        // The transfers lose track of a quotient or a toggle, but it is the phi's next value.
        if back != phi && members.contains(&back) && rule != Rule::Unchanged {
            let mut next = Claim { term: self.terms.advance(claim.term), ..claim.clone() };
            if !self.terms.wraps(next.term)
                && matches!(rule, Rule::Adds | Rule::Sums | Rule::Multiplies | Rule::Reflects)
            {
                self.require(Condition::Integer(next.term, Domain::Safe), &mut next.conditions)
                    .map_err(|cause| cause.at(back))?;
            }
            self.outcomes.insert(back, Ok(next));
        }
        self.outcomes.insert(phi, Ok(claim));
        Ok(rule)
    }

    fn wrap_around(&mut self, cycle: &Cycle, entry: Claim) -> Outcome {
        let Claim { term, mut conditions } = self.operand(cycle.scope, cycle.back)?;
        let rest = self.settle(term, &mut conditions);
        conditions.extend(&entry.conditions, &self.terms);
        Ok(Claim { term: self.terms.intern(Term::WrapAround(entry.term, rest)), conditions })
    }

    /// Header phis that pass their values round, as in a swap.
    fn solve_ring(
        &mut self,
        scope: ScopeId,
        phis: &[NodeId],
        members: &FxHashSet<NodeId>,
    ) -> Result<Rule, Unknown> {
        let mut phi = phis[0];
        if phis.len() < members.len() {
            return Err(Cause::Coupled.at(phi));
        }
        let (mut ring, mut elements, mut conditions) = (vec![], vec![], Conditions::default());
        for _ in phis {
            let entry = self.entry_value(scope, phi);
            conditions.extend(&entry.conditions, &self.terms);
            ring.push(phi);
            elements.push(entry.term);
            let so_far = self.terms.periodic(&elements);
            self.within_limits(so_far, &conditions).map_err(|cause| cause.at(phi))?;
            phi = self.nest.graph[phi].values()[1];
        }
        for phi in ring {
            let term = self.terms.periodic(&elements);
            self.outcomes.insert(phi, Ok(Claim { term, conditions: conditions.clone() }));
            elements.rotate_left(1);
        }
        Ok(Rule::Ring)
    }

    fn guess(&mut self, cycle: &Cycle, entry: Claim) -> Result<(Rule, Claim), Unknown> {
        let [zero, one] = [0, 1].map(|integer| self.terms.integer(integer));
        let mut steps = FxHashMap::default();
        steps.insert(
            cycle.phi,
            Ok(Step { factor: one, addend: zero, width: None, multiplied: false }),
        );
        for &member in &cycle.chain {
            let step = self.step(cycle.scope, member, &steps);
            steps.insert(member, step);
        }
        let Step { factor, addend, width, multiplied } = steps[&cycle.back]?;

        let failed = |cause: Cause| cause.at(cycle.phi);
        let mut conditions = entry.conditions;
        let start = self.integer(entry.term, &mut conditions).map_err(failed)?;
        let adds_nothing = self.terms.constant_integer(addend) == Some(0);
        let (rule, term) = match (self.terms.constant_integer(factor), self.terms.class(addend)) {
            (Some(1), LoopClass::Invariant) => (Rule::Adds, Term::Linear(addend, start)),
            (Some(1), LoopClass::Linear) => (Rule::Sums, Term::Polynomial(addend, start)),
            (Some(-1), LoopClass::Invariant) if !(multiplied && adds_nothing) => {
                (Rule::Reflects, Term::Periodic(start, self.terms.subtract(addend, start)))
            }
            _ if adds_nothing => (Rule::Multiplies, Term::Geometric(start, factor, zero)),
            _ => return Err(failed(Cause::Unsolved)),
        };
        let term = self.terms.intern(term);
        let (term, condition) = match width {
            Some(width) => {
                (self.terms.wrap(width, term), Condition::Integer(start, Domain::Wrapped(width)))
            }
            None => (term, Condition::Integer(term, Domain::Safe)),
        };
        self.require(condition, &mut conditions).map_err(failed)?;
        Ok((rule, Claim { term, conditions }))
    }

    fn step(
        &mut self,
        scope: ScopeId,
        member: NodeId,
        steps: &FxHashMap<NodeId, Result<Step, Unknown>>,
    ) -> Result<Step, Unknown> {
        let operation = self.operation(member);
        let zero = self.terms.integer(0);
        let fixed = |addend| Step { factor: zero, addend, width: None, multiplied: false };
        let mut inputs = Vec::new();
        for &operand in &operation.operands {
            inputs.push(match operand {
                Operand::Integer(integer) => fixed(self.terms.integer(integer.into())),
                Operand::Node(node) if steps.contains_key(&node) => steps[&node]?,
                Operand::Node(node) => {
                    let Claim { term, mut conditions } = self.operand(scope, node)?;
                    let term =
                        self.integer(term, &mut conditions).map_err(|cause| cause.at(member))?;
                    fixed(self.terms.without_wraps(term, 0))
                }
            });
        }
        let step = match (operation.action, &inputs[..]) {
            (Action::Opaque(cause), _) => return Err(cause.at(member)),
            (Action::Copy | Action::ToNumber, &[a]) => Some(a),
            (Action::Merge | Action::MergeOfKeys, &[first, ref others @ ..]) => {
                let same = |a, b| self.terms.same(a, b);
                if !others
                    .iter()
                    .all(|it| same(it.factor, first.factor) && same(it.addend, first.addend))
                {
                    return Err(Cause::PathsDiffer.at(member));
                }
                Some(first)
            }
            (Action::Convert(width), &[a]) => {
                let narrower = a.width.filter(|&inner| width.includes(inner));
                Some(Step { width: narrower.or(Some(width)), ..a })
            }
            (Action::Negate, &[a]) => self.combine_steps(MathOp::Subtract, fixed(zero), a, false),
            (Action::Binary(op), &[a, b]) => {
                // Shifts and complements replace or move their constant, which is in the addend.
                self.as_arithmetic(op, a.addend, b.addend).and_then(
                    |(math, _, right, truncates)| match math {
                        MathOp::Subtract if truncates => self.combine_steps(math, b, a, true),
                        _ => self.combine_steps(math, a, Step { addend: right, ..b }, truncates),
                    },
                )
            }
            _ => None,
        };
        let step = step.ok_or(Cause::Unsolved.at(member))?;
        for part in [step.factor, step.addend] {
            self.within_limits(part, &Conditions::default()).map_err(|cause| cause.at(member))?;
        }
        Ok(step)
    }

    fn combine_steps(&mut self, op: MathOp, a: Step, b: Step, truncates: bool) -> Option<Step> {
        let is_invariant = |step: Step| {
            self.terms.constant_integer(step.factor) == Some(0) && !self.terms.varies(step.addend)
        };
        let factor = match op {
            MathOp::Multiply if is_invariant(a) => self.terms.multiply(a.addend, b.factor),
            MathOp::Multiply if is_invariant(b) => self.terms.multiply(a.factor, b.addend),
            MathOp::Multiply => return None,
            _ => self.terms.math(op, a.factor, b.factor),
        };
        Some(Step {
            factor,
            addend: self.terms.combine(op, a.addend, b.addend)?,
            width: truncates.then_some(Width::INT32),
            multiplied: op == MathOp::Multiply || a.multiplied || b.multiplied,
        })
    }

    /// The induction step. The phi takes on every condition that the way round needs.
    fn check(&mut self, cycle: &Cycle, guess: Claim) -> Outcome {
        let mut trial = FxHashMap::default();
        trial.insert(cycle.phi, Ok(guess.clone()));
        for &member in &cycle.chain {
            let outcome = self.transfer(member, &self.operation(member), &mut |this, input| {
                trial.get(&input).cloned().unwrap_or_else(|| this.operand(cycle.scope, input))
            });
            trial.insert(member, outcome);
        }
        let Claim { term, mut conditions } = trial[&cycle.back].clone()?;
        let (reached, expected) =
            (self.settle(term, &mut conditions), self.terms.advance(guess.term));
        if !self.terms.same(reached, expected) {
            return Err(Cause::Unsolved.at(cycle.phi));
        }
        // The update's guard in one iteration is the phi's own in the next.
        conditions.retain(|&condition| {
            !matches!(condition, Condition::Integer(term, Domain::Safe)
                if self.terms.varies(term) && self.terms.same(term, expected))
        });
        conditions.extend(&guess.conditions, &self.terms);
        Ok(Claim { term: guess.term, conditions })
    }
}
