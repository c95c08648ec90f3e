//! What the editor draws on a listing. Everything is placed by line.

mod reference;

pub use reference::{BytecodeCard, bytecode_cards};
use serde::Serialize;
use tsify::Tsify;

use super::instructions::source_range;
use super::names::captured_name;
use crate::bytecode::{Flow, Function, Instruction, InstructionId, Opcode, OperandKind, Version};
use crate::listing::{self, Diagnostic, Read};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ListingView {
    pub diagnostics: Vec<Diagnostic>,
    /// Absent if there is an error.
    pub function: Option<ListingFunction>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ListingFunction {
    pub name: String,
    pub version: String,
    pub parameter_count: u32,
    pub rows: Vec<ListingRow>,
    pub tries: Vec<ListingTry>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ListingRow {
    pub line: u32,
    pub offset: u32,
    pub opcode: &'static str,
    /// Operands only, a list as `r1-r3`. The accumulator's use follows from the mnemonic.
    pub reads: Vec<String>,
    pub writes: Vec<String>,
    /// The lines that it can jump to.
    pub targets: Vec<u32>,
    /// What a constant's index, a flag or a captured variable's slot stands for.
    pub value: Option<String>,
    pub position: Option<u32>,
    pub is_statement: bool,
    /// For source, the innermost statement or expression that made it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<(u32, u32)>,
}

#[derive(Serialize, Tsify)]
pub struct ListingTry {
    pub first: u32,
    pub last: u32,
    pub handler: u32,
}

impl ListingView {
    /// Of a function whose instructions have their lines.
    pub fn of(function: &Function) -> Self {
        Self { diagnostics: Vec::new(), function: Some(ListingFunction::new(function)) }
    }

    pub fn new(text: &str, version: Option<Version>) -> Self {
        match listing::read(text, version) {
            Ok(Read { function, warnings }) => {
                Self { diagnostics: warnings, function: Some(ListingFunction::new(&function)) }
            }
            Err(diagnostics) => Self { diagnostics, function: None },
        }
    }
}

impl ListingFunction {
    fn new(function: &Function) -> Self {
        let line = |id: InstructionId| function.code[id].line;
        let mut rows: Vec<_> =
            function.code.iter().map(|it| ListingRow::new(function, it)).collect();
        // An assumed `Return` has no line of its own.
        rows.dedup_by_key(|row| row.line);
        let tries = function.handlers.iter().filter(|it| it.start < it.end).map(|it| ListingTry {
            first: line(it.start),
            last: line(it.end - 1),
            handler: line(it.target),
        });
        Self {
            name: function.name.clone(),
            version: function.version.to_string(),
            parameter_count: function.parameter_count,
            rows,
            tries: tries.collect(),
        }
    }
}

impl ListingRow {
    fn new(function: &Function, instruction: &Instruction) -> Self {
        let registers = |role: fn(OperandKind) -> bool| {
            let operands = instruction.typed_operands().filter(|&(kind, _)| role(kind));
            let lists =
                operands.map(|(_, operand)| operand.registers()).filter(|list| list.count > 0);
            lists
                .map(|list| if list.count == 1 { list.first.to_string() } else { list.to_string() })
                .collect()
        };
        Self {
            line: instruction.line,
            offset: instruction.offset.raw(),
            opcode: instruction.opcode().name(),
            reads: registers(OperandKind::is_read),
            writes: registers(OperandKind::is_written),
            targets: instruction.targets().map(|target| function.code[target].line).collect(),
            value: captured_name(function, instruction).or_else(|| value(function, instruction)),
            range: source_range(instruction),
            position: instruction.position.map(|position| position.offset),
            is_statement: instruction.position.is_some_and(|position| position.is_statement),
        }
    }
}

fn value(function: &Function, instruction: &Instruction) -> Option<String> {
    const TYPES: [&str; 8] =
        ["number", "string", "symbol", "boolean", "bigint", "undefined", "function", "object"];
    const LONGEST: usize = 48;
    if instruction.opcode() == Opcode::TestTypeOf {
        // 6.2 has no BigInt.
        let mut types =
            TYPES.iter().filter(|&&name| function.version > Version::V6_2 || name != "bigint");
        return types
            .nth(instruction.number(OperandKind::Flag8, 0)? as usize)
            .map(|name| format!("\"{name}\""));
    }
    let entry = instruction.constant().filter(|_| instruction.opcode().flow() != Flow::Switch)?;
    let constant = function.constants.get(&entry)?;
    let mut text = constant.brief();
    if let Some((cut, _)) = text.char_indices().nth(LONGEST) {
        text.replace_range(cut.., "…");
    }
    Some(if constant.string().is_some() { format!("\"{text}\"") } else { text })
}
