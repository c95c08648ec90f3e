//! The graph for Graphviz: the nodes that `End` reaches, with edges from input to user.

#[cfg(test)]
pub mod tests;

use std::fmt::{self, Display};

use crate::graph::{Family, Graph};
use crate::layout::{Layout, Tone};

pub fn write(graph: &Graph) -> String {
    Dot(graph).to_string()
}

struct Dot<'a>(&'a Graph);

impl Display for Dot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let graph = self.0;
        let layout = Layout::new(graph);
        let reachable = graph.reachable();
        let nodes = || graph.nodes.iter_enumerated().filter(|&(id, _)| reachable[id]);

        writeln!(f, "digraph {} {{", Quoted(&graph.function_name))?;
        writeln!(
            f,
            "  node [shape=box, style=\"rounded,filled\", fontname=monospace, height=0.3]"
        )?;
        writeln!(f, "  edge [arrowsize=0.6]")?;
        for (id, node) in nodes() {
            let label = format!("{id} {} {}", graph.opcode(id), layout.labels.detail(id));
            let fill = fill(node.operator.family());
            writeln!(f, "  {id} [label={}, fillcolor=\"{fill}\"]", Quoted(label.trim_end()))?;
        }
        for (id, node) in nodes() {
            for (index, &input) in node.inputs.iter().enumerate() {
                let tone = layout.tone(graph, id, index);
                write!(f, "  {input} -> {id} [color=\"{}\"", tone.colour())?;
                if tone.is_dashed() {
                    write!(f, ", style=dashed")?;
                }
                if matches!(tone, Tone::Control | Tone::Back) {
                    write!(f, ", penwidth=2")?;
                }
                // A back edge must not decide which end is drawn higher.
                if layout.placement.position(input) > layout.placement.position(id) {
                    write!(f, ", constraint=false")?;
                }
                writeln!(f, "]")?;
            }
        }
        writeln!(f, "}}")
    }
}

pub(super) fn fill(family: Family) -> &'static str {
    match family {
        Family::Control => "#eceff3",
        Family::Phi => "#f0e8fb",
        Family::Leaf | Family::State => "#ffffff",
        Family::Simplified | Family::Speculative => "#e3f5e9",
        Family::JavaScript => "#e6eefd",
    }
}

/// Graphviz reads backslash escapes and HTML entities in a string, and limits its length.
struct Quoted<'a>(&'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const LONGEST: usize = 200;
        f.write_str("\"")?;
        for char in self.0.chars().take(LONGEST) {
            match char {
                '"' | '\\' => write!(f, "\\{char}")?,
                '&' => f.write_str("&amp;")?,
                _ if char.is_control() => f.write_str(" ")?,
                _ => write!(f, "{char}")?,
            }
        }
        f.write_str("\"")
    }
}
