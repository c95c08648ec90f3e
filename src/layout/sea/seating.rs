//! Gives each node a row in its block, below its inputs there, and a place in that row.

use index_vec::{IndexVec, index_vec};

use super::{OVERHANG, RAIL_GAP, Track, enters_on_rail, track};
use crate::graph::NodeId;
use crate::graph::placement::BlockId;
use crate::layout::flow::SIDE_PORT;
use crate::layout::{Diagram, EdgeKinds, Input, Role, wires};

const BOX_GAP: i32 = 12;
/// A row beside the rails takes no more boxes once it is this wide.
const FULL_ROW: i32 = 300;

/// A box's place in its block. `right` counts from the control rail, or beside it from the gutter.
#[derive(Clone, Copy)]
pub struct Seat {
    pub block: BlockId,
    pub row: i32,
    pub right: i32,
    pub width: i32,
    /// How many of its inputs arrive off the rails.
    pub ports: u32,
    pub track: Track,
    pub role: Role,
}

pub fn seat_all(diagram: &Diagram, kinds: EdgeKinds) -> IndexVec<NodeId, Option<Seat>> {
    let mut seating = Seating {
        diagram,
        kinds,
        seats: index_vec![None; diagram.nodes.len()],
        block: BlockId::new(0),
        next_rail_row: 0,
        beside: Vec::new(),
        first_open_row: 0,
    };
    for block in diagram.blocks.indices() {
        seating.fill(block);
    }
    seating.seats
}

struct Seating<'a> {
    diagram: &'a Diagram,
    kinds: EdgeKinds,
    seats: IndexVec<NodeId, Option<Seat>>,
    block: BlockId,
    next_rail_row: i32,
    /// The width taken in each row beside the rails, and the row below the last full one.
    beside: Vec<i32>,
    first_open_row: i32,
}

impl Seating<'_> {
    fn fill(&mut self, block: BlockId) {
        (self.block, self.next_rail_row, self.first_open_row) = (block, 0, 0);
        self.beside.clear();
        for &id in &self.diagram.groups[block].residents {
            let node = &self.diagram[id];
            if !node.is_folded() || (self.kinds.frame_state && self.diagram.uses.of(id).is_empty())
            {
                self.seat(id, i32::from(track(node) == Track::Beside));
            }
        }
    }

    /// Seats a node after the constants and frame states that it is the first to use. `lift` is
    /// how many rows above the next on the rails it may go. Frame states nest only a few deep.
    fn seat(&mut self, id: NodeId, lift: i32) {
        let node = &self.diagram[id];
        let mut row = (self.next_rail_row - lift).max(0);
        let mut ports = 0;
        // Rows beside the rails fill from the right, so the last input goes first.
        for (index, &Input { node: input, kind, .. }) in node.inputs.iter().enumerate().rev() {
            let is_drawn = self.kinds.has(kind);
            if is_drawn && self.seats[input].is_none() && self.diagram[input].is_folded() {
                self.seat(input, lift + 1);
            }
            if let Some(seat) = self.seats[input].filter(|seat| seat.block == self.block) {
                row = row.max(seat.row + 1);
            }
            ports +=
                u32::from(is_drawn && !enters_on_rail(node, index, track(&self.diagram[input])));
        }

        let text = wires::box_width(node);
        let (track, room) = (track(node), wires::ports_width(ports as i32));
        let (right, width) = match track {
            Track::Control => {
                (text.max(room + 2 * OVERHANG) - OVERHANG, text.max(room + 2 * OVERHANG))
            }
            Track::Effect => (OVERHANG - RAIL_GAP, text.max(room + OVERHANG)),
            Track::Both => {
                let right = SIDE_PORT + BOX_GAP;
                (right, text.max(room + RAIL_GAP + right))
            }
            Track::Beside => {
                row = row.max(self.first_open_row);
                (-self.take_room_beside(row, text.max(room)), text.max(room))
            }
        };
        if track != Track::Beside {
            self.next_rail_row = row + 1;
        }
        self.seats[id] =
            Some(Seat { block: self.block, row, right, width, ports, track, role: node.role });
    }

    /// Returns the width that was already taken.
    fn take_room_beside(&mut self, row: i32, width: i32) -> i32 {
        self.beside.resize(self.beside.len().max(row as usize + 1), 0);
        let taken = self.beside[row as usize];
        self.beside[row as usize] += width + BOX_GAP;
        if taken + width >= FULL_ROW {
            self.first_open_row = row + 1;
        }
        taken
    }
}
