//! The Graph tab's questions about the picture.

use super::{Error, Session};
use crate::layout::GraphProjection;
use crate::view::export::{dot, svg};
use crate::view::graph::{GraphDrawing, GraphNodes, NodeDetails};
use crate::view::summary::Pass;

impl Session {
    pub fn graph_nodes(&self) -> Result<GraphNodes, Error> {
        Ok(GraphNodes::new(self.subject(), self.graph_trace()?, self.layout()?))
    }

    pub fn graph_drawing(&self, view: GraphProjection) -> Result<GraphDrawing, Error> {
        let (graph, layout, view) = (self.graph()?, self.layout()?, self.checked(view)?);
        let drawing = self.stopwatch.time(Pass::Layout, || layout.draw(graph, view));
        Ok(GraphDrawing::new(self.subject(), self.analysis(), graph, layout, &drawing))
    }

    pub fn node_details(&self, id: usize) -> Result<NodeDetails, Error> {
        Ok(NodeDetails::new(self.subject(), self.graph_trace()?, self.layout()?, self.node(id)?))
    }

    pub fn dot(&self) -> Result<String, Error> {
        Ok(dot::write(self.graph()?))
    }

    pub fn svg(&self, view: GraphProjection) -> Result<String, Error> {
        Ok(svg::write(self.graph()?, self.checked(view)?))
    }

    fn checked(&self, view: GraphProjection) -> Result<GraphProjection, Error> {
        if let GraphProjection::Neighbourhood { centre, .. } = view {
            self.node(centre as usize)?;
        }
        Ok(view)
    }
}
