//! A recorded run: the interpreter's log, arranged so that any step can be looked at directly.
//!
//! Nothing is replayed. Each place that can change, such as one register of one frame, has its own
//! [`History`], and its value at a step is one binary search away. So the millionth step costs what
//! the first does, forwards or backwards, and there are no snapshots to keep.
//!
//! A change belongs to the step whose event follows it in the log. "At a step" means after it.

mod heap;
mod history;
mod paths;
mod reader;

use std::cell::OnceCell;

pub use heap::{Entry, EntryKind, Heap, MOST_ENTRIES, Shape};
use history::History;
use index_vec::IndexVec;
pub use paths::{Direction, Move};
use rustc_hash::FxHashMap;

use crate::bytecode::{ConstantId, InstructionId};
use crate::interpreter::{ContextId, FunctionKey, Progress, Refusal, Stop, Value, Word};

index_vec::define_index_type! {
    /// One call of a function, or one resumption of a generator.
    pub struct FrameId = u32;
}

/// A step's number. Past the last step, and in a run without steps, it still orders the changes.
pub type Time = u32;

#[derive(Default)]
pub struct Recording {
    pub steps: Vec<Step>,
    pub frames: IndexVec<FrameId, Frame>,
    pub contexts: IndexVec<ContextId, Context>,
    pub heap: Heap,
    /// In order of time.
    pub widenings: Vec<Widening>,
    pub output: Vec<Line>,
    pub phases: Vec<Phase>,
    pub thrown: Option<(Time, Value)>,
    pub refusals: Vec<Refusal>,
    pub rounded: Vec<f64>,
    pub stop: Option<Stop>,
    /// None if the log was cut short.
    pub bytecodes: Option<u64>,

    registers: History<Word>,
    slots: History<Word>,
    /// For each instruction of each function that ran, the steps at which it began.
    visits: FxHashMap<FunctionKey, Vec<Vec<Time>>>,
    /// Every step but the entries, by frame, then instruction, then time.
    by_frame: OnceCell<Vec<Time>>,
}

/// There may be millions, so it is padded no more than its numbers need.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Step {
    pub frame: FrameId,
    pub at: InstructionId,
    pub progress: Progress,
    accumulator: Word,
}

#[derive(Clone, Copy)]
pub struct Frame {
    pub function: FunctionKey,
    pub entered: Time,
    /// The caller's step that is waiting for it.
    pub called_by: Option<Time>,
    /// From 1.
    pub depth: u32,
}

#[derive(Clone, Copy)]
pub struct Context {
    pub outer: Option<ContextId>,
    pub function: FunctionKey,
    pub scope: Option<ConstantId>,
    pub length: u32,
}

/// Feedback that grew.
#[derive(Clone, Copy)]
pub struct Widening {
    pub time: Time,
    pub phase: usize,
    pub function: FunctionKey,
    pub at: InstructionId,
    pub from: u16,
    pub to: u16,
}

pub struct Line {
    pub time: Time,
    pub parts: Vec<Part>,
}

pub enum Part {
    Text(String),
    Value(Time, Value),
}

pub struct Phase {
    pub start: Time,
    pub result: Option<(Time, Value)>,
}

impl Step {
    pub fn accumulator(&self) -> Value {
        self.accumulator.into()
    }
}

impl Recording {
    pub fn step(&self, time: Time) -> &Step {
        &self.steps[time as usize]
    }

    pub fn frame_at(&self, time: Time) -> &Frame {
        &self.frames[self.step(time).frame]
    }

    /// The step, and then that of each caller.
    pub fn stack(&self, time: Time) -> impl Iterator<Item = Time> {
        std::iter::successors(Some(time), |&time| self.frame_at(time).called_by)
    }

    /// The step before it in the same frame. An entry has itself.
    pub fn previous(&self, time: Time) -> Time {
        let step = self.step(time);
        match time.checked_sub(1).filter(|_| step.progress != Progress::Entered) {
            Some(last) if self.step(last).frame == step.frame => last,
            Some(last) => self.frame_at(last).called_by.unwrap_or(time),
            None => time,
        }
    }

    /// The first step of the instruction: itself, unless it ends a call.
    pub fn beginning(&self, time: Time) -> Time {
        let previous = self.previous(time);
        if self.step(previous).progress == Progress::Calling { previous } else { time }
    }

    /// The last step of its frame before the instruction began.
    pub fn before(&self, time: Time) -> Time {
        self.previous(self.beginning(time))
    }

    /// A slot of a frame at a step, and the step that last wrote it.
    pub fn register(&self, frame: FrameId, slot: u32, time: Time) -> (Value, Option<Time>) {
        or_undefined(self.registers.at(frame.raw(), slot, time))
    }

    pub fn slot(&self, context: ContextId, index: u32, time: Time) -> (Value, Option<Time>) {
        or_undefined(self.slots.at(context.raw(), index, time))
    }
}

fn or_undefined(written: Option<(Time, Word)>) -> (Value, Option<Time>) {
    written.map_or((Value::Undefined, None), |(time, word)| (word.into(), Some(time)))
}
