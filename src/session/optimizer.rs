//! The Optimizer tab's questions.

use std::ops::Range;

use super::{Error, Input, Session};
use crate::optimizer::checker::compare;
use crate::view::Timeline;
use crate::view::optimizer::{
    OptimizerComparison, OptimizerRows, OptimizerSets, OptimizerStep, OptimizerSummary,
    OptimizerViewer,
};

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

    /// The output against another listing of the function.
    pub fn optimizer_comparison(&self, text: &str) -> Result<OptimizerComparison, Error> {
        let theirs = Input::read(text, None).map_err(Error::first_message)?.given;
        let trace = self.optimizer_trace()?;
        Ok(OptimizerViewer::new(trace).comparison(&theirs, compare(&trace.output, &theirs)))
    }

    fn optimizer_viewer(&self) -> Result<OptimizerViewer<'_>, Error> {
        Ok(OptimizerViewer::new(self.optimizer_trace()?))
    }
}
