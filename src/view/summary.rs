//! What is said of a function as a whole.

use std::fmt;

use serde::Serialize;
use tsify::Tsify;

use super::source::SourceVariable;
use crate::bytecode::{Function, Register, Version};
use crate::listing::Diagnostic;

#[derive(Serialize, Tsify)]
pub struct InspectionSummary {
    pub name: String,
    pub version: String,
    pub versions: Vec<String>,
    /// Parameters, then locals.
    pub registers: Vec<String>,
    /// Only source tells these.
    pub variables: Vec<SourceVariable>,
    pub warnings: Vec<Diagnostic>,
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

/// In the order in which they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Pass {
    /// Of the whole file, with its scopes.
    Parser,
    Generator,
    Optimizer,
    Liveness,
    Graph,
    Layout,
    Loops,
}

/// A pass's latest run, with the recording of its steps.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct PassTime {
    pub pass: Pass,
    pub milliseconds: f64,
}

impl InspectionSummary {
    pub fn new(function: &Function, warnings: &[Diagnostic]) -> Self {
        let parameters = (0..function.parameter_count).map(Register::parameter);
        let registers = parameters.chain((0..function.register_count).map(Register::local));
        Self {
            name: function.name.clone(),
            version: function.version.to_string(),
            versions: Version::ALL.iter().map(Version::to_string).collect(),
            registers: registers.map(|register| register.to_string()).collect(),
            variables: SourceVariable::all(function),
            warnings: warnings.to_vec(),
        }
    }
}

impl FunctionSummary {
    pub(crate) fn new(function: &Function) -> Self {
        Self {
            v8: function.version.to_string(),
            bytecodes: function.code.len(),
            bytes: function.length,
            parameter_count: function.parameter_count,
            register_count: function.register_count,
        }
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
