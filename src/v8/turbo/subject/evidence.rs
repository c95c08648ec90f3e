//! What V8's first graph gives away about the function that it was built from.

use std::collections::BTreeMap;

use crate::bytecode::Hint;
use crate::graph::EdgeKind;
use crate::v8::turbo::graph::{Node, PhaseGraph};

pub struct Evidence<'a> {
    graph: &'a PhaseGraph,
    /// The nodes that each bytecode made, by its offset.
    made: BTreeMap<u32, Vec<&'a Node>>,
}

impl<'a> Evidence<'a> {
    pub fn new(graph: &'a PhaseGraph) -> Self {
        let mut made: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for node in &graph.nodes {
            if let Some(offset) = node.origin.offset() {
                made.entry(offset).or_default().push(node);
            }
        }
        Self { graph, made }
    }

    /// With the receiver. `Start` also gives the closure, `new.target`, the count and the context.
    pub fn parameter_count(&self) -> Option<u32> {
        self.first("Start")?.value_outputs.checked_sub(4).filter(|&count| count > 0)
    }

    /// A frame state has a place for every register, in a tree of `StateValues`.
    pub fn register_count(&self) -> Option<u32> {
        let mut pending = vec![self.first("FrameState")?.inputs.get(1)?.1];
        let mut count = 0;
        for _ in 0..self.graph.nodes.len() + MOST_REGISTERS {
            let Some(node) = pending.pop().map(|id| &self.graph.nodes[id]) else {
                return Some(count);
            };
            if node.opcode == "StateValues" {
                count += node
                    .parameters()
                    .strip_prefix("sparse:")
                    .map_or(0, |mask| mask.matches('.').count() as u32);
                pending.extend(node.inputs_of(EdgeKind::Value));
            } else {
                count += 1;
            }
        }
        None
    }

    /// The offset of the `JumpLoop` that asked for on-stack replacement: the first frame state's.
    pub fn osr(&self) -> Option<u32> {
        self.first("OsrValue")?;
        self.first("FrameState")?.parameters().split(", ").nth(1)?.parse().ok()
    }

    /// OSR takes it from the frame, as it does any register.
    pub fn reads_new_target(&self) -> bool {
        self.graph
            .live()
            .any(|(_, node)| node.opcode == "Parameter" && node.title.contains("%new.target"))
    }

    /// Of the operation that a bytecode made. Joins and constants take whichever was current.
    pub fn position(&self, offset: u32) -> Option<i32> {
        let is_operation = |node: &&&Node| {
            node.opcode.starts_with("JS") && node.opcode != "JSStackCheck"
                || node.opcode.starts_with("Speculative")
                || matches!(node.opcode.as_str(), "Return" | "Deoptimize")
        };
        Some(self.at(offset).iter().rfind(is_operation)?.position?.script_offset)
    }

    /// How many registers a call's list has.
    pub fn argument_count(&self, offset: u32) -> Option<usize> {
        self.at(offset).iter().find_map(|node| {
            let values = node.inputs_of(EdgeKind::Value).count();
            match node.opcode.as_str() {
                "JSCallRuntime" => Some(values),
                // Less the target, `new.target` and the feedback vector.
                "JSConstruct" => values.checked_sub(3),
                _ => None,
            }
        })
    }

    /// The feedback that V8 acted on. None if it never reached the bytecode.
    pub fn hint(&self, offset: u32) -> Option<Hint> {
        let hint = |node: &&Node| match (node.opcode.as_str(), node.parameters()) {
            ("Deoptimize", reason) if reason.contains("InsufficientTypeFeedback") => {
                Some(Hint::NeverRan)
            }
            ("SpeculativeBigIntNegate", _) => Some(Hint::BigInt),
            ("CheckNumber", _) => Some(Hint::Number),
            ("CheckString", _) => Some(Hint::String),
            ("ObjectIsDetectableCallable", _) => Some(Hint::Function),
            ("JSForInPrepare" | "JSForInNext", mode) => {
                Some(Hint::named(mode.rsplit_once("Use").map_or("", |(_, keys)| keys)))
            }
            (opcode, hint) if opcode.starts_with("Speculative") => {
                hint.split(',').next().map(Hint::named)
            }
            _ => None,
        };
        let nodes = self.at(offset);
        let is_generic =
            nodes.iter().any(|node| node.opcode.starts_with("JS") && node.opcode != "JSStackCheck");
        nodes.iter().find_map(hint).or(is_generic.then_some(Hint::Any))
    }

    fn at(&self, offset: u32) -> &[&'a Node] {
        self.made.get(&offset).map_or(&[], Vec::as_slice)
    }

    fn first(&self, opcode: &str) -> Option<&'a Node> {
        self.graph.nodes.iter().find(|node| node.opcode == opcode)
    }
}

/// Bounds a walk through a damaged tree, which may have a cycle.
const MOST_REGISTERS: usize = crate::listing::limits::REGISTERS as usize;
