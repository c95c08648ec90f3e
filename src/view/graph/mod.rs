//! The graph builder's steps, and what the page shows of its graph.

mod arrays;
mod details;
mod diagram;
mod keys;
mod labels;
pub mod plain;
mod projection;
mod resume;
mod saved;
mod settings;
mod step;
#[cfg(test)]
mod tests;
mod wording;

#[cfg(feature = "logs")]
pub use arrays::Provenance;
pub use arrays::{GraphDrawing, GraphNodes};
pub use details::NodeDetails;
pub use diagram::{diagram, make_room_for_tags, name_variables};
pub use labels::Labels;
pub use projection::GraphProjection;
pub use resume::ResumePoint;
pub use settings::*;
pub use step::*;

use super::Timeline;
use crate::analysis::Analysis;
use crate::bytecode::Function;
use crate::trace::graph::GraphTrace;

pub struct GraphViewer<'a> {
    function: &'a Function,
    analysis: &'a Analysis,
    trace: &'a GraphTrace,
}

impl<'a> GraphViewer<'a> {
    pub fn new(function: &'a Function, analysis: &'a Analysis, trace: &'a GraphTrace) -> Self {
        Self { function, analysis, trace }
    }

    pub fn timeline(&self) -> Timeline {
        let steps = (0..self.trace.step_count()).map(|index| self.trace.step(index).step);
        Timeline::new(self.function, steps.map(|step| step.instruction()))
    }
}
