//! A finished graph, and the forms in which it can leave.

use super::{Error, GraphReport};
use crate::layout::GraphProjection;
use crate::session::Session;

/// The sea of nodes of one function.
pub struct Graph(Session);

const BUILT: &str = "the graph was built when this was made";

impl Graph {
    pub(super) fn new(session: Session) -> Result<Self, Error> {
        session.graph()?;
        Ok(Self(session))
    }

    pub fn report(&self) -> GraphReport {
        self.0.graph_report().expect(BUILT)
    }

    /// A `--trace-turbo` file with one phase, which Turbolizer opens.
    pub fn to_turbolizer(&self) -> String {
        self.0.turbolizer().expect(BUILT)
    }

    pub fn to_dot(&self) -> String {
        self.0.dot().expect(BUILT)
    }

    /// The nodes in their basic blocks, as the page first shows them.
    pub fn to_svg(&self) -> String {
        self.0.svg(GraphProjection::Blocks).expect(BUILT)
    }
}
