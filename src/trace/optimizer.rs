//! A recorded run of the register optimizer. A step is one input instruction, and opens into the
//! events that it caused.
//!
//! The sets at any event come from replaying the optimizer's own changes from the last snapshot.

use std::ops::Range;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::bytecode::{Function, InstructionId, Register};
use crate::optimizer::{
    Cause, Change, Emission, Event, Frame, Mode, Origins, Refusal, Removal, SetId, Sets, explain,
};

/// Snapshots are at least this many events apart, and no closer than their own size.
const SNAPSHOT_GAP: usize = 1024;

pub struct OptimizerTrace {
    pub input: Function,
    pub output: Function,
    pub locals: u32,
    pub events: Vec<Event>,
    pub steps: IndexVec<InstructionId, Step>,
    pub emissions: IndexVec<Emission, Emitted>,
    /// The sets before every `gap`th event.
    snapshots: Vec<Sets>,
    gap: usize,
    /// Sets are numbered as they gain their second member.
    pub set_numbers: FxHashMap<SetId, u32>,
}

pub struct Step {
    pub events: Range<usize>,
    pub emissions: Range<Emission>,
    /// The emission that stands for this instruction. A transfer's may come in a later step.
    pub outcome: Option<Emission>,
}

pub struct Emitted {
    pub step: InstructionId,
    /// Source, destination and cause, if the optimizer made the instruction up.
    pub transfer: Option<(Register, Register, Cause)>,
    /// Its place in the output, or why it has none.
    pub fate: Result<InstructionId, Removal>,
    pub renamed: SmallVec<[(Register, Register); 1]>,
}

impl OptimizerTrace {
    pub fn record(function: &Function, mode: Mode) -> Result<Self, Refusal> {
        let mut events = Vec::new();
        let output = explain(function, mode, &mut |event| events.push(event))?;
        let mut trace = Self {
            input: function.clone(),
            output,
            locals: 0,
            events: Vec::new(),
            steps: IndexVec::new(),
            emissions: IndexVec::new(),
            snapshots: Vec::new(),
            gap: SNAPSHOT_GAP.max(Frame::of(function).size()),
            set_numbers: FxHashMap::default(),
        };
        trace.index(events);
        trace.take_snapshots();
        Ok(trace)
    }

    /// Splits the events into steps, and follows each emission to its end.
    fn index(&mut self, events: Vec<Event>) {
        let mut origins = Origins::new(&self.input);
        let mut step = InstructionId::new(0);
        for event in events {
            let origin = origins.follow(event);
            let mut emit = |transfer| {
                let (fate, renamed) = (Ok(InstructionId::new(0)), SmallVec::new());
                let id = self.emissions.push(Emitted { step, transfer, fate, renamed });
                if let Some(origin) = origin {
                    self.steps[origin].outcome = Some(id);
                }
                self.steps[step].emissions.end = id + 1;
            };
            match event {
                Event::Start { locals } => self.locals = locals,
                Event::Visit(id) => {
                    let (event, emission) = (self.events.len(), self.emissions.next_idx());
                    let (events, emissions) = (event..event, emission..emission);
                    self.steps.push(Step { events, emissions, outcome: None });
                    step = id;
                }
                Event::EmittedTransfer { from, to, cause } => emit(Some((from, to, cause))),
                Event::EmittedInstruction => emit(None),
                Event::Removed(emission, why) => self.emissions[emission].fate = Err(why),
                Event::Renamed { emission, from, to } => {
                    self.emissions[emission].renamed.push((from, to));
                }
                _ => {}
            }
            // What `best` mode does afterwards is told with the emission that it is done to.
            let in_a_step = match event {
                Event::Removed(_, why) => why == Removal::Overwritten,
                Event::Start { .. } | Event::Visit(_) | Event::Renamed { .. } => false,
                _ => true,
            };
            if in_a_step {
                self.events.push(event);
                self.steps[step].events.end = self.events.len();
            }
        }
        let places = self.emissions.iter_mut().filter_map(|emitted| emitted.fate.as_mut().ok());
        places.zip(self.output.code.indices()).for_each(|(place, id)| *place = id);
    }

    fn take_snapshots(&mut self) {
        let mut sets = Sets::new(Frame::of(&self.input), self.locals);
        for events in self.events.chunks(self.gap) {
            self.snapshots.push(sets.clone());
            for change in changes(events) {
                if let Change::Join { source, .. } = change {
                    let number = self.set_numbers.len() as u32;
                    self.set_numbers.entry(sets.member(source).set).or_insert(number);
                }
                sets.apply(change);
            }
        }
        self.snapshots.push(sets);
    }

    pub fn sets_before(&self, event: usize) -> Sets {
        let snapshot = event / self.gap;
        let mut sets = self.snapshots[snapshot].clone();
        changes(&self.events[snapshot * self.gap..event]).for_each(|change| sets.apply(change));
        sets
    }
}

pub fn changes(events: &[Event]) -> impl Iterator<Item = Change> {
    events.iter().filter_map(|event| match *event {
        Event::Changed(change) => Some(change),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::programs::generate_rich;

    #[test]
    fn snapshots_give_the_state_that_a_full_replay_gives() {
        let input = generate_rich(3, 1500);
        let trace = OptimizerTrace::record(&input, Mode::V8).unwrap();
        assert!(trace.snapshots.len() > 3);
        let mut sets = Sets::new(Frame::of(&input), trace.locals);
        for step in &trace.steps {
            changes(&trace.events[step.events.clone()]).for_each(|change| sets.apply(change));
            assert_eq!(sets, trace.sets_before(step.events.end));
        }
    }
}
