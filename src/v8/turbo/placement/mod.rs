//! Puts the live nodes of any phase into basic blocks, to draw them.
//!
//! Turboshaft states its blocks, and [`sea`] finds those of a sea of nodes. Either way the file is
//! not trusted: the blocks are sorted, and checked to be reducible, which the layout relies on.

mod sea;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use super::TraceError;
use super::graph::PhaseGraph;
use crate::graph::NodeId;
use crate::graph::placement::{self, BlockId, Dominators};

/// The first is the entry. Every edge goes to a later block, but for a loop's back edges.
pub type Blocks = IndexVec<BlockId, Block>;

#[derive(Clone, Debug)]
pub struct Block {
    /// Turboshaft's own.
    pub number: Option<u32>,
    /// Never empty. In a sea of nodes, the first starts the block's control chain.
    pub nodes: Vec<NodeId>,
    /// The node that control leaves by.
    pub tail: NodeId,
    /// A loop's first enters it, and the others are back edges.
    pub predecessors: Vec<BlockId>,
    pub is_loop: bool,
}

pub fn place(graph: &PhaseGraph) -> Result<Blocks, TraceError> {
    if graph.is_turboshaft() { Ok(sorted(stated(graph)?)?.0) } else { sea::place(graph) }
}

fn damaged(what: &str) -> TraceError {
    TraceError::Damaged(what.to_owned())
}

fn stated(graph: &PhaseGraph) -> Result<Blocks, TraceError> {
    let ids: FxHashMap<_, _> =
        graph.blocks.iter().zip(0..).map(|(it, at)| (it.id, BlockId::new(at))).collect();
    let named = |number: Option<u32>| {
        number.and_then(|it| ids.get(&it).copied()).ok_or_else(|| damaged("a block is missing"))
    };
    let mut contents: IndexVec<BlockId, Vec<NodeId>> = index_vec![Vec::new(); graph.blocks.len()];
    for (id, node) in graph.live() {
        contents[named(node.block)?].push(id);
    }
    let blocks = graph.blocks.iter().zip(contents).map(|(block, nodes)| {
        Ok(Block {
            number: Some(block.id),
            tail: *nodes.last().ok_or_else(|| damaged("a block is empty"))?,
            nodes,
            predecessors: block
                .predecessors
                .iter()
                .map(|&it| named(Some(it)))
                .collect::<Result<_, _>>()?,
            is_loop: block.r#type == "LOOP",
        })
    });
    blocks.collect()
}

/// Keeps the given order as far as the edges allow. The first block is the entry.
fn sorted(blocks: Blocks) -> Result<(Blocks, Dominators), TraceError> {
    let tangled = || {
        damaged("its control flow has a cycle that is not a loop, or a part that is never entered")
    };
    let mut waiting: IndexVec<BlockId, usize> = index_vec![0; blocks.len()];
    let mut successors: IndexVec<BlockId, Vec<BlockId>> = index_vec![Vec::new(); blocks.len()];
    for (id, block) in blocks.iter_enumerated() {
        for &from in block.predecessors.iter().take(if block.is_loop { 1 } else { usize::MAX }) {
            waiting[id] += 1;
            successors[from].push(id);
        }
    }
    let entry = BlockId::new(0);
    let mut ready =
        BinaryHeap::from_iter(blocks[entry].predecessors.is_empty().then_some(Reverse(entry)));
    let (mut order, mut places) =
        (Blocks::new(), index_vec![entry; blocks.len()] as IndexVec<BlockId, _>);
    while let Some(Reverse(id)) = ready.pop() {
        places[id] = order.push(blocks[id].clone());
        for &to in &successors[id] {
            waiting[to] -= 1;
            ready.extend((waiting[to] == 0).then_some(Reverse(to)));
        }
    }
    if order.len() < blocks.len() {
        return Err(tangled());
    }
    order
        .iter_mut()
        .flat_map(|block| &mut block.predecessors)
        .for_each(|from| *from = places[*from]);

    let bare = order.iter().map(|block| {
        let mut bare = placement::Block::new(block.nodes[0], block.tail);
        bare.predecessors.extend(block.predecessors.iter().copied());
        bare
    });
    let dominators = Dominators::new(&bare.collect());
    for (id, block) in order.iter_enumerated().filter(|(_, block)| block.is_loop) {
        if !block.predecessors.iter().skip(1).all(|&from| dominators.dominates(id, from)) {
            return Err(tangled());
        }
    }
    Ok((order, dominators))
}
