//! The room that a node's text takes.
//!
//! ```text
//! a row:  n38 JSLoadNamed .length a0      name, opcode, detail, operands
//! a box:  n38 JSLoadNamed .length         name, opcode, detail
//!         n2 a0                           a constant or parameter: name, detail
//! ```

use super::{Diagram, Node, Wording};

/// Longer names and strings are cut.
const DETAIL_COLUMNS: usize = 24;
/// A row ends in an ellipsis after this many.
pub const WRITTEN_OPERANDS: usize = 6;
/// In pixels, at the right of a block's first row, for the block's name.
pub const NAME_ROOM: i32 = 44;

/// In pixels, in a 12 px monospace font, whose characters are at most 0.605 em wide.
pub fn text_width(columns: usize) -> i32 {
    (columns as i32 * 29 + 3) / 4
}

/// In pixels, with its padding and the gap to the next. Its font is a little smaller.
pub fn tag_width(text: &str) -> i32 {
    (columns(text) as i32 * 32 + 4) / 5 + 11
}

pub fn box_columns(node: &Node) -> usize {
    let opcode = if node.is_inline() { "" } else { &node.opcode };
    let words = [opcode, &node.detail].into_iter().filter(|word| !word.is_empty());
    columns(&node.name) + words.map(|word| 1 + columns(word)).sum::<usize>()
}

pub fn row_columns(diagram: &Diagram, node: &Node) -> usize {
    if let Wording::Whole(text) = &node.wording {
        return columns(text);
    }
    let operand = |(position, input)| match &diagram[input] {
        _ if position == WRITTEN_OPERANDS => 1,
        input if input.is_inline() => columns(&input.detail),
        input => columns(&input.name),
    };
    let written = node.operands().take(WRITTEN_OPERANDS + 1).enumerate();
    box_columns(node) + written.map(|at| ", ".len() + operand(at)).sum::<usize>()
}

/// Characters from outside the Latin, Greek and Cyrillic blocks may be twice as wide.
fn columns(text: &str) -> usize {
    if text.is_ascii() {
        return text.len();
    }
    let is_narrow = |char| matches!(char, ..'\u{1100}' | '…' | '↑' | '₀'..='₉');
    text.chars().map(|char| if is_narrow(char) { 1 } else { 2 }).sum()
}

/// Makes any text fit to be a node's detail.
pub fn shorten(text: String) -> String {
    if text.len() <= DETAIL_COLUMNS && !text.contains(char::is_control) {
        return text;
    }
    let mut chars = text.chars().map(|char| if char.is_control() { '·' } else { char });
    let mut short: String = chars.by_ref().take(DETAIL_COLUMNS).collect();
    if chars.next().is_some() {
        short.pop();
        short.push('…');
    }
    short
}
