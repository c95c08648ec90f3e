//! Infers when each temporary is allocated and freed.
//!
//! V8's temporaries are a stack, so the answer is one height for each instruction. It is at least
//! enough for the highest live register. The generator frees a register when it leaves a C++ scope,
//! which is usually right after the last read; [`holds`] lists where it is later. That matters,
//! because the optimizer materializes an allocated register whether it is live or not.

use fixedbitset::FixedBitSet;
use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use crate::bytecode::{Allocation, Function, InstructionId, Register};
use crate::optimizer::flow::{Liveness, Side, is_dead};

/// What liveness says at each instruction.
pub struct Usage {
    /// One more than the highest register that is live on entry.
    pub heights: IndexVec<InstructionId, u32>,
    /// It is a transfer or load whose result is never read.
    pub dead: IndexVec<InstructionId, bool>,
    /// The last instruction before it, in code order, that wrote its first register operand.
    pub operand_stores: IndexVec<InstructionId, Option<InstructionId>>,
    pub labels: FixedBitSet,
}

impl Usage {
    pub fn new(function: &Function, liveness: &Liveness) -> Self {
        let count = function.code.len();
        let mut stores = FxHashMap::default();
        let operand_stores = function.code.iter_enumerated().map(|(id, instruction)| {
            let operand = instruction.reads().find(|&read| read != Register::ACCUMULATOR);
            let store = operand.and_then(|operand| stores.get(&operand).copied());
            stores.extend(instruction.writes().map(|written| (written, id)));
            store
        });
        let targets = function.code.iter().flat_map(|jump| jump.targets());
        let mut usage = Self {
            heights: index_vec![0; count],
            dead: index_vec![false; count],
            operand_stores: operand_stores.collect(),
            labels: targets.map(InstructionId::index).collect(),
        };
        liveness.walk(&mut |id, side, live| match side {
            Side::Before => usage.heights[id] = live.height(),
            Side::After => usage.dead[id] = is_dead(function, id, live),
        });
        usage
    }
}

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
    for (id, kept) in super::holds::heights(function, usage, locals).into_iter_enumerated() {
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
