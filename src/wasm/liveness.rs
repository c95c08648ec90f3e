//! The liveness analysis, for the page.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::inspection::{Inspection, register_named, send, within};
use crate::bytecode::InstructionId;
use crate::trace::Timeline;
use crate::trace::liveness::{LivenessChart, LivenessReason, LivenessStep, LivenessWindow};

#[wasm_bindgen]
impl Inspection {
    #[wasm_bindgen(js_name = livenessTimeline)]
    pub fn liveness_timeline(&self) -> Result<Ts<Timeline>, JsError> {
        send(&self.liveness().timeline(self.subject()))
    }

    #[wasm_bindgen(js_name = livenessStep)]
    pub fn liveness_step(&self, index: usize) -> Result<Ts<LivenessStep>, JsError> {
        let trace = self.liveness();
        send(&trace.view(self.subject(), within(index, trace.step_count(), "step")?))
    }

    #[wasm_bindgen(js_name = livenessChart)]
    pub fn liveness_chart(&self) -> Result<Ts<LivenessChart>, JsError> {
        send(&LivenessChart::new(self.subject(), self.analysis()))
    }

    #[wasm_bindgen(js_name = livenessWindow)]
    pub fn liveness_window(
        &self,
        step: usize,
        from: usize,
        to: usize,
    ) -> Result<Ts<LivenessWindow>, JsError> {
        send(&LivenessWindow { rows: self.liveness().rows(self.subject(), step, from..to) })
    }

    #[wasm_bindgen(js_name = whyLive)]
    pub fn why_live(&self, row: usize, register: &str) -> Result<Ts<LivenessReason>, JsError> {
        let function = self.subject();
        let at = InstructionId::new(within(row, function.code.len(), "instruction")?);
        send(&LivenessReason::new(function, self.analysis(), at, register_named(register)?))
    }
}
