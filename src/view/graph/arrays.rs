//! The graph and its drawings as tables of integers, which cross to the page in one copy each.
//!
//! The page's graph model reads them, and names the columns again.

use js_sys::Int32Array;
use serde::{Serialize, Serializer};
use tsify::Tsify;

use super::diagram::phi_registers;
use crate::analysis::Analysis;
use crate::bytecode::{Function, Register};
use crate::graph::{Graph, NodeId};
use crate::layout::{Diagram, Drawing, Frame, Rect, Shape};
use crate::trace::graph::GraphTrace;

/// Rows of equal length, end to end.
#[derive(Default, Tsify)]
#[tsify(type = "Int32Array")]
pub struct PackedRows(Vec<i32>);

impl Serialize for PackedRows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_wasm_bindgen::preserve::serialize(&Int32Array::from(&self.0[..]), serializer)
    }
}

impl PackedRows {
    pub(super) fn push(&mut self, row: &[i32]) {
        self.0.extend_from_slice(row);
    }

    fn push_rect(&mut self, rect: Rect) {
        self.push(&[rect.x, rect.y, rect.width, rect.height]);
    }
}

/// What every view of the graph shares.
#[derive(Default, Serialize, Tsify)]
pub struct GraphNodes {
    /// A line for each node: its opcode, detail, register (for a phi) and name, with tabs between.
    /// Then come its uncut detail, if that differs, and the variables that it is the value of.
    text: String,
    /// Family, is inline, is reached by `End`, step, line, input count, use count.
    nodes: PackedRows,
    /// For each node in turn: source, kind, step, is written in the node's row.
    inputs: PackedRows,
    /// For each node in turn: user, index among its inputs.
    uses: PackedRows,
}

/// Where a node came from.
#[derive(Default)]
pub struct Provenance {
    pub step: usize,
    /// 0 if no bytecode made it.
    pub line: u32,
    pub stands_for: Option<Register>,
}

impl GraphNodes {
    /// `edge_step` is the step at which a node gets the input with an index.
    pub fn new(
        diagram: &Diagram,
        provenance: &dyn Fn(NodeId) -> Provenance,
        edge_step: &dyn Fn(NodeId, usize) -> usize,
    ) -> Self {
        let mut this = Self::default();
        for (id, node) in diagram.nodes.iter_enumerated() {
            let Provenance { step, line, stands_for } = provenance(id);
            let register = stands_for.map(|register| register.to_string()).unwrap_or_default();
            let line_of_text =
                [&*node.opcode, "\t", &node.detail, "\t", &register, "\t", &node.name];
            this.text.extend(line_of_text);
            this.text.extend(["\t", diagram.uncut.get(&id).map_or("", String::as_str)]);
            let variables = diagram.variables.get(&id).into_iter().flatten();
            this.text.extend(variables.flat_map(|name| ["\t", name]).chain(["\n"]));
            this.nodes.push(&[
                node.family as i32,
                node.is_inline().into(),
                node.is_reached.into(),
                step as i32,
                line as i32,
                node.inputs.len() as i32,
                diagram.uses.of(id).len() as i32,
            ]);
            for (index, input) in node.inputs.iter().enumerate() {
                let (source, step) = (input.node.raw() as i32, edge_step(id, index) as i32);
                this.inputs.push(&[source, input.kind as i32, step, input.is_written.into()]);
            }
            for edge in diagram.uses.of(id) {
                this.uses.push(&[edge.user.raw() as i32, edge.index as i32]);
            }
        }
        this
    }

    /// Of the builder's own graph.
    pub fn built(diagram: &Diagram, function: &Function, trace: &GraphTrace) -> Self {
        let registers = phi_registers(trace);
        let provenance = |id| Provenance {
            step: trace.node_step(id),
            line: trace.graph[id].origin.map_or(0, |origin| function.code[origin].line),
            stands_for: registers[id],
        };
        Self::new(diagram, &provenance, &|id, index| trace.edge_step(id, index))
    }
}

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GraphDrawing {
    width: i32,
    height: i32,
    is_excerpt: bool,
    /// For each node: x, y, width, height. All are 0 if it has no box.
    boxes: PackedRows,
    /// x, y, width, height, head node.
    blocks: PackedRows,
    /// A line for each of `blocks`.
    block_names: String,
    /// x, y, width, height, head node, the header's offset, the `JumpLoop`'s offset; -1 if unknown.
    loops: PackedRows,
    /// User, index among its inputs, tone, is a curve, is far, first point, end point.
    edges: PackedRows,
    /// x, y.
    points: PackedRows,
}

impl GraphDrawing {
    /// Of the builder's own graph.
    pub fn built(
        diagram: &Diagram,
        drawing: &Drawing,
        function: &Function,
        analysis: &Analysis,
        graph: &Graph,
    ) -> Self {
        Self::new(diagram, drawing, &|head| {
            let found = &analysis.loops.all[analysis.loops.headed_by(graph[head].origin?)?];
            Some([found.header, found.end].map(|id| function.offset_of(id).raw() as i32))
        })
    }

    /// `loop_offsets` gives the offsets of a loop's header and `JumpLoop`, from its head node.
    pub fn new(
        diagram: &Diagram,
        drawing: &Drawing,
        loop_offsets: &dyn Fn(NodeId) -> Option<[i32; 2]>,
    ) -> Self {
        let Drawing { width, height, is_excerpt, .. } = *drawing;
        let mut this = Self { width, height, is_excerpt, ..Self::default() };
        for rect in &drawing.boxes {
            this.boxes.push_rect(rect.unwrap_or_default());
        }
        for &Frame { block, head, rect } in &drawing.blocks {
            this.block_names.extend([&diagram.groups[block].name, "\n"]);
            this.blocks.push_rect(rect);
            this.blocks.push(&[head.raw() as i32]);
        }
        for &Frame { head, rect, .. } in &drawing.loops {
            let [header, jump] = loop_offsets(head).unwrap_or([-1; 2]);
            this.loops.push_rect(rect);
            this.loops.push(&[head.raw() as i32, header, jump]);
        }
        for edge in &drawing.edges {
            this.edges.push(&[
                edge.user.raw() as i32,
                edge.index as i32,
                diagram.tone(edge.user, edge.index as usize) as i32,
                (edge.shape != Shape::Route).into(),
                (edge.shape == Shape::FarCurve).into(),
                edge.points.start as i32,
                edge.points.end as i32,
            ]);
        }
        for point in &drawing.points {
            this.points.push(&[point.x, point.y]);
        }
        this
    }
}
