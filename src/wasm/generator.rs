//! The bytecode generator's steps, for the page.

use wasm_bindgen::prelude::*;

use super::boundary::{Sent, send};
use super::inspection::Inspection;
use crate::view::Timeline;
use crate::view::generator::{GeneratorRows, GeneratorStep};

#[wasm_bindgen]
impl Inspection {
    #[wasm_bindgen(js_name = generatorTimeline)]
    pub fn generator_timeline(&self) -> Sent<Timeline> {
        send(&self.0.generator_timeline()?)
    }

    #[wasm_bindgen(js_name = generatorStep)]
    pub fn generator_step(&self, index: usize) -> Sent<GeneratorStep> {
        send(&self.0.generator_step(index)?)
    }

    #[wasm_bindgen(js_name = generatorRows)]
    pub fn generator_rows(&self, from: usize, to: usize) -> Sent<GeneratorRows> {
        send(&self.0.generator_rows(from..to)?)
    }
}
