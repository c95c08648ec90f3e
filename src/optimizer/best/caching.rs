//! Keeps a value that is loaded more than once in a register of its own.
//!
//! V8 loads a constant or an immutable context slot into whichever temporary is next, and that is
//! soon overwritten. Given its own register, the value is still there the next time, so the second
//! load and store are redundant:
//!
//! ```text
//! LdaImmutableCurrentContextSlot [2]      LdaImmutableCurrentContextSlot [2]
//! Star r0                                 Star r2
//! CallUndefinedReceiver0 r0               CallUndefinedReceiver0 r2
//! Star r0                                 Star r0
//! LdaImmutableCurrentContextSlot [2]
//! Star r1
//! CallUndefinedReceiver1 r1, r0           CallUndefinedReceiver1 r2, r0
//! ```
//!
//! This only renames: a store and its readers get the new register, if they are all in one block.
//! Nothing is hoisted, so no path does more than it did.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::equalities::{self, Place};
use super::propagation::redirect;
use crate::bytecode::{InstructionId, Opcode, Operand, Register};
use crate::optimizer::draft::Draft;
use crate::optimizer::flow::{Blocks, Liveness, Side, is_dead};

/// The most that the frame grows by.
const MOST_HOMES: u32 = 64;
/// From about here a register operand needs an `ExtraWide` prefix, which costs more than it saves.
const WIDE_REGISTERS: u32 = 32_000;

type Holders = SmallVec<[Register; 2]>;

/// A store of a loaded value, and every instruction that reads what it stored.
struct Web {
    value: Place,
    register: Register,
    store: InstructionId,
    readers: SmallVec<[InstructionId; 2]>,
}

/// Returns each register whose value is now elsewhere, with the register that has it.
pub fn keep_loaded_values(draft: &mut Draft, blocks: &Blocks) -> Vec<(Register, Register)> {
    let first = draft.function.register_count;
    if first >= WIDE_REGISTERS {
        return Vec::new();
    }
    let mut webs = webs(draft, blocks);
    let mut counts: FxHashMap<Place, u32> = FxHashMap::default();
    webs.iter().for_each(|web| *counts.entry(web.value).or_default() += 1);
    webs.retain(|web| counts[&web.value] > 1);
    if webs.is_empty() {
        return Vec::new();
    }

    // Try every value, and keep those for which some store then finds its work done.
    let homes = assign_homes(&webs, first);
    webs.iter().for_each(|web| web.rename(draft, web.register, homes[&web.value]));
    let mut redundant = FxHashSet::default();
    equalities::walk(draft, blocks, &mut |draft, id, known| {
        let copy = equalities::copy(&draft.function.code[id]);
        redundant.extend(copy.filter(|&(from, to)| known.equal(from, to)).map(|(_, to)| to));
    });
    webs.iter().for_each(|web| web.rename(draft, homes[&web.value], web.register));
    webs.retain(|web| redundant.contains(&homes[&web.value]));

    let homes = assign_homes(&webs, first);
    webs.retain(|web| homes[&web.value] < Register::local(first + MOST_HOMES));
    webs.iter().for_each(|web| web.rename(draft, web.register, homes[&web.value]));
    draft.function.register_count = first + MOST_HOMES.min(homes.len() as u32);
    webs.iter().map(|web| (web.register, homes[&web.value])).collect()
}

fn assign_homes(webs: &[Web], first: u32) -> FxHashMap<Place, Register> {
    let mut homes = FxHashMap::default();
    for web in webs {
        let unused = Register::local(first + homes.len() as u32);
        homes.entry(web.value).or_insert(unused);
    }
    homes
}

fn webs(draft: &mut Draft, blocks: &Blocks) -> Vec<Web> {
    let mut values = FxHashMap::default();
    equalities::walk(draft, blocks, &mut |draft, id, known| {
        if draft.function.code[id].opcode() == Opcode::Star {
            let stored = |value| (id, (value, known.holders(value).collect::<Holders>()));
            values.extend(known.origin(Register::ACCUMULATOR).map(stored));
        }
    });

    let Draft { function, removed, .. } = &*draft;
    let liveness = Liveness::new(function, blocks, Some(removed));
    let mut webs = Vec::new();
    // Going backwards: registers whose last read is in this block, and can be renamed so far.
    let mut open: FxHashMap<Register, SmallVec<[InstructionId; 2]>> = FxHashMap::default();
    liveness.walk(&mut |id, side, live| {
        let instruction = &function.code[id];
        if side == Side::Before {
            let resumes = instruction.opcode() == Opcode::ResumeGenerator;
            if resumes || blocks.ranges[blocks.of(id)].start == id.index() {
                open.clear();
            } else if let Some(handler) = blocks.catcher(function, id) {
                let handler = &function.handlers[handler];
                let caught = liveness.at_handler(handler);
                open.retain(|&register, _| {
                    register != handler.context && !caught.contains(register)
                });
            }
            return;
        }
        if removed.contains(id.index()) || is_dead(function, id, live) {
            return;
        }
        for register in instruction.writes() {
            if let (Some(readers), Some(&(value, _))) = (open.remove(&register), values.get(&id)) {
                webs.push(Web { value, register, store: id, readers });
            }
        }
        let mut movable: SmallVec<[Register; 4]> = SmallVec::new();
        redirect(&mut instruction.clone(), function.version, &mut |_, read| {
            movable.push(read);
            None
        });
        for read in instruction.reads().filter(|read| read.local_index().is_some()) {
            let dies = !live.contains(read) || instruction.writes().any(|written| written == read);
            let times = movable.iter().filter(|&&other| other == read).count();
            if times == 0 || times < instruction.reads().filter(|&other| other == read).count() {
                open.remove(&read);
            } else if dies || open.contains_key(&read) {
                open.entry(read).or_default().push(id);
            }
        }
    });
    webs.reverse();

    // Two loads of one slot can differ, and then cannot share a register while both are in use.
    let mut in_use: FxHashMap<Place, (InstructionId, Register)> = FxHashMap::default();
    webs.retain(|web| {
        let end = web.readers.first().copied().unwrap_or(web.store);
        let (until, holder) = in_use.entry(web.value).or_insert((web.store, web.register));
        let fits = *until <= web.store || values[&web.store].1.contains(holder);
        if fits && end > *until {
            (*until, *holder) = (end, web.register);
        }
        fits
    });
    webs
}

impl Web {
    fn rename(&self, draft: &mut Draft, from: Register, to: Register) {
        let function = &mut draft.function;
        function.code[self.store].operands[0] = Operand::Register(to);
        for &reader in &self.readers {
            redirect(&mut function.code[reader], function.version, &mut |_, read| {
                (read == from).then_some(to)
            });
        }
    }
}
