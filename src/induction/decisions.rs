//! The condition on which each jump is taken, as a term that arguments can settle.

use rustc_hash::FxHashMap;

use super::{Analyzer, Claim, ScopeId};
use crate::bytecode::InstructionId;
use crate::graph::{NodeId, Operator};

/// The conditional jumps of a loop, or of the code outside all loops.
#[derive(Default)]
pub struct Decisions(pub(super) FxHashMap<InstructionId, Decision>);

pub(super) struct Decision {
    pub condition: Claim,
    pub jumps_if: bool,
}

impl Analyzer<'_> {
    /// Every loop has been visited, so a branch can use what an earlier loop left.
    pub(super) fn decisions(&mut self, region: Option<ScopeId>) -> Decisions {
        let (nest, graph) = (self.nest, &self.nest.graph);
        let mut decisions = Decisions::default();
        if self.hazards.first_never_ran.is_some() || self.function.handlers_missing {
            return decisions;
        }
        let nodes: Vec<NodeId> = match region {
            Some(id) if nest.scopes[id].inner.is_empty() => return decisions,
            Some(id) => nest.scopes[id].nodes.clone(),
            None => {
                let last = nest.scopes[nest.scopes.last_idx()].node;
                let before = graph.nodes.indices().take_while(|&node| node < last);
                before.filter(|&node| nest.owner(node).is_none()).collect()
            }
        };
        let branches: Vec<_> =
            nodes.into_iter().filter(|&node| graph[node].operator == Operator::Branch).collect();
        for group in branches.chunk_by(|&a, &b| graph[a].origin == graph[b].origin) {
            let (&[branch], Some(at)) = (group, graph[group[0]].origin) else { continue };
            // The builder makes the arm that jumps straight after the branch.
            let arm = &graph[branch + 1];
            if self.function.code[at].target().is_some() && arm.controls() == [branch] {
                let condition = self.outside(graph[branch].values()[0], region);
                let jumps_if = arm.operator == Operator::IfTrue;
                decisions.0.insert(at, Decision { condition, jumps_if });
            }
        }
        decisions
    }
}
