//! Machine code, and the source of each address in it.
//!
//! ```text
//! 0x7f031800a73c    7c  4d8b5b17             REX.W movq r11,[r11+0x17]
//! Source positions:
//!  pc offset  position
//!         5e        37
//! ```
//!
//! The table gives an offset in a script, but not which script or which inlining. The last graph's
//! nodes tell; where two functions have code at the same offset, the line gets no source.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Line;
use crate::v8::turbo::sources::Position;
use crate::v8::turbo::{PhaseId, Trace, TraceError};

#[derive(Deserialize)]
struct Disassembly {
    data: String,
    #[serde(rename = "blockIdToOffset", default)]
    blocks: BTreeMap<u32, i64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct CodeGeneration {
    #[serde(rename = "instructionOffsetToPCOffset")]
    pub instructions: BTreeMap<u32, Addresses>,
    #[serde(rename = "codeOffsetsInfo")]
    parts: Parts,
}

/// Where an instruction's moves start, and then its own code.
#[derive(Clone, Copy, Deserialize)]
pub struct Addresses {
    pub gap: i64,
    pub arch: i64,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Parts {
    out_of_line_code: Option<i64>,
    deoptimization_exits: Option<i64>,
    pools: Option<i64>,
}

/// The source of the code at each address.
#[derive(Default)]
pub struct CodeMap {
    pub generation: CodeGeneration,
    /// Each holds up to the next.
    positions: BTreeMap<i64, Option<Position>>,
}

impl CodeMap {
    /// Empty if the trace ends before the machine code.
    pub fn new(trace: &Trace) -> Self {
        let read = |id| serde_json::from_str::<Disassembly>(trace.json(id)).ok().zip(Some(id));
        let Some((code, id)) = trace.last_of_type("disassembly").and_then(read) else {
            return Self::default();
        };
        let generation = trace.last_of_type("instructions");
        let generation: CodeGeneration =
            generation.and_then(|id| serde_json::from_str(trace.json(id)).ok()).unwrap_or_default();

        let mut known: BTreeMap<i32, Option<Position>> = BTreeMap::new();
        let nodes = trace.last_graph(id).into_iter().flat_map(|graph| graph.live());
        for position in nodes.filter_map(|(_, node)| node.position) {
            let entry = known.entry(position.script_offset).or_insert(Some(position));
            *entry =
                entry.filter(|&other| trace.sources.place(other) == trace.sources.place(position));
        }
        let rows = code.data.lines().skip_while(|line| *line != "Source positions:").skip(2);
        let mut positions: BTreeMap<_, _> = (rows.map_while(|row| {
            let mut words = row.split_whitespace();
            let address = i64::from_str_radix(words.next()?, 16).ok()?;
            Some((address, known.get(&words.next()?.parse().ok()?).copied().flatten()))
        }))
        .collect();
        // The table says nothing of what follows the blocks.
        positions.extend(generation.parts.out_of_line_code.map(|end| (end, None)));
        Self { generation, positions }
    }

    pub fn at(&self, address: i64) -> Option<Position> {
        *self.positions.range(..=address).next_back()?.1
    }
}

pub fn lines(trace: &Trace, id: PhaseId) -> Result<Vec<Line>, TraceError> {
    let Disassembly { data, blocks } = serde_json::from_str(trace.json(id))?;
    let map = CodeMap::new(trace);
    let mut headings: BTreeMap<i64, Vec<String>> = BTreeMap::new();
    for (block, address) in blocks {
        headings.entry(address).or_default().push(format!("B{block}"));
    }
    let Parts { out_of_line_code, deoptimization_exits, pools } = map.generation.parts;
    let parts = [
        (out_of_line_code, "Out-of-line code"),
        (deoptimization_exits, "Deoptimization exits"),
        (pools, "Padding and pools"),
    ];
    // An empty part starts where the next does, and gives way to it.
    headings.extend(parts.into_iter().filter_map(|(at, name)| Some((at?, vec![name.to_owned()]))));

    let (mut lines, mut in_code) = (Vec::new(), false);
    let mut rows = data.lines().peekable();
    while let Some(row) = rows.next() {
        in_code = row.starts_with("Instructions (") || in_code && !row.is_empty();
        let Some((address, text)) = instruction(row).filter(|_| in_code) else {
            let is_heading = row.ends_with([')', ':']) && row.starts_with(char::is_uppercase);
            let text = if in_code && !is_heading { comment(row) } else { row.to_owned() };
            lines.push(Line { is_heading, ..Line::plain(text) });
            continue;
        };
        lines.extend(headings.remove(&address).map(|names| Line::heading(names.join(", "))));
        let exit = || {
            let script_offset = hex_after(row, "script offset '")?;
            Some(Position { script_offset, inlining_id: hex_after(rows.peek()?, "inlining id '")? })
        };
        let position = { exit }().or_else(|| map.at(address));
        lines.push(Line { position, ..Line::plain(text) });
    }
    Ok(lines)
}

/// Its offset, and the row without the address and the bytes.
fn instruction(row: &str) -> Option<(i64, String)> {
    let (_, rest) = row.split_once(' ').filter(|(address, _)| !address.is_empty())?;
    let (offset, rest) = rest.trim_start().split_once(' ')?;
    let (_, text) = rest.trim_start().split_once(' ')?;
    Some((i64::from_str_radix(offset, 16).ok()?, format!("{offset:>6}  {}", text.trim_start())))
}

fn comment(row: &str) -> String {
    format!("{:12}{}", "", row.trim_start())
}

/// V8 prints these in hexadecimal, and -1 as `ffffffff`.
fn hex_after(row: &str, label: &str) -> Option<i32> {
    let (digits, _) = row.split_once(label)?.1.split_once('\'')?;
    u64::from_str_radix(digits, 16).ok().map(|value| value as i32)
}
