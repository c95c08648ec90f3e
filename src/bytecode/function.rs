//! A function's bytecode, with its constant pool and handler table.

use std::sync::Arc;

use index_vec::IndexVec;

use super::{
    ConstantPool, Facts, Feedback, Instruction, InstructionId, NameId, Offset, Register, Version,
};

/// [`verify`](super::verify) checks these invariants once, and every pass relies on them:
///
/// - There is an instruction, and control never runs off the end.
/// - Registers are within `parameter_count` and `register_count`; lists hold what their opcode needs.
/// - Only `JumpLoop` goes backwards. Loops nest, and nothing jumps or throws into one past its
///   header, except that `SwitchOnGeneratorState` targets the instruction after a suspend.
/// - Handler ranges nest, outer first, and a handler comes after its range.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Function {
    pub name: String,
    pub version: Version,
    /// Includes the receiver.
    pub parameter_count: u32,
    pub register_count: u32,
    /// In bytes.
    pub length: u32,
    pub code: IndexVec<InstructionId, Instruction>,
    /// The entries that the listing shows, which may be none.
    pub constants: ConstantPool,

    pub constant_count: u32,
    pub names: IndexVec<NameId, String>,
    pub handlers: Vec<Handler>,
    /// The listing says that there are handlers, but does not give them.
    pub handlers_missing: bool,
    /// From a `%DebugPrint` in the same input.
    pub feedback: Option<Feedback>,
    pub stated: Stated,
    /// Locals that the optimizer's `best` mode keeps in another register, each with that register.
    pub moved: Vec<(Register, Register)>,
    /// Only if it was compiled from source.
    pub facts: Option<Arc<Facts>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handler {
    pub start: InstructionId,
    /// Exclusive.
    pub end: InstructionId,
    pub target: InstructionId,
    pub prediction: u32,
    /// Holds the context that the handler runs in.
    pub context: Register,
}

/// What V8's listings never show, and a hand-written one may state.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stated {
    /// `r0` up to this count are locals; the rest are temporaries.
    pub locals: Option<u32>,
    /// In order. Each happens just before its instruction.
    pub allocations: Vec<(InstructionId, Allocation)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allocation {
    Allocate(Register),
    Free(Register),
}

impl Function {
    pub fn instruction_at(&self, offset: Offset) -> Option<InstructionId> {
        self.code.binary_search_by_key(&offset, |instruction| instruction.offset).ok()
    }

    pub fn has_positions(&self) -> bool {
        self.code.iter().any(|instruction| instruction.position.is_some())
    }

    /// The offset of an instruction, or the length for the one past the last.
    pub fn offset_of(&self, id: InstructionId) -> Offset {
        self.code.get(id).map_or(Offset::from_raw(self.length), |instruction| instruction.offset)
    }

    /// For each instruction, the index in `handlers` of the innermost one that covers it.
    pub fn innermost_handlers(&self) -> IndexVec<InstructionId, Option<u32>> {
        let mut innermost = index_vec::index_vec![None; self.code.len()];
        for (index, handler) in self.handlers.iter().enumerate() {
            innermost[handler.start..handler.end].raw.fill(Some(index as u32));
        }
        innermost
    }
}
