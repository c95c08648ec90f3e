//! What stands in each row of a drawing, and what crosses the gap above it, which has its number.

use std::ops::Range;

use bumpalo::Bump;
use bumpalo::collections::Vec as ArenaVec;

use crate::layout::Drawing;
use crate::layout::wires::{BOX_HEIGHT, ROW_GAP};

pub const LANE_GAP: i32 = 6;
/// In one gap. Where there are more, no choice of lane makes the drawing readable.
const MOST_COUNTED: usize = 64;

/// Among so few obstacles, a plain loop beats a search or a block move.
const FEW: usize = 16;
/// The tops of two rows are never within this of each other.
const BAND: i32 = 32;
const _: () = assert!(BAND <= BOX_HEIGHT + ROW_GAP);

pub struct Grid<'a> {
    /// From the top of the page.
    bands: Vec<Band>,
    /// With an empty one at the end, for the gap below the last.
    rows: Vec<Row<'a>>,
}

#[derive(Clone, Copy)]
struct Band {
    rows_above: u32,
    /// The top of the row that starts in it, if any.
    top: i32,
}

struct Row<'a> {
    /// From left to right.
    obstacles: ArenaVec<'a, Obstacle>,
    slants: ArenaVec<'a, Slant>,
}

/// A box, or a lane.
#[derive(Clone, Copy)]
struct Obstacle {
    left: i32,
    right: i32,
    outlet: Outlet,
    /// How many come straight down to it through the gap above.
    wires: i32,
}

/// Where wires leave a box. Those from one outlet may share a lane, and never count as crossing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Outlet(u32);

impl Outlet {
    const NONE: Self = Self(u32::MAX);

    /// The low bits of a gap tell apart all the outlets whose wires can meet.
    pub fn new(gap: usize, x: i32) -> Self {
        const _: () = assert!(2 * super::lanes::MOST_ROWS < 1 << 10);
        Self((x as u32) << 10 | gap as u32 & 0x3ff)
    }
}

/// Wires that cross a gap from one x to another.
#[derive(Clone, Copy)]
pub struct Slant {
    pub from: i32,
    pub to: i32,
    pub outlet: Outlet,
    pub wires: i32,
}

#[derive(Clone, Copy)]
pub enum Side {
    Left,
    Right,
}

impl<'a> Grid<'a> {
    pub fn new(drawing: &Drawing, arena: &'a Bump) -> Self {
        let empty = Band { rows_above: 0, top: i32::MAX };
        let mut bands = vec![empty; (drawing.height / BAND + 1) as usize];
        for rect in drawing.boxes.iter().flatten() {
            bands[(rect.y / BAND) as usize].top = rect.y;
        }
        let mut count = 0;
        for band in &mut bands {
            band.rows_above = count;
            count += u32::from(band.top != empty.top);
        }
        let mut grid = Self {
            bands,
            rows: (0..=count)
                .map(|_| Row {
                    obstacles: ArenaVec::with_capacity_in(16, arena),
                    slants: ArenaVec::with_capacity_in(8, arena),
                })
                .collect(),
        };
        for rect in drawing.boxes.iter().flatten() {
            let (index, left, right) = (grid.gap_at(rect.y), rect.x, rect.right());
            let row = &mut grid.rows[index];
            let obstacle = Obstacle { left, right, outlet: Outlet::NONE, wires: 0 };
            row.insert(row.first_reaching(left), obstacle);
        }
        grid
    }

    #[inline(always)]
    pub fn gap_at(&self, y: i32) -> usize {
        let Band { rows_above, top } = self.bands[(y / BAND) as usize];
        rows_above as usize + usize::from(top < y)
    }

    #[inline(always)]
    pub fn add_lane(&mut self, row: usize, x: i32, outlet: Outlet, wires: i32) {
        let row = &mut self.rows[row];
        let at = row.first_reaching(x);
        match row.obstacles.get_mut(at) {
            Some(lane) if lane.left <= x => lane.wires += wires,
            _ => row.insert(at, Obstacle { left: x, right: x, outlet, wires }),
        }
    }

    #[inline(always)]
    pub fn add_slant(&mut self, gap: usize, slant: Slant) {
        let slants = &mut self.rows[gap].slants;
        if slants.len() < MOST_COUNTED {
            slants.push(slant);
        }
    }

    /// The nearest lane on one side of `x` that is clear in all these rows.
    pub fn slide(&self, rows: Range<usize>, outlet: Outlet, mut x: i32, side: Side) -> i32 {
        let rows = &self.rows[rows];
        let (mut at, mut clear) = (0, 0);
        while clear < rows.len() {
            let moved = rows[at].slide(outlet, x, side);
            clear = if moved == x { clear + 1 } else { 1 };
            at = if at + 1 == rows.len() { 0 } else { at + 1 };
            x = moved;
        }
        x
    }

    /// How many wires a lane crosses on its way through these gaps.
    pub fn slants_over(&self, gaps: Range<usize>, x: i32, outlet: Outlet) -> i32 {
        let mut count = 0;
        for row in &self.rows[gaps] {
            count += row.slants_crossed(x, x, outlet);
        }
        count
    }

    pub fn crossings(&self, gap: usize, Slant { from, to, outlet, .. }: Slant) -> i32 {
        let row = &self.rows[gap];
        let between = &row.obstacles[row.first_reaching(from.min(to) + 1)..];
        let lanes = (between.iter().take(MOST_COUNTED))
            .take_while(|lane| lane.left < from.max(to))
            .filter(|lane| lane.outlet != outlet);
        lanes.map(|lane| lane.wires).sum::<i32>() + row.slants_crossed(from, to, outlet)
    }
}

impl Row<'_> {
    #[inline(always)]
    fn first_reaching(&self, x: i32) -> usize {
        let (mut at, mut end) = (0, self.obstacles.len());
        while end - at > FEW {
            let middle = (at + end) / 2;
            if self.obstacles[middle].right < x { at = middle + 1 } else { end = middle }
        }
        while let Some(obstacle) = self.obstacles.get(at)
            && obstacle.right < x
        {
            at += 1;
        }
        at
    }

    #[inline(always)]
    fn insert(&mut self, at: usize, mut obstacle: Obstacle) {
        if self.obstacles.len() - at > FEW {
            return self.obstacles.insert(at, obstacle);
        }
        for later in &mut self.obstacles[at..] {
            (*later, obstacle) = (obstacle, *later);
        }
        self.obstacles.push(obstacle);
    }

    #[inline(always)]
    fn slide(&self, outlet: Outlet, mut x: i32, side: Side) -> i32 {
        let mut at = self.first_reaching(x - LANE_GAP + 1);
        while let Some(hit) = self.obstacles.get(at) {
            if hit.left - LANE_GAP >= x || hit.right + LANE_GAP <= x {
                break;
            }
            let is_own = hit.outlet == outlet;
            match side {
                Side::Left if is_own && hit.left <= x => return hit.left,
                Side::Right if is_own && hit.left >= x => return hit.left,
                Side::Left => (x, at) = (hit.left - LANE_GAP, at.wrapping_sub(1)),
                Side::Right => (x, at) = (hit.right + LANE_GAP, at + 1),
            }
        }
        x
    }

    #[inline(always)]
    fn slants_crossed(&self, from: i32, to: i32, outlet: Outlet) -> i32 {
        let mut count = 0;
        for other in &self.slants {
            if (other.from < from) != (other.to < to) && other.outlet != outlet {
                count += other.wires;
            }
        }
        count
    }
}
