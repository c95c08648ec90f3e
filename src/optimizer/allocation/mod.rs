//! Supplies what V8's generator tells the optimizer and a listing leaves out: where the temporaries
//! begin, and when each is allocated and freed.
//!
//! A hand-written listing may state both. Otherwise [`locals`] and [`lifetimes`] infer them from
//! the generator's habits. A wrong guess only makes the output differ from V8's. It cannot make it
//! wrong, because every plan keeps a temporary allocated for as long as it is live.

mod holds;
mod lifetimes;
mod locals;
mod stated;
mod usage;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

pub use locals::looks_optimized;

use super::Refusal;
use super::flow::{Blocks, Liveness};
use crate::bytecode::{Allocation, Function, InstructionId, Register};

pub struct Plan {
    /// `r0` up to this count are locals; the rest are temporaries.
    pub locals: u32,
    /// In order. Each happens just before its instruction, and before a label there.
    events: Vec<(InstructionId, Allocation)>,
    /// Registers that the generator loaded just before an instruction, to no purpose.
    pub lost_loads: FxHashMap<InstructionId, Register>,
    /// For each instruction, the handler that it may throw to.
    catchers: IndexVec<InstructionId, Option<usize>>,
    /// For each handler, the temporaries that it needs.
    caught: Vec<Vec<Register>>,
}

impl Plan {
    pub fn new(function: &Function) -> Result<Self, Refusal> {
        let blocks = Blocks::new(function);
        let liveness = Liveness::new(function, &blocks, None);
        let mut lost_loads = FxHashMap::default();
        let (locals, events) = if function.stated.allocations.is_empty() {
            let usage = usage::Usage::new(function, &liveness);
            let locals = function.stated.locals.unwrap_or_else(|| locals::infer(function));
            let lost = |id| Some((id, holds::lost_load(function, &usage, id)?));
            lost_loads.extend(function.code.indices().filter_map(lost));
            match lifetimes::infer(function, &usage, locals) {
                Some(events) => (locals, events),
                None => (function.register_count, Vec::new()),
            }
        } else {
            (stated::check(function, &liveness)?, function.stated.allocations.clone())
        };
        let caught = function.handlers.iter().map(|handler| {
            liveness.at_handler(handler).from(locals).chain([handler.context]).collect()
        });
        let catchers = function.code.indices().map(|id| blocks.catcher(function, id)).collect();
        Ok(Self { locals, events, lost_loads, catchers, caught: caught.collect() })
    }

    pub fn is_temporary(&self, register: Register) -> bool {
        register >= Register::local(self.locals)
    }

    pub fn is_local(&self, register: Register) -> bool {
        register.local_index().is_some_and(|index| index < self.locals)
    }

    pub fn events_before(&self, id: InstructionId) -> impl Iterator<Item = Allocation> {
        let first = self.events.partition_point(|&(at, _)| at < id);
        self.events[first..].iter().take_while(move |&&(at, _)| at == id).map(|&(_, event)| event)
    }

    pub fn frees_before(&self, id: InstructionId, register: Register) -> bool {
        self.events_before(id).any(|event| event == Allocation::Free(register))
    }

    /// The registers that must really hold their values in case the instruction throws.
    pub fn read_by_handler(&self, id: InstructionId) -> &[Register] {
        self.catchers[id].map_or(&[], |handler| &self.caught[handler])
    }
}
