//! The benchmark's way into the engine. benches/workload.d.ts declares it.

use wasm_bindgen::prelude::*;

use crate::library::workload;

#[wasm_bindgen]
pub struct Workload(workload::Workload);

#[wasm_bindgen]
impl Workload {
    #[wasm_bindgen(constructor)]
    pub fn new(listing: &str) -> Result<Workload, JsError> {
        Ok(Self(workload::Workload::new(listing)?))
    }

    pub fn compile(source: &str) -> Result<(), JsError> {
        Ok(workload::Workload::compile(source)?)
    }

    pub fn run(&self, pass: &str) -> Result<(), JsError> {
        Ok(self.0.run(pass)?)
    }

    pub fn drawing(&self, is_full: bool) -> Result<String, JsError> {
        Ok(self.0.drawing(is_full)?)
    }
}
