//! Type feedback, read from what `%DebugPrint(f)` prints.
//!
//! ```text
//!  - slot #1 BinaryOp BinaryOp:SignedSmall {
//!  - slot #42 Call UNINITIALIZED {
//!  - slot #34 TypeOf MONOMORPHIC {
//!      [34]: 1
//! ```

use crate::bytecode::{Feedback, Hint};

/// None if the function had no feedback vector.
pub fn feedback(block: &str) -> Option<Feedback> {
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
            "TypeOf" => typeof_hint(lines.peek().copied().unwrap_or_default()),
            _ => named_hint(state.rsplit(':').next().unwrap_or(state)),
        };
        slots.insert(slot, hint);
    }
    (!slots.is_empty()).then_some(slots)
}

fn named_hint(state: &str) -> Hint {
    match state {
        "None" | "UNINITIALIZED" => Hint::NeverRan,
        "SignedSmall" => Hint::SignedSmall,
        "SignedSmallInputs" => Hint::SignedSmallInputs,
        "AdditiveSafeInteger" => Hint::AdditiveSafeInteger,
        "Number" => Hint::Number,
        "NumberOrBoolean" => Hint::NumberOrBoolean,
        "NumberOrOddball" => Hint::NumberOrOddball,
        "BigInt64" => Hint::BigInt64,
        "BigInt" => Hint::BigInt,
        "String" => Hint::String,
        "EnumCacheKeys" => Hint::EnumCacheKeys,
        "EnumCacheKeysAndIndices" => Hint::EnumCacheKeysAndIndices,
        _ => Hint::Any,
    }
}

/// Only the raw value, on the next line, tells which type `typeof` met.
fn typeof_hint(value_line: &str) -> Hint {
    match value_line.rsplit(' ').next() {
        Some("0") => Hint::NeverRan,
        Some("1") => Hint::Number,
        Some("2") => Hint::Function,
        Some("4") => Hint::String,
        _ => Hint::Any,
    }
}
