//! Takes the input through the optimizer once, in code order, making the calls that V8's
//! `BytecodeArrayBuilder` makes as the generator hands it each bytecode.

use index_vec::{IndexVec, index_vec};

use super::allocation::Plan;
use super::flow::loop_headers;
use super::frame::switches_context;
use super::shortcuts::Shortcuts;
use super::transfers::Transfers;
use super::writer::{Draft, Writer};
use super::{Barrier, Cause, Event, Frame, Sets, transfer};
use crate::bytecode::{
    Allocation, Flow, Function, Instruction, InstructionId, Opcode, Operand, OperandKind, Register,
};

pub fn run(function: &Function, plan: &Plan, observe: &mut dyn FnMut(Event)) -> Draft {
    let boundaries = boundaries(function);
    let sets = Sets::new(Frame::of(function), plan.locals);
    let mut transfers = Transfers::new(sets, Writer::new(function.version, observe));
    let mut shortcuts = Shortcuts::new(function, plan, &boundaries);
    let mut places = IndexVec::with_capacity(function.code.len() + 1);
    let headers = loop_headers(function);
    let mut last_header = None;

    for (id, instruction) in function.code.iter_enumerated() {
        transfers.writer.line = instruction.line;
        transfers.writer.report(Event::Visit(id));
        for allocation in plan.events_before(id) {
            match allocation {
                Allocation::Allocate(register) => transfers.allocate(register),
                Allocation::Free(register) => transfers.free(register),
            }
        }
        if let Some(Boundary::Flush(barrier)) = boundaries[id] {
            transfers.flush(barrier);
            shortcuts.forget(id);
        }
        if headers.contains(id.index()) {
            if last_header == Some(transfers.writer.next_emission()) {
                let receiver = Register::RECEIVER;
                transfers.writer.write_transfer(receiver, receiver, Cause::SharedHeader);
            }
            last_header = Some(transfers.writer.next_emission());
        }
        if boundaries[id].is_some() {
            transfers.writer.bind();
        }
        places.push(transfers.writer.next_emission());

        let Some(instruction) = shortcuts.rewrite(id, &mut transfers) else { continue };
        if let Some((from, to)) = transfer(&instruction) {
            transfers.writer.defer(instruction.position);
            transfers.transfer(from, to);
        } else {
            if let Some(barrier) = barrier(instruction.opcode()) {
                transfers.flush(barrier);
                shortcuts.forget(id);
            }
            write(&mut transfers, instruction, plan.read_by_handler(id));
        }
        shortcuts.learn(id, &mut transfers);
    }

    places.push(transfers.writer.next_emission());
    let mut draft = transfers.writer.into_draft(function, &places);
    shortcuts.renumber_slots(&mut draft.function);
    draft
}

/// What comes just before an instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Boundary {
    Flush(Barrier),
    TryEnd,
}

pub type Boundaries = IndexVec<InstructionId, Option<Boundary>>;

fn boundaries(function: &Function) -> Boundaries {
    let mut boundaries = index_vec![None; function.code.len() + 1];
    // Where several meet, the later assignment is the stronger.
    for handler in &function.handlers {
        boundaries[handler.end] = Some(Boundary::TryEnd);
    }
    for handler in &function.handlers {
        boundaries[handler.start] = Some(Boundary::Flush(Barrier::TryStart));
    }
    let handlers = function.handlers.iter().map(|handler| handler.target);
    for label in function.code.iter().flat_map(Instruction::targets).chain(handlers) {
        boundaries[label] = Some(Boundary::Flush(Barrier::Label));
    }
    for (id, instruction) in function.code.iter_enumerated() {
        if !instruction.opcode().flow().falls_through() {
            boundaries[id + 1] = Some(Boundary::Flush(Barrier::Unreachable));
        }
    }
    boundaries
}

fn barrier(opcode: Opcode) -> Option<Barrier> {
    use Opcode::*;
    match opcode.flow() {
        Flow::Jump | Flow::Branch | Flow::Switch => Some(Barrier::Jump),
        _ => matches!(opcode, Debugger | SuspendGenerator | ResumeGenerator | ForOfNext)
            .then_some(Barrier::WholeFrame),
    }
}

/// Anything but a transfer. The order of these steps shows in the output.
fn write(transfers: &mut Transfers, mut instruction: Instruction, read_by_handler: &[Register]) {
    let accumulator = instruction.form.accumulator;
    if accumulator.reads() {
        transfers.materialize(Register::ACCUMULATOR, Cause::Read);
    }
    if accumulator.writes() || accumulator.clobbers() {
        transfers.output(Register::ACCUMULATOR);
    }
    for (kind, operand) in instruction.form.operands.iter().zip(&mut instruction.operands) {
        match (kind, operand) {
            (OperandKind::Reg, Operand::Register(register)) => {
                *register = transfers.input(*register);
            }
            (OperandKind::List | OperandKind::Pair, Operand::List(list)) => {
                *list = transfers.input_list(*list);
            }
            (OperandKind::RegInOut, Operand::Register(register)) => {
                transfers.materialize(*register, Cause::Read);
            }
            _ => {}
        }
    }
    for &register in read_by_handler {
        if !transfers.sets.member(register).holds_value {
            transfers.materialize(register, Cause::Handler);
        }
    }
    for register in instruction.output().into_iter().flat_map(|list| list.iter()) {
        transfers.output(register);
    }
    if switches_context(instruction.opcode()) {
        transfers.output(Register::CONTEXT);
    }
    transfers.writer.write(instruction);
}
