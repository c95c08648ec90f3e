//! The short text that a drawing shows for a node. V8's full title is left to the inspector.
//!
//! ```text
//! a row:  n38 JSLoadNamed .length a0      id, opcode, detail, operands
//! a box:  n38 JSLoadNamed .length         id, opcode, detail
//!         n2 a0                           a constant or parameter: id, detail
//! ```

use index_vec::IndexVec;

use crate::bytecode::{Constant, ConstantId, Register};
use crate::graph::{Detail, EdgeKind, Graph, HeapObject, Node, NodeId, Operator};

/// Longer names and strings are cut.
const DETAIL_COLUMNS: usize = 24;
/// A row ends in an ellipsis after this many.
pub const WRITTEN_OPERANDS: usize = 6;

/// In pixels, in a 12 px monospace font, whose characters are at most 0.605 em wide.
pub fn text_width(columns: usize) -> i32 {
    (columns as i32 * 29 + 3) / 4
}

/// A constant or parameter, which is written at its uses.
pub fn is_inline(node: &Node) -> bool {
    matches!(node.operator, Operator::Parameter | Operator::NumberConstant | Operator::HeapConstant)
}

/// A node that has no place of its own in the Blocks view.
pub fn is_folded(node: &Node) -> bool {
    is_inline(node) || is_frame_state(node)
}

/// A frame state, or a part of one.
pub fn is_frame_state(node: &Node) -> bool {
    matches!(node.operator, Operator::FrameState | Operator::StateValues)
}

/// The indexes of the inputs that a row mentions: the context of a context access, and the values
/// other than the feedback vector, which nearly every JavaScript operator takes.
pub fn operands(graph: &Graph, id: NodeId) -> impl Iterator<Item = usize> {
    let node = &graph[id];
    let is_operand = move |&(_, (kind, input)): &(usize, (EdgeKind, NodeId))| match kind {
        EdgeKind::Value => graph[input].detail != Detail::Heap(HeapObject::FeedbackVector),
        EdgeKind::Context => matches!(node.detail, Detail::ContextSlot { .. }),
        _ => false,
    };
    node.edges().enumerate().filter(is_operand).map(|(index, _)| index)
}

pub struct Labels {
    details: IndexVec<NodeId, String>,
    box_columns: IndexVec<NodeId, usize>,
}

impl Labels {
    pub fn new(graph: &Graph) -> Self {
        let details: IndexVec<NodeId, String> =
            graph.nodes.indices().map(|id| shorten(detail(graph, id))).collect();
        let box_columns = (details.iter_enumerated())
            .map(|(id, detail)| {
                let opcode = if is_inline(&graph[id]) { "" } else { graph.opcode(id) };
                let words = [opcode, detail].into_iter().filter(|word| !word.is_empty());
                id_columns(id) + words.map(|word| 1 + columns(word)).sum::<usize>()
            })
            .collect();
        Self { details, box_columns }
    }

    /// May be empty. It has no control characters.
    pub fn detail(&self, id: NodeId) -> &str {
        &self.details[id]
    }

    pub fn box_columns(&self, id: NodeId) -> usize {
        self.box_columns[id]
    }

    pub fn row_columns(&self, graph: &Graph, id: NodeId) -> usize {
        let operand = |(position, index): (usize, usize)| match graph[id].inputs[index] {
            _ if position == WRITTEN_OPERANDS => 1,
            input if is_inline(&graph[input]) => columns(&self.details[input]),
            input => id_columns(input),
        };
        let written = operands(graph, id).take(WRITTEN_OPERANDS + 1).enumerate();
        self.box_columns[id] + written.map(|at| ", ".len() + operand(at)).sum::<usize>()
    }
}

fn id_columns(id: NodeId) -> usize {
    2 + id.index().max(1).ilog10() as usize
}

/// Characters from outside the Latin, Greek and Cyrillic blocks may be twice as wide.
fn columns(text: &str) -> usize {
    text.chars().map(|char| if char < '\u{1100}' || char == '…' { 1 } else { 2 }).sum()
}

fn shorten(text: String) -> String {
    if text.len() <= DETAIL_COLUMNS && !text.contains(char::is_control) {
        return text;
    }
    let mut chars = text.chars().map(|char| if char.is_control() { '·' } else { char });
    let mut short: String = chars.by_ref().take(DETAIL_COLUMNS).collect();
    if chars.next().is_some() {
        short.pop();
        short.push('…');
    }
    short
}

fn detail(graph: &Graph, id: NodeId) -> String {
    let node = &graph[id];
    match node.detail {
        Detail::Parameter(_, Some(name)) => format!("<{}>", name.trim_start_matches('%')),
        Detail::Parameter(index, None) => Register::parameter(index as u32).to_string(),
        Detail::Heap(HeapObject::Pool(id)) => {
            match graph.constants.get(&id).and_then(Constant::string) {
                Some(text) => format!("\"{text}\""),
                None => name(graph, id),
            }
        }
        Detail::Heap(HeapObject::Root(text)) => format!("\"{text}\""),
        Detail::Heap(object) => graph.describe(object).trim_matches(['<', '>']).to_owned(),
        Detail::Constant(id) => match graph.constants.get(&id).and_then(Constant::string) {
            Some(text) if node.operator == Operator::JSStoreGlobal => text.to_owned(),
            Some(text) => format!(".{text}"),
            None => String::new(),
        },
        Detail::Global { name: id, .. } | Detail::Closure { function: id, .. } => name(graph, id),
        Detail::ContextSlot { depth: 0, slot, .. } => format!("[{slot}]"),
        Detail::ContextSlot { depth, slot, .. } => format!("[{slot}, {depth} up]"),
        Detail::Runtime(function) => format!("%{}", graph.runtime_name(function)),
        Detail::FrameState { offset: Some(offset), .. } => format!("@{offset}"),
        Detail::Index(index) => format!("[{index}]"),
        Detail::Hint(hint) => format!("[{hint:?}]"),
        Detail::Number(_) | Detail::Mask(_) => {
            let title = graph.title(id);
            let bracketed = &title[graph.opcode(id).len() + 1..title.len() - 1];
            bracketed.trim_start_matches("sparse:").to_owned()
        }
        _ => String::new(),
    }
}

/// A string's characters, a function's name, or the class of any other object.
fn name(graph: &Graph, id: ConstantId) -> String {
    let Some(constant) = graph.constants.get(&id) else { return format!("[{}]", id.index()) };
    let brief = constant.brief();
    match brief.strip_prefix("<SharedFunctionInfo") {
        Some(rest) => rest.trim_end_matches('>').trim().to_owned(),
        None => brief,
    }
}
