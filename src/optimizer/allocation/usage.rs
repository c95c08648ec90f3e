//! What the inference rules need to know about each instruction, gathered once.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use crate::bytecode::{Function, InstructionId, Register};
use crate::optimizer::flow::{Liveness, Side, is_dead};

type Table<T> = IndexVec<InstructionId, T>;

pub struct Usage {
    /// One more than the highest register that is live on entry.
    pub heights: Table<u32>,
    /// On entry.
    pub accumulator_live: Table<bool>,
    /// It is a transfer or load whose result is never read.
    pub dead: Table<bool>,
    /// The last instruction before it, in code order, that wrote its first register operand.
    pub operand_stores: Table<Option<InstructionId>>,
    /// The first jump to it.
    pub jumped_from: Table<Option<InstructionId>>,
}

impl Usage {
    pub fn new(function: &Function, liveness: &Liveness) -> Self {
        let count = function.code.len();
        let mut usage = Self {
            heights: index_vec![0; count],
            accumulator_live: index_vec![false; count],
            dead: index_vec![false; count],
            operand_stores: Table::with_capacity(count),
            jumped_from: index_vec![None; count],
        };
        liveness.walk(&mut |id, side, live| match side {
            Side::Before => {
                usage.heights[id] = live.height();
                usage.accumulator_live[id] = live.contains(Register::ACCUMULATOR);
            }
            Side::After => usage.dead[id] = is_dead(function, id, live),
        });
        let mut stores = FxHashMap::default();
        for (id, instruction) in function.code.iter_enumerated() {
            let operand = instruction.reads().find(|&read| read != Register::ACCUMULATOR);
            usage.operand_stores.push(operand.and_then(|operand| stores.get(&operand).copied()));
            stores.extend(instruction.writes().map(|written| (written, id)));
            for target in instruction.targets() {
                usage.jumped_from[target].get_or_insert(id);
            }
        }
        usage
    }
}
