//! Type feedback, read from what `%DebugPrint(f)` prints.
//!
//! ```text
//!  - slot #1 BinaryOp BinaryOp:SignedSmall {
//!  - slot #42 Call UNINITIALIZED {
//!  - slot #34 TypeOf MONOMORPHIC {
//!      [34]: 1
//! ```

use crate::bytecode::{Feedback, Hint, Version};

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
