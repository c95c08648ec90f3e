//! The instructions before and after the optimizer, and which came from which. The page's
//! annotations hold on to these.

use serde::Serialize;
use tsify::Tsify;

use crate::bytecode::{Function, Instruction, InstructionId};

#[derive(Debug, Serialize, Tsify)]
pub struct Instructions {
    /// What the optimizer reads.
    pub input: Vec<InstructionRow>,
    /// What the other passes read.
    pub subject: Vec<InstructionRow>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct InstructionRow {
    pub offset: u32,
    pub line: u32,
    pub opcode: &'static str,
    /// V8's source position, if it records one here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<u32>,
    /// For source, the innermost statement or expression that made it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<(u32, u32)>,
    /// In `subject`, the index of the input instruction that caused it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<u32>,
}

impl Instructions {
    pub fn new(input: &Function, subject: &Function, origins: &[InstructionId]) -> Self {
        let traced = subject.code.iter().zip(origins);
        Self {
            input: input.code.iter().map(|it| InstructionRow::new(it, None)).collect(),
            subject: traced
                .map(|(it, origin)| InstructionRow::new(it, Some(origin.raw())))
                .collect(),
        }
    }
}

impl InstructionRow {
    fn new(instruction: &Instruction, origin: Option<u32>) -> Self {
        Self {
            offset: instruction.offset.raw(),
            line: instruction.line,
            opcode: instruction.opcode().name(),
            position: instruction.position.map(|position| position.offset),
            range: source_range(instruction),
            origin,
        }
    }
}

pub fn source_range(instruction: &Instruction) -> Option<(u32, u32)> {
    let origin = instruction.origin;
    (origin.start < origin.end).then_some((origin.start, origin.end))
}
