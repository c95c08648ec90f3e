//! The graph builder, for the page.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::inspection::{Inspection, js_error, send, within};
use crate::export::turbolizer::{self, GraphComparison};
use crate::graph::NodeId;
use crate::trace::Timeline;
use crate::trace::graph::{BuilderSettings, FeedbackSite, GraphStep};

#[wasm_bindgen]
impl Inspection {
    #[wasm_bindgen(js_name = graphTimeline)]
    pub fn graph_timeline(&self) -> Result<Ts<Timeline>, JsError> {
        send(&self.graph()?.timeline(self.subject()))
    }

    #[wasm_bindgen(js_name = graphStep)]
    pub fn graph_step(&self, index: usize) -> Result<Ts<GraphStep>, JsError> {
        let trace = self.graph()?;
        send(&trace.view(
            self.subject(),
            self.analysis(),
            within(index, trace.step_count(), "step")?,
        ))
    }

    #[wasm_bindgen(js_name = nodeKey)]
    pub fn node_key(&self, id: usize) -> Result<String, JsError> {
        let trace = self.graph()?;
        Ok(trace.key(self.subject(), NodeId::new(within(id, trace.graph.nodes.len(), "node")?)))
    }

    #[wasm_bindgen(js_name = findNode)]
    pub fn find_node(&self, key: &str) -> Result<Option<u32>, JsError> {
        Ok(self.graph()?.find(self.subject(), key).map(NodeId::raw))
    }

    #[wasm_bindgen(js_name = builderSettings)]
    pub fn builder_settings(&self) -> Result<Ts<BuilderSettings>, JsError> {
        send(&BuilderSettings::new(self.subject(), self.analysis()))
    }

    #[wasm_bindgen(js_name = feedbackSite)]
    pub fn feedback_site(&self, line: u32) -> Result<Option<Ts<FeedbackSite>>, JsError> {
        FeedbackSite::on_line(self.subject(), line).as_ref().map(send).transpose()
    }

    #[wasm_bindgen(js_name = compareWithV8)]
    pub fn compare_with_v8(&self, turbo_file: &str) -> Result<Ts<GraphComparison>, JsError> {
        send(&turbolizer::compare(&self.graph()?.graph, turbo_file).map_err(js_error)?)
    }

    #[wasm_bindgen(js_name = exportTurbolizer)]
    pub fn export_turbolizer(&self) -> Result<String, JsError> {
        Ok(turbolizer::write(self.subject(), &self.graph()?.graph))
    }
}
