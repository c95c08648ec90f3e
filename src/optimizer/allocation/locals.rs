//! Infers where the temporaries begin.

use super::lifetimes::Usage;
use crate::bytecode::{Function, Opcode, Register};
use crate::optimizer::transfer;

pub fn infer(function: &Function, _usage: &Usage) -> u32 {
    if looks_optimized(function) {
        return function.register_count;
    }
    let mut first = function.register_count;
    for instruction in &function.code {
        match (transfer(instruction), instruction.opcode()) {
            (Some((Register::CONTEXT, to)), _) => {
                first = first.min(to.local_index().unwrap_or(first))
            }
            (Some(_), _) => {}
            (
                _,
                Opcode::SwitchOnGeneratorState | Opcode::SuspendGenerator | Opcode::ResumeGenerator,
            ) => {}
            _ => {
                let named = instruction.reads().chain(instruction.writes());
                first = named.filter_map(Register::local_index).fold(first, u32::min);
            }
        }
    }
    first
}

pub fn looks_optimized(function: &Function) -> bool {
    let positions = function.code.iter().any(|instruction| instruction.position.is_some());
    let others = function.code.iter().filter(|instruction| transfer(instruction).is_none());
    positions && others.flat_map(|other| other.reads()).any(|read| read.parameter_index() > Some(0))
}
