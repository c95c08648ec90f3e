//! What is shown of a recorded run: its outcome, each step, and how the graph and the loops follow.

mod counts;
mod feedback;
mod graph;
mod loops;
mod sentences;
mod speculation;
mod step;
mod summary;
mod values;

use std::sync::Arc;

pub use counts::{RunCounts, RunPlace};
pub use graph::RunGraph;
pub use loops::RunLoop;
pub use speculation::{BrokenSpeculation, SCOPE};
pub use step::RunStep;
pub use summary::{RunEnding, RunSummary};
pub use values::RunEntries;

use super::mirror;
use super::names::Names;
use crate::bytecode::{Function, Register};
use crate::interpreter::{FunctionKey, Layout, Limits, Program, Value};
use crate::trace::run::{self, FrameId, Recording, Time};

pub struct RunViewer<'a> {
    pub program: &'a Program,
    pub recording: &'a Recording,
    pub limits: Limits,
    /// For each function of the file, by id, its index among those that V8 prints.
    pub indexes: &'a [Option<u32>],
}

mirror! {
    #[derive(serde::Deserialize)]
    #[serde(rename_all = "camelCase")]
    pub enum RunMove for run::Move { Into, Over, Out, Back, BackOver, BackOut }
}

/// One frame, as it is after one of its steps.
struct Moment<'a> {
    recording: &'a Recording,
    time: Time,
    frame: FrameId,
    key: FunctionKey,
    function: Arc<Function>,
    layout: Layout,
}

impl<'a> RunViewer<'a> {
    fn moment(&self, time: Time) -> Moment<'a> {
        let (frame, key) =
            (self.recording.step(time).frame, self.recording.frame_at(time).function);
        let function = self.program.bytecode(key);
        Moment {
            recording: self.recording,
            time,
            frame,
            key,
            layout: Layout::of(&function),
            function,
        }
    }

    fn function_name(&self, key: FunctionKey) -> String {
        let name = self.program.bytecode(key).name.clone();
        match self.program.script(key) {
            Some((script, id)) if id <= script.top_level() => {
                if key.unit == 0 { "the top level" } else { "the call" }.to_owned()
            }
            _ if name.is_empty() => "an anonymous function".to_owned(),
            _ => name,
        }
    }
}

impl Moment<'_> {
    /// As it is after the step `time` of this frame.
    fn read_at(&self, register: Register, time: Time) -> Value {
        match register {
            Register::ACCUMULATOR => self.recording.step(time).accumulator(),
            _ => self.recording.register(self.frame, self.layout.slot(register), time).0,
        }
    }

    fn after(&self, register: Register) -> Value {
        self.read_at(register, self.time)
    }

    /// As the instruction found it.
    fn before(&self, register: Register) -> Value {
        self.read_at(register, self.recording.before(self.time))
    }

    fn names(&self) -> Names {
        Names::new(&self.function, [])
    }
}
