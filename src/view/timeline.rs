//! Where in the bytecode each step of a pass happens.

use serde::Serialize;
use tsify::Tsify;

use crate::bytecode::{Function, InstructionId};

/// One entry for each step, of which there is at least one. A link names a step by its offset and
/// by how many earlier steps share that offset.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct Timeline {
    /// -1 for a step that belongs to no instruction.
    pub offsets: Vec<i32>,
    /// The listing's line, from 1; 0 for a step that belongs to no instruction.
    pub lines: Vec<u32>,
}

impl Timeline {
    pub fn new(function: &Function, steps: impl Iterator<Item = Option<InstructionId>>) -> Self {
        let (offsets, lines) = steps
            .map(|step| step.map(|id| &function.code[id]))
            .map(|step| step.map_or((-1, 0), |at| (at.offset.raw() as i32, at.line)))
            .unzip();
        Self { offsets, lines }
    }
}
