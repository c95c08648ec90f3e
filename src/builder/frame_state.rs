//! What the deoptimizer needs to rebuild the interpreter's frame.
//!
//! An *eager* state, held by a Checkpoint, runs a bytecode again from its start. A *lazy* state,
//! held by the node that called out, goes on after the bytecode once the result is poked into it.
//! Dead registers are left out of both.

use std::hash::Hasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxHasher;

use super::Builder;
use crate::analysis::RegisterSet;
use crate::bytecode::{Offset, Register, RegisterList};
use crate::graph::{Detail, HeapObject, NodeId, Operator};

const MAX_INPUTS: usize = 8;
const MAX_POSITIONS: u32 = 31;
const DENSE: u32 = 0;

/// Registers are saved as a tree of StateValues, so that frame states share what did not change.
pub(super) struct StateValuesCache<'a> {
    /// Only ids, which keeps the table in the processor's cache. The graph holds the keys.
    nodes: HashTable<NodeId>,
    /// The latest tree of registers, with what was live in it. Most states repeat the one before.
    latest: Option<(NodeId, RegisterSet<'a>)>,
    latest_values: Vec<NodeId>,
}

impl StateValuesCache<'_> {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        Self { nodes: HashTable::with_capacity(capacity), latest: None, latest_values: Vec::new() }
    }
}

/// The inputs and mask of one StateValues.
struct Bundle {
    inputs: [NodeId; MAX_INPUTS],
    count: u32,
    mask: u32,
}

#[inline(always)]
fn hash_of(inputs: &[NodeId], mask: u32) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write_u32(mask);
    for input in inputs {
        hasher.write_u32(input.raw());
    }
    hasher.finish()
}

impl Bundle {
    const EMPTY: Self =
        Self { inputs: [NodeId::from_raw_unchecked(0); MAX_INPUTS], count: 0, mask: DENSE };

    fn room(&self) -> usize {
        MAX_INPUTS - self.count as usize
    }

    fn push(&mut self, input: NodeId) {
        self.inputs[self.count as usize] = input;
        self.count += 1;
    }

    /// Takes values for as long as they fit, and makes the bundle sparse.
    fn fill(&mut self, source: &mut Unsaved) {
        let mut position = self.count;
        self.mask = (1 << position) - 1;
        while source.remaining() > 0 && self.room() > 0 && position < MAX_POSITIONS {
            if source.live.is_none_or(|live| live.contains_local(source.next)) {
                self.mask |= 1 << position;
                self.push(source.values[source.next]);
            }
            position += 1;
            source.next += 1;
        }
        self.mask |= 1 << position;
    }
}

/// The values that are not yet in the tree.
struct Unsaved<'a> {
    values: &'a [NodeId],
    next: usize,
    /// None if all are live.
    live: Option<RegisterSet<'a>>,
}

impl Unsaved<'_> {
    fn remaining(&self) -> usize {
        self.values.len() - self.next
    }
}

impl<'a> Builder<'a> {
    /// Makes sure that a Checkpoint precedes the instruction with no write in between, and returns
    /// its state.
    pub(super) fn eager_checkpoint(&mut self) -> NodeId {
        if let Some(state) = self.checkpoint {
            return state;
        }
        let checkpoint = self.plain(Operator::Checkpoint, &[]);
        let state = self.frame_state(Some(self.instruction().offset), None, self.live_in());
        self.set_frame_state(checkpoint, state);
        *self.checkpoint.insert(state)
    }

    /// Gives a node its lazy state, and binds its result to `register`.
    pub(super) fn bind_result(&mut self, register: Register, node: NodeId) {
        self.lazy_state(node, Some(register));
        self.bind(register, node);
    }

    pub(super) fn bind_projections(&mut self, outputs: RegisterList, node: NodeId) {
        self.lazy_state(node, Some(outputs.first));
        for (index, register) in (0..).zip(outputs.iter()) {
            let projection = self.node(Operator::Projection, Detail::Index(index), &[node]);
            self.bind(register, projection);
        }
    }

    /// Gives a node its lazy state, if it takes one.
    pub(super) fn lazy_state(&mut self, node: NodeId, result: Option<Register>) {
        if !self.graph[node].traits.takes_frame_state() {
            return;
        }
        let (locals, parameters) = (self.function.register_count, self.function.parameter_count);
        let poke =
            result.map(|register| match (register.local_index(), register.parameter_index()) {
                (Some(index), _) => locals - index,
                (_, Some(index)) => locals + parameters - index,
                _ => 0,
            });
        let state = self.frame_state(Some(self.instruction().offset), poke, self.live_out());
        self.set_frame_state(node, state);
    }

    pub(super) fn frame_state(
        &mut self,
        offset: Option<Offset>,
        poke: Option<u32>,
        live: RegisterSet<'a>,
    ) -> NodeId {
        let mut env = self.env.take();
        let parameters = match env.parameter_state {
            // V8 sends the parameters through the cache in this case alone.
            _ if env.parameters().len() == env.locals().len() => self.tree(env.parameters(), None),
            Some(latest) if self.graph[latest].values() == env.parameters() => latest,
            _ => self.add(Operator::StateValues, Detail::Mask(DENSE), env.parameters(), &[], &[]),
        };
        env.parameter_state = Some(parameters);
        let registers = self.register_tree(env.locals(), live);
        self.env = env;

        let accumulator = if live.contains(Register::ACCUMULATOR) && poke != Some(0) {
            self.accumulator()
        } else {
            self.heap(HeapObject::OptimizedOut)
        };
        let values = [parameters, registers, accumulator, self.env.context, self.closure()];
        self.node(Operator::FrameState, Detail::FrameState { offset, poke }, &values)
    }

    fn register_tree(&mut self, values: &[NodeId], live: RegisterSet<'a>) -> NodeId {
        let cache = &mut self.state_values;
        if let Some((tree, was_live)) = cache.latest
            && live.has_same_locals(was_live)
            && cache.latest_values == values
        {
            return tree;
        }
        values.clone_into(&mut cache.latest_values);
        let tree = self.tree(values, Some(live));
        self.state_values.latest = Some((tree, live));
        tree
    }

    fn tree(&mut self, values: &[NodeId], live: Option<RegisterSet>) -> NodeId {
        match values.len() {
            0 => self.cached(&Bundle::EMPTY),
            count => {
                let height = (count - 1).checked_ilog(MAX_INPUTS).unwrap_or(0);
                self.subtree(&mut Unsaved { values, next: 0, live }, height)
            }
        }
    }

    fn subtree(&mut self, source: &mut Unsaved, height: u32) -> NodeId {
        let mut bundle = Bundle::EMPTY;
        while source.remaining() > 0 && bundle.room() > 0 {
            if height == 0 || source.remaining() < bundle.room() {
                bundle.fill(source);
                break;
            }
            let below = self.subtree(source, height - 1);
            bundle.push(below);
        }
        match bundle {
            Bundle { count: 1, mask: DENSE, inputs } => inputs[0],
            _ => self.cached(&bundle),
        }
    }

    fn cached(&mut self, bundle: &Bundle) -> NodeId {
        let (inputs, detail) = (&bundle.inputs[..bundle.count as usize], Detail::Mask(bundle.mask));
        let nodes = &self.graph.nodes;
        let mask_of = |id: NodeId| match nodes[id].detail {
            Detail::Mask(mask) => mask,
            _ => unreachable!("the table holds only StateValues"),
        };
        let is_same = |&id: &NodeId| mask_of(id) == bundle.mask && *nodes[id].inputs == *inputs;
        let rehash = |&id: &NodeId| hash_of(&nodes[id].inputs, mask_of(id));
        match self.state_values.nodes.entry(hash_of(inputs, bundle.mask), is_same, rehash) {
            Entry::Occupied(found) => *found.get(),
            Entry::Vacant(place) => {
                place.insert(nodes.next_idx());
                self.add(Operator::StateValues, detail, inputs, &[], &[])
            }
        }
    }
}
