//! How an edge should look, on the page and in exports alike.

use super::Layout;
use crate::graph::{EdgeKind, Graph, Node, NodeId, Operator};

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
            && graph[from.tail].origin == graph[from.head].origin
            && graph[from.tail].operator != Operator::Merge;
        match (node.edge_kind(index), node.operator) {
            (EdgeKind::Value, _) => Tone::Value,
            (EdgeKind::Context, _) => Tone::Context,
            (EdgeKind::FrameState, _) => Tone::FrameState,
            (EdgeKind::Effect, _) => Tone::Effect,
            (EdgeKind::Control, Operator::Loop) if index > 0 => Tone::Back,
            (EdgeKind::Control, Operator::IfException) => Tone::Exception,
            (EdgeKind::Control, Operator::Merge) if leaves_throwing_arm => Tone::Exception,
            (EdgeKind::Control, _) if is_pin(node, index) => Tone::Pin,
            (EdgeKind::Control, _) => Tone::Control,
        }
    }
}

/// Whether a control input only says where its user belongs, rather than flowing through it.
pub(super) fn is_pin(user: &Node, index: usize) -> bool {
    match user.operator {
        Operator::LoopExit => index > 0,
        Operator::Terminate => true,
        Operator::End => false,
        _ => !user.traits.gives_control(),
    }
}
