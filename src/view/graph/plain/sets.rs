//! Each block's use, def, live-in and live-out sets, over the names in the rows.
//!
//! ```text
//! in(B)  = use(B) ∪ (out(B) − def(B))
//! out(B) = the in(S) of each successor, and the operands that its φs take from B
//! ```
//!
//! A name has one definition, so nothing is iterated: it is live on every path back from a use to
//! that. Parameters are defined in the entry.

use index_vec::{IndexVec, index_vec};
use serde::Serialize;
use tsify::Tsify;

use super::{Look, Plain};
use crate::graph::NodeId;
use crate::graph::placement::BlockId;

/// Of node ids, in order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BlockSets {
    /// Read here and defined elsewhere. A φ's operand is read on its edge, and so is not among them.
    pub uses: Vec<u32>,
    pub defs: Vec<u32>,
    pub live_in: Vec<u32>,
    pub live_out: Vec<u32>,
}

#[derive(Clone, Copy)]
enum Read {
    In(BlockId),
    AtEndOf(BlockId),
}

impl Plain {
    pub fn block_sets(&self) -> Vec<BlockSets> {
        let (blocks, homes) = (&self.diagram.blocks, &self.diagram.homes);
        let mut sets: IndexVec<BlockId, _> = index_vec![BlockSets::default(); blocks.len()];
        for (id, mut pending) in self.reads().into_iter_enumerated() {
            let home = homes[id];
            // Names are added in order, so a set that has this one ends with it.
            let add = |set: &mut Vec<u32>| {
                let is_new = set.last() != Some(&id.raw());
                set.extend(is_new.then_some(id.raw()));
                is_new
            };
            if !pending.is_empty() || (self.has_row(id) && !self.names[id].is_empty()) {
                add(&mut sets[home].defs);
            }
            while let Some(read) = pending.pop() {
                let (block, is_needed) = match read {
                    Read::In(block) => (block, block != home && add(&mut sets[block].uses)),
                    Read::AtEndOf(block) => (block, add(&mut sets[block].live_out)),
                };
                if is_needed && block != home && add(&mut sets[block].live_in) {
                    pending.extend(blocks[block].predecessors.iter().copied().map(Read::AtEndOf));
                }
            }
        }
        sets.raw
    }

    fn reads(&self) -> IndexVec<NodeId, Vec<Read>> {
        let mut reads = index_vec![Vec::new(); self.rows.len()];
        for user in self.rows.indices().filter(|&id| self.has_row(id)) {
            let home = self.diagram.homes[user];
            for piece in self.operands(user).filter(|piece| piece.look == Look::Operand) {
                reads[piece.node].push(match piece.input {
                    Some(index) => Read::AtEndOf(self.diagram.blocks[home].predecessors[index]),
                    None => Read::In(home),
                });
            }
        }
        reads
    }
}
