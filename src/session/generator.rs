//! The Generator tab's questions, which only source can answer.

use std::ops::Range;

use super::{Error, Session, within};
use crate::trace::generator::GeneratorTrace;
use crate::view::Timeline;
use crate::view::generator::{GeneratorRows, GeneratorStep, GeneratorViewer};

impl Session {
    pub fn generator_timeline(&self) -> Result<Timeline, Error> {
        Ok(self.generator_viewer()?.timeline())
    }

    pub fn generator_step(&self, index: usize) -> Result<GeneratorStep, Error> {
        let viewer = self.generator_viewer()?;
        Ok(viewer.step(within(index, viewer.trace.steps.len(), "step")?))
    }

    pub fn generator_rows(&self, steps: Range<usize>) -> Result<GeneratorRows, Error> {
        Ok(self.generator_viewer()?.rows(steps))
    }

    fn generator_viewer(&self) -> Result<GeneratorViewer<'_>, Error> {
        let missing = || Error::invalid("a listing has no source to generate it from");
        let compiled = self.compiled().ok_or_else(missing)?;
        let (script, id) = (&*compiled.script, compiled.id);
        let trace = self.results.generator_trace.get_or_init(|| GeneratorTrace::record(script, id));
        let (function, subject, origins) = (self.optimizer_input(), self.subject(), self.origins());
        Ok(GeneratorViewer { script, id, function, trace, subject, origins })
    }
}
