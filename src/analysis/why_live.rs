//! The reason that a register is live: a shortest path to a use, with no write on the way.

use std::collections::VecDeque;

use index_vec::{IndexVec, index_vec};

use super::{Edges, Liveness, definitions, uses};
use crate::bytecode::{Function, InstructionId, Register};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LivePath {
    /// Each instruction, with the edge that led to it.
    pub hops: Vec<(Hop, InstructionId)>,
    /// The last instruction does not read the register, but its handler takes the context from it.
    pub restores_context: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hop {
    Start,
    Next,
    Jump,
    BackEdge,
    Handler,
}

/// None if the register is dead on entry to `from`.
pub fn why_live(
    function: &Function,
    liveness: &Liveness,
    from: InstructionId,
    register: Register,
) -> Option<LivePath> {
    let edges = Edges::new(function);
    let mut came_from: IndexVec<InstructionId, _> = index_vec![None; function.code.len()];
    came_from[from] = Some((Hop::Start, from));
    let mut pending = VecDeque::from([from]);
    while let Some(id) = pending.pop_front() {
        if !liveness.live_in(id).contains(register) {
            continue;
        }
        let instruction = &function.code[id];
        let handler = edges.handler(id).filter(|_| register != Register::ACCUMULATOR);
        let is_read = uses(instruction).any(|used| used == register);
        if is_read || handler.is_some_and(|handler| handler.context == register) {
            return Some(LivePath { hops: walk_back(&came_from, id), restores_context: !is_read });
        }
        debug_assert!(definitions(instruction).all(|written| written != register));
        let mut reach = |hop, to: InstructionId| {
            if came_from[to].is_none() {
                came_from[to] = Some((hop, id));
                pending.push_back(to);
            }
        };
        edges.for_each_successor(id, |to| match to {
            _ if to == id + 1 => reach(Hop::Next, to),
            _ if to <= id => reach(Hop::BackEdge, to),
            _ => reach(Hop::Jump, to),
        });
        if let Some(handler) = handler {
            reach(Hop::Handler, handler.target);
        }
    }
    None
}

fn walk_back(
    came_from: &IndexVec<InstructionId, Option<(Hop, InstructionId)>>,
    mut id: InstructionId,
) -> Vec<(Hop, InstructionId)> {
    let mut hops = Vec::new();
    while let Some((hop, previous)) = came_from[id] {
        hops.push((hop, id));
        if hop == Hop::Start {
            break;
        }
        id = previous;
    }
    hops.reverse();
    hops
}
