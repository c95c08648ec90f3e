//! The optimizer's output: as data, and as a listing that can be read back.

use std::fmt;

use serde::Serialize;
use tsify::Tsify;

use crate::bytecode::{ConstantId, Flow, Function, InstructionId};
use crate::listing;

/// A function after register optimization. It displays as a listing.
#[derive(Clone, Debug, Serialize, Tsify)]
#[non_exhaustive]
pub struct OptimizeReport {
    /// Includes the receiver.
    pub parameter_count: u32,
    pub register_count: u32,
    /// Start, end, target, prediction, and the index of the context's register.
    pub handlers: Vec<[u32; 5]>,
    pub code: Vec<OptimizedInstruction>,
    /// Only from `compile`: the pool, each entry as V8 prints it but for its address.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub constants: Option<Vec<String>>,
    #[serde(skip)]
    function: Function,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[non_exhaustive]
pub struct OptimizedInstruction {
    pub offset: u32,
    /// With its encoding: `Star3`, `LdaSmi.Wide`.
    pub mnemonic: String,
    /// As in V8's listing, with the input's pool indexes. An empty list is `()`.
    pub operands: Vec<String>,
    /// Where a jump goes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<u32>,
    /// A switch's cases, and where each goes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<Vec<(i32, u32)>>,
    /// Only from `compile`: `S` for a statement or `E` for an expression, in lower case where no
    /// breakpoint can go, and an offset in the source.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<(char, u32)>,
}

impl OptimizeReport {
    pub(crate) fn new(function: Function) -> Self {
        let offset = |id: InstructionId| function.offset_of(id).raw();
        let handlers = function.handlers.iter().map(|handler| {
            let context = handler.context.local_index().unwrap_or(0);
            let [start, end, target] = [handler.start, handler.end, handler.target].map(offset);
            [start, end, target, handler.prediction, context]
        });
        let code = function.code.iter_enumerated().map(|(id, instruction)| {
            let rows = instruction.table.iter().map(|&(case, target)| (case, offset(target)));
            OptimizedInstruction {
                offset: offset(id),
                mnemonic: instruction.mnemonic(),
                operands: function.operand_texts(id),
                position: None,
                target: instruction.target().map(offset),
                table: (instruction.opcode().flow() == Flow::Switch).then(|| rows.collect()),
            }
        });
        Self {
            parameter_count: function.parameter_count,
            register_count: function.register_count,
            handlers: handlers.collect(),
            code: code.collect(),
            constants: None,
            function,
        }
    }

    /// With all else that V8's listing shows.
    pub(crate) fn in_full(function: Function) -> Self {
        let mut report = Self::new(function);
        let function = &report.function;
        for (row, instruction) in report.code.iter_mut().zip(&function.code) {
            row.position = instruction.position.map(|it| (it.letter(), it.offset));
        }
        let printed = |index| match function.constants.get(&ConstantId::from_raw(index)) {
            Some(constant) => constant.printed(function.version),
            None => "<not shown>".to_owned(),
        };
        report.constants = Some((0..function.constant_count).map(printed).collect());
        report
    }
}

impl fmt::Display for OptimizeReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&listing::print(&self.function))
    }
}
