//! The optimizer's output against another listing of the same function, usually V8's own.

use serde::Serialize;
use tsify::Tsify;

use super::OptimizerViewer;
use super::rows::OptimizerCode;
use crate::bytecode::{Effect, Function, Instruction, InstructionId};
use crate::optimizer::checker::{Spelling, Verdict};
use crate::optimizer::transfer;
use crate::view::export::diff::Likeness;

/// More would not be read, and two unrelated functions differ everywhere.
const MAX_ROWS: usize = 400;
/// Equal rows shown on each side of a difference.
const CONTEXT: usize = 2;

#[derive(Debug, Serialize, Tsify)]
pub struct OptimizerComparison {
    pub verdict: Likeness,
    /// Why they are not equivalent, if they are not.
    pub reason: Option<String>,
    /// The differences, with a few rows around each. A row with neither side marks a gap.
    pub rows: Vec<OptimizerComparisonRow>,
}

#[derive(Debug, Default, Serialize, Tsify)]
pub struct OptimizerComparisonRow {
    pub ours: Option<OptimizerCode>,
    pub theirs: Option<OptimizerCode>,
    pub differs: bool,
    /// The input line that caused our instruction.
    pub line: Option<u32>,
}

impl OptimizerViewer<'_> {
    pub fn comparison(&self, theirs: &Function, verdict: Verdict) -> OptimizerComparison {
        let ours = &self.trace.output;
        let aligned = align(&Spelling::new([ours, theirs]));
        let mut rows: Vec<OptimizerComparisonRow> = Vec::new();
        let mut skipped = false;
        for (index, &([left, right], differs)) in aligned.iter().enumerate() {
            let near = index.saturating_sub(CONTEXT)..aligned.len().min(index + CONTEXT + 1);
            if rows.len() >= MAX_ROWS || !aligned[near].iter().any(|&(_, differs)| differs) {
                skipped = true;
                continue;
            }
            rows.extend(std::mem::take(&mut skipped).then(Default::default));
            rows.push(OptimizerComparisonRow {
                ours: left.map(|id| OptimizerCode::new(ours, id)),
                theirs: right.map(|id| OptimizerCode::new(theirs, id)),
                differs,
                line: left.map(|id| ours.code[id].line),
            });
        }
        rows.extend((skipped && !rows.is_empty()).then(Default::default));
        let reason = match &verdict {
            Verdict::Different(difference) => {
                let offset = ours.code[difference.at[0]].offset;
                Some(format!("at offset {offset}, {}", difference.reason))
            }
            _ => None,
        };
        OptimizerComparison { verdict: verdict.likeness().into(), reason, rows }
    }
}

/// Pairs the instructions in one pass, and says which pairs differ. Equivalent functions differ only
/// in transfers and loads, so the other instructions keep the two sides in step.
fn align(spelling: &Spelling) -> Vec<([Option<InstructionId>; 2], bool)> {
    let is_free =
        |one: &Instruction| transfer(one).is_some() || one.opcode().effect() == Effect::Load;
    let mut at = [InstructionId::new(0); 2];
    let mut rows = Vec::new();
    loop {
        let next = [0, 1].map(|side| spelling.functions[side].code.get(at[side]));
        let (takes, differs) = match next {
            [None, None] => return rows,
            [Some(_), Some(_)] if spelling.same_instruction(at) => ([true; 2], false),
            [Some(first), Some(second)] => {
                let skipping = |side: usize| {
                    let mut ahead = at;
                    ahead[side] += 1;
                    is_free([first, second][side]) && spelling.same_instruction(ahead)
                };
                match [is_free(first), is_free(second)] {
                    [true, true] if skipping(0) => ([true, false], true),
                    [true, true] if skipping(1) => ([false, true], true),
                    [false, false] => ([true; 2], true),
                    free => (free, true),
                }
            }
            _ => (next.map(|next| next.is_some()), true),
        };
        rows.push(([0, 1].map(|side| takes[side].then_some(at[side])), differs));
        at = [0, 1].map(|side| at[side] + usize::from(takes[side]));
    }
}
