//! A frame state, read back as the interpreter's frame: where it resumes, and with what.

use serde::Serialize;
use tsify::Tsify;

use crate::bytecode::{Function, InstructionId, Register};
use crate::graph::{Detail, Graph, NodeId, Operator, Uses, saved_registers};
use crate::view::words::spoken;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SavedFrame {
    node: u32,
    /// Where the interpreter resumes, and what `PokeAt` or `Ignore` means there.
    resumes: String,
    /// The instruction that it resumes at, and on which side of it.
    line: u32,
    is_after: bool,
    registers: Vec<SavedRegister>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SavedRegister {
    register: String,
    /// None if it is optimized out: dead, unless it awaits the result.
    node: Option<u32>,
    awaits_result: bool,
}

impl SavedFrame {
    pub fn new(function: &Function, graph: &Graph, uses: &Uses, state: NodeId) -> Option<Self> {
        let Detail::FrameState { offset, poke } = graph[state].detail else { return None };
        let at = offset.map_or(Some(InstructionId::new(0)), |at| function.instruction_at(at))?;
        let instruction = &function.code[at];
        let is_eager =
            uses.of(state).iter().any(|it| graph[it.user].operator == Operator::Checkpoint);
        let result = poke.map(|index| poked_register(function, index));

        let place = format!("{} at {}", instruction.mnemonic(), instruction.offset);
        let resumes = match (poke.zip(result), offset) {
            (Some((index, register)), _) => format!(
                "Resumes after {place}. PokeAt({index}) says where its result is put first, \
                 counting slots from the top of the frame: in {}.",
                spoken(register)
            ),
            _ if is_eager => format!("Runs {place} again, so there is no result to put: Ignore."),
            (_, Some(_)) => format!("Resumes after {place}, with no result to put: Ignore."),
            (_, None) => "Resumes at the function's start, with no result to put: Ignore.".into(),
        };
        let saved = |(register, node): (Register, Option<NodeId>)| SavedRegister {
            register: register.to_string(),
            node: node.map(NodeId::raw),
            awaits_result: result == Some(register),
        };
        Some(Self {
            node: state.raw(),
            resumes,
            line: instruction.line,
            is_after: !is_eager && offset.is_some(),
            registers: saved_registers(graph, state).into_iter().map(saved).collect(),
        })
    }
}

/// From its top, a frame holds the accumulator, the locals from the last, and the parameters.
fn poked_register(function: &Function, index: u32) -> Register {
    match function.register_count.checked_sub(index) {
        _ if index == 0 => Register::ACCUMULATOR,
        Some(local) => Register::local(local),
        None => Register::parameter(function.register_count + function.parameter_count - index),
    }
}
