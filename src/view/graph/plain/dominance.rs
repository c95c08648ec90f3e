//! Each block's immediate dominator, and its dominance frontier.
//!
//! The frontier is found as by Cooper, Harvey and Kennedy: a join is in that of every block from
//! one of its predecessors up to, but not including, its own immediate dominator.

use serde::Serialize;
use tsify::Tsify;

use super::Plain;
use crate::graph::placement::Dominators;

/// Other blocks are named by their indexes among these.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BlockDominance {
    pub name: String,
    pub head: u32,
    /// None for the entry, and for the exit of a function that never leaves.
    pub dominator: Option<u32>,
    pub frontier: Vec<u32>,
}

impl Plain {
    pub fn dominance(&self) -> Vec<BlockDominance> {
        let blocks = &self.diagram.blocks;
        let tree = Dominators::new(blocks);
        let mut all: Vec<_> = (blocks.iter_enumerated())
            .map(|(id, block)| BlockDominance {
                name: self.diagram.groups[id].name.clone(),
                head: block.head.raw(),
                dominator: (tree.parent(id).map(|it| it.raw()))
                    .filter(|_| !block.predecessors.is_empty()),
                frontier: Vec::new(),
            })
            .collect();
        for (join, block) in blocks.iter_enumerated() {
            for &predecessor in &block.predecessors {
                let above = std::iter::successors(Some(predecessor), |&it| tree.parent(it));
                for runner in above.take_while(|&it| Some(it) != tree.parent(join)) {
                    let frontier = &mut all[runner.index()].frontier;
                    if frontier.last() == Some(&join.raw()) {
                        break;
                    }
                    frontier.push(join.raw());
                }
            }
        }
        all
    }
}
