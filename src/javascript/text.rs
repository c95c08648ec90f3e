//! The source text. oxc counts its UTF-8 bytes and keeps no tokens; V8 counts UTF-16 code units,
//! and puts positions on tokens such as operators.

use oxc_syntax::identifier::is_white_space;
use oxc_syntax::line_terminator::is_line_terminator;

use super::tree::{Position, Span};

pub struct Text<'a> {
    pub source: &'a str,
    /// Where each line begins, in code units.
    pub lines: Vec<u32>,
    /// After each character that is not ASCII: its end in bytes, and how far bytes are then ahead.
    surplus: Vec<(u32, u32)>,
}

impl<'a> Text<'a> {
    pub fn new(source: &'a str) -> Self {
        let (mut lines, mut surplus, mut ahead) = (vec![0], Vec::new(), 0);
        let bytes = source.as_bytes();
        for (index, &byte) in bytes.iter().enumerate() {
            if (b'\r' + 1..0x80).contains(&byte) {
                continue;
            }
            let mut end = index + 1;
            let ends_line = match byte {
                b'\n' => true,
                b'\r' => bytes.get(end) != Some(&b'\n'),
                0xc0.. => source[index..].chars().next().is_some_and(|character| {
                    end = index + character.len_utf8();
                    ahead += character.len_utf8() - character.len_utf16();
                    surplus.push((end as u32, ahead as u32));
                    is_line_terminator(character)
                }),
                _ => false,
            };
            if ends_line {
                lines.push((end - ahead) as u32);
            }
        }
        Self { source, lines, surplus }
    }

    pub fn offset(&self, byte: u32) -> u32 {
        let before = self.surplus.partition_point(|&(end, _)| end <= byte);
        byte - self.surplus[..before].last().map_or(0, |&(_, ahead)| ahead)
    }

    pub fn position(&self, byte: u32) -> Position {
        Position::at(self.offset(byte))
    }

    pub fn span(&self, bytes: oxc_span::Span) -> Span {
        Span { start: self.offset(bytes.start), end: self.offset(bytes.end) }
    }

    /// 0 past the end.
    pub fn byte(&self, at: u32) -> u8 {
        self.source.as_bytes().get(at as usize).copied().unwrap_or(0)
    }

    /// Where the first token at or after `byte` begins.
    pub fn next_token(&self, byte: u32) -> u32 {
        let mut rest = self.source.get(byte as usize..).unwrap_or_default();
        loop {
            rest = rest.trim_start_matches(|c| is_white_space(c) || is_line_terminator(c));
            if let Some(comment) = rest.strip_prefix("/*") {
                rest = comment.split_once("*/").map_or("", |(_, after)| after);
            } else if rest.starts_with("//") {
                rest = rest.trim_start_matches(|c| !is_line_terminator(c));
            } else {
                return (self.source.len() - rest.len()) as u32;
            }
        }
    }

    /// The same, past the closing parentheses that oxc leaves out of an assignment's target.
    pub fn next_operator(&self, byte: u32) -> u32 {
        let mut at = self.next_token(byte);
        while self.byte(at) == b')' {
            at = self.next_token(at + 1);
        }
        at
    }
}
