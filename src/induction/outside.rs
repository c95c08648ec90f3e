//! Values that are computed outside a loop, as seen from within it.
//!
//! They are all invariant, and ART names each by its instruction. Here the arithmetic is spelled out
//! down to arguments and the header phis of enclosing loops, so that a formula reads `2·a1` and can
//! be evaluated. What cannot be spelled out becomes an opaque leaf.

use super::interval::Interval;
use super::operation::{Action, Operation, is_key_count};
use super::{Analyzer, Claim, Condition, Outcome, ScopeId, Term, Width};
use crate::bytecode::Register;
use crate::graph::{Detail, NodeId, Operator};

impl Analyzer<'_> {
    /// A node that `user` does not hold.
    pub(super) fn outside(&mut self, node: NodeId, user: Option<ScopeId>) -> Claim {
        if !self.nest.encloses(self.nest.owner(node), user) {
            return self.after_its_loop(node, user);
        }
        let mut pending = vec![node];
        while let Some(&next) = pending.last() {
            let waiting = pending.len();
            if !self.spelled.contains_key(&next) {
                pending.extend(self.unspelled_inputs(next));
                if pending.len() > waiting {
                    continue;
                }
                let claim = self.spell(next).unwrap_or_else(|_| self.opaque(next));
                self.spelled.insert(next, claim);
            }
            pending.pop();
        }
        self.spelled[&node].clone()
    }

    pub(super) fn opaque(&mut self, node: NodeId) -> Claim {
        let graph = &self.nest.graph;
        let is_object = graph[node].operator.name().starts_with("JSCreate");
        let leaf = if is_object { Term::Object(node) } else { Term::Opaque(node) };
        if is_key_count(node, graph) {
            self.known.ranges.insert(leaf, Interval::of(Width::UINT32));
        }
        Claim::always(self.terms.intern(leaf))
    }

    /// A value of a loop that has ended.
    fn after_its_loop(&mut self, node: NodeId, user: Option<ScopeId>) -> Claim {
        let left = self.nest.owner(node).expect("the function encloses every loop");
        let is_near = self.nest.encloses(self.nest.scopes[left].parent, user);
        let last = self.loops.get(left).and_then(|found| found.value(node)?.last.clone());
        // "Does not change in the loop" would be read as speaking of the wrong loop.
        let speaks_of_loop = |condition: &Condition| matches!(condition, Condition::Unchanged(_));
        last.filter(|last| is_near && !last.conditions.all().iter().any(speaks_of_loop))
            .filter(|last| self.within_limits(last.term, &last.conditions).is_ok())
            .unwrap_or_else(|| self.opaque(node))
    }

    fn unspelled_inputs(&self, node: NodeId) -> Vec<NodeId> {
        let operation = self.operation(node);
        if operation.action == Action::HeaderPhi {
            return Vec::new();
        }
        let inputs = operation.nodes().chain(self.selector(node).map(|(condition, _)| condition));
        let is_current = |input| self.nest.encloses(self.nest.owner(input), self.nest.owner(node));
        inputs.filter(|&input| is_current(input) && !self.spelled.contains_key(&input)).collect()
    }

    /// Its inputs are spelled already, so the calls of `outside` return at once.
    fn spell(&mut self, node: NodeId) -> Outcome {
        let (operation, owner) = (self.operation(node), self.nest.owner(node));
        match (operation.action, self.nest.graph[node].detail) {
            (_, Detail::Parameter(index @ 1.., None)) => {
                let register = Register::parameter(index as u32);
                if !self.hazards.restored_parameters.contains(&register) {
                    return Ok(Claim::always(self.terms.intern(Term::Argument(register))));
                }
            }
            (Action::HeaderPhi, _) => {
                return Ok(Claim::always(self.terms.intern(Term::Outer(node))));
            }
            _ => {}
        }
        let result =
            self.transfer(node, &operation, &mut |this, input| Ok(this.outside(input, owner)));
        match (result, self.selector(node)) {
            (Err(_), Some(selector)) if operation.action == Action::Merge => {
                self.choice(node, &operation, selector)
            }
            (result, _) => result,
        }
    }

    fn choice(&mut self, node: NodeId, merge: &Operation, selector: (NodeId, bool)) -> Outcome {
        let (condition, first_if_true) = selector;
        let mut claim = self.outside(condition, self.nest.owner(node));
        let mut arms = Vec::new();
        for input in merge.nodes() {
            let arm = self.outside(input, self.nest.owner(node));
            claim.conditions.extend(&arm.conditions, &self.terms);
            arms.push(arm.term);
        }
        let (yes, no) = if first_if_true { (arms[0], arms[1]) } else { (arms[1], arms[0]) };
        claim.term = self.terms.intern(Term::Choice(claim.term, yes, no));
        self.within_limits(claim.term, &claim.conditions).map_err(|cause| cause.at(node))?;
        Ok(claim)
    }

    /// The condition that picks a two-way phi's input, and whether true picks the first.
    fn selector(&self, phi: NodeId) -> Option<(NodeId, bool)> {
        const LONGEST_ARM: usize = 32;
        let graph = &self.nest.graph;
        let merge = &graph[*graph[phi].controls().first()?];
        let (Operator::Phi, Operator::Merge, &[first, second]) =
            (graph[phi].operator, merge.operator, merge.controls())
        else {
            return None;
        };
        let start_of = |end: NodeId| {
            let straight = |&control: &NodeId| match *graph[control].controls() {
                [only] => Some(only),
                _ => None,
            };
            let mut arm = std::iter::successors(Some(end), straight).take(LONGEST_ARM);
            arm.find(|&at| matches!(graph[at].operator, Operator::IfTrue | Operator::IfFalse))
        };
        let (first, second) = (&graph[start_of(first)?], &graph[start_of(second)?]);
        let condition = graph[first.controls()[0]].values()[0];
        (first.controls() == second.controls() && first.operator != second.operator)
            .then_some((condition, first.operator == Operator::IfTrue))
    }
}
