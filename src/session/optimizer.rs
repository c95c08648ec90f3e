//! The Optimizer tab's questions.

use std::ops::Range;
use std::sync::Arc;

use super::{Error, Listing, Session};
use crate::bytecode::Function;
use crate::listing::DumpEntry;
use crate::optimizer::checker::{Likeness, compare};
use crate::optimizer::{Mode, optimize};
use crate::view::Timeline;
use crate::view::optimizer::{
    MovedVariable, OptimizerComparison, OptimizerRows, OptimizerSets, OptimizerStep,
    OptimizerSummary, OptimizerViewer,
};

/// How many of a dump's functions are tried, nearest in size first.
const MOST_CANDIDATES: usize = 200;

impl Session {
    pub fn optimizer_timeline(&self) -> Result<Timeline, Error> {
        Ok(self.optimizer_viewer()?.timeline())
    }

    pub fn optimizer_step(&self, index: usize) -> Result<OptimizerStep, Error> {
        let step = self.optimizer_viewer()?.step(index);
        step.ok_or_else(|| Error::invalid(format!("there is no step {index}")))
    }

    /// The sets after one of a step's inner events.
    pub fn optimizer_event(&self, step: usize, event: usize) -> Result<OptimizerSets, Error> {
        let sets = self.optimizer_viewer()?.event(step, event);
        sets.ok_or_else(|| Error::invalid(format!("step {step} has no event {event}")))
    }

    pub fn optimizer_summary(&self) -> Result<OptimizerSummary, Error> {
        let trace = self.optimizer_trace()?;
        Ok(OptimizerViewer::new(trace).summary(compare(&trace.input, &trace.output)))
    }

    /// The aligned rows of some steps.
    pub fn optimizer_rows(&self, steps: Range<usize>) -> Result<OptimizerRows, Error> {
        Ok(self.optimizer_viewer()?.rows(steps))
    }

    /// The output against another listing of the function, which may be one of a whole dump.
    pub fn optimizer_comparison(&self, text: &str) -> Result<OptimizerComparison, Error> {
        let trace = self.optimizer_trace()?;
        let listing = Listing::new(text).map_err(Error::first_message)?;
        let as_v8 = optimize(&trace.input, Mode::V8, &mut |_| ()).map_err(Error::refused)?;
        let (entry, theirs) = counterpart(&listing, &as_v8)?;
        let verdict = compare(&trace.output, &theirs);
        let name = if entry.name.is_empty() { "the function" } else { &entry.name };
        let chosen = format!("{name} on line {}", entry.line);
        Ok(OptimizerComparison {
            chosen: (listing.entries().len() > 1).then_some(chosen),
            ..OptimizerViewer::new(trace).comparison(&as_v8, &theirs, verdict)
        })
    }

    /// The locals that the subject keeps in other registers than the listing does.
    pub fn moved_variables(&self) -> Vec<MovedVariable> {
        let moved = self.subject().moved.iter();
        moved
            .map(|(from, to)| MovedVariable { from: from.to_string(), to: to.to_string() })
            .collect()
    }

    fn optimizer_viewer(&self) -> Result<OptimizerViewer<'_>, Error> {
        Ok(OptimizerViewer::new(self.optimizer_trace()?))
    }
}

/// The function of a dump that is most like ours. Names repeat, and a listing may have none, so
/// they only narrow the search.
fn counterpart<'a>(
    listing: &'a Listing,
    ours: &Function,
) -> Result<(&'a DumpEntry, Arc<Function>), Error> {
    let all = listing.entries();
    let has_namesake = all.iter().any(|entry| entry.name == ours.name);
    let is_named = has_namesake && !ours.name.is_empty();
    let mut candidates: Vec<_> =
        all.iter().filter(|entry| !is_named || entry.name == ours.name).collect();
    candidates.sort_by_key(|entry| (entry.bytecodes as usize).abs_diff(ours.code.len()));

    let read = |entry: &'a DumpEntry| {
        let input = listing.input(entry.index as usize, None).map_err(Error::first_message)?;
        Ok((entry, input.given))
    };
    let mut equivalent = None;
    for found in candidates.iter().take(MOST_CANDIDATES).filter_map(|&entry| read(entry).ok()) {
        match compare(ours, &found.1).likeness() {
            Likeness::Identical => return Ok(found),
            Likeness::Equivalent => equivalent = equivalent.or(Some(found)),
            Likeness::Different => {}
        }
    }
    match equivalent {
        Some(found) => Ok(found),
        None if is_named || all.len() == 1 => read(candidates[0]),
        None => Err(Error::invalid(format!(
            "none of its {} functions has this one's name or computes the same",
            all.len()
        ))),
    }
}
