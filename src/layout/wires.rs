//! The boxes and curved edges of the views that draw each node apart.

use std::ops::Range;

use smallvec::SmallVec;

use super::text::{box_columns, text_width};
use super::{Node, Point, point};

pub const BOX_HEIGHT: i32 = 24;
pub const ROW_GAP: i32 = 28;
const PADDING: i32 = 8;
const PORT_GAP: i32 = 28;
/// A box grows for this many inputs, and any more crowd together.
const SPACED_PORTS: i32 = 10;

pub fn box_width(node: &Node) -> i32 {
    text_width(box_columns(node)) + 2 * PADDING + node.tags_width
}

pub fn ports_width(count: i32) -> i32 {
    count.min(SPACED_PORTS) * PORT_GAP + PADDING
}

/// `count` places, spread evenly.
pub fn ports(area: Range<i32>, count: usize) -> impl Iterator<Item = i32> {
    let (width, count) = (i64::from(area.end - area.start), count as i64);
    (0..count).map(move |index| area.start + (width * (2 * index + 1) / (2 * count)) as i32)
}

/// Leaves `start` and reaches `end` heading down. If they are more than a row apart, or the wrong
/// way round, it changes sides in the gaps next to them and covers the distance along `lane`.
pub fn wire(start: Point, lane: i32, end: Point) -> SmallVec<[Point; 10]> {
    if end.y <= start.y {
        let (below, above) = (start.y + ROW_GAP * 2 / 3, end.y - ROW_GAP * 3 / 4);
        let out = [point(start.x, below), point(lane, below), point(lane, start.y)];
        let back = [point(lane, above), point(end.x, above), end];
        joined(start, &[out, bend(point(lane, start.y), point(lane, end.y)), back])
    } else if is_short(start, end) {
        joined(start, &[bend(start, end)])
    } else {
        let (top, bottom) = (point(lane, start.y + ROW_GAP), point(lane, end.y - ROW_GAP));
        joined(start, &[bend(start, top), bend(top, bottom), bend(bottom, end)])
    }
}

fn joined(start: Point, curves: &[[Point; 3]]) -> SmallVec<[Point; 10]> {
    let (mut points, count) = ([start; 10], 1 + 3 * curves.len());
    points[1..count].copy_from_slice(curves.as_flattened());
    SmallVec::from_buf_and_len(points, count)
}

fn is_short(start: Point, end: Point) -> bool {
    (1..=2 * ROW_GAP).contains(&(end.y - start.y))
}

/// An S-curve that is vertical at both ends.
fn bend(from: Point, to: Point) -> [Point; 3] {
    let pull = (to.y - from.y) * 2 / 3;
    [point(from.x, from.y + pull), point(to.x, to.y - pull), to]
}
