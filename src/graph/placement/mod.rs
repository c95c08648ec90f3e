//! Puts every node of a sea of nodes into a basic block.
//!
//! The control nodes alone give the blocks, their dominators and their loops. A node with a control
//! input is *pinned* to that input's block. Any other node *floats*, and goes to the earliest block
//! where all its inputs exist, so a floating node lies in a loop only if it depends on that loop.
//!
//! V8's counterpart is `Scheduler`. It goes on to sink floating nodes towards their uses, and it
//! starts a block at every `Merge`; here a `Merge` with one input continues its predecessor's block.
//!
//! The graph must be reducible, as the builder's always is: a `Loop`'s first input enters it, and
//! its other inputs are the only back edges.

mod blocks;
mod dominators;
mod homes;
mod loops;
#[cfg(test)]
pub mod tests;

use std::ops::Range;

use index_vec::{IndexVec, index_vec};
use smallvec::SmallVec;

use super::{Graph, Node, NodeId, Operator};
pub use dominators::Dominators;
pub use homes::Homes;
pub use loops::find_loops;

index_vec::define_index_type! {
    /// Every edge but a back edge goes to a higher number, and a loop's blocks are consecutive.
    pub struct BlockId = u32;
    DISPLAY_FORMAT = "B{}";
    DEBUG_FORMAT = "B{}";
}

index_vec::define_index_type! {
    /// In order of header, so a loop comes before those inside it.
    pub struct LoopId = u32;
}

#[derive(Clone, Debug)]
pub struct Placement {
    /// The first holds `Start`, and the last holds `End` alone.
    pub blocks: IndexVec<BlockId, Block>,
    /// A `Loop` node that no back edge reaches is not among them.
    pub loops: IndexVec<LoopId, NaturalLoop>,
    dominators: Dominators,
    block_of: IndexVec<NodeId, BlockId>,
    /// All nodes, block by block.
    order: Vec<NodeId>,
}

#[derive(Clone, Debug)]
pub struct Block {
    /// The first and last nodes of its control chain.
    pub head: NodeId,
    pub tail: NodeId,
    /// In the order of the head's control inputs, and so of its phis' inputs.
    pub predecessors: SmallVec<[BlockId; 4]>,
    pub successors: SmallVec<[BlockId; 4]>,
    pub innermost_loop: Option<LoopId>,
    nodes: Range<u32>,
}

/// The blocks from which a back edge can be reached without passing the header. An arm that
/// returns or throws is therefore outside the loop, wherever its bytecode is.
#[derive(Clone, Debug)]
pub struct NaturalLoop {
    /// The header, then the rest, inner loops included.
    pub blocks: Range<BlockId>,
    pub parent: Option<LoopId>,
    /// 1 for an outermost loop.
    pub depth: u32,
}

impl Block {
    /// With no edges yet.
    pub fn new(head: NodeId, tail: NodeId) -> Self {
        let (predecessors, successors) = (SmallVec::new(), SmallVec::new());
        Self { head, tail, predecessors, successors, innermost_loop: None, nodes: 0..0 }
    }
}

impl NaturalLoop {
    pub fn header(&self) -> BlockId {
        self.blocks.start
    }

    pub fn contains(&self, block: BlockId) -> bool {
        self.blocks.contains(&block)
    }
}

impl Placement {
    pub fn new(graph: &Graph) -> Self {
        let inputs_first = inputs_first(graph);
        let (mut blocks, mut block_of) = blocks::find(graph, &inputs_first);
        let loops = find_loops(&mut blocks, &mut block_of);
        let dominators = Dominators::new(&blocks);
        place_other_nodes(graph, &inputs_first, &blocks, &mut block_of);

        let order = order_in_blocks(graph, &inputs_first, &mut blocks, &block_of);
        Self { blocks, loops, dominators, block_of, order }
    }

    pub fn block_of(&self, node: NodeId) -> BlockId {
        self.block_of[node]
    }

    /// The head, its phis, the rest with inputs before users, and last any branch or exit.
    pub fn nodes(&self, block: BlockId) -> &[NodeId] {
        let range = &self.blocks[block].nodes;
        &self.order[range.start as usize..range.end as usize]
    }

    /// All nodes, block by block. Only back edges lead from a later node to an earlier one.
    pub fn order(&self) -> &[NodeId] {
        &self.order
    }

    pub fn loop_of(&self, node: NodeId) -> Option<LoopId> {
        self.blocks[self.block_of[node]].innermost_loop
    }

    /// None for the first block.
    pub fn immediate_dominator(&self, block: BlockId) -> Option<BlockId> {
        self.dominators.parent(block)
    }

    /// In constant time. A block dominates itself.
    pub fn dominates(&self, dominator: BlockId, block: BlockId) -> bool {
        self.dominators.dominates(dominator, block)
    }
}

/// The inputs that must be ordered before a node. Every cycle passes through a join, whose inputs
/// belong to earlier blocks or to back edges.
fn prerequisites(node: &Node) -> &[NodeId] {
    match node.operator {
        Operator::Phi | Operator::EffectPhi => node.controls(),
        Operator::Merge if node.inputs.len() == 1 => &node.inputs,
        Operator::Merge | Operator::Loop | Operator::End => &[],
        _ => &node.inputs,
    }
}

/// Creation order, except that an input made after its user, as a lazy frame state is, comes first.
fn inputs_first(graph: &Graph) -> Vec<NodeId> {
    let mut order = Vec::with_capacity(graph.nodes.len());
    let mut seen: IndexVec<NodeId, bool> = index_vec![false; graph.nodes.len()];
    let mut path = Vec::new();
    for root in graph.nodes.indices() {
        if !std::mem::replace(&mut seen[root], true) {
            path.push((root, prerequisites(&graph[root]).iter()));
        }
        while let Some((node, inputs)) = path.last_mut() {
            if let Some(&input) = inputs.find(|&&input| !seen[input]) {
                seen[input] = true;
                path.push((input, prerequisites(&graph[input]).iter()));
            } else {
                order.push(*node);
                path.pop();
            }
        }
    }
    order
}

fn place_other_nodes(
    graph: &Graph,
    inputs_first: &[NodeId],
    blocks: &IndexVec<BlockId, Block>,
    block_of: &mut IndexVec<NodeId, BlockId>,
) {
    // The result of a call that may throw exists only on its `IfSuccess` side.
    let mut result_in = block_of.clone();
    for (id, block) in blocks.iter_enumerated() {
        if graph[block.head].operator == Operator::IfSuccess {
            result_in[graph[block.head].controls()[0]] = id;
        }
    }
    for &id in inputs_first.iter().filter(|&&id| !blocks::is_on_chain(&graph[id])) {
        let node = &graph[id];
        // The inputs' blocks all dominate the node, so the deepest has the highest number.
        block_of[id] = match node.controls().first() {
            Some(&control) => block_of[control],
            None => {
                node.inputs.iter().map(|&input| result_in[input]).max().unwrap_or(BlockId::new(0))
            }
        };
        result_in[id] = block_of[id];
    }
}

/// A counting sort by block, and within a block by head, phis, body and terminator.
fn order_in_blocks(
    graph: &Graph,
    inputs_first: &[NodeId],
    blocks: &mut IndexVec<BlockId, Block>,
    block_of: &IndexVec<NodeId, BlockId>,
) -> Vec<NodeId> {
    const SECTIONS: usize = 4;
    let section = |id: NodeId| {
        let block = &blocks[block_of[id]];
        let within = match graph[id].operator {
            _ if id == block.head => 0,
            Operator::Phi | Operator::EffectPhi if graph[id].controls() == [block.head] => 1,
            Operator::Return | Operator::Throw | Operator::Deoptimize => 3,
            Operator::Branch | Operator::Switch => 3,
            _ if id == block.tail && block.successors.len() > 1 => 3,
            _ => 2,
        };
        block_of[id].index() * SECTIONS + within
    };
    let sections: Vec<usize> = inputs_first.iter().map(|&id| section(id)).collect();
    let mut starts = vec![0; blocks.len() * SECTIONS + 1];
    for section in &sections {
        starts[section + 1] += 1;
    }
    for index in 1..starts.len() {
        starts[index] += starts[index - 1];
    }
    for (index, block) in blocks.iter_mut().enumerate() {
        block.nodes = starts[index * SECTIONS]..starts[(index + 1) * SECTIONS];
    }
    let mut order = vec![graph.start; inputs_first.len()];
    for (&id, &section) in inputs_first.iter().zip(&sections) {
        order[starts[section] as usize] = id;
        starts[section] += 1;
    }
    order
}
