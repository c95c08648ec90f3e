//! A recorded run of the liveness analysis: one step for each instruction that a sweep visits.

use index_vec::{IndexVec, index_vec};
use smallvec::SmallVec;

use crate::analysis::{RegisterSet, RegisterSets, Sweep, liveness};
use crate::bytecode::{Function, InstructionId};

#[derive(Clone, Debug)]
pub struct LivenessTrace {
    pub steps: Vec<(InstructionId, Sweep)>,
    /// For each instruction, the steps that changed its sets, and where those are in `sets`.
    versions: IndexVec<InstructionId, SmallVec<[(u32, u32); 2]>>,
    /// Pairs of in and out sets. The first pair is empty, and stands for "not visited yet".
    sets: RegisterSets,
}

impl LivenessTrace {
    pub fn record(function: &Function) -> Self {
        let mut trace = Self {
            steps: Vec::with_capacity(function.code.len()),
            versions: index_vec![SmallVec::new(); function.code.len()],
            sets: RegisterSets::new(2, function.register_count),
        };
        liveness(function, &mut |update| {
            let step = trace.steps.len();
            trace.steps.push((update.instruction, update.sweep));
            if trace.sets_after(update.instruction, step) != (update.live_in, update.live_out) {
                let row = trace.sets.push(update.live_in);
                trace.sets.push(update.live_out);
                trace.versions[update.instruction].push((step as u32, row as u32));
            }
        });
        trace
    }

    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// An instruction's in and out sets once `step` is done.
    pub fn sets_after(&self, id: InstructionId, step: usize) -> (RegisterSet<'_>, RegisterSet<'_>) {
        let latest = self.versions[id].iter().rev().find(|&&(changed, _)| changed as usize <= step);
        let row = latest.map_or(0, |&(_, row)| row as usize);
        (self.sets.get(row), self.sets.get(row + 1))
    }
}
