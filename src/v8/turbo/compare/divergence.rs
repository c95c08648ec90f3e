//! Where two graphs that differ first went apart.
//!
//! One difference early on changes nearly everything after it, so the walk from End meets only its
//! consequences. Here both graphs are value-numbered in order of creation instead, and the answer
//! is the first operation whose number the other graph lacks.

use std::collections::{BTreeMap, BTreeSet};

use super::essence::essence;
use crate::graph::{Graph, NodeId};
use crate::v8::turbo::graph::PhaseGraph;

/// None if the graphs differ only in frame states, in sharing, or in what later paths add to merges.
pub(super) fn first_divergence(graph: &Graph, theirs: &PhaseGraph) -> Option<(NodeId, String)> {
    let mut classes = BTreeMap::new();
    let reachable = graph.reachable();
    let mut ours = Numbering::default();
    for (id, node) in graph.nodes.iter_enumerated().filter(|(id, _)| reachable[*id]) {
        let inputs: Vec<_> = node.edges().map(|(kind, input)| (kind.name(), input.raw())).collect();
        ours.add(&mut classes, id.raw(), graph.opcode(id), &graph.traced_title(id), &inputs);
    }
    let mut v8s = Numbering::default();
    for node in &theirs.nodes {
        let inputs: Vec<_> = node
            .inputs
            .iter()
            .map(|&(kind, input)| (kind.name(), theirs.nodes[input].number))
            .collect();
        v8s.add(&mut classes, node.number, &node.opcode, &node.title, &inputs);
    }

    let (id, label) = ours.first_missing_from(&v8s)?;
    let reason = match v8s.first_missing_from(&ours) {
        Some((other, same)) if same == label => {
            format!("n{id} {label} has other inputs than V8's #{other}")
        }
        Some((other, different)) => format!("n{id} is {label}, where V8's #{other} is {different}"),
        None => format!("V8's graph has nothing like n{id} {label}"),
    };
    Some((NodeId::from_raw(id), reason))
}

type Classes = BTreeMap<(String, Vec<Option<usize>>), usize>;

#[derive(Default)]
struct Numbering {
    class_of: BTreeMap<u32, usize>,
    /// Everything but constants and frame states, with its label.
    operations: Vec<(u32, String)>,
}

impl Numbering {
    /// A node counts only the inputs that it had when it was made.
    fn add(
        &mut self,
        classes: &mut Classes,
        id: u32,
        opcode: &str,
        title: &str,
        inputs: &[(&str, u32)],
    ) {
        let last = inputs.len().saturating_sub(1);
        let original = inputs.iter().enumerate().filter(|&(index, &(kind, _))| match opcode {
            "Merge" | "Loop" => index == 0,
            "Phi" | "EffectPhi" => index == 0 || index == last,
            _ => kind != "frame-state",
        });
        let inputs = original.map(|(_, (_, input))| self.class_of.get(input).copied()).collect();
        let (label, fresh) = (essence(opcode, title), classes.len());
        self.class_of.insert(id, *classes.entry((label.clone(), inputs)).or_insert(fresh));
        if !opcode.ends_with("Constant")
            && !matches!(opcode, "Parameter" | "OsrValue" | "FrameState" | "StateValues")
        {
            self.operations.push((id, label));
        }
    }

    fn first_missing_from(&self, other: &Self) -> Option<(u32, &str)> {
        let known: BTreeSet<_> = other.class_of.values().collect();
        let missing = self.operations.iter().find(|(id, _)| !known.contains(&self.class_of[id]));
        missing.map(|(id, label)| (*id, label.as_str()))
    }
}
