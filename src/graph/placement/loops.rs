//! Finds the natural loops, and renumbers the blocks so that each loop's are consecutive.
//!
//! Inner loops go first. Each walks back from its back edges to its header, and steps over a
//! finished inner loop in one move, so a block is claimed once however deep the nesting.

use index_vec::{IndexVec, index_vec};

use super::{Block, BlockId, LoopId, NaturalLoop, blocks::renumber};
use crate::graph::NodeId;

/// The blocks are in topological order but for their back edges, before and after.
pub fn find_loops(
    blocks: &mut IndexVec<BlockId, Block>,
    block_of: &mut IndexVec<NodeId, BlockId>,
) -> IndexVec<LoopId, NaturalLoop> {
    let enclosing = enclosing_headers(blocks);

    // A loop takes its header's place in the order, and brings its blocks along.
    let mut size: IndexVec<BlockId, usize> = index_vec![1; blocks.len()];
    for (block, header) in enclosing.iter_enumerated().rev() {
        if let Some(header) = *header {
            size[header] += size[block];
        }
    }
    let mut order = vec![BlockId::new(0); blocks.len()];
    let mut next_outside = 0;
    let mut next_inside: IndexVec<BlockId, usize> = index_vec![0; blocks.len()];
    for (block, header) in enclosing.iter_enumerated() {
        let next = header.map_or(&mut next_outside, |header| &mut next_inside[header]);
        let place = std::mem::replace(next, *next + size[block]);
        order[place] = block;
        next_inside[block] = place + 1;
    }

    let mut loops: IndexVec<LoopId, NaturalLoop> = IndexVec::new();
    for (place, &block) in order.iter().enumerate() {
        let around = enclosing[block].and_then(|header| blocks[header].innermost_loop);
        blocks[block].innermost_loop = match is_header(blocks, block) {
            false => around,
            true => Some(loops.push(NaturalLoop {
                blocks: BlockId::new(place)..BlockId::new(place + size[block]),
                parent: around,
                depth: around.map_or(1, |parent| loops[parent].depth + 1),
            })),
        };
    }
    renumber(&order, blocks, block_of);
    loops
}

fn is_header(blocks: &IndexVec<BlockId, Block>, block: BlockId) -> bool {
    blocks[block].predecessors.last().is_some_and(|&from| from >= block)
}

/// For each block, the header of the innermost loop around it, other than its own.
fn enclosing_headers(blocks: &IndexVec<BlockId, Block>) -> IndexVec<BlockId, Option<BlockId>> {
    let mut enclosing = index_vec![None; blocks.len()];
    // A union-find forest: a claimed block leads to the outermost header found so far.
    let mut outermost: IndexVec<BlockId, BlockId> = blocks.indices().collect();
    let mut pending: Vec<BlockId> = Vec::new();
    for header in blocks.indices().rev().filter(|&block| is_header(blocks, block)) {
        pending.extend(&blocks[header].predecessors[1..]);
        while let Some(mut block) = pending.pop() {
            while outermost[block] != block {
                outermost[block] = outermost[outermost[block]];
                block = outermost[block];
            }
            if block > header {
                enclosing[block] = Some(header);
                outermost[block] = header;
                pending.extend(&blocks[block].predecessors);
            }
        }
    }
    enclosing
}
