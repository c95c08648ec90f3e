//! Values across a `yield` or an `await`.
//!
//! A suspend stores the registers and returns. A resume enters the function afresh, jumps to the
//! header of each loop around the suspend, and restores them. To the programmer the registers never
//! changed and the headers were never passed, so the analysis looks through both.

use super::Analyzer;
use crate::graph::{Detail, Graph, NodeId, Operator};

impl Analyzer<'_> {
    /// Parameters come back with no node to mark it, so one that is assigned spoils everything.
    pub(super) fn sees_across_suspends(&self) -> bool {
        self.hazards.restored_parameters.is_empty()
    }

    /// The earlier node that this one equals, if all that lies between is a suspend and a resume.
    pub(super) fn across_suspend(&self, id: NodeId) -> Option<NodeId> {
        let graph = &self.nest.graph;
        let node = &graph[id];
        match node.operator {
            _ if !self.sees_across_suspends() => None,
            Operator::JSGeneratorRestoreRegister => self.nest.stored.get(&id).copied(),
            Operator::Phi => {
                let paths = graph[node.controls()[0]].controls();
                let resumes = |&path: &NodeId| is_resume(path, graph);
                let mut ordinary =
                    paths.iter().zip(node.values()).filter(|(path, _)| !resumes(path));
                let (_, &first) = ordinary.next().filter(|_| paths.iter().any(resumes))?;
                ordinary.all(|(_, &value)| value == first).then_some(first)
            }
            _ => None,
        }
    }
}

/// Whether it is an arm of a switch on the generator's state, other than that for "running".
fn is_resume(control: NodeId, graph: &Graph) -> bool {
    let arm = &graph[control];
    matches!((arm.operator, arm.detail), (Operator::IfValue, Detail::Index(0..)))
        && graph[graph[arm.controls()[0]].values()[0]].operator != Operator::CheckSmi
}
