//! `best` mode: goes on from V8's output with two analyses that V8, which optimizes as it
//! generates, cannot have.
//!
//! - Liveness finds transfers and loads whose result is never read.
//! - [`equalities`] across blocks find transfers whose destination has the value already, and let a
//!   reader use the original instead of a copy, which may leave the copy dead.
//! - [`caching`] keeps a constant or an immutable slot in a register, so that loading it again is one
//!   of those transfers.
//! - [`coalescing`] keeps a local in the argument list that it would be copied to.
//!
//! Instructions are only removed or given other registers, so there are never more than V8's.
//! Stores to locals go like any others, so a debugger would see stale values. Stores to parameters
//! stay, because `f.arguments` shows them to the program itself.

mod caching;
mod coalescing;
mod equalities;
mod moves;
mod propagation;
mod reasons;

use smallvec::SmallVec;

use super::draft::Draft;
use super::flow::{Blocks, Liveness, Side, is_dead};
use super::transfer;
use crate::bytecode::{Instruction, Register};
use crate::emit::{Emission, Event, Removal};

/// A removal can make room for another. On real code a third round finds next to nothing.
const ROUNDS: usize = 2;

type Removals = Vec<(Emission, Removal)>;

pub fn improve(draft: &mut Draft, locals: u32, explains: bool, observe: &mut dyn FnMut(Event)) {
    let blocks = Blocks::new(&draft.function);
    let original = draft.function.code.clone();
    let as_v8 = explains.then(|| (draft.function.clone(), draft.removed.clone()));
    let mut removals = Removals::new();

    remove_dead(draft, &blocks, &mut removals);
    let kept = caching::keep_loaded_values(draft, &blocks);
    for _ in 0..ROUNDS {
        let before = removals.len();
        propagation::read_originals(draft, &blocks, &mut removals);
        remove_dead(draft, &blocks, &mut removals);
        propagation::restore(draft, &blocks, &original);
        if removals.len() == before {
            break;
        }
    }
    let shared = coalescing::share_registers(draft, &blocks, locals, &mut removals);

    moves::record(draft, &original, locals, [kept, shared].concat());
    if let Some((as_v8, dropped)) = &as_v8 {
        reasons::refine(&mut removals, as_v8, dropped, draft, &blocks);
    }
    removals.into_iter().for_each(|(emission, why)| observe(Event::Removed(emission, why)));
    for (emission, instruction) in draft.function.code.iter_enumerated() {
        let pairs = registers(&original[emission]).into_iter().zip(registers(instruction));
        for (from, to) in pairs.filter(|(from, to)| from != to) {
            if !draft.removed.contains(emission.index()) {
                observe(Event::Renamed { emission, from, to });
            }
        }
    }
}

fn remove_dead(draft: &mut Draft, blocks: &Blocks, removals: &mut Removals) {
    let Draft { function, removed, .. } = draft;
    let mut dead = Vec::new();
    Liveness::new(function, blocks, Some(removed)).walk(&mut |id, side, live| {
        if side == Side::After && !removed.contains(id.index()) && is_dead(function, id, live) {
            dead.push(id);
        }
    });
    // In code order, so that `remove` finds a present instruction just ahead.
    let gone = dead.into_iter().rev().filter(|&id| draft.remove(id));
    removals.extend(gone.map(|id| (id, Removal::Dead)));
}

/// In an order that survives a `Star` turning into a `Mov`.
fn registers(instruction: &Instruction) -> SmallVec<[Register; 4]> {
    match transfer(instruction) {
        Some((from, to)) => [from, to].into_iter().collect(),
        None => instruction.operands.iter().filter_map(|at| at.registers().iter().next()).collect(),
    }
}
