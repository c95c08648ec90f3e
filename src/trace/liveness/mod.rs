//! A recorded run of the liveness analysis: one step for each instruction that a sweep visits.

mod chart;
mod reason;
#[cfg(test)]
mod tests;
mod wording;

pub use chart::*;
pub use reason::*;

use index_vec::{IndexVec, index_vec};
use serde::Serialize;
use smallvec::SmallVec;
use tsify::Tsify;

use super::Timeline;
use crate::analysis::{RegisterSet, RegisterSets, Sweep, definitions, liveness};
use crate::bytecode::{Function, InstructionId, Register};

#[derive(Clone, Debug)]
pub struct LivenessTrace {
    steps: Vec<(InstructionId, Sweep)>,
    /// For each instruction, the steps that changed its sets, and where those are in `sets`.
    versions: IndexVec<InstructionId, SmallVec<[(u32, u32); 2]>>,
    /// Pairs of in and out sets. The first pair is empty, and stands for "not visited yet".
    sets: RegisterSets,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LivenessStep {
    pub sentence: String,
    /// The instruction's index.
    pub row: u32,
    pub offset: u32,
    pub sweep: String,
    pub live_in: Vec<String>,
    pub live_out: Vec<String>,
    /// Live before the instruction and not after it, or the reverse, or overwritten by it.
    pub changed: Vec<String>,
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

    pub fn timeline(&self, function: &Function) -> Timeline {
        Timeline::new(function, self.steps.iter().map(|&(id, _)| Some(id)))
    }

    pub fn view(&self, function: &Function, index: usize) -> LivenessStep {
        let (id, sweep) = self.steps[index];
        let (live_in, live_out) = self.sets_after(id, index);
        let is_written =
            |register| definitions(&function.code[id]).any(|written| written == register);
        let read_last = live_in.iter().filter(|&register| !live_out.contains(register));
        let written = live_out.iter().filter(|&register| is_written(register));
        LivenessStep {
            sentence: self.sentence(function, index),
            row: id.raw(),
            offset: function.code[id].offset.raw(),
            sweep: match sweep {
                Sweep::First => "first sweep".to_owned(),
                Sweep::Loop(header) => {
                    format!("sweep of the loop at @{}", function.code[header].offset)
                }
                Sweep::Resume => "sweep for resume points".to_owned(),
            },
            live_in: names(live_in.iter()),
            live_out: names(live_out.iter()),
            changed: names(read_last.chain(written)),
        }
    }

    /// An instruction's in and out sets once `step` is done.
    fn sets_after(&self, id: InstructionId, step: usize) -> (RegisterSet<'_>, RegisterSet<'_>) {
        let latest = self.versions[id].iter().rev().find(|&&(changed, _)| changed as usize <= step);
        let row = latest.map_or(0, |&(_, row)| row as usize);
        (self.sets.get(row), self.sets.get(row + 1))
    }
}

fn names(registers: impl Iterator<Item = Register>) -> Vec<String> {
    registers.map(|register| register.to_string()).collect()
}
