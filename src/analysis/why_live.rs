//! The reason that a register is live: a shortest path to a use, with no write on the way.

use std::collections::VecDeque;

use index_vec::{IndexVec, index_vec};

use super::{Edges, Liveness, definitions, uses};
use crate::bytecode::{Function, Handler, InstructionId, Register};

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
    Search::new(function, liveness, register, VecDeque::from([(Hop::Start, from, from)])).run()
}

/// The same for the value that the register has once `from` is done.
pub fn why_live_after(
    function: &Function,
    liveness: &Liveness,
    from: InstructionId,
    register: Register,
) -> Option<LivePath> {
    let mut search = Search::new(function, liveness, register, VecDeque::new());
    let start = vec![(Hop::Start, from)];
    if search.handler(from).is_some_and(|handler| handler.context == register) {
        return Some(LivePath { hops: start, restores_context: true });
    }
    search.leave(from);
    search.pending.iter_mut().for_each(|(_, previous, to)| *previous = *to);
    search.run().map(|path| LivePath { hops: [start, path.hops].concat(), ..path })
}

struct Search<'a> {
    function: &'a Function,
    liveness: &'a Liveness,
    register: Register,
    edges: Edges<'a>,
    /// Edges to follow, with their two ends. One that begins the path comes from its own end.
    pending: VecDeque<(Hop, InstructionId, InstructionId)>,
}

impl<'a> Search<'a> {
    fn new(
        function: &'a Function,
        liveness: &'a Liveness,
        register: Register,
        pending: VecDeque<(Hop, InstructionId, InstructionId)>,
    ) -> Self {
        Self { function, liveness, register, edges: Edges::new(function), pending }
    }

    fn run(mut self) -> Option<LivePath> {
        let register = self.register;
        let mut came_from: IndexVec<InstructionId, _> = index_vec![None; self.function.code.len()];
        while let Some((hop, previous, id)) = self.pending.pop_front() {
            if came_from[id].is_some() || !self.liveness.live_in(id).contains(register) {
                continue;
            }
            came_from[id] = Some((hop, previous));
            let instruction = &self.function.code[id];
            let is_read = uses(instruction).any(|used| used == register);
            if is_read || self.handler(id).is_some_and(|handler| handler.context == register) {
                return Some(LivePath {
                    hops: walk_back(&came_from, id),
                    restores_context: !is_read,
                });
            }
            debug_assert!(definitions(instruction).all(|written| written != register));
            self.leave(id);
        }
        None
    }

    fn leave(&mut self, id: InstructionId) {
        self.edges.for_each_successor(id, |to| {
            let hop = match to {
                _ if to == id + 1 => Hop::Next,
                _ if to <= id => Hop::BackEdge,
                _ => Hop::Jump,
            };
            self.pending.push_back((hop, id, to));
        });
        let caught = self.handler(id).map(|handler| (Hop::Handler, id, handler.target));
        self.pending.extend(caught);
    }

    /// A handler's accumulator is the exception, so no value reaches it there.
    fn handler(&self, id: InstructionId) -> Option<&'a Handler> {
        self.edges.handler(id).filter(|_| self.register != Register::ACCUMULATOR)
    }
}

fn walk_back(
    came_from: &IndexVec<InstructionId, Option<(Hop, InstructionId)>>,
    mut id: InstructionId,
) -> Vec<(Hop, InstructionId)> {
    let mut hops = Vec::new();
    while let Some((hop, previous)) = came_from[id] {
        hops.push((hop, id));
        if previous == id {
            break;
        }
        id = previous;
    }
    hops.reverse();
    hops
}
