//! The plain view as it crosses to the page.

use serde::Serialize;
use tsify::Tsify;

use super::Plain;
use crate::analysis::Analysis;
use crate::bytecode::Function;
use crate::graph::NodeId;
use crate::trace::graph::GraphTrace;
use crate::view::graph::arrays::{GraphDrawing, GraphNodes, PackedRows, Provenance};

#[derive(Serialize, Tsify)]
pub struct PlainGraph {
    graph: GraphNodes,
    drawing: GraphDrawing,
    /// A line for each node: the texts of its row's pieces, with tabs between.
    text: String,
    /// For each node: piece count, the node whose value it has, the one that it is folded into or -1.
    rows: PackedRows,
    /// For each node in turn: look, node, step, the input that it arrives with or -1.
    pieces: PackedRows,
}

impl PlainGraph {
    pub fn new(
        plain: &Plain,
        function: &Function,
        analysis: &Analysis,
        trace: &GraphTrace,
    ) -> Self {
        let Plain { diagram, values, folded_into, .. } = plain;
        let provenance = |id: NodeId| Provenance {
            step: trace.node_step(id),
            line: trace.graph[id].origin.map_or(0, |origin| function.code[origin].line),
            stands_for: None,
        };
        // Only joins and phis gain inputs, and theirs keep their indexes.
        let graph = GraphNodes::new(diagram, &provenance, &|id, index| trace.edge_step(id, index));
        let drawing = GraphDrawing::built(diagram, &plain.draw(), function, analysis, &trace.graph);

        let (mut text, mut rows, mut pieces) =
            (String::new(), PackedRows::default(), PackedRows::default());
        for (id, row) in plain.rows.iter_enumerated() {
            let user = folded_into[id].map_or(-1, |user| user.raw() as i32);
            rows.push(&[row.len() as i32, values[id].raw() as i32, user]);
            for piece in row {
                let step = piece.input.map_or(0, |index| trace.edge_step(id, index));
                let input = piece.input.map_or(-1, |index| index as i32);
                pieces.push(&[piece.look as i32, piece.node.raw() as i32, step as i32, input]);
                text.extend([&piece.text[..], "\t"]);
            }
            text.push('\n');
        }
        Self { graph, drawing, text, rows, pieces }
    }
}
