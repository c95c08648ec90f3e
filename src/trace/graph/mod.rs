//! A recorded run of the graph builder.
//!
//! Nodes are numbered as they are made, so the graph at a step is a prefix of the finished one,
//! less the inputs that later paths add to merges and phis. Environments are kept as deltas, with a
//! snapshot whenever the deltas since the last one outweigh it.

mod recorder;
#[cfg(test)]
mod tests;

use std::ops::Range;

use crate::analysis::Analysis;
use crate::builder::{BuildError, BuildOptions, Step, build};
use crate::bytecode::{Function, Hint, Register};
use crate::graph::{Graph, NodeId, Operator};

#[derive(Clone, Debug)]
pub struct GraphTrace {
    pub graph: Graph,
    history: History,
    /// `history.joins` with their steps, sorted by merge.
    arrivals: Vec<(NodeId, u32)>,
}

#[derive(Clone, Debug, Default)]
struct History {
    steps: Vec<StepRecord>,
    /// Slots are the environment's values, then its context, effect and control.
    changes: Vec<(u32, NodeId)>,
    /// Every slot, after so many changes.
    snapshots: Vec<(usize, Vec<NodeId>)>,
    binds: Vec<(Register, NodeId)>,
    joins: Vec<NodeId>,
}

/// The counts are totals at the end of the step.
#[derive(Clone, Copy, Debug)]
pub struct StepRecord {
    pub step: Step,
    nodes: u32,
    changes: u32,
    binds: u32,
    joins: u32,
    pub lowered: Option<Hint>,
    pub path_ended: bool,
}

impl GraphTrace {
    pub fn record(
        function: &Function,
        analysis: &Analysis,
        options: &BuildOptions,
    ) -> Result<Self, BuildError> {
        let mut recorder = recorder::Recorder::new(function.code.len());
        let graph = build(function, analysis, options, &mut |event| recorder.record(event))?;
        let history = recorder.history;
        let joined_at = |step| {
            let joins = &history.joins[history.during(step, |record| record.joins)];
            joins.iter().map(move |&merge| (merge, step as u32))
        };
        let mut arrivals: Vec<_> = (0..history.steps.len()).flat_map(joined_at).collect();
        arrivals.sort_unstable();
        Ok(Self { graph, history, arrivals })
    }

    pub fn step_count(&self) -> usize {
        self.history.steps.len()
    }

    /// The step that made a node.
    pub fn node_step(&self, node: NodeId) -> usize {
        self.history.steps.partition_point(|record| record.nodes <= node.raw())
    }

    /// The step at which a node got its input `index`.
    pub fn edge_step(&self, id: NodeId, index: usize) -> usize {
        let node = &self.graph[id];
        let merge = match node.operator {
            Operator::Merge | Operator::Loop => id,
            Operator::Phi | Operator::EffectPhi if index + 1 < node.inputs.len() => {
                node.controls()[0]
            }
            _ => return self.node_step(id),
        };
        let first = self.arrivals.partition_point(|&(other, _)| other < merge);
        let end = self.arrivals.partition_point(|&(other, _)| other <= merge);
        let original_inputs = self.graph[merge].inputs.len() - (end - first);
        let arrival =
            index.checked_sub(original_inputs).map(|later| self.arrivals[first + later].1);
        self.node_step(id).max(arrival.unwrap_or(0) as usize)
    }

    /// Each node that a register was given by the step that made it.
    pub fn first_bindings(&self) -> impl Iterator<Item = (Register, NodeId)> {
        let is_new = |step, node: NodeId| {
            self.history.during(step, |record| record.nodes).contains(&node.index())
        };
        (0..self.step_count()).flat_map(move |step| {
            self.binds(step).iter().copied().filter(move |&(_, node)| is_new(step, node))
        })
    }

    pub fn step(&self, step: usize) -> &StepRecord {
        &self.history.steps[step]
    }

    /// The environment's values, then its context, effect and control.
    pub fn slots_after(&self, step: usize) -> Vec<NodeId> {
        self.history.slots_after(step)
    }

    /// Each slot with its first node, and then every change in order.
    pub fn slot_history(&self) -> impl Iterator<Item = (usize, NodeId)> {
        let changes = self.history.changes.iter().map(|&(slot, node)| (slot as usize, node));
        self.history.snapshots[0].1.iter().copied().enumerate().chain(changes)
    }

    pub fn changed_slots(&self, step: usize) -> impl Iterator<Item = usize> {
        let changes = &self.history.changes[self.history.during(step, |record| record.changes)];
        changes.iter().map(|&(slot, _)| slot as usize)
    }

    pub fn new_nodes(&self, step: usize) -> impl DoubleEndedIterator<Item = NodeId> + Clone {
        self.history.during(step, |record| record.nodes).map(NodeId::new)
    }

    pub fn binds(&self, step: usize) -> &[(Register, NodeId)] {
        &self.history.binds[self.history.during(step, |record| record.binds)]
    }

    pub fn joins(&self, step: usize) -> &[NodeId] {
        &self.history.joins[self.history.during(step, |record| record.joins)]
    }
}

impl History {
    /// The part of a running total that one step added.
    fn during(&self, step: usize, total: fn(&StepRecord) -> u32) -> Range<usize> {
        let before = step.checked_sub(1).map_or(0, |previous| total(&self.steps[previous]));
        before as usize..total(&self.steps[step]) as usize
    }

    fn slots_after(&self, step: usize) -> Vec<NodeId> {
        let changes = self.steps[step].changes as usize;
        let nearest = self.snapshots.partition_point(|&(applied, _)| applied <= changes) - 1;
        let (applied, mut slots) = self.snapshots[nearest].clone();
        for &(slot, node) in &self.changes[applied..changes] {
            slots[slot as usize] = node;
        }
        slots
    }
}
