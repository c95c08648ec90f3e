//! Recorded runs of the passes, and the state at any of their steps.
//!
//! A trace keeps a pass's events as deltas, with occasional snapshots, so that any step is reached
//! quickly from either side. It has no words and no format: those are `view`'s.

pub mod generator;
pub mod graph;
pub mod liveness;
pub mod loops;
pub mod optimizer;
#[cfg(feature = "run")]
pub mod run;
