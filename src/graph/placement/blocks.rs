//! Cuts the control chains into basic blocks, and sorts these so that forward edges point down.

use index_vec::{IndexVec, index_vec};

use super::{Block, BlockId};
use crate::graph::{Graph, Node, NodeId, Operator};

/// `Terminate` only keeps a loop alive: control never passes through it.
pub fn is_on_chain(node: &Node) -> bool {
    match node.operator {
        Operator::End => true,
        Operator::Terminate => false,
        _ => node.traits.gives_control(),
    }
}

fn starts_block(node: &Node) -> bool {
    use Operator::*;
    match node.operator {
        Start | End | Loop | IfTrue | IfFalse | IfValue | IfDefault | IfSuccess | IfException => {
            true
        }
        Merge => node.inputs.len() != 1,
        _ => false,
    }
}

/// The blocks, and the block of each node on a control chain.
pub fn find(
    graph: &Graph,
    inputs_first: &[NodeId],
) -> (IndexVec<BlockId, Block>, IndexVec<NodeId, BlockId>) {
    let mut blocks: IndexVec<BlockId, Block> = IndexVec::new();
    let mut block_of = index_vec![BlockId::new(0); graph.nodes.len()];
    for &id in inputs_first.iter().filter(|&&id| is_on_chain(&graph[id])) {
        if starts_block(&graph[id]) {
            block_of[id] = blocks.push(Block::new(id, id));
        } else {
            block_of[id] = block_of[graph[id].controls()[0]];
            blocks[block_of[id]].tail = id;
        }
    }
    for block in blocks.indices() {
        for &control in graph[blocks[block].head].controls() {
            if is_on_chain(&graph[control]) {
                blocks[block].predecessors.push(block_of[control]);
                blocks[block_of[control]].successors.push(block);
            }
        }
    }
    let order = topological_order(graph, &blocks);
    renumber(&order, &mut blocks, &mut block_of);
    (blocks, block_of)
}

/// Among the topological orders, the one in which the builder finished the blocks, which is the
/// order of the bytecode.
fn topological_order(graph: &Graph, blocks: &IndexVec<BlockId, Block>) -> Vec<BlockId> {
    let entries = |block: &Block| match graph[block.head].operator {
        Operator::Loop => 1,
        _ => block.predecessors.len(),
    };
    let mut waiting: IndexVec<BlockId, usize> = blocks.iter().map(entries).collect();
    let mut finished: IndexVec<BlockId, usize> = blocks
        .iter()
        .map(|block| if block.head == graph.end { usize::MAX } else { block.tail.index() })
        .collect();
    let mut order: Vec<BlockId> = blocks.indices().filter(|&block| waiting[block] == 0).collect();
    let mut next = 0;
    while let Some(&block) = order.get(next) {
        next += 1;
        for &successor in &blocks[block].successors {
            // A header has stopped waiting by the time that its back edges arrive.
            if waiting[successor] > 0 {
                finished[successor] = finished[successor].max(finished[block]);
                waiting[successor] -= 1;
                if waiting[successor] == 0 {
                    order.push(successor);
                }
            }
        }
    }
    assert_eq!(order.len(), blocks.len(), "every control cycle must enter a Loop by a back edge");
    order.sort_by_key(|&block| finished[block]);
    order
}

/// Gives each block its index in `order` as its number.
pub fn renumber(
    order: &[BlockId],
    blocks: &mut IndexVec<BlockId, Block>,
    block_of: &mut IndexVec<NodeId, BlockId>,
) {
    let mut number: IndexVec<BlockId, BlockId> = blocks.indices().collect();
    for (index, &block) in order.iter().enumerate() {
        number[block] = BlockId::new(index);
    }
    *blocks = order.iter().map(|&block| blocks[block].clone()).collect();
    let edges =
        blocks.iter_mut().flat_map(|at| at.predecessors.iter_mut().chain(&mut at.successors));
    for block in edges.chain(block_of) {
        *block = number[*block];
    }
}
