//! The finished graph as a list of nodes.

use std::fmt;

use serde::Serialize;
use tsify::Tsify;

use crate::bytecode::Function;
use crate::graph::{self, Graph};
use crate::view::mirror;

/// The nodes that End reaches, in order of creation.
#[derive(Clone, Debug, Serialize, Tsify)]
#[non_exhaustive]
pub struct GraphReport {
    pub end: u32,
    pub nodes: Vec<GraphNode>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[non_exhaustive]
pub struct GraphNode {
    pub id: u32,
    pub opcode: &'static str,
    /// The opcode with its parameters, as V8 prints them.
    pub title: String,
    /// The same without V8's escapes, for the text format.
    #[serde(skip)]
    readable: String,
    pub inputs: Vec<(EdgeKind, u32)>,
    /// Of the bytecode that made it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<u32>,
}

mirror! {
    #[derive(Hash)]
    #[serde(rename_all = "kebab-case")]
    pub enum EdgeKind for graph::EdgeKind { Value, Context, FrameState, Effect, Control }
}

impl EdgeKind {
    /// As in V8's traces.
    pub fn name(self) -> &'static str {
        graph::EdgeKind::from(self).name()
    }
}

impl GraphReport {
    pub(crate) fn new(function: &Function, graph: &Graph) -> Self {
        let reachable = graph.reachable();
        let nodes = graph.nodes.iter_enumerated().filter(|(id, _)| reachable[*id]);
        let nodes = nodes.map(|(id, node)| GraphNode {
            id: id.raw(),
            opcode: graph.opcode(id),
            title: graph.traced_title(id),
            readable: graph.title(id),
            inputs: node.edges().map(|(kind, input)| (kind.into(), input.raw())).collect(),
            offset: node.origin.map(|at| function.code[at].offset.raw()),
        });
        Self { end: graph.end.raw(), nodes: nodes.collect() }
    }
}

/// One line a node: `@9  n25 JSAdd[…](n2, n24)  context n7  effect n23  control n12`.
impl fmt::Display for GraphReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for node in &self.nodes {
            let origin = node.offset.map(|offset| format!("@{offset}")).unwrap_or_default();
            write!(
                f,
                "{origin:>6}  n{} {}",
                node.id,
                node.readable.replace(char::is_control, " ")
            )?;
            for group in node.inputs.chunk_by(|a, b| a.0 == b.0) {
                let ids: Vec<_> = group.iter().map(|(_, id)| format!("n{id}")).collect();
                match group[0].0 {
                    EdgeKind::Value => write!(f, "({})", ids.join(", "))?,
                    kind => write!(f, "  {} {}", kind.name(), ids.join(", "))?,
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
