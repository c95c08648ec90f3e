//! What stands in each row of a drawing, and what crosses the gap above it, which has its number.

use std::ops::Range;

use crate::layout::Drawing;

pub const LANE_GAP: i32 = 6;
/// In one gap. Where there are more, no choice of lane makes the drawing readable.
const MOST_COUNTED: usize = 64;

pub struct Grid {
    tops: Vec<i32>,
    /// One more than `tops`, for the gap below the last.
    rows: Vec<Row>,
}

struct Row {
    /// From left to right.
    obstacles: Vec<Obstacle>,
    slants: Vec<Slant>,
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
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Outlet(u64);

impl Outlet {
    const NONE: Self = Self(u64::MAX);

    pub fn new(gap: usize, x: i32) -> Self {
        Self((gap as u64) << 32 | u64::from(x as u32))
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

impl Grid {
    pub fn new(drawing: &Drawing) -> Self {
        let boxes = || drawing.boxes.iter().flatten();
        let mut tops: Vec<i32> = boxes().map(|rect| rect.y).collect();
        tops.sort_unstable();
        tops.dedup();
        let row = |_| Row { obstacles: Vec::with_capacity(8), slants: Vec::with_capacity(8) };
        let mut grid = Self { rows: (0..=tops.len()).map(row).collect(), tops };
        for rect in boxes() {
            let (index, left, right) = (grid.gap_at(rect.y), rect.x, rect.right());
            let row = &mut grid.rows[index];
            let obstacle = Obstacle { left, right, outlet: Outlet::NONE, wires: 0 };
            row.obstacles.insert(row.first_reaching(left), obstacle);
        }
        grid
    }

    pub fn gap_at(&self, y: i32) -> usize {
        self.tops.partition_point(|&top| top < y)
    }

    pub fn add_lane(&mut self, row: usize, x: i32, outlet: Outlet, wires: i32) {
        let row = &mut self.rows[row];
        let at = row.first_reaching(x);
        match row.obstacles.get_mut(at) {
            Some(lane) if lane.left <= x => lane.wires += wires,
            _ => row.obstacles.insert(at, Obstacle { left: x, right: x, outlet, wires }),
        }
    }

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
        self.rows[gaps].iter().map(|row| row.slants_crossed(x, x, outlet)).sum()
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

impl Row {
    fn first_reaching(&self, x: i32) -> usize {
        self.obstacles.partition_point(|obstacle| obstacle.right < x)
    }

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
