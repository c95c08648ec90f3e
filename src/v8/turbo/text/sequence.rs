//! Instruction sequences, written as V8's own `--trace-turbo-graph` writes them, only shorter.
//!
//! ```text
//! B3 ← B1, B2 → B5, B4
//!         move rcx ← stack:-2
//!     12  X64Test && deoptimize if equal  rcx, #1
//! ```

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;

use super::Line;
use super::machine::{Addresses, CodeGeneration, CodeMap};
use crate::v8::turbo::graph::Number;
use crate::v8::turbo::{PhaseId, Trace, TraceError};

#[derive(Deserialize)]
struct Sequence {
    blocks: Vec<Block>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Block {
    id: u32,
    deferred: bool,
    loop_end: Option<u32>,
    predecessors: Vec<u32>,
    successors: Vec<u32>,
    phis: Vec<Phi>,
    instructions: Vec<Instruction>,
}

#[derive(Deserialize)]
struct Phi {
    output: Operand,
    operands: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Instruction {
    id: u32,
    opcode: String,
    flags: String,
    /// Two sets of parallel moves, each a destination and a source.
    gaps: Vec<Vec<(Operand, Operand)>>,
    outputs: Vec<Operand>,
    inputs: Vec<Operand>,
    temps: Vec<Operand>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Operand {
    r#type: String,
    text: String,
    tooltip: String,
}

/// Only a sea of nodes records which instructions each node became.
#[derive(Default, Deserialize)]
struct Selection {
    #[serde(rename = "nodeIdToInstructionRange", default)]
    nodes: BTreeMap<Number, (u32, u32)>,
}

pub fn instructions(trace: &Trace, id: PhaseId) -> Result<Vec<Line>, TraceError> {
    let Sequence { blocks } = serde_json::from_str(trace.json(id))?;
    let (code, graph) = (CodeMap::new(trace), trace.last_graph(id));
    let selection = trace.phases[..id].position(|phase| phase.r#type == "instructions");
    let selection: Selection =
        selection.and_then(|at| serde_json::from_str(trace.json(at)).ok()).unwrap_or_default();
    let selected_for: BTreeMap<u32, (u32, Number)> = (selection.nodes.into_iter())
        .filter(|(_, (start, end))| start < end)
        .map(|(node, (start, end))| (start, (end, node)))
        .collect();

    let mut lines = Vec::new();
    for block in blocks {
        lines.push(Line::heading(block.to_string()));
        for Phi { output, operands } in &block.phis {
            lines.push(Line::plain(format!("{:8}{output} = phi {}", "", operands.join(", "))));
        }
        for instruction in &block.instructions {
            for moves in instruction.gaps.iter().filter(|moves| !moves.is_empty()) {
                let moves: Vec<_> =
                    moves.iter().map(|(to, from)| format!("{to} ← {from}")).collect();
                lines.push(Line::plain(format!("{:8}move {}", "", moves.join(", "))));
            }
            let range = selected_for.range(..=instruction.id).next_back();
            let node = range.and_then(|(_, &(end, node))| (instruction.id < end).then_some(node));
            let position = match node {
                Some(node) => graph.and_then(|graph| graph.position_of(node)),
                // These make no code of their own, so their address is their neighbour's.
                None if matches!(instruction.opcode.as_str(), "ArchNop" | "ArchJmp") => None,
                None => code
                    .generation
                    .instructions
                    .get(&instruction.id)
                    .and_then(|at| code.at(at.arch)),
            };
            lines.push(Line { node, position, ..Line::plain(instruction.to_string()) });
        }
    }
    Ok(lines)
}

/// The tables that lead from nodes to instructions, and from instructions to machine code.
pub fn tables(trace: &Trace, id: PhaseId) -> Result<Vec<Line>, TraceError> {
    let Selection { nodes } = serde_json::from_str(trace.json(id))?;
    let CodeGeneration { instructions, .. } = serde_json::from_str(trace.json(id))?;
    let (code, graph) = (CodeMap::new(trace), trace.last_graph(id));
    let mut selected: Vec<_> = nodes.into_iter().filter(|(_, (start, end))| start < end).collect();
    selected.sort_by_key(|&(_, range)| range);

    let mut lines = Vec::new();
    for (number, (start, end)) in selected {
        let node = graph.and_then(|graph| Some(&graph.nodes[graph.find(number)?]));
        let opcode = node.map_or("", |node| &node.opcode);
        let text = match end - start {
            1 => format!("instruction {start} is for #{number} {opcode}"),
            _ => format!("instructions {start} to {} are for #{number} {opcode}", end - 1),
        };
        lines.push(Line {
            node: Some(number),
            position: node.and_then(|it| it.position),
            ..Line::plain(text)
        });
    }
    for (instruction, Addresses { gap, arch }) in
        instructions.into_iter().filter(|(_, at)| at.gap >= 0)
    {
        let moves =
            if gap < arch { format!(", after its moves at {gap:#x}") } else { String::new() };
        let text = format!("instruction {instruction} is at {arch:#x}{moves}");
        lines.push(Line { position: code.at(arch), ..Line::plain(text) });
    }
    Ok(lines)
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "B{}", self.id)?;
        f.write_str(if self.loop_end.is_some() { " (loop)" } else { "" })?;
        f.write_str(if self.deferred { " (deferred)" } else { "" })?;
        list(f, " ← ", self.predecessors.iter().map(|id| format!("B{id}")), "")?;
        list(f, " → ", self.successors.iter().map(|id| format!("B{id}")), "")
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:>6}  ", self.id)?;
        list(f, "", self.outputs.iter(), " = ")?;
        write!(f, "{}{}", self.opcode, self.flags)?;
        list(f, "  ", self.inputs.iter(), "")?;
        list(f, "  temps ", self.temps.iter(), "")
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { r#type, text, tooltip } = self;
        let value = tooltip.split_once(' ').filter(|(address, _)| address.starts_with("0x"));
        let value = value.map_or(tooltip.as_str(), |(_, object)| object);
        match (r#type.as_str(), tooltip.strip_prefix("RPO")) {
            ("immediate", Some(block)) => write!(f, "B{block}"),
            ("immediate", _) if !value.is_empty() => f.write_str(value),
            ("constant", _) if !value.is_empty() => write!(f, "{text}({value})"),
            ("unallocated", _) => match tooltip.split_once(": ") {
                Some((policy, place)) if policy.starts_with("FIXED") => {
                    write!(
                        f,
                        "{text}({}{place})",
                        if policy == "FIXED_SLOT" { "stack:" } else { "" }
                    )
                }
                _ => f.write_str(text),
            },
            _ => f.write_str(text),
        }
    }
}

/// Writes nothing for an empty list.
fn list(
    f: &mut fmt::Formatter,
    before: &str,
    items: impl Iterator<Item = impl ToString>,
    after: &str,
) -> fmt::Result {
    let items: Vec<_> = items.map(|item| item.to_string()).collect();
    if items.is_empty() { Ok(()) } else { write!(f, "{before}{}{after}", items.join(", ")) }
}
