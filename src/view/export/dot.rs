//! The graph for Graphviz: the nodes that `End` reaches, with edges from input to user.

#[cfg(test)]
pub mod tests;

use std::fmt::{self, Display};

use crate::graph::{EdgeKind, Family};
use crate::layout::{Diagram, Role, Tone};

pub fn write(diagram: &Diagram) -> String {
    Dot(diagram).to_string()
}

struct Dot<'a>(&'a Diagram);

impl Display for Dot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let diagram = self.0;
        let nodes = || diagram.nodes.iter_enumerated().filter(|(_, node)| node.is_reached);

        writeln!(f, "digraph {} {{", Quoted(&diagram.title))?;
        writeln!(
            f,
            "  node [shape=box, style=\"rounded,filled\", fontname=monospace, height=0.3]"
        )?;
        writeln!(f, "  edge [arrowsize=0.6]")?;
        for (id, node) in nodes() {
            let label = format!("{} {} {}", node.name, node.opcode, node.detail);
            let fill = fill(node.family);
            writeln!(f, "  {id} [label={}, fillcolor=\"{fill}\"]", Quoted(label.trim_end()))?;
        }
        for (id, node) in nodes() {
            for (index, (kind, input)) in node.edges().enumerate() {
                let tone = diagram.tone(id, index);
                write!(f, "  {input} -> {id} [color=\"{}\"", tone.colour())?;
                if tone.is_dashed() {
                    write!(f, ", style=dashed")?;
                }
                if matches!(tone, Tone::Control | Tone::Back) {
                    write!(f, ", penwidth=2")?;
                }
                // A back edge must not decide which end is drawn higher.
                let is_carried = node.role == Role::Phi && kind != EdgeKind::Control && index > 0;
                if tone == Tone::Back || (is_carried && diagram.homes[input] >= diagram.homes[id]) {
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
