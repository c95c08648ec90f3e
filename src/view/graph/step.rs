//! The builder's state after one step, as the page draws it.

use serde::Serialize;
use tsify::Tsify;

use super::GraphViewer;
use super::diagram::environment_registers;
use crate::builder::Step;
use crate::bytecode::{InstructionId, Register};
use crate::graph::{Family, NodeId, Operator};

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GraphStep {
    pub sentence: String,
    /// The node that the step is about.
    pub focus: Option<u32>,
    /// The merges and loops that gained an input, and whose phis did too.
    pub joined: Vec<u32>,
    /// Parameters, locals, the accumulator and `<context>`.
    pub environment: Vec<GraphBinding>,
    pub effect: GraphBinding,
    pub control: GraphBinding,
    /// The step jumped, returned or threw, so the environment is the one from before it.
    pub path_ended: bool,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct GraphBinding {
    pub register: String,
    pub node: u32,
    /// In the plain view, what stands for the node's id.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub name: Option<String>,
    pub label: String,
    pub changed: bool,
    /// False for a local or an accumulator that nothing will read.
    pub live: bool,
}

impl GraphViewer<'_> {
    pub fn step(&self, index: usize) -> GraphStep {
        let function = self.function;
        let analysis = self.analysis;
        let record = self.trace.step(index);
        let slots = self.trace.slots_after(index);
        let mut changed = vec![false; slots.len()];
        for slot in self.trace.changed_slots(index) {
            changed[slot] = true;
        }
        let live = match record.step {
            Step::Instruction(id) if !record.path_ended => analysis.liveness.live_out(id),
            step => analysis.liveness.live_in(step.instruction().unwrap_or(InstructionId::new(0))),
        };
        let is_live = |register: Register| {
            let tracked = register == Register::ACCUMULATOR || register.local_index().is_some();
            !tracked || live.contains(register)
        };
        let binding = |slot: usize, name: String, live| GraphBinding {
            register: name,
            node: slots[slot].raw(),
            name: None,
            label: match self.trace.graph[slots[slot]].operator {
                Operator::Parameter => format!("Parameter {}", self.trace.graph.label(slots[slot])),
                _ => self.trace.graph.label(slots[slot]),
            },
            changed: changed[slot],
            live,
        };

        GraphStep {
            sentence: self.sentence(index),
            focus: self.focus(index).map(NodeId::raw),
            joined: self.trace.joins(index).iter().map(|merge| merge.raw()).collect(),
            environment: environment_registers(function)
                .enumerate()
                .map(|(slot, register)| binding(slot, register.to_string(), is_live(register)))
                .collect(),
            effect: binding(slots.len() - 2, "effect".to_owned(), true),
            control: binding(slots.len() - 1, "control".to_owned(), true),
            path_ended: record.path_ended,
        }
    }

    fn focus(&self, index: usize) -> Option<NodeId> {
        let control = || self.trace.slots_after(index).last().copied();
        match self.trace.step(index).step {
            Step::Entry => Some(self.trace.graph.start),
            Step::End => Some(self.trace.graph.end),
            Step::Merge(_) | Step::Peel(_) => control(),
            Step::LoopHeader(_) => self.made(index, Operator::Loop),
            Step::Instruction(_) => self.main_node(index).or_else(control),
        }
    }

    pub(super) fn made(&self, index: usize, operator: Operator) -> Option<NodeId> {
        self.trace.new_nodes(index).find(|&node| self.trace.graph[node].operator == operator)
    }

    /// The new node that says most about what an instruction does.
    pub(super) fn main_node(&self, index: usize) -> Option<NodeId> {
        use Operator::*;
        let weight = |node: NodeId| match self.trace.graph[node].operator {
            Return | Deoptimize | Branch | Switch => 4,
            Projection | TypeGuard => 1,
            operator => match operator.family() {
                Family::JavaScript | Family::Speculative => 3,
                Family::Simplified => 2,
                Family::Control | Family::Phi | Family::Leaf | Family::State => 0,
            },
        };
        self.trace
            .new_nodes(index)
            .filter(|&node| weight(node) > 0)
            .max_by_key(|&node| weight(node))
    }
}
