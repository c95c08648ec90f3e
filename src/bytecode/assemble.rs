//! Chooses each instruction's encoding and offset, as V8's `BytecodeArrayWriter` does.
//!
//! One pass is enough, because V8 fixes a forward jump's width before it knows the distance. It
//! reserves a constant pool entry, and makes the operand as wide as that entry's index. If the
//! distance turns out not to fit, it goes in the entry and the jump becomes a `…Constant`.
//!
//! Departure: constants keep their indexes, so a newly pooled distance goes at the end of the pool
//! and not where V8 reserved it.

use fixedbitset::FixedBitSet;
use index_vec::{IndexVec, index_vec};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Constant, ConstantId, Encoding, Flow, Function, Instruction, InstructionId, Offset, Opcode,
    Operand, OperandKind, Scale,
};

/// The pool entries that one byte can index.
const NARROW_ENTRIES: usize = 256;

/// Sets `encoding`, `offset` and `length`, and the distances that the pool holds.
pub fn assemble(function: &mut Function) {
    let pooled_before: Vec<_> = function.code.iter().map(pooled_distance).collect();
    place_instructions(function);
    pool_long_jumps(function, &pooled_before);
    fill_jump_tables(function);
}

fn pooled_distance(instruction: &Instruction) -> Option<ConstantId> {
    match instruction.encoding {
        Encoding::PooledJump(_, constant) => Some(constant),
        _ => None,
    }
}

fn place_instructions(function: &mut Function) {
    let version = function.version;
    let mut pool = NarrowPool::new(function.code.len());
    let mut offset = 0;
    for id in function.code.indices() {
        function.code[id].offset = Offset::from_raw(offset);
        pool.bind(id, offset);
        let instruction = &function.code[id];
        pool.note_constants(instruction);
        let jump_scale = match instruction.target() {
            Some(header) if header <= id => {
                Scale::for_loop(offset - function.code[header].offset.raw())
            }
            Some(target) => pool.reserve(offset, target),
            None => Scale::Single,
        };
        let instruction = &mut function.code[id];
        instruction.encoding = instruction.shortest_encoding(version, jump_scale);
        offset += instruction.size();
    }
    function.length = offset;
}

/// How full the one-byte part of the pool is at each point of V8's writing.
struct NarrowPool {
    constants: FixedBitSet,
    constant_count: usize,
    distances: FxHashSet<u32>,
    reserved: usize,
    /// The offsets of the narrow jumps that wait for each instruction.
    waiting: IndexVec<InstructionId, Vec<u32>>,
}

impl NarrowPool {
    fn new(instruction_count: usize) -> Self {
        Self {
            constants: FixedBitSet::with_capacity(NARROW_ENTRIES),
            constant_count: 0,
            distances: FxHashSet::default(),
            reserved: 0,
            waiting: index_vec![Vec::new(); instruction_count],
        }
    }

    fn note_constants(&mut self, instruction: &Instruction) {
        for index in entries_used(instruction).take_while(|&index| index < NARROW_ENTRIES) {
            self.constant_count += usize::from(!self.constants.put(index));
        }
    }

    fn reserve(&mut self, offset: u32, target: InstructionId) -> Scale {
        if self.constant_count + self.distances.len() + self.reserved >= NARROW_ENTRIES {
            return Scale::Wide;
        }
        self.reserved += 1;
        self.waiting[target].push(offset);
        Scale::Single
    }

    fn bind(&mut self, id: InstructionId, offset: u32) {
        for jump in std::mem::take(&mut self.waiting[id]) {
            self.reserved -= 1;
            if Scale::for_unsigned(offset - jump) > Scale::Single {
                self.distances.insert(offset - jump);
            }
        }
    }
}

/// The pool entries that an instruction's operands name: one, or a switch's whole table.
fn entries_used(instruction: &Instruction) -> impl Iterator<Item = usize> {
    let count = match instruction.opcode().flow() {
        Flow::Switch => instruction.number(OperandKind::Index, 0).unwrap_or(0) as usize,
        _ => 1,
    };
    instruction.operands.iter().flat_map(move |operand| match operand {
        Operand::Constant(first) => first.index()..first.index() + count,
        _ => 0..0,
    })
}

fn pool_long_jumps(function: &mut Function, pooled_before: &[Option<ConstantId>]) {
    let mut taken: FxHashSet<usize> = function.code.iter().flat_map(entries_used).collect();
    let mut by_distance = FxHashMap::default();
    for (id, &before) in function.code.indices().zip(pooled_before) {
        let jump = &function.code[id];
        let Some(target) = jump.target().filter(|_| jump.opcode() != Opcode::JumpLoop) else {
            continue;
        };
        let (distance, scale) = (function.distance(id, target), jump.encoding.scale());
        if Scale::for_unsigned(distance as u32) <= scale {
            continue;
        }
        let entry = *by_distance.entry(distance).or_insert_with(|| {
            before.filter(|entry| taken.insert(entry.index())).unwrap_or_else(|| {
                function.constant_count += 1;
                ConstantId::from_raw(function.constant_count - 1)
            })
        });
        function.constants.insert(entry, Constant::Smi(distance));
        function.code[id].encoding = Encoding::PooledJump(scale, entry);
    }
}

fn fill_jump_tables(function: &mut Function) {
    for (id, switch) in function.code.iter_enumerated() {
        let Some(first_entry) = switch.constant() else { continue };
        let first_case = switch.number(OperandKind::Imm, 0).unwrap_or(0);
        for &(case, target) in &switch.table {
            let entry = first_entry + case.abs_diff(first_case) as usize;
            let distance = function.distance(id, target);
            function.constants.insert(entry, Constant::Smi(distance));
        }
    }
}
