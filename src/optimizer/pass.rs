//! Takes the input through the optimizer once, in code order, making the calls that V8's
//! `BytecodeArrayBuilder` makes as the generator hands it each bytecode.

use index_vec::IndexVec;

use super::allocation::Plan;
use super::boundaries::{Boundary, boundaries};
use super::draft::Draft;
use super::flow::loop_headers;
use super::origins::Origins;
use super::shortcuts::Shortcuts;
use super::transfer;
use crate::bytecode::{Allocation, Function, Register};
use crate::emit::{Cause, Event, Frame, Optimizer, Sets, Writer, barrier};

pub fn run(function: &Function, plan: &Plan, observe: &mut dyn FnMut(Event)) -> Draft {
    let boundaries = boundaries(function);
    let sets = Sets::new(Frame::of(function), plan.locals);
    let (mut origins, mut stands_for) = (Origins::new(function), Vec::new());
    let mut observe = |event| {
        let origin = origins.follow(event);
        if matches!(event, Event::EmittedTransfer { .. } | Event::EmittedInstruction) {
            stands_for.push(origin);
        }
        observe(event);
    };
    let mut optimizer = Optimizer::new(sets, Writer::new(function.version, Some(&mut observe)));
    let mut shortcuts = Shortcuts::new(function, plan, &boundaries);
    let mut places = IndexVec::with_capacity(function.code.len() + 1);
    let headers = loop_headers(function);
    let mut last_header = None;

    for (id, instruction) in function.code.iter_enumerated() {
        optimizer.writer.line = instruction.line;
        optimizer.writer.origin = instruction.origin;
        optimizer.writer.report(Event::Visit(id));
        for allocation in plan.events_before(id) {
            match allocation {
                Allocation::Allocate(register) => optimizer.allocate(register),
                Allocation::Free(register) => optimizer.free(register),
            }
        }
        if let Some(Boundary::Flush(barrier)) = boundaries[id] {
            optimizer.flush(barrier);
            shortcuts.forget(id);
        }
        if headers.contains(id.index()) {
            if last_header == Some(optimizer.writer.next_emission()) {
                let receiver = Register::RECEIVER;
                optimizer.writer.write_transfer(receiver, receiver, Cause::SharedHeader);
            }
            last_header = Some(optimizer.writer.next_emission());
        }
        if boundaries[id].is_some() {
            optimizer.writer.bind();
        }
        places.push(optimizer.writer.next_emission());

        let Some(instruction) = shortcuts.rewrite(id, &mut optimizer) else { continue };
        if let Some((from, to)) = transfer(&instruction) {
            optimizer.writer.defer(instruction.position);
            optimizer.transfer(from, to);
        } else {
            if barrier(instruction.opcode()).is_some() {
                shortcuts.forget(id);
            }
            optimizer.write(instruction, plan.read_by_handler(id));
        }
        shortcuts.learn(id, &mut optimizer);
    }

    places.push(optimizer.writer.next_emission());
    let mut draft = Draft::new(optimizer.writer, function, &places);
    // A late transfer belongs to the line that asked for it, not to the one that forced it.
    for (emitted, origin) in draft.function.code.iter_mut().zip(stands_for) {
        emitted.line = origin.map_or(emitted.line, |origin| function.code[origin].line);
    }
    shortcuts.renumber_slots(&mut draft.function);
    draft
}
