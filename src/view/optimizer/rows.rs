//! The input and the output side by side, and what the run came to.

use serde::Serialize;
use tsify::Tsify;

use super::OptimizerViewer;
use crate::bytecode::{Function, InstructionId, Operand};
use crate::optimizer::checker::Verdict;
use crate::optimizer::{looks_optimized, transfer};
use crate::trace::optimizer::Emitted;

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OptimizerSummary {
    pub before: OptimizerCounts,
    pub after: OptimizerCounts,
    /// Why the checker could not prove the output equivalent, if it could not.
    pub fault: Option<String>,
    /// `r0` up to this count are locals.
    pub locals: u32,
    pub locals_stated: bool,
    pub allocations_stated: bool,
    /// The input seems to be V8's optimized output.
    pub already_optimized: bool,
    /// The index of each step's first row, and then the number of rows.
    pub step_rows: Vec<u32>,
}

#[derive(Debug, PartialEq, Serialize, Tsify)]
pub struct OptimizerCounts {
    pub instructions: u32,
    pub transfers: u32,
    pub bytes: u32,
    pub registers: u32,
}

#[derive(Debug, Serialize, Tsify)]
pub struct OptimizerRows {
    /// The index of the first of them.
    pub first: u32,
    pub rows: Vec<OptimizerRow>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct OptimizerRow {
    pub step: u32,
    pub line: u32,
    pub input: Option<OptimizerCode>,
    pub output: Option<OptimizerCode>,
    pub fate: OptimizerFate,
    /// For a late instruction, what forced it; for others, why they changed.
    pub note: String,
}

#[derive(Debug, Serialize, Tsify)]
pub struct OptimizerCode {
    pub offset: u32,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum OptimizerFate {
    Kept,
    Rewritten,
    Dropped,
    /// A transfer that is emitted further down.
    Held,
    /// That emission, on the transfer's own row if nothing comes between.
    Late,
}

impl OptimizerViewer<'_> {
    /// `verdict` is the checker's, on the input and the output.
    pub fn summary(&self, verdict: Verdict) -> OptimizerSummary {
        let stated = &self.trace.input.stated;
        let mut step_rows = vec![0];
        for id in self.trace.steps.indices() {
            step_rows.push(step_rows[id.index()] + 1 + self.late_rows(id).count() as u32);
        }
        OptimizerSummary {
            before: OptimizerCounts::of(&self.trace.input),
            after: OptimizerCounts::of(&self.trace.output),
            locals: self.trace.locals,
            locals_stated: stated.locals.is_some(),
            allocations_stated: !stated.allocations.is_empty(),
            already_optimized: looks_optimized(&self.trace.input),
            fault: match verdict {
                Verdict::Different(difference) => Some(difference.reason),
                _ => None,
            },
            step_rows,
        }
    }

    /// The rows of a range of steps.
    pub fn rows(&self, steps: std::ops::Range<usize>) -> OptimizerRows {
        let end = steps.end.min(self.trace.steps.len());
        let earlier = (0..steps.start.min(end)).map(InstructionId::new);
        let first = earlier.map(|id| 1 + self.late_rows(id).count() as u32).sum();
        let mut rows = Vec::new();
        for id in (steps.start..end).map(InstructionId::new) {
            let row = |input, output, (fate, note)| {
                let (step, line) = (id.raw(), self.trace.input.code[id].line);
                OptimizerRow { step, line, input, output, fate, note }
            };
            for (place, late) in self.late_rows(id) {
                let output = OptimizerCode::new(&self.trace.output, place);
                rows.push(row(None, Some(output), (OptimizerFate::Late, Self::late_note(late))));
            }
            let own = self.own_emission(id);
            let beside = own.filter(|own| own.step == id || self.follows_at_once(id));
            let place = beside.and_then(|own| own.fate.ok());
            let output = place.map(|place| OptimizerCode::new(&self.trace.output, place));
            rows.push(row(Some(OptimizerCode::new(&self.trace.input, id)), output, self.fate(id)));
        }
        OptimizerRows { first, rows }
    }

    fn late_rows(&self, id: InstructionId) -> impl Iterator<Item = (InstructionId, &Emitted)> {
        let shown_above = id.index() > 0 && self.follows_at_once(id - 1);
        let rows = self.late_emissions(id).filter_map(|late| Some((late.fate.ok()?, late)));
        rows.skip(usize::from(shown_above))
    }

    /// Whether a held transfer is the next thing emitted anyway, so that one row can show both.
    pub(super) fn follows_at_once(&self, id: InstructionId) -> bool {
        let (Some(own), true) = (self.trace.steps[id].outcome, id < self.trace.steps.last_idx())
        else {
            return false;
        };
        let next = self.late_emissions(id + 1).find(|late| late.fate.is_ok());
        next.is_some_and(|next| next.fate == self.trace.emissions[own].fate)
    }
}

impl OptimizerCounts {
    fn of(function: &Function) -> Self {
        Self {
            instructions: function.code.len() as u32,
            transfers: function.code.iter().filter_map(transfer).count() as u32,
            bytes: function.length,
            registers: function.register_count,
        }
    }
}

impl OptimizerCode {
    /// A jump shows where it goes, which means more here than how far.
    pub(super) fn new(function: &Function, id: InstructionId) -> Self {
        let instruction = &function.code[id];
        let mut operands = function.operand_texts(id);
        if let (Some(Operand::Target(to)), Some(text)) =
            (instruction.operands.first(), operands.first_mut())
        {
            *text = format!("@{}", function.offset_of(*to));
        }
        let text = format!("{} {}", instruction.mnemonic(), operands.join(", "));
        Self { offset: instruction.offset.raw(), text: text.trim_end().to_owned() }
    }
}
