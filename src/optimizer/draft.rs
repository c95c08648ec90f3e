//! The optimizer's output while dropped instructions are still in it, marked, so that events can
//! name them and `best` mode can go on marking.

use fixedbitset::FixedBitSet;
use index_vec::IndexVec;

use super::flow::loop_headers;
use crate::bytecode::{Function, InstructionId, Register, assemble};
use crate::emit::{Emission, Writer, compact, retarget};

/// A function of which some instructions count as absent.
pub struct Draft {
    pub function: Function,
    pub removed: FixedBitSet,
    headers: FixedBitSet,
}

impl Draft {
    /// `places` gives the emission at which each input instruction, and the end, now begins.
    pub fn new(
        writer: Writer,
        input: &Function,
        places: &IndexVec<InstructionId, Emission>,
    ) -> Self {
        let (code, removed) = writer.finish();
        let mut function = Function {
            name: input.name.clone(),
            code,
            constants: input.constants.clone(),
            names: input.names.clone(),
            handlers: input.handlers.clone(),
            feedback: input.feedback.clone(),
            facts: input.facts.clone(),
            stated: Default::default(),
            moved: Vec::new(),
            ..*input
        };
        function.stated.locals = input.stated.locals;
        retarget(&mut function, places);
        Self { headers: loop_headers(&function), function, removed }
    }

    /// Marks an instruction, unless it is all that keeps two loops from sharing a header.
    pub fn remove(&mut self, id: Emission) -> bool {
        let present = |other: &usize| *other != id.index() && !self.removed.contains(*other);
        let is_header = |other: usize| self.headers.contains(other);
        let mut after =
            (id.index() + 1..self.removed.len()).filter(|at| present(at) || is_header(*at));
        let mut before = (0..=id.index()).rev().filter(|at| present(at) || is_header(*at));
        let separates =
            after.next().is_some_and(is_header) && before.next().is_some_and(|at| !present(&at));
        self.removed.set(id.index(), !separates);
        !separates
    }

    /// Takes out what is marked, shrinks the frame to what is still used, and assigns offsets.
    pub fn finish(self, locals: u32) -> Function {
        let Self { mut function, removed, .. } = self;
        compact(&mut function, &removed);
        let operands = function.code.iter().flat_map(|instruction| &instruction.operands);
        let named = operands.filter_map(|operand| operand.registers().iter().next_back());
        let contexts = function.handlers.iter().map(|handler| handler.context);
        let used = named.chain(contexts).filter_map(Register::local_index);
        function.register_count = used.map(|index| index + 1).fold(locals, u32::max);
        assemble(&mut function);
        function
    }
}
