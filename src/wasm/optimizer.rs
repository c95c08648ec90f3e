//! The register optimizer, for the page.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::inspection::{Inspection, js_error, send};
use crate::listing;
use crate::trace::Timeline;
use crate::trace::optimizer::{
    OptimizerComparison, OptimizerRows, OptimizerSets, OptimizerStep, OptimizerSummary,
};

#[wasm_bindgen]
impl Inspection {
    #[wasm_bindgen(js_name = optimizerTimeline)]
    pub fn optimizer_timeline(&self) -> Result<Ts<Timeline>, JsError> {
        send(&self.optimizer()?.timeline())
    }

    #[wasm_bindgen(js_name = optimizerStep)]
    pub fn optimizer_step(&self, index: usize) -> Result<Ts<OptimizerStep>, JsError> {
        let step = self.optimizer()?.step(index);
        send(&step.ok_or_else(|| js_error(format!("there is no step {index}")))?)
    }

    /// The sets after one of a step's inner events.
    #[wasm_bindgen(js_name = optimizerEvent)]
    pub fn optimizer_event(&self, step: usize, event: usize) -> Result<Ts<OptimizerSets>, JsError> {
        let sets = self.optimizer()?.event(step, event);
        send(&sets.ok_or_else(|| js_error(format!("step {step} has no event {event}")))?)
    }

    #[wasm_bindgen(js_name = optimizerSummary)]
    pub fn optimizer_summary(&self) -> Result<Ts<OptimizerSummary>, JsError> {
        send(&self.optimizer()?.summary())
    }

    /// The aligned rows of the steps from `from` up to `to`.
    #[wasm_bindgen(js_name = optimizerRows)]
    pub fn optimizer_rows(&self, from: usize, to: usize) -> Result<Ts<OptimizerRows>, JsError> {
        send(&self.optimizer()?.rows(from..to))
    }

    /// The output against another listing of the function.
    #[wasm_bindgen(js_name = optimizerComparison)]
    pub fn optimizer_comparison(&self, text: &str) -> Result<Ts<OptimizerComparison>, JsError> {
        let theirs = listing::read(text, None).map_err(|diagnostics| {
            js_error(diagnostics.first().map(ToString::to_string).unwrap_or_default())
        })?;
        send(&self.optimizer()?.comparison(&theirs.function))
    }
}
