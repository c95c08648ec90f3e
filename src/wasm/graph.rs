//! The graph builder and its drawings, for the page.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::boundary::{Sent, receive, send};
use super::inspection::Inspection;
use crate::session::Error;
use crate::view::Timeline;
use crate::view::graph::{
    BuilderSettings, FeedbackSite, GraphDrawing, GraphNodes, GraphProjection, GraphStep,
    NodeDetails, ResumePoint,
};

#[wasm_bindgen]
impl Inspection {
    #[wasm_bindgen(js_name = graphTimeline)]
    pub fn graph_timeline(&self) -> Sent<Timeline> {
        send(&self.0.graph_timeline()?)
    }

    #[wasm_bindgen(js_name = graphStep)]
    pub fn graph_step(&self, index: usize, is_plain: Option<bool>) -> Sent<GraphStep> {
        match is_plain {
            Some(true) => send(&self.0.plain_step(index)?),
            _ => send(&self.0.graph_step(index)?),
        }
    }

    #[wasm_bindgen(js_name = nodeKey)]
    pub fn node_key(&self, id: usize) -> Result<String, Error> {
        self.0.node_key(id)
    }

    #[wasm_bindgen(js_name = findNode)]
    pub fn find_node(&self, key: &str) -> Result<Option<u32>, Error> {
        self.0.find_node(key)
    }

    #[wasm_bindgen(js_name = resumePoint)]
    pub fn resume_point(&self, offset: i32, is_after: bool) -> Sent<ResumePoint> {
        send(&self.0.resume_point(offset, is_after)?)
    }

    #[wasm_bindgen(js_name = builderSettings)]
    pub fn builder_settings(&self) -> Sent<BuilderSettings> {
        send(&self.0.builder_settings())
    }

    #[wasm_bindgen(js_name = feedbackSite)]
    pub fn feedback_site(&self, line: u32) -> Result<Option<Ts<FeedbackSite>>, Error> {
        self.0.feedback_site(line).as_ref().map(send).transpose()
    }

    #[wasm_bindgen(js_name = graphNodes)]
    pub fn graph_nodes(&self) -> Sent<GraphNodes> {
        send(&self.0.graph_nodes()?)
    }

    #[wasm_bindgen(js_name = graphDrawing)]
    pub fn graph_drawing(&self, view: Ts<GraphProjection>) -> Sent<GraphDrawing> {
        send(&self.0.graph_drawing(receive(view)?.into())?)
    }

    #[wasm_bindgen(js_name = nodeDetails)]
    pub fn node_details(&self, id: usize) -> Sent<NodeDetails> {
        send(&self.0.node_details(id)?)
    }

    #[wasm_bindgen(js_name = exportTurbolizer)]
    pub fn export_turbolizer(&self) -> Result<String, Error> {
        self.0.turbolizer()
    }

    #[wasm_bindgen(js_name = exportDot)]
    pub fn export_dot(&self) -> Result<String, Error> {
        self.0.dot()
    }

    #[wasm_bindgen(js_name = exportSvg)]
    pub fn export_svg(&self, view: Ts<GraphProjection>) -> Result<String, Error> {
        self.0.svg(receive(view)?.into())
    }
}
