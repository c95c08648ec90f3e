//! One value of a frame, from the way that V8 found it to the way that JavaScript writes it.
//!
//! ```text
//! 2000000000 ; r8 (int32)                       2000000000
//! 0x067800000000 ;  [fp -  40]  1656            1656
//! 0x124c ; r9 0x124c <JSArray[2]>               Array(2)
//! ```

use super::log::Frame;
use crate::bytecode::Register;

/// Which register a frame's row is for.
pub fn register(frame: &Frame, row: u32) -> Option<Register> {
    let Some(parameter) = row.checked_sub(1) else { return Some(Register::CLOSURE) };
    match parameter.checked_sub(frame.parameter_count) {
        None => Some(Register::parameter(parameter.min(u16::MAX.into()))),
        Some(0) => Some(Register::CONTEXT),
        Some(after) if after <= frame.register_count => Some(Register::local(after - 1)),
        Some(after) => (after - 1 == frame.register_count).then_some(Register::ACCUMULATOR),
    }
}

pub fn text(row: &str) -> String {
    let Some((raw, found)) = row.split_once(" ;") else {
        return unallocated(row).unwrap_or(row.trim_matches(['(', ')'])).to_owned();
    };
    if let Some((_, object)) = found.split_once(" <") {
        return heap_object(object.strip_suffix('>').unwrap_or(object));
    }
    if found.contains("(bool)") {
        return (raw != "0").to_string();
    }
    if found.contains("bigint64") {
        return format!("{raw}n");
    }
    // V8 prints a double to seven digits.
    if let Some(value) = raw.parse::<f64>().ok().filter(|_| raw.contains('e')) {
        return format!("about {value}");
    }
    let is_tagged = raw.starts_with("0x") || raw.len() == 16 && !found.contains("int64");
    match if is_tagged { found.split_whitespace().last().unwrap_or(raw) } else { raw } {
        "nan" | "-nan" => "NaN",
        "inf" => "Infinity",
        "-inf" => "-Infinity",
        other => other,
    }
    .to_owned()
}

/// What the optimized code never made, and the deoptimizer has to.
fn unallocated(row: &str) -> Option<&'static str> {
    let kinds = [
        ("captured object", "an object that was not yet allocated"),
        ("duplicated object", "an object that was not yet allocated"),
        ("string concatenation", "a string that was not yet joined"),
        ("arguments elements", "the arguments"),
    ];
    kinds.into_iter().find(|(start, _)| row.starts_with(start)).map(|(_, text)| text)
}

fn heap_object(description: &str) -> String {
    let inside = |start: &str, end: &str| description.strip_prefix(start)?.split_once(end);
    if let Some((_, content)) = inside("String[", "]: ") {
        format!("\"{}\"", crate::bytecode::unmarked(content).unwrap_or(content))
    } else if let Some((length, _)) = inside("JSArray[", "]") {
        format!("Array({length})")
    } else if let Some((name, _)) = inside("JSFunction", "(sfi") {
        format!("function {}", name.trim()).trim_end().to_owned()
    } else if let Some((class, _)) = description.split_once(" map = ") {
        format!("{class} {{…}}")
    } else if let Some(digits) = description.strip_prefix("HeapNumber ") {
        // V8 ends a number in `.0` just when it printed all of it.
        digits.strip_suffix(".0").map_or_else(|| format!("about {digits}"), str::to_owned)
    } else if let Some(digits) = description.strip_prefix("BigInt ") {
        format!("{digits}n")
    } else if description == "JSGlobalProxy" {
        "globalThis".to_owned()
    } else if matches!(description, "undefined" | "null" | "true" | "false") {
        description.to_owned()
    } else {
        format!("<{description}>")
    }
}
