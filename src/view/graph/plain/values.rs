//! Which nodes have the same value, and which values are surely numbers.

use index_vec::IndexVec;

use crate::graph::{Family, Graph, NodeId, Operator};
use crate::trace::graph::GraphTrace;
use crate::view::graph::diagram::phi_registers;

/// For each node, the one whose value it has.
///
/// A loop exit and a type guard pass their input on. Every loop also gets a phi for the context,
/// which few loops change. A register's phi is always kept, since a step speaks of it.
pub fn see_through(trace: &GraphTrace) -> IndexVec<NodeId, NodeId> {
    let (graph, registers) = (&trace.graph, phi_registers(trace));
    let mut values: IndexVec<NodeId, NodeId> = graph.nodes.indices().collect();
    let mut phis = Vec::new();
    for (id, node) in graph.nodes.iter_enumerated() {
        match node.operator {
            Operator::LoopExitValue | Operator::TypeGuard => values[id] = values[node.inputs[0]],
            Operator::Phi if registers[id].is_none() => phis.push(id),
            _ => {}
        }
    }
    // An outer loop's phi may prove needless only once an inner one has.
    loop {
        let before = phis.len();
        phis.retain(|&phi| {
            let inputs = graph[phi].values().iter().map(|&input| last(&values, input));
            let mut others = inputs.filter(|&input| input != phi);
            let only = others.next().filter(|&first| others.all(|input| input == first));
            values[phi] = only.unwrap_or(phi);
            only.is_none()
        });
        if phis.len() == before {
            break;
        }
    }
    for id in graph.nodes.indices() {
        values[id] = last(&values, id);
    }
    values
}

fn last(values: &IndexVec<NodeId, NodeId>, mut id: NodeId) -> NodeId {
    while values[id] != id {
        id = values[id];
    }
    id
}

/// `x++` is `x + 1` only for a number. Each candidate counts as one until an input proves otherwise.
pub fn numbers(graph: &Graph) -> IndexVec<NodeId, bool> {
    use Operator::*;
    // These throw if only one operand is a BigInt.
    let is_arithmetic = |id: NodeId| {
        matches!(graph[id].operator, JSSubtract | JSMultiply | JSDivide | JSModulus)
            || matches!(graph[id].operator, JSBitwiseAnd | JSBitwiseOr | JSShiftLeft | JSShiftRight)
    };
    let is_always = |id: NodeId| match graph[id].operator {
        NumberConstant | JSToNumber | JSShiftRightLogical => true,
        SpeculativeNumberEqual | SpeculativeNumberLessThan | SpeculativeNumberLessThanOrEqual => {
            false
        }
        _ if is_arithmetic(id) => {
            graph[id].values().iter().any(|&input| graph[input].operator == NumberConstant)
        }
        operator => operator.family() == Family::Speculative && !operator.name().contains("BigInt"),
    };
    let follows_inputs = |id: NodeId| match graph[id].operator {
        Phi | LoopExitValue | JSToNumeric | JSIncrement | JSDecrement | JSNegate | JSAdd => true,
        _ => is_arithmetic(id) && !is_always(id),
    };
    let mut is_number: IndexVec<NodeId, bool> =
        graph.nodes.indices().map(|id| follows_inputs(id) || is_always(id)).collect();
    let uses = graph.uses();
    let mut pending: Vec<_> = graph.nodes.indices().filter(|&id| !is_number[id]).collect();
    while let Some(other) = pending.pop() {
        for edge in uses.of(other).iter().filter(|edge| follows_inputs(edge.user)) {
            let is_operand = edge.index < graph[edge.user].value_count
                && !super::terms::is_feedback_vector(&graph[other]);
            if is_operand && std::mem::replace(&mut is_number[edge.user], false) {
                pending.push(edge.user);
            }
        }
    }
    is_number
}
