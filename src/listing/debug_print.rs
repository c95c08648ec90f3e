//! Type feedback, read from what `%DebugPrint(f)` prints.
//!
//! ```text
//!  - slot #1 BinaryOp BinaryOp:SignedSmall {
//!  - slot #42 Call UNINITIALIZED {
//!  - slot #34 TypeOf MONOMORPHIC {
//!      [34]: 1
//! ```

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::line::{Line, split_address, split_number};
use crate::bytecode::{Feedback, Hint, Version};

#[derive(Default)]
pub struct DebugPrint {
    range: Range<usize>,
    name: Option<String>,
    identity: Identity,
    is_complete: bool,
}

/// What a listing and a `%DebugPrint` both say of a function, besides its name.
#[derive(Clone, Copy, Default)]
pub struct Identity {
    pub shared_info: Option<u64>,
    pub length: Option<u32>,
}

impl DebugPrint {
    pub fn starting_at(line: &Line) -> Self {
        Self { range: line.range.clone(), ..Self::default() }
    }

    pub fn take(&mut self, text: &str, line: &Line) {
        // The function's map is printed after it, and the program's output after that.
        self.is_complete |= split_address(text).is_some_and(|(_, it)| it.starts_with(": [Map]"));
        if self.is_complete {
            return;
        }
        self.range.end = line.range.end;
        if let Some((address, rest)) = text.strip_prefix("- shared_info: ").and_then(split_address)
        {
            let name =
                rest.trim_start().trim_start_matches("<SharedFunctionInfo").trim_end_matches('>');
            (self.name, self.identity.shared_info) = (Some(name.trim().to_owned()), address);
        } else if let Some((_, rest)) =
            text.strip_prefix("- bytecode: ").and_then(|rest| rest.split_once('['))
        {
            self.identity.length = split_number(rest).map(|(length, _)| length);
        }
    }
}

/// Each print's function, by its index in `found`, with the print's text.
///
/// The collector may move a function between the two prints, so the address only chooses among
/// functions of the same name and length. A function printed twice gets its later feedback.
pub fn owners(prints: &[DebugPrint], found: &[(&str, Identity)]) -> Vec<(usize, Range<usize>)> {
    let mut by_name = FxHashMap::<&str, Vec<usize>>::default();
    for (index, &(name, _)) in found.iter().enumerate().filter(|_| !prints.is_empty()) {
        by_name.entry(name).or_default().push(index);
    }
    let mut owned = Vec::new();
    for print in prints {
        let Some(name) = print.name.as_deref() else { continue };
        let only_unnamed = || by_name.get("").filter(|_| found.len() == 1);
        let namesakes = by_name.get(name).or_else(only_unnamed).into_iter().flatten().copied();
        let identity = |index: usize| found[index].1;
        let candidates: Vec<_> = namesakes
            .filter(|&index| {
                identity(index).length.zip(print.identity.length).is_none_or(|(a, b)| a == b)
            })
            .collect();
        let at_address = candidates
            .iter()
            .rfind(|&&index| identity(index).shared_info == print.identity.shared_info);
        if let Some(&index) = at_address.or(candidates.first().filter(|_| candidates.len() == 1)) {
            owned.push((index, print.range.clone()));
        }
    }
    owned
}

/// None if the function had no feedback vector.
pub fn feedback(block: &str, version: Version) -> Option<Feedback> {
    let mut slots = Feedback::new();
    let mut lines = block.lines().map(str::trim).peekable();
    while let Some(line) = lines.next() {
        let Some(row) = line.strip_prefix("- slot #") else { continue };
        let mut words = row.split_whitespace();
        let (Some(Ok(slot)), Some(kind)) = (words.next().map(str::parse), words.next()) else {
            continue;
        };
        let state = words.next().unwrap_or_default();
        let hint = match kind {
            "TypeOf" => typeof_hint(lines.peek().copied().unwrap_or_default(), version),
            _ => Hint::named(state.rsplit(':').next().unwrap_or(state)),
        };
        slots.insert(slot, hint);
    }
    (!slots.is_empty()).then_some(slots)
}

/// Only the raw value, on the next line, tells which type `typeof` met.
fn typeof_hint(value_line: &str, version: Version) -> Hint {
    // 14.6 tells small integers from other numbers, which moves the other bits up.
    let bits = value_line.rsplit(' ').next().and_then(|digits| digits.parse::<u32>().ok());
    match (bits, version >= Version::V14_6) {
        (Some(0), _) => Hint::NeverRan,
        (Some(1), _) | (Some(3), true) => Hint::Number,
        (Some(2), false) | (Some(4), true) => Hint::Function,
        (Some(4), false) | (Some(8), true) => Hint::String,
        _ => Hint::Any,
    }
}
