//! A trace's bytecode, respelled as a listing.
//!
//! | A trace has | A listing has |
//! |---|---|
//! | `JumpIfFalse [58] (69)` | `JumpIfFalse [58] (@69)` |
//! | `SwitchOnSmiNoFeedback [2], [2], [0] {40, 52}` | no table: the constant pool has it |
//! | `Construct r5, r0-r0` | `()` or `r0`, which only the raw bytes or the graph tell apart |
//! | `EmbeddedFeedback[0x1]` | `EmbeddedFeedback[SignedSmall]` |

use std::fmt::Write;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::evidence::Evidence;
use crate::bytecode::Hint;
use crate::v8::turbo::mend::as_printed;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Bytecode<'a> {
    data: Vec<Row>,
    #[serde(borrow, default)]
    constant_pool: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
struct Row {
    offset: u32,
    disassembly: String,
}

impl Bytecode<'_> {
    /// From V8 14 on, which also escapes the constants.
    pub fn has_raw_bytes(&self) -> bool {
        self.data.first().is_some_and(|row| !row.disassembly.starts_with(char::is_uppercase))
    }

    /// The comparisons whose own operand says that they never ran. In a listing it says nothing.
    pub fn cold_comparisons(&self) -> impl Iterator<Item = u32> {
        let is_cold =
            |row: &&Row| embedded(&row.disassembly).is_some_and(|(_, hint)| hint == Hint::NeverRan);
        self.data.iter().filter(is_cold).map(|row| row.offset)
    }

    /// Source positions count from `start`.
    pub fn listing(&self, evidence: &Evidence, start: Option<i32>) -> String {
        let (mut text, mut last_position) = (String::new(), None);
        for Row { offset, disassembly } in &self.data {
            // A bytecode with no position of its own inherits the last one.
            let position =
                evidence.position(*offset).filter(|&now| last_position.replace(now) != Some(now));
            let position = position
                .zip(start)
                .and_then(|(at, start)| u32::try_from(at.checked_sub(start)?).ok());
            let position = position.map(|at| format!("{at} E>")).unwrap_or_default();
            let instruction = respell(disassembly, evidence.argument_count(*offset));
            _ = writeln!(text, "{position:>8} @ {offset:>4} : {}", one_line(&instruction));
        }
        _ = writeln!(text, "Constant pool (size = {})", self.constant_pool.len());
        for (index, json) in self.constant_pool.iter().enumerate() {
            let printed = match self.has_raw_bytes() {
                true => serde_json::from_str(json.get()).unwrap_or_default(),
                false => as_printed(json.get()),
            };
            _ = writeln!(text, "{index:>4}: {}", one_line(&printed));
        }
        text
    }
}

pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn respell(row: &str, argument_count: Option<usize>) -> String {
    if let Some((before, hint)) = embedded(row).filter(|&(_, hint)| hint != Hint::NeverRan) {
        return format!("{before}EmbeddedFeedback[{hint:?}]");
    }
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let jump = row.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    match (jump, row.rsplit_once(" {"), argument_count) {
        (Some((before, target)), ..) if is_number(target) => format!("{before} (@{target})"),
        (_, Some((before, _)), _) if row.contains("SwitchOn") => before.to_owned(),
        (.., Some(0)) => row.replace("r0-r0", "()"),
        (.., Some(1)) => row.replace("r0-r0", "r0"),
        _ => row.to_owned(),
    }
}

/// The bits are V8's `CompareOperationFeedback`.
fn embedded(row: &str) -> Option<(&str, Hint)> {
    let (before, digits) = row.strip_suffix(']')?.rsplit_once("EmbeddedFeedback[0x")?;
    let bits = u32::from_str_radix(digits, 16).ok()?;
    let within = [
        (0_u32, Hint::NeverRan),
        (0b1, Hint::SignedSmall),
        (0b11, Hint::Number),
        (0b111, Hint::NumberOrBoolean),
        (0b1_0000, Hint::InternalizedString),
        (0b11_0000, Hint::String),
        (0b10_0000_0000, Hint::Receiver),
        (0b10_0000_1000, Hint::ReceiverOrNullOrUndefined),
        (0b100_0000, Hint::Symbol),
        (0b1000_0000, Hint::BigInt64),
        (0b1_1000_0000, Hint::BigInt),
    ];
    Some((
        before,
        within.into_iter().find(|(all, _)| bits & !all == 0).map_or(Hint::Any, |it| it.1),
    ))
}
