//! Gives every block and long edge its x.
//!
//! A *strand* follows main successors until it meets an item that is already placed, and is drawn
//! on one vertical line, as far left as it fits. The arms that branch from it come next, lowest
//! first, so that an outer `else` goes around an inner one without crossing it. All the edges that
//! skip layers to reach one block share a lane, placed after the last of their sources.

use index_vec::{IndexVec, index_vec};

use super::outline::{ItemId, Outline};
use super::skyline::Skyline;
use super::{Cell, SIDE_PORT};
use crate::graph::placement::{BlockId, LoopId};
use crate::layout::Diagram;
use crate::layout::MARGIN;

const BLOCK_GAP: i32 = 28;
const LANE_GAP: i32 = 16;
/// Between a loop's frame and its contents. The left side also holds the back edge.
pub const LOOP_LEFT: i32 = 30;
const LOOP_RIGHT: i32 = 16;

pub struct Columns {
    pub width: i32,
    /// Each item's spine, and its extent on either side.
    pub spines: IndexVec<ItemId, i32>,
    pub extents: IndexVec<ItemId, Cell>,
    pub arrivals: IndexVec<BlockId, Arrivals>,
}

/// How the forward edges to one block get there.
#[derive(Clone, Default)]
pub struct Arrivals {
    /// The predecessor on the same strand, whose edge is a straight line.
    pub above: Option<BlockId>,
    pub lane: Option<Lane>,
    sources_left: usize,
}

#[derive(Clone, Copy)]
pub struct Lane {
    pub x: i32,
    top: usize,
}

impl Columns {
    pub fn new(diagram: &Diagram, outline: &Outline, cells: &IndexVec<BlockId, Cell>) -> Self {
        let mut extents: IndexVec<ItemId, Cell> = cells.iter().copied().collect();
        extents.resize(outline.items.len(), Cell::default());
        let mut arrivals = index_vec![Arrivals::default(); cells.len()];
        for &(_, to) in outline.items.iter().flat_map(|item| &item.exits) {
            arrivals[to].sources_left += 1;
        }
        let spines = index_vec![0; extents.len()];
        let mut packer = Packer {
            diagram,
            outline,
            placed: index_vec![false; extents.len()],
            columns: Self { width: 0, spines, extents, arrivals },
            skyline: Skyline::default(),
            extent: Cell::default(),
        };

        for (id, natural) in diagram.loops.iter_enumerated().rev() {
            let Cell { left, right, .. } = packer.pack_region(&[outline.block(natural.header())]);
            packer.columns.extents[outline.whole_loop(id)] =
                Cell { left: left + LOOP_LEFT, right: right + LOOP_RIGHT, height: 0 };
        }
        // `End` is a root of its own if the function never stops.
        let roots = [BlockId::new(0), cells.last_idx()].map(|block| outline.block(block));
        let whole = packer.pack_region(&roots);

        let mut columns = packer.columns;
        columns.width = whole.left + whole.right + 2 * MARGIN;
        columns.make_absolute(diagram, outline, whole.left + MARGIN);
        columns
    }

    /// Each region was packed with its own spine at zero.
    fn make_absolute(&mut self, diagram: &Diagram, outline: &Outline, first_spine: i32) {
        let origin = |spines: &IndexVec<ItemId, i32>, region: Option<LoopId>| {
            region.map_or(first_spine, |id| spines[outline.whole_loop(id)])
        };
        for (id, natural) in diagram.loops.iter_enumerated() {
            let shift = origin(&self.spines, natural.parent);
            self.spines[outline.whole_loop(id)] += shift;
        }
        for (id, block) in diagram.blocks.iter_enumerated() {
            let shift = origin(&self.spines, block.innermost_loop);
            self.spines[outline.block(id)] += shift;
            if let Some(lane) = &mut self.arrivals[id].lane {
                lane.x += origin(&self.spines, outline.entered(diagram, id).1);
            }
        }
    }
}

/// Where the edge from one block to another leaves, relative to the spine.
pub fn port(outline: &Outline, from: BlockId, to: BlockId) -> i32 {
    if outline.items[outline.block(from)].main == Some(to) { 0 } else { SIDE_PORT }
}

struct Packer<'a> {
    diagram: &'a Diagram,
    outline: &'a Outline,
    columns: Columns,
    placed: IndexVec<ItemId, bool>,
    /// Of the region being packed.
    skyline: Skyline,
    extent: Cell,
}

impl Packer<'_> {
    fn pack_region(&mut self, roots: &[ItemId]) -> Cell {
        self.skyline = Skyline::default();
        let mut pending: Vec<(ItemId, i32)> = roots.iter().rev().map(|&root| (root, 0)).collect();
        while let Some((first, leftmost)) = pending.pop() {
            let strand = self.claim_strand(first);
            let x = self.place_strand(&strand, leftmost);
            for &item in &strand {
                self.lead_edges_from(item, x);
                let arms = self.outline.items[item].exits.iter().rev();
                let arms = arms.map(|&(_, to)| self.outline.entered(self.diagram, to).0);
                pending
                    .extend(arms.filter(|&arm| !self.placed[arm]).map(|arm| (arm, x + SIDE_PORT)));
            }
        }
        std::mem::take(&mut self.extent)
    }

    fn claim_strand(&mut self, first: ItemId) -> Vec<ItemId> {
        let mut strand = Vec::new();
        let mut next = Some(first).filter(|&item| !self.placed[item]);
        while let Some(id) = next.take() {
            self.placed[id] = true;
            strand.push(id);
            let item = &self.outline.items[id];
            let Some(&(from, to)) = item.exits.iter().find(|&&(_, to)| item.main == Some(to))
            else {
                break;
            };
            next = Some(self.outline.entered(self.diagram, to).0).filter(|&at| !self.placed[at]);
            // A loop's exit must go around the rest of the loop.
            if next.is_some() && id == self.outline.block(from) {
                self.columns.arrivals[to].above = Some(from);
            }
        }
        strand
    }

    fn place_strand(&mut self, strand: &[ItemId], leftmost: i32) -> i32 {
        let items = &self.outline.items;
        let layers = |item: ItemId| items[item].top..items[item].bottom + 1;
        let gaps = || strand.windows(2).map(|pair| layers(pair[0]).end..layers(pair[1]).start);

        let beside_items = strand.iter().map(|&item| {
            self.skyline.edge(layers(item)) + BLOCK_GAP + self.columns.extents[item].left
        });
        let beside_gaps = gaps().map(|gap| self.skyline.edge(gap) + LANE_GAP);
        let x = beside_items.chain(beside_gaps).fold(leftmost, i32::max);

        for gap in gaps() {
            self.skyline.cover(gap, x);
        }
        for &item in strand {
            let Cell { left, right, .. } = self.columns.extents[item];
            self.columns.spines[item] = x;
            self.skyline.cover(layers(item), x + right);
            self.extent.left = self.extent.left.max(left - x);
            self.extent.right = self.extent.right.max(x + right);
        }
        x
    }

    fn lead_edges_from(&mut self, item: ItemId, spine: i32) {
        for &(from, to) in &self.outline.items[item].exits {
            let arrivals = &mut self.columns.arrivals[to];
            let (top, end) = (self.outline.layer(from) + 1, self.outline.layer(to));
            if top < end && arrivals.above != Some(from) {
                let x = spine + port(self.outline, from, to);
                let lane = arrivals.lane.get_or_insert(Lane { x, top });
                *lane = Lane { x: lane.x.max(x), top: lane.top.min(top) };
            }
            arrivals.sources_left -= 1;
            if let Some(lane) = arrivals.lane.as_mut().filter(|_| arrivals.sources_left == 0) {
                lane.x = lane.x.max(self.skyline.edge(lane.top..end) + LANE_GAP);
                self.skyline.cover(lane.top..end, lane.x);
                self.extent.right = self.extent.right.max(lane.x);
            }
        }
    }
}
