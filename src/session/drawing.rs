//! The Graph tab's questions about the picture.

use super::{Error, Session};
use crate::layout::{Diagram, GraphProjection};
use crate::view::export::{dot, svg};
use crate::view::graph::{
    GraphDrawing, GraphNodes, NodeDetails, diagram, make_room_for_tags, name_variables,
};
use crate::view::summary::Pass;

impl Session {
    pub fn graph_nodes(&self) -> Result<GraphNodes, Error> {
        Ok(GraphNodes::built(self.tagged_diagram()?, self.subject(), self.graph_trace()?))
    }

    pub fn graph_drawing(&self, view: GraphProjection) -> Result<GraphDrawing, Error> {
        let (diagram, view) = (self.tagged_diagram()?, self.checked(view)?);
        let drawing = self.stopwatch.time(Pass::Layout, || diagram.draw(view));
        Ok(GraphDrawing::built(diagram, &drawing, self.subject(), self.analysis(), self.graph()?))
    }

    pub fn node_details(&self, id: usize) -> Result<NodeDetails, Error> {
        let (trace, diagram) = (self.graph_trace()?, self.tagged_diagram()?);
        Ok(NodeDetails::new(self.subject(), trace, diagram, self.node(id)?))
    }

    pub fn dot(&self) -> Result<String, Error> {
        Ok(dot::write(&self.diagram()?))
    }

    pub fn svg(&self, view: GraphProjection) -> Result<String, Error> {
        let mut diagram = self.diagram()?;
        name_variables(&mut diagram, self.subject(), self.graph_trace()?, &self.names());
        Ok(svg::write(&diagram, self.checked(view)?))
    }

    /// An export is of the finished graph, where no register holds a node.
    fn diagram(&self) -> Result<Diagram, Error> {
        Ok(diagram(self.subject(), self.graph()?, &self.names()))
    }

    pub(super) fn tagged_diagram(&self) -> Result<&Diagram, Error> {
        let trace = self.graph_trace()?;
        Ok(self.results.diagram.get_or_init(|| {
            let (subject, names) = (self.subject(), self.names());
            let mut diagram = diagram(subject, &trace.graph, &names);
            name_variables(&mut diagram, subject, trace, &names);
            make_room_for_tags(&mut diagram, subject, trace, &names);
            diagram
        }))
    }

    fn checked(&self, view: GraphProjection) -> Result<GraphProjection, Error> {
        if let GraphProjection::Neighbourhood { centre, .. } = view {
            self.node(centre as usize)?;
        }
        Ok(view)
    }
}
