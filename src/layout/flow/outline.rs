//! Decides what goes below what, before anything has a size.
//!
//! The function and each loop body is a *region*, arranged on its own. A region's *items* are its
//! blocks and the loops directly inside it, so that a whole loop moves as one tall block.

use std::cmp::Reverse;

use index_vec::{IndexVec, index_vec};
use smallvec::SmallVec;

use crate::graph::placement::{BlockId, LoopId};
use crate::layout::{Diagram, Role};

index_vec::define_index_type! {
    /// The blocks, then the loops.
    pub struct ItemId = u32;
}

pub struct Outline {
    pub items: IndexVec<ItemId, Item>,
    pub layer_count: usize,
    block_count: usize,
}

#[derive(Clone, Default)]
pub struct Item {
    /// Its first and last layers.
    pub top: usize,
    pub bottom: usize,
    /// The forward edges to other items of its region, from the last to the first.
    pub exits: SmallVec<[(BlockId, BlockId); 2]>,
    /// The successor to draw straight below: not a handler or a throw, and with the most code after.
    pub main: Option<BlockId>,
}

/// The main path from a block to the end of its region.
#[derive(Clone, Copy, Default)]
struct Path {
    /// It does not end by throwing or deoptimizing.
    is_normal: bool,
    nodes: usize,
}

impl Outline {
    pub fn new(diagram: &Diagram) -> Self {
        let block_count = diagram.blocks.len();
        let items = index_vec![Item::default(); block_count + diagram.loops.len()];
        let mut outline = Self { items, layer_count: 0, block_count };
        outline.choose_main_successors(diagram);
        outline.assign_layers(diagram);
        outline
    }

    pub fn block(&self, block: BlockId) -> ItemId {
        ItemId::new(block.index())
    }

    pub fn whole_loop(&self, id: LoopId) -> ItemId {
        ItemId::new(self.block_count + id.index())
    }

    pub fn layer(&self, block: BlockId) -> usize {
        self.items[self.block(block)].top
    }

    /// The item that a forward edge to `block` enters, and the region that it lies in.
    pub fn entered(&self, diagram: &Diagram, block: BlockId) -> (ItemId, Option<LoopId>) {
        match diagram.blocks[block].innermost_loop {
            Some(id) if diagram.loops[id].header() == block => {
                (self.whole_loop(id), diagram.loops[id].parent)
            }
            region => (self.block(block), region),
        }
    }

    /// The item that a forward edge leaves, in the region of its target.
    fn left(&self, diagram: &Diagram, from: BlockId, to: BlockId) -> ItemId {
        let (_, region) = self.entered(diagram, to);
        let mut item = self.block(from);
        let mut around = diagram.blocks[from].innermost_loop;
        while let Some(id) = around.filter(|_| around != region) {
            item = self.whole_loop(id);
            around = diagram.loops[id].parent;
        }
        item
    }

    fn choose_main_successors(&mut self, diagram: &Diagram) {
        let mut paths: IndexVec<BlockId, Path> = index_vec![Path::default(); self.block_count];
        for (id, block) in diagram.blocks.iter_enumerated().rev() {
            for &to in block.successors.iter().filter(|&&to| to > id) {
                let item = self.left(diagram, id, to);
                self.items[item].exits.push((id, to));
            }
            let throws = diagram[block.tail].role == Role::Abort;
            paths[id] = Path { is_normal: !throws, nodes: diagram.groups[id].residents.len() };

            let (own, (entered, _)) = (self.block(id), self.entered(diagram, id));
            for item in std::iter::once(own).chain((entered != own).then_some(entered)) {
                let rank = |&&(from, to): &&(BlockId, BlockId)| {
                    // A loop's exits differ in size only by the loops that they leave.
                    let ignored = if item == own { 0 } else { diagram.groups[to].residents.len() };
                    let head = diagram[diagram.blocks[to].head].role;
                    let Path { is_normal, nodes } = paths[to];
                    (head != Role::Catch, is_normal, nodes - ignored, Reverse((from, to)))
                };
                let main = self.items[item].exits.iter().max_by_key(rank).map(|&(_, to)| to);
                self.items[item].main = main;
                if let Some(after) = main.map(|main| paths[main]) {
                    paths[id].is_normal &= after.is_normal;
                    paths[id].nodes += after.nodes;
                }
            }
        }
    }

    /// Each block goes as high as its predecessors allow, and a loop's main exit below the loop.
    fn assign_layers(&mut self, diagram: &Diagram) {
        let mut layers: IndexVec<BlockId, usize> = index_vec![0; self.block_count];
        for (id, block) in diagram.blocks.iter_enumerated() {
            let is_end = id == diagram.blocks.last_idx();
            let layer = if is_end { self.layer_count } else { layers[id] };
            self.layer_count = self.layer_count.max(layer + 1);
            for &to in &block.successors {
                layers[to] = layers[to].max(layer + 1);
            }
            for item in [self.block(id), self.entered(diagram, id).0] {
                (self.items[item].top, self.items[item].bottom) = (layer, layer);
            }

            let (mut around, mut bottom) = (block.innermost_loop, layer);
            while let Some(natural) = around {
                let item = self.whole_loop(natural);
                let item = &mut self.items[item];
                item.bottom = item.bottom.max(bottom);
                if diagram.loops[natural].blocks.end != id + 1 {
                    break;
                }
                if let Some(exit) = item.main {
                    layers[exit] = layers[exit].max(item.bottom + 1);
                }
                (around, bottom) = (diagram.loops[natural].parent, item.bottom);
            }
        }
    }
}
