//! Where a deoptimized frame stands in our bytecode and graph.

use serde::Serialize;
use tsify::Tsify;

use crate::bytecode::{Function, Offset};
use crate::graph::{Detail, Graph, Operator};

#[derive(Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ResumePoint {
    /// 0 on entry.
    pub line: u32,
    /// None where the builder needed none, as after an instruction with no side effect.
    pub frame_state: Option<u32>,
}

impl ResumePoint {
    /// An eager deoptimization resumes before the instruction, from a Checkpoint's frame state. A
    /// lazy one, and a caller of an inlined function, resume after it. No `offset` is the entry.
    pub fn new(function: &Function, graph: &Graph, offset: Option<Offset>, is_after: bool) -> Self {
        let is_after = is_after || offset.is_none();
        let users = graph.nodes.iter().filter(|node| match node.operator {
            Operator::Checkpoint => !is_after,
            Operator::FrameState => false,
            _ => is_after,
        });
        let frame_state = users.filter_map(|node| node.frame_state()).find(
            |&state| matches!(graph[state].detail, Detail::FrameState { offset: at, .. } if at == offset),
        );
        let instruction = offset.and_then(|offset| function.instruction_at(offset));
        Self {
            line: instruction.map_or(0, |at| function.code[at].line),
            frame_state: frame_state.map(|state| state.raw()),
        }
    }
}
