//! Control flow and liveness, as the optimizer needs them.
//!
//! `analysis` reproduces V8's liveness analysis, quirks included. This one has to be right for any
//! valid function instead: it counts implicit reads, follows only exceptions that can happen, and
//! does not take a clobber for a write, since older releases clobber less.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use index_vec::IndexVec;

use super::frame::{can_throw, resumes_in_place};
use super::transfer;
use crate::bytecode::{Effect, Flow, Function, Handler, InstructionId, Opcode, Register};
use crate::emit::Frame;

/// Basic blocks. Exceptions leave a block from its middle.
pub struct Blocks {
    /// In code order.
    pub ranges: Vec<Range<usize>>,
    block_of: IndexVec<InstructionId, u32>,
    innermost: IndexVec<InstructionId, Option<u32>>,
}

impl Blocks {
    pub fn new(function: &Function) -> Self {
        let mut leaders = FixedBitSet::with_capacity(function.code.len() + 1);
        leaders.insert(0);
        leaders.extend(function.handlers.iter().map(|handler| handler.target.index()));
        for (id, instruction) in function.code.iter_enumerated() {
            leaders.extend(instruction.targets().map(InstructionId::index));
            if instruction.opcode().flow() != Flow::Next {
                leaders.insert(id.index() + 1);
            }
        }
        leaders.insert(function.code.len());
        let ranges: Vec<_> =
            leaders.ones().zip(leaders.ones().skip(1)).map(|(a, b)| a..b).collect();
        let numbers =
            (0..).zip(&ranges).flat_map(|(block, range)| range.clone().map(move |_| block));
        Self { block_of: numbers.collect(), ranges, innermost: function.innermost_handlers() }
    }

    pub fn of(&self, id: InstructionId) -> usize {
        self.block_of[id] as usize
    }

    pub fn instructions(
        &self,
        block: usize,
    ) -> impl DoubleEndedIterator<Item = InstructionId> + use<> {
        self.ranges[block].clone().map(InstructionId::new)
    }

    pub fn successors(&self, function: &Function, block: usize) -> impl Iterator<Item = usize> {
        let last = &function.code.raw[self.ranges[block].end - 1];
        let resumes = last.opcode() == Opcode::SwitchOnGeneratorState;
        let targets =
            last.targets().filter(move |&to| !(resumes && resumes_in_place(function, to)));
        let next = block + 1;
        let falls = last.opcode().flow().falls_through() && next < self.ranges.len();
        targets.map(|target| self.of(target)).chain(falls.then_some(next))
    }

    /// The index of the handler that the instruction may throw to.
    pub fn catcher(&self, function: &Function, id: InstructionId) -> Option<usize> {
        let throws = |_: &u32| can_throw(function.code[id].opcode());
        self.innermost[id].filter(throws).map(|index| index as usize)
    }
}

pub fn loop_headers(function: &Function) -> FixedBitSet {
    let back_edges = function.code.iter().filter(|jump| jump.opcode() == Opcode::JumpLoop);
    back_edges.filter_map(|jump| jump.target()).map(InstructionId::index).collect()
}

/// A set of registers.
#[derive(Clone, PartialEq)]
pub struct Live {
    frame: Frame,
    bits: FixedBitSet,
}

impl Live {
    pub fn contains(&self, register: Register) -> bool {
        self.bits.contains(self.frame.index(register))
    }

    /// One more than the index of the highest of `r0`, `r1`, … in the set.
    pub fn height(&self) -> u32 {
        let end = self.bits.maximum().map_or(0, |index| index + 1);
        end.saturating_sub(self.frame.first_local()) as u32
    }

    /// The members from `r{first}` upwards.
    pub fn from(&self, first: u32) -> impl Iterator<Item = Register> {
        let members = self.bits.ones().map(|index| self.frame.register(index));
        members.filter(move |&register| register >= Register::local(first))
    }

    fn set(&mut self, register: Register, live: bool) {
        self.bits.set(self.frame.index(register), live);
    }
}

/// The registers that may be read later, kept for the start of each block.
///
/// `<context>` and the parameters always count as live: nearly every instruction reads the first,
/// and `f.arguments` can read the others.
pub struct Liveness<'a> {
    function: &'a Function,
    blocks: &'a Blocks,
    counting: Counting<'a>,
    entries: Vec<Live>,
    always: Live,
}

/// Whose reads count.
#[derive(Clone, Copy)]
pub enum Counting<'a> {
    All,
    /// With these absent, a transfer whose result is dead does not count as a read either.
    Needed(&'a FixedBitSet),
    /// A `silent` instruction still writes.
    Except {
        absent: &'a FixedBitSet,
        silent: &'a FixedBitSet,
    },
}

/// A loop that shifts n variables along shows one more of them to be needed on each pass. So after
/// this many passes every transfer counts as a read, which settles at once and errs towards live.
const PASSES_FOR_NEEDED: usize = 8;

impl<'a> Liveness<'a> {
    pub fn new(
        function: &'a Function,
        blocks: &'a Blocks,
        removed: Option<&'a FixedBitSet>,
    ) -> Self {
        Self::counting(function, blocks, removed.map_or(Counting::All, Counting::Needed))
    }

    pub fn counting(function: &'a Function, blocks: &'a Blocks, counting: Counting<'a>) -> Self {
        let frame = Frame::of(function);
        let mut always = Live { frame, bits: FixedBitSet::with_capacity(frame.size()) };
        always.bits.insert_range(frame.index(Register::CONTEXT)..frame.first_local());
        let entries = vec![always.clone(); blocks.ranges.len()];
        let mut liveness = Self { function, blocks, counting, entries, always };

        let mut headers = FixedBitSet::with_capacity(blocks.ranges.len());
        headers.extend(loop_headers(function).ones().map(|header| blocks.of(header.into())));
        // Every other edge goes forwards, so only a change at a loop header needs another pass.
        for pass in 0.. {
            if let (PASSES_FOR_NEEDED, Counting::Needed(absent)) = (pass, counting) {
                liveness.counting = Counting::Except { absent, silent: absent };
            }
            let mut again = false;
            for block in (0..blocks.ranges.len()).rev() {
                let entry = liveness.walk_block(block, &mut |_, _, _| ());
                again |= headers.contains(block) && entry != liveness.entries[block];
                liveness.entries[block] = entry;
            }
            if !again {
                break;
            }
        }
        Self { counting, ..liveness }
    }

    pub fn at_handler(&self, handler: &Handler) -> &Live {
        &self.entries[self.blocks.of(handler.target)]
    }

    /// Visits the instructions from last to first, twice each: at [`Side::After`], then `Before`.
    pub fn walk(&self, visit: &mut dyn FnMut(InstructionId, Side, &Live)) {
        for block in (0..self.entries.len()).rev() {
            self.walk_block(block, visit);
        }
    }

    fn walk_block(&self, block: usize, visit: &mut dyn FnMut(InstructionId, Side, &Live)) -> Live {
        let mut live = self.always.clone();
        for successor in self.blocks.successors(self.function, block) {
            live.bits.union_with(&self.entries[successor].bits);
        }
        for id in self.blocks.instructions(block).rev() {
            visit(id, Side::After, &live);
            match self.counting {
                Counting::Needed(absent) | Counting::Except { absent, .. }
                    if absent[id.index()] => {}
                Counting::Needed(_) if is_dead(self.function, id, &live) => {}
                Counting::Except { silent, .. } if silent[id.index()] => self.kill(id, &mut live),
                _ => self.step_back(id, &mut live),
            }
            visit(id, Side::Before, &live);
        }
        live
    }

    fn kill(&self, id: InstructionId, live: &mut Live) {
        let writes = self.function.code[id].writes();
        writes.for_each(|written| live.set(written, self.always.contains(written)));
    }

    fn step_back(&self, id: InstructionId, live: &mut Live) {
        let instruction = &self.function.code[id];
        let passes_list_through = match instruction.opcode() {
            Opcode::SuspendGenerator => resumes_in_place(self.function, id + 1),
            _ => resumes_in_place(self.function, id),
        };
        if passes_list_through {
            live.set(Register::ACCUMULATOR, instruction.form.accumulator.reads());
            live.set(instruction.register(0), true);
        } else {
            self.kill(id, live);
            instruction.reads().for_each(|read| live.set(read, true));
        }
        if let Some(index) = self.blocks.catcher(self.function, id) {
            let accumulator = live.contains(Register::ACCUMULATOR);
            live.bits.union_with(&self.at_handler(&self.function.handlers[index]).bits);
            live.set(Register::ACCUMULATOR, accumulator);
        }
        if let Some(index) = self.blocks.innermost[id] {
            live.set(self.function.handlers[index as usize].context, true);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Before,
    After,
}

/// Whether the instruction does nothing but write a register that is not in `live_after`.
pub fn is_dead(function: &Function, id: InstructionId, live_after: &Live) -> bool {
    let instruction = &function.code[id];
    match transfer(instruction) {
        Some((_, to)) => !live_after.contains(to),
        None => {
            instruction.opcode().effect() == Effect::Load
                && !live_after.contains(Register::ACCUMULATOR)
        }
    }
}
