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
use crate::graph::placement::BlockId;
use crate::graph::{EdgeKind, NodeId};
use seating::Seat;
use wiring::Wiring;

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
fn enters_on_rail(diagram: &Diagram, user: &Node, index: usize) -> bool {
    match user.inputs[index].kind {
        _ if track(&diagram[user.inputs[index].node]) == Track::Beside => false,
        EdgeKind::Control => !is_pin(user, index),
        EdgeKind::Effect => track(user) != Track::Beside,
        _ => false,
    }
}

pub fn draw(diagram: &Diagram, kinds: EdgeKinds) -> Drawing {
    let seats = seating::seat_all(diagram, kinds);
    let seated = || seats.iter_enumerated().filter_map(|(id, seat)| Some((id, (*seat)?)));
    let is_beside = |id: NodeId| track(&diagram[id]) == Track::Beside;

    // One width for all blocks, so that the gutter runs straight through them.
    let on_rails = seated().filter(|&(id, _)| !is_beside(id));
    let rails_width = on_rails.map(|(_, seat)| seat.width - seat.right).max().unwrap_or(0);
    let left_of = |id, seat: Seat| {
        seat.width - seat.right + if is_beside(id) { rails_width + GUTTER } else { 0 }
    };
    let mut cells: IndexVec<BlockId, Cell> = index_vec![Cell::default(); diagram.blocks.len()];
    for (id, seat) in seated() {
        let cell = &mut cells[seat.block];
        cell.left = cell.left.max(left_of(id, seat)).max(rails_width + GUTTER);
        cell.right = cell.right.max(seat.right);
        cell.height = cell.height.max(seat.row * ROW_PITCH + BOX_HEIGHT);
    }
    let flow = Flow::new(diagram, &cells);

    let mut drawing = Drawing::new(diagram);
    let mut rails = index_vec![0; diagram.nodes.len()];
    for (id, seat) in seated() {
        let origin = flow.origins[seat.block];
        let (x, y) = (origin.x - left_of(id, seat), origin.y + seat.row * ROW_PITCH);
        drawing.boxes[id] = Some(Rect { x, y, width: seat.width, height: BOX_HEIGHT });
        rails[id] = origin.x;
    }
    flow.draw(diagram, &mut drawing);
    if !kinds.has(EdgeKind::Control) {
        drawing.edges.clear();
    }
    Wiring { diagram, kinds, rails }.draw(&mut drawing);
    drawing
}
