//! Draws every edge of the Sea of nodes but the control edges between blocks.

use std::ops::Range;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::{OVERHANG, RAIL_GAP, Track, enters_on_rail, lanes, track};
use crate::graph::{EdgeKind, Graph, NodeId, Operator};
use crate::layout::text::is_inline;
use crate::layout::{Drawing, EdgeKinds, Layout, Point, Rect, Shape, point, wires};

/// The lengths past which an edge is far. A constant's name says as much as a line to it.
const FAR: i32 = 1400;
const FAR_FROM_CONSTANT: i32 = 200;

pub struct Wire {
    user: NodeId,
    index: usize,
    pub start: Point,
    pub end: Point,
    pub course: Course,
}

/// A gutter is named by the x of its right side.
#[derive(Clone, Copy)]
pub enum Course {
    /// Down a rail, or to the next row.
    Direct,
    Gutter(i32),
    Far(i32),
}

pub struct Wiring<'a> {
    pub graph: &'a Graph,
    pub layout: &'a Layout,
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
        for &user in self.layout.homes.residents.iter().flatten() {
            let effect_above = match track(&self.graph[user]) {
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
        let (node, placement) = (&self.graph[user], &self.layout.placement);
        let is_head = placement.blocks[placement.block_of(user)].head == user;
        let drawn = || node.edges().enumerate().filter(|(_, (kind, _))| self.kinds.has(*kind));
        let on_rail = |index| enters_on_rail(self.graph, node, index);
        let port_count = drawn().filter(|&(index, _)| !on_rail(index)).count();
        let mut ports = wires::ports(self.port_area(user, target), port_count);

        for (index, (kind, input)) in drawn() {
            let is_routed = is_head && kind == EdgeKind::Control && on_rail(index);
            let Some(source) = drawing.boxes[input].filter(|_| !is_routed) else { continue };
            let port = if on_rail(index) { self.rail(user, kind) } else { ports.next() };
            let start = point(self.outlet(input, kind, source), source.bottom());
            let end = point(port.unwrap_or(target.x), target.y);
            let follows_rail = match kind {
                EdgeKind::Control => self.layout.homes.of[input] == self.layout.homes.of[user],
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
        let node = &self.graph[user];
        let input = &self.graph[node.inputs[index]];
        match (input.operator, node.edge_kind(index)) {
            (Operator::Loop, _) if node.operator == Operator::LoopExit => 0,
            (Operator::Terminate, _) => 0,
            (Operator::Start, EdgeKind::Value | EdgeKind::FrameState) => 0,
            _ if is_inline(input) => FAR_FROM_CONSTANT,
            _ => FAR,
        }
    }

    fn rail(&self, node: NodeId, kind: EdgeKind) -> Option<i32> {
        match kind {
            _ if track(&self.graph[node]) == Track::Beside => None,
            EdgeKind::Control => Some(self.rails[node]),
            EdgeKind::Effect => Some(self.rails[node] - RAIL_GAP),
            _ => None,
        }
    }

    /// The part of a box's top where the inputs that are not on a rail arrive.
    fn port_area(&self, node: NodeId, rect: Rect) -> Range<i32> {
        match track(&self.graph[node]) {
            Track::Beside => rect.x..rect.right(),
            Track::Control => self.rails[node] + OVERHANG..rect.right(),
            Track::Effect | Track::Both => rect.x..self.rails[node] - RAIL_GAP,
        }
    }

    fn outlet(&self, node: NodeId, kind: EdgeKind, rect: Rect) -> i32 {
        match track(&self.graph[node]) {
            Track::Beside => rect.centre_x(),
            _ => self.rail(node, kind).unwrap_or(rect.x + OVERHANG / 2),
        }
    }

    /// Arms branch off to the right and join to the left, so the gutter to follow is that of the
    /// end further right, and for a phi that of its input.
    fn gutter(&self, input: NodeId, user: NodeId) -> i32 {
        let rail = match self.graph[user].operator {
            Operator::Phi | Operator::EffectPhi => self.rails[input],
            _ => self.rails[input].max(self.rails[user]),
        };
        rail - self.rails_width
    }
}
