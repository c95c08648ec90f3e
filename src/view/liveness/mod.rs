//! The liveness analysis, as steps, a chart and reasons.

mod chart;
mod reason;
#[cfg(test)]
mod tests;
mod wording;

pub use chart::*;
pub use reason::*;
use serde::Serialize;
use tsify::Tsify;

use super::Timeline;
use crate::analysis::{Sweep, definitions};
use crate::bytecode::{Function, Register};
use crate::trace::liveness::LivenessTrace;

pub struct LivenessViewer<'a> {
    function: &'a Function,
    trace: &'a LivenessTrace,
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

impl<'a> LivenessViewer<'a> {
    pub fn new(function: &'a Function, trace: &'a LivenessTrace) -> Self {
        Self { function, trace }
    }

    pub fn timeline(&self) -> Timeline {
        let function = self.function;
        Timeline::new(function, self.trace.steps.iter().map(|&(id, _)| Some(id)))
    }

    pub fn step(&self, index: usize) -> LivenessStep {
        let function = self.function;
        let (id, sweep) = self.trace.steps[index];
        let (live_in, live_out) = self.trace.sets_after(id, index);
        let is_written =
            |register| definitions(&function.code[id]).any(|written| written == register);
        let read_last = live_in.iter().filter(|&register| !live_out.contains(register));
        let written = live_out.iter().filter(|&register| is_written(register));
        LivenessStep {
            sentence: self.sentence(index),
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
}

fn names(registers: impl Iterator<Item = Register>) -> Vec<String> {
    registers.map(|register| register.to_string()).collect()
}
