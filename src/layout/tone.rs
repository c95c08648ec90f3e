//! How an edge should look, on the page and in exports alike.

use super::{Diagram, Node, Role};
use crate::graph::{EdgeKind, NodeId};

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

impl Diagram {
    pub fn tone(&self, user: NodeId, index: usize) -> Tone {
        let node = &self[user];
        let from = &self.groups[self.homes[node.inputs[index].node]];
        match (node.inputs[index].kind, node.role) {
            (EdgeKind::Value, _) => Tone::Value,
            (EdgeKind::Context, _) => Tone::Context,
            (EdgeKind::FrameState, _) => Tone::FrameState,
            (EdgeKind::Effect, _) => Tone::Effect,
            (EdgeKind::Control, Role::Loop) if index > 0 => Tone::Back,
            (EdgeKind::Control, Role::Catch) => Tone::Exception,
            (EdgeKind::Control, Role::Merge) if from.is_unwinding => Tone::Exception,
            (EdgeKind::Control, _) if is_pin(node, index) => Tone::Pin,
            (EdgeKind::Control, _) => Tone::Control,
        }
    }
}

/// Whether a control input only says where its user belongs, rather than flowing through it.
pub(super) fn is_pin(user: &Node, index: usize) -> bool {
    match user.role {
        Role::LoopExit => index > 0,
        Role::Terminate => true,
        Role::End => false,
        _ => !user.gives_control,
    }
}
