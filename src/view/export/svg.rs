//! A drawing as a standalone SVG file: no script, no font and no link, and dark text on white.

#[cfg(test)]
mod tests;

use std::fmt::{self, Display, Formatter};

use super::dot::fill;
use crate::graph::{Family, NodeId};
use crate::layout::text::{NAME_ROOM, WRITTEN_OPERANDS};
use crate::layout::{Diagram, Drawing, Edge, GraphProjection, Point, Rect, Shape, Tone, Wording};

const STYLE: &str = "\
text{font:12px Menlo,Consolas,'DejaVu Sans Mono','Liberation Mono',monospace;fill:#1b2230}\
.id,.quiet,.quiet .op{fill:#566071}.op{font-weight:600}.quiet .op{font-weight:400}\
.detail{fill:#176b39}.operand{fill:#1f58c7}.name{text-anchor:end;fill:#566071}\
.variable{text-anchor:end;font-size:10.5px;fill:#7337b8}\
.title{fill:#566071;fill-opacity:.11}\
.box{stroke:#b9c0cb}.loop{fill:#7337b8;fill-opacity:.06;stroke:#7337b8;stroke-opacity:.4}\
.edge{fill:none;stroke-width:1.3;stroke-linejoin:round}.far{opacity:.15}";

pub fn write(diagram: &Diagram, projection: GraphProjection) -> String {
    Svg { diagram, drawing: diagram.draw(projection) }.to_string()
}

struct Svg<'a> {
    diagram: &'a Diagram,
    drawing: Drawing,
}

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Drawing { width, height, .. } = self.drawing;
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}""#)?;
        writeln!(f, r#" viewBox="0 0 {width} {height}">"#)?;
        writeln!(f, "<title>{}</title>", Escaped(&self.diagram.title))?;
        writeln!(f, "<style>{STYLE}</style>")?;
        for tone in Tone::ALL {
            write!(f, r#"<marker id="tip{}" refX="5" refY="2.5" orient="auto""#, tone as u8)?;
            write!(f, r#" markerWidth="5" markerHeight="5">"#)?;
            writeln!(f, r#"<path d="M0 0 5 2.5 0 5z" fill="{}"/></marker>"#, tone.colour())?;
        }
        writeln!(f, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;

        for frame in &self.drawing.loops {
            writeln!(f, r#"<rect class="loop" {} rx="10"/>"#, Bounds(frame.rect))?;
        }
        for edge in &self.drawing.edges {
            self.edge(f, edge)?;
        }
        for frame in &self.drawing.blocks {
            let (x, y) = (frame.rect.right() - 8, frame.rect.y + 16);
            writeln!(f, r##"<rect class="box" {} rx="5" fill="#fff"/>"##, Bounds(frame.rect))?;
            let title = self.drawing.boxes[frame.head].unwrap_or_default();
            writeln!(f, r#"<rect class="title" {} rx="5"/>"#, Bounds(title))?;
            let name = Escaped(&self.diagram.groups[frame.block].name);
            writeln!(f, r#"<text class="name" x="{x}" y="{y}">{name}</text>"#)?;
        }
        for (id, rect) in self.drawing.boxes.iter_enumerated() {
            if let Some(rect) = *rect {
                self.node(f, id, rect)?;
            }
        }
        writeln!(f, "</svg>")
    }
}

impl Svg<'_> {
    fn edge(&self, f: &mut Formatter, edge: &Edge) -> fmt::Result {
        let tone = self.diagram.tone(edge.user, edge.index as usize);
        let far = if edge.shape == Shape::FarCurve { " far" } else { "" };
        write!(f, r#"<path class="edge{far}" stroke="{}""#, tone.colour())?;
        if tone.is_dashed() {
            write!(f, r#" stroke-dasharray="5 3""#)?;
        }
        write!(f, r#" marker-end="url(#tip{})" d=""#, tone as u8)?;
        for (index, Point { x, y }) in self.drawing.points_of(edge).iter().enumerate() {
            let command = match (index, edge.shape) {
                (0, _) => 'M',
                (1, Shape::Curve | Shape::FarCurve) => 'C',
                _ => ' ',
            };
            write!(f, "{command}{x} {y}")?;
        }
        writeln!(f, r#""/>"#)
    }

    fn node(&self, f: &mut Formatter, id: NodeId, rect: Rect) -> fmt::Result {
        let node = &self.diagram[id];
        let (name, family) = (Escaped(&node.name), node.family);
        let is_row = !self.drawing.blocks.is_empty();
        if !is_row {
            writeln!(f, r#"<rect class="box" {} rx="5" fill="{}"/>"#, Bounds(rect), fill(family))?;
        }
        let class = if family == Family::State { r#" class="quiet""# } else { "" };
        let (x, y) = (rect.x + 8, rect.y + rect.height / 2 + 4);
        if let Wording::Whole(text) = &node.wording {
            return writeln!(f, r#"<text x="{x}" y="{y}">{}</text>"#, Escaped(text));
        }
        write!(f, r#"<text{class} x="{x}" y="{y}"><tspan class="id">{name}</tspan>"#)?;
        if !node.is_inline() {
            write!(f, r#" <tspan class="op">{}</tspan>"#, Escaped(&node.opcode))?;
        }
        if !node.detail.is_empty() {
            write!(f, r#" <tspan class="detail">{}</tspan>"#, Escaped(&node.detail))?;
        }
        let written = if is_row { WRITTEN_OPERANDS + 1 } else { 0 };
        for (position, input) in node.operands().take(written).enumerate() {
            f.write_str(if position == 0 { " " } else { ", " })?;
            match &self.diagram[input] {
                _ if position == WRITTEN_OPERANDS => f.write_str("…")?,
                input if input.is_inline() => Escaped(&input.detail).fmt(f)?,
                input => write!(f, r#"<tspan class="operand">{}</tspan>"#, Escaped(&input.name))?,
            }
        }
        writeln!(f, "</text>")?;
        if let Some(variable) = self.diagram.variable_of(id) {
            let is_head = is_row && self.diagram.blocks[self.diagram.homes[id]].head == id;
            let x = rect.right() - if is_head { NAME_ROOM } else { 8 };
            writeln!(f, r#"<text class="variable" x="{x}" y="{y}">{}</text>"#, Escaped(&variable))?;
        }
        Ok(())
    }
}

struct Bounds(Rect);

impl Display for Bounds {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Rect { x, y, width, height } = self.0;
        write!(f, r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
    }
}

/// Character data. XML has no way to write most control characters, nor U+FFFE and U+FFFF.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|char| match char {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => f.write_str("\u{fffd}"),
            _ => write!(f, "{char}"),
        })
    }
}
