//! The graph and its nodes.

use index_vec::IndexVec;
use smallvec::SmallVec;

use super::{Operator, Traits};
use crate::bytecode::{ConstantId, ConstantPool, Hint, InstructionId, NameId, Offset, Version};

index_vec::define_index_type! {
    /// Numbered in order of creation, and never reused.
    pub struct NodeId = u32;
    DISPLAY_FORMAT = "n{}";
    DEBUG_FORMAT = "n{}";
}

/// May hold nodes that `end` does not reach, as V8's does.
#[derive(Clone, Debug)]
pub struct Graph {
    pub nodes: IndexVec<NodeId, Node>,
    pub start: NodeId,
    pub end: NodeId,
    pub function_name: String,
    pub version: Version,
    pub constants: ConstantPool,
    pub names: IndexVec<NameId, String>,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub operator: Operator,
    pub detail: Detail,
    pub traits: Traits,
    /// Values, context, frame state, effects, controls.
    pub inputs: SmallVec<[NodeId; 8]>,
    pub value_count: u32,
    pub effect_count: u32,
    /// The instruction being visited when it was made; none on entry and at the end.
    pub origin: Option<InstructionId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EdgeKind {
    Value,
    Context,
    FrameState,
    Effect,
    Control,
}

impl EdgeKind {
    /// As in V8's traces.
    pub fn name(self) -> &'static str {
        match self {
            Self::Value => "value",
            Self::Context => "context",
            Self::FrameState => "frame-state",
            Self::Effect => "effect",
            Self::Control => "control",
        }
    }
}

/// An operator's static parameter: what V8 prints in brackets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    None,
    /// Fixed words, such as a branch hint or a guarded type.
    Text(&'static str),
    /// Of an `OsrValue`, `Projection`, `IfValue`, module cell or generator register.
    Index(i32),
    /// 0 is the receiver. The name is V8's, for those that are not plain arguments.
    Parameter(i32, Option<&'static str>),
    Number(f64),
    Heap(HeapObject),
    Slot(u32),
    Slots(u32, u32),
    Prototype {
        properties: ConstantId,
        slot: u32,
    },
    ForIn {
        slot: u32,
        mode: &'static str,
    },
    /// A property's or global's name, a scope, or a function.
    Constant(ConstantId),
    Global {
        name: ConstantId,
        inside_typeof: bool,
    },
    ContextSlot {
        depth: u32,
        slot: u32,
        immutable: bool,
    },
    NewContext {
        slots: u32,
        scope: &'static str,
    },
    Closure {
        function: ConstantId,
        tenured: bool,
    },
    Literal {
        boilerplate: ConstantId,
        flags: u32,
    },
    Call(Receiver),
    Runtime(RuntimeFunction),
    Hint(Hint),
    /// `offset` is none on entry. `poke` is where the result goes, counted from the accumulator.
    FrameState {
        offset: Option<Offset>,
        poke: Option<u32>,
    },
    /// A bit for each position, set where there is an input, below one end marker. 0 is dense.
    Mask(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HeapObject {
    Undefined,
    Null,
    True,
    False,
    TheHole,
    OptimizedOut,
    FeedbackVector,
    NativeContext,
    FeedbackCell(u32),
    /// A string that V8 supplies, such as a result of `typeof`.
    Root(&'static str),
    Pool(ConstantId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Receiver {
    Undefined,
    Object,
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuntimeFunction {
    /// Called by the builder on its own account.
    Builtin(&'static str),
    /// Named by the bytecode.
    Listed(NameId),
}

impl Node {
    pub fn values(&self) -> &[NodeId] {
        &self.inputs[..self.value_count as usize]
    }

    pub fn context(&self) -> Option<NodeId> {
        self.traits.takes_context().then(|| self.inputs[self.value_count as usize])
    }

    pub fn frame_state(&self) -> Option<NodeId> {
        self.traits.takes_frame_state().then(|| self.inputs[self.first_effect() - 1])
    }

    pub fn effects(&self) -> &[NodeId] {
        &self.inputs[self.first_effect()..self.first_control()]
    }

    pub fn controls(&self) -> &[NodeId] {
        &self.inputs[self.first_control()..]
    }

    pub fn edge_kind(&self, index: usize) -> EdgeKind {
        let values = self.value_count as usize;
        match index {
            _ if index < values => EdgeKind::Value,
            _ if index >= self.first_control() => EdgeKind::Control,
            _ if index >= self.first_effect() => EdgeKind::Effect,
            _ if index == values && self.traits.takes_context() => EdgeKind::Context,
            _ => EdgeKind::FrameState,
        }
    }

    pub fn edges(&self) -> impl Iterator<Item = (EdgeKind, NodeId)> {
        self.inputs.iter().enumerate().map(|(index, input)| (self.edge_kind(index), *input))
    }

    fn first_effect(&self) -> usize {
        self.value_count as usize
            + usize::from(self.traits.takes_context())
            + usize::from(self.traits.takes_frame_state())
    }

    fn first_control(&self) -> usize {
        self.first_effect() + self.effect_count as usize
    }
}

impl std::ops::Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl Graph {
    /// Which nodes `end` reaches. V8's traces show only these.
    pub fn reachable(&self) -> IndexVec<NodeId, bool> {
        let mut reached = index_vec::index_vec![false; self.nodes.len()];
        reached[self.end] = true;
        let mut pending = vec![self.end];
        while let Some(node) = pending.pop() {
            for &input in &self[node].inputs {
                if !std::mem::replace(&mut reached[input], true) {
                    pending.push(input);
                }
            }
        }
        reached
    }

    pub fn uses(&self) -> Uses {
        Uses::new(self.nodes.iter().map(|node| node.inputs.iter().copied()))
    }
}

/// Every node's use list, in order of user.
#[derive(Clone, Debug)]
pub struct Uses {
    starts: Vec<usize>,
    uses: Vec<Use>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    pub user: NodeId,
    /// Into the user's `inputs`.
    pub index: u32,
}

impl Uses {
    /// From each node's inputs in turn.
    pub fn new(nodes: impl ExactSizeIterator<Item: Iterator<Item = NodeId>> + Clone) -> Self {
        let mut starts = vec![0; nodes.len() + 1];
        for input in nodes.clone().flatten() {
            starts[input.index() + 1] += 1;
        }
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        let mut next = starts.clone();
        let mut uses = vec![Use { user: NodeId::new(0), index: 0 }; starts[nodes.len()]];
        for (user, inputs) in nodes.enumerate() {
            for (index, input) in inputs.enumerate() {
                uses[next[input.index()]] = Use { user: NodeId::new(user), index: index as u32 };
                next[input.index()] += 1;
            }
        }
        Self { starts, uses }
    }

    pub fn of(&self, node: NodeId) -> &[Use] {
        &self.uses[self.starts[node.index()]..self.starts[node.index() + 1]]
    }
}
