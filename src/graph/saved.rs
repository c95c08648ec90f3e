//! Reads a frame state back into the interpreter frame that it describes.

use super::{Detail, Graph, HeapObject, NodeId, Operator};
use crate::bytecode::Register;

/// Each register with the node that it would be restored from, or none if it is optimized out.
pub fn saved_registers(graph: &Graph, frame_state: NodeId) -> Vec<(Register, Option<NodeId>)> {
    let &[parameters, locals, accumulator, context, closure] = graph[frame_state].values() else {
        panic!("{frame_state} is not a frame state");
    };
    let mut saved = Vec::new();
    saved.extend((0..).map(Register::parameter).zip(flatten(graph, parameters)));
    saved.extend((0..).map(Register::local).zip(flatten(graph, locals)));
    saved.extend([Register::ACCUMULATOR].into_iter().zip(flatten(graph, accumulator)));
    saved.extend([(Register::CONTEXT, Some(context)), (Register::CLOSURE, Some(closure))]);
    saved
}

/// The leaves of a tree of `StateValues`, with a gap wherever a mask has one.
fn flatten(graph: &Graph, root: NodeId) -> Vec<Option<NodeId>> {
    let mut leaves = Vec::new();
    let mut pending = vec![Some(root)];
    while let Some(next) = pending.pop() {
        let Some(node) = next.map(|id| &graph[id]) else {
            leaves.push(None);
            continue;
        };
        let mut inputs = node.inputs.iter().rev().copied();
        match node.detail {
            Detail::Mask(mask @ 1..) => pending.extend(
                (0..mask.ilog2()).rev().map(|bit| (mask >> bit & 1 == 1).then(|| inputs.next())?),
            ),
            _ if node.operator == Operator::StateValues => pending.extend(inputs.map(Some)),
            Detail::Heap(HeapObject::OptimizedOut) => leaves.push(None),
            _ => leaves.push(next),
        }
    }
    leaves
}
