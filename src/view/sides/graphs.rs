//! Which nodes of two graphs have no counterpart, or one that takes other values.
//!
//! The builder makes nodes in the bytecode's order, so the two are aligned as sequences.

use rustc_hash::FxHashMap;
use serde::Serialize;
use tsify::Tsify;

use super::pair_twice;
use crate::graph::{Detail, Graph, NodeId, Operator};
use crate::view::graph::Labels;

/// Frame states and checkpoints are left out: any change of a register changes them all.
#[derive(Debug, Default, Serialize, Tsify)]
pub struct NodeDifferences {
    /// The other graph has nothing like it.
    pub added: Vec<u32>,
    /// Its counterpart has another parameter, or other values as inputs.
    pub changed: Vec<u32>,
}

pub fn differences(sides: [&Labels; 2]) -> [NodeDifferences; 2] {
    let graphs = sides.map(|side| side.graph);
    let key = |side: usize, id: NodeId| match graphs[side][id].detail {
        // Its label is a name, which the user chose.
        Detail::Parameter(index, None) => format!("Parameter {index}"),
        _ => format!("{} {}", graphs[side].opcode(id), sides[side].detail(id)),
    };
    let compared = graphs.map(|graph| {
        let reached = graph.reachable();
        let is_compared = |&id: &NodeId| reached[id] && !is_state(graph, id);
        graph.nodes.indices().filter(is_compared).partition::<Vec<_>, _>(|&id| is_shared(graph, id))
    });
    let [(first_shared, first), (second_shared, second)] = &compared;

    let by_key: FxHashMap<_, _> = second_shared.iter().map(|&id| (key(1, id), id)).collect();
    let shared = first_shared.iter().filter_map(|&id| Some([id, *by_key.get(&key(0, id))?]));
    let ordered = [first, second];
    let exact = [0, 1].map(|side| Vec::from_iter(ordered[side].iter().map(|&id| key(side, id))));
    let rough = [0, 1].map(|side| {
        Vec::from_iter(ordered[side].iter().map(|&id| graphs[side].opcode(id).to_owned()))
    });
    let rows = pair_twice([&exact[0], &exact[1]], [&rough[0], &rough[1]]);
    let in_order = rows.into_iter().filter_map(|[a, b]| Some([first[a?], second[b?]]));
    let pairs: Vec<_> = shared.chain(in_order).collect();

    [0, 1].map(|side| {
        let partners: FxHashMap<_, _> = pairs.iter().map(|it| (it[side], it[1 - side])).collect();
        let mut found = NodeDifferences::default();
        for &id in compared[side].0.iter().chain(ordered[side]) {
            let Some(&partner) = partners.get(&id) else {
                found.added.push(id.raw());
                continue;
            };
            let values = graphs[side][id].values().iter().map(|input| partners.get(input));
            let theirs = graphs[1 - side][partner].values().iter().map(Some);
            if key(side, id) != key(1 - side, partner) || !values.eq(theirs) {
                found.changed.push(id.raw());
            }
        }
        found
    })
}

fn is_state(graph: &Graph, id: NodeId) -> bool {
    use Operator::*;
    matches!(graph[id].operator, FrameState | StateValues | Checkpoint)
}

/// Made once for the whole function, wherever it was first needed.
fn is_shared(graph: &Graph, id: NodeId) -> bool {
    graph[id].inputs.is_empty() || graph[id].operator == Operator::Parameter
}
