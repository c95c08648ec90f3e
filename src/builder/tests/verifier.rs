//! The verifier refuses a real graph that is broken in each of the ways that it knows.

use super::captured::captures;
use super::verified;
use crate::graph::Operator::{self, *};
use crate::graph::verify::verify;
use crate::graph::{Graph, NodeId};

fn first(graph: &Graph, operator: Operator) -> NodeId {
    graph.nodes.position(|node| node.operator == operator).unwrap()
}

#[test]
fn each_invariant_can_fail() {
    let sum = captures().into_iter().find(|capture| capture.function.name == "sum").unwrap();
    let sound = verified(&sum.function, &sum.options);
    let fault = |user, index: usize, input| {
        let mut graph = sound.clone();
        graph.nodes[first(&sound, user)].inputs[index] = first(&sound, input);
        verify(&graph).unwrap_err()
    };
    assert!(fault(JSAdd, 0, Branch).contains("gives no value"));
    assert!(fault(JSAdd, 4, StateValues).contains("frame state is something else"));
    assert!(fault(JSAdd, 5, JSLoadProperty).contains("effect chain"));
    assert!(fault(JSAdd, 6, JSLoadProperty).contains("control forks"));
    assert!(fault(Return, 1, JSAdd).contains("does not dominate"));

    let mut graph = sound.clone();
    let phi = &mut graph.nodes[first(&sound, Phi)];
    phi.inputs.remove(0);
    phi.value_count -= 1;
    assert!(verify(&graph).unwrap_err().contains("number of value inputs"));
}
