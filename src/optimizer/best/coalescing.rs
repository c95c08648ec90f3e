//! Lets the two sides of a `Mov` share one register, where they are never both in use.
//!
//! A call's arguments must be consecutive, so V8 copies a local into its place in the list. If that
//! place is free for as long as the local is needed, the local can be kept there all along:
//!
//! ```text
//! GetKeyedProperty a1                     GetKeyedProperty a1
//! Star r0                                 Star r2
//! Mov a0, r1                              Mov a0, r1
//! Mov r0, r2
//! Mov a2, r3                              Mov a2, r3
//! CallUndefinedReceiver a3, r1-r3         CallUndefinedReceiver a3, r1-r3
//! ```

use rustc_hash::{FxHashMap, FxHashSet};

use super::Removals;
use crate::bytecode::{Instruction, InstructionId, Opcode, Operand, Register, RegisterList};
use crate::optimizer::draft::Draft;
use crate::optimizer::flow::{Blocks, Liveness, Side};
use crate::optimizer::{Removal, transfer};

/// Each write is checked against every candidate, so a bound keeps the pass linear.
const MOST_COPIES: usize = 32;

type Pair = (Register, Register);

/// Returns each local that is moved, with its new register.
pub fn share_registers(
    draft: &mut Draft,
    blocks: &Blocks,
    locals: u32,
    removals: &mut Removals,
) -> Vec<Pair> {
    let copies = copies(draft, locals);
    if copies.is_empty() {
        return Vec::new();
    }
    let mut conflicts = conflicts(draft, blocks, &copies);
    let mut homes: FxHashMap<Register, Register> = FxHashMap::default();
    for (local, temporary) in copies {
        if homes.contains_key(&local) || conflicts.contains(&(local, temporary)) {
            continue;
        }
        homes.insert(local, temporary);
        let rivals = conflicts.iter().filter(|&&(_, other)| other == local);
        let inherited: Vec<_> = rivals.map(|&(rival, _)| (rival, temporary)).collect();
        conflicts.extend(inherited);
    }

    let home = |register| homes.get(&register).copied().unwrap_or(register);
    for id in draft.function.code.indices() {
        if draft.removed.contains(id.index()) {
            continue;
        }
        let copy = transfer(&draft.function.code[id]);
        if copy.is_some_and(|(from, to)| home(from) == home(to)) && draft.remove(id) {
            removals.push((id, Removal::Shared));
            continue;
        }
        for operand in &mut draft.function.code[id].operands {
            if let Operand::Register(register)
            | Operand::List(RegisterList { first: register, count: 1 }) = operand
            {
                *register = home(*register);
            }
        }
    }
    homes.into_iter().collect()
}

fn present(draft: &Draft) -> impl Iterator<Item = &Instruction> {
    let code = draft.function.code.iter_enumerated();
    code.filter(|(id, _)| !draft.removed.contains(id.index())).map(|(_, instruction)| instruction)
}

/// The `Mov`s from a local that can be renamed to a temporary. No local moves into another, whose
/// name would then be wrong.
fn copies(draft: &Draft, locals: u32) -> Vec<Pair> {
    // A suspend saves registers by their place in the frame.
    if present(draft).any(|instruction| {
        matches!(instruction.opcode(), Opcode::SuspendGenerator | Opcode::ResumeGenerator)
    }) {
        return Vec::new();
    }
    let operands = present(draft).flat_map(|instruction| &instruction.operands);
    let lists = operands.map(|operand| operand.registers()).filter(|list| list.count > 1);
    let contexts = draft.function.handlers.iter().map(|handler| handler.context);
    let fixed: FxHashSet<Register> = lists.flat_map(RegisterList::iter).chain(contexts).collect();
    let is_candidate = |&(from, to): &Pair| {
        from.local_index().is_some_and(|index| index < locals && !fixed.contains(&from))
            && to.local_index().is_some_and(|index| index >= locals)
    };
    present(draft).filter_map(transfer).filter(is_candidate).take(MOST_COPIES).collect()
}

/// The pairs, both ways round, of which one is written while the other is needed.
fn conflicts(draft: &Draft, blocks: &Blocks, copies: &[Pair]) -> FxHashSet<Pair> {
    let Draft { function, removed, .. } = draft;
    let involved: FxHashSet<Register> = copies.iter().flat_map(|&(from, to)| [from, to]).collect();
    let mut conflicts = FxHashSet::default();
    Liveness::new(function, blocks, Some(removed)).walk(&mut |id, side, live| {
        let mut written = |register: Register, copied_from: Option<Register>| {
            let needed = involved.iter().filter(|&&other| live.contains(other));
            for &other in needed.filter(|&&other| Some(other) != copied_from) {
                conflicts.extend([(register, other), (other, register)]);
            }
        };
        let instruction = &function.code[id];
        if side == Side::After && !removed.contains(id.index()) {
            let source = transfer(instruction).map(|(from, _)| from);
            for register in instruction.writes().filter(|register| involved.contains(register)) {
                written(register, source);
            }
        } else if side == Side::Before && id == InstructionId::new(0) {
            // Entering the function gives each register a value of its own.
            involved.iter().for_each(|&register| written(register, None));
        }
    });
    conflicts
}
