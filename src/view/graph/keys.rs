//! A node's name in a link. Ids shift whenever the builder is corrected, so a link uses the node's
//! operator, its bytecode's offset, and how many like it came before: `Phi@4.1`, `Parameter@.2`.

use super::GraphViewer;
use crate::graph::{Node, NodeId};

impl GraphViewer<'_> {
    pub fn key(&self, id: NodeId) -> String {
        let function = self.function;
        let node = &self.trace.graph[id];
        let alike = |other: &&Node| (other.operator, other.origin) == (node.operator, node.origin);
        let earlier = self.trace.graph.nodes[..id].iter().filter(alike).count();
        let offset = node.origin.map(|at| function.code[at].offset.to_string()).unwrap_or_default();
        format!("{}@{offset}.{earlier}", node.operator.name())
    }

    pub fn find(&self, key: &str) -> Option<NodeId> {
        let function = self.function;
        let (operator, place) = key.split_once('@')?;
        let (offset, earlier) = place.split_once('.')?;
        let offset = if offset.is_empty() { None } else { Some(offset.parse::<u32>().ok()?) };
        let mut alike = self.trace.graph.nodes.iter_enumerated().filter(|(_, node)| {
            node.operator.name() == operator
                && node.origin.map(|at| function.code[at].offset.raw()) == offset
        });
        alike.nth(earlier.parse().ok()?).map(|(id, _)| id)
    }
}
