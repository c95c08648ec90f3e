//! The crate's public names, on top of `session`.
//!
//! The engine's own types stay private, so that they can change. Text comes in, and reports go out.

mod function;
mod graph;
mod listing;
mod source;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod workload;

pub use function::Function;
pub use graph::Graph;
pub use listing::Listing;
pub use source::Source;

pub use crate::listing::{Diagnostic, DumpEntry, Severity};
pub use crate::session::{ChosenHint, Error, Options, Reads, SlotHint, SourceOptions};
pub use crate::view::export::diff::{DiffPlace, DiffReport, Likeness};
pub use crate::view::export::graph::{EdgeKind, GraphNode, GraphReport};
pub use crate::view::export::liveness::{LivenessReport, LivenessRow};
pub use crate::view::export::loops::{LoopRow, LoopTripsRow, LoopValueRow, LoopsReport};
pub use crate::view::export::optimize::{OptimizeReport, OptimizedInstruction};
pub use crate::view::graph::Hint;
pub use crate::view::loops::{
    LoopClass, LoopCondition, LoopConditionKind, LoopDatum, LoopExits, LoopFact, LoopKind,
    LoopSafety, LoopTotal, LoopVisit, LoopVisits,
};
pub use crate::view::optimizer::Mode;
pub use crate::view::sides::{AlignedInstruction, AlignedRow, Alignment, SideCounts};
pub use crate::view::source::{SourceFunction, SourceKind};
pub use crate::view::summary::FunctionSummary;

/// What [`Function::graph`] takes, which is what every pass takes.
pub type GraphOptions = Options;
