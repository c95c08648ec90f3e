//! A layout's result: boxes, frames and edges, in pixels at the default zoom.

use std::ops::Range;

use index_vec::{IndexVec, index_vec};

use super::Diagram;
use crate::graph::NodeId;
use crate::graph::placement::BlockId;

/// The empty border around a drawing.
pub const MARGIN: i32 = 24;

#[derive(Clone, Debug)]
pub struct Drawing {
    pub width: i32,
    pub height: i32,
    /// It shows a few nodes, out of their places in the whole.
    pub is_excerpt: bool,
    /// None for a node that is folded into its users, or left out.
    pub boxes: IndexVec<NodeId, Option<Rect>>,
    /// Outer before inner, which is the order to paint them in.
    pub loops: Vec<Frame>,
    /// Only in the Blocks view, where the boxes are their rows.
    pub blocks: Vec<Frame>,
    pub edges: Vec<Edge>,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// A loop's is its header.
    pub block: BlockId,
    pub head: NodeId,
    pub rect: Rect,
}

/// Drawn from the input to its user, the way that values and control flow.
#[derive(Clone, Debug)]
pub struct Edge {
    pub user: NodeId,
    /// Into the user's inputs.
    pub index: u32,
    pub shape: Shape,
    pub points: Range<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Horizontal and vertical lines between the points.
    Route,
    /// Cubic Bézier curves: a start, then three points for each.
    Curve,
    /// A curve that hinders more than it tells. It shows as a stub, or faintly, until picked out.
    FarCurve,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

pub const fn point(x: i32, y: i32) -> Point {
    Point { x, y }
}

impl Rect {
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn centre_x(self) -> i32 {
        self.x + self.width / 2
    }
}

impl Drawing {
    pub(super) fn new(diagram: &Diagram) -> Self {
        Self {
            width: 0,
            height: 0,
            is_excerpt: false,
            boxes: index_vec![None; diagram.nodes.len()],
            loops: Vec::new(),
            blocks: Vec::new(),
            edges: Vec::new(),
            points: Vec::new(),
        }
    }

    pub fn points_of(&self, edge: &Edge) -> &[Point] {
        &self.points[edge.points.start as usize..edge.points.end as usize]
    }

    /// Makes the page take in a range of x, which moves everything if it starts left of zero.
    /// Returns how far.
    pub(super) fn widen_to(&mut self, across: Range<i32>) -> i32 {
        let shift = (-across.start).max(0);
        self.width = self.width.max(across.end) + shift;
        let frames = self.loops.iter_mut().chain(&mut self.blocks).map(|frame| &mut frame.rect);
        frames.chain(self.boxes.iter_mut().flatten()).for_each(|rect| rect.x += shift);
        self.points.iter_mut().for_each(|point| point.x += shift);
        shift
    }

    /// `trace` appends its points.
    #[inline(always)]
    pub(super) fn add_edge(
        &mut self,
        user: NodeId,
        index: usize,
        shape: Shape,
        trace: impl FnOnce(&mut Vec<Point>),
    ) {
        let start = self.points.len() as u32;
        trace(&mut self.points);
        let points = start..self.points.len() as u32;
        self.edges.push(Edge { user, index: index as u32, shape, points });
    }
}
