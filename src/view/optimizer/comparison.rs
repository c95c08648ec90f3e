//! The optimizer's output against another listing of the same function, usually V8's own.
//!
//! `best` mode's output has many look-alikes, so it is not aligned by text. What V8 mode emits is,
//! and each of those instructions is then followed to what `best` mode made of it.

use serde::Serialize;
use tsify::Tsify;

use super::OptimizerViewer;
use super::rows::OptimizerCode;
use super::wording::{removal, renaming};
use crate::bytecode::{Effect, Function, Instruction, InstructionId};
use crate::emit::Removal;
use crate::optimizer::checker::{Spelling, Verdict};
use crate::optimizer::transfer;
use crate::trace::optimizer::Emitted;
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
    /// Which function was compared, if the other listing has several.
    pub chosen: Option<String>,
    /// The differences, with a few rows around each. A row with neither side marks a gap.
    pub rows: Vec<OptimizerComparisonRow>,
}

#[derive(Debug, Default, Serialize, Tsify)]
pub struct OptimizerComparisonRow {
    pub ours: Option<OptimizerCode>,
    pub theirs: Option<OptimizerCode>,
    pub differs: bool,
    /// What `best` mode did here.
    pub note: String,
    /// The input line that caused our instruction.
    pub line: Option<u32>,
}

impl OptimizerViewer<'_> {
    /// `as_v8` is the output in V8's mode, and `verdict` the checker's on our output and `theirs`.
    pub fn comparison(
        &self,
        as_v8: &Function,
        theirs: &Function,
        verdict: Verdict,
    ) -> OptimizerComparison {
        let ours = &self.trace.output;
        let emissions = self.trace.emissions.iter();
        let written: Vec<_> = emissions.filter(|it| it.fate != Err(Removal::Overwritten)).collect();
        let spelling = Spelling::new([ours, theirs]);
        let follow = |[left, right]: [Option<InstructionId>; 2]| {
            let emitted = left.map(|id| written[id.index()]);
            let left = emitted.and_then(|emitted| emitted.fate.ok());
            let differs = left.zip(right).is_none_or(|(a, b)| !spelling.same_instruction([a, b]));
            left.or(right).map(|_| ([left, right], differs, emitted))
        };
        let aligned: Vec<_> =
            align(&Spelling::new([as_v8, theirs])).into_iter().filter_map(follow).collect();
        let mut rows: Vec<OptimizerComparisonRow> = Vec::new();
        let mut skipped = false;
        for (index, &([left, right], differs, emitted)) in aligned.iter().enumerate() {
            let near = index.saturating_sub(CONTEXT)..aligned.len().min(index + CONTEXT + 1);
            if rows.len() >= MAX_ROWS || !aligned[near].iter().any(|&(_, differs, _)| differs) {
                skipped = true;
                continue;
            }
            rows.extend(std::mem::take(&mut skipped).then(Default::default));
            rows.push(OptimizerComparisonRow {
                ours: left.map(|id| OptimizerCode::new(ours, id)),
                theirs: right.map(|id| OptimizerCode::new(theirs, id)),
                differs,
                note: emitted.map(change).unwrap_or_default(),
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
        OptimizerComparison { verdict: verdict.likeness().into(), reason, chosen: None, rows }
    }
}

fn change(emitted: &Emitted) -> String {
    let renamed = emitted.renamed.iter().map(|&(from, to)| renaming(from, to));
    emitted.fate.map_or_else(removal, |_| renamed.collect::<Vec<_>>().join(", and "))
}

/// Pairs the instructions in one pass. Equivalent functions differ only
/// in transfers and loads, so the other instructions keep the two sides in step.
fn align(spelling: &Spelling) -> Vec<[Option<InstructionId>; 2]> {
    let is_free =
        |one: &Instruction| transfer(one).is_some() || one.opcode().effect() == Effect::Load;
    let mut at = [InstructionId::new(0); 2];
    let mut rows = Vec::new();
    loop {
        let next = [0, 1].map(|side| spelling.functions[side].code.get(at[side]));
        let takes = match next {
            [None, None] => return rows,
            [Some(_), Some(_)] if spelling.same_instruction(at) => [true; 2],
            [Some(first), Some(second)] => {
                let skipping = |side: usize| {
                    let mut ahead = at;
                    ahead[side] += 1;
                    is_free([first, second][side]) && spelling.same_instruction(ahead)
                };
                match [is_free(first), is_free(second)] {
                    [true, true] if skipping(0) => [true, false],
                    [true, true] if skipping(1) => [false, true],
                    [false, false] => [true; 2],
                    free => free,
                }
            }
            _ => next.map(|next| next.is_some()),
        };
        rows.push([0, 1].map(|side| takes[side].then_some(at[side])));
        at = [0, 1].map(|side| at[side] + usize::from(takes[side]));
    }
}
