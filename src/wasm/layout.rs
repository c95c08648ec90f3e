//! The graph's drawings, and what the page shows about one node.

mod arrays;
mod details;

use std::cell::OnceCell;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::inspection::{Inspection, js_error, send, within};
use crate::export::{dot, svg};
use crate::graph::{Graph, NodeId};
use crate::layout::{GraphProjection, Layout};
use arrays::{GraphDrawing, GraphNodes};
use details::NodeDetails;

#[derive(Default)]
pub struct Cache(OnceCell<Layout>);

#[wasm_bindgen]
impl Inspection {
    #[wasm_bindgen(js_name = graphNodes)]
    pub fn graph_nodes(&self) -> Result<Ts<GraphNodes>, JsError> {
        let trace = self.graph()?;
        send(&GraphNodes::new(self.subject(), trace, self.layout_of(&trace.graph)))
    }

    #[wasm_bindgen(js_name = graphDrawing)]
    pub fn graph_drawing(&self, view: Ts<GraphProjection>) -> Result<Ts<GraphDrawing>, JsError> {
        let graph = &self.graph()?.graph;
        let layout = self.layout_of(graph);
        let drawing = layout.draw(graph, checked(view, graph)?);
        send(&GraphDrawing::new(self.subject(), self.analysis(), graph, layout, &drawing))
    }

    #[wasm_bindgen(js_name = nodeDetails)]
    pub fn node_details(&self, id: usize) -> Result<Ts<NodeDetails>, JsError> {
        let trace = self.graph()?;
        let id = NodeId::new(within(id, trace.graph.nodes.len(), "node")?);
        send(&NodeDetails::new(self.subject(), trace, self.layout_of(&trace.graph), id))
    }

    #[wasm_bindgen(js_name = exportDot)]
    pub fn export_dot(&self) -> Result<String, JsError> {
        Ok(dot::write(&self.graph()?.graph))
    }

    #[wasm_bindgen(js_name = exportSvg)]
    pub fn export_svg(&self, view: Ts<GraphProjection>) -> Result<String, JsError> {
        let graph = &self.graph()?.graph;
        Ok(svg::write(graph, checked(view, graph)?))
    }
}

impl Inspection {
    fn layout_of(&self, graph: &Graph) -> &Layout {
        self.layout.0.get_or_init(|| Layout::new(graph))
    }
}

fn checked(view: Ts<GraphProjection>, graph: &Graph) -> Result<GraphProjection, JsError> {
    let view = view.to_rust().map_err(js_error)?;
    if let GraphProjection::Neighbourhood { centre, .. } = view {
        within(centre as usize, graph.nodes.len(), "node")?;
    }
    Ok(view)
}
