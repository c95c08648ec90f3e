//! An instruction's operands as written, before it is known what they stand for.

use smallvec::SmallVec;

use super::constant;
use super::diagnostic::quoted;
use super::line::{is_comment, is_end, split_address, split_number, split_while, split_word};
use super::mnemonic::Mnemonic;
use crate::bytecode::{Constant, Register};

#[derive(Clone, Default)]
pub struct Operands<'a> {
    pub tokens: SmallVec<[Token<'a>; 4]>,
    /// From `(0x2b17 @ 21)`, `@21` or a label.
    pub target: Option<Place<'a>>,
    pub target_address: Option<u64>,
    /// From `{ 0: @117, 1: @120 }`.
    pub table: Option<Vec<(i32, Place<'a>)>>,
    pub has_comment: bool,
    /// The instruction after a `/`.
    pub next: Option<&'a str>,
}

#[derive(Clone)]
pub struct Token<'a> {
    pub text: &'a str,
    pub value: Value<'a>,
}

#[derive(Clone)]
pub enum Value<'a> {
    Register(Register),
    /// `r1-r3`.
    Range(Register, Register),
    /// `()`.
    NoRegisters,
    /// `[3]`.
    Number(i64),
    /// `3`.
    Bare(i64),
    /// `FBV[3]`.
    Slot(i64),
    /// What follows `#`, whose base depends on the release.
    Flag(&'a str),
    /// What is inside `EmbeddedFeedback[…]`.
    Embedded(&'a str),
    /// `[DeclareGlobals]`.
    Name(&'a str),
    /// `[0:"length"]`, or `"length"` with no index.
    Constant(Option<u32>, Box<Constant>),
    /// A label or `@21`.
    Place(Place<'a>),
}

/// A way of pointing at an instruction, with the text that does so.
#[derive(Clone, Copy)]
pub enum Place<'a> {
    Offset(u32, &'a str),
    Label(&'a str),
}

impl<'a> Place<'a> {
    pub fn text(self) -> &'a str {
        match self {
            Self::Offset(_, text) | Self::Label(text) => text,
        }
    }
}

/// The text at fault, and what is wrong with it.
pub type Problem<'a> = (&'a str, String);

pub fn parse(text: &str) -> Result<Operands<'_>, Problem<'_>> {
    let mut operands = Operands::default();
    let mut rest = text;
    while !is_end(rest) {
        if let Some(rows) = rest.strip_prefix('{') {
            let expected =
                || (rest, "Expected a switch table such as `{ 0: first, 1: @42 }`.".into());
            let (table, after) = split_table(rows).ok_or_else(expected)?;
            (operands.table, rest) = (Some(table), after);
        } else if let Some((address, target, after)) = split_jump_target(rest) {
            (operands.target_address, operands.target, rest) = (address, target, after);
        } else if let Some(after) = skip_remark(rest, &text[..text.len() - rest.len()]) {
            (operands.has_comment, rest) = (true, after);
        } else if let Some(next) = rest.strip_prefix('/').filter(|it| starts_with_name(it)) {
            operands.next = Some(next.trim_start());
            return Ok(operands);
        } else if let Some(after) = rest.strip_prefix("...").or(rest.strip_prefix('…')) {
            rest = after;
        } else {
            let (value, after) = split_value(rest).ok_or_else(|| unreadable(rest))?;
            if !(is_end(after) || after.starts_with([',', ' ', '\t', '{', '(', '/'])) {
                return Err(unreadable(rest));
            }
            operands.tokens.push(Token { text: &rest[..rest.len() - after.len()], value });
            rest = after;
        }
        rest = rest.trim_start_matches([',', ' ', '\t']);
    }
    operands.has_comment |= !rest.is_empty();
    Ok(operands)
}

/// Skips a remark in parentheses. After a comma they would be an operand.
fn skip_remark<'a>(text: &'a str, before: &str) -> Option<&'a str> {
    let is_remark =
        text.starts_with('(') && !text.starts_with("()") && !before.trim_end().ends_with(',');
    let mut depth = 0;
    let end = is_remark.then_some(text)?.bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    })?;
    Some(&text[end + 1..])
}

fn starts_with_name(text: &str) -> bool {
    Mnemonic::parse(split_word(text.trim_start()).0).is_some()
}

fn unreadable(text: &str) -> Problem<'_> {
    let operand =
        text.split(',').next().filter(|first| !first.is_empty()).unwrap_or(text).trim_end();
    let expected = "Expected an operand such as `r0`, `r1-r3`, `[4]`, `#1`, `\"name\"` or a label";
    (operand, format!("{expected}, but found {}.", quoted(operand)))
}

fn split_value(text: &str) -> Option<(Value<'_>, &str)> {
    if let Some((first, rest)) = split_register(text) {
        return match rest.strip_prefix('-').filter(|_| !is_comment(rest)) {
            Some(rest) => {
                split_register(rest).map(|(last, rest)| (Value::Range(first, last), rest))
            }
            None => Some((Value::Register(first), rest)),
        };
    }
    if let Some(rest) = text.strip_prefix("()") {
        return Some((Value::NoRegisters, rest));
    }
    if let Some(rest) = text.strip_prefix("FBV[") {
        let (slot, rest) = split_integer(rest)?;
        return Some((Value::Slot(slot), rest.strip_prefix(']')?));
    }
    if let Some(rest) = text.strip_prefix("EmbeddedFeedback[") {
        return rest.split_once(']').map(|(feedback, rest)| (Value::Embedded(feedback), rest));
    }
    if let Some(rest) = text.strip_prefix('#') {
        let (digits, rest) = split_word(rest);
        return Some((Value::Flag(digits), rest));
    }
    if let Some(inside) = text.strip_prefix('[') {
        return split_bracketed(inside.trim_start());
    }
    if let Some((number, rest)) =
        split_integer(text).filter(|(_, rest)| !rest.starts_with(['.', 'e']))
    {
        return Some((Value::Bare(number), rest));
    }
    if let Some((constant, rest)) = constant::split_literal(text) {
        return Some((Value::Constant(None, constant.into()), rest));
    }
    split_place(text).map(|(place, rest)| (Value::Place(place), rest))
}

fn split_bracketed(inside: &str) -> Option<(Value<'_>, &str)> {
    if let Some((index, rest)) = split_number(inside)
        && let Some(rest) = rest.strip_prefix(':')
    {
        let end = inline_constant_end(rest)?;
        let constant = constant::from_description(&rest[..end]);
        return Some((Value::Constant(Some(index), constant.into()), &rest[end + 1..]));
    }
    if let Some((number, rest)) = split_integer(inside)
        && let Some(rest) = rest.trim_start().strip_prefix(']')
    {
        return Some((Value::Number(number), rest));
    }
    if let Some((constant, rest)) = constant::split_literal(inside) {
        return Some((Value::Constant(None, constant.into()), rest.strip_prefix(']')?));
    }
    let (name, rest) = split_word(inside.trim_start_matches('%'));
    Some((Value::Name(name), rest.strip_prefix(']').filter(|_| !name.is_empty())?))
}

/// V8 does not escape the quotes and brackets in `[0:"a"]b"]`, so the closing bracket is the first
/// after which the line goes on as V8 would continue it.
fn inline_constant_end(text: &str) -> Option<usize> {
    let closer = match text.trim_start().bytes().next()? {
        b'"' => "\"]",
        _ if text.split(']').next()?.contains('<') => ">]",
        _ => return text.find(']'),
    };
    let continues_well = |rest: &str| match rest.strip_prefix(", ") {
        Some(next) => next.starts_with("FBV[") || next.starts_with(['[', '#']),
        None => rest.is_empty() || rest.starts_with(' ') && is_end(rest) || rest.starts_with(" / "),
    };
    let ends = text.match_indices(closer).map(|(index, _)| index + 1).filter(|&end| end > 1);
    ends.clone().find(|&end| continues_well(&text[end + 1..])).or(ends.last())
}

fn split_register(text: &str) -> Option<(Register, &str)> {
    let (name, rest) = match text.strip_prefix('<') {
        Some(inside) => text.split_at_checked(split_word(inside).0.len() + 2)?,
        None => split_word(text),
    };
    Some((Register::named(name).filter(|&register| register != Register::ACCUMULATOR)?, rest))
}

pub fn split_integer(text: &str) -> Option<(i64, &str)> {
    let (sign, text) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let (radix, text) = text.strip_prefix("0x").map_or((10, text), |rest| (16, rest));
    let (digits, rest) = split_while(text, |byte| char::from(byte).is_digit(radix));
    (!digits.is_empty())
        .then(|| (sign * i64::from_str_radix(digits, radix).unwrap_or(i64::MAX), rest))
}

/// Splits off `@21` or a label.
pub fn split_place(text: &str) -> Option<(Place<'_>, &str)> {
    let number = text.strip_prefix('@').map_or(text, str::trim_start);
    if let Some((offset, rest)) = split_number(number) {
        return Some((Place::Offset(offset, &text[..text.len() - rest.len()]), rest));
    }
    let (label, rest) = split_word(text);
    (!label.is_empty()).then_some((Place::Label(label), rest))
}

/// Splits off `(0x2b17 @ 21)`, in which either part may be missing.
fn split_jump_target(text: &str) -> Option<(Option<u64>, Option<Place<'_>>, &str)> {
    let (inside, rest) = text.strip_prefix('(')?.split_once(')')?;
    match inside.split_once('@') {
        Some((address, _)) => {
            let (place, after) = split_place(&inside[address.len()..])?;
            let address = split_address(address.trim()).and_then(|(address, _)| address);
            after.trim().is_empty().then_some((address, Some(place), rest))
        }
        None => split_address(inside).filter(|(_, it)| it.is_empty()).map(|_| (None, None, rest)),
    }
}

fn split_table(text: &str) -> Option<(Vec<(i32, Place<'_>)>, &str)> {
    let mut rows = Vec::new();
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches([',', ' ', '\t']);
        if let Some(after) = rest.strip_prefix('}') {
            return Some((rows, after));
        }
        let (case, after) = split_integer(rest)?;
        let (place, after) = split_place(after.trim_start().strip_prefix(':')?.trim_start())?;
        rows.push((case.try_into().ok()?, place));
        rest = after;
    }
}
