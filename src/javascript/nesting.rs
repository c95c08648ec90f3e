//! Refuses text that would overflow the stack of oxc's parser, which has no limit of its own.
//!
//! The parser recurses at each bracket, and at each construct that takes all that follows as its
//! last part: `!!x`, `a = b = c`, `if (a) if (b) c`, `else if`. This scan splits the text into
//! tokens and counts those that are open. It need not understand the program, only never count
//! far too few, nor far too many in real code. Whether `/` begins a regular expression is judged
//! from the token before, and for a `)` from the token before its `(`.

use oxc_span::Span as Bytes;

use super::limits::{self, Refusal};
use super::text::Text;

/// A bracket counts as this many of the other constructs. The weights follow the use of stack in a
/// browser's worker, which has the least.
const BRACKET: u32 = limits::DEPTH / limits::BRACKETS;

/// What is open directly inside one bracket.
#[derive(Clone, Copy, Default)]
struct Level {
    /// The depth just inside the bracket.
    base: u32,
    /// `if`, `while`, labels and the like, until their statement ends.
    statements: u32,
    /// The `if`s among those, which an `else` keeps open.
    ifs: u32,
    /// `=`, `?`, `=>`, `**` and the like, until a comma.
    operators: u32,
    /// `!`, `-`, `new` and the like, until the next binary operator.
    prefixes: u32,
    /// TypeScript's `<`, until its `>`.
    angles: u32,
    opener: Opener,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Opener {
    /// A statement follows it, as after `if (…)` or a block.
    #[default]
    Statement,
    Value,
    Substitution,
}

#[derive(Clone, Copy, PartialEq)]
enum Last {
    Value,
    Operator,
    Dot,
    /// `if`, `for`, `while` or `with`.
    Head,
    /// The start of a statement.
    Start,
    /// A `;` or a block's `}`.
    End,
}

struct Scan<'a> {
    text: &'a Text<'a>,
    at: u32,
    level: Level,
    outer: Vec<Level>,
    last: Last,
}

pub fn check(text: &Text, typescript: bool) -> Result<(), Refusal> {
    let mut scan =
        Scan { text, at: 0, level: Level::default(), outer: Vec::new(), last: Last::Start };
    let bytes = text.source.as_bytes();
    let end = bytes.len() as u32;
    let mut at = if bytes.starts_with(b"#!") { text.next_line(0).unwrap_or(end) } else { 0 };
    let mut is_on_new_line = false;
    while let Some(&byte) = bytes.get(at as usize) {
        let start = at;
        at += 1;
        if byte <= b' ' {
            is_on_new_line |= matches!(byte, b'\n' | b'\r');
            while text.byte(at) == b' ' {
                at += 1;
            }
            continue;
        }
        let mut extra = 0;
        if IS_WORD[byte as usize] {
            while IS_WORD[text.byte(at) as usize] {
                at += 1;
            }
            scan.word(&bytes[start as usize..at as usize], is_on_new_line);
        } else if byte == b'/' && text.byte(at) == b'/' {
            (at, is_on_new_line) = (text.next_line(at).unwrap_or(end), true);
            continue;
        } else if byte == b'/' && text.byte(at) == b'*' {
            at = text.comment_end(start).unwrap_or(end);
            continue;
        } else {
            scan.at = at;
            extra = scan.punctuation(byte, typescript);
            at = scan.at;
        }
        is_on_new_line = false;
        if scan.depth() + extra > limits::DEPTH {
            return Err(Refusal::too_deep(Bytes::empty(start)));
        }
    }
    Ok(())
}

impl Scan<'_> {
    #[inline(always)]
    fn depth(&self) -> u32 {
        let Level { base, statements, operators, prefixes, angles, .. } = self.level;
        base + statements + operators + prefixes + angles * BRACKET
    }

    /// Reads the rest of a token that is no word. Gives the depth within it, which a regular
    /// expression has.
    #[inline(always)]
    fn punctuation(&mut self, first: u8, typescript: bool) -> u32 {
        let start = self.at - 1;
        if self.last == Last::End
            && matches!(first, b'{' | b'(' | b'[' | b';' | b'!' | b'"' | b'\'')
        {
            self.end_statement(false);
        }
        let is_operand = self.last != Last::Value;
        let next = self.text.byte(self.at);
        self.last = match first {
            b'"' | b'\'' => self.string(first),
            b'`' => self.template(),
            b'/' if is_operand => return self.regexp(),
            b'(' | b'[' | b'{' => {
                // The type `A[][]` nests.
                self.level.prefixes += u32::from(typescript && first == b'[' && !is_operand);
                self.open(first)
            }
            b')' | b']' | b'}' => self.close(first),
            b'.' if next != b'.' && self.text.byte(start.wrapping_sub(1)) != b'.' => {
                // `namespace a.b.c` nests.
                self.level.prefixes += u32::from(typescript);
                Last::Dot
            }
            b';' | b',' => {
                (self.level.operators, self.level.prefixes) = (0, 0);
                if first == b';' { Last::End } else { Last::Operator }
            }
            b'+' | b'-' if next == first && !is_operand => {
                self.at += 1;
                Last::Value
            }
            _ => self.operator(first, next, is_operand, typescript),
        };
        0
    }

    #[inline(always)]
    fn word(&mut self, word: &[u8], is_on_new_line: bool) {
        if self.last == Last::Dot {
            self.last = Last::Value;
            return;
        }
        let is_infix =
            matches!(word, b"in" | b"instanceof" | b"of" | b"extends" | b"catch" | b"finally");
        if !is_infix && (self.last == Last::End || self.last == Last::Value && is_on_new_line) {
            self.end_statement(word == b"else");
        }
        let level = &mut self.level;
        self.last = match word {
            b"if" | b"for" | b"while" | b"with" => {
                level.statements += match word {
                    b"for" => 2 * BRACKET,
                    b"while" => BRACKET,
                    _ => 2,
                };
                level.ifs = if word == b"if" { level.statements } else { level.ifs };
                Last::Head
            }
            b"await" if self.last == Last::Head => Last::Head,
            b"do" => {
                level.statements += BRACKET;
                Last::Start
            }
            b"else" | b"try" | b"finally" => Last::Start,
            b"new" | b"typeof" | b"void" | b"delete" | b"await" | b"keyof" | b"readonly" => {
                level.prefixes += 1;
                Last::Operator
            }
            b"yield" | b"extends" => {
                level.operators += if word == b"yield" { 1 } else { BRACKET };
                Last::Operator
            }
            b"case" | b"default" => {
                self.end_statement(false);
                Last::Operator
            }
            b"return" | b"throw" | b"in" | b"instanceof" => Last::Operator,
            _ => Last::Value,
        };
    }

    fn end_statement(&mut self, is_before_else: bool) {
        let Level { base, ifs, opener, .. } = self.level;
        // An `else if` costs half as much as an `if` inside another.
        let ifs = if is_before_else { ifs.saturating_sub(1) } else { 0 };
        self.level = Level { base, opener, ifs, statements: ifs, ..Level::default() };
    }

    fn operator(&mut self, first: u8, next: u8, is_operand: bool, typescript: bool) -> Last {
        let level = &mut self.level;
        match (first, next) {
            (b'=' | b'!', b'=') | (b'<' | b'>', b'=') => {
                while self.text.byte(self.at) == b'=' {
                    self.at += 1;
                }
                // `<<=` and `>>=` assign.
                level.operators += u32::from(is_operand);
                level.prefixes = 0;
            }
            (b'?', b'.' | b'?') => self.at += 1,
            (b'=', b'>') | (b'*', b'*') => {
                self.at += 1;
                level.operators += 2;
                return if first == b'=' { Last::Start } else { Last::Operator };
            }
            (b'=' | b'?', _) => level.operators += 1,
            // It may follow a label.
            (b':', _) if level.opener == Opener::Statement => level.operators += 1,
            (b'<', b'<') if self.text.byte(self.text.next_token(self.at + 1)).is_ascii_digit() => {
                self.at += 1;
            }
            (b'<', _) if typescript => {
                // `<A><A>a` nests, though each `<` is closed.
                level.prefixes += u32::from(is_operand) * BRACKET;
                level.angles += 1;
            }
            (b'>', _) => level.angles = level.angles.saturating_sub(1),
            (b'!', _) if !is_operand => return Last::Value,
            (b'!' | b'~' | b'+' | b'-' | b'@', _) if is_operand => level.prefixes += 1,
            (b'&' | b'|', _) if next == first => (level.prefixes, level.angles) = (0, 0),
            _ => level.prefixes = 0,
        }
        Last::Operator
    }

    fn open(&mut self, bracket: u8) -> Last {
        let is_statement = match bracket {
            b'(' => self.last == Last::Head,
            b'{' => self.last != Last::Operator,
            _ => false,
        };
        self.push(if is_statement { Opener::Statement } else { Opener::Value });
        if is_statement && bracket == b'{' { Last::Start } else { Last::Operator }
    }

    fn push(&mut self, opener: Opener) {
        let inner = Level { base: self.depth() + BRACKET, opener, ..Level::default() };
        self.outer.push(std::mem::replace(&mut self.level, inner));
    }

    fn close(&mut self, bracket: u8) -> Last {
        let Some(outer) = self.outer.pop() else { return Last::Value };
        match std::mem::replace(&mut self.level, outer).opener {
            Opener::Value => Last::Value,
            Opener::Substitution => self.template(),
            Opener::Statement if bracket == b')' => Last::Start,
            Opener::Statement => Last::End,
        }
    }

    /// The next byte of a literal that is not escaped.
    #[inline(always)]
    fn unescaped(&mut self) -> Option<u8> {
        loop {
            let byte = *self.text.source.as_bytes().get(self.at as usize)?;
            self.at += 1;
            if byte != b'\\' {
                return Some(byte);
            }
            let is_crlf = self.text.byte(self.at) == b'\r' && self.text.byte(self.at + 1) == b'\n';
            self.at += 1 + u32::from(is_crlf);
        }
    }

    fn string(&mut self, quote: u8) -> Last {
        while self.unescaped().is_some_and(|byte| byte != quote && byte != b'\n') {}
        Last::Value
    }

    fn template(&mut self) -> Last {
        while let Some(byte) = self.unescaped().filter(|&byte| byte != b'`') {
            if byte == b'$' && self.text.byte(self.at) == b'{' {
                self.at += 1;
                self.push(Opener::Substitution);
                return Last::Operator;
            }
        }
        Last::Value
    }

    /// Brackets in a class are counted too: they nest with the `v` flag, and are seldom many.
    fn regexp(&mut self) -> u32 {
        let (mut is_in_class, mut depth, mut deepest) = (false, 0u32, 0);
        while let Some(byte) = self.unescaped() {
            match byte {
                b'\n' => break,
                b'/' if !is_in_class => break,
                b'(' | b')' if is_in_class => {}
                b'(' | b'[' => depth += 1,
                b')' | b']' => depth = depth.saturating_sub(1),
                _ => {}
            }
            is_in_class = byte == b'[' || is_in_class && byte != b']';
            deepest = deepest.max(depth);
        }
        self.last = Last::Value;
        deepest * BRACKET
    }
}

static IS_WORD: [bool; 256] = {
    let (mut table, mut index) = ([false; 256], 0);
    while index < table.len() {
        let byte = index as u8;
        table[index] =
            byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'#' | b'\\' | 0x80..);
        index += 1;
    }
    table
};
