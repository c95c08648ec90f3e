//! The words that come from the program: constants, property names, globals and context slots.

use super::naming::is_word;
use super::phrases::Phrases;
use crate::bytecode::{Constant, ConstantId, Home, Text};
use crate::graph::{Detail, HeapObject, Node, NodeId, Operator};
use crate::layout::text::shorten;
use crate::view::names::captured_name;

/// By their bits in `CreateRegExpLiteral`'s operand.
const REGEXP_FLAGS: &str = "gimyusldv";

pub fn is_feedback_vector(node: &Node) -> bool {
    node.detail == Detail::Heap(HeapObject::FeedbackVector)
}

impl Phrases<'_> {
    /// A constant or a parameter.
    pub fn leaf(&self, id: NodeId) -> String {
        match self.graph[id].detail {
            Detail::Parameter(_, None) => self.variables.of[id].clone().unwrap_or_default(),
            Detail::Parameter(_, Some(name @ ("%this" | "%new.target"))) => name[1..].to_owned(),
            Detail::Parameter(_, Some(name)) => format!("<{}>", &name[1..]),
            Detail::Number(value) if value.is_nan() => "NaN".to_owned(),
            Detail::Number(_) => self.graph.label(id).replace("inf", "Infinity"),
            Detail::Heap(HeapObject::Pool(entry)) => self.constant(entry),
            Detail::Heap(HeapObject::TheHole) => "<hole>".to_owned(),
            Detail::Heap(HeapObject::OptimizedOut) => "<dead>".to_owned(),
            Detail::Heap(HeapObject::NativeContext) => "<native context>".to_owned(),
            _ => self.graph.label(id),
        }
    }

    /// What stands for `$d` in a node's template.
    pub fn detail(&self, id: NodeId) -> String {
        use Operator::*;
        let node = &self.graph[id];
        match (node.operator, node.detail) {
            (JSLoadGlobal, Detail::Global { name, inside_typeof: false })
            | (JSStoreGlobal, Detail::Constant(name)) => match self.word(name) {
                Some(word) if word != "this" && !self.variables.parameters.contains(&word) => word,
                _ => format!("<global>{}", self.member(name)),
            },
            (JSLoadNamedFromSuper, Detail::Constant(name)) | (_, Detail::Global { name, .. }) => {
                self.constant(name)
            }
            (_, Detail::Constant(name)) => self.member(name),
            (_, Detail::Closure { function, .. }) => {
                let brief = self.graph.constants.get(&function).map(Constant::brief);
                let name = brief.as_deref().and_then(|it| it.strip_prefix("<SharedFunctionInfo "));
                shorten(name.map_or("<anonymous>", |it| it.trim_end_matches('>')).to_owned())
            }
            (_, Detail::Literal { boilerplate, flags }) => {
                let set = REGEXP_FLAGS.chars().enumerate().filter(|(bit, _)| flags >> bit & 1 == 1);
                let source = self.characters(boilerplate).map_or("…".to_owned(), shorten);
                format!("/{source}/{}", set.map(|(_, flag)| flag).collect::<String>())
            }
            (_, Detail::ContextSlot { depth, slot, .. }) => {
                let climb = if depth == 0 { String::new() } else { format!("↑{depth}") };
                match self.variable_at(id, Home::ContextSlot(slot)) {
                    Some(name) => format!("{climb}.{name}"),
                    None => format!("{climb}[{slot}]"),
                }
            }
            (JSLoadModule | JSStoreModule, Detail::Index(cell)) => {
                let name = self.variable_at(id, Home::ModuleCell(cell));
                name.map_or(cell.to_string(), |name| format!("\"{name}\""))
            }
            (OsrValue, _) => {
                self.variables.on_entry.get(&id).map(ToString::to_string).unwrap_or_default()
            }
            (_, Detail::Index(index)) => index.to_string(),
            (_, Detail::Runtime(function)) => self.graph.runtime_name(function).to_owned(),
            _ => String::new(),
        }
    }

    /// An instruction may load other slots on its way to its own variable.
    fn variable_at(&self, id: NodeId, home: Home) -> Option<String> {
        let instruction = &self.function.code[self.graph[id].origin?];
        let variables = &self.function.facts.as_ref()?.variables;
        let is_own = variables.get(instruction.origin.variable? as usize)?.home == home
            && !instruction.mnemonic().contains("Lookup");
        let name = captured_name(self.function, instruction).filter(|_| is_own)?;
        Some(shorten(name.trim_start_matches('.').to_owned()))
    }

    fn constant(&self, id: ConstantId) -> String {
        match (self.characters(id), self.graph.constants.get(&id)) {
            (_, Some(Constant::String(text) | Constant::FoldedString(text))) => {
                let doubled = |unit| vec![unit; if unit == u16::from(b'\\') { 2 } else { 1 }];
                let units: Vec<_> = text.units().into_iter().flat_map(doubled).collect();
                quoted(Text::from_units(&units).to_string())
            }
            // As V8 printed it.
            (Some(text), _) => quoted(text),
            (_, Some(Constant::BigInt(digits))) => shorten(format!("{digits}n")),
            _ => {
                let described = self.graph.describe_constant(id);
                let symbol =
                    described.strip_prefix("<Symbol: ").and_then(|it| it.strip_suffix('>'));
                shorten(symbol.filter(|it| it.starts_with("Symbol.")).unwrap_or(&described).into())
            }
        }
    }

    /// `.length`, or `["a b"]`.
    fn member(&self, id: ConstantId) -> String {
        self.word(id).map_or_else(|| format!("[{}]", self.constant(id)), |it| format!(".{it}"))
    }

    fn word(&self, id: ConstantId) -> Option<String> {
        self.characters(id).filter(|text| is_word(text)).map(shorten)
    }

    fn characters(&self, id: ConstantId) -> Option<String> {
        self.graph.constants.get(&id).filter(|it| it.string().is_some()).map(Constant::brief)
    }
}

fn quoted(characters: String) -> String {
    format!("\"{}\"", shorten(characters).replace('"', "\\\""))
}
