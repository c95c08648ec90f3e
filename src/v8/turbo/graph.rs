//! One phase's graph, in either of V8's two forms.
//!
//! A *sea of nodes* keeps a node's id from phase to phase, and also lists the dead nodes that still
//! use live ones. *Turboshaft* has basic blocks, numbers its operations afresh whenever a phase
//! copies the graph, and gives their parameters in the `turboshaft_custom_data` entries that follow.

use index_vec::IndexVec;
use serde::{Deserialize, Serialize};

use super::sources::Position;
use super::{MAX_NODES, TraceError};
use crate::graph::{EdgeKind, NodeId};

/// The number that V8 gives a node, written `#12`. A [`NodeId`] is its index in one phase.
pub type Number = u32;

#[derive(Debug, Default)]
pub struct PhaseGraph {
    /// In order of number. Every input is one of them.
    pub nodes: IndexVec<NodeId, Node>,
    /// Turboshaft's, in the file's order. A sea of nodes has none.
    pub blocks: Vec<Block>,
}

#[derive(Debug, Default)]
pub struct Node {
    pub number: Number,
    pub opcode: String,
    /// The opcode with its parameters, as V8 prints them.
    pub title: String,
    /// Whether `End` reaches it.
    pub is_live: bool,
    pub inputs: Vec<(EdgeKind, NodeId)>,
    pub value_outputs: u32,
    pub gives_effect: bool,
    pub gives_control: bool,
    pub r#type: Option<String>,
    pub representation: Option<String>,
    pub position: Option<Position>,
    pub origin: Origin,
    pub block: Option<u32>,
}

/// How a node came to be. A phase that changes it in place leaves this alone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Origin {
    pub node_id: Option<i64>,
    pub bytecode_position: Option<i64>,
    pub reducer: String,
    pub phase: String,
}

#[derive(Debug, Deserialize, Serialize)]
pub struct Block {
    pub id: u32,
    /// `BLOCK`, `MERGE` or `LOOP`.
    pub r#type: String,
    pub predecessors: Vec<u32>,
}

impl Origin {
    pub fn node(&self) -> Option<Number> {
        self.node_id?.try_into().ok()
    }

    pub fn offset(&self) -> Option<u32> {
        self.bytecode_position?.try_into().ok()
    }
}

impl Node {
    /// What the title has between its brackets.
    pub fn parameters(&self) -> &str {
        let rest = self.title.strip_prefix(&self.opcode).unwrap_or_default();
        let inside = rest.strip_prefix('[').unwrap_or(rest);
        inside.strip_suffix(']').unwrap_or(inside)
    }

    pub fn inputs_of(&self, kind: EdgeKind) -> impl Iterator<Item = NodeId> {
        self.inputs.iter().filter(move |input| input.0 == kind).map(|input| input.1)
    }
}

impl PhaseGraph {
    pub fn is_turboshaft(&self) -> bool {
        !self.blocks.is_empty()
    }

    pub fn find(&self, number: Number) -> Option<NodeId> {
        self.nodes.binary_search_by_key(&number, |node| node.number).ok()
    }

    pub fn find_live(&self, number: Number) -> Option<NodeId> {
        self.find(number).filter(|&id| self.nodes[id].is_live)
    }

    pub fn position_of(&self, number: Number) -> Option<Position> {
        self.nodes[self.find(number)?].position
    }

    pub fn live(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        self.nodes.iter_enumerated().filter(|(_, node)| node.is_live)
    }

    /// `custom` has the name and the JSON of each entry of custom data.
    pub(super) fn read<'a>(
        json: &str,
        custom: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, TraceError> {
        let WithData::<Written> { data: Written { mut nodes, mut edges, blocks } } =
            serde_json::from_str(json)?;
        if nodes.len() > MAX_NODES {
            return Err(TraceError::TooManyNodes(nodes.len()));
        }
        nodes.sort_by_key(|node| node.id);
        if let Some(pair) = nodes.windows(2).find(|pair| pair[0].id == pair[1].id) {
            return Err(TraceError::Damaged(format!("two nodes are #{}", pair[0].id)));
        }
        let mut graph = Self { nodes: nodes.into_iter().map(Node::from).collect(), blocks };

        // Turboshaft's edges have no index, and are in order.
        edges.sort_by_key(|edge| (edge.target, edge.index));
        for WrittenEdge { source, target, r#type, .. } in edges {
            let missing = |number| {
                TraceError::Damaged(format!("an edge ends at #{number}, which is not there"))
            };
            let [source, target] =
                [source, target].map(|it| graph.find(it).ok_or_else(|| missing(it)));
            let (source, target) = (source?, target?);
            let takes_state = graph.nodes[source].opcode == "FrameState";
            let kind = match r#type {
                Some(WrittenKind::Context) => EdgeKind::Context,
                Some(WrittenKind::FrameState) => EdgeKind::FrameState,
                Some(WrittenKind::Effect) => EdgeKind::Effect,
                Some(WrittenKind::Control) => EdgeKind::Control,
                None if takes_state => EdgeKind::FrameState,
                _ => EdgeKind::Value,
            };
            graph.nodes[target].inputs.push((kind, source));
        }
        custom.for_each(|(name, json)| graph.add_custom_data(name, json));
        Ok(graph)
    }

    /// The graph is of use without it, so data that cannot be read is left out.
    fn add_custom_data(&mut self, name: &str, json: &str) {
        let set: fn(&mut Node, String) = match name {
            "Properties" => |node, value| node.title = format!("{}{value}", node.opcode),
            "Types" => |node, value| node.r#type = Some(value),
            "Representations" => |node, value| {
                let names = value.trim_matches(['[', ']']);
                node.representation = (!names.is_empty()).then(|| names.to_owned());
            },
            _ => return,
        };
        let rows = serde_json::from_str::<WithData<Vec<CustomRow>>>(json);
        for CustomRow { key, value } in rows.into_iter().flat_map(|rows| rows.data) {
            if let Some(id) = self.find(key) {
                set(&mut self.nodes[id], value);
            }
        }
    }
}

#[derive(Deserialize)]
pub(super) struct WithData<T> {
    pub data: T,
}

#[derive(Deserialize)]
struct Written {
    nodes: Vec<WrittenNode>,
    edges: Vec<WrittenEdge>,
    #[serde(default)]
    blocks: Vec<Block>,
}

#[derive(Deserialize)]
struct WrittenNode {
    id: Number,
    title: String,
    opcode: Option<String>,
    live: Option<bool>,
    /// `2 v 1 eff 1 ctrl in, 1 v 1 eff 0 ctrl out`
    #[serde(default)]
    opinfo: String,
    r#type: Option<String>,
    #[serde(rename = "sourcePosition")]
    position: Option<Position>,
    #[serde(default)]
    origin: Origin,
    block_id: Option<u32>,
}

#[derive(Deserialize)]
struct WrittenEdge {
    source: Number,
    target: Number,
    #[serde(default)]
    index: u32,
    r#type: Option<WrittenKind>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum WrittenKind {
    Context,
    FrameState,
    Effect,
    Control,
    #[serde(other)]
    Value,
}

#[derive(Deserialize)]
struct CustomRow {
    key: Number,
    value: String,
}

impl From<WrittenNode> for Node {
    fn from(node: WrittenNode) -> Self {
        let outputs = node.opinfo.split_once("in, ").unwrap_or_default().1;
        let mut counts = outputs.split(' ').step_by(2).map(|count| count.parse().unwrap_or(0));
        let mut count = || counts.next().unwrap_or(0);
        Self {
            number: node.id,
            opcode: node.opcode.unwrap_or_else(|| node.title.clone()),
            title: node.title,
            is_live: node.live.unwrap_or(true),
            inputs: Vec::new(),
            value_outputs: count(),
            gives_effect: count() > 0,
            gives_control: count() > 0,
            r#type: node.r#type,
            representation: None,
            position: node.position,
            origin: node.origin,
            block: node.block_id,
        }
    }
}
