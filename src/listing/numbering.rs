//! Line numbers, as `cat -n`, `grep -n`, editors and web pages put them before a listing.
//!
//! One line cannot tell them from offsets: `9 LdaZero` is either. A run of lines that count up by
//! one can, when any of them holds what no offset stands before.

use std::borrow::Cow;
use std::ops::Range;

use super::instruction_line::InstructionLine;
use super::line::{Line, lines, split_number};
use super::scan::{Item, Scanner};
use crate::bytecode::Opcode;

/// The numbers become spaces, so that lines and columns stay as they were.
pub fn without_line_numbers(text: &str) -> Cow<'_, str> {
    let mut columns: Vec<Range<usize>> = Vec::new();
    let mut run: Vec<Numbered> = Vec::new();
    let mut close = |run: &mut Vec<Numbered>| {
        if run.len() > 1 && is_numbering(run) {
            columns.extend(run.iter().map(|line| line.column.clone()));
        }
        run.clear();
    };
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        if let Some(next) = Numbered::parse(line, start) {
            if run.last().is_some_and(|last| !next.follows(last)) {
                close(&mut run);
            }
            run.push(next);
        } else if !line.trim_start().is_empty() {
            close(&mut run);
        }
        start += line.len();
    }
    close(&mut run);
    if columns.is_empty() {
        return Cow::Borrowed(text);
    }
    let (mut blanked, mut copied) = (String::with_capacity(text.len()), 0);
    for column in columns {
        blanked += &text[copied..column.start];
        blanked.extend(text[column.clone()].chars().map(|_| ' '));
        copied = column.end;
    }
    Cow::Owned(blanked + &text[copied..])
}

struct Numbered<'a> {
    number: u32,
    separator: Option<char>,
    /// The number and its separator, in the whole text.
    column: Range<usize>,
    rest: &'a str,
}

impl<'a> Numbered<'a> {
    fn parse(line: &'a str, start: usize) -> Option<Self> {
        let text = line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let (number, after) = split_number(text)?;
        let mut characters = after.trim_start_matches(' ').chars();
        let separator =
            characters.next().filter(|&c| "|│".contains(c) || after.starts_with(['.', ')', ':']));
        let rest = if separator.is_some() { characters.as_str() } else { after };
        let is_apart = separator.is_some() || rest.chars().next().is_none_or(char::is_whitespace);
        let column = start + line.len() - text.len()..start + line.len() - rest.len();
        is_apart.then_some(Self { number, separator, column, rest })
    }

    fn follows(&self, last: &Self) -> bool {
        self.number.checked_sub(1) == Some(last.number) && self.separator == last.separator
    }
}

fn is_numbering(run: &[Numbered]) -> bool {
    // By hand, offsets may serve as labels, and then need not fit the instructions.
    let may_be_offsets = || run[0].number != 1 || run.iter().any(|line| line.rest.contains('@'));
    let proves = |(index, numbered): (usize, &Numbered)| {
        let Some(Line { text, .. }) = lines(numbered.rest, 1).next() else { return false };
        match Scanner::default().item(&text) {
            Item::Header { .. } | Item::Field(..) | Item::Pool { .. } => true,
            Item::Instruction(line) if line.mnemonic.is_none() => false,
            Item::Instruction(line) if line.is_golden || line.has_place() => true,
            Item::Instruction(line) => match numbered.separator {
                Some(':') => false,
                Some(_) => line.is_well_formed(),
                None => index + 1 < run.len() && takes_several_bytes(&line) && !may_be_offsets(),
            },
            _ => false,
        }
    };
    run.iter().enumerate().any(proves)
}

fn takes_several_bytes(line: &InstructionLine) -> bool {
    let mut forms = line.mnemonic.iter().flat_map(|mnemonic| mnemonic.forms);
    line.is_well_formed() && forms.all(|it| !it.operands.is_empty() && it.opcode != Opcode::Star)
}
