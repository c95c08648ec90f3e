//! Whether V8's first graph is the same as ours.
//!
//! Inputs are ordered, so walking both graphs from End forces the only possible pairing of nodes.
//! It must be one to one, which also checks that the same nodes are shared.

mod cause;
mod divergence;
mod essence;
#[cfg(test)]
pub mod tests;

use std::collections::{BTreeMap, VecDeque};

use index_vec::{IndexVec, index_vec};

pub use cause::{Cause, Ours};
pub use essence::{essence, without_addresses};

use super::TraceError;
use super::graph::{Node, PhaseGraph};
use crate::graph::{Graph, NodeId};
use divergence::first_divergence;

pub fn compare(graph: &Graph, theirs: &PhaseGraph) -> Result<Comparison, TraceError> {
    let their_end = theirs.nodes.position(|node| node.opcode == "End");
    let their_end = their_end.ok_or(TraceError::Damaged("it has no End node".into()))?;

    let mut partner: IndexVec<NodeId, Option<NodeId>> = index_vec![None; graph.nodes.len()];
    let mut claimed = BTreeMap::from([(their_end, graph.end)]);
    partner[graph.end] = Some(their_end);
    let mut pending = VecDeque::from([(graph.end, their_end)]);
    let mut differences = Vec::new();
    while let Some((id, their_id)) = pending.pop_front() {
        let other = &theirs.nodes[their_id];
        if let Some(reason) = own_difference(graph, id, other) {
            differences.push((false, id, reason));
            continue;
        }
        for (index, (&input, &(_, source))) in
            graph[id].inputs.iter().zip(&other.inputs).enumerate()
        {
            match (partner[input], claimed.get(&source)) {
                (None, None) => {
                    partner[input] = Some(source);
                    claimed.insert(source, input);
                    pending.push_back((input, source));
                }
                (Some(paired), _) if paired == source => {}
                _ => {
                    let (label, their_id) = (graph.label(id), other.number);
                    let source = theirs.nodes[source].number;
                    let reason = format!(
                        "input {index} of {id} {label} is {input}, but V8's #{their_id} has #{source} there, which is not the same node"
                    );
                    differences.push((true, id, reason));
                }
            }
        }
    }
    let found = differences.into_iter().min().map(|(_, node, reason)| (node, reason));
    let first = found.map(|found| first_divergence(graph, theirs).unwrap_or(found));
    Ok(Comparison {
        paired: claimed.len() as u32,
        difference: first.map(|(node, reason)| Difference { node, reason }),
    })
}

#[derive(Clone, Debug)]
pub struct Comparison {
    /// All the nodes, if there is no difference.
    pub paired: u32,
    pub difference: Option<Difference>,
}

#[derive(Clone, Debug)]
pub struct Difference {
    /// One of our nodes.
    pub node: NodeId,
    pub reason: String,
}

fn own_difference(graph: &Graph, id: NodeId, other: &Node) -> Option<String> {
    let their_id = other.number;
    let (ours, theirs) =
        (essence(graph.opcode(id), &graph.traced_title(id)), essence(&other.opcode, &other.title));
    if ours != theirs {
        return Some(format!("{id} is {ours}, where V8's #{their_id} is {theirs}"));
    }
    let our_kinds: Vec<_> = graph[id].edges().map(|(kind, _)| kind.name()).collect();
    let their_kinds: Vec<_> = other.inputs.iter().map(|(kind, _)| kind.name()).collect();
    (our_kinds != their_kinds).then(|| {
        let (our_kinds, their_kinds) = (tally(&our_kinds), tally(&their_kinds));
        format!(
            "the inputs of {id} {ours} are {our_kinds}, where V8's #{their_id} has {their_kinds}"
        )
    })
}

fn tally(kinds: &[&str]) -> String {
    let groups: Vec<_> =
        kinds.chunk_by(|a, b| a == b).map(|run| format!("{} {}", run.len(), run[0])).collect();
    if groups.is_empty() { "none".to_owned() } else { groups.join(", ") }
}
