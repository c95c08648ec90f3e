//! Where V8's generator would have bound a label, or begun or ended a try.

use index_vec::{IndexVec, index_vec};

use crate::bytecode::{Function, Instruction, InstructionId};
use crate::emit::Barrier;

/// What comes just before an instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Boundary {
    Flush(Barrier),
    TryEnd,
}

pub type Boundaries = IndexVec<InstructionId, Option<Boundary>>;

pub fn boundaries(function: &Function) -> Boundaries {
    let mut boundaries = index_vec![None; function.code.len() + 1];
    // Where several meet, the later assignment is the stronger.
    for handler in &function.handlers {
        boundaries[handler.end] = Some(Boundary::TryEnd);
    }
    for handler in &function.handlers {
        boundaries[handler.start] = Some(Boundary::Flush(Barrier::TryStart));
    }
    let handlers = function.handlers.iter().map(|handler| handler.target);
    for label in function.code.iter().flat_map(Instruction::targets).chain(handlers) {
        boundaries[label] = Some(Boundary::Flush(Barrier::Label));
    }
    for (id, instruction) in function.code.iter_enumerated() {
        if !instruction.opcode().flow().falls_through() {
            boundaries[id + 1] = Some(Boundary::Flush(Barrier::Unreachable));
        }
    }
    boundaries
}
