//! Jumps, jump tables and exception handlers.
//!
//! A place that control can enter starts a block: the optimizer is flushed, and the code is alive
//! again. A label that no live jump names starts none, and so costs nothing.

use super::builder::Builder;
use super::event::{Barrier, Emission};
use super::hints::Hint;
use super::labels::{HandlerId, JumpTable, Label, LoopHeader, Pending};
use crate::bytecode::{
    Encoding, Handler, Instruction, Opcode, Operand, Register, Scale, SourcePosition,
};

impl Builder<'_> {
    pub fn label(&mut self) -> Label {
        self.labels.push(Pending::default())
    }

    pub fn is_named(&self, label: Label) -> bool {
        self.labels[label].is_named
    }

    /// `registers` are the operands after the target.
    pub fn jump(&mut self, opcode: Opcode, label: Label, registers: &[Register]) {
        let mut operands = [Operand::Target(Emission::new(0)); 3];
        for (operand, &register) in operands[1..].iter_mut().zip(registers) {
            *operand = register.into();
        }
        self.labels[label].is_named = true;
        if let Some(jump) = self.emit_if_alive(opcode, &mut operands[..=registers.len()]) {
            let writer = &mut self.optimizer.writer;
            writer.widen(self.pool.reserve(writer.code[jump].encoding.scale()));
            self.labels[label].jumps.push(jump);
        }
    }

    pub fn bind(&mut self, label: Label) {
        if self.labels[label].jumps.is_empty() {
            return;
        }
        let jumps = std::mem::take(&mut self.labels[label].jumps);
        let (place, offset) = self.start_block();
        for &jump in &jumps {
            let jump = &mut self.optimizer.writer.code[jump];
            jump.operands[0] = Operand::Target(place);
            let scale = jump.encoding.scale();
            if let Some(entry) = self.pool.settle(scale, distance(jump, offset)) {
                jump.encoding = Encoding::PooledJump(scale, entry);
            }
        }
    }

    /// A loop in dead code stays dead.
    pub fn loop_header(&mut self) -> LoopHeader {
        let was_dead = self.is_dead();
        let (place, offset) = self.start_block();
        self.optimizer.writer.is_dead = was_dead;
        LoopHeader { place, offset }
    }

    /// The back edge checks for interrupts, which `position` is blamed for.
    pub fn jump_loop(&mut self, header: LoopHeader, depth: i32, slot: i32, position: Option<u32>) {
        let expression =
            |offset| SourcePosition { offset, is_statement: false, is_breakable: true };
        self.latent = position.map(expression).or(self.latent);
        let mut operands = [Operand::Target(header.place), depth.into(), slot.into()];
        if let Some(jump) = self.emit_if_alive(Opcode::JumpLoop, &mut operands) {
            let writer = &mut self.optimizer.writer;
            writer.widen(Scale::for_loop(writer.code[jump].offset.raw() - header.offset));
        }
    }

    pub fn jump_table(&mut self, first_case: i32, size: u32) -> JumpTable {
        let first_entry = self.pool.add_table(size as usize);
        JumpTable { first_entry, first_case, size, switch: None }
    }

    /// On the accumulator. A value outside the table falls through.
    pub fn switch(&mut self, table: &mut JumpTable) {
        let mut operands = [table.first_entry.into(), table.size.into(), table.first_case.into()];
        table.switch = self.emit_if_alive(Opcode::SwitchOnSmiNoFeedback, &mut operands);
        self.switches.extend(table.switch);
    }

    pub fn switch_on_generator(&mut self, generator: Register, table: &mut JumpTable) {
        let mut operands = [generator.into(), table.first_entry.into(), table.size.into()];
        table.switch = self.emit_if_alive(Opcode::SwitchOnGeneratorState, &mut operands);
        self.switches.extend(table.switch);
    }

    /// As in V8, the code is alive from here on even if the switch itself was dead.
    pub fn bind_case(&mut self, table: JumpTable, case: i32) {
        let (place, offset) = self.start_block();
        let distance = table.switch.map_or(offset as i32 + 1, |switch| {
            let switch = &mut self.optimizer.writer.code[switch];
            switch.table.push((case, place));
            distance(switch, offset)
        });
        self.pool.set_case(table.first_entry + case.abs_diff(table.first_case) as usize, distance);
    }

    /// Shortens a generator's table. The entries that it gives up stay in the pool, as zeros.
    pub fn trim(&mut self, table: JumpTable, size: u32) {
        for unused in size..table.size {
            self.pool.set_case(table.first_entry + unused as usize, 0);
        }
        if let Some(switch) = table.switch {
            self.optimizer.writer.code[switch].operands[2] = size.into();
        }
    }

    /// The handler will run in the context that `context` holds.
    pub fn begin_try(&mut self, context: Register, prediction: u32) -> HandlerId {
        self.flush(Barrier::TryStart);
        let start = self.mark();
        self.handlers.push(Handler { start, end: start, target: start, prediction, context });
        HandlerId(self.handlers.len() - 1)
    }

    pub fn end_try(&mut self, handler: HandlerId) {
        self.hint_accumulator(Hint::Any);
        self.handlers[handler.0].end = self.mark();
    }

    /// The code before it must not fall through.
    pub fn bind_handler(&mut self, handler: HandlerId) {
        self.handlers[handler.0].target = self.mark();
        self.optimizer.writer.is_dead = false;
    }

    fn emit_if_alive(&mut self, opcode: Opcode, operands: &mut [Operand]) -> Option<Emission> {
        let is_alive = !self.is_dead();
        self.emit(opcode, operands);
        is_alive.then(|| self.optimizer.writer.code.last_idx())
    }

    /// Gives its first emission and its offset.
    fn start_block(&mut self) -> (Emission, u32) {
        self.flush(Barrier::Label);
        self.hint_accumulator(Hint::Any);
        self.optimizer.writer.is_dead = false;
        (self.mark(), self.optimizer.writer.offset)
    }

    fn flush(&mut self, barrier: Barrier) {
        if self.optimizes() {
            self.optimizer.flush(barrier);
        }
    }

    fn mark(&mut self) -> Emission {
        self.optimizer.writer.bind();
        self.optimizer.writer.next_emission()
    }
}

/// From the opcode byte, which follows any prefix.
fn distance(jump: &Instruction, target: u32) -> i32 {
    (target - jump.offset.raw() - jump.encoding.scale().prefix_size()) as i32
}
