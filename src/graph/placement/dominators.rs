//! The dominator tree of a reducible graph whose blocks are in topological order.
//!
//! Back edges do not affect it, so one pass is enough: a block's parent is the lowest common
//! ancestor of its forward predecessors. As in Turboshaft, each block also has a skew-binary jump
//! pointer, which keeps that search logarithmic when a handler joins a long chain of calls.

use index_vec::{IndexVec, index_vec};

use super::{Block, BlockId};

#[derive(Clone, Debug)]
pub struct Dominators {
    tree: IndexVec<BlockId, Entry>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    parent: BlockId,
    jump: BlockId,
    depth: u32,
    /// Its subtree is the `size` blocks from `preorder` on.
    preorder: u32,
    size: u32,
}

impl Dominators {
    pub fn new(blocks: &IndexVec<BlockId, Block>) -> Self {
        let root = BlockId::new(0);
        let leaf = Entry { parent: root, jump: root, depth: 0, preorder: 0, size: 1 };
        let mut this = Self { tree: index_vec![leaf] };
        for (id, block) in blocks.iter_enumerated().skip(1) {
            let forward = block.predecessors.iter().copied().filter(|&from| from < id);
            // Only `End` can lack predecessors, in a function that never stops.
            let parent = forward.reduce(|a, b| this.common_ancestor(a, b)).unwrap_or(root);
            let above = this.tree[parent];
            let far = this.tree[above.jump];
            let equal_hops = above.depth - far.depth == far.depth - this.tree[far.jump].depth;
            let jump = if equal_hops { far.jump } else { parent };
            this.tree.push(Entry { parent, jump, depth: above.depth + 1, ..leaf });
        }
        this.number_subtrees();
        this
    }

    pub fn parent(&self, block: BlockId) -> Option<BlockId> {
        (block.index() > 0).then(|| self.tree[block].parent)
    }

    pub fn dominates(&self, dominator: BlockId, block: BlockId) -> bool {
        let Entry { preorder, size, .. } = self.tree[dominator];
        (preorder..preorder + size).contains(&self.tree[block].preorder)
    }

    pub fn common_ancestor(&self, mut a: BlockId, mut b: BlockId) -> BlockId {
        let tree = &self.tree;
        if tree[a].depth < tree[b].depth {
            (a, b) = (b, a);
        }
        while tree[a].depth > tree[b].depth {
            let overshoots = tree[tree[a].jump].depth < tree[b].depth;
            a = if overshoots { tree[a].parent } else { tree[a].jump };
        }
        while a != b {
            (a, b) = match tree[a].jump == tree[b].jump {
                true => (tree[a].parent, tree[b].parent),
                false => (tree[a].jump, tree[b].jump),
            };
        }
        a
    }

    fn number_subtrees(&mut self) {
        let tree = &mut self.tree;
        for block in tree.indices().skip(1).rev() {
            let Entry { parent, size, .. } = tree[block];
            tree[parent].size += size;
        }
        let mut numbered: IndexVec<BlockId, u32> = index_vec![1; tree.len()];
        for block in tree.indices().skip(1) {
            let Entry { parent, size, .. } = tree[block];
            tree[block].preorder = tree[parent].preorder + numbered[parent];
            numbered[parent] += size;
        }
    }
}
