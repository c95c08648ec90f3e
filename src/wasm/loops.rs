//! The induction variable analysis, for the page.

use wasm_bindgen::prelude::*;

use super::boundary::{Sent, send};
use super::inspection::Inspection;
use crate::view::Timeline;
use crate::view::loops::{LoopsStep, LoopsView};

#[wasm_bindgen]
impl Inspection {
    #[wasm_bindgen(js_name = loopsTimeline)]
    pub fn loops_timeline(&self) -> Sent<Timeline> {
        send(&self.0.loops_timeline()?)
    }

    #[wasm_bindgen(js_name = loopsStep)]
    pub fn loops_step(&self, index: usize) -> Sent<LoopsStep> {
        send(&self.0.loops_step(index)?)
    }

    /// Each of `given` is an argument such as `a1=10`.
    #[wasm_bindgen(js_name = loopsView)]
    pub fn loops_view(&self, given: Vec<String>) -> Sent<LoopsView> {
        send(&self.0.loops_view(&given)?)
    }
}
