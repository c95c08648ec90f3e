//! A trace has no handler table. This recovers it from the shape that V8 gives a `try`.
//!
//! ```text
//!         Mov <context>, r2     only a try saves the context, so this opens a range
//!         …
//!         Jump done
//!         Star3                 V8 emits no dead code, so what nothing reaches is a handler
//! ```
//!
//! Ranges nest, so the openings and the handlers pair like brackets.

use index_vec::{IndexVec, index_vec};

use crate::bytecode::{Function, InstructionId, Opcode, Register};

pub struct Range {
    pub start: InstructionId,
    pub end: InstructionId,
    pub handler: InstructionId,
    pub context: Register,
}

/// Outer first. None if the code does not have that shape.
pub fn recover(function: &Function) -> Option<Vec<Range>> {
    let code = &function.code;
    let mut is_target: IndexVec<InstructionId, bool> = index_vec![false; code.len()];
    for (id, instruction) in code.iter_enumerated() {
        for target in instruction.targets().filter(|&target| target > id) {
            is_target[target] = true;
        }
    }
    let (mut ranges, mut open) = (Vec::<Range>::new(), Vec::new());
    for (id, instruction) in code.iter_enumerated() {
        let is_reached = id == 0 || is_target[id] || code[id - 1].opcode().flow().falls_through();
        // A handler starts by saving the exception.
        if !is_reached && instruction.opcode() == Opcode::Star {
            let range: &mut Range = &mut ranges[open.pop()?];
            (range.end, range.handler) =
                (end_of_range(function, id, &is_target).max(range.start), id);
        }
        if instruction.opcode() == Opcode::Mov && instruction.register(0) == Register::CONTEXT {
            open.push(ranges.len());
            let (start, context) = (id + 1, instruction.register(1));
            ranges.push(Range { start, end: start, handler: start, context });
        }
    }
    open.is_empty().then_some(ranges)
}

/// The jump over the handler is outside the range, and so is the token that a `finally` gets when
/// its `try` runs to the end. Neither can throw, so taking a `break` for one changes no result.
fn end_of_range(
    function: &Function,
    handler: InstructionId,
    is_target: &IndexVec<InstructionId, bool>,
) -> InstructionId {
    let (code, jump) = (&function.code, handler - 1);
    if code[jump].opcode() != Opcode::Jump {
        return handler;
    }
    let opcode = |distance: usize| code.get(handler + distance).map(|next| next.opcode());
    let is_finally = matches!((opcode(1), opcode(2)), (Some(Opcode::LdaZero), Some(Opcode::Star)));
    if !is_finally {
        return jump;
    }
    let opcodes = code[..jump].iter().rev().take(3).map(|instruction| instruction.opcode());
    let sets_token = opcodes.eq([Opcode::Star, Opcode::Star, Opcode::LdaSmi]);
    if sets_token && !is_target[jump] { jump - 3 } else { handler }
}
