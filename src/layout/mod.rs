//! Turns a [`Diagram`] into coordinates. The page reveals the result step by step.
//!
//! General layered layout spends its time guessing a structure that a compiler's graph already
//! has. Here [`flow`] arranges the basic blocks by their branches and loops, and the two views
//! differ only in how they fill a block: [`blocks`] with a row of text for each node, and [`sea`]
//! with boxes along an effect rail and a control rail. No stage iterates towards an optimum.

mod blocks;
mod diagram;
mod drawing;
mod flow;
mod neighbourhood;
mod sea;
#[cfg(test)]
pub mod tests;
pub mod text;
mod tone;
mod wires;

pub use diagram::*;
pub use drawing::*;
pub use tone::Tone;

use crate::graph::{EdgeKind, NodeId};

/// The kinds of edge to draw. A constant or frame state is drawn only if such an edge needs it.
#[derive(Clone, Copy, Debug)]
pub struct EdgeKinds {
    pub value: bool,
    pub context: bool,
    pub frame_state: bool,
    pub effect: bool,
    pub control: bool,
}

impl EdgeKinds {
    fn has(self, kind: EdgeKind) -> bool {
        match kind {
            EdgeKind::Value => self.value,
            EdgeKind::Context => self.context,
            EdgeKind::FrameState => self.frame_state,
            EdgeKind::Effect => self.effect,
            EdgeKind::Control => self.control,
        }
    }
}

/// Which drawing to make.
#[derive(Clone, Copy, Debug)]
pub enum GraphProjection {
    Blocks,
    Sea(EdgeKinds),
    /// The nodes within `radius` inputs above `centre`, or `radius` uses below it.
    Neighbourhood {
        edges: EdgeKinds,
        centre: u32,
        radius: u32,
    },
}

impl Diagram {
    pub fn draw(&self, projection: GraphProjection) -> Drawing {
        match projection {
            GraphProjection::Blocks => blocks::draw(self),
            GraphProjection::Sea(kinds) => sea::draw(self, kinds),
            GraphProjection::Neighbourhood { edges, centre, radius } => {
                neighbourhood::draw(self, edges, NodeId::from_raw(centre), radius)
            }
        }
    }
}
