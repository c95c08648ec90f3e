//! Draws every edge of the Sea of nodes but the control edges between blocks.

use std::ops::Range;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::lanes::{Course, Wire};
use super::{OVERHANG, RAIL_GAP, Track, enters_on_rail, lanes, track};
use crate::graph::{EdgeKind, NodeId};
use crate::layout::{Diagram, Drawing, EdgeKinds, Rect, Role, Shape, point, wires};

/// The lengths past which an edge is far. A constant's name says as much as a line to it.
const FAR: i32 = 1400;
const FAR_FROM_CONSTANT: i32 = 200;

pub struct Wiring<'a> {
    pub diagram: &'a Diagram,
    pub kinds: EdgeKinds,
    /// The x of the control rail in each node's block.
    pub rails: IndexVec<NodeId, i32>,
    pub rails_width: i32,
}

impl Wiring<'_> {
    pub fn draw(&self, drawing: &mut Drawing) {
        let mut all = Vec::new();
        // Blocks come in order from the top, so this is the nearest box above on each effect rail.
        let mut last_on_rail = FxHashMap::default();
        for &user in self.diagram.groups.iter().flat_map(|group| &group.residents) {
            let effect_above = match track(&self.diagram[user]) {
                Track::Effect | Track::Both => last_on_rail.insert(self.rails[user], user),
                Track::Control | Track::Beside => None,
            };
            self.plan_inputs(user, effect_above, drawing, &mut all);
        }
        for (wire, lane) in all.iter().zip(lanes::assign(&all)) {
            let is_far = matches!(wire.course, Course::Far(_));
            let shape = if is_far { Shape::FarCurve } else { Shape::Curve };
            drawing.add_edge(
                wire.user,
                wire.index,
                shape,
                &wires::wire(wire.start, lane, wire.end),
            );
        }
    }

    fn plan_inputs(
        &self,
        user: NodeId,
        effect_above: Option<NodeId>,
        drawing: &Drawing,
        all: &mut Vec<Wire>,
    ) {
        let Some(target) = drawing.boxes[user] else { return };
        let (node, diagram) = (&self.diagram[user], self.diagram);
        let is_head = diagram.blocks[diagram.homes[user]].head == user;
        let drawn = || node.edges().enumerate().filter(|(_, (kind, _))| self.kinds.has(*kind));
        let on_rail = |index| enters_on_rail(self.diagram, node, index);
        let port_count = drawn().filter(|&(index, _)| !on_rail(index)).count();
        let mut ports = wires::ports(self.port_area(user, target), port_count);

        for (index, (kind, input)) in drawn() {
            let is_routed = is_head && kind == EdgeKind::Control && on_rail(index);
            let Some(source) = drawing.boxes[input].filter(|_| !is_routed) else { continue };
            let port = if on_rail(index) { self.rail(user, kind) } else { ports.next() };
            let start = point(self.outlet(input, kind, source), source.bottom());
            let end = point(port.unwrap_or(target.x), target.y);
            let follows_rail = match kind {
                EdgeKind::Control => self.diagram.homes[input] == self.diagram.homes[user],
                EdgeKind::Effect => effect_above == Some(input),
                _ => false,
            };
            let length = (end.y - start.y).abs() + (end.x - start.x).abs() / 3;
            let course = if !follows_rail && length > self.longest(user, index) {
                Course::Far(self.gutter(input, user))
            } else if follows_rail || wires::is_short(start, end) {
                Course::Direct
            } else {
                Course::Gutter(self.gutter(input, user))
            };
            all.push(Wire { user, index, start, end, course });
        }
    }

    /// How long an edge may be and still be worth a line. Some only keep the graph's books.
    fn longest(&self, user: NodeId, index: usize) -> i32 {
        let node = &self.diagram[user];
        let input = &self.diagram[node.inputs[index].node];
        match (input.role, node.inputs[index].kind) {
            (Role::Loop, _) if node.role == Role::LoopExit => 0,
            (Role::Terminate, _) => 0,
            (Role::Start, EdgeKind::Value | EdgeKind::FrameState) => 0,
            _ if input.is_inline() => FAR_FROM_CONSTANT,
            _ => FAR,
        }
    }

    fn rail(&self, node: NodeId, kind: EdgeKind) -> Option<i32> {
        match kind {
            _ if track(&self.diagram[node]) == Track::Beside => None,
            EdgeKind::Control => Some(self.rails[node]),
            EdgeKind::Effect => Some(self.rails[node] - RAIL_GAP),
            _ => None,
        }
    }

    /// The part of a box's top where the inputs that are not on a rail arrive.
    fn port_area(&self, node: NodeId, rect: Rect) -> Range<i32> {
        match track(&self.diagram[node]) {
            Track::Beside => rect.x..rect.right(),
            Track::Control => self.rails[node] + OVERHANG..rect.right(),
            Track::Effect | Track::Both => rect.x..self.rails[node] - RAIL_GAP,
        }
    }

    fn outlet(&self, node: NodeId, kind: EdgeKind, rect: Rect) -> i32 {
        match track(&self.diagram[node]) {
            Track::Beside => rect.centre_x(),
            _ => self.rail(node, kind).unwrap_or(rect.x + OVERHANG / 2),
        }
    }

    /// Arms branch off to the right and join to the left, so the gutter to follow is that of the
    /// end further right, and for a phi that of its input.
    fn gutter(&self, input: NodeId, user: NodeId) -> i32 {
        let rail = match self.diagram[user].role {
            Role::Phi => self.rails[input],
            _ => self.rails[input].max(self.rails[user]),
        };
        rail - self.rails_width
    }
}
