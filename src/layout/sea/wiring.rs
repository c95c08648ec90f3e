//! Draws every edge of the Sea of nodes but the control edges between blocks.

use std::ops::Range;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::{LANE_COUNT, LANE_GAP, OVERHANG, RAIL_GAP, Track, enters_on_rail, track};
use crate::graph::{EdgeKind, Family, Graph, NodeId};
use crate::layout::{Drawing, EdgeKinds, Layout, Rect, Shape, point, wires};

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
        // Blocks come in order from the top, so this is the nearest box above on each effect rail.
        let mut last_on_rail = FxHashMap::default();
        for &user in self.layout.homes.residents.iter().flatten() {
            let effect_above = match track(&self.graph[user]) {
                Track::Effect | Track::Both => last_on_rail.insert(self.rails[user], user),
                Track::Control | Track::Beside => None,
            };
            self.draw_inputs(user, effect_above, drawing);
        }
    }

    fn draw_inputs(&self, user: NodeId, effect_above: Option<NodeId>, drawing: &mut Drawing) {
        let Some(target) = drawing.boxes[user] else { return };
        let (node, placement) = (&self.graph[user], &self.layout.placement);
        let is_head = placement.blocks[placement.block_of(user)].head == user;
        let drawn = || node.edges().enumerate().filter(|(_, (kind, _))| self.kinds.has(*kind));
        let on_rail = |kind, input: NodeId| enters_on_rail(&self.graph[input], node, kind);
        let port_count = drawn().filter(|&(_, (kind, input))| !on_rail(kind, input)).count();
        let mut ports = wires::ports(self.port_area(user, target), port_count);

        for (index, (kind, input)) in drawn() {
            let is_routed = is_head && kind == EdgeKind::Control && on_rail(kind, input);
            let Some(source) = drawing.boxes[input].filter(|_| !is_routed) else { continue };
            let port = if on_rail(kind, input) { self.rail(user, kind) } else { ports.next() };
            let start = point(self.outlet(input, kind, source), source.bottom());
            let end = point(port.unwrap_or(target.x), target.y);
            let is_clear = match kind {
                EdgeKind::Control => {
                    self.rails[input] == self.rails[user] && self.rail(input, kind).is_some()
                }
                EdgeKind::Effect => effect_above == Some(input),
                _ => false,
            };
            let lane = if is_clear { start.x } else { self.lane(input, user) };
            drawing.add_edge(user, index, Shape::Curve, &wires::wire(start, lane, end));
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

    /// One node's edges share a lane. Arms branch off to the right and join to the left, so the
    /// gutter to follow is that of the end further right, and for a phi that of its input.
    fn lane(&self, input: NodeId, user: NodeId) -> i32 {
        let rail = match self.graph[user].operator.family() {
            Family::Phi => self.rails[input],
            _ => self.rails[input].max(self.rails[user]),
        };
        rail - self.rails_width - LANE_GAP * (1 + input.index() as i32 % LANE_COUNT)
    }
}
