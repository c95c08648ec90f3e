//! Runs a graph, block by block.

use index_vec::{IndexVec, index_vec};

use super::world::{Effect, Outcome, Value, World, boolean, is_truthy, number, value};
use crate::graph::Operator::*;
use crate::graph::placement::Placement;
use crate::graph::{Detail, Family, Graph, HeapObject, NodeId};

/// `input` gives the value of each Parameter and OsrValue.
pub fn run(graph: &Graph, world: &mut World, input: &dyn Fn(NodeId) -> Value) -> Outcome {
    let placement = Placement::new(graph);
    let reachable = graph.reachable();
    let mut machine = Machine {
        graph,
        values: index_vec![0; graph.nodes.len()],
        clocks: index_vec![world.clock(); graph.nodes.len()],
        thrown: None,
        world,
    };
    let mut block = placement.block_of(graph.start);
    let mut phis = Vec::new();
    loop {
        for (phi, (value, clock)) in phis.drain(..) {
            (machine.values[phi], machine.clocks[phi]) = (value, clock);
        }
        for &id in placement.nodes(block).iter().filter(|&&id| reachable[id]) {
            if let Some(outcome) = machine.execute(id, input) {
                return outcome;
            }
        }
        let mut successors = placement.blocks[block].successors.iter().copied();
        let next = successors.find(|&next| machine.takes(placement.blocks[next].head));
        let next = next.expect("some edge is taken");
        let edge =
            placement.blocks[next].predecessors.iter().position(|&from| from == block).unwrap();
        for &phi in placement
            .nodes(next)
            .iter()
            .filter(|&&id| matches!(graph[id].operator, Phi | EffectPhi))
        {
            let chosen = graph[phi].inputs[edge];
            phis.push((phi, (machine.values[chosen], machine.clocks[chosen])));
        }
        block = next;
    }
}

struct Machine<'a> {
    graph: &'a Graph,
    world: &'a mut World,
    values: IndexVec<NodeId, Value>,
    /// The world's clock at each node of an effect chain.
    clocks: IndexVec<NodeId, Value>,
    thrown: Option<Value>,
}

impl Machine<'_> {
    fn takes(&self, head: NodeId) -> bool {
        let node = &self.graph[head];
        let tested = || self.values[self.graph[node.controls()[0]].inputs[0]];
        match node.operator {
            IfTrue => tested() == boolean(true),
            IfFalse => tested() != boolean(true),
            IfSuccess => self.thrown.is_none(),
            IfException => self.thrown.is_some(),
            End => false,
            _ => true,
        }
    }

    fn execute(&mut self, id: NodeId, input: &dyn Fn(NodeId) -> Value) -> Option<Outcome> {
        let node = &self.graph[id];
        if matches!(node.operator, Phi | EffectPhi) {
            return None;
        }
        if let Some(&effect) = node.effects().first() {
            self.clocks[id] = self.clocks[effect];
        }
        let operand = |index: usize| self.values[node.inputs[index]];
        self.values[id] = match (node.operator, node.detail) {
            (Parameter | OsrValue, _) => input(id),
            (NumberConstant, Detail::Number(amount)) => number(amount),
            (HeapConstant, Detail::Heap(object)) => value(self.graph.describe(object)),
            (LoopExitValue, _) => operand(0),
            (ToBoolean, _) => boolean(is_truthy(operand(0))),
            (ReferenceEqual, _) => boolean(operand(0) == operand(1)),
            (IfException, _) => self.thrown.take().expect("an exception is pending"),
            (Return, _) => return Some(Outcome::Returned(operand(1))),
            (JSStackCheck, Detail::Text("JSFunctionEntry")) => 0,
            (operator, _) if operator.family() == Family::JavaScript => return self.perform(id),
            (operator, _) => {
                assert_ne!(
                    operator.family(),
                    Family::Simplified,
                    "{operator:?} has no meaning here"
                );
                0
            }
        };
        None
    }

    fn perform(&mut self, id: NodeId) -> Option<Outcome> {
        let node = &self.graph[id];
        assert_eq!(self.clocks[id], self.world.clock(), "{id} is off the effect chain");
        let is_argument = |&&input: &&NodeId| {
            self.graph[input].detail != Detail::Heap(HeapObject::FeedbackVector)
        };
        let frame = self.saved(self.graph[node.frame_state().unwrap()].inputs[1]);
        let arguments =
            node.values().iter().filter(is_argument).map(|&input| self.values[input]).collect();
        let result =
            self.world.perform(Effect { operation: self.graph.label(id), arguments, frame });
        self.clocks[id] = self.world.clock();
        match result {
            _ if self.world.is_out_of_time() => return Some(Outcome::OutOfTime),
            Ok(result) => self.values[id] = result,
            Err(exception) if self.is_caught(id) => self.thrown = Some(exception),
            Err(exception) => return Some(Outcome::Threw(exception)),
        }
        None
    }

    fn is_caught(&self, id: NodeId) -> bool {
        self.graph.nodes.iter().any(|user| user.operator == IfException && user.controls() == [id])
    }

    /// Flattens a tree of StateValues.
    fn saved(&self, id: NodeId) -> Vec<Option<Value>> {
        let Detail::Mask(mask) = self.graph[id].detail else { return vec![Some(self.values[id])] };
        let mut inputs = self.graph[id].inputs.iter();
        let positions = mask.checked_ilog2().unwrap_or(inputs.len() as u32);
        let position = |bit| match mask == 0 || mask >> bit & 1 == 1 {
            true => self.saved(*inputs.next().unwrap()),
            false => vec![None],
        };
        (0..positions).flat_map(position).collect()
    }
}
