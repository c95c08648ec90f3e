//! How an edge should look, on the page and in exports alike.

use super::text::is_inline;
use super::{Drawing, Edge, Layout, Shape};
use crate::graph::{EdgeKind, Graph, NodeId, Operator};

/// The lengths past which an edge hinders more than it tells. A constant says little at any range.
const FAR_FROM_CONSTANT: i32 = 200;
const FAR: i32 = 1400;

/// An edge's kind, with the control edges that matter most told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Value,
    Context,
    FrameState,
    Effect,
    Control,
    Exception,
    Back,
    /// It only says which block a node is in: control does not pass through the node.
    Pin,
}

impl Tone {
    pub const ALL: [Self; 8] = {
        use Tone::*;
        [Value, Context, FrameState, Effect, Control, Exception, Back, Pin]
    };

    pub fn colour(self) -> &'static str {
        match self {
            Self::Value => "#1f58c7",
            Self::Context => "#176b39",
            Self::FrameState => "#8a92a0",
            Self::Effect => "#b8601f",
            Self::Control => "#3c4556",
            Self::Exception => "#b3261e",
            Self::Back => "#7337b8",
            Self::Pin => "#a3aab6",
        }
    }

    pub fn is_dashed(self) -> bool {
        matches!(self, Self::Context | Self::FrameState | Self::Exception)
    }
}

impl Layout {
    pub fn tone(&self, graph: &Graph, user: NodeId, index: usize) -> Tone {
        let node = &graph[user];
        let from = &self.placement.blocks[self.placement.block_of(node.inputs[index])];
        let leaves_throwing_arm = graph[from.head].operator == Operator::IfException
            && self.placement.blocks[self.placement.block_of(user)].head == user;
        match (node.edge_kind(index), node.operator) {
            (EdgeKind::Value, _) => Tone::Value,
            (EdgeKind::Context, _) => Tone::Context,
            (EdgeKind::FrameState, _) => Tone::FrameState,
            (EdgeKind::Effect, _) => Tone::Effect,
            (EdgeKind::Control, Operator::Loop) if index > 0 => Tone::Back,
            (EdgeKind::Control, Operator::IfException) => Tone::Exception,
            (EdgeKind::Control, Operator::Merge) if leaves_throwing_arm => Tone::Exception,
            (EdgeKind::Control, Operator::LoopExit) if index > 0 => Tone::Pin,
            (EdgeKind::Control, Operator::Terminate) => Tone::Pin,
            (EdgeKind::Control, Operator::End) => Tone::Control,
            (EdgeKind::Control, _) if node.traits.gives_control() => Tone::Control,
            (EdgeKind::Control, _) => Tone::Pin,
        }
    }
}

impl Drawing {
    /// A far edge is drawn as a stub or faintly, unless one of its ends is picked out.
    pub fn is_far(&self, graph: &Graph, edge: &Edge) -> bool {
        let user = &graph[edge.user];
        let input = user.inputs[edge.index as usize];
        let &[start, .., end] = self.points_of(edge) else { return false };
        let limit = match user.edge_kind(edge.index as usize) {
            _ if edge.shape == Shape::Route || self.is_excerpt => return false,
            _ if graph[input].operator == Operator::Terminate => 0,
            EdgeKind::Control if user.operator == Operator::LoopExit && edge.index > 0 => 0,
            EdgeKind::Value | EdgeKind::FrameState if input == graph.start => 0,
            EdgeKind::Effect | EdgeKind::Control if start.x == end.x => return false,
            _ if is_inline(&graph[input]) => FAR_FROM_CONSTANT,
            _ => FAR,
        };
        (end.y - start.y).abs() + (end.x - start.x).abs() / 3 > limit
    }
}
