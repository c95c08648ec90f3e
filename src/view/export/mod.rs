//! Results as text, JSON, Turbolizer files, DOT and SVG.

pub mod diff;
pub mod dot;
pub mod graph;
pub mod liveness;
pub mod loops;
pub mod optimize;
pub mod svg;
pub mod turbolizer;
