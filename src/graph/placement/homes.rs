//! The block to draw each node in: the one that the builder was filling when it made the node.
//!
//! Placement hoists a floating node as far as its inputs allow, which would draw the test of
//! `if (a0)` at the top of the function. A node's home dominates all its uses, and the blocks
//! between were begun after the node was made. So climb from its first use to the first older block.

use index_vec::{IndexVec, index_vec};

use super::{BlockId, Placement};
use crate::graph::{Graph, NodeId, Operator, Use};

pub struct Homes {
    /// In order of creation, so a block fills from the top as the steps go by.
    pub residents: IndexVec<BlockId, Vec<NodeId>>,
}

impl Homes {
    pub fn new(graph: &Graph, placement: &Placement) -> Self {
        let uses = graph.uses();
        let mut of: IndexVec<NodeId, BlockId> =
            graph.nodes.indices().map(|node| placement.block_of(node)).collect();
        for &id in placement.order().iter().rev() {
            // A constant or parameter serves the whole function, and stays in the first block.
            let floats = graph[id].controls().is_empty()
                && id != graph.start
                && !graph[id].operator.is_constant_or_parameter();
            let Some(&Use { user, index }) = uses.of(id).first().filter(|_| floats) else {
                continue;
            };
            let mut home = match graph[user].operator {
                Operator::Phi | Operator::EffectPhi => {
                    let join = &graph[graph[user].controls()[0]];
                    placement.block_of(join.inputs[index as usize])
                }
                _ => of[user],
            };
            while placement.blocks[home].head > id
                && home > of[id]
                && let Some(dominator) = placement.immediate_dominator(home)
            {
                home = dominator;
            }
            of[id] = home;
        }

        let mut residents: IndexVec<BlockId, Vec<NodeId>> =
            index_vec![Vec::new(); placement.blocks.len()];
        for (block, nodes) in residents.iter_mut_enumerated() {
            nodes.reserve(placement.nodes(block).len());
            nodes.push(placement.blocks[block].head);
        }
        for (id, &home) in of.iter_enumerated() {
            if id != placement.blocks[home].head {
                residents[home].push(id);
            }
        }
        Self { residents }
    }
}
