//! The Graph tab's questions about the builder's steps and settings.

use super::{Error, Session, within};
use crate::bytecode::Offset;
use crate::graph::NodeId;
use crate::view::Timeline;
use crate::view::graph::{BuilderSettings, FeedbackSite, GraphStep, GraphViewer, ResumePoint};

impl Session {
    pub fn graph_timeline(&self) -> Result<Timeline, Error> {
        Ok(self.graph_viewer()?.timeline())
    }

    pub fn graph_step(&self, index: usize) -> Result<GraphStep, Error> {
        Ok(self.graph_viewer()?.step(within(index, self.graph_trace()?.step_count(), "step")?))
    }

    pub fn node_key(&self, id: usize) -> Result<String, Error> {
        Ok(self.graph_viewer()?.key(self.node(id)?))
    }

    pub fn find_node(&self, key: &str) -> Result<Option<u32>, Error> {
        Ok(self.graph_viewer()?.find(key).map(NodeId::raw))
    }

    /// An offset below 0 is the function's entry, as in V8's logs.
    pub fn resume_point(&self, offset: i32, is_after: bool) -> Result<ResumePoint, Error> {
        let offset = u32::try_from(offset).ok().map(Offset::from_raw);
        Ok(ResumePoint::new(self.subject(), self.graph()?, offset, is_after))
    }

    pub fn builder_settings(&self) -> BuilderSettings {
        BuilderSettings::new(self.subject(), self.analysis())
    }

    pub fn feedback_site(&self, line: u32) -> Option<FeedbackSite> {
        FeedbackSite::on_line(self.subject(), line)
    }

    pub(super) fn node(&self, id: usize) -> Result<NodeId, Error> {
        within(id, self.graph()?.nodes.len(), "node").map(NodeId::new)
    }

    fn graph_viewer(&self) -> Result<GraphViewer<'_>, Error> {
        Ok(GraphViewer::new(self.subject(), self.analysis(), self.graph_trace()?))
    }
}
