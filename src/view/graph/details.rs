//! What the inspector says about one node, beyond its edges.

use serde::Serialize;
use tsify::Tsify;

use super::saved::SavedFrame;
use crate::bytecode::Function;
use crate::graph::{NodeId, Operator, explain};
use crate::layout::Diagram;
use crate::trace::graph::GraphTrace;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct NodeDetails {
    node: u32,
    /// As V8's traces print it.
    title: String,
    meaning: String,
    /// The bytecode that made it, such as `"Add at 19"`.
    origin: Option<String>,
    block: u32,
    /// The node itself if it is a frame state, and otherwise the one that it takes.
    frame_state: Option<SavedFrame>,
}

impl NodeDetails {
    pub fn new(function: &Function, trace: &GraphTrace, diagram: &Diagram, id: NodeId) -> Self {
        let graph = &trace.graph;
        let node = &graph[id];
        let mut candidates = [id].into_iter().chain(node.inputs.iter().copied());
        let frame_state = candidates.find(|&at| graph[at].operator == Operator::FrameState);
        let origin = node.origin.map(|origin| &function.code[origin]);
        Self {
            node: id.raw(),
            title: graph.title(id),
            meaning: explain(node.operator).to_owned(),
            origin: origin.map(|at| format!("{} at {}", at.mnemonic(), at.offset)),
            block: diagram.homes[id].raw(),
            frame_state: frame_state
                .and_then(|state| SavedFrame::new(function, graph, &diagram.uses, state)),
        }
    }
}
