//! The liveness analysis, for the page.

use wasm_bindgen::prelude::*;

use super::boundary::{Sent, send};
use super::inspection::Inspection;
use crate::view::Timeline;
use crate::view::liveness::{LivenessChart, LivenessReason, LivenessStep, LivenessWindow};

#[wasm_bindgen]
impl Inspection {
    #[wasm_bindgen(js_name = livenessTimeline)]
    pub fn liveness_timeline(&self) -> Sent<Timeline> {
        send(&self.0.liveness_timeline())
    }

    #[wasm_bindgen(js_name = livenessStep)]
    pub fn liveness_step(&self, index: usize) -> Sent<LivenessStep> {
        send(&self.0.liveness_step(index)?)
    }

    #[wasm_bindgen(js_name = livenessChart)]
    pub fn liveness_chart(&self) -> Sent<LivenessChart> {
        send(&self.0.liveness_chart())
    }

    #[wasm_bindgen(js_name = livenessWindow)]
    pub fn liveness_window(&self, step: usize, from: usize, to: usize) -> Sent<LivenessWindow> {
        send(&self.0.liveness_window(step, from..to))
    }

    #[wasm_bindgen(js_name = whyLive)]
    pub fn why_live(
        &self,
        row: usize,
        register: &str,
        after: Option<bool>,
        only_that_side: Option<bool>,
    ) -> Sent<LivenessReason> {
        let [after, only_that_side] = [after, only_that_side].map(|flag| flag.unwrap_or(false));
        send(&self.0.why_live(row, register, after, only_that_side)?)
    }
}
