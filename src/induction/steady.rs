//! Loads that are taken not to change in a loop, as `a.length` is in `i < a.length`.
//!
//! Any call or store may change a load, so this is an assumption, which the claim carries. It is
//! refused where the loop plainly stores to the same place.

use super::operation::Action;
use super::{Analyzer, Cause, Condition, Outcome, ScopeId};
use crate::graph::NodeId;

impl Analyzer<'_> {
    /// An operand's claim, on condition that the loads that it needs do not change in the loop.
    pub(super) fn steady(&mut self, scope: ScopeId, node: NodeId, depth: u32) -> Outcome {
        let unknown = match self.operand(scope, node) {
            Err(unknown) if depth > 0 && self.nest.owner(node) == Some(scope) => unknown,
            outcome => return outcome,
        };
        let operation = self.operation(node);
        match operation.action {
            Action::Opaque(Cause::Load | Cause::Captured) => {
                self.steady_load(scope, node, depth - 1)
            }
            Action::HeaderPhi | Action::Merge | Action::MergeOfKeys => Err(unknown),
            _ => self.transfer(node, &operation, &mut |this, input| {
                this.steady(scope, input, depth - 1)
            }),
        }
    }

    pub(super) fn steady_load(&mut self, scope: ScopeId, load: NodeId, depth: u32) -> Outcome {
        let (graph, range) = (&self.nest.graph, &self.nest.scopes[scope]);
        if self.hazards.assigns(load, graph, range.header, range.end) {
            return Err(Cause::BoundAssigned.at(load));
        }
        let Action::Opaque(cause) = self.operation(load).action else {
            unreachable!("it is a load")
        };
        let context = graph[load].context().filter(|_| cause == Cause::Captured);
        for input in graph[load].values().iter().copied().chain(context) {
            let address = self.steady(scope, input, depth);
            if !address.is_ok_and(|address| !self.terms.varies(address.term)) {
                return Err(cause.at(load));
            }
        }
        let mut claim = self.opaque(load);
        claim.conditions.insert(Condition::Unchanged(claim.term), &self.terms);
        Ok(claim)
    }
}
