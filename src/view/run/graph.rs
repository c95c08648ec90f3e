//! The graph, following a run: the path that was taken, and the values on it.
//!
//! The graph is never executed. The builder's trace says which instruction made each node, and which
//! register it bound it to; the recording says what that register then held. A merge took the input
//! that arrived from the instruction that ran just before its own.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;
use serde::Serialize;
use tsify::Tsify;

use super::values::BRIEF;
use super::{Moment, RunViewer};
use crate::builder::Step;
use crate::bytecode::{InstructionId, Register};
use crate::graph::{Detail, Graph, NodeId, Operator};
use crate::interpreter::{FunctionKey, Progress, Value};
use crate::trace::graph::GraphTrace;
use crate::trace::run::Time;

#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct RunGraph {
    /// The nodes on the way to this step. Of a loop, that is its latest iteration.
    pub lit: Vec<u32>,
    /// What each node gave when it last ran in this frame.
    pub values: Vec<NodeValue>,
    /// For each lit merge, loop and phi, the input that it took.
    pub taken: Vec<TakenInput>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct NodeValue {
    pub node: u32,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct TakenInput {
    pub node: u32,
    pub input: usize,
}

struct Follower<'a> {
    moment: &'a Moment<'a>,
    trace: &'a GraphTrace,
    graph: &'a Graph,
    /// Each instruction's latest step in this frame.
    latest: IndexVec<InstructionId, Option<Time>>,
    /// The builder's step for each instruction that it reached.
    built: IndexVec<InstructionId, Option<usize>>,
    /// The instruction that each loop, and each merge of several paths, comes before.
    targets: FxHashMap<NodeId, InstructionId>,
}

impl RunViewer<'_> {
    /// None until the function has been entered. The trace is not of an OSR entry.
    pub fn graph(&self, key: FunctionKey, time: Time, trace: &GraphTrace) -> Option<RunGraph> {
        let moment = self.moment(self.recording.last_in(key, time)?);
        let follower = Follower::new(&moment, trace);
        let (lit, taken) = follower.path();
        let values = follower.values(&lit).into_iter_enumerated().filter_map(|(node, value)| {
            Some(NodeValue { node: node.raw(), text: self.written(value?, time, BRIEF) })
        });
        let values = values.collect();
        let lit = lit.iter_enumerated().filter(|(_, is_lit)| **is_lit).map(|(node, _)| node.raw());
        Some(RunGraph { lit: lit.collect(), values, taken })
    }
}

impl<'a> Follower<'a> {
    fn new(moment: &'a Moment, trace: &'a GraphTrace) -> Self {
        let code = &moment.function.code;
        let latest = code.indices().map(|at| moment.recording.latest(at, moment.time)).collect();
        let (graph, built) = (&trace.graph, index_vec![None; code.len()]);
        let mut follower =
            Self { moment, trace, graph, latest, built, targets: FxHashMap::default() };
        for index in 0..trace.step_count() {
            let (at, node) = match trace.step(index).step {
                Step::Instruction(at) => {
                    follower.built[at] = Some(index);
                    continue;
                }
                Step::Merge(at) => (at, Some(follower.control_after(index))),
                Step::LoopHeader(at) => {
                    (at, trace.new_nodes(index).find(|&it| graph[it].operator == Operator::Loop))
                }
                _ => continue,
            };
            follower.targets.extend(node.map(|node| (node, at)));
        }
        follower
    }

    fn control_after(&self, step: usize) -> NodeId {
        *self.trace.slots_after(step).last().expect("an environment has a control")
    }

    /// The instruction that ran just before the latest visit of `at`.
    fn came_from(&self, at: InstructionId) -> Option<InstructionId> {
        let before = self.moment.recording.step(self.moment.recording.before(self.latest[at]?));
        (before.progress != Progress::Entered).then_some(before.at)
    }

    /// The same, but into a loop from outside it.
    fn entered_from(&self, at: InstructionId) -> Option<InstructionId> {
        let earlier = self.latest.iter_enumerated().take(at.index());
        let outside =
            || earlier.filter(|(_, it)| it.is_some()).max_by_key(|(_, it)| **it).map(|it| it.0);
        self.came_from(at).and_then(|from| if from < at { Some(from) } else { outside() })
    }

    fn input_from(&self, merge: NodeId, from: InstructionId) -> Option<usize> {
        (0..self.graph[merge].inputs.len()).find(|&input| {
            match self.trace.step(self.trace.edge_step(merge, input)).step {
                Step::Instruction(at) => at == from,
                Step::Merge(at) => at == from + 1,
                _ => false,
            }
        })
    }

    /// The input that a merge or a loop took, and the one that leads back to the start.
    fn inputs_of(&self, merge: NodeId) -> (usize, usize) {
        let input = |from: Option<InstructionId>| from.and_then(|it| self.input_from(merge, it));
        let Some(&at) = self.targets.get(&merge) else { return (0, 0) };
        let is_loop = self.graph[merge].operator == Operator::Loop;
        let back = if is_loop { 0 } else { input(self.entered_from(at)).unwrap_or(0) };
        (if is_loop { input(self.came_from(at)).unwrap_or(0) } else { back }, back)
    }

    /// The instructions that lead to this step, latest first.
    fn instructions(&self) -> impl Iterator<Item = InstructionId> {
        let step = self.moment.recording.step(self.moment.time);
        let current = (step.progress != Progress::Entered).then_some(step.at);
        std::iter::successors(current, |&at| self.entered_from(at))
    }

    /// Those of them that are in the graph, with the builder's steps, and none past a Deoptimize.
    fn built_instructions(&self) -> impl Iterator<Item = (InstructionId, usize)> {
        let built: Vec<_> =
            self.instructions().filter_map(|at| Some((at, self.built[at]?))).collect();
        let gives_up = |&(_, step): &(_, usize)| {
            self.trace.new_nodes(step).any(|it| self.graph[it].operator == Operator::Deoptimize)
        };
        let past = built.iter().rposition(gives_up).unwrap_or(0);
        built.into_iter().skip(past)
    }

    /// The control node that the path has reached. Past a Deoptimize, it is that.
    fn reached(&self) -> NodeId {
        let Some((at, step)) = self.built_instructions().next() else {
            return self.control_after(0);
        };
        let (recording, time) = (self.moment.recording, self.latest[at].expect("it ran"));
        let next = recording.steps.get(time as usize + 1).map(|next| next.at);
        let made = |wanted: &[Operator]| {
            self.trace.new_nodes(step).rfind(|&it| wanted.contains(&self.graph[it].operator))
        };
        let side_path = || {
            let arrived = self.targets.iter().filter(|&(_, &target)| Some(target) == next);
            let inputs = arrived
                .filter_map(|(&it, _)| Some(self.graph[it].inputs[self.input_from(it, at)?]));
            let is_plain = self.moment.function.code[at].table.is_empty();
            inputs.min().or_else(|| made(&[Operator::Merge]).filter(|_| is_plain))
        };
        let reached = match recording.step(time).progress {
            _ if let Some(exit) = made(&[Operator::Deoptimize]) => Some(exit),
            Progress::Caught => made(&[Operator::IfException]),
            Progress::Calling => None,
            Progress::Left => made(&[Operator::Return]),
            Progress::Escaped => {
                made(&[Operator::Throw]).filter(|_| self.trace.step(step).path_ended)
            }
            _ if self.trace.step(step).path_ended => side_path(),
            _ if next.is_some_and(|next| next != at + 1)
                && self.moment.function.code[at].targets().next().is_some() =>
            {
                side_path()
            }
            _ => Some(self.control_after(step)),
        };
        let first = || self.trace.new_nodes(step).find(|&it| self.graph[it].traits.gives_control());
        reached.or_else(first).unwrap_or_else(|| self.control_after(step - 1))
    }

    fn path(&self) -> (IndexVec<NodeId, bool>, Vec<TakenInput>) {
        let graph = self.graph;
        let mut lit = index_vec![false; graph.nodes.len()];
        let mut chosen = FxHashMap::default();
        let mut next = Some(self.reached());
        while let Some(node) = next.filter(|&node| !lit[node]) {
            lit[node] = true;
            let (taken, back) = self.inputs_of(node);
            if self.targets.contains_key(&node) {
                chosen.insert(node, taken);
            }
            next = graph[node].controls().get(back).copied();
        }

        let steps = self.built_instructions().map(|(_, step)| step).chain([0]);
        let made = steps.flat_map(|step| self.trace.new_nodes(step));
        let is_phi =
            |it: &NodeId| matches!(graph[*it].operator, Operator::Phi | Operator::EffectPhi);
        for node in made.chain(graph.nodes.indices().filter(is_phi)) {
            let is_off_path = graph[node].controls().first().is_some_and(|&control| !lit[control]);
            let is_control =
                graph[node].traits.gives_control() || graph[node].operator == Operator::Terminate;
            lit[node] |= !is_control && !is_off_path;
        }
        let mut taken = Vec::new();
        for (id, node) in graph.nodes.iter_enumerated() {
            let merge = if is_phi(&id) { node.controls()[0] } else { id };
            let input = chosen.get(&merge).copied().filter(|_| lit[id]);
            taken.extend(input.map(|input| TakenInput { node: id.raw(), input }));
            // A constant is made once, perhaps on a path that was not taken.
            for (position, &value) in node.values().iter().enumerate() {
                let is_used = lit[id] && input.is_none_or(|input| input == position);
                lit[value] |= is_used && graph[value].operator.is_constant_or_parameter();
            }
        }
        (lit, taken)
    }

    fn values(&self, lit: &IndexVec<NodeId, bool>) -> IndexVec<NodeId, Option<Value>> {
        let (moment, graph) = (self.moment, self.graph);
        let entered = moment.recording.frame_at(moment.time).entered;
        let mut values = index_vec![None; graph.nodes.len()];
        for (register, id) in self.trace.first_bindings() {
            let node = &graph[id];
            let ended = |progress| {
                let steps = moment.recording.steps_of(moment.frame, node.origin?);
                let mut recent =
                    steps[..steps.partition_point(|&it| it <= moment.time)].iter().rev().take(2);
                recent.find(|&&it| moment.recording.step(it).progress == progress).copied()
            };
            let time = match node.operator {
                Operator::Phi => {
                    let at = self.targets.get(&node.controls()[0]);
                    at.and_then(|&at| self.latest[at]).map(|time| moment.recording.before(time))
                }
                Operator::IfException => ended(Progress::Caught),
                Operator::LoopExitValue => None,
                operator if operator.is_constant_or_parameter() => None,
                _ => ended(Progress::Done),
            };
            values[id] = values[id].or(time.map(|time| moment.read_at(register, time)));
        }
        for (id, node) in graph.nodes.iter_enumerated() {
            match (node.operator, node.detail) {
                (Operator::Parameter, Detail::Parameter(index @ 0.., _))
                    if (index as u32) < moment.layout.parameters =>
                {
                    values[id] = Some(moment.read_at(Register::parameter(index as u32), entered));
                }
                (Operator::LoopExitValue, _) if lit[id] => values[id] = values[node.inputs[0]],
                _ => {}
            }
        }
        values
    }
}
