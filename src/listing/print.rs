//! Writes a function as a listing that reads back to the same function.
//!
//! The text is V8's without addresses and raw bytes, and with what those told made explicit: the
//! release, and whether `r0-r0` is empty.

use std::fmt::{self, Write};

use rustc_hash::FxHashSet;

use super::{handlers, string};
use crate::bytecode::{
    Allocation, Constant, Encoding, Flow, Function, InstructionId, Operand, Register, RegisterList,
    SourcePosition,
};

pub fn print(function: &Function) -> String {
    print_with(function, &|_| true)
}

/// With offsets only where a jump or a handler refers to them. The sizes imply the rest.
pub fn print_briefly(function: &Function) -> String {
    let jumps = function.code.iter().flat_map(|instruction| instruction.targets());
    let handlers = function.handlers.iter().flat_map(|it| [it.start, it.end, it.target]);
    let referred_to: FxHashSet<_> = jumps.chain(handlers).collect();
    print_with(function, &|id| referred_to.contains(&id))
}

type ShowsOffset<'a> = &'a dyn Fn(InstructionId) -> bool;

fn print_with(function: &Function, shows_offset: ShowsOffset) -> String {
    let mut text = String::new();
    write_function(&mut text, function, shows_offset).expect("writing to a string cannot fail");
    text
}

fn write_function(out: &mut String, function: &Function, shows_offset: ShowsOffset) -> fmt::Result {
    writeln!(out, "{}", format!(".function {}", function.name).trim_end())?;
    writeln!(out, ".v8 {}", function.version)?;
    writeln!(out, "Parameter count {}", function.parameter_count)?;
    writeln!(out, "Register count {}", function.register_count)?;
    if let Some(locals) = function.stated.locals {
        writeln!(out, ".locals {locals}")?;
    }
    write_code(out, function, shows_offset)?;
    write_pool(out, function)?;
    write_handlers(out, function)?;
    if let Some(feedback) = &function.feedback {
        let hints: Vec<_> =
            feedback.iter().map(|(slot, hint)| format!(" {slot}={hint:?}")).collect();
        writeln!(out, ".feedback{}", hints.join(","))?;
    }
    Ok(())
}

fn write_code(out: &mut String, function: &Function, shows_offset: ShowsOffset) -> fmt::Result {
    let positions: Vec<_> =
        function.code.iter().map(|it| it.position.map(position_text).unwrap_or_default()).collect();
    let position_width = positions.iter().map(String::len).max().unwrap_or(0);
    let offset_width = function.length.to_string().len();
    let mut allocations = function.stated.allocations.iter().peekable();
    for ((id, instruction), position) in function.code.iter_enumerated().zip(positions) {
        while let Some((_, allocation)) = allocations.next_if(|&&(before, _)| before <= id) {
            match allocation {
                Allocation::Allocate(register) => writeln!(out, ".allocate {register}")?,
                Allocation::Free(register) => writeln!(out, ".free {register}")?,
            }
        }
        let (offset, text) = (instruction.offset.raw(), instruction_text(function, id));
        if shows_offset(id) {
            writeln!(out, "{position:>position_width$}{offset:>offset_width$} : {text}")?;
        } else {
            writeln!(out, "{position:>2}{text}")?;
        }
    }
    Ok(())
}

fn position_text(position: SourcePosition) -> String {
    format!("{} {}> ", position.offset, position.letter())
}

/// With jumps as `@OFFSET`.
pub fn instruction_text(function: &Function, id: InstructionId) -> String {
    let instruction = &function.code[id];
    let mut operands = function.operand_texts(id);
    let mut suffix = String::new();
    for (text, &operand) in operands.iter_mut().zip(&instruction.operands) {
        match (operand, instruction.encoding) {
            (Operand::Target(target), Encoding::PooledJump(..)) => {
                suffix = format!(" (@{})", function.offset_of(target))
            }
            (Operand::Target(target), _) => *text = format!("@{}", function.offset_of(target)),
            (Operand::List(list), _) if list == RegisterList::one(Register::local(0)) => {
                "r0".clone_into(text)
            }
            _ => {}
        }
    }
    if instruction.opcode().flow() == Flow::Switch {
        let row = |&(case, target): &(i32, InstructionId)| {
            format!(" {case}: @{}", function.offset_of(target))
        };
        suffix =
            format!(" {{{} }}", instruction.table.iter().map(row).collect::<Vec<_>>().join(","));
    }
    let space = if operands.is_empty() { "" } else { " " };
    format!("{}{space}{}{suffix}", instruction.mnemonic(), operands.join(", "))
}

fn write_pool(out: &mut String, function: &Function) -> fmt::Result {
    if function.constant_count > 0 {
        writeln!(out, "Constant pool (size = {})", function.constant_count)?;
    }
    for (entry, constant) in function.constants.iter() {
        write!(out, "  {}: ", entry.raw())?;
        match constant {
            Constant::Smi(value) => writeln!(out, "{value}")?,
            Constant::Number(value)
                if value.is_finite() && !function.constants.is_rounded(entry) =>
            {
                writeln!(out, "{value:?}")?
            }
            Constant::Number(value) => writeln!(out, "<HeapNumber {value}>")?,
            Constant::String(text) => writeln!(out, "\"{}\"", string::escape(text))?,
            Constant::FoldedString(text) => {
                // `\u` is not among the pool's own escapes, but reads back all the same.
                writeln!(out, "<String[{}]: \"{}\">", text.length(), string::escape(text))?
            }
            _ => writeln!(out, "{constant}")?,
        }
    }
    Ok(())
}

fn write_handlers(out: &mut String, function: &Function) -> fmt::Result {
    let rows = function.handlers.len() + usize::from(function.handlers_missing);
    if rows > 0 || function.code.iter().any(|it| handlers::is_handler_code(it.opcode())) {
        writeln!(out, "Handler Table (size = {})", handlers::table_size(rows, function.version))?;
    }
    for handler in &function.handlers {
        let [start, end, target] =
            [handler.start, handler.end, handler.target].map(|id| function.offset_of(id));
        let (prediction, context) =
            (handler.prediction, handler.context.local_index().unwrap_or(0));
        writeln!(out, "  ({start}, {end}) -> {target} (prediction={prediction}, data={context})")?;
    }
    Ok(())
}
