//! The source text. oxc counts its UTF-8 bytes and keeps no tokens; V8 counts UTF-16 code units,
//! and puts positions on tokens such as operators.

use std::cell::Cell;

use oxc_syntax::identifier::is_white_space;
use oxc_syntax::line_terminator::is_line_terminator;

use super::tree::{Position, Span};

#[derive(Clone, Copy, Default)]
struct Stretch {
    start: u32,
    length: u32,
    ahead: u32,
}

pub struct Text<'a> {
    pub source: &'a str,
    /// Where each line begins, in code units.
    pub lines: Vec<u32>,
    /// After each character that is not ASCII: its end in bytes, and how far bytes are then ahead.
    surplus: Vec<(u32, u32)>,
    /// The bytes between two of those that were last asked about, and how far they are ahead.
    stretch: Cell<Stretch>,
}

impl<'a> Text<'a> {
    pub fn new(source: &'a str) -> Self {
        let surplus = surplus(source);
        let mut text = Self { source, lines: vec![0], surplus, stretch: Cell::default() };
        let mut end = 0;
        while let Some(next) = text.next_line(end) {
            text.lines.push(text.offset(next));
            end = next;
        }
        text
    }

    /// Where the line after the one with this byte begins.
    pub fn next_line(&self, byte: u32) -> Option<u32> {
        let rest = &self.source.as_bytes()[byte as usize..];
        // The third is how U+2028 and U+2029 begin.
        let end = memchr::memchr3_iter(b'\n', b'\r', 0xe2, rest).find_map(|at| match rest[at..] {
            [b'\r', b'\n', ..] => Some(at + 2),
            [0xe2, 0x80, 0xa8 | 0xa9, ..] => Some(at + 3),
            [0xe2, ..] => None,
            _ => Some(at + 1),
        });
        end.map(|end| byte + end as u32)
    }

    #[inline(always)]
    pub fn offset(&self, byte: u32) -> u32 {
        let Stretch { start, length, ahead } = self.stretch.get();
        byte - if byte.wrapping_sub(start) < length { ahead } else { self.surplus_before(byte) }
    }

    #[cold]
    fn surplus_before(&self, byte: u32) -> u32 {
        let before = self.surplus.partition_point(|&(end, _)| end <= byte);
        let (start, ahead) = self.surplus[..before].last().copied().unwrap_or_default();
        let end = self.surplus.get(before).map_or(u32::MAX, |&(end, _)| end);
        self.stretch.set(Stretch { start, length: end - start, ahead });
        ahead
    }

    #[inline(always)]
    pub fn position(&self, byte: u32) -> Position {
        Position::at(self.offset(byte))
    }

    #[inline(always)]
    pub fn span(&self, bytes: oxc_span::Span) -> Span {
        Span { start: self.offset(bytes.start), end: self.offset(bytes.end) }
    }

    /// 0 past the end.
    #[inline(always)]
    pub fn byte(&self, at: u32) -> u8 {
        self.source.as_bytes().get(at as usize).copied().unwrap_or(0)
    }

    /// Where the first token at or after `byte` begins.
    #[inline(always)]
    pub fn next_token(&self, byte: u32) -> u32 {
        let at = byte + u32::from(self.byte(byte) == b' ');
        match self.byte(at) {
            b'<' if self.byte(at + 1) != b'!' => at,
            ..=b' ' | b'/' | b'<' | 0x80.. => self.skip_comments(at),
            _ => at,
        }
    }

    fn skip_comments(&self, byte: u32) -> u32 {
        let (mut rest, end) =
            (self.source.get(byte as usize..).unwrap_or_default(), self.source.len());
        loop {
            rest = rest.trim_start_matches(|c| is_white_space(c) || is_line_terminator(c));
            let at = (end - rest.len()) as u32;
            let is_html = rest.starts_with("<!--")
                || rest.starts_with("-->")
                    && self.source[byte as usize..at as usize].contains(is_line_terminator);
            let next = if rest.starts_with("/*") {
                self.comment_end(at)
            } else if is_html || rest.starts_with("//") {
                self.next_line(at)
            } else {
                return at;
            };
            rest = next.map_or("", |next| &self.source[next as usize..]);
        }
    }

    /// Just past the `*/` of the comment that begins here.
    pub fn comment_end(&self, start: u32) -> Option<u32> {
        let rest = &self.source.as_bytes()[start as usize + 2..];
        let slash = memchr::memchr_iter(b'/', rest).find(|&at| at > 0 && rest[at - 1] == b'*');
        slash.map(|at| start + at as u32 + 3)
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

fn surplus(source: &str) -> Vec<(u32, u32)> {
    const CHUNK: usize = 64;
    let (mut surplus, mut ahead) = (Vec::new(), 0);
    let chunks = source.as_bytes().chunks(CHUNK).zip((0..).step_by(CHUNK));
    for (chunk, start) in chunks.filter(|(chunk, _)| !chunk.is_ascii()) {
        for (&lead, at) in chunk.iter().zip(start..) {
            let (bytes, units) = match lead {
                ..0xc0 => continue,
                0xc0..0xe0 => (2, 1),
                0xe0..0xf0 => (3, 1),
                _ => (4, 2),
            };
            ahead += bytes - units;
            surplus.push((at + bytes, ahead));
        }
    }
    surplus
}
