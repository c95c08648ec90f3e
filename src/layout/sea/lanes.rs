//! Finds each wire a *lane*: the x of its vertical stretch, clear of boxes and of other lanes.
//!
//! Boxes stand in rows that run across the whole drawing, so a wire that moves sideways only in the
//! gaps between rows meets none there. The long wires from one outlet are a *bundle*, and any other
//! wire is a bundle of one. A bundle slides left and right from each of its ends until it fits, and
//! each of its wires takes whichever of those lanes crosses the fewest wires so far. Short bundles
//! choose first, so longer ones go around them.

use bumpalo::Bump;

use super::grid::{Grid, LANE_GAP, Outlet, Side, Slant};
use crate::layout::{Drawing, Point};

/// A wire goes this many pixels out of its way to avoid a crossing.
const DETOUR: i64 = 200;
/// A wire that passes more rows than this is long.
const FEW_ROWS: usize = 6;
/// Wires that pass more share a lane left of everything, so no search grows with the graph.
pub const MOST_ROWS: usize = 256;

/// Bundles choose in pages of this many rows, by where they end, so that those rows stay in the
/// processor's cache. One that lies within another still comes before it.
const PAGE: usize = 2 * MOST_ROWS;
/// In bytes, of the drawing's height: a little over what the rows start with.
const ROOM_FOR_A_PIXEL: usize = 10;

/// A lane for each wire's ends, in a drawing that has its boxes and routes. It may be off the page.
pub fn assign(drawing: &Drawing, ends: &[[Point; 2]]) -> Vec<i32> {
    let arena = Bump::with_capacity(drawing.height as usize * ROOM_FOR_A_PIXEL);
    let mut grid = Grid::new(drawing, &arena);
    for edge in &drawing.edges {
        for stretch in drawing.points_of(edge).windows(2) {
            let wire = Wire::new(&grid, 0, stretch[0], stretch[1]);
            let is_stump = wire.rows() == 0 && wire.is_straight();
            if !is_stump && wire.rows() <= MOST_ROWS {
                Bundle(&[wire]).lay(&mut grid, wire.start);
            }
        }
    }

    let mut choices: Vec<_> =
        ends.iter().map(|[start, _]| Choice { lane: start.x, cost: i64::MAX }).collect();
    let (mut short, mut long, mut longest) = (Vec::new(), Vec::new(), Vec::new());
    for (index, &[start, end]) in ends.iter().enumerate() {
        let wire = Wire::new(&grid, index, start, end);
        let bundle = Bundle(std::slice::from_ref(&wire));
        if wire.rows() > MOST_ROWS {
            longest.push(index);
        } else if wire.rows() == 0 || (wire.is_straight() && bundle.fits(&grid, wire.start)) {
            bundle.lay(&mut grid, wire.start);
        } else if wire.rows() > FEW_ROWS && wire.last_gap > wire.first_gap {
            long.push(wire);
        } else {
            short.push(wire);
        }
    }
    long.sort_unstable_by_key(|wire| (wire.first_gap, wire.start, wire.last_gap, wire.index));
    let shared = long.chunk_by_mut(|a, b| (a.first_gap, a.start) == (b.first_gap, b.start));
    let mut bundles: Vec<_> = short.chunks_mut(1).chain(shared).collect();
    bundles.sort_by_cached_key(|wires| {
        let span = Bundle(wires).span();
        (span.end / PAGE, span.len())
    });

    for wires in bundles {
        Bundle(wires).choose(&grid, &mut choices);
        let lane_of = |wire: &Wire| choices[wire.index].lane;
        wires.sort_by_key(lane_of);
        for together in wires.chunk_by(|a, b| lane_of(a) == lane_of(b)) {
            Bundle(together).lay(&mut grid, lane_of(&together[0]));
        }
    }
    let mut lanes: Vec<i32> = choices.iter().map(|choice| choice.lane).collect();
    let outermost = lanes.iter().fold(LANE_GAP, |least, &lane| least.min(lane)) - LANE_GAP;
    longest.into_iter().for_each(|index| lanes[index] = outermost);
    lanes
}

#[derive(Clone, Copy)]
struct Choice {
    lane: i32,
    /// In pixels of detour.
    cost: i64,
}

#[derive(Clone, Copy)]
struct Wire {
    index: usize,
    outlet: Outlet,
    /// The x of each end, and the gap that it is in.
    start: i32,
    end: i32,
    first_gap: usize,
    last_gap: usize,
}

impl Wire {
    #[inline(always)]
    fn new(grid: &Grid, index: usize, start: Point, end: Point) -> Self {
        let (first_gap, last_gap) = (grid.gap_at(start.y), grid.gap_at(end.y));
        let outlet = Outlet::new(first_gap, start.x);
        Self { index, outlet, start: start.x, end: end.x, first_gap, last_gap }
    }

    fn rows(&self) -> usize {
        self.first_gap.abs_diff(self.last_gap)
    }

    fn is_straight(&self) -> bool {
        self.start == self.end && self.first_gap <= self.last_gap
    }
}

/// Wires from one outlet, shortest first.
struct Bundle<'a>(&'a [Wire]);

impl Bundle<'_> {
    fn longest(&self) -> &Wire {
        &self.0[self.0.len() - 1]
    }

    #[inline(always)]
    fn span(&self) -> std::ops::Range<usize> {
        let Wire { first_gap, last_gap, .. } = *self.longest();
        first_gap.min(last_gap)..first_gap.max(last_gap)
    }

    fn fits(&self, grid: &Grid, lane: i32) -> bool {
        grid.slide(self.span(), self.longest().outlet, lane, Side::Left) == lane
    }

    /// Gives each wire the cheapest of the lanes that the whole bundle could take.
    fn choose(&self, grid: &Grid, choices: &mut [Choice]) {
        let Wire { start, end, outlet, index, .. } = *self.longest();
        let (left, right) = (start.min(end), start.max(end));
        for (side, near, far) in [(Side::Left, right, left), (Side::Right, left, right)] {
            let lane = grid.slide(self.span(), outlet, near, side);
            self.offer(grid, lane, choices);
            if choices[index].cost <= i64::from(right - left) {
                return;
            }
            if lane != far && (left..=right).contains(&lane) {
                self.offer(grid, grid.slide(self.span(), outlet, far, side), choices);
            }
        }
    }

    fn offer(&self, grid: &Grid, lane: i32, choices: &mut [Choice]) {
        let Wire { start, outlet, first_gap, .. } = *self.longest();
        let across = |gap, from: i32, to: i32| {
            let crossings = grid.crossings(gap, Slant { from, to, outlet, wires: 1 });
            i64::from(crossings) * DETOUR + i64::from((from - to).abs())
        };
        let (mut so_far, mut passed) = (across(first_gap, start, lane), self.span().start + 1);
        for wire in self.0 {
            let reached = wire.first_gap.max(wire.last_gap);
            so_far += i64::from(grid.slants_over(passed..reached, lane, outlet)) * DETOUR;
            passed = reached;
            let cost = so_far + across(wire.last_gap, lane, wire.end);
            if cost < choices[wire.index].cost {
                choices[wire.index] = Choice { lane, cost };
            }
        }
    }

    fn lay(&self, grid: &mut Grid, lane: i32) {
        let Wire { start, outlet, first_gap, .. } = *self.longest();
        let mut wires = self.0.len() as i32;
        if start != lane {
            grid.add_slant(first_gap, Slant { from: start, to: lane, outlet, wires });
        }
        let (top, mut passed) = (self.span().start, self.span().start);
        for wire in self.0 {
            let reached = wire.first_gap.max(wire.last_gap);
            for row in passed..reached {
                grid.add_lane(
                    row,
                    lane,
                    outlet,
                    if row > top || start == lane { wires } else { 0 },
                );
            }
            grid.add_slant(wire.last_gap, Slant { from: lane, to: wire.end, outlet, wires: 1 });
            (passed, wires) = (reached, wires - 1);
        }
    }
}
