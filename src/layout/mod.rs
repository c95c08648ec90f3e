//! Turns a finished graph into coordinates. The page reveals the result step by step.
//!
//! General layered layout spends its time guessing a structure that a compiler's graph already
//! has. Here [`flow`] arranges the basic blocks by their branches and loops, and the two views
//! differ only in how they fill a block: [`blocks`] with a row of text for each node, and [`sea`]
//! with boxes along an effect rail and a control rail. No stage iterates towards an optimum.

mod blocks;
mod drawing;
mod flow;
mod homes;
mod neighbourhood;
mod sea;
#[cfg(test)]
mod tests;
pub mod text;
mod wires;

use serde::Deserialize;
use tsify::Tsify;

pub use drawing::*;

use crate::graph::placement::Placement;
use crate::graph::{EdgeKind, Graph, NodeId, Uses};
use homes::Homes;
use text::Labels;

/// What every drawing of one graph starts from.
pub struct Layout {
    pub placement: Placement,
    pub uses: Uses,
    pub labels: Labels,
    pub homes: Homes,
}

/// The kinds of edge to draw. A constant or frame state is drawn only if such an edge needs it.
#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct EdgeKinds(pub Vec<EdgeKind>);

impl EdgeKinds {
    pub fn all() -> Self {
        use EdgeKind::*;
        Self(vec![Value, Context, FrameState, Effect, Control])
    }

    fn has(&self, kind: EdgeKind) -> bool {
        self.0.contains(&kind)
    }
}

impl Layout {
    pub fn new(graph: &Graph) -> Self {
        let placement = Placement::new(graph);
        let uses = graph.uses();
        let homes = Homes::new(graph, &placement, &uses);
        Self { placement, uses, labels: Labels::new(graph), homes }
    }

    pub fn blocks(&self, graph: &Graph) -> Drawing {
        blocks::draw(graph, self)
    }

    pub fn sea(&self, graph: &Graph, kinds: &EdgeKinds) -> Drawing {
        sea::draw(graph, self, kinds)
    }

    /// The nodes within `radius` inputs above `centre` or `radius` uses below it.
    pub fn neighbourhood(
        &self,
        graph: &Graph,
        kinds: &EdgeKinds,
        centre: NodeId,
        radius: u32,
    ) -> Drawing {
        neighbourhood::draw(graph, self, kinds, centre, radius)
    }
}
