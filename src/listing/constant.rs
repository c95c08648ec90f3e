//! Constant pool entries, in one spelling whichever release printed them.

use super::line::{split_address, split_while};
use super::string::{self, Printed};
use crate::bytecode::{Constant, ConstantId, ConstantPool, Text};

/// Reads what V8 prints for a pool entry, or after the colon in `[0:"length"]`.
pub fn from_description(text: &str) -> Constant {
    let text = text.trim();
    if let Ok(value) = text.parse() {
        return Constant::Smi(value);
    }
    if let Some(content) = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        return Constant::String(string::quoted(content));
    }
    let text = match split_address(text) {
        Some((_, rest)) if rest.trim_start().starts_with('<') => rest.trim_start(),
        _ => text,
    };
    let inside = text.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')).unwrap_or(text);
    let number =
        ["HeapNumber ", "Number: ", "Number "].iter().find_map(|tag| inside.strip_prefix(tag));
    if let Ok(value) = number.unwrap_or(text).parse() {
        return Constant::Number(value);
    }
    match text.strip_prefix('<').and_then(Printed::parse) {
        Some(printed) => printed.constant(),
        None => Constant::Described(format!("<{}>", Text::from(&*without_addresses(inside)))),
    }
}

/// Adds an entry, noting from its text whether it is exact.
pub fn add(pool: &mut ConstantPool, entry: ConstantId, constant: Constant, text: &str) {
    let is_rounded = is_rounded(text, &constant);
    pool.insert(entry, constant);
    if is_rounded {
        pool.mark_rounded(entry);
    }
}

/// V8 ends the description of a number in `.0` just when it is exact.
fn is_rounded(description: &str, constant: &Constant) -> bool {
    let digits = description.trim_end_matches(['>', ']', ',', ' ']);
    matches!(constant, Constant::Number(value) if value.is_finite())
        && (description.contains("Number") || description.contains("NUMBER"))
        && !digits.ends_with(".0")
}

/// Splits off a constant written by value: `"name"`, `1.5` or `<ScopeInfo>`.
pub fn split_literal(text: &str) -> Option<(Constant, &str)> {
    if let Some(rest) = text.strip_prefix('"') {
        let mut is_escaped = false;
        let end = rest.bytes().position(|byte| {
            let closes = byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            closes
        })?;
        return Some((Constant::String(string::quoted(&rest[..end])), &rest[end + 1..]));
    }
    if text.starts_with('<') {
        let mut depth = 0;
        let end = text.bytes().position(|byte| {
            depth += i32::from(byte == b'<') - i32::from(byte == b'>');
            depth == 0
        })?;
        return Some((from_description(&text[..=end]), &text[end + 1..]));
    }
    let (number, rest) =
        split_while(text, |byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte));
    let is_number = number.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '.');
    Some((Constant::Number(number.parse().ok().filter(|_| is_number)?), rest))
}

/// A description may hold others: `<ArrayBoilerplateDescription PACKED, 0x2f53 <FixedArray[1]>>`.
fn without_addresses(text: &str) -> String {
    let mut words: Vec<_> = text.split(' ').collect();
    words.dedup_by(|next, word| {
        let is_address = word.len() >= 8 && matches!(split_address(word), Some((_, "")));
        // A `BigInt`'s digits look like an address, but end the description.
        if is_address {
            *word = next;
        }
        is_address
    });
    words.join(" ")
}
