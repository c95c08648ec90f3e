//! A turbo trace, as the Phases tab and the command ask about it.
//!
//! A phase is named by its index, and a node by V8's number for it. Only a drawing has its own ids.

use std::cell::OnceCell;

use index_vec::IndexVec;

use super::{Error, Format, Input, Options, Session, Source, SourceOptions, within};
use crate::graph::NodeId;
use crate::layout::GraphProjection;
use crate::v8::turbo::compare::{Ours, compare};
use crate::v8::turbo::graph::PhaseGraph;
use crate::v8::turbo::{PhaseId, Trace, TraceError};
use crate::view::export::{dot, svg};
use crate::view::graph::GraphDrawing;
use crate::view::turbo::*;

pub struct TurboTrace {
    trace: Trace,
    diagrams: IndexVec<PhaseId, OnceCell<Result<PhaseDiagram, TraceError>>>,
}

impl From<TraceError> for Error {
    fn from(error: TraceError) -> Self {
        Self::refused(error)
    }
}

impl TurboTrace {
    /// `progress` is told what share of the file is behind.
    pub fn new(file: String, progress: &mut dyn FnMut(f64)) -> Result<Self, Error> {
        let trace = Trace::open(file, progress)?;
        Ok(Self { diagrams: trace.phases.iter().map(|_| OnceCell::new()).collect(), trace })
    }

    pub fn summary(&self) -> TraceSummary {
        TraceSummary::new(&self.trace)
    }

    /// None if the trace has no bytecode.
    pub fn subject(&self) -> Option<TraceSubject> {
        TraceSubject::new(&self.trace)
    }

    pub fn program(&self) -> TraceProgram {
        TraceProgram::new(&self.trace)
    }

    /// By its name, with or without `V8.TF` and in any case, or as `#3`.
    pub fn phase_named(&self, name: &str) -> Result<usize, Error> {
        if let Some(Ok(index)) = name.strip_prefix('#').map(str::parse) {
            return Ok(self.phase(index)?.index());
        }
        let (phases, wanted) = (&self.trace.phases, short_name(name).to_lowercase());
        let names = || phases.iter().map(|phase| short_name(&phase.name));
        names().position(|name| name.to_lowercase() == wanted).ok_or_else(|| {
            let nearest =
                names().min_by_key(|name| strsim::levenshtein(&name.to_lowercase(), &wanted));
            let nearest = nearest.unwrap_or_default();
            Error::invalid(format!("the trace has no phase `{name}`; the nearest is `{nearest}`"))
        })
    }

    pub fn view(&self, phase: usize) -> Result<PhaseView, Error> {
        let (id, graph) = self.graph(phase)?;
        Ok(PhaseView::new(&self.trace, id, graph, self.diagram(phase)?))
    }

    pub fn drawing(&self, phase: usize, view: GraphProjection) -> Result<GraphDrawing, Error> {
        let (diagram, view) = (&self.diagram(phase)?.diagram, self.checked(phase, view)?);
        Ok(GraphDrawing::new(diagram, &diagram.draw(view), &|_| None))
    }

    pub fn lines(&self, phase: usize) -> Result<Vec<PhaseLine>, Error> {
        let lines = self.trace.lines(self.phase(phase)?)?;
        Ok(lines.into_iter().map(|line| PhaseLine::new(&self.trace, line)).collect())
    }

    pub fn node(&self, phase: usize, number: u32) -> Result<PhaseNode, Error> {
        let (id, graph) = self.graph(phase)?;
        Ok(PhaseNode::new(&self.trace, id, graph, live(graph, number)?))
    }

    /// A phase that is text names the nodes of the graph before it.
    pub fn follow(&self, phase: usize, number: u32, to: usize) -> Result<Option<Followed>, Error> {
        let ((from, graph), to) = (self.graph(phase)?, self.phase(to)?);
        let to =
            if self.trace.phases[to].is_graph() { Some(to) } else { self.trace.graph_before(to) };
        let node = live(graph, number)?;
        Ok(to.and_then(|to| Followed::new(&self.trace, from, node, to)))
    }

    /// Whether a listing is of the compiled function, so that comparing them means something.
    pub fn is_of(&self, listing: &str) -> bool {
        crate::listing::read(listing, None).is_ok_and(|read| self.trace.is_of(&read.function))
    }

    /// Our graph for a listing, against V8's first.
    pub fn compare(&self, listing: &str, options: Options) -> Result<Verdict, Error> {
        let input = Input::read(listing, options.version()?).map_err(Error::first_message)?;
        self.judge(&Session::new(input, options)?)
    }

    /// The same, for one function of a source.
    pub fn compare_source(
        &self,
        source: &str,
        parsing: &SourceOptions,
        index: usize,
        options: Options,
    ) -> Result<Verdict, Error> {
        let input = Source::new(source, parsing)?.input(index, options.version()?)?;
        self.judge(&Session::new(input, options)?)
    }

    fn judge(&self, session: &Session) -> Result<Verdict, Error> {
        let (theirs, graph) = (self.trace.builder_graph()?, session.graph()?);
        let ours = Ours { function: session.subject(), options: &session.build_options, graph };
        Ok(Verdict::new(compare(graph, theirs)?, &self.trace, &ours))
    }

    pub fn excerpt(&self, phase: usize, budget: usize) -> Result<TraceExcerpt, Error> {
        let (text, holds_phase) = self.trace.excerpt(self.phase(phase)?, budget);
        Ok(TraceExcerpt { text, holds_phase })
    }

    /// A phase's line in the list of phases.
    pub fn print_entry(&self, phase: usize, format: Format) -> Result<String, Error> {
        format.print(&PhaseReport::new(&self.trace, self.phase(phase)?))
    }

    pub fn print(&self, phase: usize, format: Format) -> Result<String, Error> {
        let id = self.phase(phase)?;
        match format {
            Format::Dot => Ok(dot::write(&self.diagram(phase)?.diagram)),
            Format::Svg => self.svg(phase, GraphProjection::Blocks),
            Format::Turbolizer => Err(Error::invalid("the trace is itself a file for Turbolizer")),
            _ if self.trace.phases[id].is_graph() => {
                format.print(&PhaseGraphReport::new(&self.trace, id, self.trace.graph(id)?))
            }
            _ => format.print(&PhaseTextReport::new(&self.trace, id, self.trace.lines(id)?)),
        }
    }

    pub fn svg(&self, phase: usize, view: GraphProjection) -> Result<String, Error> {
        Ok(svg::write(&self.diagram(phase)?.diagram, self.checked(phase, view)?))
    }

    fn phase(&self, index: usize) -> Result<PhaseId, Error> {
        within(index, self.trace.phases.len(), "phase").map(PhaseId::new)
    }

    fn graph(&self, phase: usize) -> Result<(PhaseId, &PhaseGraph), Error> {
        let id = self.phase(phase)?;
        Ok((id, self.trace.graph(id)?))
    }

    fn diagram(&self, phase: usize) -> Result<&PhaseDiagram, Error> {
        let (id, graph) = self.graph(phase)?;
        let title = || format!("{} {}", self.trace.function_name(), self.trace.phases[id].name);
        let diagram = self.diagrams[id].get_or_init(|| PhaseDiagram::new(graph, title()));
        Ok(diagram.as_ref().map_err(Clone::clone)?)
    }

    fn checked(&self, phase: usize, view: GraphProjection) -> Result<GraphProjection, Error> {
        if let GraphProjection::Neighbourhood { centre, .. } = view {
            within(centre as usize, self.diagram(phase)?.diagram.nodes.len(), "node")?;
        }
        Ok(view)
    }
}

fn live(graph: &PhaseGraph, number: u32) -> Result<NodeId, Error> {
    graph.find_live(number).ok_or_else(|| Error::invalid(format!("there is no node #{number}")))
}
