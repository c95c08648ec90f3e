//! The first graph of a real `--trace-turbo` file.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::PHASE;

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
pub(super) struct TheirNode {
    id: u32,
    pub opcode: String,
    pub title: String,
    #[serde(skip)]
    pub inputs: Vec<TheirEdge>,
}

#[derive(Deserialize)]
pub(super) struct TheirEdge {
    pub source: u32,
    target: u32,
    index: u32,
    pub r#type: String,
}

/// Only this phase is parsed: the rest is megabytes, and is cut short when a compilation is.
pub(super) fn first_phase(file: &str) -> Result<BTreeMap<u32, TheirNode>, TurboFileError> {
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
