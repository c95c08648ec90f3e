//! V8's `.golden` test files, which its `BytecodeExpectationsPrinter` writes:
//!
//! ```text
//! snippet: "
//!   return 300;
//! "
//! frame size: 0
//! parameter count: 1
//! bytecodes: [
//!   /*   34 S> */ B(Wide), B(LdaSmi), I16(300),
//!   /*   45 S> */ B(Return),
//! ]
//! ```

use super::constant;
use super::diagnostic::quoted;
use super::instruction_line::{InstructionLine, split_position};
use super::line::{is_end, split_number, split_word};
use super::mnemonic::{Mnemonic, prefix_scale};
use super::operand::{Operands, Problem, Token, Value, split_integer};
use crate::bytecode::{Constant, Register};

/// A `B(Wide)` alone on its line comes back as an instruction of that name.
pub fn instruction(text: &str) -> Option<InstructionLine<'_>> {
    let (position, rest) = match text.strip_prefix("/*") {
        Some(comment) => {
            let (position, rest) = split_position(comment.trim_start())?;
            (Some(position), rest.strip_prefix("*/")?.trim_start())
        }
        None => (None, text),
    };
    let (first, rest) = split_bytecode(rest)?;
    let (scale, name, operands) = match (prefix_scale(first), split_bytecode(rest)) {
        (Some(scale), Some((name, rest))) => (Some(scale), name, rest),
        _ => (None, first, rest),
    };
    let mnemonic = Mnemonic::parse(name)
        .map(|plain| Mnemonic { scale: scale.unwrap_or(plain.scale), ..plain });
    let line = InstructionLine { position, name, mnemonic, operands, ..Default::default() };
    Some(InstructionLine { is_marked: true, is_golden: true, ..line })
}

fn split_bytecode(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.strip_prefix("B(")?.split_once(')')?;
    Some((name, rest.trim_start_matches([',', ' '])))
}

/// The operands, and their size in bytes. A list stays a register followed by a count.
pub fn operands(text: &str) -> Result<(Operands<'_>, u32), Problem<'_>> {
    let (mut operands, mut size) = (Operands::default(), 0);
    let mut rest = text;
    while !is_end(rest) {
        let expected =
            || (rest, format!("Expected `R(…)`, `U8(…)` or the like, but found {}.", quoted(rest)));
        let (value, bits, after) = split_operand(rest).ok_or_else(expected)?;
        operands.tokens.push(Token { text: &rest[..rest.len() - after.len()], value });
        size += bits.min(32) / 8;
        rest = after.trim_start_matches([',', ' ', '\t']);
    }
    Ok((operands, size))
}

fn split_operand(text: &str) -> Option<(Value<'_>, u32, &str)> {
    let (tag, rest) = split_word(text);
    let (inside, rest) = rest.strip_prefix('(')?.split_once(')')?;
    let bits = split_number(tag.get(1..)?).map_or(8, |(bits, _)| bits);
    let value = if tag.starts_with('R') {
        Value::Register(Register::named(&match inside.strip_prefix("arg") {
            Some(index) => format!("a{index}"),
            None if split_number(inside).is_some() => format!("r{inside}"),
            None => format!("<{inside}>"),
        })?)
    } else if let Some(name) = inside.strip_prefix("Runtime::k").or(inside.strip_prefix('%')) {
        Value::Name(name)
    } else {
        Value::Number(split_integer(inside).filter(|(_, rest)| rest.is_empty())?.0)
    };
    Some((value, bits, rest))
}

/// Reads `Smi [3],`, `HEAP_NUMBER_TYPE [1.5],`, `…_STRING_TYPE ["x"],` or `SCOPE_INFO_TYPE,`.
pub fn constant(text: &str) -> Constant {
    let text = text.trim_end_matches(',');
    let value =
        text.split_once(" [").and_then(|(kind, rest)| Some((kind, rest.strip_suffix(']')?)));
    match value {
        Some(("HEAP_NUMBER_TYPE", number)) => {
            constant::from_description(&format!("<HeapNumber {number}>"))
        }
        Some((_, value)) => constant::from_description(value),
        None => constant::from_description(text),
    }
}

/// The options at the top of a file, which say what was compiled around each snippet.
pub struct Wrapping {
    wraps: bool,
    function_name: String,
}

impl Default for Wrapping {
    fn default() -> Self {
        Self { wraps: false, function_name: "__genbckexp_wrapper__".to_owned() }
    }
}

impl Wrapping {
    pub fn read_option(&mut self, text: &str) {
        match text.split_once(": ") {
            Some(("wrap", value)) => self.wraps = value == "yes",
            Some(("test function name", name)) if name.len() <= 256 => {
                name.clone_into(&mut self.function_name)
            }
            _ => {}
        }
    }

    /// The script that V8 compiled, which is what source positions count in.
    pub fn script(&self, snippet: &str) -> String {
        let name = &self.function_name;
        if self.wraps {
            format!("function {name}() {{{snippet}}}\n{name}();")
        } else {
            snippet.to_owned()
        }
    }
}

/// A line of JavaScript without the indentation and escapes that the file adds.
pub fn snippet_line(text: &str) -> String {
    let mut characters = text.strip_prefix("  ").unwrap_or(text).chars();
    let mut line = String::new();
    while let Some(c) = characters.next() {
        line.push(if c == '\\' { characters.next().unwrap_or(c) } else { c });
    }
    line
}

/// A snippet has no name, so its first line stands in.
pub fn title(line: &str) -> String {
    snippet_line(line).trim().chars().take(60).collect::<String>().trim_end().to_owned()
}
