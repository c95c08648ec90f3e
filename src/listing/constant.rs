//! Constant pool entries, in one spelling whichever release printed them.
//!
//! A string is kept as recent releases describe it in the pool, `<String[3]: #a\nb>`: its length
//! in UTF-16 units, a marker, then its characters with unprintable ones escaped.

use super::line::{split_address, split_number, split_while};
use crate::bytecode::{Constant, ConstantId, ConstantPool, unmarked};

/// Reads what V8 prints for a pool entry, or after the colon in `[0:"length"]`.
pub fn from_description(text: &str) -> Constant {
    let text = text.trim();
    if let Ok(value) = text.parse() {
        return Constant::Smi(value);
    }
    if let Some(content) = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        return string(content);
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
    Constant::Described(match split_string(inside) {
        Some((length, content)) if is_marked(inside, length, content) => {
            format!("<String[{length}]: {}>", one_line(content))
        }
        Some((length, content)) => format!("<String[{length}]: #{}>", one_line(content)),
        None => format!("<{}>", one_line(&without_addresses(inside))),
    })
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

/// The length of, and the text after the colon in, `String[1]: x`, `String[#1]: x`, `String[1]: #x` and their kin.
pub fn split_string(description: &str) -> Option<(u32, &str)> {
    let rest = description.strip_prefix("String[")?;
    let (length, after) = split_number(rest.trim_start_matches('#'))?;
    let content =
        after.strip_prefix("]: ").or(after.strip_prefix("]\\: ")).or(after.strip_prefix("]:"))?;
    Some((length, content))
}

/// Whether the characters follow a marker such as `#` or `u"`, which tells how V8 stores them.
/// Releases that print none give exactly `length` characters, or put the `#` in the brackets.
fn is_marked(description: &str, length: u32, content: &str) -> bool {
    !description.starts_with("String[#")
        && content.len() != length as usize
        && unmarked(content).is_some()
}

/// A string from the characters between its quotes.
pub fn string(content: &str) -> Constant {
    let (mut length, mut text) = (0, String::new());
    let mut characters = content.chars();
    while let Some(c) = characters.next() {
        length += c.len_utf16();
        let rest = characters.as_str();
        let escape_length = match (c, rest.bytes().next()) {
            ('\\', Some(b'x')) => 3,
            ('\\', Some(b'u')) => 5,
            ('\\', Some(b'n' | b'r' | b't' | b'"' | b'\\')) => 1,
            _ => 0,
        };
        let (escape, rest) = rest.split_at_checked(escape_length).unwrap_or(("", rest));
        match escape {
            "\"" | "x22" => text.push('"'),
            "\\" | "x5c" => text.push('\\'),
            "x0a" => text.push_str("\\n"),
            "x0d" => text.push_str("\\r"),
            _ => text.extend([c].into_iter().chain(escape.chars())),
        }
        characters = rest.chars();
    }
    Constant::Described(format!("<String[{length}]: #{}>", one_line(&text)))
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
        return Some((string(&rest[..end]), &rest[end + 1..]));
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

/// Control characters would end the line, or reach a terminal.
fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' => line.push_str("\\n"),
            '\r' => line.push_str("\\r"),
            _ if c.is_control() => line.push_str(&format!("\\x{:02x}", u32::from(c))),
            _ => line.push(c),
        }
    }
    line
}

/// A description may hold others: `<ArrayBoilerplateDescription PACKED, 0x2f53 <FixedArray[1]>>`.
fn without_addresses(text: &str) -> String {
    let is_address = |word: &&str| word.len() >= 8 && matches!(split_address(word), Some((_, "")));
    text.split(' ').filter(|word| !is_address(word)).collect::<Vec<_>>().join(" ")
}
