//! What the command prints about a trace.

use std::fmt;

use serde::Serialize;

use super::purposes::short_name;
use crate::graph::EdgeKind;
use crate::v8::turbo::graph::{Block, PhaseGraph};
use crate::v8::turbo::text::Line;
use crate::v8::turbo::{BUILDER_PHASE, PhaseId, Trace};

#[derive(Serialize)]
pub struct PhaseReport<'a> {
    index: u32,
    name: &'a str,
    r#type: &'a str,
    /// All that the file lists, which in a sea of nodes includes dead ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    live: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl<'a> PhaseReport<'a> {
    pub fn new(trace: &'a Trace, id: PhaseId) -> Self {
        let phase = &trace.phases[id];
        let graph = phase.is_graph().then(|| trace.graph(id));
        let read = graph.as_ref().and_then(|graph| graph.as_ref().ok());
        Self {
            index: id.raw(),
            name: &phase.name,
            r#type: &phase.r#type,
            nodes: read.map(|graph| graph.nodes.len()),
            live: read.map(|graph| graph.live().count()),
            error: graph.and_then(Result::err).map(|error| error.to_string()),
        }
    }
}

impl fmt::Display for PhaseReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{:<4} {:<44} {}",
            format!("#{}", self.index),
            short_name(self.name),
            self.r#type
        )?;
        match (self.nodes.zip(self.live), &self.error) {
            (Some((nodes, live)), _) if live < nodes => {
                write!(f, ", {nodes} nodes, {live} of them live")
            }
            (Some((nodes, _)), _) => write!(f, ", {nodes} nodes"),
            (None, Some(error)) => write!(f, ": {error}"),
            (None, None) => Ok(()),
        }
    }
}

/// The fields of our own graph's report, and what only V8 knows.
#[derive(Serialize)]
pub struct PhaseGraphReport<'a> {
    name: &'a str,
    phase: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<u32>,
    nodes: Vec<ReportedNode<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    blocks: Vec<&'a Block>,
}

#[derive(Serialize)]
struct ReportedNode<'a> {
    id: u32,
    opcode: &'a str,
    title: &'a str,
    inputs: Vec<(&'static str, u32)>,
    live: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    offset: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#type: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    block: Option<u32>,
    #[serde(skip_serializing_if = "str::is_empty")]
    reducer: &'a str,
}

impl<'a> PhaseGraphReport<'a> {
    pub fn new(trace: &'a Trace, id: PhaseId, graph: &'a PhaseGraph) -> Self {
        let nodes = graph.nodes.iter().map(|node| ReportedNode {
            id: node.number,
            opcode: &node.opcode,
            title: &node.title,
            inputs: node
                .inputs
                .iter()
                .map(|&(kind, input)| (kind.name(), graph.nodes[input].number))
                .collect(),
            live: node.is_live,
            // An inlined function's offsets are not this function's.
            offset: node
                .origin
                .offset()
                .filter(|_| node.origin.phase == BUILDER_PHASE && node.block.is_none()),
            r#type: node.r#type.as_deref(),
            block: node.block,
            reducer: &node.origin.reducer,
        });
        Self {
            name: trace.function_name(),
            phase: &trace.phases[id].name,
            end: graph.live().find(|(_, node)| node.opcode == "End").map(|(_, node)| node.number),
            nodes: nodes.collect(),
            blocks: graph.blocks.iter().collect(),
        }
    }
}

/// One line for each live node: `@29  #57 CheckedInt32Add(#18, #182)  effect #56  control #36 : Signed32`.
impl fmt::Display for PhaseGraphReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            f,
            "{}, {}",
            if self.name.is_empty() { "(anonymous)" } else { self.name },
            self.phase
        )?;
        let mut block = None;
        for node in self.nodes.iter().filter(|node| node.live) {
            if let Some(id) = node.block.filter(|&id| block.replace(id) != Some(id)) {
                writeln!(f, "B{id}")?;
            }
            let origin = node.offset.map(|offset| format!("@{offset}")).unwrap_or_default();
            write!(f, "{origin:>6}  #{} {}", node.id, node.title.replace(char::is_control, " "))?;
            for (index, group) in node.inputs.chunk_by(|a, b| a.0 == b.0).enumerate() {
                let ids: Vec<_> = group.iter().map(|(_, id)| format!("#{id}")).collect();
                match group[0].0 {
                    kind if kind == EdgeKind::Value.name() && index == 0 => {
                        write!(f, "({})", ids.join(", "))?
                    }
                    kind => write!(f, "  {kind} {}", ids.join(", "))?,
                }
            }
            node.r#type.iter().try_for_each(|name| write!(f, " : {name}"))?;
            writeln!(f)?;
        }
        Ok(())
    }
}

#[derive(Serialize)]
pub struct PhaseTextReport<'a> {
    name: &'a str,
    phase: &'a str,
    lines: Vec<String>,
}

impl<'a> PhaseTextReport<'a> {
    pub fn new(trace: &'a Trace, id: PhaseId, lines: Vec<Line>) -> Self {
        let lines = lines.into_iter().map(|line| line.text).collect();
        Self { name: trace.function_name(), phase: &trace.phases[id].name, lines }
    }
}

impl fmt::Display for PhaseTextReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}
