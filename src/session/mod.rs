//! One function under one set of [`Options`]: the only place where passes are run.
//!
//! A tab, its export, the command and both libraries all ask a [`Session`], so they cannot
//! disagree. A session never changes: other text or other options make another one, and any number
//! can be open. Each pass runs when it is first needed, and at most once.
//!
//! ```text
//! listing, or source generated without the optimizer ──optimizer──▶ optimized
//!   │      source generated as V8 does                                  │
//!   └──────┼────────────────────────────────────────────────────────────┘
//!          │ Options::reads picks one
//!       subject ──▶ analysis ──▶ graph ──▶ diagram
//!                       └──────▶ loops
//! ```
//!
//! This file holds the results. Each of the others answers one tab's questions with `view`'s types.

#[cfg(feature = "logs")]
pub mod deopts;
mod diff;
mod drawing;
mod error;
mod generator;
mod graph;
mod input;
mod liveness;
mod loops;
mod optimizer;
mod options;
mod plain;
mod printed;
mod reports;
#[cfg(feature = "run")]
pub mod run;
mod sides;
mod source;
mod stopwatch;
#[cfg(test)]
mod tests;
#[cfg(feature = "logs")]
mod turbo;

use std::sync::{Arc, OnceLock};

pub use error::Error;
pub use input::{Compiled, Input, Listing};
pub use options::{ChosenHint, Options, Reads, SlotHint, version_named};
pub use reports::{Command, Format};
pub use source::{Source, SourceOptions};
pub use stopwatch::Clock;
use stopwatch::Stopwatch;
#[cfg(feature = "logs")]
pub use turbo::TurboTrace;

use crate::analysis::Analysis;
use crate::builder::{BuildOptions, build};
use crate::bytecode::{Function, InstructionId, Register};
use crate::graph::Graph;
use crate::layout::Diagram;
use crate::listing::Diagnostic;
use crate::optimizer::optimize;
use crate::trace::generator::GeneratorTrace;
use crate::trace::graph::GraphTrace;
use crate::trace::liveness::LivenessTrace;
use crate::trace::loops::LoopTrace;
use crate::trace::optimizer::OptimizerTrace;
use crate::view::graph::plain::Plain;
use crate::view::names::Names;
use crate::view::summary::{InspectionSummary, Pass, PassTime};

pub struct Session {
    input: Input,
    /// For source that is stepped through: the subject, with the lines of its listing.
    printed: Option<Function>,
    options: Options,
    build_options: BuildOptions,
    chosen_names: Vec<(Register, String)>,
    /// Steps will be asked for, so results are taken from the traces, and no pass runs twice.
    is_stepped: bool,
    stopwatch: Stopwatch,
    results: Results,
}

type Cached<T> = OnceLock<Result<T, Error>>;

/// Behind locks so that threads can share the crate's `Graph`.
#[derive(Default)]
struct Results {
    unoptimized: OnceLock<Function>,
    origins: OnceLock<Vec<InstructionId>>,
    generator_trace: OnceLock<GeneratorTrace>,
    optimized: Cached<Function>,
    optimizer_trace: Cached<OptimizerTrace>,
    analysis: OnceLock<Analysis>,
    liveness_trace: OnceLock<LivenessTrace>,
    graph: Cached<Graph>,
    graph_trace: Cached<GraphTrace>,
    diagram: OnceLock<Diagram>,
    plain: OnceLock<Plain>,
    loop_trace: Cached<LoopTrace>,
}

impl Session {
    pub fn new(mut input: Input, options: Options) -> Result<Self, Error> {
        if let Some(feedback) = options.feedback_vector() {
            Arc::make_mut(&mut input.given).feedback = Some(feedback);
        }
        Ok(Self {
            build_options: options.for_builder(&input)?,
            input,
            printed: None,
            chosen_names: options.register_names()?,
            options,
            is_stepped: false,
            stopwatch: Stopwatch::default(),
            results: Results::default(),
        })
    }

    /// For a user who will step through the passes, and is shown how long each took.
    pub fn stepped(self, clock: Clock) -> Self {
        self.stepped_with(Stopwatch::new(clock))
    }

    fn stepped_with(mut self, stopwatch: Stopwatch) -> Self {
        if self.input.compiled.is_some() {
            self.number_lines();
        }
        Self { is_stepped: true, stopwatch, ..self }
    }

    pub fn summary(&self) -> InspectionSummary {
        InspectionSummary::new(&self.input.given, &self.input.warnings)
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        &self.input.warnings
    }

    /// The script and the function in it, if the input is source.
    pub fn compiled(&self) -> Option<&Compiled> {
        self.input.compiled.as_ref()
    }

    /// Of the passes that have run so far.
    pub fn pass_times(&self) -> Vec<PassTime> {
        self.stopwatch.times()
    }

    /// What liveness, the graph and the loops read. As given, if the optimizer refuses it.
    pub fn subject(&self) -> &Function {
        match (&self.printed, self.options.reads) {
            (Some(printed), _) => printed,
            (None, Reads::Listing) => &self.input.given,
            (None, Reads::Optimized) => self.optimized().unwrap_or(&self.input.given),
            (None, Reads::Unoptimized) => self.optimizer_input(),
        }
    }

    /// From source, it states the true locals and allocation events.
    fn optimizer_input(&self) -> &Function {
        let Some(compiled) = self.compiled() else { return &self.input.given };
        let feedback = || self.input.given.feedback.clone();
        let generate = || Function { feedback: feedback(), ..compiled.generate(false) };
        self.results.unoptimized.get_or_init(generate)
    }

    pub fn optimized(&self) -> Result<&Function, Error> {
        if self.is_stepped {
            return Ok(&self.optimizer_trace()?.output);
        }
        let run = || optimize(self.optimizer_input(), self.options.mode.into(), &mut |_| ());
        self.once(&self.results.optimized, Pass::Optimizer, run)
    }

    pub fn graph(&self) -> Result<&Graph, Error> {
        if self.is_stepped {
            return Ok(&self.graph_trace()?.graph);
        }
        let (subject, analysis) = (self.subject(), self.analysis());
        let run = || build(subject, analysis, &self.build_options, &mut |_| ());
        self.once(&self.results.graph, Pass::Graph, run)
    }

    fn names(&self) -> Names {
        Names::new(self.subject(), self.chosen_names.iter().cloned())
    }

    fn optimizer_trace(&self) -> Result<&OptimizerTrace, Error> {
        let input = self.optimizer_input();
        let run = || OptimizerTrace::record(input, self.options.mode.into());
        self.once(&self.results.optimizer_trace, Pass::Optimizer, run)
    }

    fn analysis(&self) -> &Analysis {
        self.results.analysis.get_or_init(|| Analysis::new(self.subject()))
    }

    fn liveness_trace(&self) -> &LivenessTrace {
        let subject = self.subject();
        let run = || self.stopwatch.time(Pass::Liveness, || LivenessTrace::record(subject));
        self.results.liveness_trace.get_or_init(run)
    }

    fn graph_trace(&self) -> Result<&GraphTrace, Error> {
        let (subject, analysis) = (self.subject(), self.analysis());
        let run = || GraphTrace::record(subject, analysis, &self.build_options);
        self.once(&self.results.graph_trace, Pass::Graph, run)
    }

    fn loop_trace(&self) -> Result<&LoopTrace, Error> {
        let (subject, analysis) = (self.subject(), self.analysis());
        let run = || LoopTrace::record(subject, analysis, &self.build_options);
        self.once(&self.results.loop_trace, Pass::Loops, run)
    }

    /// What `run` depends on is asked for beforehand, so that its time is its own.
    fn once<'a, T, E: std::fmt::Display>(
        &self,
        cached: &'a Cached<T>,
        pass: Pass,
        run: impl FnOnce() -> Result<T, E>,
    ) -> Result<&'a T, Error> {
        let run = || self.stopwatch.time(pass, run).map_err(Error::refused);
        cached.get_or_init(run).as_ref().map_err(Error::clone)
    }
}

/// Guards an index that a caller gave.
fn within(index: usize, count: usize, what: &str) -> Result<usize, Error> {
    (index < count)
        .then_some(index)
        .ok_or_else(|| Error::invalid(format!("there is no {what} {index}")))
}
