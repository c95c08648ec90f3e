//! The abstract frame: which node each register holds on the path being built.

use bumpalo::Bump;

use super::{Builder, Event};
use crate::bytecode::Register;
use crate::graph::NodeId;

#[derive(Debug)]
pub struct Environment<'a> {
    /// Parameters, locals, the accumulator. Empty where no path arrives.
    pub values: &'a mut [NodeId],
    pub context: NodeId,
    pub effect: NodeId,
    pub control: NodeId,
    /// In a generator, the id of the suspend being resumed.
    pub generator_state: Option<NodeId>,
    /// The latest StateValues of the parameters, which is reused while they keep their values.
    pub(super) parameter_state: Option<NodeId>,
    parameter_count: u32,
}

impl<'a> Environment<'a> {
    pub(super) fn new(
        values: &'a mut [NodeId],
        parameters: u32,
        context: NodeId,
        start: NodeId,
    ) -> Self {
        Self {
            values,
            context,
            effect: start,
            control: start,
            generator_state: None,
            parameter_state: None,
            parameter_count: parameters,
        }
    }

    pub(super) fn unreachable() -> Self {
        Self::new(&mut [], 0, NodeId::new(0), NodeId::new(0))
    }

    pub fn is_reachable(&self) -> bool {
        !self.values.is_empty()
    }

    pub(super) fn copy(&self, arena: &'a Bump) -> Self {
        Self { values: arena.alloc_slice_copy(self.values), ..*self }
    }

    pub(super) fn take(&mut self) -> Self {
        std::mem::replace(self, Self::unreachable())
    }

    pub(super) fn parameters(&self) -> &[NodeId] {
        &self.values[..self.parameter_count as usize]
    }

    pub(super) fn locals(&self) -> &[NodeId] {
        &self.values[self.parameter_count as usize..self.values.len() - 1]
    }

    /// The register at an index of `values`.
    pub(super) fn register_at(&self, slot: usize) -> Register {
        match (slot as u32).checked_sub(self.parameter_count) {
            None => Register::parameter(slot as u32),
            Some(_) if slot + 1 == self.values.len() => Register::ACCUMULATOR,
            Some(local) => Register::local(local),
        }
    }

    fn slot(&self, register: Register) -> usize {
        let local = register.local_index().map(|index| index + self.parameter_count);
        local.or(register.parameter_index()).map_or(self.values.len() - 1, |slot| slot as usize)
    }
}

impl Builder<'_> {
    #[inline]
    pub(super) fn read(&mut self, register: Register) -> NodeId {
        match register {
            Register::CONTEXT => self.env.context,
            Register::CLOSURE => self.closure(),
            _ => self.env.values[self.env.slot(register)],
        }
    }

    pub(super) fn accumulator(&mut self) -> NodeId {
        self.read(Register::ACCUMULATOR)
    }

    /// The value of the instruction's `n`th register operand.
    pub(super) fn operand(&mut self, n: usize) -> NodeId {
        self.read(self.instruction().register(n))
    }

    pub(super) fn bind(&mut self, register: Register, node: NodeId) {
        match register {
            Register::CONTEXT => self.env.context = node,
            // The closure is a constant of the frame, and V8 never stores to it.
            Register::CLOSURE => return,
            _ => self.env.values[self.env.slot(register)] = node,
        }
        (self.observe)(Event::Bind { register, node });
    }

    pub(super) fn bind_accumulator(&mut self, node: NodeId) {
        self.bind(Register::ACCUMULATOR, node);
    }
}
