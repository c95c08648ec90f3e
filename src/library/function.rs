//! A function, and the passes that it can go through.

use std::fmt;
use std::sync::Arc;

use super::{
    Diagnostic, DiffReport, Error, FunctionSummary, Graph, LivenessReport, LoopsReport, Mode,
    OptimizeReport, Options,
};
use crate::listing;
use crate::session::{Input, Session};

/// Valid bytecode. It displays as a listing that reads back.
#[derive(Clone, Debug)]
pub struct Function(pub(super) Input);

impl Function {
    pub fn name(&self) -> &str {
        &self.0.given.name
    }

    /// What its listing left out, and what was assumed instead.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    pub fn summary(&self) -> FunctionSummary {
        FunctionSummary::new(&self.0.given)
    }

    /// The register optimizer's output, which can go through the other passes.
    pub fn optimize(&self, mode: Mode) -> Result<Self, Error> {
        let session = self.session(&Options { mode, ..Options::default() })?;
        Ok(Self(session.optimized()?.clone().into()))
    }

    /// Its instructions and handlers as data.
    pub fn into_report(self) -> OptimizeReport {
        OptimizeReport::new(Arc::unwrap_or_clone(self.0.given))
    }

    /// Whether the two do the same, however they use their registers.
    pub fn diff(&self, other: &Self) -> DiffReport {
        self.plain_session().diff(&other.plain_session())
    }

    pub fn liveness(&self) -> LivenessReport {
        self.plain_session().liveness_report()
    }

    /// Induction variables and trip counts, evaluated for arguments written as `a1=10`.
    pub fn loops(&self, arguments: &[impl AsRef<str>]) -> Result<LoopsReport, Error> {
        self.loops_with(&Options::default(), arguments)
    }

    /// The same, found in the graph that these options give.
    pub fn loops_with(
        &self,
        options: &Options,
        arguments: &[impl AsRef<str>],
    ) -> Result<LoopsReport, Error> {
        self.session(options)?.loops_report(arguments)
    }

    /// The graph that TurboFan starts from.
    pub fn graph(&self, options: &Options) -> Result<Graph, Error> {
        Graph::new(self.session(options)?)
    }

    fn session(&self, options: &Options) -> Result<Session, Error> {
        let version = self.0.given.version;
        if options.version()?.is_some_and(|asked| asked != version) {
            return Err(Error::invalid(format!("this function was read as V8 {version}")));
        }
        Session::new(self.0.clone(), options.clone())
    }

    fn plain_session(&self) -> Session {
        self.session(&Options::default()).expect("the default options are valid")
    }
}

impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&listing::print(&self.0.given))
    }
}
