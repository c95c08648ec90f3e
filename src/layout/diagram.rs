//! What there is to draw, as plain data: boxes with their text, edges, and basic blocks.
//!
//! A diagram knows no operator table, so Borescope's own graph and a phase read from one of V8's
//! traces are laid out and exported by the same code.

use std::borrow::Cow;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::graph::placement::{Block, BlockId, LoopId, NaturalLoop, find_loops};
use crate::graph::{EdgeKind, Family, NodeId, Uses};

pub struct Diagram {
    pub title: String,
    pub nodes: IndexVec<NodeId, Node>,
    /// In the same order as `blocks`.
    pub groups: IndexVec<BlockId, Group>,
    pub blocks: IndexVec<BlockId, Block>,
    pub loops: IndexVec<LoopId, NaturalLoop>,
    /// The block that each node is drawn in.
    pub homes: IndexVec<NodeId, BlockId>,
    pub uses: Uses,
    /// The whole of each detail that was cut.
    pub uncut: FxHashMap<NodeId, String>,
    /// The variables that a node is ever the value of.
    pub variables: FxHashMap<NodeId, Vec<String>>,
}

/// Its three texts have no control characters.
pub struct Node {
    /// The id that is shown, such as `n12`.
    pub name: String,
    pub opcode: Cow<'static, str>,
    /// May be empty. See [`shorten`](super::text::shorten).
    pub detail: String,
    pub wording: Wording,
    pub family: Family,
    pub role: Role,
    /// It takes or gives an effect.
    pub has_effect: bool,
    pub gives_control: bool,
    /// The function's end depends on it.
    pub is_reached: bool,
    /// The most room that its register tags ever take, in pixels.
    pub tags_width: i32,
    pub inputs: SmallVec<[Input; 6]>,
}

/// What a node's row says.
#[derive(PartialEq, Eq)]
pub enum Wording {
    /// Its name, opcode, detail and operands.
    Parts,
    Whole(String),
    /// It has no row.
    Omitted,
}

#[derive(Clone, Copy)]
pub struct Input {
    pub node: NodeId,
    pub kind: EdgeKind,
    /// The user's row mentions it.
    pub is_written: bool,
}

/// The few kinds of node that are drawn in a way of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// A constant or parameter, which is written at its uses.
    Inline,
    /// A frame state, or a part of one.
    FrameState,
    /// Of values or of effects.
    Phi,
    Start,
    End,
    Merge,
    /// Its first input enters the loop, and the others are back edges.
    Loop,
    /// Its second input only names the loop.
    LoopExit,
    /// It keeps a loop alive, and control never passes through it.
    Terminate,
    /// Where an exception arrives.
    Catch,
    /// It leaves by a throw or a deoptimization, so its path is not the main one.
    Abort,
}

/// One basic block's contents.
pub struct Group {
    pub name: String,
    /// In the order of drawing. The first is the head, which is neither inline nor a frame state.
    pub residents: Vec<NodeId>,
    /// The last node of its control chain.
    pub tail: NodeId,
    /// It only carries an exception on to a handler.
    pub is_unwinding: bool,
}

impl Diagram {
    /// The blocks' edges are the heads' control inputs that come from a tail. The caller ensures:
    ///
    /// - Every node lives in one group, and the first group is the entry.
    /// - Every edge goes to a later group but a back edge, which is not its head's first.
    /// - A loop is entered only at its header.
    /// - Among inline nodes and frame states, inputs make no cycle and nest only a few deep.
    pub fn new(title: String, nodes: IndexVec<NodeId, Node>, groups: Vec<Group>) -> Self {
        let mut groups = IndexVec::<BlockId, _>::from_vec(groups);
        let mut homes = index_vec![BlockId::new(0); nodes.len()];
        for (block, group) in groups.iter_enumerated() {
            group.residents.iter().for_each(|&node| homes[node] = block);
        }
        let mut blocks: IndexVec<BlockId, Block> =
            groups.iter().map(|group| Block::new(group.residents[0], group.tail)).collect();
        for to in blocks.indices() {
            for input in &nodes[blocks[to].head].inputs {
                let from = homes[input.node];
                if input.kind == EdgeKind::Control && blocks[from].tail == input.node {
                    blocks[to].predecessors.push(from);
                    blocks[from].successors.push(to);
                }
            }
        }
        let loops = find_loops(&mut blocks, &mut homes);
        groups.sort_by_key(|group| homes[group.tail]);
        let inputs = nodes.iter().map(|node| node.inputs.iter().map(|input| input.node));
        let uses = Uses::new(inputs);
        let (uncut, variables) = Default::default();
        Self { title, nodes, groups, blocks, loops, homes, uses, uncut, variables }
    }

    pub fn keep_uncut(&mut self, whole_detail: impl Fn(NodeId) -> String) {
        let cut = self.nodes.iter_enumerated().filter(|(_, node)| node.detail.ends_with('…'));
        self.uncut =
            cut.map(|(id, _)| (id, whole_detail(id).replace(char::is_control, "·"))).collect();
    }

    /// What an export writes at the right of a node.
    pub fn variable_of(&self, id: NodeId) -> Option<String> {
        let name = self.variables.get(&id)?.first()?;
        Some(super::text::shorten(name.clone()))
    }
}

impl std::ops::Index<NodeId> for Diagram {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl Node {
    pub fn is_inline(&self) -> bool {
        self.role == Role::Inline
    }

    /// It has no place of its own in the Blocks view.
    pub fn is_folded(&self) -> bool {
        matches!(self.role, Role::Inline | Role::FrameState) || self.wording == Wording::Omitted
    }

    pub fn edges(&self) -> impl Iterator<Item = (EdgeKind, NodeId)> {
        self.inputs.iter().map(|input| (input.kind, input.node))
    }

    /// The inputs that its row mentions.
    pub fn operands(&self) -> impl Iterator<Item = NodeId> {
        self.inputs.iter().filter(|input| input.is_written).map(|input| input.node)
    }
}
