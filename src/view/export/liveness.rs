//! Liveness as `--trace-environment-liveness` prints it.

use std::fmt;

use serde::Serialize;
use tsify::Tsify;

use crate::analysis::Analysis;
use crate::bytecode::Function;

/// The registers that are live around each instruction.
#[derive(Clone, Debug, Serialize, Tsify)]
#[non_exhaustive]
pub struct LivenessReport {
    pub liveness: Vec<LivenessRow>,
}

/// The sets are in V8's notation: `L` for live, `r0` first and the accumulator last.
#[derive(Clone, Debug, Serialize, Tsify)]
#[non_exhaustive]
pub struct LivenessRow {
    pub offset: u32,
    #[serde(rename = "in")]
    pub live_in: String,
    #[serde(rename = "out")]
    pub live_out: String,
    #[serde(skip)]
    instruction: String,
}

impl LivenessReport {
    pub(crate) fn new(function: &Function, analysis: &Analysis) -> Self {
        let rows = function.code.iter_enumerated().map(|(id, instruction)| LivenessRow {
            offset: instruction.offset.raw(),
            live_in: analysis.liveness.live_in(id).to_string(),
            live_out: analysis.liveness.live_out(id).to_string(),
            instruction: function.instruction_text(id),
        });
        Self { liveness: rows.collect() }
    }
}

impl fmt::Display for LivenessReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.liveness.iter().try_for_each(|row| {
            writeln!(f, "{} -> {} | {}: {}", row.live_in, row.live_out, row.offset, row.instruction)
        })
    }
}
