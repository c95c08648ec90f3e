//! Checks the allocate and free events that a hand-written listing states. The optimizer drops a
//! free register's value, so a listing that goes on to read one is refused, not miscompiled.

use fixedbitset::FixedBitSet;

use crate::bytecode::{Allocation, Function, InstructionId, Register};
use crate::optimizer::Refusal;
use crate::optimizer::flow::{Liveness, Side};

/// Gives the number of locals: as stated, or else all registers below the lowest that is allocated.
pub fn check(function: &Function, liveness: &Liveness) -> Result<u32, Refusal> {
    let events = &function.stated.allocations[..];
    let lowest = events.iter().filter_map(|&(_, event)| parts(event).0.local_index()).min();
    let locals = function.stated.locals.or(lowest).unwrap_or(function.register_count);
    let refuse = |id: InstructionId, register, fault| {
        let line = function.code[id.min(function.code.last_idx())].line;
        Refusal::Allocation { line, register, fault }
    };

    let mut allocated = FixedBitSet::with_capacity(function.register_count as usize);
    for &(id, event) in events {
        let (register, allocates) = parts(event);
        let index = register
            .local_index()
            .filter(|index| (locals..function.register_count).contains(index));
        let index = index.ok_or_else(|| refuse(id, register, "is not a temporary"))? as usize;
        if allocated.contains(index) == allocates {
            let fault = if allocates { "is allocated twice" } else { "is freed but not allocated" };
            return Err(refuse(id, register, fault));
        }
        allocated.toggle(index);
    }

    // Liveness runs backwards, so the events are undone. The last fault found is the first in the
    // listing.
    let index = |register: Register| register.local_index().unwrap_or(0) as usize;
    let mut remaining = events.iter().rev().peekable();
    while let Some(&(_, event)) = remaining.next_if(|(at, _)| *at > function.code.last_idx()) {
        allocated.toggle(index(parts(event).0));
    }
    let mut fault = None;
    liveness.walk(&mut |id, side, live| {
        if side == Side::After {
            return;
        }
        let written = function.code[id].writes().filter(|&to| to >= Register::local(locals));
        if let Some(free) = live.from(locals).chain(written).find(|&r| !allocated[index(r)]) {
            fault = Some(refuse(id, free, "is in use here but not allocated"));
        }
        while let Some(&(_, event)) = remaining.next_if(|(at, _)| *at == id) {
            let (register, allocates) = parts(event);
            allocated.toggle(index(register));
            if !allocates && live.contains(register) {
                fault = Some(refuse(id, register, "is freed here, but its value is read later"));
            }
        }
    });
    fault.map_or(Ok(locals), Err)
}

fn parts(event: Allocation) -> (Register, bool) {
    match event {
        Allocation::Allocate(register) => (register, true),
        Allocation::Free(register) => (register, false),
    }
}
