//! The Sea of nodes view: a box for each node, and a line for each edge.
//!
//! ```text
//!                  effect control
//!    (n15 0)           |   [Loop]        Two rails run down each block. A node on one chain
//!    [Phi]    [EffectPhi]   |            sits on that rail and clears the other, and a node on
//!       \     [Checkpoint]  |            both spans both. The rest go on the left: a phi below
//!        `--> [JSLessThan     ]          its join, and a constant or frame state just above
//!                      |   [Branch]      its first use. Most values run down the gutter between.
//! ```

mod grid;
mod lanes;
mod seating;
mod wiring;

use index_vec::{IndexVec, index_vec};

use super::flow::{Cell, Flow};
use super::tone::is_pin;
use super::wires::{BOX_HEIGHT, ROW_GAP};
use super::{Diagram, Drawing, EdgeKinds, Node, Rect, Role};
use crate::graph::EdgeKind;
use crate::graph::placement::BlockId;
use seating::Seat;
use wiring::{Place, Wiring};

const ROW_PITCH: i32 = BOX_HEIGHT + ROW_GAP;
/// How far left of the control rail the effect rail is.
const RAIL_GAP: i32 = 32;
/// How far a box on one rail reaches towards the other.
const OVERHANG: i32 = 20;
/// Room for lanes, between the boxes on the rails and those beside them.
const GUTTER: i32 = 8 * grid::LANE_GAP;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Track {
    Control,
    Effect,
    Both,
    Beside,
}

#[inline(always)]
fn track(node: &Node) -> Track {
    match (node.has_effect, node.gives_control) {
        _ if node.role == Role::End => Track::Control,
        _ if node.role == Role::Terminate => Track::Beside,
        (true, true) => Track::Both,
        (true, false) => Track::Effect,
        (false, true) => Track::Control,
        (false, false) => Track::Beside,
    }
}

/// Whether an input is the chain that passes through the node, and so arrives on its rail.
#[inline(always)]
fn enters_on_rail(user: &Node, index: usize, from: Track) -> bool {
    match user.inputs[index].kind {
        _ if from == Track::Beside => false,
        EdgeKind::Control => !is_pin(user, index),
        EdgeKind::Effect => track(user) != Track::Beside,
        _ => false,
    }
}

pub fn draw(diagram: &Diagram, kinds: EdgeKinds) -> Drawing {
    let seats = seating::seat_all(diagram, kinds);

    // One width for all blocks, so that the gutter runs straight through them.
    let mut rails_width = 0;
    for seat in &seats {
        if let Some(seat) = seat
            && seat.track != Track::Beside
        {
            rails_width = rails_width.max(seat.width - seat.right);
        }
    }
    let left_of = |seat: &Seat| {
        seat.width - seat.right + if seat.track == Track::Beside { rails_width + GUTTER } else { 0 }
    };
    let narrowest = Cell { left: rails_width + GUTTER, ..Cell::default() };
    let mut cells: IndexVec<BlockId, Cell> = index_vec![narrowest; diagram.blocks.len()];
    for seat in &seats {
        let Some(seat) = seat else { continue };
        let cell = &mut cells[seat.block];
        cell.left = cell.left.max(left_of(seat));
        cell.right = cell.right.max(seat.right);
        cell.height = cell.height.max(seat.row * ROW_PITCH + BOX_HEIGHT);
    }
    let flow = Flow::new(diagram, &cells);

    let mut drawing = Drawing::new(diagram);
    let mut places = index_vec![None; seats.len()];
    for (id, seat) in seats.iter_enumerated() {
        let Some(seat @ Seat { ports, track, role, .. }) = *seat else { continue };
        let origin = flow.origins[seat.block];
        let (x, y) = (origin.x - left_of(&seat), origin.y + seat.row * ROW_PITCH);
        let rect = Rect { x, y, width: seat.width, height: BOX_HEIGHT };
        drawing.boxes[id] = Some(rect);
        places[id] = Some(Place { rect, rail: origin.x, ports, track, role });
    }
    flow.draw(diagram, &mut drawing);
    if !kinds.has(EdgeKind::Control) {
        drawing.edges.clear();
    }
    Wiring { diagram, kinds, places }.draw(&mut drawing);
    drawing
}
