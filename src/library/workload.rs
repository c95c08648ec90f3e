//! Each pass alone, with no report made from it, for the benchmark to time in wasm and natively.

use std::cell::OnceCell;
use std::hint::black_box;

use serde::Serialize;

use super::{Error, Listing};
use crate::analysis::Analysis;
use crate::builder::{BuildOptions, build};
use crate::bytecode::Function;
use crate::graph::Graph;
use crate::induction::{Nest, analyze};
use crate::layout::{Diagram, Drawing, EdgeKinds, GraphProjection, Shape};
use crate::optimizer::{Mode, optimize};
use crate::trace::graph::GraphTrace;
use crate::trace::liveness::LivenessTrace;
use crate::trace::loops::LoopTrace;
use crate::trace::optimizer::OptimizerTrace;
use crate::view::graph::diagram;
use crate::view::names::Names;

const ALL_EDGES: EdgeKinds =
    EdgeKinds { value: true, context: true, frame_state: true, effect: true, control: true };
const FULL_SEA: GraphProjection = GraphProjection::Sea(ALL_EDGES);
/// With the edges that the page shows by default.
const SEA: GraphProjection =
    GraphProjection::Sea(EdgeKinds { context: false, frame_state: false, ..ALL_EDGES });

pub struct Workload {
    listing: Listing,
    function: Function,
    /// Built on demand, so that the builder can also be timed on its very first run.
    graph: OnceCell<Graph>,
    diagram: OnceCell<Diagram>,
}

impl Workload {
    pub fn new(text: &str) -> Result<Self, Error> {
        let listing = Listing::new(text)?;
        Ok(Self {
            function: Function::clone(&listing.read(0)?.0.given),
            listing,
            graph: OnceCell::new(),
            diagram: OnceCell::new(),
        })
    }

    /// Parses a script, and generates each of its functions in turn.
    pub fn compile(source: &str) -> Result<(), Error> {
        let file = crate::session::Source::new(source, &Default::default())?;
        let script = file.script();
        script.functions().iter().try_for_each(|&function| made(script.generate(function, true)))
    }

    pub fn run(&self, pass: &str) -> Result<(), Error> {
        let (function, options) = (&self.function, BuildOptions::default());
        let analysis = || Analysis::new(function);
        match pass {
            "reader" => finished(self.listing.read(0)),
            "optimizer" => finished(optimize(function, Mode::V8, &mut |_| ())),
            "optimizer trace" => finished(OptimizerTrace::record(function, Mode::V8)),
            "best optimizer" => finished(optimize(function, Mode::Best, &mut |_| ())),
            "liveness" => made(analysis()),
            "liveness trace" => made(LivenessTrace::record(function)),
            "graph" => finished(build(function, &analysis(), &options, &mut |_| ())),
            "graph trace" => finished(GraphTrace::record(function, &analysis(), &options)),
            "loops" => match Nest::build(function, &analysis(), &options) {
                Ok(nest) => made(analyze(function, &nest, &mut |_| ())),
                Err(refusal) => Err(Error::refused(refusal)),
            },
            "loops trace" => finished(LoopTrace::record(function, &analysis(), &options)),
            "blocks layout" => {
                self.graph().and_then(|graph| made(self.draw(graph, GraphProjection::Blocks)))
            }
            "sea layout" => self.graph().and_then(|graph| made(self.draw(graph, SEA))),
            "full sea layout" => self.graph().and_then(|graph| made(self.draw(graph, FULL_SEA))),
            "sea layout alone" => made(self.diagram()?.draw(SEA)),
            "full sea layout alone" => made(self.diagram()?.draw(FULL_SEA)),
            _ => Err(Error::invalid(format!("there is no pass called {pass}"))),
        }
    }

    /// The sea of nodes as JSON, so that other layout engines can be given the same boxes.
    pub fn drawing(&self, is_full: bool) -> Result<String, Error> {
        let graph = self.graph()?;
        let drawing = self.draw(graph, if is_full { FULL_SEA } else { SEA });
        let boxes = drawing.boxes.iter_enumerated();
        let edges = drawing.edges.iter().map(|edge| Wire {
            from: graph[edge.user].inputs[edge.index as usize].raw(),
            to: edge.user.raw(),
            curved: edge.shape != Shape::Route,
            points: drawing.points_of(edge).iter().map(|point| (point.x, point.y)).collect(),
        });
        let outline = Outline {
            size: (drawing.width, drawing.height),
            boxes: boxes
                .filter_map(|(id, at)| at.map(|at| (id.raw(), at.width, at.height)))
                .collect(),
            edges: edges.collect(),
        };
        serde_json::to_string(&outline).map_err(Error::refused)
    }

    fn draw(&self, graph: &Graph, projection: GraphProjection) -> Drawing {
        diagram(&self.function, graph, &Names::default()).draw(projection)
    }

    /// With its labels ready, as other engines are given their boxes.
    fn diagram(&self) -> Result<&Diagram, Error> {
        let graph = self.graph()?;
        Ok(self.diagram.get_or_init(|| diagram(&self.function, graph, &Names::default())))
    }

    fn graph(&self) -> Result<&Graph, Error> {
        if let Some(graph) = self.graph.get() {
            return Ok(graph);
        }
        let analysis = Analysis::new(&self.function);
        let built = build(&self.function, &analysis, &BuildOptions::default(), &mut |_| ());
        built.map(|graph| self.graph.get_or_init(|| graph)).map_err(Error::refused)
    }
}

#[derive(Serialize)]
struct Outline {
    size: (i32, i32),
    /// A node's id, width and height.
    boxes: Vec<(u32, i32, i32)>,
    edges: Vec<Wire>,
}

#[derive(Serialize)]
struct Wire {
    from: u32,
    to: u32,
    curved: bool,
    points: Vec<(i32, i32)>,
}

/// Keeps the compiler from removing work whose result is not used.
fn made<T>(result: T) -> Result<(), Error> {
    black_box(result);
    Ok(())
}

fn finished<T>(result: Result<T, impl std::fmt::Display>) -> Result<(), Error> {
    made(result.map_err(Error::refused)?)
}
