//! Gives every layer its y, and every control edge its route.
//!
//! From the top, the channel below a layer holds: back edges and the bottoms of loop frames; the
//! tracks; and the tops of loop frames. Edges that leave one block sideways share a track, and so
//! do edges bound for one block.

use std::ops::Range;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::columns::{Columns, LOOP_LEFT, port};
use super::outline::Outline;
use super::{Cell, Flow, Route};
use crate::graph::placement::BlockId;
use crate::layout::Diagram;
use crate::layout::{MARGIN, Rect, point};

const ABOVE_TRACKS: i32 = 12;
const BELOW_TRACKS: i32 = 16;
const TRACK_GAP: i32 = 8;
const LOOP_TOP: i32 = 30;
const LOOP_BOTTOM: i32 = 24;
/// How far left of the spine a back edge enters its header.
const BACK_PORT: i32 = 13;

/// A sideways stretch that several edges may share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Bus {
    channel: usize,
    purpose: Purpose,
    block: BlockId,
}

/// In order of height, so that an edge leaves a column before another turns into it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Purpose {
    ToLane,
    ToJoin,
    FromBranch,
}

#[derive(Clone, Default)]
struct Layer {
    top: i32,
    height: i32,
    opens_loop: bool,
    closes_loop: bool,
    track_count: i32,
}

impl Layer {
    fn bottom(&self) -> i32 {
        self.top + self.height
    }

    fn track(&self, index: i32) -> i32 {
        self.bottom() + LOOP_BOTTOM * i32::from(self.closes_loop) + ABOVE_TRACKS + index * TRACK_GAP
    }
}

pub fn connect(
    diagram: &Diagram,
    outline: &Outline,
    columns: &Columns,
    cells: &IndexVec<BlockId, Cell>,
) -> Flow {
    let router = Router { diagram, outline, columns };
    let mut layers = vec![Layer::default(); outline.layer_count];
    for (block, cell) in cells.iter_enumerated() {
        let layer = &mut layers[outline.layer(block)];
        layer.height = layer.height.max(cell.height);
    }
    for natural in &diagram.loops {
        layers[outline.layer(natural.header())].opens_loop = true;
        for &latch in &diagram.blocks[natural.header()].predecessors[1..] {
            layers[outline.layer(latch)].closes_loop = true;
        }
    }
    let tracks = router.assign_tracks(&mut layers);
    let mut y = MARGIN;
    for layer in &mut layers {
        layer.top = y + LOOP_TOP * i32::from(layer.opens_loop);
        y = layer.track((layer.track_count - 1).max(0)) + BELOW_TRACKS;
    }

    let origins: IndexVec<BlockId, _> = (cells.indices())
        .map(|block| point(router.spine(block), layers[outline.layer(block)].top))
        .collect();
    let frames: IndexVec<_, Rect> = (diagram.loops.indices())
        .map(|id| {
            let id = outline.whole_loop(id);
            let (item, extent) = (&outline.items[id], columns.extents[id]);
            let y = layers[item.top].top - LOOP_TOP;
            let height = layers[item.bottom].bottom() + LOOP_BOTTOM - y;
            Rect {
                x: columns.spines[id] - extent.left,
                y,
                width: extent.left + extent.right,
                height,
            }
        })
        .collect();

    let route = |from: BlockId, to: BlockId| -> Route {
        let (start, end) = (origins[from], origins[to]);
        let start_y = start.y + cells[from].height;
        if let Some(natural) = diagram.blocks[to].innermost_loop.filter(|_| from >= to) {
            let x = frames[natural].x + LOOP_LEFT / 2;
            let below = layers[outline.layer(from)].bottom() + LOOP_BOTTOM / 2;
            let (above, entry) = (end.y - LOOP_TOP / 2, end.x - BACK_PORT);
            let corners = [(start.x, below), (x, below), (x, above), (entry, above)];
            let all = [(start.x, start_y)].into_iter().chain(corners).chain([(entry, end.y)]);
            return all.map(|(x, y)| point(x, y)).collect();
        }
        let mut route: Route = smallvec![point(start.x + port(outline, from, to), start_y)];
        for (bus, across) in router.stretches(from, to) {
            let y = layers[bus.channel].track(tracks[&bus]);
            route.extend([point(across.start, y), point(across.end, y)]);
        }
        route.push(end);
        route
    };
    let routes = (diagram.blocks.iter_enumerated())
        .map(|(to, block)| block.predecessors.iter().map(|&from| route(from, to)).collect())
        .collect();
    Flow { width: columns.width, height: y, origins, frames, routes }
}

struct Router<'a> {
    diagram: &'a Diagram,
    outline: &'a Outline,
    columns: &'a Columns,
}

impl Router<'_> {
    fn spine(&self, block: BlockId) -> i32 {
        self.columns.spines[self.outline.block(block)]
    }

    /// A forward edge's sideways moves, each from one x to another.
    fn stretches(&self, from: BlockId, to: BlockId) -> impl Iterator<Item = (Bus, Range<i32>)> {
        let (first, last) = (self.outline.layer(from), self.outline.layer(to) - 1);
        let (start, end) = (self.spine(from) + port(self.outline, from, to), self.spine(to));
        let bus = |channel, purpose, block| Bus { channel, purpose, block };
        let arrivals = &self.columns.arrivals[to];
        let stretches = match arrivals.lane {
            Some(lane) if first < last && arrivals.above != Some(from) => [
                Some((bus(first, Purpose::ToLane, to), start..lane.x)),
                Some((bus(last, Purpose::ToJoin, to), lane.x..end)),
            ],
            _ if self.diagram.blocks[from].successors.len() > 1 => {
                [Some((bus(last, Purpose::FromBranch, from), start..end)), None]
            }
            _ => [Some((bus(last, Purpose::ToJoin, to), start..end)), None],
        };
        stretches.into_iter().flatten().filter(|(_, across)| across.start != across.end)
    }

    /// Buses of one purpose that overlap form a staircase, which falls the way that they come from.
    fn assign_tracks(&self, layers: &mut [Layer]) -> FxHashMap<Bus, i32> {
        let mut spans: FxHashMap<Bus, (i32, i32)> = FxHashMap::default();
        for &(from, to) in self.outline.items.iter().flat_map(|item| &item.exits) {
            for (bus, Range { start, end }) in self.stretches(from, to) {
                let (left, right) = spans.entry(bus).or_insert((start, start));
                (*left, *right) = (start.min(end).min(*left), start.max(end).max(*right));
            }
        }
        let mut spans: Vec<(Bus, (i32, i32))> = spans.into_iter().collect();
        for (_, span) in spans.iter_mut().filter(|(bus, _)| bus.purpose != Purpose::ToJoin) {
            *span = (-span.1, -span.0);
        }
        spans.sort_unstable_by_key(|&(bus, span)| (bus.channel, bus.purpose, span, bus.block));

        let mut tracks = FxHashMap::default();
        for group in
            spans.chunk_by(|(a, _), (b, _)| (a.channel, a.purpose) == (b.channel, b.purpose))
        {
            let layer = &mut layers[group[0].0.channel];
            let first_track = layer.track_count;
            let (mut track, mut filled) = (first_track, i32::MIN);
            for &(bus, (near, far)) in group {
                track = if near > filled { first_track } else { track + 1 };
                filled = filled.max(far + TRACK_GAP);
                layer.track_count = layer.track_count.max(track + 1);
                tracks.insert(bus, track);
            }
        }
        tracks
    }
}
