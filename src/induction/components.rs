//! Tarjan's strongly connected components, with an explicit stack.

use rustc_hash::FxHashMap;

use crate::graph::NodeId;

/// The components reachable from `roots`, each after every component that it points to.
pub fn components(
    roots: &[NodeId],
    successors: &impl Fn(NodeId) -> Vec<NodeId>,
) -> Vec<Vec<NodeId>> {
    /// The position of a node whose component is complete.
    const DONE: usize = usize::MAX;

    struct Visit {
        /// In `open`. Positions rise in order of discovery, so they serve as Tarjan's indexes.
        position: usize,
        lowest: usize,
        successors: std::vec::IntoIter<NodeId>,
    }

    let mut found = Vec::new();
    let mut positions = FxHashMap::default();
    let mut open = Vec::new();
    let mut path: Vec<Visit> = Vec::new();
    let mut roots = roots.iter().copied();
    loop {
        let next = match path.last_mut() {
            Some(visit) => visit.successors.next(),
            None => roots.next(),
        };
        let reached = match next.map(|node| (node, positions.get(&node).copied())) {
            Some((_, Some(position))) => position,
            Some((node, None)) => {
                let position = open.len();
                positions.insert(node, position);
                open.push(node);
                let successors = successors(node).into_iter();
                path.push(Visit { position, lowest: position, successors });
                continue;
            }
            None => match path.pop() {
                None => return found,
                Some(visit) if visit.lowest < visit.position => visit.lowest,
                Some(visit) => {
                    let members = open.split_off(visit.position);
                    positions.extend(members.iter().map(|&member| (member, DONE)));
                    found.push(members);
                    continue;
                }
            },
        };
        if let Some(visit) = path.last_mut() {
            visit.lowest = visit.lowest.min(reached);
        }
    }
}
