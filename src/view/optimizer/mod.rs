//! The register optimizer's run, as rows, sets and sentences.

mod comparison;
mod rows;
mod sentence;
mod sets;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_best;
mod wording;

pub use comparison::OptimizerComparison;
pub use rows::{OptimizerRows, OptimizerSummary};
pub use sets::{OptimizerSets, OptimizerStep};

use super::{Timeline, mirror};
use crate::trace::optimizer::OptimizerTrace;

mirror! {
    /// How far the optimizer goes.
    #[derive(Default, serde::Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Mode for crate::optimizer::Mode {
        /// What V8 emits.
        #[default]
        V8,
        /// Fewer transfers than V8, at the price of what a debugger would see in the locals.
        Best,
    }
}

/// A local that `best` mode keeps in another register. Its name belongs there too.
#[derive(Debug, serde::Serialize, tsify::Tsify)]
pub struct MovedVariable {
    pub from: String,
    pub to: String,
}

pub struct OptimizerViewer<'a> {
    trace: &'a OptimizerTrace,
}

impl<'a> OptimizerViewer<'a> {
    pub fn new(trace: &'a OptimizerTrace) -> Self {
        Self { trace }
    }

    pub fn timeline(&self) -> Timeline {
        Timeline::new(&self.trace.input, self.trace.input.code.indices().map(Some))
    }
}
