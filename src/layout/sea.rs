//! The Sea of nodes view: a box for each node, and a line for each edge.
//!
//! ```text
//!                  effect control
//!    (n15 0)           |   [Loop]        Two rails run down each block. A node on one chain
//!    [Phi]    [EffectPhi]   |            sits on that rail and clears the other, and a node on
//!       \     [Checkpoint]  |            both spans both. The rest go on the left: a phi below
//!        `--> [JSLessThan     ]          its join, and a constant or frame state just above
//!                      |   [Branch]      its first use. Values run down the gutter between.
//! ```

use index_vec::{IndexVec, index_vec};

use super::flow::{Cell, Flow, SIDE_PORT};
use super::text::is_folded;
use super::wires::{self, BOX_HEIGHT, ROW_GAP};
use super::{Drawing, EdgeKinds, Layout, Point, Rect, Shape, point};
use crate::graph::placement::BlockId;
use crate::graph::{EdgeKind, Family, Graph, Node, NodeId, Operator};

const ROW_PITCH: i32 = BOX_HEIGHT + ROW_GAP;
/// How far left of the control rail the effect rail is.
const RAIL_GAP: i32 = 32;
/// How far a box on one rail reaches towards the other.
const OVERHANG: i32 = 20;
const LANE_COUNT: i32 = 6;
const LANE_GAP: i32 = 6;
const GUTTER: i32 = (LANE_COUNT + 2) * LANE_GAP;
const BOX_GAP: i32 = 12;
/// A row beside the rails takes no more boxes once it is this wide.
const FULL_ROW: i32 = 300;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Track {
    Control,
    Effect,
    Both,
    Beside,
}

fn track(node: &Node) -> Track {
    match (node.traits.gives_effect() || !node.effects().is_empty(), node.traits.gives_control()) {
        _ if node.operator == Operator::End => Track::Control,
        _ if node.operator == Operator::Terminate => Track::Beside,
        (true, true) => Track::Both,
        (true, false) => Track::Effect,
        (false, true) => Track::Control,
        (false, false) => Track::Beside,
    }
}

/// A box's place in its block. `right` counts from the control rail, or beside it from the gutter.
#[derive(Clone, Copy)]
struct Seat {
    block: BlockId,
    row: i32,
    right: i32,
    width: i32,
}

pub fn draw(graph: &Graph, layout: &Layout, kinds: EdgeKinds) -> Drawing {
    let mut seating = Seating::new(graph, layout, kinds);
    for block in layout.placement.blocks.indices() {
        seating.fill(block);
    }
    let seats = seating.seats;
    let seated = || seats.iter_enumerated().filter_map(|(id, seat)| Some((id, (*seat)?)));
    let is_beside = |id: NodeId| track(&graph[id]) == Track::Beside;

    // One width for all blocks, so that the gutter runs straight through them.
    let on_rails = seated().filter(|&(id, _)| !is_beside(id));
    let rails_width = on_rails.map(|(_, seat)| seat.width - seat.right).max().unwrap_or(0);
    let left_of = |id, seat: Seat| {
        seat.width - seat.right + if is_beside(id) { rails_width + GUTTER } else { 0 }
    };
    let mut cells: IndexVec<BlockId, Cell> =
        index_vec![Cell::default(); layout.placement.blocks.len()];
    for (id, seat) in seated() {
        let cell = &mut cells[seat.block];
        let gutter = if track(&graph[id]) == Track::Control { 0 } else { rails_width + GUTTER };
        cell.left = cell.left.max(left_of(id, seat)).max(gutter);
        cell.right = cell.right.max(seat.right);
        cell.height = cell.height.max(seat.row * ROW_PITCH + BOX_HEIGHT);
    }
    let flow = Flow::new(graph, &layout.placement, &cells);

    let mut drawing = Drawing::new(graph);
    let mut rails = index_vec![0; graph.nodes.len()];
    for (id, seat) in seated() {
        let origin = flow.origins[seat.block];
        let (x, y) = (origin.x - left_of(id, seat), origin.y + seat.row * ROW_PITCH);
        drawing.boxes[id] = Some(Rect { x, y, width: seat.width, height: BOX_HEIGHT });
        rails[id] = origin.x;
    }
    flow.draw(graph, &layout.placement, &mut drawing);
    if !kinds.has(EdgeKind::Control) {
        drawing.edges.clear();
    }
    Wiring { graph, layout, kinds, rails, rails_width }.draw(&mut drawing);
    drawing
}

/// Gives each node a row in its block, below its inputs there.
struct Seating<'a> {
    graph: &'a Graph,
    layout: &'a Layout,
    kinds: EdgeKinds,
    seats: IndexVec<NodeId, Option<Seat>>,
    block: BlockId,
    next_rail_row: i32,
    /// The width taken in each row beside the rails, and the row below the last full one.
    beside: Vec<i32>,
    first_open_row: i32,
}

impl<'a> Seating<'a> {
    fn new(graph: &'a Graph, layout: &'a Layout, kinds: EdgeKinds) -> Self {
        let seats = index_vec![None; graph.nodes.len()];
        let (block, beside) = (BlockId::new(0), Vec::new());
        Self { graph, layout, kinds, seats, block, next_rail_row: 0, beside, first_open_row: 0 }
    }

    fn fill(&mut self, block: BlockId) {
        (self.block, self.next_rail_row, self.first_open_row) = (block, 0, 0);
        self.beside.clear();
        for &id in &self.layout.homes.residents[block] {
            let node = &self.graph[id];
            let is_hidden_state =
                node.operator.family() == Family::State && !self.kinds.has(EdgeKind::FrameState);
            if !is_folded(node) || (self.layout.uses.of(id).is_empty() && !is_hidden_state) {
                self.seat(id, i32::from(track(node) == Track::Beside));
            }
        }
    }

    /// Seats a node after the constants and frame states that it is the first to use. `lift` is
    /// how many rows above the next on the rails it may go. Frame states nest only a few deep.
    fn seat(&mut self, id: NodeId, lift: i32) {
        let node = &self.graph[id];
        let mut row = (self.next_rail_row - lift).max(0);
        let mut ports = 0;
        for (kind, input) in node.edges() {
            let is_drawn = self.kinds.has(kind);
            if is_drawn && self.seats[input].is_none() && is_folded(&self.graph[input]) {
                self.seat(input, lift + 1);
            }
            if let Some(seat) = self.seats[input].filter(|seat| seat.block == self.block) {
                row = row.max(seat.row + 1);
            }
            ports += i32::from(is_drawn && !enters_on_rail(node, kind));
        }

        let text = wires::box_width(self.layout.labels.box_columns(id));
        let ports = wires::ports_width(ports);
        let (right, width) = match track(node) {
            Track::Control => {
                (text.max(ports + 2 * OVERHANG) - OVERHANG, text.max(ports + 2 * OVERHANG))
            }
            Track::Effect => (OVERHANG - RAIL_GAP, text.max(ports + OVERHANG)),
            Track::Both => {
                let right = SIDE_PORT + BOX_GAP;
                (right, text.max(ports + RAIL_GAP + right))
            }
            Track::Beside => {
                row = row.max(self.first_open_row);
                (-self.take_room_beside(row, text.max(ports)), text.max(ports))
            }
        };
        if track(node) != Track::Beside {
            self.next_rail_row = row + 1;
        }
        self.seats[id] = Some(Seat { block: self.block, row, right, width });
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

fn enters_on_rail(user: &Node, kind: EdgeKind) -> bool {
    match kind {
        EdgeKind::Effect => track(user) != Track::Beside,
        EdgeKind::Control => matches!(track(user), Track::Control | Track::Both),
        _ => false,
    }
}

/// Draws every edge but the control edges between blocks.
struct Wiring<'a> {
    graph: &'a Graph,
    layout: &'a Layout,
    kinds: EdgeKinds,
    /// The x of the control rail in each node's block.
    rails: IndexVec<NodeId, i32>,
    rails_width: i32,
}

impl Wiring<'_> {
    fn draw(&self, drawing: &mut Drawing) {
        let placement = &self.layout.placement;
        let mut last_on_effect_rail = rustc_hash::FxHashMap::default();
        for &user in self.layout.homes.residents.iter().flatten() {
            let Some(target) = drawing.boxes[user] else { continue };
            let node = &self.graph[user];
            let effect_above = match track(node) {
                Track::Effect | Track::Both => last_on_effect_rail.insert(self.rails[user], user),
                _ => None,
            };
            let is_head = placement.blocks[placement.block_of(user)].head == user;
            let drawn = || node.edges().enumerate().filter(|(_, (kind, _))| self.kinds.has(*kind));
            let port_count = drawn().filter(|(_, (kind, _))| !enters_on_rail(node, *kind)).count();
            let mut ports = wires::ports(self.port_area(user, target), port_count);

            for (index, (kind, input)) in drawn() {
                let Some(source) = drawing.boxes[input] else { continue };
                let on_chain = track(&self.graph[input]) != Track::Beside;
                if kind == EdgeKind::Control && is_head && on_chain {
                    continue;
                }
                let start = point(
                    self.rail(input, kind).unwrap_or(self.outlet(input, source)),
                    source.bottom(),
                );
                let rail = self.rail(user, kind).filter(|_| enters_on_rail(node, kind));
                let end = point(rail.or_else(|| ports.next()).unwrap_or(target.x), target.y);
                let is_clear = match kind {
                    EdgeKind::Control => on_chain,
                    EdgeKind::Effect => effect_above == Some(input),
                    _ => false,
                };
                let lane = if is_clear { start.x } else { self.lane(input, user, start, end) };
                drawing.add_edge(user, index, Shape::Curve, &wires::wire(start, lane, end));
            }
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
    fn port_area(&self, node: NodeId, rect: Rect) -> std::ops::Range<i32> {
        match track(&self.graph[node]) {
            Track::Beside => rect.x..rect.right(),
            Track::Control => self.rails[node] + OVERHANG..rect.right(),
            Track::Effect | Track::Both => rect.x..self.rails[node] - RAIL_GAP,
        }
    }

    fn outlet(&self, node: NodeId, rect: Rect) -> i32 {
        if track(&self.graph[node]) == Track::Beside { rect.centre_x() } else { rect.x + OVERHANG }
    }

    /// One value's edges share a lane, in the gutter of whichever end is further right.
    fn lane(&self, input: NodeId, user: NodeId, start: Point, end: Point) -> i32 {
        let is_join = self.graph[user].operator.family() == Family::Phi || end.y < start.y;
        let rail =
            if is_join { self.rails[input] } else { self.rails[input].max(self.rails[user]) };
        rail - self.rails_width - LANE_GAP * (1 + input.index() as i32 % LANE_COUNT)
    }
}
