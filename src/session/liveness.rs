//! The Liveness tab's questions.

use std::ops::Range;

use super::options::register_named;
use super::{Error, Session, within};
use crate::bytecode::InstructionId;
use crate::view::Timeline;
use crate::view::liveness::{
    LivenessChart, LivenessReason, LivenessStep, LivenessViewer, LivenessWindow,
};

impl Session {
    pub fn liveness_timeline(&self) -> Timeline {
        self.liveness_viewer().timeline()
    }

    pub fn liveness_step(&self, index: usize) -> Result<LivenessStep, Error> {
        Ok(self.liveness_viewer().step(within(index, self.liveness_trace().step_count(), "step")?))
    }

    pub fn liveness_chart(&self) -> LivenessChart {
        LivenessChart::new(self.subject(), self.analysis())
    }

    pub fn liveness_window(&self, step: usize, rows: Range<usize>) -> LivenessWindow {
        LivenessWindow { rows: self.liveness_viewer().rows(step, rows) }
    }

    pub fn why_live(
        &self,
        row: usize,
        register: &str,
        after: bool,
        only_that_side: bool,
    ) -> Result<LivenessReason, Error> {
        let function = self.subject();
        let at = InstructionId::new(within(row, function.code.len(), "instruction")?);
        let explain = if only_that_side { LivenessReason::on_side } else { LivenessReason::new };
        Ok(explain(function, self.analysis(), at, register_named(register)?, after))
    }

    fn liveness_viewer(&self) -> LivenessViewer<'_> {
        LivenessViewer::new(self.subject(), self.liveness_trace())
    }
}
