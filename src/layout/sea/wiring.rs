//! Draws every edge of the Sea of nodes but the control edges between blocks.

use std::ops::Range;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::grid::LANE_GAP;
use super::{OVERHANG, RAIL_GAP, Track, enters_on_rail, lanes};
use crate::graph::{EdgeKind, NodeId};
use crate::layout::{Diagram, Drawing, EdgeKinds, Node, Point, Rect, Role, Shape, point, wires};

/// The lengths past which an edge is far. A constant's name says as much as a line to it.
const FAR: i32 = 1400;
const FAR_FROM_CONSTANT: i32 = 200;

pub struct Wiring<'a> {
    pub diagram: &'a Diagram,
    pub kinds: EdgeKinds,
    pub places: IndexVec<NodeId, Option<Place>>,
}

/// A box, with all that its wires need to know of it.
#[derive(Clone, Copy)]
pub struct Place {
    pub rect: Rect,
    /// The x of the control rail in its block.
    pub rail: i32,
    /// How many of its inputs arrive off the rails.
    pub ports: u32,
    pub track: Track,
    pub role: Role,
}

struct Plan {
    edges: Vec<(NodeId, u32, Shape)>,
    ends: Vec<[Point; 2]>,
}

impl Wiring<'_> {
    pub fn draw(&self, drawing: &mut Drawing) {
        let room = 2 * self.diagram.nodes.len();
        let mut plan = Plan { edges: Vec::with_capacity(room), ends: Vec::with_capacity(room) };
        // Blocks come in order from the top, so this is the nearest box above on each effect rail.
        let mut last_on_rail = FxHashMap::default();
        for group in &self.diagram.groups {
            let Some(any) = group.residents.iter().find_map(|&id| self.places[id]) else {
                continue;
            };
            let last = last_on_rail.entry(any.rail).or_insert(None);
            for &user in &group.residents {
                let Some(target) = &self.places[user] else { continue };
                let effect_above = match target.track {
                    Track::Effect | Track::Both => last.replace(user),
                    Track::Control | Track::Beside => None,
                };
                self.plan_inputs(user, target, user == group.residents[0], effect_above, &mut plan);
            }
        }

        let lanes = lanes::assign(drawing, &plan.ends);
        let (left, right) = (lanes.iter().min(), lanes.iter().max());
        let across = left.map_or(0, |x| x - LANE_GAP)..right.map_or(0, |x| x + LANE_GAP);
        let shift = drawing.widen_to(across);
        drawing.edges.reserve(lanes.len());
        drawing.points.reserve(10 * lanes.len());
        for (at, &(user, index, shape)) in plan.edges.iter().enumerate() {
            let [start, end] = plan.ends[at];
            let (start, end) = (point(start.x + shift, start.y), point(end.x + shift, end.y));
            let trace = |all: &mut _| wires::wire(start, lanes[at] + shift, end, all);
            drawing.add_edge(user, index as usize, shape, trace);
        }
    }

    fn plan_inputs(
        &self,
        user: NodeId,
        target: &Place,
        is_head: bool,
        effect_above: Option<NodeId>,
        plan: &mut Plan,
    ) {
        let (node, homes) = (&self.diagram[user], &self.diagram.homes);
        let mut ports = 0;
        for (index, input) in node.inputs.iter().enumerate() {
            let (kind, input) = (input.kind, input.node);
            let Some(source) = &self.places[input] else { continue };
            if !self.kinds.has(kind) {
                continue;
            }
            let port = if !enters_on_rail(node, index, source.track) {
                ports += 1;
                wires::port(target.port_area(), ports - 1, target.ports as usize)
            } else if is_head && kind == EdgeKind::Control {
                continue;
            } else {
                target.rail_of(kind).unwrap_or(target.rect.x)
            };
            let start = point(source.outlet(kind), source.rect.bottom());
            let end = point(port, target.rect.y);
            let follows_rail = match kind {
                EdgeKind::Control => homes[input] == homes[user],
                EdgeKind::Effect => effect_above == Some(input),
                _ => false,
            };
            let length = (end.y - start.y).abs() + (end.x - start.x).abs() / 3;
            let is_far = !follows_rail && length > longest(source.role, kind, node);
            let shape = if is_far { Shape::FarCurve } else { Shape::Curve };
            plan.edges.push((user, index as u32, shape));
            plan.ends.push([start, end]);
        }
    }
}

/// How long an edge may be and still be worth a line. Some only keep the graph's books.
fn longest(input: Role, kind: EdgeKind, user: &Node) -> i32 {
    match (input, kind) {
        (Role::Loop, _) if user.role == Role::LoopExit => 0,
        (Role::Terminate, _) => 0,
        (Role::Start, EdgeKind::Value | EdgeKind::FrameState) => 0,
        (Role::Inline, _) => FAR_FROM_CONSTANT,
        _ => FAR,
    }
}

impl Place {
    #[inline(always)]
    fn rail_of(&self, kind: EdgeKind) -> Option<i32> {
        match kind {
            _ if self.track == Track::Beside => None,
            EdgeKind::Control => Some(self.rail),
            EdgeKind::Effect => Some(self.rail - RAIL_GAP),
            _ => None,
        }
    }

    /// The part of its top where the inputs that are not on a rail arrive.
    fn port_area(&self) -> Range<i32> {
        match self.track {
            Track::Beside => self.rect.x..self.rect.right(),
            Track::Control => self.rail + OVERHANG..self.rect.right(),
            Track::Effect | Track::Both => self.rect.x..self.rail - RAIL_GAP,
        }
    }

    fn outlet(&self, kind: EdgeKind) -> i32 {
        match self.track {
            Track::Beside => self.rect.centre_x(),
            _ => self.rail_of(kind).unwrap_or(self.rect.x + OVERHANG / 2),
        }
    }
}
