//! Live ranges beside the bytecode: the chart's frame, and any window of its rows at any step.

use std::ops::Range;

use serde::Serialize;
use tsify::Tsify;

use super::{LivenessViewer, names};
use crate::analysis::{Analysis, Loop, definitions, uses};
use crate::bytecode::{Function, InstructionId, Register};

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LivenessChart {
    pub row_count: u32,
    /// The columns: locals, then the accumulator.
    pub registers: Vec<String>,
    pub loops: Vec<LivenessLoop>,
    /// Each try's first row, and the row after its last.
    pub tries: Vec<(u32, u32)>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LivenessLoop {
    pub first_row: u32,
    pub last_row: u32,
    pub header: u32,
    pub end: u32,
    pub line: u32,
    pub depth: u32,
    /// Assigned, and live at the header or a parameter: these get phis.
    pub with_phi: Vec<String>,
    pub assigned_but_dead: Vec<String>,
    pub live_but_unassigned: Vec<String>,
    pub resumes: Vec<LivenessResume>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LivenessResume {
    pub suspend_id: i32,
    pub offset: u32,
    pub is_leaf: bool,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct LivenessWindow {
    pub rows: Vec<LivenessChartRow>,
}

/// The sets are in V8's notation, one character a column.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LivenessChartRow {
    pub row: u32,
    pub offset: u32,
    pub line: u32,
    pub mnemonic: String,
    pub operands: String,
    pub known_in: String,
    pub known_out: String,
    pub final_in: String,
    pub final_out: String,
    pub reads: Vec<String>,
    pub writes: Vec<String>,
}

impl LivenessChart {
    pub fn new(function: &Function, analysis: &Analysis) -> Self {
        let locals = (0..function.register_count).map(Register::local);
        Self {
            row_count: function.code.len() as u32,
            registers: names(locals.chain([Register::ACCUMULATOR])),
            loops: analysis
                .loops
                .all
                .iter()
                .map(|found| LivenessLoop::new(function, analysis, found))
                .collect(),
            tries: function
                .handlers
                .iter()
                .map(|handler| (handler.start.raw(), handler.end.raw()))
                .collect(),
        }
    }
}

impl LivenessLoop {
    fn new(function: &Function, analysis: &Analysis, found: &Loop) -> Self {
        let live = analysis.liveness.live_in(found.header);
        let gets_phi =
            |register: &Register| register.parameter_index().is_some() || live.contains(*register);
        let offset = |id: InstructionId| function.code[id].offset.raw();
        let resumes = found.resume_targets.iter().map(|resume| LivenessResume {
            suspend_id: resume.suspend_id,
            offset: offset(resume.target),
            is_leaf: resume.is_leaf,
        });
        let live_locals = live.iter().filter(|register| register.local_index().is_some());
        Self {
            first_row: found.header.raw(),
            last_row: found.end.raw(),
            header: offset(found.header),
            end: offset(found.end),
            line: function.code[found.header].line,
            depth: analysis.loops.around(found.header).count() as u32 - 1,
            with_phi: names(found.assigned().filter(gets_phi)),
            assigned_but_dead: names(found.assigned().filter(|register| !gets_phi(register))),
            live_but_unassigned: names(live_locals.filter(|&register| !found.assigns(register))),
            resumes: resumes.collect(),
        }
    }
}

impl LivenessViewer<'_> {
    pub fn rows(&self, step: usize, window: Range<usize>) -> Vec<LivenessChartRow> {
        let function = self.function;
        let rows = function.code.iter_enumerated().take(window.end).skip(window.start);
        rows.map(|(id, instruction)| {
            let (known_in, known_out) = self.trace.sets_after(id, step);
            let (final_in, final_out) = self.trace.sets_after(id, usize::MAX);
            LivenessChartRow {
                row: id.raw(),
                offset: instruction.offset.raw(),
                line: instruction.line,
                mnemonic: instruction.mnemonic().to_string(),
                operands: brief_operands(function, id),
                known_in: known_in.to_string(),
                known_out: known_out.to_string(),
                final_in: final_in.to_string(),
                final_out: final_out.to_string(),
                reads: names(uses(instruction)),
                writes: names(definitions(instruction)),
            }
        })
        .collect()
    }
}

/// A jump's targets, or else the operands as V8 prints them.
fn brief_operands(function: &Function, id: InstructionId) -> String {
    let targets: Vec<_> =
        function.code[id].targets().map(|to| format!("@{}", function.code[to].offset)).collect();
    if targets.is_empty() { function.operand_texts(id) } else { targets }.join(", ")
}
