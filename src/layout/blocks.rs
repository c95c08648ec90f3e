//! The Blocks view: each block is a box, with a row of text for each node that does something.
//!
//! Constants and parameters are written at their uses, and frame states are badges, so neither
//! gets a row. The rows' order is the effect chain, and only control edges are drawn.

use index_vec::IndexVec;

use super::flow::{Cell, Flow};
use super::text::{is_folded, text_width};
use super::{Drawing, Frame, Layout, Rect};
use crate::graph::placement::BlockId;
use crate::graph::{Graph, NodeId};

const ROW_HEIGHT: i32 = 20;
/// The first row is also the block's title bar.
const HEAD_HEIGHT: i32 = 24;
const BELOW_ROWS: i32 = 3;
const SPINE_INSET: i32 = 28;
const PADDING: i32 = 8;
/// At the right of a row: the block's name in the first, and in others a badge and register tags.
const NAME_ROOM: i32 = 44;
const BADGE_ROOM: i32 = 24;
const TAG_ROOM: i32 = 44;
/// Widths are rounded up to this, so that blocks of like size line up.
const WIDTH_STEP: u32 = 32;

pub fn draw(graph: &Graph, layout: &Layout) -> Drawing {
    let rows = |block: BlockId| {
        layout.homes.residents[block].iter().copied().filter(|&node| !is_folded(&graph[node]))
    };
    let cells: IndexVec<BlockId, Cell> = layout
        .placement
        .blocks
        .indices()
        .map(|block| measure(graph, layout, rows(block)))
        .collect();
    let flow = Flow::new(graph, &layout.placement, &cells);

    let mut drawing = Drawing::new(graph);
    for (block, cell) in cells.iter_enumerated() {
        let (origin, head) = (flow.origins[block], layout.placement.blocks[block].head);
        let (x, mut y, width) = (origin.x - cell.left, origin.y, cell.left + cell.right);
        drawing.blocks.push(Frame { block, head, rect: Rect { x, y, width, height: cell.height } });
        for node in rows(block) {
            let height = if node == head { HEAD_HEIGHT } else { ROW_HEIGHT };
            drawing.boxes[node] = Some(Rect { x, y, width, height });
            y += height;
        }
    }
    flow.draw(graph, &layout.placement, &mut drawing);
    drawing
}

fn measure(graph: &Graph, layout: &Layout, rows: impl Iterator<Item = NodeId>) -> Cell {
    let (mut width, mut height) = (0, 0);
    for (index, node) in rows.enumerate() {
        let (room, grown) = match index {
            0 => (NAME_ROOM, HEAD_HEIGHT),
            1 => (BADGE_ROOM + TAG_ROOM, ROW_HEIGHT + BELOW_ROWS),
            _ => (BADGE_ROOM + TAG_ROOM, ROW_HEIGHT),
        };
        width = width.max(PADDING + text_width(layout.labels.row_columns(graph, node)) + room);
        height += grown;
    }
    let width = (width as u32).next_multiple_of(WIDTH_STEP) as i32;
    Cell { left: SPINE_INSET, right: width - SPINE_INSET, height }
}
