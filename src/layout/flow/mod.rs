//! Arranges basic blocks as a flowchart, and routes the control edges between them.
//!
//! ```text
//!        B0
//!     +--|-------------+
//!     |+>B1------------|-+     The main path runs straight down a *spine*, and other arms
//!     || B2----+       | |     go to its right. A loop is a frame, with its back edge on
//!     || B3    B4      | |     the left and its main exit below.
//!     || B5<---+       | |
//!     |+-+             | |
//!     +----------------+ |
//!        B6<-------------+
//! ```
//!
//! 1. [`outline`] picks each block's main successor, and gives it a *layer*.
//! 2. [`columns`] packs paths from left to right, with a *lane* for edges that skip layers.
//! 3. [`channels`] gives sideways edges a *track* in the *channel* between two layers.
//!
//! An edge moves sideways only in a channel, and crosses a layer only in room reserved for it, so
//! it never meets a block. Long edges have no dummy nodes, so the cost does not grow with their length.

mod channels;
mod columns;
mod outline;
mod skyline;

use index_vec::IndexVec;
use smallvec::SmallVec;

use super::{Diagram, Drawing, Frame, Point, Rect, Shape};
use crate::graph::placement::{BlockId, LoopId};
use crate::graph::{EdgeKind, NodeId};

/// How far right of the spine a block's other successors leave it.
pub const SIDE_PORT: i32 = 32;

/// The room that a block needs, measured from its spine.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    pub left: i32,
    pub right: i32,
    pub height: i32,
}

pub struct Flow {
    width: i32,
    height: i32,
    /// Where each block's spine meets its top.
    pub origins: IndexVec<BlockId, Point>,
    frames: IndexVec<LoopId, Rect>,
    /// For each block, a route from each predecessor.
    routes: IndexVec<BlockId, Vec<Route>>,
}

type Route = SmallVec<[Point; 6]>;

impl Flow {
    pub fn new(diagram: &Diagram, cells: &IndexVec<BlockId, Cell>) -> Self {
        let outline = outline::Outline::new(diagram);
        let columns = columns::Columns::new(diagram, &outline, cells);
        channels::connect(diagram, &outline, &columns, cells)
    }

    /// Adds the loops and the control edges between blocks to a drawing that has its boxes.
    pub fn draw(mut self, diagram: &Diagram, drawing: &mut Drawing) {
        (drawing.width, drawing.height) = (self.width, self.height);
        for (natural, &rect) in diagram.loops.iter().zip(&self.frames) {
            let block = natural.header();
            drawing.loops.push(Frame { block, head: diagram.blocks[block].head, rect });
        }
        for (block, routes) in diagram.blocks.iter().zip(&mut self.routes) {
            let is_entry = |&(_, (kind, input)): &(usize, (EdgeKind, NodeId))| {
                kind == EdgeKind::Control && diagram.blocks[diagram.homes[input]].tail == input
            };
            let entries = diagram[block.head].edges().enumerate().filter(is_entry);
            for ((index, (_, tail)), route) in entries.zip(routes) {
                // Where boxes stand apart, the edge starts at the tail's, which may not be the last.
                if let Some(rect) = drawing.boxes[tail].filter(|_| drawing.blocks.is_empty()) {
                    route[0].y = rect.bottom();
                }
                drawing
                    .add_edge(block.head, index, Shape::Route, |all| all.extend_from_slice(route));
            }
        }
    }
}
