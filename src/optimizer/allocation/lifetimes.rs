//! Infers when each temporary is allocated and freed.
//!
//! V8's temporaries are a stack, so the answer is one height for each instruction. It is at least
//! enough for the highest live register. The generator frees a register when it leaves a C++ scope,
//! which is usually right after the last read; [`holds`] lists where it is later. That matters,
//! because the optimizer materializes an allocated register whether it is live or not.

use super::holds;
use super::usage::Usage;
use crate::bytecode::{Allocation, Function, InstructionId, Register};

/// Generated code allocates about one register for each instruction.
const EVENTS_PER_INSTRUCTION: usize = 32;

/// `None` if the registers are so unlike a stack that the events would outgrow the function.
pub fn infer(
    function: &Function,
    usage: &Usage,
    locals: u32,
) -> Option<Vec<(InstructionId, Allocation)>> {
    let limit = EVENTS_PER_INSTRUCTION * function.code.len() + 2 * function.register_count as usize;
    let mut events = Vec::new();
    let mut height = locals;
    for (id, kept) in holds::heights(function, usage, locals).into_iter_enumerated() {
        let kept = kept.max(locals);
        let written = function.code[id].writes().filter_map(Register::local_index);
        let needed = written.map(|index| index + 1).fold(kept, u32::max);
        let frees = (kept..height).rev().map(Register::local).map(Allocation::Free);
        let allocations = (kept.min(height)..needed).map(Register::local).map(Allocation::Allocate);
        events.extend(frees.chain(allocations).map(|event| (id, event)));
        height = needed;
        if events.len() > limit {
            return None;
        }
    }
    Some(events)
}
