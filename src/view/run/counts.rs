//! How often each instruction and each line of source ran, and when.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::RunViewer;
use crate::bytecode::{Function, InstructionId, Offset};
use crate::interpreter::FunctionKey;
use crate::trace::run::{Direction, Recording, Time};

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RunCounts {
    pub instructions: Vec<InstructionCount>,
    /// Of the whole file. A line's count is that of its busiest instruction.
    pub source_lines: Vec<LineCount>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct InstructionCount {
    pub offset: u32,
    pub line: u32,
    pub count: usize,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct LineCount {
    pub line: u32,
    pub count: usize,
}

#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(untagged, rename_all_fields = "camelCase")]
pub enum RunPlace {
    Instruction {
        offset: u32,
    },
    Source {
        #[serde(rename = "sourceLine")]
        source_line: u32,
    },
}

impl RunViewer<'_> {
    pub fn counts(&self, key: FunctionKey) -> RunCounts {
        let (function, visits) = (self.program.bytecode(key), self.recording.visits(key));
        let instructions =
            function.code.iter_enumerated().map(|(id, instruction)| InstructionCount {
                offset: instruction.offset.raw(),
                line: instruction.line,
                count: visits.get(id.index()).map_or(0, Vec::len),
            });
        let lines =
            self.busiest().into_iter().map(|(line, it)| LineCount { line, count: it.len() });
        RunCounts { instructions: instructions.collect(), source_lines: lines.collect() }
    }

    pub fn visit(
        &self,
        key: FunctionKey,
        place: RunPlace,
        from: Time,
        forwards: bool,
    ) -> Option<Time> {
        let visits = match place {
            RunPlace::Source { source_line } => *self.busiest().get(&source_line)?,
            RunPlace::Instruction { offset } => {
                let id = self.program.bytecode(key).instruction_at(Offset::from_raw(offset))?;
                self.recording.visits(key).get(id.index())?
            }
        };
        // The end of an instruction that called is no later visit than its beginning.
        let begun = self.recording.beginning(from);
        let here = if visits.binary_search(&begun).is_ok() { begun } else { from };
        match forwards {
            true => Recording::nearest(visits, from, Direction::Forwards),
            false => Recording::nearest(visits, here, Direction::Backwards),
        }
    }

    /// Its first entry during the first call, or else its first of all.
    pub fn first_step(&self, key: FunctionKey) -> Option<Time> {
        let start = |phase: usize| self.recording.phases.get(phase).map(|phase| phase.start);
        let call = start(1).unwrap_or(0)..start(2).unwrap_or(Time::MAX);
        let first = self.recording.visits(key).first()?;
        let visit = first.iter().find(|&time| call.contains(time)).or(first.first())?;
        Some(self.recording.frame_at(*visit).entered)
    }

    /// For each line that ran, the visits of the first of its instructions that ran most.
    fn busiest(&self) -> BTreeMap<u32, &[Time]> {
        let mut lines = BTreeMap::<u32, &[Time]>::new();
        let mut keys: Vec<_> = self.recording.functions().filter(|key| key.unit == 0).collect();
        keys.sort_unstable();
        for key in keys {
            let function = self.program.bytecode(key);
            for (id, visits) in function.code.indices().zip(self.recording.visits(key)) {
                let has_position = function.code[id].position.is_some() && !visits.is_empty();
                if has_position && let Some(line) = self.source_line(key, &function, id) {
                    let busiest = lines.entry(line).or_default();
                    *busiest = if visits.len() > busiest.len() { visits } else { busiest };
                }
            }
        }
        lines
    }

    /// As in V8, an instruction without a position has the last one before it.
    pub(super) fn source_line(
        &self,
        key: FunctionKey,
        function: &Function,
        at: InstructionId,
    ) -> Option<u32> {
        let (script, id) = self.program.script(key)?;
        let position = function.code.raw[..=at.index()].iter().rev().find_map(|it| it.position);
        Some(script.line_of(position.map_or(script.tree[id].start, |it| it.offset)))
    }
}
