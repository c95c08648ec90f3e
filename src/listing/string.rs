//! Strings, in the two ways that V8 prints them.
//!
//! | Where | Example | Loses |
//! |---|---|---|
//! | The pool | `<String[4]: #caf\xe9>` | A long string's characters, and much of a two-byte one |
//! | An operand, from 14.6 | `[2:"\ud83d\ude00 "]` | Whether a backslash starts an escape |
//!
//! In the pool, V8 asks C's `isprint` about each UTF-16 unit, which answers at random above 255.
//! A unit that passes is printed by its low byte, and a zero there ends the whole description:
//! `"😀 "` comes out as `<String[3]: u#=`. A unit that fails is `\x` and two to four digits.
//!
//! Only a string that is shown whole is taken as known; the others stay described.

use super::line::{split_number, split_while};
use crate::bytecode::{Constant, Text, unmarked};

/// What follows the `<` of a string's description.
pub struct Printed<'a> {
    /// In UTF-16 units.
    pub length: usize,
    /// `#` for an internalized string or `"` for another, after letters that say how it is stored.
    marker: &'a str,
    pub characters: &'a str,
    pub is_closed: bool,
}

impl<'a> Printed<'a> {
    /// Reads `String[1]: x>`, `String[#1]: x>`, `String[1]: #x>` and their kin.
    pub fn parse(description: &'a str) -> Option<Self> {
        let rest = description.strip_prefix("String[")?;
        let (length, after) = split_number(rest.trim_start_matches('#'))?;
        let content = ["]: ", "]\\: ", "]:"].iter().find_map(|colon| after.strip_prefix(colon))?;
        let inside = content.strip_suffix('>');
        let (length, is_closed, content) =
            (length as usize, inside.is_some(), inside.unwrap_or(content));
        // Releases with no marker give exactly `length` characters, or put the `#` in the brackets.
        let is_two_byte = content.starts_with("u#") || content.starts_with("u\"");
        let is_marked = is_two_byte && !is_closed
            || content.starts_with("u#") && length > 2
            || content.len() != length && unmarked(content).is_some();
        let marker_end = content.find(['#', '"']).filter(|_| is_marked && !rest.starts_with('#'));
        let (marker, characters) = marker_end.map_or(("#", content), |at| content.split_at(at + 1));
        let quote = characters.strip_suffix('"').filter(|_| marker.ends_with('"'));
        Some(Self { length, marker, characters: quote.unwrap_or(characters), is_closed })
    }

    pub fn is_two_byte(&self) -> bool {
        self.marker.starts_with('u')
    }

    pub fn constant(&self) -> Constant {
        let is_two_byte = self.is_two_byte();
        let units = unescape(self.characters, if is_two_byte { 4 } else { 2 });
        // The oldest releases escape nothing.
        let readings = [units.clone(), self.characters.encode_utf16().collect()];
        let whole = readings.into_iter().find(|it| self.is_closed && it.len() == self.length);
        let is_certain = !is_two_byte || self.characters.matches("\\x").count() == self.length;
        let shown = match whole {
            Some(units) if is_certain && matches!(self.marker, "#" | "u#") => {
                return Constant::String(Text::from_units(&units));
            }
            Some(units) if is_certain && matches!(self.marker, "\"" | "u\"") => {
                return Constant::FoldedString(Text::from_units(&units));
            }
            Some(units) => escape(&Text::from_units(&units)),
            None if self.is_closed => Text::from(self.characters).to_string(),
            None => escape(&Text::from_units(&units)) + "…",
        };
        let quote = if self.marker.ends_with('"') { "\"" } else { "" };
        Constant::Described(format!("<String[{}]: {}{shown}{quote}>", self.length, self.marker))
    }
}

/// The length of a two-byte string that the pool does not show exactly.
pub fn garbled_length(constant: &Constant) -> Option<usize> {
    let Constant::Described(description) = constant else { return None };
    let printed = Printed::parse(description.strip_prefix('<')?)?;
    printed.is_two_byte().then_some(printed.length)
}

/// A string from the characters between its quotes.
pub fn quoted(content: &str) -> Text {
    Text::from_units(&unescape(content, 2))
}

/// What [`quoted`] reads back, on one line and safe from what [`super::line`] tidies away.
pub fn escape(text: &Text) -> String {
    let mut escaped = String::new();
    for decoded in char::decode_utf16(text.units()) {
        match decoded.map_err(|lone| u32::from(lone.unpaired_surrogate())) {
            Ok('\\') => escaped += "\\\\",
            Ok('\n') => escaped += "\\n",
            Ok('\r') => escaped += "\\r",
            Ok(c) if c.is_control() => escaped += &format!("\\x{:02x}", u32::from(c)),
            Ok(c) if c != ' ' && c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}') => {
                escaped += &format!("\\u{:04x}", u32::from(c))
            }
            Ok(c) => escaped.push(c),
            Err(unit) => escaped += &format!("\\u{unit:04x}"),
        }
    }
    escaped
}

/// A backslash that starts no escape stands for itself.
fn unescape(mut text: &str, most_digits: usize) -> Vec<u16> {
    let mut units = Vec::with_capacity(text.len());
    while let Some((before, after)) = text.split_once('\\') {
        let (unit, rest) = split_escape(after, most_digits).unwrap_or((b'\\'.into(), after));
        units.extend(before.encode_utf16().chain([unit]));
        text = rest;
    }
    units.extend(text.encode_utf16());
    units
}

fn split_escape(text: &str, most_digits: usize) -> Option<(u16, &str)> {
    let (letter, rest) = text.split_at_checked(1)?;
    let (fewest, most) = match letter {
        "n" => return Some((b'\n'.into(), rest)),
        "r" => return Some((b'\r'.into(), rest)),
        "t" => return Some((b'\t'.into(), rest)),
        "\"" | "\\" => return Some((letter.as_bytes()[0].into(), rest)),
        "u" => (4, 4),
        // A zero only ever pads to two digits.
        "x" if rest.starts_with('0') => (2, 2),
        "x" => (2, most_digits),
        _ => return None,
    };
    let count = split_while(rest, |byte| byte.is_ascii_hexdigit()).0.len().min(most);
    let unit = u16::from_str_radix(&rest[..count], 16).ok().filter(|_| count >= fewest)?;
    Some((unit, &rest[count..]))
}
