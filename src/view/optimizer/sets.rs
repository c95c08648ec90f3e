//! The equivalence sets at a step, or at an event within it.

use rustc_hash::FxHashSet;
use serde::Serialize;
use tsify::Tsify;

use super::OptimizerViewer;
use crate::bytecode::{InstructionId, Register};
use crate::optimizer::{Change, Event, Sets};
use crate::trace::optimizer::changes;

#[derive(Debug, Serialize, Tsify)]
pub struct OptimizerStep {
    pub sentence: String,
    /// What happened, in order. Each entry has a state of its own.
    pub events: Vec<String>,
    /// After the step.
    pub state: OptimizerSets,
}

#[derive(Debug, Serialize, Tsify)]
pub struct OptimizerSets {
    /// The sets with more than one member, oldest first.
    pub sets: Vec<OptimizerSet>,
    /// Of the other registers: the accumulator, allocated temporaries, and what just changed.
    pub alone: Vec<OptimizerMember>,
    /// The registers waiting for a flush, in the order in which it will visit them.
    pub queue: Vec<String>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct OptimizerSet {
    /// The same for as long as the set lasts.
    pub number: u32,
    /// In ring order.
    pub members: Vec<OptimizerMember>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct OptimizerMember {
    pub register: String,
    pub materialized: bool,
    pub allocated: bool,
    pub observable: bool,
    pub changed: bool,
}

impl OptimizerViewer<'_> {
    pub fn step(&self, index: usize) -> Option<OptimizerStep> {
        let id = (index < self.trace.steps.len()).then(|| InstructionId::new(index))?;
        let events = self.told_events(id).into_iter().map(|(_, text)| text).collect();
        let state = self.view(self.trace.steps[id].events.clone());
        Some(OptimizerStep { sentence: self.sentence(id), events, state })
    }

    /// The sets after one of a step's `events`.
    pub fn event(&self, index: usize, event: usize) -> Option<OptimizerSets> {
        let id = (index < self.trace.steps.len()).then(|| InstructionId::new(index))?;
        let told = self.told_events(id);
        let start = match event.checked_sub(1) {
            Some(previous) => told.get(previous)?.0,
            None => self.trace.steps[id].events.start,
        };
        Some(self.view(start..told.get(event)?.0))
    }

    /// The sets after a range of events, with what those events changed.
    fn view(&self, events: std::ops::Range<usize>) -> OptimizerSets {
        let mut sets = self.trace.sets_before(events.start);
        let mut changed = FxHashSet::default();
        for change in changes(&self.trace.events[events]) {
            changed.extend(subject(change));
            sets.apply(change);
        }
        let member = |register: Register| OptimizerMember {
            register: register.to_string(),
            materialized: sets.member(register).materialized,
            allocated: sets.member(register).allocated,
            observable: sets.is_observable(register),
            changed: changed.contains(&register),
        };

        let mut view = OptimizerSets { sets: Vec::new(), alone: Vec::new(), queue: Vec::new() };
        let mut seen = FxHashSet::default();
        // The accumulator comes and goes, so a ring that started from it would seem to turn.
        for register in sets.frame().registers().skip(1).chain([Register::ACCUMULATOR]) {
            let state = sets.member(register);
            if is_shared(&sets, register) {
                if seen.insert(state.set) {
                    let members = sets.ring(register).map(member).collect();
                    view.sets
                        .push(OptimizerSet { number: self.trace.set_numbers[&state.set], members });
                }
            } else if changed.contains(&register)
                || state.allocated && !sets.is_observable(register)
            {
                view.alone.push(member(register));
            }
        }
        view.sets.sort_unstable_by_key(|set| set.number);
        view.queue = sets.queue().iter().map(Register::to_string).collect();
        view
    }

    /// The step's events in words, each with the index of the first event after it.
    fn told_events(&self, id: InstructionId) -> Vec<(usize, String)> {
        let range = self.trace.steps[id].events.clone();
        let mut sets = self.trace.sets_before(range.start);
        let mut told: Vec<(usize, String)> = Vec::new();
        let mut flushing = false;
        for index in range.clone() {
            let event = self.trace.events[index];
            match self.describe(id, event, &sets, flushing) {
                Some(text) => told.push((index + 1, text)),
                None => told.last_mut().into_iter().for_each(|last| last.0 = index + 1),
            }
            match event {
                Event::Flush(_) => flushing = true,
                Event::Changed(change) => {
                    flushing &= change != Change::ClearQueue;
                    sets.apply(change);
                }
                _ => {}
            }
        }
        told.extend(self.afterwards(id).map(|text| (range.end, text)));
        told
    }
}

pub fn is_shared(sets: &Sets, register: Register) -> bool {
    sets.ring(register).nth(1).is_some()
}

fn subject(change: Change) -> Option<Register> {
    match change {
        Change::Allocate(register)
        | Change::Free(register)
        | Change::Join { register, .. }
        | Change::Leave(register)
        | Change::Materialize(register)
        | Change::Demote { register, .. } => Some(register),
        Change::Enqueue(_) | Change::ClearQueue => None,
    }
}
