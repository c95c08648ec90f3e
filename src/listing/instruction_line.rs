//! The columns of an instruction's line, of which only the mnemonic is required:
//!
//! ```text
//! position  address           offset  bytes     label  mnemonic      operands
//!   50 E>   0x2b1755c243e7 @    9 :   6d f8 00  top:   TestLessThan  r2, [0]
//! ```

use smallvec::SmallVec;

use super::line::{is_end, split_address, split_number, split_while, split_word};
use super::mnemonic::{self, Mnemonic};
use super::operand::{self, Value};
use crate::bytecode::{OperandKind, Register, SourcePosition};

#[derive(Clone, Default)]
pub struct InstructionLine<'a> {
    pub position: Option<SourcePosition>,
    pub address: Option<u64>,
    pub offset: Option<u32>,
    pub bytes: SmallVec<[u8; 16]>,
    /// The first of `bytes`, if it could as well be a decimal offset, as in `12 LdaFalse`.
    pub possible_offset: Option<u32>,
    pub label: Option<&'a str>,
    pub name: &'a str,
    /// `None` if the name is unknown.
    pub mnemonic: Option<Mnemonic>,
    /// With any comment.
    pub operands: &'a str,
    /// It has columns that a program's own output would not.
    pub is_marked: bool,
    pub is_golden: bool,
}

impl<'a> InstructionLine<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut line = Self::default();
        let mut rest = text;
        if let Some((position, after)) = split_position(rest) {
            (line.position, line.is_marked, rest) = (Some(position), true, after);
        }
        rest = line.take_address(rest);
        rest = line.take_offset(rest);
        rest = line.take_bytes(rest);
        if let Some((label, after)) = split_label(rest) {
            (line.label, rest) = (Some(label), after);
        }
        (line.name, rest) = split_while(rest, |b| b.is_ascii_alphanumeric() || b"_.".contains(&b));
        line.mnemonic = Mnemonic::parse(line.name);
        line.operands = rest.trim_start();
        // Other things are numbered too, such as the nodes of a graph: `44: Return(#43)`.
        let is_at_offset =
            || line.offset.is_some() && !rest.starts_with(['(', '[']) && line.is_well_formed();
        line.is_marked = line.is_marked
            || line.mnemonic.is_some()
                && (line.address.is_some() || line.bytes.len() > 1 || is_at_offset());
        let is_name = line.name.starts_with(|c: char| c.is_ascii_alphabetic());
        (is_name && (line.is_marked || line.mnemonic.is_some() || line.resembles_bytecode()))
            .then_some(line)
    }

    /// Whether it says where it is, in the source or in the bytecode.
    pub fn has_place(&self) -> bool {
        self.position.is_some() || self.address.is_some() || self.offset.is_some()
    }

    /// Whether it reads as an instruction, where prose such as `Add two numbers` does not.
    pub fn is_well_formed(&self) -> bool {
        let (Some(mnemonic), Ok(operands)) = (self.mnemonic, operand::parse(self.operands)) else {
            return false;
        };
        let takes_word = mnemonic.forms[0].operands.first().is_some_and(|kind| {
            use OperandKind::*;
            matches!(kind, Target | Runtime | Intrinsic | NativeSlot)
        });
        let mut others = operands.tokens.iter().skip(takes_word.into());
        !others.any(|token| matches!(token.value, Value::Place(_)))
    }

    /// This instruction and those after it on its line, as in `Ldar a0 / Return`.
    pub fn joined(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |line| {
            let operands = Some(line.operands).filter(|it| it.contains('/') && !line.is_golden)?;
            Self::parse(operand::parse(operands).ok()?.next?)
        })
    }

    /// For an unknown name: whether it is more likely a mistyped instruction than prose.
    fn resembles_bytecode(&self) -> bool {
        let (first_operand, after) = split_word(self.operands);
        let has_one_operand = is_end(after) || self.operands.starts_with('"');
        if has_one_operand && mnemonic::is_miscased(self.name) {
            return true;
        } else if is_end(self.operands) {
            return self.name.starts_with(|c: char| c.is_ascii_uppercase())
                && !self.name.ends_with('.');
        }
        let is_camel_case = self.name.bytes().filter(u8::is_ascii_uppercase).count() > 1
            && self.name.starts_with(|c: char| c.is_ascii_uppercase())
            && self.name.contains(|c: char| c.is_ascii_lowercase());
        is_camel_case && has_one_operand
            || Register::named(first_operand).is_some()
            || ["<this>", "<context>", "<closure>", "FBV["]
                .iter()
                .any(|s| self.operands.starts_with(s))
            || self.operands.strip_prefix('[').and_then(split_number).is_some()
    }

    fn take_address(&mut self, text: &'a str) -> &'a str {
        let elided = || {
            let (digits, rest) = split_while(text, |byte| byte.is_ascii_hexdigit());
            let address = u64::from_str_radix(digits, 16).ok().filter(|_| digits.len() >= 4);
            let is_short = address.is_some() && rest.trim_start().starts_with('@');
            if is_short { (address, rest) } else { (None, text.trim_start_matches(['.', '…'])) }
        };
        let (address, rest) = split_address(text).unwrap_or_else(elided);
        let (is_first, rest) = (rest.len() == text.len(), rest.trim_start());
        match rest.strip_prefix('@') {
            // A decorator, a CSS rule or someone's name.
            Some(after) if is_first && after.starts_with(char::is_alphabetic) => text,
            Some(after) => {
                (self.address, self.is_marked) = (address, true);
                after.trim_start()
            }
            None if address.is_some() && !rest.starts_with(':') => {
                self.address = address;
                rest
            }
            None => text,
        }
    }

    fn take_offset(&mut self, text: &'a str) -> &'a str {
        let Some((number, rest)) = split_number(text) else { return text };
        let digits = text.len() - rest.len();
        if let Some(rest) = rest.trim_start().strip_prefix(':') {
            self.offset = Some(number);
            return rest.trim_start();
        }
        if !rest.starts_with([' ', '\t']) {
            return text;
        }
        if digits == 2 {
            self.possible_offset = (number >= 10).then_some(number);
            return text;
        }
        self.offset = Some(number);
        rest.trim_start()
    }

    fn take_bytes(&mut self, mut text: &'a str) -> &'a str {
        while let [high, low, b' ' | b'\t', ..] = *text.as_bytes() {
            let digit = |byte: u8| char::from(byte).to_digit(16);
            let (Some(high), Some(low)) = (digit(high), digit(low)) else { break };
            self.bytes.push((high * 16 + low) as u8);
            text = text[2..].trim_start();
        }
        text
    }
}

/// Splits off `50 E>`. A lower-case letter marks a position where a debugger does not stop.
pub fn split_position(text: &str) -> Option<(SourcePosition, &str)> {
    let (offset, rest) = split_number(text)?;
    let (marker, rest) = rest.trim_start().split_at_checked(2)?;
    let position = SourcePosition {
        offset,
        is_statement: matches!(marker, "S>" | "s>"),
        is_breakable: matches!(marker, "S>" | "E>"),
    };
    matches!(marker, "S>" | "E>" | "s>" | "e>").then(|| (position, rest.trim_start()))
}

/// Splits off `name:`.
pub fn split_label(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = split_word(text);
    let rest = rest.strip_prefix(':')?;
    name.starts_with(|c: char| !c.is_ascii_digit()).then(|| (name, rest.trim_start()))
}
