//! Shortens a listing for a link without changing what it means.
//!
//! Each shorter form is read back and compared with the original, so a link can be long but never
//! wrong.

use super::line::{lines, split_address};
use super::numbering::without_line_numbers;
use super::operand;
use super::print::print_briefly;
use super::scan::{Item, Scanner};
use super::{Dump, Read, Severity, read};

/// Text that does not read, or that has no addresses to lose, comes back as it is.
pub fn compact(text: &str) -> String {
    let elided = without_addresses(text);
    if elided == text {
        return elided;
    }
    let is_single = || Dump::new(text).is_ok_and(|dump| dump.entries().len() == 1);
    let original = read(text, None).ok().filter(|_| is_single());
    let Some(original) = original.map(meaning) else { return text.to_owned() };
    let printed = (!is_annotated(text)).then(|| print_briefly(&original.function));
    let means_the_same = |candidate: &String| {
        read(candidate, None).map(meaning).is_ok_and(|Read { function, warnings }| {
            function == original.function && warnings == original.warnings
        })
    };
    printed.into_iter().chain([elided]).find(means_the_same).unwrap_or_else(|| text.to_owned())
}

/// What is left of a reading without its lines, columns and notes.
fn meaning(mut read: Read) -> Read {
    read.function.code.iter_mut().for_each(|instruction| instruction.line = 0);
    read.warnings.retain(|warning| warning.severity != Severity::Note);
    for warning in &mut read.warnings {
        (warning.line, warning.column, warning.end_column) = (0, 0, 0);
    }
    read
}

/// Whether someone has added comments or labels, which printing would drop.
fn is_annotated(text: &str) -> bool {
    let mut scanner = Scanner::default();
    lines(&without_line_numbers(text), 1).any(|line| match scanner.item(&line.text) {
        Item::Blank => line.text.contains(char::is_alphanumeric) && !line.text.contains("```"),
        Item::Label(_) => true,
        Item::Divider => line.text.contains(char::is_alphanumeric),
        Item::Instruction(first) => first.joined().any(|it| {
            it.label.is_some() || operand::parse(it.operands).is_ok_and(|it| it.has_comment)
        }),
        _ => false,
    })
}

fn without_addresses(text: &str) -> String {
    const SHORTEST_ADDRESS: usize = 8;
    let mut elided = String::new();
    for word in text.split_inclusive([' ', '(', ':', '\n']) {
        match split_address(word) {
            // A long decimal number is more likely a constant.
            Some((Some(_), rest))
                if word.len() - rest.len() >= SHORTEST_ADDRESS
                    && (word.starts_with('0') || word.contains(char::is_alphabetic)) =>
            {
                elided.extend(["0x…", rest])
            }
            _ => elided.push_str(word),
        }
    }
    elided
}
