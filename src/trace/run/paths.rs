//! Getting around a recording: a debugger's moves, and when each instruction ran.

use super::{FrameId, Recording, Time};
use crate::bytecode::InstructionId;
use crate::interpreter::{FunctionKey, Progress};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Into,
    Over,
    Out,
    Back,
    BackOver,
    BackOut,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Forwards,
    Backwards,
}

impl Recording {
    /// It stays where it is if there is nowhere to go.
    pub fn moved(&self, from: Time, how: Move) -> Time {
        let (step, frame) = (self.step(from), self.frame_at(from));
        let last = self.steps.len() as Time - 1;
        let next = (from + 1).min(last);
        // A frame that the run ended in is never left, and its callees' last step is the nearest.
        let until = |depth| (next..=last).find(|&time| self.frame_at(time).depth <= depth);
        match how {
            Move::Into => next,
            Move::Over if self.step(next).progress == Progress::Calling => (next + 1..=last)
                .find(|&time| self.step(time).frame == self.step(next).frame)
                .unwrap_or(last),
            Move::Over => until(frame.depth).unwrap_or(last),
            Move::Out => until(frame.depth - 1).unwrap_or(last),
            Move::Back => from.saturating_sub(1),
            Move::BackOver if step.progress != Progress::Entered => self.before(from),
            Move::BackOver => frame.called_by.unwrap_or(from.saturating_sub(1)),
            Move::BackOut => frame.called_by.unwrap_or(frame.entered),
        }
    }

    /// By instruction, the steps at which it began. Those after the last that ran are left out.
    pub fn visits(&self, function: FunctionKey) -> &[Vec<Time>] {
        self.visits.get(&function).map_or(&[], Vec::as_slice)
    }

    pub fn functions(&self) -> impl Iterator<Item = FunctionKey> {
        self.visits.keys().copied()
    }

    /// The nearest of `visits` on one side of `from`.
    pub fn nearest(visits: &[Time], from: Time, direction: Direction) -> Option<Time> {
        match direction {
            Direction::Forwards => {
                visits.get(visits.partition_point(|&time| time <= from)).copied()
            }
            Direction::Backwards => {
                visits[..visits.partition_point(|&time| time < from)].last().copied()
            }
        }
    }

    /// The step of the innermost frame of `function` that is on the stack at `time`. With none
    /// there, the last step that it took before then.
    pub fn last_in(&self, function: FunctionKey, time: Time) -> Option<Time> {
        self.stack(time).find(|&time| self.frame_at(time).function == function).or_else(|| {
            let visits = self.visits(function).iter();
            let begun =
                visits.filter_map(|it| Self::nearest(it, time, Direction::Backwards)).max()?;
            // An instruction that calls has further steps after its first.
            self.steps_of(self.step(begun).frame, self.step(begun).at).last().copied()
        })
    }

    /// All steps of one instruction in one frame, in order.
    pub fn steps_of(&self, frame: FrameId, at: InstructionId) -> &[Time] {
        let place = |&time: &Time| (self.step(time).frame, self.step(time).at);
        let sorted = self.by_frame.get_or_init(|| {
            let is_instruction = |&time: &Time| self.step(time).progress != Progress::Entered;
            let mut times: Vec<_> = (0..self.steps.len() as Time).filter(is_instruction).collect();
            times.sort_by_key(place);
            times
        });
        let rest = &sorted[sorted.partition_point(|time| place(time) < (frame, at))..];
        &rest[..rest.partition_point(|time| place(time) == (frame, at))]
    }

    /// The last step of an instruction in the frame of `time`, up to then.
    pub fn latest(&self, at: InstructionId, time: Time) -> Option<Time> {
        Self::nearest(self.steps_of(self.step(time).frame, at), time + 1, Direction::Backwards)
    }
}
