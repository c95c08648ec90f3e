//! The Loops tab's questions, and its report.
//!
//! Arguments such as `a1=10` change no finding, only the numbers worked out from it. So they come
//! with the question, and are not among the options.

use super::{Error, Session, within};
use crate::view::Timeline;
use crate::view::export::loops::LoopsReport;
use crate::view::loops::{Argument, LoopsStep, LoopsView, LoopsViewer};

impl Session {
    pub fn loops_timeline(&self) -> Result<Timeline, Error> {
        Ok(self.loops_viewer(&[])?.timeline())
    }

    pub fn loops_step(&self, index: usize) -> Result<LoopsStep, Error> {
        Ok(self.loops_viewer(&[])?.step(within(index, self.loop_trace()?.step_count(), "step")?))
    }

    /// An argument that cannot be read counts as missing, and comes back in `rejected`.
    pub fn loops_view(&self, given: &[String]) -> Result<LoopsView, Error> {
        let arguments: Vec<_> = given.iter().flat_map(|text| text.parse()).collect();
        let rejected = given.iter().filter(|text| !is_argument(text)).cloned().collect();
        Ok(LoopsView { rejected, ..self.loops_viewer(&arguments)?.view() })
    }

    pub fn loops_report(&self, given: &[impl AsRef<str>]) -> Result<LoopsReport, Error> {
        let parsed = given.iter().map(|text| text.as_ref().parse().map_err(Error::invalid));
        let arguments = parsed.collect::<Result<Vec<_>, _>>()?;
        Ok(LoopsReport::new(self.subject(), &self.loops_viewer(&arguments)?))
    }

    fn loops_viewer(&self, arguments: &[Argument]) -> Result<LoopsViewer<'_>, Error> {
        Ok(LoopsViewer::new(self.subject(), self.loop_trace()?, arguments))
    }
}

pub(super) fn is_argument(text: &str) -> bool {
    text.parse::<Argument>().is_ok()
}
