//! Whether a real `--trace-turbo` file holds the same first graph as ours.
//!
//! Inputs are ordered, so walking both graphs from End forces the only possible pairing of nodes.
//! It must be one to one, which also checks that the same nodes are shared.

use std::collections::{BTreeMap, VecDeque};

use index_vec::{IndexVec, index_vec};
use serde::Serialize;
use tsify::Tsify;

use super::divergence::first_divergence;
use super::essence::essence;
use super::read::{TheirNode, TurboFileError, first_phase};
use crate::graph::{Graph, NodeId};

pub fn compare(graph: &Graph, turbo_file: &str) -> Result<GraphComparison, TurboFileError> {
    let theirs = first_phase(turbo_file)?;
    let (&their_end, _) =
        theirs.iter().find(|(_, node)| node.opcode == "End").ok_or(TurboFileError::NoEnd)?;

    let mut partner: IndexVec<NodeId, Option<u32>> = index_vec![None; graph.nodes.len()];
    let mut claimed = BTreeMap::from([(their_end, graph.end)]);
    partner[graph.end] = Some(their_end);
    let mut pending = VecDeque::from([(graph.end, their_end)]);
    let mut differences = Vec::new();
    while let Some((id, their_id)) = pending.pop_front() {
        let other = theirs.get(&their_id).ok_or(TurboFileError::MissingNode(their_id))?;
        if let Some(reason) = own_difference(graph, id, their_id, other) {
            differences.push((false, id, reason));
            continue;
        }
        for (index, (&input, edge)) in graph[id].inputs.iter().zip(&other.inputs).enumerate() {
            match (partner[input], claimed.get(&edge.source)) {
                (None, None) => {
                    partner[input] = Some(edge.source);
                    claimed.insert(edge.source, input);
                    pending.push_back((input, edge.source));
                }
                (Some(paired), _) if paired == edge.source => {}
                _ => {
                    let (label, source) = (graph.label(id), edge.source);
                    let reason = format!(
                        "input {index} of {id} {label} is {input}, but V8's #{their_id} has #{source} there, which is not the same node"
                    );
                    differences.push((true, id, reason));
                }
            }
        }
    }
    let found = differences.into_iter().min().map(|(_, node, reason)| (node, reason));
    let first = found.map(|found| first_divergence(graph, &theirs).unwrap_or(found));
    Ok(GraphComparison {
        paired: claimed.len() as u32,
        difference: first.map(|(node, reason)| GraphDifference { node: node.raw(), reason }),
    })
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct GraphComparison {
    /// All the nodes, if there is no difference.
    pub paired: u32,
    pub difference: Option<GraphDifference>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct GraphDifference {
    /// One of our nodes.
    pub node: u32,
    pub reason: String,
}

fn own_difference(graph: &Graph, id: NodeId, their_id: u32, other: &TheirNode) -> Option<String> {
    let (ours, theirs) =
        (essence(graph.opcode(id), &graph.traced_title(id)), essence(&other.opcode, &other.title));
    if ours != theirs {
        return Some(format!("{id} is {ours}, where V8's #{their_id} is {theirs}"));
    }
    let our_kinds: Vec<_> = graph[id].edges().map(|(kind, _)| kind.name()).collect();
    let their_kinds: Vec<_> = other.inputs.iter().map(|edge| edge.r#type.as_str()).collect();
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
