//! Draws every edge of the Sea of nodes but the control edges between blocks.

use std::ops::Range;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::grid::LANE_GAP;
use super::{OVERHANG, RAIL_GAP, Track, enters_on_rail, lanes, track};
use crate::graph::{EdgeKind, NodeId};
use crate::layout::{Diagram, Drawing, EdgeKinds, Point, Rect, Role, Shape, point, wires};

/// The lengths past which an edge is far. A constant's name says as much as a line to it.
const FAR: i32 = 1400;
const FAR_FROM_CONSTANT: i32 = 200;

pub struct Wiring<'a> {
    pub diagram: &'a Diagram,
    pub kinds: EdgeKinds,
    /// The x of the control rail in each node's block.
    pub rails: IndexVec<NodeId, i32>,
}

struct Wire {
    user: NodeId,
    index: usize,
    shape: Shape,
    ends: [Point; 2],
}

impl Wiring<'_> {
    pub fn draw(&self, drawing: &mut Drawing) {
        let mut all = Vec::with_capacity(2 * self.diagram.nodes.len());
        // Blocks come in order from the top, so this is the nearest box above on each effect rail.
        let mut last_on_rail = FxHashMap::default();
        for &user in self.diagram.groups.iter().flat_map(|group| &group.residents) {
            let effect_above = match track(&self.diagram[user]) {
                Track::Effect | Track::Both => last_on_rail.insert(self.rails[user], user),
                Track::Control | Track::Beside => None,
            };
            self.plan_inputs(user, effect_above, drawing, &mut all);
        }
        let ends: Vec<_> = all.iter().map(|wire| wire.ends).collect();
        let lanes = lanes::assign(drawing, &ends);
        drawing.edges.reserve(all.len());
        drawing.points.reserve(10 * all.len());
        for (Wire { user, index, shape, ends }, &lane) in all.into_iter().zip(&lanes) {
            drawing.add_edge(user, index, shape, &wires::wire(ends[0], lane, ends[1]));
        }
        let (left, right) = (lanes.iter().min(), lanes.iter().max());
        drawing.widen_to(left.map_or(0, |x| x - LANE_GAP)..right.map_or(0, |x| x + LANE_GAP));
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
            let is_far = !follows_rail && length > self.longest(user, index);
            let shape = if is_far { Shape::FarCurve } else { Shape::Curve };
            all.push(Wire { user, index, shape, ends: [start, end] });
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
}
