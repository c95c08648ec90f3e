//! One node with what it uses above it and what uses it below, however far apart they are in the
//! whole graph. Each row is one more edge away, in the order that a search from the centre meets it.

use index_vec::{IndexVec, index_vec};

use super::wires::{self, BOX_HEIGHT};
use super::{Diagram, Drawing, EdgeKinds, MARGIN, Rect, Role, Shape, point};
use crate::graph::NodeId;

const ROW_GAP: i32 = 56;
const BOX_GAP: i32 = 16;

pub fn draw(diagram: &Diagram, kinds: EdgeKinds, centre: NodeId, radius: u32) -> Drawing {
    let inputs =
        |id: NodeId| diagram[id].edges().enumerate().filter(|(_, (kind, _))| kinds.has(*kind));
    let rows = rows(diagram, kinds, centre, radius);
    let width = |id: NodeId| {
        let ports = wires::ports_width(inputs(id).count() as i32);
        wires::box_width(&diagram[id]).max(ports)
    };
    let row_width =
        |row: &[NodeId]| row.iter().map(|&id| width(id) + BOX_GAP).sum::<i32>() - BOX_GAP;

    let mut drawing = Drawing { is_excerpt: true, ..Drawing::new(diagram) };
    drawing.width = rows.iter().map(|row| row_width(row)).max().unwrap_or(0) + 2 * MARGIN;
    let mut y = MARGIN;
    for row in &rows {
        let mut x = (drawing.width - row_width(row)) / 2;
        for &id in row {
            drawing.boxes[id] = Some(Rect { x, y, width: width(id), height: BOX_HEIGHT });
            x += width(id) + BOX_GAP;
        }
        y += BOX_HEIGHT + ROW_GAP;
    }
    drawing.height = y - ROW_GAP + MARGIN;

    for &user in rows.iter().flatten() {
        let Some(target) = drawing.boxes[user] else { continue };
        let count = inputs(user).count();
        for (port, (index, (_, input))) in inputs(user).enumerate() {
            let x = wires::port(target.x..target.right(), port, count);
            let Some(source) = drawing.boxes[input] else { continue };
            let (start, end) = (point(source.centre_x(), source.bottom()), point(x, target.y));
            let lane = source.right().max(target.right()) + BOX_GAP / 2;
            drawing.add_edge(user, index, Shape::Curve, |all| wires::wire(start, lane, end, all));
        }
    }
    drawing
}

fn rows(diagram: &Diagram, kinds: EdgeKinds, centre: NodeId, radius: u32) -> Vec<Vec<NodeId>> {
    let mut seen: IndexVec<NodeId, bool> = index_vec![false; diagram.nodes.len()];
    seen[centre] = true;
    // A frame state uses its registers as values, but is no neighbour unless asked for.
    let is_state = |id: NodeId| diagram[id].role == Role::FrameState;
    let is_hidden = |id| is_state(id) && !kinds.frame_state && !is_state(centre);
    let (mut above, mut below) = (vec![vec![centre]], vec![vec![centre]]);
    for distance in 0..(radius as usize).min(diagram.nodes.len()) {
        let mut is_new = |&(kind, id): &(_, NodeId)| {
            kinds.has(kind) && !is_hidden(id) && !std::mem::replace(&mut seen[id], true)
        };
        let inputs = above[distance].iter().flat_map(|&id| diagram[id].edges());
        let inputs = inputs.filter(&mut is_new).map(|(_, id)| id).collect();
        above.push(inputs);
        let uses = below[distance].iter().flat_map(|&id| diagram.uses.of(id));
        let uses =
            uses.map(|edge| (diagram[edge.user].inputs[edge.index as usize].kind, edge.user));
        let uses = uses.filter(&mut is_new).map(|(_, id)| id).collect();
        below.push(uses);
    }
    above.into_iter().rev().chain(below.into_iter().skip(1)).filter(|row| !row.is_empty()).collect()
}
