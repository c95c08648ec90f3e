//! The crate's public face, which the command and the ES module also go through.
//!
//! The engine's own types stay private, so that they can change. Text comes in, and reports go out.

mod error;
mod function;
mod graph;
mod listing;
#[doc(hidden)]
pub mod workload;

pub use error::Error;
pub use function::{Function, FunctionSummary};
pub use graph::{Graph, GraphOptions};
pub use listing::Listing;

pub use crate::export::diff::{DiffPlace, DiffReport};
pub use crate::export::graph::{GraphNode, GraphReport};
pub use crate::export::liveness::{LivenessReport, LivenessRow};
pub use crate::export::loops::{
    LoopClass, LoopCondition, LoopConditionKind, LoopDatum, LoopFact, LoopKind, LoopRow,
    LoopSafety, LoopTripsRow, LoopValueRow, LoopsReport,
};
pub use crate::export::optimize::{OptimizeReport, OptimizedInstruction};
pub use crate::graph::EdgeKind;
pub use crate::listing::{Diagnostic, DumpEntry, Severity};
pub use crate::optimizer::Mode;
pub use crate::optimizer::checker::Likeness;
