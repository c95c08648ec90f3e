//! A function, and the passes that it can go through.

use std::fmt;

use serde::Serialize;
use tsify::Tsify;

use super::{
    Diagnostic, DiffReport, Error, Graph, GraphOptions, LivenessReport, LoopsReport, Mode,
    OptimizeReport,
};
use crate::analysis::Analysis;
use crate::{builder, bytecode, listing, optimizer};

/// Valid bytecode. It displays as a listing that reads back.
#[derive(Clone, Debug)]
pub struct Function {
    pub(super) bytecode: bytecode::Function,
    pub(super) warnings: Vec<Diagnostic>,
}

/// A function's size, and the V8 version that the passes follow for it.
#[derive(Clone, Debug, Serialize, Tsify)]
#[non_exhaustive]
pub struct FunctionSummary {
    pub v8: String,
    pub bytecodes: usize,
    pub bytes: u32,
    /// With the receiver.
    pub parameter_count: u32,
    pub register_count: u32,
}

impl Function {
    pub fn name(&self) -> &str {
        &self.bytecode.name
    }

    /// What its listing left out, and what was assumed instead.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    pub fn summary(&self) -> FunctionSummary {
        FunctionSummary {
            v8: self.bytecode.version.to_string(),
            bytecodes: self.bytecode.code.len(),
            bytes: self.bytecode.length,
            parameter_count: self.bytecode.parameter_count,
            register_count: self.bytecode.register_count,
        }
    }

    /// The register optimizer's output, which can go through the other passes.
    pub fn optimize(&self, mode: Mode) -> Result<Self, Error> {
        let bytecode =
            optimizer::optimize(&self.bytecode, mode, &mut |_| ()).map_err(Error::refused)?;
        Ok(Self { bytecode, warnings: Vec::new() })
    }

    /// Its instructions and handlers as data.
    pub fn into_report(self) -> OptimizeReport {
        OptimizeReport::new(self.bytecode)
    }

    /// Whether the two do the same, however they use their registers.
    pub fn diff(&self, other: &Self) -> DiffReport {
        DiffReport::new(&self.bytecode, &other.bytecode)
    }

    pub fn liveness(&self) -> LivenessReport {
        LivenessReport::new(&self.bytecode, &Analysis::new(&self.bytecode))
    }

    /// Induction variables and trip counts, evaluated for arguments written as `a1=10`.
    pub fn loops(&self, arguments: &[impl AsRef<str>]) -> Result<LoopsReport, Error> {
        let parsed = arguments.iter().map(|text| text.as_ref().parse().map_err(Error::invalid));
        let arguments = parsed.collect::<Result<Vec<_>, _>>()?;
        LoopsReport::new(&self.bytecode, &arguments).map_err(Error::refused)
    }

    /// The graph that TurboFan starts from.
    pub fn graph(&self, options: &GraphOptions) -> Result<Graph<'_>, Error> {
        let (function, options) = (&self.bytecode, options.for_builder()?);
        let built = builder::build(function, &Analysis::new(function), &options, &mut |_| ());
        Ok(Graph { function, graph: built.map_err(Error::refused)? })
    }
}

impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&listing::print(&self.bytecode))
    }
}

impl fmt::Display for FunctionSummary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { v8, bytecodes, bytes, register_count, .. } = self;
        write!(
            f,
            "{bytecodes:>6} bytecodes {bytes:>6} bytes {register_count:>4} registers  V8 {v8}"
        )
    }
}
