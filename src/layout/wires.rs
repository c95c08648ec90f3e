//! The boxes and curved edges of the views that draw each node apart.

use std::ops::Range;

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

/// One of `count` places, spread evenly.
#[inline(always)]
pub fn port(area: Range<i32>, index: usize, count: usize) -> i32 {
    let width = i64::from(area.end - area.start);
    area.start + (width * (2 * index as i64 + 1) / (2 * count as i64)) as i32
}

/// Leaves `start` and reaches `end` heading down. If they are more than a row apart, or the wrong
/// way round, it changes sides in the gaps next to them and covers the distance along `lane`.
#[inline(always)]
pub fn wire(start: Point, lane: i32, end: Point, points: &mut Vec<Point>) {
    points.push(start);
    if end.y <= start.y {
        let (below, above) = (start.y + ROW_GAP * 2 / 3, end.y - ROW_GAP * 3 / 4);
        points.extend([point(start.x, below), point(lane, below), point(lane, start.y)]);
        bend(point(lane, start.y), point(lane, end.y), points);
        points.extend([point(lane, above), point(end.x, above), end]);
    } else if is_short(start, end) {
        bend(start, end, points);
    } else {
        let (top, bottom) = (point(lane, start.y + ROW_GAP), point(lane, end.y - ROW_GAP));
        bend(start, top, points);
        bend(top, bottom, points);
        bend(bottom, end, points);
    }
}

fn is_short(start: Point, end: Point) -> bool {
    (1..=2 * ROW_GAP).contains(&(end.y - start.y))
}

/// An S-curve that is vertical at both ends.
#[inline(always)]
fn bend(from: Point, to: Point, points: &mut Vec<Point>) {
    let pull = (to.y - from.y) * 2 / 3;
    points.push(point(from.x, from.y + pull));
    points.push(point(to.x, to.y - pull));
    points.push(to);
}
