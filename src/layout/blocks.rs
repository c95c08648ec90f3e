//! The Blocks view: each block is a box, with a row of text for each node that does something.
//!
//! Constants and parameters are written at their uses, and frame states are badges, so neither
//! gets a row. The rows' order is the effect chain, and only control edges are drawn.

use index_vec::IndexVec;

use super::flow::{Cell, Flow};
use super::text::{NAME_ROOM, row_columns, text_width};
use super::{Diagram, Drawing, Frame, Rect};
use crate::graph::NodeId;
use crate::graph::placement::BlockId;

const ROW_HEIGHT: i32 = 20;
/// The first row is also the block's title bar.
const HEAD_HEIGHT: i32 = 24;
const BELOW_ROWS: i32 = 3;
const SPINE_INSET: i32 = 28;
const PADDING: i32 = 8;
/// At the right of every row but the first: a badge and register tags.
const BADGE_ROOM: i32 = 24;
const TAG_ROOM: i32 = 44;
/// Widths are rounded up to this, so that blocks of like size line up.
const WIDTH_STEP: u32 = 32;

pub fn draw(diagram: &Diagram) -> Drawing {
    let rows = |block: BlockId| {
        diagram.groups[block].residents.iter().copied().filter(|&node| !diagram[node].is_folded())
    };
    let cells: IndexVec<BlockId, Cell> =
        diagram.blocks.indices().map(|block| measure(diagram, rows(block))).collect();
    let flow = Flow::new(diagram, &cells);

    let mut drawing = Drawing::new(diagram);
    for (block, cell) in cells.iter_enumerated() {
        let (origin, head) = (flow.origins[block], diagram.blocks[block].head);
        let (x, mut y, width) = (origin.x - cell.left, origin.y, cell.left + cell.right);
        drawing.blocks.push(Frame { block, head, rect: Rect { x, y, width, height: cell.height } });
        for node in rows(block) {
            let height = if node == head { HEAD_HEIGHT } else { ROW_HEIGHT };
            drawing.boxes[node] = Some(Rect { x, y, width, height });
            y += height;
        }
    }
    flow.draw(diagram, &mut drawing);
    drawing
}

fn measure(diagram: &Diagram, rows: impl Iterator<Item = NodeId>) -> Cell {
    let (mut width, mut height) = (0, 0);
    for (index, node) in rows.enumerate() {
        let node = &diagram[node];
        let tags = node.tags_width;
        let (room, grown) = match index {
            0 => (NAME_ROOM + tags, HEAD_HEIGHT),
            1 => (BADGE_ROOM + TAG_ROOM.max(tags), ROW_HEIGHT + BELOW_ROWS),
            _ => (BADGE_ROOM + TAG_ROOM.max(tags), ROW_HEIGHT),
        };
        width = width.max(PADDING + text_width(row_columns(diagram, node)) + room);
        height += grown;
    }
    let width = (width as u32).next_multiple_of(WIDTH_STEP) as i32;
    Cell { left: SPINE_INSET, right: width - SPINE_INSET, height }
}
