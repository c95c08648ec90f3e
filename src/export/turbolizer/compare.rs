//! Whether a real `--trace-turbo` file holds the same first graph as ours.
//!
//! Inputs are ordered, so walking both graphs from End forces the only possible pairing of nodes.
//! It must be one to one, which also checks that the same nodes are shared. The walk goes on past a
//! difference, so as to report the one that was built first: the later ones usually follow from it.

use std::collections::{BTreeMap, VecDeque};

use index_vec::{IndexVec, index_vec};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::PHASE;
use super::essence::essence;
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
    let first = differences.into_iter().min();
    Ok(GraphComparison {
        paired: claimed.len() as u32,
        difference: first.map(|(_, node, reason)| GraphDifference { node: node.raw(), reason }),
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

#[derive(Debug, thiserror::Error)]
pub enum TurboFileError {
    #[error(
        "the file has no {PHASE} phase, so it is not a TurboFan trace of a JavaScript function"
    )]
    NoPhase,
    #[error("the file's first graph is damaged: {0}")]
    Damaged(#[from] serde_json::Error),
    #[error("the file's first graph has no End node")]
    NoEnd,
    #[error("the file's first graph has an edge at #{0}, but no such node")]
    MissingNode(u32),
}

#[derive(Deserialize)]
struct Data {
    nodes: Vec<TheirNode>,
    edges: Vec<TheirEdge>,
}

#[derive(Deserialize)]
struct TheirNode {
    id: u32,
    opcode: String,
    title: String,
    #[serde(skip)]
    inputs: Vec<TheirEdge>,
}

#[derive(Deserialize)]
struct TheirEdge {
    source: u32,
    target: u32,
    index: u32,
    r#type: String,
}

/// Only this phase is parsed: the rest is megabytes, and is cut short when a compilation is.
fn first_phase(file: &str) -> Result<BTreeMap<u32, TheirNode>, TurboFileError> {
    let (_, phase) = file.split_once(&format!("\"{PHASE}\"")).ok_or(TurboFileError::NoPhase)?;
    let (_, data) = phase.split_once("\"data\"").ok_or(TurboFileError::NoPhase)?;
    // V8 leaves control characters in strings unescaped, which JSON forbids.
    let data = data
        .trim_start_matches([' ', ':'])
        .replace(|c: char| c < ' ' && !c.is_ascii_whitespace(), "\u{fffd}");
    let Data { nodes, edges } = Data::deserialize(&mut serde_json::Deserializer::from_str(&data))?;

    let mut nodes: BTreeMap<_, _> = nodes.into_iter().map(|node| (node.id, node)).collect();
    for edge in edges {
        let inputs = &mut nodes
            .get_mut(&edge.target)
            .ok_or(TurboFileError::MissingNode(edge.target))?
            .inputs;
        inputs.insert(inputs.partition_point(|earlier| earlier.index <= edge.index), edge);
    }
    Ok(nodes)
}

fn own_difference(graph: &Graph, id: NodeId, their_id: u32, other: &TheirNode) -> Option<String> {
    let (ours, theirs) =
        (essence(graph.opcode(id), &graph.title(id)), essence(&other.opcode, &other.title));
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
