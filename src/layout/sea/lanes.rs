//! Shares out the lanes of each gutter, so that two values run along one line only when it is full.

use rustc_hash::FxHashMap;

use super::{LANE_COUNT, LANE_GAP};
use crate::graph::NodeId;
use crate::layout::Point;
use crate::layout::wires::ROW_GAP;

pub struct Wire {
    pub user: NodeId,
    pub index: usize,
    pub start: Point,
    pub end: Point,
    pub course: Course,
}

/// A gutter is named by the x of its right side.
#[derive(Clone, Copy)]
pub enum Course {
    /// Down a rail, or to the next row.
    Direct,
    Gutter(i32),
    Far(i32),
}

/// The x of each wire's long stretch. The wires from one outlet share a lane in each gutter.
pub fn assign(wires: &[Wire]) -> Vec<i32> {
    // A bundle's top, bottom, gutter and number.
    let mut bundles: Vec<(i32, i32, i32, usize)> = Vec::new();
    let mut by_outlet = FxHashMap::default();
    let mut bundle_of = |wire: &Wire, gutter: i32| {
        let (top, bottom) = match wire.end.y > wire.start.y {
            true => (wire.start.y + ROW_GAP / 2, wire.end.y - ROW_GAP / 2),
            false => (wire.end.y - ROW_GAP, wire.start.y + ROW_GAP),
        };
        let index = *by_outlet.entry((wire.start.x, wire.start.y, gutter)).or_insert_with(|| {
            bundles.push((top, bottom, gutter, bundles.len()));
            bundles.len() - 1
        });
        let bundle = &mut bundles[index];
        (bundle.0, bundle.1) = (bundle.0.min(top), bundle.1.max(bottom));
        index
    };
    let members: Vec<usize> = (wires.iter())
        .map(|wire| match wire.course {
            Course::Gutter(gutter) => bundle_of(wire, gutter),
            Course::Direct | Course::Far(_) => 0,
        })
        .collect();

    // From the bottom up, so that a bundle which ends lower takes a lane before those inside it.
    bundles.sort_unstable_by_key(|&(top, bottom, _, index)| (-bottom, top, index));
    let mut free_above: FxHashMap<i32, [i32; SHARED]> = FxHashMap::default();
    let mut xs = vec![0; bundles.len()];
    for (top, bottom, gutter, index) in bundles {
        let lanes = free_above.entry(gutter).or_insert([i32::MAX; SHARED]);
        let lane = (0..SHARED).max_by_key(|&lane| (lanes[lane].min(bottom), lane)).unwrap_or(0);
        lanes[lane] = lanes[lane].min(top);
        xs[index] = gutter - LANE_GAP * (lane as i32 + 2);
    }
    let x = |(wire, bundle): (&Wire, usize)| match wire.course {
        Course::Direct => wire.start.x,
        Course::Gutter(_) => xs[bundle],
        Course::Far(gutter) => gutter - LANE_GAP,
    };
    wires.iter().zip(members).map(x).collect()
}

/// Far wires are seldom drawn, and all take the remaining lane.
const SHARED: usize = LANE_COUNT as usize - 1;
