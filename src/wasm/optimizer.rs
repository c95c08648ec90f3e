//! The register optimizer, for the page.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::boundary::{Sent, send, send_all};
use super::inspection::Inspection;
use crate::session::Error;
use crate::view::Timeline;
use crate::view::optimizer::{
    MovedVariable, OptimizerComparison, OptimizerRows, OptimizerSets, OptimizerStep,
    OptimizerSummary,
};

#[wasm_bindgen]
impl Inspection {
    #[wasm_bindgen(js_name = optimizerTimeline)]
    pub fn optimizer_timeline(&self) -> Sent<Timeline> {
        send(&self.0.optimizer_timeline()?)
    }

    #[wasm_bindgen(js_name = optimizerStep)]
    pub fn optimizer_step(&self, index: usize) -> Sent<OptimizerStep> {
        send(&self.0.optimizer_step(index)?)
    }

    /// The sets after one of a step's inner events.
    #[wasm_bindgen(js_name = optimizerEvent)]
    pub fn optimizer_event(&self, step: usize, event: usize) -> Sent<OptimizerSets> {
        send(&self.0.optimizer_event(step, event)?)
    }

    #[wasm_bindgen(js_name = optimizerSummary)]
    pub fn optimizer_summary(&self) -> Sent<OptimizerSummary> {
        send(&self.0.optimizer_summary()?)
    }

    /// The aligned rows of the steps from `from` up to `to`.
    #[wasm_bindgen(js_name = optimizerRows)]
    pub fn optimizer_rows(&self, from: usize, to: usize) -> Sent<OptimizerRows> {
        send(&self.0.optimizer_rows(from..to)?)
    }

    #[wasm_bindgen(js_name = movedVariables)]
    pub fn moved_variables(&self) -> Result<Vec<Ts<MovedVariable>>, Error> {
        send_all(&self.0.moved_variables())
    }

    /// The output against another listing of the function.
    #[wasm_bindgen(js_name = optimizerComparison)]
    pub fn optimizer_comparison(&self, text: &str) -> Sent<OptimizerComparison> {
        send(&self.0.optimizer_comparison(text)?)
    }
}
