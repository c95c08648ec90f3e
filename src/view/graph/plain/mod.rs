//! The builder's graph as textbook SSA: the same nodes and blocks, in other words.
//!
//! ```text
//! n24 Phi 0, n61                    i₁ = φ(0, i₂)
//! n39 Checkpoint
//! n41 JSLoadProperty a, n24
//! n44 JSMultiply n41, 2             t₃ = a[i₁] * 2
//! ```
//!
//! 1. [`values`] sees through the nodes that only pass a value on.
//! 2. [`phrases`] words each node that computes or decides something. The rest get no row.
//! 3. [`rows`] folds a temporary into the next row if that is its only use, and [`naming`] names
//!    each value after the variable that first holds it.
//!
//! The result is a [`Diagram`] with the same node ids, so steps, selections and overlays carry over.

mod dominance;
mod naming;
mod packed;
mod phrases;
mod rows;
mod sets;
mod step;
mod terms;
#[cfg(test)]
mod tests;
mod values;

pub use dominance::BlockDominance;
use index_vec::{IndexVec, index_vec};
pub use packed::PlainGraph;
pub use sets::BlockSets;
use smallvec::SmallVec;

use crate::bytecode::Function;
use crate::graph::{EdgeKind, NodeId, Operator, Uses};
use crate::layout::{Diagram, Drawing, GraphProjection, Input, Wording};
use crate::trace::graph::GraphTrace;
use crate::view::names::Names;

/// In pixels, at the right of a row, for the value that a run gives it.
const VALUE_ROOM: i32 = 64;

pub struct Plain {
    pub diagram: Diagram,
    /// The node whose value each node has. For most, that is the node itself.
    values: IndexVec<NodeId, NodeId>,
    /// `i₁`, a parameter's name or a constant. Empty if nothing refers to the node.
    names: IndexVec<NodeId, String>,
    /// Empty for a node with no row.
    rows: IndexVec<NodeId, Vec<Piece>>,
    /// The node that takes this one's row over, once it is built.
    folded_into: IndexVec<NodeId, Option<NodeId>>,
}

#[derive(Clone)]
struct Piece {
    text: String,
    look: Look,
    /// The operand that it names, or else the node that it helps to word.
    node: NodeId,
    /// For a join or a phi, the input that it arrives with.
    input: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    Words,
    Definition,
    /// A value that has a name. Past the end of a long list it has no text.
    Operand,
    Constant,
    Remark,
}

impl Plain {
    pub fn new(function: &Function, trace: &GraphTrace, names: &Names) -> Self {
        let graph = &trace.graph;
        let mut diagram = super::diagram(function, graph, names);
        for (block, group) in diagram.blocks.iter().zip(&mut diagram.groups) {
            // A node that nothing uses may have been hoisted into a block that had ended.
            let ends = |&id: &NodeId| id == block.tail && block.successors.len() > 1;
            group.residents[1..].sort_by_key(ends);
        }
        let values = values::see_through(trace);
        let variables = naming::Variables::new(function, trace, names, &values);
        let wording = phrases::Phrases::new(function, graph, &diagram, &values, &variables);
        let rows::Rows { names, rows, folded_into } = rows::Rows::new(&wording, trace);
        let mut this = Self { diagram, values, names, rows, folded_into };
        this.reword_diagram(trace);
        this
    }

    /// A folded node shares the box of the row that it ends up in.
    pub fn draw(&self) -> Drawing {
        let mut drawing = self.diagram.draw(GraphProjection::Blocks);
        for (id, user) in self.folded_into.iter_enumerated().rev() {
            if let Some(user) = *user {
                drawing.boxes[id] = drawing.boxes[user];
            }
        }
        drawing
    }

    /// The finished graph has a row that is this node's own.
    fn has_row(&self, id: NodeId) -> bool {
        !self.rows[id].is_empty() && self.folded_into[id].is_none()
    }

    /// A row, less the inputs that come after `step`.
    fn text_at(&self, trace: &GraphTrace, id: NodeId, step: usize) -> String {
        let has_come = |it: &&Piece| it.input.is_none_or(|at| trace.edge_step(id, at) <= step);
        self.rows[id].iter().filter(has_come).map(|piece| &piece.text[..]).collect()
    }

    /// The values that a row reads, in order.
    fn operands(&self, id: NodeId) -> impl Iterator<Item = &Piece> {
        self.rows[id].iter().filter(|it| matches!(it.look, Look::Operand | Look::Constant))
    }

    /// Leaves each node the edges that its row shows, and each head its control inputs.
    fn reword_diagram(&mut self, trace: &GraphTrace) {
        let mut folded = index_vec![None; self.rows.len()];
        for (id, user) in self.folded_into.iter_enumerated() {
            user.iter().for_each(|&user| folded[user] = Some(id));
        }
        for id in self.rows.indices() {
            let value = |node, is_written| Input { node, kind: EdgeKind::Value, is_written };
            let mut inputs: SmallVec<_> =
                self.operands(id).map(|it| value(it.node, true)).collect();
            inputs.extend(folded[id].map(|node| value(node, false)));
            if self.diagram.blocks[self.diagram.homes[id]].head == id {
                inputs.extend(self.diagram[id].inputs.iter().copied().filter(is_control));
            }
            let wording = match self.has_row(id) {
                true => Wording::Whole(self.text_at(trace, id, usize::MAX)),
                false => Wording::Omitted,
            };
            let is_named = !self.names[id].is_empty() || !self.rows[id].is_empty();
            let node = &mut self.diagram.nodes[id];
            (node.inputs, node.wording) = (inputs, wording);
            node.tags_width = if trace.graph[id].traits.gives_value() { VALUE_ROOM } else { 0 };
            if is_named {
                node.name.clone_from(&self.names[id]);
            }
        }
        let inputs = self.diagram.nodes.iter().map(|node| node.inputs.iter().map(|it| it.node));
        self.diagram.uses = Uses::new(inputs);
    }
}

fn is_control(input: &Input) -> bool {
    input.kind == EdgeKind::Control
}

fn is_constant(operator: Operator) -> bool {
    matches!(operator, Operator::NumberConstant | Operator::HeapConstant)
}
