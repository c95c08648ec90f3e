//! Loops, what each assigns, and where a generator resumes inside them.
//!
//! A loop runs from a `JumpLoop`'s target through that `JumpLoop`. V8 emits one back edge a loop; a
//! hand-written listing may have several, and the last one ends it.

use fixedbitset::FixedBitSet;
use index_vec::{IndexVec, index_vec};

use crate::bytecode::{Function, InstructionId, Opcode, OperandKind, Register};

index_vec::define_index_type! {
    /// Numbered in order of header, so outer loops come first.
    pub struct LoopId = u32;
}

#[derive(Clone, Debug)]
pub struct Loops {
    pub all: IndexVec<LoopId, Loop>,
    /// Where the generator's switch on entry goes, last suspend first.
    pub resume_targets: Vec<ResumeTarget>,
    innermost: IndexVec<InstructionId, Option<LoopId>>,
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub header: InstructionId,
    /// The last `JumpLoop`.
    pub end: InstructionId,
    pub parent: Option<LoopId>,
    /// Where the generator's switch after this header goes, last suspend first.
    pub resume_targets: Vec<ResumeTarget>,
    /// Parameters, then locals.
    assigned: FixedBitSet,
    parameter_count: u32,
}

/// One hop on the way back to a suspend. A resume passes through the header of every loop around
/// its suspend, so that each loop keeps a single entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResumeTarget {
    pub suspend_id: i32,
    /// The header of the next loop inward, or the instruction after the suspend.
    pub target: InstructionId,
    pub is_leaf: bool,
}

impl Loops {
    pub fn new(function: &Function) -> Self {
        let mut loops = Self::nest(function);
        for (id, instruction) in function.code.iter_enumerated().rev() {
            if let Some(inside) = loops.innermost[id] {
                for register in instruction.output().iter().flat_map(|list| list.iter()) {
                    loops.all[inside].assign(register);
                }
            }
            if instruction.opcode() == Opcode::SuspendGenerator {
                loops.add_suspend(id, instruction.number(OperandKind::Index, 0).unwrap_or(0));
            }
        }
        for id in loops.all.indices().rev() {
            if let Some(parent) = loops.all[id].parent {
                let (outer, inner) = loops.all.split_at_mut(id);
                outer[parent].assigned.union_with(&inner[0].assigned);
            }
        }
        loops
    }

    pub fn innermost(&self, id: InstructionId) -> Option<LoopId> {
        self.innermost[id]
    }

    #[inline]
    pub fn headed_by(&self, id: InstructionId) -> Option<LoopId> {
        self.innermost[id].filter(|&inside| self.all[inside].header == id)
    }

    /// The loops around an instruction, innermost first.
    pub fn around(&self, id: InstructionId) -> impl Iterator<Item = LoopId> {
        std::iter::successors(self.innermost[id], |&inside| self.all[inside].parent)
    }

    fn nest(function: &Function) -> Self {
        let mut end_of: IndexVec<InstructionId, _> = index_vec![None; function.code.len()];
        for (id, instruction) in function.code.iter_enumerated() {
            if let (Opcode::JumpLoop, Some(header)) = (instruction.opcode(), instruction.target()) {
                end_of[header] = Some(id);
            }
        }
        let slots = (function.parameter_count + function.register_count) as usize;
        let mut all = IndexVec::<LoopId, Loop>::new();
        let mut innermost = IndexVec::with_capacity(function.code.len());
        let mut open = None;
        for (id, end) in end_of.into_iter_enumerated() {
            if let Some(end) = end {
                open = Some(all.push(Loop {
                    header: id,
                    end,
                    parent: open,
                    resume_targets: Vec::new(),
                    assigned: FixedBitSet::with_capacity(slots),
                    parameter_count: function.parameter_count,
                }));
            }
            innermost.push(open);
            if let Some(closed) = open.filter(|&inside| all[inside].end == id) {
                open = all[closed].parent;
            }
        }
        Self { all, resume_targets: Vec::new(), innermost }
    }

    fn add_suspend(&mut self, suspend: InstructionId, suspend_id: i32) {
        let mut hop = ResumeTarget { suspend_id, target: suspend + 1, is_leaf: true };
        let mut inside = self.innermost[suspend];
        while let Some(current) = inside.map(|id| &mut self.all[id]) {
            current.resume_targets.push(hop);
            hop = ResumeTarget { suspend_id, target: current.header, is_leaf: false };
            inside = current.parent;
        }
        self.resume_targets.push(hop);
    }
}

impl Loop {
    /// The parameters and locals written here or in an inner loop, live or not.
    pub fn assigned(&self) -> impl Iterator<Item = Register> {
        self.assigned.ones().map(|bit| match (bit as u32).checked_sub(self.parameter_count) {
            Some(local) => Register::local(local),
            None => Register::parameter(bit as u32),
        })
    }

    pub fn assigns(&self, register: Register) -> bool {
        self.bit_of(register).is_some_and(|bit| self.assigned.contains(bit))
    }

    fn assign(&mut self, register: Register) {
        self.assigned.extend(self.bit_of(register));
    }

    fn bit_of(&self, register: Register) -> Option<usize> {
        let local = register.local_index().map(|index| index + self.parameter_count);
        local.or(register.parameter_index()).map(|bit| bit as usize)
    }
}
