//! Making nodes: their implicit inputs, their exception edges, and the constants that are shared.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Builder;
use crate::bytecode::{Constant, ConstantId};
use crate::graph::{Detail, HeapObject, Node, NodeId, Operator, Traits};

pub(super) type Inputs = SmallVec<[NodeId; 8]>;

/// Constants and the closure exist once each. Apart from StateValues, nothing else is shared.
#[derive(Default)]
pub(super) struct SharedNodes {
    constants: FxHashMap<ConstantKey, NodeId>,
    closure: Option<NodeId>,
    /// The three that nearly every operation asks for, ahead of the map.
    frequent: [Option<NodeId>; 3],
}

#[derive(PartialEq, Eq, Hash)]
enum ConstantKey {
    Number(u64),
    Heap(HeapObject),
}

impl Builder<'_> {
    /// Adds a node with exactly these inputs, and leaves the environment alone.
    pub(super) fn add(
        &mut self,
        operator: Operator,
        detail: Detail,
        values: &[NodeId],
        effects: &[NodeId],
        controls: &[NodeId],
    ) -> NodeId {
        let mut inputs = inputs_from(values);
        for &input in effects.iter().chain(controls) {
            inputs.push(input);
        }
        self.graph.nodes.push(Node {
            operator,
            detail,
            traits: operator.traits(),
            inputs,
            value_count: values.len() as u32,
            effect_count: effects.len() as u32,
            origin: self.at,
        })
    }

    /// Adds a node on the current path: the environment supplies its context, effect and control,
    /// and continues from it.
    pub(super) fn node(&mut self, operator: Operator, detail: Detail, values: &[NodeId]) -> NodeId {
        self.node_with(operator, operator.traits(), detail, values)
    }

    pub(super) fn plain(&mut self, operator: Operator, values: &[NodeId]) -> NodeId {
        self.node(operator, Detail::None, values)
    }

    pub(super) fn node_with(
        &mut self,
        operator: Operator,
        traits: Traits,
        detail: Detail,
        values: &[NodeId],
    ) -> NodeId {
        let mut inputs = inputs_from(values);
        if traits.takes_current_context() {
            inputs.push(self.env.context);
        } else if traits.takes_context() {
            inputs.push(self.heap(HeapObject::NativeContext));
        }
        if traits.takes_frame_state() {
            // Stands in until `set_frame_state`. For a FrameState, Start means "no outer frame".
            inputs.push(self.graph.start);
        }
        if traits.takes_effect() {
            inputs.push(self.env.effect);
        }
        if traits.takes_control() {
            inputs.push(self.env.control);
        }
        let id = self.graph.nodes.push(Node {
            operator,
            detail,
            traits,
            inputs,
            value_count: values.len() as u32,
            effect_count: traits.takes_effect().into(),
            origin: self.at,
        });

        if traits.gives_effect() {
            self.env.effect = id;
        }
        if traits.gives_control() {
            self.env.control = id;
        }
        if traits.throws() {
            self.add_exception_edge();
        }
        if traits.writes() {
            self.checkpoint = None;
        }
        id
    }

    fn add_exception_edge(&mut self) {
        let Some(index) = self.at.and_then(|id| self.handlers[id]) else { return };
        let handler = self.function.handlers[index as usize];
        self.on_side_path(|builder| {
            let exception = builder.plain(Operator::IfException, &[]);
            builder.bind_accumulator(exception);
            builder.env.context = builder.read(handler.context);
            builder.jump_to(handler.target);
        });
        self.plain(Operator::IfSuccess, &[]);
    }

    pub(super) fn set_context(&mut self, id: NodeId, context: NodeId) {
        let node = &mut self.graph.nodes[id];
        node.inputs[node.value_count as usize] = context;
    }

    pub(super) fn set_frame_state(&mut self, id: NodeId, state: NodeId) {
        let node = &mut self.graph.nodes[id];
        node.inputs[node.value_count as usize + usize::from(node.traits.takes_context())] = state;
    }

    pub(super) fn parameter(&mut self, index: i32, name: Option<&'static str>) -> NodeId {
        self.add(Operator::Parameter, Detail::Parameter(index, name), &[self.graph.start], &[], &[])
    }

    pub(super) fn closure(&mut self) -> NodeId {
        let closure = self.shared.closure.unwrap_or_else(|| self.parameter(-1, Some("%closure")));
        *self.shared.closure.insert(closure)
    }

    pub(super) fn number(&mut self, value: impl Into<f64>) -> NodeId {
        let value = value.into();
        self.shared(
            ConstantKey::Number(value.to_bits()),
            Operator::NumberConstant,
            Detail::Number(value),
        )
    }

    pub(super) fn heap(&mut self, object: HeapObject) -> NodeId {
        let frequent = match object {
            HeapObject::OptimizedOut => Some(0),
            HeapObject::NativeContext => Some(1),
            HeapObject::FeedbackVector => Some(2),
            _ => None,
        };
        if let Some(id) = frequent.and_then(|index| self.shared.frequent[index]) {
            return id;
        }
        let id =
            self.shared(ConstantKey::Heap(object), Operator::HeapConstant, Detail::Heap(object));
        if let Some(index) = frequent {
            self.shared.frequent[index] = Some(id);
        }
        id
    }

    pub(super) fn pool_constant(&mut self, id: ConstantId) -> NodeId {
        match self.function.constants.get(&id) {
            Some(&Constant::Smi(value)) => self.number(value),
            // A pool holds each number once, but prints fractions rounded, so two may look alike.
            Some(&Constant::Number(value)) => {
                let key = ConstantKey::Heap(HeapObject::Pool(id));
                self.shared(key, Operator::NumberConstant, Detail::Number(value))
            }
            _ => self.heap(HeapObject::Pool(id)),
        }
    }

    /// One of V8's own strings, which is the same object as an equal string in the pool.
    pub(super) fn root_string(&mut self, text: &'static str) -> NodeId {
        let pooled = self.function.constants.iter().find(|(_, entry)| entry.string() == Some(text));
        self.heap(pooled.map_or(HeapObject::Root(text), |(id, _)| HeapObject::Pool(id)))
    }

    fn shared(&mut self, key: ConstantKey, operator: Operator, detail: Detail) -> NodeId {
        if let Some(&id) = self.shared.constants.get(&key) {
            return id;
        }
        let id = self.add(operator, detail, &[], &[], &[]);
        self.shared.constants.insert(key, id);
        id
    }
}

/// A copy of fixed size, because in wasm one of unknown size is a call out to the host.
#[inline(always)]
pub(super) fn inputs_from(values: &[NodeId]) -> Inputs {
    if values.len() > 8 {
        return SmallVec::from_slice(values);
    }
    let at = |index: usize| values.get(index).copied().unwrap_or(NodeId::from_raw(0));
    let padded = [at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)];
    SmallVec::from_buf_and_len(padded, values.len())
}
