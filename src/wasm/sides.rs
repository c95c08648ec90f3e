//! Two inspections side by side.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::boundary::{Sent, send, send_all};
use super::inspection::Inspection;
use crate::session::Error;
use crate::view::export::diff::DiffReport;
use crate::view::sides::NodeDifferences;

#[wasm_bindgen]
impl Inspection {
    #[wasm_bindgen(js_name = alignedDiff)]
    pub fn aligned_diff(&self, other: &Inspection) -> Sent<DiffReport> {
        send(&self.0.aligned_diff(&other.0))
    }

    /// This graph's, and then the other's.
    #[wasm_bindgen(js_name = graphDifferences)]
    pub fn graph_differences(&self, other: &Inspection) -> Result<Vec<Ts<NodeDifferences>>, Error> {
        send_all(&self.0.graph_differences(&other.0)?)
    }
}
