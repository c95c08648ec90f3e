//! The short text that a drawing shows for a node. V8's full title is left to the inspector.

use crate::bytecode::{Constant, ConstantId, Function, Register};
use crate::graph::{Detail, Graph, HeapObject, NodeId, Operator};
use crate::view::names::{Names, captured_name};

pub struct Labels<'a> {
    pub function: &'a Function,
    pub graph: &'a Graph,
    pub names: &'a Names,
}

impl Labels<'_> {
    pub fn detail(&self, id: NodeId) -> String {
        let graph = self.graph;
        let node = &graph[id];
        match node.detail {
            Detail::Parameter(_, Some(name)) => format!("<{}>", name.trim_start_matches('%')),
            Detail::Parameter(index, None) => {
                let register = Register::parameter(index as u32);
                self.names.of(register).map_or_else(|| register.to_string(), str::to_owned)
            }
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
            Detail::Global { name: id, .. } | Detail::Closure { function: id, .. } => {
                name(graph, id)
            }
            Detail::ContextSlot { depth: 0, slot, .. } => self.captured(id, format!("[{slot}]")),
            Detail::ContextSlot { depth, slot, .. } => {
                self.captured(id, format!("[{slot}, {depth} up]"))
            }
            Detail::Index(cell)
                if matches!(node.operator, Operator::JSLoadModule | Operator::JSStoreModule) =>
            {
                self.captured(id, format!("[{cell}]"))
            }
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

    /// A slot or cell, after its variable's name if that is known.
    fn captured(&self, id: NodeId, place: String) -> String {
        let origin = self.graph[id].origin.map(|at| &self.function.code[at]);
        match origin.and_then(|instruction| captured_name(self.function, instruction)) {
            Some(name) => format!("{name} {place}"),
            None => place,
        }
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
