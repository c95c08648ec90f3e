//! Recorded runs of the passes, the state at any of their steps, and the words for it.

pub mod graph;
pub mod listing;
pub mod liveness;
pub mod loops;
pub mod optimizer;
mod timeline;
mod words;

pub use timeline::*;
