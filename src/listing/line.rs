//! Lines, without what terminals and web pages add to them.

use std::borrow::Cow;
use std::ops::Range;

pub struct Line<'a> {
    /// From 1.
    pub number: u32,
    /// In the whole text, with the line break.
    pub range: Range<usize>,
    raw: &'a str,
    /// With no colour escapes or invisible characters, and only plain spaces.
    pub text: Cow<'a, str>,
}

/// A part of a line's `text`.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub line: &'a Line<'a>,
    pub text: &'a str,
}

/// A carriage return alone ends a line only where nothing else does: programs print it within one.
pub fn with_line_feeds(text: Cow<str>) -> Cow<str> {
    if text.trim_end().contains('\n') { text } else { text.replace('\r', "\n").into() }
}

pub fn lines(text: &str, first_number: u32) -> impl Iterator<Item = Line<'_>> {
    let mut start = 0;
    text.split_inclusive('\n').zip(first_number..).map(move |(whole, number)| {
        let range = start..start + whole.len();
        start = range.end;
        let raw = whole.trim_end_matches(['\n', '\r']);
        let text = if raw.is_ascii() && !raw.contains('\x1b') {
            Cow::Borrowed(raw)
        } else {
            Cow::Owned(visible(raw).map(|(_, c)| c).collect())
        };
        Line { number, range, raw, text }
    })
}

/// The characters that a reader sees, each with its byte index.
fn visible(raw: &str) -> impl Iterator<Item = (usize, char)> {
    let mut rest = raw.char_indices().peekable();
    std::iter::from_fn(move || {
        loop {
            match rest.next()? {
                (_, '\x1b') if rest.next_if(|&(_, c)| c == '[').is_some() => {
                    rest.find(|(_, c)| ('@'..='~').contains(c));
                }
                (_, '\u{feff}' | '\u{200b}') => {}
                (index, c) if !c.is_ascii() && c.is_whitespace() => return Some((index, ' ')),
                other => return Some(other),
            }
        }
    })
}

impl<'a> Line<'a> {
    pub fn span(&'a self, text: &'a str) -> Span<'a> {
        Span { line: self, text }
    }

    pub fn whole(&'a self) -> Span<'a> {
        self.span(self.text.trim())
    }
}

impl Span<'_> {
    /// Where it starts and ends in the line as given: from 1, in UTF-16 units, as editors count.
    pub fn columns(self) -> (u32, u32) {
        let Line { raw, text, .. } = self.line;
        let start = self.text.as_ptr().addr().saturating_sub(text.as_ptr().addr());
        let column = |index: usize| {
            let before = text.get(..index).unwrap_or(text).chars().count();
            let raw_index = visible(raw).nth(before).map_or(raw.len(), |(index, _)| index);
            raw[..raw_index].encode_utf16().count() as u32 + 1
        };
        (column(start), column(start + self.text.len()))
    }
}

/// Splits off the longest prefix whose characters pass the test.
pub fn split_while(text: &str, test: impl Fn(u8) -> bool) -> (&str, &str) {
    text.split_at(
        text.bytes().position(|byte| !byte.is_ascii() || !test(byte)).unwrap_or(text.len()),
    )
}

pub fn split_word(text: &str) -> (&str, &str) {
    split_while(text, |byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// Splits off a decimal number. One too large for any limit reads as `u32::MAX`.
pub fn split_number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = split_while(text, |byte| byte.is_ascii_digit());
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(u32::MAX), rest))
}

/// Splits off `0x2b17`, Windows's `01A2B755C243`, or an elided `0x...`, which has no value.
pub fn split_address(text: &str) -> Option<(Option<u64>, &str)> {
    let Some(after_prefix) = text.strip_prefix("0x") else {
        let (digits, rest) = split_word(text);
        let is_pointer = matches!(digits.len(), 8..=16);
        return Some((Some(u64::from_str_radix(digits, 16).ok().filter(|_| is_pointer)?), rest));
    };
    let rest = after_prefix.trim_start_matches(|c: char| c.is_ascii_hexdigit() || ".…".contains(c));
    let digits = &after_prefix[..after_prefix.len() - rest.len()];
    Some((u64::from_str_radix(digits, 16).ok(), rest))
}

pub fn is_comment(text: &str) -> bool {
    ["//", ";", "←", "→", "<-", "->", "/*", "# ", "-- "]
        .iter()
        .any(|marker| text.starts_with(marker))
}

/// Whether nothing but a comment is left.
pub fn is_end(text: &str) -> bool {
    let text = text.trim_start();
    text.is_empty() || is_comment(text)
}

pub fn without_comment(text: &str) -> &str {
    let end = text.char_indices().find(|&(index, _)| is_comment(&text[index..]));
    text[..end.map_or(text.len(), |(index, _)| index)].trim_end()
}
