//! Why an instruction is gone, in terms of the finished output.
//!
//! The analyses remove most instructions as dead, but many of those only died because another
//! analysis had taken their readers away. To someone who sees `LdaSmi [7]` read in the input, the
//! reason is that an earlier 7 is still in a register. This costs more analyses, so it runs only
//! when reasons will be shown.

use fixedbitset::FixedBitSet;
use index_vec::IndexVec;

use super::equalities::{self, Place};
use crate::bytecode::{Function, Register};
use crate::emit::{Emission, Removal};
use crate::optimizer::draft::Draft;
use crate::optimizer::flow::{Blocks, Counting, Liveness, Side, is_dead};
use crate::optimizer::transfer;

/// `as_v8` is the draft as `best` mode found it, and `dropped` what the writer had dropped by then.
pub fn refine(
    removals: &mut [(Emission, Removal)],
    as_v8: &Function,
    dropped: &FixedBitSet,
    draft: &Draft,
    blocks: &Blocks,
) {
    let unread_without = |readers| {
        let mut unread = FixedBitSet::with_capacity(as_v8.code.len());
        let counting = Counting::Except { absent: dropped, silent: readers };
        Liveness::counting(as_v8, blocks, counting).walk(&mut |id, side, live| {
            if side == Side::After {
                unread.set(id.index(), is_dead(as_v8, id, live));
            }
        });
        unread
    };
    let (never_read, read_by_removed) = (unread_without(dropped), unread_without(&draft.removed));
    let holders = holders(as_v8, draft, blocks);

    for (id, why) in removals {
        let destination = |function: &Function| transfer(&function.code[*id]).map(|(_, to)| to);
        let has_moved = destination(as_v8) != destination(&draft.function);
        *why = match (*why, holders[*id]) {
            (Removal::Dead, _) if never_read[id.index()] => Removal::Dead,
            (Removal::Dead, Some(holder)) if feeds_reuse(*id, draft, &read_by_removed, as_v8) => {
                Removal::Reused(holder)
            }
            (Removal::Dead, _) if read_by_removed[id.index()] => Removal::ReadersRemoved,
            (Removal::Dead, _) => Removal::Bypassed,
            (Removal::Redundant, _) if has_moved => {
                destination(&draft.function).map_or(*why, Removal::Reused)
            }
            (why, _) => why,
        };
    }
}

/// Whether the value is still wanted: by a reader that remains, or through the store just after.
fn feeds_reuse(id: Emission, draft: &Draft, unwanted: &FixedBitSet, as_v8: &Function) -> bool {
    let stores_it = as_v8.code.get(id + 1).and_then(transfer);
    let is_stored = stores_it.is_some_and(|(from, _)| from == Register::ACCUMULATOR);
    let is_store_wanted = is_stored && draft.removed[id.index() + 1] && !unwanted[id.index() + 1];
    !unwanted[id.index()] || is_store_wanted
}

/// For each removed load or store of a loaded value, a register that has the value there anyway.
fn holders(
    as_v8: &Function,
    draft: &Draft,
    blocks: &Blocks,
) -> IndexVec<Emission, Option<Register>> {
    let mut holders = index_vec::index_vec![None; as_v8.code.len()];
    for (block, mut known) in equalities::at_entries(draft, blocks).into_iter().enumerate() {
        // What V8's accumulator holds, if it was just loaded.
        let mut loaded = None;
        for id in blocks.instructions(block) {
            let value = match equalities::copy(&as_v8.code[id]) {
                Some((Place::Register(Register::ACCUMULATOR), _)) => loaded,
                Some((Place::Register(_), _)) | None => None,
                Some((value, _)) => Some(value),
            };
            loaded = value;
            if draft.removed[id.index()] {
                let mut all = value.into_iter().flat_map(|value| known.holders(value));
                holders[id] = all.find(|&holder| holder != Register::ACCUMULATOR);
            } else {
                known.execute(&draft.function.code[id]);
            }
        }
    }
    holders
}
