//! A function, and the passes that it can go through.

use std::fmt;
use std::sync::Arc;

use super::{
    Diagnostic, DiffReport, Error, FunctionSummary, Graph, LivenessReport, LoopsReport, Mode,
    OptimizeReport, Options,
};
use crate::listing;
use crate::session::{Compiled, Input, Session};

/// Valid bytecode. It displays as a listing that reads back.
#[derive(Clone, Debug)]
pub struct Function(pub(super) Input);

impl Function {
    pub fn name(&self) -> &str {
        &self.0.given.name
    }

    /// What was assumed for what its listing left out, or where the compiler's result is not V8's.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    pub fn summary(&self) -> FunctionSummary {
        FunctionSummary::new(&self.0.given)
    }

    /// The register optimizer's output, which can go through the other passes. For source, its
    /// input is always the unoptimized bytecode.
    pub fn optimize(&self, mode: Mode) -> Result<Self, Error> {
        let session = self.session(&Options { mode, ..Options::default() })?;
        let given = Arc::new(session.optimized()?.clone());
        Ok(Self(Input { given, warnings: Vec::new(), compiled: self.0.compiled.clone() }))
    }

    /// For source, the bytecode before the register optimizer. A listing is unchanged.
    pub fn unoptimized(&self) -> Self {
        let generate = |compiled: &Compiled| Arc::new(compiled.generate(false));
        let given = self.0.compiled.as_ref().map_or_else(|| self.0.given.clone(), generate);
        Self(Input { given, ..self.0.clone() })
    }

    /// Like [`Self::into_report`], with the constant pool and source positions too.
    pub fn into_full_report(self) -> OptimizeReport {
        OptimizeReport::in_full(Arc::unwrap_or_clone(self.0.given))
    }

    /// Its instructions and handlers as data.
    pub fn into_report(self) -> OptimizeReport {
        OptimizeReport::new(Arc::unwrap_or_clone(self.0.given))
    }

    /// Whether the two do the same, however they use their registers.
    pub fn diff(&self, other: &Self) -> DiffReport {
        self.plain_session().diff(&other.plain_session())
    }

    /// The same, with both listings aligned.
    pub fn aligned_diff(&self, other: &Self) -> DiffReport {
        self.plain_session().aligned_diff(&other.plain_session())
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
