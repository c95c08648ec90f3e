//! V8's `BytecodeRegisterOptimizer`: when a transfer is held back, and what forces it.
//!
//! The invariant is that a set with an allocated member has a materialized one. So a value that may
//! still be read can always be fetched, and every rule below either keeps that true or uses it.
//!
//! Nothing here knows where its calls come from: allocation arrives as explicit events, as it does
//! from V8's `BytecodeRegisterAllocator`.

use fixedbitset::FixedBitSet;

use super::event::{Barrier, Cause, Event};
use super::hints::{Hints, Tag};
use super::sets::{Change, Sets};
use super::writer::Writer;
use crate::bytecode::{
    Flow, Form, Instruction, Opcode, Operand, OperandKind, Register, RegisterList,
};

const LARGE_SET: usize = 16;

pub struct Optimizer<'a> {
    pub sets: Sets,
    pub writer: Writer<'a>,
    pub(super) hints: Hints,
    /// One more than the highest register that has been written.
    pub(super) height: u32,
    /// Large sets known to have no materialized temporary, so that they are not searched again.
    without_copies: FixedBitSet,
}

/// Why the sets must be flushed before this opcode, if they must.
pub fn barrier(opcode: Opcode) -> Option<Barrier> {
    use Opcode::*;
    match opcode.flow() {
        Flow::Jump | Flow::Branch | Flow::Switch => Some(Barrier::Jump),
        _ => matches!(opcode, Debugger | SuspendGenerator | ResumeGenerator | ForOfNext)
            .then_some(Barrier::WholeFrame),
    }
}

pub fn switches_context(opcode: Opcode) -> bool {
    matches!(opcode, Opcode::PushContext | Opcode::PopContext)
}

impl<'a> Optimizer<'a> {
    pub fn new(sets: Sets, writer: Writer<'a>) -> Self {
        let hints = Hints::new(sets.frame());
        Self { sets, writer, hints, height: 0, without_copies: FixedBitSet::new() }
    }

    pub fn allocate(&mut self, register: Register) {
        self.change(Change::Allocate(register));
        self.hints.cover(register);
        // If it is materialized, it stays useful as a source until it is written.
        if !self.sets.member(register).materialized {
            self.change(Change::Leave(register));
            self.hints.clear(register);
        }
    }

    #[inline(always)]
    pub fn free(&mut self, register: Register) {
        self.change(Change::Free(register));
    }

    /// `Ldar`, `Star` or `Mov`.
    pub fn transfer(&mut self, from: Register, to: Register) {
        if self.sets.member(from).set == self.sets.member(to).set {
            return self.writer.report(Event::AlreadyEqual { from, to });
        }
        self.rescue_value_of(to);
        self.enqueue(to);
        self.change(Change::Join { register: to, source: from });
        self.hints.copy(from, to);
        if self.sets.is_observable(to) {
            self.emit(self.source_for(from), to, Cause::Observable);
        }
        if self.sets.is_observable(from) {
            self.prefer(from);
        }
    }

    /// Anything but a transfer. `read_by_handler` must really hold their values in case the
    /// instruction throws.
    pub fn write(&mut self, mut instruction: Instruction, read_by_handler: &[Register]) {
        self.prepare(instruction.form, &mut instruction.operands, read_by_handler);
        self.writer.write(instruction);
    }

    /// Writes the transfers that an instruction needs, and picks the registers that it reads. The
    /// order of these steps shows in the output.
    #[inline(always)]
    pub(super) fn prepare(
        &mut self,
        form: &Form,
        operands: &mut [Operand],
        read_by_handler: &[Register],
    ) {
        let barrier = barrier(form.opcode);
        if let Some(barrier) = barrier {
            self.flush(barrier);
        }
        if form.accumulator.reads() {
            self.materialize(Register::ACCUMULATOR, Cause::Read);
        }
        if form.accumulator.writes() || form.accumulator.clobbers() {
            self.output(Register::ACCUMULATOR);
        }
        let mut outputs = RegisterList::EMPTY;
        for (kind, operand) in form.operands.iter().zip(operands) {
            if kind.is_written() {
                outputs = operand.registers();
            }
            match (kind, operand) {
                (OperandKind::Reg, Operand::Register(register)) => {
                    *register = self.input(*register);
                }
                // A flush leaves every register materialized.
                (OperandKind::List | OperandKind::Pair, Operand::List(list))
                    if barrier.is_none() =>
                {
                    *list = self.input_list(*list);
                }
                (OperandKind::RegInOut, Operand::Register(register)) => {
                    self.materialize(*register, Cause::Read);
                }
                _ => {}
            }
        }
        for &register in read_by_handler {
            if !self.sets.member(register).holds_value {
                self.materialize(register, Cause::Handler);
            }
        }
        if form.opcode == Opcode::ResumeGenerator {
            self.restore(outputs);
        } else {
            outputs.iter().for_each(|register| self.output(register));
        }
        if switches_context(form.opcode) {
            self.output(Register::CONTEXT);
        }
    }

    /// Marks every member of the register's set. They are queued, so that a flush casts doubt on it.
    pub(super) fn tag(&mut self, register: Register, tag: Tag) {
        let mut member = register;
        loop {
            self.enqueue(member);
            self.hints.tag(member, tag);
            member = self.sets.after(member);
            if member == register {
                return;
            }
        }
    }

    /// The register that an instruction should read in place of `register`.
    fn input(&mut self, register: Register) -> Register {
        match self.sets.first_materialized(register, Some(Register::ACCUMULATOR)) {
            Some(by) if by != register => {
                self.writer.report(Event::Substituted { operand: register, by });
                by
            }
            _ => {
                self.materialize(register, Cause::Read);
                register
            }
        }
    }

    fn input_list(&mut self, list: RegisterList) -> RegisterList {
        if list.count == 1 {
            return RegisterList::one(self.input(list.first));
        }
        list.iter().for_each(|register| self.materialize(register, Cause::List));
        list
    }

    /// An instruction is about to give the register a new value.
    fn output(&mut self, register: Register) {
        self.rescue_value_of(register);
        self.change(Change::Leave(register));
        self.hints.clear(register);
        self.cover(register);
    }

    /// The outputs of a resume. The flush has left each alone in its set, so only an observer could
    /// tell whether it starts a new one.
    fn restore(&mut self, list: RegisterList) {
        if self.writer.is_observed() || list.count == 0 || list.first != Register::local(0) {
            return list.iter().for_each(|register| self.output(register));
        }
        let last = list.get(list.count - 1);
        self.hints.clear_through(last);
        self.cover(last);
    }

    #[inline(always)]
    fn materialize(&mut self, register: Register, cause: Cause) {
        if !self.sets.member(register).materialized {
            self.emit(self.source_for(register), register, cause);
        }
    }

    #[inline(always)]
    pub fn enqueue(&mut self, register: Register) {
        if !self.sets.member(register).queued {
            self.change(Change::Enqueue(register));
        }
    }

    /// Materializes every allocated register and dissolves every set.
    pub fn flush(&mut self, barrier: Barrier) {
        if self.sets.queue().is_empty() {
            return;
        }
        self.writer.report(Event::Flush(barrier));
        for index in 0..self.sets.queue().len() {
            let queued = self.sets.queue()[index];
            self.hints.doubt(queued);
            let source = self.sets.first_materialized(queued, None).unwrap_or(queued);
            while self.sets.after(source) != source {
                let register = self.sets.after(source);
                let member = self.sets.member(register);
                if member.allocated && !member.materialized && barrier != Barrier::Unreachable {
                    self.emit(source, register, Cause::Flush(barrier));
                }
                self.change(Change::Leave(register));
                self.hints.doubt(register);
            }
            // A set of free registers may have lost its value.
            if !self.sets.member(source).materialized {
                self.change(Change::Leave(source));
            }
        }
        self.change(Change::ClearQueue);
    }

    /// If `leaving` is its set's only materialized member, hands the value to the lowest allocated
    /// one. The lowest lives longest, which gives the others a chance never to be written.
    #[inline(always)]
    fn rescue_value_of(&mut self, leaving: Register) {
        if self.sets.member(leaving).materialized && self.sets.after(leaving) != leaving {
            self.find_heir(leaving);
        }
    }

    fn find_heir(&mut self, leaving: Register) {
        let (mut other, mut heir) = (self.sets.after(leaving), None);
        while other != leaving {
            let member = self.sets.member(other);
            if member.materialized {
                return;
            }
            if member.allocated && heir.is_none_or(|heir| other < heir) {
                heir = Some(other);
            }
            other = self.sets.after(other);
        }
        if let Some(heir) = heir {
            self.emit(leaving, heir, Cause::LastCopy(leaving));
        }
    }

    /// Makes later operands name the variable that the source names, not a copy of it.
    fn prefer(&mut self, preferred: Register) {
        let set = self.sets.member(preferred).set.0 as usize;
        if self.without_copies.contains(set) {
            return;
        }
        let (mut register, mut size) = (self.sets.after(preferred), 1);
        while register != preferred {
            if self.sets.member(register).materialized && self.sets.is_temporary(register) {
                self.change(Change::Demote { register, preferred });
            }
            (register, size) = (self.sets.after(register), size + 1);
        }
        if size >= LARGE_SET {
            self.without_copies.grow((set + 1).next_power_of_two());
            self.without_copies.insert(set);
        }
    }

    fn source_for(&self, register: Register) -> Register {
        let source = self.sets.first_materialized(register, None);
        source.expect("a set with an allocated member has a materialized one")
    }

    fn emit(&mut self, from: Register, to: Register, cause: Cause) {
        self.writer.write_transfer(from, to, cause);
        self.change(Change::Materialize(to));
        self.cover(to);
        let set = self.sets.member(to).set.0 as usize;
        if self.sets.is_temporary(to) && self.without_copies.contains(set) {
            self.without_copies.remove(set);
        }
    }

    #[inline(always)]
    fn cover(&mut self, written: Register) {
        self.height = self.height.max((written.raw() + 1).max(0) as u32);
    }

    #[inline(always)]
    fn change(&mut self, change: Change) {
        self.sets.apply(change);
        self.writer.report(Event::Changed(change));
    }
}
