//! The Graph tab's questions about its plain view.

use super::{Error, Session};
use crate::layout::GraphProjection;
use crate::view::export::svg;
use crate::view::graph::GraphStep;
use crate::view::graph::plain::{BlockDominance, BlockSets, Plain, PlainGraph};
use crate::view::summary::Pass;

impl Session {
    pub fn plain_graph(&self) -> Result<PlainGraph, Error> {
        let (plain, trace) = (self.plain()?, self.graph_trace()?);
        let pack = || PlainGraph::new(plain, self.subject(), self.analysis(), trace);
        Ok(self.stopwatch.time(Pass::Layout, pack))
    }

    pub fn plain_step(&self, index: usize) -> Result<GraphStep, Error> {
        let usual = self.graph_step(index)?;
        Ok(self.plain()?.retell(usual, self.subject(), self.graph_trace()?, index))
    }

    pub fn dominance(&self) -> Result<Vec<BlockDominance>, Error> {
        Ok(self.plain()?.dominance())
    }

    pub fn block_sets(&self) -> Result<Vec<BlockSets>, Error> {
        Ok(self.plain()?.block_sets())
    }

    pub fn plain_svg(&self) -> Result<String, Error> {
        Ok(svg::write(&self.plain()?.diagram, GraphProjection::Blocks))
    }

    fn plain(&self) -> Result<&Plain, Error> {
        let trace = self.graph_trace()?;
        Ok(self.results.plain.get_or_init(|| Plain::new(self.subject(), trace, &self.names())))
    }
}
