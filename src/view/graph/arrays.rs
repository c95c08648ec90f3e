//! The graph and its drawings as tables of integers, which cross to the page in one copy each.
//!
//! `www/src/tabs/graph/model/` reads them, and names the columns again.

use index_vec::index_vec;
use js_sys::Int32Array;
use serde::{Serialize, Serializer};
use tsify::Tsify;

use crate::analysis::Analysis;
use crate::bytecode::Function;
use crate::graph::{Graph, Operator};
use crate::layout::text::{is_inline, operands};
use crate::layout::{Drawing, Frame, Layout, Rect, Shape};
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
    fn push(&mut self, row: &[i32]) {
        self.0.extend_from_slice(row);
    }

    fn push_rect(&mut self, rect: Rect) {
        self.push(&[rect.x, rect.y, rect.width, rect.height]);
    }
}

/// What every view of the graph shares.
#[derive(Default, Serialize, Tsify)]
pub struct GraphNodes {
    /// A line for each node: its opcode, its detail and, for a phi, its register, with tabs between.
    text: String,
    /// Family, is inline, is reached by `End`, step, line, input count, use count.
    nodes: PackedRows,
    /// For each node in turn: source, kind, step, is written in the node's row.
    inputs: PackedRows,
    /// For each node in turn: user, index among its inputs.
    uses: PackedRows,
}

impl GraphNodes {
    pub fn new(function: &Function, trace: &GraphTrace, layout: &Layout) -> Self {
        let graph = &trace.graph;
        let reachable = graph.reachable();
        let mut registers = index_vec![None; graph.nodes.len()];
        for (register, id) in trace.first_bindings() {
            if graph[id].operator == Operator::Phi {
                registers[id] = Some(register);
            }
        }
        let mut this = Self::default();
        for (id, node) in graph.nodes.iter_enumerated() {
            let register = registers[id].map(|register| register.to_string()).unwrap_or_default();
            this.text.extend([
                graph.opcode(id),
                "\t",
                layout.labels.detail(id),
                "\t",
                &register,
                "\n",
            ]);
            this.nodes.push(&[
                node.operator.family() as i32,
                is_inline(node).into(),
                reachable[id].into(),
                trace.node_step(id) as i32,
                node.origin.map_or(0, |origin| function.code[origin].line as i32),
                node.inputs.len() as i32,
                layout.uses.of(id).len() as i32,
            ]);
            let mut written = operands(graph, id).peekable();
            for (index, (kind, input)) in node.edges().enumerate() {
                let is_written = written.next_if_eq(&index).is_some();
                let step = trace.edge_step(id, index) as i32;
                this.inputs.push(&[input.raw() as i32, kind as i32, step, is_written.into()]);
            }
            for edge in layout.uses.of(id) {
                this.uses.push(&[edge.user.raw() as i32, edge.index as i32]);
            }
        }
        this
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
    /// x, y, width, height, head node, the header's offset, the `JumpLoop`'s offset.
    loops: PackedRows,
    /// User, index among its inputs, tone, is a curve, is far, first point, end point.
    edges: PackedRows,
    /// x, y.
    points: PackedRows,
}

impl GraphDrawing {
    pub fn new(
        function: &Function,
        analysis: &Analysis,
        graph: &Graph,
        layout: &Layout,
        drawing: &Drawing,
    ) -> Self {
        let Drawing { width, height, is_excerpt, .. } = *drawing;
        let mut this = Self { width, height, is_excerpt, ..Self::default() };
        for rect in &drawing.boxes {
            this.boxes.push_rect(rect.unwrap_or_default());
        }
        for &Frame { head, rect, .. } in &drawing.blocks {
            this.blocks.push_rect(rect);
            this.blocks.push(&[head.raw() as i32]);
        }
        for &Frame { head, rect, .. } in &drawing.loops {
            let found = graph[head].origin.and_then(|header| analysis.loops.headed_by(header));
            let bytecode = &analysis.loops.all[found.expect("a Loop is made at a loop's header")];
            let [header, jump] = [bytecode.header, bytecode.end].map(|id| function.offset_of(id));
            this.loops.push_rect(rect);
            this.loops.push(&[head.raw() as i32, header.raw() as i32, jump.raw() as i32]);
        }
        for edge in &drawing.edges {
            this.edges.push(&[
                edge.user.raw() as i32,
                edge.index as i32,
                layout.tone(graph, edge.user, edge.index as usize) as i32,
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
