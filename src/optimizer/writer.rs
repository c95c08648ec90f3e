//! Collects the output, as V8's `BytecodeArrayWriter` does, with its one peephole: an effect-free
//! load is dropped if the next instruction overwrites the accumulator without reading it.
//!
//! V8 rewinds its buffer to drop a load. Here a dropped instruction stays in the [`Draft`], marked,
//! so that events can name it and `best` mode can go on marking.

use fixedbitset::FixedBitSet;
use index_vec::IndexVec;
use smallvec::{SmallVec, smallvec};

use super::flow::loop_headers;
use super::{Cause, Emission, Event, Removal};
use crate::bytecode::{
    AccumulatorUse, Effect, Encoding, Function, Instruction, InstructionId, Offset, Opcode,
    Operand, Register, Scale, SourcePosition, Version, assemble,
};

pub struct Writer<'a> {
    version: Version,
    observe: &'a mut dyn FnMut(Event),
    code: IndexVec<Emission, Instruction>,
    removed: FixedBitSet,
    /// The last instruction, if the peephole may drop it, and whether it has a source position.
    droppable: Option<(Emission, bool)>,
    /// The position of a transfer that was held back, which the next instruction takes.
    deferred: Option<SourcePosition>,
    /// The input line that is being optimized.
    pub line: u32,
}

/// A function of which some instructions count as absent.
pub struct Draft {
    pub function: Function,
    pub removed: FixedBitSet,
    headers: FixedBitSet,
}

impl<'a> Writer<'a> {
    pub fn new(version: Version, observe: &'a mut dyn FnMut(Event)) -> Self {
        let (code, removed) = (IndexVec::new(), FixedBitSet::new());
        Self { version, observe, code, removed, droppable: None, deferred: None, line: 0 }
    }

    pub fn report(&mut self, event: Event) {
        (self.observe)(event);
    }

    pub fn defer(&mut self, position: Option<SourcePosition>) {
        self.deferred = position.or(self.deferred);
    }

    pub fn next_emission(&self) -> Emission {
        self.code.next_idx()
    }

    /// Something refers to this place, so the peephole must not reach across it.
    pub fn bind(&mut self) {
        self.droppable = None;
    }

    pub fn write_transfer(&mut self, from: Register, to: Register, cause: Cause) {
        self.report(Event::EmittedTransfer { from, to, cause });
        self.push(transfer_instruction(self.version, from, to, self.line));
    }

    pub fn write(&mut self, instruction: Instruction) {
        self.report(Event::EmittedInstruction);
        self.push(instruction);
    }

    fn push(&mut self, mut instruction: Instruction) {
        if let Some(deferred) = self.deferred.take() {
            instruction.position.get_or_insert(deferred).is_statement |= deferred.is_statement;
        }
        let mut has_position = instruction.position.is_some();
        if let Some((load, load_has_position)) = self.droppable
            && instruction.form.accumulator == AccumulatorUse::Write
            // One offset has room for only one position.
            && !(load_has_position && has_position)
        {
            has_position |= load_has_position;
            self.removed.grow_and_insert(load.index());
            self.report(Event::Removed(load, Removal::Overwritten));
        }
        let is_load = instruction.opcode().effect() == Effect::Load;
        let emission = self.code.push(instruction);
        self.droppable = is_load.then_some((emission, has_position));
    }

    /// `places` gives the emission at which each input instruction, and the end, now begins.
    pub fn into_draft(self, input: &Function, places: &IndexVec<InstructionId, Emission>) -> Draft {
        let Self { code, mut removed, .. } = self;
        removed.grow(code.len());
        let mut function = Function {
            name: input.name.clone(),
            code,
            constants: input.constants.clone(),
            names: input.names.clone(),
            handlers: input.handlers.clone(),
            feedback: input.feedback.clone(),
            stated: Default::default(),
            facts: input.facts.clone(),
            ..*input
        };
        function.stated.locals = input.stated.locals;
        retarget(&mut function, places);
        Draft { headers: loop_headers(&function), function, removed }
    }
}

impl Draft {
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
        let mut places = IndexVec::new();
        let mut orphan = None;
        for (id, mut instruction) in std::mem::take(&mut function.code).into_iter_enumerated() {
            places.push(function.code.next_idx());
            instruction.position = instruction.position.or(orphan.take());
            if removed.contains(id.index()) {
                orphan = instruction.position;
            } else {
                function.code.push(instruction);
            }
        }
        places.push(function.code.next_idx());
        retarget(&mut function, &places);

        let operands = function.code.iter().flat_map(|instruction| &instruction.operands);
        let named = operands.filter_map(|operand| operand.registers().iter().next_back());
        let contexts = function.handlers.iter().map(|handler| handler.context);
        let used = named.chain(contexts).filter_map(Register::local_index);
        function.register_count = used.map(|index| index + 1).fold(locals, u32::max);
        assemble(&mut function);
        function
    }
}

pub fn transfer_instruction(
    version: Version,
    from: Register,
    to: Register,
    line: u32,
) -> Instruction {
    let (opcode, registers): (_, SmallVec<[_; 2]>) = match (from, to) {
        (Register::ACCUMULATOR, _) => (Opcode::Star, smallvec![to]),
        (_, Register::ACCUMULATOR) => (Opcode::Ldar, smallvec![from]),
        _ => (Opcode::Mov, smallvec![from, to]),
    };
    Instruction {
        form: opcode.form(version).expect("every release has the three transfers"),
        operands: registers.into_iter().map(Operand::Register).collect(),
        table: Vec::new(),
        offset: Offset::new(0),
        encoding: Encoding::Plain(Scale::Single),
        position: None,
        line,
    }
}

fn retarget(function: &mut Function, places: &IndexVec<InstructionId, InstructionId>) {
    for instruction in &mut function.code {
        if let Some(Operand::Target(target)) = instruction.operands.first_mut() {
            *target = places[*target];
        }
        instruction.table.iter_mut().for_each(|(_, target)| *target = places[*target]);
    }
    for handler in &mut function.handlers {
        for place in [&mut handler.start, &mut handler.end, &mut handler.target] {
            *place = places[*place];
        }
    }
}
